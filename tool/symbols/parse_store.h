#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"
#include "support/cache.h"
#include "symbols/real_parse.h"

namespace layerlint {

/// What is kept of the parse of one header.
struct ParseRecord {
  std::string header;  ///< Its real path.
  std::uint64_t flagsKey = 0;
  std::string lender;  ///< The source whose flags they are; empty if they are borrowed.
  ParseError error;
  /// The source that lent the flags has the same error, and not for want of an include.
  bool failsInSourceToo = false;
  std::vector<std::pair<Spot, std::string>> usings;
  std::vector<std::uint32_t> inputs;  ///< Indexes of the store's paths.
  std::uint64_t inputsKey = 0;

  void fields(auto& visit) {
    visit(header, flagsKey, lender, error, failsInSourceToo, usings, inputs, inputsKey);
  }
};

/// The parses of earlier runs. One holds while its flags do, and each file that it read has the
/// same contents and finds the same headers.
class ParseStore {
 public:
  explicit ParseStore(Cache cache);

  /// Begins a round on this state of the project, which must outlive the round.
  void open(const Graph& graph, const Overlays& overlays);

  /// Null if the header has not been parsed.
  const ParseRecord* find(const std::string& header) const;
  bool holds(const ParseRecord& record);
  void put(ParseRecord record, const std::vector<std::pair<std::string, std::uint64_t>>& inputs);

  /// Without the headers that are gone.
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
