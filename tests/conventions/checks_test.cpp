// guard-name, include-style and own-header-first: what they report, and what --fix makes of it.
#include <gmock/gmock.h>

#include "check/conventions/detect.h"
#include "config/guard_pattern.h"
#include "conventions/styled_project.h"
#include "support/scanned.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;

constexpr char kAcme[] = R"(checks: {guard-name: {pattern: "ACME_{PATH}", base: src}})";
constexpr char kPragma[] = "checks: {guard-name: {pattern: pragma-once}}";
constexpr char kOwnFirst[] = "checks: {own-header-first: error}";

TEST(GuardName, FillsInThePattern) {
  const std::vector<std::string> bases = {"src", "src/net", ""};
  EXPECT_EQ(guardMacroFor("A_{PATH}_", "src/net/tcp/io-pool.h", bases), "A_TCP_IO_POOL_H_");
  EXPECT_EQ(guardMacroFor("A_{PATH}", "src/network/io.h", bases), "A_NETWORK_IO_H");
  EXPECT_EQ(guardMacroFor("{FOLDER}_{STEM}_INC", "lib/io.hpp", bases), "LIB_IO_INC");
  EXPECT_EQ(guardMacroFor("A_{FOLDER}_{FILE}", "src/io.hpp", bases), "A_IO_HPP");
  EXPECT_EQ(guardMacroFor("{PATH}", "3d.h"), "INCLUDED_3D_H");
}

TEST(Conventions, AMistakeInAKeyIsAnErrorAtItsLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"guard-name: error", "needs a pattern"},
      {"guard-name: {pattern: {PATH}}", "one text in quotes"},
      {"guard-name: {pattern: 'A_{path}'}", "unknown placeholder"},
      {"guard-name: {pattern: 'A-{PATH}'}", "makes no macro name"},
      {"guard-name: {pattern: ACME_H}", "many headers one guard"},
      {"guard-name: {pattern: '{PATH}', base: scr}", "'scr' in 'base' holds no file"},
      {"include-style: error", "needs 'project'"},
      {"include-style: {project: angle}", "did you mean 'angled'"},
      {"include-style: {base: ../src}", "a folder of the project"},
      {"own-header-first: {after: src/cnofig.h}", "matches no file"},
      {"missing-guard: {pattern: x}", "unknown key 'pattern'"}};
  for (const auto& [setting, message] : cases) {
    const StyledProject project(concat("checks:\n  ", setting), {{"src/a.cpp", ""}});
    EXPECT_THAT(project.scan().errors, AllOf(HasSubstr("layerlint.yaml:3:"), HasSubstr(message)));
  }
}

TEST(GuardName, ReportsEachKindOfGuardOnce) {
  const StyledProject project(kAcme, {{"src/right.h", guarded("ACME_RIGHT_H")},
                                      {"src/both.h", "#pragma once\n" + guarded("ACME_BOTH_H")},
                                      {"src/list.def", "X(a)\n"},
                                      {"src/bare.h", "int bare();\n"},
                                      {"src/forward.h", "#include \"right.h\"\n"},
                                      {"src/once.h", "#pragma once\n"},
                                      {"src/wrong.h", guarded("WRONG_H")},
                                      {"src/a.cpp", ""}});
  EXPECT_EQ(project.scan().output,
            "src/bare.h:1:1: warning: src/bare.h has no include guard [missing-guard]\n"
            "src/forward.h:1:1: warning: src/forward.h needs the include guard 'ACME_FORWARD_H' "
            "[guard-name]\n"
            "src/once.h:1:1: warning: write the include guard 'ACME_ONCE_H' in place of #pragma "
            "once [guard-name]\n"
            "src/wrong.h:1:9: warning: the include guard is 'WRONG_H'; name it 'ACME_WRONG_H' "
            "[guard-name]\n");
}

TEST(GuardName, FixesEachKindOfGuard) {
  const auto fixed = [](std::string_view rules, const std::string& header) {
    return fixedFirst(rules, {{"src/a.h", header}, {"src/a.cpp", "#include \"a.h\"\n"}});
  };
  constexpr char kCommented[] =
      R"(checks: {guard-name: {pattern: "ACME_{PATH}", base: src, endif-comment: true}})";
  const std::string right = "#ifndef ACME_A_H\n#define ACME_A_H\nint a();\n#endif // ACME_A_H\n";
  EXPECT_EQ(fixed(kAcme, "#ifndef A\n#define A\nint a();\n#endif // A\n"), right);
  EXPECT_EQ(
      fixed(kAcme, "\xEF\xBB\xBF#if !defined(A)\r\n# define A 1\r\nint a();\r\n#endif /* !A */"),
      "\xEF\xBB\xBF#if !defined(ACME_A_H)\r\n# define ACME_A_H 1\r\nint a();\r\n"
      "#endif /* !ACME_A_H */");
  EXPECT_EQ(fixed(kCommented, "#ifndef A\n#define A\nint a();\n#endif\n"), right);
  EXPECT_EQ(fixed(kCommented, "#ifndef ACME_A_H\n#define ACME_A_H\nint a();\n#endif // OLD_H\n"),
            right);
  const std::string spaced =
      "#ifndef ACME_A_H\n#define ACME_A_H\n\nint a();\n\n#endif // ACME_A_H\n";
  EXPECT_EQ(fixed(kCommented, "#pragma once\n\nint a();\n"), spaced);
  EXPECT_EQ(fixed(kCommented, "int a();\n"), spaced);
  EXPECT_EQ(fixed(kAcme, ""), "#ifndef ACME_A_H\n#define ACME_A_H\n\n#endif\n");
  EXPECT_EQ(fixed(kPragma, spaced), "#pragma once\n\nint a();\n");
  EXPECT_EQ(fixed(kPragma, "int a();\n"), "#pragma once\n\nint a();\n");
}

TEST(GuardName, LeavesAGuardThatMattersElsewhere) {
  EXPECT_THAT(
      whyUnfixed(kAcme, {{"src/a.h", guarded("A")},
                         {"src/a.cpp", "#include \"a.h\"\n#if 0\n#ifdef A\n#endif\n#endif\n"}}),
      HasSubstr("the name 'A' is in use in src/a.cpp"));
  EXPECT_THAT(
      whyUnfixed(kPragma, {{"src/a.h", "#ifndef A // NOLINT\n#define A\nint a();\n#endif\n"},
                           {"src/a.cpp", "#include \"a.h\"\n"}}),
      HasSubstr("no safe fix"));
  const StyledProject twins(kPragma, {{"src/a.h", guarded("A")},
                                      {"src/b.h", guarded("B")},
                                      {"src/a.cpp", "#include \"a.h\"\n#include \"b.h\"\n"}});
  EXPECT_THAT(twins.scan({"--fix"}).errors, HasSubstr("GCC could take it for src/a.h"));
  EXPECT_EQ(twins.read("src/b.h"), guarded("B"));
}

TEST(IncludeStyle, WritesTheFormAndThePath) {
  const auto fixed = [](std::string_view keys, const std::string& source) {
    return fixedFirst(concat("checks: {include-style: {", keys, "}}"),
                      {{"src/net/a.cpp", source}, {"src/net/b.h", ""}, {"src/log/c.h", ""}});
  };
  const std::string mixed = "#include \"b.h\" // b\n#include <log/c.h>\n#include \"stddef.h\"\n";
  EXPECT_EQ(fixed("project: angled", mixed),
            "#include <net/b.h> // b\n#include <log/c.h>\n#include \"stddef.h\"\n");
  EXPECT_EQ(fixed("project: quoted, outside: angled", mixed),
            "#include \"b.h\" // b\n#include \"log/c.h\"\n#include <stddef.h>\n");
  EXPECT_EQ(fixed("base: src", "#include \"../log/c.h\"\n"), "#include \"log/c.h\"\n");
  EXPECT_EQ(fixed("base: [src/net, src]", "#include \"../net/b.h\"\n"), "#include \"b.h\"\n");
}

TEST(IncludeStyle, DoesNotGuessWhoseAHeaderIs) {
  const Files files = {{"src/a.cpp",
                        "#include <made.h>\n#include <lib/v.h>\n"
                        "#ifdef X\n#include <gone.h>\n#endif\n"},
                       {"src/lib/v.h", ""},
                       {"build/made.h", ""}};
  const auto output = [&](std::string_view keys) {
    return StyledProject(concat("exclude: [src/lib/]\nchecks: {include-style: {", keys, "}}"),
                         files, "-Isrc -Ibuild")
        .scan()
        .output;
  };
  EXPECT_EQ(output("project: quoted, outside: angled"), "");
  EXPECT_EQ(split(output("project: quoted, outside: quoted"), '\n').size(), 3);
}

TEST(IncludeStyle, LeavesALineThatWouldFindAnotherHeader) {
  EXPECT_THAT(
      whyUnfixed("checks: {include-style: {project: quoted}}",
                 {{"src/net/a.cpp", "#include <b.h>\n"}, {"src/net/b.h", ""}, {"src/b.h", ""}}),
      HasSubstr("no safe fix"));
}

TEST(OwnHeaderFirst, KnowsWhatMayComeFirst) {
  const auto places = [](std::string_view rules, const std::string& source) {
    const StyledProject project(rules, {{"src/a.cpp", source},
                                        {"include/acme/a.h", "#pragma once\n"},
                                        {"src/a_p.h", "#include <acme/a.h>\n"},
                                        {"src/late.h", "#include <new>\n#include <acme/a.h>\n"},
                                        {"src/config.h", ""},
                                        {"src/pch.h", ""}});
    const std::string output = project.scan().output;
    return output.substr(0, output.find(": "));
  };
  const std::string own = "#include <acme/a.h>\n";
  const std::string config = "#include \"config.h\"\n";
  EXPECT_EQ(places(kOwnFirst, own + config), "");
  EXPECT_EQ(places(kOwnFirst, config + own), "src/a.cpp:2:10");
  EXPECT_EQ(places(kOwnFirst, "#include \"late.h\"\n"), "src/a.cpp:1:10");
  EXPECT_EQ(places(kOwnFirst, "#include \"a_p.h\"\n"), "");
  EXPECT_EQ(places(kOwnFirst, config), "");
  EXPECT_EQ(places(kOwnFirst, "#include \"pch.h\"\n" + own), "");
  EXPECT_EQ(places(kOwnFirst, config + "#if !SMALL\n" + own + "#endif\n"), "");
  EXPECT_EQ(places("checks: {own-header-first: {after: src/config.h}}", config + own), "");
  EXPECT_EQ(places(concat(kOwnFirst, "\nrules: [{name: c, require: {files: src/a.cpp, ",
                          "include: src/config.h, first: true}}]"),
                   config + own),
            "");
}

TEST(OwnHeaderFirst, MovesTheLineWithItsComment) {
  const auto fixed = [](const std::string& source) {
    return fixedFirst(kOwnFirst, {{"src/a.cpp", source},
                                  {"src/a.h", "#pragma once\n#include <stdio.h>\nFILE* a();\n"},
                                  {"src/b.h", "#pragma once\n#include <new>\n#include \"a.h\"\n"}});
  };
  EXPECT_EQ(fixed("// Licence\n#include <vector>\n\n#include \"a.h\"  // a\n\n"
                  "int f() { return std::vector<int>(__LINE__).size(); }\n"),
            "// Licence\n#include \"a.h\"  // a\n\n#include <vector>\n\n"
            "int f() { return std::vector<int>(__LINE__).size(); }\n");
  EXPECT_EQ(fixed("#ifndef X\r\n#include <stdlib.h>\r\n#endif\r\n#include \"a.h\""),
            "#include \"a.h\"\r\n\r\n#ifndef X\r\n#include <stdlib.h>\r\n#endif\r\n");
  EXPECT_EQ(fixed("#include \"b.h\"\n"), "#include \"a.h\"\n\n#include \"b.h\"\n");
}

TEST(OwnHeaderFirst, LeavesAMoveThatChangesTheProgram) {
  const auto why = [](const std::string& earlier, const std::string& own) {
    return whyUnfixed(kOwnFirst, {{"src/a.cpp", "#include \"b.h\"\n#include \"a.h\"\n"},
                                  {"src/b.h", "#pragma once\n" + earlier},
                                  {"src/a.h", "#pragma once\n" + own}});
  };
  EXPECT_THAT(why("struct B {};\n", "B a();\n"), HasSubstr("would not compile after the move"));
  EXPECT_THAT(why("#define BIG\n", "#ifdef BIG\nint big;\n#endif\n"),
              HasSubstr("change the code of src/a.h"));
  EXPECT_THAT(why("int f(int);\n", "int f(long);\ninline int a() { return f(1); }\n"),
              HasSubstr("the meaning or the use of 'a'"));
  EXPECT_THAT(why("int f(long);\ninline int b() { return f(1); }\n", "int f(int);\n"),
              HasSubstr("the meaning or the use of 'b'"));
  EXPECT_THAT(why("#pragma pack(1)\n", "struct A { char c; int i; };\n"),
              HasSubstr("the meaning or the use of 'A'"));
  EXPECT_THAT(why("int f();\nstatic int b = f();\n", "int f();\nstatic int a = f();\n"),
              HasSubstr("initialises its variables"));
  EXPECT_THAT(
      why("[[gnu::constructor]] static void b() {}\n", "[[gnu::constructor]] static void a() {}\n"),
      HasSubstr("initialises its variables"));
  EXPECT_THAT(why("struct B { ~B(); };\n", "struct B;\ninline void a(B* b) { delete b; }\n"),
              HasSubstr("incomplete type"));
  EXPECT_THAT(why("template <class T> struct S;\ntemplate <> struct S<int> { enum { n = 2 }; };\n",
                  "template <class T> struct S;\ntemplate <class T> char f(int (*)[sizeof(T)]);\n"
                  "template <class T> long f(...);\nenum { a = sizeof(f<S<int>>(0)) };\n"),
              HasSubstr("the meaning or the use of 'a'"));
}

TEST(Conventions, AFileThatLooksGeneratedIsReportedButNotFixed) {
  EXPECT_THAT(whyUnfixed(kOwnFirst, {{"src/a.cpp",
                                      "// Generated by hand.\n#include <new>\n#include \"a.h\"\n"},
                                     {"src/a.h", "#pragma once\n"}}),
              HasSubstr("it says that it is generated [own-header-first]"));
}

TEST(Conventions, APartCannotTurnOnACheckThatLacksItsKeys) {
  const StyledProject project(
      "parts: [src/team.yaml]",
      {{"src/team.yaml", "version: 1\nchecks: {guard-name: error}\n"}, {"src/a.cpp", ""}});
  EXPECT_THAT(project.scan().errors,
              AllOf(HasSubstr("team.yaml:2:"), HasSubstr("needs a pattern")));
}

TEST(Conventions, AreFixedWithoutABuild) {
  const Project project(
      {{"layerlint.yaml",
        "version: 1\nchecks:\n  own-header-first: error\n  include-style: {project: angled}\n"
        "  guard-name: {pattern: '{PATH}', base: src}\n"},
       {"src/net/a.cpp", "#include <new>\n#include \"a.h\"\n"},
       {"src/net/a.h", guarded("A_H")}});
  const ProcessResult result = project.scan({"--header-only", "--include-dir", "src", "--fix"});
  EXPECT_EQ(result.output, "") << result.errors;
  EXPECT_EQ(project.read("src/net/a.cpp"), "#include <net/a.h>\n\n#include <new>\n");
  EXPECT_EQ(project.read("src/net/a.h"), guarded("NET_A_H"));
}

TEST(Conventions, AreDetected) {
  const auto detected = [](std::string_view check, const Files& files) {
    const Graph graph = scanOnce(scanSettings(StyledProject("", files).root()));
    std::string text;
    for (const auto& [key, value] :
         detectCheckKeys(check, graph, std::vector<bool>(graph.files().size()))) {
      text += concat(key, '=', join(value.items, ","), ' ');
    }
    return text;
  };
  const Files files = {{"src/a.cpp", "#include <net/b.h>\n#include <api.h>\n"},
                       {"src/net/b.h", guarded("ACME_NET_B_H_")},
                       {"src/c.h", guarded("ACME_C_H_")},
                       {"src/odd.h", guarded("ODD")},
                       {"include/api.h", guarded("ACME_API_H_")}};
  EXPECT_EQ(detected("guard-name", files), "base=include,src pattern=ACME_{PATH}_ ");
  EXPECT_EQ(detected("include-style", files), "base=include,src project=angled ");
  EXPECT_EQ(detected("guard-name", {{"src/a.cpp", ""}, {"src/a.h", "#pragma once\n"}}),
            "pattern=pragma-once ");
  EXPECT_EQ(detected("guard-name", {{"src/a.cpp", ""}, {"src/a.h", guarded("X1")}}), "");
}

}  // namespace
}  // namespace layerlint::test
