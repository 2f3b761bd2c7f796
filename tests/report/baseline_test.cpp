#include "report/baseline.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "support/error.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Findings = std::vector<Finding>;
using Names = std::vector<std::string>;

Finding include(std::string from, std::string to, Names entered = {}) {
  return {.rule = "r", .identity = {std::move(from), std::move(to), std::move(entered)}};
}

Finding cycle(Names members) {
  return {.rule = "cycles", .identity = {.members = std::move(members)}};
}

Finding overrun(std::uint64_t amount) {
  return {.rule = "light", .identity = {.subject = "api.h", .amount = amount}};
}

Finding inactive(Finding finding) {
  finding.inactive = true;
  return finding;
}

std::string fileOf(std::string_view entries) {
  return concat("# layerlint baseline, version 2\n", entries, "# end of baseline\n");
}

/// Today's findings against a baseline of earlier ones.
struct Comparison {
  Comparison(const Findings& before, Findings today) : findings(std::move(today)) {
    pruned = spellBaseline(pruneBaseline(recordBaseline(before), findings));
    const Project project({{"known", spellBaseline(recordBaseline(before))}});
    notices = applyBaseline(project.path("known"), findings);
    for (const Finding& finding : findings) {
      verdicts += finding.suppression == SuppressionKind::Baseline ? "known " : "new ";
    }
  }

  Findings findings;
  std::string verdicts;
  std::string pruned;
  Names notices;
};

std::string errorFrom(const std::string& text) {
  try {
    parseBaseline(text, "/known");
  } catch (const Error& error) {
    return concat(error.problems()[0].location.position.line, ": ", error.what());
  }
  return "no error";
}

TEST(Baseline, IsSortedTextWithoutLinesGapsOrExcusedFindings) {
  Finding excused = include("c.cpp", "x.h");
  excused.suppression = SuppressionKind::AllowComment;
  const Findings findings = {include("b.cpp", "u.h", {"x.h", "y.h"}),
                             cycle({"a.h", "b.h"}),
                             overrun(72),
                             inactive(include("a b%.cpp", "<x.h>")),
                             excused,
                             {.rule = "incomplete-scan", .isGap = true}};
  EXPECT_EQ(spellBaseline(recordBaseline(findings)),
            fileOf("cycles with=a.h with=b.h\n"
                   "light in=api.h amount=72\n"
                   "r in=a%20b%25.cpp includes=<x.h> inactive\n"
                   "r in=b.cpp includes=u.h with=x.h with=y.h\n"));
}

TEST(Baseline, AnotherIncludeInTheSameFileIsNew) {
  const Finding old = include("a.cpp", "x.h", {"x.h"});
  EXPECT_EQ(Comparison({old}, {include("a.cpp", "y.h", {"y.h"}), old}).verdicts, "new known ");
  EXPECT_EQ(Comparison({old}, {old, old}).verdicts, "known new ");
  EXPECT_EQ(Comparison({old, old}, {old, old}).verdicts, "known known ");
}

TEST(Baseline, OneMoreFileEnteredIsNewAndIsNotFixed) {
  const Comparison run({include("a.cpp", "u.h", {"x.h"})},
                       {include("a.cpp", "u.h", {"x.h", "y.h"})});
  EXPECT_EQ(run.verdicts, "new ");
  EXPECT_EQ(run.findings[0].notes.at(0).message, "the baseline has this finding without y.h");
  EXPECT_THAT(run.notices, IsEmpty());
  EXPECT_EQ(run.pruned, fileOf("r in=a.cpp includes=u.h with=x.h\n"));
}

TEST(Baseline, OneFileFewerIsKnownAndIsPruned) {
  const Comparison run({include("a.cpp", "u.h", {"x.h", "y.h"})},
                       {include("a.cpp", "u.h", {"y.h"})});
  EXPECT_EQ(run.verdicts, "known ");
  EXPECT_THAT(run.notices.at(0), HasSubstr("known:2: partly fixed: r in=a.cpp"));
  EXPECT_EQ(run.pruned, fileOf("r in=a.cpp includes=u.h with=y.h\n"));
}

TEST(Baseline, ACycleMayShrinkOrComeApartButNotGrow) {
  const Findings one = {cycle({"a", "b", "c", "d"})};
  const Findings two = {cycle({"a", "b"}), cycle({"c", "d"})};
  EXPECT_EQ(Comparison(one, {cycle({"b", "c"})}).verdicts, "known ");
  EXPECT_EQ(Comparison(one, {cycle({"a", "b", "c", "d", "e"})}).verdicts, "new ");
  EXPECT_EQ(Comparison(one, two).verdicts, "known known ");
  EXPECT_EQ(Comparison(two, one).verdicts, "new ");
  EXPECT_EQ(Comparison(two, one).pruned, fileOf("cycles with=a with=b\ncycles with=c with=d\n"));
  // Once apart and pruned, the halves may not grow together again.
  EXPECT_EQ(Comparison(one, two).pruned, fileOf("cycles with=a with=b\ncycles with=c with=d\n"));
}

TEST(Baseline, AnOverrunMayShrinkButNotGrow) {
  EXPECT_EQ(Comparison({overrun(70)}, {overrun(70)}).verdicts, "known ");
  const Comparison smaller({overrun(70)}, {overrun(65)});
  EXPECT_EQ(smaller.verdicts, "known ");
  EXPECT_EQ(smaller.pruned, fileOf("light in=api.h amount=65\n"));
  const Comparison larger({overrun(70)}, {overrun(71)});
  EXPECT_EQ(larger.verdicts, "new ");
  EXPECT_EQ(larger.findings[0].notes.at(0).message, "the baseline allows 70");
  EXPECT_EQ(larger.pruned, fileOf("light in=api.h amount=70\n"));
}

TEST(Baseline, AnInactiveFindingThatBecomesActiveIsNew) {
  const Finding active = include("a.cpp", "x.h");
  EXPECT_EQ(Comparison({inactive(active)}, {active}).verdicts, "new ");
  EXPECT_EQ(Comparison({active}, {inactive(active)}).verdicts, "known ");
  EXPECT_EQ(Comparison({active, inactive(active)}, {inactive(active), active}).verdicts,
            "known known ");
}

TEST(Baseline, ReportsWhatIsFixedUnlessTheRunIsIncomplete) {
  const Findings before = {include("a.cpp", "x.h")};
  const Comparison run(before, {include("b.cpp", "x.h")});
  EXPECT_THAT(run.notices, ElementsAre(HasSubstr("known:2: fixed: r in=a.cpp includes=x.h"),
                                       HasSubstr("baseline --prune --baseline /")));
  EXPECT_EQ(run.pruned, fileOf(""));
  EXPECT_THAT(Comparison(before, {{.rule = "incomplete-scan", .isGap = true}}).notices, IsEmpty());
}

TEST(Baseline, NeverHidesAGap) {
  Finding gap = include("a.cpp", "x.h");
  gap.isGap = true;
  EXPECT_EQ(Comparison({include("a.cpp", "x.h")}, {gap}).verdicts, "new ");
}

TEST(Baseline, RefusesWhatItCannotTrust) {
  EXPECT_THAT(errorFrom(""), HasSubstr("1: this is not a baseline"));
  EXPECT_THAT(errorFrom("version: 1\n"), HasSubstr("1: this is not a baseline"));
  EXPECT_THAT(errorFrom("# layerlint baseline, version 3\n"), HasSubstr("use the newer layerlint"));
  EXPECT_THAT(errorFrom(fileOf("r in=a\n<<<<<<< HEAD\nr in=b\n=======\n>>>>>>> x\n")),
              HasSubstr("3: the baseline has merge-conflict marks"));
  EXPECT_THAT(errorFrom("# layerlint baseline, version 1\nr in=a\n"), HasSubstr("cut off"));
  for (const char* line : {"junk", "r in=a junk", "r in=a in=b", "r in=%2", "r in=%zz",
                           "r amount=-1", "r amount=99999999999999999999", "r in=\x01", "r from=a",
                           "r from=a to=b with=c", "r in=a from=a to=b"}) {
    EXPECT_THAT(errorFrom(fileOf(concat(line, '\n'))), HasSubstr("2: the baseline is damaged"))
        << line;
  }
}

TEST(Baseline, ReadsWhatEditorsMakeOfIt) {
  const std::string text =
      "\xEF\xBB\xBF# layerlint baseline, version 1\r\n\r\n# ours\r\n"
      "z in=a  with=y\twith=x \r\nr in=b\r\n# end of baseline";
  EXPECT_EQ(spellBaseline(parseBaseline(text, "/known")), fileOf("r in=b\nz in=a with=x with=y\n"));
}

TEST(Baseline, KnowsWhatItRecordedAndPruningNeverAdmitsMore) {
  std::mt19937 random(7);
  const Names names = {"#a", "<<<<<<<", "b c", "d\n%41", "\xE9="};
  const auto someFindings = [&] {
    Findings findings(random() % 6);
    for (Finding& finding : findings) {
      finding.rule = names[random() % 2];
      if (random() % 2 != 0) finding.identity = {names[2 + random() % 2], names[4]};
      std::ranges::copy_if(names, std::back_inserter(finding.identity.members),
                           [&](const auto&) { return random() % 3 == 0; });
      finding.identity.amount = random() % 2;
    }
    return findings;
  };
  for (int round = 0; round < 200; ++round) {
    const Findings before = someFindings();
    const Comparison same(before, before);
    ASSERT_EQ(same.verdicts.find("new"), std::string::npos) << same.pruned;
    ASSERT_THAT(same.notices, IsEmpty());

    for (const BaselineEntry& kept : parseBaseline(Comparison(before, someFindings()).pruned, "")) {
      ASSERT_EQ(Comparison(before, {{.rule = kept.rule, .identity = kept.identity}}).verdicts,
                "known ");
    }
  }
}

}  // namespace
}  // namespace layerlint::test
