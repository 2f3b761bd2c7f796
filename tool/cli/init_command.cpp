#include <algorithm>
#include <utility>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/init_survey.h"
#include "explore/init/proposal.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/streams.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// A dangling symlink is not replaced either.
void refuseToReplace(const std::string& path, std::string_view remedy) {
  if (entryExists(path)) {
    throw Error(concat("'", path, "' exists, and init replaces nothing; ", remedy));
  }
}

/// A baseline that is there already belongs to other rules.
std::string unusedBaselinePath(std::string_view folder) {
  std::string path = joinPath(folder, "layerlint.baseline");
  for (unsigned number = 2; entryExists(path); ++number) {
    path = joinPath(folder, concat("layerlint-", number, ".baseline"));
  }
  return path;
}

/// The path relative to the current folder, if it lies below that folder.
std::string displayPath(const std::string& path) {
  const std::string here = resolvedPath(".");
  return path == here ? "." : std::string(pathFrom(here, path));
}

bool isPlainWord(std::string_view word) {
  return std::ranges::all_of(word, [](unsigned char character) {
    return std::isalnum(character) != 0 ||
           std::string_view("/._-+").find(character) != std::string_view::npos;
  });
}

/// In double quotes, with a backslash before each of `special`.
std::string quotedWord(std::string_view word, std::string_view special) {
  if (isPlainWord(word)) return std::string(word);
  std::string text = "\"";
  for (const char character : printable(word)) {
    if (special.find(character) != std::string_view::npos) text += '\\';
    text += character;
  }
  return text + '"';
}

std::string shellWord(std::string_view word) {
  return quotedWord(word, "\"\\$`");
}

std::string cmakeWord(std::string_view word) {
  return quotedWord(word, "\"\\$;");
}

class InitCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    std::erase_if(flags, [](const Flag& flag) { return flag.names == "--no-baseline"; });
    for (Flag& flag : flags) {
      if (flag.names == "--rules") flag.help = "The same as -o";
      if (flag.names == "--root") flag.help = "The project (default: the current folder)";
      if (flag.names == "--baseline") {
        flag.help = "List what goes against the grain in this new baseline, however little it is";
      }
    }
    flags.push_back(
        {"-o,--output", "FILE",
         "Where to write the rules; - prints them (default: layerlint.yaml in the root)",
         &output_});
    return flags;
  }

  int run() override {
    // The rules and the baseline do not exist yet, and a rules file further up is another
    // project's.
    const std::string rules = std::exchange(options_.rules, {});
    baseline_ = std::exchange(options_.baseline, {});
    if (output_.empty()) output_ = rules;
    if (options_.root.empty()) {
      options_.root = rules.empty() ? "." : std::string(parentPath(absolutePath(rules)));
    }
    const std::string root = findProject(options_, RulesFile::Ignored).root;
    const bool findsNoBuild = !options_.noScan && !options_.headerOnly && options_.builds.empty() &&
                              findDefaultBuild(root).empty();
    if (findsNoBuild) {
      options_.headerOnly = true;
      remarks_.emplace_back(
          "There is no compile_commands.json, so the settings say 'no-build'. If you have a build, "
          "put 'build: FOLDER' in its place.");
    }
    const Workspace workspace = findWorkspace(options_, RulesFile::Ignored);
    try {
      return write(workspace);
    } catch (const Error& error) {
      printError(error, workspace.root);
      return kCouldNotCheck;
    }
  }

 private:
  int write(const Workspace& workspace) {
    using Baseline = explore::ProposalRequest::Baseline;
    const bool prints = output_ == "-" || (!output_.empty() && isStream(output_));
    const std::string standard = joinPath(workspace.root, "layerlint.yaml");
    const std::string path = output_.empty() || prints ? standard : absolutePath(output_);
    if (!prints) refuseToReplace(path, "to see what it would propose, pass '-o -'");
    const Baseline when = !baseline_.empty() ? Baseline::Always
                          : prints           ? Baseline::Never
                                             : Baseline::IfMany;
    const std::string baseline =
        baseline_.empty() ? unusedBaselinePath(parentPath(path)) : absolutePath(baseline_);
    if (baseline == path) throw Error("the rules and the baseline need a file each; rename one");

    const Survey survey = surveyProject(options_, workspace);
    printNotices(survey.projectGraph.notices);
    hasCMakeCall_ = !survey.projectGraph.targets.all().empty();
    remarks_.insert(remarks_.end(), survey.remarks.begin(), survey.remarks.end());
    const explore::Proposal proposal =
        explore::propose(survey.projectGraph.graph, survey.projectGraph.targets,
                         {resolvedPath(path), settingFor(baseline, workspace.root), when,
                          !options_.noScan, survey.settings, survey.vendored});
    if (prints) printNotices(remarks_);
    if (!proposal.gaps.empty()) {
      if (prints) writeResult(output_, proposal.rules);
      refuseGaps(proposal.gaps);
    }
    if (!prints) refuseToReplace(path, "it appeared during the scan");
    if (proposal.hasBaseline) {
      constexpr std::string_view kRemedy = "remove it, or name a new one with --baseline";
      // The checks' findings alone are no reason to fail, so only they go to another name.
      if (baseline_.empty() && !proposal.hasExceptions) {
        refuseToReplace(joinPath(parentPath(path), "layerlint.baseline"), kRemedy);
      }
      refuseToReplace(baseline, kRemedy);
      writeFileAtomically(baseline, spellBaseline(proposal.baseline));
    }
    writeResult(prints ? output_ : path, proposal.rules);
    if (!prints) {
      writeResult("", advice(proposal, workspace, resolvedPath(path),
                             proposal.hasBaseline ? resolvedPath(baseline) : ""));
    }
    return kPassed;
  }

  /// Rules proposed from an incomplete scan may not pass a complete one.
  [[noreturn]] static void refuseGaps(std::vector<Diagnostic> problems) {
    problems.push_back({.message = "the scan is incomplete, so no file was written; mend the "
                                   "errors above, or start from what '-o -' prints"});
    throw Error(std::move(problems));
  }

  /// The flags that the settings cannot stand for.
  std::string commandLine(const Workspace& workspace, const std::string& rules) const {
    std::string line;
    const auto add = [&](std::string_view flag, const std::vector<std::string>& values) {
      for (const std::string& value : values) line += concat(' ', flag, ' ', shellWord(value));
    };
    if (displayPath(rules) != "layerlint.yaml") add("--rules", {displayPath(rules)});
    if (parentPath(rules) != workspace.root) add("--root", {displayPath(workspace.root)});
    if (!options_.headerOnly) add("--include-dir", options_.includeFolders);
    add("--trust-compiler", options_.trustedCompilers);
    return concat(line, options_.noScan ? " --no-scan" : "");
  }

  static std::string cmakeAdvice(const Workspace& workspace, const std::string& rules,
                                 const std::string& baseline) {
    if (!isRegularFile(joinPath(workspace.root, "CMakeLists.txt"))) return {};
    return concat(
        "\nTo check it in the build, add this to the top CMakeLists.txt:\n\n",
        "  find_package(layerlint REQUIRED)\n  layerlint_add_target(layers RULES ",
        cmakeWord(pathFrom(workspace.root, rules)),
        parentPath(rules) == workspace.root ? "" : " ROOT .",
        baseline.empty() ? "" : " BASELINE " + cmakeWord(pathFrom(workspace.root, baseline)),
        // pipx puts only a link on PATH, from which CMake does not find the package.
        ")\n\nThen tell CMake where layerlint is, when you configure:\n\n",
        "  -Dlayerlint_DIR=\"$(layerlint --print-cmake-dir)\"\n");
  }

  std::string advice(const explore::Proposal& proposal, const Workspace& workspace,
                     const std::string& rules, const std::string& baseline) const {
    const std::string inBaseline = "in " + printable(displayPath(baseline));
    std::string text =
        concat("Wrote ", printable(displayPath(rules)), " with ", counted(proposal.layers, "layer"),
               ". Today's code passes it", baseline.empty() ? "" : " with the baseline", ".\n");
    if (proposal.againstTheGrain != 0) {
      text += concat("Against the grain: ", counted(proposal.againstTheGrain, "include"),
                     ", listed ", proposal.hasExceptions ? "as exceptions" : inBaseline, ".\n");
    }
    for (const auto& [check, count] : proposal.knownByCheck) {
      text +=
          concat("Found by ", check, ": ", counted(count, "place"), ", listed ", inBaseline, ".\n");
    }
    for (const std::string& remark : remarks_) text += printable(remark) + '\n';
    const std::string flags = commandLine(workspace, rules);
    text += concat("\nTo check the project, and to see it:\n\n  layerlint", flags,
                   "\n  layerlint graph", flags, " --format html -o layers.html\n");
    const bool isBuilt = !options_.headerOnly || !workspace.buildFolders.empty();
    return isBuilt && !hasCMakeCall_ ? text + cmakeAdvice(workspace, rules, baseline) : text;
  }

  Options options_;
  std::string output_;
  std::string baseline_;
  std::vector<std::string> remarks_;
  bool hasCMakeCall_ = false;  ///< The project calls layerlint_add_target already.
};

}  // namespace

std::unique_ptr<Subcommand> makeInitCommand() {
  return std::make_unique<InitCommand>();
}

}  // namespace layerlint::cli
