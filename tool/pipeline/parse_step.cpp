#include "pipeline/parse_step.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <utility>

#include "check/chain_findings.h"
#include "check/file_sets.h"
#include "check/hygiene/headers.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"
#include "symbols/header_parser.h"

namespace layerlint {
namespace {

std::vector<std::string> parseCheckNames() {
  std::vector<std::string> names;
  for (const BuiltinCheck& check : builtinChecks()) {
    if (check.needsParse) names.emplace_back(check.name);
  }
  return names;
}

/// Every shard parses a header with such an allow comment, or the other shards would report the
/// comment as unused.
bool suppressesParseCheck(const File& file) {
  return file.text != nullptr &&
         std::ranges::any_of(file.text->allowComments, [](const AllowComment& comment) {
           return std::ranges::any_of(builtinChecks(), [&](const BuiltinCheck& check) {
             return check.needsParse && comment.text.find(check.name) != std::string::npos;
           });
         });
}

bool isInShard(const Graph& graph, const File& header, Shard shard) {
  const auto isSuppressedPart = [&](IncludeId id) {
    const File& part = graph.file(graph.include(id).to);
    return !hasHeaderName(part) && suppressesParseCheck(part);
  };
  return hashOf(header.name) % shard.count == shard.index || suppressesParseCheck(header) ||
         std::ranges::any_of(header.includes, isSuppressedPart);
}

std::string noticeOf(const Graph& graph, const std::vector<const HeaderParse*>& parses,
                     std::string_view what) {
  const auto& [location, message] = parses.front()->error;
  const std::string place = location.path.empty() ? ""
                                                  : concat(pathFrom(graph.root, location.path), ':',
                                                           location.position.line, ": ");
  return concat(counted(parses.size(), "header"), ' ', what, "; the first is ",
                graph.file(parses.front()->header).name, " (", place, message, ')');
}

std::optional<ParseRequest> parseRequestFor(const Graph& graph, const Rules& rules,
                                            const Targets& targets, Shard shard) {
  const std::vector<std::string> checks = rules.enabledChecks(&BuiltinCheck::needsParse);
  if (checks.empty()) return std::nullopt;

  FileSets sets(graph, rules, targets);
  ParseRequest request = {
      .standsAlone = [&graph](FileId file) { return isOrdinaryHeader(graph, file); }};
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const auto covers = [&](const std::string& check) {
      const auto setting = rules.checks.find(check);
      return setting == rules.checks.end() || !setting->second.files ||
             sets.of(*setting->second.files).contains(id);
    };
    if (!sets.excluded()[id] && isOrdinaryHeader(graph, id) &&
        std::ranges::any_of(checks, covers) && isInShard(graph, graph.file(id), shard)) {
      request.headers.push_back(id);
    }
  }
  return request;
}

/// Empty if the project has no module interface.
std::string noticeOfModules(const Graph& graph) {
  std::vector<std::string> names;
  for (const File& file : graph.files()) {
    if (file.isProject() && std::ranges::any_of(file.modules, &ModuleUnit::isImportable)) {
      names.push_back(file.name);
    }
  }
  if (names.empty()) return {};
  return concat("only headers are parsed, so ", counted(names.size(), "module unit"),
                " that can be imported went unchecked by ", join(parseCheckNames(), " and "), ": ",
                listOf(names));
}

std::vector<std::string> parseNotices(const Graph& graph, const ParseEvidence& evidence,
                                      const Rules& rules, Shard shard) {
  std::vector<const HeaderParse*> inconclusive;
  std::vector<const HeaderParse*> failed;
  for (const HeaderParse& parse : evidence.headers) {
    if (parse.outcome == HeaderParse::Outcome::Compiles) continue;
    (parse.outcome == HeaderParse::Outcome::Inconclusive ? inconclusive : failed).push_back(&parse);
  }
  std::vector<std::string> notices;
  if (shard.count > 1) {
    notices.push_back(concat("shard ", shard.index + 1, " of ", shard.count, " has ",
                             counted(evidence.headers.size(), "header"), " to parse"));
  }
  if (std::string notice = noticeOfModules(graph); !notice.empty()) {
    notices.push_back(std::move(notice));
  }
  if (!inconclusive.empty()) {
    notices.push_back(noticeOf(graph, inconclusive,
                               concat("could not be judged by ", join(parseCheckNames(), " or "))));
  }
  if (!failed.empty() && rules.enabledChecks(&BuiltinCheck::reportsParseErrors).empty()) {
    notices.push_back(noticeOf(graph, failed,
                               concat("failed to compile alone, so ",
                                      join(rules.enabledChecks(&BuiltinCheck::needsParse), " or "),
                                      " may have missed a directive")));
  }
  return notices;
}

}  // namespace

Shard parseShard(std::string_view text) {
  const auto [first, second] = llvm::StringRef(text).split('/');
  Shard shard;
  if (first.getAsInteger(10, shard.index) || second.getAsInteger(10, shard.count) ||
      shard.index == 0 || shard.index > shard.count) {
    throw Error(concat("'--shard ", text, "' is not a shard; write I/N, with I from 1 to N"));
  }
  --shard.index;
  return shard;
}

void ParseStep::noteScan(const Overlays& overlays) {
  earlierOverlays_ = std::exchange(overlays_, overlays);
}

/// Whether a buffer has changed since the previous scan, and differs from its file on disk.
bool ParseStep::followsKeystroke() const {
  if (overlays_.isRevision) return false;
  return std::ranges::any_of(overlays_, [&](const auto& buffer) {
    const auto& [path, contents] = buffer;
    const auto earlier = earlierOverlays_.find(path);
    return (earlier == earlierOverlays_.end() || earlier->second != contents) &&
           tryReadFile(path, contents.size()) != contents;
  });
}

std::optional<Graph> ParseStep::run(const Graph& graph, const Rules& rules, const Targets& targets,
                                    Monitor& monitor, std::vector<std::string>& notices) {
  std::optional<ParseRequest> request = parseRequestFor(graph, rules, targets, shard_);
  if (!request) return std::nullopt;
  request->reuseOnly = followsKeystroke();
  Graph parsed = graph;
  const Monitor::Step step(monitor, "parsing headers");
  const scan::Scanned scanned = scanner_.lastScan(graph, overlays_);
  if (!parses_) parses_ = std::make_shared<ParseStore>(scanned.settings.cache);
  parsed.parses =
      std::make_shared<ParseEvidence>(parseHeaders(scanned, *request, *parses_, monitor));
  notices = parseNotices(graph, *parsed.parses, rules, shard_);
  return parsed;
}

}  // namespace layerlint
