#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/source_text.h"
#include "source/name_table.h"

namespace layerlint {

/// One instruction of a Program: a directive, or a jump that a conditional compiles to. The address
/// of a Define step identifies that definition of the macro.
struct Step {
  enum class Kind : std::uint8_t {
    Define,     ///< `symbol`, with `text` for all that follows its name.
    Undefine,   ///< `symbol`.
    IfDefined,  ///< Goes to `target` unless `symbol` is a macro.
    IfUndefined,
    If,    ///< Goes to `target` unless `text` holds. `symbol` numbers the condition.
    Jump,  ///< To `target`.
    /// Include line number `target` of the file, which may be an import. `spelling` is null unless
    /// the line has a header's name.
    Include,
    DeclareModule,  ///< The translation unit provides the module or partition `text`.
    Once,
    PushMacro,
    PopMacro,
    MayRestore,   ///< From here on, a `_Pragma` in the code may save or restore `symbol`.
    OpenWarning,  ///< See Directive::Kind.
    Unsupported,  ///< Malformed, or left to Clang. `text` says what it is.
    Builtin,      ///< In no Program: the definition of a macro such as __has_include.
  };

  Kind kind = Kind::Unsupported;
  IncludeLine::Keyword keyword = IncludeLine::Keyword::Include;
  bool isAngled = false;
  bool isGuard = false;  ///< The step defines its file's include guard.
  NameId symbol = 0;
  std::uint32_t target = 0;
  std::uint32_t textSize = 0;
  union {
    const char* textStart = nullptr;
    const Spelling* spelling;
  };

  std::string_view text() const { return {textStart, textSize}; }
};

/// A file compiled to the steps that decide what it includes. It is built once, and run for every
/// translation unit that reads the file. Conditionals become jumps, and one that guards no other
/// step is left out.
struct Program {
  std::vector<Step> steps;
  std::vector<std::uint32_t> offsets;  ///< By step: where its directive is in the source.
  std::string operands;                ///< What the steps' texts point into.
  std::shared_ptr<const SourceText> text;
  /// Equal for two sources that differ only in what cannot bear on their includes.
  std::uint64_t directivesHash = 0;
  NameId guard = kNone;
  /// Its include set, or its module, can depend on macros other than its guard.
  bool hasConditionalIncludes = false;
  bool hasPragmaOnce = false;
  bool changesMacros = false;  ///< It defines or undefines a macro other than its guard.
};

/// `contents` are the file's bytes. Null if they are not text in an encoding that a compiler reads.
std::unique_ptr<const Program> compileProgram(std::string contents, NameTable& names,
                                              std::uint64_t contentHash = 0);

}  // namespace layerlint
