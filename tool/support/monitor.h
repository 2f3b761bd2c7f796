#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace layerlint {

/// Collects progress, timings and counts from any thread, for the progress line and --stats.
class Monitor {
 public:
  using ProgressHandler =
      std::function<void(std::string_view activity, std::size_t done, std::size_t total)>;

  using NoteHandler = std::function<void(std::string_view note)>;

  /// Times a step from construction to destruction.
  class Step {
   public:
    Step(Monitor& monitor, std::string name) : monitor_(monitor), name_(std::move(name)) {}
    ~Step() {
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
      const std::lock_guard lock(monitor_.mutex_);
      monitor_.seconds_.emplace_back(std::move(name_), taken.count());
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;

   private:
    Monitor& monitor_;
    std::string name_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  };

  explicit Monitor(ProgressHandler onProgress = {}, NoteHandler onNote = {})
      : onProgress_(std::move(onProgress)), onNote_(std::move(onNote)) {}

  /// `total` is 0 where it is not known.
  void progress(std::string_view activity, std::size_t done, std::size_t total) {
    if (!onProgress_) return;
    const std::lock_guard lock(mutex_);
    onProgress_(activity, done, total);
  }

  /// A message to show at once, even when there is no terminal.
  void note(std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (onNote_) onNote_(text);
  }

  /// Records a counter for --stats, such as "commands scanned".
  void count(std::string name, std::size_t amount) {
    const std::lock_guard lock(mutex_);
    counts_.emplace_back(std::move(name), amount);
  }

  /// These two take no lock: call them only after the run.
  const std::vector<std::pair<std::string, double>>& seconds() const { return seconds_; }
  const std::vector<std::pair<std::string, std::size_t>>& counts() const { return counts_; }

 private:
  std::mutex mutex_;
  ProgressHandler onProgress_;
  NoteHandler onNote_;
  std::vector<std::pair<std::string, double>> seconds_;
  std::vector<std::pair<std::string, std::size_t>> counts_;
};

}  // namespace layerlint
