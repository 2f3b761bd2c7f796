#include "source/name_outline.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "source/iwyu_pragmas.h"
#include "source/raw_lexer.h"
#include "source/tokens.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Lexeme = RawLexer::RawToken;

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// The keywords that can stand where a declared name does.
bool isKeyword(std::string_view word) {
  return isAmong(word, {"alignas",       "auto",          "bool",     "char",
                        "class",         "const",         "decltype", "default",
                        "delete",        "double",        "explicit", "false",
                        "final",         "float",         "int",      "long",
                        "namespace",     "new",           "noexcept", "nullptr",
                        "operator",      "override",      "requires", "short",
                        "sizeof",        "struct",        "throw",    "true",
                        "static_assert", "typename",      "unsigned", "void",
                        "volatile",      "__attribute__", "std",      "this",
                        "enum",          "union",         "signed",   "mutable",
                        "constexpr",     "try",           "catch",    "do",
                        "else",          "for",           "if",       "return",
                        "switch",        "while",         "asm",      "__asm__",
                        "__declspec"});
}

/// The identifiers of a directive, its own name first, with their offsets in the source.
struct DirectiveWords {
  std::vector<Lexeme> words;
  std::size_t parameters = 0;  ///< Of a function-like macro. They follow its name.

  explicit DirectiveWords(std::string_view source, const Lexeme& directive) {
    const std::string_view upToEnd = source.substr(0, directive.end());
    bool isInParameters = false;
    RawLexer lexer(upToEnd, directive.offset + 1);
    for (Lexeme token = lexer.next(); token.kind != RawLexer::Kind::End; token = lexer.next()) {
      if (token.kind == RawLexer::Kind::Directive) {
        lexer = RawLexer(upToEnd, token.offset + 1);  // The operator # or ##.
      } else if (token.kind == RawLexer::Kind::Identifier) {
        words.push_back(token);
        parameters += isInParameters ? 1 : 0;
      } else if (token.is(')')) {
        isInParameters = false;
      } else if (token.is('(') && words.size() == 2 && words[1].end() == token.offset) {
        isInParameters = name() == "define";
      }
    }
  }

  std::string_view name() const { return words.empty() ? "" : words[0].text; }
  bool isCondition() const { return name().starts_with("if") || name().starts_with("elif"); }
  bool has(std::string_view word) const {
    return std::ranges::count(words, word, &Lexeme::text) != 0;
  }
};

bool followsMemberAccess(std::string_view source, std::size_t offset, const char* spaces) {
  const std::string_view before = source.substr(0, offset);
  const std::string_view tight = before.substr(0, before.find_last_not_of(spaces) + 1);
  return (tight.ends_with('.') && !tight.ends_with("...")) || tight.ends_with("->");
}

/// Finds the names that look declared: outside function bodies and parentheses, after a word such
/// as `class`, or before what can end a declarator.
class DeclarationFinder {
 public:
  explicit DeclarationFinder(std::vector<NameHash>& declared) : declared_(declared) {}

  void add(const Lexeme& token) {
    if (token.kind == RawLexer::Kind::Identifier) {
      addWord(token);
    } else if (token.kind == RawLexer::Kind::Punctuator) {
      addPunctuator(token.text[0]);
    }
    beforeLast_ = std::exchange(last_, token);
  }

  /// Each arm of an #if may open or close the same brace, so each starts where the #if did.
  void add(const DirectiveWords& directive) {
    if (directive.name().starts_with("if")) {
      atConditions_.push_back(scopes_);
    } else if (directive.name().starts_with("el") && !atConditions_.empty()) {
      scopes_ = atConditions_.back();
    } else if (directive.name() == "endif" && !atConditions_.empty()) {
      atConditions_.pop_back();
    }
  }

 private:
  enum class Scope : std::uint8_t { Namespace, Class, Enum, Other };

  Scope scope() const { return scopes_.empty() ? Scope::Namespace : scopes_.back(); }

  void declare(const Lexeme& token) {
    if (token.kind != RawLexer::Kind::Identifier || isKeyword(token.text)) return;
    declared_.push_back(
        hashOfName(token.text, scope() == Scope::Class ? NameScope::Member : NameScope::Namespace));
  }

  void addWord(const Lexeme& token) {
    if (scope() == Scope::Other) return;
    if (isAmong(token.text, {"namespace", "extern"})) opening_ = Scope::Namespace;
    if (token.text == "enum") opening_ = Scope::Enum;
    // In `template <class T>`, the word declares a parameter.
    const bool isKey = isAmong(token.text, {"class", "struct", "union"});
    if (isKey && opening_ != Scope::Enum && !last_.is('<') && !last_.is(','))
      opening_ = Scope::Class;
  }

  void addPunctuator(char punctuator) {
    const bool endsDeclarator =
        std::string_view("(;=[").find(punctuator) != npos ||
        (scope() == Scope::Enum && (punctuator == ',' || punctuator == '}')) ||
        (opening_ != Scope::Namespace && opening_ != Scope::Other && punctuator == '{');
    const bool isQualified = beforeLast_.is(':') && punctuator != ';';
    const bool startsBases = punctuator == ':' && opening_ != Scope::Other &&
                             isAmong(beforeLast_.text, {"class", "struct", "enum"});
    if (scope() != Scope::Other && ((endsDeclarator && !isQualified) || startsBases))
      declare(last_);
    // `typedef void (*Callback)(int)`
    if (punctuator == ')' && beforeLast_.is('*') && scopes_.size() == 1) declare(last_);

    if (punctuator == '{' || punctuator == '(') {
      const bool opens = punctuator == '{' && scope() != Scope::Other && !last_.is(')');
      scopes_.push_back(opens ? opening_ : Scope::Other);
    } else if ((punctuator == '}' || punctuator == ')') && !scopes_.empty()) {
      scopes_.pop_back();
    }
    if (std::string_view("{};=").find(punctuator) != npos) opening_ = Scope::Other;
  }

  std::vector<NameHash>& declared_;
  std::vector<Scope> scopes_;
  std::vector<std::vector<Scope>> atConditions_;
  Scope opening_ = Scope::Other;  ///< What a brace here would open.
  Lexeme last_;
  Lexeme beforeLast_;
};

/// How many more times the pragmas have pushed some state than popped it.
int pushesOf(const DirectiveWords& pragma) {
  if (pragma.has("push") || pragma.has("push_macro") || pragma.has("push_options")) return 1;
  return pragma.has("pop") || pragma.has("pop_macro") || pragma.has("pop_options") ? -1 : 0;
}

}  // namespace

void forEachName(std::string_view source,
                 const std::function<void(std::size_t offset, NameHash name)>& visit) {
  const auto add = [&](const Lexeme& token) {
    // A dot on the line above may as well end a comment, so the name then counts as both.
    if (followsMemberAccess(source, token.offset, " \t\r\n\\")) {
      visit(token.offset, hashOfName(token.text, NameScope::Member));
    }
    if (!followsMemberAccess(source, token.offset, " \t")) {
      visit(token.offset, hashOfName(token.text, NameScope::Namespace));
    }
  };
  RawLexer lexer(source);
  for (Lexeme token = lexer.next(); token.kind != RawLexer::Kind::End; token = lexer.next()) {
    if (token.kind == RawLexer::Kind::Identifier) add(token);
    if (token.kind != RawLexer::Kind::Directive) continue;
    const DirectiveWords directive(source, token);
    if (!directive.isCondition() && directive.name() != "define") continue;
    const auto body =
        directive.words.begin() +
        std::min(directive.words.size(), directive.isCondition() ? 1 : 2 + directive.parameters);
    for (auto word = body; word != directive.words.end(); ++word) {
      if (std::ranges::count(directive.words.begin(), body, word->text, &Lexeme::text) == 0) {
        add(*word);
      }
    }
  }
}

FileSymbols outlineNames(std::string_view source, std::string_view guard) {
  FileSymbols outline = {.pragmas = readIwyuPragmas(source)};
  const auto addMacro = [&](std::string_view name, std::vector<NameHash>& macros) {
    if (!name.empty() && name != guard) macros.push_back(hashOfName(name, NameScope::Namespace));
  };
  DeclarationFinder declarations(outline.declared);
  int pushes = 0;
  RawLexer lexer(source);
  for (Lexeme token = lexer.next(); token.kind != RawLexer::Kind::End; token = lexer.next()) {
    // CMake and Autoconf write this for a macro that another configuration defines.
    if (constexpr std::string_view kUnset = "/* #undef "; token.text.starts_with(kUnset)) {
      addMacro(leadingIdentifier(token.text.substr(kUnset.size())), outline.definedMacros);
    }
    if (token.isCode()) declarations.add(token);
    if (token.kind != RawLexer::Kind::Directive) continue;
    const DirectiveWords directive(source, token);
    declarations.add(directive);
    if (directive.words.size() < 2) continue;
    if (directive.isCondition()) {
      for (std::size_t at = 1; at < directive.words.size(); ++at) {
        addMacro(directive.words[at].text, outline.testedMacros);
      }
    } else if (isAmong(directive.name(), {"define", "undef"})) {
      addMacro(directive.words[1].text, outline.definedMacros);
    } else if (directive.name() == "pragma") {
      pushes += pushesOf(directive);
      if (directive.has("comment") || directive.has("poison") || directive.has("init_seg")) {
        outline.effect = "has a #pragma that outlasts it";
      }
    }
  }
  if (pushes != 0) outline.effect = "has a #pragma that outlasts it";
  outline.declared.insert(outline.declared.end(), outline.definedMacros.begin(),
                          outline.definedMacros.end());
  sortUnique(outline.declared);
  sortUnique(outline.definedMacros);
  sortUnique(outline.testedMacros);
  return outline;
}

}  // namespace layerlint
