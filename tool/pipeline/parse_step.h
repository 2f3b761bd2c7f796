#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/rules.h"
#include "pipeline/options.h"
#include "scan/scanner.h"
#include "targets/targets.h"

namespace layerlint {

class ParseStore;

/// Reads "I/N". Throws Error.
Shard parseShard(std::string_view text);

/// Parses the headers of the last scan, for the checks that need it.
class ParseStep {
 public:
  ParseStep(scan::Scanner& scanner, Shard shard) : scanner_(scanner), shard_(shard) {}

  /// Must be called with the unsaved buffers of each scan.
  void noteScan(const Overlays& overlays);

  /// The last scan's graph with Graph::parses filled in; nothing if no check needs a parse. After a
  /// keystroke it parses nothing, and reuses the last results. Throws Error.
  std::optional<Graph> run(const Graph& graph, const Rules& rules, const Targets& targets,
                           Monitor& monitor, std::vector<std::string>& notices);

 private:
  bool followsKeystroke() const;

  scan::Scanner& scanner_;
  Shard shard_;
  std::shared_ptr<ParseStore> parses_;  ///< Loaded when first needed.
  Overlays overlays_;
  Overlays earlierOverlays_;
};

}  // namespace layerlint
