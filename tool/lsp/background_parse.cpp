#include "lsp/background_parse.h"

#include "config/builtin_checks.h"
#include "lsp/background_doxygen.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

/// Whether the finding comes from a check that needs a parse, or reports an unused suppression of
/// such a check, which only a run with that check can detect.
bool needsParse(const Finding& finding) {
  const std::string_view suppression = finding.identity.object;  // "RULE -- reason"
  const std::string_view check = checkHas(finding.rule, &BuiltinCheck::checksSuppressions)
                                     ? suppression.substr(0, suppression.find(' '))
                                     : std::string_view(finding.rule);
  return checkHas(check, &BuiltinCheck::needsParse);
}

std::uint64_t contentHashOf(const Graph& graph, const std::string& path) {
  const FileId file = graph.findPath(path);
  return file != kNone && graph.file(file).text ? graph.file(file).text->contentHash : 0;
}

std::uint64_t fingerprintOfAll(const Pipeline& pipeline, const ProjectSnapshot& snapshot,
                               const Rules& rules, const Overlays& overlays) {
  BinaryWriter writer;
  writer(fingerprintOf(snapshot), stampOf(pipeline.options().baseline));
  for (const std::string& database : pipeline.workspace().databases) writer(stampOf(database));
  for (const std::string& source : rules.sources) {
    writer(stampOf(source));
    if (const auto buffer = overlays.find(source); buffer != overlays.end()) writer(buffer->second);
  }
  return hashOf(writer.take());
}

}  // namespace

std::optional<Rules> withoutParseChecks(const Rules& rules) {
  const std::vector<std::string> checks = rules.enabledChecks(&BuiltinCheck::needsParse);
  if (checks.empty()) return std::nullopt;
  Rules rest = rules;
  for (const std::string& check : checks) rest.checks[check] = {};
  return rest;
}

void BackgroundParse::update(const Pipeline& pipeline, const ProjectSnapshot& snapshot,
                             const Rules& rules, const Overlays& overlays) {
  if (run_.valid()) {
    if (!hasEnded()) return;
    Result result = run_.get();
    if (fingerprint_) result_ = std::move(result);
  }
  const std::uint64_t fingerprint = fingerprintOfAll(pipeline, snapshot, rules, overlays);
  if (std::exchange(fingerprint_, fingerprint) == fingerprint) return;
  if (!pipeline_) pipeline_ = std::make_shared<Pipeline>(pipeline.options(), pipeline.workspace());
  run_ = std::async(std::launch::async, [own = pipeline_, rules] { return check(*own, rules); });
}

BackgroundParse::Result BackgroundParse::check(Pipeline& pipeline, const Rules& rules) {
  Result result;
  try {
    Monitor monitor;
    pipeline.setRules(rules, Pipeline::Excluded::Skip);
    const ProjectGraph projectGraph = pipeline.loadGraph(monitor, {}, Pipeline::Doxygen::Reuse);
    CheckResult checkResult = pipeline.check(projectGraph, rules, monitor);
    for (Finding& finding : checkResult.findings) {
      if (!needsParse(finding)) continue;
      const std::uint64_t hash = contentHashOf(projectGraph.graph, finding.location.path);
      result.findings.emplace_back(std::move(finding), hash);
    }
  } catch (const Error& error) {
    result.problems = error.problems();
  }
  return result;
}

void BackgroundParse::addTo(CheckResult& checkResult, const Graph& graph) const {
  for (const auto& [finding, hash] : result_.findings) {
    if (contentHashOf(graph, finding.location.path) == hash)
      checkResult.findings.push_back(finding);
  }
}

void BackgroundParse::reset() {
  pipeline_.reset();
  fingerprint_.reset();
  result_ = {};
}

bool BackgroundParse::hasEnded() const {
  return run_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace layerlint::lsp
