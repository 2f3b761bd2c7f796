#pragma once

#include <string>

namespace clang {
class Preprocessor;
}

namespace layerlint::scan {

class PreparedCompiler;

/// Makes `__has_builtin` and the other feature tests give the values of the build's compiler, not
/// Clang's. Returns the directives that must precede the predefined macros. See
/// PreparedCompiler::confirm.
[[nodiscard]] std::string answerFeatureTests(clang::Preprocessor& preprocessor,
                                             PreparedCompiler& compiler);

}  // namespace layerlint::scan
