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

/// Hears how a run is going, from any thread: for the progress line and for --stats.
class Monitor {
 public:
  using ProgressHandler =
      std::function<void(std::string_view activity, std::size_t done, std::size_t total)>;

  using NoteHandler = std::function<void(std::string_view note)>;

  /// Times a step from its construction to its end.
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

  /// What the user should hear before the run is over, even in a log.
  void note(std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (onNote_) onNote_(text);
  }

  /// An amount of work: "commands scanned".
  void count(std::string name, std::size_t amount) {
    const std::lock_guard lock(mutex_);
    counts_.emplace_back(std::move(name), amount);
  }

  /// For when the run is over.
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
