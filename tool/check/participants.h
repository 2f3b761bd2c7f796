#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"
#include "graph/chains/chains.h"

// More files take part in a finding than lie on the chain that it shows. To list them all would
// take quadratic room, so Finding::touched gains just one of CheckContext::selected, if any takes
// part.

namespace layerlint {

/// A file takes part in a chain's finding if any way from the first hop to an end passes through
/// it.
class ChainParticipants {
 public:
  /// The chains are those that `query` has found.
  ChainParticipants(const CheckContext& subject, std::span<const Chain> chains,
                    const ChainQuery& query);

  void touch(const Chain& chain, Finding& finding) const;

 private:
  const Graph& graph_;
  /// For a file, a selected one on a way from it to an end.
  std::unordered_map<FileId, FileId> onActiveWay_;
  std::unordered_map<FileId, FileId> onAnyWay_;
};

/// For the findings that have Finding::spansIncludes.
void touchIncludedFiles(const CheckContext& subject, std::vector<Finding>& findings);

/// Where a macro decides on a line that a finding shows, any file that is read before that line
/// may have defined it.
void touchEarlierFiles(const CheckContext& subject, std::vector<Finding>& findings);

}  // namespace layerlint
