// A baseline after files and folders have moved.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "report/baseline.h"
#include "support/project.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Chains = std::vector<std::string>;

constexpr char kOrder[] = "rules: [{name: r, forbid: {from: low/, to: top/}}]";

/// The subjects of the findings that a baseline of `before` does not cover in `after`.
std::string newAfter(std::string_view rules, const Chains& before, const Chains& after) {
  const Project folder;
  folder.write("b", spellBaseline(recordBaseline(Sketch(before).check(rules).findings)));
  const Sketch moved(after);
  std::vector<Finding> findings = moved.check(rules).findings;
  applyBaseline(folder.path("b"), findings, moved.graph);
  std::vector<std::string> subjects;
  for (const Finding& finding : findings) {
    if (!isRecordable(finding)) continue;
    subjects.push_back(finding.scc != nullptr ? "cycle" : finding.identity.subject);
  }
  return join(subjects, " ");
}

TEST(MovedFiles, KeepTheirEntries) {
  const Chains before = {"low/a.cpp top/x.h", "low/b.cpp mid/m.h top/y.h"};
  EXPECT_EQ(newAfter(kOrder, before, {"low/z.cpp top/x.h", before[1]}), "");
  EXPECT_EQ(newAfter(kOrder, before, {"low/a.cpp top/q.h", "low/b.cpp n.h top/p.h"}), "");
  EXPECT_EQ(newAfter(kOrder, before, {"low/2.cpp top/4.h", "low/1.cpp 5.h top/3.h"}), "");
}

TEST(MovedFiles, DoNotLetTheDebtGrow) {
  const Chains before = {"low/a.cpp top/x.h", "top/y.h"};
  EXPECT_EQ(newAfter(kOrder, before, {"low/b.cpp top/x.h", "low/c.cpp top/x.h"}), "low/c.cpp");
  EXPECT_EQ(newAfter(kOrder, before, {"low/a.cpp", "low/b.cpp top/x.h"}), "low/b.cpp");
  EXPECT_EQ(newAfter(kOrder, before, {"low/a.cpp top/y.h", "top/x.h"}), "low/a.cpp");
  EXPECT_EQ(newAfter(kOrder, before, {"low/b.cpp top/y.h", "top/x.h"}), "low/b.cpp");
  EXPECT_EQ(newAfter(kOrder, before, {"low/b.cpp top/x.h", "low/b.cpp top/y.h"}), "low/b.cpp");
  EXPECT_EQ(newAfter(kOrder, before, {"low/b.cpp <new>", "low/b.cpp top/x.h", "low/b.cpp top/x.h"}),
            "low/b.cpp");
}

TEST(MovedFiles, KeepTheEdgesOfTheirCycles) {
  const Chains before = {"s/a/a.cpp s/b/b.h", "s/b/b.cpp s/c/c.h", "s/c/c.cpp s/a/a.h", "t/b/t.h"};
  Chains after = {"s/a/a.cpp s/n/n.h", "s/n/n.cpp s/c/c.h", "s/c/c.cpp s/a/a.h", "t/b/t.h"};
  for (const char* keys : {"s/**, by: folder", "s/**, by: component", "'s/{m}/**', by: layer"}) {
    const std::string rules = concat("rules: [{name: r, acyclic: {in: ", keys, "}}]");
    EXPECT_EQ(newAfter(rules, before, after), "") << keys;
    after.emplace_back("s/b/b.h");
    EXPECT_EQ(newAfter(rules, before, after), "cycle") << keys;
    after.back() = "s/n/n.cpp s/a/a.h";
    EXPECT_EQ(newAfter(rules, before, after), "cycle") << keys;
    after.pop_back();
  }
}

TEST(MovedFiles, RandomMovesAreFollowed) {
  constexpr char kRules[] =
      "rules: [{name: r, forbid: {from: low/, to: top/}}, {name: c, acyclic: {in: '**'}},\n"
      "        {name: k, acyclic: {in: '**', by: folder}}]";
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    // Two folders are renamed, and a third of the files.
    std::vector<std::string> old;
    std::vector<std::string> moved;
    for (unsigned file = 0; file < 24; ++file) {
      const char* top = file % 2 == 0 ? "low/" : "top/";
      const unsigned folder = file / 2 % 3;
      old.push_back(concat(top, folder, '/', file / 6, ".h"));
      moved.push_back(concat(top, folder == seed % 3 ? 9 : folder, '/',
                             random() % 3 == 0 ? 100 - file : file / 6, ".h"));
    }
    Chains before = old;
    Chains after = moved;
    for (int include = 0; include < 30; ++include) {
      const std::size_t from = random() % old.size();
      const std::size_t to = random() % old.size();
      before.push_back(concat(old[from], ' ', old[to]));
      after.push_back(concat(moved[from], ' ', moved[to]));
    }
    EXPECT_EQ(newAfter(kRules, before, after), "") << "seed " << seed;
  }
}

TEST(MovedFiles, GetTheirNewNamesByPruning) {
  const Project project({{"layerlint.yaml", concat("version: 1\n", kOrder)},
                         {"low/old/a.cpp", "#include <top/x.h>\n"},
                         {"top/x.h", ""}});
  const auto run = [&](Arguments arguments) {
    arguments.insert(arguments.end(), {"--header-only", "--include-dir", ".", "--baseline", "b"});
    const ProcessResult result = project.scan(arguments);
    EXPECT_EQ(result.failure, "") << result.output << result.errors;
    return result.errors;
  };
  run({"baseline"});
  std::filesystem::rename(project.path("low/old"), project.path("low/new"));
  EXPECT_THAT(run({}), AllOf(HasSubstr("to write the new names"), Not(HasSubstr("fixed"))));
  run({"baseline", "--prune"});
  EXPECT_THAT(project.read("b"),
              HasSubstr("\nr in=low/new/a.cpp includes=top/x.h with=top/x.h\n#"));
  EXPECT_THAT(run({}), Not(HasSubstr("new names")));
}

}  // namespace
}  // namespace layerlint::test
