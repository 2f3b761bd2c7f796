#include "scan/graph_builder.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "scan/preprocessor/module_lines.h"
#include "scan/redundant_guards.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

class GraphBuilder {
 public:
  GraphBuilder(const ProjectTree& tree, const Results& results)
      : tree_(tree),
        results_(results),
        includeSets_(results.includeSets),
        guards_(results, tree),
        nodes_(results.disk.files.size()) {}

  Graph build(const Settings& settings, const BuildModel& model) {
    graph_.root = tree_.root;
    if (!settings.textOnly) graph_.configurations = settings.configurationNames;
    if (!settings.textOnly && graph_.configurations.empty())
      graph_.configurations = {"header-only"};
    gatherIncludeSets();
    gatherFiles();
    addFiles();
    markSkippedFiles();
    addIncludes();
    addCommands(model);
    addModuleUnits();
    return std::move(graph_);
  }

 private:
  struct Node {
    bool isUsed = false;
    bool isProject = false;
    bool isCompiled = false;
    ConfigurationSet readIn = 0;
    std::uint32_t includeSetCount =
        0;                    ///< The number of include sets that go into the graph. See counts().
    std::vector<Edge> edges;  ///< Of all those include sets, with repeats.
    std::vector<Edge> guesses;
    std::vector<std::string_view> spellings;  ///< The spellings that project files use come first.
    std::uint32_t searchPath = kNone;
    FileId id = kNone;
  };

  const FileRecord& record(std::uint32_t file) const { return *results_.disk.files[file]; }

  void gatherIncludeSets() {
    for (std::uint32_t index = 0; index < includeSets_.all.size(); ++index) {
      const IncludeSet& includeSet = includeSets_.all[index];
      if (includeSet.isEntered)
        nodes_[includeSet.file].readIn |= includeSets_.configurationsOf(index);
    }
    for (std::uint32_t index = 0; index < includeSets_.all.size(); ++index) {
      const IncludeSet& includeSet = includeSets_.all[index];
      Node& node = nodes_[includeSet.file];
      if (!counts(includeSets_, index, node.readIn != 0)) continue;
      ++node.includeSetCount;
      const std::vector<Edge>& edges = guards_.edgesOf(index);
      node.edges.insert(node.edges.end(), edges.begin(), edges.end());
    }
    for (const Guess& guess : results_.guesses) {
      if (!guards_.isOnlySkipped(guess.file, guess.edge.line)) {
        nodes_[guess.file].guesses.push_back(guess.edge);
      }
    }
    for (const auto& [file, flags] : results_.borrowedFlags) {
      nodes_[file].searchPath = results_.searchOfFlags[flags];
    }
  }

  /// Collects the files that the project's files and the commands lead to, in the order of the
  /// graph.
  void gatherFiles() {
    const auto use = [&](std::uint32_t file) {
      if (std::exchange(nodes_[file].isUsed, true)) return;
      nodes_[file].isProject = !record(file).isMissing && tree_.owns(record(file).path);
      order_.push_back(file);
    };
    for (const std::uint32_t file : results_.listedFiles) use(file);
    for (const TranslationUnit& unit : results_.commands) {
      if (unit.source == kNone) continue;
      use(unit.source);
      nodes_[unit.source].isCompiled = true;
      for (const std::uint32_t file : unit.forcedIncludes) use(file);
    }
    std::size_t next = 0;
    while (next < order_.size()) {
      const Node& node = nodes_[order_[next++]];
      for (const Edge& edge : node.edges) use(edge.target);
      for (const Edge& edge : node.guesses) use(edge.target);
    }
    const auto rank = [&](std::uint32_t file) {
      return std::tuple(!nodes_[file].isProject, record(file).isMissing,
                        std::string_view(record(file).path));
    };
    // The listed files come first, and are in order.
    const auto unsorted = std::ranges::is_sorted_until(order_, {}, rank);
    std::ranges::sort(unsorted, order_.end(), {}, rank);
    std::ranges::inplace_merge(order_, unsorted, {}, rank);
  }

  void gatherSpellings() {
    for (const std::uint32_t file : order_) {
      for (const auto* edges : {&nodes_[file].edges, &nodes_[file].guesses}) {
        for (const Edge& edge : *edges) {
          Node& target = nodes_[edge.target];
          if (target.isProject || edge.line == kNone) continue;
          const IncludeLine& line = record(file).text->includes[edge.line];
          if (line.form != IncludeLine::Form::Macro &&
              std::ranges::count(target.spellings, line.spelling) == 0) {
            target.spellings.push_back(line.spelling);
          }
        }
      }
    }
  }

  /// For an outside file that only macros or flags name: its path below a folder that is searched.
  std::string_view spellingFromPath(std::string_view path) const {
    std::string_view shortest;
    for (const auto& [folders, firstAngled, frameworks] : results_.searches) {
      for (const std::uint32_t folder : folders) {
        const std::string_view rest = pathFrom(results_.disk.folders[folder]->path, path);
        if (rest != path && (shortest.empty() || rest.size() < shortest.size())) shortest = rest;
      }
    }
    return shortest.empty() ? fileName(path) : shortest;
  }

  void addFiles() {
    for (const std::uint32_t file : order_) std::ranges::sort(nodes_[file].edges);
    gatherSpellings();
    graph_.reserve(order_.size(), 0);
    for (const std::uint32_t id : order_) {
      Node& node = nodes_[id];
      const FileRecord& source = record(id);
      if (source.isMissing) {
        node.id = isModuleRecord(source)
                      ? graph_.missingModule(source.path.substr(kModulePrefix.size()))
                      : graph_.missingFile(source.path);
        continue;
      }
      File file{.path = source.path,
                .readIn = node.readIn,
                .compiled = node.isCompiled,
                .searchPath = node.searchPath};
      if (node.isProject || !node.edges.empty() || node.readIn != 0) file.text = source.text;
      if (node.isProject) {
        file.name = pathFrom(tree_.root, source.path);
      } else {
        if (node.spellings.empty()) {
          node.spellings.push_back(node.isCompiled ? fileName(source.path)
                                                   : spellingFromPath(source.path));
        }
        file.kind = FileKind::Outside;
        file.name = concat('<', node.spellings.front(), '>');
        file.spellings.assign(node.spellings.begin(), node.spellings.end());
      }
      node.id = graph_.addFile(std::move(file));
    }
  }

  void markSkippedFiles() {
    const auto blank = std::make_shared<const SourceText>();
    for (const std::uint32_t id : results_.skippedFiles) {
      File& file = graph_.file(nodes_[id].id);
      file.isSkipped = true;
      // An earlier run may have left its text in the results.
      if (!results_.hasTextOfSkippedFiles || file.text == nullptr) file.text = blank;
    }
  }

  bool isUsual(std::uint32_t file, Edge edge) const {
    return std::ranges::binary_search(guards_.edgesOf(includeSets_.usual[file]), edge);
  }

  EdgeKind kindOf(const Node& from, Edge edge) const {
    if (edge.line == kNone || !graph_.file(from.id).text->includes[edge.line].isImport()) {
      return EdgeKind::Include;
    }
    return isModuleRecord(record(edge.target)) ? EdgeKind::ModuleImport : EdgeKind::HeaderImport;
  }

  Include includeOf(const Node& from, Edge edge, EdgeStatus status) const {
    return {.from = from.id,
            .to = nodes_[edge.target].id,
            .line = edge.line,
            .status = status,
            .kind = kindOf(from, edge)};
  }

  void addIncludes() {
    std::size_t total = 0;
    for (const std::uint32_t file : order_) {
      total += nodes_[file].edges.size() / std::max(nodes_[file].includeSetCount, 1U);
      total += nodes_[file].guesses.size();
    }
    graph_.reserve(order_.size(), total + total / 4);
    std::vector<Include> includes;
    for (const std::uint32_t file : order_) {
      const Node& node = nodes_[file];
      for (auto edge = node.edges.begin(); edge != node.edges.end();) {
        const auto next = std::upper_bound(edge, node.edges.end(), *edge);
        Include& include = includes.emplace_back(includeOf(node, *edge, EdgeStatus::Taken));
        include.isSkippedByRedundantGuard = guards_.isOnlySkipped(file, edge->line);
        if (node.readIn == 0) {
          include.status = EdgeStatus::Inferred;
          include.seenWithBorrowedFlags = true;
        } else if (next - edge != node.includeSetCount) {
          include.takenByDefault = isUsual(file, *edge);
        }
        edge = next;
      }
      for (const Edge& edge : node.guesses) {
        includes.push_back(includeOf(node, edge, EdgeStatus::Inactive));
      }
      std::ranges::sort(includes, {},
                        [](const Include& one) { return std::pair(one.line, one.to); });
      graph_.file(node.id).includes.reserve(includes.size());
      for (Include& include : includes) graph_.addInclude(std::move(include));
      includes.clear();
    }
  }

  /// The includes for which an include set differs from Include::takenByDefault.
  std::vector<IncludeId> exceptionsOf(std::uint32_t includeSet) const {
    const std::uint32_t file = includeSets_.all[includeSet].file;
    const Node& node = nodes_[file];
    if (node.readIn == 0 || node.includeSetCount == 1) return {};
    std::vector<Edge> different;
    std::ranges::set_symmetric_difference(guards_.edgesOf(includeSet),
                                          guards_.edgesOf(includeSets_.usual[file]),
                                          std::back_inserter(different));
    const std::vector<IncludeId>& includes = graph_.file(node.id).includes;
    std::vector<IncludeId> exceptions;
    for (const Edge& edge : different) {
      const auto placeOf = [&](IncludeId id) {
        return std::pair(graph_.include(id).line, graph_.include(id).to);
      };
      for (const IncludeId id : std::ranges::equal_range(
               includes, std::pair(edge.line, nodes_[edge.target].id), {}, placeOf)) {
        // The usual include set may be one that no translation unit has any more.
        const Include& include = graph_.include(id);
        const bool isTaken = std::ranges::binary_search(guards_.edgesOf(includeSet), edge);
        if (include.seenByCompiler() && isTaken != include.takenByDefault) exceptions.push_back(id);
      }
    }
    return exceptions;
  }

  void addCommands(const BuildModel& model) {
    for (const auto& [folders, firstAngled, frameworks] : results_.searches) {
      SearchPath& path = graph_.searchPaths.emplace_back(
          SearchPath{.firstAngled = firstAngled, .frameworks = frameworks});
      for (const std::uint32_t folder : folders) {
        path.folders.push_back(results_.disk.folders[folder]->path);
      }
    }
    std::vector<std::optional<std::vector<IncludeId>>> exceptions(includeSets_.all.size());
    for (std::size_t index = 0; index < results_.commands.size(); ++index) {
      const TranslationUnit& unit = results_.commands[index];
      if (unit.source == kNone) continue;
      const auto id = static_cast<CommandId>(graph_.commands.size());
      Command& command = graph_.commands.emplace_back(
          Command{.source = nodes_[unit.source].id,
                  .configuration = unit.configuration,
                  .searchPath = results_.searchOfFlags[model.build.commands[index].flags],
                  .module = unit.module,
                  .hasImports = unit.hasImports});
      for (const std::uint32_t file : unit.forcedIncludes) {
        command.forcedIncludes.push_back(nodes_[file].id);
      }
      for (const std::uint32_t includeSet : unit.deviations) {
        if (!exceptions[includeSet]) exceptions[includeSet] = exceptionsOf(includeSet);
        for (const IncludeId include : *exceptions[includeSet]) {
          graph_.include(include).exceptions.push_back(id);
        }
      }
    }
  }

  void addModuleUnits() {
    for (const auto* units : {&results_.commands, &results_.borrowed}) {
      for (const TranslationUnit& unit : *units) {
        if (unit.module.name.empty() || nodes_[unit.source].id == kNone) continue;
        std::vector<ModuleUnit>& modules = graph_.file(nodes_[unit.source].id).modules;
        if (std::ranges::count(modules, unit.module) == 0) modules.push_back(unit.module);
      }
    }
  }

  const ProjectTree& tree_;
  const Results& results_;
  const IncludeSets& includeSets_;
  RedundantGuards guards_;
  std::vector<Node> nodes_;           ///< By FileRecord::id.
  std::vector<std::uint32_t> order_;  ///< The same ids, in the order of the graph.
  Graph graph_;
};

}  // namespace

Graph buildGraph(const Settings& settings, const BuildModel& model, const ProjectTree& tree,
                 const Results& results) {
  return GraphBuilder(tree, results).build(settings, model);
}

}  // namespace layerlint::scan
