#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "commands/build_description.h"
#include "commands/compilers/toolchain.h"
#include "graph/project_snapshot.h"

namespace layerlint {

/// The commands, and what their compilers add.
struct BuildModel {
  /// Its last set of flags belongs to no command: it is lent where no command's will do.
  BuildDescription build;
  std::vector<Toolchain> toolchains;
  std::vector<std::uint32_t> toolchainOfFlags;
  std::uint64_t buildHash = 0;

  /// Reads the databases and asks the compilers, as far as they have changed. Returns whether the
  /// plan has; if not, references into it stay good. `spareFolders` are for the last set of flags.
  /// Throws Error.
  bool update(const std::vector<std::string>& databases, const std::vector<std::string>& trusted,
              const std::vector<std::string>& spareFolders, unsigned jobs);

  /// For each set of flags, a hash of it and of its toolchain.
  std::vector<std::uint64_t> flagKeys() const;
  /// Changes whenever a command or a toolchain does.
  std::uint64_t key() const;

  /// Every folder that a command names, in the order of first use.
  std::vector<std::string> includeFolders() const;
  void describeMacros(ProjectSnapshot& snapshot) const;

  void fields(auto& visit) { visit(build, toolchains, toolchainOfFlags, buildHash); }
};

}  // namespace layerlint
