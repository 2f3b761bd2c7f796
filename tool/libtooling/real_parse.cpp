#include "symbols/real_parse.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/PreprocessorOptions.h>

#include <algorithm>
#include <set>

#include "libtooling/index/indexer.h"
#include "libtooling/invocation.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostErrors = 500;
constexpr const char* kEmptySource = "<alone>";

class LocationMapper {
 public:
  LocationMapper(const clang::SourceManager& sources, const std::string& workingFolder)
      : sources_(sources), workingFolder_(workingFolder) {}

  std::string pathOf(clang::OptionalFileEntryRef file) const {
    if (!file || file->getName() == kEmptySource) return {};
    return resolvedPath(joinPath(workingFolder_, file->getName()));
  }

  StoredLocation storedLocationOf(clang::SourceLocation location) const {
    const clang::SourceLocation expansion = sources_.getExpansionLoc(location);
    const auto [file, offset] = sources_.getDecomposedLoc(expansion);
    const unsigned line = sources_.getLineNumber(file, offset);
    const bool followsByteOrderMark =
        line == 1 && sources_.getBufferData(file).starts_with("\xEF\xBB\xBF");
    return {pathOf(sources_.getFileEntryRefForID(file)),
            {line, sources_.getColumnNumber(file, offset) - (followsByteOrderMark ? 3 : 0)}};
  }

  void addStack(clang::SourceLocation location, std::vector<StoredLocation>& stack) const {
    while (location.isValid()) {
      if (StoredLocation where = storedLocationOf(location); !where.path.empty())
        stack.push_back(std::move(where));
      location = sources_.getIncludeLoc(sources_.getFileID(sources_.getExpansionLoc(location)));
    }
  }

 private:
  const clang::SourceManager& sources_;
  const std::string& workingFolder_;
};

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  ErrorCollector(const std::string& workingFolder, ParseResult& result)
      : workingFolder_(workingFolder), result_(result) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    ParseError& first = result_.firstError;
    const bool isError = level >= clang::DiagnosticsEngine::Error;
    if (level != clang::DiagnosticsEngine::Note) {
      isInFirstError_ = isError && first.kind == ParseError::Kind::None;
    }
    const bool hasLocation = diagnostic.hasSourceManager() && diagnostic.getLocation().isValid();
    if (isError && isInFirstError_) {
      llvm::SmallString<128> message;
      diagnostic.FormatDiagnostic(message);
      first.message = std::string(message);
      first.kind = hasLocation && !isConfigurationError(diagnostic.getID())
                       ? ParseError::Kind::Code
                       : ParseError::Kind::Setting;
      // A name with a leading underscore may be built into another compiler.
      first.lacksDeclaration =
          hasLocation && isUndeclaredNameError(diagnostic.getID()) &&
          !message.str().contains("'_") &&
          !diagnostic.getSourceManager().isInSystemHeader(diagnostic.getLocation());
    }
    if (!hasLocation) return;
    const LocationMapper mapper(diagnostic.getSourceManager(), workingFolder_);
    if (isError && result_.errors.size() < kMostErrors) {
      result_.errors.push_back(mapper.storedLocationOf(diagnostic.getLocation()));
    }
    if (!isInFirstError_) return;
    (isError ? first.where : first.notes.emplace_back()) =
        mapper.storedLocationOf(diagnostic.getLocation());
    mapper.addStack(diagnostic.getLocation(), isError ? first.includeStack : first.noteStacks);
  }

 private:
  static bool isUndeclaredNameError(unsigned id) {
    namespace diag = clang::diag;
    constexpr unsigned kIds[] = {diag::err_undeclared_var_use,
                                 diag::err_unknown_typename,
                                 diag::err_no_member,
                                 diag::err_typename_nested_not_found,
                                 diag::err_no_template,
                                 diag::err_no_member_template,
                                 diag::err_template_instantiate_undefined,
                                 diag::err_typecheck_decl_incomplete_type,
                                 diag::err_field_incomplete_or_sizeless,
                                 diag::err_incomplete_member_access,
                                 diag::err_incomplete_base_class};
    return std::ranges::count(kIds, id) != 0;
  }

  static bool isConfigurationError(unsigned id) {
    return id == clang::diag::err_pp_file_not_found || id == clang::diag::err_pp_hash_error ||
           id == clang::diag::err_pp_file_not_found_angled_include_not_fatal ||
           id == clang::diag::err_pp_expects_filename || id == clang::diag::err_cannot_open_file ||
           id == clang::diag::err_unsupported_bom;
  }

  const std::string& workingFolder_;
  ParseResult& result_;
  bool isInFirstError_ = false;  ///< Incoming notes belong to the first error.
};

class UsingCollector : public clang::ASTConsumer {
 public:
  UsingCollector(const std::string& workingFolder, ParseResult& result)
      : workingFolder_(workingFolder), result_(result) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    std::vector<const clang::DeclContext*> scopes = {context.getTranslationUnitDecl()};
    while (!scopes.empty()) {
      const clang::DeclContext* scope = scopes.back();
      scopes.pop_back();
      for (const clang::Decl* member : scope->noload_decls()) {
        if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(member)) {
          scopes.push_back(llvm::cast<clang::DeclContext>(member));
        } else if (const auto* directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(member)) {
          add(*directive, context);
        }
      }
    }
  }

 private:
  void add(const clang::UsingDirectiveDecl& directive, const clang::ASTContext& context) {
    const clang::SourceManager& sources = context.getSourceManager();
    // An unnamed namespace has an implicit using-directive.
    if (directive.isImplicit() || sources.isInSystemHeader(directive.getUsingLoc())) return;
    std::string name;
    if (const auto qualifier = directive.getQualifierLoc()) {
      name = clang::Lexer::getSourceText(
          clang::CharSourceRange::getTokenRange(qualifier.getSourceRange()), sources,
          context.getLangOpts());
    }
    name += directive.getNominatedNamespaceAsWritten()->getNameAsString();
    result_.usings.emplace_back(
        LocationMapper(sources, workingFolder_).storedLocationOf(directive.getUsingLoc()),
        std::move(name));
  }

  const std::string& workingFolder_;
  ParseResult& result_;
};

/// `Action` only parses, or also writes a precompiled header.
template <typename Action>
class ParseAction : public Action {
 public:
  ParseAction(const ParseJob& job, ParseResult& result) : job_(job), result_(result) {}

 private:
  /// At the end of a prefix, Clang leaves templates uninstantiated.
  clang::TranslationUnitKind getTranslationUnitKind() override {
    return job_.isQuick ? clang::TU_Prefix : clang::TU_Complete;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& instance,
                                                        llvm::StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<UsingCollector>(job_.flags.workingFolder, result_));
    if (job_.scope != nullptr) consumers.push_back(makeIndexer(instance, job_, result_));
    consumers.push_back(Action::CreateASTConsumer(instance, file));
    if (consumers.back() == nullptr) return nullptr;
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void EndSourceFileAction() override {
    // Clang's own headers come with the program, and a cache belongs to one program.
    static const std::string clangs = resolvedPath(clangHeadersFolder());
    const clang::SourceManager& sources = this->getCompilerInstance().getSourceManager();
    const LocationMapper mapper(sources, job_.flags.workingFolder);
    std::set<const clang::SrcMgr::ContentCache*> known;
    for (unsigned index = 0; index < sources.local_sloc_entry_size(); ++index) {
      const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(index);
      if (!entry.isFile()) continue;
      const clang::SrcMgr::ContentCache& file = entry.getFile().getContentCache();
      const auto contents = file.getBufferDataIfLoaded();
      std::string path =
          contents && known.insert(&file).second ? mapper.pathOf(file.OrigEntry) : "";
      if (path.empty() || isWithin(path, clangs)) continue;
      result_.inputs.emplace_back(std::move(path), hashOf(*contents));
    }
  }

  const ParseJob& job_;
  ParseResult& result_;
};

/// A compiler's builtin headers suit only that compiler, so Clang's take their place.
std::vector<IncludeFolder> withClangsHeaders(const std::vector<IncludeFolder>& own) {
  const IncludeFolder clangs = {IncludeFolder::Group::System, clangHeadersFolder()};
  std::vector<IncludeFolder> folders;
  bool isReplaced = false;
  for (const IncludeFolder& folder : own) {
    const bool isBuiltin =
        isRegularFile(folder.path + "/stdarg.h") && !isRegularFile(folder.path + "/stdio.h");
    if (isBuiltin && !std::exchange(isReplaced, true)) folders.push_back(clangs);
    if (!isBuiltin && !folder.path.ends_with("/include-fixed")) folders.push_back(folder);
  }
  if (!isReplaced) folders.push_back(clangs);
  return folders;
}

void addMacrosAndIncludes(const CompileFlags& flags, clang::PreprocessorOptions& options) {
  for (const std::string& macro : flags.macros) {
    options.Macros.emplace_back(macro, macro.find('=') == std::string::npos);
  }
  for (const std::string& name : flags.forcedIncludes) {
    // A precompiled header is there for speed, and would hide the header's missing includes.
    if (!fileName(name).starts_with("cmake_pch")) options.Includes.push_back(name);
  }
}

}  // namespace

std::shared_ptr<clang::CompilerInvocation> parsingInvocation(const Toolchain& toolchain,
                                                             const CompileFlags& flags,
                                                             const std::string& source) {
  std::shared_ptr<clang::CompilerInvocation> invocation = invocationFor(toolchain.setting);
  clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs.front();
  input = clang::FrontendInputFile(source.empty() ? kEmptySource : source, input.getKind());
  // At a module declaration, Clang crashes if the main file is a bare buffer.
  if (source.empty()) {
    invocation->getPreprocessorOpts().addRemappedFile(
        kEmptySource, llvm::MemoryBuffer::getMemBuffer("", kEmptySource).release());
  }
  addMacrosAndIncludes(flags, invocation->getPreprocessorOpts());
  invocation->getLangOpts().SpellChecking = false;
  setFolders(*invocation, flags.folders, withClangsHeaders(toolchain.folders), toolchain.isGcc());
  // Clang makes errors of some things that other compilers accept, such as narrowing.
  invocation->getDiagnosticOpts().Warnings = {"no-everything"};
  return invocation;
}

ParseResult parse(const ParseJob& job) {
  const auto invocation = parsingInvocation(job.toolchain, job.flags, job.source);
  clang::PreprocessorOptions& options = invocation->getPreprocessorOpts();
  if (job.source.empty()) {
    // As the main file, a header would lose its `#pragma once`.
    options.Includes.push_back(job.header);
  } else {
    options.Includes = job.flags.forcedIncludes;
  }
  if (job.base != nullptr) {
    options.ImplicitPCHInclude = job.base->path;
    // It was made a moment ago, with the same flags and files.
    options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::All;
  }
  invocation->getFrontendOpts().SkipFunctionBodies = job.isQuick;
  invocation->getFrontendOpts().OutputFile = job.output;

  ParseResult result;
  ErrorCollector errors(job.flags.workingFolder, result);
  ParseAction<clang::SyntaxOnlyAction> parsing(job, result);
  ParseAction<clang::GeneratePCHAction> precompiling(job, result);
  const auto instance = instanceFor(invocation, errors, job.flags.workingFolder, job.overlays);
  instance->getDiagnostics().setFatalsAsError(!job.isQuick);
  if (job.output.empty()) {
    instance->ExecuteAction(parsing);
  } else {
    instance->ExecuteAction(precompiling);
  }
  return result;
}

}  // namespace layerlint
