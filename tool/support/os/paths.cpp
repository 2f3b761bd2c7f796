#include "support/paths.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>

#include "support/error.h"

namespace layerlint {

std::string absolutePath(std::string_view path) {
  if (isAbsolutePath(path)) return std::string(path);
  std::array<char, PATH_MAX> folder{};
  if (getcwd(folder.data(), folder.size()) == nullptr) {
    throw Error("the current folder no longer exists; change to one that does");
  }
  return joinPath(folder.data(), path);
}

std::optional<std::string> realPath(const std::string& path) {
  std::array<char, PATH_MAX> real;
  if (realpath(path.c_str(), real.data()) == nullptr) return std::nullopt;
  return real.data();
}

}  // namespace layerlint
