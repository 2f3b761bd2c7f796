// --fix for unused-include, missing-include and forward-declare.
#include <gmock/gmock.h>

#include "includes/indexed_project.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(IncludeFix, GivesEachIncluderWhatItReliedOn) {
  const IndexedProject project(
      {{"ui/window.h", "namespace ui { class Window { public: int width; }; }\n"},
       {"ui/colour.h", "enum Colour { kRed };\n"},
       {"ui/painter.h",
        "\n#include <vector>\n\n#include \"ui/colour.h\"\n#include \"ui/window.h\"\n\nui::Window& "
        "paint();\n"},
       {"app/zoom.h", "int zoom();\n"},
       {"app/main.cpp",
        "#include <cstdio>\r\n\r\n#include \"app/zoom.h\"\r\n#include \"ui/painter.h\"\r\n\r\n"
        "std::vector<Colour> all;\r\nint main() { return paint().width + zoom() + std::puts(\"\"); "
        "}\r\n"}},
      "-I.", "checks: {missing-include: off}\n");
  const ProcessResult result = project.scan({"--fix"});
  EXPECT_EQ(result.output, "") << result.errors;
  EXPECT_EQ(project.read("ui/painter.h"),
            "#pragma once\n\nnamespace ui {\nclass Window;\n}  // namespace ui\n\nui::Window& "
            "paint();\n");
  EXPECT_THAT(project.read("app/main.cpp"),
              testing::StartsWith(
                  "#include <cstdio>\r\n#include <vector>\r\n\r\n#include \"app/zoom.h\"\r\n"
                  "#include \"ui/colour.h\"\r\n#include \"ui/painter.h\"\r\n#include "
                  "\"ui/window.h\"\r\n\r\nstd"));
  project.tool({"g++", "-I.", "-fsyntax-only", "app/main.cpp"});
  EXPECT_THAT(project.scan({"--fix"}).errors, HasSubstr("fixed 0 findings"));
}

TEST(IncludeFix, AddsBelowTheMainHeaderInTheProjectsSpelling) {
  const IndexedProject project(
      {{"src/b.h", "struct B {};\n"},
       {"src/thing.h", "#include <stdint.h>\n#include <src/b.h>\nuint8_t thing(B);\n"},
       {"src/thing_test.cpp",
        "// Licence.\n\n#include <src/thing.h>\n\nB b;\nuint8_t a = thing(b);"}},
      "-I.");
  project.scan({"--fix"});
  EXPECT_EQ(project.read("src/thing_test.cpp"),
            "// Licence.\n\n#include <src/thing.h>\n\n#include <stdint.h>\n\n#include "
            "<src/b.h>\n\nB b;\nuint8_t a = thing(b);");
}

TEST(IncludeFix, AddsBelowTheLicenceIfCodeComesBeforeTheGuard) {
  const std::string rest =
      "#ifdef __cplusplus\nextern \"C\" {\n#endif\n#ifndef H\n#define H\nvoid* f(size_t);\n#endif\n"
      "#ifdef __cplusplus\n}\n#endif\n";
  const IndexedProject project(Files{
      {"a.c", "#include <stddef.h>\n#include \"h.h\"\nvoid* g(size_t n) { return f(n); }\n"}});
  project.write("h.h", "/* Licence. */\n\n" + rest);
  project.scan({"--fix"});
  EXPECT_EQ(project.read("h.h"), "/* Licence. */\n\n#include <stddef.h>\n\n" + rest);
}

TEST(IncludeFix, FindsByHalvingWhatChangesAnOverloadAndFixesTheRest) {
  // Only the instantiation calls `pick`, so the index takes better.h for unused.
  const IndexedProject project(
      {{"../lib/lib.h",
        "struct Key {};\nint pick(...);\ntemplate <class T> int call(T t) { return pick(t); }\n"},
       {"better.h", "#include <lib.h>\nint pick(Key);\n"},
       {"a.h", "void a();\n"},
       {"z.h", "void z();\n"},
       {"main.cpp",
        "#include <lib.h>\n#include \"a.h\"\n#include \"better.h\"\n#include \"z.h\"\nint n = "
        "call(Key());\n"}},
      "-isystem ../lib");
  const ProcessResult result = project.scan({"--fix"});
  EXPECT_EQ(project.read("main.cpp"),
            "#include <lib.h>\n#include \"better.h\"\nint n = call(Key());\n");
  EXPECT_THAT(
      result.errors,
      HasSubstr("not fixing main.cpp: better.h: 'call' would mean something else in main.cpp"));
}

TEST(IncludeFix, ShiftedLinesChangeNeitherLambdasNorNamesMadeOfTheLine) {
  const std::string code =
      "#define JOIN(a, b) a##b\n#define AT(line) int JOIN(at, line) = line\nAT(__LINE__);\n"
      "AT(__LINE__);\ntemplate <class F> int call(F f) { return f(); }\n"
      "int n = call([] { return A{}.x + B{}.x; });\n";
  IndexedProject project({{"a.h", "struct A { int x; };\n"},
                          {"b.h", "struct B { int x; };\n"},
                          {"z.h", "void z();\n"},
                          {"both.h", "#include \"a.h\"\n#include \"b.h\"\nA both(B);\n"}});
  const std::string needed = "#include \"a.h\"\n#include \"b.h\"\n";
  project.write("shorter.cpp", needed + "#include \"z.h\"\n" + code);
  project.write("longer.cpp", "#include \"both.h\"\nA made = both({});\n" + code);
  // Before C++17, passing a lambda calls its class's constructor.
  for (const char* source : {"shorter.cpp", "longer.cpp"}) project.compile(source, "-std=c++14");
  EXPECT_THAT(project.scan({"--fix"}).errors, Not(HasSubstr("not fixing")));
  EXPECT_EQ(project.read("shorter.cpp"), needed + code);
  EXPECT_THAT(project.read("longer.cpp"), testing::StartsWith(needed));
}

TEST(IncludeFix, NeverAddsAnIncludeThatARuleForbids) {
  const IndexedProject project(
      {{"secret.h", "struct Secret {};\n"},
       {"door.h", "#include \"secret.h\"\nint door();\n"},
       {"main.cpp", "#include \"door.h\"\nSecret s;\nint n = door();\n"}},
      "", "rules: [{name: hidden, forbid: {from: main.cpp, to: secret.h, direct: true}}]\n");
  const ProcessResult result = project.scan({"--fix"});
  EXPECT_THAT(
      result.errors,
      AllOf(
          HasSubstr("not fixing door.h: secret.h: main.cpp relies on it for 'Secret', and may not "
                    "include secret.h, by the rule 'hidden'"),
          HasSubstr("fixed 0 findings")));
}

TEST(IncludeFix, LeavesWhatAnUncompiledFileOrAnUntakenBranchMayNeed) {
  const IndexedProject project(
      {{"a.h", "struct A {};\n"},
       {"b.h", "struct B {};\n"},
       {"c.h", "struct C {};\n"},
       {"hub.h", "#include \"a.h\"\n#include \"b.h\"\n#include \"c.h\"\nint hub();\n"},
       {"main.cpp", "#include \"hub.h\"\nint n = hub();\n#ifdef _WIN32\nB b;\n#endif\n"}});
  project.write("mac.mm", "#include \"hub.h\"\nA a;\n");
  const ProcessResult result = project.scan({"--fix"});
  EXPECT_EQ(project.read("hub.h"),
            "#pragma once\n#include \"a.h\"\n#include \"b.h\"\nint hub();\n");
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("mac.mm, which is not parsed, may rely on it for 'A' of a.h"),
                    HasSubstr("in main.cpp may rely on it for 'B' of b.h")));
}

TEST(IncludeFix, LeavesWhatAnUnparsedHeaderMayGetFromItsIncluder) {
  const IndexedProject project(
      {{"a.h", "struct A {};\n"},
       {"b.h", "struct B {};\n"},
       {"c.h", "struct C {};\n"},
       {"d.h", "struct D {};\n"},
       {"hub.h",
        "#include \"a.h\"\n#include \"b.h\"\n#include \"c.h\"\n#include \"d.h\"\nint hub();\n"},
       {"main.cpp",
        "#include \"hub.h\"\nint n = hub();\n#ifdef __APPLE__\n#include \"mac.inc\"\n#endif\n"}});
  project.write(
      "win.cpp",
      "#include <windows.h>\n#include \"hub.h\"\n#include \"win.h\"\n#include \"win.inc\"\n");
  project.write("win.inc", "A a;\n");
  project.write("win.h", "#pragma once\nstruct D;\nB window(HWND, D*);\n");
  project.write("mac.inc", "C c;\n");
  const ProcessResult result = project.scan({"--fix"});
  EXPECT_EQ(project.read("hub.h"),
            "#pragma once\n#include \"a.h\"\n#include \"b.h\"\n#include \"c.h\"\nint hub();\n");
  EXPECT_THAT(
      result.errors,
      HasSubstr(
          "win.h, which is not parsed, may rely on it for 'B' of b.h where win.cpp includes it"));
}

TEST(IncludeFix, ANameOfAnAbsentLibraryIsNotTheProjectsName) {
  const auto keeps = [](const std::string& namespaceOfPoint, const std::string& uncompiled) {
    const IndexedProject project(
        Files{{"point.h", concat("#define OPEN(name) namespace name {\n", namespaceOfPoint,
                                 " struct Point {}; }\n")},
              {"hub.h", "#include \"point.h\"\nint hub();\n"},
              {"main.cpp", "#include \"hub.h\"\nint n = hub();\n"}});
    project.write("gpu.cpp", concat("#include <gpu.h>\n#include \"hub.h\"\n", uncompiled, '\n'));
    EXPECT_EQ(project.scan({"--fix"}).exitCode, 0);
    return project.read("hub.h").find("point.h") != npos;
  };
  EXPECT_FALSE(keeps("namespace geo {", "gpu::Point p;"));
  for (const char* use : {"gpu::Point p; Point q;", "geo::Point p;", "::Point p;", "NS::Point p;",
                          "namespace g = geo; g::Point p;", "#define ns geo\nns::Point p;",
                          "namespace gpu { using namespace geo; } gpu::Point p;"}) {
    EXPECT_TRUE(keeps("namespace geo {", use)) << use;
  }
  EXPECT_TRUE(keeps("#define Buffer Buffer2\nnamespace geo {", "gpu::Buffer b;"));
  EXPECT_TRUE(keeps("OPEN(geo)", "geo::Point p;"));
  EXPECT_TRUE(keeps("namespace geo::inline v2 {", "geo::Point p;"));
}

TEST(IncludeFix, AddsNoLibraryToAHeaderThatAModuleOwns) {
  const IndexedProject project(
      {{"text.h", "#ifndef MODULE\n#include <string>\n#endif\nstruct Text { std::string s; };\n"},
       {"owned.h", "#include \"text.h\"\nstd::string owned(Text);\n"},
       {"global.h", "#include \"text.h\"\nstd::string global(Text);\n"},
       {"main.cpp",
        "#include \"global.h\"\n#include \"owned.h\"\nauto s = owned({}) + global({});\n"}});
  project.write(
      "m.cppm",
      "module;\n#include \"global.h\"\n#define MODULE\nexport module m;\n#include \"owned.h\"\n");
  EXPECT_THAT(project.scan({"--fix"}).errors,
              HasSubstr("in the purview of m.cppm, whose module would then own <string>"));
  EXPECT_THAT(project.read("owned.h"), Not(HasSubstr("<string>")));
  EXPECT_THAT(project.read("global.h"), HasSubstr("#include <string>\n"));
}

TEST(IncludeFix, AnInstalledHeaderLosesNoIncludeUnlessAsked) {
  Project project({{"CMakeLists.txt",
                    "cmake_minimum_required(VERSION 3.21)\nproject(p CXX)\nadd_library(p "
                    "p.cpp)\ninstall(FILES api.h TYPE INCLUDE)\n"},
                   {"layerlint.yaml", "version: 1\nextends: [includes]\n"},
                   {"api.h", "#pragma once\n#include <cstdio>\nint api();\n"},
                   {"p.cpp", "#include \"api.h\"\n#include <cstring>\nint api() { return 0; }\n"}});
  project.tool({"cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
  EXPECT_THAT(project.scan({"--fix"}).errors, HasSubstr("not fixing api.h: its includes stay"));
  EXPECT_THAT(project.read("p.cpp"), Not(HasSubstr("cstring")));
  EXPECT_THAT(project.read("api.h"), HasSubstr("cstdio"));
  project.scan({"--fix", "--fix-installed"});
  EXPECT_EQ(project.read("api.h"), "#pragma once\nint api();\n");
}

TEST(IncludeFix, IsProvedInEveryConfiguration) {
  IndexedProject project(
      {{"../lib/lib.h",
        "struct Key {};\ntemplate <class T> void call(T t) {\n#ifdef "
        "CHECKED\ncheck(t);\n#endif\n}\n"},
       {"check.h", "#include <lib.h>\nvoid check(Key);\n"},
       {"main.cpp", "#include <lib.h>\n#include \"check.h\"\nvoid f() { call(Key()); }\n"}},
      "-isystem ../lib");
  project.compile("main.cpp", "-isystem ../lib -DCHECKED", "checked");
  EXPECT_THAT(project.scan({"--fix", "-p", "build", "-p", "checked"}).errors,
              HasSubstr("check.h: main.cpp would not compile"));
  EXPECT_THAT(project.read("main.cpp"), HasSubstr("check.h"));
}

}  // namespace
}  // namespace layerlint::test
