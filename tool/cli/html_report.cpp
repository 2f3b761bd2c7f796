#include "cli/html_report.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "check/untangle/work_list.h"
#include "cli/console.h"
#include "cli/unused_includes.h"
#include "diff/byte_changes.h"
#include "explore/grouping.h"
#include "pipeline/branch_comparison.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// By FileId: the smallest layer that holds the file, or what stands in for one.
std::vector<std::string> layerBoxesOf(const Graph& graph, const Rules& rules, FileSets& sets) {
  std::vector<std::string> names = explore::innermostLayers(graph, rules, sets);
  for (FileId id = 0; id < names.size(); ++id) {
    if (names[id].empty()) names[id] = explore::nodeWithoutLayer(graph, sets, id);
  }
  return names;
}

std::vector<explore::PageLayer> pageLayersOf(Exploration& project) {
  std::vector<explore::PageLayer> layers;
  for (const Layer& layer : project.rules().layers) {
    const FileSet& set = project.sets().of(layer.files);
    for (const auto& [name, files] : set.named) {
      layers.push_back({concat(layer.name, " (", name, ')'), files, layer.inherited});
    }
    layers.push_back({layer.name, set.files, layer.inherited});
  }
  return layers;
}

std::vector<explore::PageRemedy> remediesOf(Exploration& project,
                                            std::vector<std::string>& notices) {
  const Rules& rules = project.rules();
  const std::vector<Violation> violations =
      findViolations(project.graph(), rules, project.targets());
  if (violations.empty()) return {};
  ProgressLine progress;
  const Graph graph =
      project.pipeline().withSymbols(project.projectGraph(), rules, progress.monitor(), notices,
                                     filesAround(project.graph(), violations));
  std::vector<explore::PageRemedy> remedies;
  for (const WorkItem& item : workListFor(graph, rules, project.targets(), violations)) {
    remedies.push_back({item.include, std::string(nameOf(item.remedy)), titleOf(graph, item)});
    for (const Dependent& use : item.dependents) {
      remedies.back().notes.push_back(
          {Note::Kind::Detail, use.location, concat("uses '", use.symbol, '\'')});
    }
  }
  progress.clear();
  return remedies;
}

/// Starts no parse unless the rules or the command line ask for symbols.
void addWhatSymbolsTell(Exploration& project, bool isAsked, explore::Page& page) {
  if (!isAsked && (!project.rules().needsSymbols() || project.pipeline().options().noScan)) return;
  std::vector<std::string> notices;
  page.remedies = remediesOf(project, notices);
  if (const explore::UnusedIncludes unused =
          unusedIncludesIn(page.ranked, project, isAsked, notices)) {
    page.removable.assign(unused->begin(), unused->end());
  }
  for (const std::string& notice : notices) {
    if (std::ranges::count(page.indexNotices, notice) == 0) page.indexNotices.push_back(notice);
  }
  printNotices(page.indexNotices);
}

/// The result refers to the base's graph, which `comparison` owns.
explore::PageChanges changesOnBranch(Exploration& project, BranchComparison& comparison) {
  // The page's own findings will not do: of the base, only what the branch affects is parsed.
  const CheckResult checked = comparison.checkBranch(project.projectGraph());
  explore::PageChanges changes = {comparison.git().name(), comparison.git().commit(),
                                  comparison.graphsWith(project.graph())};
  const ProjectGraph& base = comparison.base(project.graph());
  FileSets sets(base.graph, project.rules(), base.targets);
  changes.baseLayers = layerBoxesOf(base.graph, project.rules(), sets);
  changes.findings = comparison.compareFindings(changes.graphs, checked.findings);
  changes.bytes = diff::compareBytes(changes.graphs, project.jobs());
  return changes;
}

}  // namespace

std::string renderReport(Exploration& project, explore::Page page, const ReportOptions& options) {
  const Graph& graph = project.graph();
  ProgressLine progress;
  std::optional<BranchComparison> comparison;
  if (!options.since.empty()) {
    comparison.emplace(baseRequestOf(options.since, false), project.pipeline(), project.rules(),
                       progress.monitor());
  }
  page.costs = costsOf(graph, std::vector(graph.files().size(), true), 0, project.jobs());
  page.ranked = project.ownFiles(page.focus);
  page.layers = pageLayersOf(project);
  page.innermostLayers = layerBoxesOf(graph, project.rules(), project.sets());
  progress.clear();
  // A parse must follow its own scan, so the base comes last.
  addWhatSymbolsTell(project, options.symbols, page);
  if (comparison) page.changes.emplace(changesOnBranch(project, *comparison));
  progress.clear();
  if (comparison) printNotices(comparison->takeNotices());
  return explore::renderAsHtml(page);
}

}  // namespace layerlint::cli
