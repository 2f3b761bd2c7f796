#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/location.h"

namespace layerlint {

/// "No such item", for every kind of index.
constexpr std::uint32_t kNone = UINT32_MAX;

/// One arm of an #if. The file's include guard is not one.
struct Branch {
  std::uint32_t parent = kNone;  ///< The arm that it lies in.
  std::uint32_t group = 0;       ///< The first arm of the same #if.
  std::uint32_t line = 0;
  std::string directive;  ///< As written, on one line: "#ifdef _WIN32", "#elif N > 2", "#else".
  bool never = false;     ///< It, or an arm around it, is `#if 0` or follows `#if 1`.

  void fields(auto& visit) { visit(parent, group, line, directive, never); }
};

/// An include line or a C++20 import as it is written, whether or not any scan takes it.
struct IncludeLine {
  enum class Keyword : std::uint8_t {
    Include,
    IncludeNext,
    Import,        ///< Objective-C's #import, which is textual.
    ModuleImport,  ///< `import`, of a module or of a header unit.
    Module,        ///< `module NAME;`, by which an implementation unit imports its interface.
  };
  enum class Form : std::uint8_t { Quoted, Angled, Macro, ModuleName };

  Position position;           ///< Of the opening `"` or `<`, of the macro or of the module's name.
  std::uint32_t length = 0;    ///< Of the name with its delimiters, or of the macro.
  std::uint32_t hashLine = 0;  ///< Where it starts: before `position`, if the line is continued.
  std::uint32_t branch = kNone;
  Keyword keyword = Keyword::Include;
  Form form = Form::Quoted;
  std::string spelling;  ///< Without the delimiters; for a macro, its text.
  std::string comment;   ///< The rest of the line, with the spaces before it, if Setting::canMove.

  /// The line's surroundings. "Follows" means since the previous include.
  struct Setting {
    bool followsDefine = false;  ///< The guard's own #define does not count.
    bool followsUndef = false;
    bool followsCode = false;
    bool isNested = false;       ///< In a namespace, a class, a function or an initialiser.
    bool isInPurview = false;    ///< After a module declaration.
    bool hasArguments = false;   ///< Between a #define and its #undef, with no code between those.
    bool sharesItsLine = false;  ///< With something that must stay if the line goes.
    bool canMove = false;        ///< Its line has nothing else but `comment`.
    bool isBetweenBlanks = false;
  };
  Setting setting;

  /// The line is a C++20 import, and no directive with a `#`.
  bool isImport() const { return keyword >= Keyword::ModuleImport; }

  void fields(auto& visit) {
    visit(position, length, hashLine, branch, keyword, form, spelling, comment, setting);
  }
};

/// `// layerlint: allow RULE -- reason`
struct AllowComment {
  Position position;  ///< Of the word "layerlint".
  /// The line that it suppresses: its own, or the next if it stands alone.
  std::uint32_t line = 0;
  std::string text;  ///< What follows "layerlint:", trimmed: "allow RULE -- reason".

  void fields(auto& visit) { visit(position, line, text); }
};

/// What a second inclusion of a file would do, and where a fix would change that.
struct GuardInfo {
  enum class Guard : std::uint8_t {
    None,
    Whole,       ///< All that it declares lies under tests of macros which it defines.
    Partial,     ///< It declares something outside its guard.
    Mismatched,  ///< An #ifndef around everything is followed by the #define of another macro.
  };
  enum class Comment : std::uint8_t { None, Line, Block };

  Guard guard = Guard::None;
  bool declares = false;  ///< Outside any guard, the file has more than macro calls and data.
  /// The file says that it is included many times, or works as such files do.
  bool isRepeatable = false;
  bool isGenerated = false;  ///< Its opening banner says so.
  /// How the guard's #endif repeats the macro, and after how many spaces.
  Comment endComment = Comment::None;
  std::uint8_t endSpaces = 0;
  Position tested;   ///< Of the guard's macro in its test; unknown if no one macro is the guard.
  Position defined;  ///< Of the macro in its #define; of the other macro, if it is mismatched.
  Position endif;    ///< Just after the word `endif` of the guard.
  /// Of the macro in the comment after that, or of what looks like its former name.
  Position endName;
  std::uint32_t endNameLength = 0;
  bool isEndifBare = false;
  bool endifFollowsBlank = false;
  /// The guard's #define is on the line after its test, and its three lines hold nothing else.
  bool isRemovable = false;
  Position once;         ///< Of a `#pragma once` that opens the file, and is alone on its line.
  Position declaration;  ///< The first one outside any guard.
  Position top;          ///< Below the opening comments; unknown if no line can go there.
  Position end;
  std::string testedMacro;  ///< Empty where it is SourceText::guard.
  std::string definedMacro;

  void fields(auto& visit) {
    visit(guard, declares, isRepeatable, isGenerated, endComment, endSpaces, tested, defined, endif,
          endName, endNameLength, isEndifBare, endifFollowsBlank, isRemovable, once, declaration,
          top, end, testedMacro, definedMacro);
  }
};

/// Before a module's name where that stands among the names of files: "module:net".
constexpr std::string_view kModulePrefix = "module:";

/// Whether the compiler's own library provides the module.
inline bool isStandardModule(std::string_view name) {
  return name == "std" || name == "std.compat";
}

/// What a module declaration makes of its translation unit.
struct ModuleUnit {
  std::string name;  ///< "net" or, for a partition, "net:socket". Empty if there is no declaration.
  bool isImportable = false;  ///< It is an interface or a partition, and so provides `name`.

  /// Without the partition.
  std::string_view moduleName() const { return std::string_view(name).substr(0, name.find(':')); }

  bool operator==(const ModuleUnit&) const = default;
  void fields(auto& visit) { visit(name, isImportable); }
};

/// What the text of a file says, apart from any build.
struct SourceText {
  std::vector<IncludeLine> includes;
  std::vector<Branch> branches;
  std::vector<AllowComment> allowComments;
  std::string guard;  ///< The macro of an #ifndef around all directives that #defines it.
  ModuleUnit module;  ///< By its first module declaration, in whatever branch.
  bool pragmaOnce = false;
  std::uint64_t size = 0;
  std::uint64_t contentHash = 0;
  GuardInfo guardInfo;

  /// The macro that the file's guard tests, as a person reads it; empty if there is none. `guard`
  /// is stricter about directives, so that the preprocessor can rely on it, but ignores code.
  std::string_view guardMacro() const;

  /// What must hold to get into a branch: "#ifdef A, #else of #if B". Empty for kNone.
  std::string conditionOf(std::uint32_t branch) const;

  bool isNeverTaken(const IncludeLine& include) const {
    return include.branch != kNone && branches[include.branch].never;
  }

  void fields(auto& visit) {
    visit(includes, branches, allowComments, guard, module, pragmaOnce, size, contentHash,
          guardInfo);
  }
};

}  // namespace layerlint
