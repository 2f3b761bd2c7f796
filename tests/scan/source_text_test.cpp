// The line table and the search for comments, which every reader of a source shares.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "source/raw_lexer.h"
#include "support/line_table.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

TEST(LineTable, KnowsEachKindOfLineEnd) {
  const LineTable table("a\r\nbc\r\rd\n");
  EXPECT_EQ(table.lineCount(), 5);
  std::string lines;
  for (std::uint32_t number = 0; number <= 6; ++number) {
    lines +=
        concat(table.startOf(number), '[', table.line(number), '|', table.lineEndOf(number), ']');
  }
  EXPECT_EQ(lines, "9[|]0[a|\r\n]3[bc|\r]6[|\r]7[d|\n]9[|]9[|]");
}

TEST(LineTable, GivesTheSamePositionsInAnyOrder) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string text;
    for (int size = 0; size < 20; ++size) text += "a\r\n"[random() % 3];
    std::vector<Position> expected = {{1, 1}};
    for (std::size_t at = 0; at < text.size(); ++at) {
      const auto [line, column] = expected.back();
      const bool endsLine = text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
      expected.push_back(endsLine ? Position{line + 1, 1} : Position{line, column + 1});
    }
    const LineTable table(text);
    for (int query = 0; query < 20; ++query) {
      const std::size_t offset = random() % expected.size();
      ASSERT_EQ(table.positionOf(offset), expected[offset]) << printable(text) << offset;
    }
  }
}

TEST(CommentsAround, TellsCommentsFromLiteralsAndHeaderNames) {
  const auto commentAtX = [](std::string_view source) {
    return commentsAround(source, {source.find('X')}).at(0).text;
  };
  EXPECT_EQ(commentAtX("int n = 1'000; // X\rint m;"), "// X");
  EXPECT_EQ(commentAtX("#define N 1'000 /* X\n */"), "/* X\n */");
  EXPECT_EQ(commentAtX("#include <a//b.h> // X"), "// X");
  EXPECT_EQ(commentAtX("// a \\ \r\nX\r\n"), "// a \\ \r\nX");
  EXPECT_EQ(commentAtX("#error don't\n/*/ X"), "/*/ X");
  EXPECT_EQ(commentAtX("#include <a//X.h>"), "");
  EXPECT_EQ(commentAtX("/* a *\\\n/ X /* b */"), "");
  EXPECT_EQ(commentAtX("s = \"\\\" // X\";"), "");
  EXPECT_EQ(commentAtX("s = R\"(\n// X\n)\";"), "");
}

}  // namespace
}  // namespace layerlint::test
