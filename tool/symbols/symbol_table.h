#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graph/symbol_index.h"

namespace layerlint {

/// What one parse found in one file. Its symbols and files are indexes into a SymbolTable.
struct IndexedFile {
  std::uint32_t file = kNone;
  std::vector<Use> uses;
  std::vector<Definition> definitions;
  std::vector<NameHash> declared;
  std::vector<NameHash> mentioned;
  bool hasUntakenCode = false;

  void fields(auto& visit) { visit(file, uses, definitions, declared, mentioned, hasUntakenCode); }
};

/// A FileSymbols::effect or FileSymbols::latentEffect.
struct FileEffect {
  std::uint32_t file = kNone;
  bool isLatent = false;
  std::string text;

  void fields(auto& visit) { visit(file, isLatent, text); }
};

struct UnitSymbols {
  std::vector<IndexedFile> files;   ///< Those that the parse was asked for, and read.
  std::vector<FileEffect> effects;  ///< Of all files that it read.

  void fields(auto& visit) { visit(files, effects); }
};

/// Holds each path and symbol once, for all parses. In these symbols a file is the index of its
/// path. One of Clang's own headers has its name for a path, as in "<stddef.h>".
class SymbolTable {
 public:
  SymbolTable() = default;
  SymbolTable(std::vector<std::string> paths, std::vector<Symbol> symbols);

  /// These two may be called from several threads.
  std::uint32_t add(const std::string& path);
  std::uint32_t add(Symbol symbol);

  const std::vector<std::string>& paths() const { return paths_; }
  const std::vector<Symbol>& symbols() const { return symbols_; }

 private:
  std::mutex mutex_;
  std::vector<std::string> paths_;
  std::vector<Symbol> symbols_;
  std::unordered_map<std::string, std::uint32_t> indexOfPath_;
  /// By the hash of its bytes. Filled on first use, which a run from the cache never makes.
  std::unordered_map<std::uint64_t, std::uint32_t> indexOfSymbol_;
};

/// Rewrites indexes into one table as indexes into another, and adds to that what it lacks.
class SymbolTranslator {
 public:
  SymbolTranslator(const SymbolTable& from, SymbolTable& to);

  void translatePath(std::uint32_t& path);
  void translate(UnitSymbols& unit);

 private:
  void translateSymbol(std::uint32_t& index);

  const SymbolTable& from_;
  SymbolTable& to_;
  std::vector<std::uint32_t> paths_;
  std::vector<std::uint32_t> symbols_;
};

}  // namespace layerlint
