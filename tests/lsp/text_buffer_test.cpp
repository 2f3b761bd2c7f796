#include "lsp/text_buffer.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <utility>

namespace layerlint::lsp {
namespace {

TEST(TextBuffer, AgreesWithOneEditAtATime) {
  std::mt19937 random(3);
  const auto below = [&](std::size_t limit) {
    return static_cast<std::uint32_t>(random() % limit);
  };
  for (int round = 0; round < 60; ++round) {
    // Lines that span many pieces, or line ends so dense that edits join and part them.
    const std::uint32_t lineLength = round % 2 == 0 ? 2 : 400;
    const auto someText = [&](std::uint32_t size) {
      constexpr const char* kEnds[] = {"\n", "\r", "\r\n"};
      constexpr const char* kLetters[] = {"a", "b", "\u00e9", "\U0001F600"};
      std::string text;
      while (text.size() < size)
        text += below(lineLength) == 0 ? kEnds[below(3)] : kLetters[below(4)];
      return text;
    };
    std::string expected = someText(round < 4 ? 0 : 2000);
    TextBuffer buffer(expected);
    for (int edit = 0; edit < 150; ++edit) {
      const LineMap lines(expected);
      const std::uint32_t lineCount = lines.pointAt(UINT32_MAX, 0).line + 2;
      Range range = {.start = {below(lineCount), below(lineLength + 2)}};
      range.end = below(20) == 0 ? Point{below(lineCount), below(lineLength)}
                                 : Point{range.start.line, range.start.character + below(4)};
      if (range.end < range.start) std::swap(range.start, range.end);
      const std::string text = someText(below(10) == 0 ? 700 : below(3));
      buffer.replace(range, text);
      const std::size_t start = lines.offsetOf(range.start);
      expected.replace(start, lines.offsetOf(range.end) - start, text);
      ASSERT_EQ(buffer.text(), expected) << "round " << round << ", edit " << edit;
    }
  }
}

}  // namespace
}  // namespace layerlint::lsp
