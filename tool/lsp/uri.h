#pragma once

#include <string>
#include <string_view>

namespace layerlint::lsp {

/// The path that a `file:` URI spells, with its symlinks as they are. Empty for any other URI.
std::string pathOfUri(std::string_view uri);

/// The URI of a real path, by the same symlinks and in the same spelling as `neighbour`, as far as
/// the two share folders. An editor would open a file a second time under another name.
std::string uriNear(std::string_view neighbour, std::string_view path);

}  // namespace layerlint::lsp
