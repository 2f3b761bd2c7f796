// Whose a file is, with real CMake: undeclared-link, target sets, `owners` and `layerlint files`.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/cmake_project.h"
#include "support/ends.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Owners : public testing::Test {
 protected:
  /// A file below src/ that includes the others, which are named from there too.
  void add(const std::string& name, const std::vector<std::string>& includes = {}) {
    std::string text = name.ends_with(".h") ? "#pragma once\n" : "";
    for (const std::string& header : includes) text += concat("#include <", header, ">\n");
    project_.write("src/" + name, text);
  }

  void configure(std::string_view targets) {
    project_.write("src/CMakeLists.txt", targets);
    project_.describe("include_directories(src)\nadd_subdirectory(src)\nlayerlint_add_target(l)");
    project_.configure();
  }

  void setRules(std::string_view more) {
    project_.write("layerlint.yaml", concat("version: 1\n", more));
  }

  /// `util` has a folder of its own. `cli` has sources here and there.
  void configureScatteredLibraries() {
    for (const char* name : {"span.h", "compat/compat.h", "compat/stdin.h", "util/time.h",
                             "util/macros.h", "util/win.h", "util/qt/style.h"}) {
      add(name);
    }
    add("util/time.cpp", {"util/time.h", "compat/compat.h", "span.h"});
    add("util/win.cpp", {"util/win.h"});
    add("util/qt/window.cpp");
    add("compat/stdin.cpp", {"compat/stdin.h", "span.h"});
    add("client.cpp", {"util/time.h"});
    configure(R"(
      add_library(util util/time.cpp)
      add_library(cli compat/stdin.cpp client.cpp)
      target_link_libraries(cli PRIVATE util))");
  }

  CMakeProject project_{{{"layerlint.yaml", "version: 1\n"}}};
};

TEST_F(Owners, AreKnownByEvidenceOrNotAtAll) {
  configureScatteredLibraries();
  setRules("rules: [{name: r, order: ['target:cli', 'target:util']}]");
  EXPECT_THAT(project_.scan(), Ends(0, "0 errors, 0 warnings"));
  const ProcessResult util = project_.scan({"files", "target:util"});
  EXPECT_EQ(util.output,
            "src/util/macros.h: in src/util/, the folder of target 'util'\n"
            "src/util/time.cpp: listed by target 'util'\n"
            "src/util/time.h: implemented by src/util/time.cpp of target 'util'\n"
            "src/util/win.cpp: no known owner, but only target 'util' could claim it\n"
            "src/util/win.h: no known owner, but only target 'util' could claim it\n");
  EXPECT_THAT(util.errors, HasSubstr("could claim 3 more files, such as src/compat/compat.h"));
  EXPECT_EQ(
      project_.scan({"files", "src/span.h"}).output,
      "src/span.h: matches src/span.h; no known owner: targets 'util', 'cli' could claim it\n");
  EXPECT_THAT(project_.scan({"files", "cli", "--format", "json"}).output,
              HasSubstr("\"owners\": [\n        \"cli\"\n"));
}

TEST_F(Owners, RulesCoverAnotherPlatformsSourceButNoTestThatIsLeftOut) {
  configureScatteredLibraries();
  add("util/win.cpp", {"util/win.h", "compat/stdin.h"});
  add("util/time_test.cpp", {"compat/stdin.h"});
  setRules("rules: [{name: r, forbid: {from: 'target:util', to: 'target:cli'}}]");
  const ProcessResult result = project_.scan();
  EXPECT_THAT(result, Ends(1, "1 error, 0 warnings"));
  EXPECT_THAT(result.output, testing::StartsWith("src/util/win.cpp:2:10"));
  EXPECT_THAT(project_.scan({"files", "target:acme::cli"}), Ends(2, "did you mean 'cli'?"));
}

TEST_F(Owners, InTheRulesFileOverruleTheEvidence) {
  configureScatteredLibraries();
  setRules("owners: {cli: [src/span.h, src/util/time.h]}");
  const ProcessResult result = project_.scan();
  EXPECT_THAT(result.output, HasSubstr("target 'util' includes src/util/time.h of target 'cli', "
                                       "which it does not link: 2 includes in 1 file"));
  EXPECT_THAT(project_.scan({"files", "target:util"}).output, HasSubstr("macros.h"));
  EXPECT_THAT(project_.scan({"files", "target:cli"}).output,
              HasSubstr("src/span.h: 'owners' gives it to target 'cli'"));
  setRules("owners: {utl: src/span.h}\nchecks: {undeclared-link: off}");
  EXPECT_THAT(project_.scan(), Ends(2, "yaml:2:10: error: unknown target 'utl'; did you mean"));
  setRules("owners: {gui: {files: src/util/macros.h, optional: true}}");
  EXPECT_THAT(project_.scan({"files", "target:util"}).output, Not(HasSubstr("macros.h")));
  setRules("owners: {util: 'target:cli'}");
  EXPECT_THAT(project_.scan(), Ends(2, "takes only paths and globs"));
}

TEST_F(Owners, MayShareFilesInRules) {
  for (const char* name : {"shared", "high", "low"}) add(concat(name, ".h"));
  add("shared.cpp", {"shared.h"});
  add("high.cpp", {"high.h", "shared.h"});
  add("low.cpp", {"low.h", "shared.h"});
  configure("add_library(high high.cpp shared.cpp)\nadd_library(low low.cpp shared.cpp)");
  setRules(R"(layers: {high: "target:high", low: "target:low"}
rules:
  - {name: a, order: [high, low]}
  - {name: b, forbid: {from: low, to: high}}
  - {name: c, independent: [high, low]}
  - {name: d, allow: {from: high, to: low}}
checks: {undeclared-link: off})");
  EXPECT_THAT(project_.scan(), Ends(0, "0 errors"));
  add("low.cpp", {"low.h", "high.h"});
  EXPECT_THAT(project_.scan(), Ends(1, "3 errors"));
}

TEST_F(Owners, NeedNoLinkWhereItIsUnknownOrTheSourceIsIncluded) {
  add("log/log.h");
  add("log/log.cpp", {"log/log.h"});
  for (const char* name : {"file", "option", "property", "flag", "unknown", "beyond", "none"}) {
    add(concat(name, "/a.cpp"), {"log/log.h"});
  }
  add("whole/a.cpp", {"log/log.cpp", "log/log.h"});
  configure(R"cmake(
    add_library(log log/log.cpp)
    add_library(mid INTERFACE)
    target_link_libraries(mid INTERFACE log)
    foreach(name file option property flag unknown beyond none whole)
      add_library(${name} SHARED ${name}/a.cpp)
    endforeach()
    target_link_libraries(file PRIVATE "-Wl,--whole-archive,$<TARGET_FILE:log>")
    target_link_options(option PRIVATE "$<TARGET_LINKER_FILE:log>")
    target_link_libraries(property PRIVATE "$<TARGET_PROPERTY:mid,INTERFACE_LINK_LIBRARIES>")
    target_link_libraries(flag PRIVATE -llog)
    target_link_libraries(unknown PUBLIC "$<LOWER_CASE:LOG>")
    target_link_libraries(beyond PRIVATE unknown))cmake");
  const ProcessResult result = project_.scan();
  EXPECT_THAT(result, Ends(0, "0 errors, 1 warning"));
  EXPECT_THAT(result.output, HasSubstr("target 'none' includes"));
  EXPECT_THAT(result.errors, HasSubstr("passed over 2 includes, since only CMake can evaluate a "
                                       "generator expression in the links of 'unknown'"));
}

TEST_F(Owners, GiveOneFindingForAPairAndStillCountEachInclude) {
  add("span.h");
  add("util/u.h");
  add("util/u.cpp", {"util/u.h"});
  add("app/a.h", {"util/u.h"});
  add("app/a.cpp", {"app/a.h", "util/u.h"});
  add("app/b.cpp", {"util/u.h"});
  project_.write("src/app/c.cpp",
                 "#include <util/u.h>  // layerlint: allow undeclared-link -- inline\n"
                 "#include <span.h>  // layerlint: allow undeclared-link -- whose is it?\n");
  configure("add_library(util util/u.cpp)\nadd_library(app app/a.cpp app/b.cpp app/c.cpp)");
  EXPECT_EQ(project_.scan().output,
            "src/app/a.h:2:10: warning: target 'app' includes src/util/u.h of target 'util', which "
            "it does not link: 3 includes in 3 files [undeclared-link]\n"
            "src/app/a.h:2:10: note: if that is intended, add "
            "target_link_libraries(app PUBLIC util)\n"
            "src/app/a.cpp:2:10: note: also here: src/util/u.h\n"
            "src/app/b.cpp:1:10: note: also here: src/util/u.h\n");
  EXPECT_THAT(project_.scan({"src/app/b.cpp"}).output, testing::StartsWith("src/app/b.cpp:1:10"));

  project_.write("known",
                 "# layerlint baseline, version 1\n"
                 "undeclared-link in=src/app/a.cpp includes=src/util/u.h\n"
                 "undeclared-link in=src/app/a.h includes=src/util/u.h\n# end of baseline\n");
  const ProcessResult result = project_.scan({"--baseline", "known"});
  EXPECT_THAT(result, Ends(0, "1 warning, 2 in the baseline"));
  EXPECT_THAT(result.output, testing::StartsWith("src/app/b.cpp:1:10"));
}

TEST_F(Owners, ThatAreClearBecomeTheLayersOfInit) {
  for (const char* name : {"a/low", "b/base", "a/high", "b/top"}) {
    add(concat(name, ".h"));
    add(concat(name, ".cpp"), {concat(name, ".h"), "a/low.h"});
  }
  add("a/more.cpp");
  add("a/loose.h");
  add("tests/helper.cpp");
  configure(R"(
    add_library(low a/low.cpp b/base.cpp a/more.cpp)
    add_library(high a/high.cpp b/top.cpp tests/helper.cpp))");
  project_.remove("layerlint.yaml");
  const ProcessResult init = project_.scan({"init"});
  ASSERT_THAT(init, Ends(0, "Found by undeclared-link: 2 places"));
  EXPECT_THAT(init.output, Not(HasSubstr("layerlint_add_target")));
  const std::string rules = project_.read("layerlint.yaml");
  EXPECT_THAT(rules, HasSubstr("  high: [\"target:high\", \"!tests\"]\n"));
  EXPECT_THAT(rules, HasSubstr("  a: [src/a/**, \"!target:low\", \"!target:high\"]\n"));
  EXPECT_EQ(project_.run().output, "");
  // The CMake target has no BASELINE or DOXYGEN of its own.
  EXPECT_THAT(project_.build("l"), Ends(0, "0 errors, 0 warnings, 2 in the baseline"));
  add("b/top.cpp", {"b/top.h"});
  EXPECT_THAT(project_.build("l-prune"), Ends(0, "from 2 entries to 1"));
  EXPECT_THAT(project_.build("l-baseline"), Ends(0, "recorded 1 finding"));
}

TEST(BaselineTargets, YieldToTheProjectsOwnNames) {
  const CMakeProject project(Files{{"layerlint.yaml", "version: 1\n"}, {"a.cpp", ""}});
  project.describe(R"(
    add_library(a a.cpp)
    layerlint_add_target(l DOXYGEN off)
    add_custom_target(l-baseline echo "the project's own" VERBATIM))");
  project.configure();
  EXPECT_THAT(project.build("l-baseline"), Ends(0, "the project's own"));
  EXPECT_THAT(project.build("l-prune").output, HasSubstr("under 'settings'"));
}

}  // namespace
}  // namespace layerlint::test
