#include "pipeline/pipeline.h"

#include <algorithm>
#include <future>
#include <iterator>

#include "doxygen/doxygen.h"
#include "pipeline/exclusions.h"
#include "pipeline/parse_step.h"
#include "pipeline/settings.h"
#include "report/baseline.h"
#include "scan/scanner.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/link_imports.h"

namespace layerlint {

struct DoxygenSnapshot {
  std::shared_ptr<const doxygen::DoxygenGraph> doxygenGraph;
  ProjectSnapshot snapshot;
};

namespace {

constexpr unsigned kMostJobs = 256;

unsigned jobsOf(const Options& options) {
  return std::min(options.jobs != 0 ? options.jobs : availableCores(), kMostJobs);
}

scan::Settings scanSettings(const Options& options, const Workspace& workspace) {
  scan::Settings settings{.root = workspace.root,
                          .buildFolders = workspace.buildFolders,
                          .macros = options.macros,
                          .trustedCompilers = options.trustedCompilers,
                          .textOnly = options.noScan,
                          .headerOnly = options.headerOnly,
                          .plain = options.plainScan,
                          .jobs = jobsOf(options),
                          .cache = Cache(workspace.cacheFolder)};
  if (!options.noScan) {
    settings.databases = workspace.databases;
    settings.configurationNames = workspace.configurationNames;
  }
  for (const std::string& folder : options.includeFolders) {
    settings.borrowedFolders.push_back(absolutePath(folder));
  }
  return settings;
}

/// Nothing for `--doxygen off`.
std::optional<doxygen::Request> doxygenRequest(const Options& options, const Workspace& workspace) {
  doxygen::Request request{.cache = Cache(workspace.cacheFolder),
                           .jobs = jobsOf(options),
                           .timeoutSeconds = options.doxygenTimeout};
  std::string_view mode;
  for (const std::string& value : options.doxygen) {
    const bool isMode = value == "run" || value == "off";
    if (isMode) {
      mode = value;
    } else {
      request.paths.push_back(absolutePath(value));
    }
  }
  if (!mode.empty() && !request.paths.empty()) {
    throw Error(concat("'--doxygen ", mode, "' does not go with a path; drop one, or write './",
                       mode, "' for a folder of that name"));
  }
  if (mode != "off") return request;
  if (options.noScan) {
    throw Error("--no-scan with '--doxygen off' leaves nothing to check; drop one of them");
  }
  return std::nullopt;
}

/// Whether the file system finds a project file with the last letter of its name in another case.
bool ignoresCase(const ProjectSnapshot& snapshot) {
  if (snapshot.files.empty()) return false;
  const auto& [name, stamp, isExcluded] = snapshot.files.front();
  std::string other = joinPath(snapshot.root, name);
  other.back() ^= 'a' ^ 'A';
  return stamp.exists() && stampOf(other) == stamp.value();
}

scan::Skipping skippingFor(const ProjectSnapshot& snapshot, const Rules& rules) {
  scan::Skipping skipping{.readsText =
                              !rules.enabledChecks(&BuiltinCheck::readsExcludedFiles).empty()};
  for (std::uint32_t index = 0; index < snapshot.files.size(); ++index) {
    if (snapshot.files[index].isExcluded) skipping.files.push_back(index);
  }
  return skipping;
}

void append(std::vector<std::string> more, std::vector<std::string>& notices) {
  std::ranges::move(more, std::back_inserter(notices));
}

/// Adds to `outdated` the files that have changed since Doxygen read them. Returns whether the rest
/// of Doxygen's graph is still valid: an added or removed file, or other flags, can change how any
/// include resolves.
bool noteChanges(const ProjectSnapshot& before, const ProjectSnapshot& now, PathSet& outdated) {
  std::size_t kept = 0;
  bool hasNewFiles = false;
  auto old = before.files.begin();
  for (const ProjectSnapshot::Entry& file : now.files) {
    if (!file.stamp.exists() && !now.revision.isRevision) continue;
    while (old != before.files.end() && old->name < file.name) ++old;
    const bool isKnown = old != before.files.end() && old->name == file.name;
    kept += isKnown ? 1 : 0;
    hasNewFiles |= !isKnown;
    // A racy stamp does not count here, or Doxygen's graph would never apply to a file just saved.
    // The server runs Doxygen again once the stamp is no longer racy.
    if (!isKnown || old->stamp.value() != file.stamp.value()) {
      outdated.insert(joinPath(now.root, file.name));
    }
  }
  return !hasNewFiles && kept == before.files.size() &&
         before.includeFolders == now.includeFolders && before.sharedMacros == now.sharedMacros &&
         before.predefinedMacros == now.predefinedMacros;
}

}  // namespace

struct Pipeline::State {
  scan::Scanner scanner;
  ParseStep parseStep;
  std::optional<doxygen::Request> request;
  std::shared_ptr<const DoxygenSnapshot> doxygenSnapshot;
  Rules rules;
  Excluded excluded = Excluded::Scan;

  State(const Options& options, const Workspace& workspace)
      : scanner(scanSettings(options, workspace)),
        parseStep(scanner, options),
        request(doxygenRequest(options, workspace)) {}
};

Pipeline::Pipeline(Options options, Workspace workspace)
    : options_(withSettings(std::move(options), workspace)),
      workspace_(std::move(workspace)),
      state_(std::make_unique<State>(options_, workspace_)) {}

Pipeline::~Pipeline() = default;

void Pipeline::setRules(const Rules& rules, Excluded excluded) {
  state_->rules = rules;
  state_->excluded = excluded;
}

void Pipeline::expectRevision() {
  state_->scanner.expectRevision();
}

const Rules& Pipeline::rules() const {
  return state_->rules;
}

const scan::Scanner& Pipeline::scanner() const {
  return state_->scanner;
}

ProjectGraph Pipeline::loadGraph(Monitor& monitor, const Overlays& overlays, Doxygen doxygen) {
  State& state = *state_;
  ProjectGraph projectGraph{.snapshot = state.scanner.takeSnapshot(overlays, monitor)};
  if (overlays.isRevision) projectGraph.snapshot.revision = overlays;
  // Under --no-scan only Doxygen can show chains through excluded files, so it must read them.
  if (!options_.noScan) markExcluded(state.rules, projectGraph.snapshot);
  if (state.excluded == Excluded::Skip)
    state.scanner.skip(skippingFor(projectGraph.snapshot, state.rules));
  std::future<std::shared_ptr<const DoxygenSnapshot>> doxygenSnapshot;
  if (state.request && doxygen == Doxygen::Run) {
    doxygenSnapshot = std::async(jobsOf(options_) > 1 ? std::launch::async : std::launch::deferred,
                                 [&] { return doxygenJobFor(projectGraph.snapshot)(monitor); });
  }
  projectGraph.graph = state.scanner.scan(overlays, monitor, projectGraph.notices);
  append(settingsNotices(options_, workspace_), projectGraph.notices);
  projectGraph.graph.ignoresCase = ignoresCase(projectGraph.snapshot);
  state.parseStep.noteScan(overlays);
  projectGraph.targets = loadTargets(workspace_.buildFolders);
  linkImports(projectGraph.targets, projectGraph.graph);
  if (doxygenSnapshot.valid() && state.scanner.metLimit()) {
    // Doxygen has no limits, and might never end.
    while (doxygenSnapshot.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout)
      killChildren();
    projectGraph.notices.emplace_back(
        "Doxygen was not consulted, because a source is past a limit");
  } else if (doxygenSnapshot.valid()) {
    accept(doxygenSnapshot.get());
  }
  if (!state.doxygenSnapshot) return projectGraph;

  const Monitor::Step step(monitor, "merging Doxygen's graph");
  const auto& [doxygenGraph, snapshot] = *state.doxygenSnapshot;
  PathSet outdated;
  // Doxygen reads a revision's overlays, but no unsaved buffer.
  if (!overlays.isRevision) {
    for (const auto& [path, contents] : overlays) outdated.insert(path);
  }
  // Under --no-scan, an outdated Doxygen graph is better than none.
  if (noteChanges(snapshot, projectGraph.snapshot, outdated) || options_.noScan) {
    append(doxygen::merge(*doxygenGraph, snapshot, !options_.noScan, outdated, projectGraph.graph),
           projectGraph.notices);
  }
  return projectGraph;
}

Pipeline::DoxygenJob Pipeline::doxygenJobFor(ProjectSnapshot snapshot) const {
  if (!state_->request) return {};
  // Doxygen reads the disk, where a buffer that was never saved is not.
  std::erase_if(snapshot.files, [&](const ProjectSnapshot::Entry& file) {
    return !file.stamp.exists() && !snapshot.revision.isRevision;
  });
  return [request = *state_->request, snapshot = std::move(snapshot)](Monitor& monitor) {
    return std::make_shared<const DoxygenSnapshot>(
        DoxygenSnapshot{doxygen::loadGraph(request, snapshot, monitor), snapshot});
  };
}

void Pipeline::accept(std::shared_ptr<const DoxygenSnapshot> doxygenSnapshot) {
  state_->doxygenSnapshot = std::move(doxygenSnapshot);
}

Graph Pipeline::withSymbols(const ProjectGraph& projectGraph, const Rules& rules, Monitor& monitor,
                            std::vector<std::string>& notices,
                            const std::vector<bool>& selected) const {
  if (options_.noScan) throw Error("symbols need the scan; drop --no-scan");
  return *state_->parseStep.run(projectGraph.graph, rules, projectGraph.targets, selected,
                                ParseStep::Symbols::Only, monitor, notices);
}

CheckResult Pipeline::check(const ProjectGraph& projectGraph, const Rules& rules, Monitor& monitor,
                            Mistakes mistakes, std::vector<bool> selected) const {
  std::vector<std::string> parseNotices;
  const std::optional<Graph> parsed =
      options_.noScan
          ? std::nullopt
          : state_->parseStep.run(projectGraph.graph, rules, projectGraph.targets, selected,
                                  ParseStep::Symbols::IfNeeded, monitor, parseNotices);
  const Monitor::Step step(monitor, "checking");
  CheckResult result = runChecks(parsed ? *parsed : projectGraph.graph, rules, projectGraph.targets,
                                 !options_.noScan, mistakes, std::move(selected));
  append(std::move(parseNotices), result.notices);
  if (!options_.baseline.empty()) {
    auto progress = applyBaseline(absolutePath(options_.baseline), result.findings,
                                  projectGraph.graph, result.isUnjudged);
    // A shard would take the entries of the others for fixed.
    if (options_.shard.count == 1) append(std::move(progress), result.notices);
  }
  // These are removed after the baseline is applied, so that their entries still count as used.
  const auto isOnlyCounted = [](const Finding& finding) {
    return finding.countedIncludes != 0 && finding.suppression == SuppressionKind::None;
  };
  std::ranges::copy_if(result.findings, std::back_inserter(result.onlyCounted), isOnlyCounted);
  std::erase_if(result.findings, isOnlyCounted);
  return result;
}

}  // namespace layerlint
