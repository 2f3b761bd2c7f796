// init, why, graph and cost, run as a user runs them.
#include <gmock/gmock.h>

#include "support/cmake_project.h"
#include "support/ends.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kRules = R"(version: 1
layers: {ui: ui/**, db: db/**, util: util/**}
rules:
  - {name: ui-not-db, forbid: {from: ui, to: db}, reason: "</script><script>alert(1)</script><!--"}
)";

/// The UI reaches the database twice: directly, and through util/format.h.
class Explore : public testing::Test {
 protected:
  Explore() {
    project_.compile("ui/list.cpp", "-I.");
    project_.compile("ui/main.cpp", "-I.");
  }

  void writeRules(std::string_view more = {}) const {
    project_.write("layerlint.yaml", concat(kRules, more));
  }
  void breakTheScan() { project_.compile("ui/gone.cpp"); }

  Project project_{
      {{"ui/list.cpp", "#include \"util/format.h\"\n#include \"util/text.h\"\n"},
       {"ui/main.cpp", "#include \"db/row.h\"\n#ifdef _WIN32\n#include \"win/w.h\"\n#endif\n"},
       {"util/format.h", "#pragma once\n#include \"db/row.h\"\n"},
       {"util/text.h", "#pragma once\n"},
       {"win/w.h", "#pragma once\n"},
       {"db/row.h", "#pragma once\n" + std::string(987, '\n')}}};
};

TEST_F(Explore, WhyPrintsTheShortestChainWithoutRules) {
  const ProcessResult result = project_.scan({"why", "--root", ".", "ui/list.cpp", "db/**"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_EQ(result.output,
            "ui/list.cpp:1:10: includes util/format.h\nutil/format.h:2:10: includes db/row.h\n");
  EXPECT_EQ(project_.scan({"why", "ui", "win"}).output,
            "ui/main.cpp:3:10: includes win/w.h (inactive: #ifdef _WIN32)\n");
  EXPECT_THAT(project_.scan({"why", project_.path("ui/main.cpp"), "./db/row.h"}),
              Ends(0, "ui/main.cpp:1:10: includes db/row.h"));
}

TEST_F(Explore, WhyListsAllThatWouldHaveToGo) {
  writeRules();
  EXPECT_EQ(project_.scan({"why", "--all", "ui", "db"}).output,
            "ui/list.cpp:1:10: includes util/format.h, which leads to db/row.h\n"
            "ui/main.cpp:1:10: includes db/row.h\n");
}

TEST_F(Explore, WhySaysNoOnlyAfterAWholeScan) {
  writeRules("checks: {incomplete-scan: warning}\n");
  EXPECT_THAT(project_.scan({"why", "db", "ui"}), Ends(1, "no chain of includes"));
  EXPECT_THAT(project_.scan({"why", "utl", "ui"}), Ends(2, "did you mean 'util'?"));
  EXPECT_THAT(project_.scan({"why", "ui", "db/rwo.h"}), Ends(2, "did you mean 'db/row.h'?"));
  breakTheScan();
  EXPECT_THAT(project_.scan({"why", "db", "ui"}), Ends(2, "ui/gone.cpp"));
  EXPECT_THAT(project_.scan({"why", "ui", "db"}), Ends(0, "ui/gone.cpp"));
}

TEST_F(Explore, AGapIsExit2UnlessTheRulesLowerIt) {
  breakTheScan();
  EXPECT_THAT(project_.scan({"init"}), Ends(2, "no file was written"));
  EXPECT_THAT(project_.scan({"init", "-o", "-"}), Ends(2, "version: 1"));
  EXPECT_FALSE(isRegularFile(project_.path("layerlint.yaml")));
  for (const Arguments& command : {Arguments{"graph"}, {"graph", "--format", "dot"}, {"cost"}}) {
    writeRules();
    EXPECT_THAT(project_.scan(command), Ends(2, "[incomplete-scan]"));
    writeRules("checks: {incomplete-scan: warning}\n");
    EXPECT_THAT(project_.scan(command), Ends(0, "[incomplete-scan]"));
  }
}

TEST_F(Explore, GraphPrintsJsonAroundAFocus) {
  EXPECT_EQ(project_.run({"graph", "--focus", "util/format.h"}).output, R"({"version":1,
"files":[
{"path":"db/row.h"},
{"path":"ui/list.cpp"},
{"path":"util/format.h"}
],
"includes":[
{"from":"ui/list.cpp","to":"util/format.h","line":1,"seen_by":["compiler","doxygen"]},
{"from":"util/format.h","to":"db/row.h","line":2,"seen_by":["compiler","doxygen"]}
]}
)");
}

TEST_F(Explore, GraphCountsIncludesAndPaintsViolations) {
  writeRules();
  EXPECT_EQ(project_.scan({"graph", "--format", "mermaid", "--by", "layer"}).output,
            R"m(flowchart TD
  n0["(no layer)"]
  n1["db"]
  n2["ui"]
  n3["util"]
  n2 -.->|"1"| n0
  n2 -->|"1"| n1
  n2 -->|"2 (1 at fault)"| n3
  n3 -->|"1"| n1
  linkStyle 1,2,3 stroke:red,stroke-width:2px
)m");
  EXPECT_THAT(project_.scan({"graph", "--by", "folder"}),
              Ends(0, R"({"from":"ui","to":"util","includes":2,"violations":1})"));
  EXPECT_THAT(project_.scan({"graph", "--format", "dot"}), Ends(0, "color=red"));
  ASSERT_THAT(project_.scan({"baseline", "--baseline", "known"}), Ends(0, ""));
  EXPECT_THAT(project_.scan({"graph", "--format", "dot", "--baseline", "known"}).output,
              Not(HasSubstr("color=red")));
}

TEST_F(Explore, GraphRefusesWhatItCannotDo) {
  EXPECT_THAT(project_.scan({"graph", "--by", "layer"}), Ends(2, "layerlint init"));
  EXPECT_THAT(project_.scan({"graph", "--depth", "1"}), Ends(2, "--by folder"));
  EXPECT_THAT(project_.scan({"graph", "-o", "db/row.h"}), Ends(2, "is an input"));
}

TEST_F(Explore, DotDrawsOddNamesAsTheyAre) {
  project_.write("odd/\"\\N&amp;<b>\xE9.h", "");
  ASSERT_THAT(project_.scan({"graph", "--format", "dot", "-o", "graph.dot"}), Ends(0, ""));
  const ProcessResult drawn = project_.tool({"dot", "-Tsvg", "graph.dot"});
  EXPECT_THAT(drawn.output, HasSubstr(">odd/&quot;\\N&amp;amp;&lt;b&gt;"));
  EXPECT_EQ(drawn.errors, "");
  EXPECT_THAT(project_.scan({"graph", "--format", "mermaid"}).output,
              HasSubstr("odd/#34;#92;N#38;amp#59;#60;b#62;"));
}

TEST_F(Explore, CostRanksHeadersAndIncludes) {
  EXPECT_EQ(project_.scan({"cost", "--top", "1"}).output,
            "The build reads 2.2 kB for 2 sources.\n\n"
            "Headers, by the sources that are rebuilt when one changes:\n"
            "  sources     bytes  header\n"
            "        2    2.0 kB  db/row.h\n\n"
            "Includes, by the bytes that nothing else brings in:\n"
            "  sources     bytes  include\n"
            "        1    1.0 kB  ui/list.cpp:1:10: util/format.h\n");
  const std::string json = project_.scan({"cost", "--format", "json", "util"}).output;
  EXPECT_THAT(json, HasSubstr(R"({"path":"util/format.h","sources":1,"bytes":1033})"));
  EXPECT_THAT(json, Not(HasSubstr("ui/")));
}

TEST_F(Explore, InitWritesRulesThatPassAndThenCatchAnInclude) {
  project_.write("../layerlint.yaml", "another project's: {");
  project_.write("CMakeLists.txt", "");
  EXPECT_THAT(project_.run({"init"}), Ends(0, "layerlint_add_target(layers RULES layerlint.yaml)"));
  const std::string rules = project_.read("layerlint.yaml");
  EXPECT_THAT(rules, HasSubstr("\n  unlayered-file: warning\n"));
  EXPECT_THAT(project_.run(), Ends(0, "0 errors, 0 warnings"));
  project_.write("db/row.h", "#pragma once\n#include \"util/text.h\"\n");
  EXPECT_THAT(project_.scan(), Ends(1, "db/row.h:2:10: error: 'db' must not reach 'util'"));
  EXPECT_THAT(project_.scan({"init"}), Ends(2, "init replaces nothing"));
  EXPECT_EQ(project_.read("layerlint.yaml"), rules);
}

TEST_F(Explore, InitPutsManyIncludesInABaseline) {
  for (int file = 0; file < 40; ++file) {
    project_.write(concat("db/", file, ".cpp"), "#include \"util/text.h\"\n");
    project_.write(concat("util/", file, ".cpp"), "#include \"db/row.h\"\n");
  }
  project_.write("CMakeLists.txt", "");
  project_.write("layerlint.baseline", "mine");
  EXPECT_THAT(project_.scan({"init"}), Ends(2, "init replaces nothing"));
  EXPECT_EQ(project_.read("layerlint.baseline"), "mine");
  project_.remove("layerlint.baseline");
  const ProcessResult result = project_.scan({"init"});
  EXPECT_THAT(result, Ends(0, "40 includes, listed in layerlint.baseline"));
  EXPECT_THAT(result.output, HasSubstr("BASELINE layerlint.baseline)"));
  EXPECT_THAT(project_.run(), Ends(0, "40 in the baseline"));
}

TEST(InitWithCMake, CutsAFolderByItsTargets) {
  const CMakeProject project({{"main.cpp", "#include \"net.h\"\n"},
                              {"net.cpp", "#include \"net.h\"\n"},
                              {"net.h", "#pragma once\n"}});
  project.describe(
      "add_library(net net.cpp net.h)\nadd_executable(app main.cpp)\n"
      "target_link_libraries(app net)\nlayerlint_add_target(layers DOXYGEN off)");
  project.configure();
  ASSERT_THAT(project.scan({"init"}), Ends(0, "2 layers"));
  EXPECT_THAT(project.read("layerlint.yaml"),
              HasSubstr("  app: \"target:app\"\n  net: \"target:net\"\n"));
  EXPECT_THAT(project.build("layers"), Ends(0, "0 errors"));
}

TEST(GraphViews, ShowTheSameIncludes) {
  const Project project(
      Files{{"a/a.cpp", "#ifdef WITH_B\n#include \"../b/b.h\"\n#endif\n"}, {"b/b.h", ""}});
  EXPECT_THAT(
      project.scan({"graph", "--header-only"}).output,
      HasSubstr(R"({"from":"a/a.cpp","to":"b/b.h","line":2,"seen_by":[],"inactive":true})"));
  EXPECT_THAT(project.scan({"graph", "--header-only", "--by", "folder"}).output,
              HasSubstr(R"({"from":"a","to":"b","includes":1,)"));
}

}  // namespace
}  // namespace layerlint::test
