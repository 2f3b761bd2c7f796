#include "libtooling/index/use_visitor.h"

#include <clang/AST/RecursiveASTVisitor.h>

#include <algorithm>
#include <vector>

#include "libtooling/index/declaration_effects.h"
#include "libtooling/index/use_recorder.h"

namespace layerlint {
namespace {

/// Whether it is an operator for the standard library's classes alone, outside their namespace. A
/// template finds that only if it is declared before the template.
bool isHiddenFromArgumentLookup(const clang::NamedDecl& decl) {
  const clang::FunctionDecl* function = decl.getUnderlyingDecl()->getAsFunction();
  if (function == nullptr || function->isInStdNamespace()) return false;
  std::vector<clang::TemplateArgument> types;
  for (const clang::ParmVarDecl* parameter : function->parameters()) {
    types.emplace_back(parameter->getType());
  }
  std::vector<const clang::TagDecl*> tags;
  layerlint::collectTags(types, tags, tags);
  return !tags.empty() && std::ranges::all_of(tags, [](const clang::TagDecl* tag) {
    return tag->isInStdNamespace();
  });
}

/// What it does not understand stays an unresolved name, which keeps each header that declares it.
class UseVisitor : public clang::RecursiveASTVisitor<UseVisitor> {
  using Need = Use::Need;

 public:
  UseVisitor(clang::ASTContext& context, FileRecorder& files)
      : context_(context), files_(files), uses_(context, files) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): so the visitor is meant to be used.
  bool shouldVisitImplicitCode() const { return true; }

  /// Whether the compiler has written a member depends on what else the translation unit has.
  bool TraverseDecl(clang::Decl* decl) {
    if (decl == nullptr) return true;
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(decl);
    if (decl->isImplicit() && !llvm::isa<clang::VarDecl, clang::TemplateTypeParmDecl>(decl) &&
        (record == nullptr || (!record->isLambda() && !record->isAnonymousStructOrUnion()))) {
      return true;
    }
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(decl);
    if (function == nullptr || !function->isDefaulted())
      return RecursiveASTVisitor::TraverseDecl(decl);
    const clang::TypeSourceInfo* type = function->getTypeSourceInfo();
    return WalkUpFromFunctionDecl(function) &&
           TraverseNestedNameSpecifierLoc(function->getQualifierLoc()) &&
           (type == nullptr || TraverseTypeLoc(type->getTypeLoc()));
  }

  /// These belong to the declaration that has them.
  bool TraverseCXXDefaultArgExpr(clang::CXXDefaultArgExpr*) { return true; }
  bool TraverseCXXDefaultInitExpr(clang::CXXDefaultInitExpr*) { return true; }

  bool TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc qualifier) {
    if (!qualifier) return true;
    const clang::NestedNameSpecifier* specifier = qualifier.getNestedNameSpecifier();
    const clang::SourceLocation location = qualifier.getLocalBeginLoc();
    if (const clang::Type* type = specifier->getAsType()) {
      uses_.complete(location, clang::QualType(type, 0));
    } else if (specifier->getAsNamespace() != nullptr) {
      files_.resolve(location);
    } else {
      uses_.name(location, specifier->getAsNamespaceAlias());
    }
    return RecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }

  bool TraverseConstructorInitializer(clang::CXXCtorInitializer* initializer) {
    files_.resolve(initializer->getMemberLocation());
    return RecursiveASTVisitor::TraverseConstructorInitializer(initializer);
  }

  bool TraverseTemplateArgumentLoc(const clang::TemplateArgumentLoc& argument) {
    const auto kind = argument.getArgument().getKind();
    if (kind == clang::TemplateArgument::Template ||
        kind == clang::TemplateArgument::TemplateExpansion) {
      nameTemplate(argument.getTemplateNameLoc(),
                   argument.getArgument().getAsTemplateOrTemplatePattern(), Need::MaybeDefinition);
    }
    return RecursiveASTVisitor::TraverseTemplateArgumentLoc(argument);
  }

  bool VisitConceptReference(clang::ConceptReference* reference) {
    uses_.name(reference->getConceptNameLoc(), reference->getFoundDecl());
    return true;
  }

  // Declarations.

  bool VisitNamedDecl(clang::NamedDecl* decl) {
    // A template's name is that of what it describes.
    if (!llvm::isa<clang::RedeclarableTemplateDecl>(decl)) uses_.declare(*decl);
    return true;
  }

  bool VisitVarDecl(clang::VarDecl* variable) {
    if (!llvm::isa<clang::ParmVarDecl>(variable) &&
        variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly) {
      uses_.destroy(variable->getLocation(), variable->getType());
    }
    if (llvm::isa<clang::DecompositionDecl>(variable)) {
      uses_.complete(variable->getLocation(), variable->getType());
    }
    return true;
  }

  /// The binding of a tuple-like class calls `get`.
  bool VisitBindingDecl(clang::BindingDecl* binding) {
    clang::VarDecl* holder = binding->getBinding() != nullptr ? binding->getHoldingVar() : nullptr;
    return holder == nullptr || TraverseStmt(holder->getInit());
  }

  bool VisitFieldDecl(clang::FieldDecl* field) {
    if (!field->getType()->isReferenceType())
      uses_.complete(field->getLocation(), field->getType());
    return true;
  }

  bool VisitCXXRecordDecl(clang::CXXRecordDecl* record) {
    if (!record->isThisDeclarationADefinition()) return true;
    for (const clang::CXXBaseSpecifier& base : record->bases()) {
      uses_.complete(base.getBaseTypeLoc(), base.getType());
    }
    // The virtual table has the destructor, whether or not any code calls it.
    if (record->isDynamicClass() && !record->hasUserDeclaredDestructor()) {
      uses_.linkDestructorsOfParts(record->getLocation(), *record);
    }
    return true;
  }

  bool VisitFunctionDecl(clang::FunctionDecl* function) {
    const clang::SourceLocation location = function->getLocation();
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
    if (method != nullptr && method->size_overridden_methods() != 0) {
      const clang::QualType result = method->getReturnType().getCanonicalType();
      const clang::CXXMethodDecl* overridden = *method->begin_overridden_methods();
      if (result != overridden->getReturnType().getCanonicalType()) {
        uses_.complete(location, result->getPointeeType());
      }
    }
    if (!function->isThisDeclarationADefinition() || function->isDeleted()) return true;
    uses_.destroy(location, function->getReturnType());
    for (const clang::ParmVarDecl* parameter : function->parameters()) {
      uses_.destroy(location, parameter->getType());
    }
    if (method != nullptr &&
        (method->isDefaulted() ||
         llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method))) {
      uses_.touchMembers(location, *method->getParent());
      uses_.linkParts(location, *method);
    }
    const clang::OverloadedOperatorKind kind = function->getOverloadedOperator();
    if (function->isDefaulted() && kind != clang::OO_None && kind != clang::OO_Equal) {
      const clang::QualType other = function->parameters().back()->getType().getNonReferenceType();
      if (const auto* record = other->getAsCXXRecordDecl()) uses_.compareMembers(location, *record);
    }
    return true;
  }

  bool VisitFriendDecl(clang::FriendDecl* decl) {
    if (const clang::TypeSourceInfo* type = decl->getFriendType()) onlyName(type->getTypeLoc());
    return true;
  }

  bool VisitUsingDecl(clang::UsingDecl* decl) {
    for (const clang::UsingShadowDecl* shadow : decl->shadows()) {
      const bool isClass =
          llvm::isa<clang::RecordDecl, clang::ClassTemplateDecl>(shadow->getTargetDecl());
      uses_.name(decl->getLocation(), shadow->getTargetDecl(),
                 isClass ? Need::MaybeDefinition
                         : (decl->shadow_size() == 1 ? Need::Definition : Need::Nothing));
    }
    return true;
  }

  bool VisitUsingDirectiveDecl(clang::UsingDirectiveDecl* directive) {
    uses_.name(directive->getIdentLocation(), directive->getNominatedNamespaceAsWritten());
    return true;
  }

  bool VisitNamespaceAliasDecl(clang::NamespaceAliasDecl* alias) {
    uses_.name(alias->getTargetNameLoc(), alias->getAliasedNamespace());
    return true;
  }

  // Types.

  bool VisitPointerTypeLoc(clang::PointerTypeLoc type) { return onlyName(type.getPointeeLoc()); }
  bool VisitReferenceTypeLoc(clang::ReferenceTypeLoc type) {
    return onlyName(type.getPointeeLoc());
  }

  bool VisitTagTypeLoc(clang::TagTypeLoc type) {
    uses_.name(type.getNameLoc(), type.getDecl(),
               type.getDecl()->isEnum() ? Need::Definition : needAt(type));
    return true;
  }

  bool VisitTypedefTypeLoc(clang::TypedefTypeLoc type) {
    uses_.name(type.getNameLoc(), type.getTypedefNameDecl());
    return true;
  }

  bool VisitUsingTypeLoc(clang::UsingTypeLoc type) {
    uses_.name(type.getNameLoc(), type.getFoundDecl());
    return true;
  }

  bool VisitInjectedClassNameTypeLoc(clang::InjectedClassNameTypeLoc type) {
    uses_.name(type.getNameLoc(), type.getDecl(), needAt(type));
    return true;
  }

  bool VisitTemplateTypeParmTypeLoc(clang::TemplateTypeParmTypeLoc type) {
    files_.resolve(type.getNameLoc());
    return true;
  }

  bool VisitTemplateSpecializationTypeLoc(clang::TemplateSpecializationTypeLoc type) {
    // Default arguments come with the definition, so a template is never only named.
    nameTemplate(type.getTemplateNameLoc(), type.getTypePtr()->getTemplateName(),
                 Need::MaybeDefinition);
    uses_.complete(type.getTemplateNameLoc(), type.getType(), Need::MaybeDefinition);
    uses_.passToTemplate(type.getTemplateNameLoc(), type.getTypePtr()->template_arguments());
    return true;
  }

  bool VisitDeducedTemplateSpecializationTypeLoc(clang::DeducedTemplateSpecializationTypeLoc type) {
    nameTemplate(type.getTemplateNameLoc(), type.getTypePtr()->getTemplateName(), Need::Definition);
    if (const auto* deduced = type.getTypePtr()->getTemplateName().getAsTemplateDecl()) {
      // Another header may have a deduction guide for it.
      files_.addMention(type.getTemplateNameLoc(), deduced->getName(), NameScope::Argument);
    }
    return true;
  }

  bool VisitArrayTypeLoc(clang::ArrayTypeLoc type) {
    uses_.complete(type.getLBracketLoc(), type.getElementLoc().getType(), Need::MaybeDefinition);
    return true;
  }

  // Expressions.

  bool VisitExpr(clang::Expr* expression) {
    if (expression->isPRValue() && !expression->getType().isNull() &&
        expression->getType()->isRecordType()) {
      uses_.complete(expression->getExprLoc(), expression->getType());
    }
    return true;
  }

  bool VisitDeclRefExpr(clang::DeclRefExpr* reference) {
    const clang::NamedDecl* found = reference->getFoundDecl();
    const bool isShadow = llvm::isa<clang::UsingShadowDecl>(found);
    uses_.name(reference->getLocation(), isShadow ? found : reference->getDecl());
    if (isShadow && !found->isInStdNamespace()) {
      uses_.imply(reference->getLocation(), reference->getDecl());
    }
    return true;
  }

  bool VisitMemberExpr(clang::MemberExpr* member) {
    // The call of a conversion function has no name in the text.
    const clang::SourceLocation location =
        member->getMemberLoc().isValid() ? member->getMemberLoc() : member->getEndLoc();
    auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl());
    if (method != nullptr && method->isVirtual() && !member->hasQualifier() &&
        (member->getBase()->isTypeDependent() ||
         method->getDevirtualizedMethod(member->getBase(), false) != method)) {
      files_.resolve(location);
      uses_.dispatch(location, *method);
    } else {
      uses_.name(location, member->getMemberDecl());
    }
    return completeObject(*member->getBase()->IgnoreImpCasts(), location);
  }

  bool VisitCXXDependentScopeMemberExpr(clang::CXXDependentScopeMemberExpr* member) {
    return member->isImplicitAccess() || completeObject(*member->getBase(), member->getMemberLoc());
  }

  bool VisitUnresolvedMemberExpr(clang::UnresolvedMemberExpr* member) {
    return member->isImplicitAccess() || completeObject(*member->getBase(), member->getMemberLoc());
  }

  bool VisitOverloadExpr(clang::OverloadExpr* overloads) {
    for (const clang::NamedDecl* candidate : overloads->decls()) {
      // Every operator that happens to be visible is a candidate for a dependent `a + b`.
      if (!overloads->getName().isIdentifier() &&
          (files_.sources().isInSystemHeader(candidate->getLocation()) ||
           !isHiddenFromArgumentLookup(*candidate))) {
        continue;
      }
      if (overloads->getNumDecls() == 1 && overloads->getQualifier()) {
        uses_.name(overloads->getNameLoc(), candidate);
      } else {
        uses_.imply(overloads->getNameLoc(), candidate, Need::Nothing);
      }
    }
    return true;
  }

  bool VisitCXXOperatorCallExpr(clang::CXXOperatorCallExpr* call) {
    for (const clang::Expr* operand : call->arguments()) {
      uses_.complete(call->getOperatorLoc(), operand->getType(), Need::MaybeDefinition);
    }
    return true;
  }

  bool VisitCXXConstructExpr(clang::CXXConstructExpr* construction) {
    uses_.imply(construction->getLocation(), construction->getConstructor());
    return true;
  }

  bool VisitCXXUnresolvedConstructExpr(clang::CXXUnresolvedConstructExpr* construction) {
    uses_.complete(construction->getBeginLoc(), construction->getTypeAsWritten());
    return true;
  }

  bool VisitCXXBindTemporaryExpr(clang::CXXBindTemporaryExpr* temporary) {
    uses_.destroy(temporary->getExprLoc(), temporary->getType());
    return true;
  }

  bool VisitCXXNewExpr(clang::CXXNewExpr* allocation) {
    uses_.complete(allocation->getBeginLoc(), allocation->getAllocatedType());
    // The plain operator needs no header, though <new> declares it too.
    const clang::FunctionDecl* function = allocation->getOperatorNew();
    if (allocation->getNumPlacementArgs() != 0 || (function && function->isCXXClassMember())) {
      uses_.imply(allocation->getBeginLoc(), function);
    }
    if (function != nullptr || allocation->getNumPlacementArgs() == 0) return true;
    // In a template, the operator is not chosen yet.
    const clang::DeclarationName name = context_.DeclarationNames.getCXXOperatorName(
        allocation->isArray() ? clang::OO_Array_New : clang::OO_New);
    for (const clang::NamedDecl* candidate : context_.getTranslationUnitDecl()->lookup(name)) {
      const clang::FunctionDecl* overload = candidate->getAsFunction();
      if (overload != nullptr && overload->getNumParams() > 1) {
        uses_.imply(allocation->getBeginLoc(), candidate, Need::Nothing);
      }
    }
    return true;
  }

  bool VisitCXXDeleteExpr(clang::CXXDeleteExpr* deletion) {
    const clang::QualType type = deletion->getDestroyedType();
    const clang::CXXRecordDecl* record = type.isNull() ? nullptr : type->getAsCXXRecordDecl();
    const clang::CXXDestructorDecl* destructor =
        record != nullptr && record->hasDefinition() ? record->getDestructor() : nullptr;
    if (destructor != nullptr && destructor->isVirtual() && !record->isEffectivelyFinal()) {
      uses_.complete(deletion->getBeginLoc(), type);
      uses_.dispatch(deletion->getBeginLoc(), *destructor);
    } else {
      uses_.destroy(deletion->getBeginLoc(), type);
    }
    return true;
  }

  bool VisitCastExpr(clang::CastExpr* cast) {
    const clang::CastKind kind = cast->getCastKind();
    const bool followsBases = cast->path_size() != 0 || kind == clang::CK_Dynamic;
    if (followsBases || (kind == clang::CK_Dependent && llvm::isa<clang::ExplicitCastExpr>(cast))) {
      completeObject(*cast, cast->getExprLoc(), followsBases);
      completeObject(*cast->getSubExpr(), cast->getExprLoc(), followsBases);
    }
    return true;
  }

  bool VisitUnaryExprOrTypeTraitExpr(clang::UnaryExprOrTypeTraitExpr* trait) {
    uses_.complete(trait->getOperatorLoc(), trait->getTypeOfArgument());
    return true;
  }

  bool VisitOffsetOfExpr(clang::OffsetOfExpr* offset) {
    uses_.complete(offset->getOperatorLoc(), offset->getTypeSourceInfo()->getType());
    return true;
  }

  bool VisitCXXTypeidExpr(clang::CXXTypeidExpr* id) {
    uses_.complete(id->getBeginLoc(), id->getType());
    uses_.complete(id->getBeginLoc(), id->isTypeOperand()
                                          ? id->getTypeOperandSourceInfo()->getType()
                                          : id->getExprOperand()->getType());
    return true;
  }

  bool VisitCXXCatchStmt(clang::CXXCatchStmt* handler) {
    if (const clang::QualType type = handler->getCaughtType(); !type.isNull()) {
      uses_.complete(handler->getCatchLoc(), type->isPointerType() ? type->getPointeeType() : type);
    }
    return true;
  }

  bool VisitCXXThrowExpr(clang::CXXThrowExpr* thrown) {
    return thrown->getSubExpr() == nullptr ||
           completeObject(*thrown->getSubExpr(), thrown->getThrowLoc());
  }

  bool VisitArraySubscriptExpr(clang::ArraySubscriptExpr* element) {
    uses_.complete(element->getExprLoc(), element->getType());
    return true;
  }

  bool VisitBinaryOperator(clang::BinaryOperator* binary) {
    if (!binary->isAdditiveOp() && !binary->isCompoundAssignmentOp()) return true;
    return completeObject(*binary->getLHS(), binary->getOperatorLoc()) &&
           completeObject(*binary->getRHS(), binary->getOperatorLoc());
  }

  bool VisitUnaryOperator(clang::UnaryOperator* unary) {
    return !unary->isIncrementDecrementOp() || completeObject(*unary, unary->getOperatorLoc());
  }

  bool VisitDesignatedInitExpr(clang::DesignatedInitExpr* initializer) {
    for (const auto& designator : initializer->designators()) {
      if (designator.isFieldDesignator()) files_.resolve(designator.getFieldLoc());
    }
    return true;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  /// Notes that the class which the type names, if it does, need only be declared there.
  bool onlyName(clang::TypeLoc type) {
    if (const auto tag = type.getUnqualifiedLoc().getAsAdjusted<clang::TagTypeLoc>()) {
      onlyNamed_.insert(tag.getNameLoc());
    }
    return true;
  }

  Need needAt(clang::TypeLoc type) const {
    return onlyNamed_.contains(type.getEndLoc()) ? Need::Declaration : Need::MaybeDefinition;
  }

  void nameTemplate(clang::SourceLocation location, clang::TemplateName name, Need need) {
    const clang::NamedDecl* shadow = name.getAsUsingShadowDecl();
    uses_.name(location, shadow != nullptr ? shadow : name.getAsTemplateDecl(), need);
  }

  /// For the class of an object, or of what a pointer points to.
  bool completeObject(const clang::Expr& object, clang::SourceLocation location,
                      bool isCertain = true) {
    const clang::QualType type = object.getType();
    if (type.isNull()) return true;
    uses_.complete(location, type->isPointerType() ? type->getPointeeType() : type,
                   isCertain ? Need::Definition : Need::MaybeDefinition);
    return true;
  }

  clang::ASTContext& context_;
  FileRecorder& files_;
  UseRecorder uses_;
  llvm::DenseSet<clang::SourceLocation> onlyNamed_;
};

void recordScope(const clang::DeclContext& scope, FileRecorder& files, UseVisitor& visitor) {
  for (clang::Decl* decl : scope.noload_decls()) {
    if (decl->isFromASTFile() || decl->isImplicit()) continue;
    if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(decl)) {
      files.resolve(space->getLocation());
      const bool isImplementation = files.sources().isInSystemHeader(space->getLocation()) &&
                                    (space->isStdNamespace() || space->getName().starts_with("__"));
      if (!isImplementation) recordScope(*space, files, visitor);
    } else if (llvm::isa<clang::LinkageSpecDecl>(decl)) {
      recordScope(*llvm::cast<clang::DeclContext>(decl), files, visitor);
    } else {
      recordEffects(*decl, files);
      if (files.isInScope(decl->getLocation())) visitor.TraverseDecl(decl);
    }
  }
}

}  // namespace

void recordDeclarations(clang::ASTContext& context, FileRecorder& files) {
  UseVisitor visitor(context, files);
  recordScope(*context.getTranslationUnitDecl(), files, visitor);
}

}  // namespace layerlint
