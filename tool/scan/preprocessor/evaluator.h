#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <vector>

#include "scan/fs/disk.h"
#include "scan/preprocessor/expander.h"
#include "scan/preprocessor/header_finder.h"
#include "scan/preprocessor/include_sets.h"
#include "scan/preprocessor/macro_table.h"
#include "scan/preprocessor/options.h"
#include "scan/preprocessor/overruns.h"

namespace layerlint::scan {

/// What a scan with borrowed flags knows of the real ones.
struct Borrowing {
  LastResort lastResort;
  const std::vector<bool>& isRead;  ///< By file: a command reads it.
};

/// One thread's preprocessor. It runs Programs, and remembers each #if's result with the macros
/// that it read, so that a condition is worked out once for each state that matters to it.
class Evaluator final : Environment {
 public:
  Evaluator(Disk& disk, Recorder& recorder, Overruns& overruns)
      : disk_(disk), recorder_(recorder), overruns_(overruns), finder_(disk) {}

  /// Fills in the unit's forced includes and gaps. Returns false, with the unit's fallback filled
  /// in, if the command has something that only Clang can judge.
  bool scanCommand(const PreprocessorOptions& options, Found source, TranslationUnit& unit);

  /// Never fails: what cannot be judged counts as false. `hasOwnScan` says by file which others are
  /// scanned in the same way.
  void scanBorrowed(const PreprocessorOptions& options, Found file, const Borrowing& borrowing,
                    const std::vector<bool>& hasOwnScan, TranslationUnit& unit);

  /// Call it before a program is freed: another macro may come to have the address of one of its.
  void forget(const Program& program);

 private:
  struct Frame {
    Header header;
    const Program* program;
    const Step* step;  ///< The next to run.
    std::size_t includesBefore;
  };

  using Read = std::pair<Symbol, const Step*>;

  /// A result of an #if, which holds whenever the names that it read have the same definitions.
  struct Outcome {
    const PreparedCompiler* compiler = nullptr;
    std::uint32_t generation = 0;
    std::uint32_t firstRead = 0;  ///< In `reads_`.
    std::uint32_t endRead = 0;
    std::uint32_t earlier = kNone;  ///< In `outcomes_`: another of the same #if.
    bool holds = false;
  };

  /// Where an include last led. Most includes lead to a header whose guard is set, and with this
  /// they are passed without a look at the header.
  struct Resolved {
    const Step* step = nullptr;
    const HeaderSearch* search = nullptr;
    const FolderRecord* folder = nullptr;  ///< The includer's, as is `next`.
    std::uint32_t next = kNone;
    std::uint32_t file = kNone;
    Symbol guard = kNone;
    Header header;
  };

  /// Until the compiler agrees with the feature tests that were answered on the way.
  void scanUntilConfirmed(const PreprocessorOptions& options, Found source, TranslationUnit& unit);
  void scan(const PreprocessorOptions& options, Found source, TranslationUnit& unit);
  void defineAll(const Program& program);
  void enter(const Header& header);
  bool isLeftToItsOwnScan(FileRecord& file);
  void run();
  const Step* testUnknown(const Step& test);
  void include(const Step& step);
  Resolved& slotOf(const Step& step);
  void checkIncludeLimit();
  std::size_t tokenLimit() const;
  void noteOverrun(const PastLimit& limit);
  Header find(const Spelling& spelling, bool isAngled, bool isNext);
  bool holds(const Step& step);
  bool evaluate(const Step& step, bool remember);
  bool forgives(const NeedsClang& doubt) const;
  bool isOnce(std::uint32_t file) const { return file < onceIn_.size() && onceIn_[file] == round_; }
  bool isSetAsGuard(Symbol name) const {
    return macros_[name] != nullptr && macros_[name]->isGuard;
  }
  void markOnce(const FileRecord& file);
  bool isLinkedToOnce(const FileRecord& file) const;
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
  std::vector<std::uint32_t> latestOutcome_;  ///< By condition.
  std::vector<Outcome> outcomes_;
  std::vector<Read> reads_;
  std::vector<Resolved> resolved_;     ///< A direct-mapped cache, by the address of the step.
  std::vector<std::uint32_t> onceIn_;  ///< By file: the last round that shut it.
  std::uint32_t round_ = 0;

  // Of the unit under way.
  const PreprocessorOptions* options_ = nullptr;
  const Borrowing* borrowing_ = nullptr;
  const std::vector<bool>* hasOwnScan_ = nullptr;
  TranslationUnit* unit_ = nullptr;
  std::uint32_t generation_ = 0;
  std::vector<Frame> frames_;
  std::size_t includes_ = 0;
  std::size_t entered_ = 0;
  llvm::DenseMap<std::uint64_t, const FileRecord*> onceByInode_;
  bool missesHeader_ = false;
  /// Files that commands read are not entered, which is right as long as no macro matters.
  bool isShallow_ = false;
  bool needsMacros_ = false;
  bool hasChangedMacros_ = false;

  // Of the condition under way.
  std::vector<Read> newReads_;
  bool looksAtDisk_ = false;
};

}  // namespace layerlint::scan
