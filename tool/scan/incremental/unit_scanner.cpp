#include "scan/incremental/unit_scanner.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "scan/preprocessor/fallback.h"
#include "support/parallel.h"
#include "support/paths.h"

namespace layerlint::scan {
namespace {

/// The command's source, under the name that a git revision has for it.
const std::string& sourceOf(const ScanJob& job, Disk& disk) {
  const auto& renamed = disk.overlays().renamedSources;
  if (renamed.empty() || disk.fileAt(*job.source).file != nullptr) return *job.source;
  const auto former = renamed.find(resolvedPath(*job.source));
  return former != renamed.end() ? former->second : *job.source;
}

}  // namespace

struct UnitScanner::Worker {
  Recorder recorder;
  Evaluator evaluator;

  Worker(IncludeSetStore& store, Disk& disk, Overruns& overruns)
      : recorder(store), evaluator(disk, recorder, overruns) {}
};

bool isReusable(const TranslationUnit& unit, const DiskRecord& disk) {
  return unit.gaps.empty() && std::ranges::all_of(unit.inputs, [&](const auto& input) {
           return disk.files[input.first]->contentHash == input.second;
         });
}

UnitScanner::UnitScanner(const Settings& settings, Results& results, Disk& disk,
                         OptionsCache& optionsCache)
    : settings_(settings),
      results_(results),
      disk_(disk),
      optionsCache_(optionsCache),
      store_(results.includeSets),
      workers_(settings.jobs) {}

UnitScanner::~UnitScanner() = default;

void UnitScanner::forget(const Program& program) {
  for (const auto& worker : workers_) {
    if (worker) worker->evaluator.forget(program);
  }
}

std::vector<std::uint32_t> UnitScanner::reuse(const std::vector<ScanJob>& jobs,
                                              const std::vector<std::uint32_t>& editedFiles,
                                              std::vector<TranslationUnit>& units) {
  IncludeSets& includeSets = results_.includeSets;
  const std::size_t fileCount = results_.disk.files.size();
  std::vector<bool> isEdited(fileCount);
  for (const std::uint32_t file : editedFiles) isEdited[file] = true;
  Replay editedPart(includeSets, fileCount);
  editedPart.narrowTo(editedFiles);

  std::vector<TranslationUnit> old =
      std::exchange(units, std::vector<TranslationUnit>(jobs.size()));
  std::unordered_multimap<std::uint64_t, TranslationUnit*> reusable;
  std::vector<const TranslationUnit*> dropped;
  for (TranslationUnit& unit : old) {
    bool isValid = isReusable(unit, results_.disk);
    editedPart.forEachIncludeSet(unit, [&](std::uint32_t includeSet) {
      isValid &= !isEdited[includeSets.all[includeSet].file];
    });
    if (isValid) {
      reusable.emplace(unit.key, &unit);
    } else {
      dropped.push_back(&unit);
    }
  }

  std::vector<std::uint32_t> missing;
  for (std::uint32_t index = 0; index < jobs.size(); ++index) {
    if (const auto same = reusable.find(jobs[index].key); same != reusable.end()) {
      units[index] = std::move(*same->second);
      reusable.erase(same);
    } else {
      missing.push_back(index);
    }
  }

  for (const auto& [key, unit] : reusable) dropped.push_back(unit);
  Replay whole(includeSets, fileCount);
  for (const TranslationUnit* unit : dropped) {
    whole.forEachIncludeSet(*unit, [&](std::uint32_t includeSet) {
      --includeSets.usesOf(includeSet, unit->configuration);
    });
  }
  return missing;
}

TranslationUnit UnitScanner::scan(const ScanJob& job, const Borrowing* borrowing, Worker& worker) {
  TranslationUnit unit{.key = job.key, .configuration = job.configuration};
  const std::string& path = borrowing == nullptr ? sourceOf(job, disk_) : *job.source;
  const Found source = borrowing == nullptr
                           ? disk_.fileAt(path)
                           : Found{&disk_.fileWithRealPath(path),
                                   &disk_.folderWithRealPath(std::string(parentPath(path)))};
  if (source.file == nullptr) {
    unit.gaps.push_back({{}, "no such file"});
    return unit;
  }
  unit.source = source.file->id;
  const PreprocessorOptions& options = optionsCache_.of(job.flags);
  if (borrowing != nullptr) {
    worker.evaluator.scanBorrowed(options, source, *borrowing, hasOwnScan_, unit);
  } else if (!worker.evaluator.scanCommand(options, source, unit) ||
             // Clang would take minutes to reach a limit.
             (settings_.plain && std::ranges::none_of(unit.gaps, &ScanError::isPastLimit))) {
    if (settings_.plain) unit.fallback = {{}, "--plain-scan"};
    std::uint32_t generation = 0;
    do {
      generation = options.compiler.generation();
      unit = {.key = unit.key,
              .configuration = unit.configuration,
              .source = unit.source,
              .fallback = unit.fallback};
      worker.recorder.restart();
      worker.recorder.visit(unit.source, false);
      preprocessWithClang(options, path, disk_, worker.recorder, overruns_, unit);
    } while (!options.compiler.confirm(generation));
  }
  worker.recorder.finish(unit);
  return unit;
}

void UnitScanner::update(const std::vector<ScanJob>& jobs,
                         const std::vector<std::uint32_t>& editedFiles, const Borrowing* borrowing,
                         std::vector<TranslationUnit>& units, Monitor& monitor) {
  const std::vector<std::uint32_t> missing = reuse(jobs, editedFiles, units);
  overruns_.clear();
  if (borrowing != nullptr && !missing.empty()) {
    hasOwnScan_.assign(results_.disk.files.size(), false);
    for (const ScanJob& job : jobs) hasOwnScan_[disk_.fileWithRealPath(*job.source).id] = true;
  }
  std::atomic<std::size_t> done = 0;
  parallelFor(missing.size(), settings_.jobs, [&](std::size_t item, unsigned thread) {
    if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(store_, disk_, overruns_);
    units[missing[item]] = scan(jobs[missing[item]], borrowing, *workers_[thread]);
    monitor.progress(borrowing == nullptr ? "scanning commands" : "scanning other files", ++done,
                     missing.size());
  });
  for (const auto& worker : workers_) {
    if (worker) worker->recorder.flush();
  }
  monitor.count(borrowing == nullptr ? "commands scanned" : "files scanned with borrowed flags",
                missing.size());
}

}  // namespace layerlint::scan
