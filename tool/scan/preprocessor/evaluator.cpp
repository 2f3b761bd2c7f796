#include "scan/preprocessor/evaluator.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "scan/limits.h"
#include "scan/preprocessor/condition.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

/// Of one #if. Beyond them, working it out is quicker than looking it up.
constexpr std::size_t kMostOutcomes = 32;

/// Headers without guards may include each other for ever if no real command reads them.
constexpr std::uint32_t kMostBorrowedVisits = 8;

}  // namespace

bool Evaluator::scanCommand(const Context& context, Found source, Unit& unit) {
  if (context.search.needsClang) return false;
  borrowing_ = nullptr;
  isShallow_ = false;
  try {
    scanUntilConfirmed(context, source, unit);
    return true;
  } catch (const NeedsClang&) {
    return false;
  }
}

void Evaluator::scanBorrowed(const Context& context, Found file, const Borrowing& borrowing,
                             Unit& unit) {
  borrowing_ = &borrowing;
  isShallow_ = true;
  scanUntilConfirmed(context, file, unit);
  if (!needsMacros_) return;
  isShallow_ = false;
  scanUntilConfirmed(context, file, unit);
}

void Evaluator::forget(const Program& program) {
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

void Evaluator::scanUntilConfirmed(const Context& context, Found source, Unit& unit) {
  do {
    edition_ = context.compiler.edition();
    scan(context, source, unit);
  } while (!context.compiler.confirm(edition_));
}

void Evaluator::scan(const Context& context, Found source, Unit& unit) {
  context_ = &context;
  unit_ = &unit;
  ++round_;
  includes_ = 0;
  missesHeader_ = needsMacros_ = false;
  frames_.clear();
  newReads_.clear();
  macros_.clear();
  recorder_.restart();
  unit.forcedIncludes.clear();
  unit.gaps.clear();

  for (const Step& builtin : context.compiler.builtinMacros())
    macros_.set(builtin.symbol, &builtin);
  defineAll(context.compiler.predefinedMacros());
  defineAll(context.macros);
  try {
    for (const std::string& name : context.flags.forcedIncludes) {
      const Header header =
          finder_.find(context.search, disk_.folderAt(context.flags.workingFolder),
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
    unit.gaps.push_back({currentLocation(), limit.what(), true});
  }
  if (recorder_.visitsOf(source.file->id) == 0) recorder_.visit(source.file->id, false);
}

void Evaluator::defineAll(const Program& program) {
  for (const Step& step : program.steps) {
    if (step.kind == Step::Kind::Define) macros_.set(step.symbol, &step);
    if (step.kind == Step::Kind::Undefine) macros_.set(step.symbol, nullptr);
  }
}

void Evaluator::enter(const Header& header) {
  FileRecord& file = *header.file;
  if (isOnce(file.id)) return;
  if (borrowing_ != nullptr) {
    const bool isRead = file.id < borrowing_->isRead.size() && borrowing_->isRead[file.id];
    if ((isShallow_ && isRead) || recorder_.visitsOf(file.id) >= kMostBorrowedVisits) {
      return recorder_.visit(file.id, false);
    }
  }
  const Program* program = disk_.programOf(file);
  // A guard that a flag or an ordinary #define has set is a condition like any other.
  const bool isEntered = program != nullptr && !isSetAsGuard(program->guard);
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
  frames_.push_back({header, program, program->steps.data()});
  if (isShallow_ && program->hasConditionalIncludes) {
    needsMacros_ = true;
    frames_.clear();
  }
}

void Evaluator::run() {
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    const Step* const first = frame.program->steps.data();
    const Step* const end = first + frame.program->steps.size();
    const Step* next = frame.step;
    for (; next != end && next->kind != Step::Kind::Include;) {
      const Step& step = *next++;
      switch (step.kind) {
        case Step::Kind::Define:
          macros_.set(step.symbol, &step);
          break;
        case Step::Kind::Undefine:
          macros_.set(step.symbol, nullptr);
          break;
        case Step::Kind::IfDefined:
          if (macros_[step.symbol] == nullptr) next = first + step.target;
          break;
        case Step::Kind::IfUndefined:
          if (macros_[step.symbol] != nullptr) next = first + step.target;
          break;
        case Step::Kind::If:
          if (!holds(step)) next = first + step.target;
          break;
        case Step::Kind::Jump:
          next = first + step.target;
          break;
        case Step::Kind::Once:
          markOnce(frame.header.file->id);
          break;
        case Step::Kind::PushMacro:
          macros_.push(step.symbol);
          break;
        case Step::Kind::PopMacro:
          macros_.pop(step.symbol);
          break;
        default:
          if (borrowing_ == nullptr) throw NeedsClang("an exotic directive");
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

void Evaluator::include(const Step& step) {
  if (++includes_ > kMostIncludes) {
    throw PastLimit(concat("it takes more than the limit of ", counted(kMostIncludes, "include")));
  }
  const Spelling* spelling = step.spelling;
  bool isAngled = step.isAngled;
  if (spelling == nullptr) {
    try {
      const IncludeLine& line = frames_.back().program->text->includes[step.target];
      const HeaderName name = Expander(line.spelling, *this).nextHeaderName();
      spelling = &disk_.names().spelling(name.spelling);
      isAngled = name.isAngled;
    } catch (const NeedsClang& doubt) {
      if (forgives(doubt)) return;
      throw;
    }
  }

  const std::uint32_t includer = frames_.back().header.file->id;
  const Header header =
      find(*spelling, isAngled, step.keyword == IncludeLine::Keyword::IncludeNext);
  if (header.file == nullptr) {
    missesHeader_ = true;
    return recorder_.take(includer, {step.target, disk_.missingFile(spelling->text).id});
  }
  recorder_.take(includer, {step.target, header.file->id});
  const bool isImport = step.keyword == IncludeLine::Keyword::Import;
  if (!isImport || recorder_.visitsOf(header.file->id) == 0) enter(header);
  if (isImport) markOnce(header.file->id);
}

Header Evaluator::find(const Spelling& spelling, bool isAngled, bool isNext) {
  const HeaderSearch& search = context_->search;
  const Header& includer = frames_.back().header;
  if (isNext && spelling.text[0] != '/') {
    if (includer.next != kNone) return finder_.findFrom(search, includer.next, spelling);
    // In a header that was found beside its includer, GCC starts the search from its top.
    if (context_->compiler.isGcc() && includer.file->id != unit_->source) {
      return finder_.findFrom(search, 0, spelling);
    }
  }
  if (context_->flags.compiler.isMsvc) {
    if (std::string text = spelling.text; text.find('\\') != std::string::npos) {
      std::ranges::replace(text, '\\', '/');
      return find(disk_.names().spelling(text), isAngled, isNext);
    }
    // cl looks beside every file that is open.
    for (auto frame = frames_.rbegin(); !isAngled && frame != frames_.rend(); ++frame) {
      if (const Found found = disk_.find(*frame->header.folder, spelling); found.file != nullptr) {
        return {found};
      }
    }
  }
  Header header = finder_.find(search, includer.folder, spelling, isAngled);
  // For Clang a header that is found beside its includer has the includer's place in the search.
  if (header.next == kNone && !context_->compiler.isGcc() && spelling.text[0] != '/') {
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
    if (outcome.compiler != &context_->compiler || outcome.edition != edition_) continue;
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
    result = evaluateCondition(step.text(), context_->compiler.dialect(), *this);
  } catch (const NeedsClang& doubt) {
    if (forgives(doubt)) return false;
    throw;
  }
  if (!remember || looksAtDisk_) return result;
  std::ranges::sort(newReads_);
  const auto firstRead = static_cast<std::uint32_t>(reads_.size());
  std::ranges::unique_copy(newReads_, std::back_inserter(reads_));
  outcomes_.push_back({&context_->compiler, edition_, firstRead,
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

void Evaluator::markOnce(std::uint32_t file) {
  if (file >= onceIn_.size()) onceIn_.resize(file + file / 2 + 64);
  onceIn_[file] = round_;
}

Location Evaluator::currentLocation() const {
  if (frames_.empty()) return {};
  const Frame& frame = frames_.back();
  const bool isAtInclude =
      frame.step != frame.program->steps.data() && frame.step[-1].kind == Step::Kind::Include;
  return {
      frame.header.file->path,
      isAtInclude ? frame.program->text->includes[frame.step[-1].target].position : Position{1, 1}};
}

const Step* Evaluator::findMacro(std::string_view name) {
  const Symbol symbol = disk_.names().symbol(name);
  newReads_.emplace_back(symbol, macros_[symbol]);
  return macros_[symbol];
}

bool Evaluator::hasInclude(const HeaderName& header, bool isNext) {
  looksAtDisk_ = true;
  return find(disk_.names().spelling(header.spelling), header.isAngled, isNext).file != nullptr;
}

std::string_view Evaluator::answer(const std::string& question) {
  return context_->compiler.answer(question, frames_.back().header.file->path);
}

}  // namespace layerlint::scan
