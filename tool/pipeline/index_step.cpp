#include "pipeline/index_step.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "check/chain_findings.h"
#include "check/hygiene/headers.h"
#include "pipeline/mapped_headers.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"
#include "symbols/index_assembly.h"
#include "symbols/unit_parser.h"

namespace layerlint {
namespace {

constexpr std::string_view kPartExtension = ".index";
constexpr std::size_t kMostFailuresShown = 20;

std::string partName(unsigned index, unsigned count) {
  return concat(index + 1, "-of-", count, kPartExtension);
}

/// Whether the file is text for other project files to paste in.
bool isFragment(const Graph& graph, FileId id) {
  const File& file = graph.file(id);
  const auto isByProject = [&](IncludeId by) {
    return graph.file(graph.include(by).from).isProject();
  };
  if (!file.isProject() || file.compiled || std::ranges::none_of(file.includedBy, isByProject))
    return false;
  // A header without an extension, as Eigen has them, is known by its guard.
  const bool isGuarded = file.text != nullptr && extensionOf(file.path).empty() &&
                         (file.text->pragmaOnce || !file.text->guard.empty());
  return !isGuarded && !isOrdinaryHeader(graph, id) && !isMostlyIncludedAsHeader(graph, file);
}

void addIndexNotices(const Graph& graph, const SymbolIndex& index,
                     std::vector<std::string>& notices) {
  if (!index.failures.empty()) {
    const auto isFailed = [&](const File& file) {
      return file.isProject() &&
             index.files[&file - graph.files().data()].state == FileSymbols::State::Failed;
    };
    notices.push_back(concat(
        "Clang cannot parse ", counted(index.failures.size(), "translation unit"),
        ", so the includes of ", counted(std::ranges::count_if(graph.files(), isFailed), "file"),
        " are not judged; mend the errors below, or exclude those sources"));
  }
  // A source that fails in each configuration is named once.
  std::set<FileId> named;
  for (const SymbolIndex::Failure& failure : index.failures) {
    if (!named.insert(failure.source).second) continue;
    const auto& [location, message] = failure.error;
    const std::string place = location.path.empty() ? ""
                                                    : concat(pathFrom(graph.root, location.path),
                                                             ':', location.position.line, ": ");
    const std::string_view source = pathFrom(graph.root, graph.file(failure.source).path);
    if (named.size() <= kMostFailuresShown) {
      notices.push_back(concat("not parsed: ", source, " (", place, message, ')'));
    } else if (named.size() == kMostFailuresShown + 1) {
      notices.push_back(concat("not parsed either: ", source));
    } else {
      notices.back() += concat(", ", source);
    }
  }
  if (index.unparsed.empty()) return;
  std::vector<std::string> names;
  names.reserve(index.unparsed.size());
  for (const FileId file : index.unparsed) names.push_back(graph.file(file).name);
  notices.push_back(
      concat("no command reads ", counted(names.size(), "file"),
             " that Clang cannot parse alone, so no include there is judged: ", listOf(names)));
}

}  // namespace

IndexStep::IndexStep(const scan::Scanned& scanned, const Options& options, const Rules& rules,
                     FileSets& sets, const std::vector<bool>& selected, ParseStore& store)
    : scanned_(scanned), options_(options), rules_(rules), sets_(sets), store_(store) {
  const Graph& graph = scanned.graph;
  // A rule on symbols must know every definition.
  const bool wantsAll = rules.hasSymbolRules();
  request_ = {.selected = wantsAll ? std::vector<bool>() : selected,
              .borrowsForSources = options.headerOnly};
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    request_.indexed.push_back(file.isProject() && !file.isSkipped &&
                               (!sets.excluded()[id] || (wantsAll && file.isRead())));
    request_.fragments.push_back(isFragment(graph, id));
    if (request_.fragments.back()) fragments_.insert(file.path);
  }
  if (options.shard.count > 1 && options.indexFolder.empty()) {
    throw Error(
        "a shard has only a part of the symbol index; give each job '--index-dir DIR', and "
        "then run once with that folder and without --shard");
  }
  if (!options.shard.isGiven && !options.indexFolder.empty()) joinParts();
}

void IndexStep::joinParts() {
  const std::string folder = absolutePath(options_.indexFolder);
  std::set<unsigned> counts;
  for (const FolderEntry& entry : listFolder(folder).value_or(std::vector<FolderEntry>())) {
    const std::size_t of = entry.name.find("-of-");
    if (of == npos || !entry.name.ends_with(kPartExtension)) continue;
    counts.insert(std::strtoul(entry.name.substr(of + 4).c_str(), nullptr, 10));
  }
  if (counts.size() != 1 || counts.contains(0)) {
    throw Error(concat(options_.indexFolder,
                       counts.empty()
                           ? " has no part of the symbol index; put there what each job of "
                             "'--shard I/N --index-dir DIR' has left"
                           : " has the parts of runs with different numbers of shards; "
                             "remove the old ones"));
  }
  const unsigned count = *counts.begin();
  for (unsigned index = 0; index < count; ++index) {
    const std::string name = partName(index, count);
    if (store_.join(Cache(folder), name)) continue;
    throw Error(
        concat("the part ", joinPath(options_.indexFolder, name), " of the symbol index is ",
               entryExists(joinPath(folder, name)) ? "damaged, or from another build of layerlint"
                                                   : "missing",
               "; run '--shard ", index + 1, '/', count, "' again"));
  }
}

std::string IndexStep::writePart() {
  const std::string folder = absolutePath(options_.indexFolder);
  const std::string name = partName(options_.shard.index, options_.shard.count);
  makeFolders(folder);
  // A cache that cannot be written says nothing.
  writeFileAtomically(joinPath(folder, name), "");
  store_.write(Cache(folder), name);
  if (stampOf(joinPath(folder, name)).size == 0) {
    throw Error(
        concat("cannot write ", joinPath(options_.indexFolder, name), "; is the disk full?"));
  }
  return joinPath(options_.indexFolder, name);
}

std::shared_ptr<const SymbolIndex> IndexStep::run(Monitor& monitor,
                                                  std::vector<std::string>& notices) {
  const Graph& graph = scanned_.graph;
  const Shard shard = options_.shard;
  FlagChooser chooser(scanned_);
  const std::vector<IndexUnit> units = indexUnitsFor(graph, request_, chooser);
  std::vector<const IndexUnit*> stale;
  for (const IndexUnit& unit : units) {
    const bool isInShard = hashOf(graph.file(unit.file).name) % shard.count == shard.index;
    if (isInShard && unit.refusal.empty() && currentRecordOf(graph, unit, store_) == nullptr) {
      stale.push_back(&unit);
    }
  }
  {
    const Monitor::Step step(monitor, "indexing symbols");
    parseUnits(scanned_, chooser, stale, fragments_, store_, monitor);
  }
  if (shard.isGiven && !options_.indexFolder.empty()) {
    notices.push_back(concat("left ", writePart(),
                             "; a run with all parts and without --shard gives "
                             "the findings on symbols"));
    return nullptr;
  }
  if (!options_.indexFolder.empty() && !stale.empty()) {
    notices.push_back(concat("the parts in ", options_.indexFolder,
                             " are for other files or flags, so ",
                             counted(stale.size(), "translation unit"), " had to be parsed here"));
  }
  const Monitor::Step step(monitor, "joining the index");
  auto index = std::make_shared<SymbolIndex>(assembleIndex(scanned_, request_, units, store_));
  applyMappings(rules_, graph, *index);
  for (const Rule& rule : rules_.rules) {
    const auto* required = std::get_if<RequireRule>(&rule.kind);
    if (required == nullptr || rule.severity == Severity::Off) continue;
    for (const FileId header : sets_.of(required->include).files) {
      index->files[header].effect = concat("is required by the rule '", rule.name, '\'');
    }
  }
  addIndexNotices(graph, *index, notices);
  return index;
}

}  // namespace layerlint
