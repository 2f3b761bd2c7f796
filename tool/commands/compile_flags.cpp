#include "commands/compile_flags.h"

#include "support/text.h"

namespace layerlint {

const char* nameOf(Language language) {
  static constexpr const char* kNames[] = {"c",    "c++", "objective-c",       "objective-c++",
                                           "cuda", "hip", "assembler-with-cpp"};
  return kNames[static_cast<int>(language)];
}

bool takesNextFlag(std::string_view flag) {
  return flag == "-arch" || flag == "-Xclang" || flag == "-Xpreprocessor";
}

std::string macroDirectives(const CompileFlags& flags) {
  std::string text;
  for (std::string_view macro : flags.macros) {
    macro = macro.substr(0, macro.find_first_of("\r\n"));  // As compilers do.
    const std::size_t equals = macro.find('=');
    text += equals == std::string_view::npos
                ? concat("#undef ", macro)
                : concat("#define ", macro.substr(0, equals), ' ', macro.substr(equals + 1));
    text += "\n\n";  // A value that ends in a backslash swallows the first line end.
  }
  return text;
}

}  // namespace layerlint
