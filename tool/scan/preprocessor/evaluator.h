#pragma once

#include <cstdint>
#include <vector>

#include "scan/context.h"
#include "scan/disk.h"
#include "scan/preprocessor/expander.h"
#include "scan/preprocessor/header_finder.h"
#include "scan/preprocessor/macro_table.h"
#include "scan/readings.h"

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
  Evaluator(Disk& disk, Recorder& recorder) : disk_(disk), recorder_(recorder), finder_(disk) {}

  /// Fills in the unit's forced includes and gaps. Returns false if the command has something that
  /// only Clang can judge.
  bool scanCommand(const Context& context, Found source, Unit& unit);

  /// Never fails: what cannot be judged counts as false.
  void scanBorrowed(const Context& context, Found file, const Borrowing& borrowing, Unit& unit);

 private:
  struct Frame {
    Header header;
    const Program* program;
    const Step* step;  ///< The next to run.
  };

  /// A result of an #if, which holds whenever these names have these definitions.
  struct Outcome {
    const Compiler* compiler = nullptr;
    std::vector<std::pair<Symbol, const Step*>> reads;
    bool holds = false;
  };

  void scan(const Context& context, Found source, Unit& unit);
  void defineAll(const Program& program);
  void enter(const Header& header);
  void run();
  void include(const Step& step);
  Header find(const Spelling& spelling, bool isAngled, bool isNext);
  bool holds(const Step& step);
  bool evaluate(const Step& step, std::vector<Outcome>& outcomes);
  bool forgives(const NeedsClang& doubt) const;
  bool isOnce(std::uint32_t file) const { return file < onceIn_.size() && onceIn_[file] == round_; }
  void markOnce(std::uint32_t file);
  Location currentLocation() const;

  const Step* findMacro(std::string_view name) override;
  bool hasInclude(const HeaderName& header, bool isNext) override;
  std::string_view answer(const std::string& question) override;

  Disk& disk_;
  Recorder& recorder_;
  HeaderFinder finder_;
  MacroTable macros_;
  std::vector<std::vector<Outcome>> outcomes_;  ///< By condition, the latest first.
  std::vector<std::uint32_t> onceIn_;           ///< By file: the last round that shut it.
  std::uint32_t round_ = 0;

  // Of the unit under way.
  const Context* context_ = nullptr;
  const Borrowing* borrowing_ = nullptr;
  Unit* unit_ = nullptr;
  std::vector<Frame> frames_;
  std::size_t includes_ = 0;
  bool missesHeader_ = false;
  /// Files that commands read are not entered, which is right as long as no macro matters.
  bool isShallow_ = false;
  bool needsMacros_ = false;

  // Of the condition under way.
  Outcome outcome_;
  bool looksAtDisk_ = false;
};

}  // namespace layerlint::scan
