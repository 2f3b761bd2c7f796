#include "symbols/unit_parser.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "support/parallel.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"
#include "symbols/shared_headers.h"
#include "symbols/standard_library.h"

namespace layerlint {
namespace {

/// Bounds the disk space of precompiled headers, and the time to choose them.
constexpr std::size_t kUnitsInBatch = 1024;
constexpr int kMostAttempts = 3;

const ParseRecord* lastRecordOf(const Graph& graph, const IndexUnit& unit,
                                const ParseStore& store) {
  return store.find(graph.file(unit.file).path,
                    unit.command != kNone ? std::optional(unit.flags.key) : std::nullopt);
}

bool hasFailed(const ParseResult& result) {
  return result.dependsOnOrder || result.firstError.kind != ParseError::Kind::None;
}

/// Adds what a precompiled header has to the result of a parse that started from it.
void addBase(const ParseResult& base, const std::set<std::uint32_t>& scope, ParseResult& result) {
  result.inputs.insert(result.inputs.end(), base.inputs.begin(), base.inputs.end());
  sortUnique(result.inputs);
  result.usings.insert(result.usings.end(), base.usings.begin(), base.usings.end());
  auto& effects = result.symbols.effects;
  effects.insert(effects.end(), base.symbols.effects.begin(), base.symbols.effects.end());
  for (const IndexedFile& file : base.symbols.files) {
    if (scope.contains(file.file)) result.symbols.files.push_back(file);
  }
}

class BatchParser {
 public:
  BatchParser(const scan::Scanned& scanned, const FlagChooser& chooser,
              std::span<const IndexUnit* const> units, const PathSet& fragments, ParseStore& store)
      : scanned_(scanned),
        graph_(scanned.graph),
        chooser_(chooser),
        units_(units),
        fragments_(fragments),
        store_(store),
        forest_(findSharedHeaders(graph_, units)),
        precompiled_(forest_.size()) {
    for (const IndexUnit* unit : units) {
      PathSet& scope = scopes_.emplace_back();
      for (const FileId file : unit->scope) scope.insert(graph_.file(file).path);
      // A run on a few files assigns headers otherwise. Keeping both spares the next run a parse.
      if (const ParseRecord* last = lastRecordOf(graph_, *unit, store)) {
        for (const std::uint32_t path : last->scope) scope.insert(store.table().paths()[path]);
      }
    }
  }

  /// Calls `onStep` after each parse, with whether that was of a unit.
  void run(const std::function<void(bool isUnit)>& onStep) {
    if (!forest_.empty()) folder_.emplace();
    std::vector<std::uint32_t> sharedOf(units_.size(), kNone);
    std::vector<std::vector<std::uint32_t>> levels;
    for (std::uint32_t index = 0; index < forest_.size(); ++index) {
      for (const std::uint32_t unit : forest_[index].units) sharedOf[unit] = index;
      levels.resize(std::max<std::size_t>(levels.size(), forest_[index].depth + 1));
      levels[forest_[index].depth].push_back(index);
    }
    for (const std::vector<std::uint32_t>& level : levels) {
      parallelFor(level.size(), scanned_.settings.jobs, [&](std::size_t index, unsigned) {
        precompile(level[index]);
        onStep(false);
      });
    }
    parallelFor(units_.size(), scanned_.settings.jobs, [&](std::size_t index, unsigned) {
      parseUnit(index, baseFor(sharedOf[index]));
      onStep(true);
    });
  }

  std::size_t precompiledHeaders() const {
    return std::ranges::count_if(precompiled_, &std::optional<ParseResult>::has_value);
  }
  std::size_t unitsWithBase() const { return unitsWithBase_; }

 private:
  /// The nearest precompiled header that could be made. Null if there is none.
  const ParseResult* baseFor(std::uint32_t shared) const {
    while (shared != kNone && !precompiled_[shared]) shared = forest_[shared].parent;
    return shared == kNone ? nullptr : &*precompiled_[shared];
  }

  ParseResult parseFrom(const ParseResult* base, const IndexUnit& unit, const PathSet& files,
                        const std::string& source, const std::string& output = {}) {
    const CompileFlags flags = chooser_.flagsOf(unit.flags);
    const IndexScope scope = {store_.table(), fragments_, files};
    ParseResult result = parse({.source = source,
                                .header = graph_.file(unit.file).path,
                                .flags = flags,
                                .toolchain = chooser_.toolchainOf(unit.flags),
                                .overlays = scanned_.overlays,
                                .scope = &scope,
                                .isQuick = true,
                                .base = base != nullptr ? &base->precompiled : nullptr,
                                .output = output});
    if (base != nullptr) addBase(*base, indexesOf(files), result);
    return result;
  }

  std::set<std::uint32_t> indexesOf(const PathSet& files) {
    std::set<std::uint32_t> indexes;
    for (const std::string& path : files) indexes.insert(store_.table().add(path));
    return indexes;
  }

  /// The line that includes a header from anywhere. Empty for one that is not meant for that.
  std::string includeLineFor(FileId id) const {
    const File& file = graph_.file(id);
    if (file.text == nullptr || fragments_.contains(file.path)) return {};
    const bool isGuarded = file.text->pragmaOnce || !file.text->guard.empty();
    for (const IncludeId by : file.includedBy) {
      const Include& include = graph_.include(by);
      const IncludeLine* line = graph_.lineOf(include);
      if (line == nullptr || !graph_.file(include.from).isProject()) continue;
      // A system header must be found by a search, or its #include_next fails.
      if (const std::string standard = standardNameOf(line->spelling);
          !file.isProject() && line->form == IncludeLine::Form::Angled) {
        const bool isOnce = isGuarded || (!standard.empty() && standard != "cassert");
        return isOnce ? concat("#include <", line->spelling, ">\n") : "";
      }
      return isGuarded ? concat("#include \"", file.path, "\"\n") : "";
    }
    return {};
  }

  /// Includes the shared headers in the order in which one of their units comes to them.
  std::string textOf(const SharedHeaders& shared, const PathSet& failing) const {
    const IndexUnit& unit = *units_[shared.units.front()];
    std::string text;
    std::set<FileId> visited;
    for (std::vector<FileId> stack = {unit.file}; !stack.empty();) {
      const FileId id = stack.back();
      stack.pop_back();
      if (!visited.insert(id).second) continue;
      const File& file = graph_.file(id);
      if (std::ranges::binary_search(shared.files, id) && !failing.contains(file.path)) {
        const std::string line = includeLineFor(id);
        text += line;
        if (!line.empty()) continue;
      }
      for (auto include = file.includes.rbegin(); include != file.includes.rend(); ++include) {
        if (unit.takes(graph_.include(*include))) stack.push_back(graph_.include(*include).to);
      }
    }
    return text;
  }

  void precompile(std::uint32_t index) {
    const SharedHeaders& shared = forest_[index];
    PathSet files;
    for (const std::uint32_t unit : shared.units)
      files.insert(scopes_[unit].begin(), scopes_[unit].end());
    const std::string source = concat(folder_->path(), '/', index, ".h");
    PathSet failing;
    for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
      const std::string path = concat(source, attempt);
      if (!writeScratchFile(path, textOf(shared, failing))) return;
      ParseResult result = parseFrom(baseFor(shared.parent), *units_[shared.units.front()], files,
                                     path, path + ".pch");
      if (!hasFailed(result)) {
        std::erase_if(result.inputs, [&](const auto& input) {
          return isWithin(input.first, resolvedPath(folder_->path()));
        });
        precompiled_[index] = std::move(result);
        return;
      }
      if (result.firstError.includeStack.empty()) return;
      // Most likely a header that relies on its includer.
      for (const StoredLocation& step : result.firstError.includeStack) failing.insert(step.path);
    }
  }

  void parseUnit(std::size_t index, const ParseResult* base) {
    const IndexUnit& unit = *units_[index];
    const std::string& path = graph_.file(unit.file).path;
    const std::string source = unit.command != kNone ? chooser_.commandOf(unit.command).source : "";
    ParseResult result = parseFrom(base, unit, scopes_[index], source);
    if (base != nullptr && hasFailed(result)) {
      result = parseFrom(nullptr, unit, scopes_[index], source);
    } else if (base != nullptr) {
      ++unitsWithBase_;
    }
    std::erase_if(result.usings, [&](const auto& directive) {
      return !scopes_[index].contains(directive.first.path) &&
             !fragments_.contains(directive.first.path);
    });
    const std::set<std::uint32_t> scope = indexesOf(scopes_[index]);
    ParseRecord record = {.path = path,
                          .flagsKey = unit.flags.key,
                          .isCommand = unit.command != kNone,
                          .isQuick = true,
                          .error = std::move(result.firstError),
                          .usings = std::move(result.usings),
                          .symbols = std::move(result.symbols),
                          .scope = {scope.begin(), scope.end()}};
    const std::lock_guard lock(mutex_);
    store_.put(std::move(record), result.inputs);
  }

  const scan::Scanned& scanned_;
  const Graph& graph_;
  const FlagChooser& chooser_;
  std::span<const IndexUnit* const> units_;
  const PathSet& fragments_;
  ParseStore& store_;
  std::vector<PathSet> scopes_;  ///< By unit.
  std::vector<SharedHeaders> forest_;
  std::vector<std::optional<ParseResult>> precompiled_;  ///< By entry of the forest.
  std::optional<TemporaryFolder> folder_;
  std::atomic<std::size_t> unitsWithBase_ = 0;
  std::mutex mutex_;
};

}  // namespace

const ParseRecord* currentRecordOf(const Graph& graph, const IndexUnit& unit, ParseStore& store) {
  const ParseRecord* record = lastRecordOf(graph, unit, store);
  if (record == nullptr || record->flagsKey != unit.flags.key || !store.holds(*record))
    return nullptr;
  const auto isRecorded = [&](FileId file) {
    return std::ranges::count(record->scope, store.table().add(graph.file(file).path)) != 0;
  };
  return std::ranges::all_of(unit.scope, isRecorded) ? record : nullptr;
}

void parseUnits(const scan::Scanned& scanned, const FlagChooser& chooser,
                std::span<const IndexUnit* const> units, const PathSet& fragments,
                ParseStore& store, Monitor& monitor) {
  std::vector<const IndexUnit*> byFlags(units.begin(), units.end());
  std::ranges::stable_sort(byFlags, {}, [](const IndexUnit* unit) { return unit->flags.key; });
  std::atomic<std::size_t> done = 0;
  std::size_t precompiled = 0;
  std::size_t withBase = 0;
  for (std::size_t first = 0; first < byFlags.size(); first += kUnitsInBatch) {
    const std::size_t count = std::min(kUnitsInBatch, byFlags.size() - first);
    BatchParser batch(scanned, chooser, std::span(byFlags).subspan(first, count), fragments, store);
    batch.run([&](bool isUnit) {
      monitor.progress("indexing symbols", done += isUnit ? 1 : 0, units.size());
    });
    precompiled += batch.precompiledHeaders();
    withBase += batch.unitsWithBase();
  }
  monitor.count("translation units indexed", units.size());
  monitor.count("precompiled headers made", precompiled);
  monitor.count("translation units that used one", withBase);
}

}  // namespace layerlint
