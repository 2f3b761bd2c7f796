#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "cli/command.h"

namespace layerlint::cli {

struct SubcommandEntry {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Subcommand> (*make)();
};

/// The first is the one that runs when none is named.
std::span<const SubcommandEntry> subcommands();

}  // namespace layerlint::cli
