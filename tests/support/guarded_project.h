#pragma once

#include <string>

#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

/// A project whose one rule keeps ref/ from reaching tosa/Map.hpp.
class GuardedProject : public Project {
 public:
  explicit GuardedProject(const Files& files = {}, std::string_view folderName = "project")
      : Project(files, folderName) {
    write("tosa/Map.hpp", "#pragma once\n");
    write("layerlint.yaml",
          "version: 1\n"
          "layers: {ref: ref/**, tosa: tosa/**}\n"
          "rules: [{name: apart, forbid: {from: ref, to: tosa}}]\n"
          "checks: {missing-guard: off}\n");
  }

  /// The rule's finding at "ref/a.cpp:1:10", as it is printed.
  static std::string errorAt(std::string_view place) {
    return concat(place, ": error: 'ref' must not reach 'tosa': ends at tosa/Map.hpp [apart]\n");
  }
};

/// The forbidden include, under a condition.
inline std::string includeIf(std::string_view condition) {
  return concat("#if ", condition, "\n#include <Map.hpp>\n#endif\n");
}

}  // namespace layerlint::test
