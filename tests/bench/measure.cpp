#include "bench/measure.h"

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>

#include "support/error.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

/// Linux counts the peak of a process as that of each child that it starts.
void forgetOwnPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

}  // namespace

std::vector<Figure> race(const std::vector<Contender>& contenders, const std::string& folder,
                         int rounds) {
  std::vector<Figure> figures(contenders.size());
  std::vector<std::vector<double>> times(contenders.size());
  std::vector<std::vector<double>> cpuTimes(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      const auto& [command, prepare, patience, ownFolder, input, exitCode] = contenders[index];
      if (prepare) prepare();
      forgetOwnPeakMemory();
      const auto start = std::chrono::steady_clock::now();
      const ProcessResult result = runProcess({.arguments = command,
                                               .folder = ownFolder.empty() ? folder : ownFolder,
                                               .input = input,
                                               .timeoutSeconds = patience});
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      const bool foundErrors = result.exitCode == 1 && fileName(command[0]) == "layerlint";
      figures[index].wasStopped = patience != 0 && taken.count() >= patience;
      const bool didItsJob =
          exitCode ? result.exitCode == *exitCode : result.failure.empty() || foundErrors;
      if (!didItsJob && !figures[index].wasStopped) {
        throw Error(concat(join(command, " "), ' ',
                           result.failure.empty() ? "passed" : result.failure, '\n',
                           result.output.substr(0, 2000), result.errors.substr(0, 2000)));
      }
      times[index].push_back(taken.count());
      cpuTimes[index].push_back(result.cpuSeconds);
      figures[index].megabytes = std::max(figures[index].megabytes, result.peakBytes / 1e6);
      figures[index].errors = result.errors;
    }
  }
  for (std::size_t index = 0; index < contenders.size(); ++index) {
    std::ranges::sort(times[index]);
    figures[index].seconds = times[index][times[index].size() / 2];
    std::ranges::sort(cpuTimes[index]);
    figures[index].cpuSeconds = cpuTimes[index][cpuTimes[index].size() / 2];
  }
  return figures;
}

void printRow(const std::string& what, double own, double beside, const char* unit, double target,
              bool isCeiling) {
  const double ratio = isCeiling ? own / beside : beside / own;
  const bool isMet = isCeiling ? ratio <= target : ratio >= target;
  std::printf("%-46s %9.1f %-2s beside %9.1f %-2s %6.2fx %-7s", what.c_str(), own, unit, beside,
              unit, ratio, isCeiling ? "as much" : "faster");
  if (target > 0)
    std::printf("  (%s %gx: %s)", isCeiling ? "at most" : "at least", target,
                isMet ? "met" : "MISSED");
  std::printf("\n");
  std::fflush(stdout);
}

}  // namespace layerlint::bench
