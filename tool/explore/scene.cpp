#include "explore/scene.h"

#include <algorithm>

#include "config/builtin_checks.h"

namespace layerlint::explore {
namespace {

bool isAboutDependencies(const Finding& finding) {
  return findBuiltinCheck(finding.rule) == nullptr ||
         checkHas(finding.rule, &BuiltinCheck::marksEdges);
}

/// A line may lead to several files, and only those that the finding touches are meant.
void mark(const Graph& graph, const Finding& finding, const Location& location, Fault fault,
          std::vector<Fault>& faults) {
  const FileId file = location.path.empty() ? kNone : graph.findPath(location.path);
  if (file == kNone) return;
  std::vector<IncludeId> onLine;
  for (const IncludeId id : graph.file(file).includes) {
    const IncludeLine* line = graph.lineOf(graph.include(id));
    if ((line != nullptr ? line->position : Position{1, 1}) == location.position) {
      onLine.push_back(id);
    }
  }
  for (const IncludeId id : onLine) {
    const Include& include = graph.include(id);
    const File& to = graph.file(include.to);
    const bool isMeant = (onLine.size() == 1 && include.line != kNone) ||
                         to.name == finding.identity.object ||
                         std::ranges::count(finding.touched, to.path) != 0;
    if (isMeant) faults[id] = std::max(faults[id], fault);
  }
}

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

std::vector<Fault> faultsOf(const Graph& graph, std::span<const Finding> findings) {
  std::vector<Fault> faults(graph.includes().size());
  for (const Finding& finding : findings) {
    if (!isAboutDependencies(finding)) continue;
    const bool isKnown = finding.suppression != SuppressionKind::None;
    mark(graph, finding, finding.location, isKnown ? Fault::Known : Fault::Found, faults);
    for (const Note& note : finding.notes) {
      if (note.kind != Note::Kind::Hop) continue;
      mark(graph, finding, note.location, isKnown ? Fault::Known : Fault::OnChain, faults);
    }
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
