#include "cli/command.h"

namespace layerlint::cli {

std::vector<Flag> pipelineFlags(Options& options) {
  return {
      {"--rules", "FILE", "The rules (default: the nearest layerlint.yaml, from here upward)",
       &options.rules},
      {"--root", "DIR", "The project (default: the rules file's folder)", &options.root},
      {"-p", "BUILD",
       "A build folder or a compile_commands.json; repeat it for several configurations "
       "(default: the settings, the root, then build/)",
       &options.builds},
      {"--doxygen", "run|off|PATH",
       "Run Doxygen (default), do without it, or read its output or a Doxyfile; repeatable",
       &options.doxygen},
      {"--doxygen-timeout", "SECONDS",
       "How long one run of Doxygen may take (default: 600; 0 is no limit)",
       &options.doxygenTimeout},
      {"--no-scan", "", "Take Doxygen's graph at its word, and check the rules alone",
       &options.noScan},
      {"--no-build,--header-only", "", "Do without compile commands: scan with -I and -D",
       &options.headerOnly},
      {"-I,--include-dir", "DIR", "An include folder for files that no command reads; repeatable",
       &options.includeFolders},
      {"-D,--define", "NAME[=VALUE]", "A macro for --no-build; repeatable", &options.macros},
      {"--trust-compiler", "GLOB",
       "A compiler outside PATH and the system folders that may be asked for its macros and "
       "include folders; repeatable",
       &options.trustedCompilers},
      {"--baseline", "FILE", "Known findings, which do not fail the run", &options.baseline},
      {"--no-baseline", "", "Do without the baseline of the rules file's settings",
       &options.noBaseline},
      {"-j,--jobs", "N", "The number of threads (default: one for each core)", &options.jobs},
      {"--no-cache", "", "Neither read nor write the cache", &options.noCache},
      {"--cache-dir", "DIR", "The cache (default: layerlint-cache in the build folder)",
       &options.cacheFolder},
      {"--plain-scan", "", "Scan with Clang's plain preprocessor: the same includes, slowly",
       &options.plainScan},
  };
}

}  // namespace layerlint::cli
