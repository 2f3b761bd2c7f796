// How the index is made: its cache, its precompiled headers, its shards and its failures.
#include <gmock/gmock.h>

#include "includes/indexed_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kIndexed = "translation units indexed";

/// Enough sources with a large common header for a precompiled one to pay.
Files sharingFiles() {
  Files files = {
      {"idle.h", "void idle();\n"},
      {"common.h",
       "#include <string>\n#include <vector>\n#include \"idle.h\"\nusing namespace std;\n"
       "inline std::string name() { return {}; }\n#ifdef WIDE\nint wide();\n#endif\n"}};
  for (int number = 0; number < 6; ++number) {
    files.emplace_back(concat('s', number, ".cpp"),
                       "#include \"common.h\"\n#include \"idle.h\"\nauto size = name().size();\n");
  }
  files.emplace_back("wide.cpp",
                     "#define WIDE\n#include \"common.h\"\n#include \"idle.h\"\n#ifndef "
                     "WIDE\n#endif\nint w = name().size();\n");
  return files;
}

TEST(SymbolIndex, IsMadeOnlyIfAskedFor) {
  const IndexedProject project(Files{{"main.cpp", "int a;\n"}});
  project.write("layerlint.yaml", "version: 1\n");
  EXPECT_EQ(counterOf(project.scan({"--stats"}), kIndexed), -1);
}

TEST(SymbolIndex, SharesHeadersAndThenParsesOnlyWhatHasChanged) {
  const IndexedProject project(sharingFiles());
  const ProcessResult cold = project.scan({"--stats"});
  EXPECT_EQ(counterOf(cold, kIndexed), 7);
  // wide.cpp defines a macro that the shared header tests.
  EXPECT_EQ(counterOf(cold, "translation units that used one"), 6);
  EXPECT_THAT(cold.output, HasSubstr("common.h:3:10: warning: <vector> is not used"));

  const ProcessResult warm = project.scan({"--stats"});
  EXPECT_EQ(counterOf(warm, kIndexed), 0);
  EXPECT_EQ(warm.output, cold.output);

  // This source records the header's uses, now without the precompiled header.
  project.write("s0.cpp", project.read("s0.cpp") + "\n");
  const ProcessResult edited = project.scan({"--stats"});
  EXPECT_EQ(counterOf(edited, kIndexed), 1);
  EXPECT_EQ(edited.output, cold.output);

  project.write("idle.h", "#pragma once\nint idle();\n");
  EXPECT_EQ(counterOf(project.scan({"--stats", "s3.cpp"}), kIndexed), 1);
}

TEST(SymbolIndex, SharesItsParsesWithTheChecksOnHeaders) {
  const IndexedProject project(
      {{"a.h", "namespace n {}\nusing namespace n;\n"},
       {"unread.h", "#include \"b.h\"\nvoid f();\n"},
       {"b.h", "void g();\n"},
       {"main.cpp", "#include \"a.h\"\n#include \"b.h\"\n"}},
      "",
      "checks: {using-namespace: warning, self-contained: {severity: warning, files: unread.h}}\n");
  const ProcessResult result = project.scan({"--stats"});
  EXPECT_THAT(result.output, AllOf(HasSubstr("a.h:3:1: warning: 'using namespace n'"),
                                   HasSubstr("unread.h:2:10: warning: b.h is not used")));
  EXPECT_EQ(counterOf(result, "headers parsed"), 1);
  EXPECT_EQ(counterOf(result, kIndexed), 1);
}

TEST(SymbolIndex, ShardsInOtherFoldersGiveTheFindingsOfOneRun) {
  const IndexedProject whole(sharingFiles());
  const std::string parts = whole.path("../parts");
  for (const char* shard : {"1/2", "2/2"}) {
    const ProcessResult missing = whole.scan({"--index-dir", parts});
    EXPECT_EQ(missing.exitCode, 2);
    EXPECT_THAT(
        missing.errors,
        HasSubstr(shard[0] == '1' ? "has no part" : "2-of-2.index of the symbol index is missing"));
    const ProcessResult job =
        IndexedProject(sharingFiles()).scan({"--shard", shard, "--index-dir", parts});
    EXPECT_EQ(job.exitCode, 0) << job.errors;
    EXPECT_EQ(job.output, "");
  }
  const ProcessResult joined = whole.scan({"--index-dir", parts, "--stats", "--no-cache"});
  EXPECT_EQ(counterOf(joined, kIndexed), 0);
  EXPECT_THAT(joined.output, AllOf(Not(IsEmpty()), whole.scan({"--no-cache"}).output));

  whole.write("../parts/1-of-2.index", "cut short");
  EXPECT_THAT(whole.scan({"--index-dir", parts}).errors, HasSubstr("is damaged"));
  EXPECT_THAT(whole.scan({"--shard", "1/2"}).errors, HasSubstr("give each job '--index-dir DIR'"));
}

TEST(SymbolIndex, AUnitThatFailsIsNamedAndSparesAllThatItReads) {
  const IndexedProject project(
      {{"idle.h", "void idle(void);\n"},
       {"shared.h", "#include \"idle.h\"\nvoid shared(void);\n"},
       {"good.c", "#include \"idle.h\"\n#include \"shared.h\"\nvoid f(void) { shared(); }\n"},
       {"nested.c",
        "#include \"idle.h\" // layerlint: allow unused-include -- later\n"
        "#include \"shared.h\"\nvoid g(void) { void inner(void) {} }\n"}});
  const ProcessResult result = project.scan();
  EXPECT_THAT(split(result.output, '\n'),
              ElementsAre(HasSubstr("good.c:1:10: warning: idle.h is not used")));
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("Clang cannot parse 1 translation unit, so the includes of 3 files"),
                    HasSubstr("not parsed: nested.c (nested.c:3: function definition")));
}

TEST(SymbolIndex, ABaselineKeepsItsEntriesForWhatIsNotParsed) {
  const IndexedProject project(Files{{"idle.h", "void idle();\n"},
                                     {"a.cpp", "#include \"idle.h\"\n"},
                                     {"b.cpp", "#include \"idle.h\"\n"}});
  ASSERT_EQ(project.scan({"baseline", "--baseline", "known"}).exitCode, 0);
  const std::string known = project.read("known");
  EXPECT_THAT(project.scan({"--baseline", "known", "b.cpp", "--no-cache"}).errors,
              Not(HasSubstr("fixed")));
  project.write("a.cpp", "#include \"idle.h\"\nbroken\n");
  EXPECT_THAT(project.scan({"--baseline", "known"}).errors, Not(HasSubstr("fixed")));
  project.scan({"baseline", "--prune", "--baseline", "known"});
  EXPECT_EQ(project.read("known"), known);
}

TEST(SymbolIndex, ASingleHeaderLibraryIsNoPartOfItsIncluders) {
  const IndexedProject project(
      Files{{"context.h", "struct Context {};\n"},
            {"main.cpp", "#define CHECKS_IMPLEMENT\n#include \"checks.h\"\nint n = check();\n"},
            {"test.cpp", "#include \"checks.h\"\n#include \"context.h\"\nint m = check();\n"}});
  project.write(
      "checks.h",
      "#ifndef CHECKS_H\n#define CHECKS_H\nint check();\n#endif\n#ifdef CHECKS_IMPLEMENT\n"
      "int check() { int Context = 1; return Context; }\n#endif\n");
  EXPECT_THAT(project.unused(), testing::ElementsAre("test.cpp: context.h is not used"));
}

}  // namespace
}  // namespace layerlint::test
