#include "scan/preprocessor/fallback.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "libtooling/feature_tests.h"
#include "libtooling/invocation.h"
#include "libtooling/module_line_reader.h"
#include "scan/preprocessor/header_finder.h"
#include "scan/preprocessor/module_lines.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

/// By file, the #define lines that each header unit of a translation unit gives its importers.
using HeaderUnits = std::map<std::uint32_t, std::string>;

/// What the callbacks and the diagnostics of one run share.
struct FallbackState {
  const PreprocessorOptions& options;
  Disk& disk;
  Recorder& recorder;
  Overruns& overruns;
  TranslationUnit& unit;
  HeaderUnits& headerUnits;
  std::size_t headerUnitDepth = 0;  ///< 0 for the run on the source itself.
  std::string exportedMacros;       ///< The result of a run on a header unit.
  clang::Preprocessor* preprocessor = nullptr;
  bool missesHeader = false;

  Found foundAt(std::string_view path) const {
    return disk.fileAt(absolutePath(joinPath(options.flags.workingFolder, path)));
  }

  FileRecord* recordAt(std::string_view path) const { return foundAt(path).file; }

  FileRecord* recordOf(clang::OptionalFileEntryRef file) const {
    return file ? recordAt(file->getName()) : nullptr;
  }

  void addInput(FileRecord& file) const {
    disk.programOf(file);
    unit.inputs.emplace_back(file.id, file.contentHash);
  }

  /// Skips the rest of the current file. The cast is safe: only a Lexer reads files.
  void leaveFile() const {
    auto& lexer = static_cast<clang::Lexer&>(*preprocessor->getCurrentFileLexer());
    lexer.seek(static_cast<unsigned>(lexer.getBuffer().size()), true);
  }

  FileRecord* recordOf(clang::FileID id) const {
    return recordOf(preprocessor->getSourceManager().getFileEntryRefForID(id));
  }

  /// The expansion location. Empty if that is in no file.
  Location locationOf(clang::SourceLocation location) const {
    const clang::SourceManager& sources = preprocessor->getSourceManager();
    const clang::SourceLocation expansion = sources.getExpansionLoc(location);
    const FileRecord* file = recordOf(sources.getFileID(expansion));
    if (file == nullptr) return {};
    return {file->path,
            {sources.getSpellingLineNumber(expansion), sources.getSpellingColumnNumber(expansion)}};
  }
};

/// Clang recurses on each parenthesis and unary operator of an #if, with no limit of its own.
bool wouldExhaustStack(const Step& step) {
  const auto nests = [](char character) {
    return std::string_view("(!~+-?").find(character) != std::string_view::npos;
  };
  return step.kind == Step::Kind::If &&
         std::cmp_greater(std::ranges::count_if(step.text(), nests), kMostOperators);
}

class IncludeCallbacks : public clang::PPCallbacks {
 public:
  explicit IncludeCallbacks(FallbackState& state) : state_(state) {}

  void LexedFileChanged(clang::FileID id, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    FileRecord* file = reason == LexedFileChangeReason::EnterFile ? state_.recordOf(id) : nullptr;
    if (file == nullptr) return;
    state_.addInput(*file);
    if (includes_ > kMostIncludes) return state_.leaveFile();
    // Clang enters the source before the macros and forced includes that precede it.
    const Program* program = state_.disk.programOf(*file);
    state_.recorder.visit(file->id, program != nullptr && !isDefinedAsGuard(program->text->guard));
    if (program != nullptr && std::ranges::any_of(program->steps, wouldExhaustStack)) {
      state_.unit.gaps.push_back(
          {{file->path, {1, 1}},
           concat("an #if has more than the limit of ",
                  counted(kMostOperators, "parenthesis and operator", "parentheses and operators")),
           true});
      state_.leaveFile();
    }
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef spelling,
                          bool, clang::CharSourceRange name, clang::OptionalFileEntryRef entry,
                          llvm::StringRef, llvm::StringRef, const clang::Module*, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    const clang::SourceManager& sources = state_.preprocessor->getSourceManager();
    if (++includes_ == kMostIncludes + 1) {
      state_.unit.gaps.push_back(
          {state_.locationOf(name.getBegin()),
           concat("it takes more than the limit of ", counted(kMostIncludes, "include")), true});
    }
    FileRecord* header = state_.recordOf(entry);
    if (header != nullptr) {
      state_.disk.programOf(*header);
      state_.recorder.visit(header->id, false);
    } else {
      header = &state_.disk.missingFile(spelling.str());
      state_.missesHeader = true;
    }
    const FileRecord* includer = state_.recordOf(sources.getFileID(hash));
    if (includer == nullptr) {
      if (state_.headerUnitDepth == 0) state_.unit.forcedIncludes.push_back(header->id);
    } else if (includer->text != nullptr) {
      const std::vector<IncludeLine>& lines = includer->text->includes;
      auto line =
          std::ranges::find(lines, sources.getSpellingLineNumber(hash), &IncludeLine::hashLine);
      if (line == lines.end()) {  // A `#` that follows a continuation starts on the line before.
        line = std::ranges::find(lines, sources.getExpansionLineNumber(name.getBegin()),
                                 [](const IncludeLine& each) { return each.position.line; });
      }
      state_.recorder.take(
          includer->id,
          {line == lines.end() ? kNone : static_cast<std::uint32_t>(line - lines.begin()),
           header->id});
    }
  }

 private:
  bool isDefinedAsGuard(const std::string& name) const {
    clang::Preprocessor& preprocessor = *state_.preprocessor;
    const clang::MacroInfo* macro =
        name.empty() ? nullptr : preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
    if (macro == nullptr) return false;
    const FileRecord* file =
        state_.recordOf(preprocessor.getSourceManager().getFileID(macro->getDefinitionLoc()));
    return file != nullptr && file->text != nullptr && file->text->guard == name;
  }

  FallbackState& state_;
  std::size_t includes_ = 0;
};

/// Bounds the work on one macro.
class MacroCallbacks : public clang::PPCallbacks {
 public:
  explicit MacroCallbacks(FallbackState& state) : state_(state) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange,
                    const clang::MacroArgs*) override {
    if (name.getLocation().isFileID() && !isPastLimit_) {
      expansions_ = 0;
      outermost_ = name.getLocation();
    }
    if (++expansions_ % (kMostPlainExpansions / Overruns::kShare) == 0) checkLimit();
    // Undefining each macro as it comes up ends the expansion quickly.
    if (isPastLimit_) name.getIdentifierInfo()->setHasMacroDefinition(false);
  }

 private:
  void checkLimit() {
    const FileRecord* file =
        state_.recordOf(state_.preprocessor->getSourceManager().getFileID(outermost_));
    const bool hasOverrunBefore = file != nullptr && state_.overruns.in(file->id);
    if (isPastLimit_ || (expansions_ < kMostPlainExpansions && !hasOverrunBefore)) return;
    isPastLimit_ = true;
    state_.unit.gaps.push_back(
        {state_.locationOf(outermost_),
         concat("a macro expands past the limit of ", counted(kMostPlainExpansions, "macro")),
         true});
    if (file != nullptr) state_.overruns.add(file->id, state_.unit.gaps.back());
  }

  FallbackState& state_;
  std::size_t expansions_ = 0;
  bool isPastLimit_ = false;
  clang::SourceLocation outermost_;
};

/// Keeps the first error that can have changed what is included. Others, such as #error or an error
/// in the code, are for the compiler to report.
class GapCollector : public clang::DiagnosticConsumer {
 public:
  explicit GapCollector(FallbackState& state) : state_(state) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error || !state_.unit.gaps.empty() ||
        !bearsOnIncludes(level, diagnostic.getID())) {
      return;
    }
    llvm::SmallString<128> reason;
    diagnostic.FormatDiagnostic(reason);
    ScanError& gap = state_.unit.gaps.emplace_back(ScanError{{}, std::string(reason)});
    if (state_.preprocessor == nullptr || diagnostic.getLocation().isInvalid()) return;
    gap.location = state_.locationOf(diagnostic.getLocation());
  }

 private:
  bool bearsOnIncludes(clang::DiagnosticsEngine::Level level, unsigned id) const {
    namespace diag = clang::diag;
    constexpr unsigned kStructural[] = {
        diag::err_pp_unterminated_conditional, diag::err_pp_endif_without_if,
        diag::pp_err_else_without_if,          diag::pp_err_elif_without_if,
        diag::pp_err_else_after_else,          diag::pp_err_elif_after_else,
        diag::err_pp_include_too_deep,         diag::err_pp_missing_macro_name,
        diag::err_pp_macro_not_identifier};
    if (level == clang::DiagnosticsEngine::Fatal || state_.preprocessor == nullptr ||
        std::ranges::count(kStructural, id) != 0) {
      return true;
    }
    // After a missing header these errors are mere consequences, and unresolved-include reports the
    // cause.
    return !state_.missesHeader &&
           (state_.preprocessor->isParsingIfOrElifDirective() ||
            id == diag::err_pp_expects_filename || id == diag::err_pp_empty_filename ||
            id == diag::err_pp_expected_eol);
  }

  FallbackState& state_;
};

void runOn(const std::string& source, FallbackState& state);

/// Records the imports and module declarations among the tokens of one run.
class ImportRecorder {
 public:
  explicit ImportRecorder(FallbackState& state) : state_(state) {}

  void take(const ModuleLine& found) {
    const clang::SourceManager& sources = state_.preprocessor->getSourceManager();
    const auto entry = sources.getFileEntryRefForID(sources.getFileID(found.keyword));
    const Found file = state_.foundAt(entry ? entry->getName() : "");
    const Program* program = file.file != nullptr ? state_.disk.programOf(*file.file) : nullptr;
    const Step* step = program != nullptr ? stepAt(*program, found) : nullptr;
    if (step == nullptr) return;
    if (step->kind == Step::Kind::DeclareModule) {
      if (!isModuleName(found.operand)) return refuse(found);
      state_.unit.module = {found.operand, true};
      return;
    }
    const IncludeLine& line = program->text->includes[step->target];
    const std::string& text = found.operand;
    if (step->spelling != nullptr) {
      importHeader(file, step->target, line.spelling, step->isAngled);
    } else if (isModuleName(text)) {
      takeModuleLine(*file.file, step->target, text, state_.disk, state_.recorder, state_.unit);
    } else if (text.size() > 2 && (text[0] == '"' || (text[0] == '<' && text.back() == '>'))) {
      importHeader(file, step->target, text.substr(1, text.size() - 2), text[0] == '<');
    } else if (line.form != IncludeLine::Form::Macro || found.hasMacro) {
      refuse(found);
    }
  }

 private:
  static const Step* stepAt(const Program& program, const ModuleLine& found) {
    const auto at = std::ranges::lower_bound(program.offsets, found.offset);
    if (at == program.offsets.end() || *at != found.offset) return nullptr;
    const Step& step = program.steps[at - program.offsets.begin()];
    return step.kind == Step::Kind::Include || step.kind == Step::Kind::DeclareModule ? &step
                                                                                      : nullptr;
  }

  void refuse(const ModuleLine& found) {
    if (state_.missesHeader) return;
    state_.unit.gaps.push_back({state_.locationOf(found.keyword),
                                concat('\'', found.operand, "' is not the name of a module")});
  }

  void importHeader(const Found& importer, std::uint32_t line, const std::string& spelling,
                    bool isAngled) {
    state_.unit.hasImports = true;
    FileRecord* header = HeaderFinder(state_.disk)
                             .find(state_.options.search, importer.folder,
                                   state_.disk.names().spelling(spelling), isAngled)
                             .file;
    const FileRecord& target = header != nullptr ? *header : state_.disk.missingFile(spelling);
    state_.recorder.take(importer.file->id, {line, target.id});
    state_.missesHeader |= header == nullptr;
    if (header == nullptr || !imported_.insert(header->id).second) return;
    const auto [macros, isNew] = state_.headerUnits.try_emplace(header->id);
    state_.recorder.visit(header->id, false);
    if (isNew && state_.headerUnitDepth < kDeepestInclude) {
      FallbackState own{
          state_.options, state_.disk,        state_.recorder,           state_.overruns,
          state_.unit,    state_.headerUnits, state_.headerUnitDepth + 1};
      runOn(header->path, own);
      macros->second = std::move(own.exportedMacros);
      state_.missesHeader |= own.missesHeader;
    }
    enterText(*state_.preprocessor, macros->second);
  }

  FallbackState& state_;
  std::set<std::uint32_t> imported_;
};

class RecordingAction : public clang::PreprocessorFrontendAction {
 public:
  explicit RecordingAction(FallbackState& state) : state_(state) {}

 private:
  bool BeginSourceFileAction(clang::CompilerInstance& instance) override {
    const Toolchain& toolchain = state_.options.compiler.toolchain();
    state_.preprocessor = &instance.getPreprocessor();
    state_.preprocessor->setPredefines(
        answerFeatureTests(*state_.preprocessor, state_.options.compiler) +
        prologueOf(toolchain, state_.options.flags));
    state_.preprocessor->SetSuppressIncludeNotFoundError(true);
    state_.preprocessor->addPPCallbacks(std::make_unique<IncludeCallbacks>(state_));
    state_.preprocessor->addPPCallbacks(std::make_unique<MacroCallbacks>(state_));
    return true;
  }

  void ExecuteAction() override {
    ImportRecorder imports(state_);
    state_.preprocessor->IgnorePragmas();
    state_.preprocessor->EnterMainSourceFile();
    while (const std::optional<ModuleLine> line = nextModuleLine(*state_.preprocessor)) {
      if (state_.options.compiler.hasModules()) imports.take(*line);
    }
    if (state_.headerUnitDepth != 0) state_.exportedMacros = macrosOfSource(*state_.preprocessor);
  }

  FallbackState& state_;
};

void runOn(const std::string& source, FallbackState& state) {
  const PreprocessorOptions& options = state.options;
  const auto invocation = commandInvocation(options.compiler.toolchain(), options.flags, source);
  // Clang would look for compiled interfaces. ImportRecorder takes its place.
  invocation->getLangOpts().CPlusPlusModules = false;
  GapCollector gaps(state);
  RecordingAction action(state);
  const auto observe = [&](const std::string& path) {
    if (FileRecord* file = state.recordAt(path); file != nullptr) state.addInput(*file);
  };
  instanceFor(invocation, gaps, options.flags.workingFolder, state.disk.overlays(), observe)
      ->ExecuteAction(action);
}

}  // namespace

void preprocessWithClang(const PreprocessorOptions& options, const std::string& source, Disk& disk,
                         Recorder& recorder, Overruns& overruns, TranslationUnit& unit) {
  HeaderUnits headerUnits;
  FallbackState state{options, disk, recorder, overruns, unit, headerUnits};
  runOn(source, state);
  std::ranges::sort(unit.inputs);
  unit.inputs.erase(std::ranges::unique(unit.inputs).begin(), unit.inputs.end());
  unit.inputs.shrink_to_fit();
}

}  // namespace layerlint::scan
