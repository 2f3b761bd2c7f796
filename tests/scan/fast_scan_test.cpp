// What the fast scan models, each held to the real compiler, and what happens where it gives up.

#include <gmock/gmock.h>

#include <chrono>
#include <random>
#include <thread>

#include "source/directives.h"
#include "support/compiler_oracle.h"
#include "support/guarded_project.h"
#include "support/random_project.h"
#include "support/scanned.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr auto errorAt = GuardedProject::errorAt;
constexpr const char* kBadInclude = "#include \"tosa/Map.hpp\"\n";

std::string includeIf(std::string_view condition) {
  return concat("#if ", condition, '\n', kBadInclude, "#endif\n");
}

/// Scans each source with each compiler. No command may fall back, or differ from its compiler.
void expectAgreement(const Arguments& sources, const Arguments& compilers) {
  GuardedProject project;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const std::string name = concat("ref/", index, ".cpp");
    project.write(name, sources[index]);
    for (const std::string& compiler : compilers) {
      project.addCommand(name, concat(compiler, " -I. -c ", name));
    }
  }
  const scan::Settings settings = scanSettings(project.root());
  EXPECT_EQ(differencesFromCompiler(scanFast(settings), settings), "");
}

TEST(FastScan, CharactersHaveTheTargetsValueAndSign) {
  Arguments sources;
  for (const char* condition :
       {"L'\\0' - 1 > 0", "'\\377' < 0", "'a' - 98 > 0", "u'\\x41' - 66 > 0",
        "'\\n' == 10 && '\\'' == 39 && '\\\\' == 92 && '\\101' == 'A'"}) {
    sources.push_back(includeIf(condition));
  }
  expectAgreement(sources, {"g++", "clang++-19 -funsigned-char", "aarch64-linux-gnu-g++",
                            "clang++-19 -fshort-wchar"});
}

TEST(FastScan, TheRestOfTheGrammarOfConditionsIsModelled) {
  const std::string macros =
      "#define O(...) 0 __VA_OPT__(+ (1))\n#define E\n#define N(a, b, n, ...) n\n"
      "#define C(...) N(0, ## __VA_ARGS__, 1, 2)\n";
  Arguments sources;
  for (const char* condition : {"defined(__COUNTER__) && (__COUNTER__ + 1 == __COUNTER__ + 0)",
                                "__COUNTER__ == __COUNTER__", "__COUNTER__ - __COUNTER__ < 0",
                                "O(x) && !O() && !O(E)", "C(x) == 1", "(0, 1)", "(1, 0)"}) {
    sources.push_back(concat(macros, "int used = __COUNTER__;\n", includeIf(condition)));
  }
  expectAgreement(sources, {"g++ -std=gnu++20", "clang++-19 -std=gnu++20"});
}

TEST(FastScan, ReadsCommentsAndQuotesAsTheCompilerDoes) {
  const std::string include = kBadInclude;
  expectAgreement({"#pragma region Don't edit gen/*.h\n" + include + "/* c */\n",
                   "#if 0\ndon't use gen/*.h\n#endif\n" + include + "#if 0\n/* c */\n#endif\n",
                   "#ifdef NO\n#error no /*\n#endif\n" + include + "#ifdef NO\n*/\n#endif\n",
                   "int f(int c) { switch (c) { case'a': /*\n" + include + "*/ return 1; } }\n"},
                  {"g++", "clang++-19"});
  expectAgreement({"#warning old /* was:\n" + include + "*/\n"}, {"g++"});
}

TEST(FastScan, SkippingPlainLinesFindsWhatTheLexerFinds) {
  const Arguments pieces = {"\n",
                            "\n",
                            "\r\n",
                            "\r",
                            " ",
                            "\\",
                            "\\\n",
                            "\\ \n",
                            "/*",
                            "*/",
                            "//",
                            "/",
                            "*",
                            "\"",
                            "'",
                            "R\"(",
                            ")\"",
                            "u8",
                            "1",
                            "a",
                            "%:",
                            "#",
                            "_Pragma(",
                            "\"once\"",
                            "pop_macro(",
                            std::string(1, '\0'),
                            "\n#include <a//b.h>\n",
                            "\n#define X ",
                            "\n#if 1\n"};
  std::size_t found = 0;
  for (unsigned seed = 1; seed <= 200 * seedsToTry(60); ++seed) {
    std::mt19937 random(seed);
    std::string source;
    for (unsigned count = 0; count < 30; ++count) source += pieces[random() % pieces.size()];
    const auto summaryOf = [&](bool lexesAll) {
      const Directives directives = findDirectives(source, {.lexesEveryLine = lexesAll});
      std::string summary;
      for (const Directive& directive : directives.list) {
        summary += concat(static_cast<int>(directive.kind), '@', directive.hashOffset, ' ',
                          directives.operandOf(directive), '\n');
        ++found;
      }
      return summary;
    };
    ASSERT_EQ(summaryOf(false), summaryOf(true)) << testing::PrintToString(source);
  }
  EXPECT_GT(found, 10'000U);
}

TEST(FastScan, AMacroThatTheLibrarySavesAndRestoresIsNoReasonToFallBack) {
  expectAgreement(
      {"#define min(a, b) a\n#include <vector>\n#ifndef min\n#define min(a, b) b\n#endif\n"},
      {"clang++-19 -stdlib=libc++"});
}

TEST(FastScan, AHardLinkIsTheSameFileToPragmaOnce) {
  GuardedProject project(
      Files{{"ref/a.cpp", "#include \"one.h\"\n#define SECOND\n#include \"two.h\"\n"},
            {"ref/one.h", "#pragma once\n" + includeIf("defined SECOND")}});
  project.tool({"ln", "ref/one.h", "ref/two.h"});
  project.compile("ref/a.cpp", "-I.");
  EXPECT_THAT(project.tool({"g++", "-I.", "-M", "ref/a.cpp"}).output, Not(HasSubstr("Map.hpp")));
  EXPECT_EQ(project.scan().exitCode, 0);
}

TEST(FastScan, FindsHeadersInFrameworks) {
  GuardedProject project(
      Files{{"ref/a.mm", "#import <Kit/Kit.h>\n#if __has_include(<Kit/None.h>)\n#error\n#endif\n"},
            {"sdk/Kit.framework/Headers/Kit.h",
             "#import <Kit/Hidden.h>\n#import <Inner/Inner.h>\n#if __is_target_os(macos)\n#import "
             "<Map.hpp>\n#endif\n"},
            {"sdk/Kit.framework/PrivateHeaders/Hidden.h", ""},
            {"sdk/Kit.framework/Frameworks/Inner.framework/Headers/Inner.h", ""}});
  project.addCommand("ref/a.mm",
                     "clang-19 --target=arm64-apple-macos14 -Fabsent -Fsdk -Itosa -c ref/a.mm");
  const scan::Settings settings = scanSettings(project.root());
  const Graph graph = scanFast(settings);
  EXPECT_EQ(takenIncludes(graph).size(), 4U);
  EXPECT_EQ(differencesFromCompiler(graph, settings), "");
}

TEST(FastScan, ServesClangClWithOrWithoutTheCompiler) {
  for (const char* compiler : {"clang-19 --driver-mode=cl", "/absent/clang-cl.exe"}) {
    GuardedProject project(Files{
        {"ref/a.cpp", "#include <stddef.h>\n#include <intrin.h>\n" + includeIf("_MSC_VER && 1i64")},
        {"sdk/setjmp.h", ""},
        {"sdk/stdlib.h", ""},
        {"sdk/malloc.h", ""}});
    project.addCommand("ref/a.cpp", concat(compiler, " /I. -imsvc sdk /c ref/a.cpp"));
    EXPECT_THAT(takenIncludes(scanFast(scanSettings(project.root()))),
                testing::Contains("ref/a.cpp:4 tosa/Map.hpp"));
  }
}

TEST(Fallback, APragmaInTheCodeThatRestoresAMacroIsFollowed) {
  for (const char* code :
       {"#define P(x) _Pragma(#x)\nP(push_macro(\"A\"))\n#undef A\nP(pop_macro(\"A\"))\n",
        "int q; _Pragma(\"push_macro(\\\"A\\\")\")\n#undef A\n\nint r; "
        "_Pragma(\"pop_macro(\\\"A\\\")\")\n",
        "#define BACK _Pragma(\"pop_macro(\\\"A\\\")\")\n#pragma push_macro(\"A\")\n#undef "
        "A\nBACK\n"}) {
    GuardedProject project(Files{{"ref/a.cpp", concat("#define A 1\n", code, includeIf("A"))}});
    project.compile("ref/a.cpp", "-I.");
    EXPECT_EQ(project.scan().output, errorAt("ref/a.cpp:7:10")) << code;
  }
}

TEST(Fallback, IsCachedAndExplainedAndSeesEveryChange) {
  GuardedProject project(Files{{"ref/a.cpp", "#include <line.h>\n"},
                               {"first/other.h", ""},
                               {"lib/line.h", "\n" + includeIf("__LINE__ == 3")}});
  project.compile("ref/a.cpp", "-I. -Ifirst -Ilib");
  const auto scan = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));  // Until stamps are trusted.
    return project.scan({"--stats"});
  };
  EXPECT_EQ(scan().exitCode, 0);
  EXPECT_THAT(scan().errors, AllOf(Not(HasSubstr("commands scanned")),
                                   ContainsRegex("1 +of them for lib/line.h:2: __LINE__")));
  project.write("lib/line.h", "\n" + project.read("lib/line.h"));
  EXPECT_EQ(scan().exitCode, 1) << "no directive has changed, but the line has";
  project.write("first/line.h", "");
  EXPECT_EQ(scan().exitCode, 0);
}

TEST(Fallback, SeesTheFileThatHasEmbedAsksAbout) {
  GuardedProject project(
      Files{{"ref/a.c", includeIf("__has_embed(<d.bin>) == 1")}, {"data/d.bin", ""}});
  project.addCommand("ref/a.c", "clang-19 -std=c23 -I. --embed-dir=data -c ref/a.c");
  EXPECT_EQ(project.scan().exitCode, 0);
  project.write("data/d.bin", std::string("\0\1", 2));
  EXPECT_EQ(project.scan().output, errorAt("ref/a.c:2:10"));
}

TEST(Limits, CommandsThatShareTheCauseAreRefusedTogether) {
  GuardedProject project(Files{{"twice30.h", ""}});
  for (int level = 0; level < 30; ++level) {
    const std::string line = concat("#include \"twice", level + 1, ".h\"\n");
    project.write(concat("twice", level, ".h"), line + line);
  }
  for (int index = 0; index < 12; ++index) {
    project.write(concat("ref/", index, ".cpp"),
                  index == 0 ? kBadInclude : "#include \"twice0.h\"\n");
    project.compile(concat("ref/", index, ".cpp"), "-I.");
  }
  for (const char* way : {"--no-cache", "--plain-scan"}) {
    const ProcessResult result = project.scan({way});
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.output, AllOf(HasSubstr("and 10 other files: it takes more than the limit"),
                                     HasSubstr(errorAt("ref/0.cpp:1:10"))));
  }
}

TEST(UnreadFiles, KeepTheirIncludersMacrosHoweverManyComeBefore) {
  GuardedProject project(Files{{"ref/a.cpp", ""},
                               {"lib/config.h", "#define WANTED\n#include <stddef.h>\n"},
                               {"ref/inner.h", includeIf("defined WANTED")}});
  std::string umbrella;
  for (int index = 0; index < 100; ++index) {
    project.write(concat("lib/", index, ".h"),
                  concat("#pragma once\n#include \"", (index + 1) % 100, ".h\"\n"));
    umbrella += concat("#include \"", index, ".h\"\n");
  }
  project.write("lib/all.h", umbrella + "#include \"config.h\"\n#include \"ref/inner.h\"\n");
  project.compile("ref/a.cpp", "-I.");
  EXPECT_THAT(project.scan().output, HasSubstr(errorAt("ref/inner.h:2:10")));
}

TEST(UnreadFiles, OfAHeaderOnlyLibraryFindItsOwnHeadersBeforeInstalledOnes) {
  const GuardedProject project(Files{{"ref/a.h", "#include <time.h>\n"}, {"tosa/time.h", ""}});
  EXPECT_EQ(project.scan({"--header-only", "--include-dir", "tosa"}).exitCode, 1);
}

TEST(RedundantGuards, MayBeWrittenWithElse) {
  for (const char* test : {"#ifdef W_H\n#else\n", "#if defined(W_H)\n#else\n"}) {
    GuardedProject project(Files{{"main.cpp", "#include \"tosa/w.h\"\n#include \"ref/a.h\"\n"},
                                 {"tosa/w.h", "#ifndef W_H\n#define W_H\n#endif\n"},
                                 {"ref/a.h", concat(test, "#include \"tosa/w.h\"\n#endif\n")}});
    project.compile("main.cpp", "-I.");
    EXPECT_EQ(project.scan().exitCode, 1) << test;
  }
}

TEST(OtherPlatforms, ABackslashPartsFoldersInALineThatNoCommandTakes) {
  GuardedProject project(Files{{"ref/a.cpp", "#ifdef _WIN32\n#include \"tosa\\Map.hpp\"\n#endif\n"},
                               {"ref/win.cpp", "#include \"..\\tosa\\Map.hpp\"\n"},
                               {"b.cpp", "#include \"tosa\\Map.hpp\"\n"}});
  project.compile("ref/a.cpp", "-I.");
  project.compile("b.cpp", "-I.");
  EXPECT_THAT(project.run().output,
              AllOf(StartsWith("b.cpp:1:10: warning: a compile command does not find"),
                    HasSubstr("ref/a.cpp:2:10: warning: 'ref' must not reach"),
                    HasSubstr(errorAt("ref/win.cpp:1:10"))));
}

TEST(OtherPlatforms, ASourceThatIsNotTextIsNamedAndNotCounted) {
  std::string wide;
  for (const char character : std::string_view(kBadInclude)) wide += {character, '\0'};
  for (const std::string& contents : {wide, "\xFF\xFE" + wide + '\n', "// a\r\n" + wide}) {
    GuardedProject project(Files{{"ref/a.cpp", std::string("// a stray \0 is no harm\n", 24)},
                                 {"ref/win.cpp", contents}});
    project.compile("ref/a.cpp", "-I.");
    const ProcessResult result = project.run();
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.output,
                StartsWith("ref/win.cpp:1:1: error: cannot read this file: it is not text"));
    EXPECT_THAT(result.errors, HasSubstr("checked 2 files"));
  }
}

}  // namespace
}  // namespace layerlint::test
