#include "libtooling/index/declaration_effects.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

#include <algorithm>

#include "support/text.h"

namespace layerlint {
namespace {

using Tags = std::vector<const clang::TagDecl*>;

void collectTags(clang::QualType type, Tags& direct, Tags& indirect) {
  const clang::Type* element = type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (const clang::QualType pointee = element->getPointeeType(); !pointee.isNull()) {
    collectTags(pointee, indirect, indirect);
  } else if (const auto* function = element->getAs<clang::FunctionProtoType>()) {
    collectTags(function->getReturnType(), direct, indirect);
    for (const clang::QualType parameter : function->param_types()) {
      collectTags(parameter, direct, indirect);
    }
  } else if (const clang::TagDecl* tag = element->getAsTagDecl()) {
    if (std::ranges::count(direct, tag) != 0) return;
    direct.push_back(tag);
    if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(tag)) {
      layerlint::collectTags(instance->getTemplateArgs().asArray(), direct, indirect);
    }
  } else if (const auto* dependent = element->getAs<clang::TemplateSpecializationType>()) {
    if (const clang::TemplateDecl* pattern = dependent->getTemplateName().getAsTemplateDecl()) {
      if (const auto* record =
              llvm::dyn_cast_or_null<clang::TagDecl>(pattern->getTemplatedDecl())) {
        direct.push_back(record);
      }
    }
    layerlint::collectTags(dependent->template_arguments(), direct, indirect);
  }
}

bool isStandard(const clang::Decl& decl) {
  for (const clang::DeclContext* scope = decl.getDeclContext(); scope; scope = scope->getParent()) {
    if (scope->isStdNamespace()) return true;
  }
  return false;
}

/// A constant `std::string` is initialised at start-up too, but nothing can notice.
bool callsOwnCode(const clang::Stmt* code) {
  for (std::vector<const clang::Stmt*> stack = {code}; !stack.empty();) {
    const clang::Stmt* node = stack.back();
    stack.pop_back();
    if (node == nullptr) continue;
    const clang::FunctionDecl* callee = nullptr;
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(node)) {
      callee = call->getDirectCallee();
      if (callee == nullptr || !callee->isConstexpr()) return true;
    } else if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(node)) {
      callee = construction->getConstructor();
      if (!callee->isTrivial() && !callee->isConstexpr() && !isStandard(*callee)) return true;
    }
    stack.insert(stack.end(), node->child_begin(), node->child_end());
  }
  return false;
}

std::string effectOfVariable(const clang::VarDecl& variable) {
  if (variable.isTemplated() ||
      variable.isThisDeclarationADefinition() == clang::VarDecl::DeclarationOnly) {
    return {};
  }
  return runsOwnCode(variable)
             ? concat("runs code for its variable '", variable.getNameAsString(), '\'')
             : "";
}

/// Such a specialisation is found through no class that a file could be seen to pass on.
bool specialisesForBuiltinTypes(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  Tags tags;
  layerlint::collectTags(arguments, tags, tags);
  return tags.empty();
}

std::string effectOf(const clang::Decl& decl, bool isSystems) {
  if (decl.hasAttr<clang::ConstructorAttr>() || decl.hasAttr<clang::DestructorAttr>() ||
      decl.hasAttr<clang::UsedAttr>() || decl.hasAttr<clang::SectionAttr>() ||
      llvm::isa<clang::FileScopeAsmDecl>(decl)) {
    return "puts something into the object file";
  }
  const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl);
  if (isDefinitionForLinker(decl) ||
      (instance != nullptr &&
       instance->getSpecializationKind() == clang::TSK_ExplicitInstantiationDefinition)) {
    return concat("defines '", llvm::cast<clang::NamedDecl>(decl).getNameAsString(),
                  "' for the linker");
  }
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl))
    return effectOfVariable(*variable);
  const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&decl);
  if (record == nullptr || isSystems || !record->isThisDeclarationADefinition()) return {};
  for (const clang::Decl* member : record->decls()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(member);
    if (variable == nullptr || !variable->isInline()) continue;
    if (std::string effect = effectOfVariable(*variable); !effect.empty()) return effect;
  }
  return {};
}

std::string latentEffectOf(const clang::Decl& decl, FileRecorder& files) {
  const auto isElsewhere = [&](const clang::Decl& other) {
    return files.fileAt(other.getLocation()) != files.fileAt(decl.getLocation());
  };
  if (const auto* directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(&decl)) {
    return concat("has 'using namespace ", directive->getNominatedNamespace()->getNameAsString(),
                  '\'');
  }
  if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    const bool isExtern =
        instance->getSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration;
    const bool isHidden = (isExtern || instance->isExplicitSpecialization()) &&
                          isElsewhere(*instance->getSpecializedTemplate()) &&
                          specialisesForBuiltinTypes(instance->getTemplateArgs().asArray());
    return isHidden ? concat(isExtern ? "has an extern template of '" : "specialises '",
                             instance->getNameAsString(), '\'')
                    : "";
  }
  const clang::NamedDecl* first = nullptr;
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
  if (variable != nullptr && variable->isTemplated() && variable->isOutOfLine()) {
    first = variable->getFirstDecl();
  } else if (function != nullptr && function->isThisDeclarationADefinition() &&
             !function->isDeleted()) {
    const clang::FunctionTemplateDecl* primary = function->getPrimaryTemplate();
    first = (primary != nullptr ? primary->getTemplatedDecl() : function)->getFirstDecl();
  }
  if (first == nullptr || !isElsewhere(*first)) return {};
  return concat("defines '", first->getNameAsString(), "', which another header declares");
}

}  // namespace

void collectTags(llvm::ArrayRef<clang::TemplateArgument> arguments, Tags& direct, Tags& indirect) {
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Type) {
      collectTags(argument.getAsType(), direct, indirect);
    } else if (argument.getKind() == clang::TemplateArgument::Integral) {
      collectTags(argument.getIntegralType(), direct, indirect);
    } else if (argument.getKind() == clang::TemplateArgument::Pack) {
      collectTags(argument.getPackAsArray(), direct, indirect);
    }
  }
}

bool isDefinitionForLinker(const clang::Decl& decl) {
  if (decl.isTemplated() || decl.isImplicit()) return false;
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl)) {
    return function->isThisDeclarationADefinition() && !function->isDeleted() &&
           !function->isInlined() && function->isExternallyVisible();
  }
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
  return variable != nullptr &&
         variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
         !variable->isInline() && variable->isExternallyVisible() &&
         variable->getTemplateSpecializationKind() == clang::TSK_Undeclared;
}

bool runsOwnCode(const clang::VarDecl& variable) {
  const clang::CXXRecordDecl* record = variable.getType()->getAsCXXRecordDecl();
  if (record != nullptr && record->hasDefinition() && record->hasUserDeclaredDestructor() &&
      record->hasNonTrivialDestructor() && !isStandard(*record)) {
    return true;
  }
  return !variable.isConstexpr() && !variable.hasConstantInitialization() &&
         callsOwnCode(variable.getInit());
}

void recordEffects(const clang::Decl& decl, FileRecorder& files) {
  const auto* described = llvm::dyn_cast<clang::TemplateDecl>(&decl);
  const clang::Decl& inner =
      described != nullptr && described->getTemplatedDecl() ? *described->getTemplatedDecl() : decl;
  const bool isSystems = files.sources().isInSystemHeader(decl.getLocation());
  files.addEffect(decl.getLocation(), effectOf(inner, isSystems), false);
  if (!isSystems ||
      (llvm::isa<clang::UsingDirectiveDecl>(decl) && decl.getDeclContext()->isTranslationUnit())) {
    files.addEffect(decl.getLocation(), latentEffectOf(inner, files), true);
  }
}

}  // namespace layerlint
