#include "cli/console.h"
#include "cli/exploration.h"
#include "cli/html_report.h"
#include "explore/formats.h"
#include "explore/grouping.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// Mermaid's default, which GitHub and GitLab keep.
constexpr std::size_t kMostMermaidEdges = 500;

struct GraphOptions {
  std::string format = "json";
  std::string by;
  unsigned depth = 0;
  std::vector<std::string> focus;
  std::string output;
  ReportOptions report;
};

class GraphRenderer {
 public:
  GraphRenderer(Exploration& project, const GraphOptions& options)
      : project_(project), graph_(project.graph()), options_(options) {
    for (const std::string& name : options.focus) {
      const std::vector<FileId> files = project.filesOf(name);
      query_.focus.insert(query_.focus.end(), files.begin(), files.end());
    }
  }

  std::string render() {
    if (options_.format == "json" && isByFile()) {
      query_.outsideHeaders.assign(graph_.files().size(), true);
      return explore::renderFilesAsJson(graph_, explore::sceneOf(graph_, query_));
    }
    findings_ = project_.check();
    faults_ = explore::faultsOf(graph_, findings_);
    query_.faults = faults_;
    if (options_.by == "layer" || options_.format == "html") {
      layers_ = explore::innermostLayers(graph_, project_.rules(), project_.sets());
      for (const std::string& layer : layers_) query_.outsideHeaders.push_back(!layer.empty());
    }
    scene_ = explore::sceneOf(graph_, query_);
    return options_.format == "html" ? renderPage() : renderDiagram();
  }

 private:
  bool isByFile() const { return options_.by.empty() || options_.by == "file"; }

  explore::Grouping groupBy(std::string_view by) const {
    return explore::groupByName(graph_, [&](FileId id) -> std::string {
      const File& file = graph_.file(id);
      if (!scene_.files[id]) return {};
      if (by == "folder") return explore::folderOf(file, options_.depth);
      if (by != "layer") return file.name;
      return layers_[id].empty() ? explore::nodeWithoutLayer(graph_, project_.sets(), id)
                                 : layers_[id];
    });
  }

  std::string renderDiagram() const {
    const explore::Diagram diagram =
        explore::diagramOf(graph_, scene_, groupBy(options_.by), faults_);
    if (options_.format == "json") return explore::renderAsJson(diagram);
    if (options_.format == "dot") return explore::renderAsDot(diagram);
    if (diagram.edges.size() > kMostMermaidEdges) {
      printNotices(
          {concat("Mermaid draws at most ", kMostMermaidEdges, " edges by default, and this has ",
                  diagram.edges.size(), "; narrow it with --by, --depth or --focus")});
    }
    return explore::renderAsMermaid(diagram);
  }

  std::string renderPage() {
    explore::Page page = {
        .graph = graph_,
        .scene = scene_,
        .report = {std::move(findings_), coverageOf(graph_), graph_.root, project_.rules().path},
        .by = options_.by,
        .depth = options_.depth,
        .focus = options_.focus};
    return renderReport(project_, std::move(page), options_.report);
  }

  Exploration& project_;
  const Graph& graph_;
  const GraphOptions& options_;
  explore::SceneQuery query_;
  explore::Scene scene_;
  std::vector<Finding> findings_;
  std::vector<explore::Fault> faults_;
  std::vector<std::string> layers_;  ///< By FileId.
};

class GraphCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.insert(
        flags.end(),
        {{"--format",
          "FORMAT",
          "How to print the graph (default: json)",
          &graph_.format,
          {"json", "dot", "mermaid", "html"}},
         {"--by",
          "UNIT",
          "What a node stands for (default: file)",
          &graph_.by,
          {"file", "folder", "layer"}},
         {"--depth", "N", "With --by folder, cut each path to this many folders", &graph_.depth},
         {"--focus", "SET",
          "Only the includes of and in this file, folder, glob or layer; repeatable",
          &graph_.focus},
         {"--since", "BASE",
          "In html, mark what differs from the merge base with this git revision",
          &graph_.report.since},
         {"--symbols", "",
          "In html, parse the sources to show remedies and the includes that could go",
          &graph_.report.symbols},
         {"-o,--output", "FILE", "Write there instead of to standard output", &graph_.output}});
    return flags;
  }

  int run() override {
    if (graph_.depth != 0 && graph_.by != "folder") {
      throw Error("--depth counts folders; add '--by folder'");
    }
    if (graph_.format != "html" && !graph_.report.since.empty()) {
      throw Error("only the report shows a branch; add '--format html', or use 'layerlint diff'");
    }
    if (graph_.format != "html" && graph_.report.symbols) {
      throw Error(
          "only the report shows remedies; add '--format html', or use 'layerlint untangle'");
    }
    return runInWorkspace(options_, [&](const Workspace& workspace) {
      Exploration project(options_, workspace, graph_.output);
      if (graph_.by == "layer" && project.rules().layers.empty()) {
        throw Error(
            "'--by layer' needs a rules file with layers; write one with 'layerlint init', "
            "or use '--by folder'");
      }
      writeResult(graph_.output, GraphRenderer(project, graph_).render());
      project.reportGaps();
      return kPassed;
    });
  }

 private:
  Options options_;
  GraphOptions graph_;
};

}  // namespace

std::unique_ptr<Subcommand> makeGraphCommand() {
  return std::make_unique<GraphCommand>();
}

}  // namespace layerlint::cli
