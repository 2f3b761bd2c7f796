#pragma once

#include <string>
#include <vector>

#include "graph/chains/chains.h"
#include "support/location.h"

namespace layerlint::explore {

/// How one set of files reaches another. Overlapping sets are told apart as `forbid` does, and a
/// set against itself asks for the includes and cycles within it.
class Question {
 public:
  /// `from` and `to` must be sorted.
  Question(const Graph& graph, std::vector<FileId> from, std::vector<FileId> to);

  /// A diagnostic for each hop of the shortest chain. Empty if there is no chain.
  std::vector<Diagnostic> shortestChain() const;

  /// A diagnostic for each include by which a chain leaves the first set, sorted.
  std::vector<Diagnostic> everyExit() const;

  /// The gaps and truncated Doxygen graphs that could hide a chain.
  std::vector<Diagnostic> gaps() const;

 private:
  /// The reachability that only Doxygen's maps without edges show, with one diagnostic for each
  /// root.
  std::vector<Diagnostic> mapReaches() const;
  std::string inactivityOf(const Chain& chain) const;

  const Graph& graph_;
  std::vector<FileId> from_;
  std::vector<FileId> to_;
};

}  // namespace layerlint::explore
