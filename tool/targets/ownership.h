#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// The targets that could claim a file, going by the folders around it.
struct Claims {
  std::vector<TargetId> targets;  ///< Sorted.
  /// There is one target, or the variants of one library, such as its static and shared builds.
  bool isUnanimous = false;
  /// Something else could claim the file as well, such as code that this build leaves out.
  bool isContested = false;
};

/// Whose a project file is. docs/targets.md describes the evidence.
struct FileOwners {
  enum class Evidence : std::uint8_t {
    None,
    Declared,     ///< By `owners` in the rules file.
    Listed,       ///< Among a target's sources, or in a file set.
    Included,     ///< A source that no target lists, and that `source` includes.
    Implemented,  ///< By `source`.
    Folder,       ///< No other library has `folder`.
  };

  Evidence evidence = Evidence::None;
  std::vector<TargetId> owners;  ///< Sorted. Empty without evidence.
  /// The owners, and every other target that plausibly provides the file. Sorted.
  std::vector<TargetId> providers;
  FileId source = kNone;
  std::string_view folder;               ///< Absolute.
  std::shared_ptr<const Claims> claims;  ///< Null if the file has owners, or is not the project's.

  bool isKnown() const { return !owners.empty(); }
  /// Whether one of `targets` owns the file, or nothing but `targets` could claim it.
  bool belongsTo(std::span<const TargetId> targets) const;
};

/// The owners that the rules file gives to files, each list sorted. With none, a file is nobody's.
using DeclaredOwners = std::unordered_map<FileId, std::vector<TargetId>>;

/// Refers to the targets and the graph.
class Ownership {
 public:
  Ownership(const Targets& targets, const Graph& graph, const DeclaredOwners& declared = {});

  const FileOwners& of(FileId file) const { return files_[file]; }

  /// What `target:NAME` means: the files that belong to the target, or to the object libraries
  /// among its sources. Sorted.
  std::vector<FileId> filesOf(TargetId target) const;

 private:
  const Targets& targets_;
  std::vector<FileOwners> files_;
};

}  // namespace layerlint
