#include "diff/git_project.h"
#include "support/cmake_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

std::vector<std::string> newPlaces(const GitProject& project, Arguments arguments = {}) {
  arguments.insert(arguments.end(), {"--format", "json"});
  return JsonOutput(project.since(arguments)).rows("findings", {"file", "line", "rule"});
}

TEST(Since, OneLineInASharedHeaderIsOneFindingOnThatLine) {
  const GitProject project;
  project.branch();
  EXPECT_EQ(project.scan().exitCode, 1);
  EXPECT_TRUE(isClean(project.since()));

  project.write("util/log.h", "#pragma once\n#include \"ui/menu.h\"\nvoid log();\n");
  const ProcessResult result = project.since();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_EQ(result.output,
            "util/log.h:2:10: error: 'core' must not reach 'ui': ends at ui/menu.h; this include "
            "puts 2 files at fault [core-not-ui]\n"
            "core/a.cpp:1:10: note: the chain starts here, where core/a.cpp includes util/log.h\n"
            "util/log.h:2:10: note: which includes ui/menu.h\n"
            "util/log.h:2:10: note: the files at fault are core/a.cpp and core/b.cpp\n");
  project.commit();
  EXPECT_EQ(project.since().output, result.output);
  EXPECT_EQ(project.run({"--since", "main"}).output, result.output) << "with Doxygen";
  EXPECT_EQ(project.since({"core/b.cpp"}).output, result.output);
  EXPECT_TRUE(isClean(project.since({"core/old.cpp"})));
  EXPECT_THAT(project.since({"--format", "github"}).output,
              StartsWith("::error file=util/log.h,line=2,"));
  for (const char* format : {"sarif", "github-sarif", "gitlab", "junit", "msvc"}) {
    const std::string output = project.since({"--format", format}).output;
    EXPECT_THAT(output, HasSubstr("puts 2 files at fault")) << format;
    EXPECT_THAT(output, Not(HasSubstr("old.cpp"))) << format;
  }
}

TEST(Since, AnOldChainThatGainsAnEndIsBlamedOnTheNewLine) {
  const GitProject project(
      Files{{"util/log.h", "#pragma once\n#include \"ui/window.h\"\n#include \"deep.h\"\n"},
            {"util/deep.h", "#pragma once\n"}});
  project.branch();
  project.write("util/deep.h", "#pragma once\n#include \"ui/menu.h\"\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("util/deep.h 2 core-not-ui"));
  EXPECT_THAT(project.since().output, HasSubstr("ends at ui/menu.h; this include puts 2 files"));
}

TEST(Since, AMacroThatSwitchesAnOldLineOnIsBlamedThere) {
  const GitProject project(Files{
      {"util/log.h", "#pragma once\n#include \"on.h\"\n#if ON\n#include \"ui/menu.h\"\n#endif\n"},
      {"util/on.h", "#pragma once\n#define ON 0\n"}});
  project.branch();
  project.replace("util/on.h", "ON 0", "ON 1");
  EXPECT_THAT(newPlaces(project), ElementsAre("util/log.h 4 core-not-ui"));
}

TEST(Since, MovedLinesAndRenamedFilesAreNotNew) {
  const GitProject project;
  project.branch();
  project.prepend("core/old.cpp", "\n#include \"util/log.h\"\n");
  EXPECT_TRUE(isClean(project.since()));
  project.git({"checkout", "."});

  // Git is not told.
  project.tool({"mv", "core/old.cpp", "core/ancient.cpp"});
  project.replace("build/compile_commands.json", "old.cpp", "ancient.cpp");
  EXPECT_TRUE(isClean(project.since()));
  project.tool({"mv", "ui/window.h", "ui/frame.h"});
  project.replace("core/ancient.cpp", "window.h", "frame.h");
  EXPECT_TRUE(isClean(project.since()));
  project.commit();
  EXPECT_TRUE(isClean(project.run({"--since", "main"})));
  EXPECT_THAT(project.diffAsJson().rows("files", {"from", "file"}),
              ElementsAre("core/old.cpp core/ancient.cpp", "ui/window.h ui/frame.h"));
  EXPECT_EQ(project.diffAsJson().text("bytes.new_sources"), "0");
}

TEST(Since, AFolderThatIsRenamedInTheRulesTooIsNotNew) {
  const GitProject project;
  project.branch();
  project.git({"mv", "ui", "gui"});
  project.replace("core/old.cpp", "ui/", "gui/");
  project.replace("layerlint.yaml", "ui/**", "gui/**");
  EXPECT_THAT(newPlaces(project), IsEmpty());
  EXPECT_EQ(project.diffAsJson().text("edges.added"), "[]");
  project.prepend("core/old.cpp", "#include \"gui/menu.h\"\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("core/old.cpp 1 core-not-ui"));
}

TEST(Since, ARenamedSourceStaysInItsTarget) {
  const CMakeProject project(
      {{".gitignore", "/build/\n"},
       {"layerlint.yaml",
        "version: 1\nrules: [{name: apart, forbid: {from: 'target:low', to: high.h}}]\n"},
       {"high.h", "#pragma once\n"},
       {"high.cpp", "#include \"high.h\"\nint high;\n"},
       {"old.cpp", "#include \"high.h\"\n"}});
  const auto configureWith = [&](std::string_view source) {
    project.describe(concat("add_library(high high.cpp high.h)\nadd_library(low ", source,
                            ")\nlayerlint_add_target(layers RULES layerlint.yaml)\n"));
    project.configure();
  };
  configureWith("old.cpp");
  runGit(project, {"init", "--quiet"});
  commitEverything(project);
  runGit(project, {"mv", "old.cpp", "new.cpp"});
  configureWith("new.cpp");
  EXPECT_THAT(project.scan().output, HasSubstr("[apart]"));
  EXPECT_TRUE(isClean(project.scan({"--since", "main"})));
}

TEST(Since, AFileThatMovesIntoALayerIsJudgedThere) {
  const GitProject project(Files{{"util/view.h", "#pragma once\n#include \"ui/menu.h\"\n"}});
  project.branch();
  project.git({"mv", "util/view.h", "core/view.h"});
  EXPECT_THAT(newPlaces(project), ElementsAre("core/view.h 2 core-not-ui"));
}

TEST(Since, ASecondCopyOfAnOldIncludeIsNewWhereItWasAdded) {
  const GitProject project(
      Files{{"core/old.cpp", "#include \"util/log.h\"\n#include \"ui/window.h\"\n"}});
  project.branch();
  project.prepend("core/old.cpp", "#include \"ui/window.h\"\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("core/old.cpp 1 core-not-ui"));
}

TEST(Since, AnIncludeThatMovesToAnotherBranchOfAnIfIsNotNew) {
  const GitProject project(Files{
      {"core/old.cpp",
       "#define A 1\n#if A\n#include \"util/two.h\"\n#else\n#include \"util/two.h\"\n#endif\n"},
      {"util/two.h",
       "#pragma once\n#include \"ui/window.h\"\n#ifdef MENU\n#include \"ui/menu.h\"\n#endif\n"}});
  project.branch();
  project.replace("core/old.cpp", "A 1", "A 0");
  EXPECT_THAT(newPlaces(project), IsEmpty());
}

TEST(Since, ACycleIsBlamedOnTheLineThatClosesIt) {
  const GitProject project(Files{
      {"layerlint.yaml", "version: 1\nrules: [{name: loops, acyclic: {in: '**', by: folder}}]\n"},
      {"ui/menu.h", "#pragma once\n#include \"util/log.h\"\n"},
      {"core/api.h", "#pragma once\n"},
      {"util/pair.h", "#pragma once\n"}});
  project.branch();
  project.write("util/pair.h", "#pragma once\n\n#include \"core/api.h\"\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("util/pair.h 3 loops"));

  project.commit();
  project.git({"branch", "--force", "main"});
  project.write("ui/window.h", "#pragma once\n#include \"core/api.h\"\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("ui/window.h 2 loops")) << "inside an old cycle";

  project.git({"checkout", "."});
  project.git({"mv", "ui", "gui"});
  project.replace("core/old.cpp", "ui/", "gui/");
  EXPECT_THAT(newPlaces(project), IsEmpty()) << "a renamed folder";
}

TEST(Since, BudgetsThatOneLineBreaksAreOneFinding) {
  const GitProject project(
      Files{{"layerlint.yaml",
             "version: 1\nrules: [{name: light, budget: {files: core/**, headers: 1}}]\n"}});
  project.branch();
  project.write("util/log.h", "#pragma once\n#include \"ui/menu.h\"\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("util/log.h 2 light"));
  EXPECT_THAT(project.since().output, HasSubstr("this include puts 2 files at fault"));
}

TEST(Since, ARemovedAllowCommentMakesItsFindingNew) {
  const GitProject project(
      Files{{"core/old.cpp", "#include \"ui/window.h\" // layerlint: allow core-not-ui -- old\n"}});
  project.branch();
  project.write("core/old.cpp", "#include \"ui/window.h\"\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("core/old.cpp 1 core-not-ui"));
}

TEST(Since, BothSidesAreJudgedByTodaysRulesAndTheChangeIsSaid) {
  const GitProject project;
  project.branch();
  project.write("net/socket.h", "#pragma once\n");
  project.write("layerlint.yaml",
                "version: 1\nlayers: {core: core/**, ui: ui/**, util: util/**, net: net/**}\n"
                "rules: [{name: alone, forbid: {from: core, to: [util, net]}}]\n");
  const ProcessResult result = project.since();
  EXPECT_TRUE(isClean(result));
  EXPECT_THAT(result.errors,
              HasSubstr("layerlint.yaml is changed: the rule 'core-not-ui' is removed"));
}

TEST(Since, WorksWithABaseline) {
  const GitProject project;
  project.scan({"baseline", "--baseline", "known"});
  project.prepend("core/a.cpp", "#include \"ui/menu.h\"\n");
  project.branch();
  project.prepend("core/b.cpp", "#include \"ui/menu.h\"\n");
  EXPECT_THAT(newPlaces(project, {"--baseline", "known"}), ElementsAre("core/b.cpp 1 core-not-ui"));
  project.scan({"baseline", "--baseline", "known"});
  const ProcessResult result = project.since({"--baseline", "known"});
  EXPECT_TRUE(isClean(result));
  EXPECT_THAT(result.errors, HasSubstr("known is changed: 2 entries are added"));
  EXPECT_THAT(project.diffAsJson({"--baseline", "known"}).rows("findings.excused", {"file"}),
              ElementsAre("core/b.cpp"));
}

TEST(Since, WhatCannotBeScannedIsNeverOld) {
  const GitProject project(Files{{"core/b.cpp", "#if\n"}});
  project.branch();
  EXPECT_EQ(project.since().exitCode, 2);
  EXPECT_EQ(project.diff().exitCode, 2);
  EXPECT_THAT(project.diff({"--format", "markdown"}).output, HasSubstr("the check is incomplete"));
  project.write("core/b.cpp", "");
  const ProcessResult mended = project.since();
  EXPECT_TRUE(isClean(mended));
  EXPECT_THAT(mended.errors, HasSubstr("the base was not scanned whole"));
}

TEST(Since, FixesOnlyWhatIsNew) {
  const GitProject project(Files{{"util/log.h", "void log();\n"}});
  project.branch();
  project.write("util/more.h", "struct More {};\n");
  project.prepend("core/a.cpp", "#include \"util/more.h\"\n");
  EXPECT_TRUE(isClean(project.since({"--fix"})));
  EXPECT_THAT(project.read("util/more.h"), HasSubstr("#pragma once"));
  EXPECT_EQ(project.read("util/log.h"), "void log();\n");
}

TEST(Since, ParsesOnlyWhatIsAffectedAndAsTheBaseHadIt) {
  const GitProject project(
      Files{{"layerlint.yaml", "version: 1\nchecks: {self-contained: error}\n"},
            {"gone/size.h", "#pragma once\nusing Size = int;\n"},
            {"util/box.h", "#pragma once\n#include \"gone/size.h\"\nSize width();\n"},
            {"util/bad.h", "#pragma once\nUnknown bad();\n"},
            {"util/worse.h", "#pragma once\nUnknown worse();\n"}});
  project.branch();
  project.remove("gone");
  project.write("util/box.h", "#pragma once\nSize width();\n");
  project.write("util/bad.h", "#pragma once\n\nUnknown bad();\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("util/box.h 2 self-contained"));
  const std::string statistics = project.since({"--stats", "--no-cache"}).errors;
  EXPECT_THAT(statistics, HasSubstr(" 2     headers parsed"));
  EXPECT_THAT(statistics, HasSubstr(" 3     headers parsed"));
}

TEST(Since, AnIncludeThatTheBranchLeavesUnusedIsNew) {
  const GitProject project(
      Files{{"layerlint.yaml", "version: 1\nchecks: {unused-include: error}\n"},
            {"gone/size.h", "#pragma once\nstruct Size {};\n"},
            {"core/a.cpp",
             "#include \"ui/menu.h\"\n#include \"ui/window.h\"\n#include \"gone/size.h\"\nMenu "
             "menu;\nSize size;\n"}});
  project.branch();
  project.remove("gone");
  project.write("core/a.cpp", "#include \"ui/menu.h\"\n#include \"ui/window.h\"\nint size;\n");
  EXPECT_THAT(newPlaces(project), ElementsAre("core/a.cpp 1 unused-include"));
  EXPECT_THAT(project.diffAsJson().rows("findings.fixed", {"file"}), IsEmpty());
}

}  // namespace
}  // namespace layerlint::test
