#include <algorithm>
#include <memory>
#include <set>
#include <unordered_map>

#include "check/cycle_findings.h"
#include "check/rules/groups.h"
#include "graph/chains/include_scc.h"
#include "graph/components.h"
#include "support/paths.h"
#include "support/sorted.h"

namespace layerlint {
namespace {

/// The folders that hold some files, as a tree. The root is number 0.
class Folders {
 public:
  std::uint32_t add(std::string_view name) {
    std::uint32_t folder = 0;
    for (std::size_t end = 0; end < name.size();) {
      end = std::min(name.find('/', end + 1), name.size());
      const auto next = static_cast<std::uint32_t>(folders_.size());
      const auto [entry, isNew] = numbers_.emplace(name.substr(0, end), next);
      if (isNew) folders_.push_back({entry->first, folder, folders_[folder].depth + 1});
      folder = entry->second;
    }
    return folder;
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(folders_.size()); }
  std::string_view nameOf(std::uint32_t folder) const { return folders_[folder].name; }

  /// The two sibling folders that contain these folders. If one of these contains the other, the
  /// outer one twice.
  std::pair<std::uint32_t, std::uint32_t> siblingsAbove(std::uint32_t one,
                                                        std::uint32_t other) const {
    while (folders_[one].depth > folders_[other].depth) one = folders_[one].parent;
    while (folders_[other].depth > folders_[one].depth) other = folders_[other].parent;
    while (folders_[one].parent != folders_[other].parent) {
      one = folders_[one].parent;
      other = folders_[other].parent;
    }
    return {one, other};
  }

 private:
  struct Folder {
    std::string_view name;
    std::uint32_t parent = kNone;
    std::uint32_t depth = 0;
  };

  std::vector<Folder> folders_ = {Folder()};
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

/// The arcs that lie in an SCC and are not suppressed.
std::vector<Arc> unsuppressedSccArcs(const std::vector<Arc>& arcs, RuleRun& run) {
  std::vector<Arc> kept;
  for (const StronglyConnectedComponent& scc : findSccs(arcs)) {
    for (const Arc& arc : scc.arcs) {
      if (run.suppressionFor(arc.id) == nullptr) kept.push_back(arc);
    }
  }
  return kept;
}

/// Calls `visit` for each include between two files that have a group.
template <typename Visit>
void forEachIncludeAmong(const std::vector<std::uint32_t>& groupOf, RuleRun& run, Visit visit) {
  for (FileId file = 0; file < groupOf.size(); ++file) {
    if (groupOf[file] == kNone) continue;
    for (const Arc& arc : run.context().hops.arcsFrom(file)) {
      if (groupOf[arc.to] != kNone) visit(arc);
    }
  }
}

/// The groups are numbered below `groupCount`.
void reportGroupSccs(const std::vector<Arc>& arcs, std::string_view what, std::size_t groupCount,
                     const std::function<std::string(std::uint32_t)>& nameOf, RuleRun& run) {
  std::vector<IncludeScc> sccs = findGroupSccs(run.graph(), unsuppressedSccArcs(arcs, run));
  if (sccs.empty()) return;
  const auto allNames = std::make_shared<std::vector<std::string>>();
  for (std::uint32_t group = 0; group < groupCount; ++group) allNames->push_back(nameOf(group));
  sortUnique(*allNames);
  for (IncludeScc& scc : sccs) {
    run.report(findingFor(run.graph(), std::move(scc), what, nameOf, allNames));
  }
}

void checkFiles(const FileSet& set, RuleRun& run) {
  std::vector<std::uint32_t> groupOf(run.graph().files().size(), kNone);
  for (const FileId file : set.files) {
    groupOf[file] = 0;
    run.couldFailIn(file);
  }
  std::vector<Arc> arcs;
  forEachIncludeAmong(groupOf, run, [&](const Arc& arc) { arcs.push_back(arc); });
  std::vector<IncludeId> includes;
  for (const Arc& arc : unsuppressedSccArcs(arcs, run)) includes.push_back(arc.id);
  const auto isReportable = [&](FileId file) { return run.isReportable(file); };
  for (const IncludeScc& scc : findFileSccs(run.context().unitView, includes, isReportable)) {
    run.report(findingFor(run.graph(), scc));
  }
}

/// The rule can fail only if the set has two folders of which neither contains the other.
void noteSiblings(const FileSet& set, RuleRun& run) {
  for (const bool reportableOnly : {true, false}) {
    std::string_view deepest;
    for (const FileId id : set.files) {
      const File& file = run.graph().file(id);
      const std::string_view folder = parentPath(file.path);
      if (!file.isProject() || (reportableOnly && !run.isReportable(id))) continue;
      if (deepest.empty() || isWithin(folder, deepest)) {
        deepest = folder;
      } else if (!isWithin(deepest, folder)) {
        return run.couldFail(reportableOnly);
      }
    }
  }
}

void checkFolders(const FileSet& set, RuleRun& run) {
  Folders folders;
  std::vector<std::uint32_t> folderOf(run.graph().files().size(), kNone);
  for (const FileId id : set.files) {
    const File& file = run.graph().file(id);
    if (file.isProject() && run.isReportable(id)) folderOf[id] = folders.add(parentPath(file.name));
  }
  noteSiblings(set, run);
  std::vector<Arc> arcs;
  forEachIncludeAmong(folderOf, run, [&](const Arc& arc) {
    const auto [from, to] = folders.siblingsAbove(folderOf[arc.from], folderOf[arc.to]);
    if (from != to) arcs.push_back({from, to, arc.id});
  });
  const auto nameOf = [&](std::uint32_t folder) { return std::string(folders.nameOf(folder)); };
  reportGroupSccs(arcs, "folders", folders.size(), nameOf, run);
}

void checkLayers(const std::vector<SetExpression>& sets, RuleRun& run) {
  std::vector<Group> layers;
  for (const SetExpression& set : sets) addSiblings(run.set(set), 0, layers);
  if (sets.size() == 1 && run.set(sets.front()).capture.empty()) {
    return run.reportError(
        "one layer cannot form a cycle of layers; list several under 'in', or "
        "capture their names, as in src/{name}/**");
  }
  const std::vector<std::uint32_t> layerOf = partition(layers, run);
  std::set<std::uint32_t> present;
  std::set<std::uint32_t> reportable;
  for (FileId file = 0; file < layerOf.size() && reportable.size() < 2; ++file) {
    if (layerOf[file] == kNone) continue;
    present.insert(layerOf[file]);
    if (run.isReportable(file)) reportable.insert(layerOf[file]);
  }
  if (present.size() > 1) run.couldFail(reportable.size() > 1);
  std::vector<Arc> arcs;
  forEachIncludeAmong(layerOf, run, [&](const Arc& arc) {
    if (layerOf[arc.from] != layerOf[arc.to] && run.isReportable(arc.from)) {
      arcs.push_back({layerOf[arc.from], layerOf[arc.to], arc.id});
    }
  });
  reportGroupSccs(
      arcs, "layers", layers.size(), [&](std::uint32_t at) { return layers[at].describe(); }, run);
}

void checkComponents(const AcyclicRule& rule, RuleRun& run) {
  const Graph& graph = run.graph();
  const Components components(graph);
  // By FileId, the name of the file's component; empty for a file that the rule leaves out.
  std::vector<std::string_view> nameOf(graph.files().size());
  for (const FileId file : run.set(rule.sets.front()).files) {
    if (!graph.file(file).isProject() || !run.isReportable(file)) continue;
    nameOf[file] = components.nameOf(components.componentOf(file));
  }
  const auto rename = [&](FileId file, std::string_view name) {
    if (!nameOf[file].empty()) nameOf[file] = name;
  };
  for (const FileId file : run.set(rule.apart).files) rename(file, graph.file(file).name);
  for (const SetExpression& expression : rule.together) {
    const std::vector<FileId>& files = run.set(expression).files;
    if (files.empty()) continue;
    const FileId namer = std::ranges::min(files, {}, [&](FileId file) {
      return std::pair(!isHeaderPath(graph.file(file).name),
                       std::string_view(graph.file(file).name));
    });
    for (const FileId file : files) rename(file, components.nameOf(components.componentOf(namer)));
  }

  std::unordered_map<std::string_view, std::uint32_t> numbers;
  std::vector<std::string_view> names;
  std::vector<std::uint32_t> componentOf(nameOf.size(), kNone);
  for (FileId file = 0; file < nameOf.size(); ++file) {
    if (nameOf[file].empty()) continue;
    const auto [entry, isNew] = numbers.try_emplace(nameOf[file], names.size());
    if (isNew) names.push_back(nameOf[file]);
    componentOf[file] = entry->second;
  }
  if (names.size() > 1) run.couldFail(true);
  std::vector<Arc> arcs;
  forEachIncludeAmong(componentOf, run, [&](const Arc& arc) {
    const Arc between = {componentOf[arc.from], componentOf[arc.to], arc.id};
    if (between.from != between.to) arcs.push_back(between);
  });
  reportGroupSccs(
      arcs, "components", names.size(), [&](std::uint32_t at) { return std::string(names[at]); },
      run);
}

}  // namespace

void check(const AcyclicRule& rule, RuleRun& run) {
  run.needLines();
  switch (rule.by) {
    case AcyclicRule::By::File:
      return checkFiles(run.set(rule.sets.front()), run);
    case AcyclicRule::By::Folder:
      return checkFolders(run.set(rule.sets.front()), run);
    case AcyclicRule::By::Layer:
      return checkLayers(rule.sets, run);
    case AcyclicRule::By::Component:
      return checkComponents(rule, run);
  }
}

}  // namespace layerlint
