// The fast preprocessor: finds the includes of a translation unit without lexing its files again.
//
// Each file is compiled once into a Program, a list of steps that keeps only its directives, and
// every translation unit runs that list. For example:
//
//    #ifndef A_H          0  IfUndefined A_H, else go to 6
//    #define A_H          1  Define A_H
//    #if LEVEL > 1        2  If "LEVEL > 1", else go to 5
//    #include "big.h"     3  Include
//    #else                4  Jump to 6
//    #include "small.h"   5  Include
//    #endif
//    #endif
//
// run() executes the steps with a stack of open files and a MacroTable, and reports each include
// that it takes to the Recorder, which stores it. With -DLEVEL=2, step 2 expands and evaluates its
// condition, and step 3 resolves big.h and pushes its program. Two caches spare the next
// translation unit most of that work. The ConditionCache has the value of step 2 as long as LEVEL
// has the same definition. The include cache has the file and the guard of step 3, so if that guard
// is defined, the include costs one lookup in the MacroTable.
//
// A directive whose result depends on more than directives, such as `#if __LINE__ > 9`, throws
// NeedsClang, and the whole translation unit falls back to Clang's preprocessor. A scan with
// borrowed flags never falls back: it takes such a condition as false. It first runs in shallow
// mode, without entering the files that translation units read, and starts again in full if a macro
// from such a file could change which includes are taken.
#include "scan/preprocessor/evaluator.h"

#include <algorithm>

#include "scan/preprocessor/condition.h"
#include "scan/preprocessor/module_lines.h"
#include "support/limits.h"
#include "support/line_table.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

constexpr std::size_t kIncludeCacheSlots = 1 << 14;

constexpr const char* kRestoredMacro = "a test of a macro that a _Pragma may have restored";

/// Bounds the recursion among unguarded headers, which no compiler has vetted if no command reads
/// them.
constexpr std::uint32_t kMostBorrowedVisits = 8;

/// Each file that no command reads is scanned with all that it includes, which is quadratic if such
/// files all reach each other. So after entering this many files, a scan skips the files that have
/// a borrowed scan of their own. The limit is low in shallow mode, where no macro matters, and
/// otherwise far beyond what a real header includes.
constexpr std::size_t kMostShallowFiles = 64;
constexpr std::size_t kMostBorrowedFiles = 4000;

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
  } catch (const NeedsClang& unsupported) {
    unit.fallback = {currentLocation(), unsupported.what()};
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
  includeCache_.clear();
  conditions_.forget(program);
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
  includes_ = entered_ = 0;
  onceFiles_.clear();
  includeCache_.resize(kIncludeCacheSlots);
  missesHeader_ = needsMacros_ = hasChangedMacros_ = false;
  frames_.clear();
  macroReads_.clear();
  macros_.clear();
  recorder_.restart();
  unit.forcedIncludes.clear();
  unit.gaps.clear();
  unit.module = {};
  unit.hasImports = false;
  headerUnits_.clear();
  importedHeaders_.clear();
  headerUnitDepth_ = 0;

  const Program* program = disk_.programOf(*source.file);
  hasModules_ = hasModules(options, borrowing_ != nullptr, source.file->text.get());
  try {
    runPrologue();
    if (borrowing_ != nullptr && program != nullptr && isSetAsGuard(program->guard)) {
      macros_.set(program->guard, nullptr);
    }
    enter({source});
    run();
  } catch (const PastLimit& limit) {
    recordOverrun(limit);
  }
  if (recorder_.visitsOf(source.file->id) == 0) recorder_.visit(source.file->id, false);
}

void Evaluator::runPrologue() {
  for (const Step& builtin : options_->compiler.builtinMacros())
    macros_.set(builtin.symbol, &builtin);
  defineAll(options_->compiler.predefinedMacros());
  defineAll(options_->macros);
  macros_.startSource();
  for (const std::string& name : options_->forcedIncludes) {
    const Header header =
        finder_.find(options_->search, disk_.folderAt(options_->flags.workingFolder),
                     disk_.names().spelling(name), false);
    missesHeader_ |= header.file == nullptr;
    if (headerUnitDepth_ == 0) {
      unit_->forcedIncludes.push_back(
          (header.file != nullptr ? *header.file : disk_.missingFile(name)).id);
    }
    if (header.file != nullptr) enter(header);
    run();
  }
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
  if (onceFiles_.contains(file.id)) return;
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
                         !(program->hasPragmaOnce && onceFiles_.containsHardLinkTo(file));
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
          if (!isTrue(step)) next = first + step.target;
          break;
        case Step::Kind::Jump:
          next = first + step.target;
          break;
        case Step::Kind::DeclareModule:
          declareModule(step);
          break;
        case Step::Kind::Once:
          onceFiles_.add(*frame.header.file);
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

/// Tests a macro whose definition is unknown. A block that only changes that same macro, as `#ifdef
/// min`, `#undef min`, `#endif` does, can be skipped: the macro stays unknown either way.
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
  const bool repeatsOverrun = std::ranges::any_of(frames_, [&](const Frame& frame) {
    return includes_ - frame.includesBefore >= kMostIncludes / Overruns::kShare &&
           overruns_.in(frame.header.file->id);
  });
  if (includes_ >= kMostIncludes || repeatsOverrun) {
    throw PastLimit(concat("it takes more than the limit of ", counted(kMostIncludes, "include")));
  }
}

std::size_t Evaluator::tokenLimit() const {
  return kMostExpandedTokens /
         (overruns_.in(frames_.back().header.file->id) ? Overruns::kShare : 1);
}

void Evaluator::recordOverrun(const PastLimit& limit) {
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

Evaluator::CachedInclude& Evaluator::slotOf(const Step& step) {
  return includeCache_[reinterpret_cast<std::uintptr_t>(&step) / sizeof step % kIncludeCacheSlots];
}

void Evaluator::include(const Step& step) {
  if (++includes_ % (kMostIncludes / Overruns::kShare) == 0) checkIncludeLimit();
  if (step.keyword >= IncludeLine::Keyword::ModuleImport) return importAt(step);
  const Header includer = frames_.back().header;
  CachedInclude& last = slotOf(step);
  // Any other include depends on more than the includer's folder and its position in the search
  // path.
  const bool isCacheable = borrowing_ == nullptr && step.spelling != nullptr &&
                           step.keyword == IncludeLine::Keyword::Include &&
                           !options_->flags.compiler.isMsvc;
  if (isCacheable && last.step == &step && last.search == &options_->search &&
      last.folder == includer.folder && last.next == includer.next) {
    recorder_.take(includer.file->id, {step.target, last.file});
    if (isSetAsGuard(last.guard)) return recorder_.visit(last.file, false);
    if (!onceFiles_.contains(last.file)) enter(last.header);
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
    } catch (const NeedsClang& unsupported) {
      if (canSkip(unsupported)) return;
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
  if (isImport) onceFiles_.add(*header.file);
}

Header Evaluator::find(const Spelling& spelling, bool isAngled, bool isNext) {
  const HeaderSearch& search = options_->search;
  const Header& includer = frames_.back().header;
  // A backslash is a separator only on Windows, for which a file that no command reads may be
  // meant.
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

bool Evaluator::isTrue(const Step& step) {
  const ConditionCache::Lookup cached =
      conditions_.find({step.symbol, &options_->compiler, generation_}, macros_);
  return cached.value ? *cached.value : evaluate(step, cached.hasRoom);
}

bool Evaluator::evaluate(const Step& step, bool remember) {
  macroReads_.clear();
  looksAtDisk_ = false;
  bool result = false;
  try {
    result = evaluateCondition(step.text(), options_->compiler.dialect(), *this, tokenLimit());
  } catch (const NeedsClang& unsupported) {
    if (canSkip(unsupported)) return false;
    throw;
  }
  if (remember && !looksAtDisk_) {
    conditions_.add({step.symbol, &options_->compiler, generation_}, macroReads_, result);
  }
  return result;
}

bool Evaluator::canSkip(const NeedsClang& unsupported) const {
  // A missing header leaves macros undefined. Clang too then skips a broken directive and goes on.
  return borrowing_ != nullptr ||
         (missesHeader_ && dynamic_cast<const Malformed*>(&unsupported) != nullptr);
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
  const NameId symbol = disk_.names().symbol(name);
  if (macros_[symbol] == &MacroTable::kUnknown) throw NeedsClang(kRestoredMacro);
  macroReads_.emplace_back(symbol, macros_[symbol]);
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
