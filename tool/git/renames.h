#pragma once

#include <map>
#include <string>

namespace layerlint::git {

/// Files by name, with their contents.
using Texts = std::map<std::string, std::string>;

/// For each deleted file that git takes for renamed, the name of the added one. Names are relative.
/// Git is given copies, since it would see no rename into an untracked file or out of a submodule.
/// Throws Error.
std::map<std::string, std::string> findRenames(const Texts& deleted, const Texts& added);

}  // namespace layerlint::git
