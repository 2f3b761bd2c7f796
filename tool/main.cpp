#include "cli/command_line.h"
#include "support/interrupt.h"
#include "support/process.h"

int main(int argc, char** argv) {
  layerlint::growHeapInLargeSteps();
  layerlint::cleanUpOnInterrupt();
  return layerlint::cli::runCommandLine({argv + 1, argv + argc});
}
