#include <gmock/gmock.h>
#include <llvm/Support/JSON.h>

#include "support/lsp_client.h"
#include "untangle/tangled_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

ProcessResult untangle(const Project& project, Arguments arguments = {}) {
  arguments.insert(arguments.begin(), "untangle");
  return project.scan(std::move(arguments));
}

/// "core/a.cpp:1 needed show" for each include.
std::vector<std::string> remediesIn(const Project& project, Arguments arguments = {}) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const ProcessResult result = untangle(project, std::move(arguments));
  EXPECT_EQ(result.exitCode, 0) << result.errors;
  const Json list = llvm::cantFail(llvm::json::parse(result.output));
  std::vector<std::string> lines;
  for (const Json& item : *member(list, "includes").getAsArray()) {
    std::string line = concat(textOf(member(item, "from")), ':', textOf(member(item, "line")), ' ',
                              textOf(member(item, "remedy")));
    for (const Json& symbol : *member(item, "symbols").getAsArray()) line += ' ' + textOf(symbol);
    lines.push_back(std::move(line));
  }
  return lines;
}

Files oneOfEachRemedy() {
  return withWindow({{"core/a.cpp", kWindow + "void a() { show(); }\n"},
                     {"core/b.cpp", "#include \"ui/colour.h\"\nColour b;\n"},
                     {"core/c.cpp", kWindow + "Window* c;\n"},
                     {"core/d.cpp", kWindow + "Point d;\n"},
                     {"core/e.cpp", kWindow + "int e;\n"}});
}

TEST(Untangle, ListsTheEasiestFirstWhateverExcusesThem) {
  const TangledProject project(oneOfEachRemedy());
  const auto expected = ElementsAre("core/e.cpp:1 delete", "core/d.cpp:1 replace Point",
                                    "core/c.cpp:1 forward-declare Window",
                                    "core/b.cpp:1 move-file Colour", "core/a.cpp:1 needed show");
  EXPECT_THAT(remediesIn(project), expected);
  project.scan({"baseline", "--baseline", "known"});
  EXPECT_THAT(remediesIn(project, {"--baseline", "known"}), expected);
  project.setRule(concat(kCoreNotUi, ", except: [{from: core/**, to: ui/**, reason: old}]"));
  EXPECT_THAT(remediesIn(project), expected);
  project.remove("layerlint.yaml");
  EXPECT_THAT(remediesIn(project, {"core", "ui"}), expected);
}

TEST(Untangle, FixLeavesWhatCompilesAndListsTheRest) {
  const TangledProject project(oneOfEachRemedy());
  const ProcessResult dry = untangle(project, {"--fix", "--dry-run"});
  EXPECT_THAT(dry.output, HasSubstr("-#include \"ui/window.h\"\n+#include \"geo/point.h\"\n"));
  EXPECT_EQ(project.read("core/e.cpp"), kWindow + "int e;\n");

  EXPECT_THAT(remediesIn(project, {"--fix"}),
              ElementsAre("core/b.cpp:1 move-file Colour", "core/a.cpp:1 needed show"));
  EXPECT_EQ(project.read("core/e.cpp"), "int e;\n");
  EXPECT_THAT(project.read("core/c.cpp"), HasSubstr("class Window;\n"));
  project.tool({"g++", "-I.", "-fsyntax-only", "core/c.cpp", "core/d.cpp", "core/e.cpp"});
}

TEST(Untangle, OfTwoIncludesThatBringTheSameOnlyOneGoes) {
  const TangledProject project(
      withWindow({{"ui/dialog.h", kWindow + "class Dialog {};\n"},
                  {"core/a.cpp", kWindow + "#include \"ui/dialog.h\"\nColour a;\n"},
                  {"core/b.cpp", kWindow + "#include \"ui/dialog.h\"\nWindow b;\n"}}));
  EXPECT_THAT(remediesIn(project),
              ElementsAre("core/a.cpp:1 delete", "core/b.cpp:2 delete",
                          "core/a.cpp:2 needed Colour", "core/b.cpp:1 needed Window"));
}

TEST(Untangle, AnIncluderHoldsAnIncludeOnlyIfItCannotHaveItsOwn) {
  const TangledProject project(
      withWindow({{"core/held.h", kWindow + "void held();\n"},
                  {"core/user.cpp", "#include \"core/held.h\"\nvoid held() { show(); }\n"},
                  {"core/free.h", kWindow + "void start();\n"},
                  {"app/main.cpp", "#include \"core/free.h\"\nvoid start() { show(); }\n"}}));
  EXPECT_THAT(untangle(project).output,
              HasSubstr("core/user.cpp:2:15: note: uses 'show' through it\n"));
  EXPECT_THAT(remediesIn(project),
              ElementsAre("core/free.h:2 delete", "core/held.h:2 needed show"));
  untangle(project, {"--fix"});
  EXPECT_THAT(project.read("app/main.cpp"), HasSubstr(kWindow));
  EXPECT_THAT(project.read("core/free.h"), Not(HasSubstr(kWindow)));
}

TEST(Untangle, TheFileIncludesForItselfWhatAnUntakenBranchMayUse) {
  const TangledProject project(
      withWindow({{"core/a.cpp", kWindow + "#ifdef _WIN32\nPoint a;\n#endif\n"}}));
  EXPECT_THAT(remediesIn(project), ElementsAre("core/a.cpp:1 replace"));
  EXPECT_THAT(remediesIn(project, {"--fix"}), IsEmpty());
  project.tool({"g++", "-I.", "-D_WIN32", "-fsyntax-only", "core/a.cpp"});
}

TEST(Untangle, TheProofDecidesWhetherAUsingDirectiveIsNeeded) {
  const std::string includes = "#include \"geo/size.h\"\n#include \"ui/names.h\"\n";
  const std::string user = includes + "int b = size();\n";
  const TangledProject project({{"geo/size.h", "namespace geo { int size(); }\n"},
                                {"ui/names.h", "namespace geo {}\nusing namespace geo;\n"},
                                {"core/a.cpp", includes + "int a = geo::size();\n"},
                                {"core/b.cpp", user}});
  EXPECT_THAT(untangle(project, {"--fix"}).errors, HasSubstr("core/b.cpp would not compile"));
  EXPECT_THAT(project.read("core/a.cpp"), Not(HasSubstr("ui/names.h")));
  EXPECT_EQ(project.read("core/b.cpp"), user);
}

TEST(Untangle, NamesAMacroAndNotTheReservedNamesBehindIt) {
  const TangledProject project(
      Files{{"ui/check.h", "#include <cassert>\nvoid show();\n"},
            {"core/a.cpp", "#include \"ui/check.h\"\nvoid a(int x) { assert(x); }\n"}});
  EXPECT_THAT(remediesIn(project), ElementsAre("core/a.cpp:1 replace assert"));
}

TEST(Untangle, AChainIsCutAtALaterHop) {
  const TangledProject project(
      withWindow({{"util/log.h", kWindow + "void note();\n"},
                  {"core/a.cpp", "#include \"util/log.h\"\nvoid a() { note(); }\n"}}));
  EXPECT_EQ(untangle(project).output,
            "util/log.h:2:10: delete: ui/window.h [r]\n"
            "core/a.cpp:1:10: note: that ends this violation\n"
            "core/a.cpp:1:10: needed: util/log.h, which leads to ui/window.h [r]\n"
            "util/log.h:2:10: note: the remedy for this include ends it too\n");
  EXPECT_THAT(remediesIn(project, {"--fix"}), IsEmpty());
  EXPECT_EQ(project.scan().exitCode, 0);
}

TEST(Untangle, AMoveTakesTheSourceAlongAndSaysWhatItEnds) {
  TangledProject project(
      withWindow({{"ui/units.h", "int dots();\n"},
                  {"ui/units.cpp", "#include \"ui/units.h\"\nint dots() { return 1; }\n"},
                  {"core/a.cpp", "#include \"ui/units.h\"\nint a() { return dots(); }\n"},
                  {"core/b.cpp", "#include \"ui/units.h\"\nint b() { return dots(); }\n"}}));
  EXPECT_THAT(untangle(project).output,
              HasSubstr("move it down, with ui/units.cpp, to end 2 violations\n"
                        "core/b.cpp:1:10: note: that ends this violation\n"));
  project.write("ui/units.cpp", "#include \"ui/units.h\"\n" + kWindow);
  EXPECT_THAT(remediesIn(project),
              ElementsAre("core/a.cpp:1 needed dots", "core/b.cpp:1 needed dots"));
}

TEST(Untangle, WhatIsUnknownOrPinnedIsNeeded) {
  const TangledProject project(
      withWindow({{"core/a.cpp", "#ifdef _WIN32\n" + kWindow + "#endif\n"},
                  {"core/b.cpp", kWindow + "int b = ;\n"},
                  {"core/c.cpp", "#include \"ui/window.h\"  // IWYU pragma: keep\n"},
                  {"core/d.cpp", kWindow + "#ifdef _WIN32\nvoid d() { show(); }\n#endif\n"},
                  {"core/e.cpp", "#include \"ui/window.h\"  // layerlint: allow r -- meant\n"}}));
  EXPECT_THAT(remediesIn(project, {"--fix"}),
              ElementsAre("core/a.cpp:2 needed", "core/b.cpp:1 needed", "core/c.cpp:1 needed",
                          "core/d.cpp:1 needed"));
}

TEST(Untangle, CyclesCountAlsoUnderAnException) {
  const std::string rule = "acyclic: {in: '**', by: folder}";
  const TangledProject project({{"high/a.cpp", "#include \"low/b.h\"\nB a;\n"},
                                {"high/c.cpp", "#include \"low/b.h\"\nB c;\n"},
                                {"high/a.h", "struct A {};\n"},
                                {"low/b.h", "#include \"high/a.h\"\nstruct B {};\n"}},
                               rule);
  EXPECT_THAT(remediesIn(project), ElementsAre("low/b.h:2 delete"));
  project.setRule(rule + ", except: [{from: low/b.h, to: high/a.h, reason: old}]");
  EXPECT_THAT(remediesIn(project), ElementsAre("low/b.h:2 delete"));
}

TEST(Untangle, BadArgumentsAreExplained) {
  const TangledProject project(oneOfEachRemedy());
  const std::pair<Arguments, const char*> cases[] = {{{"core"}, "give both FROM and TO"},
                                                     {{"core", "iu"}, "'iu' matches no file"},
                                                     {{"core", "core"}, "hold the same files"},
                                                     {{"--dry-run"}, "give both"}};
  for (const auto& [arguments, message] : cases) {
    const ProcessResult result = untangle(project, arguments);
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.errors, HasSubstr(message));
  }
  project.setRule("forbid: {from: core/**, to: iu/**}");
  EXPECT_THAT(untangle(project).errors, HasSubstr("'iu/**' matches no file"));
}

TEST(Cost, MarksTheIncludesThatCouldGo) {
  const TangledProject project(withWindow({{"app/a.cpp", kWindow + "Window a;\n"},
                                           {"app/b.cpp", kWindow + "int b;\n"},
                                           {"core/c.cpp", ""}}));
  EXPECT_THAT(project.scan({"cost"}).output, Not(HasSubstr("unused")));
  const std::string marked = project.scan({"cost", "--unused"}).output;
  EXPECT_THAT(marked, HasSubstr("app/a.cpp:1:10: ui/window.h\n"));
  EXPECT_THAT(marked, HasSubstr("app/b.cpp:1:10: ui/window.h (unused)\n"));

  project.setRule(kCoreNotUi, "checks: {unused-include: warning}\n");
  EXPECT_EQ(project.scan({"cost"}).output, marked);
  const Json json = llvm::cantFail(
      llvm::json::parse(project.scan({"cost", "--format", "json", "app/b.cpp"}).output));
  EXPECT_EQ(textOf(member(json, "includes.0.unused")), "true");
}

}  // namespace
}  // namespace layerlint::test
