#include "scan/unit_scanner.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "scan/clang/plain_preprocessor.h"
#include "support/parallel.h"
#include "support/paths.h"

namespace layerlint::scan {

struct UnitScanner::Worker {
  Recorder recorder;
  Evaluator evaluator;

  Worker(ReadingStore& store, Disk& disk, Overruns& overruns)
      : recorder(store), evaluator(disk, recorder, overruns) {}
};

bool isReusable(const Unit& unit, const DiskRecord& disk) {
  return unit.gaps.empty() && std::ranges::all_of(unit.inputs, [&](const auto& input) {
           return disk.files[input.first]->contentHash == input.second;
         });
}

UnitScanner::UnitScanner(const Settings& settings, Results& results, Disk& disk, Contexts& contexts)
    : settings_(settings),
      results_(results),
      disk_(disk),
      contexts_(contexts),
      store_(results.readings),
      workers_(settings.jobs) {}

UnitScanner::~UnitScanner() = default;

void UnitScanner::forget(const Program& program) {
  for (const auto& worker : workers_) {
    if (worker) worker->evaluator.forget(program);
  }
}

std::vector<std::uint32_t> UnitScanner::reuse(const std::vector<Order>& orders,
                                              const std::vector<std::uint32_t>& editedFiles,
                                              std::vector<Unit>& units) {
  Readings& readings = results_.readings;
  const std::size_t fileCount = results_.disk.files.size();
  std::vector<bool> isEdited(fileCount);
  for (const std::uint32_t file : editedFiles) isEdited[file] = true;
  Replay towardEdits(readings, fileCount);
  towardEdits.narrowTo(editedFiles);

  std::vector<Unit> old = std::exchange(units, std::vector<Unit>(orders.size()));
  std::unordered_multimap<std::uint64_t, Unit*> holding;
  std::vector<const Unit*> dropped;
  for (Unit& unit : old) {
    bool holds = isReusable(unit, results_.disk);
    towardEdits.forEachReading(
        unit, [&](std::uint32_t reading) { holds &= !isEdited[readings.all[reading].file]; });
    if (holds) {
      holding.emplace(unit.key, &unit);
    } else {
      dropped.push_back(&unit);
    }
  }

  std::vector<std::uint32_t> missing;
  for (std::uint32_t index = 0; index < orders.size(); ++index) {
    if (const auto same = holding.find(orders[index].key); same != holding.end()) {
      units[index] = std::move(*same->second);
      holding.erase(same);
    } else {
      missing.push_back(index);
    }
  }

  for (const auto& [key, unit] : holding) dropped.push_back(unit);
  Replay whole(readings, fileCount);
  for (const Unit* unit : dropped) {
    whole.forEachReading(*unit,
                         [&](std::uint32_t reading) { --readings.usesOf(reading, unit->lane); });
  }
  return missing;
}

Unit UnitScanner::scan(const Order& order, const Borrowing* borrowing, Worker& worker) {
  Unit unit{.key = order.key, .lane = order.lane};
  const std::string& path = *order.source;
  const Found source = borrowing == nullptr
                           ? disk_.fileAt(path)
                           : Found{&disk_.fileWithRealPath(path),
                                   &disk_.folderWithRealPath(std::string(parentPath(path)))};
  if (source.file == nullptr) {
    unit.gaps.push_back({{}, "no such file"});
    return unit;
  }
  unit.source = source.file->id;
  const Context& context = contexts_.of(order.flags);
  if (borrowing != nullptr) {
    worker.evaluator.scanBorrowed(context, source, *borrowing, hasOwnScan_, unit);
  } else if (!worker.evaluator.scanCommand(context, source, unit) ||
             // Clang would take minutes to reach a limit.
             (settings_.plain && std::ranges::none_of(unit.gaps, &Obstacle::isPastLimit))) {
    if (settings_.plain) unit.fallback = {{}, "--plain-scan"};
    std::uint32_t edition = 0;
    do {
      edition = context.compiler.edition();
      unit = {.key = unit.key, .lane = unit.lane, .source = unit.source, .fallback = unit.fallback};
      worker.recorder.restart();
      worker.recorder.visit(unit.source, false);
      preprocessPlainly(context, path, disk_, worker.recorder, overruns_, unit);
    } while (!context.compiler.confirm(edition));
  }
  worker.recorder.finish(unit);
  return unit;
}

void UnitScanner::fulfil(const std::vector<Order>& orders,
                         const std::vector<std::uint32_t>& editedFiles, const Borrowing* borrowing,
                         std::vector<Unit>& units, Monitor& monitor) {
  const std::vector<std::uint32_t> missing = reuse(orders, editedFiles, units);
  overruns_.clear();
  if (borrowing != nullptr && !missing.empty()) {
    hasOwnScan_.assign(results_.disk.files.size(), false);
    for (const Order& order : orders) hasOwnScan_[disk_.fileWithRealPath(*order.source).id] = true;
  }
  std::atomic<std::size_t> done = 0;
  parallelFor(missing.size(), settings_.jobs, [&](std::size_t item, unsigned thread) {
    if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(store_, disk_, overruns_);
    units[missing[item]] = scan(orders[missing[item]], borrowing, *workers_[thread]);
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
