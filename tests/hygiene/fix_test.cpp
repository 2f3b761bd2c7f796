// --fix and its patch, with the real program, compiler and git.
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <random>

#include "hygiene/fixable_project.h"
#include "pipeline/repairs.h"
#include "report/fixes.h"
#include "report/patch.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// What --fix makes of the first file. A second run must find nothing to do.
std::string fixed(const Files& files, std::string_view flags = "-I.") {
  FixableProject project(files, flags);
  if (isHeaderPath(files.front().first)) project.addReaderOf(files.front().first, flags);
  const ProcessResult first = project.scan({"--fix"});
  EXPECT_EQ(first.failure, "") << first.errors;
  const ProcessResult second = project.scan({"--fix"});
  EXPECT_THAT(second.errors, HasSubstr("fixed 0 findings"));
  EXPECT_EQ(second.output, first.output);
  return project.read(files.front().first);
}

std::string model(std::string_view macro, std::string_view comment = "") {
  return concat("#ifndef ", macro, "\n#define ", macro, "\nstruct S;\n#endif", comment, '\n');
}

TEST(Fix, AddsAGuardInTheStyleOfTheNearestHeaders) {
  EXPECT_EQ(fixed({{"src/net/a.h", kPlain}}),
            "#ifndef SRC_NET_A_H\n#define SRC_NET_A_H\n\nint a();\n\n#endif\n");
  EXPECT_EQ(fixed({{"src/a.h", kPlain},
                   {"src/b.h", kOnce},
                   {"x/c.h", model("C_H")},
                   {"x/d.h", model("D_H")}}),
            "#pragma once\n\nint a();\n");
  EXPECT_EQ(fixed({{"include/net/a.h", kPlain},
                   {"include/net/b.h", model("APP_NET_B_H_", "  // APP_NET_B_H_")}}),
            "#ifndef APP_NET_A_H_\n#define APP_NET_A_H_\n\nint a();\n\n#endif  // APP_NET_A_H_\n");
  EXPECT_EQ(fixed({{"RingBuffer.hpp", kPlain},
                   {"TaskPool.hpp", model("TASK_POOL_INCLUDED", " /* TASK_POOL_INCLUDED */")}}),
            "#ifndef RING_BUFFER_INCLUDED\n#define RING_BUFFER_INCLUDED\n\nint a();\n\n"
            "#endif /* RING_BUFFER_INCLUDED */\n");
}

TEST(Fix, ANewGuardClashesWithNone) {
  EXPECT_THAT(fixed({{"b/util.h", kPlain}, {"a/util.h", model("UTIL_H")}}),
              HasSubstr("#define B_UTIL_H\n"));
  EXPECT_THAT(fixed({{"a_b.h", kPlain}, {"a-b.h", kPlain}}), HasSubstr("#define A_B_H_2\n"));
}

TEST(Fix, PutsTheGuardBelowTheLicenceAndAboveTheDocumentation) {
  const auto withOnce = [](const char* text) { return fixed({{"a.h", text}, {"b.h", kOnce}}); };
  EXPECT_EQ(withOnce("/* Ours. */\n\n// Adds.\nint a();\n"),
            "/* Ours. */\n\n#pragma once\n\n// Adds.\nint a();\n");
  EXPECT_EQ(withOnce("//\n// Copyright\n//\n/// Adds.\nint a();\n"),
            "//\n// Copyright\n//\n#pragma once\n\n/// Adds.\nint a();\n");
  EXPECT_EQ(withOnce("/** Copyright */\n#include <new>\nint a();\n"),
            "/** Copyright */\n#pragma once\n\n#include <new>\nint a();\n");
}

TEST(Fix, KeepsLineEndsEncodingAndByteOrderMark) {
  EXPECT_EQ(fixed({{"a.h", "\xEF\xBB\xBFint a();\r\nint b(); // \xE9"}}),
            "\xEF\xBB\xBF#ifndef A_H\r\n#define A_H\r\n\r\nint a();\r\nint b(); // "
            "\xE9\r\n\r\n#endif\r\n");
  EXPECT_EQ(fixed({{"a.h", "int a();\r"}, {"b.h", kOnce}}), "#pragma once\r\rint a();\r");
  const auto wide = [](std::string_view text) {
    std::string bytes = "\xFF\xFE";
    for (const char character : text) bytes += {character, '\0'};
    return bytes;
  };
  EXPECT_EQ(fixed({{"a.h", wide("// \xE9\r\n\r\nint a();\r\n")}, {"b.h", kOnce}}),
            wide("// \xE9\r\n\r\n#pragma once\r\n\r\nint a();\r\n"));
}

TEST(Fix, MendsTheHalfOfAGuardThatNobodyNeeds) {
  const std::string typo = "#ifndef TREE_H\n#define TRIE_H\nstruct S;\n#endif\n";
  EXPECT_EQ(fixed({{"a.h", typo}}), model("TREE_H"));
  EXPECT_EQ(fixed({{"a.h", typo}, {"b.h", model("TREE_H")}}), typo);
  EXPECT_EQ(fixed({{"a.h", typo}, {"b.cpp", "#ifdef TRIE_H\n#include <new>\n#endif\n"}}),
            model("TRIE_H"));
}

TEST(Fix, DropsADuplicateUnlessItsLineHoldsMore) {
  EXPECT_EQ(
      fixed({{"a.cpp", "#include <new>\n  # include <new> // Again.\nint a;\n#include <new>"}}),
      "#include <new>\nint a;\n");
  const std::string kept = "#include <new>\n#include <new> /* Two\nlines. */\n";
  EXPECT_EQ(fixed({{"a.cpp", kept}}), kept);
}

TEST(Fix, RespellsAParentIncludeOnlyIfEveryReaderFindsTheSameFile) {
  const Files files = {{"src/a/a.cpp", "#include \"../b/b.h\"\n"}, {"src/b/b.h", kOnce}};
  EXPECT_EQ(fixed(files, "-I. -Isrc"), "#include \"b/b.h\"\n");
  EXPECT_EQ(fixed(files, ""), files[0].second);
  EXPECT_EQ(fixed({files[0], files[1], {"src/a/b/b.h", kOnce}}, "-Isrc"), files[0].second);
  // No check knows of this header, but the scan of the fixed text does.
  EXPECT_EQ(fixed({files[0], files[1], {"../sdk/b/b.h", kOnce}}, "-I../sdk -Isrc"),
            files[0].second);

  FixableProject project({{"src/a/a.h", "#pragma once\n#include \"../b/b.h\"\n"},
                          files[1],
                          {"with.cpp", "#include \"a/a.h\"\n"}},
                         "-Isrc");
  project.write("without.cpp", "#include \"src/a/a.h\"\n");
  project.compile("without.cpp");
  EXPECT_THAT(project.scan({"--fix"}).output, HasSubstr("[parent-include]"));
}

Files untidyFiles() {
  return {{"src/Shape.h", "// Copyright\n\nstruct Shape {};"},
          {"src/typo.h", "#ifndef TYPO_H\r\n#define TPYO_H\r\nstruct Typo {};\r\n#endif\r\n"},
          {"src/an app/main.cpp",
           "#include \"../shape.h\"\n#include <new>\n#include \"typo.h\"\n#include <new>\n"}};
}

TEST(Fix, OneRunMakesABrokenProjectBuildAndKeepsPermissions) {
  FixableProject project({untidyFiles()[0], untidyFiles()[1]});
  project.write(untidyFiles()[2].first, untidyFiles()[2].second);
  project.addCommand("src/an app/main.cpp", "g++ -Isrc -c 'src/an app/main.cpp'");
  chmod(project.path("src/Shape.h").c_str(), 0750);
  const Arguments compile = {"g++", "-fsyntax-only", "-Isrc", "src/an app/main.cpp"};
  EXPECT_ANY_THROW(project.tool(compile));

  const ProcessResult patch = project.scan({"--fix", "--dry-run", "--warnings-as-errors"});
  EXPECT_EQ(patch.exitCode, 1);
  for (const auto& [name, text] : untidyFiles()) EXPECT_EQ(project.read(name), text);

  const ProcessResult result = project.scan({"--fix", "--warnings-as-errors"});
  EXPECT_EQ(result.exitCode, 0) << result.output << result.errors;
  EXPECT_EQ(project.read("src/an app/main.cpp"),
            "#include \"Shape.h\"\n#include <new>\n#include \"typo.h\"\n");
  project.tool(compile);
  struct stat status{};
  stat(project.path("src/Shape.h").c_str(), &status);
  EXPECT_EQ(status.st_mode & 0777, 0750);

  const Project copy(untidyFiles());
  copy.write("fixes.patch", patch.output);
  copy.tool({"git", "apply", "fixes.patch"});
  for (const auto& [name, text] : untidyFiles()) EXPECT_EQ(copy.read(name), project.read(name));
}

TEST(Fix, WorksWhereOnlyDoxygenFindsAHeader) {
  FixableProject project({{"far/away/lonely.h", kOnce},
                          {"unbuilt/a.h", "#pragma once\n#include \"lonely.h\"\n"},
                          {"b.h", kPlain}});
  project.addReaderOf("b.h");
  const ProcessResult result = project.run({"--fix"});
  EXPECT_THAT(result.errors, HasSubstr("fixed 1 finding in 1 file"));
  EXPECT_EQ(result.output, "");
}

TEST(Fix, NeverTouchesWhatIsExcludedGeneratedOrExcused) {
  const Files files = {{"vendor/a.h", kPlain},
                       {"build/b.h", kPlain},
                       {"ignored.h", kPlain},
                       {"made.h", "// Generated by protoc. DO NOT EDIT!\nint a();\n"},
                       {"excused.h", "// layerlint: allow missing-guard -- no\nint a();\n"},
                       {"a.cpp", "#include \"build/b.h\"\n#include \"ignored.h\"\n"},
                       {".gitignore", "ignored.h\n"}};
  FixableProject project(files);
  for (const char* name : {"vendor/a.h", "made.h", "excused.h"}) project.addReaderOf(name);
  project.write("layerlint.yaml", concat(kFixableRules, "exclude: [vendor/**]\n"));
  project.tool({"git", "init", "-q"});
  EXPECT_THAT(project.scan({"--fix"}).errors,
              AllOf(HasSubstr("not fixing made.h: it says that it is generated"),
                    HasSubstr("not fixing ignored.h")));
  for (const auto& [name, text] : files) EXPECT_EQ(project.read(name), text);
}

TEST(Fix, SkipsAFileThatChangedSinceTheScan) {
  FixableProject project({{"early.h", kPlain}, {"late.h", kPlain}, {"calm.h", kPlain}});
  for (const char* name : {"early.h", "late.h", "calm.h"}) project.addReaderOf(name);
  const Options options = {.doxygen = {"off"}, .startFolder = project.root()};
  Pipeline pipeline(options, findWorkspace(options, RulesFile::Required));
  Monitor monitor;
  const Rules rules;
  const auto check = [&](const ProjectGraph& seen) { return pipeline.check(seen, rules, monitor); };
  const ProjectGraph projectGraph = pipeline.loadGraph(monitor);
  project.write("early.h", "int b();\n");
  Repairs repairs(pipeline, monitor, check, projectGraph, check(projectGraph));
  project.write("late.h", "int b();\n");
  std::vector<std::string> written;
  EXPECT_TRUE(repairs.write([&](std::string_view name) { written.emplace_back(name); }));
  EXPECT_THAT(written, testing::ElementsAre("calm.h"));
  EXPECT_EQ(project.read("early.h"), "int b();\n");
  EXPECT_EQ(project.read("late.h"), "int b();\n");
  EXPECT_THAT(project.read("calm.h"), HasSubstr("#ifndef CALM_H"));
  EXPECT_THAT(repairs.notices(), testing::ElementsAre(HasSubstr("early.h: it has changed"),
                                                      HasSubstr("late.h: it has changed")));
}

TEST(Fix, SkipsReadOnlyAndHardLinkedFiles) {
  FixableProject project(Files{{"locked.h", kPlain}, {"linked.h", kPlain}});
  for (const char* name : {"locked.h", "linked.h"}) project.addReaderOf(name);
  project.tool({"chmod", "444", "locked.h"});
  project.tool({"ln", "linked.h", "../twin.h"});
  EXPECT_EQ(project.scan({"--fix", "--dry-run"}).output, "");
  EXPECT_THAT(project.scan({"--fix"}).errors,
              AllOf(HasSubstr("not fixing locked.h: it is read-only"),
                    HasSubstr("not fixing linked.h: it has other hard links")));
  EXPECT_EQ(project.read("locked.h"), kPlain);
  EXPECT_EQ(project.read("linked.h"), kPlain);
}

TEST(Fix, KeepsExtendedAttributes) {
  FixableProject project(Files{{"a.h", kPlain}});
  project.addReaderOf("a.h");
  if (setxattr(project.path("a.h").c_str(), "user.origin", "a\0b", 3, 0) != 0) {
    GTEST_SKIP() << "this file system has no extended attributes";
  }
  EXPECT_THAT(project.scan({"--fix"}).errors, HasSubstr("changed a.h"));
  std::string value(3, ' ');
  EXPECT_EQ(getxattr(project.path("a.h").c_str(), "user.origin", value.data(), value.size()), 3);
  EXPECT_EQ(value, std::string("a\0b", 3));
}

TEST(Fix, AFailedWriteLosesNothingAndTheChangedFilesAreNamed) {
  const std::string large = concat(kPlain, std::string(100'000, '\n'));
  FixableProject project({{"a.h", kPlain}, {"b.h", large}, {"c.h", "int c();\n"}});
  for (const char* name : {"a.h", "b.h", "c.h"}) project.addReaderOf(name);
  const ProcessResult result =
      runProcess({.arguments = {"prlimit", "--fsize=90000", buildPath("bin/layerlint"), "--fix",
                                "--no-cache", "--doxygen", "off"},
                  .folder = project.root()});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("changed a.h"), HasSubstr("not fixing b.h: cannot write"),
                    HasSubstr("changed c.h"), HasSubstr("fixed 2 findings in 2 files")));
  EXPECT_EQ(project.read("b.h"), large);
}

TEST(Fix, LeavesOutAFixThatOverlapsOrDoesNotFit) {
  const Fix first = {"", {{{1, 1}, {2, 1}, ""}}};
  const Fix overlapping = {"", {{{2, 1}, {2, 1}, "x"}, {{1, 2}, {1, 3}, "y"}}};
  const Fix beyond = {"", {{{9, 1}, {9, 2}, ""}}};
  const Fix* const fixes[] = {&first, &overlapping, &beyond};
  const FixedText text = applyFixes("one\ntwo\n", fixes);
  EXPECT_EQ(text.contents, "two\n");
  EXPECT_EQ(text.fixes, 1);
}

TEST(Fix, DryRunNeedsFix) {
  const ProcessResult result = Project().run({"--dry-run"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.output, IsEmpty());
  EXPECT_THAT(result.errors, HasSubstr("--fix"));
}

TEST(Patch, QuotesAControlCharacterBeyondAscii) {
  EXPECT_THAT(patchFor("a\xC2\x9B.h", "", kPlain), HasSubstr(R"(+++ "b/a\302\233.h")"));
  EXPECT_THAT(patchFor("a\xE2\x80\xAE\xE2\x80\xAC.h", "", kPlain), HasSubstr(R"(b/a\342\200\256)"));
  EXPECT_THAT(patchFor("é.h", "", kPlain), HasSubstr("+++ b/é.h"));
}

TEST(Patch, GitAppliesItToRandomEdits) {
  std::mt19937 random(9);
  const Project project;
  Files wanted;
  std::string patch;
  for (int round = 0; round < 60; ++round) {
    std::string before = "first\n";
    std::string after = random() % 4 == 0 ? "" : before;
    for (auto lines = random() % 40; lines > 0; --lines) {
      const std::string line = concat(random() % 6, '\n');
      if (random() % 12 != 0) before += line;
      if (random() % 12 != 0) after += line;
    }
    if (random() % 3 == 0) before += "last";
    if (random() % 3 == 0) after += "last";
    if (before == after || after.empty()) continue;
    wanted.emplace_back(concat("a \"name\"\t", round), after);
    project.write(wanted.back().first, before);
    patch += patchFor(wanted.back().first, before, after);
  }
  project.write("all.patch", patch);
  project.tool({"git", "apply", "all.patch"});
  for (const auto& [name, text] : wanted) EXPECT_EQ(project.read(name), text) << name;
}

}  // namespace
}  // namespace layerlint::test
