#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace layerlint::bench {

struct Figure {
  double seconds = 0;
  double cpuSeconds = 0;
  double megabytes = 0;
  bool wasStopped = false;
  std::string errors;  ///< What the last run printed on stderr.
};

struct Contender {
  std::vector<std::string> command;
  std::function<void()> prepare;  ///< Before each run, untimed.
  unsigned patienceSeconds = 0;   ///< After so long it is stopped, and that counts as its time.
  std::string folder;             ///< In place of the race's.
  std::string input;
  std::optional<int> exitCode;  ///< Default: 0, or 1 from layerlint.
};

/// Runs the contenders in turn, `rounds` times, so that a busy moment hits them alike. Gives each
/// one's median times and highest memory. Throws if one cannot do its job.
std::vector<Figure> race(const std::vector<Contender>& contenders, const std::string& folder,
                         int rounds);

/// One line of the table. The speed-up is to be at least `target`; if `isCeiling`, the share at
/// most.
void printRow(const std::string& what, double own, double beside, const char* unit, double target,
              bool isCeiling = false);

}  // namespace layerlint::bench
