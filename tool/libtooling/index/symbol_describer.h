#pragma once

#include <clang/AST/Mangle.h>
#include <clang/Tooling/Inclusions/StandardLibrary.h>

#include <memory>

#include "libtooling/index/file_recorder.h"

namespace layerlint {

/// Clang's entry in its tables of the standard library, as Symbol::standardHeaders.
std::vector<std::string> standardHeadersOf(
    const std::optional<clang::tooling::stdlib::Symbol>& entry);

/// The declaration as it is written, for one that a template has made.
const clang::NamedDecl& patternOf(const clang::NamedDecl& decl);

/// Turns declarations into entries of the SymbolTable.
class SymbolDescriber {
 public:
  SymbolDescriber(clang::ASTContext& context, FileRecorder& files)
      : context_(context), files_(files) {}

  /// kNone for what no include can provide, such as a local variable.
  std::uint32_t symbolOf(const clang::NamedDecl& decl);

  /// See Symbol::linkName.
  std::string linkNameOf(const clang::NamedDecl& decl);

 private:
  Symbol describe(const clang::NamedDecl& pattern);
  std::vector<std::string> standardHeadersFor(const clang::NamedDecl& pattern);
  std::vector<std::string> forwardDeclarationOf(const clang::RecordDecl& record) const;

  clang::ASTContext& context_;
  FileRecorder& files_;
  clang::tooling::stdlib::Recognizer recognizer_;
  std::unique_ptr<clang::ASTNameGenerator> mangler_;
  llvm::DenseMap<const clang::Decl*, std::uint32_t> symbols_;
};

}  // namespace layerlint
