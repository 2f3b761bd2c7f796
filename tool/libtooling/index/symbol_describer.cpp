#include "libtooling/index/symbol_describer.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

#include <algorithm>

#include "source/tokens.h"
#include "support/sorted.h"
#include "symbols/standard_library.h"

namespace layerlint {
namespace {

/// Without template arguments and inline namespaces, which differ between libraries.
std::string qualifiedNameOf(const clang::NamedDecl& decl) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&decl);
  std::string name = decl.getNameAsString();
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(decl)) {
    name = (name.starts_with('~') ? "~" : "") + method->getParent()->getNameAsString();
  } else if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&decl); name.empty() && tag) {
    const clang::TypedefNameDecl* alias = tag->getTypedefNameForAnonDecl();
    name = alias != nullptr ? alias->getNameAsString() : "(unnamed)";
  }
  for (const clang::DeclContext* scope = decl.getDeclContext(); scope; scope = scope->getParent()) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope);
    if (named != nullptr && named->getIdentifier() != nullptr && !scope->isInlineNamespace() &&
        !scope->isTransparentContext()) {
      name = named->getName().str() + "::" + name;
    }
  }
  return name;
}

Symbol::Kind kindOf(const clang::NamedDecl& decl) {
  if (llvm::isa<clang::RecordDecl>(decl)) return Symbol::Kind::Class;
  if (llvm::isa<clang::FunctionDecl>(decl)) return Symbol::Kind::Function;
  if (llvm::isa<clang::ValueDecl>(decl)) return Symbol::Kind::Variable;
  return llvm::isa<clang::NamespaceDecl>(decl) ? Symbol::Kind::Namespace : Symbol::Kind::Type;
}

/// Clang marks what a using-declaration brings in as implicit too.
bool isWritten(const clang::Decl& decl) {
  return !decl.isImplicit() || llvm::isa<clang::UsingShadowDecl>(decl);
}

/// A friend declaration does not make a name visible.
bool isVisibleDeclaration(const clang::Decl& decl) {
  const clang::Decl* outer = decl.getDescribedTemplate() ? decl.getDescribedTemplate() : &decl;
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
  return isWritten(decl) && (outer->getFriendObjectKind() == clang::Decl::FOK_None ||
                             (function != nullptr && function->isFirstDecl()));
}

}  // namespace

std::vector<std::string> standardHeadersOf(
    const std::optional<clang::tooling::stdlib::Symbol>& entry) {
  std::vector<std::string> names;
  if (!entry) return names;
  for (const clang::tooling::stdlib::Header& header : entry->headers()) {
    std::string name = standardNameOf(header.name().trim("<>"));
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return names;
}

const clang::NamedDecl& patternOf(const clang::NamedDecl& decl) {
  const clang::NamedDecl* pattern = nullptr;
  if (const auto* described = llvm::dyn_cast<clang::TemplateDecl>(&decl)) {
    pattern = described->getTemplatedDecl();
  } else if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&decl)) {
    pattern = record->getTemplateInstantiationPattern();
    const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
    if (pattern == nullptr && instance != nullptr && !instance->isExplicitSpecialization()) {
      pattern = instance->getSpecializedTemplate()->getTemplatedDecl();
    }
  } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl)) {
    pattern = function->getTemplateInstantiationPattern();
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl)) {
    pattern = variable->getTemplateInstantiationPattern();
  }
  if (pattern == nullptr) pattern = &decl;
  return *pattern;
}

std::uint32_t SymbolDescriber::symbolOf(const clang::NamedDecl& decl) {
  if (const auto known = symbols_.find(&decl); known != symbols_.end()) return known->second;
  const bool isLocal = decl.getParentFunctionOrMethod() != nullptr && !decl.isLocalExternDecl();
  if (isLocal || decl.isTemplateParameter() || llvm::isa<clang::ParmVarDecl>(decl)) return kNone;
  Symbol symbol = describe(patternOf(decl));
  symbol.linkName = linkNameOf(decl);
  const bool isKnown = !symbol.declaredIn.empty() || !symbol.standardHeaders.empty();
  return symbols_[&decl] = isKnown ? files_.table().add(std::move(symbol)) : kNone;
}

Symbol SymbolDescriber::describe(const clang::NamedDecl& pattern) {
  Symbol symbol = {.name = qualifiedNameOf(pattern), .kind = kindOf(pattern)};
  const auto* record = llvm::dyn_cast<clang::RecordDecl>(&pattern);
  if (record == nullptr && pattern.isCXXClassMember()) {
    // An instance of a member has the place of its pattern.
    symbol.declaredIn = {files_.fileAt(pattern.getCanonicalDecl()->getLocation())};
  } else {
    for (const clang::Decl* redeclaration : pattern.redecls()) {
      if (isVisibleDeclaration(*redeclaration)) {
        symbol.declaredIn.push_back(files_.fileAt(redeclaration->getLocation()));
      }
    }
  }
  std::erase(symbol.declaredIn, kNone);
  sortUnique(symbol.declaredIn);
  symbol.standardHeaders = standardHeadersFor(pattern);
  if (record != nullptr && record->getDefinition() != nullptr) {
    symbol.definedIn = files_.fileAt(record->getDefinition()->getLocation());
    symbol.forwardDeclaration = forwardDeclarationOf(*record->getDefinition());
  }
  return symbol;
}

std::vector<std::string> SymbolDescriber::standardHeadersFor(const clang::NamedDecl& pattern) {
  // The tables go by the name alone, which a project's own function or specialisation may have.
  const bool isSystems = std::ranges::any_of(pattern.redecls(), [&](const clang::Decl* decl) {
    return isWritten(*decl) && files_.sources().isInSystemHeader(decl->getLocation());
  });
  if (!isSystems || llvm::isa<clang::NamespaceDecl>(pattern)) return {};
  // They lack the names whose overloads are in different headers.
  const clang::FunctionDecl* function = pattern.getUnderlyingDecl()->getAsFunction();
  if (function != nullptr && pattern.isInStdNamespace() && pattern.getIdentifier() != nullptr) {
    const bool isUnary = function->getNumParams() == 1;
    if (pattern.getName() == "move") return {isUnary ? "utility" : "algorithm"};
    if (pattern.getName() == "remove") return {isUnary ? "cstdio" : "algorithm"};
  }
  if (const auto entry = recognizer_(&pattern)) return standardHeadersOf(entry);
  // Neither table has `va_list` outside std, and the C library declares it in <stdio.h> too.
  const bool isVaList = pattern.getIdentifier() != nullptr && pattern.getName() == "va_list";
  return isVaList ? std::vector<std::string>{"cstdarg", "cstdio"} : std::vector<std::string>();
}

std::vector<std::string> SymbolDescriber::forwardDeclarationOf(
    const clang::RecordDecl& record) const {
  const auto* object = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
  if (record.getIdentifier() == nullptr || record.isTemplated() ||
      record.getLocation().isMacroID() || record.hasAttr<clang::AbiTagAttr>() ||
      (object != nullptr && object->getTemplateSpecializationKind() != clang::TSK_Undeclared)) {
    return {};
  }
  std::vector<std::string> words;
  for (const clang::DeclContext* scope = record.getDeclContext()->getRedeclContext();
       !scope->isTranslationUnit(); scope = scope->getParent()->getRedeclContext()) {
    const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
    if (space == nullptr || space->isInline() || space->isAnonymousNamespace() ||
        space->isStdNamespace() || space->getBeginLoc().isMacroID()) {
      return {};
    }
    // A macro that gives the name is written as it is: `namespace ROCKSDB_NAMESPACE`.
    const clang::SourceLocation name = files_.sources().getExpansionLoc(space->getLocation());
    const auto [file, offset] = files_.sources().getDecomposedLoc(name);
    const std::string_view word =
        leadingIdentifier(files_.sources().getBufferData(file).substr(offset));
    if (words.empty() || words.back() != word || name == space->getLocation()) {
      words.emplace_back(word);
    }
  }
  words.emplace_back(record.getKindName());
  std::ranges::reverse(words);
  return words;
}

std::string SymbolDescriber::linkNameOf(const clang::NamedDecl& decl) {
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(decl.getMostRecentDecl());
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(decl.getMostRecentDecl());
  if (decl.isTemplated() || decl.isInvalidDecl() || decl.isInStdNamespace()) return {};
  const auto isInstance = [](clang::TemplateSpecializationKind kind) {
    return kind == clang::TSK_ImplicitInstantiation;
  };
  if (function != nullptr) {
    if (function->isInlined() || function->isDeleted() || function->isPureVirtual() ||
        function->getReturnType()->isUndeducedType() ||
        llvm::isa<clang::CXXDeductionGuideDecl>(function) ||
        isInstance(function->getTemplateSpecializationKind())) {
      return {};
    }
  } else if (variable == nullptr || !variable->hasGlobalStorage() || variable->isInline() ||
             isInstance(variable->getTemplateSpecializationKind())) {
    return {};
  }
  if (!decl.isExternallyVisible()) return {};
  if (!mangler_) mangler_ = std::make_unique<clang::ASTNameGenerator>(context_);
  return mangler_->getName(&decl);
}

}  // namespace layerlint
