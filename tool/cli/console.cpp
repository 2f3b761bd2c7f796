#include "cli/console.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/paths.h"
#include "support/streams.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::string_view kEraseLine = "\r\x1b[K";

void writeStderr(std::string_view text) {
  // There is nowhere left to report a failure.
  [[maybe_unused]] const bool written = writeTo(StandardStream::Error, text);
}

}  // namespace

void writeResult(const std::string& file, std::string_view text) {
  if (!file.empty() && file != "-") {
    writeOutput(file, text);
  } else if (!writeTo(StandardStream::Output, text)) {
    throw Error(concat("cannot write to standard output: ", std::strerror(errno),
                       "; send it somewhere that takes all of it, or use -o FILE"));
  }
}

void printStatus(std::string_view line) {
  writeStderr(concat("layerlint: ", printable(line), '\n'));
}

void printNotices(const std::vector<std::string>& notices) {
  for (const std::string& notice : notices) printStatus(concat("note: ", notice));
}

void printError(const Error& error, std::string_view root) {
  for (const auto& [location, message] : error.problems()) {
    std::string place(location.path.empty() ? "layerlint" : pathFrom(root, location.path));
    if (location.position.line != 0) {
      place += concat(':', location.position.line, ':', location.position.column);
    }
    writeStderr(concat(printable(place), ": error: ", printable(message), '\n'));
  }
}

ProgressLine::ProgressLine()
    : start_(Clock::now()),
      nextUpdate_(start_ + std::chrono::milliseconds(300)),
      monitor_(isTerminal(StandardStream::Error)
                   ? Monitor::ProgressHandler([this](auto... state) { show(state...); })
                   : nullptr,
               [this](std::string_view note) {
                 clear();
                 printStatus(concat("note: ", note));
               }) {}

void ProgressLine::show(std::string_view activity, std::size_t done, std::size_t total) {
  // A step of unknown length reports only once, so it is shown at once.
  if (total != 0 && Clock::now() < nextUpdate_) return;
  nextUpdate_ = Clock::now() + std::chrono::milliseconds(100);
  visible_ = true;
  writeStderr(concat(kEraseLine, "layerlint: ", activity,
                     total == 0 ? "..." : concat(' ', done, '/', total)));
}

void ProgressLine::clear() {
  if (visible_) writeStderr(kEraseLine);
  visible_ = false;
}

void ProgressLine::printStatistics() {
  clear();
  auto seconds = monitor_.seconds();
  seconds.emplace_back("total", std::chrono::duration<double>(Clock::now() - start_).count());
  for (const auto& [name, taken] : seconds) {
    std::fprintf(stderr, "layerlint: stats: %10.1f ms  %s\n", taken * 1000,
                 printable(name).c_str());
  }
  for (const auto& [name, amount] : monitor_.counts()) {
    std::fprintf(stderr, "layerlint: stats: %10zu     %s\n", amount, printable(name).c_str());
  }
}

}  // namespace layerlint::cli
