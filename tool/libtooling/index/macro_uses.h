#pragma once

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include <unordered_set>

#include "libtooling/index/file_recorder.h"

namespace layerlint {

/// Records the macros that files expand or test.
///
/// A precompiled header puts its files before all others. This also tells whether the macros show
/// that the order matters, in which case the parse must be made again without it.
class MacroUses : public clang::PPCallbacks {
 public:
  /// `precompiled` may be null.
  MacroUses(clang::Preprocessor& preprocessor, FileRecorder& files, const Precompiled* precompiled);

  bool dependsOnOrder() const { return dependsOnOrder_; }
  /// Describes what has been read, for a precompiled header that is made of it.
  Precompiled precompiled() const;

 private:
  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void FileSkipped(const clang::FileEntryRef& file, const clang::Token& name,
                   clang::SrcMgr::CharacteristicKind) override;
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation) override;
  void MacroDefined(const clang::Token& name, const clang::MacroDirective*) override;
  void MacroUndefined(const clang::Token& name, const clang::MacroDefinition&,
                      const clang::MacroDirective*) override;
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                    clang::SourceRange, const clang::MacroArgs*) override;
  void Defined(const clang::Token& name, const clang::MacroDefinition& macro,
               clang::SourceRange) override;
  void Ifdef(clang::SourceLocation, const clang::Token& name,
             const clang::MacroDefinition& macro) override;
  void Ifndef(clang::SourceLocation, const clang::Token& name,
              const clang::MacroDefinition& macro) override;
  using PPCallbacks::Elifdef;
  void Elifdef(clang::SourceLocation, const clang::Token& name,
               const clang::MacroDefinition& macro) override;
  using PPCallbacks::Elifndef;
  void Elifndef(clang::SourceLocation, const clang::Token& name,
                const clang::MacroDefinition& macro) override;

  void addInclude(clang::SourceLocation directive, std::uint32_t header);
  void reach(std::uint32_t header);
  void noteChange(const clang::Token& name);
  void addUse(const clang::Token& name, const clang::MacroDefinition& macro);

  clang::Preprocessor& preprocessor_;
  FileRecorder& files_;
  const Precompiled* base_;
  Precompiled read_;
  /// The files of `base_` that the includes so far would have read.
  std::unordered_set<std::uint32_t> reached_;
  llvm::DenseMap<const clang::MacroInfo*, std::uint32_t> symbols_;
  bool hasChangedMacroOfBase_ = false;
  bool dependsOnOrder_ = false;
};

}  // namespace layerlint
