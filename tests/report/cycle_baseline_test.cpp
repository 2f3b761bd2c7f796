// Baselines of cycles, run as a user runs them.
#include <gmock/gmock.h>

#include <string>

#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// The folders a -> b -> c -> a and the files d/x.h -> d/y.h -> d/z.h -> d/x.h, with the baseline
/// of version 1 that the release of that format wrote.
class CycleBaseline : public testing::Test {
 protected:
  CycleBaseline() { project_.tool({"cp", "-r", sourcePath("fixtures/baseline-v1/."), "."}); }

  ProcessResult run(Arguments arguments = {}) const {
    arguments.insert(arguments.end(), {"--header-only", "--baseline", "layerlint.baseline"});
    return project_.scan(arguments);
  }

  std::string pruned() const {
    EXPECT_EQ(run({"baseline", "--prune"}).exitCode, 0);
    return project_.read("layerlint.baseline");
  }

  void append(std::string_view name, std::string_view line) const {
    project_.write(name, concat(project_.read(name), line, '\n'));
  }

  Project project_;
};

constexpr char kUpgraded[] = R"(# layerlint baseline, version 2
apart in=c/c.cpp includes=a/a.h with=a/a.h
apart in=c/c.cpp includes=d/d.h with=d/d.h inactive
include-cycle from=d/x.h to=d/y.h
include-cycle from=d/y.h to=d/z.h
include-cycle from=d/z.h to=d/x.h
light in=d/x.h amount=2
loops from=a to=b
loops from=b to=c
loops from=c to=a
# end of baseline
)";

TEST_F(CycleBaseline, Version1MeansWhatItMeant) {
  const std::string before = project_.read("layerlint.baseline");
  append("b/b.cpp", "#include \"../a/a.h\"");
  const ProcessResult result = run();
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("holds cycles by their members"), Not(HasSubstr("fixed"))));
  EXPECT_EQ(project_.read("layerlint.baseline"), before);

  append("b/b.cpp", "#include \"../d/d.h\"");
  project_.write("d/d.cpp", "#include \"../a/a.h\"\n");
  EXPECT_THAT(run().output, HasSubstr("the baseline has this finding without d\n"));
}

TEST_F(CycleBaseline, PruningUpgradesToWhatRecordingWrites) {
  EXPECT_EQ(pruned(), kUpgraded);
  const ProcessResult result = run();
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.errors, Not(HasSubstr("note:")));
  project_.remove("layerlint.baseline");
  EXPECT_THAT(run({"baseline"}).errors, HasSubstr("recorded 5 findings"));
  EXPECT_EQ(project_.read("layerlint.baseline"), kUpgraded);
}

TEST_F(CycleBaseline, AnUpgradeLeavesOutWhatTheCycleHasGained) {
  append("b/b.cpp", "#include \"../d/d.h\"");
  project_.write("d/d.cpp", "#include \"../a/a.h\"\n");
  EXPECT_EQ(pruned(), kUpgraded);
  EXPECT_THAT(run().output,
              AllOf(StartsWith("b/b.cpp:2:10: error: folders form a cycle: b -> d -> a -> b"),
                    HasSubstr("d/d.cpp:1:10: note: the baseline has these cycles "
                              "without the edge d -> a\n")));
}

TEST_F(CycleBaseline, AnUpgradeDoesNotJoinCyclesThatOverlap) {
  append("b/b.cpp", "#include \"../a/a.h\"");
  project_.write("c/c.cpp", "#include \"../b/b.h\"\n");
  project_.write("layerlint.baseline",
                 "# layerlint baseline, version 1\nloops with=a with=b\nloops with=b with=c\n"
                 "# end of baseline\n");
  EXPECT_THAT(run().output, HasSubstr("[loops]"));
  pruned();
  EXPECT_THAT(run().output, HasSubstr("[loops]"));
}

TEST_F(CycleBaseline, ANewEdgeIsReportedOnItsLineUnderTheSameFingerprint) {
  const auto fingerprintsOfCycles = [&] {
    project_.scan({"--header-only", "--format", "gitlab", "-o", "all.json"});
    run({"--format", "gitlab", "-o", "new.json"});
    return project_
        .tool({"/usr/bin/python3", "-c",
               "import json\nnew, known = ({i['fingerprint'] for i in json.load(open(name))} "
               "for name in ('new.json', 'all.json'))\nprint(len(new), new <= known)"})
        .output;
  };
  pruned();
  append("b/b.cpp", "#include \"../a/a.h\"");
  append("d/z.h", "#include \"y.h\"");
  const ProcessResult result = run();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output,
              AllOf(StartsWith("b/b.cpp:2:10: error: folders form a cycle: b -> a -> b [loops]\n"
                               "a/a.cpp:1:10: note: and this includes b/b.h\n"),
                    HasSubstr("d/z.h:3:10: error: files form a cycle: d/z.h -> d/y.h -> d/z.h "
                              "[include-cycle]\n")));
  EXPECT_EQ(fingerprintsOfCycles(), "2 True\n");
  EXPECT_EQ(pruned(), kUpgraded);
}

TEST_F(CycleBaseline, AnotherLineOfAKnownEdgeIsKnownAndAnInactiveEdgeMayNotBecomeActive) {
  project_.write("c/c.cpp", "#ifdef WITH_A\n#include \"../a/a.h\"\n#endif\n");
  run({"baseline"});
  project_.write("a/more.cpp", "#include \"../b/b.h\"\n");
  EXPECT_EQ(run().output, "");
  project_.write("c/c.cpp", "#include \"../a/a.h\"\n");
  EXPECT_THAT(run().output, HasSubstr("the baseline has, only as inactive, the edge c -> a"));
}

TEST_F(CycleBaseline, ACommentOnTheNewLineExcusesIt) {
  project_.write("d/w.h", "#pragma once\n#include \"x.h\"\n");
  append("d/x.h", "#include \"w.h\"");
  run({"baseline"});
  append("d/z.h", "#include \"w.h\"  // layerlint: allow include-cycle -- for now");
  EXPECT_EQ(run().output, "");
}

TEST_F(CycleBaseline, TheCycleThatIsShownIsOneThatACommandTakes) {
  project_.write("layerlint.yaml", "version: 1\nchecks: {include-cycle: error}\n");
  project_.write("d/y.h", "#pragma once\n#ifdef ONE\n#include \"x.h\"\n#endif\n#include \"z.h\"\n");
  project_.write("m.cpp", "#include \"d/x.h\"\n");
  project_.compile("m.cpp", "-DONE");
  project_.compile("m.cpp", "-DTWO");
  project_.scan({"baseline", "--baseline", "known"});
  project_.write("d/x.h", "#pragma once\n#include \"y.h\"\n#ifdef TWO\n#include \"a.h\"\n#endif\n");
  project_.write("d/a.h", "#pragma once\n#include \"y.h\"\n");
  EXPECT_THAT(project_.scan({"--baseline", "known"}).output,
              HasSubstr("cycle: d/a.h -> d/y.h -> d/z.h -> d/x.h -> d/a.h ["));
}

/// Three folders with a header each, under each kind of check for cycles.
class InactiveCycle : public testing::TestWithParam<const char*> {
 protected:
  InactiveCycle() {
    project_.write("layerlint.yaml", concat("version: 1\ninactive: error\n", GetParam(), '\n'));
    project_.write("m.cpp", "#include \"c/h.h\"\n#include \"a/h.h\"\n");
    project_.compile("m.cpp", "-I.");
    write("a", to("b"));
  }

  static std::string to(std::string_view folder) {
    return concat("#include \"", folder, "/h.h\"\n");
  }
  static std::string skipped(std::string_view line) {
    return concat("#ifdef W\n", line, "#endif\n");
  }

  void write(std::string_view folder, std::string_view lines) const {
    project_.write(concat(folder, "/h.h"), concat("#pragma once\n", lines));
  }

  ProcessResult run(Arguments arguments = {}) const {
    arguments.insert(arguments.end(), {"--baseline", "known"});
    return project_.scan(arguments);
  }

  Project project_;
};

INSTANTIATE_TEST_SUITE_P(Checks, InactiveCycle,
                         testing::Values("rules: [{name: k, acyclic: {in: '**'}}]",
                                         "rules: [{name: k, acyclic: {in: '**', by: folder}}]",
                                         "checks: {include-cycle: error}"));

TEST_P(InactiveCycle, AroundAKnownOneIsNewUntilItIsRecorded) {
  write("b", to("a"));
  write("c", to("a"));
  run({"baseline"});
  write("b", to("a") + skipped(to("c")));
  run({"baseline", "--prune"});
  const ProcessResult result = run();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output, StartsWith("b/h.h:4:10: error:"));
  run({"baseline"});
  EXPECT_EQ(run().exitCode, 0);
  write("b", to("a") + to("c"));
  EXPECT_EQ(run().exitCode, 1);
}

TEST_P(InactiveCycle, InsideAKnownOneIsNewUnlessACommentExcusesIt) {
  write("b", to("c"));
  write("c", to("a"));
  run({"baseline"});
  write("b", to("c") + skipped(to("a")));
  EXPECT_THAT(run().output, StartsWith("b/h.h:4:10: error:"));
  const char* rule = std::string_view(GetParam()).starts_with("rules") ? "k" : "include-cycle";
  write("b", to("c") + skipped(concat("// layerlint: allow ", rule, " -- for now\n", to("a"))));
  EXPECT_EQ(run().output, "");
}

TEST_P(InactiveCycle, IsNotFixedByANewActiveOneInside) {
  write("b", to("c"));
  write("c", skipped(to("a")));
  run({"baseline"});
  const std::string before = project_.read("known");
  write("b", to("c") + to("a"));
  const ProcessResult result = run();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("1 error"), Not(HasSubstr("fixed"))));
  run({"baseline", "--prune"});
  EXPECT_EQ(project_.read("known"), before);
}

TEST_F(CycleBaseline, Version1AndItsUpgradeAcceptAnInactiveCycleAroundAKnownOne) {
  append("d/z.h", "#ifdef W\n#include \"y.h\"\n#endif");
  EXPECT_EQ(run().output, "");
  EXPECT_THAT(pruned(), HasSubstr("include-cycle from=d/z.h to=d/y.h inactive\n"));
  EXPECT_EQ(run().output, "");
}

}  // namespace
}  // namespace layerlint::test
