#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "support/cache.h"
#include "symbols/real_parse.h"
#include "symbols/symbol_table.h"

namespace layerlint {

/// The cached result of parsing one compile command, or one file alone.
struct ParseRecord {
  std::string path;  ///< The real path of that file, or of the command's source.
  std::uint64_t flagsKey = 0;
  bool isCommand = false;
  bool isQuick = false;     ///< See ParseJob.
  std::string flagsSource;  ///< The source whose flags were used; empty for borrowed flags.
  ParseError error;
  /// That source has the same error, and a missing include does not explain it.
  bool failsInSourceToo = false;
  std::vector<std::pair<StoredLocation, std::string>> usings;
  UnitSymbols symbols;
  /// The files that the index was asked for. Like `inputs`, these are indexes of the table's paths.
  std::vector<std::uint32_t> scope;
  std::vector<std::uint32_t> inputs;
  std::uint64_t inputsKey = 0;

  void fields(auto& visit) {
    visit(path, flagsKey, isCommand, isQuick, flagsSource, error, failsInSourceToo, usings, symbols,
          scope, inputs, inputsKey);
  }
};

/// A cache of parses. A record is valid while its flags are unchanged, and each file that the parse
/// read has the same contents and resolves its includes to the same headers. What is written holds
/// for a copy of the project in any folder.
class ParseStore {
 public:
  /// `entry` is its name in the cache.
  ParseStore(Cache cache, std::string entry, std::string root);

  /// Sets the state of the project that records are validated against. Both arguments must stay
  /// alive until the next open().
  void open(const Graph& graph, const Overlays& overlays);

  SymbolTable& table() { return *table_; }

  /// Null if the file has not been parsed alone; or with `commandFlags`, as that command's source.
  const ParseRecord* find(const std::string& path,
                          std::optional<std::uint64_t> commandFlags = {}) const;
  bool holds(const ParseRecord& record);
  void put(ParseRecord record, const std::vector<std::pair<std::string, std::uint64_t>>& inputs);

  /// Writes the cache if a record has been added, without those that no longer hold.
  void save();

  /// Writes the records that hold to an entry of another cache.
  void write(const Cache& cache, std::string_view entry);
  /// Adds the records that write() left, where they hold. False if the entry cannot be read.
  bool join(const Cache& cache, std::string_view entry);

 private:
  using Key = std::pair<std::string, std::optional<std::uint64_t>>;
  struct Stored;

  static Key keyOf(const ParseRecord& record);
  std::optional<Stored> load(const Cache& cache, std::string_view entry) const;
  std::uint64_t keyOf(const std::string& path, std::uint64_t contentHash) const;
  std::uint64_t currentKeyOf(std::uint32_t input);

  Cache cache_;
  std::string entry_;
  std::string root_;
  const Graph* graph_ = nullptr;
  const Overlays* overlays_ = nullptr;
  std::unique_ptr<SymbolTable> table_;
  std::vector<std::optional<std::uint64_t>> currentKeys_;
  std::map<Key, ParseRecord> records_;
  bool hasChanged_ = false;
};

}  // namespace layerlint
