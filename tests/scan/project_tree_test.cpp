// Which files are the project's: git's word, folders that cannot be read, and copies of headers.
#include <gmock/gmock.h>
#include <unistd.h>

#include <string>
#include <utility>

#include "support/guarded_project.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr char kBadInclude[] = "#include \"tosa/Map.hpp\"\n";

void addToRules(const Project& project, std::string_view text) {
  project.write("layerlint.yaml", concat(project.read("layerlint.yaml"), text, '\n'));
}

TEST(Git, IsAskedInSubmodulesAndOtherCheckouts) {
  GuardedProject project({{"ref/a.cpp", ""},
                          {"../lib/.gitignore", "scratch/\n"},
                          {"ref/other/.gitignore", "*.gen.h\n"},
                          {"ref/other/x.gen.h", kBadInclude}});
  project.compile("ref/a.cpp", "-I.");
  project.tool({"git", "init", "-q", "ref/other"});
  EXPECT_EQ(project.scan().output, "");

  project.tool({"sh", "-ec",
                "git init -q; git init -q ../lib; git -C ../lib add .;"
                "git -C ../lib -c user.name=test -c user.email=test@localhost commit -qm first;"
                "git -c protocol.file.allow=always submodule -q add \"$PWD/../lib\" ref/lib"});
  project.write("ref/lib/scratch/try.cpp", kBadInclude);
  project.write("ref/lib/kept.cpp", kBadInclude);
  EXPECT_THAT(project.scan().output,
              AllOf(StartsWith(GuardedProject::errorAt("ref/lib/kept.cpp:1:10")),
                    Not(HasSubstr("try.cpp")), Not(HasSubstr("x.gen.h"))));
}

TEST(Git, ItsOwnReasonForFailingIsSaid) {
  GuardedProject project(Files{{"ref/a.cpp", ""}, {"ref/lib/.git", "gitdir: ../moved-away\n"}});
  project.compile("ref/a.cpp");
  EXPECT_THAT(project.scan().errors,
              AllOf(HasSubstr("git exited with code 128 in 'ref/lib'"), HasSubstr("moved-away")));
}

class UnreadableFolder : public testing::Test {
 protected:
  UnreadableFolder() { project_.compile("ref/a.cpp", "-I."); }

  ProcessResult scanWithMode(const char* mode) const {
    Arguments command = {buildPath("bin/layerlint"), "--doxygen", "off"};
    if (geteuid() == 0) {
      command.insert(command.begin(), {"setpriv", "--bounding-set=-dac_override,-dac_read_search"});
    }
    project_.tool({"chmod", mode, "ref/win"});
    ProcessResult result = runProcess({.arguments = command, .folder = project_.root()});
    project_.tool({"chmod", "755", "ref/win"});
    return result;
  }

  GuardedProject project_{Files{{"ref/a.cpp", ""}, {"ref/win/b.cpp", kBadInclude}}};
};

TEST_F(UnreadableFolder, IsExit2) {
  for (const char* mode : {"000", "444", "111"}) {
    const ProcessResult result = scanWithMode(mode);
    EXPECT_EQ(result.exitCode, 2) << mode;
    EXPECT_THAT(result.output, StartsWith("ref/win/: error: cannot read this folder: Permission"));
  }
}

TEST_F(UnreadableFolder, PassesOnlyIfAllOfItIsExcludedOrIgnored) {
  const std::string rules = project_.read("layerlint.yaml");
  const std::pair<const char*, int> rows[] = {
      {"ref/win/**", 0},  {"ref/win", 0},
      {"'**/win/**'", 0}, {"[ref, '!ref/a.cpp']", 0},
      {"'ref/win/*'", 2}, {"'**/*.cpp'", 2},
      {"ref/wi/**", 2},   {"[ref/win/, '!ref/win/ours/**']", 2}};
  for (const auto& [set, exitCode] : rows) {
    project_.write("layerlint.yaml", concat(rules, "exclude: ", set, '\n'));
    const ProcessResult result = scanWithMode("000");
    EXPECT_EQ(result.exitCode, exitCode) << set;
    if (exitCode == 0) {
      EXPECT_THAT(result.errors, Not(HasSubstr("matches no file"))) << set;
    }
  }
  project_.write("layerlint.yaml", rules);
  project_.write(".gitignore", "win/\n");
  project_.tool({"git", "init", "-q"});
  EXPECT_EQ(scanWithMode("000").exitCode, 0);
}

TEST(MissingSource, IsSetAsideByExcludeOrByTheChecksFiles) {
  Project project(Files{{"src/a.cpp", ""}, {"build/CMakeCache.txt", ""}});
  project.compile("src/a.cpp");
  project.compile("build/moc.cpp");
  const std::pair<const char*, int> rows[] = {
      {"exclude: src/**", 2},
      {"exclude: build/**", 0},
      {"checks: {incomplete-scan: {severity: error, files: src/**}}", 0},
      {"checks: {incomplete-scan: {severity: error, files: '**'}}", 2}};
  for (const auto& [setting, exitCode] : rows) {
    project.write("layerlint.yaml", concat("version: 1\n", setting));
    EXPECT_EQ(project.scan().exitCode, exitCode) << setting;
  }
}

/// ref/a.cpp reads a copy of tosa/Map.hpp.
class StagedProject : public GuardedProject {
 public:
  explicit StagedProject(const std::string& folder, std::string_view copy = kText)
      : GuardedProject(Files{{"ref/a.cpp", "#include <tosa/Map.hpp>\n"},
                             {folder + "/tosa/Map.hpp", std::string(copy)}}) {
    write("tosa/Map.hpp", kText);
    compile("ref/a.cpp", "-isystem " + folder);
  }

  static constexpr char kText[] = "#ifndef MAP_HPP\n#define MAP_HPP\nstruct Map {};\n#endif\n";
};

TEST(Copies, CountAsTheirOriginals) {
  for (const char* folder : {"build/include", "install/tosa/include", "../install/include", "stage",
                             "_install/include", "dist/include", "install/inc"}) {
    const StagedProject project(folder);
    project.write(".gitignore", "stage/\n");
    project.tool({"git", "init", "-q"});
    for (const ProcessResult& result : {project.scan(), project.run()}) {
      EXPECT_EQ(result.output, GuardedProject::errorAt("ref/a.cpp:1:10")) << folder;
      EXPECT_THAT(result.errors, Not(HasSubstr("note"))) << folder;
    }
  }
}

TEST(Copies, OfAnExcludedHeaderCountToo) {
  const StagedProject project("build/include");
  addToRules(project, "exclude: tosa/");
  EXPECT_EQ(project.scan().output, GuardedProject::errorAt("ref/a.cpp:1:10"));
}

TEST(Copies, ThatAreNotCertainAreNamed) {
  const auto noteOn = [](const StagedProject& project) {
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.output, "");
    return result.errors;
  };
  EXPECT_THAT(
      noteOn(StagedProject("build/include", "#pragma once\nstruct OldMap {};\n")),
      HasSubstr(
          "build/include/tosa/Map.hpp looks like a copy of tosa/Map.hpp, but its text differs"));
  EXPECT_THAT(noteOn(StagedProject("../opt")), HasSubstr("but it lies outside the project"));
  const StagedProject twins("build/include");
  twins.write("old/tosa/Map.hpp", StagedProject::kText);
  addToRules(twins, "exclude: old/");
  EXPECT_THAT(noteOn(twins), HasSubstr("but another header has the same name and text"));
}

TEST(Copies, AmongTheProjectsOwnFilesAreNamed) {
  for (const char* folder : {"stage", "out/headers", "ref/stage"}) {
    const std::string errors = StagedProject(folder).scan().errors;
    EXPECT_THAT(errors,
                HasSubstr(concat(folder, "/tosa/Map.hpp looks like a copy of tosa/Map.hpp")));
    EXPECT_THAT(errors, HasSubstr("1 such copy"));
  }
  EXPECT_THAT(StagedProject("ref/own").scan().errors, Not(HasSubstr("copy")));
}

TEST(Copies, TakePartInTheFindingsOfTheirOriginals) {
  for (const std::string folder : {"install/include", "build/include", "../install/include"}) {
    const StagedProject project(folder);
    for (const std::string& path : {folder, folder + "/tosa/Map.hpp"}) {
      EXPECT_EQ(project.scan({path}).output, GuardedProject::errorAt("ref/a.cpp:1:10")) << path;
    }
  }
}

TEST(Copies, AHeaderThatForwardsOrOnlySharesTheNameIsNone) {
  const ProcessResult forwarded =
      StagedProject("build/include", "#include \"../../../tosa/Map.hpp\"\n").scan();
  EXPECT_EQ(forwarded.exitCode, 1);
  EXPECT_THAT(forwarded.errors, Not(HasSubstr("copy")));
  GuardedProject project(
      Files{{"ref/a.cpp", "#include <Map.hpp>\n"}, {"build/gen/Map.hpp", "int map;\n"}});
  project.compile("ref/a.cpp", "-Ibuild/gen");
  EXPECT_THAT(project.scan().errors, StartsWith("layerlint: 0 errors"));
}

TEST(Copies, StillMatchRulesThatNameThem) {
  for (const auto& [folder, set] : {std::pair("build/include", "<tosa/**>"),
                                    std::pair("install/include", "install/include/tosa/**")}) {
    const StagedProject project(folder);
    project.write("layerlint.yaml",
                  concat("version: 1\nrules: [{name: r, forbid: {from: ref/, to: ", set, "}}]\n"));
    EXPECT_EQ(project.scan().exitCode, 1) << set;
  }
}

TEST(Copies, StillMatchBaselineEntriesThatNameThem) {
  const StagedProject project("build/include");
  project.write("known",
                "# layerlint baseline, version 1\n"
                "apart in=ref/a.cpp includes=<tosa/Map.hpp> with=<tosa/Map.hpp>\n"
                "# end of baseline\n");
  EXPECT_EQ(project.scan({"--baseline", "known"}).exitCode, 0);
  project.scan({"baseline", "--prune", "--baseline", "known"});
  EXPECT_THAT(project.read("known"), HasSubstr("includes=tosa/Map.hpp with=tosa/Map.hpp\n"));
}

TEST(Copies, ExcludingTheirFolderDoesNotExcludeTheOriginals) {
  const StagedProject project("install/include");
  project.write(
      "layerlint.yaml",
      "version: 1\nexclude: install/\nchecks: {unlayered-file: error}\nlayers: {ref: ref/}\n");
  const ProcessResult result = project.scan();
  EXPECT_THAT(result.output, StartsWith("tosa/Map.hpp:1:1: error:"));
  EXPECT_THAT(result.errors, Not(HasSubstr("matches no file")));
}

TEST(Copies, EachCommandKeepsTheIncludesThatItTakes) {
  const std::string header = "#pragma once\n#ifdef WITH_TOSA\n#include \"tosa/Map.hpp\"\n#endif\n";
  GuardedProject project({{"util/u.h", header},
                          {"build/include/u.h", header},
                          {"util/u.cpp", "#include \"u.h\"\n"},
                          {"ref/with.cpp", "#include <u.h>\n"},
                          {"ref/without.cpp", "#include <u.h>\n"}});
  project.compile("util/u.cpp", "-I. -DWITH_TOSA");
  project.compile("ref/without.cpp", "-I. -Ibuild/include");
  project.compile("ref/with.cpp", "-I. -Ibuild/include -DWITH_TOSA");
  EXPECT_THAT(project.scan().output, AllOf(StartsWith(GuardedProject::errorAt("ref/with.cpp:1:10") +
                                                      "util/u.h:3:10: note:"),
                                           HasSubstr("ref/without.cpp:1:10: warning:")));
}

}  // namespace
}  // namespace layerlint::test
