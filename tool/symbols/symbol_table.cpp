#include "symbols/symbol_table.h"

#include <algorithm>

#include "support/binary.h"
#include "support/text.h"

namespace layerlint {

SymbolTable::SymbolTable(std::vector<std::string> paths, std::vector<Symbol> symbols)
    : paths_(std::move(paths)), symbols_(std::move(symbols)) {
  for (std::uint32_t index = 0; index < paths_.size(); ++index) indexOfPath_[paths_[index]] = index;
}

std::uint32_t SymbolTable::add(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = indexOfPath_.try_emplace(path, paths_.size());
  if (isNew) paths_.push_back(path);
  return known->second;
}

std::uint32_t SymbolTable::add(Symbol symbol) {
  const std::uint64_t hash = hashOf(toBytes(symbol));
  const std::lock_guard lock(mutex_);
  if (indexOfSymbol_.empty()) {
    for (std::uint32_t index = 0; index < symbols_.size(); ++index) {
      indexOfSymbol_[hashOf(toBytes(symbols_[index]))] = index;
    }
  }
  const auto [known, isNew] = indexOfSymbol_.try_emplace(hash, symbols_.size());
  if (isNew) symbols_.push_back(std::move(symbol));
  return known->second;
}

SymbolTranslator::SymbolTranslator(const SymbolTable& from, SymbolTable& to)
    : from_(from),
      to_(to),
      paths_(from.paths().size(), kNone),
      symbols_(from.symbols().size(), kNone) {}

void SymbolTranslator::translatePath(std::uint32_t& path) {
  if (path == kNone) return;
  if (paths_[path] == kNone) paths_[path] = to_.add(from_.paths()[path]);
  path = paths_[path];
}

void SymbolTranslator::translateSymbol(std::uint32_t& index) {
  if (symbols_[index] == kNone) {
    Symbol symbol = from_.symbols()[index];
    for (std::uint32_t& path : symbol.declaredIn) translatePath(path);
    std::ranges::sort(symbol.declaredIn);
    translatePath(symbol.definedIn);
    symbols_[index] = to_.add(std::move(symbol));
  }
  index = symbols_[index];
}

void SymbolTranslator::translate(UnitSymbols& unit) {
  for (IndexedFile& file : unit.files) {
    translatePath(file.file);
    for (Use& use : file.uses) translateSymbol(use.symbol);
  }
  for (FileEffect& effect : unit.effects) translatePath(effect.file);
}

}  // namespace layerlint
