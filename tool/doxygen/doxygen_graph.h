#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/source_text.h"

namespace layerlint::doxygen {

/// An index into Output::documents.
using DocumentId = std::uint32_t;

/// How much of a file's direct includes is known, from least to most.
enum class Completeness : std::uint8_t {
  Partial,  ///< Any number may be missing.
  Drawn,    ///< All but those that graphs hide: the includes of undocumented files.
  Listed,   ///< All, each with its spelling.
};

/// Whether a drawn graph left out some neighbours of a file. Of several graphs, the greatest value
/// counts.
enum class Truncation : std::uint8_t {
  Unknown,   ///< No graph with edges has the file.
  Possible,  ///< The file is on the frontier of a map that was truncated somewhere.
  Shown,     ///< The file is drawn in red.
  Absent,    ///< Some graph shows the file without a sign of truncation.
};

/// A direct include.
struct DirectEdge {
  std::string spelling;       ///< Empty where the form keeps only the target.
  DocumentId target = kNone;  ///< kNone if Doxygen did not resolve it.

  bool operator==(const DirectEdge&) const = default;
  void fields(auto& visit) { visit(spelling, target); }
};

/// An entry of an image map without edges: the file reaches `target`, by an unknown path.
struct TransitiveEdge {
  DocumentId target = kNone;
  bool direct = false;    ///< The order of the map's areas proves it.
  bool inOwnMap = false;  ///< Otherwise only the target's reverse map has it.

  void fields(auto& visit) { visit(target, direct, inOwnMap); }
};

/// One file as Doxygen saw it.
struct Document {
  std::string id;         ///< The name of its page, without folders and extension.
  std::string path;       ///< As Doxygen shows it. Empty if only links name the file.
  std::string origin;     ///< The output file that this was read from.
  bool external = false;  ///< It comes from a tag file.
  Completeness completeness = Completeness::Partial;
  std::vector<DirectEdge> includes;
  std::vector<TransitiveEdge> transitiveEdges;
  bool hasOwnMap = false;  ///< `transitiveEdges` has all of its own forward map.
  Truncation includesTruncation = Truncation::Unknown;
  Truncation includersTruncation = Truncation::Unknown;

  void fields(auto& visit) {
    visit(id, path, origin, external, completeness, includes, transitiveEdges, hasOwnMap,
          includesTruncation, includersTruncation);
  }
};

/// What one run of Doxygen wrote. Ids and paths mean something only within it.
struct Output {
  std::string origin;  ///< The path that the user gave. Empty for layerlint's own run.
  std::vector<Document> documents;
  bool mayHideTruncation = false;  ///< It has maps, which need not show truncation.

  /// The paths of layerlint's own run are real paths, and its output is never outdated.
  bool isOwnRun() const { return origin.empty(); }
  void fields(auto& visit) { visit(origin, documents, mayHideTruncation); }
};

struct DoxygenGraph {
  std::vector<Output> outputs;
};

}  // namespace layerlint::doxygen
