#include <gmock/gmock.h>

#include "config/rules.h"
#include "support/error.h"
#include "support/files.h"
#include "support/places.h"
#include "support/project.h"
#include "support/sketch.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr char kPath[] = "/rules/main.yaml";

/// "3:5: message" for each mistake.
std::string mistakesIn(const std::string& text, Overlays others = {}) {
  others[kPath] = text;
  std::string mistakes;
  try {
    loadRules(kPath, others);
  } catch (const Error& error) {
    for (const auto& [location, message] : error.problems()) {
      mistakes +=
          concat(location.position.line, ':', location.position.column, ": ", message, '\n');
    }
  }
  return mistakes;
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

TEST(Glob, Matches) {
  const std::tuple<const char*, const char*, const char*> rows[] = {
      {"src/**", "src/a/b.h", "srcs/b.h"},
      {"src/*.h", "src/b.h", "src/a/b.h"},
      {"**/test/**", "test/a.h", "src/test"},
      {"src/**/b.h", "src/b.h", "src/ab.h"},
      {"src/**.h", "src/a/b.h", "src/a/b.hpp"},
      {"*.{h,hpp}", "a.hpp", "a.hp"},
      {"{src,lib/{a,b}}/*", "lib/b/x", "lib/c/x"},
      {"caf?.h", "café.h", "caf.h"},
      {"src/core", "src/core/a.h", "src/core.h"},
      {".\\src\\", "src/a.h", "src"},
      {"c++/[x] y/*", "c++/[x] y/a", "c++/x y/a"},
      {"libs/{m}/include/{m}/**", "libs/a/include/a/x.h", "libs/a/include/b/x.h"},
  };
  for (const auto& [glob, match, miss] : rows) {
    EXPECT_TRUE(Glob(glob).matches(match)) << glob;
    EXPECT_THAT(match, StartsWith(Glob(glob).prefix()));
    EXPECT_FALSE(Glob(glob).matches(miss)) << glob;
  }
  EXPECT_FALSE(Glob("memory", Glob::Of::Spellings).matches("memory/pool.h"));
}

TEST(Glob, CapturesEveryNameThatFits) {
  EXPECT_THAT(Glob("src/{m}/**").namesIn("src/net/a/b.h"), ElementsAre("net"));
  EXPECT_THAT(Glob("src/{m}/**").namesIn("src/b.h"), ElementsAre());
  EXPECT_THAT(Glob("**/{m}/**").namesIn("src/net/b.h"), ElementsAre("net", "src"));
  EXPECT_THAT(Glob("lib{m}_*.{h,c}").namesIn("libnet_a_b.c"), ElementsAre("net"));
}

TEST(Glob, HasNoExponentialCase) {
  EXPECT_FALSE(Glob(repeated("*a", 100) + "b*").matches("b" + repeated("a", 250)));
  EXPECT_FALSE(Glob(repeated("**/a/", 100) + "a?").matches(repeated("a/", 1000) + "a"));
  EXPECT_THROW(Glob(repeated("{a,b}", 64)), Error);
  EXPECT_THROW(Glob(repeated("a", 5000)), Error);
}

struct Mistake {
  const char* text;  ///< What follows "version: 1", so it starts on line 2.
  const char* message;
  bool schemaSeesIt = true;
};

constexpr Mistake kMistakes[] = {
    {"layer: {}", "2:1: unknown key 'layer' in the rules file; did you mean 'layers'?"},
    {"rules:\n- {name: r, forbidd: {from: a/, to: b/}}",
     "3:13: unknown key 'forbidd' in a rule; did you mean 'forbid'?"},
    {"rules:\n- {name: r, forbid: {form: a/, to: b/}}",
     "3:22: unknown key 'form' in 'forbid'; did you mean 'from'?"},
    {"rules:\n- {name: r, forbid: {from: a/}}", "3:21: 'forbid' lacks 'to'"},
    {"rules:\n- {order: [a/, b/]}", "3:3: a rule lacks 'name'"},
    {"rules:\n- {name: a b, order: [a/, b/]}", "3:10: the rule name 'a b' has a space"},
    {"rules:\n- {name: r, order: [a/]}", "3:20: 'order' must be a list of two or more"},
    {"rules:\n- {name: r, order: [a/, b/], independent: [a/, b/]}", "3:43: a rule cannot be both"},
    {"rules:\n- {name: r, order: [a/, b/], severity: warn}", "3:40: a severity cannot be 'warn'"},
    {"rules:\n- {name: r, order: [a/, b/], except: [{from: a/, to: b/}]}",
     "3:39: an exception lacks 'reason'"},
    {"rules:\n- {name: r, acyclic: {in: a/, by: folders}}",
     "3:35: 'by' cannot be 'folders'; did you mean 'folder'?"},
    {"rules:\n- {name: r, budget: {files: a/, headers: -1}}", "3:42: 'headers' must be a whole"},
    {"rules:\n- {name: r, private: {files: a/}}", "3:22: 'private' lacks 'visible-to'"},
    {"rules:\n- {name: r, allow: {from: [], to: []}}", "3:27: this list is empty"},
    {"rules: {name: r}", "2:8: 'rules' must be a list"},
    {"layers:\n  a:\n  b: b/", "3:3: expected a layer's name, a glob or a list"},
    {"layers: {a.b: a/}", "2:10: the layer name 'a.b' would be read as a glob"},
    {"layers: {a: {files: a/, optional: maybe}}", "2:35: 'optional' cannot be 'maybe'"},
    {"checks: {include-cycles: error}", "2:10: unknown key 'include-cycles' in 'checks'; did you"},
    {"extends: [hygene]", "2:11: there is no pack 'hygene'; did you mean 'hygiene'?"},
    {"extends: other.yaml", "2:10: there is no rules file /rules/other.yaml", false},
    {"rules:\n- {name: r}", "3:3: the rule 'r' needs one of: forbid, allow", false},
    {"rules:\n- {name: guard-clash, order: [a/, b/]}", "3:10: 'guard-clash' is a built-in", false},
    {"rules:\n- {name: r, order: [a/, b/]}\n- {name: r, order: [a/, b/]}",
     "4:3: repeated rule name 'r', first on line 3", false},
    {"layers: {core: a/}\nexclude: cor", "3:10: unknown layer 'cor'; did you mean 'core'?", false},
    {"layers:\n  a: a/\n  a: b/", "4:3: repeated key 'a', first on line 3", false},
    {"layers: {a: b, b: a}", "2:19: the layer 'a' is defined by itself", false},
    {"exclude: ../a", "2:10: cannot use the glob '../a': it holds '..'", false},
    {"exclude: /a", "2:10: cannot use the glob '/a': it is absolute", false},
    {"exclude: a/{x}/{y}", "2:10: cannot use the glob 'a/{x}/{y}': it has two captures", false},
    {"exclude: a/{x", "2:10: cannot use the glob 'a/{x': its braces", false},
    {"exclude: **/test/**",
     "2:10: YAML reads a leading * as an alias; type \"**/test/**\" with the quotes", false},
    {"exclude: [a/, *.h]", "2:15: YAML reads a leading * as an alias; type \"*.h\"", false},
    {"exclude: [a/, !x]", "2:15: YAML reads a leading ! as a tag; type \"!x\"", false},
    {"exclude: [a/, !**/test/**]", "2:15: YAML reads a leading ! as a tag; type \"!**/test/**\"",
     false},
    {"exclude:\n- !x\n- a/", "3:3: YAML reads a leading ! as a tag; type \"!x\"", false},
    {"exclude: [src/{m}/**]", "2:11: YAML reads its { as the start of a map; type \"src/{m}/**\"",
     false},
    {"exclude: \"src\\core\"", "2:16: YAML reads \\ in double quotes as an escape", false},
    {"layers:\n\ta: a/", "3:1: YAML does not allow a tab as indentation; type spaces", false},
    {"exclude:\u00a0a/", "2:9: this is a no-break space", false},
    {"```", "2:1: this is a Markdown fence", false},
    {"---\nexclude: a/", "3:1: a second YAML document starts here", false},
    {"exclude: &a [*a]", "2:14: this alias lies inside its own anchor", false},
};

TEST(RulesFile, EachMistakeIsOneMessageAtItsPlace) {
  for (const Mistake& mistake : kMistakes) {
    const std::string mistakes = mistakesIn(concat("version: 1\n", mistake.text, '\n'));
    EXPECT_THAT(mistakes, StartsWith(mistake.message)) << mistake.text;
    EXPECT_EQ(split(mistakes, '\n').size(), 1) << mistakes;
  }
  EXPECT_THAT(mistakesIn(""), HasSubstr("start it with 'version: 1'"));
  EXPECT_THAT(mistakesIn("layers: {}"), HasSubstr("lacks 'version'"));
  EXPECT_THAT(mistakesIn("version: 2\nnew: thing"), StartsWith("1:10: this layerlint reads"));
}

TEST(RulesFile, ShowsAllMistakesInOneRun) {
  EXPECT_EQ(split(mistakesIn("version: 1\nexclud: a/\nlayers: {a: b}\ninactive: no"), '\n').size(),
            3);
}

TEST(RulesFile, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(mistakesIn("version: 1\nexclude: " + repeated("[", 40) + repeated("]", 40)),
              HasSubstr("nested more than 32 deep"));
  std::string bomb = "version: 1\nlayers:\n  l0: &l0 [a/, a/]\n";
  std::string nested = "version: 1\nlayers:\n  l0: a/\n";
  for (int level = 1; level < 100; ++level) {
    bomb +=
        concat("  l", level, ": &l", level, " [", repeated(concat("*l", level - 1, ','), 9), "]\n");
    nested += concat("  l", level, ": l", level - 1, '\n');
  }
  EXPECT_THAT(mistakesIn(bomb), HasSubstr("more than 200,000 values"));
  EXPECT_THAT(mistakesIn(nested), HasSubstr("more than 64 deep"));
  const Project project(Files{{"big.yaml", "version: 1\n" + repeated("# padding\n", 110'000)}});
  EXPECT_THROW(loadRules(project.path("big.yaml")), Error);
}

TEST(RulesFile, MeansTheSameHoweverItIsSaved) {
  const Sketch sketch({"src/a/x.h src/b/y.h"});
  const std::string clean =
      "version: 1\nlayers:\n  a: src/a/**\n  b: src/b/**\nrules:\n- name: r\n  order: [b, a]\n";
  const auto with = [&](std::string_view from, std::string_view to) {
    std::string text = clean;
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
    return text;
  };
  std::string utf16 = "\xFF\xFE";
  for (const char character : clean) utf16 += concat(character, '\0');
  for (const std::string& text :
       {clean, with("\n", "\r\n"), with("\n", "\r"), with("\n", " \t\n"), "\xEF\xBB\xBF" + clean,
        utf16, "---\n" + clean + "...\n", with("src/", "./src/"), with("/**", "/"), with("/**", ""),
        with("/", "\\"), with("order: [b, a]", "<<: {order: [&b b, a]}\n  reason: *b")}) {
    const CheckResult result =
        runChecks(sketch.graph, loadRules(kPath, {{kPath, text}}), {}, false);
    ASSERT_EQ(result.findings.size(), 1) << text;
    EXPECT_EQ(result.findings[0].message, "'a' must not reach 'b': ends at src/b/y.h");
  }
}

TEST(Extends, WhatIsNamedAgainReplacesOrAdjusts) {
  const Rules rules = loadRules(
      kPath,
      {{kPath,
        "version: 1\nextends: [hygiene, ../base.yaml]\nexclude: b/\nlayers: {api: public/}\n"
        "rules: [{name: one, independent: [a/, b/]}, {name: two, severity: warning}]\n"
        "checks: {include-cycle: error}"},
       {"/base.yaml",
        "version: 1\nexclude: a/\nlayers: {api: include/}\n"
        "rules: [{name: one, order: [a/, b/]}, {name: two, order: [a/, api], reason: why}]"}});
  EXPECT_EQ(rules.exclude.label(), "a/, b/");
  EXPECT_EQ(rules.findLayer("api")->files.label(), "public/");
  EXPECT_TRUE(std::holds_alternative<IndependentRule>(rules.rules.at(0).kind));
  EXPECT_EQ(rules.rules.at(1).reason, "why");
  EXPECT_EQ(rules.rules.at(1).severity, Severity::Warning);
  EXPECT_EQ(rules.severityOf("include-cycle"), Severity::Error);
  EXPECT_EQ(rules.severityOf("included-source"), Severity::Warning);
  EXPECT_EQ(rules.severityOf("orphan-header"), Severity::Off);
}

TEST(Extends, ACycleIsAMistakeAndADiamondIsNot) {
  EXPECT_THAT(mistakesIn("version: 1\nextends: b.yaml",
                         {{"/rules/b.yaml", "version: 1\nextends: main.yaml"}}),
              HasSubstr("extend each other: main.yaml -> b.yaml -> main.yaml"));
  EXPECT_EQ(mistakesIn("version: 1\nextends: [b.yaml, hygiene]",
                       {{"/rules/b.yaml", "version: 1\nextends: hygiene"}}),
            "");
}

/// Every key and every form of a value.
constexpr char kEverything[] = R"(version: 1
exclude: [ext/**]
inactive: off
layers: {a: a/**, b: [b/**, "!a"], c: {files: <c/**>, optional: true}}
rules:
  - name: one
    forbid: {from: a, to: [b, c], direct: true, unless-through: "target:t"}
    reason: why
    severity: warning
    except: [{from: a, to: b, reason: why}]
  - {name: two, allow: {from: a, to: []}}
  - {name: three, order: [a, [b, {files: c, optional: true}]]}
  - {name: four, independent: "s/{m}/**"}
  - {name: five, private: {files: a, visible-to: b}}
  - {name: six, acyclic: {in: [a, b], by: layer}}
  - {name: seven, budget: {files: a, headers: 0}}
  - {name: no-streams, severity: off}
)";

TEST(Schema, AgreesWithTheParser) {
  std::string everything =
      concat(kEverything, "extends: [", join(packNames(), ", "), "]\nchecks:\n");
  for (const BuiltinCheck& check : builtinChecks()) {
    everything += concat("  ", check.name, ": {severity: error, files: a}\n");
  }
  std::vector<std::string> texts = {everything, "version: 1\nlayers:\nrules:\n", "version: 2",
                                    "{}"};
  for (const Mistake& mistake : kMistakes) {
    if (mistake.schemaSeesIt) texts.push_back(concat("version: 1\n", mistake.text));
  }
  for (const std::string& pack : packNames()) {
    texts.push_back(readFile(sourcePath(concat("rules/", pack, ".yaml")), "a pack", kMebibyte));
  }
  EXPECT_EQ(mistakesIn(everything), "");

  const Project project;
  // The validator's own command reads no YAML. Debian installs both modules for its own Python.
  constexpr char kValidate[] = R"(import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
for name in sys.argv[2:]:
    valid = jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(open(name)))
    print(name, "valid" if valid else "invalid"))";
  Arguments command = {"/usr/bin/python3", "-c", kValidate,
                       sourcePath("rules/layerlint.schema.json")};
  std::string expected;
  for (const std::string& text : texts) {
    command.push_back(concat(command.size(), ".yaml"));
    project.write(command.back(), text);
    expected += concat(command.back(), mistakesIn(text).empty() ? " valid\n" : " invalid\n");
  }
  EXPECT_EQ(project.tool(command).output, expected);
}

}  // namespace
}  // namespace layerlint::test
