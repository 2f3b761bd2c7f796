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

/// Hands over each entry of a compile_commands.json. Throws Error if it is not one.
void parseDatabase(const std::string& path, std::string contents,
                   const std::function<void(DatabaseEntry)>& take);

/// Into words, as a POSIX shell does, but expanding nothing.
std::vector<std::string> splitCommand(std::string_view command);
/// Into words, as a Windows program does.
std::vector<std::string> splitWindowsCommand(std::string_view command);

}  // namespace layerlint
