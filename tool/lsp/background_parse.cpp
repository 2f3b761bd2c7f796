#include "lsp/background_parse.h"

#include "config/builtin_checks.h"
#include "lsp/background_doxygen.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

/// Whether only a run with a parse can tell that the finding holds. That goes for an unused
/// suppression too, if its check or rule needs a parse.
bool needsParse(const Finding& finding, const Rules& rules) {
  const auto hasSymbols = [&](std::string_view name) {
    const Rule* rule = rules.findRule(name);
    return rule != nullptr && rule->symbols;
  };
  const std::string_view object = finding.identity.object;
  if (checkHas(finding.rule, &BuiltinCheck::checksSuppressions)) {
    const std::string_view name = object.substr(0, object.find(' '));  // "RULE -- reason"
    return checkHas(name, &BuiltinCheck::needsParse) || hasSymbols(name);
  }
  return checkHas(finding.rule, &BuiltinCheck::needsParse) || finding.isAboutUse ||
         (finding.isGap && hasSymbols(object));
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
  if (checks.empty() && !rules.hasSymbolRules()) return std::nullopt;
  Rules rest = rules;
  for (const std::string& check : checks) rest.checks[check] = {};
  for (Rule& rule : rest.rules) rule.symbols = false;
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
      if (!needsParse(finding, rules)) continue;
      const std::uint64_t hash = contentHashOf(projectGraph.graph, finding.location.path);
      result.findings.emplace_back(std::move(finding), hash);
    }
    if (rules.needsSymbols() && !pipeline.options().noScan) {
      result.includeNotes = std::make_shared<IncludeNotes>(
          pipeline.withSymbols(projectGraph, rules, monitor, result.notices), rules,
          projectGraph.targets);
    }
  } catch (const Error& error) {
    result.problems = error.problems();
  }
  return result;
}

void BackgroundParse::addTo(CheckResult& checkResult, const Graph& graph,
                            const Rules& rules) const {
  std::erase_if(checkResult.findings,
                [&](const Finding& finding) { return needsParse(finding, rules); });
  checkResult.notices.insert(checkResult.notices.end(), result_.notices.begin(),
                             result_.notices.end());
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
