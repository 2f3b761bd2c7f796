#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "scan/incremental/results.h"
#include "scan/preprocessor/evaluator.h"
#include "scan/preprocessor/options.h"
#include "scan/settings.h"
#include "support/monitor.h"

namespace layerlint::scan {

/// A translation unit that the results should hold.
struct ScanJob {
  std::uint64_t key;
  std::uint32_t configuration;
  std::uint32_t flags;
  const std::string* source;
};

/// Whether the translation unit may be kept, provided that no directive which it read has changed.
bool isReusable(const TranslationUnit& unit, const DiskRecord& disk);

/// Scans translation units on all threads, and reuses those that are still valid.
class UnitScanner {
 public:
  UnitScanner(const Settings& settings, Results& results, Disk& disk, OptionsCache& optionsCache);
  ~UnitScanner();

  /// Makes `units` hold one translation unit for each of `jobs`. A translation unit is scanned
  /// again if it reads one of `editedFiles`. `borrowing` is null for compile commands.
  void update(const std::vector<ScanJob>& jobs, const std::vector<std::uint32_t>& editedFiles,
              const Borrowing* borrowing, std::vector<TranslationUnit>& units, Monitor& monitor);

  /// See Evaluator::forget.
  void forget(const Program& program);

 private:
  struct Worker;

  /// Moves the valid translation units to the positions of their jobs. Returns the indexes of the
  /// other jobs.
  std::vector<std::uint32_t> reuse(const std::vector<ScanJob>& jobs,
                                   const std::vector<std::uint32_t>& editedFiles,
                                   std::vector<TranslationUnit>& units);
  TranslationUnit scan(const ScanJob& job, const Borrowing* borrowing, Worker& worker);

  const Settings& settings_;
  Results& results_;
  Disk& disk_;
  OptionsCache& optionsCache_;
  IncludeSetStore store_;
  Overruns overruns_;
  std::vector<bool> hasOwnScan_;  ///< By file: it has a borrowed scan of its own.
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace layerlint::scan
