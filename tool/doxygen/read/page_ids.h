#pragma once

#include <string>
#include <string_view>
#include <vector>

// Doxygen names a file's page after the file, and after as many of its folders as tell it from
// others of that name: "io_2util_8h" for src/io/util.h.

namespace layerlint::doxygen {

/// The end of the path that an id stands for. Right unless the id is short, hashed or not ASCII.
std::string decodeId(std::string_view id);

/// "a00008", under SHORT_NAMES.
bool isShortId(std::string_view id);

/// It ends in a hash, because it would have been too long.
bool isHashedId(std::string_view id);

/// Whether only encodeId() can tell what file the id stands for.
bool isLossyId(std::string_view id);

/// The ids that `name` gets under each setting, always in the same order.
std::vector<std::string> encodeId(std::string_view name);

/// The path and each end of it that starts after a slash, the shortest first.
std::vector<std::string_view> tailsOf(std::string_view path);

struct Link {
  std::string id;
  bool external = false;  ///< It leads into the output of a tag file.
};

/// Reads an href, a URL or a refid.
Link parseLink(std::string_view link);

/// Whether it is one of the folders of CREATE_SUBDIRS: "d3" or "d0a".
bool isHashFolder(std::string_view name);

}  // namespace layerlint::doxygen
