#include "libtooling/index/use_recorder.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

#include <algorithm>

#include "libtooling/index/declaration_effects.h"

namespace layerlint {
namespace {

/// Functions that libraries look up by their argument's type, from within a template.
constexpr std::string_view kCustomizationPoints[] = {"AbslHashValue",
                                                     "AbslParseFlag",
                                                     "AbslStringify",
                                                     "AbslUnparseFlag",
                                                     "PrintTo",
                                                     "begin",
                                                     "end",
                                                     "format_as",
                                                     "from_json",
                                                     "get",
                                                     "hash_value",
                                                     "intrusive_ptr_add_ref",
                                                     "intrusive_ptr_release",
                                                     "load",
                                                     "make_error_code",
                                                     "make_error_condition",
                                                     "qHash",
                                                     "save",
                                                     "serialize",
                                                     "swap",
                                                     "tag_invoke",
                                                     "toString",
                                                     "to_json",
                                                     "to_string"};

std::string_view identifierOf(const clang::NamedDecl& decl) {
  return decl.getIdentifier() != nullptr ? std::string_view(decl.getName()) : std::string_view();
}

llvm::ArrayRef<clang::TemplateArgument> argumentsOf(const clang::Decl& decl) {
  if (const auto* record = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    return record->getTemplateArgs().asArray();
  }
  if (const auto* variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl)) {
    return variable->getTemplateArgs().asArray();
  }
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
  if (function == nullptr || function->getTemplateSpecializationArgs() == nullptr) return {};
  return function->getTemplateSpecializationArgs()->asArray();
}

}  // namespace

bool UseRecorder::isNew(clang::SourceLocation location, const void* subject, Step step) {
  return taken_.insert({files_.fileAt(location), subject, static_cast<int>(step)}).second;
}

void UseRecorder::add(clang::SourceLocation location, const clang::NamedDecl& decl, Use::Need need,
                      bool isNamed, bool isDirect) {
  files_.addUse(location, describer_.symbolOf(decl), need, isNamed,
                isDirect && need != Use::Need::Nothing);
  if (need == Use::Need::Declaration || need == Use::Need::Nothing) return;
  passToTemplate(location, argumentsOf(decl));
  const auto* parent = llvm::dyn_cast<clang::CXXRecordDecl>(decl.getDeclContext());
  if (parent == nullptr) return;
  passToTemplate(location, argumentsOf(*parent));
  // A special member that the compiler writes is compiled where it is used.
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method != nullptr && !method->isUserProvided() && !method->isTrivial()) {
    touchMembers(location, *parent);
    if (isDirect) linkParts(location, *method);
  }
}

void UseRecorder::name(clang::SourceLocation location, const clang::NamedDecl* decl,
                       Use::Need need) {
  if (decl == nullptr || !files_.isInScope(location)) return;
  files_.resolve(location);
  // The name of a member or a scoped enumerator comes with its class, however that is reached.
  const bool isMember = !decl->getDeclContext()->getRedeclContext()->isFileContext();
  add(location, *decl, need,
      !isMember && need != Use::Need::Nothing && files_.spells(location, identifierOf(*decl)));
  if (const auto* shadow = llvm::dyn_cast<clang::UsingShadowDecl>(decl)) {
    const bool isClass =
        llvm::isa<clang::RecordDecl, clang::ClassTemplateDecl>(shadow->getTargetDecl());
    // `using ::printf` in <cstdio> says nothing about which header the file should include.
    if (!shadow->isInStdNamespace()) {
      imply(location, shadow->getTargetDecl(), isClass ? Use::Need::Declaration : need);
    }
  }
}

void UseRecorder::imply(clang::SourceLocation location, const clang::NamedDecl* decl,
                        Use::Need need) {
  if (decl != nullptr && files_.isInScope(location)) add(location, *decl, need, false);
}

void UseRecorder::dispatch(clang::SourceLocation location, const clang::CXXMethodDecl& method) {
  if (!files_.isInScope(location)) return;
  add(location, method, Use::Need::Definition, false, false);
}

void UseRecorder::link(clang::SourceLocation location, const clang::CXXMethodDecl& method) {
  if (!method.isUserProvided()) {
    linkParts(location, method);
  } else if (!describer_.linkNameOf(method).empty()) {
    files_.addUse(location, describer_.symbolOf(method), Use::Need::Nothing, false, true);
  }
}

void UseRecorder::linkParts(clang::SourceLocation location, const clang::CXXMethodDecl& method) {
  if (llvm::isa<clang::CXXDestructorDecl>(method)) {
    return linkDestructorsOfParts(location, *method.getParent());
  }
  const auto* constructor =
      llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(method.getDefinition());
  if (constructor == nullptr || !isNew(location, constructor, Step::Links)) return;
  for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
    const clang::Expr* value = initializer->getInit()->IgnoreImplicit();
    if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(value)) {
      link(location, *construction->getConstructor());
    }
  }
}

void UseRecorder::linkDestructorsOfParts(clang::SourceLocation location,
                                         const clang::CXXRecordDecl& record) {
  if (!record.hasDefinition() || record.isDependentContext() || record.isUnion() ||
      record.isInStdNamespace() || !isNew(location, record.getDefinition(), Step::Links)) {
    return;
  }
  const auto linkDestructor = [&](clang::QualType type) {
    const clang::CXXRecordDecl* part = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (part == nullptr || !part->hasDefinition() || part->hasTrivialDestructor()) return;
    if (const clang::CXXDestructorDecl* destructor = part->getDestructor()) {
      link(location, *destructor);
    } else {
      linkDestructorsOfParts(location, *part);
    }
  };
  for (const clang::CXXBaseSpecifier& base : record.getDefinition()->bases()) {
    linkDestructor(base.getType());
  }
  for (const clang::FieldDecl* field : record.getDefinition()->fields()) {
    linkDestructor(field->getType());
  }
}

void UseRecorder::complete(clang::SourceLocation location, clang::QualType type, Use::Need need) {
  if (type.isNull()) return;
  const clang::Type* element = type.getNonReferenceType()->getBaseElementTypeUnsafe();
  if (const clang::RecordDecl* record = element->getAsRecordDecl()) {
    imply(location, record, need);
  } else if (const auto* dependent = element->getAs<clang::TemplateSpecializationType>()) {
    imply(location, dependent->getTemplateName().getAsTemplateDecl(), Use::Need::MaybeDefinition);
  }
}

void UseRecorder::destroy(clang::SourceLocation location, clang::QualType type) {
  if (type.isNull() || type->isReferenceType()) return;
  complete(location, type);
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record != nullptr && record->hasDefinition() && !record->isDependentContext() &&
      !record->hasTrivialDestructor()) {
    imply(location, record->getDestructor());
  }
}

void UseRecorder::touchMembers(clang::SourceLocation location, const clang::CXXRecordDecl& record) {
  if (!record.hasDefinition() || !isNew(location, record.getDefinition(), Step::Members)) return;
  const auto touch = [&](clang::QualType type) {
    const clang::CXXRecordDecl* part = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (part == nullptr || !part->hasDefinition()) return;
    passToTemplate(location, argumentsOf(*part));
    const clang::CXXDestructorDecl* destructor = part->getDestructor();
    if (destructor == nullptr || !destructor->isUserProvided()) touchMembers(location, *part);
  };
  for (const clang::CXXBaseSpecifier& base : record.getDefinition()->bases()) touch(base.getType());
  for (const clang::FieldDecl* field : record.getDefinition()->fields()) touch(field->getType());
}

void UseRecorder::passToTemplate(clang::SourceLocation location,
                                 llvm::ArrayRef<clang::TemplateArgument> arguments) {
  if (arguments.empty() || !isNew(location, arguments.data(), Step::Arguments)) return;
  std::vector<const clang::TagDecl*> direct;
  std::vector<const clang::TagDecl*> indirect;
  collectTags(arguments, direct, indirect);
  for (const clang::TagDecl* tag : direct) {
    files_.addMention(location, identifierOf(*tag), NameScope::Argument);
    // A standard template's own header brings what it needs: its allocator, its traits.
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
    if (record == nullptr || record->isInStdNamespace()) continue;
    files_.addUse(location, describer_.symbolOf(*record), Use::Need::MaybeDefinition, false);
    if (record->hasDefinition() && !record->hasUserDeclaredDestructor()) {
      touchMembers(location, *record);
    }
  }
  for (const clang::TagDecl* tag : indirect) {
    files_.addMention(location, identifierOf(*tag), NameScope::Argument);
  }
}

void UseRecorder::compareMembers(clang::SourceLocation location,
                                 const clang::CXXRecordDecl& record) {
  if (!record.hasDefinition()) return;
  std::vector<clang::TemplateArgument> parts;
  for (const clang::CXXBaseSpecifier& base : record.getDefinition()->bases()) {
    parts.emplace_back(base.getType());
  }
  for (const clang::FieldDecl* field : record.getDefinition()->fields()) {
    parts.emplace_back(field->getType());
  }
  std::vector<const clang::TagDecl*> tags;
  collectTags(parts, tags, tags);
  for (const clang::TagDecl* tag : tags) {
    files_.addMention(location, identifierOf(*tag), NameScope::Argument);
  }
}

/// Notes the classes for which a template might find this operator or specialisation.
void UseRecorder::declareExtensions(const clang::NamedDecl& decl) {
  std::vector<clang::TemplateArgument> arguments = argumentsOf(decl).vec();
  if (const auto* guide = llvm::dyn_cast<clang::CXXDeductionGuideDecl>(&decl)) {
    const clang::TemplateDecl& deduced = *guide->getDeducedTemplate();
    if (files_.fileAt(deduced.getLocation()) != files_.fileAt(decl.getLocation())) {
      files_.addDeclared(decl.getLocation(), identifierOf(deduced), NameScope::Argument);
    }
  }
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
  if (function != nullptr && !function->isCXXClassMember() &&
      (function->isOverloadedOperator() ||
       std::ranges::count(kCustomizationPoints, identifierOf(decl)) != 0)) {
    for (const clang::ParmVarDecl* parameter : function->parameters()) {
      arguments.emplace_back(parameter->getType());
    }
  }
  std::vector<const clang::TagDecl*> tags;
  collectTags(arguments, tags, tags);
  const auto isOwn = [](const clang::TagDecl* tag) { return !tag->isInStdNamespace(); };
  const bool hasOwn = std::ranges::any_of(tags, isOwn);
  for (const clang::TagDecl* tag : tags) {
    // Where the class is defined in the same file, whatever uses it has the operator too.
    const clang::TagDecl* definition = tag->getDefinition();
    const bool isBeside = definition != nullptr && files_.fileAt(definition->getLocation()) ==
                                                       files_.fileAt(decl.getLocation());
    const std::string_view name = identifierOf(*tag);
    if (!isBeside && (hasOwn ? isOwn(tag) : name != "char_traits" && name != "allocator")) {
      files_.addDeclared(decl.getLocation(), name, NameScope::Argument);
    }
  }
}

void UseRecorder::declare(const clang::NamedDecl& decl) {
  const clang::SourceLocation location = decl.getLocation();
  files_.resolve(location);
  const bool isLocal = decl.getParentFunctionOrMethod() != nullptr && !decl.isLocalExternDecl();
  if (isLocal || decl.isTemplateParameter() ||
      llvm::isa<clang::ParmVarDecl, clang::NamespaceDecl, clang::UsingDirectiveDecl>(decl)) {
    return;
  }
  const auto* record = llvm::dyn_cast<clang::RecordDecl>(&decl);
  const bool isMember = !decl.getDeclContext()->getRedeclContext()->isFileContext();
  files_.addDeclared(location, identifierOf(decl),
                     isMember ? NameScope::Member : NameScope::Namespace);
  declareExtensions(decl);

  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
  if ((function != nullptr && function->isThisDeclarationADefinition()) ||
      (variable != nullptr &&
       variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly)) {
    files_.addDefinition(location, describer_.linkNameOf(decl));
  }
  // An earlier declaration may give linkage, default arguments or attributes.
  const clang::Decl* earlier = decl.getPreviousDecl();
  if (earlier != nullptr && !earlier->isImplicit() &&
      (record == nullptr || record->isTemplated() || earlier->hasAttrs())) {
    files_.addUse(location, describer_.symbolOf(decl), Use::Need::Nothing, false);
  }
  if (function != nullptr && function->getPrimaryTemplate() != nullptr) {
    name(location, function->getPrimaryTemplate());
  } else if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    name(location, instance->getSpecializedTemplate());
    passToTemplate(location, argumentsOf(decl));
  } else if (const auto* value = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl)) {
    name(location, value->getSpecializedTemplate());
  }
}

}  // namespace layerlint
