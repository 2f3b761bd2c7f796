#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "support/paths.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {

/// Every source is compiled. `rules` is what follows `version: 1`.
class StyledProject : public Project {
 public:
  StyledProject(std::string_view rules, const Files& files,
                std::string_view flags = "-Isrc -Iinclude")
      : Project(files) {
    write("layerlint.yaml", concat("version: 1\n", rules, '\n'));
    for (const auto& [name, text] : files) {
      if (isSourcePath(name)) compile(name, flags);
    }
  }
};

inline std::string guarded(std::string_view macro) {
  return concat("#ifndef ", macro, "\n#define ", macro, "\nint f();\n#endif\n");
}

/// The first file after --fix, which must leave no finding.
inline std::string fixedFirst(std::string_view rules, const Files& files) {
  const StyledProject project(rules, files);
  const ProcessResult result = project.scan({"--fix"});
  EXPECT_EQ(result.output, "") << result.errors;
  return project.read(files.front().first);
}

/// What --fix says. It must leave the first file as it is.
inline std::string whyUnfixed(std::string_view rules, const Files& files) {
  const StyledProject project(rules, files);
  const ProcessResult result = project.scan({"--fix"});
  EXPECT_EQ(project.read(files.front().first), files.front().second);
  return result.errors;
}

}  // namespace layerlint::test
