#include "lsp/background_parse.h"

#include <algorithm>
#include <utility>

#include "check/edge_findings.h"
#include "config/builtin_checks.h"
#include "lsp/background_doxygen.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/files.h"
#include "support/limits.h"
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

/// Whether the file now has an allow comment for the finding, or the include that it asks for.
bool isAnswered(const Finding& finding, const Graph& graph) {
  const File& file = graph.file(graph.findPath(finding.location.path));
  const std::vector<AllowComment>& comments = file.text->allowComments;
  std::uint32_t line = finding.location.position.line;
  for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
    if (comment->line != line) continue;
    const std::string_view rules =
        std::string_view(comment->text).substr(0, comment->text.find(" --"));
    if (rules.find(finding.rule) != npos) return true;
    line = comment->position.line;  // The comment above it applies too.
  }
  if (!finding.fix.change) return false;
  if (finding.fix.change->removed != kNone) return includesAt(graph, finding.location).empty();
  return std::ranges::any_of(file.includes, [&](IncludeId id) {
    const IncludeLine* include = graph.lineOf(graph.include(id));
    return graph.file(graph.include(id).to).name == finding.identity.object ||
           (include != nullptr && concat('<', include->spelling, '>') == finding.identity.object);
  });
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

void BackgroundParse::update(const Pipeline& pipeline, const ProjectGraph& projectGraph,
                             const Rules& rules, const Overlays& overlays) {
  if (run_.valid() && hasEnded()) {
    Result result = run_.get();
    if (fingerprint_) result_ = std::move(result);
  }
  compareTexts(projectGraph.graph, overlays);
  if (run_.valid()) return;
  const std::uint64_t fingerprint =
      fingerprintOfAll(pipeline, projectGraph.snapshot, rules, overlays);
  if (std::exchange(fingerprint_, fingerprint) == fingerprint) return;
  if (!pipeline_) pipeline_ = std::make_shared<Pipeline>(pipeline.options(), pipeline.workspace());
  run_ = std::async(std::launch::async, [own = pipeline_, rules] { return check(*own, rules); });
}

void BackgroundParse::compareTexts(const Graph& graph, const Overlays& overlays) {
  for (const auto& [path, buffer] : overlays) {
    const auto hash = result_.hashes.find(path);
    if (hash == result_.hashes.end() || result_.texts.contains(path)) continue;
    std::optional<std::string> saved = tryReadFile(path, kLargestSource);
    if (saved && hashOf(*saved) == hash->second) result_.texts[path] = std::move(*saved);
  }
  edits_.clear();
  for (const auto& [path, parsed] : result_.texts) {
    const std::uint64_t hash = contentHashOf(graph, path);
    if (hash == 0 || hash == result_.hashes.at(path)) continue;
    if (const auto current = overlays.read(path, kLargestSource)) {
      edits_.try_emplace(path, parsed, *current);
    }
  }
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
      const std::string& path = finding.location.path;
      result.hashes[path] = contentHashOf(projectGraph.graph, path);
      result.findings.push_back(std::move(finding));
    }
    if (rules.needsSymbols() && !pipeline.options().noScan) {
      result.includeNotes = std::make_shared<IncludeNotes>(
          pipeline.withSymbols(projectGraph, rules, monitor, result.notices), rules,
          projectGraph.targets);
      for (const File& file : projectGraph.graph.files()) {
        if (file.isProject() && file.text) result.hashes[file.path] = file.text->contentHash;
      }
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
  for (const Finding& finding : result_.findings) {
    const std::string& path = finding.location.path;
    if (contentHashOf(graph, path) == result_.hashes.at(path)) {
      checkResult.findings.push_back(finding);
    } else if (std::optional<Finding> moved = afterEdits(finding, graph)) {
      checkResult.findings.push_back(std::move(*moved));
    }
  }
}

std::optional<Finding> BackgroundParse::afterEdits(const Finding& finding,
                                                   const Graph& graph) const {
  const auto& [path, position, length] = finding.location;
  const auto edits = edits_.find(path);
  if (edits == edits_.end() || !result_.includeNotes ||
      (!finding.isAboutUse && !checkHas(finding.rule, &BuiltinCheck::needsSymbols)) ||
      result_.includeNotes->mayNowBeUsed(path, position.line, edits->second)) {
    return std::nullopt;
  }
  std::optional<Finding> moved = edits->second.moved(finding);
  if (moved && isAnswered(*moved, graph)) return std::nullopt;
  return moved;
}

std::map<std::string, IncludeNotes::OfFile> BackgroundParse::notesOfEditedFiles() const {
  std::map<std::string, IncludeNotes::OfFile> notes;
  if (!result_.includeNotes) return notes;
  for (const auto& [path, edits] : edits_)
    notes[path] = result_.includeNotes->afterEdits(path, edits);
  return notes;
}

void BackgroundParse::reset() {
  pipeline_.reset();
  fingerprint_.reset();
  result_ = {};
  edits_.clear();
}

bool BackgroundParse::hasEnded() const {
  return run_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace layerlint::lsp
