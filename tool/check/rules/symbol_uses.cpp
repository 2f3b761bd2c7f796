#include "check/rules/symbol_uses.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "check/chain_findings.h"
#include "graph/chains/chains.h"
#include "graph/symbol_index.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {

/// Where each symbol is defined.
class Definitions {
 public:
  struct Place {
    FileId file = kNone;
    Position position;
  };

  explicit Definitions(const SymbolIndex& index) {
    for (FileId file = 0; file < index.files.size(); ++file) {
      for (const Definition& definition : index.files[file].definitions) {
        places_[definition.linkName].push_back({file, definition.position});
      }
    }
  }

  std::span<const Place> of(const Symbol& symbol) const {
    const auto found = symbol.linkName.empty() ? places_.end() : places_.find(symbol.linkName);
    if (found == places_.end()) return {};
    return found->second;
  }

 private:
  std::unordered_map<std::string_view, std::vector<Place>> places_;
};

namespace {

class UseCheck {
 public:
  UseCheck(const UseBan& ban, RuleRun& run)
      : ban_(ban), run_(run), graph_(run.graph()), index_(*graph_.symbols) {
    std::shared_ptr<const Definitions>& definitions = run.context().definitions;
    if (definitions == nullptr) definitions = std::make_shared<Definitions>(index_);
    definitions_ = definitions.get();
  }

  void run() {
    std::vector<FileId> starts = ban_.files;
    std::erase_if(starts, [&](FileId file) { return !run_.isReportable(file); });
    if (starts.empty()) return;
    for (const FileId file : starts) {
      checkFile(file, false);
      const std::vector<IncludeId>& includes = graph_.file(file).includes;
      firstHops_.insert(firstHops_.end(), includes.begin(), includes.end());
    }
    for (const FileId file : walk(starts, [&](FileId next) { return isPassable(next); })) {
      if (isPassable(file) && run_.isReportable(file)) checkFile(file, true);
    }
    for (const SymbolIndex::Failure& failure : index_.failures) {
      if (isForbidden(failure.source)) run_.lackSymbolsOf(failure.source);
    }
  }

 private:
  using Place = Definitions::Place;
  using Files = std::unordered_set<FileId>;

  bool isForbidden(FileId file) const { return ban_.sideOf(file) == UseBan::Side::Forbidden; }
  bool isPassable(FileId file) const { return ban_.sideOf(file) == UseBan::Side::Passable; }

  /// The files that active includes lead to from `starts`, by way of those that `passes` accepts.
  std::vector<FileId> walk(std::vector<FileId> starts,
                           const std::function<bool(FileId)>& passes) const {
    Files seen(starts.begin(), starts.end());
    std::vector<FileId> found;
    for (std::size_t next = 0; next < starts.size(); ++next) {
      for (const Arc& arc : run_.context().hops.arcsFrom(starts[next])) {
        if (!isActive(graph_.include(arc.id)) || !seen.insert(arc.to).second) continue;
        found.push_back(arc.to);
        if (passes(arc.to)) starts.push_back(arc.to);
      }
    }
    return found;
  }

  /// The files whose declarations `user` has by an include that the rule judges: one that it
  /// reports, or one that it permits for the sake of a facade.
  Files judgedHeadersOf(FileId user) const {
    Files judged;
    for (const FileId entry : walk({user}, [&](FileId file) { return isPassable(file); })) {
      const bool isFacade = ban_.sideOf(entry) == UseBan::Side::Facade;
      if ((!isFacade && !isForbidden(entry)) || !judged.insert(entry).second) continue;
      for (const FileId file : walk({entry}, [](FileId) { return true; })) {
        if (isFacade || isForbidden(file)) judged.insert(file);
      }
    }
    return judged;
  }

  void checkFile(FileId user, bool isOnChain) {
    if (!graph_.file(user).isProject()) return;
    const FileSymbols& symbols = index_.files[user];
    if (symbols.state != FileSymbols::State::Indexed && !symbols.isFragment) {
      run_.lackSymbolsOf(user);
    }
    std::optional<Files> judged;
    for (const Use& use : symbols.uses) {
      if (!use.isLinked) continue;
      const Symbol& symbol = index_.symbols[use.symbol];
      const std::span<const Place> places = definitions_->of(symbol);
      const auto isOffLimits = [&](const Place& place) { return isForbidden(place.file); };
      if (places.empty() || !std::ranges::all_of(places, isOffLimits)) continue;
      if (!judged) judged = judgedHeadersOf(user);
      const auto isJudged = [&](FileId file) { return judged->contains(file); };
      if (std::ranges::any_of(symbol.declaredIn, isJudged)) continue;
      if (isOnChain) {
        reportOnChain(user, use);
      } else {
        report(user, use, user, nullptr);
      }
    }
  }

  /// An exception may name the file that defines the symbol, or a forbidden one that declares it.
  const Suppression* exceptionFor(FileId from, const Symbol& symbol) {
    for (const Place& place : definitions_->of(symbol)) {
      if (const Suppression* found = run_.suppressionFor(from, place.file)) return found;
    }
    for (const FileId file : symbol.declaredIn) {
      if (!isForbidden(file)) continue;
      if (const Suppression* found = run_.suppressionFor(from, file)) return found;
    }
    return nullptr;
  }

  /// The use is reported once, with a chain to its file that no exception covers if there is one.
  void reportOnChain(FileId user, const Use& use) {
    const auto [entry, isNew] = chains_.try_emplace(user);
    std::vector<Chain>& chains = entry->second;
    if (isNew) {
      chains = findChains(run_.context().unitView, firstHops_,
                          {[&](FileId file) { return file == user; },
                           [&](IncludeId id) { return isPassable(graph_.include(id).to); }});
      std::erase_if(chains, [](const Chain& chain) { return !chain.isActive(); });
      std::ranges::stable_sort(chains, {}, [](const Chain& chain) { return chain.hops.size(); });
    }
    if (chains.empty()) return;
    const auto startOf = [&](const Chain& chain) { return graph_.include(chain.hops[0]).from; };
    const auto open = std::ranges::find_if(chains, [&](const Chain& chain) {
      return exceptionFor(startOf(chain), index_.symbols[use.symbol]) == nullptr;
    });
    const Chain& chain = open != chains.end() ? *open : chains.front();
    report(user, use, startOf(chain), &chain);
  }

  void report(FileId user, const Use& use, FileId start, const Chain* chain) {
    const Symbol& symbol = index_.symbols[use.symbol];
    const std::span<const Place> places = definitions_->of(symbol);
    const Place place = std::ranges::min(places, {}, [&](const Place& candidate) {
      return std::string_view(graph_.file(candidate.file).name);
    });
    const File& file = graph_.file(user);
    const File& definer = graph_.file(place.file);
    Finding finding = {.location = {file.path, use.position},
                       .message = concat(ban_.describe(start, place.file), ": '", symbol.name,
                                         "' is defined in ", definer.name),
                       .touched = {file.path, definer.path},
                       .identity = {file.name, definer.name, {symbol.name}},
                       .isAboutUse = true};
    finding.notes.push_back(
        {Note::Kind::Detail, {definer.path, place.position}, "the definition is here"});
    for (const IncludeId id : chain != nullptr ? chain->hops : std::vector<IncludeId>()) {
      const Include& hop = graph_.include(id);
      finding.touched.push_back(graph_.file(hop.from).path);
      finding.notes.push_back(
          {Note::Kind::Detail, graph_.locationOf(hop),
           concat(hop.from == start ? "the rule applies here, which includes " : "which includes ",
                  graph_.file(hop.to).name)});
    }
    const Suppression* suppression = exceptionFor(start, symbol);
    if (suppression == nullptr && start != user) suppression = exceptionFor(user, symbol);
    const Suppression* comment =
        run_.context().comments.use(run_.rule().name, user, use.position.line);
    run_.report(std::move(finding), comment != nullptr ? comment : suppression);
  }

  const UseBan& ban_;
  RuleRun& run_;
  const Graph& graph_;
  const SymbolIndex& index_;
  const Definitions* definitions_ = nullptr;
  std::vector<IncludeId> firstHops_;
  std::unordered_map<FileId, std::vector<Chain>> chains_;  ///< To each passable file.
};

/// Whether a translation unit of the source reads any of `files`, which are sorted.
bool readsAnyOf(const Graph& graph, FileId source, const std::vector<FileId>& files) {
  const auto isListed = [&](FileId file) { return std::ranges::binary_search(files, file); };
  if (isListed(source)) return true;
  for (CommandId command = 0; command < graph.commands.size(); ++command) {
    if (graph.commands[command].source != source) continue;
    if (std::ranges::any_of(graph.filesReadBy(command), isListed)) return true;
  }
  return false;
}

}  // namespace

void checkUses(const UseBan& ban, RuleRun& run) {
  if (run.graph().symbols != nullptr) UseCheck(ban, run).run();
}

bool reportUnknownSymbols(std::vector<FileId> unindexed, RuleRun& run) {
  const Graph& graph = run.graph();
  RuleContext& context = run.context();
  const std::string rule = concat("the rule '", run.rule().name, '\'');
  if (!context.checkContext.scanned) {
    context.gaps.push_back(
        {.location = run.rule().location,
         .message = concat(rule, " has 'symbols', which needs a parse; drop --no-scan"),
         .identity = {.subject = run.rule().name},
         .isGap = true});
    return false;
  }
  if (graph.symbols == nullptr) {
    context.notices.push_back(concat(
        rule, " judged only includes: its symbols are checked by the run that joins the shards"));
    return false;
  }

  sortUnique(unindexed);
  std::vector<std::string> excluded;
  bool isComplete = true;
  for (const auto& [source, error] : graph.symbols->failures) {
    if (!readsAnyOf(graph, source, unindexed)) continue;
    isComplete = false;
    const File& file = graph.file(source);
    if (!run.isReportable(source)) excluded.push_back(file.name);
    Finding gap = {.location = {file.path, {1, 1}},
                   .message = concat("Clang cannot parse this source, so ", rule,
                                     " has not checked its symbols; mend the error, or exclude it"),
                   .identity = {.subject = file.name, .object = run.rule().name},
                   .isGap = true};
    gap.notes.push_back({Note::Kind::Detail,
                         error.location.path.empty() ? gap.location : error.location,
                         error.message});
    context.gaps.push_back(std::move(gap));
  }
  if (!excluded.empty()) {
    context.notices.push_back(concat(rule, " may have missed uses, since Clang cannot parse ",
                                     listOf(std::move(excluded))));
  }
  std::erase_if(unindexed, [&](FileId file) {
    return graph.symbols->files[file].state == FileSymbols::State::Failed;
  });
  if (!unindexed.empty()) {
    context.notices.push_back(
        concat(rule, " judged only the includes of ", counted(unindexed.size(), "file"),
               " that no command reads: ", listOf(namesOf(graph, unindexed))));
  }
  return isComplete;
}

}  // namespace layerlint
