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

/// A sign that a drawn graph left out some neighbours of a file.
enum class Cut : std::uint8_t {
  Unseen,
  Possible,  ///< It lies at the rim of a map that was cut somewhere.
  Shown,     ///< It is drawn in red.
  Absent,    ///< Some graph shows no such sign, which outweighs those that do.
};

/// A direct include.
struct DirectEdge {
  std::string spelling;       ///< Empty where the form keeps only the target.
  DocumentId target = kNone;  ///< kNone if Doxygen did not resolve it.

  bool operator==(const DirectEdge&) const = default;
  void fields(auto& visit) { visit(spelling, target); }
};

/// What a map without edges says.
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
  std::string origin;     ///< A file of the output that speaks of it.
  bool external = false;  ///< It comes from a tag file.
  Completeness coverage = Completeness::Partial;
  std::vector<DirectEdge> includes;
  std::vector<TransitiveEdge> reaches;
  bool mapped = false;  ///< `reaches` holds all of its own forward map.
  Cut includesCut = Cut::Unseen;
  Cut includersCut = Cut::Unseen;

  void fields(auto& visit) {
    visit(id, path, origin, external, coverage, includes, reaches, mapped, includesCut,
          includersCut);
  }
};

/// What one run of Doxygen wrote. Ids and paths mean something only within it.
struct Output {
  std::string origin;  ///< The path that the user gave. Empty for layerlint's own run.
  std::vector<Document> documents;
  bool hidesCuts = false;  ///< It has maps that would not show a cut.

  /// Its paths are real, and it cannot be older than the source.
  bool isOwnRun() const { return origin.empty(); }
  void fields(auto& visit) { visit(origin, documents, hidesCuts); }
};

struct DoxygenGraph {
  std::vector<Output> outputs;
};

}  // namespace layerlint::doxygen
