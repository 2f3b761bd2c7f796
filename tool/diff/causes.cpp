// Finds the line to blame for a new finding. A rule reports each include by which a chain leaves
// its set, so one new line in a shared header can give a hundred findings, all on old lines:
//
//   core/a.cpp:3 ─┐
//   core/b.cpp:7 ─┼─► util/log.h:4 (new) ─► ui/window.h
//   core/c.h:2   ─┘
//
// A chain that is new has a new hop, unless a file has moved to another set or has lost an allow
// comment. The last new hop is blamed, since most chains share it.
#include "diff/causes.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "check/chain_findings.h"
#include "check/cycle_findings.h"
#include "diff/walk.h"
#include "graph/chains/chains.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint::diff {
namespace {

/// The includes on that line.
std::vector<IncludeId> includesAt(const Graph& graph, const Location& location) {
  std::vector<IncludeId> found;
  const FileId file = graph.findPath(location.path);
  if (file == kNone) return found;
  std::ranges::copy_if(graph.file(file).includes, std::back_inserter(found), [&](IncludeId id) {
    const IncludeLine* line = graph.lineOf(graph.include(id));
    return line != nullptr && line->position == location.position && isHop(graph.include(id));
  });
  return found;
}

/// The include on that line that leads to the file of that name, or kNone.
IncludeId includeAt(const Graph& graph, const Location& location, std::string_view name) {
  for (const IncludeId id : includesAt(graph, location)) {
    if (graph.file(graph.include(id).to).name == name) return id;
  }
  return kNone;
}

bool isAboutChain(const Finding& finding) {
  return finding.scc == nullptr && !finding.identity.object.empty() &&
         !finding.identity.members.empty();
}

std::vector<std::string> gainedMembers(const NewFinding& item) {
  std::vector<std::string> gained;
  if (item.smaller == nullptr) return gained;
  std::ranges::set_difference(item.finding.identity.members, item.smaller->identity.members,
                              std::back_inserter(gained));
  return gained;
}

bool isHopNote(const Note& note) {
  return note.kind == Note::Kind::Hop;
}

class CauseFinder {
 public:
  explicit CauseFinder(const Side& side) : side_(side), graph_(side.graph), view_(side.graph) {}

  /// A finding that has grown may show its old chain. This makes it show one to a new end.
  void showNewChains(std::vector<NewFinding>& findings) {
    // Findings with the same old and new ends share a search.
    std::map<std::pair<std::vector<std::string>, std::vector<std::string>>,
             std::multimap<IncludeId, Finding*>>
        searches;
    for (NewFinding& item : findings) {
      Finding& finding = item.finding;
      std::vector<std::string> gained = gainedMembers(item);
      if (gained.empty() || !isAboutChain(finding)) continue;
      const IncludeId first = includeAt(graph_, finding.location, finding.identity.object);
      if (first == kNone) continue;
      searches[{std::move(gained), finding.identity.members}].emplace(first, &finding);
    }
    for (const auto& [ends, byFirstHop] : searches) {
      const auto isAmong = [&](const std::vector<std::string>& names, FileId file) {
        return std::ranges::binary_search(names, graph_.file(file).name);
      };
      const auto isEnd = [&, &gained = ends.first](FileId file) { return isAmong(gained, file); };
      const auto follows = [&, &all = ends.second](IncludeId id) {
        return isEnd(graph_.include(id).to) || !isAmong(all, graph_.include(id).to);
      };
      std::vector<IncludeId> firstHops;
      for (const auto& [first, finding] : byFirstHop) firstHops.push_back(first);
      sortUnique(firstHops);
      for (const Chain& chain : findChains(view_, firstHops, {isEnd, follows})) {
        const auto [first, last] = byFirstHop.equal_range(chain.hops.front());
        for (auto entry = first; entry != last; ++entry) showChain(chain, *entry->second);
      }
    }
  }

  /// kNone if no include is to blame. May add the chain that leads there to the finding's notes.
  IncludeId causeOf(Finding& finding) {
    if (finding.spansIncludes && finding.identity.amount != 0) return causeOfGrowth(finding);
    if (!isAboutChain(finding)) return kNone;
    IncludeId cause = newIncludeAt(side_, finding.location);
    for (const Note& note : finding.notes) {
      const IncludeId id = isHopNote(note) ? newIncludeAt(side_, note.location) : kNone;
      if (id != kNone && isBetterCause(id, cause)) cause = id;
    }
    return cause;
  }

  /// Moves a cycle's finding to an edge that has only new includes, if there is one.
  void pointAtNewEdges(NewFinding& item) const {
    Finding& finding = item.finding;
    std::set<CycleEdge> withOldInclude;
    for (const StronglyConnectedComponent& part : finding.scc->scc.parts) {
      for (const Arc& arc : part.arcs) {
        if (!side_.isNew(arc.id)) withOldInclude.insert(finding.scc->edgeOf(arc));
      }
    }
    std::vector<CycleEdge> edges;
    std::ranges::set_difference(item.newEdges.empty() ? finding.identity.edges : item.newEdges,
                                withOldInclude, std::back_inserter(edges));
    if (edges.empty()) edges = item.newEdges;
    if (!edges.empty()) pointAtEdges(graph_, edges, "the cycle is closed by", finding);
  }

 private:
  /// `id` comes later in the chain. A line that the branch wrote beats one that it only activated.
  bool isBetterCause(IncludeId id, IncludeId earlier) const {
    const auto isWritten = [&](IncludeId include) {
      return side_.isChanged[graph_.include(include).from];
    };
    return graph_.file(graph_.include(id).from).isProject() &&
           (earlier == kNone || isWritten(id) || !isWritten(earlier));
  }

  void showChain(const Chain& chain, Finding& finding) const {
    Finding shown;
    addHops(graph_, chain.hops, shown);
    constexpr std::string_view kEndsAt = ": ends at ";
    if (const std::size_t at = finding.message.find(kEndsAt); at != npos) {
      shown.message = concat(finding.message.substr(0, at), kEndsAt,
                             graph_.file(graph_.include(chain.hops.back()).to).name);
      noteEvidence(graph_, chain, shown);
      finding.message = std::move(shown.message);
    }
    std::ranges::copy_if(finding.notes, std::back_inserter(shown.notes),
                         [](const Note& note) { return note.kind == Note::Kind::Reason; });
    finding.notes = std::move(shown.notes);
    std::ranges::move(shown.touched, std::back_inserter(finding.touched));
  }

  /// For a budget: the include that leads to the most project files that were not reached before.
  IncludeId causeOfGrowth(Finding& finding) {
    const FileId file = graph_.findProjectFile(finding.identity.subject);
    if (file == kNone || side_.otherFile[file] == kNone) return kNone;
    if (!walks_) walks_.emplace(Walk(graph_), Walk(side_.other));
    auto& [own, other] = *walks_;
    own.from({&file, 1}, isActive);
    other.from({&side_.otherFile[file], 1}, isActive);
    std::map<IncludeId, std::size_t> weights;
    own.forEachNewFile(
        [&](FileId reached) { return !walks_->second.has(side_.otherFile[reached]); },
        [&](FileId reached, IncludeId by) {
          if (by != kNone && graph_.file(reached).isProject()) ++weights[by];
        });
    if (weights.empty()) return kNone;
    const IncludeId cause = std::ranges::max_element(weights, {}, [](const auto& weight) {
                              return weight.second;
                            })->first;
    if (!isBetterCause(cause, kNone)) return kNone;
    Finding shown;
    addHops(graph_, own.chainTo(graph_.include(cause).to), shown);
    finding.location = shown.location;
    finding.notes.insert(finding.notes.begin(), shown.notes.begin(), shown.notes.end());
    return cause;
  }

  const Side& side_;
  const Graph& graph_;
  TranslationUnitView view_;
  std::optional<std::pair<Walk, Walk>> walks_;  ///< Of this side and the other.
};

/// One finding on `cause` for all of `findings`, with the chain of one of them.
ChangedFinding merge(const Graph& graph, IncludeId cause, std::vector<Finding> findings) {
  const Include& include = graph.include(cause);
  const Location place = graph.locationOf(include);
  if (findings.size() == 1 && findings.front().location == place) {
    return {std::move(findings.front())};
  }
  ChangedFinding merged = {*std::ranges::min_element(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.severity != Severity::Error, finding.inactive,
                      std::ranges::count_if(finding.notes, isHopNote));
  })};
  Finding& finding = merged.finding;
  finding.touched = {place.path};
  for (const Finding& other : findings) {
    merged.files.push_back(other.identity.subject);
    finding.touched.insert(finding.touched.end(), other.touched.begin(), other.touched.end());
  }
  sortUnique(merged.files);
  sortUnique(finding.touched);
  if (finding.location != place) {
    const std::vector<IncludeId> onLine = includesAt(graph, finding.location);
    IncludeId first = includeAt(graph, finding.location, finding.identity.object);
    if (first == kNone && !onLine.empty()) first = onLine.front();
    const std::string start = first == kNone ? ""
                                             : concat(", where ", finding.identity.subject, ' ',
                                                      graph.include(first).verb(), ' ',
                                                      graph.file(graph.include(first).to).name);
    finding.notes.insert(finding.notes.begin(), {Note::Kind::Hop, finding.location,
                                                 concat("the chain starts here", start)});
  }
  finding.message += concat("; this ", include.noun(), " puts ",
                            counted(merged.files.size(), "file"), " at fault");
  if (merged.files.size() > 1) {
    const auto reason = std::ranges::find(finding.notes, Note::Kind::Reason, &Note::kind);
    finding.notes.insert(reason, {Note::Kind::Detail, place,
                                  concat("the files at fault are ", listOf(merged.files))});
  }
  finding.location = place;
  finding.identity.subject = graph.file(include.from).name;
  finding.identity.object = graph.file(include.to).name;
  return merged;
}

}  // namespace

IncludeId newIncludeAt(const Side& side, const Location& location) {
  for (const IncludeId id : includesAt(side.graph, location)) {
    if (side.isNew(id)) return id;
  }
  return kNone;
}

std::vector<ChangedFinding> placeOnCauses(const Side& side, std::vector<NewFinding> findings) {
  CauseFinder finder(side);
  finder.showNewChains(findings);
  std::vector<ChangedFinding> placed;
  std::map<std::pair<std::string, IncludeId>, std::vector<Finding>> byCause;
  for (NewFinding& item : findings) {
    Finding& finding = item.finding;
    if (finding.scc != nullptr) finder.pointAtNewEdges(item);
    if (item.smaller != nullptr && item.smaller->identity.amount < finding.identity.amount) {
      finding.message += concat(" (the base has ", item.smaller->identity.amount, ')');
    }
    if (const IncludeId cause = finder.causeOf(finding); cause != kNone) {
      std::vector<Finding>& sameCause = byCause[{finding.rule, cause}];
      sameCause.push_back(std::move(finding));
    } else {
      placed.push_back({std::move(finding)});
    }
  }
  for (auto& [cause, sameCause] : byCause) {
    placed.push_back(merge(side.graph, cause.second, std::move(sameCause)));
  }
  std::ranges::sort(placed, {}, [](const ChangedFinding& changed) {
    return std::tie(changed.finding.location, changed.finding.rule, changed.finding.message);
  });
  return placed;
}

}  // namespace layerlint::diff
