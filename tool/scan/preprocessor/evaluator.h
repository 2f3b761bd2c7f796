#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "scan/fs/disk.h"
#include "scan/preprocessor/condition_cache.h"
#include "scan/preprocessor/expander.h"
#include "scan/preprocessor/header_finder.h"
#include "scan/preprocessor/include_sets.h"
#include "scan/preprocessor/macro_table.h"
#include "scan/preprocessor/once_files.h"
#include "scan/preprocessor/options.h"
#include "scan/preprocessor/overruns.h"

namespace layerlint::scan {

/// What a scan with borrowed flags needs to know about the compile commands.
struct Borrowing {
  LastResort lastResort;
  const std::vector<bool>& isRead;  ///< By file: a command reads it.
};

/// One thread's preprocessor. evaluator.cpp opens with an overview.
class Evaluator final : Environment {
 public:
  Evaluator(Disk& disk, Recorder& recorder, Overruns& overruns)
      : disk_(disk), recorder_(recorder), overruns_(overruns), finder_(disk) {}

  /// Fills in the unit's forced includes and gaps, and leaves its includes in the Recorder. Returns
  /// false, with the unit's fallback filled in, if the translation unit needs Clang's preprocessor.
  bool scanCommand(const PreprocessorOptions& options, Found source, TranslationUnit& unit);

  /// Never falls back: a condition that cannot be evaluated is false. `hasOwnScan` marks by file
  /// the others that get a borrowed scan.
  void scanBorrowed(const PreprocessorOptions& options, Found file, const Borrowing& borrowing,
                    const std::vector<bool>& hasOwnScan, TranslationUnit& unit);

  /// Must be called before a program is freed: macros are identified by address, which may be
  /// reused.
  void forget(const Program& program);

 private:
  struct Frame {
    Header header;
    const Program* program;
    const Step* step;  ///< The next to run.
    std::size_t includesBefore;
  };

  /// How an include was last resolved. Most includes lead to a header whose guard is defined, and
  /// this entry lets them be skipped without touching the header's record.
  struct CachedInclude {
    const Step* step = nullptr;
    const HeaderSearch* search = nullptr;
    const FolderRecord* folder = nullptr;  ///< The includer's, as is `next`.
    std::uint32_t next = kNone;
    std::uint32_t file = kNone;
    NameId guard = kNone;
    Header header;
  };

  /// Scans again until the real compiler confirms the answers to all feature tests that were used.
  void scanUntilConfirmed(const PreprocessorOptions& options, Found source, TranslationUnit& unit);
  void scan(const PreprocessorOptions& options, Found source, TranslationUnit& unit);
  /// Defines the macros of the compiler and the flags, and runs the forced includes.
  void runPrologue();
  void defineAll(const Program& program);
  void enter(const Header& header);
  bool isLeftToItsOwnScan(FileRecord& file);
  void run();
  const Step* testUnknown(const Step& test);
  void include(const Step& step);
  void importAt(const Step& step);
  void importHeader(const Step& step, const Spelling& spelling, bool isAngled);
  void scanHeaderUnit(const Header& header);
  void declareModule(const Step& step);
  /// Without spaces.
  std::string expandModuleName(std::string_view text);
  CachedInclude& slotOf(const Step& step);
  void checkIncludeLimit();
  std::size_t tokenLimit() const;
  void recordOverrun(const PastLimit& limit);
  Header find(const Spelling& spelling, bool isAngled, bool isNext);
  bool isTrue(const Step& step);
  bool evaluate(const Step& step, bool remember);
  bool canSkip(const NeedsClang& unsupported) const;
  bool isSetAsGuard(NameId name) const {
    return macros_[name] != nullptr && macros_[name]->isGuard;
  }
  /// Of the directive that is being run.
  Location currentLocation() const;

  const Step* findMacro(std::string_view name) override;
  bool hasInclude(const HeaderName& header, bool isNext) override;
  std::string_view answer(const std::string& question) override;

  Disk& disk_;
  Recorder& recorder_;
  Overruns& overruns_;
  HeaderFinder finder_;
  MacroTable macros_;
  ConditionCache conditions_;
  std::vector<CachedInclude> includeCache_;  ///< A direct-mapped cache, by the address of the step.

  // The state of the current translation unit.
  const PreprocessorOptions* options_ = nullptr;
  const Borrowing* borrowing_ = nullptr;
  const std::vector<bool>* hasOwnScan_ = nullptr;
  TranslationUnit* unit_ = nullptr;
  std::uint32_t generation_ = 0;
  std::vector<Frame> frames_;
  std::size_t includes_ = 0;
  std::size_t entered_ = 0;
  OnceFiles onceFiles_;
  bool missesHeader_ = false;
  bool hasModules_ = false;
  /// By file, the macros that each header unit gives its importers.
  std::unordered_map<std::uint32_t, MacroTable::Definitions> headerUnits_;
  std::vector<std::uint32_t> importedHeaders_;  ///< By the source, or by the open header unit.
  std::size_t headerUnitDepth_ = 0;
  /// Shallow mode: files that translation units read are not entered, which is right as long as no
  /// macro matters.
  bool isShallow_ = false;
  bool needsMacros_ = false;
  bool hasChangedMacros_ = false;

  // The state of the condition being evaluated.
  std::vector<ConditionCache::MacroRead> macroReads_;
  bool looksAtDisk_ = false;
};

}  // namespace layerlint::scan
