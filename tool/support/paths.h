#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace layerlint {

bool isAbsolutePath(std::string_view path);

/// Whether the path is the top of a file system: "/", or "C:/" on Windows. A root is its own
/// parent, so a loop over parents must stop there.
bool isRootPath(std::string_view path);

/// `name` itself if it is absolute.
std::string joinPath(std::string_view folder, std::string_view name);

/// "a/b" for "a/b/c", "/" for "/a", and "" for "a".
std::string_view parentPath(std::string_view path);

/// Empty if the path ends with a separator.
std::string_view fileName(std::string_view path);

/// With its dot; empty if there is none, as in ".gitignore".
std::string_view extensionOf(std::string_view path);

/// Removes `.`, `..` and doubled slashes by the text alone, so it is wrong across a symlink.
std::string normalPath(std::string_view path);

std::string absolutePath(std::string_view path);

/// The canonical name of something that exists: absolute, with every symlink followed.
std::optional<std::string> realPath(const std::string& path);

/// Like realPath for the part that exists; the rest is appended.
std::string resolvedPath(std::string_view path);

/// The nearest folder, from the absolute `start` upwards, that has a file or folder called `name`.
/// The result points into `start`.
std::optional<std::string_view> findEnclosingFolder(std::string_view start, std::string_view name);

/// Whether `path` is `folder` or lies below it. Both must be normal.
bool isWithin(std::string_view path, std::string_view folder);

/// The path from `folder` if it lies below it, and otherwise `path` unchanged.
std::string_view pathFrom(std::string_view folder, std::string_view path);

/// By the extension, for C, C++, CUDA and Objective-C.
bool isHeaderPath(std::string_view path);
bool isSourcePath(std::string_view path);

}  // namespace layerlint
