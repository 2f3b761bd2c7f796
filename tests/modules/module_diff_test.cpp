#include <gmock/gmock.h>

#include "diff/git_project.h"
#include "modules/modular_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ModuleDiff : public testing::Test {
 protected:
  void SetUp() override {
    runGit(project, {"init", "--quiet"});
    commitEverything(project);
  }

  const ModularProject project{
      {{".gitignore", "/build/\n"},
       {"core/core.cppm", "export module core;\nimport log;\n"},
       {"core/core.cpp", "module core;\n"},
       {"ui/ui.cppm", "module;\n#include \"ui/big.h\"\nexport module ui;\n"},
       {"ui/big.h", "#pragma once\n// " + std::string(1000, 'x') + '\n'},
       {"util/log.cppm", "module;\n#include \"util/level.h\"\nexport module log;\n"},
       {"util/level.h", "#pragma once\n"}},
      "layers: {core: core/**, ui: 'module:ui', util: util/**}\n"
      "rules: [{name: r, forbid: {from: core, to: ui}}]"};
};

TEST_F(ModuleDiff, ANewImportIsANewEdgeAndANewFindingButBringsNoBytes) {
  const std::string line = "import ui;\n";
  project.write("util/log.cppm", project.read("util/log.cppm") + line);
  const ProcessResult result = project.scan({"diff", "main", "--format", "json"});
  EXPECT_EQ(result.exitCode, 1);
  const JsonOutput diff(result);
  EXPECT_THAT(diff.rows("edges.added", {"from", "to"}), ElementsAre("util ui"));
  EXPECT_THAT(diff.rows("findings.new", {"rule"}), ElementsAre("r"));
  EXPECT_EQ(std::stoul(diff.text("bytes.after")) - std::stoul(diff.text("bytes.before")),
            line.size());
  EXPECT_THAT(project.scan({"--since", "main"}).output, HasSubstr("imports ui/ui.cppm"));
}

TEST_F(ModuleDiff, AnImportThatIsRemovedTakesItsEdgeWithIt) {
  project.write("core/core.cppm", "export module core;\n");
  const JsonOutput diff(project.scan({"diff", "main", "--format", "json"}));
  EXPECT_THAT(diff.rows("edges.removed", {"from", "to"}), ElementsAre("core util"));
  EXPECT_THAT(diff.rows("edges.added", {"from", "to"}), IsEmpty());
}

TEST_F(ModuleDiff, AHeaderOfAModuleAffectsAllThatImportIt) {
  project.write("util/level.h", "#pragma once\nenum Level {};\n");
  EXPECT_EQ(project.scan({"affected", "--since", "main"}).output,
            "core/core.cpp\ncore/core.cppm\nutil/log.cppm\n");
}

}  // namespace
}  // namespace layerlint::test
