#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diff/diff.h"
#include "diff/graph_pair.h"
#include "targets/targets.h"

namespace layerlint::diff {

/// By its name: a file of CMake, Make, Meson, Bazel, GN or a package manager, or a template.
bool isBuildFile(std::string_view path);

/// What the graphs do not tell about a change.
struct RebuildContext {
  std::span<const FileChange> changes;
  std::vector<std::string> settings;  ///< The real paths of layerlint's own files.
  const Targets& targets;
  /// Whether the build has made a file.
  std::function<bool(const File&)> isGenerated;
  /// The real paths of the files whose text has one of these file names.
  std::function<std::vector<std::string>(const std::vector<std::string>&)> filesThatName;
};

/// Errs on the side of too many, as docs/diff.md describes.
Rebuild findRebuild(const GraphPair& graphs, const RebuildContext& context);

/// By FileId: the files that the changes may have made mean something else, because they are
/// changed or lead to a changed file. The answer is the same for a file on either side.
std::vector<bool> filesLeadingTo(const Graph& graph, std::span<const FileChange> changes);

}  // namespace layerlint::diff
