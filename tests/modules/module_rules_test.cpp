#include <gmock/gmock.h>

#include "lsp/editor.h"
#include "modules/modular_project.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

const Files kUpwardImport = {{"low/low.cppm", "export module low;\nimport high.ui;\n"},
                             {"high/ui.cppm", "export module high.ui;\nimport :part;\n"},
                             {"high/part.cppm", "module high.ui:part;\n"},
                             {"high/ui.cpp", "module high.ui;\nimport low;\n"}};

std::string ruleOf(std::string_view rule) {
  return concat("rules: [{name: r, ", rule, "}]");
}

TEST(ModuleRules, EveryKindOfRuleTreatsAnImportAsAnEdge) {
  const std::pair<const char*, const char*> rules[] = {
      {"forbid: {from: low/**, to: high/**}", "must not reach 'high/**'"},
      {"forbid: {from: low/**, to: high/**, direct: true}", "must not import 'high/**'"},
      {"allow: {from: low/**, to: high/part.cppm}", "may import only itself"},
      {"order: [high/**, low/**]", "must not reach"},
      {"independent: [high/**, low/**]", "must not reach"},
      {"private: {files: high/**, visible-to: []}", "high/ui.cppm is private"},
      {"budget: {files: low/**, headers: 1}", "pulls in 2"},
      {"acyclic: {in: '**', by: folder}", "folders form a cycle"}};
  const ModularProject project(kUpwardImport);
  for (const auto& [rule, message] : rules) {
    project.write("layerlint.yaml", "version: 1\n" + ruleOf(rule));
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.exitCode, 1) << rule << result.errors;
    EXPECT_THAT(result.output, AllOf(HasSubstr("low/low.cppm:2:8: "), HasSubstr(message)));
  }
}

TEST(ModuleRules, AHeaderOfAnImportedModuleMeetsNoRequirement) {
  const ModularProject project(
      {{"config.h", "#pragma once\n"},
       {"m.cppm", "module;\n#include \"config.h\"\nexport module m;\n"},
       {"through.cpp", "import m;\n"},
       {"own.cpp", "import std;\n#include \"config.h\"\nimport m;\n"}},
      "rules: [{name: any, require: {files: '*.cpp', include: config.h, direct: false}},\n"
      "        {name: top, require: {files: own.cpp, include: config.h, first: true}},\n"
      "        {name: mod, require: {files: '*.cpp', include: 'module:m', first: true}}]");
  EXPECT_THAT(split(project.scan().output, '\n'),
              ElementsAre("own.cpp:3:8: error: m.cppm must be the first import [mod]",
                          "own.cpp:1:8: note: this import comes before it",
                          "through.cpp:1:1: error: through.cpp must include 'config.h' [any]"));
}

TEST(ModuleRules, ExceptionsAllowCommentsAndBaselinesSuppressAnImport) {
  const char* rule = "forbid: {from: low/**, to: high/**}";
  const ModularProject project(kUpwardImport, ruleOf(rule));
  project.scan({"baseline", "--baseline", "known"});
  EXPECT_THAT(project.scan({"--baseline", "known"}).errors, HasSubstr("1 in the baseline"));
  project.write("low/low.cppm",
                "export module low;\n// layerlint: allow r -- for now\nimport high.ui;\n");
  EXPECT_THAT(project.scan().errors, HasSubstr("0 errors, 0 warnings, 1 excused"));
  const ModularProject excepted(
      kUpwardImport,
      ruleOf(concat(rule, ", except: [{from: 'module:low', to: 'module:high.ui', reason: old}]")));
  EXPECT_THAT(excepted.scan().errors, HasSubstr("0 errors, 0 warnings, 1 excused"));
}

TEST(ModuleRules, AModuleSetHasEveryUnitOfTheModulesThatItNames) {
  const ModularProject project(kUpwardImport);
  const auto outsideOf = [&](std::string_view set) {
    project.write("layerlint.yaml", concat("version: 1\nlayers: {it: '", set,
                                           "'}\nchecks: {unlayered-file: error}\n"));
    std::string names;
    const std::string output = project.scan().output;
    for (const std::string_view line : split(output, '\n')) {
      names += concat(line.substr(0, line.find(':')), ' ');
    }
    return names;
  };
  EXPECT_EQ(outsideOf("module:high.ui"), "low/low.cppm ");
  EXPECT_EQ(outsideOf("module:high.*"), "low/low.cppm ");
  EXPECT_EQ(outsideOf("module:{low,high.ui}"), "");
  EXPECT_EQ(outsideOf("module:high.ui:part"), "high/ui.cpp high/ui.cppm low/low.cppm ");

  project.write("layerlint.yaml", "version: 1\n" + ruleOf("independent: 'module:{name}'"));
  EXPECT_THAT(project.scan().output, HasSubstr("(low) must not reach 'module:{name}' (high.ui)"));
}

TEST(ModuleRules, AMistypedModuleSetIsNamed) {
  const ModularProject project(kUpwardImport,
                               ruleOf("forbid: {from: low/**, to: 'module:high.iu'}"));
  EXPECT_THAT(project.scan().errors, HasSubstr("did you mean 'module:high.ui'?"));
  project.write("layerlint.yaml", "version: 1\nlayers:\n  ui:\n    - module: high.ui\n");
  EXPECT_THAT(project.scan().errors, HasSubstr("write module:NAME without a space"));
}

TEST(ModuleRules, OnlyTheStandardModulesNeedNoProvider) {
  const ModularProject project(Files{{"u.cpp", "import std;\nimport std.compat;\nimport fmt;\n"}},
                               ruleOf("forbid: {from: u.cpp, to: ['module:std', 'module:boost']}"));
  const ProcessResult result = project.scan();
  EXPECT_THAT(split(result.output, '\n'),
              ElementsAre(AllOf(StartsWith("u.cpp:1:8: error: "), HasSubstr("ends at module:std")),
                          AllOf(StartsWith("u.cpp:3:8: warning: no file provides the module 'fmt'"),
                                HasSubstr("[unresolved-include]"))));
  EXPECT_THAT(result.errors, HasSubstr("3 imports (1 unresolved)"));
}

TEST(ModuleRules, TwoProvidersAreNamedAndNeitherIsGuessed) {
  const ModularProject project({{"a/m.cppm", "export module m;\n"},
                                {"b/m.cppm", "export module m;\n"},
                                {"a/u.cpp", "import m;\n"}},
                               ruleOf("forbid: {from: a/u.cpp, to: '**/m.cppm'}"));
  EXPECT_THAT(split(project.scan().output, '\n'),
              ElementsAre(StartsWith(
                  "a/u.cpp:1:8: warning: a/m.cppm and b/m.cppm each provide the module 'm'")));
}

TEST(ModuleRules, EachConfigurationImportsTheProviderThatItCompiles) {
  ModularProject project({{"posix/m.cppm", "export module m;\n"}, {"u.cpp", "import m;\n"}},
                         ruleOf("forbid: {from: u.cpp, to: win/**}"));
  project.write("win/m.cppm", "export module m;\n");
  EXPECT_EQ(project.scan({"-p", "build"}).output, "");
  project.build("win/m.cppm", "", "other");
  project.build("u.cpp", "", "other");
  EXPECT_THAT(project.scan({"-p", "build", "-p", "other"}).output,
              AllOf(StartsWith("u.cpp:1:8: error: "), HasSubstr("only in configuration other")));
}

TEST(ModuleRules, AnImportedModulesOwnFlagsDecideTheRestOfAChain) {
  for (const bool isInModule : {true, false}) {
    ModularProject project(
        {{"util.h", "#pragma once\n#ifdef GPU\n#include \"gpu.h\"\n#endif\n"}, {"gpu.h", ""}},
        "rules: [{name: r, forbid: {from: u.cpp, to: gpu.h}},\n"
        "        {name: b, budget: {files: u.cpp, headers: 2}}]");
    project.add("m.cppm", "module;\n#include \"util.h\"\nexport module m;\n",
                isInModule ? "-DGPU" : "");
    project.add("u.cpp", "import m;\n", isInModule ? "" : "-DGPU");
    project.add("v.cpp", "#include \"util.h\"\n", isInModule ? "" : "-DGPU");
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.exitCode, isInModule ? 1 : 0);
    EXPECT_EQ(result.output.find("(inactive: #ifdef GPU") != npos, !isInModule) << result.output;
    EXPECT_EQ(result.output.find("pulls in 3") != npos, isInModule) << result.output;
  }
}

TEST(ModuleRules, ACycleOfImportsIsShownWithItsLines) {
  ModularProject project(Files{{"h.h", "#pragma once\n#ifdef B\nimport a;\n#endif\n"},
                               {"g.h", "#pragma once\n#ifdef A\nimport b;\n#endif\n"},
                               {"u.cpp", "#include \"h.h\"\n#include \"g.h\"\n"}},
                         "checks: {include-cycle: error}");
  project.add("a.cppm", "module;\n#include \"g.h\"\nexport module a;\n", "-DA");
  project.add("b.cppm", "module;\n#include \"h.h\"\nexport module b;\n", "-DB");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output, AllOf(HasSubstr("a.cppm -> g.h -> b.cppm -> h.h -> a.cppm"),
                                   HasSubstr("g.h:3:8: note: which imports b.cppm"),
                                   HasSubstr("h.h:3:8: note: which imports a.cppm")));
}

TEST(ModuleRules, ACycleOfImportsIsLeftToTheCheckForCycles) {
  const Files cycle = {{"a.cppm", "export module a;\nimport b;\n"},
                       {"b.cppm", "export module b;\nimport a;\n"}};
  EXPECT_EQ(ModularProject(cycle).scan().output, "");
  EXPECT_THAT(ModularProject(cycle, "extends: [hygiene]").scan().output,
              HasSubstr("a.cppm -> b.cppm -> a.cppm"));
}

TEST(ModuleRules, UntangleDoesNotTakeAModuleForAHeaderThatCouldMove) {
  ModularProject project(Files{{"u.cpp", "import m;\n"}},
                         ruleOf("forbid: {from: u.cpp, to: 'module:m'}"));
  project.write("m.cppm", "export module m;\n");
  EXPECT_THAT(project.scan({"untangle"}).output,
              AllOf(StartsWith("u.cpp:1:8: needed"), HasSubstr("follows no import")));
}

TEST(ModuleRules, TheChecksOfIncludeLinesLeaveImportsAloneAndFixesLeaveThemIntact) {
  const std::string rest = "export module n;\nimport m;\nimport m;\n";
  const ModularProject project(
      {{"m.cppm", "export module m;\n"},
       {"unit.h", "int f();\n"},
       {"d/u.cpp", "import \"../unit.h\";\n"},
       {"h.h", "#pragma once\n"},
       {"d/n.cppm", "module;\n#include \"h.h\"\n#include \"h.h\"\n" + rest}},
      "extends: [hygiene]");
  EXPECT_THAT(split(project.scan().output, '\n'),
              ElementsAre(HasSubstr("[duplicate-include]"), HasSubstr("first included here")));
  const ProcessResult fixed = project.scan({"--fix"});
  EXPECT_EQ(project.read("d/n.cppm"), "module;\n#include \"h.h\"\n" + rest) << fixed.errors;
}

TEST(ModuleRules, AnImportIsNoCodeThatAGuardProtects) {
  const std::string once = "#pragma once\n#ifndef HAS_STD\n#define HAS_STD\nimport std;\n#endif\n";
  const ModularProject project({{"a.h", once + "struct A {};\n"},
                                {"b.h", once + "struct B {};\n"},
                                {"c.h", "import std;\n#ifndef C_H\n#define C_H\nint c;\n#endif\n"},
                                {"d.h", "import std;\nstruct D {};\n"},
                                {"u.cpp", "#include \"a.h\"\n#include \"d.h\"\n"}});
  EXPECT_THAT(split(project.scan().output, '\n'),
              ElementsAre(AllOf(StartsWith("d.h:"), HasSubstr("[missing-guard]"))));
}

TEST(ModuleRules, TheDoctorDoesNotMissTheStandardModules) {
  const Project project(Files{{"u.cpp", "import std;\nimport absent;\n"}});
  EXPECT_THAT(project.run({"doctor", "--no-build"}).output,
              AllOf(HasSubstr("module:absent"), testing::Not(HasSubstr("module:std"))));
}

TEST(ModuleRules, TheChecksThatParseNameWhatTheyCannotJudge) {
  const ModularProject project({{"m.cppm", "export module m;\nexport struct S {};\n"},
                                {"h.h", "#pragma once\nimport m;\nS make();\n"},
                                {"u.cpp", "#include \"h.h\"\n"}},
                               "checks: {self-contained: error}");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors, AllOf(HasSubstr("1 header could not be judged"),
                                   HasSubstr("1 module unit"), HasSubstr("m.cppm")));
}

TEST(ModuleRules, AHeaderThatOnlyAModuleIncludesMustCompileAlone) {
  const ModularProject project(
      {{"s.h", "#pragma once\nstruct S {};\n"},
       {"h.h", "#pragma once\nS make();\n"},
       {"m.cppm", "module;\n#include \"s.h\"\n#include \"h.h\"\nexport module m;\nimport std;\n"}},
      "checks: {self-contained: error}");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(result.output, StartsWith("h.h:2:1: error: "));
}

TEST(ModuleRules, WhyAndGraphSayImportsAndCostCountsNoImportedText) {
  const ModularProject project(kUpwardImport);
  EXPECT_EQ(project.scan({"why", "module:low", "high/part.cppm"}).output,
            "low/low.cppm:2:8: imports high/ui.cppm\nhigh/ui.cppm:2:8: imports high/part.cppm\n");
  EXPECT_THAT(project.scan({"why", "--all", "low", "high"}).errors,
              HasSubstr("1 import would have to go"));
  EXPECT_THAT(project.scan({"graph", "--format", "json"}).output,
              HasSubstr(R"({"from":"low/low.cppm","to":"high/ui.cppm","line":2,"kind":"import")"));
  std::size_t bytes = 0;
  for (const auto& [name, text] : kUpwardImport) bytes += text.size();
  EXPECT_THAT(project.scan({"cost", "--format", "json"}).output,
              HasSubstr(concat("\"sources\":4,\"bytes\":", bytes, ',')));
}

TEST(ModuleRules, TheReportSaysImports) {
  const ModularProject project(kUpwardImport, ruleOf("forbid: {from: low/**, to: high/**}"));
  project.scan({"graph", "--format", "html", "-o", "imports.html"});
  project.tool({"node", sourcePath("tests/explore/imports_page_test.js")});
}

TEST(ModuleRules, AnEditorMarksAnImportAsItIsTyped) {
  const ModularProject project(
      {{"core/a.cppm", "export module a;\n"}, {"ui/window.cppm", "export module window;\n"}},
      "rules: [{name: r, forbid: {from: core/**, to: ui/**}}]");
  Editor editor(project);
  EXPECT_THAT(marksOf(editor.start().open("core/a.cppm")), IsEmpty());
  EXPECT_THAT(marksOf(editor.edit("core/a.cppm", 1, 1, "import window;\n")),
              ElementsAre("1:7-1:13 r"));
  EXPECT_THAT(textOf(editor.ask("hover", "core/a.cppm", 1)),
              AllOf(HasSubstr("ui/window.cppm"), Not(HasSubstr("Brings"))));
  EXPECT_THAT(textOf(editor.ask("codeAction", "core/a.cppm", 1)),
              AllOf(HasSubstr("Remove this import"), HasSubstr("Allow 'r' here")));
}

}  // namespace
}  // namespace layerlint::test
