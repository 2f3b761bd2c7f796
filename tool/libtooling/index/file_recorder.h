#pragma once

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "symbols/index_scope.h"

namespace layerlint {

/// Tells which file a place in a translation unit belongs to, and collects what is found in the
/// files of an IndexScope. Files are SymbolTable indexes.
class FileRecorder {
 public:
  FileRecorder(const clang::SourceManager& sources, const std::string& workingFolder,
               const IndexScope& scope)
      : sources_(sources), workingFolder_(workingFolder), scope_(scope) {}

  const clang::SourceManager& sources() const { return sources_; }
  SymbolTable& table() const { return scope_.table; }

  std::uint32_t indexOf(clang::FileEntryRef file) { return entryOf(file).index; }
  /// The file in which the code was written or its macro expanded, or the includer if that is a
  /// fragment. kNone for what is built in.
  std::uint32_t fileAt(clang::SourceLocation location) { return placeOf(location).file; }
  bool isInScope(clang::SourceLocation location) { return placeOf(location).isInScope; }

  /// Must be called each time that the preprocessor enters a file.
  void enter(clang::SourceLocation start);

  /// These do nothing for a place that is not in the scope.
  void addUse(clang::SourceLocation location, std::uint32_t symbol, Use::Need need, bool isNamed,
              bool isLinked = false);
  void addDeclared(clang::SourceLocation location, std::string_view name, NameScope scope);
  void addMention(clang::SourceLocation location, std::string_view name, NameScope scope);
  void addDefinition(clang::SourceLocation location, std::string linkName);
  void addUntaken(clang::SourceRange range);

  void addEffect(clang::SourceLocation location, const std::string& effect, bool isLatent);

  /// Notes that the identifier at the place is understood. Any other counts as mentioned.
  void resolve(clang::SourceLocation location);
  /// Whether the file itself has `name` at the place, rather than a macro from elsewhere.
  bool spells(clang::SourceLocation location, std::string_view name) const;

  UnitSymbols finish();

 private:
  struct Entry {
    std::uint32_t index = kNone;
    bool isFragment = false;
    bool isInScope = false;
  };
  struct Place {
    std::uint32_t file = kNone;
    bool isInScope = false;
    clang::SourceLocation fragmentInclude;  ///< The include in `file` that led to the fragment.
  };
  struct Recorded {
    IndexedFile file;
    llvm::DenseMap<std::uint32_t, std::size_t> useOfSymbol;
    std::vector<clang::FileID> texts;  ///< Its own, and those of its fragments.
  };

  Entry entryOf(clang::FileEntryRef file);
  Place placeOf(clang::SourceLocation location);
  Recorded* recordedAt(clang::SourceLocation location);
  Position positionOf(clang::SourceLocation location);

  const clang::SourceManager& sources_;
  const std::string& workingFolder_;
  const IndexScope& scope_;
  llvm::DenseMap<const clang::FileEntry*, Entry> entries_;
  llvm::DenseMap<clang::FileID, Place> places_;
  std::map<std::uint32_t, Recorded> recorded_;
  std::map<std::pair<std::uint32_t, bool>, std::string> effects_;
  llvm::DenseSet<clang::SourceLocation> resolved_;
};

}  // namespace layerlint
