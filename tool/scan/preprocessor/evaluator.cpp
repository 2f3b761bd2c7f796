#include "scan/preprocessor/evaluator.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "scan/preprocessor/condition.h"
#include "support/limits.h"
#include "support/line_table.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

/// Of one #if. Beyond them, working it out is quicker than looking it up.
constexpr std::size_t kMostOutcomes = 32;

constexpr std::size_t kResolvedSlots = 1 << 14;

constexpr const char* kRestoredMacro = "a test of a macro that a _Pragma may have restored";

/// Headers without guards may include each other for ever if no real command reads them.
constexpr std::uint32_t kMostBorrowedVisits = 8;

/// Each file that no command reads is scanned with all that it includes, which is quadratic if they
/// all reach each other. So after this many files a scan passes over those that have their own: at
/// once while no macro matters, and otherwise far beyond what a real header includes.
constexpr std::size_t kMostShallowFiles = 64;
constexpr std::size_t kMostBorrowedFiles = 4000;

/// A DenseMap keeps the highest keys to itself.
std::uint64_t keyOf(const FileRecord& file) {
  return file.stamp.value().inode & (UINT64_MAX >> 1);
}

}  // namespace

bool Evaluator::scanCommand(const PreprocessorOptions& options, Found source,
                            TranslationUnit& unit) {
  if (!options.search.headerMap.empty()) {
    unit.fallback = {{options.search.headerMap}, "a header map"};
    return false;
  }
  borrowing_ = nullptr;
  isShallow_ = false;
  try {
    scanUntilConfirmed(options, source, unit);
    return true;
  } catch (const NeedsClang& doubt) {
    unit.fallback = {currentLocation(), doubt.what()};
    return false;
  }
}

void Evaluator::scanBorrowed(const PreprocessorOptions& options, Found file,
                             const Borrowing& borrowing, const std::vector<bool>& hasOwnScan,
                             TranslationUnit& unit) {
  borrowing_ = &borrowing;
  hasOwnScan_ = &hasOwnScan;
  isShallow_ = true;
  scanUntilConfirmed(options, file, unit);
  if (!needsMacros_) return;
  isShallow_ = false;
  scanUntilConfirmed(options, file, unit);
}

void Evaluator::forget(const Program& program) {
  resolved_.clear();
  const Step* const first = program.steps.data();
  const auto isItsMacro = [&](const Read& read) {
    return !std::less()(read.second, first) &&
           std::less()(read.second, first + program.steps.size());
  };
  for (Outcome& outcome : outcomes_) {
    if (std::any_of(reads_.data() + outcome.firstRead, reads_.data() + outcome.endRead,
                    isItsMacro)) {
      outcome.compiler = nullptr;
    }
  }
}

void Evaluator::scanUntilConfirmed(const PreprocessorOptions& options, Found source,
                                   TranslationUnit& unit) {
  do {
    generation_ = options.compiler.generation();
    scan(options, source, unit);
  } while (!options.compiler.confirm(generation_));
}

void Evaluator::scan(const PreprocessorOptions& options, Found source, TranslationUnit& unit) {
  options_ = &options;
  unit_ = &unit;
  ++round_;
  includes_ = entered_ = 0;
  onceByInode_.clear();
  resolved_.resize(kResolvedSlots);
  missesHeader_ = needsMacros_ = hasChangedMacros_ = false;
  frames_.clear();
  newReads_.clear();
  macros_.clear();
  recorder_.restart();
  unit.forcedIncludes.clear();
  unit.gaps.clear();

  for (const Step& builtin : options.compiler.builtinMacros())
    macros_.set(builtin.symbol, &builtin);
  defineAll(options.compiler.predefinedMacros());
  defineAll(options.macros);
  macros_.startSource();
  try {
    for (const std::string& name : options.forcedIncludes) {
      const Header header =
          finder_.find(options.search, disk_.folderAt(options.flags.workingFolder),
                       disk_.names().spelling(name), false);
      missesHeader_ |= header.file == nullptr;
      unit.forcedIncludes.push_back(
          (header.file != nullptr ? *header.file : disk_.missingFile(name)).id);
      if (header.file != nullptr) enter(header);
      run();
    }
    if (const Program* program = disk_.programOf(*source.file);
        borrowing_ != nullptr && program != nullptr && isSetAsGuard(program->guard)) {
      macros_.set(program->guard, nullptr);
    }
    enter({source});
    run();
  } catch (const PastLimit& limit) {
    noteOverrun(limit);
  }
  if (recorder_.visitsOf(source.file->id) == 0) recorder_.visit(source.file->id, false);
}

void Evaluator::defineAll(const Program& program) {
  for (const Step& step : program.steps) {
    if (step.kind == Step::Kind::Define) macros_.set(step.symbol, &step);
    if (step.kind == Step::Kind::Undefine) macros_.set(step.symbol, nullptr);
    if (step.kind == Step::Kind::MayRestore && borrowing_ == nullptr) {
      macros_.startSource();
      macros_.makeRestorable(step.symbol);
    }
  }
}

void Evaluator::enter(const Header& header) {
  FileRecord& file = *header.file;
  if (isOnce(file.id)) return;
  if (borrowing_ != nullptr) {
    const bool isRead = file.id < borrowing_->isRead.size() && borrowing_->isRead[file.id];
    if ((isShallow_ && isRead) || recorder_.visitsOf(file.id) >= kMostBorrowedVisits ||
        isLeftToItsOwnScan(file)) {
      return recorder_.visit(file.id, false);
    }
  }
  const Program* program = disk_.programOf(file);
  // A guard that a flag or an ordinary #define has set is a condition like any other.
  const bool isEntered = program != nullptr && !isSetAsGuard(program->guard) &&
                         !(program->hasPragmaOnce && isLinkedToOnce(file));
  if (isEntered && borrowing_ == nullptr && frames_.size() >= kDeepestInclude) {
    recorder_.visit(file.id, false);
    throw PastLimit(concat("#include is nested deeper than the limit of ", kDeepestInclude));
  }
  recorder_.visit(file.id, isEntered);
  if (program == nullptr && (borrowing_ == nullptr || !frames_.empty()) && unit_->gaps.empty()) {
    unit_->gaps.push_back(
        {currentLocation(), concat("cannot read '", file.path, "': ", file.failure)});
  }
  if (!isEntered) return;
  ++entered_;
  hasChangedMacros_ |= program->changesMacros;
  frames_.push_back({header, program, program->steps.data(), includes_});
  if (isShallow_ && program->hasConditionalIncludes) {
    needsMacros_ = true;
    frames_.clear();
  }
}

bool Evaluator::isLeftToItsOwnScan(FileRecord& file) {
  if (entered_ < (isShallow_ ? kMostShallowFiles : kMostBorrowedFiles) ||
      file.id >= hasOwnScan_->size() || !(*hasOwnScan_)[file.id]) {
    return false;
  }
  if (!isShallow_) return true;
  // A macro that is set on the way may be meant for a file further on.
  const Program* program = disk_.programOf(file);
  if (hasChangedMacros_ ||
      (program != nullptr && (program->hasConditionalIncludes || program->changesMacros))) {
    needsMacros_ = true;
    frames_.clear();
  }
  return true;
}

void Evaluator::run() {
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    const Step* const first = frame.program->steps.data();
    const Step* const end = first + frame.program->steps.size();
    const Step* next = frame.step;
    for (; next != end && next->kind != Step::Kind::Include;) {
      const Step& step = *next++;
      frame.step = next;
      switch (step.kind) {
        case Step::Kind::Define:
          macros_.set(step.symbol, &step);
          break;
        case Step::Kind::Undefine:
          macros_.set(step.symbol, nullptr);
          break;
        case Step::Kind::IfDefined:
        case Step::Kind::IfUndefined:
          if (const Step* macro = macros_[step.symbol]; macro == &MacroTable::kUnknown) {
            next = testUnknown(step);
          } else if ((macro != nullptr) != (step.kind == Step::Kind::IfDefined)) {
            next = first + step.target;
          }
          break;
        case Step::Kind::If:
          if (!holds(step)) next = first + step.target;
          break;
        case Step::Kind::Jump:
          next = first + step.target;
          break;
        case Step::Kind::Once:
          markOnce(*frame.header.file);
          break;
        case Step::Kind::PushMacro:
          macros_.push(step.symbol);
          break;
        case Step::Kind::PopMacro:
          macros_.pop(step.symbol);
          break;
        case Step::Kind::MayRestore:
          if (borrowing_ == nullptr) macros_.makeRestorable(step.symbol);
          break;
        case Step::Kind::OpenWarning:
          if (options_->compiler.isGcc()) break;
          [[fallthrough]];
        default:
          if (borrowing_ == nullptr) throw NeedsClang(std::string(step.text()));
      }
    }
    if (next == end) {
      frames_.pop_back();
    } else {
      frame.step = next + 1;
      include(*next);
    }
  }
}

/// In `#ifdef min`, `#undef min`, `#endif` the test decides nothing that was known.
const Step* Evaluator::testUnknown(const Step& test) {
  const Step* const end = frames_.back().program->steps.data() + test.target;
  if (!std::all_of(&test + 1, end, [&](const Step& step) {
        return step.kind <= Step::Kind::Undefine && step.symbol == test.symbol;
      })) {
    throw NeedsClang(kRestoredMacro);
  }
  return end;
}

void Evaluator::checkIncludeLimit() {
  const bool isHopeless = std::ranges::any_of(frames_, [&](const Frame& frame) {
    return includes_ - frame.includesBefore >= kMostIncludes / Overruns::kShare &&
           overruns_.in(frame.header.file->id);
  });
  if (includes_ >= kMostIncludes || isHopeless) {
    throw PastLimit(concat("it takes more than the limit of ", counted(kMostIncludes, "include")));
  }
}

std::size_t Evaluator::tokenLimit() const {
  return kMostExpandedTokens /
         (overruns_.in(frames_.back().header.file->id) ? Overruns::kShare : 1);
}

void Evaluator::noteOverrun(const PastLimit& limit) {
  ScanError error{currentLocation(), limit.what(), true};
  for (const Frame& frame : frames_) {
    const auto earlier = overruns_.in(frame.header.file->id);
    if (earlier && earlier->reason == error.reason) error = *earlier;
  }
  for (const Frame& frame : frames_) {
    if (&frame == &frames_.back() || includes_ - frame.includesBefore >= kMostIncludes / 2) {
      overruns_.add(frame.header.file->id, error);
    }
  }
  unit_->gaps.push_back(std::move(error));
}

Evaluator::Resolved& Evaluator::slotOf(const Step& step) {
  return resolved_[reinterpret_cast<std::uintptr_t>(&step) / sizeof step % kResolvedSlots];
}

void Evaluator::include(const Step& step) {
  if (++includes_ % (kMostIncludes / Overruns::kShare) == 0) checkIncludeLimit();
  const Header includer = frames_.back().header;
  Resolved& last = slotOf(step);
  // The others depend on more than the includer's place.
  const bool isCacheable = borrowing_ == nullptr && step.spelling != nullptr &&
                           step.keyword == IncludeLine::Keyword::Include &&
                           !options_->flags.compiler.isMsvc;
  if (isCacheable && last.step == &step && last.search == &options_->search &&
      last.folder == includer.folder && last.next == includer.next) {
    recorder_.take(includer.file->id, {step.target, last.file});
    if (isSetAsGuard(last.guard)) return recorder_.visit(last.file, false);
    if (!isOnce(last.file)) enter(last.header);
    return;
  }

  const Spelling* spelling = step.spelling;
  bool isAngled = step.isAngled;
  if (spelling == nullptr) {
    try {
      const IncludeLine& line = frames_.back().program->text->includes[step.target];
      const HeaderName name = Expander(line.spelling, *this, tokenLimit()).nextHeaderName();
      spelling = &disk_.names().spelling(name.spelling);
      isAngled = name.isAngled;
    } catch (const NeedsClang& doubt) {
      if (forgives(doubt)) return;
      throw;
    }
  }

  const Header header =
      find(*spelling, isAngled, step.keyword == IncludeLine::Keyword::IncludeNext);
  if (header.file == nullptr) {
    missesHeader_ = true;
    return recorder_.take(includer.file->id, {step.target, disk_.missingFile(spelling->text).id});
  }
  recorder_.take(includer.file->id, {step.target, header.file->id});
  if (const Program* program = isCacheable ? disk_.programOf(*header.file) : nullptr) {
    last = {&step,           &options_->search, includer.folder, includer.next,
            header.file->id, program->guard,    header};
  }
  const bool isImport = step.keyword == IncludeLine::Keyword::Import;
  if (!isImport || recorder_.visitsOf(header.file->id) == 0) enter(header);
  if (isImport) markOnce(*header.file);
}

Header Evaluator::find(const Spelling& spelling, bool isAngled, bool isNext) {
  const HeaderSearch& search = options_->search;
  const Header& includer = frames_.back().header;
  // A backslash parts folders only on Windows, for which a file that no command reads may be meant.
  if (spelling.hasBackslash && borrowing_ == nullptr && !options_->flags.compiler.isMsvc) return {};
  if (isNext && spelling.text[0] != '/') {
    if (includer.next != kNone) return finder_.findFrom(search, includer.next, spelling);
    // In a header that was found beside its includer, GCC starts the search from its top.
    if (options_->compiler.isGcc() && includer.file->id != unit_->source) {
      return finder_.findFrom(search, 0, spelling);
    }
  }
  if (options_->flags.compiler.isMsvc) {
    // cl looks beside every file that is open.
    for (auto frame = frames_.rbegin(); !isAngled && frame != frames_.rend(); ++frame) {
      if (const Found found = disk_.find(*frame->header.folder, spelling); found.file != nullptr) {
        return {found};
      }
    }
  }
  Header header = finder_.find(search, includer.folder, spelling, isAngled);
  // For Clang a header that is found beside its includer has the includer's place in the search.
  if (header.next == kNone && !options_->compiler.isGcc() && spelling.text[0] != '/') {
    header.next = includer.next;
  }
  if (header.file != nullptr || borrowing_ == nullptr) return header;
  return finder_.guess(borrowing_->lastResort, *includer.folder, spelling);
}

bool Evaluator::holds(const Step& step) {
  if (step.symbol >= latestOutcome_.size()) {
    latestOutcome_.resize(step.symbol + step.symbol / 2 + 256, kNone);
  }
  const auto isUnchanged = [&](const Read& read) { return macros_[read.first] == read.second; };
  std::size_t tried = 0;
  for (auto at = latestOutcome_[step.symbol]; at != kNone; at = outcomes_[at].earlier) {
    const Outcome& outcome = outcomes_[at];
    if (outcome.compiler != &options_->compiler || outcome.generation != generation_) continue;
    if (std::all_of(reads_.data() + outcome.firstRead, reads_.data() + outcome.endRead,
                    isUnchanged)) {
      return outcome.holds;
    }
    ++tried;
  }
  return evaluate(step, tried < kMostOutcomes);
}

bool Evaluator::evaluate(const Step& step, bool remember) {
  newReads_.clear();
  looksAtDisk_ = false;
  bool result = false;
  try {
    result = evaluateCondition(step.text(), options_->compiler.dialect(), *this, tokenLimit());
  } catch (const NeedsClang& doubt) {
    if (forgives(doubt)) return false;
    throw;
  }
  if (!remember || looksAtDisk_) return result;
  std::ranges::sort(newReads_);
  const auto firstRead = static_cast<std::uint32_t>(reads_.size());
  std::ranges::unique_copy(newReads_, std::back_inserter(reads_));
  outcomes_.push_back({&options_->compiler, generation_, firstRead,
                       static_cast<std::uint32_t>(reads_.size()), latestOutcome_[step.symbol],
                       result});
  latestOutcome_[step.symbol] = static_cast<std::uint32_t>(outcomes_.size() - 1);
  return result;
}

bool Evaluator::forgives(const NeedsClang& doubt) const {
  // A missing header leaves macros undefined. Clang too then skips a broken directive and goes on.
  return borrowing_ != nullptr ||
         (missesHeader_ && dynamic_cast<const Malformed*>(&doubt) != nullptr);
}

void Evaluator::markOnce(const FileRecord& file) {
  if (file.id >= onceIn_.size()) onceIn_.resize(file.id + file.id / 2 + 64);
  onceIn_[file.id] = round_;
  onceByInode_.try_emplace(keyOf(file), &file);
}

/// A hard link is the same file under another name.
bool Evaluator::isLinkedToOnce(const FileRecord& file) const {
  const FileRecord* other = onceByInode_.lookup(keyOf(file));
  return other != nullptr && other->stamp.value() == file.stamp.value() && other->text != nullptr &&
         other->text->contentHash == file.text->contentHash;
}

Location Evaluator::currentLocation() const {
  if (frames_.empty()) return {};
  const Frame& frame = frames_.back();
  const std::string& path = frame.header.file->path;
  const std::size_t index = frame.step - frame.program->steps.data();
  if (index == 0) return {path, {1, 1}};
  if (frame.step[-1].kind == Step::Kind::Include) {
    return {path, frame.program->text->includes[frame.step[-1].target].position};
  }
  // Lines are counted only in the rare case that one is asked for.
  const auto unsaved = disk_.overlays().find(path);
  const std::string source = withoutByteOrderMark(
      unsaved != disk_.overlays().end() ? unsaved->second
                                        : tryReadFile(path, kLargestSource).value_or(""));
  const std::size_t offset = frame.program->offsets[index - 1];
  return {path, LineTable(source).positionOf(std::min(offset, source.size()))};
}

const Step* Evaluator::findMacro(std::string_view name) {
  const Symbol symbol = disk_.names().symbol(name);
  if (macros_[symbol] == &MacroTable::kUnknown) throw NeedsClang(kRestoredMacro);
  newReads_.emplace_back(symbol, macros_[symbol]);
  return macros_[symbol];
}

bool Evaluator::hasInclude(const HeaderName& header, bool isNext) {
  looksAtDisk_ = true;
  return find(disk_.names().spelling(header.spelling), header.isAngled, isNext).file != nullptr;
}

std::string_view Evaluator::answer(const std::string& question) {
  return options_->compiler.answer(question);
}

}  // namespace layerlint::scan
