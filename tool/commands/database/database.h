#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

struct DatabaseEntry {
  std::string folder;                  ///< Absolute.
  std::string file;                    ///< As the entry gives it.
  std::vector<std::string> arguments;  ///< None for a phony edge of Ninja's.
};

/// Calls `take` for each entry of a compile_commands.json. Throws Error if the text is malformed.
void parseDatabase(const std::string& path, std::string contents,
                   const std::function<void(DatabaseEntry)>& take);

/// Splits into arguments as a POSIX shell does, but expands nothing.
std::vector<std::string> splitCommand(std::string_view command);
/// Splits into arguments as a Windows program does.
std::vector<std::string> splitWindowsCommand(std::string_view command);

}  // namespace layerlint
