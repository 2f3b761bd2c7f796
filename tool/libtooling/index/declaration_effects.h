#pragma once

#include <clang/AST/DeclBase.h>
#include <clang/AST/TemplateBase.h>

#include <string>
#include <vector>

#include "libtooling/index/file_recorder.h"

namespace layerlint {

/// Adds the classes and enums that template arguments name, at any depth. Those behind a pointer or
/// reference go to `indirect`.
void collectTags(llvm::ArrayRef<clang::TemplateArgument> arguments,
                 std::vector<const clang::TagDecl*>& direct,
                 std::vector<const clang::TagDecl*>& indirect);

/// Why a declaration at namespace scope matters to an includer that does not use it. See
/// FileSymbols::effect.
std::string effectOf(const clang::Decl& decl, FileRecorder& files);

}  // namespace layerlint
