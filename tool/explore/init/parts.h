#pragma once

#include <string>
#include <vector>

#include "explore/init/named_files.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint::explore {

/// Files that look like one layer.
struct Part {
  enum class Kind : std::uint8_t {
    Folder,      ///< With all that lies below it.
    LooseFiles,  ///< Those of a folder whose subfolders are parts of their own.
    Module,      ///< The files of one base name, in a project without folders.
    Target,
    Family,  ///< Sibling folders that do not reach each other.
  };

  Kind kind = Kind::Folder;
  /// As a glob: the folder (empty for the root) or the base name's path. Or the target's name.
  std::string path;
  std::vector<FileId> files;
  /// A Family's subfolders that the others use, as globs.
  std::vector<std::string> shared;
  /// The targets that are parts of their own, and have files which `path` matches.
  std::vector<std::string> targets;
  std::vector<FileId> foreignFiles;  ///< A Target's tests and vendored files.
};

/// A partition of the project's files.
struct Anatomy {
  NamedFiles vendored;
  NamedFiles tests;
  std::vector<Part> parts;
};

/// Partitions the project by its targets if they own nearly all of it. Otherwise by its folders
/// and, where those say too little, by targets or base names.
Anatomy anatomyOf(const Graph& graph, const Targets& targets, const VendoredFolders& vendored = {});

}  // namespace layerlint::explore
