#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "check/untangle/violations.h"

namespace layerlint {

/// A way to be rid of an include, the easiest first.
enum class Remedy : std::uint8_t { Delete, Replace, ForwardDeclare, MoveFile, Needed };

/// "forward-declare".
std::string_view nameOf(Remedy remedy);

/// A use that depends on an include. It may lie in a file that includes the include's file.
struct Dependent {
  std::string symbol;
  Location location;
  std::string header;  ///< One that the rules allow, and that would do. Empty if there is none.
  bool canBeDeclared = false;
};

/// An include that should go, and the cheapest way.
struct WorkItem {
  IncludeId include = kNone;
  std::vector<std::string> rules;
  std::vector<FileId> ends;  ///< See Violation.
  Remedy remedy = Remedy::Needed;
  std::vector<Dependent> dependents;
  std::string reason;  ///< Why the include must stay, if no symbol says so.
  /// The include breaks no rule where it is. It lies on the chains of those that do.
  bool isLaterHop = false;
  std::vector<FileId> moved;  ///< For MoveFile: the header, and then its sources.
  /// The violations that the remedy ends. Filled for MoveFile, and for a later hop.
  std::vector<IncludeId> endedViolations;
  /// The later hops whose remedies together end this violation, so that it needs none of its own.
  std::vector<IncludeId> endedBy;

  bool isFixable() const { return remedy <= Remedy::ForwardDeclare; }
  /// The names of `dependents`, each once.
  std::vector<std::string> symbols() const;
};

/// The remedy for each violation, the easiest first. The remedies that edit includes can all be
/// applied together. `graph.symbols` must cover filesAround(violations).
std::vector<WorkItem> workListFor(const Graph& graph, const Rules& rules, const Targets& targets,
                                  const std::vector<Violation>& violations);

/// The remedy as an instruction: "Replace this include with <vector>".
std::string titleOf(const Graph& graph, const WorkItem& item);

/// A finding for each item that --fix can apply, whose Fix::change removes the include.
std::vector<Finding> fixesFor(const Graph& graph, const std::vector<WorkItem>& items);

}  // namespace layerlint
