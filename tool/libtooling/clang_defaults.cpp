#include "commands/compilers/clang_defaults.h"

#include <clang/Basic/Builtins.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

#include "libtooling/invocation.h"
#include "support/text.h"

namespace layerlint {

struct ClangFeatures::Session {
  clang::DiagnosticConsumer errors;
  std::unique_ptr<clang::CompilerInstance> instance;
  std::vector<std::string> rejectedFlags;

  clang::FileID add(const std::string& text) const {
    return instance->getSourceManager().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text));
  }
};

ClangFeatures::ClangFeatures(const CompilerSetting& setting)
    : session_(std::make_unique<Session>()) {
  session_->instance =
      instanceFor(invocationFor(setting, &session_->rejectedFlags), session_->errors);
  clang::CompilerInstance& instance = *session_->instance;
  instance.createTarget();
  instance.setSourceManager(
      new clang::SourceManager(instance.getDiagnostics(), instance.getFileManager()));
  instance.getSourceManager().setMainFileID(session_->add(""));
  instance.createPreprocessor(clang::TU_Complete);
  clang::Preprocessor& preprocessor = instance.getPreprocessor();
  preprocessor.getBuiltinInfo().initializeBuiltins(preprocessor.getIdentifierTable(),
                                                   preprocessor.getLangOpts());
}

ClangFeatures::~ClangFeatures() = default;

std::optional<std::string> ClangFeatures::answer(const std::string& question) {
  clang::Preprocessor& preprocessor = session_->instance->getPreprocessor();
  const unsigned errorsBefore = session_->errors.getNumErrors();
  // The semicolons keep a test that looks ahead from reaching the end of the input.
  preprocessor.EnterSourceFile(session_->add(question + ";;;\n"), nullptr, clang::SourceLocation());
  clang::Token token;
  preprocessor.Lex(token);
  if (token.isNot(clang::tok::numeric_constant) ||
      session_->errors.getNumErrors() != errorsBefore) {
    return std::nullopt;
  }
  return preprocessor.getSpelling(token);
}

Toolchain clangDefaults(const CompilerSetting& setting) {
  const ClangFeatures features(setting);
  const clang::Preprocessor& preprocessor = features.session_->instance->getPreprocessor();
  Toolchain toolchain{.setting = setting,
                      .rejectedFlags = features.session_->rejectedFlags,
                      .hasBooleans = preprocessor.getLangOpts().Bool != 0};
  for (const std::string_view line : split(preprocessor.getPredefines(), '\n')) {
    if (line.starts_with("#define ")) toolchain.macros += concat(line, '\n');
  }
  if (setting.language == Language::Cuda) toolchain.macros += "#define __CUDACC__ 1\n";
  if (setting.language == Language::Hip) {
    toolchain.macros += "#define __HIP__ 1\n#define __HIPCC__ 1\n";
  }
  for (const char* name : kBuiltinMacros) {
    if (preprocessor.getIdentifierInfo(name)->hasMacroDefinition()) {
      toolchain.builtinMacros.emplace_back(name);
    }
  }
  for (const auto& folder : preprocessor.getHeaderSearchInfo().search_dir_range()) {
    toolchain.folders.push_back(
        {IncludeFolder::Group::System, folder.getName().str(), folder.isFramework()});
  }
  return toolchain;
}

}  // namespace layerlint
