#pragma once

#include "diff/diff.h"
#include "diff/graph_pair.h"

namespace layerlint::diff {

/// Blames each file that a command reads on one side only on the include that leads to it from the
/// files that it reads on both. So the figures add up, but for edits to those files.
ByteChanges compareBytes(const GraphPair& graphs, unsigned jobs);

}  // namespace layerlint::diff
