#include "pipeline/fix/mentions.h"

#include <algorithm>
#include <utility>

#include "source/raw_lexer.h"

namespace layerlint {
namespace {

using Visit = std::function<void(Mention)>;

void visitFileNames(std::string_view text, const Visit& visit) {
  constexpr std::string_view kDelimiters = "/\\<>\"(), \t\r\n";
  for (std::size_t dot = 0; (dot = text.find('.', dot)) != std::string_view::npos;) {
    const std::size_t start = text.find_last_of(kDelimiters, dot) + 1;
    dot = std::min(text.find_first_of(kDelimiters, dot), text.size());
    visit({Mention::Kind::FileName, text.substr(start, dot - start)});
  }
}

void visitDirective(std::string_view text, const Visit& visit) {
  RawLexer skimmer(text, 1);
  const std::string_view keyword = skimmer.nextCode().text;
  const bool includes = keyword.starts_with("include") || keyword == "import";
  const bool popsMacro = keyword == "pragma" && RawLexer(skimmer).nextCode().text == "pop_macro";
  if (includes) {
    const RawLexer::RawToken first = RawLexer(skimmer).nextCode();
    if (first.kind != RawLexer::Kind::Identifier) return;
  }
  if (includes || keyword == "define") visitFileNames(text, visit);
  Mention::Kind kind = keyword == "define"  ? Mention::Kind::Definition
                       : keyword == "undef" ? Mention::Kind::Undefinition
                                            : Mention::Kind::Use;
  for (RawLexer::RawToken piece; (piece = skimmer.next()).kind != RawLexer::Kind::End;) {
    // Here a `#` is an operator.
    if (piece.kind == RawLexer::Kind::Directive) skimmer = RawLexer(text, piece.offset + 1);
    if (piece.kind == RawLexer::Kind::Identifier) {
      visit({std::exchange(kind, Mention::Kind::Use), piece.text});
    } else if (popsMacro && piece.text.size() > 2 && piece.text[0] == '"') {
      visit({Mention::Kind::Undefinition, piece.text.substr(1, piece.text.size() - 2)});
    }
  }
}

}  // namespace

void forEachMention(std::string_view source, const Visit& visit) {
  RawLexer skimmer(source);
  for (RawLexer::RawToken piece; (piece = skimmer.next()).kind != RawLexer::Kind::End;) {
    if (piece.kind == RawLexer::Kind::Identifier) visit({Mention::Kind::Use, piece.text});
    if (piece.kind == RawLexer::Kind::Directive) visitDirective(piece.text, visit);
  }
}

}  // namespace layerlint
