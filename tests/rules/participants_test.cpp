// Which findings `layerlint FILES` reports, and which rules say that they check nothing.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "config/rules.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The files for each of which, named alone, a finding is reported.
std::string participantsIn(const Sketch& sketch, std::string_view rule) {
  const std::string path = "/rules.yaml";
  const Rules rules =
      loadRules(path, {{path, concat("version: 1\nrules: [{name: r, ", rule, "}]")}});
  std::vector<std::string> names;
  for (FileId id = 0; id < sketch.graph.files().size(); ++id) {
    const File& file = sketch.graph.file(id);
    std::vector<bool> selected(sketch.graph.files().size());
    selected[id] = true;
    const CheckResult result = runChecks(sketch.graph, rules, {}, false, Mistakes::Throw, selected);
    const auto touches = [&](const Finding& finding) {
      return std::ranges::count(finding.touched, file.path) != 0;
    };
    if (std::ranges::any_of(result.findings, touches)) names.push_back(file.name);
  }
  std::ranges::sort(names);
  return join(names, " ");
}

TEST(Participants, OfAChainAreThoseOnAnyWayToAForbiddenFile) {
  Sketch sketch({"main.cpp core/a.h u.h gui/w.h gui/behind.h", "u.h long.h longer.h gui/w.h",
                 "u.h other.h gui/v.h", "u.h harmless.h", "u.h api/door.h gui/w.h",
                 "idle.h gui/w.h"});
  sketch.include("u.h", "idle.h", EdgeStatus::Inactive, "#ifdef X");
  const std::string rule = "forbid: {from: core/, to: gui/, unless-through: api/}";
  EXPECT_EQ(participantsIn(sketch, rule), "core/a.h gui/v.h gui/w.h long.h longer.h other.h u.h");
  EXPECT_EQ(participantsIn(sketch, rule + ", except: [{from: u.h, to: long.h, reason: why}]"),
            "core/a.h gui/v.h gui/w.h other.h u.h");
}

TEST(Participants, OfAnInactiveChainMayLieOnInactiveWays) {
  Sketch sketch({"u.h gui/w.h", "idle.h gui/w.h"});
  sketch.include("core/a.h", "u.h", EdgeStatus::Inactive, "#ifdef X");
  sketch.include("u.h", "idle.h", EdgeStatus::Inactive, "#ifdef Y");
  EXPECT_EQ(participantsIn(sketch, "order: [gui/, core/]"), "core/a.h gui/w.h idle.h u.h");
}

TEST(Participants, OfACycleAreTheEndsOfAllItsIncludes) {
  EXPECT_EQ(participantsIn(Sketch({"m.cpp a.h b.h a.h", "b.h c.h d.h a.h", "d.h leaf.h"}),
                           "acyclic: {in: '**'}"),
            "a.h b.h c.h d.h");
  EXPECT_EQ(participantsIn(Sketch({"a/1.h b/1.h", "a/2.h b/2.h", "b/3.h a/3.h", "a/4.h c/1.h"}),
                           "acyclic: {in: '**', by: folder}"),
            "a/1.h a/2.h a/3.h b/1.h b/2.h b/3.h");
}

TEST(Participants, OfAnOverrunAreAllThatIsPulledIn) {
  Sketch sketch({"m.cpp api.h a.h b.h c.h"});
  sketch.include("c.h", "idle.h", EdgeStatus::Inactive, "#ifdef X");
  EXPECT_EQ(participantsIn(sketch, "budget: {files: api.h, headers: 2}"), "a.h api.h b.h c.h");
}

TEST(IdleRules, EveryKindSaysWhenExcludeLeavesItNothing) {
  const Sketch sketch({"low/a/x.h", "low/b/y.h", "high/z.h"});
  for (const char* kind :
       {"forbid: {from: low/, to: high/}", "forbid: {from: low/, to: <boost/**>}",
        "allow: {from: low/, to: []}", "order: [high/, low/]", "order: [<qt/**>, low/]",
        "independent: 'low/{m}/**'", "private: {files: high/, visible-to: []}",
        "acyclic: {in: low/}", "acyclic: {in: '**', by: folder}",
        "acyclic: {in: [low/, high/], by: layer}", "budget: {files: low/, headers: 0}"}) {
    const std::string rules = concat("rules: [{name: r, ", kind, "}]\n");
    EXPECT_THAT(sketch.check(rules).notices, IsEmpty()) << kind;
    EXPECT_THAT(sketch.check(rules + "exclude: low/").notices,
                ElementsAre(HasSubstr("the rule 'r' checks nothing: 'exclude' covers")))
        << kind;
  }
}

TEST(IdleRules, SoDoesARuleWhoseSetsLeaveNoRoomForAFault) {
  const Sketch sketch({"src/a/x.h src/a/deep/y.h"});
  for (const char* kind :
       {"forbid: {from: src/, to: {files: gen/, optional: true}}",
        "forbid: {from: {files: gen/, optional: true}, to: src/}",
        "forbid: {from: 'src/{m}/**', to: 'src/{n}/**'}", "independent: 'src/{m}/**'",
        "order: [src/, {files: gen/, optional: true}]", "acyclic: {in: src/, by: folder}",
        "acyclic: {in: 'src/{m}/**', by: layer}", "private: {files: src/a/deep/, visible-to: src/}",
        "budget: {files: {files: gen/, optional: true}, headers: 0}"}) {
    EXPECT_THAT(sketch.check(concat("rules: [{name: r, ", kind, "}]")).notices,
                ElementsAre(HasSubstr("the rule 'r' checks nothing: its sets")))
        << kind;
  }
}

TEST(IdleRules, SoDoBuiltInChecks) {
  const Sketch sketch({"a/x.h", "b/y.h"});
  EXPECT_THAT(sketch.check("exclude: a/\nchecks: {include-cycle: {files: a/}}").notices,
              ElementsAre(HasSubstr("the check 'include-cycle' checks nothing")));
  EXPECT_THAT(sketch.check("exclude: '**'").notices,
              ElementsAre(HasSubstr("'exclude' covers every file")));
}

}  // namespace
}  // namespace layerlint::test
