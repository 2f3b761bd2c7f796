// The checks that need only the scan, each with the near misses that must stay silent.
#include <gmock/gmock.h>

#include "source/source_outline.h"
#include "support/paths.h"
#include "support/project.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr char kOnce[] = "#pragma once\n";

void prepare(Project& project, std::string_view check, const Files& files, std::string_view flags) {
  project.write("layerlint.yaml", concat("version: 1\nchecks: {", check, ": warning}\n"));
  for (const auto& [name, text] : files) {
    project.write(name, text);
    if (extensionOf(name) == ".cpp") project.compile(name, flags);
  }
}

/// "a.h:1 b.cpp:3": where the check reports.
std::string placesIn(const ProcessResult& result, std::string_view check) {
  EXPECT_EQ(result.failure, "") << result.errors;
  std::vector<std::string> places;
  for (const std::string_view line : split(result.output, '\n')) {
    if (line.ends_with(concat('[', check, ']'))) {
      places.emplace_back(line.substr(0, line.find(':', line.find(':') + 1)));
    }
  }
  return join(places, " ");
}

/// Every .cpp file is compiled.
std::string places(std::string_view check, Files files, std::string_view flags = "-I.") {
  files.emplace_back("idle.cpp", "");
  Project project;
  prepare(project, check, files, flags);
  return placesIn(project.scan(), check);
}

std::string guarded(std::string_view macro, std::string_view body = "struct S;\n") {
  return concat("#ifndef ", macro, "\n#define ", macro, '\n', body, "#endif\n");
}

TEST(MissingGuard, FindsHeadersThatASecondIncludeWouldRepeat) {
  EXPECT_EQ(places("missing-guard",
                   {{"a_plain.h", "// Licence\n#include <new>\nstruct A {};\n"},
                    {"b_typo.h", "#ifndef B_TYPO_H\n#define B_TPYO_H\nint b;\n#endif\n"},
                    {"c_undefined.hpp", "#ifndef C_HPP\nint c;\n#endif\n"},
                    {"d_early.h", guarded("D_H") + "\nint late();\n"},
                    {"e_default.h", "#ifndef SIZE\n#define SIZE 8\n#endif\nint e[SIZE];\n"},
                    {"f_comment.h", "/*\n#pragma once\n*/\nnamespace f {}\n"},
                    {"g_defined.h", "#if !defined(G_H)\n#define G_HH\nint g;\n#endif\n"}}),
            "a_plain.h:1 b_typo.h:1 c_undefined.hpp:1 d_early.h:6 e_default.h:1 f_comment.h:1 "
            "g_defined.h:1");
}

TEST(MissingGuard, KnowsEveryKindOfGuard) {
  EXPECT_EQ(
      places("missing-guard",
             {{"once.h", "#  pragma   once\nint a;\n"},
              {"operator.h", "_Pragma(\"once\")\nint a;\n"},
              {"defined.h", "#if !defined(A_H)\n#define A_H 1\nint a;\n#endif\n"},
              {"bare.h", "#if ! defined B_H\n#define B_H\nint a;\n#endif /* int x; */\n"},
              {"last.h", "#ifndef C_H\nint a;\n#define C_H\n#endif\n"},
              {"after.h", "#include <new>\n#pragma GCC system_header\n" + guarded("D_H")},
              {"inside.h", "#ifdef _WIN32\n" + guarded("E_H") + "#endif\n"},
              {"else.h", "#ifdef F_H\n#error twice\n#else\n#define F_H\nint a;\n#endif\n"},
              {"error.h", "#ifdef G_H\n#error twice\n#endif\n#define G_H\nint a;\n"},
              {"and.h", "#if !defined(H_H) && defined(__linux__)\n#define H_H\nint a;\n#endif\n"},
              {"crlf.h", "\xEF\xBB\xBF#ifndef I_H\r\n#define I_H\r\nint a;\r\n#endif"},
              {"linkage.h", "#ifdef __cplusplus\nextern \"C\" {\n#endif\n" + guarded("K_H") +
                                "#ifdef __cplusplus\n}\n#endif\n"},
              {"raw.h", guarded("J_H", "auto a = R\"(\n#endif\nint b;)\";\n")}}),
      "");
}

TEST(MissingGuard, LeavesAloneWhatNeedsNone) {
  EXPECT_EQ(
      places("missing-guard",
             {{"empty.h", "// Nothing.\n"},
              {"forward.h", "#include <new>\n#define TWO \\\n int a; int b;\n"},
              {"switch.h", "#ifndef NO_LOG\n#define HAS_LOG\n#endif\n"},
              {"colours.h", "COLOUR(red, 1)\nCOLOUR(green, 2)\n"},
              {"numbers.h", "1, 2, {3, four},\n"},
              {"undoes.h", "struct NAME { int a; };\n#undef NAME\n"},
              {"says.h", "// No include\n// guard: see says.cpp.\nint a;\n"},
              {"table.inc", "int a;\n"},
              {"table.def.h", "int a;\n"},
              {"vector.h", "#pragma once\n#include \"vector-inl.h\"\n#include \"vector.inl\"\n"},
              {"vector-inl.h", "int a;\n"},
              {"vector.inl", "int b;\n"},
              {"members.h", "int member;\n"},
              {"typed.h", "int f(TYPE);\n"},
              {"imported.h", "int c;\n"},
              {"a.cpp",
               "#import \"imported.h\"\n#include \"table.inc\"\n#define TYPE int\n"
               "#include \"typed.h\"\nstruct A {\n#include \"members.h\"\n};\n"}}),
      "");
}

TEST(MissingGuard, ASwitchIsNoMisspeltGuard) {
  const auto opening = [](std::string_view tested, std::string_view defined) {
    return concat("// A note.\n#ifndef ", tested, "\n#define ", defined, "\nint f();\n#endif\n");
  };
  // A misspelt guard is reported on its own line, and the lack of one on the first.
  EXPECT_EQ(places("missing-guard", {{"a/debug.h", opening("NDEBUG", "DEBUG")},
                                     {"b/getopt.h", opening("HAVE_GETOPT_H", "NEED_GETOPT_H")},
                                     {"c/video.h", opening("USE_GL2", "USE_GL3")},
                                     {"d/stdint.h", opening("_STDINT_H", "MY_STDINT_H")},
                                     {"e/node.h", opening("NODE_H", "ODE_H")},
                                     {"f/no_copy.h", opening("NO_COPY_H", "NO_CPOY_H")},
                                     {"x.cpp", "#include <stdint.h>\n"}}),
            "a/debug.h:1 b/getopt.h:1 c/video.h:1 d/stdint.h:1 e/node.h:2 f/no_copy.h:2");
}

TEST(MissingGuard, ASingleHeaderLibraryIsAsItShouldBe) {
  const std::string body = "int f() { return 1; }\n";
  EXPECT_EQ(places("missing-guard",
                   {{"a.h", guarded("A_H") + "#ifdef A_IMPLEMENTATION\n" + body + "#endif\n"},
                    {"b.h", guarded("B_H") + "#if defined(B_IMPL) && !defined(B_OFF)\n" +
                                guarded("B_TYPES", "int t;\n") + body + "#endif\n"},
                    {"c.h", "#ifdef C_STATIC\n" + body + "#endif\n" + guarded("C_H")},
                    {"late.h", guarded("D_H") + "#ifdef __cplusplus\n" + body + "#endif\n"},
                    {"more.h", guarded("E_H") + "#ifdef E_IMPL\n#endif\n" + body},
                    {"none.h", "#ifdef WITH_F\n" + body + "#endif\n"}}),
            "late.h:6 more.h:7 none.h:1");
}

TEST(MissingGuard, ASingleHeaderLibraryIsStillParsedAndMayBeIncludedAgain) {
  const Files files = {
      {"a.h", guarded("A_H", "Unknown a;\n") + "#ifdef A_IMPL\nint f() { return 1; }\n#endif\n"},
      {"on.h", "#define A_IMPL\n"},
      {"a.cpp", "using Unknown = int;\n#include \"a.h\"\n#include \"on.h\"\n#include \"a.h\"\n"}};
  EXPECT_EQ(places("self-contained", files), "a.h:3");
  EXPECT_EQ(places("duplicate-include", files), "");
}

TEST(MissingGuard, AHeaderBetweenADefineAndItsUndefIsATemplate) {
  EXPECT_EQ(
      places(
          "missing-guard",
          {{"list.h", "struct List { T* items; };\n"},
           {"plain.h", "int f();\n"},
           {"a.cpp", "#define T int\n#include <stddef.h>\n#include \"list.h\"\n#undef T\n"},
           {"b.cpp", "#define T\n#include <stddef.h>\n#include \"plain.h\"\nint b;\n#undef T\n"}}),
      "plain.h:1");
}

TEST(Outline, KnowsABannerWhereverItOpensTheFile) {
  const auto isGenerated = [](const std::string& text) {
    return outlineOf(text, findDirectives(text)).guardInfo.isGenerated;
  };
  const std::string licence = concat("/* ", std::string(9000, 'x'), " */\n");
  for (const std::string& text :
       {licence + "// Generated by flatc\nint a;\n",
        std::string("#if 0\n//\n// Generated by fxc\n//\nvs_4_0\n#endif\nint a;\n"),
        std::string("#pragma once\r\n\r\n// Generated by wrap.py\r\n\r\n#include <new>\r\n"),
        guarded("A_H", "/* auto-generated */\n#define N 1\n"),
        std::string("#include <new>\n// This file was generated by make. Do not edit.\nint a;\n"),
        std::string("#line 2 \"lex.c\"\n/* A lexical scanner generated by flex */\n\nint a;\n"),
        std::string("/* ANSI-C code produced by gperf version 3.1 */\nint a;\n"),
        std::string("/* WARNING! All changes made in this file will be lost! */\nint a;\n"),
        std::string("// See the licence. The code below was generated by gen.py\nint a;\n"),
        std::string("// Automatically created by gen.py\nint a;\n"),
        std::string("/* A Bison parser, made by GNU Bison 3.8.  */\nint a;\n")}) {
    EXPECT_TRUE(isGenerated(text)) << text;
  }
  for (const char* text :
       {"#pragma once\n// Generated by protoc\n#include \"a.pb.h\"\n",
        "#include \"a.pb.h\"  // generated by protoc\n\nint a;\n",
        "#pragma once\n/// The events generated by a mouse.\nstruct Event;\n",
        "// Returns the id generated by the server.\nint id();\n",
        "// Copyright.\n//\n// Decodes the blocks generated by builder.cc.\n\nint a;\n",
        "int a;\n// Do not edit this table.\n"}) {
    EXPECT_FALSE(isGenerated(text)) << text;
  }
}

TEST(MissingGuard, ExternCNestsNothing) {
  EXPECT_EQ(places("missing-guard",
                   {{"c.h", "int f(void);\n"}, {"a.cpp", "extern \"C\" {\n#include \"c.h\"\n}\n"}}),
            "c.h:1");
}

TEST(Outline, SurvivesEveryTruncationOfAwkwardText) {
  const std::string text =
      "/* a */ // b \\\n c\n#ifndef A_H\n#define A_HH\n#include \"x.h\" /* y\n*/\nint a = 1'0 + "
      "'\\'';\n"
      "auto r = LR\"x(\n#endif\n)x\";\nnamespace n {\n#undef Q\n#include <y>\n}\n#endif // A_H\n";
  for (std::size_t size = 0; size <= text.size(); ++size) {
    for (const std::string& part : {text.substr(0, size), text.substr(size)}) {
      const SourceText outline = outlineOf(part, findDirectives(part));
      EXPECT_LE(outline.guardInfo.top, outline.guardInfo.end) << part;
    }
  }
  const SourceText whole = outlineOf(text, findDirectives(text));
  EXPECT_EQ(whole.guardInfo.guard, GuardInfo::Guard::Mismatched);
  ASSERT_EQ(whole.includes.size(), 2);
  EXPECT_TRUE(whole.includes[0].setting.sharesItsLine);
  EXPECT_TRUE(whole.includes[1].setting.isNested);
}

TEST(GuardClash, NamesBothAndTheIncludesOfBothAreChecked) {
  Project project(
      {{"layerlint.yaml", "version: 1\nrules: [{name: r, forbid: {from: b/, to: c/}}]\n"},
       {"a/util.h", guarded("UTIL_H")},
       {"b/util.h", guarded("UTIL_H", "#include \"c/c.h\"\n")},
       {"c/c.h", kOnce},
       {"x.cpp", "#include \"a/util.h\"\n#include \"b/util.h\"\n"}});
  project.compile("x.cpp", "-I.");
  EXPECT_THAT(project.scan().output,
              AllOf(HasSubstr("b/util.h:1:9: warning: b/util.h and a/util.h have the same include "
                              "guard 'UTIL_H'"),
                    HasSubstr("a/util.h:1:9: note: the other guard is here"),
                    HasSubstr("b/util.h:3:10: error:")));
}

TEST(GuardClash, SparesDefaultsCopiesAndAlternatives) {
  EXPECT_EQ(places("guard-clash",
                   {{"a.h", "#ifndef PI\n#define PI 3.14\n#endif\n"},
                    {"b.h", "#ifndef PI\n#define PI 3.1416\n#endif\n"},
                    {"one/copy.h", guarded("COPY_H")},
                    {"two/copy.h", guarded("COPY_H")},
                    {"include/lib/lib.h", guarded("LIB_H")},
                    {"single/lib/lib.h", guarded("LIB_H", "int all;\n")},
                    {"win.h", guarded("PORT_H", "int win;\n")},
                    {"posix.h", guarded("PORT_H")},
                    {"x.cpp",
                     "#ifdef _WIN32\n#include \"win.h\"\n#else\n#include \"posix.h\"\n#endif\n"}}),
            "");
}

TEST(GuardClash, BlamesOurHeaderForAnOutsideOnesGuard) {
  EXPECT_EQ(
      places("guard-clash", {{"clock.h", guarded("_TIME_H")}, {"x.cpp", "#include <time.h>\n"}}),
      "clock.h:1");
}

TEST(IncludeCase, GivesOneFindingWithTheRightSpelling) {
  Project project;
  prepare(project, "include-case",
          {{"inc/Net/Socket.h", kOnce},
           {"src/near.h", kOnce},
           {"far/other.h", kOnce},
           {"src/a.cpp",
            "#include <net/socket.h>\n#include \"../src/Near.h\"\n#include \"Other.h\"\n"}},
          "-Iinc");
  ProcessResult result = project.scan();
  EXPECT_EQ(placesIn(result, "include-case"), "src/a.cpp:1 src/a.cpp:2");
  EXPECT_EQ(placesIn(result, "unresolved-include"), "src/a.cpp:3");
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("write 'Net/Socket.h'"), HasSubstr("'../src/near.h'")));

  project.write("layerlint.yaml", "version: 1\nchecks: {include-case: off}\n");
  EXPECT_EQ(placesIn(project.scan(), "unresolved-include"), "src/a.cpp:1 src/a.cpp:2 src/a.cpp:3");
}

TEST(IncludeCase, ASymlinkInTheOtherCaseIsNoFault) {
  Project project;
  prepare(project, "include-case", {{"a.h", kOnce}, {"a.cpp", "#include \"A.h\"\n"}}, "");
  project.tool({"ln", "-s", "a.h", "A.h"});
  EXPECT_EQ(project.scan().output, "");
}

TEST(IncludeCase, IsFoundWhereTheFileSystemIgnoresCase) {
  Sketch sketch({"a.cpp net/Socket.h"});
  sketch.textOf("a.cpp").includes[0].spelling = "net/socket.h";
  const auto check = [&] { return runChecks(sketch.graph, {}, {}, true).findings; };
  EXPECT_TRUE(check().empty());
  sketch.graph.ignoresCase = true;
  ASSERT_EQ(check().size(), 1);
  EXPECT_THAT(check()[0].message, HasSubstr("write 'net/Socket.h'"));
}

TEST(UnresolvedInclude, AMissingForcedIncludeIsReportedOnce) {
  EXPECT_EQ(places("unresolved-include", {{"a.cpp", ""}}, "-include gone.h"), "a.cpp:1");
}

TEST(IncludeCycle, GivesOneFindingForEachComponent) {
  const auto including = [](std::string_view name) {
    return concat(kOnce, "#include \"", name, "\"\n");
  };
  EXPECT_EQ(
      places("include-cycle", {{"a.h", including("b.h")},
                               {"b.h", including("c.h") + "#include \"a.h\"\n"},
                               {"c.h", including("a.h")},
                               {"self.h", including("self.h")},
                               {"list.h", including("list.inl") + "#include \"list-inl.h\"\n"},
                               {"list.inl", including("list.h")},
                               {"list-inl.h", including("list.h")},
                               {"other.h", including("stray.inl")},
                               {"stray.inl", including("other.h")},
                               {"lib/time.h", "#pragma once\n#include <time.h>\n"},
                               {"x.cpp", including("a.h") + "#include \"lib/time.h\"\n"}}),
      "a.h:2 other.h:2 self.h:2");
}

TEST(IncludeCycle, SparesATracepointHeader) {
  const auto readAgain = [](std::string_view name, std::string_view test) {
    return Files{
        {std::string(name),
         concat("#define EVENTS \"", name, "\"\n#if ", test,
                "\n#define TP_H\n#include <new>\nint f();\n#endif\n#include <probes.h>\n")},
        {"../sdk/probes.h", "#ifndef AGAIN\n#define AGAIN\n#include EVENTS\n#endif\n"},
        {"a.cpp", concat("#include \"", name, "\"\n")}};
  };
  EXPECT_EQ(places("include-cycle", readAgain("tp.h", "!defined(TP_H) || defined(AGAIN)"),
                   "-I. -I../sdk"),
            "");
  EXPECT_EQ(places("include-cycle", readAgain("once.h", "!defined(TP_H)"), "-I. -I../sdk"),
            "once.h:7");
}

TEST(DuplicateInclude, IsOneThatAnEarlierLineAlwaysPrecedes) {
  EXPECT_EQ(
      places("duplicate-include",
             {{"d/a.h", kOnce},
              {"b.h", guarded("B_H")},
              {"a.cpp",
               "#include \"d/a.h\"\n#include <cstdio>\n#include <d/../d/a.h>\n#include <cstdio>\n"},
              {"b.cpp", "#include \"b.h\"\nint a;\n#ifdef X\n#include \"b.h\"\n#endif\n"}}),
      "a.cpp:3 a.cpp:4 b.cpp:4");
}

TEST(DuplicateInclude, SparesBranchesAndFilesForManyTimes) {
  const auto twice = [](std::string_view name, std::string_view between = "") {
    return concat("#include ", name, '\n', between, "#include ", name, '\n');
  };
  EXPECT_EQ(
      places("duplicate-include",
             {{"a.h", guarded("A_H")},
              {"list.def", "int a;\n"},
              {"list.h", "X(a)\n"},
              {"both.h", guarded("BOTH_H") + "X(a)\n"},
              {"push.h", "#pragma pack(push, 1)\n"},
              {"typed.h", "TYPE f(); int g();\n"},
              {"arms.cpp", "#if A\n" + twice("\"a.h\"", "#else\n") + "#endif\n"},
              {"later.cpp", "#if A\n" + twice("\"a.h\"", "#endif\n")},
              {"never.cpp", twice("\"a.h\"", "#if 0\n") + "#endif\n"},
              {"undef.cpp", twice("\"a.h\"", "#undef A_H\n")},
              {"typed.cpp", twice("\"typed.h\"", "#define TYPE long\n")},
              {"many.cpp", twice("\"list.def\"") + twice("\"list.h\"") + twice("\"both.h\"") +
                               twice("\"push.h\"") + twice("<cassert>") + twice("<assert.h>")}}),
      "");
}

TEST(IncludedSource, SparesGeneratedAndUnitySources) {
  Project project;
  prepare(project, "included-source",
          {{"part.cc", ""},
           {"part.inc", ""},
           {"b.cc", ""},
           {"build/moc_a.cc", ""},
           {"a.cpp", "#include \"part.cc\"\n#include \"part.inc\"\n#include \"moc_a.cc\"\n"},
           {"build/CMakeFiles/t.dir/Unity/unity_0.cpp", "#include \"b.cc\"\n"}},
          "-I. -Ibuild");
  EXPECT_EQ(placesIn(project.scan(), "included-source"), "a.cpp:1");
}

TEST(ShadowedInclude, NeedsBothFilesOnTheSearchPathOfOneReader) {
  Project project;
  prepare(project, "shadowed-include",
          {{"a/util.h", kOnce},
           {"b/util.h", kOnce},
           {"a/wrapped.h", "#include_next <wrapped.h>\n"},
           {"b/wrapped.h", kOnce},
           {"a/beside.cpp", "#include \"util.h\"\n#include <wrapped.h>\n"},
           {"both.cpp", "#include \"util.h\"\n"}},
          "-Ia -Ib -Ia/.");
  project.write("one.cpp", "#include \"util.h\"\n");
  project.compile("one.cpp", "-Ia");
  const ProcessResult result = project.scan();
  EXPECT_EQ(placesIn(result, "shadowed-include"), "both.cpp:1");
  EXPECT_THAT(result.output, HasSubstr("finds a/util.h but also fits b/util.h"));
}

TEST(ParentInclude, IsAWholeComponent) {
  EXPECT_EQ(
      places("parent-include", {{"a.h", kOnce},
                                {"d/b..h", kOnce},
                                {"d/x../c.h", kOnce},
                                {"d/a.cpp",
                                 "#include \"../a.h\"\n#include \"./b..h\"\n#include \"x../c.h\"\n"
                                 "#include <d/../a.h>\n#if 0\n#include \"../a.h\"\n#endif\n"}}),
      "d/a.cpp:1 d/a.cpp:4");
}

TEST(OrphanHeader, IsNeitherIncludedNorPublic) {
  EXPECT_EQ(
      places("orphan-header",
             {{"src/orphan.h", kOnce},
              {"src/used.h", kOnce},
              {"src/forced.h", kOnce},
              {"src/win/only.h", kOnce},
              {"include/lib/api.h", kOnce},
              {"src/a.cpp", "#include \"used.h\"\n#ifdef _WIN32\n#include <only.h>\n#endif\n"}},
             "-include src/forced.h"),
      "src/orphan.h:1");
}

TEST(OrphanHeader, ResourceScriptsAndShadersIncludeToo) {
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string_view("// It's\r\n#include \"..\\\\res\\\\Ids.h\"\r\n")) {
    wide += {letter, '\0'};
  }
  EXPECT_EQ(places("orphan-header",
                   {{"res/ids.h", kOnce},
                    {"app/App.RC", wide},
                    {"gpu/common.h", kOnce},
                    {"gpu/old.h", kOnce},
                    {"gpu/blit.metal", " #  include <common.h>\n// #include \"old.h\"\n"},
                    {"notes.txt", "#include \"gpu/old.h\"\n"}}),
            "gpu/old.h:1");
}

TEST(OrphanHeader, KnowsALibrarysFolderAndTheApiLayer) {
  Files files = {{"lib/used.h", kOnce},
                 {"lib/spare.h", kOnce},
                 {"lib/detail/old.h", kOnce},
                 {"sdk/plugin.h", kOnce}};
  for (int index = 0; index < 20; ++index) {
    files.emplace_back(concat("lib/", index, ".cpp"), "#include \"lib/used.h\"\n");
  }
  Project project;
  prepare(project, "orphan-header", files, "-I.");
  EXPECT_EQ(placesIn(project.scan(), "orphan-header"), "lib/detail/old.h:1 sdk/plugin.h:1");
  project.write("layerlint.yaml", project.read("layerlint.yaml") + "layers: {api: sdk/**}\n");
  EXPECT_EQ(placesIn(project.scan(), "orphan-header"), "lib/detail/old.h:1");
}

TEST(Hygiene, ObeysFilesExcludeAllowCommentsAndTheBaseline) {
  const std::string twice = "#include <new>\n#include <new>";
  Project project({{"layerlint.yaml",
                    "version: 1\nextends: [hygiene]\nexclude: [src/vendor/**]\n"
                    "checks: {missing-guard: {severity: error, files: src/**}}\n"},
                   {"src/a.h", "int a;\n"},
                   {"src/b.h", "// layerlint: allow missing-guard -- on purpose\nint b;\n"},
                   {"src/vendor/c.h", "int c;\n"},
                   {"test/d.h", "int d;\n"},
                   {"a.cpp", twice + "  // layerlint: allow duplicate-include -- why not\n"}});
  project.compile("a.cpp");
  EXPECT_EQ(project.scan().output,
            "src/a.h:1:1: error: src/a.h has no include guard [missing-guard]\n");
  project.scan({"baseline", "--baseline", "known"});
  const ProcessResult result = project.scan({"--baseline", "known"});
  EXPECT_EQ(result.failure, "") << result.errors;
  EXPECT_THAT(result.output, Not(HasSubstr("missing-guard")));
}

}  // namespace
}  // namespace layerlint::test
