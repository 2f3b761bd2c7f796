#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// A preprocessor line that can bear on what is included.
struct Directive {
  /// Each kind up to Import has an IncludeLine.
  enum class Kind : std::uint8_t {
    Include,
    IncludeNext,
    ModuleImport,          ///< `import` or `export import`. The operand is only the name.
    ModuleImplementation,  ///< `module NAME;`, without a partition.
    Import,
    ModuleDeclaration,  ///< Of an interface or a partition.
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Elifdef,
    Elifndef,
    Else,
    Endif,
    PragmaOnce,
    PushMacro,
    PopMacro,
    IndirectPragma,  ///< Code that may give push_macro or pop_macro to `_Pragma`.
    OpenWarning,     ///< A #warning whose `/*` opens a comment for GCC, and none for Clang.
    Unsupported,     ///< Needs the fallback to Clang. The operand names it.
  };

  Kind kind;
  std::uint32_t hashOffset;     ///< In the source, of the `#` or of the first keyword.
  std::uint32_t operandOffset;  ///< In the source, of what follows the directive's name.
  std::uint32_t operandEnd;
  std::uint32_t textOffset;  ///< The same operand in Directives::text.
  std::uint32_t textSize;

  /// Before C++20, such a line is ordinary code.
  bool isModuleLine() const {
    return kind == Kind::ModuleImport || kind == Kind::ModuleImplementation ||
           kind == Kind::ModuleDeclaration;
  }
};

struct Directives {
  std::vector<Directive> list;
  /// All operands, without comments and line continuations, and with each run of spaces reduced to
  /// one.
  std::string text;

  std::string_view operandOf(const Directive& directive) const {
    return std::string_view(text).substr(directive.textOffset, directive.textSize);
  }
};

struct DirectiveOptions {
  /// Keep an #ifdef, #ifndef or #else that has no directive in it. No include depends on one.
  bool keepsEmptyGroups = false;
  /// Do without skipPlainLines(). The result is the same, which tests check.
  bool lexesEveryLine = false;
};

/// The directives of a source without a byte-order mark, in order, as Clang's lexer finds them.
/// Leaves out #error, #line and pragmas that Directive::Kind does not list.
Directives findDirectives(const std::string& source, DirectiveOptions options = {});

}  // namespace layerlint
