#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "scan/context.h"
#include "scan/preprocessor/evaluator.h"
#include "scan/results.h"
#include "scan/settings.h"
#include "support/monitor.h"

namespace layerlint::scan {

/// A unit that should exist.
struct Order {
  std::uint64_t key;
  std::uint32_t lane;
  std::uint32_t flags;
  const std::string* source;
};

/// Whether it may be kept, as long as no directive that it read has changed.
bool isReusable(const Unit& unit, const DiskRecord& disk);

/// Scans units on all threads, and keeps those that still hold.
class UnitScanner {
 public:
  UnitScanner(const Settings& settings, Results& results, Disk& disk, Contexts& contexts);
  ~UnitScanner();

  /// Makes `units` match `orders`. A unit is scanned again if it reads one of `editedFiles`.
  /// `borrowing` is null for real commands.
  void fulfil(const std::vector<Order>& orders, const std::vector<std::uint32_t>& editedFiles,
              const Borrowing* borrowing, std::vector<Unit>& units, Monitor& monitor);

  /// See Evaluator::forget.
  void forget(const Program& program);

 private:
  struct Worker;

  /// Moves the units that still hold into their places; returns the indexes of the others.
  std::vector<std::uint32_t> reuse(const std::vector<Order>& orders,
                                   const std::vector<std::uint32_t>& editedFiles,
                                   std::vector<Unit>& units);
  Unit scan(const Order& order, const Borrowing* borrowing, Worker& worker);

  const Settings& settings_;
  Results& results_;
  Disk& disk_;
  Contexts& contexts_;
  ReadingStore store_;
  Overruns overruns_;
  std::vector<bool> hasOwnScan_;  ///< By file, while flags are borrowed.
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace layerlint::scan
