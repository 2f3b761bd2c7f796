#pragma once

#include <memory>
#include <string>
#include <vector>

#include "check/file_sets.h"
#include "pipeline/options.h"
#include "scan/scanned.h"
#include "support/monitor.h"
#include "symbols/index_units.h"
#include "symbols/parse_store.h"

namespace layerlint {

/// Makes the symbol index of a scan, or one shard's part of it.
class IndexStep {
 public:
  /// For `selected`, see CheckContext. `store` must be open. Joins the shards' parts, if the
  /// options name their folder. Throws Error.
  IndexStep(const scan::Scanned& scanned, const Options& options, const Rules& rules,
            FileSets& sets, const std::vector<bool>& selected, ParseStore& store);

  /// See IndexScope.
  const PathSet& fragments() const { return fragments_; }

  /// Parses what the store lacks. A shard leaves its part and returns null. Throws Error.
  std::shared_ptr<const SymbolIndex> run(Monitor& monitor, std::vector<std::string>& notices);

 private:
  void joinParts();
  std::string writePart();

  const scan::Scanned& scanned_;
  const Options& options_;
  const Rules& rules_;
  FileSets& sets_;
  ParseStore& store_;
  IndexRequest request_;
  PathSet fragments_;
};

}  // namespace layerlint
