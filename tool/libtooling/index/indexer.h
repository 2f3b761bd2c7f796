#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>
#include <string>

#include "symbols/index_scope.h"
#include "symbols/real_parse.h"

namespace clang {
class CompilerInstance;
}

namespace layerlint {

/// A consumer that indexes `job.scope` into `result`. Where the front end may skip function bodies,
/// it keeps those in the scope.
std::unique_ptr<clang::ASTConsumer> makeIndexer(clang::CompilerInstance& instance,
                                                const ParseJob& job, ParseResult& result);

}  // namespace layerlint
