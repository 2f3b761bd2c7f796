#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "git/repository.h"

namespace layerlint::git {

/// What a revision has at one path.
struct Version {
  enum class Kind : std::uint8_t { Absent, File, Symlink };

  Kind kind = Kind::Absent;
  std::string blob;
  std::shared_ptr<const Repository> repository;  ///< The one that has the blob.
  bool isInWorkTree = false;                     ///< The work tree has a file there too.

  bool exists() const { return kind != Kind::Absent; }
};

/// By absolute path, the files in which a revision differs from the work tree.
using Versions = std::map<std::string, Version, std::less<>>;

/// Stands for the index, where a revision is asked for.
constexpr const char* kIndex = "";

/// Compares a commit, a tree or kIndex with the work tree, through all submodules. An untracked
/// file counts as absent from the revision, unless git ignores it or it lies in a build folder: one
/// of `buildFolders`, or any with a CMakeCache.txt. Throws Error.
Versions compareWithWorkTree(const Repository& repository, const std::string& revision,
                             const std::vector<std::string>& buildFolders,
                             std::vector<std::string>& notices);

/// The contents of each version, as a checkout would write them: with its line ends, for one. The
/// target, for a symlink. Throws Error.
std::vector<std::string> readVersions(std::span<const Versions::value_type* const> versions);

}  // namespace layerlint::git
