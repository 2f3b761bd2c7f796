// Tiers, costs, chains and proposals, on graphs that are drawn by hand or at random.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "explore/init/proposal.h"
#include "explore/tiers.h"
#include "explore/why.h"
#include "graph/cost.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using namespace explore;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::uint64_t countUpward(const IncludeCounts& counts, const std::vector<std::uint32_t>& order) {
  std::uint64_t upward = 0;
  for (std::size_t low = 0; low < order.size(); ++low) {
    for (std::size_t high = 0; high < low; ++high) upward += counts[order[low]][order[high]];
  }
  return upward;
}

TEST(Tiers, NoOrderHasFewerIncludesAgainstIt) {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    IncludeCounts counts(6, std::vector<std::uint32_t>(6));
    for (auto& row : counts) {
      for (std::uint32_t& count : row) count = random() % 3 == 0 ? random() % 9 : 0;
    }
    std::vector<std::uint32_t> order = {0, 1, 2, 3, 4, 5};
    std::uint64_t fewest = UINT64_MAX;
    do {
      fewest = std::min(fewest, countUpward(counts, order));
    } while (std::ranges::next_permutation(order).found);
    EXPECT_EQ(countUpward(counts, bestOrder(counts)), fewest) << "round " << round;
  }
}

TEST(Tiers, CutALongRingAtItsWeakestLink) {
  IncludeCounts counts(40, std::vector<std::uint32_t>(40));
  for (std::size_t group = 0; group < 40; ++group) counts[group][(group + 1) % 40] = 5;
  counts[17][18] = 1;
  EXPECT_EQ(countUpward(counts, bestOrder(counts)), 1);
}

TEST(Tiers, AreSharedByGroupsThatDoNotIncludeEachOther) {
  EXPECT_THAT(tiersOf({{0, 0, 0, 0}, {2, 0, 0, 0}, {3, 0, 0, 0}, {0, 1, 1, 0}}),
              ElementsAre(2, 1, 1, 0));
}

/// What a command reads if one include or one file is taken away.
std::uint64_t bytesRead(const Graph& graph, CommandId command, IncludeId cut, FileId gone) {
  std::vector<FileId> read;
  const auto reach = [&](FileId file) {
    if (file != gone && std::ranges::count(read, file) == 0) read.push_back(file);
  };
  for (const FileId forced : graph.commands[command].forcedIncludes) reach(forced);
  reach(graph.commands[command].source);
  std::uint64_t bytes = 0;
  for (std::size_t next = 0; next < read.size();) {
    const File& file = graph.file(read[next++]);
    bytes += file.text->size;
    for (const IncludeId id : file.includes) {
      if (id != cut && graph.include(id).isTakenBy(command)) reach(graph.include(id).to);
    }
  }
  return bytes;
}

TEST(Cost, IsWhatTakingTheIncludeOrTheHeaderAwayWouldSave) {
  std::mt19937 random(2);
  for (int round = 0; round < 150; ++round) {
    Sketch sketch;
    const auto header = [&] { return concat('h', random() % 14); };
    for (CommandId command = 0; command < 3; ++command) {
      const std::string source = concat('s', command);
      sketch.include(source, header());
      sketch.include(source, header());
      sketch.graph.commands.push_back({sketch.file(source)});
    }
    sketch.graph.commands[0].forcedIncludes = {sketch.file(header())};
    for (int count = 0; count < 24; ++count) {
      const std::string from = header();
      Include& include =
          sketch.include(from, header(), count % 8 == 0 ? EdgeStatus::Inactive : EdgeStatus::Taken);
      if (count % 5 == 0) include.exceptions = {static_cast<CommandId>(random() % 3)};
    }
    const Graph& graph = sketch.graph;
    for (const File& file : graph.files()) sketch.textOf(file.name).size = 1 + random() % 1000;

    const auto saving = [&](IncludeId cut, FileId gone) {
      std::pair<std::uint32_t, std::uint64_t> total;
      for (CommandId id = 0; id < 3; ++id) {
        const auto saved = bytesRead(graph, id, kNone, kNone) - bytesRead(graph, id, cut, gone);
        total = {total.first + (saved != 0 ? 1 : 0), total.second + saved};
      }
      return total;
    };
    const auto listed = [](const std::vector<Cost>& costs, std::uint32_t id) {
      const auto found = std::ranges::find(costs, id, &Cost::id);
      const Cost cost = found == costs.end() ? Cost() : *found;
      return std::pair(cost.sources, cost.bytes);
    };
    const Costs costs = costsOf(graph, std::vector(graph.files().size(), true), 0, 2);
    for (IncludeId id = 0; id < graph.includes().size(); ++id) {
      ASSERT_EQ(listed(costs.includes, id), saving(id, kNone)) << "round " << round;
    }
    for (FileId id = 0; id < graph.files().size(); ++id) {
      if (graph.file(id).name[0] != 'h') continue;
      ASSERT_EQ(listed(costs.headers, id), saving(kNone, id)) << "round " << round;
    }
  }
}

TEST(Cost, CountsASourceOnceHoweverOftenItIsCompiled) {
  Sketch sketch({"a.cpp a.h"});
  sketch.textOf("a.h").size = 10;
  sketch.graph.commands = {{0}, {0}, {0}};
  const Costs costs = costsOf(sketch.graph, {true, true}, 0, 1);
  ASSERT_EQ(costs.headers.size(), 1);
  EXPECT_EQ(costs.headers[0].sources, 1);
  EXPECT_EQ(costs.headers[0].bytes, 30);
}

TEST(Cost, DoesNotRecurseOnALongChain) {
  constexpr std::size_t kLength = 50'000;
  Sketch sketch;
  for (std::size_t at = 0; at < kLength; ++at) {
    sketch.include(concat(at), concat(at + 1));
    sketch.textOf(concat(at + 1)).size = 1;
  }
  sketch.include(concat(kLength), "1");
  sketch.graph.commands = {{0}};
  EXPECT_EQ(costsOf(sketch.graph, std::vector(kLength + 1, true), 1, 1).includes.at(0).bytes,
            kLength);
}

std::vector<std::string> messagesOf(const std::vector<Diagnostic>& remarks) {
  std::vector<std::string> messages;
  messages.reserve(remarks.size());
  for (const Diagnostic& remark : remarks) messages.push_back(remark.message);
  return messages;
}

TEST(Why, FollowsNoRefutedInclude) {
  Sketch sketch({"a b", "c"});
  sketch.include("b", "c", EdgeStatus::Refuted);
  EXPECT_THAT(Question(sketch.graph, {0}, {2}).shortestChain(), IsEmpty());
  EXPECT_THAT(Question(sketch.graph, {0}, {2}).everyExit(), IsEmpty());
}

TEST(Why, InventsNoHopForAMapWithoutEdges) {
  Sketch sketch;
  sketch.include("a", "b", EdgeStatus::Reached);
  EXPECT_THAT(messagesOf(Question(sketch.graph, {0}, {1}).shortestChain()),
              ElementsAre("reaches b (Doxygen's map does not show by which lines)"));
}

TEST(Why, LetsTheInnerSetKeepItsFiles) {
  const Sketch sketch({"a b c"});
  EXPECT_THAT(messagesOf(Question(sketch.graph, {0, 1}, {0, 1, 2}).everyExit()),
              ElementsAre("includes c"));
  EXPECT_THAT(messagesOf(Question(sketch.graph, {0, 1, 2}, {1, 2}).everyExit()),
              ElementsAre("includes b"));
}

Proposal proposalFor(const Sketch& sketch, const Targets& targets = {}) {
  return propose(sketch.graph, targets, {.rulesFile = "/sketch/layerlint.yaml", .scanned = false});
}

/// The places of the findings that the rules give, once the include is added.
std::string placesWith(Sketch sketch, const std::string& rules, std::string_view from,
                       std::string_view to) {
  sketch.include(from, to);
  return sketch.places(rules.substr(rules.find("version: 1\n") + 11));
}

const std::vector<std::string> kEngine = {
    "app/main.cpp src/core/core.h include/api.h",
    "src/core/core.cpp third_party/zip/zip.h",
    "src/core/test/core_test.cpp src/core/core.h",
    "src/core/test/helpers.h",
    "src/backends/cpu/cpu.cpp src/backends/common/tensor.h src/core/core.h",
    "src/backends/gpu/gpu.h src/backends/common/tensor.h"};

TEST(Init, SeesTiersPlugInsTestsAndVendoredCode) {
  const std::string rules = proposalFor(Sketch(kEngine)).rules;
  EXPECT_THAT(rules, HasSubstr("exclude:\n  - third_party/**"));
  EXPECT_THAT(rules, HasSubstr("  core: [src/core/**, \"!tests\"]\n"));
  EXPECT_THAT(rules,
              HasSubstr(R"(backends: ["src/backends/{name}/**", "!src/backends/common/**"])"));
  EXPECT_THAT(rules, Not(HasSubstr("except")));
  const auto with = [&](std::string_view from, std::string_view to) {
    return placesWith(Sketch(kEngine), rules, from, to);
  };
  EXPECT_EQ(with("include/api.h", "src/backends/common/tensor.h"), "include/api.h:1");
  EXPECT_EQ(with("src/core/core.cpp", "src/core/test/helpers.h"), "src/core/core.cpp:2");
  EXPECT_EQ(with("src/backends/npu/new.cpp", "src/backends/gpu/gpu.h"),
            "src/backends/npu/new.cpp:1");
  EXPECT_EQ(with("src/backends/npu/new.cpp", "src/core/core.h"), "");
}

TEST(Init, ExcusesOnlyTheWeakSideOfACycle) {
  const std::vector<std::string> chains = {"a/1.cpp b/b.h", "a/2.cpp b/b.h", "b/b.cpp a/a.h",
                                           "a/new.h"};
  const std::string rules = proposalFor(Sketch(chains)).rules;
  EXPECT_THAT(rules, HasSubstr("      - {from: b/b.cpp, to: a/a.h, reason: legacy}\n"));
  EXPECT_EQ(placesWith(Sketch(chains), rules, "b/b.cpp", "a/new.h"), "b/b.cpp:2");
}

TEST(Init, TakesAFileForATestOnlyIfOtherCodeLeavesItAlone) {
  EXPECT_THAT(proposalFor(Sketch({"a/death_test.cc a/a.h"})).rules, HasSubstr("**/*_test.*"));
  EXPECT_THAT(proposalFor(Sketch({"a/a.h a/death_test.h"})).rules, Not(HasSubstr("**/*_test.*")));
}

TEST(Init, OrdersTheModulesOfAFlatProject) {
  const std::vector<std::string> chains = {"main.c parser.h", "parser.c parser.h lexer.h",
                                           "lexer.c"};
  const std::string rules = proposalFor(Sketch(chains)).rules;
  EXPECT_THAT(rules, HasSubstr("      - main\n      - parser\n      - lexer\n"));
  EXPECT_EQ(placesWith(Sketch(chains), rules, "lexer.c", "parser.h"), "lexer.c:1");
}

TEST(Init, PassesItsOwnRulesWhateverTheNames) {
  const std::vector<std::string> names = {
      "src",     "a b",  " a",    "{x}",      "(x)", "a,b",      "*",    "?",
      "!no",     "<b>",  "#x: y", "null",     "1.5", "é",        "\xE9", "a\nb",
      "a\\b",    "\"q'", "tests", "test",     "[",   "~",        "-",    "vendor",
      "plugins", "C:",   "lib",   "target:x", "a.h", "x_test.c", "bench"};
  std::mt19937 random(3);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> few(5);
    for (std::string& name : few) name = names[random() % names.size()];
    const auto path = [&] {
      std::string text;
      for (auto depth = random() % 4; depth > 0; --depth) text += few[random() % 5] + '/';
      text += few[random() % 5] + "_.h";
      return text.starts_with('<') ? 'x' + text
                                   : text;  // To a Sketch that means an outside header.
    };
    std::vector<std::string> files(12);
    std::ranges::generate(files, path);
    Sketch sketch;
    for (int count = 0; count < 20; ++count) {
      const std::string& from = files[random() % 12];
      sketch.include(from, files[random() % 12]);
    }
    try {
      const std::string rules = proposalFor(sketch).rules;
      EXPECT_EQ(sketch.places(rules.substr(rules.find("version: 1\n") + 11)), "") << rules;
    } catch (const std::exception& error) {
      FAIL() << "round " << round << ": " << error.what() << '\n' << printable(join(files, " | "));
    }
  }
}

}  // namespace
}  // namespace layerlint::test
