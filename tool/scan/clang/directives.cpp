#include "scan/clang/directives.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/DependencyDirectivesScanner.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>
#include <cstring>
#include <optional>

namespace layerlint::scan {
namespace {

namespace scanned = clang::dependency_directives_scan;
using Kind = Directive::Kind;
using Tokens = llvm::ArrayRef<scanned::Token>;
constexpr std::size_t npos = std::string_view::npos;

constexpr std::pair<std::string_view, Kind> kDirectiveNames[] = {
    {"define", Kind::Define},     {"endif", Kind::Endif},
    {"include", Kind::Include},   {"if", Kind::If},
    {"ifdef", Kind::Ifdef},       {"ifndef", Kind::Ifndef},
    {"else", Kind::Else},         {"undef", Kind::Undef},
    {"elif", Kind::Elif},         {"include_next", Kind::IncludeNext},
    {"import", Kind::Import},     {"elifdef", Kind::Elifdef},
    {"elifndef", Kind::Elifndef}, {"__include_macros", Kind::Exotic}};
constexpr std::pair<std::string_view, Kind> kPragmaNames[] = {{"once", Kind::PragmaOnce},
                                                              {"push_macro", Kind::PushMacro},
                                                              {"pop_macro", Kind::PopMacro},
                                                              {"include_alias", Kind::Exotic}};

std::optional<Kind> kindNamed(std::string_view name, const auto& table) {
  for (const auto& [known, kind] : table) {
    if (name == known) return kind;
  }
  return std::nullopt;
}

void appendSpelling(std::string_view source, const scanned::Token& token, std::string& text) {
  const std::string_view spelling = source.substr(token.Offset, token.Length);
  if ((token.Flags & clang::Token::NeedsCleaning) == 0) {
    text += spelling;
    return;
  }
  for (std::size_t at = 0; at < spelling.size(); ++at) {
    const std::size_t end = spelling[at] == '\\' ? spelling.find_first_not_of(" \t", at + 1) : npos;
    if (end != npos && (spelling[end] == '\n' || spelling[end] == '\r')) {
      at = spelling.substr(end).starts_with("\r\n") ? end + 1 : end;
    } else {
      text += spelling[at];
    }
  }
}

std::string spellingOf(std::string_view source, const scanned::Token& token) {
  std::string text;
  appendSpelling(source, token, text);
  return text;
}

/// `tokens` are those of one line, from its `#` or its `_Pragma`.
void addDirective(std::string_view source, Tokens tokens, Directives& found) {
  while (!tokens.empty() && tokens.back().isOneOf(clang::tok::eod, clang::tok::eof)) {
    tokens = tokens.drop_back();
  }
  if (tokens.size() < 2) return;
  const std::string name = spellingOf(source, tokens[1]);
  std::optional<Kind> kind = kindNamed(name, kDirectiveNames);
  std::size_t operand = 2;
  if (tokens[0].isNot(clang::tok::hash) && tokens.size() > 2) {
    const std::string pragma = spellingOf(source, tokens[2]);
    if (pragma == "\"once\"") kind = Kind::PragmaOnce;
    if (pragma.find("_macro") != npos || pragma.find("include_alias") != npos) kind = Kind::Exotic;
  } else if (name == "pragma" && tokens.size() > 2) {
    kind = kindNamed(spellingOf(source, tokens[operand++]), kPragmaNames);
  }
  if (!kind) return;

  const auto textOffset = static_cast<std::uint32_t>(found.text.size());
  for (std::size_t at = operand; at < tokens.size(); ++at) {
    if (at > operand && tokens[at].Offset != tokens[at - 1].getEnd()) found.text += ' ';
    appendSpelling(source, tokens[at], found.text);
  }
  const bool isNamed = operand < tokens.size() &&
                       tokens[operand].isOneOf(clang::tok::header_name, clang::tok::string_literal);
  const std::uint32_t end = (isNamed ? tokens[operand] : tokens.back()).getEnd();
  std::uint32_t begin = operand < tokens.size() ? tokens[operand].Offset : end;
  // A token that follows a line continuation starts with it.
  while (begin < end && std::string_view("\\\r\n \t").find(source[begin]) != npos) ++begin;
  found.list.push_back({*kind, tokens[0].Offset, begin, end, textOffset,
                        static_cast<std::uint32_t>(found.text.size() - textOffset)});
}

/// Clang's lexer alone: no file system, and no macros.
class RawLexer {
 public:
  explicit RawLexer(const std::string& source)
      : source_(source),
        lexer_(clang::SourceLocation(), language(), source.data(), source.data(),
               source.data() + source.size()) {}

  clang::Lexer* operator->() { return &lexer_; }

  scanned::Token next(bool isHeaderName = false) {
    clang::Token token;
    if (isHeaderName) {
      lexer_.LexIncludeFilename(token);
    } else {
      lexer_.LexFromRawLexer(token);
    }
    const auto end = static_cast<unsigned>(lexer_.getBufferLocation() - source_.data());
    return {end - token.getLength(), token.getLength(), token.getKind(),
            static_cast<unsigned short>(token.getFlags())};
  }

 private:
  static const clang::LangOptions& language() {
    static const clang::LangOptions options = [] {
      clang::LangOptions made;
      made.CPlusPlus = made.CPlusPlus11 = made.CPlusPlus14 = made.CPlusPlus17 = 1;
      made.LineComment = made.Digraphs = made.RawStringLiterals = made.DollarIdents = 1;
      return made;
    }();
    return options;
  }

  const std::string& source_;
  clang::Lexer lexer_;
};

Directives findWithLexer(const std::string& source) {
  Directives found;
  RawLexer lexer(source);
  for (scanned::Token token = lexer.next(); token.isNot(clang::tok::eof); token = lexer.next()) {
    if (token.is(clang::tok::raw_identifier) && spellingOf(source, token) == "_Pragma") {
      const scanned::Token parenthesis = lexer.next();
      addDirective(source, {token, parenthesis, lexer.next()}, found);
    } else if (token.is(clang::tok::hash) && (token.Flags & clang::Token::StartOfLine) != 0) {
      lexer->setParsingPreprocessorDirective(true);
      std::vector<scanned::Token> line = {token, lexer.next()};
      const std::optional<Kind> kind = kindNamed(spellingOf(source, line[1]), kDirectiveNames);
      while (!line.back().isOneOf(clang::tok::eod, clang::tok::eof)) {
        line.push_back(lexer.next(line.size() == 2 && kind && *kind <= Kind::Import));
      }
      addDirective(source, line, found);
    }
  }
  return found;
}

/// Whether `mark` stands anywhere with nothing but spaces before it on its line.
bool startsALine(std::string_view source, std::string_view mark) {
  for (std::size_t at = source.find(mark); at != npos; at = source.find(mark, at + 1)) {
    const std::size_t before = at == 0 ? npos : source.find_last_not_of(" \t", at - 1);
    if (before == npos || source[before] == '\n' || source[before] == '\r') return true;
  }
  return false;
}

bool contains(std::string_view source, std::string_view text) {
  return memmem(source.data(), source.size(), text.data(), text.size()) != nullptr;
}

/// The scanner does not know `%:` for `#`, a raw string in UTF-8, or a continuation that has spaces
/// after its backslash or splits the mark of a comment.
bool misleadsScanner(std::string_view source) {
  const auto isCommentMark = [&](std::size_t at) {
    return at < source.size() && (source[at] == '/' || source[at] == '*');
  };
  for (std::size_t at = source.find('\\'); at != npos; at = source.find('\\', at + 1)) {
    const std::size_t end = source.find_first_not_of(" \t", at + 1);
    if (end == npos || (source[end] != '\n' && source[end] != '\r')) continue;
    if (end > at + 1 ||
        (isCommentMark(at - 1) && isCommentMark(source.find_first_not_of("\r\n", end))))
      return true;
  }
  return startsALine(source, "%:") || contains(source, "u8R\"");
}

/// A line of prose that starts with "import" or "module" can swallow the directives after it.
bool isModuleLine(const scanned::Directive& directive) {
  return directive.Kind >= scanned::decl_at_import &&
         directive.Kind <= scanned::cxx_export_import_decl;
}

/// The scanner takes `/*` after a lone apostrophe for a comment, which can hide an #endif.
bool closesItsGroups(llvm::ArrayRef<scanned::Directive> lines) {
  const auto opens = [](const scanned::Directive& line) {
    return line.Kind >= scanned::pp_if && line.Kind <= scanned::pp_ifndef;
  };
  return std::ranges::count_if(lines, opens) ==
         std::ranges::count(lines, scanned::pp_endif, &scanned::Directive::Kind);
}

}  // namespace

Directives findDirectives(const std::string& source) {
  llvm::SmallVector<scanned::Token, 1024> tokens;
  llvm::SmallVector<scanned::Directive, 256> lines;
  Directives found;
  if (misleadsScanner(source) || clang::scanSourceForDependencyDirectives(source, tokens, lines) ||
      std::ranges::any_of(lines, isModuleLine) || !closesItsGroups(lines)) {
    found = findWithLexer(source);
  } else {
    found.list.reserve(lines.size());
    for (const scanned::Directive& line : lines) addDirective(source, line.Tokens, found);
  }
  // Whether a trigraph counts depends on the flags.
  if (startsALine(source, "?\?=")) found.list.insert(found.list.begin(), Directive{Kind::Exotic});
  return found;
}

std::vector<std::size_t> commentsAround(const std::string& source,
                                        const std::vector<std::size_t>& offsets) {
  std::vector<std::size_t> starts;
  RawLexer lexer(source);
  lexer->SetCommentRetentionState(true);
  scanned::Token token = lexer.next();
  for (const std::size_t offset : offsets) {
    while (token.getEnd() <= offset && token.isNot(clang::tok::eof)) token = lexer.next();
    starts.push_back(token.is(clang::tok::comment) ? token.Offset : npos);
  }
  return starts;
}

}  // namespace layerlint::scan
