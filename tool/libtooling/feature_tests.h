#pragma once

#include <string>

namespace clang {
class Preprocessor;
}

namespace layerlint::scan {

class PreparedCompiler;

/// Makes `__has_builtin` and its like give the answers of the compiler, not Clang's. Returns the
/// directives that must open the predefined macros. See PreparedCompiler::confirm.
[[nodiscard]] std::string answerFeatureTests(clang::Preprocessor& preprocessor,
                                             PreparedCompiler& compiler);

}  // namespace layerlint::scan
