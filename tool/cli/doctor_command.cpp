#include <algorithm>
#include <functional>
#include <utility>

#include "cli/console.h"
#include "cli/exploration.h"
#include "doctor/build_report.h"
#include "report/report.h"
#include "scan/scanner.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

using Lines = std::vector<std::string>;

std::string section(std::string_view title, const Lines& lines) {
  std::string text = concat(title, lines.empty() ? ": none\n" : ":\n");
  for (const std::string& line : lines) text += concat("  ", printable(line), '\n');
  return text;
}

Lines linesOf(const scan::CommandCounts& counts) {
  Lines lines;
  for (const auto& [what, commands] : counts) {
    lines.push_back(concat(what, " (", counted(commands, "command"), ')'));
  }
  return lines;
}

Lines leftOut(const Exploration& project, const BuildReport& report) {
  Lines lines;
  const Graph& graph = project.graph();
  for (const Diagnostic& gap : graph.gaps) {
    lines.push_back(concat(pathFrom(graph.root, gap.location.path), ": ", gap.message));
  }
  for (const std::string& notice : project.notices()) {
    if (std::ranges::count(report.notices, notice) == 0) lines.push_back(notice);
  }
  const auto isUnread = [](const File& file) { return file.isProject() && !file.isRead(); };
  if (const auto unread = std::ranges::count_if(graph.files(), isUnread); unread != 0) {
    lines.push_back(concat("no command reads ", counted(unread, "project file"), ", such as ",
                           std::ranges::find_if(graph.files(), isUnread)->name,
                           "; those are scanned with borrowed flags"));
  }
  return lines;
}

Lines countsOf(const Comparison& comparison) {
  Lines lines;
  const auto add = [&](std::size_t commands, std::string_view what) {
    if (commands != 0) lines.push_back(concat(counted(commands, "command"), ": ", what));
  };
  add(comparison.agreeing, "the same files as the scan");
  add(comparison.differing, "other files than the scan");
  add(comparison.withoutSystemHeaders, "compared without system headers, which are not listed");
  add(comparison.outOfDate, "skipped, as out of date; build again to compare");
  add(comparison.reconfigured,
      "skipped, as different but built before the last configure; clean and build to compare");
  add(comparison.unbuilt, "skipped, as not built, or with no dependency file to be found");
  for (const std::string& log : comparison.unreadLogs) {
    lines.push_back(concat(log, " is of a version of Ninja that is not known"));
  }
  return lines;
}

std::string describe(const Difference& difference, const std::string& root) {
  using Kind = Difference::Kind;
  const Location& include = difference.include;
  const std::string_view path = pathFrom(root, difference.path);
  const std::size_t others = difference.sources.size() - 1;
  return concat(
      include.path.empty() ? "" : placeOf(pathFrom(root, include.path), include.position) + ": ",
      difference.kind == Kind::OnlyCompiler
          ? concat("the compiler read ", path, " and the scan did not")
      : difference.kind == Kind::OnlyScan
          ? concat("the scan read ", path, " and the compiler did not")
          : concat("the scan did not find ", path),
      ", in ", pathFrom(root, difference.sources[0]),
      others == 0 ? "" : concat(" and ", counted(others, "other source")));
}

Lines differencesOf(const Comparison& comparison, const std::string& root) {
  constexpr std::size_t kMostShown = 20;
  Lines lines;
  for (const Difference& difference : comparison.differences) {
    if (lines.size() == kMostShown) {
      lines.push_back(concat("and ", comparison.differences.size() - kMostShown, " more"));
      break;
    }
    lines.push_back(describe(difference, root));
  }
  return lines;
}

/// Those that active includes of project files name, the most wanted first.
Lines headersNotFound(const Graph& graph) {
  constexpr std::size_t kMostNamed = 20;
  std::vector<std::pair<std::size_t, std::string>> headers;
  for (const File& file : graph.files()) {
    if (file.kind != FileKind::Missing) continue;
    if (file.isMissingModule() && isStandardModule(file.modules.front().name)) continue;
    std::vector<IncludeId> lines = file.includedBy;
    std::erase_if(lines, [&](IncludeId id) {
      const Include& include = graph.include(id);
      return include.status != EdgeStatus::Inferred || !graph.file(include.from).isProject();
    });
    if (lines.empty()) continue;
    const Location first = graph.locationOf(graph.include(lines.front()));
    headers.emplace_back(lines.size(),
                         concat(placeOf(pathFrom(graph.root, first.path), first.position), ": ",
                                file.name, " (", counted(lines.size(), "include"), ')'));
  }
  std::ranges::stable_sort(headers, std::greater(), [](const auto& entry) { return entry.first; });
  Lines lines;
  for (auto& [count, line] : headers) {
    if (lines.size() < kMostNamed) lines.push_back(std::move(line));
  }
  if (headers.size() > kMostNamed) {
    lines.push_back(concat("and ", headers.size() - kMostNamed, " more"));
  }
  return lines;
}

class DoctorCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    std::erase_if(flags, [](const Flag& flag) { return flag.names == "--no-scan"; });
    return flags;
  }

  int run() override {
    // The doctor must not write to the build folder, where the cache is, and does not use Doxygen.
    options_.noCache = true;
    options_.doxygen = {"off"};
    return runInWorkspace(options_, [&](const Workspace& workspace) { return examine(workspace); });
  }

 private:
  static int examineWithoutBuild(const Exploration& project) {
    const Options& options = project.pipeline().options();
    Lines folders;
    for (const std::string& folder : options.includeFolders) {
      folders.emplace_back(pathFrom(project.graph().root, resolvedPath(folder)));
    }
    writeResult({}, section("include folders", folders) + section("macros", options.macros) +
                        section("left out", project.notices()) +
                        section("headers not found", headersNotFound(project.graph())));
    printStatus("nothing was compared, since there is no build");
    project.reportGaps();
    return kPassed;
  }

  int examine(const Workspace& workspace) const {
    const Exploration project(options_, workspace, {}, Exploration::Notices::Keep);
    if (project.pipeline().options().headerOnly && project.graph().commands.empty()) {
      return examineWithoutBuild(project);
    }
    const Overlays unsaved;
    const BuildReport report =
        reportOnBuild(project.pipeline().scanner().lastScan(project.graph(), unsaved));
    const Comparison& comparison = report.comparison;
    const std::size_t compared = comparison.agreeing + comparison.differing;
    writeResult(
        {},
        section("compilers", linesOf(report.compilers)) +
            section("flags not followed", linesOf(report.unfollowedFlags)) +
            section("commands left to Clang's plain preprocessor", linesOf(report.fallbacks)) +
            section("left out", leftOut(project, report)) +
            section("the build's dependency files", countsOf(comparison)) +
            (compared == 0 ? ""
                           : section("differences", differencesOf(comparison, workspace.root))));
    if (compared == 0) {
      printStatus(
          "nothing was compared; build the project, with -MD among its flags, and run this again");
    } else {
      printStatus(concat("the scan ", comparison.differing == 0 ? "agrees with" : "differs from",
                         " the build on ",
                         comparison.differing == 0 ? compared : comparison.differing, " of ",
                         counted(project.graph().commands.size(), "command")));
    }
    project.reportGaps();
    return comparison.differing == 0 ? kPassed : kFailed;
  }

  Options options_;
};

}  // namespace

std::unique_ptr<Subcommand> makeDoctorCommand() {
  return std::make_unique<DoctorCommand>();
}

}  // namespace layerlint::cli
