#include "cli/subcommands.h"

namespace layerlint::cli {

// Each is in the source file of its name.
std::unique_ptr<Subcommand> makeInitCommand();
std::unique_ptr<Subcommand> makeWhyCommand();
std::unique_ptr<Subcommand> makeFilesCommand();
std::unique_ptr<Subcommand> makeUntangleCommand();
std::unique_ptr<Subcommand> makeCostCommand();
std::unique_ptr<Subcommand> makeDiffCommand();
std::unique_ptr<Subcommand> makeAffectedCommand();
std::unique_ptr<Subcommand> makeDoctorCommand();
std::unique_ptr<Subcommand> makeExplainCommand();
std::unique_ptr<Subcommand> makeLspCommand();

std::span<const SubcommandEntry> subcommands() {
  static constexpr SubcommandEntry kSubcommands[] = {
      {"check", "Report findings; given FILES, those whose chain touches one", makeCheckCommand},
      {"init", "Write a layerlint.yaml that today's code passes", makeInitCommand},
      {"why", "Print the shortest include chain from one set of files to another", makeWhyCommand},
      {"files", "List the files of a set, and say why each is in it", makeFilesCommand},
      {"untangle", "Give the cheapest way out of each include that breaks a rule",
       makeUntangleCommand},
      {"cost", "Rank headers and includes by what they cost the build", makeCostCommand},
      {"graph", "Print the include graph", makeGraphCommand},
      {"diff", "Show what a branch does to findings, dependencies and the build", makeDiffCommand},
      {"affected", "List the sources or targets that a branch rebuilds", makeAffectedCommand},
      {"baseline", "Record today's findings in the --baseline file", makeBaselineCommand},
      {"doctor", "Say what is assumed about the build, and compare the scan with it",
       makeDoctorCommand},
      {"explain", "Print a check's page of the manual", makeExplainCommand},
      {"lsp", "Serve an editor, on stdin and stdout", makeLspCommand},
      {"doxyfile", "Print the settings that make Doxygen agree with the build",
       makeDoxyfileCommand},
      {"complete", "Print the completion script for bash, zsh or fish", makeCompletionCommand},
      {"man", "Print the manual page, in roff", makeManCommand},
  };
  return kSubcommands;
}

}  // namespace layerlint::cli
