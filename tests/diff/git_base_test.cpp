#include <filesystem>
#include <map>

#include "diff/git_project.h"
#include "support/places.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::string_view kBadLine = "#include \"ui/menu.h\"\n";

std::vector<std::string> changedFiles(const JsonOutput& diff) {
  return diff.rows("files", {"change", "file"});
}

void expectRefusal(const ProcessResult& result, const std::string& remedy) {
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors, HasSubstr(remedy));
}

TEST(GitBase, ABaseThatCannotBeFoundIsNeverAnEmptyDiff) {
  const GitProject project;
  const auto expectAll = [&](const std::string& base, const std::string& remedy) {
    expectRefusal(project.scan({"--since", base}), remedy);
    expectRefusal(project.scan({"diff", base}), remedy);
    expectRefusal(project.scan({"affected", "--since", base}), remedy);
  };
  expectAll("main", "run 'git init'");
  project.git({"init", "--quiet"});
  expectAll("main", "run 'git commit'");
  project.branch();
  expectAll("mian", "git knows no commit 'mian'");
  expectAll("main..topic", "as in 'main'");
  expectAll("", "the base is empty");
  expectAll("origin/", "the branch's name is missing");
  expectRefusal(project.scan({"diff", "main", "topic"}), "run 'layerlint diff main'");
  expectRefusal(project.scan({"--since=--all"}), "git knows no commit");
  expectRefusal(project.scan({"diff"}), "as in 'layerlint diff main'");
  expectRefusal(project.run({"diff", "main", "--no-scan"}), "drop --no-scan");
  project.git({"checkout", "--quiet", "--orphan", "apart"});
  project.write("other", "");
  project.commit();
  expectAll("main", "no commit in common");
}

TEST(GitBase, TheRemedyForAShallowCloneMendsIt) {
  const GitProject origin;
  origin.branch();
  origin.prepend("core/a.cpp", kBadLine);
  origin.commit();
  origin.git({"switch", "--quiet", "main"});
  const auto cloneWith = [&](const Project& clone, Arguments options) {
    options.insert(options.begin(), {"clone", "--quiet", "--depth=1", "--branch=topic"});
    options.insert(options.end(), {"file://" + origin.root(), "."});
    runGit(clone, options);
  };
  const Arguments check = {"--since", "origin/main", "--header-only", "--include-dir", "."};

  const Project single;
  cloneWith(single, {});
  expectRefusal(single.scan(check),
                "'git fetch --unshallow origin +main:refs/remotes/origin/main'");
  runGit(single, {"fetch", "--unshallow", "origin", "+main:refs/remotes/origin/main"});
  EXPECT_THAT(single.scan(check).output, StartsWith("core/a.cpp:1:10: error"));

  origin.write("later", "");
  origin.commit();
  const Project both;
  cloneWith(both, {"--no-single-branch"});
  expectRefusal(both.scan(check), "'git fetch --unshallow'");
  runGit(both, {"fetch", "--unshallow"});
  EXPECT_THAT(both.scan(check).output, StartsWith("core/a.cpp:1:10: error"));
  // By default the base is the remote's default branch, whose later commits do not count.
  const JsonOutput diff(both.scan({"diff", "--header-only", "--format", "json"}));
  EXPECT_EQ(diff.text("base.name"), "origin/main");
  EXPECT_THAT(changedFiles(diff), ElementsAre("changed core/a.cpp"));
}

TEST(GitBase, NothingButTheCacheIsWritten) {
  const GitProject project;
  project.branch();
  project.prepend("core/a.cpp", kBadLine);
  project.tool({"mv", "ui/window.h", "ui/frame.h"});
  project.tool({"touch", "--date=2001-01-01", "util/log.h"});
  const auto stamps = [&] {
    std::map<std::string, FileStamp> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(project.root())) {
      if (entry.path().string().find("layerlint-cache") == npos && !entry.is_directory()) {
        found[entry.path()] = stampOf(entry.path());
      }
    }
    return found;
  };
  const auto before = stamps();
  const std::string findings = project.scan().output;
  EXPECT_THAT(changedFiles(project.diffAsJson()),
              ElementsAre("changed core/a.cpp", "renamed ui/frame.h"));
  project.run({"diff", "main"});
  project.scan({"--staged"});
  EXPECT_EQ(stamps(), before);
  EXPECT_EQ(project.scan().output, findings);
}

TEST(GitBase, ASecondRunScansNeitherSideAgain) {
  const GitProject project;
  project.branch();
  project.write("util/new.h", "#pragma once\n");
  // Without the new header the base's scan can start from the branch's.
  for (const std::string header : {"ui/menu.h", "util/new.h"}) {
    project.prepend("core/a.cpp", concat("#include \"", header, "\"\n"));
    const ProcessResult first = project.run({"diff", "main", "--stats"});
    EXPECT_THAT(first.errors, HasSubstr("commands scanned"));
    const ProcessResult second = project.run({"diff", "main", "--stats"});
    EXPECT_EQ(second.output, first.output);
    EXPECT_THAT(second.errors,
                testing::Not(testing::ContainsRegex("commands scanned|run Doxygen")));
  }
}

TEST(GitBase, ACacheFromTheBaseSparesItsScan) {
  const GitProject project;
  project.branch();
  project.scan();
  project.write("util/new.h", "#pragma once\n");
  project.git({"rm", "--quiet", "ui/window.h"});
  project.write("core/old.cpp", "#include \"util/new.h\"\n");
  const ProcessResult result = project.diff({"--stats"});
  EXPECT_EQ(result.output, project.diff({"--no-cache"}).output);
  const std::size_t scan = result.errors.find("3     commands scanned");
  EXPECT_NE(scan, npos);
  EXPECT_EQ(result.errors.find("commands scanned", scan + 10), npos) << result.errors;
}

TEST(GitBase, AProjectInASubfolderOfALinkedWorkTree) {
  const GitProject project(
      Files{{"../shared/base.h", "#pragma once\n"},
            {"util/log.h", "#pragma once\n#include \"../../shared/base.h\"\n"}},
      "linked/sub project");
  runGit(project, {"init", "--quiet", "../../main"});
  commitEverything(project, "../../main");
  runGit(project, {"-C", "../../main", "worktree", "add", "--quiet", "-b", "topic", "../empty"});
  project.tool({"mv", "../../empty/.git", "../.git"});
  project.git({"worktree", "repair"});
  commitEverything(project, "..");
  project.git({"tag", "start"});

  project.write("../shared/base.h", concat("#pragma once\n", kBadLine));
  const ProcessResult result = project.scan({"--since", "start"});
  EXPECT_THAT(result.output, StartsWith("core/a.cpp:1:10: error")) << result.errors;
  EXPECT_EQ(project.scan({"affected", "--since", "start"}).output, "core/a.cpp\ncore/b.cpp\n");
}

TEST(GitBase, SubmodulesAreReadAtTheirOwnCommits) {
  const GitProject project(Files{{"../lib/lib.h", "#pragma once\n// A library.\n"}});
  project.git({"init", "--quiet", "../lib"});
  commitEverything(project, "../lib");
  project.branch();
  project.git({"submodule", "--quiet", "add", project.path("../lib"), "util/lib"});
  project.prepend("core/a.cpp", "#include \"util/lib/lib.h\"\n");
  EXPECT_THAT(changedFiles(project.diffAsJson()),
              ElementsAre("added .gitmodules", "changed core/a.cpp", "added util/lib/lib.h"));
  project.commit();
  project.git({"branch", "--force", "main"});

  project.prepend("util/lib/lib.h", kBadLine);
  EXPECT_THAT(project.since().output, StartsWith("util/lib/lib.h:1:10: error"));
  commitEverything(project, "util/lib");
  EXPECT_TRUE(isClean(project.scan({"--staged"})));
  project.commit();
  EXPECT_THAT(project.since().output, StartsWith("util/lib/lib.h:1:10: error"));

  project.git({"branch", "--force", "main"});
  project.git({"rm", "--quiet", "util/lib"});
  project.replace("core/a.cpp", "#include \"util/lib/lib.h\"\n", "");
  EXPECT_THAT(project.diffAsJson().rows("findings.fixed", {"file", "line"}),
              ElementsAre("util/lib/lib.h 1"));
}

TEST(GitBase, TheUsersOrderFileDoesNotHinderFindingRenames) {
  const GitProject project;
  project.branch();
  project.git({"mv", "ui/menu.h", "ui/list.h"});
  project.write("../gitconfig", "[diff]\norderFile = .gitignore\n");
  const JsonOutput diff(
      project.tool({"env", "GIT_CONFIG_GLOBAL=" + project.path("../gitconfig"),
                    buildPath("bin/layerlint"), "diff", "main", "--doxygen=off", "--format=json"}));
  EXPECT_THAT(changedFiles(diff), ElementsAre("renamed ui/list.h"));
}

TEST(GitBase, TheBaseHasTheLineEndsOfACheckout) {
  const GitProject project(Files{{".gitattributes", "*.h text eol=crlf\n"},
                                 {"util/log.h", "#pragma once\r\n\r\nvoid log(int a);\r\n"}});
  project.branch();
  project.replace("util/log.h", "int a", "int b");
  project.tool({"chmod", "+x", "core/a.cpp"});
  const JsonOutput diff = project.diffAsJson();
  EXPECT_THAT(changedFiles(diff), ElementsAre("changed util/log.h"));
  EXPECT_EQ(diff.text("bytes.before"), diff.text("bytes.after"));
}

TEST(GitBase, FilesFoldersAndSymlinksCanTakeEachOthersPlace) {
  const GitProject project(
      Files{{"util/log.h", "#pragma once\n#include \"skin/menu.h\"\n#include \"t.data\"\n"},
            {"util/t.data", "#include \"ui/window.h\"\n"}});
  project.tool({"ln", "-s", "../ui", "util/skin"});
  project.branch();
  project.remove("util/skin");
  project.remove("util/t.data");
  project.write("util/skin/menu.h", "#pragma once\n");
  project.write("util/t.data/readme", "");
  project.replace("util/log.h", "#include \"t.data\"\n", "");
  for (const Arguments& arguments : {Arguments(), Arguments{"--plain-scan"}}) {
    const JsonOutput diff = project.diffAsJson(arguments);
    EXPECT_THAT(
        diff.rows("includes.removed", {"from", "to"}),
        ElementsAre("util/log.h ui/menu.h", "util/log.h util/t.data", "util/t.data ui/window.h"));
    EXPECT_THAT(diff.rows("includes.added", {"to"}), ElementsAre("util/skin/menu.h"));
  }
}

TEST(GitBase, AMovedIncludeFolderAndCopiedHeadersBringNothingNew) {
  const std::string api = "#pragma once\n// The interface, and more.\n#include \"ui/menu.h\"\n";
  GitProject project(Files{{"core/include/api.h", api},
                           {"core/staged.h", api + "// Copied.\n"},
                           {"build/copies/staged.h", api + "// Copied.\n"},
                           {"core/c.cpp", "#include <api.h>\n"},
                           {"core/d.cpp", "#include <staged.h>\n"}});
  project.branch();
  project.git({"mv", "core/include", "core/public"});
  project.prepend("core/staged.h", "\n");
  project.prepend("build/copies/staged.h", "\n");
  project.compile("core/c.cpp", "-I. -Icore/public");
  project.compile("core/d.cpp", "-I. -Ibuild/copies");
  const JsonOutput diff = project.diffAsJson();
  for (const char* list : {"findings.new", "findings.fixed", "includes.added", "bytes.added"}) {
    EXPECT_THAT(diff.rows(list, {"line"}), IsEmpty()) << list;
  }
}

TEST(GitBase, ABuildFolderThatGitDoesNotIgnoreIsNoChange) {
  const GitProject project(Files{{".gitignore", ""}, {"build/version.h", ""}});
  project.git({"init", "--quiet"});
  project.git({"add", "core", "ui", "util", "layerlint.yaml", ".gitignore"});
  project.git({"commit", "--quiet", "--message", "Start"});
  project.write("other/CMakeCache.txt", "");
  project.write("other/rules.cmake", "");
  EXPECT_THAT(changedFiles(project.diffAsJson()), IsEmpty());
  project.tool({"mv", "build", "../elsewhere"});
  project.tool({"ln", "-s", "../elsewhere", "build"});
  project.tool({"ln", "-s", "build/compile_commands.json"});
  EXPECT_THAT(changedFiles(project.diffAsJson()), IsEmpty());
}

TEST(Staged, ChecksTheIndexAndNotTheWorkTree) {
  GitProject project;
  project.git({"init", "--quiet"});
  project.git({"add", "--all"});
  EXPECT_THAT(project.run({"--staged"}).output, StartsWith("core/old.cpp:2:10: error"))
      << "before the first commit";
  project.commit();

  const std::string good = project.read("core/a.cpp");
  project.prepend("core/a.cpp", kBadLine);
  project.write("core/untracked.cpp", kBadLine);
  project.compile("core/untracked.cpp", "-I.");
  EXPECT_TRUE(isClean(project.scan({"--staged"})));
  project.git({"add", "core/a.cpp"});
  project.write("core/a.cpp", good);
  const ProcessResult result = project.scan({"--staged", "--color", "always"});
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output, HasSubstr(concat("1 | ", kBadLine)));
  EXPECT_THAT(project.run({"--staged"}).output, StartsWith("core/a.cpp:1:10: error"));
  expectRefusal(project.scan({"--staged", "--fix"}), "--fix");
}

TEST(Staged, RulesThatAreNotStagedAreNamed) {
  const GitProject project;
  project.branch();
  project.prepend("core/a.cpp", kBadLine);
  project.replace("layerlint.yaml", "to: ui}", "to: ui}, severity: off");
  project.git({"add", "core/a.cpp"});
  constexpr std::string_view kNote = "layerlint.yaml has changes that are not staged";
  EXPECT_THAT(project.scan({"--staged"}).errors, HasSubstr(kNote));
  project.git({"add", "--all"});
  EXPECT_THAT(project.scan({"--staged"}).errors, testing::Not(HasSubstr(kNote)));
}

TEST(Staged, AMergeBringsOnlyWhatNeitherParentHas) {
  const GitProject project(Files{{"util/text.h", "#pragma once\n"}});
  project.branch();
  project.git({"worktree", "add", "--quiet", "../other", "main"});
  project.write("../other/core/b.cpp", kBadLine);
  project.write("../other/util/text.h", concat("#pragma once\n", kBadLine));
  commitEverything(project, "../other");
  project.prepend("core/a.cpp", "\n");
  project.commit();
  project.git({"merge", "--no-commit", "main"});
  EXPECT_TRUE(isClean(project.scan({"--staged"})));
  EXPECT_TRUE(isClean(project.since()));
  EXPECT_THAT(changedFiles(project.diffAsJson()), ElementsAre("changed core/a.cpp"));

  project.git({"merge", "--abort"});
  project.prepend("core/a.cpp", "#include \"util/text.h\"\n");
  project.commit();
  project.git({"merge", "--no-commit", "main"});
  project.prepend("core/old.cpp", "#include \"ui/window.h\"\n");
  project.git({"add", "--all"});
  const JsonOutput staged(project.scan({"diff", "--staged", "--format", "json"}));
  EXPECT_THAT(staged.rows("findings.new", {"file"}), ElementsAre("core/old.cpp", "util/text.h"))
      << "a second copy of an old line, and a chain that has a hop from each parent";
}

TEST(Staged, AGitHookSeesWhatEachKindOfCommitTakes) {
  const GitProject project;
  project.branch();
  project.write(".git/hooks/pre-commit",
                concat("#!/bin/sh\nexec '", buildPath("bin/layerlint"), "' --staged\n"));
  project.tool({"chmod", "+x", ".git/hooks/pre-commit"});
  project.prepend("core/a.cpp", kBadLine);
  project.prepend("core/b.cpp", "\n");
  EXPECT_THAT([&] { project.git({"commit", "--all", "--message", "Both"}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("core/a.cpp:1:10: error")));
  project.git({"add", "core/a.cpp"});
  EXPECT_NO_THROW(project.git({"commit", "--message", "One", "core/b.cpp"}));
}

}  // namespace
}  // namespace layerlint::test
