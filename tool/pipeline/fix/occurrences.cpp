#include "pipeline/fix/occurrences.h"

#include <algorithm>
#include <utility>

#include "source/raw_lexer.h"

namespace layerlint {
namespace {

using Visit = std::function<void(Occurrence)>;

void visitFileNames(std::string_view text, const Visit& visit) {
  constexpr std::string_view kDelimiters = "/\\<>\"(), \t\r\n";
  for (std::size_t dot = 0; (dot = text.find('.', dot)) != std::string_view::npos;) {
    const std::size_t start = text.find_last_of(kDelimiters, dot) + 1;
    dot = std::min(text.find_first_of(kDelimiters, dot), text.size());
    visit({Occurrence::Kind::FileName, text.substr(start, dot - start)});
  }
}

void visitDirective(std::string_view text, const Visit& visit) {
  RawLexer lexer(text, 1);
  const std::string_view keyword = lexer.nextCode().text;
  const bool includes = keyword.starts_with("include") || keyword == "import";
  const bool popsMacro = keyword == "pragma" && RawLexer(lexer).nextCode().text == "pop_macro";
  if (includes) {
    const RawLexer::RawToken first = RawLexer(lexer).nextCode();
    if (first.kind != RawLexer::Kind::Identifier) return;
  }
  if (includes || keyword == "define") visitFileNames(text, visit);
  Occurrence::Kind kind = keyword == "define"  ? Occurrence::Kind::Definition
                          : keyword == "undef" ? Occurrence::Kind::Undefinition
                                               : Occurrence::Kind::Use;
  for (RawLexer::RawToken token; (token = lexer.next()).kind != RawLexer::Kind::End;) {
    // Here a `#` is an operator.
    if (token.kind == RawLexer::Kind::Directive) lexer = RawLexer(text, token.offset + 1);
    if (token.kind == RawLexer::Kind::Identifier) {
      visit({std::exchange(kind, Occurrence::Kind::Use), token.text});
    } else if (popsMacro && token.text.size() > 2 && token.text[0] == '"') {
      visit({Occurrence::Kind::Undefinition, token.text.substr(1, token.text.size() - 2)});
    }
  }
}

}  // namespace

void forEachOccurrence(std::string_view source, const Visit& visit) {
  RawLexer lexer(source);
  for (RawLexer::RawToken token; (token = lexer.next()).kind != RawLexer::Kind::End;) {
    if (token.kind == RawLexer::Kind::Identifier) visit({Occurrence::Kind::Use, token.text});
    if (token.kind == RawLexer::Kind::Directive) visitDirective(token.text, visit);
  }
}

}  // namespace layerlint
