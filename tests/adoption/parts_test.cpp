// Rules files that teams own.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <utility>

#include "config/parts.h"
#include "lsp/editor.h"
#include "support/ends.h"
#include "support/error.h"
#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;

class Parts : public testing::Test {
 protected:
  Parts() { setTop("src/*/layers.yaml"); }

  void setTop(std::string_view parts, std::string_view more = {}) const {
    project_.write("layerlint.yaml", concat(R"(version: 1
settings: {no-build: {include: src}, doxygen: off}
layers: {gui: src/gui/**}
rules: [{name: top, forbid: {from: gui, to: <thread>}}]
parts: )",
                                            parts, '\n', more));
  }

  void setPart(std::string_view team, std::string_view text) const {
    project_.write(concat("src/", team, "/layers.yaml"), concat("version: 1\n", text));
  }

  Project project_{{{"src/net/wire/w.cpp", "#include <gui/g.h>\n#include <gui/g.h>\n"},
                    {"src/db/d.cpp", "#include <gui/g.h>\n#include <gui/g.h>\n"},
                    {"src/gui/g.h", "#pragma once\n"}}};
};

TEST(PartTerms, StartAtTheirFolder) {
  const std::pair<const char*, const char*> cases[] = {{"wire/**", "src/net/wire/**"},
                                                       {"**/*.h", "src/net/**/*.h"},
                                                       {"./", "src/net/"},
                                                       {".", "src/net/"},
                                                       {"../db/**", "src/db/**"},
                                                       {"..\\db\\", "src/db/"},
                                                       {"/tests/**", "tests/**"},
                                                       {"/tests", "./tests"},
                                                       {"! x.h", "src/net/x.h"},
                                                       {"gui", "gui"},
                                                       {"<boost/**>", "<boost/**>"},
                                                       {"target:a.b", "target:a.b"}};
  for (const auto& [written, meant] : cases) {
    EXPECT_EQ(parsePartTerm(written, "src/net", {}).text, meant);
  }
  EXPECT_TRUE(parsePartTerm("!./", "src/net", {}).negated);
  EXPECT_TRUE(parsePartTerm("*.h", "src/{odd}", {}).glob.capture().empty());
  EXPECT_THROW(parsePartTerm("../../../x", "src/net", {}), Error);
}

TEST_F(Parts, SayWhereTheirGlobsStart) {
  setPart("db", "rules: [{name: db, forbid: {from: src/db/d.cpp, to: gui}}]");
  EXPECT_THAT(project_.run(), Ends(2, "globs start at this part's folder, or with a leading /"));
}

TEST_F(Parts, AddRulesAndRaiseChecksInTheirFolder) {
  setPart("net", "layers: {wire: wire/**}\nrules: [{name: low, forbid: {from: wire, to: gui}}]\n");
  EXPECT_THAT(project_.run(), Ends(1, "src/net/wire/w.cpp:1:10: error: 'wire' must not reach"));
  setPart("net", "checks: {duplicate-include: error}");
  const ProcessResult result = project_.run();
  EXPECT_THAT(result, Ends(1, "1 error, 0 warnings"));
  EXPECT_THAT(result.output, testing::StartsWith("src/net/wire/w.cpp:2:"));
  for (const char* files : {"src/db/", "'!src/net/**'"}) {
    setTop("src/*/layers.yaml", concat("checks: {duplicate-include: {files: ", files, "}}"));
    EXPECT_THAT(project_.run(), Ends(1, "1 error, 1 warning"));
  }
}

TEST_F(Parts, CannotWeakenAnything) {
  setPart("db", "layers: {db: ./}\nrules: [{name: db-alone, forbid: {from: db, to: ../net/}}]");
  const std::pair<const char*, const char*> cases[] = {
      {"rules: [{name: top, severity: off}]", "the rule 'top' is already in layerlint.yaml:4"},
      {"rules: [{name: db-alone, acyclic: {in: ./}}]", "is already in src/db/layers.yaml:3"},
      {"layers: {gui: wire/**}", "the layer 'gui' is already in layerlint.yaml:3"},
      {"layers: {all: [db, ./]}", "the layer 'db' is for src/db/layers.yaml alone"},
      {"exclude: ./", "move 'exclude' to layerlint.yaml"},
      {"inactive: off", "move 'inactive' to layerlint.yaml"},
      {"checks: {missing-guard: off}", "cannot lower or turn off"},
      {"checks: {incomplete-scan: warning}", "cannot lower or turn off"},
      {"checks: {missing-guard: {files: wire/**}}", "can only give a check a severity"},
      {"layers: {wire: wyre/**}", "did you mean '/src/net/wire/**'?"},
      {"layers: {wire: [}", "error"}};
  for (const auto& [text, message] : cases) {
    setPart("net", text);
    const ProcessResult result = project_.run();
    EXPECT_THAT(result, Ends(2, message));
    EXPECT_THAT(result.errors, testing::StartsWith("src/net/layers.yaml:2:"));
  }
  setPart("net", "");
  setTop("src/*/layers.yaml", "exclude: db");
  EXPECT_THAT(project_.run(), Ends(2, "the layer 'db' is for src/db/layers.yaml alone"));
}

TEST_F(Parts, AreFoundByTheirGlobs) {
  EXPECT_THAT(project_.run(),
              Ends(2, "yaml:5:8: error: 'src/*/layers.yaml' matches no rules file"));
  setTop("{files: src/*/layers.yaml, optional: true}");
  EXPECT_THAT(project_.run(), Ends(0, "0 errors"));

  project_.write("src/net/wire/layerlint.yaml", "rules: [{name: w, forbid: {from: ./, to: gui}}]");
  for (const char* name : {"out/CMakeCache.txt", "out/x/layerlint.yaml", ".git/layerlint.yaml",
                           "old/layerlint.yaml"}) {
    project_.write(name, "{");
  }
  setTop("['**/layerlint.yaml', '!old/**']");
  EXPECT_THAT(runProcess({.arguments = {buildPath("bin/layerlint")},
                          .folder = project_.path("src/net/wire")}),
              Ends(1, "'src/net/wire/' must not reach 'gui'"));
}

TEST_F(Parts, AreComparedWithTheGitBase) {
  setPart("db", "rules: [{name: old, acyclic: {in: ./}}]");
  project_.tool({"git", "init", "-q"});
  project_.tool({"git", "add", "."});
  project_.tool({"git", "-c", "user.name=t", "-c", "user.email=t@test", "commit", "-qm", "Start"});
  project_.remove("src/db/layers.yaml");
  setPart("net", "rules: [{name: new, acyclic: {in: ./}}]");
  project_.tool({"git", "add", "."});
  EXPECT_THAT(project_.run({"diff", "HEAD"}), Ends(0, "the rule 'old' is removed"));
}

TEST_F(Parts, AreFollowedAsTheyAreTyped) {
  setPart("db", "");
  Editor editor(project_, {});
  editor.start().open("src/db/d.cpp");
  editor.client.open(editor.uri("src/db/layers.yaml"),
                     "version: 1\nrules: [{name: db, forbid: {from: ./, to: gui}}]\n");
  editor.awaitMarks("src/db/d.cpp", {"0:9-0:18 db", "1:9-1:18 db"});
  EXPECT_THAT(textOf(editor.edit("src/db/layers.yaml", 1, 2, "exclude: ./\n")),
              HasSubstr("a part can only add"));
}

}  // namespace
}  // namespace layerlint::test
