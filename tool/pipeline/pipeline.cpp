#include "pipeline/pipeline.h"

#include <algorithm>
#include <future>
#include <iterator>

#include "check/run_checks.h"
#include "doxygen/witness.h"
#include "report/baseline.h"
#include "scan/scanner.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr unsigned kMostJobs = 256;

unsigned jobsOf(const Options& options) {
  return std::min(options.jobs != 0 ? options.jobs : availableCores(), kMostJobs);
}

scan::Settings scanSettings(const Options& options, const Workspace& workspace) {
  scan::Settings settings{.root = workspace.root,
                          .buildFolders = workspace.buildFolders,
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
  doxygen::Request request{.cache = Cache(workspace.cacheFolder), .jobs = jobsOf(options)};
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

void append(std::vector<std::string> more, std::vector<std::string>& notices) {
  std::ranges::move(more, std::back_inserter(notices));
}

}  // namespace

struct Pipeline::Memory {
  scan::Scanner scanner;
  std::optional<doxygen::Request> request;
  std::shared_ptr<const doxygen::Testimony> testimony;
  Survey testimonySurvey;  ///< The one that Doxygen was consulted on.

  Memory(const Options& options, const Workspace& workspace)
      : scanner(scanSettings(options, workspace)), request(doxygenRequest(options, workspace)) {}
};

Pipeline::Pipeline(Options options, Workspace workspace)
    : options_(std::move(options)),
      workspace_(std::move(workspace)),
      memory_(std::make_unique<Memory>(options_, workspace_)) {}

Pipeline::~Pipeline() = default;

Observation Pipeline::observe(Monitor& monitor, const Overlays& overlays, Doxygen doxygen) {
  Memory& memory = *memory_;
  Observation seen{.survey = memory.scanner.survey(overlays, monitor)};
  std::future<std::shared_ptr<const doxygen::Testimony>> testimony;
  if (memory.request && doxygen == Doxygen::Consult) {
    testimony = std::async(jobsOf(options_) > 1 ? std::launch::async : std::launch::deferred,
                           [&] { return doxygen::consult(*memory.request, seen.survey, monitor); });
  }
  seen.graph = memory.scanner.scan(overlays, monitor, seen.notices);
  seen.targets = loadTargets(workspace_.buildFolders);
  if (testimony.valid()) {
    memory.testimony = testimony.get();
    memory.testimonySurvey = seen.survey;
  }
  if (memory.testimony) {
    const Monitor::Step step(monitor, "merging Doxygen's graph");
    append(doxygen::merge(*memory.testimony, memory.testimonySurvey, !options_.noScan, overlays,
                          seen.graph),
           seen.notices);
  }
  return seen;
}

Verdict Pipeline::judge(const Observation& observation, const Rules& rules,
                        Monitor& monitor) const {
  const Monitor::Step step(monitor, "checking");
  CheckResult result = runChecks(observation.graph, rules, observation.targets, !options_.noScan);
  if (!options_.baseline.empty()) {
    append(applyBaseline(absolutePath(options_.baseline), result.findings), result.notices);
  }
  return {std::move(result.findings), std::move(result.notices)};
}

}  // namespace layerlint
