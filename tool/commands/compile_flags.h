#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

enum class Language : std::uint8_t { C, Cxx, ObjectiveC, ObjectiveCxx, Cuda, Hip, Assembler };

inline bool isOffloading(Language language) {
  return language == Language::Cuda || language == Language::Hip;
}

/// The name that -x takes.
const char* nameOf(Language language);

/// The variables that add include folders: for all languages, and then for each of the first four.
constexpr const char* kIncludePathVariables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                                 "OBJC_INCLUDE_PATH", "OBJCPLUS_INCLUDE_PATH"};

/// A compiler, and those of a command's flags that can change its predefined macros and include
/// folders. None of these flags makes the compiler write a file, or load or run anything.
struct CompilerSetting {
  std::string program;  ///< A bare name, or an absolute path.
  Language language = Language::Cxx;
  bool isMsvc = false;
  std::vector<std::string> flags;

  void fields(auto& visit) { visit(program, language, isMsvc, flags); }
};

/// Whether this flag, in CompilerSetting::flags, has its value in the next element.
bool takesNextFlag(std::string_view flag);

struct IncludeFolder {
  /// In search order. The compiler's built-in folders come between System and After.
  enum class Group : std::uint8_t { Quoted, Angled, System, After };

  Group group = Group::Angled;
  std::string path;  ///< Absolute.
  bool isFramework = false;

  void fields(auto& visit) { visit(group, path, isFramework); }
};

/// The parts of a compile command that affect its includes, except the source file.
struct CompileFlags {
  CompilerSetting compiler;
  std::vector<IncludeFolder> folders;
  /// In order: "NAME=value" defines a macro, "NAME" alone undefines it.
  std::vector<std::string> macros;
  std::vector<std::string> forcedIncludes;
  std::string precompiledHeader;  ///< Absolute. See PrecompiledHeaders.
  std::vector<std::string> embedFolders;
  std::string workingFolder;            ///< Empty unless a forced include is looked for there.
  std::vector<std::string> unfollowed;  ///< Options that the scan ignores, and must report.

  void fields(auto& visit) {
    visit(compiler, folders, macros, forcedIncludes, precompiledHeader, embedFolders, workingFolder,
          unfollowed);
  }
};

/// The macros as #define and #undef lines.
std::string macroDirectives(const CompileFlags& flags);

}  // namespace layerlint
