#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"
#include "graph/chains/chains.h"

// `layerlint FILE...` reports the findings that the named files contribute to, and more files
// contribute to a finding than lie on the chain that it shows. Listing them all would take
// quadratic space, so these functions add just one contributing file of CheckContext::selected, if
// there is any, to Finding::touched.

namespace layerlint {

/// A file contributes to a chain's finding if it lies on any path from the first hop to an end.
class ChainParticipants {
 public:
  /// The chains are those that `query` has found.
  ChainParticipants(const CheckContext& context, std::span<const Chain> chains,
                    const ChainQuery& query);

  void touch(const Chain& chain, Finding& finding) const;

 private:
  const Graph& graph_;
  /// Maps a file to a selected file on a path from it to an end.
  std::unordered_map<FileId, FileId> onActivePath_;
  std::unordered_map<FileId, FileId> onAnyPath_;
};

/// For the findings that have Finding::spansIncludes.
void touchIncludedFiles(const CheckContext& context, std::vector<Finding>& findings);

/// For findings that show a conditional or computed include: any file that is read before that line
/// may have defined the macro.
void touchEarlierFiles(const CheckContext& context, std::vector<Finding>& findings);

}  // namespace layerlint
