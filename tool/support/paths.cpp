#include "support/paths.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kHeaderExtensions[] = {".h",   ".hh",  ".hpp", ".hxx", ".h++", ".hp",
                                                  ".inl", ".ipp", ".tpp", ".tcc", ".txx", ".cuh"};
constexpr std::string_view kSourceExtensions[] = {".c",  ".cc",  ".cpp", ".cxx", ".c++",  ".cp",
                                                  ".cu", ".hip", ".m",   ".mm",  ".cppm", ".ixx"};

}  // namespace

std::string joinPath(std::string_view folder, std::string_view name) {
  if (folder.empty() || name.starts_with('/')) return std::string(name);
  if (name.empty()) return std::string(folder);
  std::string path;
  path.reserve(folder.size() + name.size() + 1);
  path += folder;
  if (!folder.ends_with('/')) path += '/';
  path += name;
  return path;
}

std::string_view parentPath(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {};
  return path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view fileName(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view extensionOf(std::string_view path) {
  const std::string_view name = fileName(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

std::string normalPath(std::string_view path) {
  const bool absolute = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view part : split(path, '/')) {
    if (part.empty() || part == ".") continue;
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != ".." || !absolute) {
      kept.push_back(part);
    }
  }
  std::string normal = absolute ? "/" : "";
  for (const std::string_view part : kept) normal = joinPath(normal, part);
  return normal.empty() ? "." : normal;
}

std::string absolutePath(std::string_view path) {
  if (path.starts_with('/')) return std::string(path);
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

std::string resolvedPath(std::string_view path) {
  const std::string whole = absolutePath(path);
  for (std::string_view known = whole;; known = parentPath(known)) {
    if (const auto real = realPath(std::string(known))) {
      return normalPath(concat(*real, '/', std::string_view(whole).substr(known.size())));
    }
    if (known == "/") return normalPath(whole);
  }
}

bool isWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string_view pathFrom(std::string_view folder, std::string_view path) {
  if (folder.empty() || path.size() == folder.size() || !isWithin(path, folder)) return path;
  return path.substr(folder.size() + (folder.ends_with('/') ? 0 : 1));
}

bool isHeaderPath(std::string_view path) {
  return std::ranges::count(kHeaderExtensions, lowerCase(extensionOf(path))) != 0;
}

bool isSourcePath(std::string_view path) {
  return std::ranges::count(kSourceExtensions, lowerCase(extensionOf(path))) != 0;
}

}  // namespace layerlint
