#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"
#include "support/cache.h"
#include "symbols/real_parse.h"

namespace layerlint {

/// The cached result of parsing one header.
struct ParseRecord {
  std::string header;  ///< Its real path.
  std::uint64_t flagsKey = 0;
  std::string flagsSource;  ///< The source whose flags were used; empty for borrowed flags.
  ParseError error;
  /// That source has the same error, and a missing include does not explain it.
  bool failsInSourceToo = false;
  std::vector<std::pair<StoredLocation, std::string>> usings;
  std::vector<std::uint32_t> inputs;  ///< Indexes of the store's paths.
  std::uint64_t inputsKey = 0;

  void fields(auto& visit) {
    visit(header, flagsKey, flagsSource, error, failsInSourceToo, usings, inputs, inputsKey);
  }
};

/// A cache of parses. A record is valid while its flags are unchanged, and each file that the parse
/// read has the same contents and resolves its includes to the same headers.
class ParseStore {
 public:
  explicit ParseStore(Cache cache);

  /// Sets the state of the project that records are validated against. Both arguments must stay
  /// alive until the next open().
  void open(const Graph& graph, const Overlays& overlays);

  /// Null if the header has not been parsed.
  const ParseRecord* find(const std::string& header) const;
  bool holds(const ParseRecord& record);
  void put(ParseRecord record, const std::vector<std::pair<std::string, std::uint64_t>>& inputs);

  /// Writes the cache, without the records of headers that no longer exist.
  void save();

 private:
  std::uint64_t keyOf(const std::string& path, std::uint64_t contentHash) const;
  std::uint64_t currentKeyOf(std::uint32_t input);

  Cache cache_;
  const Graph* graph_ = nullptr;
  const Overlays* overlays_ = nullptr;
  std::vector<std::string> paths_;
  std::unordered_map<std::string, std::uint32_t> indexOfPath_;
  std::unordered_map<std::uint32_t, std::uint64_t> currentKeys_;
  std::unordered_map<std::string, ParseRecord> records_;
};

}  // namespace layerlint
