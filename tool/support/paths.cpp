#include "support/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "support/files.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kHeaderExtensions[] = {".h",   ".hh",  ".hpp", ".hxx", ".h++", ".hp",
                                                  ".inl", ".ipp", ".tpp", ".tcc", ".txx", ".cuh"};
constexpr std::string_view kSourceExtensions[] = {".c",   ".cc",  ".cpp",  ".cxx", ".c++",  ".cp",
                                                  ".cu",  ".hip", ".m",    ".mm",  ".cppm", ".ixx",
                                                  ".mpp", ".mxx", ".cxxm", ".ccm", ".c++m"};

namespace llvm_path = llvm::sys::path;

bool endsWithSeparator(std::string_view path) {
  return !path.empty() && llvm_path::is_separator(path.back());
}

/// LLVM takes the "//a" of "//a/b" for a host name. On POSIX it is the folder /a.
std::string_view withoutDoubledRoot(std::string_view path) {
  if constexpr (llvm_path::is_style_posix(llvm_path::Style::native)) {
    while (path.starts_with("//")) path.remove_prefix(1);
  }
  return path;
}

}  // namespace

bool isAbsolutePath(std::string_view path) {
  return llvm_path::is_absolute_gnu(path);
}

bool isRootPath(std::string_view path) {
  return endsWithSeparator(path) &&
         llvm_path::root_path(withoutDoubledRoot(path)).size() == path.size();
}

std::string joinPath(std::string_view folder, std::string_view name) {
  if (folder.empty() || isAbsolutePath(name)) return std::string(name);
  if (name.empty()) return std::string(folder);
  std::string path;
  path.reserve(folder.size() + name.size() + 1);
  path += folder;
  if (!endsWithSeparator(folder)) path += llvm_path::get_separator().front();
  path += name;
  return path;
}

std::string_view parentPath(std::string_view path) {
  // Unlike llvm::sys::path::parent_path, this keeps a root and removes only one separator.
  path.remove_suffix(fileName(path).size());
  if (endsWithSeparator(path) && !isRootPath(path)) path.remove_suffix(1);
  return path;
}

std::string_view fileName(std::string_view path) {
  // The same result three times faster, for a function that runs several times for each include.
  if constexpr (llvm_path::is_style_posix(llvm_path::Style::native)) {
    return path.substr(path.rfind('/') + 1);
  }
  return endsWithSeparator(path) ? path.substr(path.size())
                                 : std::string_view(llvm_path::filename(path));
}

std::string_view extensionOf(std::string_view path) {
  // llvm::sys::path::extension would take all of ".gitignore" for one.
  const std::string_view name = fileName(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

std::string normalPath(std::string_view path) {
  llvm::SmallString<256> normal(withoutDoubledRoot(path));
  llvm_path::remove_dots(normal, /*remove_dot_dot=*/true);
  return normal.empty() ? "." : std::string(normal);
}

std::string resolvedPath(std::string_view path) {
  const std::string whole = absolutePath(path);
  for (std::string_view known = whole;; known = parentPath(known)) {
    if (const auto real = realPath(std::string(known))) {
      return normalPath(concat(*real, '/', std::string_view(whole).substr(known.size())));
    }
    if (isRootPath(known)) return normalPath(whole);
  }
}

std::optional<std::string_view> findEnclosingFolder(std::string_view start, std::string_view name) {
  for (std::string_view folder = start; !folder.empty(); folder = parentPath(folder)) {
    if (stampOf(joinPath(folder, name)).type != FileType::Absent) return folder;
    if (isRootPath(folder)) break;
  }
  return std::nullopt;
}

bool isWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || llvm_path::is_separator(path[folder.size()]) ||
          endsWithSeparator(folder));
}

std::string_view pathFrom(std::string_view folder, std::string_view path) {
  if (folder.empty() || path.size() == folder.size() || !isWithin(path, folder)) return path;
  return path.substr(folder.size() + (endsWithSeparator(folder) ? 0 : 1));
}

bool isHeaderPath(std::string_view path) {
  return std::ranges::count(kHeaderExtensions, lowerCase(extensionOf(path))) != 0;
}

bool isSourcePath(std::string_view path) {
  return std::ranges::count(kSourceExtensions, lowerCase(extensionOf(path))) != 0;
}

}  // namespace layerlint
