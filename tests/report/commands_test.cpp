// The commands that print and record findings, run as a user runs them.
#include <gmock/gmock.h>

#include <filesystem>

#include "cli/subcommands.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kRules =
    "version: 1\nrules:\n  - {name: up, forbid: {from: low/**, to: high/**}}\n";

MATCHER_P2(Exits, code, words, "") {
  *result_listener << "exit " << arg.exitCode << '\n' << arg.output << arg.errors;
  return arg.exitCode == code && arg.errors.find(words) != std::string::npos;
}

/// Two findings, one of them through mid/m.h.
class Gate : public testing::Test {
 protected:
  Gate() {
    project_.compile("low/a.cpp", "-I.");
    project_.compile("low/b.cpp", "-I.");
  }

  void breakTheScan() { project_.compile("low/gone.cpp"); }

  ProcessResult check() const { return project_.scan({"--baseline", "known"}); }
  ProcessResult record() const { return project_.scan({"baseline", "--baseline", "known"}); }
  ProcessResult prune() const {
    return project_.scan({"baseline", "--baseline", "known", "--prune"});
  }

  /// `$0` is the program.
  ProcessResult shell(const std::string& command) const {
    return runProcess({.arguments = {"sh", "-c", command, buildPath("bin/layerlint")},
                       .folder = project_.root(),
                       .environment = {"TERM=xterm", "NO_COLOR"}});
  }

  Project project_{{{"layerlint.yaml", std::string(kRules)},
                    {"low/a.cpp", "#include \"mid/m.h\"\n"},
                    {"low/b.cpp", "#include \"high/y.h\"\n"},
                    {"low/clean.h", "#pragma once\n"},
                    {"mid/m.h", "#pragma once\n#include \"high/x.h\"\n"},
                    {"high/x.h", "#pragma once\n"},
                    {"high/y.h", "#pragma once\n"}}};
};

TEST_F(Gate, PrintsFindingsOnStdoutAndTheSummaryOnStderr) {
  const ProcessResult result = project_.scan();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output, StartsWith("low/a.cpp:1:10: error: "));
  EXPECT_EQ(split(result.output, '\n').size(), 3U);
  EXPECT_EQ(result.errors,
            "layerlint: 2 errors, 0 warnings; checked 6 files, 2 commands, 3 includes (3 by the "
            "compiler alone)\n");
  EXPECT_THAT(project_.scan({"--stats"}), Exits(1, "ms  total"));
}

TEST_F(Gate, FilesSelectTheFindingsWhoseChainTheyTouch) {
  EXPECT_THAT(project_.scan({"low/clean.h"}), Exits(0, "0 errors"));
  for (const char* file : {"low/a.cpp", "mid/m.h", "./high/../high/x.h", "mid"}) {
    const ProcessResult result = project_.scan({file});
    EXPECT_THAT(result, Exits(1, "1 error,"));
    EXPECT_THAT(result.output, StartsWith("low/a.cpp"));
  }
  EXPECT_THAT(shell("cd high && \"$0\" --doxygen off y.h").output, StartsWith("low/b.cpp"));
  EXPECT_THAT(project_.scan({".."}), Exits(1, "2 errors"));
}

TEST_F(Gate, FilesNeverGiveAFalsePass) {
  project_.write("../base.yaml", kRules);
  project_.write("layerlint.yaml", "version: 1\nextends: [../base.yaml]\n");
  project_.write("CMakeLists.txt", "");
  project_.write("known", "# layerlint baseline, version 1\n# end of baseline\n");
  for (const char* file : {"layerlint.yaml", "../base.yaml", "CMakeLists.txt", "known"}) {
    EXPECT_THAT(project_.scan({"--baseline", "known", "low/clean.h", file}), Exits(1, "2 errors"));
  }
  project_.write("../other.h", "");
  project_.write(".hidden/h.h", "");
  EXPECT_THAT(project_.scan({"low/absent.h"}), Exits(2, "cannot check 'low/absent.h'"));
  EXPECT_THAT(project_.scan({"../other.h"}), Exits(2, "outside the project"));
  EXPECT_THAT(project_.scan({".hidden/h.h"}), Exits(0, "'.hidden/h.h' was not checked"));
  EXPECT_THAT(project_.scan({"basline"}), Exits(2, "did you mean 'layerlint baseline'?"));
  EXPECT_THAT(project_.scan({"-j", "1", "graph"}), Exits(2, "comes before its options"));
}

TEST_F(Gate, SeveritiesCanBeRaisedAndLowered) {
  EXPECT_THAT(project_.scan({"--warnings-only"}), Exits(0, "0 errors, 2 warnings"));
  project_.write("layerlint.yaml",
                 concat(kRules.substr(0, kRules.size() - 2), ", severity: warning}"));
  EXPECT_THAT(project_.scan(), Exits(0, "0 errors, 2 warnings"));
  EXPECT_THAT(project_.scan({"--warnings-as-errors"}), Exits(1, "2 errors, 0 warnings"));
  EXPECT_THAT(project_.scan({"--warnings-as-errors", "--warnings-only"}), Exits(2, "contradict"));
}

TEST_F(Gate, NothingHidesAGap) {
  record();
  const std::string known = project_.read("known");
  breakTheScan();
  EXPECT_THAT(project_.scan().output, HasSubstr("[up]"));
  EXPECT_THAT(project_.scan({"--warnings-only", "--baseline", "known", "low/clean.h"}),
              Exits(2, "the check is incomplete"));
  project_.write("low/b.cpp", "");
  EXPECT_THAT(record(), Exits(2, "'known' was not written"));
  EXPECT_THAT(prune(), Exits(2, "[incomplete-scan]"));
  EXPECT_EQ(project_.read("known"), known);
}

TEST_F(Gate, WritesReportsBesideTheText) {
  const ProcessResult result =
      project_.scan({"--report", "sarif=a=b.sarif", "--report", "junit=j.xml"});
  EXPECT_EQ(result.output, project_.scan().output);
  EXPECT_THAT(project_.read("a=b.sarif"), HasSubstr("\"id\": \"include-case\""));
  EXPECT_THAT(project_.read("j.xml"), HasSubstr("failures=\"2\""));
  EXPECT_EQ(project_.scan({"-o", "out.txt"}).output, "");
  EXPECT_EQ(project_.read("out.txt"), result.output);
  EXPECT_THAT(shell("GITHUB_WORKSPACE=.. \"$0\" --doxygen off --format github").output,
              StartsWith("::error file=project/low/a.cpp,"));
}

TEST_F(Gate, PathsForReviewToolsStartAtTheOutermostCheckoutInTheWorkspace) {
  const std::string check = "GITHUB_WORKSPACE=.. \"$0\" --doxygen off --format github";
  EXPECT_THAT(shell("git init -q && " + check).output, StartsWith("::error file=low/a.cpp,"));
  EXPECT_THAT(shell("git init -q .. && " + check).output,
              StartsWith("::error file=project/low/a.cpp,"));
}

TEST_F(Gate, OutputThatCannotBeWrittenIsExit2) {
  EXPECT_THAT(project_.scan({"--report", "json=no/such", "--report", "gitlab=g.json"}),
              Exits(2, "cannot write 'no/such'"));
  EXPECT_THAT(project_.read("g.json"), HasSubstr("check_name"));
  EXPECT_THAT(shell("\"$0\" --doxygen off >/dev/full"), Exits(2, "standard output"));
  EXPECT_THAT(project_.scan({"--report", "sarfi=x"}), Exits(2, "did you mean 'sarif'?"));
  EXPECT_THAT(project_.scan({"--report", "sarif"}), Exits(2, "FORMAT=FILE"));
  EXPECT_THAT(project_.scan({"--report", "json=x", "-o", "./x"}), Exits(2, "two outputs"));
  for (const char* input : {"layerlint.yaml", "low/a.cpp", "build/compile_commands.json"}) {
    EXPECT_THAT(project_.scan({"-o", input}), Exits(2, "is an input"));
  }
}

TEST_F(Gate, NoCommandReplacesAnInput) {
  project_.write("base.yaml", kRules);
  project_.write("layerlint.yaml", "version: 1\nextends: [base.yaml]\n");
  record();
  for (const Arguments& command :
       {Arguments{}, {"doxyfile"}, {"graph"}, {"cost"}, {"why", "low/a.cpp", "high/x.h"}}) {
    for (const char* input :
         {"layerlint.yaml", "base.yaml", "known", "low/a.cpp", "build/compile_commands.json"}) {
      const std::string before = project_.read(input);
      Arguments arguments = command;
      arguments.insert(arguments.end(), {"-o", input});
      EXPECT_THAT(project_.scan(arguments), Exits(2, "is an input"));
      EXPECT_EQ(project_.read(input), before);
    }
  }
  project_.write("settings", "old");
  EXPECT_THAT(project_.scan({"doxyfile", "-o", "settings"}), Exits(0, ""));
  EXPECT_THAT(project_.read("settings"), HasSubstr("INCLUDE_PATH"));
}

TEST_F(Gate, FilesReadBeforeALineThatAMacroDecidesTakePart) {
  project_.write("low/config.h", "#pragma once\n#define USE 1\n#define NAME \"high/y.h\"\n");
  project_.write("low/a.cpp", "#include \"config.h\"\n#include \"mid/m.h\"\n");
  project_.write("low/b.cpp", "#include \"config.h\"\n#include NAME\n#include \"clean.h\"\n");
  EXPECT_THAT(project_.scan({"low/config.h"}), Exits(1, "1 error"));
  project_.write("mid/m.h", "#pragma once\n#if USE\n#include \"high/x.h\"\n#endif\n");
  EXPECT_THAT(project_.scan({"low/config.h"}), Exits(1, "2 errors"));
  EXPECT_THAT(project_.scan({"low/clean.h"}), Exits(0, "0 errors"));
}

TEST_F(Gate, ATerminalGetsColourAndCarets) {
  const std::string onTerminal = "script -qec \"'$0' --doxygen off\" /dev/null";
  EXPECT_THAT(shell(onTerminal).output, HasSubstr("\x1b[1;32m^~~~~~~~~\x1b[0m"));
  const std::string plain = shell("NO_COLOR=1 " + onTerminal).output;
  EXPECT_THAT(plain, HasSubstr("    1 | #include \"mid/m.h\""));
  EXPECT_THAT(plain, Not(HasSubstr("\x1b[1")));
  EXPECT_THAT(project_.scan({"--color", "always"}).output, HasSubstr("\x1b[1;31m"));
}

TEST_F(Gate, AFindingStaysKnownWhenItsLineChainOrCheckoutMoves) {
  EXPECT_THAT(record(), Exits(0, "recorded 2 findings"));
  project_.write("low/a.cpp", "\n\n#include \"mid/m.h\"\n");
  project_.write("mid/m.h", "#pragma once\n#include \"n.h\"\n");
  project_.write("mid/n.h", "#pragma once\n#include \"high/x.h\"\n");
  EXPECT_THAT(check(), Exits(0, "2 in the baseline"));
  EXPECT_EQ(check().output, "");

  Project elsewhere({}, "elsewhere");
  std::filesystem::copy(project_.root(), elsewhere.root(),
                        std::filesystem::copy_options::recursive);
  elsewhere.compile("low/a.cpp", "-I.");
  EXPECT_THAT(elsewhere.scan({"--baseline", "known"}), Exits(0, "2 in the baseline"));
}

TEST_F(Gate, OneMoreForbiddenFileBehindAKnownIncludeIsNew) {
  record();
  const std::string known = project_.read("known");
  project_.write("mid/m.h", project_.read("mid/m.h") + "#include \"high/y.h\"\n");
  EXPECT_THAT(check(), Exits(1, "1 error,"));
  EXPECT_THAT(check().output, HasSubstr("known:2:1: note: the baseline has this finding without"));
  EXPECT_THAT(prune(), Exits(0, "from 2 entries to 2"));
  EXPECT_EQ(project_.read("known"), known);
}

TEST_F(Gate, ABaselineThatCannotBeTrustedIsLeftAsItWas) {
  EXPECT_THAT(check(), Exits(2, "does not exist"));
  EXPECT_THAT(prune(), Exits(2, "does not exist"));
  EXPECT_THAT(project_.scan({"baseline"}), Exits(2, "name the file"));
  for (const char* text : {"junk\n", "# layerlint baseline, version 9\n", "<<<<<<< HEAD\n"}) {
    project_.write("known", text);
    for (const ProcessResult& result : {check(), record(), prune()}) {
      EXPECT_THAT(result, Exits(2, "known:1:1: error: "));
    }
    EXPECT_EQ(project_.read("known"), text);
  }
}

TEST(ManPage, NamesEveryCommandAndOption) {
  const Project project;
  project.write("layerlint.1", project.run({"man"}).output);
  std::string page = project.read("layerlint.1");
  std::erase(page, '\\');
  for (const cli::SubcommandEntry& entry : cli::subcommands()) {
    EXPECT_THAT(page, HasSubstr(concat(".SS layerlint ", entry.name)));
    for (const cli::Flag& flag : entry.make()->flags()) {
      EXPECT_THAT(page, HasSubstr(concat("fB", split(flag.names, ',').back(), "fR")));
    }
  }
  if (!findOnPath("mandoc")) GTEST_SKIP() << "mandoc is not installed";
  EXPECT_EQ(project.tool({"mandoc", "-Tlint", "-Werror", "layerlint.1"}).output, "");
}

TEST(Completion, WorksInBash) {
  const Project project;
  project.write("script", project.run({"complete", "bash"}).output);
  const auto complete = [&](const std::string& words) {
    return project
        .tool(
            {"bash", "-c",
             concat(". ./script; COMP_WORDS=(layerlint ", words,
                    "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _layerlint; echo ${COMPREPLY[*]}")})
        .output;
  };
  EXPECT_EQ(complete("ba"), "baseline\n");
  EXPECT_EQ(complete("--format gi"), "github github-sarif gitlab\n");
  EXPECT_EQ(complete("check --format = s"), "sarif\n");
  EXPECT_EQ(complete("baseline --pr"), "--prune\n");
  EXPECT_EQ(complete("--pru"), "\n");
  EXPECT_EQ(complete("complete z"), "zsh\n");
}

TEST(Completion, WorksInFish) {
  if (!findOnPath("fish")) GTEST_SKIP() << "fish is not installed";
  const Project project;
  project.write("script", project.run({"complete", "fish"}).output);
  const auto complete = [&](const std::string& words) {
    return runProcess({.arguments = {"fish", "--no-config", "-c",
                                     concat("source script; complete -C 'layerlint ", words, '\'')},
                       .folder = project.root(),
                       .environment = {"HOME=" + project.root()}})
        .output;
  };
  EXPECT_THAT(complete("ba"), StartsWith("baseline\t"));
  EXPECT_THAT(complete("--format sa"), StartsWith("sarif"));
  EXPECT_THAT(complete("baseline --pru"), StartsWith("--prune\t"));
}

TEST(Completion, WorksInZsh) {
  if (!findOnPath("zsh")) GTEST_SKIP() << "zsh is not installed";
  const Project project;
  project.write("functions/_layerlint", project.run({"complete", "zsh"}).output);
  // Only an interactive zsh completes. The function records the line that came of it.
  project.write("type.zsh", R"(zmodload zsh/zpty
    zpty z zsh -fi
    zpty -w z 'fpath=($PWD/functions $fpath); autoload compinit; compinit -uD'
    zpty -w z 'layerlint() { print -r -- "$*" >>lines }; print re""ady'
    zpty -r z seen '*ready*'
    zpty -w z $'layerlint ba\t--pru\t'
    zpty -w z $'layerlint --form\tsa\t'
    zpty -w z 'print fini""shed'
    zpty -r z seen '*finished*')");
  project.tool({"timeout", "60", "zsh", "-f", "type.zsh"});
  EXPECT_EQ(project.read("lines"), "baseline --prune\n--format=sarif\n");
}

}  // namespace
}  // namespace layerlint::test
