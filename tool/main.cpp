#include "cli/command_line.h"
#include "support/interrupt.h"

int main(int argc, char** argv) {
  layerlint::cleanUpOnInterrupt();
  return layerlint::cli::runCommandLine({argv + 1, argv + argc});
}
