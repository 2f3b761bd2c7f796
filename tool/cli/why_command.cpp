#include <algorithm>

#include "cli/console.h"
#include "cli/exploration.h"
#include "explore/why.h"
#include "report/report.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// "2 includes", "1 import" or "2 includes and 1 import".
std::string countOf(const std::vector<Diagnostic>& lines) {
  const auto imports = static_cast<std::size_t>(std::ranges::count_if(
      lines, [](const Diagnostic& line) { return line.message.starts_with("imports "); }));
  std::vector<std::string> parts;
  if (imports != lines.size()) parts.push_back(counted(lines.size() - imports, "include"));
  if (imports != 0) parts.push_back(counted(imports, "import"));
  return join(parts, " and ");
}

class WhyCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.insert(
        flags.end(),
        {{"--all", "", "List every include that would have to go", &all_},
         {"-o,--output", "FILE", "Write there instead of to standard output", &output_},
         {"--absolute-paths", "", "Print absolute paths, not paths from the root", &absolutePaths_},
         {"FROM", "SET", "Where the chain starts: a file, folder, glob or layer", &from_, {}, true},
         {"TO", "SET", "Where it ends: one of those, a <header> or module:NAME", &to_, {}, true}});
    return flags;
  }

  int run() override {
    return runInWorkspace(options_, [&](const Workspace& workspace) { return answer(workspace); });
  }

 private:
  int answer(const Workspace& workspace) const {
    Exploration project(options_, workspace, output_);
    std::vector<FileId> from = project.filesOf(from_);
    const explore::Question question(project.graph(), std::move(from), project.filesOf(to_));
    const std::vector<Diagnostic> lines = all_ ? question.everyExit() : question.shortestChain();

    const Report paths = {.root = workspace.root, .absolutePaths = absolutePaths_};
    std::string text;
    for (const auto& [location, message] : lines) {
      text += concat(placeOf(paths.pathOf(location), location.position), ": ", printable(message),
                     '\n');
    }
    writeResult(output_, text);
    if (lines.empty()) return reportNoChain(question.gaps());
    project.reportGaps();
    if (all_) printStatus(concat(countOf(lines), " would have to go"));
    return kPassed;
  }

  int reportNoChain(std::vector<Diagnostic> gaps) const {
    const std::string ends = concat("from '", from_, "' to '", to_, '\'');
    if (gaps.empty()) {
      printStatus("no chain of includes leads " + ends);
      return kFailed;
    }
    gaps.push_back({.message = concat("no chain was found ", ends, ", but one may lie in what ",
                                      "was not seen; mend the errors above first")});
    throw Error(std::move(gaps));
  }

  Options options_;
  std::string from_;
  std::string to_;
  std::string output_;
  bool all_ = false;
  bool absolutePaths_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeWhyCommand() {
  return std::make_unique<WhyCommand>();
}

}  // namespace layerlint::cli
