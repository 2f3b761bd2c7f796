#include "scan/scanner.h"

#include <algorithm>
#include <functional>
#include <future>
#include <unordered_set>

#include "scan/assumptions.h"
#include "scan/copies.h"
#include "scan/coverage.h"
#include "scan/disk_changes.h"
#include "scan/doctor/build_report.h"
#include "scan/graph_builder.h"
#include "scan/left_out.h"
#include "scan/limits.h"
#include "scan/other_sources.h"
#include "scan/parse/header_parser.h"
#include "scan/rescan.h"
#include "scan/resolver.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

constexpr std::string_view kPlanEntry = "commands";

/// A file that changes under the scan costs an attempt.
constexpr int kMostAttempts = 5;

std::string_view resultsEntry(const Settings& settings) {
  return settings.textOnly ? "text" : "scan";
}

/// Starting afresh frees what the updates have left behind, and pays once that rivals the rest.
bool isCluttered(const Results& results) {
  constexpr std::uint64_t kLeastClutter = 500;
  return results.leftovers > std::max<std::uint64_t>(kLeastClutter, results.listedFiles.size());
}

}  // namespace

struct Scanner::State {
  bool isLoaded = false;
  Plan plan;
  bool isPlanUnsaved = false;
  ProjectTree tree;
  Skipping skipping;
  Results results;
  std::unique_ptr<Names> names = std::make_unique<Names>();
  std::optional<Rescanner> rescanner;
  std::optional<ParseStore> parses;

  void dropResults(const Settings& settings) {
    rescanner.reset();
    results = {};
    results.readings.lanes = static_cast<std::uint32_t>(settings.databases.size() + 1);
    names = std::make_unique<Names>();
  }

  /// Of all that the results depend on, but for the disk.
  std::uint64_t key(const Settings& settings) const {
    BinaryWriter writer;
    writer(plan.key(), settings.root, settings.borrowedFolders, settings.plain, skipping);
    for (const Survey::Entry& file : tree.files) writer(file.name);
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

Survey Scanner::survey(const Overlays& overlays, Monitor& monitor) {
  State& state = *state_;
  auto tree = std::async(settings_.jobs > 1 ? std::launch::async : std::launch::deferred, [&] {
    const Monitor::Step step(monitor, "listing the project's files");
    return walkProject(settings_, overlays, std::exchange(state.tree, {}));
  });
  if (!std::exchange(state.isLoaded, true)) {
    const Monitor::Step step(monitor, "loading the scan's cache");
    state.results = settings_.cache.load<Results>(resultsEntry(settings_)).value_or(Results());
    if (!settings_.textOnly) state.plan = settings_.cache.load<Plan>(kPlanEntry).value_or(Plan());
  }

  Survey survey{.root = settings_.root};
  if (!settings_.textOnly) {
    const Monitor::Step step(monitor, "reading commands and asking compilers");
    if (state.plan.update(settings_.databases, settings_.trustedCompilers,
                          settings_.borrowedFolders, settings_.jobs)) {
      state.isPlanUnsaved = true;
      state.rescanner.reset();
    }
    state.plan.describeMacros(survey);
  }
  std::vector<std::string> folders = state.plan.includeFolders();
  folders.insert(folders.end(), settings_.borrowedFolders.begin(), settings_.borrowedFolders.end());
  std::unordered_set<std::string> seen;
  for (const std::string& folder : folders) {
    const auto real = realPath(folder);
    if (real && seen.insert(*real).second) survey.includeFolders.push_back(*real);
  }
  state.tree = tree.get();
  state.skipping = {};
  survey.files = state.tree.files;
  survey.moment = state.tree.moment;
  return survey;
}

void Scanner::skip(Skipping skipping) {
  state_->skipping = std::move(skipping);
}

bool Scanner::updateResults(const Overlays& overlays, Monitor& monitor) {
  State& state = *state_;
  Results& results = state.results;
  DiskChanges changes;
  {
    const Monitor::Step step(monitor, "scan: looking for changes");
    changes = refresh(results.disk, state.tree, overlays, *state.names, settings_.jobs);
  }
  for (const auto& program : changes.oldPrograms) {
    if (state.rescanner) state.rescanner->forget(*program);
  }
  if (changes.lookUpsChanged || isCluttered(results) ||
      results.readings.lanes != settings_.databases.size() + 1) {
    state.dropResults(settings_);
    changes.editedFiles.clear();
  }
  const std::uint64_t key = state.key(settings_);
  const auto holds = [&](const Unit& unit) { return isReusable(unit, results.disk); };
  if (results.key == key && changes.editedFiles.empty() &&
      std::ranges::all_of(results.commands, holds) &&
      std::ranges::all_of(results.borrowed, holds)) {
    return changes.recordChanged;
  }

  const std::string planBefore = toBytes(state.plan.toolchains);
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    if (!state.rescanner) state.rescanner.emplace(settings_, state.plan, results, *state.names);
    if (state.rescanner->update(state.tree,
                                {overlays, changes.editedFiles, state.skipping, results.key != key},
                                monitor)) {
      results.key = key;
      results.leftovers += 1 + changes.editedFiles.size();
      state.isPlanUnsaved |= toBytes(state.plan.toolchains) != planBefore;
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
    state.dropResults(settings_);  // They are half updated.
    throw;
  }
  const auto saved =
      std::async(settings_.jobs > 1 && isChanged ? std::launch::async : std::launch::deferred, [&] {
        const Monitor::Step step(monitor, "saving the scan's cache");
        if (std::exchange(state.isPlanUnsaved, false))
          settings_.cache.store(kPlanEntry, state.plan);
        if (isChanged && overlays.empty())
          settings_.cache.store(resultsEntry(settings_), state.results);
      });

  if (!settings_.textOnly) {
    monitor.count("commands given to Clang's plain preprocessor",
                  std::ranges::count_if(state.results.commands, &Unit::fellBack));
  }
  for (const auto& [reason, commands] : fallbackReasons(state.results, settings_.root)) {
    monitor.count("of them for " + reason, commands);
  }

  const Monitor::Step step(monitor, "building the graph");
  Graph graph = buildGraph(settings_, state.plan, state.tree, state.results);
  graph.resolver = makeResolver(overlays);
  graph.readOtherSources = std::bind_front(readOtherSources, graph.root, state.tree.otherSources);
  std::ranges::copy(state.tree.notices, std::back_inserter(notices));
  graph.gaps = findGaps(settings_, state.plan, state.tree, state.results, graph, notices);
  for (const auto& [flag, commands] : unfollowedFlags(state.plan)) {
    graph.unfollowedFlags.push_back(flag);
  }
  std::ranges::move(assumptionNotices(state.plan), std::back_inserter(notices));
  std::ranges::move(coverageNotices(settings_, state.plan), std::back_inserter(notices));
  std::ranges::move(leftOutNotices(settings_, state.tree, graph), std::back_inserter(notices));
  graph.gaps.insert(graph.gaps.end(), state.tree.gaps.begin(), state.tree.gaps.end());
  resolveCopies(settings_, state.tree, graph, notices);
  saved.wait();
  return graph;
}

bool Scanner::metLimit() const {
  const auto isStopped = [](const Unit& unit) {
    return std::ranges::any_of(unit.gaps, &Obstacle::isPastLimit);
  };
  return std::ranges::any_of(state_->results.commands, isStopped) ||
         std::ranges::any_of(state_->results.borrowed, isStopped);
}

BuildReport Scanner::reportOnBuild() const {
  const Plan& plan = state_->plan;
  return {describeCompilers(plan), unfollowedFlags(plan),
          fallbackReasons(state_->results, settings_.root), assumptionNotices(plan),
          compareWithBuild(plan, state_->results)};
}

ParseEvidence Scanner::parse(const Graph& graph, const ParseRequest& request,
                             const Overlays& overlays, Monitor& monitor) {
  const Monitor::Step step(monitor, "parsing headers");
  State& state = *state_;
  if (!state.parses) state.parses.emplace(settings_.cache);
  return parseHeaders(lastScan(graph, overlays), request, *state.parses, monitor);
}

Scanned Scanner::lastScan(const Graph& graph, const Overlays& overlays) const {
  return {settings_, state_->plan, state_->results, state_->tree, graph, overlays};
}

}  // namespace layerlint::scan
