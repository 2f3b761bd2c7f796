#include "bench/report_bench.h"

#include <llvm/ADT/StringExtras.h>

#include <cstdio>
#include <utility>
#include <vector>

#include "bench/generated_project.h"
#include "support/error.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::bench {

void measureReport(const std::string& program) {
  const TemporaryFolder scratch;
  const std::string root = scratch.path() + "/project";
  generateProject(root, 20'000);
  const auto run = [&](std::vector<std::string> command) {
    const ProcessResult result = runProcess({.arguments = std::move(command), .folder = root});
    if (result.exitCode != 0) throw Error(result.errors);
    return result.output;
  };
  run({program, "graph", "-p", "build", "--doxygen", "off", "--format", "html", "-o", "page.html"});
  const std::string times = run({"node", LAYERLINT_PAGE_BENCH, "page.html"});
  std::printf("The report of 20,000 files, in Chromium:\n");
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(times).trim(), '\n')) {
    const auto [step, time] = line.split('\t');
    const int most = step == "first view" ? 2000 : 200;
    std::printf("  %-28s %6s ms   at most %d ms: %s\n", step.str().c_str(), time.str().c_str(),
                most, std::stoi(time.str()) <= most ? "met" : "MISSED");
  }
}

}  // namespace layerlint::bench
