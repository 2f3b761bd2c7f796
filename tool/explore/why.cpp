#include "explore/why.h"

#include <algorithm>
#include <iterator>

#include "check/chain_findings.h"
#include "graph/algorithms/digraph.h"
#include "graph/doxygen_evidence.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

std::vector<FileId> without(const std::vector<FileId>& files, const std::vector<FileId>& others) {
  std::vector<FileId> rest;
  std::ranges::set_difference(files, others, std::back_inserter(rest));
  return rest;
}

}  // namespace

Question::Question(const Graph& graph, std::vector<FileId> from, std::vector<FileId> to)
    : graph_(graph), from_(std::move(from)), to_(std::move(to)) {
  if (from_ == to_) return;
  if (std::ranges::includes(to_, from_)) {
    to_ = without(to_, from_);
  } else {
    from_ = without(from_, to_);
  }
}

std::vector<Diagnostic> Question::shortestChain() const {
  std::vector<Diagnostic> lines;
  const std::optional<Chain> chain = findShortestChain(graph_, from_, to_);
  if (!chain) {
    lines = mapReaches();
    if (!lines.empty()) lines.resize(1);
    return lines;
  }
  for (const IncludeId id : chain->hops) {
    const Include& hop = graph_.include(id);
    std::string message = concat(hop.verb(), ' ', graph_.file(hop.to).name);
    if (id == chain->inactiveHop) {
      message += inactivityOf(*chain);
    } else if (hop.status == EdgeStatus::Inferred && !graph_.commands.empty()) {
      message += " (no compile command reads this file)";
    }
    lines.push_back({graph_.locationOf(hop), std::move(message)});
  }
  return lines;
}

std::vector<Diagnostic> Question::everyExit() const {
  std::vector<IncludeId> firsts;
  for (const FileId file : from_) {
    const std::vector<IncludeId>& includes = graph_.file(file).includes;
    firsts.insert(firsts.end(), includes.begin(), includes.end());
  }
  const auto isEnd = [&](FileId file) { return std::ranges::binary_search(to_, file); };
  const auto leaves = [&](IncludeId id) {
    const FileId file = graph_.include(id).to;
    return isEnd(file) || !std::ranges::binary_search(from_, file);
  };
  TranslationUnitView view(graph_);
  std::vector<Diagnostic> lines;
  for (const Chain& chain : findChains(view, firsts, {isEnd, leaves})) {
    const Include& first = graph_.include(chain.hops.front());
    std::string message = concat(first.verb(), ' ', graph_.file(first.to).name);
    if (chain.hops.size() > 1) message += ", which leads to " + listOf(namesOf(graph_, chain.ends));
    lines.push_back({graph_.locationOf(first), message + inactivityOf(chain)});
  }
  std::ranges::move(mapReaches(), std::back_inserter(lines));
  std::ranges::sort(lines);
  return lines;
}

std::vector<Diagnostic> Question::gaps() const {
  std::vector<Diagnostic> gaps = graph_.gaps;
  if (!graph_.doxygen) return gaps;
  std::vector<Arc> arcs;
  for (const Include& include : graph_.includes()) {
    if (include.status != EdgeStatus::Refuted) arcs.push_back({include.from, include.to});
  }
  const auto addTruncated = [&](const std::vector<CutFile>& truncatedFiles,
                                const std::vector<bool>& matters) {
    for (const CutFile& truncated : truncatedFiles) {
      if (!matters[truncated.file]) continue;
      gaps.push_back({{graph_.file(truncated.file).path, {1, 1}},
                      "Doxygen's graphs are cut off at this file; give --doxygen the XML"});
    }
  };
  const Digraph digraph(graph_.files().size(), arcs);
  addTruncated(graph_.doxygen->cutIncludes, digraph.reachedFrom(from_));
  addTruncated(graph_.doxygen->cutIncluders, digraph.reversed().reachedFrom(to_));
  return gaps;
}

std::vector<Diagnostic> Question::mapReaches() const {
  std::vector<Diagnostic> lines;
  for (const FileId root : from_) {
    std::vector<FileId> ends;
    for (const IncludeId id : graph_.file(root).includes) {
      const Include& reach = graph_.include(id);
      if (reach.status == EdgeStatus::Reached && std::ranges::binary_search(to_, reach.to)) {
        ends.push_back(reach.to);
      }
    }
    if (ends.empty()) continue;
    lines.push_back({{graph_.file(root).path, {1, 1}},
                     concat("reaches ", listOf(namesOf(graph_, ends)),
                            " (Doxygen's map does not show by which lines)")});
  }
  return lines;
}

std::string Question::inactivityOf(const Chain& chain) const {
  // The wording comes from a finding, so that `why` and `check` agree.
  return findingFor(graph_, chain, {}).message;
}

}  // namespace layerlint::explore
