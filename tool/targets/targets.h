#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

using TargetId = std::uint32_t;

struct Target {
  enum class Kind : std::uint8_t {
    Executable,  ///< Or a MODULE library: nothing can link it.
    Library,     ///< Static, shared or object.
    Interface,   ///< Or imported: this build compiles nothing for the target.
  };

  std::string name;
  Kind kind = Kind::Library;
  /// The folder of its CMakeLists.txt. All paths are real.
  std::string folder;
  std::vector<std::string> files;            ///< The sources and headers that it lists.
  std::vector<std::string> exportedFolders;  ///< The include folders that it gives to its users.
  std::vector<TargetId> links;               ///< The targets that its own files may use.
  std::vector<TargetId> publicLinks;         ///< The targets that its users may use as well.
  std::vector<TargetId> parts;               ///< The object libraries among its sources.
  /// Besides `links` or `publicLinks`, it has a link that only CMake can evaluate.
  bool hasUnknownLink = false;
  bool hasUnknownPublicLink = false;
};

/// CMake's targets, as layerlint_add_target wrote them into the build folders.
class Targets {
 public:
  Targets() = default;
  explicit Targets(std::vector<Target> targets) : targets_(std::move(targets)) {}

  /// By TargetId.
  const std::vector<Target>& all() const { return targets_; }

  /// Sorted. Empty if no build folder describes its targets.
  std::vector<std::string> names() const;

  /// kNone if there is no target of that name.
  TargetId find(std::string_view name) const;

 private:
  std::vector<Target> targets_;
};

/// Throws Error if a folder has a description that cannot be read.
Targets loadTargets(const std::vector<std::string>& buildFolders);

}  // namespace layerlint
