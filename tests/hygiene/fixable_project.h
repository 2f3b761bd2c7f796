#pragma once

#include <string>
#include <string_view>

#include "support/paths.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

constexpr char kFixableRules[] =
    "version: 1\nextends: [hygiene]\nchecks: {parent-include: warning}\n";
constexpr char kOnce[] = "#pragma once\n";
constexpr char kPlain[] = "int a();\n";

/// Every check that has a fix is on, and every .cpp file is compiled.
class FixableProject : public Project {
 public:
  explicit FixableProject(const Files& files, std::string_view flags = "-I.") : Project(files) {
    write("layerlint.yaml", kFixableRules);
    write("idle.cpp", "");
    compile("idle.cpp");
    for (const auto& [name, text] : files) {
      if (extensionOf(name) == ".cpp") compile(name, flags);
    }
  }

  /// Adds a command whose source includes the header, since only then can a fix be proved.
  void addReaderOf(std::string_view header, std::string_view flags = {}) {
    const std::string source = concat("reader", ++readers_, ".cpp");
    write(source, concat("#include \"", header, "\"\n"));
    compile(source, flags);
  }

 private:
  int readers_ = 0;
};

}  // namespace layerlint::test
