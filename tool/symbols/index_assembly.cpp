#include "symbols/index_assembly.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "source/name_outline.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"
#include "symbols/standard_library.h"
#include "symbols/unit_parser.h"

namespace layerlint {
namespace {

template <typename Item>
void appendTo(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

class IndexAssembler {
 public:
  IndexAssembler(const scan::Scanned& scanned, const IndexRequest& request, ParseStore& store)
      : scanned_(scanned), graph_(scanned.graph), request_(request), store_(store) {
    index_.files.resize(graph_.files().size());
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      if (graph_.file(id).isProject()) continue;
      for (const std::string& spelling : graph_.file(id).spellings) {
        bySpelling_.emplace(concat('<', spelling, '>'), id);
      }
    }
  }

  void add(const IndexUnit& unit) {
    const ParseRecord* record =
        unit.refusal.empty() ? currentRecordOf(graph_, unit, store_) : nullptr;
    if (record == nullptr || record->error.kind != ParseError::Kind::None) {
      addFailure(unit, record);
      return;
    }
    for (const IndexedFile& file : record->symbols.files) {
      const FileId id = graph_.findPath(store_.table().paths()[file.file]);
      if (std::ranges::binary_search(unit.scope, id)) addFile(file, index_.files[id]);
    }
    for (const auto& [where, name] : record->usings) {
      const FileId id = graph_.findPath(where.path);
      if (id != kNone) index_.files[id].usings.push_back({where.location(), name});
    }
    for (const auto& [path, isLatent, effect] : record->symbols.effects) {
      const FileId id = graph_.findPath(store_.table().paths()[path]);
      if (id == kNone) continue;
      std::string& known = isLatent ? index_.files[id].latentEffect : index_.files[id].effect;
      if (known.empty()) known = effect;
    }
  }

  SymbolIndex finish() {
    for (const FileId file : failed_) index_.files[file].state = FileSymbols::State::Failed;
    parallelFor(index_.files.size(), scanned_.settings.jobs, [&](std::size_t id, unsigned) {
      addText(id);
      addStandardNames(id);
      tidy(index_.files[id]);
    });
    return std::move(index_);
  }

 private:
  void addFailure(const IndexUnit& unit, const ParseRecord* record) {
    if (unit.command == kNone) {
      index_.unparsed.push_back(unit.file);
      return;
    }
    appendTo(failed_, unit.reads);
    // A file may change while it is parsed.
    const std::string cause = unit.refusal.empty() ? "a file of it has just changed" : unit.refusal;
    index_.failures.push_back(
        {unit.file, record != nullptr
                        ? Diagnostic{record->error.where.location(), record->error.message}
                        : Diagnostic{{}, cause}});
  }

  void addFile(const IndexedFile& found, FileSymbols& file) {
    file.state = FileSymbols::State::Indexed;
    for (Use use : found.uses) {
      use.symbol = symbolAt(use.symbol);
      file.uses.push_back(use);
    }
    appendTo(file.definitions, found.definitions);
    appendTo(file.declared, found.declared);
    appendTo(file.mentioned, found.mentioned);
    file.hasUntakenCode |= found.hasUntakenCode;
  }

  /// One of Clang's own headers stands for the compiler's header of that name.
  std::vector<FileId> filesAt(std::uint32_t index) const {
    std::vector<FileId> files;
    if (index == kNone) return files;
    const std::string& path = store_.table().paths()[index];
    for (auto [at, end] = bySpelling_.equal_range(path); at != end; ++at)
      files.push_back(at->second);
    if (const FileId id = graph_.findPath(path); id != kNone) files.push_back(id);
    return files;
  }

  std::uint32_t symbolAt(std::uint32_t stored) {
    const auto [known, isNew] = symbols_.try_emplace(stored, index_.symbols.size());
    if (!isNew) return known->second;
    Symbol& symbol = index_.symbols.emplace_back(store_.table().symbols()[stored]);
    for (const std::uint32_t path : std::exchange(symbol.declaredIn, {})) {
      appendTo(symbol.declaredIn, filesAt(path));
    }
    sortUnique(symbol.declaredIn);
    const std::vector<FileId> defining = filesAt(symbol.definedIn);
    symbol.definedIn = defining.empty() ? kNone : defining.front();
    return known->second;
  }

  void addText(FileId id) {
    const File& file = graph_.file(id);
    FileSymbols& symbols = index_.files[id];
    symbols.isFragment = request_.fragments[id];
    if (file.text == nullptr || file.isSkipped) return;
    const std::string text =
        withoutByteOrderMark(scanned_.overlays.read(file.path, kLargestSource).value_or(""));
    FileSymbols outline = outlineNames(text, file.text->guardMacro());
    symbols.declaresNothing = outline.declared.empty() && symbols.declared.empty() &&
                              symbols.effect.empty() && symbols.latentEffect.empty();
    appendTo(symbols.declared, outline.declared);
    symbols.definedMacros = std::move(outline.definedMacros);
    symbols.testedMacros = std::move(outline.testedMacros);
    symbols.pragmas = std::move(outline.pragmas);
    if (symbols.effect.empty()) symbols.effect = std::move(outline.effect);
    if (symbols.state == FileSymbols::State::Indexed || !file.isProject()) return;
    symbols.uses.clear();
    symbols.hasUntakenCode = true;
    forEachName(text, [&](std::size_t, NameHash name) { symbols.mentioned.push_back(name); });
  }

  void addStandardNames(FileId id) {
    if (graph_.file(id).isProject()) return;
    FileSymbols& symbols = index_.files[id];
    for (const std::string& spelling : graph_.file(id).spellings) {
      std::string name = standardNameOf(spelling);
      if (name.empty()) {
        if (isRegularFile(joinPath(clangHeadersFolder(), spelling))) {
          symbols.effect = kComesWithCompiler;
        }
        continue;
      }
      const auto declared = standardDeclarations().find(name);
      if (declared != standardDeclarations().end()) appendTo(symbols.declared, declared->second);
      symbols.standardName = std::move(name);
      symbols.effect = symbols.latentEffect = {};
      return;
    }
  }

  /// Joins what several translation units say.
  void tidy(FileSymbols& file) const {
    sortUnique(file.declared);
    sortUnique(file.mentioned);
    sortUnique(file.definitions);
    std::map<std::uint32_t, Use> bySymbol;
    for (const Use& use : file.uses) {
      Use& known = bySymbol.try_emplace(use.symbol, use).first->second;
      if (std::tuple(!use.isNamed, use.position) < std::tuple(!known.isNamed, known.position)) {
        known.position = use.position;
      }
      known.need = std::max(known.need, use.need);
      known.isNamed |= use.isNamed;
      known.isLinked |= use.isLinked;
    }
    file.uses.clear();
    for (const auto& [symbol, use] : bySymbol) file.uses.push_back(use);
    std::ranges::sort(file.uses, {}, [&](const Use& use) {
      const Symbol& symbol = index_.symbols[use.symbol];
      return std::tie(use.position, symbol.name, symbol.linkName, symbol.declaredIn);
    });
  }

  const scan::Scanned& scanned_;
  const Graph& graph_;
  const IndexRequest& request_;
  ParseStore& store_;
  SymbolIndex index_;
  std::multimap<std::string, FileId> bySpelling_;
  std::unordered_map<std::uint32_t, std::uint32_t> symbols_;  ///< By their index in the store.
  std::vector<FileId> failed_;
};

}  // namespace

SymbolIndex assembleIndex(const scan::Scanned& scanned, const IndexRequest& request,
                          std::span<const IndexUnit> units, ParseStore& store) {
  IndexAssembler assembler(scanned, request, store);
  for (const IndexUnit& unit : units) assembler.add(unit);
  return assembler.finish();
}

}  // namespace layerlint
