#include <gmock/gmock.h>

#include "check/file_sets.h"
#include "graph/chains/chains.h"
#include "support/error.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string rule(std::string_view body) {
  return concat("rules:\n  - {name: r, ", body, "}\n");
}

const std::string kAToB = rule("forbid: {from: a/**, to: b/**}");

TEST(Forbid, ShowsTheShortestChainAndTheReason) {
  const Sketch sketch({"a/x.cpp n.h long.h b/y.h", "n.h b/y.h b/beyond.h", "b/y.h a/fine.h"});
  const std::string rules =
      "layers: {a: a/**, b: b/**}\n" + rule("forbid: {from: a, to: b}, reason: keep apart");
  EXPECT_EQ(sketch.print(rules),
            "a/x.cpp:1:10: error: 'a' must not reach 'b': ends at b/y.h [r]\n"
            "n.h:2:10: note: which includes b/y.h\n"
            "layerlint.yaml:4:5: note: keep apart\n");
  EXPECT_THAT(sketch.check(rules).findings.at(0).touched,
              ElementsAre("/sketch/a/x.cpp", "/sketch/n.h", "/sketch/b/y.h"));
}

TEST(Forbid, IdentityHasEveryFileFirstEntered) {
  const Sketch sketch({"a/x.cpp n.h b/y.h b/beyond.h", "n.h m.h b/far.h"});
  const Identity identity = sketch.check(kAToB).findings.at(0).identity;
  EXPECT_EQ(identity.subject, "a/x.cpp");
  EXPECT_EQ(identity.object, "n.h");
  EXPECT_THAT(identity.members, ElementsAre("b/far.h", "b/y.h"));
}

TEST(Forbid, OneBadIncludeThat200FilesShareIsOneFinding) {
  Sketch sketch({"a/shared.h b/y.h", "n.h a/shared.h"});
  for (int file = 0; file < 200; ++file) {
    sketch.include(concat("a/", file, ".cpp"), file % 2 == 0 ? "a/shared.h" : "n.h");
  }
  EXPECT_EQ(sketch.places(kAToB), "a/shared.h:1");
}

TEST(Forbid, DirectAndUnlessThrough) {
  const Sketch sketch({"a/x.cpp b/api.h b/y.h", "a/x.cpp n.h b/y.h", "a/x.cpp b/y.h"});
  EXPECT_EQ(sketch.places(rule("forbid: {from: a/**, to: b/**, direct: true}")),
            "a/x.cpp:1 a/x.cpp:3");
  EXPECT_EQ(sketch.places(rule("forbid: {from: a/**, to: b/**, unless-through: b/api.h}")),
            "a/x.cpp:2 a/x.cpp:3");
}

TEST(Forbid, TheInnerSetKeepsItsFilesAndOtherOverlapsGoToTo) {
  const Sketch sketch({"s/in/x.h s/in/y.h s/out.h s/in/z.h", "t/w.h s/out.h"});
  EXPECT_EQ(sketch.places(rule("forbid: {from: s/in/**, to: s/**}")), "s/in/y.h:1");
  EXPECT_EQ(sketch.places(rule("forbid: {from: s/**, to: s/in/**}")), "s/out.h:1");
  EXPECT_EQ(sketch.places(rule("forbid: {from: [t/**, s/out.h], to: s/**}")), "t/w.h:1");
  EXPECT_THAT(sketch.print(rule("forbid: {from: s/**, to: s/}")), HasSubstr("forbids nothing"));
}

TEST(Forbid, OneCaptureIsTheSameNameAndTwoAreDifferentNames) {
  const Sketch sketch({"m/a/api/x.h m/a/impl/x.h", "m/a/api/x.h m/b/impl/x.h"});
  EXPECT_EQ(sketch.places(rule("forbid: {from: 'm/{m}/api/**', to: 'm/{m}/impl/**'}")),
            "m/a/api/x.h:1");
  EXPECT_EQ(
      sketch.print(rule("forbid: {from: 'm/{m}/**', to: 'm/{other}/impl/**'}")),
      "m/a/api/x.h:2:10: error: 'm/{m}/**' (a) must not reach 'm/{other}/impl/**' (b): ends at "
      "m/b/impl/x.h [r]\n");
  EXPECT_EQ(sketch.places(rule("forbid: {from: 'm/{m}/**', to: 'm/{m}/**'}")), "m/a/api/x.h:2");
}

TEST(Forbid, OutsideHeadersMatchBySpellingInstalledMissingOrVendored) {
  Sketch sketch({"a/x.cpp <boost/any.hpp>", "a/x.cpp ext/boost/v.hpp", "a/x.cpp a/time.h"});
  sketch.textOf("a/x.cpp").includes[1].spelling = "boost/v.hpp";
  sketch.graph.addInclude({sketch.file("a/time.h"), sketch.graph.missingFile("boost/gone.hpp")});
  EXPECT_EQ(sketch.places(rule("forbid: {from: a/**, to: <boost/**>}")),
            "a/time.h:1 a/x.cpp:1 a/x.cpp:2");
  EXPECT_EQ(sketch.places(rule("forbid: {from: a/x.cpp, to: [<time.h>, <absent>]}")), "");
  EXPECT_EQ(sketch.places(rule("forbid: {from: a/**, to: <**>}")), "a/time.h:1 a/x.cpp:1");
}

TEST(Forbid, ExcludedFilesAreFollowedButNotReportedOn) {
  const Sketch sketch({"a/x.cpp a/ext/e.h b/y.h"});
  EXPECT_EQ(sketch.places("exclude: a/ext/**\n" + kAToB), "a/x.cpp:1");
}

TEST(Forbid, DoesNotRecurseOnTheDepthOfTheGraph) {
  Sketch sketch({"a/x.cpp 0.h", "30000.h b/y.h", "30000.h 0.h"});
  for (int file = 0; file < 30'000; ++file)
    sketch.include(concat(file, ".h"), concat(file + 1, ".h"));
  EXPECT_EQ(sketch.check(kAToB).findings.at(0).notes.size(), 30'001);
  EXPECT_EQ(sketch.check(rule("acyclic: {in: '**'}")).findings.at(0).identity.members.size(),
            30'001);
}

TEST(Order, BlamesTheTierThatReachesUpAndKeepsSiblingsApart) {
  const Sketch sketch({"app/m.cpp ui/u.h base/b.h n.h app/a.h", "ui/u.h db/d.h"});
  EXPECT_EQ(sketch.places(rule("order: [app/, ui/, db/, base/]")), "base/b.h:1");
  EXPECT_EQ(sketch.places(rule("order: [app/, [ui/, db/], base/]")), "base/b.h:1 ui/u.h:2");
}

TEST(Order, RefusesSetsThatOverlapUnlessTheyNest) {
  const Sketch sketch({"s/a.h s/low/b.h s/c.h", "t/d.h"});
  EXPECT_EQ(sketch.places(rule("order: [s/, s/low/]")), "s/low/b.h:1");
  EXPECT_THAT(sketch.print(rule("order: [s/, [[s/low/, t/]]]")),
              HasSubstr("layerlint.yaml:3:5: in the rule 'r', 's/' and 's/low/, t/' both hold "
                        "s/low/b.h"));
}

TEST(Independent, NamesBothCapturesAndLetsEachReachItself) {
  const Sketch sketch({"m/cpu/c.cpp n.h m/gpu/g.h", "m/gpu/g.cpp n.h"});
  EXPECT_EQ(sketch.print("layers:\n  backend: m/{name}/**\n" + rule("independent: backend")),
            "m/cpu/c.cpp:1:10: error: 'backend' (cpu) must not reach 'backend' (gpu): ends at "
            "m/gpu/g.h [r]\nn.h:1:10: note: which includes m/gpu/g.h\n");
  EXPECT_THAT(sketch.print(rule("independent: m/**")), HasSubstr("nothing to be independent of"));
}

TEST(Allow, JudgesDirectIncludesOfProjectFiles) {
  const Sketch sketch({"a/x.h a/y.h u/u.h b/b.h", "a/x.h <vector>", "a/x.h b/b.h"});
  EXPECT_EQ(sketch.print(rule("allow: {from: a/, to: [u/]}")),
            "a/x.h:3:10: error: 'a/' may include only itself and 'u/', not b/b.h [r]\n");
  EXPECT_EQ(sketch.places(rule("allow: {from: a/, to: []}")), "a/x.h:3 a/y.h:1");
}

TEST(Private, IsVisibleToTheSameCapturedName) {
  const Sketch sketch(
      {"s/b/b.cpp s/a/a.h s/a/detail/d.h", "s/b/b.cpp s/a/detail/d.h", "t/t.cpp s/a/detail/d.h"});
  EXPECT_EQ(sketch.places(rule("private: {files: 's/{m}/detail/**', visible-to: 's/{m}/**'}")),
            "s/b/b.cpp:2 t/t.cpp:1");
  EXPECT_EQ(sketch.places(rule("private: {files: 's/{m}/detail/', visible-to: ['s/{m}/', t/]}")),
            "s/b/b.cpp:2");
}

TEST(Private, AFileWithTwoNamesIsReportedOnce) {
  const Sketch sketch({"t.cpp a/detail/b/detail/d.h"});
  EXPECT_EQ(sketch.places(rule("private: {files: '**/{m}/detail/', visible-to: '**/{m}/'}")),
            "t.cpp:1");
}

TEST(Acyclic, FoldersCanFormACycleWhereFilesDoNot) {
  const Sketch sketch({"a/x.h b/y.h", "b/z.h a/w.h", "a/x.h a/sub/s.h a/w.h"});
  EXPECT_EQ(sketch.places(rule("acyclic: {in: '**'}")), "");
  EXPECT_EQ(sketch.print(rule("acyclic: {in: '**', by: folder}")),
            "a/x.h:1:10: error: folders form a cycle: a -> b -> a [r]\n"
            "b/z.h:1:10: note: and this includes a/w.h\n"
            "a/x.h:1:10: note: to break the cycles, remove this include of b/y.h\n");
  EXPECT_EQ(sketch.places(rule("acyclic: {in: [a/, b/], by: layer}")), "a/x.h:1");
}

TEST(Acyclic, AComponentIsOneFindingWithItsShortestCycleAndItsCut) {
  const Sketch sketch({"a.h b.h c.h d.h a.h", "d.h c.h"});
  EXPECT_EQ(sketch.print(rule("acyclic: {in: '**'}")),
            "c.h:1:10: error: files form a cycle: c.h -> d.h -> c.h [r]\n"
            "d.h:2:10: note: which includes c.h\n"
            "c.h:1:10: note: the cycles join 4 files: a.h, b.h, c.h and d.h\n"
            "c.h:1:10: note: to break the cycles, remove this include of d.h\n");
}

TEST(Budget, CountsProjectHeadersAndNamesTheHeaviestIncludes) {
  Sketch sketch({"a/x.h light.h <vector>", "a/x.h heavy.h <hook> config.h", "heavy.h light.h"});
  sketch.include("a/x.h", "windows.h", EdgeStatus::Inactive);
  EXPECT_EQ(sketch.places(rule("budget: {files: a/, headers: 3}")), "");
  EXPECT_EQ(sketch.print(rule("budget: {files: a/, headers: 2}")),
            "a/x.h:2:10: error: a/x.h pulls in 3 project headers; the budget of 'a/' is 2 [r]\n"
            "a/x.h:2:10: note: heavy.h brings in 3 of them\n"
            "a/x.h:1:10: note: light.h brings in 1 of them\n");
}

TEST(Evidence, InactiveIsAWarningWithItsConditionUnlessAnActiveChainExists) {
  Sketch sketch({"a/x.cpp n.h"});
  sketch.include("n.h", "b/y.h", EdgeStatus::Inactive, "#ifdef _WIN32");
  sketch.include("a/x.cpp", "b/y.h", EdgeStatus::Refuted);
  EXPECT_EQ(sketch.print(kAToB),
            "a/x.cpp:1:10: warning: 'a/**' must not reach 'b/**': ends at b/y.h (inactive: #ifdef "
            "_WIN32) [r]\nn.h:1:10: note: which includes b/y.h\n");
  EXPECT_THAT(sketch.print("inactive: error\n" + kAToB), HasSubstr("error"));
  EXPECT_THAT(
      sketch.print("inactive: error\n" + rule("forbid: {from: a/, to: b/}, severity: warning")),
      HasSubstr("warning"));
  EXPECT_EQ(sketch.print("inactive: off\n" + kAToB), "");
  sketch.include("n.h", "m.h");
  sketch.include("m.h", "b/y.h");
  EXPECT_THAT(sketch.print(kAToB), AllOf(HasSubstr("error"), Not(HasSubstr("inactive"))));
}

TEST(Evidence, AnUnreadFileCountsInFullAndSaysWhoSawIt) {
  Sketch sketch;
  sketch.include("a/x.h", "b/y.h", EdgeStatus::Inferred);
  EXPECT_EQ(sketch.print(kAToB),
            "a/x.h:1:10: error: 'a/**' must not reach 'b/**': ends at b/y.h [r]\n"
            "a/x.h:1:10: note: no compile command reads this file; seen by Doxygen\n");
}

TEST(Evidence, AMapWithoutEdgesGivesOneFindingOnItsRootUnlessAChainExplainsIt) {
  Sketch sketch({"a/user.cpp n.h", "a/known.cpp a/x.h b/y.h"});
  for (const char* root : {"a/root.cpp", "a/known.cpp", "n.h"}) {
    sketch.include(root, "b/y.h", EdgeStatus::Reached);
  }
  sketch.include("a/root.cpp", "b/z.h", EdgeStatus::Reached);
  EXPECT_EQ(sketch.places(kAToB), "a/root.cpp:1 a/x.h:1");
  EXPECT_THAT(sketch.print(kAToB), HasSubstr("reaches b/y.h and b/z.h, but not by which lines"));
  const CheckResult direct = sketch.check(rule("forbid: {from: a/, to: b/, direct: true}"));
  EXPECT_EQ(direct.findings.size(), 1);
  EXPECT_THAT(direct.notices, ElementsAre(HasSubstr("'r' needs include lines")));
}

TEST(Exceptions, ExcuseAChainByItsEndsOrAnyIncludeOnIt) {
  const Sketch sketch({"a/old.cpp n.h b/y.h", "a/new.cpp n.h"});
  const auto except = [](std::string_view ends) {
    return rule(concat("forbid: {from: a/, to: b/}, except: [{", ends, ", reason: for now}]"));
  };
  EXPECT_EQ(sketch.places(except("from: a/old.cpp, to: b/")), "a/new.cpp:1");
  EXPECT_EQ(sketch.places(except("from: n.h, to: b/y.h")), "");
  const Finding excused = sketch.check(except("from: a/old.cpp, to: b/")).findings.at(1);
  EXPECT_EQ(excused.suppression, SuppressionKind::RuleException);
  EXPECT_EQ(excused.justification, "for now");
  for (const char* idle : {"from: b/, to: a/", "from: a/deleted.cpp, to: b/"}) {
    EXPECT_THAT(sketch.print(except(idle)),
                HasSubstr("layerlint.yaml:3:52: warning: this exception to 'r' excuses nothing; "
                          "remove it [unused-exception]"));
  }
}

TEST(Exceptions, AnAllowCommentEndsChainsForItsRuleOnly) {
  Sketch sketch({"a/x.cpp n.h b/y.h"});
  sketch.comment("n.h", 1, "allow r -- a plug-in hook");
  EXPECT_EQ(sketch.places(kAToB), "");
  EXPECT_EQ(sketch.check(kAToB).findings.at(0).justification, "a plug-in hook");
  EXPECT_EQ(sketch.places(kAToB + "  - {name: other, order: [b/, a/]}"), "a/x.cpp:1");
  EXPECT_THAT(sketch.print(rule("forbid: {from: b/, to: a/}")),
              HasSubstr("n.h:1:30: warning: this allow comment for 'r' excuses nothing"));
  EXPECT_EQ(sketch.places(rule("forbid: {from: b/, to: a/}, severity: off")), "");
}

TEST(Exceptions, ACommentWithoutARuleOrAReasonIsAnErrorAndExcusesNothing) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"allow rr -- why", "error: there is no rule 'rr'; did you mean 'r'?"},
           {"allow -- why", "error: this names no rule"},
           {"allow r", "error: this gives no reason"},
           {"alow r -- why", "error: unknown word 'alow'"}}) {
    Sketch sketch({"a/x.cpp b/y.h"});
    sketch.comment("a/x.cpp", 1, text);
    EXPECT_THAT(sketch.print(kAToB), AllOf(HasSubstr(message), HasSubstr("must not reach")));
  }
}

TEST(Exceptions, BreakCyclesAndLightenBudgets) {
  Sketch sketch({"a.h b.h c.h a.h"});
  sketch.comment("b.h", 1, "allow r -- inline definitions");
  EXPECT_EQ(sketch.places(rule("acyclic: {in: '**'}")), "");
  EXPECT_EQ(sketch.places(rule("budget: {files: a.h, headers: 1}")), "");
  EXPECT_EQ(sketch.places(rule("budget: {files: a.h, headers: 0}")), "a.h:1");
}

TEST(Checks, HeedFilesExcludeAndComments) {
  Sketch sketch({"a/x.h", "b/y.h", "b/z.h", "c/w.h", "ext/e.h"});
  const std::string layers = "layers: {a: a/}\nexclude: ext/\n";
  EXPECT_EQ(sketch.places(layers), "");
  sketch.comment("b/z.h", 1, "allow unlayered-file -- on its way out");
  EXPECT_EQ(sketch.places(layers + "checks: {unlayered-file: error}"), "b/y.h:1 c/w.h:1");
  EXPECT_EQ(sketch.places(layers + "checks: {unlayered-file: {files: b/}}"), "b/y.h:1");
}

TEST(Checks, NoCommentHidesAGap) {
  Sketch sketch({"a.cpp"});
  sketch.graph.gaps.push_back({{"/sketch/a.cpp", {1, 1}}, "cannot be scanned"});
  sketch.comment("a.cpp", 1, "allow incomplete-scan -- never mind");
  EXPECT_THAT(sketch.print(""), HasSubstr("error: cannot be scanned [incomplete-scan]"));
}

TEST(Sets, OneThatMatchesNoFileIsAMistakeWithTheNearestSpelling) {
  const Sketch sketch({"src/core/a.h src/b.h"});
  EXPECT_EQ(sketch.print("layers:\n  core: src/cor/**\n" + rule("forbid: {from: core, to: '*.h'}")),
            "layerlint.yaml:3:9: the layer 'core' (src/cor/**) matches no file; did you mean "
            "'src/core/**'?\n"
            "layerlint.yaml:5:40: '*.h' matches no file; did you mean '**/*.h'?\n");
  EXPECT_EQ(
      sketch.print("layers: {gui: {files: gui/, optional: true}}\n" + rule("order: [src/, gui]")),
      "");
  EXPECT_THAT(sketch.check("layers: {all: [src/, gui/]}").notices,
              ElementsAre("layerlint.yaml:2:22: 'gui/' matches no file"));
}

TEST(Sets, TermsApplyInOrder) {
  const Sketch sketch({"s/a.h", "s/test/b.h", "s/test/c.h", "t/d.h"});
  const auto outside = [&](std::string_view set) {
    return sketch.places(concat("checks: {unlayered-file: error}\nlayers: {l: ", set, '}'));
  };
  EXPECT_EQ(outside("[s/, '!**/test/**', s/test/c.h]"), "s/test/b.h:1 t/d.h:1");
  EXPECT_EQ(outside("['!**/test/**', s/]"), "s/test/b.h:1 s/test/c.h:1 t/d.h:1");
  EXPECT_EQ(outside("'!t/**'"), "t/d.h:1");
}

TEST(Sets, ATargetIsASet) {
  const Sketch sketch({"core.cpp gui.h"});
  const Targets targets({{.name = "core", .folder = "/sketch", .files = {"/sketch/core.cpp"}}});
  EXPECT_THAT(sketch.print(rule("forbid: {from: 'target:core', to: gui.h}"), targets),
              HasSubstr("core.cpp:1:10: error: 'target:core' must not reach 'gui.h'"));
  const std::string misspelt = rule("forbid: {from: 'target:cor', to: gui.h}");
  EXPECT_EQ(sketch.print(misspelt, targets),
            "layerlint.yaml:3:30: unknown target 'cor'; did you mean 'core'?\n");
  EXPECT_THAT(sketch.print(misspelt), HasSubstr("layerlint_add_target provides them"));
}

TEST(Sets, AnswerQuestionsFromTheCommandLine) {
  Sketch sketch({"m/cpu/c.cpp n.h m.h <vector>", "m/cpu/d.cpp m.h"});
  const Rules rules = loadRules(
      "/sketch/r.yaml", {{"/sketch/r.yaml", "version: 1\nlayers: {all: '**', part: 'm/{n}/'}"}});
  const Targets targets;
  FileSets sets(sketch.graph, rules, targets);
  EXPECT_THAT(sets.layersOf(sketch.file("m/cpu/c.cpp")), ElementsAre("all", "part (cpu)"));
  EXPECT_EQ(sets.filesOf("m"), sets.filesOf("part"));
  EXPECT_THROW(sets.filesOf("prat"), Error);
  const auto chain =
      findShortestChain(sketch.graph, sets.filesOf("part"), sets.filesOf("<vector>"));
  EXPECT_THAT(chain.value().hops, ElementsAre(3, 2));
  EXPECT_FALSE(findShortestChain(sketch.graph, sets.filesOf("m.h"), sets.filesOf("part")));
}

}  // namespace
}  // namespace layerlint::test
