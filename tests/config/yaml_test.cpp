#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "config/yaml_tree.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::StartsWith;

std::string spell(const YamlNode& node) {
  if (node.kind == YamlNode::Kind::Null) return "~";
  if (node.isScalar()) return concat('<', node.text, '>');
  std::vector<std::string> items;
  items.reserve(node.items.size());
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    items.push_back((node.isMap() ? node.keys[index].text + '=' : "") + spell(node.items[index]));
  }
  return concat('(', join(items, " "), ')');
}

/// The tree, or "line:column: message".
std::string read(const std::string& text) {
  try {
    return spell(parseYaml(text, "/rules.yaml"));
  } catch (const Error& error) {
    const Position position = error.problems()[0].location.position;
    return concat(position.line, ':', position.column, ": ", error.what());
  }
}

TEST(Yaml, WhatIsValidIsRead) {
  const std::pair<const char*, const char*> rows[] = {
      {"a: {to: gui/?.h, t: [target:x]}", "(a=(to=<gui/?.h> t=(<target:x>)))"},
      {"a: |\n  run:\n  \tmake\n", "(a=<run:\n\tmake\n>)"},
      {"a: |\n  note:\u00a0x\n  \u00a0y\n", "(a=<note:\u00a0x\n\u00a0y\n>)"},
      {"a:\n- b  # note:\u00a0x\n", "(a=(<b>))"},
      {"a: b\n\t\n\t# c\nd:\n  -\te\n", "(a=<b> d=(<e>))"},
      {"{\n\t\"a\": [\"\\ud83d\\ude00\"]\n}", "(a=(<\U0001F600>))"},
      {"%YAML 1.2\n---\na: !!str null\nb: null\nc: ~\nd: ''\ne:\n", "(a=<null> b=~ c=~ d=<> e=~)"},
      {"a: \"one\n  - two: three\"\n", "(a=<one - two: three>)"},
      {"a: b\n\t", "(a=<b>)"},
      {"a: |\n", "(a=<>)"},
      {"a: &x.y [b]\nc: *x.y\n", "(a=(<b>) c=(<b>))"},
  };
  for (const auto& [text, tree] : rows) EXPECT_EQ(read(text), tree) << text;
}

TEST(Yaml, SlipsThatCanMeanOnlyOneThingAreRead) {
  EXPECT_EQ(read("a:\n  b: [\nc,\n]\n"), "(a=(b=(<c>)))");
  EXPECT_EQ(read("a:\n  b: \"one\n  two\"\n"), "(a=(b=<one two>))");
  EXPECT_EQ(read("a: [b]# c\nd: 'e'# f\ng: [h,# i\n  j]\nk: {l: m}#\n"),
            "(a=(<b>) d=<e> g=(<h> <j>) k=(l=<m>))");
  EXPECT_EQ(read("a:\n-\tb: c\n  d: >-# e\n    f\n"), "(a=((b=<c> d=<f>)))");
  EXPECT_EQ(read("# caf\xE9\na: caf\xE9\nb: c\n"), "(a=<caf\xE9> b=<c>)");
  EXPECT_EQ(read(R"(a: "it\'s\'")"), "(a=<it's'>)");
}

TEST(Yaml, WhatIsLeftOpenIsAMistakeWhereverTheFileEnds) {
  for (const char* opening : {"\"x", "'x", "[x", "{x: y", "[\"x]", "[[x]"}) {
    for (const char* rest : {"", "\n", "\n\n", "\r\n", " ", "\n# end\n", "\n  - name: b\n",
                             "\n  - name: b\n    reason: c", "\n...\n"}) {
      const std::string text = concat("rules:\n  - name: a\n    reason: ", opening, rest);
      EXPECT_THROW(parseYaml(text, "/rules.yaml"), Error) << text;
    }
  }
}

TEST(Yaml, ALaterQuoteDoesNotCloseOneThatWasLeftOpen) {
  EXPECT_THAT(read("rules:\n  - name: a\n    reason: 'one\n  - name: b\n    reason: the users'\n"),
              StartsWith("3:13: this quote is still open on line 4"));
  EXPECT_THAT(read("rules:\n  - {name: a, reason: \"one}\n  - {name: b, reason: 12\"}\n"),
              StartsWith("2:23: this quote is still open on line 3"));
  EXPECT_THAT(read("rules:\n  - &a\n    reason: 'one\n    severity: off  # the users'\n"),
              StartsWith("3:13: this quote is still open on line 4"));
}

TEST(Yaml, AWrappedReasonMayLookLikeAnEntryThatRulesDoNotHave) {
  EXPECT_EQ(read("a:\n  reason: \"one\n  see: two\n  - three\"\n"),
            "(a=(reason=<one see: two - three>))");
  for (const char* entry : {"except: []", "forbid: x", "- from: a", "- *rule", "\"name\": b"}) {
    EXPECT_THAT(read(concat("a:\n  reason: 'one\n  ", entry, " # users'\n")),
                StartsWith("2:11: this quote is still open on line 3"));
  }
  EXPECT_THAT(read("layers:\n  a: 'a/**\n  see: b/**'\n"),
              StartsWith("2:6: this quote is still open on line 3"));
}

TEST(Yaml, AValueIsIndentedMoreThanItsKey) {
  EXPECT_THAT(read("a:\nb\n"), StartsWith("2:1: this is not valid YAML"));
  EXPECT_EQ(read("a:\n b\nc:\n-\n  d\n"), "(a=<b> c=(<d>))");
}

TEST(Yaml, NoLineIsDroppedAsADirective) {
  EXPECT_THAT(read("a: b\n%c: d\n"), StartsWith("2:1: this is not valid YAML"));
}

TEST(Yaml, ATabIsNoIndentation) {
  for (const char* text : {"a:\n\tb: c\n", "a:\n\t- b\n", "a:\n  - b\n\t- c\n",
                           "a:\n  b: c\n\td: e\n", "a:\n  b: [c]\n\td: e\n"}) {
    EXPECT_THAT(read(text), testing::HasSubstr("a tab as indentation")) << text;
  }
}

TEST(Yaml, ColumnsCountBytesFromAValuesFirstCharacter) {
  const YamlNode root = parseYaml("\u00e9: [\"a\", &b c, !!str d]\nf:\n", "/rules.yaml");
  std::vector<std::uint32_t> columns;
  for (const YamlNode& item : root.items[0].items) columns.push_back(item.position.column);
  EXPECT_THAT(columns, testing::ElementsAre(6, 11, 17));
  EXPECT_EQ(root.items[1].position, (Position{2, 1}));
}

}  // namespace
}  // namespace layerlint::test
