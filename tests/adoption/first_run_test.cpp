// What `init` finds out about a project, and that plain `layerlint` is quiet afterwards.
#include <gmock/gmock.h>

#include <string>

#include "support/ends.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// No build, no CMake, and a header without a guard.
class FirstRun : public testing::Test {
 protected:
  std::string rules() const { return project_.read("layerlint.yaml"); }

  void expectQuiet() const {
    const ProcessResult result = project_.run();
    EXPECT_THAT(result, Ends(0, "0 errors, 0 warnings"));
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, Not(HasSubstr("matches no file")));
  }

  void git(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"git", "-c", "user.name=t", "-c", "user.email=t@test"});
    project_.tool(arguments);
  }

  Project project_{
      {{"src/app/main.cpp",
        "#include \"config.h\"\n#include <api.h>\n#include <time.h>\n#include <util/time.h>\n"},
       {"src/util/time.h", "int now();\nstruct Time {};\n"},
       {"sdk/include/api.h", "#pragma once\n"},
       {"demo/config.h", "#pragma once\n"}}};
};

TEST_F(FirstRun, FindsIncludeFoldersAndPutsWarningsInTheBaseline) {
  const ProcessResult result = project_.run({"init", "-DNDEBUG"});
  EXPECT_THAT(result, Ends(0, "Found by missing-guard: 1 place, listed in layerlint.baseline"));
  EXPECT_THAT(result.output, HasSubstr("\n  layerlint\n"));
  EXPECT_THAT(result.output, Not(HasSubstr("CMakeLists.txt")));
  // Neither src/util, which would hide <time.h>, nor demo, for a config.h that may be generated.
  EXPECT_THAT(rules(), HasSubstr("settings:\n  no-build:\n    include: [sdk/include, src]\n"
                                 "    define: NDEBUG\n  baseline: layerlint.baseline\n"));
  expectQuiet();
  project_.write("src/util/more.h", "struct More {};\n");
  EXPECT_THAT(project_.run(), Ends(0, "src/util/more.h has no include guard"));
}

TEST_F(FirstRun, LeavesOutMocksOfWhatTheSystemsHeadersInclude) {
  project_.write("kernel/include/linux/errno.h", "#pragma once\n");
  project_.write("kernel/include/linux/slab_mock.h", "#pragma once\n");
  project_.write("kernel/module.cpp", "#include <linux/slab_mock.h>\n");
  project_.write("src/app/io.cpp", "#include <errno.h>\n");
  EXPECT_THAT(project_.scan({"init", "-o", "-"}), Ends(0, "include: [sdk/include, src]\n"));
}

TEST_F(FirstRun, WritesItsBaselineBesideOneThatIsThere) {
  project_.write("layerlint.baseline", "older");
  EXPECT_THAT(project_.scan({"init"}), Ends(0, "listed in layerlint-2.baseline"));
  EXPECT_EQ(project_.read("layerlint.baseline"), "older");
  expectQuiet();
}

TEST_F(FirstRun, SaysHowToUseWhatTheBuildMakesOfADoxyfileTemplate) {
  project_.write("docs/Doxyfile.in", "INPUT = @SOURCES@\n");
  project_.write("build/docs/Doxyfile", "INPUT = src\n");
  project_.compile("src/app/main.cpp", "-Isrc -Isdk/include -Idemo");
  const ProcessResult result = project_.run({"init"});
  EXPECT_THAT(result, Ends(0, "docs/Doxyfile.in is a template"));
  EXPECT_THAT(result.output, HasSubstr("put 'doxygen: build/docs/Doxyfile' in the settings"));
}

TEST_F(FirstRun, TurnsOffWhatFailsIfItCanWriteNoBaseline) {
  const ProcessResult result = project_.scan({"init", "-o", "-"});
  EXPECT_THAT(result, Ends(0, "  missing-guard: off  # 1 finding today\n"));
  EXPECT_FALSE(isFolder(project_.path(".cache")));
  project_.write("layerlint.yaml", result.output);
  expectQuiet();
}

TEST_F(FirstRun, TurnsOnTheConventionsThatTheCodeFollows) {
  Project project;
  for (const std::string name : {"IO", "DB", "UI"}) {
    const std::string path = "acme/" + lowerCase(name);
    project.write(concat("src/", path, ".h"),
                  concat("#ifndef ACME_", name, "_H\n#define ACME_", name, "_H\n#endif\n"));
    project.write(concat("src/", path, ".cpp"), concat("#include <", path, ".h>\n"));
  }
  ASSERT_THAT(project.scan({"init"}), Ends(0, "Wrote"));
  EXPECT_THAT(project.read("layerlint.yaml"), HasSubstr("\n  own-header-first: error\n"));
  EXPECT_THAT(project.run(), Ends(0, "0 errors, 0 warnings"));
  project.write("src/acme/io.h", "#ifndef IO_H\n#define IO_H\n#include \"db.h\"\n#endif\n");
  const ProcessResult result = project.run();
  EXPECT_THAT(result, Ends(1, "[guard-name]"));
  EXPECT_THAT(result, Ends(1, "[include-style]"));
}

TEST_F(FirstRun, DoesWithoutAMissingDoxygen) {
  project_.write("Doxyfile", "INPUT = src\n");
  project_.write("../bin/nothing", "");
  EXPECT_THAT(runProcess({.arguments = {buildPath("bin/layerlint"), "init"},
                          .folder = project_.root(),
                          .environment = {"PATH=" + project_.path("../bin")}}),
              Ends(0, "Doxygen is not installed, so the settings say 'doxygen: off'"));
  EXPECT_THAT(rules(), HasSubstr("  doxygen: off\n"));
}

TEST_F(FirstRun, UsesTheProjectsDoxyfileIfThatWorks) {
  project_.write("Doxyfile.in", "INPUT = @SOURCES@\n");
  project_.write("docs/Doxyfile", "INPUT = nowhere\n");
  const ProcessResult result = project_.run({"init", "-o", "-"});
  EXPECT_THAT(result, Ends(0, "docs/Doxyfile is not used: "));
  EXPECT_THAT(result.output, Not(HasSubstr("doxygen:")));

  project_.write("docs/Doxyfile", "INPUT = src sdk\nRECURSIVE = YES\n");
  project_.compile("src/app/main.cpp", "-Isrc -Isdk/include", "out");
  ASSERT_THAT(project_.run({"init", "-p", project_.path("out")}), Ends(0, "own docs/Doxyfile"));
  EXPECT_THAT(rules(), HasSubstr("  build: out\n  doxygen: docs/Doxyfile\n"));
  expectQuiet();
}

TEST_F(FirstRun, KnowsVendoredCode) {
  for (const char* folder : {"sub", "tree", "copied", "package", "plugin"}) {
    project_.write(std::string("libs/") + folder + "/x.h", "#pragma once\n");
  }
  project_.write("LICENSE", "Ours.\n");
  project_.write("libs/copied/COPYING", "Theirs.\n");
  project_.write("libs/package/License.txt", "\xEF\xBB\xBFOurs.\r\n");
  project_.write("libs/plugin/LICENSE", "Another, but it uses the project.\n");
  project_.write("libs/plugin/x.cpp", "#include <util/time.h>\n");
  project_.write(
      ".gitmodules",
      "[submodule \"a b\"]\n\tpath = libs/sub\n[submodule \"c\"]\n\tpath = libs/absent\n");
  git({"init", "-q"});
  git({"commit", "-q", "--allow-empty", "-m", "Add it\n\ngit-subtree-dir: libs/tree"});
  git({"commit", "-q", "--allow-empty", "-m", "Add it\n\ngit-subtree-dir: libs/gone"});
  ASSERT_THAT(project_.scan({"init"}), Ends(0, "Wrote"));
  EXPECT_THAT(rules(), HasSubstr("  files:\n    - libs/absent/**  # a submodule\n"
                                 "    - libs/copied/**  # has its own licence\n"
                                 "    - libs/sub/**  # a submodule\n"
                                 "    - libs/tree/**  # a subtree\n\n"));
  expectQuiet();
}

}  // namespace
}  // namespace layerlint::test
