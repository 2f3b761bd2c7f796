#pragma once

#include <string>
#include <string_view>

#include "support/project.h"

namespace layerlint::test {

/// A project that real CMake configures in its folder `build`, with this build as the package.
class CMakeProject : public Project {
 public:
  using Project::Project;

  /// Writes CMakeLists.txt: project(), find_package(layerlint), and then `body`.
  void describe(std::string_view body, std::string_view languages = "CXX") const;

  /// Throws if it fails.
  void configure(const Arguments& extra = {}, const std::string& generator = "Ninja") const;
  ProcessResult tryConfigure(const Arguments& extra = {},
                             const std::string& generator = "Ninja") const;

  /// With stderr after stdout in `output`.
  ProcessResult build(const std::string& target) const;

  /// The lines of a build's output that begin with the root, without it.
  std::string diagnosticsIn(const ProcessResult& result) const;
};

}  // namespace layerlint::test
