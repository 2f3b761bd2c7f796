#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

struct ProcessRequest {
  std::vector<std::string> arguments;    ///< The program first. No shell sees them.
  std::string folder;                    ///< Default: the current one.
  std::string input;                     ///< All of its standard input.
  std::vector<std::string> environment;  ///< "NAME=value" sets a variable, "NAME" removes it.
  unsigned timeoutSeconds = 0;           ///< 0 waits for ever.
  /// Kills the child and its descendants even if this program is killed. Costs a second process.
  bool diesWithParent = false;
  std::function<void(unsigned seconds)> onEachSecond;  ///< Called while the child runs.
};

struct ProcessResult {
  int exitCode = -1;  ///< -1 unless the child exited by itself.
  std::string output;
  std::string errors;
  std::string failure;  ///< Empty on exit 0, and otherwise such as "exited with code 1".
  bool timedOut = false;
  std::uint64_t peakBytes = 0;
  double cpuSeconds = 0;  ///< Includes the descendants that the child waited for.
};

/// Runs a program to its end. Ctrl-C kills the program and its descendants.
ProcessResult runProcess(const ProcessRequest& request);

/// The absolute folders of $PATH. Relative ones are left out: they would mean the user's project.
std::vector<std::string> pathFolders();

std::optional<std::string> findOnPath(std::string_view program);

/// Whether a process with this id exists, even another user's.
bool isProcessAlive(std::int64_t id);

/// This process's environment, as "NAME=value".
std::vector<std::string> environmentVariables();

/// Sets this process's current folder. Returns whether that succeeded.
bool changeFolder(const std::string& path);

/// Makes the heap grow in large steps. glibc's small ones cost a tenth of a run from the cache.
void growHeapInLargeSteps();

/// Returns freed heap memory to the system. glibc would keep what other threads have freed.
void releaseFreeMemory();

}  // namespace layerlint
