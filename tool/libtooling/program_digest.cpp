#include "symbols/program_digest.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>

#include <memory>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "libtooling/index/declaration_effects.h"
#include "libtooling/invocation.h"
#include "scan/preprocessor/options.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// The real path of the file in which the code was written, or its macro expanded.
std::string writtenIn(const clang::SourceManager& sources, clang::SourceLocation location,
                      const std::string& workingFolder) {
  const auto file =
      sources.getFileEntryRefForID(sources.getFileID(sources.getExpansionLoc(location)));
  return file ? resolvedPath(joinPath(workingFolder, file->getName())) : "";
}

/// Whether the unit has no definition of the entity, and needs none. An include may then have gone
/// that had one.
bool isOnlyDeclared(const clang::NamedDecl& entity) {
  if (const auto* record = dyn_cast<clang::RecordDecl>(&entity)) return !record->getDefinition();
  if (const auto* function = dyn_cast<clang::FunctionDecl>(&entity)) {
    return !function->hasBody() && (!function->isUsed() || function->isTrivial());
  }
  const auto* variable = dyn_cast<clang::VarDecl>(&entity);
  return variable != nullptr && variable->isStaticDataMember() && !variable->isUsed() &&
         variable->getAnyInitializer() == nullptr;
}

/// Starts at the project's definitions, and describes each entity that they lead to. What system
/// headers declare besides depends on their order, and is no part of the program.
class ProgramHasher {
 public:
  ProgramHasher(clang::ASTContext& context, const std::string& workingFolder,
                const std::string& root)
      : context_(context),
        policy_(context.getLangOpts()),
        workingFolder_(workingFolder),
        root_(root) {
    policy_.AnonymousTagLocations = false;  // An edit can change how a path is spelt.
    policy_.SuppressInlineNamespace = false;
    context.setPrintingPolicy(policy_);  // It spells the constructors of a lambda's class.
  }

  void hashInto(ProgramDigest& digest) {
    addRoots(*context_.getTranslationUnitDecl());
    while (!open_.empty()) {
      const clang::NamedDecl* entity = open_.back();
      open_.pop_back();
      if (isOnlyDeclared(*entity)) continue;
      hash_ = keyOf(entity);
      describe(*entity);
      digest.entities[entity->getQualifiedNameAsString()].insert(hash_);
    }
    digest.effects = llvm::hash_combine(linked_, ownInitializers_);
    digest.initializers = initializers_;
  }

 private:
  template <typename... Values>
  void add(const Values&... values) {
    hash_ = llvm::hash_combine(hash_, values...);
  }

  bool isInProject(const clang::Decl& decl) {
    const clang::SourceManager& sources = context_.getSourceManager();
    if (decl.getLocation().isInvalid()) return false;
    if (!sources.isInSystemHeader(sources.getExpansionLoc(decl.getLocation()))) return true;
    const clang::FileID file = sources.getFileID(sources.getExpansionLoc(decl.getLocation()));
    const auto [known, isNew] = isBelowRoot_.try_emplace(file.getHashValue());
    if (isNew) {
      known->second = isWithin(writtenIn(sources, decl.getLocation(), workingFolder_), root_);
    }
    return known->second;
  }

  void addRoots(const clang::DeclContext& scope) {
    for (const clang::Decl* decl : scope.decls()) {
      if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl>(decl)) {
        addRoots(*llvm::cast<clang::DeclContext>(decl));
        continue;
      }
      if (const auto* variable = dyn_cast<clang::VarDecl>(decl)) noteInitializer(*variable);
      if (decl->hasAttr<clang::ConstructorAttr>() || decl->hasAttr<clang::DestructorAttr>()) {
        initializers_ = llvm::hash_combine(initializers_, keyOf(dyn_cast<clang::NamedDecl>(decl)));
      }
      if (isDefinitionForLinker(*decl)) linked_ += keyOf(llvm::cast<clang::NamedDecl>(decl));
      if (!decl->isImplicit() && isInProject(*decl)) addRoot(decl);
    }
  }

  void addRoot(const clang::Decl* decl) {
    if (const auto* befriended = dyn_cast<clang::FriendDecl>(decl))
      decl = befriended->getFriendDecl();
    if (decl == nullptr) return;
    if (const auto* function = dyn_cast<clang::FunctionTemplateDecl>(decl)) {
      for (const clang::FunctionDecl* instance : function->specializations()) addRoot(instance);
    } else if (const auto* record = dyn_cast<clang::ClassTemplateDecl>(decl)) {
      if (!record->isCanonicalDecl()) return;
      for (const clang::Decl* instance : record->specializations()) addRoot(instance);
    } else if (decl->isTemplated()) {
      return;
    } else if (const auto* tag = dyn_cast<clang::TagDecl>(decl)) {
      if (!tag->isThisDeclarationADefinition()) return;
      keyOf(tag);
      addRoots(*tag);
    } else if (const auto* function = dyn_cast<clang::FunctionDecl>(decl)) {
      if (function->doesThisDeclarationHaveABody()) keyOf(function);
    } else if (isa<clang::VarDecl, clang::EnumConstantDecl, clang::TypedefNameDecl>(decl)) {
      keyOf(llvm::cast<clang::NamedDecl>(decl));
    }
  }

  void noteInitializer(const clang::VarDecl& variable) {
    if (variable.isTemplated() || variable.isInvalidDecl() || !context_.getLangOpts().CPlusPlus ||
        variable.isThisDeclarationADefinition() != clang::VarDecl::Definition) {
      return;
    }
    const clang::Expr* init = variable.getInit();
    const bool isDynamic =
        init != nullptr && !variable.hasConstantInitialization() &&
        !init->isConstantInitializer(context_, variable.getType()->isReferenceType());
    if (isDynamic || variable.needsDestruction(context_) != clang::QualType::DK_none) {
      initializers_ = llvm::hash_combine(initializers_, keyOf(&variable));
      if (runsOwnCode(variable))
        ownInitializers_ = llvm::hash_combine(ownInitializers_, keyOf(&variable));
    }
  }

  /// What identifies an entity in another parse. Its first use puts it on the list to describe.
  std::size_t keyOf(const clang::NamedDecl* decl) {
    if (decl == nullptr) return 0;
    decl = llvm::cast<clang::NamedDecl>(decl->getCanonicalDecl());
    if (const auto known = keys_.find(decl); known != keys_.end()) return known->second;
    std::string name;
    llvm::raw_string_ostream stream(name);
    decl->getNameForDiagnostic(stream, policy_, /*Qualified=*/true);
    if (const auto* value = dyn_cast<clang::ValueDecl>(decl)) {
      // The last declaration has the complete type of an array, and the deduced type of `auto`.
      llvm::cast<clang::ValueDecl>(value->getMostRecentDecl())
          ->getType()
          .getCanonicalType()
          .print(stream, policy_);
    }
    open_.push_back(decl);
    return keys_[decl] = llvm::hash_value(name);
  }

  void addType(clang::QualType type) {
    if (type.isNull()) return;
    type = type.getCanonicalType();
    const auto [known, isNew] = types_.try_emplace(type.getAsOpaquePtr());
    if (isNew) {
      known->second = llvm::hash_value(type.getAsString(policy_));
      keyOf(type->getBaseElementTypeUnsafe()->getAsTagDecl());
    }
    add(known->second);
  }

  void describe(const clang::NamedDecl& entity) {
    if (entity.isTemplated() || entity.isInvalidDecl()) return;
    const clang::NamedDecl& latest = *entity.getMostRecentDecl();
    if (const auto* label = latest.getAttr<clang::AsmLabelAttr>()) add(label->getLabel());
    if (const auto* function = dyn_cast<clang::FunctionDecl>(&latest)) {
      add(function->isExternC(), function->getVisibility());
      describeFunction(*function);
    } else if (const auto* variable = dyn_cast<clang::VarDecl>(&latest)) {
      addType(variable->getType());
      if (variable->hasGlobalStorage() && !variable->isStaticLocal()) {
        add(variable->isExternC(), variable->getVisibility());
        addCode(variable->getAnyInitializer());
      }
    } else if (const auto* record = dyn_cast<clang::RecordDecl>(&latest)) {
      if (const clang::RecordDecl* definition = record->getDefinition())
        describeRecord(*definition);
    } else if (const auto* constant = dyn_cast<clang::EnumConstantDecl>(&latest)) {
      add(llvm::hash_value(llvm::APInt(constant->getInitVal())));
    } else if (const auto* enumeration = dyn_cast<clang::EnumDecl>(&latest)) {
      addType(enumeration->getIntegerType());
    } else if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&latest)) {
      addType(alias->getUnderlyingType());
    }
  }

  void describeFunction(const clang::FunctionDecl& function) {
    const clang::FunctionDecl* definition = nullptr;
    addCode(function.getBody(definition));
    if (const auto* constructor = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(definition)) {
      for (const clang::CXXCtorInitializer* init : constructor->inits()) addCode(init->getInit());
    }
  }

  void describeRecord(const clang::RecordDecl& record) {
    if (record.isInvalidDecl() || record.isDependentContext()) return;
    const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    add(layout.getSize().getQuantity(), layout.getAlignment().getQuantity());
    for (const clang::FieldDecl* field : record.fields()) {
      add(field->getName(), layout.getFieldOffset(field->getFieldIndex()));
      addType(field->getType());
    }
    const auto* object = dyn_cast<clang::CXXRecordDecl>(&record);
    if (object == nullptr) return;
    for (const clang::CXXBaseSpecifier& base : object->bases()) addType(base.getType());
    // No expression names these, and yet they run.
    for (const clang::CXXMethodDecl* method : object->methods()) {
      if ((method->isVirtual() || isa<clang::CXXDestructorDecl>(method)) && method->hasBody() &&
          !method->isImplicit()) {
        keyOf(method);
      }
    }
  }

  /// Does not recurse, since generated expressions can be thousands of operators deep.
  void addCode(const clang::Stmt* code) {
    for (std::vector<const clang::Stmt*> stack = {code}; !stack.empty();) {
      const clang::Stmt* node = stack.back();
      stack.pop_back();
      if (node == nullptr) continue;
      add(node->getStmtClass());
      if (const auto* expression = dyn_cast<clang::Expr>(node)) addExpression(*expression);
      if (const auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(node)) {
        stack.push_back(argument->getExpr());
      } else if (const auto* init = dyn_cast<clang::CXXDefaultInitExpr>(node)) {
        stack.push_back(init->getExpr());
      } else if (const auto* locals = dyn_cast<clang::DeclStmt>(node)) {
        for (const clang::Decl* local : locals->decls()) {
          if (const auto* variable = dyn_cast<clang::VarDecl>(local)) addType(variable->getType());
        }
      }
      for (const clang::Stmt* child : node->children()) stack.push_back(child);
    }
  }

  void addExpression(const clang::Expr& expression) {
    addType(expression.getType());
    if (expression.isInstantiationDependent()) return;
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&expression)) {
      add(keyOf(name->getDecl()));
    } else if (const auto* member = dyn_cast<clang::MemberExpr>(&expression)) {
      add(keyOf(member->getMemberDecl()));
    } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&expression)) {
      add(keyOf(construction->getConstructor()));
    } else if (const auto* allocation = dyn_cast<clang::CXXNewExpr>(&expression)) {
      add(keyOf(allocation->getOperatorNew()), keyOf(allocation->getOperatorDelete()));
    } else if (const auto* deletion = dyn_cast<clang::CXXDeleteExpr>(&expression)) {
      add(keyOf(deletion->getOperatorDelete()));
    } else if (const auto* cast = dyn_cast<clang::CastExpr>(&expression)) {
      add(cast->getCastKind());
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&expression)) {
      add(binary->getOpcode());
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&expression)) {
      add(unary->getOpcode());
    } else if (const auto* text = dyn_cast<clang::StringLiteral>(&expression)) {
      add(text->getBytes());
    } else if (const auto* number = dyn_cast<clang::FloatingLiteral>(&expression)) {
      add(llvm::hash_value(number->getValue()));
    } else if (isa<clang::SourceLocExpr>(expression) || expression.getType().isNull() ||
               !expression.getType()->isIntegralOrEnumerationType()) {
      return;
    } else if (expression.child_begin() == expression.child_end() ||
               isa<clang::CXXNoexceptExpr>(expression)) {
      // A literal, sizeof, a type trait or a concept.
      if (clang::Expr::EvalResult result; expression.EvaluateAsInt(result, context_)) {
        add(llvm::hash_value(llvm::APInt(result.Val.getInt())));
      }
    }
  }

  clang::ASTContext& context_;
  clang::PrintingPolicy policy_;
  const std::string& workingFolder_;
  const std::string& root_;
  std::unordered_map<unsigned, bool> isBelowRoot_;  ///< By FileID.
  std::unordered_map<const clang::NamedDecl*, std::size_t> keys_;
  std::unordered_map<const void*, std::size_t> types_;
  std::vector<const clang::NamedDecl*> open_;
  std::size_t hash_ = 0;  ///< Of the entity that is being described.
  std::size_t initializers_ = 0;
  std::size_t ownInitializers_ = 0;
  std::size_t linked_ = 0;
};

class ProgramAction : public clang::ASTFrontendAction, public clang::DiagnosticConsumer {
 public:
  ProgramAction(const std::string& workingFolder, const std::string& root, ProgramDigest& digest)
      : workingFolder_(workingFolder), root_(root), digest_(digest) {}

 private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error || !digest_.error.message.empty()) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    digest_.error.message = std::string(message);
    if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid()) return;
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    digest_.error.location = {writtenIn(sources, diagnostic.getLocation(), workingFolder_),
                              {sources.getExpansionLineNumber(diagnostic.getLocation()), 1}};
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void EndSourceFileAction() override {
    if (!digest_.error.message.empty()) return;
    ProgramHasher(getCompilerInstance().getASTContext(), workingFolder_, root_).hashInto(digest_);
  }

  const std::string& workingFolder_;
  const std::string& root_;
  ProgramDigest& digest_;
};

}  // namespace

ProgramDigest digestProgram(const PreprocessorInput& unit, const Overlays& overlays,
                            const std::string& root) {
  const auto invocation = parsingInvocation(unit.compiler->toolchain(), unit.flags, unit.source);
  clang::PreprocessorOptions& options = invocation->getPreprocessorOpts();
  options.Includes = unit.flags.forcedIncludes;
  for (const char* macro : {"__FILE__", "__FILE_NAME__", "__DATE__", "__TIME__", "__TIMESTAMP__"}) {
    options.addMacroDef(concat(macro, "=\"\""));
  }
  ProgramDigest digest;
  ProgramAction action(unit.flags.workingFolder, root, digest);
  const auto instance = instanceFor(invocation, action, unit.flags.workingFolder, overlays);
  // Deleting an incomplete type skips its destructor, which the finished tree does not show.
  clang::DiagnosticsEngine& diagnostics = instance->getDiagnostics();
  diagnostics.setIgnoreAllWarnings(false);
  diagnostics.setSeverityForGroup(clang::diag::Flavor::WarningOrError, "delete-incomplete",
                                  clang::diag::Severity::Error);
  if (!instance->ExecuteAction(action) && digest.error.message.empty()) {
    digest.error.message = "Clang cannot read it";
  }
  return digest;
}

}  // namespace layerlint
