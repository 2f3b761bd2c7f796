// The Evaluator's part in C++20 imports and module declarations.
#include <algorithm>
#include <utility>

#include "scan/preprocessor/evaluator.h"
#include "scan/preprocessor/module_lines.h"
#include "support/limits.h"
#include "support/text.h"

namespace layerlint::scan {

std::string Evaluator::expandModuleName(std::string_view text) {
  std::string name;
  Expander expander(text, *this, tokenLimit());
  for (Token token; (token = expander.next()).kind != Token::Kind::End;) name += token.text;
  return name;
}

void Evaluator::declareModule(const Step& step) {
  if (!hasModules_) return;
  try {
    std::string name = expandModuleName(step.text());
    if (!isModuleName(name)) throw NeedsClang("a malformed name of a module");
    unit_->module = {std::move(name), true};
  } catch (const NeedsClang& unsupported) {
    if (!canSkip(unsupported)) throw;
  }
}

void Evaluator::importAt(const Step& step) {
  if (!hasModules_) return;
  if (step.spelling != nullptr) return importHeader(step, *step.spelling, step.isAngled);
  const Frame& frame = frames_.back();
  const IncludeLine& line = frame.program->text->includes[step.target];
  HeaderName header;
  try {
    const std::string name = expandModuleName(line.spelling);
    if (isModuleName(name)) {
      return takeModuleLine(*frame.header.file, step.target, name, disk_, recorder_, *unit_);
    }
    // Without a macro, `import f(x);` declares a function.
    if (line.form == IncludeLine::Form::Macro &&
        findMacro(leadingIdentifier(line.spelling)) == nullptr) {
      return;
    }
    header = Expander(line.spelling, *this, tokenLimit()).nextHeaderName();
  } catch (const NeedsClang& unsupported) {
    if (canSkip(unsupported)) return;
    throw;
  }
  importHeader(step, disk_.names().spelling(header.spelling), header.isAngled);
}

void Evaluator::importHeader(const Step& step, const Spelling& spelling, bool isAngled) {
  unit_->hasImports = true;
  const Header header = find(spelling, isAngled, false);
  const FileRecord& target =
      header.file != nullptr ? *header.file : disk_.missingFile(spelling.text);
  recorder_.take(frames_.back().header.file->id, {step.target, target.id});
  missesHeader_ |= header.file == nullptr;
  if (header.file == nullptr || std::ranges::count(importedHeaders_, target.id) != 0) return;
  importedHeaders_.push_back(target.id);
  if (headerUnits_.try_emplace(target.id).second) scanHeaderUnit(header);
  for (const auto& [name, definition] : headerUnits_.at(target.id)) macros_.set(name, definition);
}

/// A header unit is a translation unit of its own, which sees none of the importer's macros.
void Evaluator::scanHeaderUnit(const Header& header) {
  if (headerUnitDepth_ == kDeepestInclude) {
    throw PastLimit(concat("header units are nested deeper than the limit of ", kDeepestInclude));
  }
  ++headerUnitDepth_;
  std::vector<Frame> frames = std::exchange(frames_, {});
  MacroTable macros = std::exchange(macros_, {});
  OnceFiles onceFiles = std::exchange(onceFiles_, {});
  std::vector<std::uint32_t> importedHeaders = std::exchange(importedHeaders_, {});

  runPrologue();
  enter(header);
  run();
  headerUnits_[header.file->id] = macros_.definedBySource();

  frames_ = std::move(frames);
  macros_ = std::move(macros);
  onceFiles_ = std::move(onceFiles);
  importedHeaders_ = std::move(importedHeaders);
  --headerUnitDepth_;
}

}  // namespace layerlint::scan
