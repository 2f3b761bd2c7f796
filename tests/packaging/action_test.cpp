// The shell steps of action.yml and of the release workflow, run on local files as a runner would.
#include <gmock/gmock.h>

#include <map>
#include <string>

#include "config/yaml_tree.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// Values by their names in expressions, such as "inputs.build".
using Context = std::map<std::string, std::string>;

YamlNode yamlFile(std::string_view name) {
  return parseYaml(readFile(sourcePath(name), name, kMebibyte), sourcePath(name));
}

/// A repository with an old finding on main, and layerlint's release in a folder beside it.
class Action : public testing::Test {
 protected:
  Action() {
    project_.compile("low/old.cpp", "", "my build");
    project_.compile("low/new.cpp", "", "my build");
    project_.tool({"git", "init", "-q", "-b", "main"});
    commit();
    project_.tool({"git", "update-ref", "refs/remotes/origin/main", "HEAD"});
    // The tests of the packages have the real tarball, which takes seconds to make.
    makeFolders(project_.path("../staged/layerlint/bin"));
    project_.tool({"ln", "-s", buildPath("bin/layerlint"), "../staged/layerlint/bin"});
    publish();
  }

  void commit() {
    project_.tool({"git", "add", "."});
    project_.tool({"git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c",
                   "commit.gpgsign=false", "commit", "-qm", "change"});
  }

  void publish() {
    makeFolders(project_.path(release_));
    project_.tool({"tar", "czf", joinPath(release_, tarball_), "-C", "../staged", "layerlint"});
    project_.write(joinPath(release_, "SHA256SUMS"), concat(hash(), "  ", tarball_, '\n'));
  }

  std::string hash() const {
    return project_.tool({"sha256sum", joinPath(release_, tarball_)}).output.substr(0, 64);
  }

  void fakeProgram(std::string_view name, std::string_view script) {
    project_.write(joinPath("../bin", name), concat("#!/bin/sh\n", script, '\n'));
    project_.tool({"chmod", "+x", joinPath("../bin", name)});
  }

  /// Runs the steps that have a script, up to the first that fails. With stderr in `output`.
  ProcessResult runSteps(const YamlNode& steps, const Context& context,
                         const Arguments& variables) {
    for (const char* file : {"path", "output", "summary"}) {
      project_.write(joinPath("../runner", file), "");
    }
    ProcessResult all{.exitCode = 0};
    for (const YamlNode& step : steps.items) {
      const YamlNode* script = step.find("run");
      if (script == nullptr || all.exitCode != 0) continue;
      EXPECT_THAT(script->text, Not(HasSubstr("${{"))) << "a value would become code";
      const std::string added(trim(project_.read("../runner/path")));
      Arguments environment = {
          concat("PATH=", added, added.empty() ? "" : ":", project_.path("../bin:"), path_),
          "RUNNER_TEMP=" + project_.path("../runner"),
          "GITHUB_PATH=" + project_.path("../runner/path"),
          "GITHUB_OUTPUT=" + project_.path("../runner/output"),
          "GITHUB_STEP_SUMMARY=" + project_.path("../runner/summary"),
          "GITHUB_SERVER_URL=file://" + project_.path("../server"),
          "GITHUB_ACTION_PATH=" + sourcePath(""),
          "GITHUB_WORKSPACE=" + workspace_};
      environment.insert(environment.end(), variables.begin(), variables.end());
      const YamlNode* given = step.find("env");
      for (std::size_t index = 0; given != nullptr && index < given->keys.size(); ++index) {
        const std::string name(split(given->items[index].text, ' ').at(1));
        environment.push_back(concat(given->keys[index].text, '=', context.at(name)));
      }
      const ProcessResult result =
          runProcess({.arguments = {"bash", "-eo", "pipefail", "-c", script->text},
                      .folder = workspace_,
                      .environment = environment});
      all.exitCode = result.exitCode;
      all.output += result.output + result.errors;
    }
    return all;
  }

  /// An empty `baseBranch` makes it a push to main.
  ProcessResult runAction(Context context = {}, const std::string& baseBranch = "main") {
    const YamlNode action = yamlFile("action.yml");
    context.insert({{"inputs.build", "my build\n"},
                    {"github.action_repository", "owner/fork"},
                    {"github.event.before", ""},
                    {"github.event.repository.default_branch", "main"}});
    const YamlNode& inputs = *action.find("inputs");
    for (std::size_t index = 0; index < inputs.keys.size(); ++index) {
      const YamlNode* value = inputs.items[index].find("default");
      context.emplace("inputs." + inputs.keys[index].text, value != nullptr ? value->text : "");
    }
    return runSteps(
        *action.find("runs")->find("steps"), context,
        {"GITHUB_BASE_REF=" + baseBranch,
         baseBranch.empty() ? "GITHUB_REF=refs/heads/main" : "GITHUB_REF=refs/pull/1/merge"});
  }

  std::string output(std::string_view name) const {
    const std::string outputs = project_.read("../runner/output");
    for (const std::string_view line : split(outputs, '\n')) {
      if (line.starts_with(concat(name, '='))) return std::string(line.substr(name.size() + 1));
    }
    return "";
  }

  std::string sarif() const { return project_.read(output("sarif")); }

  Project project_{{{"layerlint.yaml",
                     "version: 1\nrules:\n  - {name: up, forbid: {from: low/**, to: high/**}}\n"},
                    {".gitignore", "my build\n"},
                    {"low/old.cpp", "#include \"../high/x.h\"\n"},
                    {"low/new.cpp", ""},
                    {"high/x.h", "#pragma once\n"}}};
  std::string workspace_ = project_.root();
  std::string path_ = join(pathFolders(), ":");
  const std::string release_ = concat("../server/owner/fork/releases/download/v", version());
  const std::string tarball_ = concat("layerlint-", version(), "-x86_64-linux.tar.gz");
};

MATCHER_P2(endsWithCode, exitCode, output, "") {
  *result_listener << "exit " << arg.exitCode << ", with\n" << arg.output;
  return arg.exitCode == exitCode && testing::Matches(output)(arg.output);
}

TEST_F(Action, GetsItsOwnReleaseAndGatesAnnotatesAndReviews) {
  project_.write("low/new.cpp", "#include \"../high/x.h\"\n");
  commit();
  const auto isOld = HasSubstr("::error file=low/old.cpp,line=1,");
  const auto isNew = HasSubstr("::error file=low/new.cpp,line=1,");
  EXPECT_THAT(runAction(), endsWithCode(1, AllOf(isOld, isNew, Not(HasSubstr("::warning")))));
  EXPECT_THAT(project_.read("../runner/summary"), HasSubstr("low/new.cpp"));
  EXPECT_THAT(sarif(), HasSubstr("low/new.cpp"));
  EXPECT_TRUE(isRegularFile(project_.path("../runner/layerlint-cache/scan")));

  EXPECT_THAT(runAction({{"inputs.only-new", "true"}}), endsWithCode(1, AllOf(Not(isOld), isNew)));
  EXPECT_THAT(sarif(), HasSubstr("low/old.cpp"));

  const std::string before(trim(project_.tool({"git", "rev-parse", "HEAD~"}).output));
  project_.tool({"git", "update-ref", "refs/remotes/origin/main", "HEAD"});
  EXPECT_THAT(runAction({{"inputs.only-new", "true"}, {"github.event.before", before}}, ""),
              endsWithCode(1, isNew));
  EXPECT_EQ(project_.tool({"git", "status", "--porcelain"}).output, "");
}

TEST_F(Action, FailsOnGrowthOrAMissingBaseOnlyIfAskedTo) {
  project_.write("low/old.cpp", "#include <vector>\n");
  commit();
  EXPECT_EQ(runAction().exitCode, 0);
  EXPECT_THAT(runAction({{"inputs.max-growth", "10"}}),
              endsWithCode(1, HasSubstr("::error title=layerlint::The review")));
  EXPECT_THAT(runAction({}, "absent"),
              endsWithCode(0, AllOf(ContainsRegex("::warning .*origin/absent"),
                                    Not(HasSubstr("fetch-depth")))));
  project_.write(".git/shallow", project_.tool({"git", "rev-parse", "HEAD"}).output);
  EXPECT_THAT(runAction({}, "absent"),
              endsWithCode(0, ContainsRegex("::warning .*fetch-depth: 0")));
  EXPECT_EQ(runAction({{"inputs.only-new", "true"}}, "absent").exitCode, 2);
  EXPECT_EQ(runAction({{"inputs.max-growth", "10"}}, "absent").exitCode, 2);
  EXPECT_THAT(runAction({{"inputs.only-new", "yes"}}), endsWithCode(2, HasSubstr("true or false")));
}

TEST_F(Action, AnnotatesWhatStopsLayerlint) {
  EXPECT_THAT(runAction({{"inputs.build", "absent"}}),
              endsWithCode(2, AllOf(HasSubstr("::error title=layerlint::no compile_commands.json"),
                                    Not(HasSubstr("::warning")))));
}

TEST_F(Action, TakesOptionsWithValuesAndOptionsOfCheckAlone) {
  project_.write("low/alone.h", "#pragma once\n#include <y.h>\n");
  project_.write("high/a b/y.h", "#pragma once\n");
  EXPECT_THAT(runAction({{"inputs.options", "-I high/a b\n--jobs 1"},
                         {"inputs.check-options", "--warnings-only"}}),
              endsWithCode(0, AllOf(HasSubstr("::warning file=low/alone.h,line=2,"),
                                    HasSubstr("ends at high/a b/y.h"),
                                    Not(HasSubstr("There is no review")))));
  EXPECT_THAT(runAction({{"inputs.options", "--whole-cut"}}).output,
              HasSubstr("belongs in the input 'check-options'"));
}

TEST_F(Action, GivesPathsFromACheckoutInASubfolderAndACacheOfItsOwn) {
  runAction();
  const std::string atTheTop = output("project");
  workspace_ = project_.path("..");
  EXPECT_THAT(
      runAction({{"inputs.rules", "project/layerlint.yaml"}, {"inputs.build", "project/my build"}}),
      endsWithCode(1, HasSubstr("::error file=low/old.cpp,")));
  EXPECT_THAT(sarif(), HasSubstr("\"low/old.cpp\""));
  EXPECT_NE(output("project"), atTheTop);
}

TEST_F(Action, InputsAndBranchNamesStayText) {
  const std::string branch = "a$(>ran)`>ran`;'\"&b";
  const std::string rules = "* $(>ran) \"x\".yaml";
  project_.tool({"git", "update-ref", "refs/remotes/origin/" + branch, "HEAD"});
  project_.tool({"mv", "layerlint.yaml", rules});
  EXPECT_THAT(runAction({{"inputs.rules", rules},
                         {"inputs.only-new", "True"},
                         {"inputs.options", "--include-dir=$(>ran) *\r\n\r\n  --jobs=1\r\n"}},
                        branch),
              endsWithCode(0, Not(HasSubstr("::warning"))));
  EXPECT_THAT(runAction({{"inputs.tarball", "100%\n$(>ran)"}}),
              endsWithCode(2, HasSubstr("::Cannot get 100%25%0A$(>ran). Check")));
  EXPECT_FALSE(entryExists(project_.path("ran")));
}

TEST_F(Action, RefusesAWrongDownloadOrProcessorWithTheRemedy) {
  const std::string file = joinPath(release_, tarball_);
  for (const std::string& given : {hash(), "sha256:" + hash()}) {
    EXPECT_EQ(runAction({{"inputs.tarball", file}, {"inputs.sha256", given}}).exitCode, 1);
  }
  EXPECT_THAT(runAction({{"github.action_repository", "owner/other"}}),
              endsWithCode(2, HasSubstr("Use the Action at the tag of a public release")));
  project_.remove("../runner");
  EXPECT_THAT(runAction({{"inputs.sha256", std::string(64, '0')}}),
              endsWithCode(2, AllOf(HasSubstr(hash()), HasSubstr("do not use it"))));
  project_.write(file, project_.read(file) + '\n');
  EXPECT_THAT(runAction(), endsWithCode(2, HasSubstr("do not use it")));
  EXPECT_FALSE(entryExists(project_.path("../runner/layerlint")));

  fakeProgram("uname", "[ $1 = -s ] && echo Linux || echo aarch64");
  EXPECT_THAT(runAction(), endsWithCode(2, ContainsRegex("Linux on aarch64.*x86-64 Linux runner")));
}

TEST_F(Action, TriesToInstallAMissingDoxygen) {
  makeFolders(project_.path("../bin"));
  for (const char* tool : {"bash", "cat", "curl", "dirname", "git", "grep", "gzip", "id", "mkdir",
                           "mktemp", "rm", "sed", "sha256sum", "tar", "uname"}) {
    project_.tool({"ln", "-s", findOnPath(tool).value(), "../bin"});
  }
  path_ = project_.path("../bin");
  fakeProgram("sudo", "shift; exec \"$@\"");
  fakeProgram("apt-get", "echo \"apt-get $*\" >&2; case $* in *install*) exit 100 ;; esac");
  EXPECT_THAT(runAction(), endsWithCode(2, AllOf(ContainsRegex("apt-get .* install .* doxygen"),
                                                 HasSubstr("set the input 'doxygen' to 'off'"))));
  EXPECT_THAT(runAction({{"inputs.doxygen", "off"}}), endsWithCode(1, Not(HasSubstr("apt-get"))));
}

TEST_F(Action, TheReleaseWorkflowPublishesOnlyTheTagOfTheVersion) {
  const YamlNode workflow = yamlFile(".github/workflows/release.yml");
  const auto runJob = [&](std::string_view job, const std::string& tag) {
    return runSteps(*workflow.find("jobs")->find(job)->find("steps"), {{"github.token", ""}},
                    {"GITHUB_REF_NAME=" + tag});
  };
  const std::string tag = concat('v', version());
  project_.tool({"cp", "-R", sourcePath("CMakeLists.txt"), sourcePath("cmake"), "."});
  fakeProgram("dev", concat("[ $1 = package ] && mkdir build && cp -R ", release_, " build/dist"));
  project_.tool({"mv", "../bin/dev", "."});
  fakeProgram("gh", "echo gh \"$@\"");

  EXPECT_THAT(runJob("package", "v99$(>ran)"), endsWithCode(1, HasSubstr("The tag is not " + tag)));
  EXPECT_FALSE(entryExists(project_.path("ran")));
  EXPECT_EQ(runJob("package", tag).exitCode, 0);
  EXPECT_THAT(
      runJob("publish", tag),
      endsWithCode(0, ContainsRegex(concat("gh release create .* ", tag, " .*", tarball_))));
  EXPECT_EQ(project_.read("../runner/output"), concat("tarball=build/dist/", tarball_, '\n'));
  project_.write("build/dist/" + tarball_, "damaged");
  EXPECT_THAT(runJob("publish", tag), endsWithCode(1, Not(HasSubstr("gh release"))));
}

}  // namespace
}  // namespace layerlint::test
