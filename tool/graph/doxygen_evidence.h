#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// An include of a project file that the compiler takes and Doxygen lacks.
struct MissedInclude {
  enum class Cause : std::uint8_t {
    Macro,        ///< A macro names the header.
    IncludeNext,  ///< Doxygen drops these.
    Section,      ///< It lies in a \cond. The remedy is the label, if it has one.
    Branch,       ///< The remedy is the PREDEFINED entries, if they are known.
    Folder,       ///< Doxygen did not resolve it. The remedy is the INCLUDE_PATH entry.
    Age,          ///< Nothing in the source hides it, so the output is older.
    FolderOrAge,  ///< Folder or Age: a map omits what Doxygen did not resolve.
    NoIncludes,   ///< The output has no includes at all.
  };

  IncludeId include = kNone;
  Cause cause = Cause::Age;
  std::string remedy;
  std::uint32_t line = 0;  ///< Of the \cond or the branch.
};

/// A line that the compiler and Doxygen resolve to different files.
struct MisresolvedInclude {
  IncludeId include = kNone;  ///< The compiler's.
  FileId doxygenTarget = kNone;
  std::string folder;  ///< Where the compiler finds it, as an INCLUDE_PATH entry; may be empty.
};

/// An include or a file that Doxygen has and the source does not.
struct StaleEntry {
  FileId includer = kNone;  ///< kNone if it is the file that has gone.
  std::string name;
  bool reached = false;  ///< A map without edges shows it, so it need not have been direct.
  std::string origin;    ///< The file of Doxygen's output that has it.
};

/// A file at which one of Doxygen's graphs is truncated, and whose omitted neighbours no other
/// graph shows.
struct CutFile {
  FileId file = kNone;
  std::string origin;
};

/// Where Doxygen's graph disagrees with the scan, and where it is incomplete.
struct DoxygenEvidence {
  bool isOwnRun = false;  ///< layerlint ran Doxygen, so the user has no Doxyfile to correct.
  std::vector<MissedInclude> missed;
  std::vector<MisresolvedInclude> misresolved;
  std::vector<StaleEntry> stale;
  /// These three are filled only without a scan, when nothing makes up for a truncated graph.
  std::vector<CutFile> cutIncludes;
  std::vector<CutFile> cutIncluders;
  /// The files that are in no forward graph, and so may be among the omitted includers.
  std::vector<FileId> undrawn;
};

}  // namespace layerlint
