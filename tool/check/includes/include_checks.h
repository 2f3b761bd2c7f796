#pragma once

#include <string>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"
#include "check/includes/include_uses.h"
#include "graph/cost.h"

namespace layerlint {

/// What the checks on the symbol index share.
class IncludeChecks {
 public:
  explicit IncludeChecks(const CheckContext& context);

  Providers& providers() { return providers_; }

  /// The files that are indexed and checked.
  const std::vector<FileId>& files() const { return files_; }

  /// A finding that asks for the removal of the include. Its message ends with what the line costs,
  /// and its notes say what the file must include in its place.
  Finding removal(const IncludeUse& use, const std::string& message, std::string title);

 private:
  const Graph& graph_;
  Providers providers_;
  std::vector<FileId> files_;
  std::vector<Cost> costs_;  ///< By IncludeId, once it is asked for.
};

/// "'a', 'b' and 2 more", each name once.
std::string symbolsOf(const Providers& providers, const std::vector<const Need*>& needs);

}  // namespace layerlint
