#include "source/directives.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/DependencyDirectivesScanner.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "source/lexical_rules.h"
#include "source/plain_lines.h"
#include "support/text.h"

namespace layerlint {
namespace {

namespace scanned = clang::dependency_directives_scan;
using Kind = Directive::Kind;
using Tokens = llvm::ArrayRef<scanned::Token>;

constexpr std::pair<std::string_view, Kind> kDirectiveNames[] = {
    {"define", Kind::Define},     {"endif", Kind::Endif},
    {"include", Kind::Include},   {"if", Kind::If},
    {"ifdef", Kind::Ifdef},       {"ifndef", Kind::Ifndef},
    {"else", Kind::Else},         {"undef", Kind::Undef},
    {"elif", Kind::Elif},         {"include_next", Kind::IncludeNext},
    {"import", Kind::Import},     {"elifdef", Kind::Elifdef},
    {"elifndef", Kind::Elifndef}, {"__include_macros", Kind::Unsupported}};
constexpr std::pair<std::string_view, Kind> kPragmaNames[] = {{"once", Kind::PragmaOnce},
                                                              {"push_macro", Kind::PushMacro},
                                                              {"pop_macro", Kind::PopMacro},
                                                              {"include_alias", Kind::Unsupported}};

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
  for (std::size_t at = 0; (at = skipContinuations(spelling, at)) < spelling.size(); ++at) {
    text += spelling[at];
  }
}

std::string spellingOf(std::string_view source, const scanned::Token& token) {
  std::string text;
  appendSpelling(source, token, text);
  return text;
}

/// Clang's lexer alone: no file system, and no macros.
class ClangLexer {
 public:
  explicit ClangLexer(const std::string& source)
      : source_(source),
        lexer_(clang::SourceLocation(), language(), source.data(), source.data(),
               source.data() + source.size()) {}

  clang::Lexer* operator->() { return &lexer_; }

  /// Clang compiles a no-break space and its like as a space, but its raw lexer makes it a token.
  scanned::Token next(bool isHeaderName = false) {
    scanned::Token token = lex(isHeaderName);
    while (token.is(clang::tok::unknown) && (source_[token.Offset] & 0x80) != 0) {
      const int startOfLine = token.Flags & clang::Token::StartOfLine;
      token = lex(isHeaderName);
      token.Flags |= startOfLine;
    }
    return token;
  }

 private:
  scanned::Token lex(bool isHeaderName) {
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

class DirectiveFinder {
 public:
  DirectiveFinder(const std::string& source, bool keepsEmptyGroups)
      : source_(source), keepsEmptyGroups_(keepsEmptyGroups), lexer_(source) {}

  /// Returns where the next logical line starts.
  std::size_t lexLine(std::size_t start) {
    lexer_->seek(static_cast<unsigned>(start), true);
    line_.assign({lexer_.next()});
    if (isWord("import") || isWord("module") || isWord("export")) {
      if (lexModuleLine()) return line_.back().getEnd();
      lexer_->seek(static_cast<unsigned>(start), true);
      line_.assign({lexer_.next()});
    }
    if (line_[0].isNot(clang::tok::hash)) return lexCode();
    lexer_->setParsingPreprocessorDirective(true);
    line_.push_back(lexer_.next());
    const std::string name = spellingOf(source_, line_[1]);
    const std::optional<Kind> kind = kindNamed(name, kDirectiveNames);
    while (!line_.back().isOneOf(clang::tok::eod, clang::tok::eof)) {
      line_.push_back(lexer_.next(line_.size() == 2 && kind && *kind <= Kind::Import));
    }
    const scanned::Token end = line_.pop_back_val();
    if (kind) {
      add(*kind, line_, *kind == Kind::Unsupported ? 1 : 2);
    } else if (name == "pragma" && line_.size() > 2) {
      const auto pragma = kindNamed(spellingOf(source_, line_[2]), kPragmaNames);
      if (pragma) add(*pragma, line_, *pragma == Kind::Unsupported ? 2 : 3);
    } else if (name == "warning") {
      const std::string_view text = source_.substr(line_[1].Offset, end.Offset - line_[1].Offset);
      if (text.find("*/", text.find_first_of("\r\n")) != npos) add(Kind::OpenWarning, line_, 1);
    }
    return end.getEnd();
  }

  Directives take() { return std::move(found_); }

 private:
  bool isWord(const scanned::Token& token, std::string_view word) const {
    return token.is(clang::tok::raw_identifier) && token.Length >= word.size() &&
           spellingOf(source_, token) == word;
  }

  bool isWord(std::string_view word) const { return isWord(line_.back(), word); }

  /// Whether a declaration can start after the token: the end of another, or what looks like a
  /// macro, as in `EXPORT import net;`.
  bool mayEndDeclaration(const scanned::Token& token) const {
    if (token.isOneOf(clang::tok::semi, clang::tok::r_brace, clang::tok::r_paren)) return true;
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    return token.is(clang::tok::raw_identifier) &&
           std::ranges::none_of(spellingOf(source_, token), isLower);
  }

  /// The standard wants an import at the start of a line, but Clang also takes one after other
  /// code. If the last token may start one, makes its first keyword the last token.
  bool cutAtImport() {
    if (line_.size() < 2 || !isWord("import")) return false;
    const std::size_t first = line_.size() - (isWord(line_[line_.size() - 2], "export") ? 2 : 1);
    if (first == 0 || !mayEndDeclaration(line_[first - 1])) return false;
    line_.truncate(first + 1);
    return true;
  }

  /// Lexes the next token if the last one is of that kind.
  bool accept(clang::tok::TokenKind kind) {
    if (line_.back().isNot(kind)) return false;
    line_.push_back(lexer_.next());
    return true;
  }

  /// Lexes up to the next semicolon, and returns whether there is one.
  bool skipToSemicolon() {
    while (!line_.back().isOneOf(clang::tok::semi, clang::tok::hash, clang::tok::l_brace,
                                 clang::tok::eof)) {
      line_.push_back(lexer_.next());
    }
    return line_.back().is(clang::tok::semi);
  }

  /// Returns whether the line is an import, a module declaration or `module;`. If so, the last
  /// token is its semicolon.
  bool lexModuleLine() {
    namespace tok = clang::tok;
    const bool isExported = isWord("export") && accept(tok::raw_identifier);
    const bool isImport = isWord("import");
    if (!isImport && !isWord("module")) return false;
    const std::size_t operand = line_.size();
    line_.push_back(lexer_.next(isImport));
    if (line_.back().is(tok::semi)) return !isImport;

    bool isPartition = false;
    if (!isImport || !accept(tok::header_name)) {
      if (isImport) accept(tok::colon);
      do {
        if (!accept(tok::raw_identifier)) return false;
        isPartition |= line_.back().is(tok::colon);
      } while (accept(tok::period) || accept(tok::colon));
    }
    const bool isMacroCall =
        isImport && line_.size() == operand + 2 && line_.back().is(tok::l_paren);
    if (isMacroCall && !skipToSemicolon()) return false;
    const std::size_t end = line_.size() - 1;
    const bool hasAttributes = accept(tok::l_square);
    if (hasAttributes ? !accept(tok::l_square) || !skipToSemicolon()
                      : line_.back().isNot(tok::semi)) {
      return false;
    }
    const Kind declaration =
        isExported || isPartition ? Kind::ModuleDeclaration : Kind::ModuleImplementation;
    add(isImport ? Kind::ModuleImport : declaration, Tokens(line_).take_front(end), operand);
    return true;
  }

  std::size_t lexCode() {
    // Whether a trigraph counts depends on the flags.
    const bool startsWithTrigraph = source_.substr(line_[0].Offset).starts_with("?\?=");
    while (line_.back().isNot(clang::tok::eof) &&
           (line_.size() == 1 || (line_.back().Flags & clang::Token::StartOfLine) == 0) &&
           !cutAtImport()) {
      line_.push_back(lexer_.next());
    }
    const Tokens code = Tokens(line_).drop_back();
    if (startsWithTrigraph) add(Kind::Unsupported, code.take_front(3), 0);
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (code[at].isNot(clang::tok::string_literal)) continue;
      const std::string text = spellingOf(source_, code[at]);
      const bool isOperand = at >= 2 && code[at - 1].is(clang::tok::l_paren);
      const std::string callee = isOperand ? spellingOf(source_, code[at - 2]) : "";
      if (callee == "push_macro" || callee == "pop_macro") {
        add(Kind::IndirectPragma, code.slice(at - 2, 3), 0);
      } else if (text.starts_with("\"push_macro") || text.starts_with("\"pop_macro") ||
                 (callee == "_Pragma" && text.find("_macro") != npos)) {
        add(Kind::IndirectPragma, code.slice(at, 1), 0);
      } else if (callee == "_Pragma" && text == "\"once\"") {
        add(Kind::PragmaOnce, code.slice(at - 2, 3), 2);
      } else if (callee == "_Pragma" && text.find("include_alias") != npos) {
        add(Kind::Unsupported, code.slice(at - 2, 3), 2);
      }
    }
    return line_.back().is(clang::tok::eof) ? source_.size() : line_.back().Offset;
  }

  /// At an #endif, drops an empty #else and then an empty #ifdef or #ifndef. Returns whether the
  /// whole group is gone, so that the #endif must go too.
  bool dropEmptyArms() {
    const auto dropIf = [&](Kind one, Kind other) {
      const bool isLast = !found_.list.empty() &&
                          (found_.list.back().kind == one || found_.list.back().kind == other);
      if (isLast) {
        found_.text.resize(found_.list.back().textOffset);
        found_.list.pop_back();
      }
      return isLast;
    };
    dropIf(Kind::Else, Kind::Else);
    return dropIf(Kind::Ifdef, Kind::Ifndef);
  }

  /// `operand` is the index in `tokens` of the operand's first token.
  void add(Kind kind, Tokens tokens, std::size_t operand) {
    if (kind == Kind::Endif && !keepsEmptyGroups_ && dropEmptyArms()) return;
    std::string& text = found_.text;
    const auto textOffset = static_cast<std::uint32_t>(text.size());
    for (std::size_t at = operand; at < tokens.size(); ++at) {
      if (at > operand && tokens[at].Offset != tokens[at - 1].getEnd()) text += ' ';
      appendSpelling(source_, tokens[at], text);
    }
    const bool isNamed =
        operand < tokens.size() &&
        tokens[operand].isOneOf(clang::tok::header_name, clang::tok::string_literal);
    const std::uint32_t end = (isNamed ? tokens[operand] : tokens.back()).getEnd();
    std::uint32_t begin = operand < tokens.size() ? tokens[operand].Offset : end;
    // A token that follows a line continuation starts with it.
    while (begin < end && std::string_view("\\\r\n \t").find(source_[begin]) != npos) ++begin;
    found_.list.push_back({kind, tokens[0].Offset, begin, end, textOffset,
                           static_cast<std::uint32_t>(text.size() - textOffset)});
  }

  std::string_view source_;
  bool keepsEmptyGroups_;
  ClangLexer lexer_;
  llvm::SmallVector<scanned::Token, 64> line_;
  Directives found_;
};

/// The offset of the next "import" or NUL. strstr() is several times faster than find().
std::size_t nextImportIn(const std::string& source, std::size_t from) {
  const char* start = source.c_str() + from;
  const char* found = std::strstr(start, "import");
  return found != nullptr ? found - source.c_str() : from + std::strlen(start);
}

}  // namespace

Directives findDirectives(const std::string& source, DirectiveOptions options) {
  DirectiveFinder finder(source, options.keepsEmptyGroups);
  std::size_t nextImport = nextImportIn(source, 0);
  for (std::size_t at = 0; at < source.size();) {
    if (nextImport < at) nextImport = nextImportIn(source, at);
    at = finder.lexLine(options.lexesEveryLine ? at : skipPlainLines(source, at, nextImport));
  }
  return finder.take();
}

}  // namespace layerlint
