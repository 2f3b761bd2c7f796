#include "libtooling/feature_tests.h"

#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>

#include <memory>
#include <string_view>

#include "scan/preprocessor/options.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

bool isFeatureTest(std::string_view name) {
  return name.starts_with("__has_") && !name.starts_with("__has_include") && name != "__has_embed";
}

class FeatureTestCallbacks : public clang::PPCallbacks {
 public:
  FeatureTestCallbacks(clang::Preprocessor& preprocessor, PreparedCompiler& compiler)
      : preprocessor_(preprocessor), compiler_(compiler) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                    clang::SourceRange, const clang::MacroArgs* arguments) override {
    const clang::MacroInfo& macro = *definition.getMacroInfo();
    if (arguments != nullptr && isFeatureTest(name.getIdentifierInfo()->getName()) &&
        macro.getNumTokens() == 1 && macro.isVariadic() &&
        preprocessor_.getSourceManager().getFileID(macro.getDefinitionLoc()) ==
            preprocessor_.getPredefinesFileID()) {
      answer(name, const_cast<clang::MacroArgs&>(*arguments),
             const_cast<clang::Token&>(macro.getReplacementToken(0)));
    }
  }

 private:
  /// Overwrites `result`, the one token of the macro's body, just before Clang expands it.
  void answer(const clang::Token& name, clang::MacroArgs& arguments, clang::Token& result) const {
    std::string question = preprocessor_.getSpelling(name);
    const clang::Token* token = question.ends_with("_attribute")
                                    ? arguments.getPreExpArgument(0, preprocessor_).data()
                                    : arguments.getUnexpArgument(0);
    for (question += '('; token->isNot(clang::tok::eof); ++token) {
      question += preprocessor_.getSpelling(*token);
    }
    std::string_view value;
    try {
      value = compiler_.answer(question + ')');
    } catch (const NeedsClang&) {
      value = "0";  // The test is malformed, which the compiler will report.
    }
    // Keep the token's location, since Clang has cached the extent of the macro's body.
    const clang::SourceLocation location = result.getLocation();
    preprocessor_.CreateString(value, result);
    result.setLocation(location);
  }

  clang::Preprocessor& preprocessor_;
  PreparedCompiler& compiler_;
};

}  // namespace

std::string answerFeatureTests(clang::Preprocessor& preprocessor, PreparedCompiler& compiler) {
  preprocessor.addPPCallbacks(std::make_unique<FeatureTestCallbacks>(preprocessor, compiler));
  std::string directives;
  for (const std::string& name : compiler.toolchain().builtinMacros) {
    if (!compiler.toolchain().path.empty() && isFeatureTest(name)) {
      // The placeholder is at least as long as any value.
      directives += concat("#undef ", name, "\n#define ", name, "(...) 0000000000000000\n");
    }
  }
  return directives;
}

}  // namespace layerlint::scan
