#include "source/iwyu_pragmas.h"

#include <algorithm>
#include <utility>

#include "source/raw_lexer.h"
#include "source/tokens.h"
#include "support/line_table.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The first "name" or <name> in the text, with its delimiters. Empty if there is none.
std::string_view headerNameIn(std::string_view text) {
  const std::size_t open = text.find_first_of("\"<");
  if (open == npos) return {};
  const std::size_t close = text.find(text[open] == '<' ? '>' : '"', open + 1);
  return close == npos ? std::string_view() : text.substr(open, close + 1 - open);
}

void addLines(std::uint32_t& first, std::uint32_t last, std::vector<std::uint32_t>& lines) {
  for (std::uint32_t line = std::exchange(first, 0); line != 0 && line <= last; ++line) {
    lines.push_back(line);
  }
}

}  // namespace

IwyuPragmas readIwyuPragmas(std::string_view source) {
  constexpr std::string_view kMark = "IWYU pragma:";
  IwyuPragmas pragmas;
  if (findBytes(source, kMark) == npos) return pragmas;
  const LineTable lines(source);
  std::uint32_t exportsFrom = 0;
  std::uint32_t keepsFrom = 0;
  RawLexer lexer(source);
  for (auto comment = lexer.nextComment(); comment.kind != RawLexer::Kind::End;
       comment = lexer.nextComment()) {
    const std::size_t mark = comment.text.find(kMark);
    if (mark == npos) continue;
    const std::string_view text = trim(comment.text.substr(mark + kMark.size()));
    const std::string_view verb = leadingIdentifier(text);
    const std::string_view rest = trim(text.substr(verb.size()));
    const std::string_view header = headerNameIn(rest);
    const std::uint32_t line = lines.positionOf(comment.offset).line;
    if (verb == "keep") {
      pragmas.kept.push_back(line);
    } else if (verb == "export") {
      pragmas.exported.push_back(line);
    } else if (verb == "associated") {
      pragmas.associated.push_back(line);
    } else if (verb == "begin_keep") {
      keepsFrom = line;
    } else if (verb == "end_keep") {
      addLines(keepsFrom, line, pragmas.kept);
    } else if (verb == "begin_exports") {
      exportsFrom = line;
    } else if (verb == "end_exports") {
      addLines(exportsFrom, line, pragmas.exported);
    } else if (verb == "always_keep") {
      pragmas.isAlwaysKept = true;
    } else if (verb == "private") {
      pragmas.isPrivate = true;
      if (!header.empty()) pragmas.publicHeaders.emplace_back(header);
    } else if (verb == "friend") {
      pragmas.friends.emplace_back(rest.starts_with('"') && !header.empty()
                                       ? header.substr(1, header.size() - 2)
                                       : rest.substr(0, rest.find_first_of(" \t\r\n")));
    } else if (verb == "no_include" && !header.empty()) {
      pragmas.notIncluded.emplace_back(header.substr(1, header.size() - 2));
    } else if (verb == "no_forward_declare") {
      const std::string_view name = rest.substr(0, rest.find_first_of(" \t*"));
      pragmas.notDeclared.emplace_back(name.substr(name.starts_with("::") ? 2 : 0));
    }
  }
  addLines(keepsFrom, lines.lineCount(), pragmas.kept);
  addLines(exportsFrom, lines.lineCount(), pragmas.exported);
  return pragmas;
}

}  // namespace layerlint
