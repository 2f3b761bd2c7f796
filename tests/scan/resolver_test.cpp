// What a line would mean where no command has taken it: in unread files, behind redundant guards,
// and in the advice of checks.
#include <gmock/gmock.h>

#include <filesystem>

#include "doxygen/documented_project.h"
#include "support/guarded_project.h"

namespace layerlint::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

constexpr auto errorAt = GuardedProject::errorAt;

void link(const Project& project, std::string_view name, std::string_view target) {
  makeFolders(std::string(parentPath(project.path(name))));
  fs::create_symlink(project.path(target), project.path(name));
}

/// ref/unread.h leads to a line that the commands of ref/ and mid/ resolve with their own flags.
class Staged : public GuardedProject {
 public:
  Staged(const std::string& name, std::string_view refFlags)
      : GuardedProject({{"ref/a.cpp", ""},
                        {"ref/unread.h", "#include \"mid/m.h\"\n"},
                        {"mid/m.h", concat("#include <", name, ">\n")},
                        {"mid/m.cpp", "#include \"m.h\"\n"},
                        {"other/" + name, ""}}) {
    link(*this, "stage/" + name, "tosa/Map.hpp");
    compile("ref/a.cpp", refFlags);
    compile("mid/m.cpp", "-Istage -Iother");
  }
};

TEST(Resolver, AChainFromAnUnreadFileFollowsSymlinksColdAndWarm) {
  for (const char* name : {"Map.hpp", "alias.h"}) {
    const Staged reaching(name, "-I. -Istage -Iother");
    const Staged apart(name, "-I. -Iother -Istage");
    for (int run = 0; run < 2; ++run) {
      EXPECT_THAT(reaching.scan().output, StartsWith(errorAt("ref/unread.h:1:10"))) << name;
      EXPECT_EQ(apart.scan().output, "") << name;
    }
  }
}

TEST(Resolver, AdviceKnowsOfHeadersThatNothingIncludes) {
  Project project({{"layerlint.yaml", "version: 1\nchecks: {parent-include: warning}\n"},
                   {"app/a.cpp", "#include \"../lib/util.h\"\n"},
                   {"lib/util.h", "#pragma once\n"}});
  project.compile("app/a.cpp", "-I../sdk -Ilib");
  EXPECT_THAT(project.scan().output, HasSubstr("write 'util.h'"));
  project.write("../sdk/util.h", "");
  EXPECT_THAT(project.scan().output, AllOf(HasSubstr("climbs"), Not(HasSubstr("write"))));
}

TEST(Resolver, AShadowedHeaderMayLieBehindASymlink) {
  Project project({{"layerlint.yaml", "version: 1\nchecks: {shadowed-include: warning}\n"},
                   {"a.cpp", "#include <x.h>\n"},
                   {"one/x.h", "#pragma once\n"},
                   {"two/x.h", "#pragma once\n"}});
  link(project, "stage/x.h", "two/x.h");
  project.compile("a.cpp", "-Ione -Istage");
  EXPECT_THAT(project.scan().output, HasSubstr("finds one/x.h but also fits two/x.h"));
}

/// Doxygen is given the folder of the far command first.
std::string outputForUnreadFile(std::string_view nearFlags, std::string_view farFlags) {
  GuardedProject project({{"far/f.cpp", ""},
                          {"far/Map.hpp", ""},
                          {"ref/a.cpp", ""},
                          {"ref/win.cpp", "#include \"Map.hpp\"\n"}});
  project.compile("far/f.cpp", farFlags);
  project.compile("ref/a.cpp", nearFlags);
  return project.run().output;
}

TEST(BorrowedFlags, BeatDoxygensMatchByName) {
  EXPECT_THAT(outputForUnreadFile("-Itosa", "-Ifar"), StartsWith(errorAt("ref/win.cpp:1:10")));
  EXPECT_EQ(outputForUnreadFile("-Ifar", "-Itosa"), "");
}

TEST(BorrowedFlags, ABareNameThatNoFolderHasIsNotMatchedByName) {
  GuardedProject project(Files{{"ref/a.cpp", ""}, {"ref/win.cpp", "#include \"Map.hpp\"\n"}});
  project.compile("ref/a.cpp");
  EXPECT_EQ(project.run().output, "");
}

TEST(BorrowedFlags, InAPartThatIsNotBuiltDoxygenFindsTheIncludeFolder) {
  GuardedProject project({{"main.cpp", ""},
                          {"ref/src/a.cpp", "#include \"api.h\"\n#include \"config.h\"\n"},
                          {"ref/include/api.h", "#include <tosa/Map.hpp>\n"},
                          {"ref/other/config.h", "#include <tosa/Map.hpp>\n"}});
  project.write("layerlint.yaml",
                "version: 1\nrules: [{name: r, forbid: {from: ref/src/, to: tosa/}}]\n");
  project.compile("main.cpp", "-I.");
  EXPECT_THAT(findingsOf(project.run()), ElementsAre(says("ref/src/a.cpp:1:10: error: ")));
}

/// Where ref/a.h, with that text, is read after the header that it must not reach.
std::vector<std::string> findingsAfterTheHeader(std::string_view text, std::string_view flags = {},
                                                const Arguments& arguments = {}) {
  GuardedProject project({{"main.cpp", "#include \"tosa/Map.hpp\"\n#include \"ref/a.h\"\n"},
                          {"ref/a.h", std::string(text)},
                          {"plain.h", ""}});
  project.write("tosa/Map.hpp", "#ifndef MAP_H\n#define MAP_H\n#endif\n");
  project.write("layerlint.yaml",
                "version: 1\nchecks: {missing-guard: off, doxygen-missed: error}\n"
                "rules: [{name: apart, forbid: {from: ref/, to: tosa/}}]\n");
  project.compile("main.cpp", concat("-I. ", flags));
  return findingsOf(project.run(arguments));
}

TEST(RedundantGuard, LeavesItsIncludeActive) {
  for (const char* test : {"#ifndef MAP_H", "#if !defined(MAP_H)", "#if ! defined MAP_H"}) {
    EXPECT_THAT(findingsAfterTheHeader(concat(test, "\n#include \"tosa/Map.hpp\"\n#endif\n")),
                ElementsAre(says("ref/a.h:2:10: error: ", "[apart]")))
        << test;
  }
  const char* text =
      "#include \"tosa/../plain.h\"\n#ifndef MAP_H\n#include <tosa/Map.hpp>\n#endif\n";
  EXPECT_THAT(findingsAfterTheHeader(text, "", {"--plain-scan"}),
              ElementsAre(says("ref/a.h:3:10: error: ")));
}

TEST(RedundantGuard, MayLieInAGuardThatLeavesOutADirective) {
  EXPECT_THAT(
      findingsAfterTheHeader("#include \"plain.h\"\n#ifndef A_H\n#define A_H\n#ifndef MAP_H\n"
                             "#include \"tosa/Map.hpp\"\n#endif\nint a();\n#endif\n"),
      ElementsAre(says("ref/a.h:5:10: error: ")));
}

TEST(RedundantGuard, OtherConditionsStillCount) {
  const char* nested =
      "#ifdef ON\n#include \"plain.h\"\n#ifndef MAP_H\n#include \"tosa/Map.hpp\"\n#endif\n#endif\n";
  EXPECT_THAT(findingsAfterTheHeader(nested, "-DON"), ElementsAre(says("4:10: error: ")));
  EXPECT_THAT(findingsAfterTheHeader(nested), ElementsAre(says("4:10: warning: ", "inactive")));
  EXPECT_THAT(findingsAfterTheHeader("#ifndef LEAN\n#include \"tosa/Map.hpp\"\n#endif\n", "-DLEAN"),
              ElementsAre(says("warning: ", "inactive")));
}

TEST(RedundantGuard, AFlagThatKeepsTheHeaderOutIsACondition) {
  GuardedProject project(
      Files{{"ref/a.cpp", "#ifndef MAP_H\n#include \"tosa/Map.hpp\"\n#endif\n"}});
  project.write("tosa/Map.hpp", "#ifndef MAP_H\n#define MAP_H\n#endif\n");
  project.compile("ref/a.cpp", "-I. -DMAP_H");
  EXPECT_THAT(findingsOf(project.scan()), ElementsAre(says("warning: ", "inactive")));
}

TEST(RedundantGuard, AChainRunsThroughItForEveryReader) {
  GuardedProject project({{"ref/a.cpp", "#include \"tosa/Map.hpp\"\n#include \"mid.h\"\n"},
                          {"other.cpp", "#include \"mid.h\"\n"},
                          {"mid.h", "#ifndef MAP_H\n#include \"tosa/Map.hpp\"\n#endif\n"}});
  project.write("tosa/Map.hpp", "#ifndef MAP_H\n#define MAP_H\n#endif\n");
  project.compile("ref/a.cpp", "-I.");
  project.compile("other.cpp");
  EXPECT_THAT(findingsOf(project.scan()),
              ElementsAre(says("ref/a.cpp:1:10: error: "), says("ref/a.cpp:2:10: error: ")));
}

/// Each of many targets has a config.h for log.h, and those of the odd ones reach gui.h.
class ManyTargets : public Project {
 public:
  static constexpr int kTargets = 40;

  explicit ManyTargets(std::string_view rule)
      : Project({{"layerlint.yaml", concat("version: 1\nrules: [{name: r, ", rule, "}]\n")},
                 {"log.h", "#pragma once\n#include <config.h>\n"},
                 {"gui.h", "#pragma once\n"}}) {
    for (int target = 0; target < kTargets; ++target) {
      const std::string folder = concat('m', 10 + target);
      write(folder + "/config.h", target % 2 == 0 ? "#pragma once\n" : "#include <gui.h>\n");
      write(folder + "/main.cpp", "#include <log.h>\n");
      write(folder + "/unread.cpp", "#include <log.h>\n");
      compile(folder + "/main.cpp", "-I. -I" + folder);
    }
  }

  void expectErrorsInOddTargets(std::string_view file) const {
    const std::vector<std::string> findings = findingsOf(scan());
    ASSERT_EQ(findings.size(), kTargets / 2);
    for (std::size_t index = 0; index < findings.size(); ++index) {
      EXPECT_THAT(findings[index],
                  StartsWith(concat('m', 11 + 2 * index, '/', file, ":1:10: error")));
    }
  }
};

TEST(WideLine, EachCommandSeesOnlyItsOwnHeader) {
  ManyTargets("forbid: {from: '*/main.cpp', to: gui.h}").expectErrorsInOddTargets("main.cpp");
  ManyTargets("forbid: {from: '*/unread.cpp', to: gui.h}").expectErrorsInOddTargets("unread.cpp");
  ManyTargets("budget: {files: '*/main.cpp', headers: 2}").expectErrorsInOddTargets("main.cpp");
  ManyTargets("budget: {files: '*/unread.cpp', headers: 2}").expectErrorsInOddTargets("unread.cpp");
  EXPECT_EQ(findingsOf(ManyTargets("forbid: {from: log.h, to: gui.h}").scan()).size(),
            ManyTargets::kTargets / 2);
  EXPECT_THAT(findingsOf(ManyTargets("budget: {files: log.h, headers: 1}").scan()),
              ElementsAre(HasSubstr("pulls in 2 project headers")));
  EXPECT_THAT(findingsOf(ManyTargets("budget: {files: log.h, headers: 2}").scan()), IsEmpty());
}

}  // namespace
}  // namespace layerlint::test
