#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace layerlint {

/// `name` itself if it is absolute.
std::string joinPath(std::string_view folder, std::string_view name);

/// "a/b" for "a/b/c", "/" for "/a", and "" for "a".
std::string_view parentPath(std::string_view path);

std::string_view fileName(std::string_view path);

/// With its dot; empty if there is none.
std::string_view extensionOf(std::string_view path);

/// Removes `.`, `..` and doubled slashes by the text alone, so it is wrong across a symlink.
std::string normalPath(std::string_view path);

std::string absolutePath(std::string_view path);

/// The one name of something that exists: absolute, with every symlink followed.
std::optional<std::string> realPath(const std::string& path);

/// Like realPath for the part that exists; the rest is appended.
std::string resolvedPath(std::string_view path);

/// Whether `path` is `folder` or lies below it. Both must be normal.
bool isWithin(std::string_view path, std::string_view folder);

/// The path from `folder` if it lies below it, and otherwise `path` unchanged.
std::string_view pathFrom(std::string_view folder, std::string_view path);

/// By the extension, for C, C++, CUDA and Objective-C.
bool isHeaderPath(std::string_view path);
bool isSourcePath(std::string_view path);

}  // namespace layerlint
