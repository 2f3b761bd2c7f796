#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "graph/parse_evidence.h"

namespace layerlint {

/// Something that a file can use: a declaration or a macro. A template stands for its instances.
struct Symbol {
  enum class Kind : std::uint8_t { Class, Type, Function, Variable, Macro, Namespace };

  std::string name;  ///< Qualified, without template arguments.
  Kind kind = Kind::Type;
  /// The files that declare it, sorted. For a member, the file that defines its class.
  std::vector<FileId> declaredIn;
  /// For a class, the file that defines it; kNone if the translation unit has no definition.
  FileId definedIn = kNone;
  /// The headers that the C or C++ standard gives for it, the usual one first, by their C++ names:
  /// "cstdio". Empty if it is not in Clang's tables.
  std::vector<std::string> standardHeaders;
  /// For a class that can be forward-declared, its key ("class") and then its namespaces as they
  /// are spelled, outermost first.
  std::vector<std::string> forwardDeclaration;
  /// For a function or variable that one object file defines for all, its name to the linker.
  std::string linkName;

  void fields(auto& visit) {
    visit(name, kind, declaredIn, definedIn, standardHeaders, forwardDeclaration, linkName);
  }
};

/// All that one file does with one symbol.
struct Use {
  enum class Need : std::uint8_t {
    Nothing,          ///< The file redeclares it, or has it among the candidates of a call.
    Declaration,      ///< For a class, a forward declaration would do.
    MaybeDefinition,  ///< A class that a template may need in full, if it is defined.
    Definition,       ///< The class in full; or the symbol is no class.
  };

  std::uint32_t symbol = 0;  ///< An index into SymbolIndex::symbols.
  Position position;         ///< Of the first use that spells the name, or else of the first.
  Need need = Need::Nothing;
  /// The file spells the name. A member, an operator or the type of an expression is not named.
  bool isNamed = false;
  /// The object code refers to the symbol, as it does not in a virtual call. With Need::Nothing,
  /// only code that the compiler writes does, which is no reason for an include.
  bool isLinked = false;

  void fields(auto& visit) { visit(symbol, position, need, isNamed, isLinked); }
};

/// The definition of a function or variable that has a Symbol::linkName.
struct Definition {
  std::string linkName;
  Position position;

  auto operator<=>(const Definition&) const = default;
  void fields(auto& visit) { visit(linkName, position); }
};

/// Names that no parse has resolved are matched by their hash. A collision only keeps an include.
using NameHash = std::uint32_t;

enum class NameScope : std::uint8_t {
  Namespace,  ///< Also a macro.
  Member,
  /// Not a name but a class or template, for which an operator or a specialisation may be found.
  Argument,
};

NameHash hashOfName(std::string_view name, NameScope scope);

/// What a file's IWYU pragmas, and the mapping files, say. Includes appear by their line number.
struct IwyuPragmas {
  std::vector<std::uint32_t> kept;
  std::vector<std::uint32_t> exported;
  std::vector<std::uint32_t> associated;
  bool isAlwaysKept = false;
  bool isPrivate = false;
  std::vector<std::string> publicHeaders;  ///< To include in its place, with their delimiters.
  std::vector<std::string> friends;      ///< Regular expressions for the files that may include it.
  std::vector<std::string> notIncluded;  ///< From `no_include`, without delimiters.
  std::vector<std::string> notDeclared;  ///< From `no_forward_declare`.
};

/// The FileSymbols::effect of a header such as <immintrin.h>.
constexpr std::string_view kComesWithCompiler = "comes with the compiler, and Clang reads its own";

/// What one file declares, defines and uses, in all configurations together. A fragment, such as an
/// .inc file, counts as part of each file that includes it.
struct FileSymbols {
  enum class State : std::uint8_t {
    /// No parse has recorded its uses: it is excluded, outside the project or not compiled. Each
    /// identifier in its text is then among `mentioned`.
    TextOnly,
    Indexed,
    Failed,  ///< A translation unit that reads it cannot be parsed. Otherwise like TextOnly.
  };

  State state = State::TextOnly;
  bool isFragment = false;
  bool declaresNothing = false;  ///< Nor does it define a macro, but for its guard.
  std::vector<Use> uses;         ///< By position.
  std::vector<Definition> definitions;
  /// Why including the file does something even if nothing of it is used, to follow its name: "runs
  /// code at start-up". Empty if it does not.
  std::string effect;
  /// The same for what changes only the code that happens to use it, as a using-directive does. A
  /// full parse shows whether any does.
  std::string latentEffect;
  /// For a header of the C or C++ standard, its C++ name: "cstdio" also for <stdio.h>.
  std::string standardName;
  IwyuPragmas pragmas;
  std::vector<HeaderParse::Using> usings;

  // These are sorted.
  std::vector<NameHash> declared;  ///< Untaken branches count.
  /// Names in untaken branches, macro bodies, unused macro arguments and dependent code.
  std::vector<NameHash> mentioned;
  std::vector<NameHash> definedMacros;  ///< By #define or #undef, in any branch; not the guard.
  std::vector<NameHash> testedMacros;
  bool hasUntakenCode = false;
};

struct SymbolIndex {
  /// A translation unit that is not in the index.
  struct Failure {
    FileId source = kNone;
    Diagnostic error;
  };

  std::vector<Symbol> symbols;
  std::vector<FileSymbols> files;  ///< By FileId.
  std::vector<Failure> failures;
  /// The files that no command reads, and that cannot be parsed alone either.
  std::vector<FileId> unparsed;
  /// From the mapping files: a symbol's name and a header for it, with its delimiters. Sorted.
  std::vector<std::pair<std::string, std::string>> mappedSymbols;
};

}  // namespace layerlint
