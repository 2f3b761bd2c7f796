#pragma once

#include <string>
#include <string_view>

#include "support/paths.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

constexpr std::string_view kCoreNotUi = "forbid: {from: core/**, to: ui/**}";

/// A project with one rule, `r`. Every .cpp file is compiled, and every header has a guard on its
/// line 1.
class TangledProject : public Project {
 public:
  explicit TangledProject(const Files& files, std::string_view rule = kCoreNotUi) {
    setRule(rule);
    for (const auto& [name, text] : files) {
      write(name, isHeaderPath(name) ? "#pragma once\n" + text : text);
      if (isSourcePath(name)) compile(name, "-I.");
    }
  }

  void setRule(std::string_view rule, std::string_view more = {}) const {
    write("layerlint.yaml", concat("version: 1\nrules: [{name: r, ", rule, "}]\n", more));
  }
};

/// A header that cannot move, since it includes another of its layer.
inline Files withWindow(Files files) {
  files.insert(files.end(), {{"geo/point.h", "struct Point { int x; };\n"},
                             {"ui/colour.h", "struct Colour { int rgb; };\n"},
                             {"ui/window.h",
                              "#include \"geo/point.h\"\n#include \"ui/colour.h\"\n"
                              "class Window { public: Point at; Colour tint; };\nvoid show();\n"}});
  return files;
}

inline const std::string kWindow = "#include \"ui/window.h\"\n";

}  // namespace layerlint::test
