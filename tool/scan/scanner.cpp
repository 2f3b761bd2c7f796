#include "scan/scanner.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <future>
#include <unordered_set>

#include "scan/coverage/assumptions.h"
#include "scan/coverage/copies.h"
#include "scan/coverage/coverage.h"
#include "scan/coverage/left_out.h"
#include "scan/fs/disk_changes.h"
#include "scan/fs/other_sources.h"
#include "scan/graph_builder.h"
#include "scan/incremental/relocation.h"
#include "scan/incremental/rescanner.h"
#include "scan/resolver.h"
#include "scan/scanned.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

constexpr std::string_view kModelEntry = "commands";
/// The last git revision whose directives differed from those of the work tree.
constexpr std::string_view kRevisionEntry = "scan-revision";

/// A file that changes under the scan costs an attempt.
constexpr int kMostAttempts = 5;

std::string_view resultsEntry(const Settings& settings) {
  return settings.textOnly ? "text" : "scan";
}

/// A scan from nothing frees the unused records of earlier updates, and pays off once those rival
/// the live ones.
bool hasMuchGarbage(const Results& results) {
  constexpr std::uint64_t kLeastGarbage = 500;
  return results.leftovers > std::max<std::uint64_t>(kLeastGarbage, results.listedFiles.size());
}

std::uint64_t renamesKeyOf(const Overlays& overlays) {
  std::uint64_t key = 0;
  for (const auto& [source, former] : overlays.renamedSources)
    key += hashOf(toBytes(source, former));
  return key;
}

}  // namespace

struct Scanner::State {
  bool isLoaded = false;
  BuildModel model;
  bool isModelUnsaved = false;
  bool isRevisionUnsaved = false;
  bool expectsRevision = false;
  /// The cached results that the work tree has left behind. They are often those of its base.
  std::optional<Results> outdated;
  ProjectTree tree;
  Skipping skipping;
  Results results;
  std::unique_ptr<NameTable> names = std::make_unique<NameTable>();
  std::optional<Rescanner> rescanner;

  void dropResults(const Settings& settings) {
    rescanner.reset();
    results = {.root = settings.root};
    results.includeSets.configurationCount =
        static_cast<std::uint32_t>(settings.databases.size() + 1);
    names = std::make_unique<NameTable>();
  }

  DiskChanges findChanges(Results& earlier, NameTable& itsNames, const Settings& settings,
                          const Overlays& overlays) const {
    if (earlier.renamesKey != renamesKeyOf(overlays)) return {.lookUpsChanged = true};
    return refresh(earlier.disk, tree, overlays, itsNames, settings.jobs);
  }

  std::size_t workFor(const DiskChanges& changes) const {
    return changes.lookUpsChanged || results.disk.files.empty() ? SIZE_MAX
                                                                : changes.editedFiles.size();
  }

  /// Goes on from `other` if that leaves less to do, and updates `changes`. Returns whether it did.
  bool prefer(std::optional<Results> other, const Settings& settings, const Overlays& overlays,
              DiskChanges& changes) {
    if (!other || other->root != settings.root) return false;
    auto itsNames = std::make_unique<NameTable>();
    DiskChanges itsChanges = findChanges(*other, *itsNames, settings, overlays);
    if (itsChanges.lookUpsChanged || itsChanges.editedFiles.size() >= workFor(changes))
      return false;
    rescanner.reset();
    changes = std::move(itsChanges);
    results = std::move(*other);
    names = std::move(itsNames);
    return true;
  }

  /// Starts the scan of a revision from the nearest results that there are.
  void startRevision(const Settings& settings, const Overlays& overlays, DiskChanges& changes) {
    isRevisionUnsaved = workFor(changes) != 0;
    if (!isRevisionUnsaved) return;
    if (prefer(settings.cache.load<Results>(kRevisionEntry), settings, overlays, changes)) {
      isRevisionUnsaved = workFor(changes) != 0;
    }
    if (isRevisionUnsaved) prefer(std::exchange(outdated, {}), settings, overlays, changes);
  }

  /// A hash of all inputs of the results, except the disk.
  std::uint64_t key(const Settings& settings) const {
    BinaryWriter writer;
    writer(model.key(), settings.root, settings.borrowedFolders, settings.plain, skipping);
    for (const ProjectSnapshot::Entry& file : tree.files) writer(file.name);
    for (const std::string& folder : tree.buildFolders) writer(folder);
    return hashOf(writer.take());
  }
};

Scanner::Scanner(Settings settings)
    : settings_(std::move(settings)), state_(std::make_unique<State>()) {
  if (settings_.databases.size() > kMostConfigurations) {
    throw Error(concat("more than the limit of ", kMostConfigurations,
                       " configurations; give -p fewer times"));
  }
}

Scanner::~Scanner() = default;

ProjectSnapshot Scanner::takeSnapshot(const Overlays& overlays, Monitor& monitor) {
  State& state = *state_;
  auto tree = std::async(settings_.jobs > 1 ? std::launch::async : std::launch::deferred, [&] {
    const Monitor::Step step(monitor, "listing the project's files");
    return walkProject(settings_, overlays, std::exchange(state.tree, {}));
  });
  if (!std::exchange(state.isLoaded, true)) {
    const Monitor::Step step(monitor, "loading the scan's cache");
    state.results = settings_.cache.load<Results>(resultsEntry(settings_)).value_or(Results());
    if (state.results.root != settings_.root &&
        (state.results.root.empty() || !relocate(state.results, settings_.root))) {
      state.dropResults(settings_);
    }
    if (!settings_.textOnly)
      state.model = settings_.cache.load<BuildModel>(kModelEntry).value_or(BuildModel());
  }

  ProjectSnapshot snapshot{.root = settings_.root};
  if (!settings_.textOnly) {
    const Monitor::Step step(monitor, "reading commands and asking compilers");
    if (state.model.update(settings_.databases, settings_.trustedCompilers,
                           settings_.borrowedFolders, settings_.macros, settings_.jobs)) {
      state.isModelUnsaved = true;
      state.rescanner.reset();
    }
    state.model.describeMacros(snapshot);
  }
  std::vector<std::string> folders = state.model.includeFolders();
  folders.insert(folders.end(), settings_.borrowedFolders.begin(), settings_.borrowedFolders.end());
  std::unordered_set<std::string> seen;
  for (const std::string& folder : folders) {
    const auto real = realPath(folder);
    if (real && seen.insert(*real).second) snapshot.includeFolders.push_back(*real);
  }
  state.tree = tree.get();
  state.skipping = {};
  snapshot.files = state.tree.files;
  return snapshot;
}

void Scanner::skip(Skipping skipping) {
  state_->skipping = std::move(skipping);
}

void Scanner::expectRevision() {
  state_->expectsRevision = true;
}

bool Scanner::updateResults(const Overlays& overlays, Monitor& monitor) {
  State& state = *state_;
  Results& results = state.results;
  DiskChanges changes;
  {
    const Monitor::Step step(monitor, "scan: looking for changes");
    changes = state.findChanges(results, *state.names, settings_, overlays);
    state.isRevisionUnsaved = false;
    if (overlays.isRevision) {
      state.startRevision(settings_, overlays, changes);
    } else if (std::exchange(state.expectsRevision, false) && state.workFor(changes) != 0) {
      state.outdated = settings_.cache.load<Results>(resultsEntry(settings_));
    }
  }
  for (const auto& program : changes.oldPrograms) {
    if (state.rescanner) state.rescanner->forget(*program);
  }
  if (changes.lookUpsChanged || hasMuchGarbage(results) ||
      results.includeSets.configurationCount != settings_.databases.size() + 1) {
    state.dropResults(settings_);
    changes.editedFiles.clear();
  }
  const std::uint64_t key = state.key(settings_);
  const auto holds = [&](const TranslationUnit& unit) { return isReusable(unit, results.disk); };
  if (results.key == key && changes.editedFiles.empty() &&
      std::ranges::all_of(results.commands, holds) &&
      std::ranges::all_of(results.borrowed, holds)) {
    return changes.recordChanged;
  }

  const std::string toolchainsBefore = toBytes(state.model.toolchains);
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    if (!state.rescanner) state.rescanner.emplace(settings_, state.model, results, *state.names);
    if (state.rescanner->update(state.tree,
                                {overlays, changes.editedFiles, state.skipping, results.key != key},
                                monitor)) {
      results.key = key;
      results.renamesKey = renamesKeyOf(overlays);
      results.leftovers += 1 + changes.editedFiles.size();
      state.isModelUnsaved |= toBytes(state.model.toolchains) != toolchainsBefore;
      return true;
    }
    state.dropResults(settings_);
    changes.editedFiles.clear();
  }
  throw Error("the project's files keep changing during the scan; run it again when they rest");
}

Graph Scanner::scan(const Overlays& overlays, Monitor& monitor, std::vector<std::string>& notices) {
  State& state = *state_;
  bool isChanged = false;
  try {
    isChanged = updateResults(overlays, monitor);
  } catch (...) {
    state.dropResults(settings_);  // The results are half updated.
    throw;
  }
  const auto saved =
      std::async(settings_.jobs > 1 && isChanged ? std::launch::async : std::launch::deferred, [&] {
        const Monitor::Step step(monitor, "saving the scan's cache");
        if (std::exchange(state.isModelUnsaved, false))
          settings_.cache.store(kModelEntry, state.model);
        if (isChanged && overlays.empty())
          settings_.cache.store(resultsEntry(settings_), state.results);
        if (state.isRevisionUnsaved) settings_.cache.store(kRevisionEntry, state.results);
      });

  if (!settings_.textOnly) {
    monitor.count("commands given to Clang's plain preprocessor",
                  std::ranges::count_if(state.results.commands, &TranslationUnit::fellBack));
  }
  for (const auto& [reason, commands] : fallbackReasons(state.results, settings_.root)) {
    monitor.count("of them for " + reason, commands);
  }

  const Monitor::Step step(monitor, "building the graph");
  Graph graph = buildGraph(settings_, state.model, state.tree, state.results);
  graph.resolver = makeResolver(overlays);
  graph.readOtherSources =
      std::bind_front(readOtherSources, graph.root, state.tree.otherSources, overlays);
  std::ranges::copy(state.tree.notices, std::back_inserter(notices));
  graph.gaps = findGaps(settings_, state.model, state.tree, state.results, graph, notices);
  for (const auto& [flag, commands] : unfollowedFlags(state.model)) {
    graph.unfollowedFlags.push_back(flag);
  }
  std::ranges::move(assumptionNotices(state.model), std::back_inserter(notices));
  std::ranges::move(coverageNotices(settings_, state.model), std::back_inserter(notices));
  std::ranges::move(leftOutNotices(settings_, state.tree, graph), std::back_inserter(notices));
  graph.gaps.insert(graph.gaps.end(), state.tree.gaps.begin(), state.tree.gaps.end());
  resolveCopies(settings_, state.tree, graph, notices);
  saved.wait();
  return graph;
}

bool Scanner::metLimit() const {
  const auto isStopped = [](const TranslationUnit& unit) {
    return std::ranges::any_of(unit.gaps, &ScanError::isPastLimit);
  };
  return std::ranges::any_of(state_->results.commands, isStopped) ||
         std::ranges::any_of(state_->results.borrowed, isStopped);
}

Scanned Scanner::lastScan(const Graph& graph, const Overlays& overlays) const {
  return {settings_, state_->model, state_->results, state_->tree, graph, overlays};
}

}  // namespace layerlint::scan
