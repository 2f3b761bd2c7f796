#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "check/includes/providers.h"
#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// Whether a new line may lean on an `except` entry, or on an allow comment further down its chain.
enum class Excuses : std::uint8_t {
  IfReachedAlready,  ///< Only if the file reaches the header as it is, so that nothing new gets in.
  Never,
};

/// For each include that might be added to a file, the name of a rule that the new line would
/// break, or an empty string. `undeclared-link` and `include-cycle` count as rules if they are on.
///
/// The rules run once, with all the additions and without the `removed` includes, so additions that
/// only together close a cycle are all refused. In a cycle that is there already, only an edge that
/// is new counts. No baseline applies.
std::vector<std::string> rulesForbidding(const Graph& graph, const Rules& rules,
                                         const Targets& targets,
                                         std::span<const std::pair<FileId, Header>> additions,
                                         std::span<const IncludeId> removed = {},
                                         Excuses excuses = Excuses::IfReachedAlready);

}  // namespace layerlint
