// `settings` in the rules file, and checking without a build.
#include <gmock/gmock.h>

#include <string_view>

#include "lsp/editor.h"
#include "support/ends.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// core/a.cpp reaches the UI only with both the include folder and the macro.
class Settings : public testing::Test {
 protected:
  void set(std::string_view settings) const {
    project_.write("layerlint.yaml",
                   concat("version: 1\nsettings: {", settings, "}\ninactive: off\n",
                          "rules: [{name: r, forbid: {from: core/**, to: ui/**}}]\n"));
  }

  ProcessResult runInCore(Arguments arguments = {}) const {
    arguments.insert(arguments.begin(), buildPath("bin/layerlint"));
    return runProcess({.arguments = arguments, .folder = project_.path("core")});
  }

  Project project_{{{"core/a.cpp", "#if GUI == 1\n#include <window.h>\n#endif\n"},
                    {"ui/window.h", "#pragma once\n" + std::string(987, '\n')}}};
};

TEST_F(Settings, StartAtTheRootAndYieldToFlags) {
  project_.compile("core/a.cpp", "-Iui -DGUI", "out/gui");
  project_.compile("core/a.cpp", "-Iui", "out/plain");
  set("build: out/gui, doxygen: off, baseline: known");
  EXPECT_THAT(runInCore(), Ends(2, "known' does not exist"));
  EXPECT_THAT(runInCore({"baseline"}), Ends(0, "recorded 1 finding"));
  EXPECT_THAT(project_.read("known"), HasSubstr("r in=core/a.cpp"));
  EXPECT_THAT(runInCore(), Ends(0, "1 in the baseline"));
  EXPECT_THAT(runInCore().errors, Not(HasSubstr("Doxygen")));
  EXPECT_THAT(runInCore({"--doxygen", "run"}), Ends(0, "Doxygen"));
  EXPECT_THAT(runInCore({"--no-baseline"}), Ends(1, "1 error"));
  EXPECT_THAT(project_.run({"--no-baseline", "-p", "out/plain"}), Ends(0, "0 errors"));
  EXPECT_THAT(project_.run({"--no-baseline", "--no-build"}), Ends(0, "0 commands"));
  EXPECT_THAT(project_.run({"known"}), Ends(0, "'known' bears on every file"));

  project_.write("ci.yaml", "version: 1\nextends: ./layerlint.yaml\nsettings: {build: out/plain}");
  EXPECT_THAT(project_.run({"--rules", "ci.yaml"}), Ends(0, "1 baseline entry is fixed"));
}

TEST_F(Settings, ReportTheirMistakesWithTheOthers) {
  project_.write("layerlint.yaml",
                 "version: 1\nsettings: {bild: x, no-build: {define: [-DX]}}\ninactive: of\n");
  const ProcessResult result = project_.run();
  EXPECT_THAT(result, Ends(2, "yaml:2:12: error: unknown key 'bild' in 'settings'; did you mean"));
  EXPECT_THAT(result.errors, HasSubstr("yaml:2:41: error: write each macro as NAME"));
  EXPECT_THAT(result.errors, HasSubstr("yaml:3:11: error"));
  EXPECT_THAT(project_.run({"doxyfile"}), Ends(2, "unknown key 'bild'"));
  set("build: out");
  EXPECT_THAT(project_.run(), Ends(2, "yaml:2:19: error: no compile_commands.json at 'out'"));
  set("no-build: {include: iu}, doxygen: off");
  EXPECT_THAT(project_.run(), Ends(0, "the include folder 'iu' in the settings does not exist"));
}

TEST_F(Settings, ReachTheEditorWhenTheyAreSaved) {
  set("no-build: {include: ui, define: GUI}, doxygen: off");
  Editor editor(project_, {});
  EXPECT_THAT(marksOf(editor.start().open("core/a.cpp")), testing::ElementsAre("1:9-1:19 r"));
  set("no-build: {include: ui}, doxygen: off");
  editor.client.replaceLines(editor.uri("core/a.cpp"), 3, 3, "int a;\n");
  editor.awaitMarks("core/a.cpp", {});
}

TEST_F(Settings, NoBuildServesEveryCommand) {
  set("doxygen: off");
  EXPECT_THAT(project_.run(), Ends(2, "to check without a build, pass --no-build"));
  EXPECT_THAT(project_.run({"--no-build", "-Iui", "-DGUI"}), Ends(1, "1 error"));
  EXPECT_THAT(project_.run({"--no-build", "-Iui", "-D", "GUI=2"}), Ends(0, "0 errors"));
  EXPECT_THAT(project_.run({"--no-build", "-D", "1"}), Ends(2, "-D takes NAME or NAME=value"));
  EXPECT_THAT(project_.run({"doctor", "--no-build", "-DGUI"}),
              Ends(0, "core/a.cpp:2:10: <window.h> (1 include)"));
  EXPECT_FALSE(isFolder(project_.path(".cache")));

  set("no-build: {include: [ui], define: [GUI=1]}, doxygen: off");
  EXPECT_THAT(runInCore(), Ends(1, "1 error"));
  EXPECT_THAT(runInCore({"--stats"}).errors, Not(HasSubstr("files scanned")));
  EXPECT_THAT(runInCore({"-DGUI=0"}), Ends(0, "0 errors"));
  EXPECT_THAT(runInCore({"cost"}), Ends(0, "        1    1.0 kB  ui/window.h\n"));
  EXPECT_THAT(runInCore({"doxyfile"}), Ends(0, "GUI=1"));
  EXPECT_THAT(runInCore({"why", "core/**", "ui/**"}).output, Not(HasSubstr("inactive")));
  project_.tool({"git", "init", "-q"});
  EXPECT_THAT(project_.tool({"git", "status", "--porcelain"}).output, Not(HasSubstr(".cache")));

  project_.compile("core/a.cpp");
  EXPECT_THAT(project_.run(), Ends(1, "0 commands"));
  EXPECT_THAT(project_.run({"-p", "build"}), Ends(0, "1 command"));
  EXPECT_THAT(project_.run({"-p", "build", "-DGUI"}), Ends(2, "drop -D, or add --no-build"));
}

TEST(PrintedNames, CanBeGivenBack) {
  const Project project({{"src/a/a.h", "#pragma once\n"},
                         {"src/b/b.h", "#pragma once\n"},
                         {"src/c/c.cpp", "#include \"../a/a.h\"\n"},
                         {"main.cpp", ""},
                         {"layerlint.yaml", R"(version: 1
settings: {no-build: true, doxygen: off}
layers: {cli: src/b/**, node: src/a/**, m: "src/{n}/**", both: [cli, node]}
rules: [{name: r, forbid: {from: src/c/, to: [cli, node]}}])"}});
  EXPECT_THAT(project.run(), Ends(1, "'src/c/' must not reach 'node': ends at src/a/a.h"));
  const auto filesOf = [&](const std::string& set) { return project.run({"files", set}).output; };
  EXPECT_EQ(filesOf("m (a)"), "src/a/a.h: in the layer 'm' (a): matches src/{n}/**\n");
  EXPECT_EQ(filesOf("'m' (a)"), filesOf("m (a)"));
  EXPECT_EQ(filesOf("both, !src/b/**"),
            "src/a/a.h: in the layer 'both': in the layer 'node': matches src/a/**\n");
  EXPECT_EQ(filesOf("(no layer)"), "main.cpp: counts as (no layer)\n");
  EXPECT_EQ(filesOf("src/c/c"), "src/c/c.cpp: matches src/c/c.*\n");
  EXPECT_THAT(project.run({"why", "m (c)", "cli, node"}), Ends(0, "includes src/a/a.h"));
  EXPECT_THAT(project.run({"files", "m (zzz)"}), Ends(2, "has captured no name 'zzz'"));
}

}  // namespace
}  // namespace layerlint::test
