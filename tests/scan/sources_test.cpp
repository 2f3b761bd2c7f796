// Files, names and the preprocessor, as users have them.

#include <gmock/gmock.h>

#include "support/guarded_project.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/scanned.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr auto errorAt = GuardedProject::errorAt;
constexpr const char* kBadInclude = "#include \"tosa/Map.hpp\"\n";

/// What is printed for ref/a.cpp, compiled with the root on the include path.
std::string findingsFor(std::string_view source, const Files& others = {},
                        std::string_view flags = {}) {
  GuardedProject project(others);
  project.write("ref/a.cpp", source);
  project.compile("ref/a.cpp", concat("-I. ", flags));
  const ProcessResult fast = project.scan();
  EXPECT_NE(fast.exitCode, 2) << fast.errors << fast.output;
  EXPECT_EQ(fast.output, project.scan({"--plain-scan"}).output);
  return fast.output;
}

Lines includesOf(const Project& project) {
  return takenIncludes(scanOnce(scanSettings(project.root())));
}

TEST(Names, TheSearchPathChoosesAmongEqualNames) {
  Project project(Files{{"x.cpp", "#include \"util.h\"\n#include \"lib/time.h\"\n"},
                        {"a/util.h", ""},
                        {"b/util.h", ""},
                        {"lib/time.h", "#include <time.h>\n"}});
  project.compile("x.cpp", "-Ia");
  EXPECT_EQ(includesOf(project),
            (Lines{"x.cpp:1 a/util.h", "x.cpp:2 lib/time.h", "lib/time.h:1 <time.h>"}));
}

TEST(Names, APathIsPrintedWithoutDots) {
  EXPECT_EQ(findingsFor("#include \"../ref/../tosa/Map.hpp\"\n"), errorAt("ref/a.cpp:1:10"));
}

TEST(Names, SymlinksChangeNothing) {
  GuardedProject project(Files{{"ref/a.cpp", "#include <Map.hpp>\n"}});
  project.tool({"ln", "-s", "project", "../alias"});
  project.tool({"ln", "-s", "tosa", "shortcut"});
  project.addCommand(project.path("../alias/ref/a.cpp"), "g++ -I../alias/shortcut -c ref/a.cpp");
  EXPECT_EQ(project.scan().output, errorAt("ref/a.cpp:1:10"));
  EXPECT_EQ(project.run({"--rules", "../alias/layerlint.yaml", "-p", "../alias/build"}).output,
            errorAt("ref/a.cpp:1:10"));
}

TEST(Names, EveryKindOfIncludeFolderHoldsProjectFiles) {
  for (const char* flag : {"-isystem", "-iquote", "-idirafter", "--include-directory"}) {
    EXPECT_EQ(
        findingsFor("#include \"hop.h\"\n", {{"lib/hop.h", kBadInclude}}, concat(flag, " lib")),
        errorAt("ref/a.cpp:1:10") + "lib/hop.h:1:10: note: which includes tosa/Map.hpp\n");
  }
}

TEST(Names, AFolderThatIsGivenTwiceIsSearchedWhereTheCompilerSearchesIt) {
  const std::pair<const char*, const char*> cases[] = {
      {"g++ -Ia -Ib -idirafter a", "b"},
      {"clang++-19 -Ia -Ib -idirafter a", "b"},
      {"g++ -iquote a -Ib -idirafter a", "b"},
      {"g++ -iquote a -Ib -isystem b/../a", "b"},
      {"clang++-19 -iquote a -Ib -idirafter a", "a"}};
  for (const auto& [command, folder] : cases) {
    Project project(Files{{"x.cpp", "#include \"h.h\"\n"}, {"a/h.h", ""}, {"b/h.h", "\n"}});
    project.addCommand("x.cpp", concat(command, " -c x.cpp"));
    scan::Settings settings = scanSettings(project.root());
    for (const bool isPlain : {false, true}) {
      settings.plain = isPlain;
      EXPECT_EQ(takenIncludes(scanOnce(settings)), Lines{concat("x.cpp:1 ", folder, "/h.h")})
          << command << (isPlain ? ", plain" : "");
    }
  }
}

TEST(Names, OddCharactersInPathsChangeNothing) {
  GuardedProject project(
      {{"ref/a +&[é].cpp", "#include \"r&d é/[x].h\"\n"}, {"r&d é/[x].h", kBadInclude}},
      "c++ & [é]");
  project.compile("ref/a +&[é].cpp", concat("\"-I", project.root(), '"'));
  EXPECT_EQ(project.run().output, errorAt("ref/a +&[é].cpp:1:10") +
                                      "r&d é/[x].h:1:10: note: which includes tosa/Map.hpp\n");
}

TEST(Names, APathThatIsNotUtf8IsScanned) {
  Project project(Files{{"caf\xE9.cpp", "#include \"b.h\"\n"}, {"b.h", ""}});
  project.compile("caf\xE9.cpp");
  EXPECT_EQ(includesOf(project), Lines{"caf\xE9.cpp:1 b.h"});
}

TEST(Text, PositionsSurviveHowEditorsSave) {
  const std::pair<const char*, const char*> cases[] = {
      {"// a\r\n\r\n#include \"tosa/Map.hpp\"\r\n", "3:10"},
      {"// a\r\r#include \"tosa/Map.hpp\"\r", "3:10"},
      {"\xEF\xBB\xBF#include \"tosa/Map.hpp\"\n", "1:10"},
      {"// caf\xE9\n  #  include\t<tosa/Map.hpp>", "2:14"},
      {"#include \\\n  \"tosa/Map.hpp\"\n", "2:3"},
      {"#include \\\r\n\"tosa/Map.hpp\"\n", "2:1"},
      {"#inc\\\nlude \"tosa/\\\nMap.hpp\"\n", "2:6"},
      {"/* a */ # /* b */ include /* c */ \"tosa/Map.hpp\" // d\n", "1:35"},
      {"%:include \"tosa/Map.hpp\"\n", "1:11"},
      {"#if 0\nimport duties are due\n#endif\n#include \"tosa/Map.hpp\"\nint x;\n", "4:10"},
      {"int n = 1'000; char c = '\"';\n#include \"tosa/Map.hpp\"\n", "2:10"}};
  for (const auto& [source, place] : cases) {
    EXPECT_EQ(findingsFor(source), errorAt(concat("ref/a.cpp:", place))) << source;
  }
}

TEST(Text, CommentsAndStringsHoldNoIncludes) {
  for (const auto& [before, after] : Files{{"/*\n", "*/\n"},
                                           {"// \\\n", ""},
                                           {"// \\ \n", ""},
                                           {"auto s = R\"x(\n", ")x\";\n"},
                                           {"#define S R\"(\n", ")\"\n"},
                                           {"auto s = u8R\"(\n", ")\";\n"},
                                           {"auto s = uR\"(\n", ")\";\n"},
                                           {"auto s = LR\"(\n", ")\";\n"},
                                           {"auto s = f(UR\"--(a)\"\n", ")--\");\n"},
                                           {"int n = 0xA'B; /* '\n", "*/\n"},
                                           {"auto c = u8'\"'; /*\n", "*/\n"},
                                           {"#pragma omp parallel /*\n", "*/\n"},
                                           {"/\\\n*\n", "*\\\n/\n"},
                                           {"auto s = \"a\\\n\"; /*\n", "*/\n"},
                                           {"int a; /* b\n*/ int c; /*\n", "*/\n"},
                                           {"#if 0\n", "#endif\n"},
                                           {"#if 1\n#else\n#ifdef X\n", "#endif\n#endif\n"},
                                           {"#if 0 && defined(X)\n", "#endif\n"}}) {
    EXPECT_EQ(findingsFor(before + kBadInclude + after), "") << before;
  }
}

TEST(Preprocessor, AnIncludeThatAGuardSkipsIsFound) {
  EXPECT_THAT(findingsFor("#include \"lib/first.h\"\n#include \"tosa/Map.hpp\"\n",
                          {{"lib/first.h", kBadInclude}}),
              HasSubstr(errorAt("ref/a.cpp:2:10")));
}

TEST(Preprocessor, AMacroCanNameTheHeader) {
  EXPECT_EQ(findingsFor("#define BACKEND \"tosa/Map.hpp\"\n#include BACKEND\n"),
            errorAt("ref/a.cpp:2:10"));
  EXPECT_EQ(findingsFor("#define IN(d) <d/Map.hpp>\n#include IN(WHERE)\n", {}, "-DWHERE=tosa"),
            errorAt("ref/a.cpp:2:10"));
}

TEST(Preprocessor, OtherWaysToIncludeAreAsTheCompilerResolvesThem) {
  Project project(Files{{"x.cpp",
                         "#include <w.h>\n#import \"once.h\"\n#import \"once.h\"\n"
                         "#if __has_include(\"asked.h\") && FORCED && !defined(AGAIN)\n"
                         "#include \"yes.h\"\n#endif\n"},
                        {"a/w.h", "#include_next <w.h>\n"},
                        {"b/w.h", ""},
                        {"once.h", "#ifdef SEEN\n#define AGAIN\n#endif\n#define SEEN\n"},
                        {"asked.h", ""},
                        {"yes.h", ""},
                        {"forced.h", "#define FORCED 1\n#include <w.h>\n"}});
  project.compile("x.cpp", "-Ia -Ib -include forced.h");
  EXPECT_EQ(includesOf(project), (Lines{"x.cpp:1 a/w.h", "a/w.h:1 b/w.h", "x.cpp:2 once.h",
                                        "x.cpp:3 once.h", "x.cpp:5 yes.h", "forced.h:2 a/w.h"}));
}

TEST(Preprocessor, ConditionsAreWorkedOutAsClangDoes) {
  const std::string macros =
      "#include <climits>\n#define F(x) G\n#define G(x) x\n#define P(a, b) a ## b\n"
      "#define N(...) M(__VA_ARGS__, 3, 2, 1)\n#define M(a, b, c, n, ...) n\n#define D defined(F)\n"
      "#define O(...) 0 __VA_OPT__(+ 1)\n#define A B\n#define B A\n";
  for (const char* holds : {"INT_MAX > 40000",
                            "-1 > 0u",
                            "(1 ? -1 : 0u) > 0",
                            "1 || 1 / 0",
                            "-7 / 2 == -3",
                            "-8 >> 1 == -4",
                            "0b11 == 3 and not false",
                            "1'000 == 1000",
                            "F(0)(2) == 2",
                            "P(, 1) P(, )",
                            "P(0x, 1f) == 31",
                            "N(x, (y, z)) == 2",
                            "D",
                            "O(x) && !O()",
                            "!A",
                            "'\\n' == 10",
                            "__LINE__ == 11",
                            "18446744073709551615 == -1",
                            "(0, 1)",
                            "__has_include(<linux/limits.h>)",
                            "__has_cpp_attribute(nodiscard)",
                            "1 ? 1 : 0 ? 0 : 0"}) {
    EXPECT_EQ(
        findingsFor(concat(macros, "#if ", holds, '\n', kBadInclude, "#endif\n"), {}, "-std=c++20"),
        errorAt("ref/a.cpp:12:10"))
        << holds;
  }
}

TEST(Preprocessor, ABranchCountsWhereAnyConfigurationTakesIt) {
  GuardedProject project(
      Files{{"ref/a.cpp", concat("#ifdef WITH_TOSA\n", kBadInclude, "#endif\n")}});
  project.compile("ref/a.cpp", "-I.");
  project.compile("ref/a.cpp", "-I. -DWITH_TOSA", "with-tosa");
  const ProcessResult without = project.scan();
  EXPECT_EQ(without.exitCode, 0);
  EXPECT_THAT(without.output, AllOf(StartsWith("ref/a.cpp:2:10: warning: "), HasSubstr("inactive"),
                                    HasSubstr("#ifdef WITH_TOSA")));
  const ProcessResult both = project.scan({"-p", "build", "-p", "with-tosa"});
  EXPECT_EQ(both.exitCode, 1);
  EXPECT_THAT(both.output, AllOf(StartsWith("ref/a.cpp:2:10: error: "), HasSubstr("with-tosa"),
                                 Not(HasSubstr("warning"))));
}

TEST(Preprocessor, ABranchIsTakenWhicheverCommandComesFirst) {
  for (const bool serverFirst : {false, true}) {
    Project project(Files{{"c.cpp", "#include \"s.h\"\n"},
                          {"d.cpp", "#include \"s.h\"\n"},
                          {"s.h", "#ifdef SERVER\n#include \"db.h\"\n#endif\n"},
                          {"db.h", ""}});
    project.compile("c.cpp", serverFirst ? "-DSERVER" : "");
    project.compile("d.cpp", serverFirst ? "" : "-DSERVER");
    scan::Settings settings = scanSettings(project.root());
    settings.jobs = 1;
    EXPECT_EQ(takenIncludes(scanOnce(settings)),
              (Lines{"c.cpp:1 s.h", "d.cpp:1 s.h", "s.h:2 db.h"}));
  }
}

TEST(Preprocessor, AChainRunsThroughAnOutsideHeader) {
  EXPECT_THAT(findingsFor("#include <vendor.h>\n", {{"../vendor/vendor.h", "#include HOOK\n"}},
                          "-isystem ../vendor '-DHOOK=<tosa/Map.hpp>'"),
              AllOf(StartsWith(errorAt("ref/a.cpp:1:10")),
                    HasSubstr("/vendor/vendor.h:1:10: note: which includes tosa/Map.hpp")));
}

TEST(Preprocessor, BothHeadersOfOneGuardAreChecked) {
  const std::string guard = "#ifndef UTIL_H\n#define UTIL_H\n";
  EXPECT_THAT(findingsFor("#include \"one.h\"\n#include \"two.h\"\n",
                          {{"ref/one.h", guard + "#endif\n"},
                           {"ref/two.h", guard + kBadInclude + "#endif\n"}}),
              HasSubstr(errorAt("ref/two.h:3:10")));
}

TEST(Preprocessor, AMissingHeaderIsSaidAndTheRestIsChecked) {
  EXPECT_THAT(findingsFor(concat("#include \"generated.h\"\n#if VERSION_AT_LEAST(2)\n#endif\n"
                                 "#if VERSION_AT_LEAST(3)\n#define X\n#endif\n",
                                 kBadInclude)),
              AllOf(StartsWith("ref/a.cpp:1:10: warning: "), HasSubstr("[unresolved-include]"),
                    HasSubstr(errorAt("ref/a.cpp:7:10"))));
}

TEST(Preprocessor, AHeaderThatIsMissingBelowAGeneratedOneIsSaid) {
  EXPECT_THAT(
      findingsFor("#include <a.pb.h>\n", {{"build/a.pb.h", "\n#include \"b.pb.h\"\n"}}, "-Ibuild"),
      AllOf(StartsWith("ref/a.cpp:1:10: warning: a compile command does not find 'b.pb.h'"),
            HasSubstr("build/a.pb.h:2:10: note: ")));
}

TEST(Preprocessor, AGuardThatAFlagSetsIsACondition) {
  const Files header = {
      {"ref/fallback.h", concat("#ifndef OFF\n#define OFF 0\n", kBadInclude, "#endif\n")}};
  EXPECT_EQ(findingsFor("#include \"fallback.h\"\n", header), errorAt("ref/fallback.h:3:10"));
  EXPECT_THAT(findingsFor("#include \"fallback.h\"\n", header, "-DOFF"),
              AllOf(StartsWith("ref/fallback.h:3:10: warning: "), HasSubstr("#ifndef OFF")));
}

TEST(UnreadFiles, AreScannedEvenIfOnlyAnInactiveLineLeadsToThem) {
  EXPECT_THAT(findingsFor("#ifdef _WIN32\n#include \"t.inc\"\n#include <gen.h>\n#endif\n",
                          {{"ref/t.inc", kBadInclude}, {"build/gen.h", kBadInclude}}, "-Ibuild"),
              AllOf(HasSubstr("ref/a.cpp:3:10: warning: "), HasSubstr(errorAt("ref/t.inc:1:10"))));
}

TEST(UnreadFiles, DoxygensIncludeGoesToTheLineThatItCanHaveTaken) {
  GuardedProject project(Files{
      {"ref/a.cpp", ""},
      {"b.cpp", ""},
      {"ref/u.h",
       concat("#ifdef _WIN32\n", kBadInclude, "#endif\n#ifndef NEAR\n", kBadInclude, "#endif\n")}});
  project.compile("ref/a.cpp", "-I. -DNEAR");
  project.compile("b.cpp", "-I.");
  EXPECT_THAT(project.run().output,
              AllOf(StartsWith("ref/u.h:2:10: warning: "), HasSubstr(errorAt("ref/u.h:5:10"))));
}

TEST(UnreadFiles, AreCheckedWithBorrowedFlagsAndAddNoNoise) {
  const std::string output =
      findingsFor("",
                  {{"ref/orphan.h",
                    "#include <not/installed.h>\n#include <climits>\n"
                    "#if NEAR && INT_MAX\n#include <Map.hpp>\n#endif\n"},
                   {"ref/ping.h", "#include \"pong.h\"\n#include \"pong.h\"\n"},
                   {"ref/pong.h", "#include \"ping.h\"\n#include \"ping.h\"\n"}},
                  "-Itosa -DNEAR");
  EXPECT_THAT(output, AllOf(StartsWith(errorAt("ref/orphan.h:4:10")), Not(HasSubstr("warning"))));
}

TEST(UnreadFiles, SeeTheMacrosOfTheirIncluders) {
  EXPECT_THAT(
      findingsFor("", {{"ref/outer.h", "#define WANTED\n#include \"inner.h\"\n"},
                       {"ref/inner.h", concat("#ifdef WANTED\n", kBadInclude, "#endif\n")}}),
      StartsWith(errorAt("ref/inner.h:2:10")));
}

/// Two targets, and a header of both whose "config.h" is tosa/config.h to one of them.
std::string findingsBesideAnotherTarget(Files files, std::string_view ownFlags,
                                        std::string_view otherFlags) {
  files.insert(files.begin(), {{"ref/a.cpp", ""},
                               {"far/b.cpp", "#include \"common/shared.h\"\n"},
                               {"common/shared.h", "#include <config.h>\n"},
                               {"plain/config.h", ""},
                               {"tosa/config.h", ""}});
  GuardedProject project(files);
  project.compile("far/b.cpp", concat("-I. ", otherFlags));
  project.compile("ref/a.cpp", concat("-I. ", ownFlags));
  return project.scan().output;
}

constexpr const char* kShared = "#include \"common/shared.h\"\n";

TEST(TwoTargets, AnUnreadFileGoesOnAsTheNearestWould) {
  const Files alone = {{"ref/orphan.h", kShared}};
  EXPECT_EQ(findingsBesideAnotherTarget(alone, "-Iplain", "-Itosa"), "");
  EXPECT_THAT(findingsBesideAnotherTarget(alone, "-Itosa", "-Itosa -Iplain"),
              StartsWith("ref/orphan.h:1:10: error: "));
  const Files beside = {{"ref/orphan.h", kShared}, {"ref/a.cpp", kShared}};
  EXPECT_EQ(findingsBesideAnotherTarget(beside, "-Iplain", "-Itosa"), "");
  EXPECT_THAT(findingsBesideAnotherTarget(beside, "-Itosa", "-Iplain"),
              HasSubstr("ref/orphan.h:1:10: error: "));

  Files conditional = beside;
  conditional.emplace_back("common/shared.h", concat("#ifdef SERVER\n", kBadInclude, "#endif\n"));
  EXPECT_THAT(findingsBesideAnotherTarget(conditional, "-DSERVER", ""),
              HasSubstr(errorAt("ref/orphan.h:1:10")));
  EXPECT_THAT(findingsBesideAnotherTarget(conditional, "", "-DSERVER"),
              AllOf(HasSubstr("ref/orphan.h:1:10: warning: "), Not(HasSubstr("error"))));
}

TEST(TwoTargets, AnInactiveLineDoesNotLeadToTheOthersHeader) {
  const auto underWindows = [](std::string_view line) {
    return concat("#ifdef _WIN32\n", line, "#endif\n");
  };
  for (const Files& files : {Files{{"ref/a.cpp", underWindows(kShared)}},
                             Files{{"ref/a.cpp", kShared},
                                   {"common/shared.h", underWindows("#include <config.h>\n")}}}) {
    EXPECT_EQ(findingsBesideAnotherTarget(files, "-Iplain", "-Itosa"), "");
    EXPECT_THAT(findingsBesideAnotherTarget(files, "-Itosa -Iplain", "-Itosa"),
                HasSubstr("(inactive: #ifdef _WIN32)"));
  }
}

TEST(Preprocessor, ABranchThatNoMacroCanOpenGivesNothing) {
  const auto under = [](std::string_view condition) {
    return findingsFor(concat("#if ", condition, '\n', kBadInclude, "#endif\n"));
  };
  for (const char* never : {"0L", "0x0", "!1", "X && 0", "(defined(X) || Y) and (false)",
                            "!(1 || X)", "1 || X\n#else"}) {
    EXPECT_EQ(under(never), "") << never;
  }
  for (const char* sometimes :
       {"0 || X", "0 && X || Y", "(0) + (X)", "0 ? 0 : X && 1", "X == 1", "!!X && 1"}) {
    EXPECT_THAT(under(sometimes), HasSubstr("inactive")) << sometimes;
  }
}

TEST(Preprocessor, GccAnswersFeatureTestsInACommandThatIsLeftToClang) {
  EXPECT_EQ(findingsFor(concat(
                "#define WHICH noipa\n#if __LINE__ && __has_attribute(WHICH) && "
                "!__has_builtin(__builtin_assume) && __has_cpp_attribute(nodiscard) > 201600\n",
                kBadInclude, "#endif\n")),
            errorAt("ref/a.cpp:3:10"));
}

TEST(Text, OddLinesKeepTheirPositions) {
  EXPECT_EQ(findingsFor(concat("#if 0\ndon't /*\n#endif\n", kBadInclude, "/* */\n")),
            errorAt("ref/a.cpp:4:10"));
  EXPECT_EQ(findingsFor("\\\n#\\\ninclude \"tosa/Map.hpp\"\n"), errorAt("ref/a.cpp:3:9"));
  EXPECT_EQ(findingsFor(concat("int x;\r\n\r", kBadInclude, "int y;\n")),
            errorAt("ref/a.cpp:3:10"));
}

TEST(UnreadFiles, AHeaderOnlyLibraryNeedsNoCommands) {
  const GuardedProject project(Files{{"ref/a.hpp", kBadInclude}});
  EXPECT_THAT(project.scan().errors, HasSubstr("--no-build"));
  const ProcessResult result = project.scan({"--header-only"});
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output, StartsWith(errorAt("ref/a.hpp:1:10")));
}

TEST(UnreadFiles, BorrowFromAnEmptySourceOnlyIfTheBuildCompilesNothingOfTheProject) {
  GuardedProject project(Files{{"ref/a.hpp", concat("#ifdef WIDE\n", kBadInclude, "#endif\n")},
                               {"app/main.cpp", "int main() {}\n"},
                               {"build/dependency.cpp", "int x;\n"},
                               {"build/CMakeCache.txt", ""},
                               {"build/empty.cpp", ""}});
  project.compile("build/dependency.cpp");
  project.compile("build/empty.cpp", "-DWIDE");
  EXPECT_THAT(project.scan({"--header-only"}).output, StartsWith(errorAt("ref/a.hpp:2:10")));
  project.compile("app/main.cpp");
  EXPECT_THAT(project.scan().output, StartsWith("ref/a.hpp:2:10: warning:"));
}

TEST(ProjectFiles, LeaveOutBuildFoldersAndWhatIsHiddenOrIgnoredUnlessItIsRead) {
  Project project(
      {{"a.cpp", "#include \".config/read.h\"\n#include \"out/made.h\"\n#include \"t.def\"\n"},
       {".config/read.h", ""},
       {".config/unread.h", ""},
       {"t.def", ""},
       {"u.def", ""},
       {"out/CMakeCache.txt", ""},
       {"out/made.h", ""},
       {"build/other.h", ""},
       {".gitignore", "*.gen.h\nscratch/\n"},
       {"x.gen.h", ""},
       {"tracked.gen.h", ""},
       {"scratch/s.cpp", ""}});
  project.tool({"git", "init", "-q"});
  project.tool({"git", "add", "-f", "tracked.gen.h"});
  project.compile("a.cpp");
  Lines names;
  const Graph graph = scanOnce(scanSettings(project.root()));
  for (const File& file : graph.files()) names.insert(file.name);
  EXPECT_EQ(names, (Lines{"a.cpp", ".config/read.h", "t.def", "tracked.gen.h", "<out/made.h>"}));
}

TEST(ProjectFiles, WhatTheCompilerReadsButNoGlobCanMatchIsSaid) {
  GuardedProject project({{"ref/a.cpp", "#include \"link/o.h\"\n"},
                          {"../outside/o.h", ""},
                          {"ref/old/s.cpp", ""},
                          {"ref/old/CMakeLists.txt", ""},
                          {"ref/old/CMakeCache.txt", ""}});
  project.tool({"ln", "-s", "../../outside", "ref/link"});
  project.tool({"ln", "-s", "/usr/share", "unread"});
  project.compile("ref/a.cpp");
  project.compile("ref/old/s.cpp");
  EXPECT_THAT(project.scan().errors,
              AllOf(HasSubstr("the symlink 'ref/link' leads out of the root"),
                    Not(HasSubstr("unread")), HasSubstr("'ref/old' holds a CMakeCache.txt")));
}

TEST(ProjectFiles, ARuleThatExcludeEmptiesIsSaid) {
  GuardedProject project(Files{{"ref/a.cpp", kBadInclude}});
  project.compile("ref/a.cpp", "-I.");
  project.write("layerlint.yaml", project.read("layerlint.yaml") + "exclude: ref/\n");
  EXPECT_THAT(project.scan().errors, HasSubstr("the rule 'apart' checks nothing"));
}

TEST(ProjectFiles, AFifoForAGitignoreDoesNotStopTheCheck) {
  GuardedProject project(Files{{"ref/a.cpp", kBadInclude}});
  project.compile("ref/a.cpp", "-I.");
  project.tool({"git", "init", "-q"});
  project.tool({"mkfifo", "ref/.gitignore"});
  EXPECT_EQ(project.scan().output, errorAt("ref/a.cpp:1:10"));
}

TEST(ProjectFiles, OddThingsInTheTreeDoNoHarm) {
  GuardedProject project(
      {{"ref/a.cpp", concat(kBadInclude, "#include \"pipe.h\"\n#include \"loop/x.h\"\n")}});
  project.tool({"mkfifo", "ref/pipe.h"});
  project.tool({"ln", "-s", "loop", "ref/loop"});
  project.tool({"ln", "-s", "..", "ref/up"});
  project.tool({"mkdir", "folder.h"});
  project.compile("ref/a.cpp", "-I.");
  for (const Arguments& arguments : {Arguments{}, Arguments{"--plain-scan"}}) {
    const ProcessResult result = project.run(arguments);
    EXPECT_EQ(result.exitCode, 1) << result.errors;
    EXPECT_THAT(result.output, AllOf(StartsWith(errorAt("ref/a.cpp:1:10")), HasSubstr("'pipe.h'")));
  }
}

}  // namespace
}  // namespace layerlint::test
