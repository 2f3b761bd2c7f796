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
  /// It ends with all its children even if this program is killed. That takes a second process.
  bool diesWithParent = false;
  std::function<void(unsigned seconds)> onEachSecond;  ///< While it runs.
};

struct ProcessResult {
  int exitCode = -1;  ///< -1 unless it ran to its end.
  std::string output;
  std::string errors;
  std::string failure;  ///< Empty on exit 0, and otherwise such as "exited with code 1".
  bool timedOut = false;
  std::uint64_t peakBytes = 0;
  double cpuSeconds = 0;  ///< With the children that it waited for.
};

/// Runs a program to its end. Ctrl-C stops it, with all its children.
ProcessResult runProcess(const ProcessRequest& request);

/// The absolute folders of $PATH. Relative ones are left out: they would mean the user's project.
std::vector<std::string> pathFolders();

std::optional<std::string> findOnPath(std::string_view program);

}  // namespace layerlint
