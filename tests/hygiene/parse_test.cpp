// The checks that need a parse, and the manual's pages.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "pipeline/pipeline.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr char kRules[] =
    "version: 1\nchecks: {self-contained: warning, using-namespace: warning, missing-guard: off}\n";
constexpr char kPoint[] = "#pragma once\nstruct Point {};\n";
constexpr char kNeedsPoint[] = "#pragma once\nPoint origin();\n";

Project& prepared(Project& project, std::string_view flags = {}) {
  project.write("layerlint.yaml", kRules);
  project.compile("main.cpp", flags);
  return project;
}

TEST(SelfContained, BlamesTheHeaderAtFaultAndNotThoseThatIncludeIt) {
  Project project(
      {{"point.h", kPoint},
       {"needy.h", kNeedsPoint},
       {"user.h", "#pragma once\n#include \"needy.h\"\n"},
       {"fine.h",
        "#pragma once\n#include <cstddef>\n#include <limits.h>\n"
        "std::size_t size = PATH_MAX + FROM_FLAGS;\nchar narrow{300};\n"},
       {"list.def", "X(a)\n"},
       {"main.cpp", "#include \"point.h\"\n#include \"user.h\"\n#include \"fine.h\"\n"}});
  const ProcessResult result = prepared(project, "-DFROM_FLAGS=1").scan();
  EXPECT_EQ(result.output,
            "needy.h:2:1: warning: needy.h does not compile alone: unknown type name 'Point' "
            "[self-contained]\nneedy.h:2:1: note: parsed with the flags of main.cpp\n");
  EXPECT_THAT(result.errors, Not(HasSubstr("could not be judged")));

  project.write("layerlint.yaml",
                "version: 1\nchecks: {self-contained: {severity: error, files: user.h}}\n");
  EXPECT_EQ(project.scan({"--no-cache"}).output, "");
}

TEST(SelfContained, BlamesTheIncluderOfAPartOrOfAnOutsideHeader) {
  Project project({{"point.h", kPoint},
                   {"a.h", "#pragma once\n#include \"a.inl\"\n"},
                   {"a.inl", "Point a();\n"},
                   {"b.h", "#pragma once\n#include <sdk.h>\n"},
                   {"../sdk/sdk.h", kNeedsPoint},
                   {"main.cpp", "#include \"point.h\"\n#include \"a.h\"\n#include \"b.h\"\n"}});
  EXPECT_THAT(prepared(project, "-isystem ../sdk").scan().output,
              AllOf(HasSubstr("a.h:2:10: warning"), HasSubstr("a.inl:1:1: note: the error is here"),
                    HasSubstr("b.h:2:10: warning")));
}

TEST(SelfContained, SomebodyIsBlamedInACycleAndWhereTheSourceFailsToo) {
  Project project({{"a.h", "#pragma once\n#include \"b.h\"\nstruct A { B b; };\n"},
                   {"b.h", "#pragma once\n#include \"a.h\"\nstruct B { A* a; };\n"},
                   {"needy.h", kNeedsPoint},
                   {"main.cpp", "#include \"a.h\"\n#include \"needy.h\"\n"}});
  EXPECT_THAT(prepared(project).scan().output,
              AllOf(HasSubstr("a.h does not compile"), HasSubstr("needy.h does not compile")));
}

TEST(SelfContained, APrecompiledHeaderHidesNothing) {
  Project project({{"needy.h", kNeedsPoint},
                   {"build/cmake_pch.hxx", kPoint},
                   {"main.cpp", "#include \"needy.h\"\n"}});
  EXPECT_THAT(prepared(project, "-include build/cmake_pch.hxx").scan().output,
              HasSubstr("needy.h does not compile"));
}

TEST(SelfContained, CountsWhatItCannotJudge) {
  Project project(
      {{"absent.h", "#pragma once\n#include <not/installed.h>\nThing thing();\n"},
       {"inner.h", "#pragma once\n#ifndef OUTER\n#error include outer.h\n#endif\n"},
       {"gcc.h", "#pragma once\ninline int f() { return __builtin_va_arg_pack_len(); }\n"},
       {"windows.h", "#pragma once\nHANDLE handle();\n"},
       {"main.cpp", "#include \"gcc.h\"\n#ifdef _WIN32\n#include \"windows.h\"\n#endif\n"}});
  const ProcessResult result = prepared(project).scan();
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors, AllOf(HasSubstr("4 headers could not be judged"),
                                   HasSubstr("'not/installed.h' file not found")));
}

TEST(UsingNamespace, IsAtNamespaceScopeInAHeader) {
  Project project(
      {{"a.h",
        "\xEF\xBB\xBFnamespace n { namespace m {} } using namespace n;\n#pragma once\n"
        "namespace o { extern \"C++\" { using namespace ::n::m; } }\n"
        "inline void f() { using namespace n; }\nnamespace { namespace p = n; }\n"
        "// using namespace n;\n#if 0\nusing namespace n;\n#endif\n#include \"a.inl\"\n"},
       {"a.inl", "using namespace o;\n"},
       {"b.h", "#pragma once\n#include \"a.h\"\n"},
       {"main.cpp", "#include \"b.h\"\nusing namespace n;\n"}});
  const auto line = [](std::string_view place, std::string_view name) {
    return concat(place, ": warning: 'using namespace ", name,
                  "' reaches every file that includes this one [using-namespace]\n");
  };
  EXPECT_EQ(prepared(project).scan().output,
            line("a.h:1:32", "n") + line("a.h:3:30", "::n::m") + line("a.inl:1:1", "o"));
}

TEST(Parse, IsRepeatedOnlyWhenWhatItReadHasChanged) {
  Project project({{"second/point.h", kPoint},
                   {"first/other.h", ""},
                   {"a.h", "#pragma once\n#include <point.h>\nPoint origin();\n"},
                   {"main.cpp", "#include \"a.h\"\n"}});
  prepared(project, "-Ifirst -Isecond");
  const auto parsesAndFails = [&](int headers, bool fails) {
    const ProcessResult result = project.scan({"--stats"});
    EXPECT_THAT(result.errors, ContainsRegex(concat(' ', headers, " +headers parsed")));
    EXPECT_EQ(result.output.find("a.h does not compile") != std::string::npos, fails);
  };
  parsesAndFails(3, false);
  parsesAndFails(0, false);
  project.write("second/point.h", "#pragma once\nstruct Paint {};\n");
  parsesAndFails(2, true);
  parsesAndFails(0, true);
  project.write("first/point.h", kPoint);
  parsesAndFails(3, false);
  project.write(
      "build/compile_commands.json",
      concat(R"([{"directory": ")", project.root(),
             R"(", "file": "main.cpp", "command": "g++ -Ifirst -Isecond -DX -c main.cpp"}])"));
  parsesAndFails(4, false);
}

TEST(Parse, ShardsShareTheHeadersOut) {
  Project project(
      Files{{"main.cpp", ""},
            {"excused.h",
             "namespace n {}\nusing namespace n;  // layerlint: allow using-namespace -- ok\n"}});
  for (int index = 0; index < 12; ++index) project.write(concat(index, ".h"), kNeedsPoint);
  prepared(project);
  std::multiset<std::string> lines;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    const std::string output = project.scan({"--shard", shard}).output;
    EXPECT_LT(split(output, '\n').size(), 24);
    for (const std::string_view line : split(output, '\n')) lines.emplace(line);
  }
  const std::string whole = project.scan().output;
  EXPECT_EQ(lines.size(), 24);
  EXPECT_THAT(lines, testing::UnorderedElementsAreArray(split(whole, '\n')));
  for (const char* shard : {"0/3", "4/3", "1", "a/b", "1/2/3"}) {
    EXPECT_EQ(project.scan({"--shard", shard}).exitCode, 2) << shard;
  }
}

TEST(Parse, SeesFilesThatAreOnlyInMemory) {
  Project project(Files{{"a.h", kPoint}, {"main.cpp", "#include \"a.h\"\n"}});
  const Options options = {.doxygen = {"off"}, .startFolder = prepared(project).root()};
  Pipeline pipeline(options, findWorkspace(options, RulesFile::Required));
  const Rules rules = loadRules(project.path("layerlint.yaml"));
  const auto findingsWith = [&](const char* buffer) {
    Monitor monitor;
    const Overlays overlays = {{project.path("a.h"), buffer}};
    return pipeline.check(pipeline.loadGraph(monitor, overlays), rules, monitor).findings.size();
  };
  EXPECT_EQ(findingsWith(kPoint), 0);
  EXPECT_EQ(findingsWith(kNeedsPoint), 1);
  project.write("a.h", kNeedsPoint);
  EXPECT_EQ(findingsWith(kPoint), 0);
}

TEST(Explain, PrintsThePageOfEveryCheck) {
  const Project project;
  for (const BuiltinCheck& check : builtinChecks()) {
    const std::string name(check.name);
    EXPECT_THAT(project.run({"explain", name}).output, testing::StartsWith("# " + name + '\n'));
  }
  EXPECT_THAT(project.run({"explain"}).output, HasSubstr("guard-clash"));
  const ProcessResult typo = project.run({"explain", "gaurd-clash"});
  EXPECT_EQ(typo.exitCode, 2);
  EXPECT_THAT(typo.errors, HasSubstr("did you mean 'guard-clash'?"));
}

/// A page's `cpp` block lists files, each under a comment with its name; `text` is the output.
TEST(Explain, ExamplesGiveTheOutputThatTheyShow) {
  for (const char* check :
       {"missing-guard", "guard-clash", "include-case", "include-cycle", "duplicate-include",
        "included-source", "shadowed-include", "parent-include", "orphan-header", "self-contained",
        "using-namespace"}) {
    const std::string page =
        readFile(sourcePath(concat("docs/checks/", check, ".md")), "the page", kMebibyte);
    std::map<std::string, std::string> texts;
    std::string_view block;
    std::string name;
    for (const std::string_view line : split(page, '\n')) {
      if (line.starts_with("```")) {
        block = line.substr(3);
        name = block == "text" ? "output" : "";
      } else if (block == "cpp" && line.starts_with("// src/")) {
        name = line.substr(3);
      }
      if (!name.empty() && !line.starts_with("```")) texts[name] += concat(line, '\n');
    }
    Project project(
        Files{{"layerlint.yaml", concat("version: 1\nchecks: {", check, ": warning}\n")},
              {"idle.cpp", ""}});
    project.compile("idle.cpp");
    for (const auto& [file, text] : texts) {
      project.write(file, text);
      if (isSourcePath(file)) project.compile(file, "-Isrc/net -Isrc/ui -Isrc");
    }
    EXPECT_THAT(texts["output"], HasSubstr(check));
    EXPECT_EQ(project.scan().output, texts["output"]) << check;
  }
}

}  // namespace
}  // namespace layerlint::test
