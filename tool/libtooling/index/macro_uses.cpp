#include "libtooling/index/macro_uses.h"

#include "libtooling/index/symbol_describer.h"
#include "support/text.h"

namespace layerlint {

MacroUses::MacroUses(clang::Preprocessor& preprocessor, FileRecorder& files,
                     const Precompiled* precompiled)
    : preprocessor_(preprocessor), files_(files), base_(precompiled) {
  if (base_ == nullptr) return;
  for (const std::uint32_t forced : base_->forcedIncludes) reach(forced);
}

Precompiled MacroUses::precompiled() const {
  Precompiled all = base_ != nullptr ? *base_ : read_;
  all.includes.insert(read_.includes.begin(), read_.includes.end());
  for (const auto& entry : preprocessor_.getIdentifierTable()) {
    all.identifiers.insert(hashOf(entry.getKey()));
  }
  return all;
}

void MacroUses::addInclude(clang::SourceLocation directive, std::uint32_t header) {
  const clang::SourceManager& sources = files_.sources();
  const clang::FileID includer = sources.getFileID(sources.getExpansionLoc(directive));
  read_.includes.try_emplace(header);
  if (const auto file = sources.getFileEntryRefForID(includer)) {
    read_.includes[files_.indexOf(*file)].push_back(header);
  } else {
    read_.forcedIncludes.push_back(header);
  }
  if (base_ != nullptr) reach(header);
}

void MacroUses::reach(std::uint32_t header) {
  const auto found = base_->includes.find(header);
  if (found == base_->includes.end() || !reached_.insert(header).second) return;
  dependsOnOrder_ |= hasChangedMacroOfBase_;
  for (const std::uint32_t next : found->second) reach(next);
}

void MacroUses::LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                                 clang::SrcMgr::CharacteristicKind, clang::FileID,
                                 clang::SourceLocation) {
  const clang::SourceManager& sources = files_.sources();
  const auto entry = sources.getFileEntryRefForID(file);
  if (reason != LexedFileChangeReason::EnterFile || !entry) return;
  const std::uint32_t index = files_.indexOf(*entry);
  if (file != sources.getMainFileID()) addInclude(sources.getIncludeLoc(file), index);
  // A header with a guard that Clang does not recognise is entered again, and is then empty.
  const bool isKnown = base_ != nullptr && base_->includes.contains(index) &&
                       files_.fileAt(sources.getLocForStartOfFile(file)) == index;
  if (!isKnown) files_.enter(sources.getLocForStartOfFile(file));
}

void MacroUses::FileSkipped(const clang::FileEntryRef& file, const clang::Token& name,
                            clang::SrcMgr::CharacteristicKind) {
  addInclude(name.getLocation(), files_.indexOf(file));
}

void MacroUses::SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation) {
  files_.addUntaken(range);
}

/// System headers talk to each other through macros all the time, and work in any order.
void MacroUses::noteChange(const clang::Token& name) {
  if (base_ == nullptr || files_.sources().isInSystemHeader(name.getLocation()) ||
      files_.fileAt(name.getLocation()) == kNone) {
    return;
  }
  hasChangedMacroOfBase_ |=
      base_->identifiers.contains(hashOf(name.getIdentifierInfo()->getName()));
}

void MacroUses::MacroDefined(const clang::Token& name, const clang::MacroDirective*) {
  noteChange(name);
}

void MacroUses::MacroUndefined(const clang::Token& name, const clang::MacroDefinition&,
                               const clang::MacroDirective*) {
  noteChange(name);
}

void MacroUses::addUse(const clang::Token& name, const clang::MacroDefinition& macro) {
  const clang::MacroInfo* info = macro.getMacroInfo();
  if (info == nullptr || !files_.isInScope(name.getLocation())) return;
  const std::uint32_t file = files_.fileAt(info->getDefinitionLoc());
  if (file == kNone) return;
  dependsOnOrder_ |= base_ != nullptr && base_->includes.contains(file) && !reached_.contains(file);
  const llvm::StringRef text = name.getIdentifierInfo()->getName();
  const auto [known, isNew] = symbols_.try_emplace(info);
  if (isNew) {
    namespace stdlib = clang::tooling::stdlib;
    Symbol symbol = {.name = text.str(), .kind = Symbol::Kind::Macro, .declaredIn = {file}};
    if (files_.sources().isInSystemHeader(info->getDefinitionLoc())) {
      const auto inCxx = stdlib::Symbol::named("", text, stdlib::Lang::CXX);
      symbol.standardHeaders =
          standardHeadersOf(inCxx ? inCxx : stdlib::Symbol::named("", text, stdlib::Lang::C));
    }
    known->second = files_.table().add(std::move(symbol));
  }
  files_.resolve(name.getLocation());
  files_.addUse(name.getLocation(), known->second, Use::Need::Definition,
                files_.spells(name.getLocation(), text));
}

void MacroUses::MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                             clang::SourceRange, const clang::MacroArgs*) {
  addUse(name, macro);
}

void MacroUses::Defined(const clang::Token& name, const clang::MacroDefinition& macro,
                        clang::SourceRange) {
  addUse(name, macro);
}

void MacroUses::Ifdef(clang::SourceLocation, const clang::Token& name,
                      const clang::MacroDefinition& macro) {
  addUse(name, macro);
}

void MacroUses::Ifndef(clang::SourceLocation, const clang::Token& name,
                       const clang::MacroDefinition& macro) {
  addUse(name, macro);
}

void MacroUses::Elifdef(clang::SourceLocation, const clang::Token& name,
                        const clang::MacroDefinition& macro) {
  addUse(name, macro);
}

void MacroUses::Elifndef(clang::SourceLocation, const clang::Token& name,
                         const clang::MacroDefinition& macro) {
  addUse(name, macro);
}

}  // namespace layerlint
