#include "libtooling/index/file_recorder.h"

#include <algorithm>

#include "source/lexical_rules.h"
#include "source/name_outline.h"
#include "source/raw_lexer.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Clang splits some of its headers: `__stddef_size_t.h` is a part of <stddef.h>.
std::string nameOfClangHeader(std::string_view name) {
  if (!name.starts_with("__std")) return concat('<', name, '>');
  return concat('<', name.substr(2, name.find('_', 2) - 2), ".h>");
}

}  // namespace

FileRecorder::Entry FileRecorder::entryOf(clang::FileEntryRef file) {
  const auto [known, isNew] = entries_.try_emplace(&file.getFileEntry());
  if (!isNew) return known->second;
  static const std::string clangs = resolvedPath(clangHeadersFolder());
  const std::string path = resolvedPath(joinPath(workingFolder_, file.getName()));
  return known->second = {
             table().add(isWithin(path, clangs) ? nameOfClangHeader(fileName(path)) : path),
             scope_.fragments.contains(path), scope_.files.contains(path)};
}

FileRecorder::Place FileRecorder::placeOf(clang::SourceLocation location) {
  if (location.isInvalid()) return {};
  const clang::FileID id = sources_.getFileID(sources_.getExpansionLoc(location));
  if (const auto known = places_.find(id); known != places_.end()) return known->second;
  Place place;
  if (const clang::OptionalFileEntryRef file = sources_.getFileEntryRefForID(id)) {
    const Entry entry = entryOf(*file);
    const clang::SourceLocation include = sources_.getIncludeLoc(id);
    if (entry.isFragment) place = placeOf(include);
    if (place.file == kNone) {
      place = {entry.index, entry.isInScope};
    } else if (place.fragmentInclude.isInvalid()) {
      place.fragmentInclude = include;
    }
  }
  return places_[id] = place;
}

FileRecorder::Recorded* FileRecorder::recordedAt(clang::SourceLocation location) {
  const Place place = placeOf(location);
  // A file in a precompiled header is never entered, and was recorded with that header.
  const auto found = place.isInScope ? recorded_.find(place.file) : recorded_.end();
  return found == recorded_.end() ? nullptr : &found->second;
}

Position FileRecorder::positionOf(clang::SourceLocation location) {
  const clang::SourceLocation include = placeOf(location).fragmentInclude;
  const auto [file, offset] =
      sources_.getDecomposedLoc(sources_.getFileLoc(include.isValid() ? include : location));
  const unsigned line = sources_.getLineNumber(file, offset);
  const bool followsMark = line == 1 && sources_.getBufferData(file).starts_with("\xEF\xBB\xBF");
  return {line, sources_.getColumnNumber(file, offset) - (followsMark ? 3 : 0)};
}

void FileRecorder::enter(clang::SourceLocation start) {
  if (const Place place = placeOf(start); place.isInScope) {
    recorded_[place.file].texts.push_back(sources_.getFileID(start));
  }
}

void FileRecorder::addUse(clang::SourceLocation location, std::uint32_t symbol, Use::Need need,
                          bool isNamed, bool isLinked) {
  Recorded* recorded = recordedAt(location);
  if (recorded == nullptr || symbol == kNone) return;
  std::vector<Use>& uses = recorded->file.uses;
  const auto [known, isNew] = recorded->useOfSymbol.try_emplace(symbol, uses.size());
  if (isNew) uses.push_back({symbol});
  Use& use = uses[known->second];
  if (isNew || (isNamed && !use.isNamed)) use.position = positionOf(location);
  use.need = std::max(use.need, need);
  use.isNamed |= isNamed;
  use.isLinked |= isLinked;
}

void FileRecorder::addDeclared(clang::SourceLocation location, std::string_view name,
                               NameScope scope) {
  if (Recorded* recorded = recordedAt(location)) {
    recorded->file.declared.push_back(hashOfName(name, scope));
  }
}

void FileRecorder::addMention(clang::SourceLocation location, std::string_view name,
                              NameScope scope) {
  if (Recorded* recorded = recordedAt(location)) {
    recorded->file.mentioned.push_back(hashOfName(name, scope));
  }
}

void FileRecorder::addDefinition(clang::SourceLocation location, std::string linkName) {
  if (Recorded* recorded = recordedAt(location); recorded != nullptr && !linkName.empty()) {
    recorded->file.definitions.push_back({std::move(linkName), positionOf(location)});
  }
}

void FileRecorder::addUntaken(clang::SourceRange range) {
  Recorded* recorded = recordedAt(range.getBegin());
  if (recorded == nullptr) return;
  const auto [file, begin] = sources_.getDecomposedLoc(range.getBegin());
  recorded->file.hasUntakenCode |= RawLexer(sources_.getBufferData(file), begin)
                                       .nextCode(sources_.getFileOffset(range.getEnd()))
                                       .isCode();
}

void FileRecorder::addEffect(clang::SourceLocation location, const std::string& effect,
                             bool isLatent) {
  if (const std::uint32_t file = fileAt(location); file != kNone && !effect.empty()) {
    effects_.try_emplace({file, isLatent}, effect);
  }
}

void FileRecorder::resolve(clang::SourceLocation location) {
  if (location.isInvalid()) return;
  // A use counts for the file that expands a macro, so the file that defines it keeps the name.
  const clang::SourceLocation spelling = sources_.getSpellingLoc(location);
  if (spelling == location || fileAt(spelling) == fileAt(location)) resolved_.insert(spelling);
}

bool FileRecorder::spells(clang::SourceLocation location, std::string_view name) const {
  const auto [file, offset] = sources_.getDecomposedSpellingLoc(location);
  if (name.empty() || file != sources_.getFileID(sources_.getExpansionLoc(location))) return false;
  const std::string_view text = sources_.getBufferData(file).substr(offset);
  return text.starts_with(name) &&
         (text.size() == name.size() || !isIdentifierPart(text[name.size()]));
}

UnitSymbols FileRecorder::finish() {
  UnitSymbols unit;
  for (const auto& [key, text] : effects_) unit.effects.push_back({key.first, key.second, text});
  for (auto& [index, recorded] : recorded_) {
    IndexedFile& file = recorded.file;
    file.file = index;
    // A text that is entered again is mostly shut by its guard, so any one entry may resolve a
    // name.
    std::map<const char*, std::vector<clang::SourceLocation>> startsOfText;
    for (const clang::FileID text : recorded.texts) {
      startsOfText[sources_.getBufferData(text).data()].push_back(
          sources_.getLocForStartOfFile(text));
    }
    for (const auto& text : startsOfText) {
      const std::vector<clang::SourceLocation>& starts = text.second;
      const auto mention = [&](std::size_t offset, NameHash name) {
        const auto isResolved = [&](clang::SourceLocation start) {
          return resolved_.contains(start.getLocWithOffset(offset));
        };
        if (std::ranges::none_of(starts, isResolved)) file.mentioned.push_back(name);
      };
      forEachName(sources_.getBufferData(sources_.getFileID(starts.front())), mention);
    }
    sortUnique(file.declared);
    sortUnique(file.mentioned);
    unit.files.push_back(std::move(file));
  }
  return unit;
}

}  // namespace layerlint
