#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "scan/preprocessor/include_sets.h"

namespace layerlint::scan {

/// The files in which a scan has exceeded a limit. Many translation units may read such a file, and
/// each would take as long to reach the limit. So once one has, the others give up in that file at
/// a hundredth of the limit, with the same error. Thread-safe.
class Overruns {
 public:
  static constexpr std::size_t kShare = 100;

  void add(std::uint32_t file, const ScanError& error) {
    const std::lock_guard lock(mutex_);
    errors_.try_emplace(file, error);
    isEmpty_ = false;
  }

  std::optional<ScanError> in(std::uint32_t file) const {
    if (isEmpty_) return std::nullopt;
    const std::lock_guard lock(mutex_);
    const auto found = errors_.find(file);
    return found != errors_.end() ? std::optional(found->second) : std::nullopt;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    errors_.clear();
    isEmpty_ = true;
  }

 private:
  mutable std::mutex mutex_;
  std::atomic<bool> isEmpty_ = true;
  std::unordered_map<std::uint32_t, ScanError> errors_;
};

}  // namespace layerlint::scan
