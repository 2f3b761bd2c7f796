#include "cli/subcommands.h"

namespace layerlint::cli {

std::span<const SubcommandEntry> subcommands() {
  static constexpr SubcommandEntry kSubcommands[] = {
      {"check", "Report findings; given FILES, those whose chain touches one", makeCheckCommand},
      {"graph", "Print the include graph", makeGraphCommand},
      {"baseline", "Record today's findings in the --baseline file", makeBaselineCommand},
      {"doxyfile", "Print the settings that make Doxygen agree with the build",
       makeDoxyfileCommand},
      {"complete", "Print the completion script for bash, zsh or fish", makeCompletionCommand},
      {"man", "Print the manual page, in roff", makeManCommand},
  };
  return kSubcommands;
}

}  // namespace layerlint::cli
