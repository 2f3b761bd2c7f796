#include "symbols/token_digest.h"

#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "libtooling/feature_tests.h"
#include "libtooling/invocation.h"
#include "scan/preprocessor/options.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::pair<const char*, const char*> kFixedMacros[] = {
    {"__LINE__", "1"},    {"__FILE__", "\"\""}, {"__FILE_NAME__", "\"\""},
    {"__DATE__", "\"\""}, {"__TIME__", "\"\""}, {"__TIMESTAMP__", "\"\""}};

void mix(std::uint64_t& hash, std::uint64_t value) {
  hash = (std::rotl(hash, 23) ^ value) * 0x9e3779b97f4a7c15 + 1;
}

std::uint64_t hashOfToken(const clang::Token& token) {
  if (token.isLiteral() && token.getLiteralData() != nullptr) {
    return hashOf({token.getLiteralData(), token.getLength()});
  }
  const clang::IdentifierInfo* name = token.isAnnotation() ? nullptr : token.getIdentifierInfo();
  return name != nullptr ? hashOf(name->getName()) : std::uint64_t{token.getKind()};
}

/// Accumulates a TokenDigest from the tokens, callbacks and diagnostics of one run of the
/// preprocessor.
class Digester : public clang::DiagnosticConsumer {
 public:
  Digester(const PreprocessorInput& unit, TokenDigest& digest) : unit_(unit), digest_(digest) {}

  void add(std::uint64_t value) {
    mix(digest_.tokens, value);
    mix(file_->tokens, value);
  }

  void moveTo(clang::OptionalFileEntryRef file, bool isEntering) {
    file_ = &digest_.files[pathOf(file)];
    file_->entries += isEntering ? 1 : 0;
  }

  void include(clang::FileEntryRef header) { file_->headers.insert(pathOf(header)); }

  void fail(const clang::SourceManager* sources, clang::SourceLocation location,
            std::string message, bool isCutShort) {
    digest_.isCutShort |= isCutShort;
    if (!digest_.error.message.empty()) return;
    digest_.error.message = std::move(message);
    if (sources == nullptr || location.isInvalid()) return;
    const clang::SourceLocation expansion = sources->getExpansionLoc(location);
    digest_.error.location = {
        pathOf(sources->getFileEntryRefForID(sources->getFileID(expansion))),
        {sources->getSpellingLineNumber(expansion), sources->getSpellingColumnNumber(expansion)}};
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    add(diagnostic.getID());
    fail(diagnostic.hasSourceManager() ? &diagnostic.getSourceManager() : nullptr,
         diagnostic.getLocation(), std::string(message), level == clang::DiagnosticsEngine::Fatal);
  }

 private:
  /// Empty for what is in no file, such as the macros of the command line.
  std::string pathOf(clang::OptionalFileEntryRef file) {
    if (!file) return {};
    const auto [known, isNew] = paths_.try_emplace(&file->getFileEntry());
    if (isNew) known->second = resolvedPath(joinPath(unit_.flags.workingFolder, file->getName()));
    return known->second;
  }

  const PreprocessorInput& unit_;
  TokenDigest& digest_;
  TokenDigest::File* file_ = &digest_.files[""];
  std::unordered_map<const clang::FileEntry*, std::string> paths_;
};

class Callbacks : public clang::PPCallbacks {
 public:
  Callbacks(clang::Preprocessor& preprocessor, Digester& digester)
      : preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        digester_(digester),
        line_(preprocessor.getIdentifierInfo("__LINE__")) {}

  void LexedFileChanged(clang::FileID id, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    digester_.moveTo(sources_.getFileEntryRefForID(id), reason == LexedFileChangeReason::EnterFile);
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef spelling,
                          bool, clang::CharSourceRange, clang::OptionalFileEntryRef header,
                          llvm::StringRef, llvm::StringRef, const clang::Module*, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    if (header) {
      digester_.include(*header);
    } else {
      digester_.fail(&sources_, hash, concat('\'', spelling.str(), "' is not found"), false);
    }
  }

  /// The preprocessor consumes the pragmas that it knows, such as `GCC diagnostic`, so hash their
  /// text.
  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind) override {
    const auto [file, offset] = sources_.getDecomposedSpellingLoc(location);
    const llvm::StringRef rest = sources_.getBufferData(file).substr(offset);
    const llvm::StringRef line = rest.take_front(rest.find_first_of("\r\n"));
    if (line != "#pragma once") digester_.add(hashOf(line));
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange,
                    const clang::MacroArgs*) override {
    if (name.getIdentifierInfo() == line_ && preprocessor_.isParsingIfOrElifDirective()) {
      digester_.add(sources_.getExpansionLineNumber(name.getLocation()));
    }
    if (name.getLocation().isFileID() && expansions_ <= kMostPlainExpansions) expansions_ = 0;
    if (++expansions_ <= kMostPlainExpansions) return;
    digester_.fail(&sources_, name.getLocation(), "a macro expands past the limit", true);
    // Undefining each macro as it comes up ends the expansion quickly.
    name.getIdentifierInfo()->setHasMacroDefinition(false);
  }

 private:
  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  Digester& digester_;
  const clang::IdentifierInfo* line_;
  std::size_t expansions_ = 0;  ///< Since the last macro name written in a file.
};

/// Takes the pragmas that are for the compiler, with their macros expanded: `#pragma pack(SIZE)`.
class OtherPragmas : public clang::PragmaHandler {
 public:
  explicit OtherPragmas(Digester& digester) : digester_(digester) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    for (; !token.isOneOf(clang::tok::eod, clang::tok::eof); preprocessor.Lex(token)) {
      digester_.add(hashOfToken(token));
    }
  }

 private:
  Digester& digester_;
};

std::uint64_t hashOfMacros(clang::Preprocessor& preprocessor,
                           const std::set<std::string>& ignored) {
  std::uint64_t sum = 0;  // The table is in no order.
  for (const auto& [name, state] : preprocessor.macros()) {
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(name);
    if (macro == nullptr || ignored.contains(name->getName().str())) continue;
    std::uint64_t hash = hashOf(name->getName());
    mix(hash, macro->isFunctionLike() ? macro->getNumParams() + 1 : 0);
    for (const clang::IdentifierInfo* parameter : macro->params()) {
      mix(hash, hashOf(parameter->getName()));
    }
    for (const clang::Token& token : macro->tokens()) mix(hash, hashOfToken(token));
    sum += hash;
  }
  return sum;
}

std::string fixedMacrosOf(const Toolchain& toolchain) {
  std::string directives;
  for (const auto& [name, value] : kFixedMacros) {
    if (std::ranges::count(toolchain.builtinMacros, name) != 0) {
      directives += concat("#undef ", name, "\n#define ", name, ' ', value, '\n');
    }
  }
  return directives;
}

class DigestAction : public clang::PreprocessorFrontendAction {
 public:
  DigestAction(const PreprocessorInput& unit, const std::set<std::string>& ignoredMacros,
               Digester& digester, TokenDigest& digest)
      : unit_(unit), ignoredMacros_(ignoredMacros), digester_(digester), digest_(digest) {}

 private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    preprocessor.setPredefines(scan::answerFeatureTests(preprocessor, *unit_.compiler) +
                               fixedMacrosOf(unit_.compiler->toolchain()) +
                               prologueOf(unit_.compiler->toolchain(), unit_.flags));
    preprocessor.SetSuppressIncludeNotFoundError(true);
    preprocessor.addPPCallbacks(std::make_unique<Callbacks>(preprocessor, digester_));
    for (const char* space : {"", "GCC", "clang"}) {
      preprocessor.AddPragmaHandler(space, std::make_unique<OtherPragmas>(digester_).release());
    }
    preprocessor.EnterMainSourceFile();
    clang::Token token;
    for (preprocessor.Lex(token); token.isNot(clang::tok::eof); preprocessor.Lex(token)) {
      digester_.add(hashOfToken(token));
    }
    digest_.macros = hashOfMacros(preprocessor, ignoredMacros_);
  }

  const PreprocessorInput& unit_;
  const std::set<std::string>& ignoredMacros_;
  Digester& digester_;
  TokenDigest& digest_;
};

TokenDigest digestOnce(const PreprocessorInput& unit, const Overlays& overlays,
                       const std::set<std::string>& ignoredMacros) {
  const auto invocation = commandInvocation(unit.compiler->toolchain(), unit.flags, unit.source);
  if (unit.source.empty()) {
    clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs.front();
    input = clang::FrontendInputFile(llvm::MemoryBufferRef("", "<alone>"), input.getKind());
  }
  TokenDigest digest;
  Digester digester(unit, digest);
  DigestAction action(unit, ignoredMacros, digester, digest);
  instanceFor(invocation, digester, unit.flags.workingFolder, overlays)->ExecuteAction(action);
  return digest;
}

}  // namespace

TokenDigest digestTokens(const PreprocessorInput& unit, const Overlays& overlays,
                         const std::set<std::string>& ignoredMacros) {
  while (true) {
    const std::uint32_t generation = unit.compiler->generation();
    TokenDigest digest = digestOnce(unit, overlays, ignoredMacros);
    if (unit.compiler->confirm(generation)) return digest;
  }
}

}  // namespace layerlint
