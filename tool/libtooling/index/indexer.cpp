#include "libtooling/index/indexer.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>

#include "libtooling/index/macro_uses.h"
#include "libtooling/index/use_visitor.h"

namespace layerlint {
namespace {

class Indexer : public clang::ASTConsumer {
 public:
  Indexer(clang::CompilerInstance& instance, const ParseJob& job, ParseResult& result)
      : job_(job),
        result_(result),
        files_(instance.getSourceManager(), job.flags.workingFolder, *job.scope) {
    auto macros = std::make_unique<MacroUses>(instance.getPreprocessor(), files_, job.base);
    macros_ = macros.get();
    instance.getPreprocessor().addPPCallbacks(std::move(macros));
  }

  bool shouldSkipFunctionBody(clang::Decl* decl) override {
    return !files_.isInScope(decl->getLocation());
  }

  /// Ends a parse whose result will not be used.
  bool HandleTopLevelDecl(clang::DeclGroupRef) override {
    result_.dependsOnOrder = macros_->dependsOnOrder();
    return !result_.dependsOnOrder;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    result_.dependsOnOrder = macros_->dependsOnOrder();
    if (result_.dependsOnOrder || context.getDiagnostics().hasErrorOccurred()) return;
    if (!job_.output.empty()) {
      result_.precompiled = macros_->precompiled();
      result_.precompiled.path = job_.output;
    }
    recordDeclarations(context, files_);
    result_.symbols = files_.finish();
  }

 private:
  const ParseJob& job_;
  ParseResult& result_;
  FileRecorder files_;
  MacroUses* macros_;  ///< The preprocessor owns it.
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> makeIndexer(clang::CompilerInstance& instance,
                                                const ParseJob& job, ParseResult& result) {
  return std::make_unique<Indexer>(instance, job, result);
}

}  // namespace layerlint
