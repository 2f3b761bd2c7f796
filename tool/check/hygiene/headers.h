#pragma once

#include "graph/graph.h"

// What kind of header a file is, by its name, its text and the way it is included.

namespace layerlint {

/// .h, .hpp and the like, but no .inl, .inc or `table.def.h`, which are parts of other files.
bool hasHeaderName(const File& file);

/// Whether `part` holds the definitions of `header`: `vector.inl` or `vector-inl.h` of `vector.h`.
bool isInlinePartOf(const File& part, const File& header);

/// Whether each inclusion of the file is meant to take effect, as with an X-macro list.
bool isMeantForManyTimes(const Graph& graph, FileId file);

/// Whether the file has a guard, and at most half of its includers paste it in. So it is with a
/// single-header library, whose implementation one source enables.
bool isMostlyIncludedAsHeader(const Graph& graph, const File& file);

/// Whether every includer uses #import, so that the header needs no guard.
bool isOnlyImported(const Graph& graph, const File& header);

/// A readable project header that is meant to be included anywhere, rather than pasted in.
bool isOrdinaryHeader(const Graph& graph, FileId file);

}  // namespace layerlint
