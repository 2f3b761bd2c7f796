#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace layerlint::scan {

enum class Language : std::uint8_t { C, Cxx, ObjectiveC, ObjectiveCxx, Cuda, Assembler };

/// As -x takes it.
const char* nameOf(Language language);

/// A compiler, with those of a command's flags that can change its own macros and folders. None of
/// them makes it write a file or load or run anything.
struct CompilerSetting {
  std::string program;  ///< A bare name, or an absolute path.
  Language language = Language::Cxx;
  bool isMsvc = false;
  std::vector<std::string> flags;

  void fields(auto& visit) { visit(program, language, isMsvc, flags); }
};

struct IncludeFolder {
  /// In the order of the search. The compiler's own come between System and After.
  enum class Group : std::uint8_t { Quoted, Angled, System, After };

  Group group = Group::Angled;
  std::string path;  ///< Absolute.
  bool isFramework = false;

  void fields(auto& visit) { visit(group, path, isFramework); }
};

/// All of a compile command that bears on its includes, but for the source file.
struct CompileFlags {
  CompilerSetting compiler;
  std::vector<IncludeFolder> folders;
  /// In order: "NAME=value" defines a macro, "NAME" alone undefines it.
  std::vector<std::string> macros;
  std::vector<std::string> forcedIncludes;
  std::string workingFolder;            ///< Empty unless a forced include is looked for there.
  std::vector<std::string> unfollowed;  ///< Options that the user must be told are left out.

  void fields(auto& visit) {
    visit(compiler, folders, macros, forcedIncludes, workingFolder, unfollowed);
  }
};

/// The macros as #define and #undef lines.
std::string macroDirectives(const CompileFlags& flags);

}  // namespace layerlint::scan
