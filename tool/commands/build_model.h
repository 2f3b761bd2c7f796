#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "commands/build_description.h"
#include "commands/compilers/toolchain.h"
#include "graph/project_snapshot.h"

namespace layerlint {

/// The compile commands, and the toolchain of each.
struct BuildModel {
  /// The last of its flag sets belongs to no command: it holds the default flags, for files that
  /// can borrow no command's.
  BuildDescription build;
  std::vector<Toolchain> toolchains;
  std::vector<std::uint32_t> toolchainOfFlags;
  std::uint64_t buildHash = 0;
  std::vector<std::string> addedMacros;

  /// Reads the databases and probes the compilers, as far as they have changed. Returns whether the
  /// model has changed; if not, references into it stay valid. `defaultFolders` are the include
  /// folders of the default flags, and `macros` are -D options for all flags. Throws Error.
  bool update(const std::vector<std::string>& databases, const std::vector<std::string>& trusted,
              const std::vector<std::string>& defaultFolders,
              const std::vector<std::string>& macros, unsigned jobs);

  /// For each flag set, a hash of the flags and their toolchain. Given a `root`, include folders
  /// and macros count by portablePath and portableMacro.
  std::vector<std::uint64_t> flagKeys(std::string_view root = {}) const;
  /// Changes whenever a command or a toolchain does.
  std::uint64_t key() const;

  /// Every folder that a command names, in the order of first use.
  std::vector<std::string> includeFolders() const;
  void describeMacros(ProjectSnapshot& snapshot) const;

  void fields(auto& visit) { visit(build, toolchains, toolchainOfFlags, buildHash, addedMacros); }
};

}  // namespace layerlint
