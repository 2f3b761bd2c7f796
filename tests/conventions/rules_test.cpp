// Components, `require`, cuts, and the packs for well-known conventions.
#include <gmock/gmock.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "conventions/styled_project.h"
#include "graph/algorithms/feedback_arcs.h"
#include "graph/components.h"
#include "support/manual_page.h"
#include "support/sketch.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Components, JoinASourceToItsHeader) {
  const auto nameOfFirst = [](const std::vector<std::string>& chains) {
    Sketch sketch(chains);
    const Components components(sketch.graph);
    return std::string(components.nameOf(components.componentOf(0)));
  };
  EXPECT_EQ(nameOfFirst({"a/x-inl.h", "a/x.h"}), "a/x");
  EXPECT_EQ(nameOfFirst({"src/net/x.cpp", "include/net/x.h"}), "include/net/x");
  EXPECT_EQ(nameOfFirst({"p/lib/net/x.cpp", "p/include/acme/net/x.h"}), "p/include/acme/net/x");
  EXPECT_EQ(nameOfFirst({"src/x.h", "src/x.cpp", "include/acme/x.h"}), "include/acme/x");
  EXPECT_EQ(nameOfFirst({"src/x.cpp include/b/x.h", "include/a/x.h"}), "include/b/x");
  EXPECT_EQ(nameOfFirst({"src/x.cpp", "include/a/x.h", "include/b/x.h"}), "src/x");
  EXPECT_EQ(nameOfFirst({"src/x.cpp include/a/x.h", "src/a/x.cpp"}), "src/x");
  EXPECT_EQ(nameOfFirst({"tests/x.cpp include/acme/x.h"}), "tests/x");
  EXPECT_EQ(nameOfFirst({"q/src/x.cpp p/include/x.h"}), "q/src/x");
}

TEST(Components, FormCyclesThatFilesDoNot) {
  const Sketch sketch({"a.cpp a.h", "a.cpp b.h", "b.cpp b.h", "b.cpp a.h", "c.cpp b.h"});
  const auto print = [&](std::string_view keys) {
    return sketch.print(concat("rules: [{name: r, acyclic: {in: '*', ", keys, "}}]"));
  };
  EXPECT_EQ(print("by: file"), "");
  EXPECT_THAT(print("by: component"), HasSubstr("components form a cycle: a -> b -> a [r]"));
  EXPECT_EQ(print("by: component, apart: b.*"), "");
  EXPECT_EQ(print("by: component, together: [a.*, b.*]"), "");
  EXPECT_THAT(print("by: component, together: [[a.h, c.cpp], [b.*]]"), HasSubstr("a -> b -> a"));
  EXPECT_THAT(print("by: folder, apart: b.*"), HasSubstr("add 'by: component'"));
}

TEST(Require, WantsTheLineOrTheChain) {
  Sketch sketch({"first.cpp c.h", "late.cpp <new>", "late.cpp c.h", "chain.cpp x.h c.h", "none.cpp",
                 "maybe.cpp <new>"});
  sketch.include("maybe.cpp", "c.h", EdgeStatus::Inactive, "#ifdef X");
  const auto rule = [](std::string_view keys, std::string_view more = {}) {
    return concat("rules: [{name: r, require: {files: ['*.cpp', c.h], include: c.h", keys, '}',
                  more, "}]");
  };
  EXPECT_EQ(sketch.places(rule("")), "chain.cpp:1 maybe.cpp:2 none.cpp:1");
  EXPECT_THAT(sketch.print(rule("")), HasSubstr("maybe.cpp:2:10: warning"));
  EXPECT_EQ(sketch.places(rule(", first: true")), "chain.cpp:1 late.cpp:2 maybe.cpp:2 none.cpp:1");
  EXPECT_EQ(sketch.places(rule(", direct: false")), "maybe.cpp:2 none.cpp:1");
  EXPECT_THAT(sketch.print(rule(", first: true, direct: false")), HasSubstr("drop 'first'"));
  sketch.comment("chain.cpp", 1, "allow r -- why");
  EXPECT_EQ(sketch.places(rule("", ", except: [{from: none.cpp, to: c.h, reason: why}]")),
            "maybe.cpp:2");
}

TEST(Require, PairsCapturesAndFailsIfNobodyIncludesTheSpelling) {
  const Sketch sketch({"a/1.cpp a/pre.h", "b/1.cpp a/pre.h", "b/pre.h"});
  EXPECT_EQ(
      sketch.places("rules: [{name: r, require: {files: '{m}/*.cpp', include: '{m}/pre.h'}}]"),
      "b/1.cpp:1");
  EXPECT_EQ(sketch.places("rules: [{name: r, require: {files: a/1.cpp, include: <config.h>}}]"),
            "a/1.cpp:1");
}

std::size_t cutSizeOf(const std::vector<Arc>& arcs) {
  std::vector<std::uint32_t> cut;
  for (const StronglyConnectedComponent& scc : findSccs(arcs)) {
    std::ranges::copy(feedbackArcsOf(scc), std::back_inserter(cut));
  }
  std::vector<Arc> rest = arcs;
  std::erase_if(rest, [&](const Arc& arc) { return std::ranges::count(cut, arc.id) != 0; });
  EXPECT_TRUE(findSccs(rest).empty());
  return cut.size();
}

TEST(Cut, IsAsSmallAsTheBestOfAllOrders) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    std::vector<std::uint32_t> places(2 + round % 5);
    std::vector<Arc> arcs(30);
    for (std::uint32_t id = 0; id < arcs.size(); ++id) {
      const auto node = [&] { return static_cast<std::uint32_t>(random() % places.size()); };
      arcs[id] = {node(), node(), id};
    }
    std::iota(places.begin(), places.end(), 0);
    auto fewest = std::ssize(arcs);
    do {
      fewest = std::min(fewest, std::ranges::count_if(arcs, [&](const Arc& arc) {
                          return places[arc.from] >= places[arc.to];
                        }));
    } while (std::ranges::next_permutation(places).found);
    EXPECT_EQ(cutSizeOf(arcs), fewest) << "round " << round;
  }
}

TEST(Cut, OfALargeRingIsItsLightestEdge) {
  for (const std::uint32_t size : {12U, 16U, 17U, 60U}) {
    std::mt19937 random(size);
    std::vector<Arc> arcs;
    for (std::uint32_t node = 0; node < size; ++node) {
      for (auto copies = node == size / 3 ? 2 : 3 + random() % 6; copies > 0; --copies) {
        arcs.push_back({node, (node + 1) % size, static_cast<std::uint32_t>(arcs.size())});
      }
    }
    EXPECT_EQ(cutSizeOf(arcs), 2) << size;
  }
}

TEST(Cut, IsWholeInJsonAndOnRequest) {
  Files files = {{"src/a/a.h", ""}, {"src/b/b.h", ""}};
  for (int number = 0; number < 15; ++number) {
    files.emplace_back(concat(number < 7 ? "src/a/" : "src/b/", number, ".cpp"),
                       number < 7 ? "#include <b/b.h>\n" : "#include <a/a.h>\n");
  }
  const StyledProject project("rules: [{name: r, acyclic: {in: src/**, by: folder}}]", files);
  const auto count = [&](const Arguments& arguments, std::string_view part) {
    return llvm::StringRef(project.scan(arguments).output).count(part);
  };
  constexpr std::string_view kNote = "remove this include of src/b/b.h";
  EXPECT_EQ(count({}, kNote), 5);
  EXPECT_EQ(count({}, "(5 of 7; --whole-cut lists all)"), 1);
  EXPECT_EQ(count({"--whole-cut"}, kNote), 7);
  EXPECT_EQ(count({"--format", "json"}, kNote), 7);
  EXPECT_EQ(count({"--format", "json", "--whole-cut"}, kNote), 7);
  EXPECT_EQ(count({"--format", "json"}, R"("to": "src/b/b.h")"), 7);
}

std::string commented(std::string_view macro) {
  return concat("#ifndef ", macro, "\n#define ", macro, "\nint f();\n#endif // ", macro, '\n');
}

/// The project passes the pack. Each fault is a file's new text, and the rule that it breaks.
void testPack(std::string_view pack, const Files& files,
              const std::vector<std::tuple<std::string, std::string, std::string>>& faults) {
  const StyledProject project(concat("extends: [", pack, ']'), files, "-I. -Isrc -Iinclude");
  const ProcessResult clean = project.scan();
  EXPECT_EQ(clean.output + clean.failure, "") << clean.errors;
  for (const auto& [file, text, rule] : faults) {
    const std::string original = project.read(file);
    project.write(file, text);
    EXPECT_THAT(project.scan().output, testing::ContainsRegex(concat("error: .*\\[", rule, ']')));
    project.write(file, original);
  }
}

TEST(Packs, BitcoinCore) {
  testPack("bitcoin-core",
           {{"src/net/a.h", commented("BITCOIN_NET_A_H")},
            {"src/net/a.cpp", "#include <b.h>\n"},
            {"src/b.h", commented("BITCOIN_B_H")},
            {"src/b.cpp", ""},
            {"src/leveldb/db.h", guarded("DB")}},
           {{"src/b.cpp", "#ifdef WIN32\n#include <net/a.h>\n#endif\n", "no-circular-dependencies"},
            {"src/b.cpp", "#include \"b.h\"\n", "include-style"},
            {"src/b.h", guarded("BITCOIN_B_H"), "guard-name"}});
}

TEST(Packs, Google) {
  testPack("google",
           {{"base/log.h", commented("BASE_LOG_H_")}, {"base/log.cc", "#include \"base/log.h\"\n"}},
           {{"base/log.cc", "#include \"log.h\"\n", "include-style"},
            {"base/log.cc", "#include <new>\n#include \"base/log.h\"\n", "own-header-first"},
            {"base/log.h", "#pragma once\n", "guard-name"}});
}

TEST(Packs, Llvm) {
  testPack(
      "llvm",
      {{"include/llvm/IR/Use.h", guarded("LLVM_IR_USE_H")},
       {"lib/IR/Impl.h", guarded("LLVM_LIB_IR_IMPL_H")},
       {"lib/IR/Use.cpp", "#include \"llvm/IR/Use.h\"\n#include \"Impl.h\"\n"}},
      {{"lib/IR/Use.cpp", "#include \"Impl.h\"\n#include \"llvm/IR/Use.h\"\n", "own-header-first"},
       {"lib/IR/Use.cpp", "#include <iostream>\n", "no-iostream"},
       {"lib/IR/Impl.h", guarded("LLVM_IR_IMPL_H"), "guard-name"}});
}

TEST(Packs, ACheckKeepsTheKeysThatAreNotGivenAgain) {
  const StyledProject project("extends: [google]\nchecks: {guard-name: warning}",
                              {{"a.h", commented("A")}, {"b.cpp", ""}});
  EXPECT_THAT(project.scan().output,
              HasSubstr("warning: the include guard is 'A'; name it 'A_H_'"));
}

TEST(Manual, EachReplacementForALintScriptFindsItsFault) {
  const Files files = {{"src/config.h", ""},
                       {"src/lib/a/a.h", "#include <iostream>\n"},
                       {"src/lib/a/a.cpp", "#include \"test/b/b.h\"\n#include \"a.h\"\n"},
                       {"src/test/b/b.h", ""},
                       {"src/test/b/b.cpp", "#include <lib/a/a.h>\n"}};
  int examples = 0;
  for (const auto& [language, text] : readManualPage("docs/replacing-a-lint-script.md").blocks) {
    if (language != "yaml") continue;
    const ProcessResult result = StyledProject(text, files).scan();
    EXPECT_THAT(result.output, HasSubstr("error: ")) << text << result.errors;
    EXPECT_THAT(result.errors, Not(HasSubstr("layerlint.yaml"))) << text;
    ++examples;
  }
  EXPECT_EQ(examples, 6);
}

}  // namespace
}  // namespace layerlint::test
