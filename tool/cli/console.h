#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"
#include "support/monitor.h"

namespace layerlint::cli {

/// Writes a command's result to the -o file, or to stdout if `file` is empty or "-". Throws Error.
void writeResult(const std::string& file, std::string_view text);

/// One line on stderr: "layerlint: …".
void printStatus(std::string_view line);

void printNotices(const std::vector<std::string>& notices);

/// In compiler format, on stderr. Paths are shown from `root`, unless it is empty.
void printError(const Error& error, std::string_view root);

/// Shows the progress of a long run if stderr is a terminal. The destructor erases the line.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { clear(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  Monitor& monitor() { return monitor_; }

  /// Erases the line. Must be called before anything else is printed.
  void clear();

  /// Where the time went, for --stats.
  void printStatistics();

 private:
  void show(std::string_view activity, std::size_t done, std::size_t total);

  std::chrono::steady_clock::time_point start_;
  std::chrono::steady_clock::time_point nextUpdate_;
  bool visible_ = false;
  Monitor monitor_;
};

}  // namespace layerlint::cli
