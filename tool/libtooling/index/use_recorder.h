#pragma once

#include <clang/AST/DeclCXX.h>
#include <clang/AST/TemplateBase.h>

#include <tuple>

#include "libtooling/index/symbol_describer.h"

namespace layerlint {

/// Records a use with what follows from it. No instantiation is looked at, so a template counts as
/// needing the definition of each class that it is given.
class UseRecorder {
 public:
  UseRecorder(clang::ASTContext& context, FileRecorder& files)
      : files_(files), describer_(context, files) {}

  /// A use whose name may stand at the place.
  void name(clang::SourceLocation location, const clang::NamedDecl* decl,
            Use::Need need = Use::Need::Definition);
  /// A use that the code does not spell.
  void imply(clang::SourceLocation location, const clang::NamedDecl* decl,
             Use::Need need = Use::Need::Definition);
  /// A call through the virtual table.
  void dispatch(clang::SourceLocation location, const clang::CXXMethodDecl& method);
  /// Code at the place calls what a constructor or a destructor calls for its bases and members.
  void linkParts(clang::SourceLocation location, const clang::CXXMethodDecl& method);
  void linkDestructorsOfParts(clang::SourceLocation location, const clang::CXXRecordDecl& record);

  /// The type must be complete, if it is a class or an array of one.
  void complete(clang::SourceLocation location, clang::QualType type,
                Use::Need need = Use::Need::Definition);
  void destroy(clang::SourceLocation location, clang::QualType type);
  /// Code at the place constructs, copies or destroys the members and bases of the class.
  void touchMembers(clang::SourceLocation location, const clang::CXXRecordDecl& record);
  /// A defaulted comparison looks for the operators of the bases and fields.
  void compareMembers(clang::SourceLocation location, const clang::CXXRecordDecl& record);
  void passToTemplate(clang::SourceLocation location,
                      llvm::ArrayRef<clang::TemplateArgument> arguments);

  /// Records a declaration's name, and its use of earlier declarations of the same thing.
  void declare(const clang::NamedDecl& decl);

 private:
  enum class Step : std::uint8_t { Members, Arguments, Links };

  /// Each step is taken once for a file.
  bool isNew(clang::SourceLocation location, const void* subject, Step step);
  void add(clang::SourceLocation location, const clang::NamedDecl& decl, Use::Need need,
           bool isNamed, bool isDirect = true);
  void link(clang::SourceLocation location, const clang::CXXMethodDecl& method);
  void declareExtensions(const clang::NamedDecl& decl);

  FileRecorder& files_;
  SymbolDescriber describer_;
  llvm::DenseSet<std::tuple<std::uint32_t, const void*, int>> taken_;
};

}  // namespace layerlint
