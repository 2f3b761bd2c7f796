#include "explore/scene.h"

#include <algorithm>

#include "config/builtin_checks.h"

namespace layerlint::explore {
namespace {

/// The project's files, and the outside headers that lead to them.
std::vector<bool> filesToFollow(const Graph& graph) {
  std::vector<bool> isFollowed(graph.files().size());
  std::vector<FileId> waiting;
  const auto follow = [&](FileId file) {
    if (!isFollowed[file]) waiting.push_back(file);
    isFollowed[file] = true;
  };
  for (FileId id = 0; id < graph.files().size(); ++id) {
    if (graph.file(id).isProject()) follow(id);
  }
  while (!waiting.empty()) {
    const FileId file = waiting.back();
    waiting.pop_back();
    for (const IncludeId id : graph.file(file).includedBy) {
      if (graph.include(id).status != EdgeStatus::Refuted) follow(graph.include(id).from);
    }
  }
  return isFollowed;
}

}  // namespace

bool isAboutDependencies(const Finding& finding) {
  return findBuiltinCheck(finding.rule) == nullptr ||
         checkHas(finding.rule, &BuiltinCheck::marksEdges);
}

std::vector<IncludeId> includesMeantBy(const Graph& graph, const Finding& finding,
                                       const Location& location) {
  const FileId file = location.path.empty() ? kNone : graph.findPath(location.path);
  if (file == kNone) return {};
  std::vector<IncludeId> onLine;
  for (const IncludeId id : graph.file(file).includes) {
    const IncludeLine* line = graph.lineOf(graph.include(id));
    if ((line != nullptr ? line->position : Position{1, 1}) == location.position) {
      onLine.push_back(id);
    }
  }
  if (onLine.size() == 1 && graph.include(onLine.front()).line != kNone) return onLine;
  std::erase_if(onLine, [&](IncludeId id) {
    const File& to = graph.file(graph.include(id).to);
    return to.name != finding.identity.object && std::ranges::count(finding.touched, to.path) == 0;
  });
  return onLine;
}

std::vector<IncludeId> laterHopsOf(const Graph& graph, const Finding& finding) {
  std::vector<IncludeId> hops;
  for (const Note& note : finding.notes) {
    if (note.kind != Note::Kind::Hop) continue;
    for (const IncludeId id : includesMeantBy(graph, finding, note.location)) hops.push_back(id);
  }
  return hops;
}

std::vector<Fault> faultsOf(const Graph& graph, std::span<const Finding> findings) {
  std::vector<Fault> faults(graph.includes().size());
  for (const Finding& finding : findings) {
    if (!isAboutDependencies(finding)) continue;
    const bool isKnown = finding.suppression != SuppressionKind::None;
    const auto mark = [&](const std::vector<IncludeId>& ids, Fault fault) {
      for (const IncludeId id : ids)
        faults[id] = std::max(faults[id], isKnown ? Fault::Known : fault);
    };
    mark(includesMeantBy(graph, finding, finding.location), Fault::Found);
    mark(laterHopsOf(graph, finding), Fault::OnChain);
  }
  return faults;
}

Scene sceneOf(const Graph& graph, const SceneQuery& query) {
  const std::vector<bool> isFollowed = filesToFollow(graph);
  Scene scene = {.focus = std::vector<bool>(graph.files().size())};
  for (const FileId file : query.focus) scene.focus[file] = true;
  scene.files = scene.focus;
  for (FileId id = 0; query.focus.empty() && id < graph.files().size(); ++id) {
    scene.files[id] = graph.file(id).isProject();
  }
  for (IncludeId id = 0; id < graph.includes().size(); ++id) {
    const Include& include = graph.include(id);
    if (include.status == EdgeStatus::Refuted) continue;
    if (!query.focus.empty() && !scene.focus[include.from] && !scene.focus[include.to]) continue;
    const bool isWanted = scene.focus[include.to] ||
                          (!query.outsideHeaders.empty() && query.outsideHeaders[include.to]);
    const bool isFaulty = !query.faults.empty() && query.faults[id] != Fault::None;
    if (isFollowed[include.to] || isFaulty || (isWanted && graph.file(include.from).isProject())) {
      scene.includes.push_back(id);
      scene.files[include.from] = true;
      scene.files[include.to] = true;
    }
  }
  return scene;
}

}  // namespace layerlint::explore
