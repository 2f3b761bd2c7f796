#include "pipeline/pipeline.h"

#include <algorithm>
#include <future>
#include <iterator>

#include "doxygen/witness.h"
#include "pipeline/exclusions.h"
#include "pipeline/parse_step.h"
#include "report/baseline.h"
#include "scan/doctor/build_report.h"
#include "scan/scanner.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

struct Hearing {
  std::shared_ptr<const doxygen::Testimony> testimony;
  Survey survey;
};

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
bool ignoresCase(const Survey& survey) {
  if (survey.files.empty()) return false;
  const auto& [name, stamp, isExcluded] = survey.files.front();
  std::string other = joinPath(survey.root, name);
  other.back() ^= 'a' ^ 'A';
  return stamp.type != FileType::Absent && stampOf(other) == stamp;
}

scan::Skipping skippingFor(const Survey& survey, const Rules& rules) {
  // A header is no orphan if an excluded file includes it.
  scan::Skipping skipping{.readsText = rules.severityOf("orphan-header") != Severity::Off};
  for (std::uint32_t index = 0; index < survey.files.size(); ++index) {
    if (survey.files[index].isExcluded) skipping.files.push_back(index);
  }
  return skipping;
}

void append(std::vector<std::string> more, std::vector<std::string>& notices) {
  std::ranges::move(more, std::back_inserter(notices));
}

/// Adds to `outdated` the files that have changed since Doxygen read them. Returns whether the rest
/// of its word holds: a file that came or went, or other flags, can change what any include means.
bool noteChanges(const Survey& heard, const Survey& now, Overlays& outdated) {
  std::size_t kept = 0;
  bool hasNewFiles = false;
  auto old = heard.files.begin();
  for (const Survey::Entry& file : now.files) {
    if (file.stamp.type == FileType::Absent) continue;
    while (old != heard.files.end() && old->name < file.name) ++old;
    const bool isKnown = old != heard.files.end() && old->name == file.name;
    kept += isKnown ? 1 : 0;
    hasNewFiles |= !isKnown;
    if (!isKnown || old->stamp != file.stamp) outdated.try_emplace(joinPath(now.root, file.name));
  }
  return !hasNewFiles && kept == heard.files.size() && heard.includeFolders == now.includeFolders &&
         heard.sharedMacros == now.sharedMacros && heard.predefinedMacros == now.predefinedMacros;
}

}  // namespace

std::size_t Verdict::countedIncludes() const {
  std::size_t count = 0;
  for (const Finding& finding : onlyCounted) count += finding.countedIncludes;
  return count;
}

struct Pipeline::Memory {
  scan::Scanner scanner;
  ParseStep parseStep;
  std::optional<doxygen::Request> request;
  std::shared_ptr<const Hearing> hearing;
  Rules rules;
  Excluded excluded = Excluded::Scan;

  Memory(const Options& options, const Workspace& workspace)
      : scanner(scanSettings(options, workspace)),
        parseStep(scanner, options.shard),
        request(doxygenRequest(options, workspace)) {}
};

Pipeline::Pipeline(Options options, Workspace workspace)
    : options_(std::move(options)),
      workspace_(std::move(workspace)),
      memory_(std::make_unique<Memory>(options_, workspace_)) {}

Pipeline::~Pipeline() = default;

void Pipeline::heed(const Rules& rules, Excluded excluded) {
  memory_->rules = rules;
  memory_->excluded = excluded;
}

const scan::Scanner& Pipeline::scanner() const {
  return memory_->scanner;
}

Observation Pipeline::observe(Monitor& monitor, const Overlays& overlays, Doxygen doxygen) {
  Memory& memory = *memory_;
  Observation seen{.survey = memory.scanner.survey(overlays, monitor)};
  // Without a scan, Doxygen is the only witness of chains through excluded files.
  if (!options_.noScan) markExcluded(memory.rules, seen.survey);
  if (memory.excluded == Excluded::Skip)
    memory.scanner.skip(skippingFor(seen.survey, memory.rules));
  std::future<std::shared_ptr<const Hearing>> hearing;
  if (memory.request && doxygen == Doxygen::Consult) {
    hearing = std::async(jobsOf(options_) > 1 ? std::launch::async : std::launch::deferred,
                         [&] { return consultationOn(seen.survey)(monitor); });
  }
  seen.graph = memory.scanner.scan(overlays, monitor, seen.notices);
  seen.graph.ignoresCase = ignoresCase(seen.survey);
  memory.parseStep.noteScan(overlays);
  seen.targets = loadTargets(workspace_.buildFolders);
  if (hearing.valid() && memory.scanner.metLimit()) {
    // Doxygen has no limits, and might never end.
    while (hearing.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout)
      killChildren();
    seen.notices.emplace_back("Doxygen was not consulted, because a source is past a limit");
  } else if (hearing.valid()) {
    accept(hearing.get());
  }
  if (!memory.hearing) return seen;

  const Monitor::Step step(monitor, "merging Doxygen's graph");
  const auto& [testimony, survey] = *memory.hearing;
  Overlays outdated = overlays;
  // Without a scan, an old word is better than none.
  if (noteChanges(survey, seen.survey, outdated) || options_.noScan) {
    append(doxygen::merge(*testimony, survey, !options_.noScan, outdated, seen.graph),
           seen.notices);
  }
  return seen;
}

Pipeline::Consultation Pipeline::consultationOn(Survey survey) const {
  if (!memory_->request) return {};
  // Doxygen reads the disk, where a buffer that was never saved is not.
  std::erase_if(survey.files,
                [](const Survey::Entry& file) { return file.stamp.type == FileType::Absent; });
  return [request = *memory_->request, survey = std::move(survey)](Monitor& monitor) {
    return std::make_shared<const Hearing>(
        Hearing{doxygen::consult(request, survey, monitor), survey});
  };
}

void Pipeline::accept(std::shared_ptr<const Hearing> hearing) {
  memory_->hearing = std::move(hearing);
}

scan::BuildReport Pipeline::reportOnBuild() const {
  return memory_->scanner.reportOnBuild();
}

Verdict Pipeline::judge(const Observation& observation, const Rules& rules, Monitor& monitor,
                        Mistakes mistakes, std::vector<bool> selected) const {
  std::vector<std::string> parseNotices;
  const std::optional<Graph> parsed =
      options_.noScan ? std::nullopt
                      : memory_->parseStep.run(observation.graph, rules, observation.targets,
                                               monitor, parseNotices);
  const Monitor::Step step(monitor, "checking");
  CheckResult result = runChecks(parsed ? *parsed : observation.graph, rules, observation.targets,
                                 !options_.noScan, mistakes, std::move(selected));
  append(std::move(parseNotices), result.notices);
  if (!options_.baseline.empty()) {
    auto progress =
        applyBaseline(absolutePath(options_.baseline), result.findings, observation.graph);
    // A shard would take the entries of the others for fixed.
    if (options_.shard.count == 1) append(std::move(progress), result.notices);
  }
  // Only now, so that they keep their entries in the baseline in use.
  const auto isOnlyCounted = [](const Finding& finding) {
    return finding.countedIncludes != 0 && finding.suppression == Suppression::None;
  };
  std::vector<Finding> onlyCounted;
  std::ranges::copy_if(result.findings, std::back_inserter(onlyCounted), isOnlyCounted);
  std::erase_if(result.findings, isOnlyCounted);
  return {std::move(result.findings), std::move(result.notices), std::move(onlyCounted)};
}

}  // namespace layerlint
