#include "diff/git_project.h"
#include "explore/diff_formats.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// A branch that makes `util` and `ui` need each other, and mends the old finding.
class Review : public testing::Test {
 protected:
  Review() {
    project_.branch();
    project_.write("util/log.h", "#pragma once\n#include \"ui/menu.h\"\nvoid log();\n");
    project_.write("core/old.cpp", "");
  }

  std::string base() const { return project_.git({"rev-parse", "main"}).substr(0, 10); }

  const GitProject project_{{{"ui/menu.h", concat("#pragma once\n#include \"util/log.h\"\n//",
                                                  std::string(961, '-'), '\n')}}};
};

TEST_F(Review, AsText) {
  const ProcessResult result = project_.diff();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_EQ(
      result.output,
      concat(
          "2 files differ from main (", base(),
          R"(): 1 new error, 1 finding fixed, 1 dependency added, 1 dependency removed, 1 cycle made.

New findings:
util/log.h:2:10: error: 'core' must not reach 'ui': ends at ui/menu.h; this include puts 2 files at fault [core-not-ui]
core/a.cpp:1:10: note: the chain starts here, where core/a.cpp includes util/log.h
util/log.h:2:10: note: which includes ui/menu.h
util/log.h:2:10: note: the files at fault are core/a.cpp and core/b.cpp

Fixed findings:
  core/old.cpp:2: error: 'core' must not reach 'ui': ends at ui/window.h [core-not-ui]

New dependencies between layers:
  util -> ui: util/log.h:2 includes ui/menu.h

Removed dependencies between layers:
  core -> ui: core/old.cpp:2 includes ui/window.h

Cycles made:
  util -> ui -> util

)") + result.output.substr(result.output.find("The build reads")));
  EXPECT_THAT(
      result.output,
      testing::EndsWith("  +2.0 kB in 2 commands: util/log.h:2 includes ui/menu.h\n"
                        "  -31 B in 1 command: core/old.cpp:2 includes ui/window.h, in the base\n"
                        "The change rebuilds 3 of 3 sources.\n"));
}

TEST_F(Review, AsJsonAndMarkdownInOneRun) {
  const JsonOutput diff = project_.diffAsJson({"--report", "markdown=../review.md"});
  EXPECT_EQ(diff.text("version"), "1");
  EXPECT_THAT(diff.rows("findings.new", {"file", "line", "files"}),
              ElementsAre(R"(util/log.h 2 ["core/a.cpp","core/b.cpp"])"));
  EXPECT_THAT(diff.rows("edges.added", {"from", "to", "first.from", "first.line"}),
              ElementsAre("util ui util/log.h 2"));
  EXPECT_EQ(diff.text("cycles.made"), R"([["util","ui"]])");
  EXPECT_EQ(diff.text("bytes.after"),
            JsonOutput(project_.scan({"cost", "--format", "json"})).text("bytes"));
  EXPECT_THAT(project_.read("../review.md"), HasSubstr(R"(
```mermaid
flowchart TD
  n0["util"]
  n1["ui"]
  n2["core"]
  n0 -->|"1"| n1
  n2 -.->|"1"| n1
  linkStyle 0 stroke:red,stroke-width:2px
```
)"));
}

TEST_F(Review, TheWayBackBreaksTheCycle) {
  project_.commit();
  project_.git({"branch", "--force", "main"});
  project_.write("util/log.h", "#pragma once\n");
  const JsonOutput diff = project_.diffAsJson();
  EXPECT_EQ(diff.text("cycles.broken"), R"([["util","ui"]])");
  EXPECT_THAT(diff.rows("findings.fixed", {"file", "line"}), ElementsAre("util/log.h 2"));
  EXPECT_EQ(project_.diff().exitCode, 0);
}

TEST_F(Review, NeedsNoRulesAndGrowthIsAGate) {
  project_.remove("layerlint.yaml");
  const JsonOutput diff = project_.diffAsJson();
  EXPECT_EQ(diff.text("edges.between"), "folders");
  const double before = std::stod(diff.text("bytes.before"));
  const double growth = (std::stod(diff.text("bytes.after")) - before) * 100 / before;
  EXPECT_EQ(project_.diff({"--max-growth", std::to_string(growth + 0.01) + "%"}).exitCode, 0);
  const ProcessResult past = project_.diff({"--max-growth", std::to_string(growth - 0.01)});
  EXPECT_EQ(past.exitCode, 1);
  EXPECT_THAT(past.output, HasSubstr("past the limit"));
  for (const char* mistake : {"", "much", "nan", "2,5"}) {
    EXPECT_EQ(project_.diff({"--max-growth", mistake}).exitCode, 2) << mistake;
  }
}

TEST(ReviewOf, NewFindingsTakesTheSeverityThatIsAskedFor) {
  const GitProject project;
  project.branch();
  project.prepend("core/a.cpp", "#include \"ui/menu.h\"\n");
  const ProcessResult lenient = project.diff({"--warnings-only"});
  EXPECT_EQ(lenient.exitCode, 0);
  EXPECT_THAT(lenient.output, HasSubstr(": 1 new warning."));
  project.replace("layerlint.yaml", "to: ui}", "to: ui}, severity: warning");
  EXPECT_EQ(project.diff().exitCode, 0);
  const ProcessResult strict = project.diff({"--warnings-as-errors"});
  EXPECT_EQ(strict.exitCode, 1);
  EXPECT_THAT(strict.output, HasSubstr("core/a.cpp:1:10: error"));
  EXPECT_EQ(project.diff({"--warnings-as-errors", "--warnings-only"}).exitCode, 2);
}

TEST(ReviewOf, NothingOfNoteIsOneLine) {
  const GitProject project;
  project.branch();
  project.prepend("core/a.cpp", "// A comment.\n");
  const std::string text = project.diff({"--format", "markdown"}).output;
  EXPECT_THAT(text,
              testing::MatchesRegex("layerlint: nothing of note has changed since `main` "
                                    "\\([0-9a-f]+\\). The change rebuilds 1 of 3 sources.\n"));
}

TEST(ReviewOf, WeakerRulesSaysHow) {
  const GitProject project(Files{{"CMakeLists.txt", ""}});
  project.branch();
  project.write("CMakeLists.txt", "project(p)\n");
  project.write(
      "layerlint.yaml",
      "version: 1\nlayers: {core: core/**, ui: ui/w*, util: util/**}\nexclude: [core/b.cpp]\n"
      "checks: {missing-guard: off}\nrules:\n"
      "  - name: core-not-ui\n    forbid: {from: core, to: ui}\n    severity: warning\n"
      "    except: [{from: core/old.cpp, to: ui, reason: old}]\n");
  const JsonOutput diff = project.diffAsJson();
  EXPECT_THAT(diff.rows("settings", {"kind", "file"}),
              ElementsAre("rules layerlint.yaml", "build CMakeLists.txt"));
  const std::string text = project.diff({"--format", "markdown"}).output;
  for (const char* detail :
       {"the rule 'core-not-ui' goes from error to warning",
        "the check 'missing-guard' goes from warning to off",
        "has a new exception, from core/old.cpp to ui", "core/b.cpp is now excluded",
        "the layer 'ui' is now ui/w*", "`CMakeLists.txt` is changed"}) {
    EXPECT_THAT(text, HasSubstr(detail));
  }
}

TEST(ReviewOf, AnEditedRuleOrSettingNamesTheKeyAndBothValues) {
  const auto rule = [](const char* body) { return concat("rules: [{name: r, ", body, "}]"); };
  const std::string cases[][3] = {
      {rule("forbid: {from: [core, util], to: ui}"), rule("forbid: {from: util, to: ui}"),
       "'from' of the rule 'r' goes from [core, util] to util"},
      {rule("forbid: {from: core, to: ui}"), rule("forbid: {from: core, to: ui, direct: true}"),
       "'direct' of the rule 'r' goes from false to true"},
      {rule("forbid: {from: core, to: ui}"), rule("allow: {from: core, to: ui}"),
       "'kind' of the rule 'r' goes from forbid to allow"},
      {rule("order: [[ui, core], util]"), rule("order: [ui, core, util]"),
       "'order' of the rule 'r' goes from [[ui, core], util] to [ui, core, util]"},
      {rule("budget: {files: core, headers: 5}"), rule("budget: {files: core, headers: 50}"),
       "'headers' of the rule 'r' goes from 5 to 50"},
      {"", "checks: {missing-guard: {severity: warning, files: ui}}",
       "'files' of the check 'missing-guard' goes from all files to ui"},
      {"exclude: [core/**, '!core/a.cpp']", "exclude: [core/**]",
       "'exclude' no longer has !core/a.cpp"},
      {"", "settings: {doxygen: off}", "'settings.doxygen' goes from nothing to off"}};
  const std::string head = "version: 1\nlayers: {core: core/**, ui: ui/**, util: util/**}\n";
  const GitProject project;
  project.branch();
  for (const auto& [before, after, detail] : cases) {
    project.write("layerlint.yaml", concat(head, before, '\n'));
    project.commit();
    project.write("layerlint.yaml", concat(head, after, '\n'));
    EXPECT_THAT(project.scan({"diff", "HEAD"}).output, HasSubstr(detail));
    project.write("layerlint.yaml", concat(head, "# A comment.\n", before, '\n'));
    EXPECT_THAT(project.scan({"diff", "HEAD"}).output, HasSubstr("layerlint.yaml is changed\n"));
  }
}

TEST(ReviewOf, OddNamesKeepsThemText) {
  const GitProject project(Files{{"layerlint.yaml", "version: 1\n"}, {"a", ""}});
  project.branch();
  project.write("<b>@all `x` #1|\n# y/z.h", "#pragma once\n#include \"../ui/menu.h\"\n");
  const std::string text = project.diff({"--format", "markdown"}).output;
  EXPECT_THAT(text, HasSubstr("- `` <b>@all `x` #1|\\n# y `` -> `ui`: "));
  EXPECT_THAT(text, HasSubstr("n0[\"#60;b#62;@all #96;x#96; #35;1#124;#92;n#35; y\"]"));
  EXPECT_THAT(text, Not(HasSubstr("\n# y")));
}

TEST(ReviewOf, AHugeChangeFitsInAComment) {
  diff::Diff diff = {.base = "main", .commit = "0123456789ab", .groups = "layers"};
  for (int index = 0; index < 2000; ++index) {
    const std::string name = concat(index, std::string(3000, '`'));
    const diff::IncludeChange line = {name, name, {name, {1, 1}}};
    diff.findings.added.push_back({{.rule = name, .location = line.location, .message = name}});
    diff.addedEdges.push_back({name, "to" + name, 1, line, {name, "to" + name}});
  }
  diff.findings.fixed = diff.findings.added;
  diff.removedEdges = diff.addedEdges;
  const std::string text = explore::renderDiffAsMarkdown(diff, {});
  EXPECT_LE(text.size(), 65'536);
  EXPECT_THAT(text, HasSubstr("2,000 new errors"));
  EXPECT_THAT(text, HasSubstr("```mermaid"));
}

}  // namespace
}  // namespace layerlint::test
