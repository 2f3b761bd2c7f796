#pragma once

#include "libtooling/index/file_recorder.h"

namespace clang {
class ASTContext;
}

namespace layerlint {

/// Records the declarations and uses in the files of the scope, and the effects of all files,
/// except what came from a precompiled header.
void recordDeclarations(clang::ASTContext& context, FileRecorder& files);

}  // namespace layerlint
