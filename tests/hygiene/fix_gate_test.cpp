// The gate that every fix passes: what it lets through, and why it leaves the rest.
#include <gmock/gmock.h>

#include "hygiene/fixable_project.h"
#include "pipeline/fix/prove_fixes.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;

std::string including(std::string_view name) {
  return concat("#include \"", name, "\"\n");
}

/// What --fix says. It must leave the first file as it is.
std::string whyLeft(const Files& files, std::string_view flags = "-I.", Arguments options = {}) {
  const FixableProject project(files, flags);
  options.emplace_back("--fix");
  const ProcessResult result = project.scan(options);
  EXPECT_EQ(project.read(files.front().first), files.front().second);
  EXPECT_THAT(result.errors, HasSubstr("not fixing " + files.front().first));
  return result.errors;
}

TEST(FixGate, LeavesWhatNoCommandReadsOrTakes) {
  EXPECT_THAT(whyLeft({{"a.h", kPlain}}),
              HasSubstr("a.h: no command reads it, so no fix can be proved [missing-guard]"));
  EXPECT_THAT(whyLeft({{"a.cpp", "#include <new>\n#ifdef _WIN32\n#include <new>\n#endif\n"}}),
              HasSubstr("no command takes the line"));
}

TEST(FixGate, LeavesAHeaderWhoseStagedCopyIsRead) {
  EXPECT_THAT(whyLeft({{"lib/a.h", kPlain},
                       {"build/include/lib/a.h", kPlain},
                       {"a.cpp", "#include <lib/a.h>\n"}},
                      "-Ibuild/include"),
              HasSubstr("a copy of it is included in its place"));
}

TEST(FixGate, LeavesAFileWhoseCommandDoesNotPreprocess) {
  EXPECT_THAT(whyLeft({{"a.h", kPlain}, {"a.cpp", including("a.h") + including("made.h")}}),
              HasSubstr("a.cpp does not preprocess (a.cpp: 'made.h' is not found)"));
}

TEST(FixGate, LeavesAHeaderThatOneCommandReadsTwice) {
  EXPECT_THAT(whyLeft({{"a.h", kPlain},
                       {"b.h", kOnce + including("a.h")},
                       {"once.cpp", including("a.h")},
                       {"twice.cpp", including("a.h") + including("b.h")}}),
              HasSubstr("twice.cpp reads it more than once"));
}

TEST(FixGate, LeavesAHeaderThatOtherFlagsMayReadTwice) {
  const auto beside = [](const Files& others) {
    Files files = {{"a.h", "int f(TYPE);\n"}, {"a.cpp", including("a.h")}};
    files.insert(files.end(), others.begin(), others.end());
    return whyLeft(files);
  };
  const std::string user = "#pragma once\n#define TYPE int\n#include <new>\n" + including("a.h");
  EXPECT_THAT(beside({{"b.h", "#ifdef OLD\n#define AGAIN <./a.h>\n#endif\n"}}),
              HasSubstr("more than once: a macro in b.h has the name a.h"));
  EXPECT_THAT(beside({{"b.h", user}, {"c.h", user}}), HasSubstr("takes the macro 'TYPE' from c.h"));
  EXPECT_THAT(beside({{"b.h", including("a.h") + "#if OLD\n" + including("a.h") + "#endif\n"}}),
              HasSubstr("b.h includes it twice"));
  EXPECT_THAT(beside({{"gpu/b.comp", including("../a.h")}}),
              HasSubstr("gpu/b.comp may include it"));
  EXPECT_THAT(whyLeft({{"lib/a.h", kPlain},
                       {"../sdk/lib/a.h", "int older();\n"},
                       {"a.cpp", including("lib/a.h")},
                       {"lib/b.h", "#include <lib/a.h>\n#include <lib/a.h>\n"}},
                      "-I../sdk"),
              HasSubstr("lib/b.h may mean it by 'lib/a.h', which the scan finds outside"));
}

TEST(FixGate, LeavesAHeaderWhoseUnguardedIncluderMayBeReadTwice) {
  EXPECT_THAT(whyLeft({{"a.h", kPlain},
                       {"body.h", including("a.h")},
                       {"a.cpp",
                        including("body.h") + "#ifdef WIDE\n" + including("body.h") + "#endif\n"}}),
              HasSubstr("a.cpp includes its includer body.h twice"));
}

TEST(FixGate, TakesTheCompilersAnswersToFeatureTests) {
  // GCC has this attribute, and Clang does not.
  EXPECT_THAT(whyLeft({{"a.h", kPlain},
                       {"b.h", kOnce + including("a.h")},
                       {"a.cpp", including("a.h") + "#if __has_attribute(optimize)\n" +
                                     including("b.h") + "#endif\n"}}),
              HasSubstr("a.cpp reads it more than once"));
}

TEST(FixGate, TakesNeitherAPragmasTextNorAHeadersOwnMacroForAnArgument) {
  const std::string user =
      "#define ALL\n#include <new>\n" + including("a.h") + "#pragma message \"a\"\n";
  const FixableProject project(
      Files{{"a.h", "#define ALL\nint a();\n"}, {"a.cpp", user}, {"b.cpp", user}});
  EXPECT_THAT(project.scan({"--fix"}).errors, HasSubstr("changed a.h"));
}

TEST(FixGate, CountsTheFindingsThatHaveNoFix) {
  const std::string kept = "#include <new>\n#include <new>  // IWYU pragma: keep\n";
  const FixableProject project(Files{{"a.cpp", kept}});
  EXPECT_THAT(project.scan({"--fix"}).errors,
              HasSubstr("no safe fix is known for 1 finding of duplicate-include"));
  EXPECT_EQ(project.read("a.cpp"), kept);
}

TEST(FixGate, LeavesAGuardWhoseNameIsInUseAnywhere) {
  const Files files = {{"a.h", kPlain}, {"a.cpp", including("a.h")}};
  const auto with = [&](const char* name, const char* text) {
    return whyLeft({files[0], files[1], {name, text}});
  };
  EXPECT_THAT(whyLeft(files, "-DA_H=2"), HasSubstr("'A_H' is in use in a compile command"));
  EXPECT_THAT(with("unbuilt.c", "#if 0\n#define A_H 3\n#endif\n"),
              HasSubstr("in use in unbuilt.c"));
  EXPECT_THAT(with("unbuilt.c", "enum { A_W, A_H };\n"), HasSubstr("in use in unbuilt.c"));
  EXPECT_THAT(with("app.rc", "#ifdef A_H\n#endif\n"), HasSubstr("in use in app.rc"));
  EXPECT_THAT(whyLeft({{"a.h", "int a();\n#ifdef OLD\nint A_H;\n#endif\n"}, files[1]}),
              HasSubstr("another use for the name 'A_H'"));
  EXPECT_THAT(whyLeft({{"a.h", "#ifndef A_H\n#define A_HH\nint a;\n#endif\n"},
                       {"a.cpp", including("a.h") + "#ifdef A_HH\nint b;\n#endif\n"}}),
              HasSubstr("'A_HH' is in use in a.cpp"));

  const FixableProject project(
      {files[0], files[1], {"b.c", "// A_H\n#define B /* A_H */ \"A_H\"\n"}});
  EXPECT_THAT(project.scan({"--fix"}).errors, HasSubstr("changed a.h"));
}

TEST(FixGate, LeavesWhatGitAttributesMarkWithOrWithoutACheckout) {
  const std::vector<std::string> headers = {"gen/a b.h", "gen/own.h", "src/table.h", "src/c.h"};
  for (const bool isCheckout : {false, true}) {
    FixableProject project(Files{
        {".gitattributes", "gen/** linguist-generated\r\ngen/own.h -linguist-generated\r\n"},
        {"src/.gitattributes", "table.h linguist-generated=true\nc.h linguist-generated=false\n"}});
    for (const std::string& header : headers) {
      project.write(header, kPlain);
      project.addReaderOf(header);
    }
    if (isCheckout) project.tool({"git", "init", "-q"});
    EXPECT_THAT(
        project.scan({"--fix"}).errors,
        AllOf(HasSubstr("gen/a b.h: a .gitattributes marks it"),
              HasSubstr("src/table.h: a .gitattributes marks it"), HasSubstr("changed gen/own.h"),
              HasSubstr("changed src/c.h"), HasSubstr("in 2 files")));
  }
}

TEST(FixGate, LeavesWhatItsPathCallsGenerated) {
  for (const char* name : {"Generated/a.h", "a_autogen.h", "a.generated.h"}) {
    EXPECT_THAT(whyLeft({{name, kPlain}, {"a.cpp", including(name)}}), HasSubstr("its path says"));
  }
}

TEST(FixGate, KeepsADuplicateIfAnythingCanUndefineItsGuard) {
  EXPECT_THAT(whyLeft({{"a.cpp", including("g.h") + including("reset.h") + including("g.h")},
                       {"g.h", "#ifndef G_H\n#define G_H\nint g();\n#endif\n"},
                       {"reset.h", "#pragma once\n#ifdef AGAIN\n#undef G_H\n#endif\n"}}),
              HasSubstr("reset.h can undefine the guard 'G_H'"));
}

TEST(FixGate, RefusesOnlyTheFixThatChangesTheCodeOfOneCommand) {
  const std::string test = "#ifdef COUNTS\n#if __LINE__ != 4\nint moved;\n#endif\n#endif\n";
  const std::string twice = "#include <new>\n#include <new>\n";
  FixableProject project(
      {{"a.cpp", twice + test + "#include <new>\n" + including("b.h")}, {"b.h", kPlain}});
  project.compile("a.cpp", "-DCOUNTS");
  EXPECT_THAT(project.scan({"--fix"}).errors,
              AllOf(HasSubstr("not fixing a.cpp: the fix would change the code of a.cpp"),
                    HasSubstr("fixed 2 findings in 2 files")));
  EXPECT_EQ(project.read("a.cpp"), twice + test + including("b.h"));
}

TEST(FixGate, PreprocessesEachCommandTwiceHoweverManyFixesItReads) {
  Files files = {{"a.cpp", ""}, {"b.cpp", ""}};
  for (int index = 0; index < 20; ++index) {
    files.emplace_back(concat('h', index, ".h"), concat("int f", index, " = __LINE__;\n"));
    files[0].second = files[1].second += including(files.back().first);
  }
  EXPECT_THAT(FixableProject(files).scan({"--fix", "--stats"}).errors,
              AllOf(HasSubstr("fixed 20 findings"), HasSubstr(" 4     preprocessor runs")));
}

TEST(FixGate, CorrectsCaseThroughHeadersThatOnlyTheFixFinds) {
  const FixableProject project({{"a.cpp", including("outer.h") + "#include <windows.h>\n"},
                                {"Outer.h", kOnce + including("inner.h")},
                                {"Inner.h", kOnce}});
  EXPECT_THAT(project.scan({"--fix"}).errors, HasSubstr("fixed 2 findings in 2 files"));
  EXPECT_EQ(project.read("Outer.h"), kOnce + including("Inner.h"));
}

TEST(FixGate, WithoutCommandsAHeaderAndItsIncludersStandIn) {
  const Project project({{"layerlint.yaml", kFixableRules},
                         {"lib/alone.h", "#include <new>\n#include <new>\nint a();\n"},
                         {"lib/shared.h", "int s();\n"},
                         {"lib/one.h", kOnce + including("shared.h")},
                         {"lib/two.h", kOnce + including("shared.h")},
                         {"lib/optional.h", "#include <absent/sdk.h>\nint o();\n"}});
  EXPECT_THAT(project.scan({"--fix", "--header-only"}).errors,
              AllOf(HasSubstr("fixed 2 findings in 1 file"), HasSubstr("changed lib/alone.h"),
                    HasSubstr("shared.h: a source that includes lib/one.h and 1 other header "
                              "reads it more than once"),
                    HasSubstr("optional.h: a source that includes lib/optional.h does not")));
}

/// Why the gate refuses to replace the first line of a.cpp; empty if it does not.
std::string refusalOf(const Files& files, const std::string& line, Intent intent = {}) {
  const FixableProject project(files);
  const Options options = {.doxygen = {"off"}, .startFolder = project.root()};
  Pipeline pipeline(options, findWorkspace(options, RulesFile::Required));
  Monitor monitor;
  const ProjectGraph seen = pipeline.loadGraph(monitor);
  const Finding finding = {.location = {project.path("a.cpp")},
                           .fix = {"", {{{1, 1}, {2, 1}, line}}, std::move(intent)}};
  return proveFixes({&finding}, pipeline, seen, {}, monitor).proposals.at(0).refusal;
}

TEST(FixGate, SeesEveryKindOfChange) {
  const auto isHarmless = [](const std::string& before, const std::string& after) {
    return refusalOf({{"a.cpp", before}, {"b.h", kOnce}, {"c/b.h", kOnce}}, after).empty();
  };
  EXPECT_TRUE(isHarmless("int  a; // One.\nint b = __LINE__;\n", "int\na;\n"));
  EXPECT_TRUE(isHarmless(including("b.h"), "#include <c/../b.h>\n"));
  EXPECT_FALSE(isHarmless(including("b.h"), including("c/b.h")));
  EXPECT_FALSE(isHarmless("int a = 1;\n", "int a = 2;\n"));
  EXPECT_FALSE(isHarmless("int a, b;\n", "int b, a;\n"));
  EXPECT_FALSE(isHarmless("#define DEBUG\n", "#define NDEBUG\n"));
  EXPECT_FALSE(isHarmless("#define N 1\n#pragma pack(N)\n#undef N\n", "#define N 2\n"));
  EXPECT_FALSE(isHarmless("#pragma GCC diagnostic push\n", ""));
  EXPECT_FALSE(isHarmless("\n#if __LINE__ == 2\nint a;\n#endif\n", ""));
  EXPECT_FALSE(isHarmless("\n", "#error no\n"));
  EXPECT_FALSE(isHarmless("\n", including("absent.h")));
}

TEST(FixGate, AFixMayDropAHeaderIfItSaysSoAndTheRestStays) {
  const auto without = [](const char* rest, Intent::Kind kind) {
    return refusalOf(
        {{"a.cpp", including("b.h") + rest}, {"b.h", "#pragma once\n#define SIZE 4\nint b();\n"}},
        "", {kind});
  };
  EXPECT_EQ(without("int a;\n", Intent::Kind::DropsHeaders), "");
  EXPECT_NE(without("int a;\n", Intent::Kind::KeepsCode), "");
  EXPECT_NE(without("int a[SIZE];\n", Intent::Kind::DropsHeaders), "");
}

}  // namespace
}  // namespace layerlint::test
