#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "pipeline/options.h"

namespace layerlint::cli {

enum ExitCode { kPassed = 0, kFailed = 1, kCouldNotCheck = 2 };

/// An option or, if its name has no dash, a positional argument.
struct Flag {
  std::string names;  ///< "-o,--output"
  std::string value;  ///< What --help calls its value: "FILE".
  std::string help;
  /// Receives the value. A vector makes the option repeatable.
  std::variant<bool*, unsigned*, std::string*, std::vector<std::string>*> target;
  std::vector<std::string> choices;
  bool required = false;
};

class Subcommand {
 public:
  virtual ~Subcommand() = default;

  /// The flags point into this object, and are filled in before run().
  virtual std::vector<Flag> flags() = 0;

  /// Returns the exit code. An Error that it throws is printed, and means exit 2.
  virtual int run() = 0;
};

/// The flags that say what to analyse.
std::vector<Flag> pipelineFlags(Options& options);

std::unique_ptr<Subcommand> makeCheckCommand();
std::unique_ptr<Subcommand> makeBaselineCommand();
std::unique_ptr<Subcommand> makeGraphCommand();
std::unique_ptr<Subcommand> makeDoxyfileCommand();
std::unique_ptr<Subcommand> makeCompletionCommand();
std::unique_ptr<Subcommand> makeManCommand();

}  // namespace layerlint::cli
