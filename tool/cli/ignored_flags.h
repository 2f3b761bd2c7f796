#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/command.h"
#include "cli/outputs.h"

namespace layerlint::cli {

/// The options of `check` that another command accepts and ignores, so that one list of options
/// serves both.
class IgnoredFlags {
 public:
  /// Adds the options that `flags` lacks.
  void addTo(std::vector<Flag>& flags) {
    std::vector<Flag> ignored = outputFlags(output_);
    ignored.push_back({"--shard", "I/N", "", &shard_});
    for (const char* name : {"--stats", "--warnings-as-errors", "--warnings-only"}) {
      ignored.push_back({name, "", "", &isSet_});
    }
    for (const Flag& own : flags) {
      std::erase_if(ignored, [&](const Flag& flag) { return flag.names == own.names; });
    }
    for (Flag& flag : ignored) {
      flag.help = "Ignored, so that the options of 'check' can be given as they are";
      flags.push_back(std::move(flag));
    }
  }

 private:
  OutputOptions output_;
  std::string shard_;
  bool isSet_ = false;
};

}  // namespace layerlint::cli
