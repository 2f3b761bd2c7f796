#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "check/untangle/work_list.h"
#include "cli/console.h"
#include "cli/exploration.h"
#include "explore/formats.h"
#include "explore/init/yaml_text.h"
#include "pipeline/repairs.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// Adds a layer that has just these files, and returns the set that names it.
SetExpression addLayerOf(const Graph& graph, const std::vector<FileId>& files, std::string name,
                         Rules& rules) {
  SetExpression terms = {.optional = true};
  for (const FileId id : files) {
    const File& file = graph.file(id);
    terms.terms.push_back(parseSetTerm(explore::termForFile(file.name, file.isProject())));
  }
  rules.layers.push_back({name, std::move(terms)});
  return {.terms = {{.kind = SetTerm::Kind::Layer, .text = std::move(name)}}};
}

std::string summaryOf(const std::vector<WorkItem>& items) {
  std::map<Remedy, std::size_t> counts;
  for (const WorkItem& item : items) ++counts[item.remedy];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [remedy, count] : counts) parts.push_back(concat(count, ' ', nameOf(remedy)));
  return concat(counted(items.size(), "include"), " to untangle: ", join(parts, ", "));
}

class UntangleCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.insert(
        flags.end(),
        {{"--fix", "", "Apply the remedies that can be proved, and list what remains", &fix_},
         {"--dry-run", "", "With --fix: change nothing, and print the fixes as a patch", &dryRun_},
         {"--fix-installed", "", "Let --fix remove includes from installed headers",
          &options_.fixesInstalledHeaders},
         {"--format",
          "FORMAT",
          "How to print the list (default: text)",
          &format_,
          {"text", "json"}},
         {"-o,--output", "FILE", "Write there instead of to standard output", &output_},
         {"--absolute-paths", "", "Print absolute paths, not paths from the root", &absolutePaths_},
         {"FROM", "SET", "In place of the rules: the files that should no longer reach TO", &from_},
         {"TO", "SET", "A file, folder, glob, layer or <header>", &to_}});
    return flags;
  }

  int run() override {
    if (dryRun_ && !fix_) throw Error("--dry-run shows what --fix would do; give both");
    if (dryRun_ && format_ != "text") throw Error("--dry-run prints a patch; drop --format");
    if (options_.noScan) throw Error("the remedies need a parse; drop --no-scan");
    if (from_.empty() != to_.empty()) {
      throw Error("give both FROM and TO, or neither for the includes that break a rule");
    }
    return runInWorkspace(options_, [&](const Workspace& workspace) {
      if (from_.empty() && workspace.rulesFile.empty()) {
        throw Error("there is no layerlint.yaml; write one with 'layerlint init', or give FROM TO");
      }
      return untangle(workspace);
    });
  }

 private:
  /// The graph that the items refer to has symbols, unless there are no items.
  struct WorkList {
    Graph graph;
    std::vector<WorkItem> items;
  };

  int untangle(const Workspace& workspace) {
    Exploration project(options_, workspace, output_);
    rules_ = project.rules();
    project.checkRules();
    // Such a rule would have every source parsed, and only includes are listed.
    for (Rule& rule : rules_.rules) rule.symbols = false;
    if (!from_.empty()) forbidFromTo(project);
    Pipeline& pipeline = project.pipeline();
    pipeline.setRules(rules_, Pipeline::Excluded::Scan);

    ProgressLine progress;
    Monitor& monitor = progress.monitor();
    WorkList list = workListOf(pipeline, project.projectGraph(), monitor);
    const std::size_t before = countViolations(list);
    std::optional<Repairs> repairs;
    if (fix_) {
      const auto fixes = [&](const ProjectGraph& current) {
        return fixesOf(workListOf(pipeline, current, monitor));
      };
      repairs.emplace(pipeline, monitor, fixes, project.projectGraph(), fixesOf(list));
    }
    bool isWritten = true;
    if (fix_ && !dryRun_ && !repairs->empty()) {
      progress.clear();
      isWritten =
          repairs->write([](std::string_view name) { printStatus(concat("changed ", name)); });
      list = workListOf(pipeline, pipeline.loadGraph(monitor), monitor);
    }
    progress.clear();

    writeResult(output_, dryRun_ ? repairs->patch() : render(list));
    printNotices(notices_);
    if (repairs) {
      printNotices(repairs->notices());
      printStatus(concat(dryRun_ ? "would fix " : "fixed ", repairs->amount()));
    }
    printOutcome(list, before, pipeline.options());
    project.reportGaps();
    return isWritten ? kPassed : kCouldNotCheck;
  }

  /// As a rule, the question also keeps --fix from adding an include that joins the two again.
  void forbidFromTo(Exploration& project) {
    const std::vector<FileId> from = project.filesOf(from_);
    const std::vector<FileId> to = project.filesOf(to_);
    if (from == to) {
      throw Error(concat('\'', from_, "' and '", to_, "' hold the same files; narrow one of them"));
    }
    // The spaces keep these names apart from those of a rules file.
    onlyRule_ = concat(from_, " -> ", to_);
    ForbidRule forbid = {addLayerOf(project.graph(), from, " from", rules_),
                         addLayerOf(project.graph(), to, " to", rules_)};
    rules_.rules.push_back({.name = onlyRule_, .kind = std::move(forbid)});
  }

  WorkList workListOf(const Pipeline& pipeline, const ProjectGraph& project, Monitor& monitor) {
    notices_.clear();
    const std::vector<Violation> violations =
        findViolations(project.graph, rules_, project.targets, onlyRule_);
    if (violations.empty()) return {};
    WorkList list = {pipeline.withSymbols(project, rules_, monitor, notices_,
                                          filesAround(project.graph, violations))};
    list.items = workListFor(list.graph, rules_, project.targets, violations);
    return list;
  }

  static CheckResult fixesOf(const WorkList& list) { return {fixesFor(list.graph, list.items)}; }

  static std::size_t countViolations(const WorkList& list) {
    return std::ranges::count(list.items, false, &WorkItem::isLaterHop);
  }

  std::string render(const WorkList& list) const {
    const Graph& graph = list.graph;
    return format_ == "json"
               ? explore::renderWorkListAsJson(graph, list.items)
               : explore::renderWorkListAsText(graph, list.items, absolutePaths_ ? "" : graph.root);
  }

  void printOutcome(const WorkList& list, std::size_t before, const Options& options) const {
    if (const std::size_t after = countViolations(list); after < before && from_.empty()) {
      printStatus(concat(
          counted(before - after, "violation is", "violations are"), " gone; to keep it that way, ",
          options.baseline.empty() ? "remove any exception that 'layerlint' now reports as unused"
                                   : "run 'layerlint baseline --prune'"));
    }
    if (!list.items.empty()) {
      printStatus(summaryOf(list.items));
    } else if (from_.empty()) {
      printStatus("no include breaks a rule");
    } else {
      printStatus(concat("no chain of includes leads from '", from_, "' to '", to_, '\''));
    }
  }

  Options options_;
  std::string from_;
  std::string to_;
  std::string format_ = "text";
  std::string output_;
  bool fix_ = false;
  bool dryRun_ = false;
  bool absolutePaths_ = false;

  Rules rules_;
  std::string onlyRule_;
  std::vector<std::string> notices_;  ///< Of the last work list.
};

}  // namespace

std::unique_ptr<Subcommand> makeUntangleCommand() {
  return std::make_unique<UntangleCommand>();
}

}  // namespace layerlint::cli
