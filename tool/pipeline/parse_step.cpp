#include "pipeline/parse_step.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "check/chain_findings.h"
#include "check/file_sets.h"
#include "check/hygiene/headers.h"
#include "pipeline/index_step.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"
#include "symbols/header_parser.h"

namespace layerlint {
namespace {

/// The check looks at each header by itself.
bool parsesHeaders(const BuiltinCheck& check) {
  return check.needsParse && !check.needsSymbols;
}

std::vector<std::string> enabledHeaderChecks(const Rules& rules) {
  std::vector<std::string> names = rules.enabledChecks(&BuiltinCheck::needsParse);
  std::erase_if(names,
                [](const std::string& name) { return !parsesHeaders(*findBuiltinCheck(name)); });
  return names;
}

std::vector<std::string> parseCheckNames() {
  std::vector<std::string> names;
  for (const BuiltinCheck& check : builtinChecks()) {
    if (parsesHeaders(check)) names.emplace_back(check.name);
  }
  return names;
}

/// Every shard parses a header with such an allow comment, or the other shards would report the
/// comment as unused.
bool suppressesParseCheck(const File& file) {
  return file.text != nullptr &&
         std::ranges::any_of(file.text->allowComments, [](const AllowComment& comment) {
           return std::ranges::any_of(builtinChecks(), [&](const BuiltinCheck& check) {
             return parsesHeaders(check) && comment.text.find(check.name) != std::string::npos;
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

/// Whether the header is selected, or includes one that is.
std::vector<bool> affectedBy(const Graph& graph, std::vector<bool> selected) {
  std::vector<FileId> open;
  for (FileId id = 0; id < selected.size(); ++id) {
    if (selected[id]) open.push_back(id);
  }
  while (!open.empty()) {
    const File& file = graph.file(open.back());
    open.pop_back();
    for (const IncludeId id : file.includedBy) {
      const FileId includer = graph.include(id).from;
      if (!selected[includer]) open.push_back(includer);
      selected[includer] = true;
    }
  }
  return selected;
}

/// The headers that any of the checks covers.
std::vector<FileId> headersFor(const std::vector<std::string>& checks, const Graph& graph,
                               const Rules& rules, FileSets& sets,
                               const std::vector<bool>& affected, Shard shard) {
  std::vector<FileId> headers;
  for (FileId id = 0; !checks.empty() && id < graph.files().size(); ++id) {
    const auto covers = [&](const std::string& check) {
      const auto setting = rules.checks.find(check);
      return setting == rules.checks.end() || !setting->second.files ||
             sets.of(*setting->second.files).contains(id);
    };
    if (!sets.excluded()[id] && (affected.empty() || affected[id]) && isOrdinaryHeader(graph, id) &&
        std::ranges::any_of(checks, covers) && isInShard(graph, graph.file(id), shard)) {
      headers.push_back(id);
    }
  }
  return headers;
}

/// What the index has seen of a header spares it a parse of its own.
HeaderParse parseFromIndex(const Graph& graph, const SymbolIndex& index, FileId header) {
  HeaderParse parse = {.header = header, .usings = index.files[header].usings};
  for (const IncludeId id : graph.file(header).includes) {
    const FileSymbols& part = index.files[graph.include(id).to];
    if (part.isFragment)
      parse.usings.insert(parse.usings.end(), part.usings.begin(), part.usings.end());
  }
  return parse;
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
    notices.push_back(
        noticeOf(graph, failed,
                 concat("failed to compile alone, so ", join(enabledHeaderChecks(rules), " or "),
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
  shard.isGiven = true;
  return shard;
}

std::shared_ptr<ParseStore> ParseStep::openStore(const scan::Scanned& scanned) {
  const Cache& cache = scanned.settings.cache;
  const std::string entry = "parses";
  if (overlays_.isRevision) {
    // A git revision has an entry of its own, or it and the work tree would displace each other.
    auto store = std::make_shared<ParseStore>(cache, "revision-" + entry, scanned.graph.root);
    store->open(scanned.graph, overlays_);
    store->join(cache, entry);
    return store;
  }
  if (!parses_) parses_ = std::make_shared<ParseStore>(cache, entry, scanned.graph.root);
  parses_->open(scanned.graph, overlays_);
  return parses_;
}

std::optional<Graph> ParseStep::run(const Graph& graph, const Rules& rules, const Targets& targets,
                                    const std::vector<bool>& selected, Symbols symbols,
                                    Monitor& monitor, std::vector<std::string>& notices) {
  const bool wantsIndex = symbols == Symbols::Only || rules.needsSymbols();
  const std::vector<std::string> checks =
      symbols == Symbols::Only ? std::vector<std::string>() : enabledHeaderChecks(rules);
  if (!wantsIndex && !options_.indexFolder.empty()) {
    throw Error(
        "no check or rule needs the symbol index; drop --index-dir, or turn on the pack "
        "'includes'");
  }
  if (checks.empty() && !wantsIndex) return std::nullopt;
  const scan::Scanned scanned = scanner_.lastScan(graph, overlays_);
  const std::shared_ptr<ParseStore> store = openStore(scanned);
  FileSets sets(graph, rules, targets);
  std::optional<IndexStep> indexStep;
  if (wantsIndex) indexStep.emplace(scanned, options_, rules, sets, selected, *store);

  ParseRequest request = {
      .standsAlone = [&graph](FileId file) { return isOrdinaryHeader(graph, file); },
      .indexesUnread = wantsIndex,
      .fragments = wantsIndex ? indexStep->fragments() : PathSet()};
  const std::vector<bool> affected = affectedBy(graph, selected);
  const auto parseAlone = [&] {
    const Monitor::Step step(monitor, "parsing headers");
    return parseHeaders(scanned, request, *store, monitor);
  };
  // Only a parse of its own shows whether a header compiles alone. The index can then use that
  // parse.
  const bool takesFromIndex = wantsIndex && !options_.shard.isGiven;
  request.headers =
      headersFor(takesFromIndex ? rules.enabledChecks(&BuiltinCheck::reportsParseErrors) : checks,
                 graph, rules, sets, affected, options_.shard);
  ParseEvidence evidence = checks.empty() ? ParseEvidence() : parseAlone();

  Graph parsed = graph;
  if (wantsIndex) parsed.symbols = indexStep->run(monitor, notices);
  if (takesFromIndex && !checks.empty()) {
    const std::vector<FileId> done = std::exchange(request.headers, {});
    for (const FileId header : headersFor(checks, graph, rules, sets, affected, options_.shard)) {
      if (std::ranges::binary_search(done, header)) continue;
      if (parsed.symbols->files[header].state == FileSymbols::State::Indexed) {
        evidence.headers.push_back(parseFromIndex(graph, *parsed.symbols, header));
      } else {
        request.headers.push_back(header);
      }
    }
    if (!request.headers.empty())
      std::ranges::move(parseAlone().headers, std::back_inserter(evidence.headers));
  }
  if (overlays_.empty() || overlays_.isRevision) store->save();
  if (checks.empty()) return parsed;
  std::ranges::move(parseNotices(graph, evidence, rules, options_.shard),
                    std::back_inserter(notices));
  parsed.parses = std::make_shared<ParseEvidence>(std::move(evidence));
  return parsed;
}

}  // namespace layerlint
