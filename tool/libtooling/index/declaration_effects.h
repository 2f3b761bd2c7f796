#pragma once

#include <clang/AST/Decl.h>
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

/// Whether it defines a function or variable that no other object file may define too.
bool isDefinitionForLinker(const clang::Decl& decl);

/// Whether making or destroying the variable runs code other than the standard library's.
bool runsOwnCode(const clang::VarDecl& variable);

/// Records why a declaration at namespace scope matters to an includer that does not name it. See
/// FileSymbols::effect.
void recordEffects(const clang::Decl& decl, FileRecorder& files);

}  // namespace layerlint
