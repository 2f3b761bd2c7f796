#include "check/includes/forbidden_includes.h"

#include <gmock/gmock.h>

#include "support/paths.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;

/// Each addition is "FILE HEADER". A header in angle brackets is known by its spelling alone.
std::vector<std::string> forbidding(Sketch sketch, std::string_view rule,
                                    const std::vector<std::string>& lines,
                                    const std::vector<IncludeId>& removed = {},
                                    Excuses excuses = Excuses::IfReachedAlready) {
  std::vector<std::pair<FileId, Header>> additions;
  for (const std::string& line : lines) {
    const std::vector<std::string_view> names = split(line, ' ');
    const Header header = names[1].starts_with('<') ? Header{.spelling = std::string(names[1])}
                                                    : Header{.file = sketch.file(names[1])};
    additions.emplace_back(sketch.file(names[0]), header);
  }
  const std::string path = joinPath(sketch.graph.root, "layerlint.yaml");
  const Rules rules =
      loadRules(path, {{path, concat("version: 1\nrules: [{name: r, ", rule, "}]\n")}});
  return rulesForbidding(sketch.graph, rules, {}, additions, removed, excuses);
}

TEST(ForbiddenIncludes, AnyHopOfAForbiddenChainCounts) {
  const Sketch sketch({"a/x.cpp n.h b/old.h", "m.h b/y.h", "free.cpp"});
  EXPECT_THAT(forbidding(sketch, "forbid: {from: a/**, to: b/**}",
                         {"a/x.cpp b/y.h", "a/x.cpp m.h", "a/x.cpp fine.h", "n.h m.h", "n.h fine.h",
                          "free.cpp b/y.h"}),
              ElementsAre("r", "r", "", "r", "", ""));
}

TEST(ForbiddenIncludes, ARemovedIncludeLeadsNowhere) {
  const Sketch sketch({"m.h b/y.h", "a/x.cpp"});
  EXPECT_THAT(forbidding(sketch, "forbid: {from: a/**, to: b/**}", {"a/x.cpp m.h"}, {0}),
              ElementsAre(""));
}

TEST(ForbiddenIncludes, ASpellingIsEnough) {
  EXPECT_THAT(forbidding(Sketch({"c.cpp <map>"}), "forbid: {from: a/**, to: [<vector>, <map>]}",
                         {"a/x.cpp <vector>", "a/x.cpp <map>", "a/x.cpp <set>"}),
              ElementsAre("r", "r", ""));
}

TEST(ForbiddenIncludes, AnExceptionLetsNoNewFileThrough) {
  const Sketch sketch({"a/x.cpp b/y.h b/reached.h"});
  const std::string rule =
      "forbid: {from: a/**, to: b/**}, except: [{from: a/x.cpp, to: b/**, reason: old}]";
  const std::vector<std::string> lines = {"a/x.cpp b/reached.h", "a/x.cpp b/new.h"};
  EXPECT_THAT(forbidding(sketch, rule, lines), ElementsAre("", "r"));
  EXPECT_THAT(forbidding(sketch, rule, lines, {}, Excuses::Never), ElementsAre("r", "r"));
}

TEST(ForbiddenIncludes, OnlyANewEdgeOfACycleCounts) {
  const Sketch sketch({"a/x.h b/x.h c/x.h a/y.h"});
  EXPECT_THAT(forbidding(sketch, "acyclic: {in: '**', by: folder}",
                         {"a/y.h b/y.h", "b/x.h a/y.h", "a/x.h d/x.h"}),
              ElementsAre("", "r", ""));
}

TEST(ForbiddenIncludes, AllowPrivateAndBudgetCount) {
  const Sketch sketch({"a/x.cpp a/x.h a/y.h"});
  const std::vector<std::string> lines = {"a/x.h b/y.h", "a/x.cpp a/y.h"};
  for (const char* rule : {"allow: {from: a/**, to: []}", "private: {files: b/**, visible-to: []}",
                           "budget: {files: a/x.cpp, headers: 2}"}) {
    EXPECT_THAT(forbidding(sketch, rule, lines), ElementsAre("r", "")) << rule;
  }
}

}  // namespace
}  // namespace layerlint::test
