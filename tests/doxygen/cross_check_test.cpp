// Where Doxygen and the compiler disagree, why, and whose word counts.
#include "doxygen/documented_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kCoreNotUi =
    "version: 1\nrules:\n  - {name: apart, forbid: {from: core/**, to: ui/**}}\n";

/// main.cpp, compiled with `flags`, beside a.h and b.h.
class OneSource : public DocumentedProject {
 public:
  explicit OneSource(std::string_view source, std::string_view flags = {})
      : DocumentedProject({{"main.cpp", std::string(source)},
                           {"a.h", "#pragma once\n"},
                           {"b.h", "#pragma once\n"}}) {
    compile("main.cpp", flags);
  }

  std::vector<std::string> findingsWith(std::string_view settings = {}) const {
    documentAsXml(settings);
    return findingsOf(check());
  }
};

TEST(DoxygenMissed, BlamesAMacroInclude) {
  const OneSource project("#include HEADER\n", "-DHEADER='\"a.h\"'");
  EXPECT_THAT(
      project.findingsWith(),
      ElementsAre("main.cpp:1:10: warning: Doxygen lacks this include of a.h: it is a macro "
                  "include, and Doxygen did not expand HEADER; set MACRO_EXPANSION = YES and "
                  "add HEADER=\"a.h\" to PREDEFINED [doxygen-missed]"));
  EXPECT_THAT(project.findingsWith("MACRO_EXPANSION = YES"),
              ElementsAre(HasSubstr("macro include")));
  EXPECT_THAT(project.findingsWith(project.run({"doxyfile"}).output), IsEmpty());
  EXPECT_EQ(project.run().output, "");
}

TEST(DoxygenMissed, BlamesIncludeNext) {
  const OneSource project("#include <a.h>\n", "-Iwrap -I.");
  project.write("wrap/a.h", "#include_next <a.h>\n");
  EXPECT_THAT(findingsOf(project.run()),
              testing::Contains(says("wrap/a.h:1:15: ", "#include_next", "[doxygen-missed]")));
}

TEST(DoxygenMissed, BlamesASection) {
  const OneSource project(
      "/// \\cond INTERNAL\n#include \"a.h\"\n/// \\endcond\n#include \"b.h\"\n");
  const auto warning =
      says("main.cpp:2:10: ", "\\cond section from line 1; add INTERNAL to ENABLED_SECTIONS");
  EXPECT_THAT(project.findingsWith(), ElementsAre(warning));
  EXPECT_THAT(findingsOf(project.run()), ElementsAre(warning));
  EXPECT_THAT(project.findingsWith("ENABLED_SECTIONS = INTERNAL"), IsEmpty());
}

TEST(DoxygenMissed, NamesTheMacroThatHidesManyIncludesOnce) {
  DocumentedProject project(Files{{"a.h", ""}});
  for (int index = 0; index < 8; ++index) {
    const std::string name = concat('s', index, ".cpp");
    project.write(name, index % 2 == 0
                            ? "#if defined(FAST) && !defined(SLOW)\n#include \"a.h\"\n#endif\n"
                            : "#ifndef FAST\n#else\n#include \"a.h\"\n#endif\n");
    project.compile(name, "-DFAST=2");
  }
  project.documentAsXml();
  EXPECT_THAT(findingsOf(project.check()),
              ElementsAre(says("s0.cpp:2:10: ", "one of 8 cases", "add FAST=2 to PREDEFINED")));
  EXPECT_EQ(project.run().output, "");
  project.write("layerlint.yaml", "version: 1\nexclude: [s0.cpp]\n");
  EXPECT_THAT(findingsOf(project.check()), ElementsAre(says("s1.cpp:3:10: ", "one of 7 cases")));
}

TEST(DoxygenMissed, NamesTheCompilersOwnMacro) {
  const OneSource project("#ifdef __cplusplus\n#include \"a.h\"\n#endif\n", "-std=c++17");
  EXPECT_THAT(project.findingsWith(),
              ElementsAre(HasSubstr("add __cplusplus=201703L to PREDEFINED")));
  EXPECT_EQ(project.run().output, "");
}

TEST(DoxygenMissed, NamesARemedyForHasIncludeThatWorks) {
  const OneSource project("#if __has_include(<vector>)\n#include \"a.h\"\n#endif\n");
  EXPECT_THAT(project.findingsWith(),
              ElementsAre(HasSubstr("add __has_include(x)=1 to PREDEFINED")));
  EXPECT_THAT(project.findingsWith("PREDEFINED = __has_include(x)=1"), IsEmpty());
}

TEST(DoxygenMissed, NamesTheFolder) {
  const OneSource project("#include \"dup.h\"\n", "-Ione");
  project.write("one/dup.h", "");
  project.write("two/dup.h", "");
  project.documentAsHtml("GENERATE_XML = YES");
  for (const char* ending : {".xml", ".html"}) {
    EXPECT_THAT(findingsOf(project.check(project.only(ending))),
                ElementsAre(says("main.cpp:1:10: ", "one/dup.h", "add 'one' to INCLUDE_PATH")))
        << ending;
  }
  EXPECT_THAT(project.findingsWith("INCLUDE_PATH = one"), IsEmpty());
}

TEST(DoxygenMissed, IsSilentWhereOnlyOneToolReadsTheFile) {
  const OneSource project("#include \"a.h\"\n#ifdef _WIN32\n#include \"b.h\"\n#endif\n");
  project.write("a.h", "#include \"b.h\"\n");
  project.write("unread.h", "/// \\cond\n#include \"b.h\"\n/// \\endcond\n");
  EXPECT_THAT(project.findingsWith("EXCLUDE = a.h\nPREDEFINED = _WIN32"), IsEmpty());
}

TEST(DoxygenCrossCheck, EveryFormShowsThatItIsOlderThanTheSource) {
  const OneSource project("#include \"a.h\"\n");
  project.write("c.h", "#include \"b.h\"\n");
  project.documentAsHtml("GENERATE_XML = YES");
  project.write("main.cpp", "\n#include \"b.h\"\n");
  project.write("layerlint.yaml",
                "version: 1\nrules:\n  - {name: r, forbid: {from: main.cpp, to: a.h}}\n");
  for (const char* ending : {".xml", ".html", ".dot", ".svg", ".map"}) {
    EXPECT_THAT(findingsOf(project.check(project.only(ending))),
                ElementsAre(says("main.cpp:1:1: ", "an include of a.h", "[doxygen-stale]"),
                            says("main.cpp:2:10: ", "older than the source", "[doxygen-missed]")))
        << ending;
  }
  EXPECT_THAT(findingsOf(project.checkWithoutScan()),
              ElementsAre(says("main.cpp:1:1: error", "[r]")));
}

TEST(DoxygenCrossCheck, AMapWithoutEdgesIsComparedByTheFilesReached) {
  const OneSource project("#include \"a.h\"\n");
  project.write("a.h", "#include \"b.h\"\n");
  project.documentAsHtml("DOT_IMAGE_FORMAT = png");
  project.write("a.h", "");
  EXPECT_THAT(findingsOf(project.check("../docs/html/main_8cpp.html")),
              ElementsAre(says("main.cpp:1:1: ", "has this file reach b.h", "[doxygen-stale]")));
}

TEST(DoxygenCrossCheck, AReverseMapDoesNotShowHowDeepAForwardMapWasCut) {
  const OneSource project("#include \"a.h\"\n#include \"b.h\"\n");
  project.write("a.h", "#include \"kept.h\"\n#include \"cut.h\"\n");
  project.write("kept.h", "#include \"deep.h\"\n");
  project.write("cut.h", "");
  project.write("deep.h", "");
  project.documentAsHtml("DOT_GRAPH_MAX_NODES = 4");
  EXPECT_EQ(project.check(project.only(".map")).output, "");
}

TEST(DoxygenStale, AFileThatHasGoneIsOneWarningWithItsIncludes) {
  const OneSource project("#include \"a.h\"\n");
  project.write("README.md", "# Read me\n");
  project.documentAsXml();
  project.write("main.cpp", "");
  project.remove("a.h");
  project.remove("README.md");
  EXPECT_THAT(findingsOf(project.check()),
              ElementsAre(says("a_8h.xml:1:1: ", "the file a.h", "[doxygen-stale]")));
}

TEST(DoxygenStale, ManyOldFilesAreOneWarning) {
  const OneSource project("");
  for (int index = 0; index < 9; ++index)
    project.write(concat('h', index, ".h"), "#include \"a.h\"\n");
  project.documentAsXml();
  for (int index = 0; index < 9; ++index) project.write(concat('h', index, ".h"), "");
  EXPECT_THAT(findingsOf(project.check()), ElementsAre(says("h0.h:1:1: ", "one of 9 cases")));
}

TEST(DoxygenMisresolved, NamesBothFilesAndMakesNoChain) {
  DocumentedProject project(
      {{"layerlint.yaml", kCoreNotUi}, {"core/a.cpp", "#include <time.h>\n"}, {"ui/time.h", ""}});
  project.compile("core/a.cpp");
  project.documentAsHtml("GENERATE_XML = YES");
  for (const char* ending : {".xml", ".html", ".dot", ".map"}) {
    EXPECT_THAT(findingsOf(project.check(project.only(ending))),
                ElementsAre(says(
                    "core/a.cpp:1:10: warning: ", "at ui/time.h, but the compiler reads <time.h>",
                    "[doxygen-misresolved]")))
        << ending;
  }
}

/// layerlint's own run takes <string.h> for the project's, and lacks one command's macro.
class Disagreeing : public DocumentedProject {
 public:
  explicit Disagreeing(std::string_view comment = {})
      : DocumentedProject({{"a.cpp", concat("#include <string.h>", comment,
                                            "\n#ifdef TLS\n#include \"tls.h\"\n#endif\n")},
                           {"b.cpp", "#include <string.h>\n"},
                           {"tls.h", ""},
                           {"util/string.h", ""}}) {
    compile("a.cpp", "-DTLS");
    compile("b.cpp");
  }

  void nameTheChecks() const {
    write("layerlint.yaml",
          "version: 1\nchecks: {doxygen-missed: warning, doxygen-misresolved: warning}\n");
  }
};

TEST(DoxygenOwnRun, WhatComesOfItsSettingsIsACountUnlessTheRulesNameTheCheck) {
  const Disagreeing project;
  const ProcessResult result = project.run({"--warnings-as-errors"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors, says("0 errors, 0 warnings;", "Doxygen run disagrees on 3 includes"));
  EXPECT_THAT(project.run({"--format", "json"}).output, HasSubstr("\"doxygen_disagreements\": 3"));
  EXPECT_THAT(project.run({"--format", "sarif"}).output, testing::Not(HasSubstr("util/string.h")));

  const auto both = ElementsAre(HasSubstr("[doxygen-misresolved]"), HasSubstr("[doxygen-missed]"));
  project.documentAsXml();
  EXPECT_THAT(findingsOf(project.check()), both);
  project.nameTheChecks();
  EXPECT_THAT(findingsOf(project.run()), both);
  EXPECT_THAT(project.run().errors, testing::Not(HasSubstr("disagrees")));
}

TEST(DoxygenOwnRun, AMacroIncludeStaysAFinding) {
  OneSource project("#include HEADER\n", "-DHEADER='\"a.h\"'");
  project.write("other.cpp", "");
  project.compile("other.cpp");
  EXPECT_THAT(findingsOf(project.run()), ElementsAre(says("macro include", "[doxygen-missed]")));
}

TEST(DoxygenOwnRun, OldCommentsAndBaselineEntriesStayInUse) {
  const Disagreeing project("  // layerlint: allow doxygen-misresolved -- the system's");
  project.nameTheChecks();
  project.run({"baseline", "--baseline", "known"});
  const std::string baseline = project.read("known");
  ASSERT_THAT(baseline, HasSubstr("doxygen-missed"));
  project.write("layerlint.yaml", "version: 1\n");
  const ProcessResult result = project.run({"--baseline", "known"});
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors, testing::Not(HasSubstr("fixed")));
  project.run({"baseline", "--prune", "--baseline", "known"});
  EXPECT_EQ(project.read("known"), baseline);
  project.run({"baseline", "--baseline", "new"});
  EXPECT_THAT(project.read("new"), testing::Not(HasSubstr("doxygen-missed")));
}

TEST(DoxygenEvidence, ItsKnownMistakesMakeNoChainInAFileThatNobodyCompiles) {
  DocumentedProject project(
      {{"layerlint.yaml", kCoreNotUi},
       {"main.cpp", ""},
       {"core/a.h", "#include <time.h>\n#include <windows.h>\n#include \"b/util.h\"\n"},
       {"ui/time.h", ""},
       {"ui/windows.h", ""},
       {"ui/lib/util.h", ""}});
  project.compile("main.cpp");
  EXPECT_EQ(project.run().output, "");
}

TEST(DoxygenEvidence, ItFindsWhatBorrowedFlagsDoNot) {
  DocumentedProject project(
      {{"layerlint.yaml", kCoreNotUi},
       {"main.cpp", ""},
       {"core/a.h", "\n#include <kit/view.h>\n#ifdef EXTRA\n#include \"../ui/b.h\"\n#endif\n"},
       {"ui/include/kit/view.h", ""},
       {"ui/b.h", ""}});
  project.compile("main.cpp");
  EXPECT_THAT(findingsOf(project.run()),
              ElementsAre(says("core/a.h:2:10: error: ", "ui/include/kit/view.h"),
                          says("core/a.h:4:10: warning: ", "inactive")));
  project.documentAsXml("PREDEFINED = EXTRA");
  EXPECT_THAT(findingsOf(project.check()),
              ElementsAre(says("core/a.h:2:10: error: "), says("core/a.h:4:10: error: ")));
}

TEST(DoxygenEvidence, ABranchThatTheCompilerSkipsStaysInactive) {
  DocumentedProject project({{"layerlint.yaml", kCoreNotUi},
                             {"core/a.cpp", "#ifdef EXTRA\n#include \"../ui/b.h\"\n#endif\n"},
                             {"ui/b.h", ""}});
  project.compile("core/a.cpp");
  project.documentAsXml("PREDEFINED = EXTRA");
  EXPECT_THAT(findingsOf(project.check()), ElementsAre(says("warning: ", "inactive")));
}

TEST(DoxyfileCommand, PrintsSettingsWithWhichDoxygenAgrees) {
  DocumentedProject project(
      {{"a.cpp", "#if defined(SERVER) && LEVEL > 1\n#include \"dup.h\"\n#endif\n"},
       {"b.cpp", "#if defined(__GNUC__) && !defined(QUIET)\n#include \"dup.h\"\n#endif\n"},
       {"c.cpp", ""},
       {"my $(HOME) #1/dup.h", ""},
       {"other/dup.h", ""}});
  const std::string shared = "'-Imy $(HOME) #1' -DLEVEL=2 '-DTEXT=\"a, b\"' ";
  project.compile("a.cpp", shared + "-DSERVER");
  project.compile("b.cpp", shared);
  project.compile("c.cpp", shared + "-DQUIET");
  const ProcessResult result = project.run({"doxyfile"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output,
              says("INCLUDE_PATH =", "PREDEFINED =", "LEVEL=2", "SERVER=1", "__GNUC__="));
  EXPECT_THAT(result.output, testing::Not(HasSubstr("QUIET")));
  project.documentAsXml();
  EXPECT_NE(project.check().output, "");
  project.documentAsXml(result.output);
  EXPECT_EQ(project.check().output, "");
}

}  // namespace
}  // namespace layerlint::test
