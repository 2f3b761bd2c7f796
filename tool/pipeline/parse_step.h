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

/// Parses the files of the last scan, for the checks and rules that need it.
class ParseStep {
 public:
  enum class Symbols {
    IfNeeded,
    Only,  ///< Index them whatever the rules say, and parse nothing else.
  };

  ParseStep(scan::Scanner& scanner, Options options)
      : scanner_(scanner), options_(std::move(options)) {}

  /// Must be called with the overlays of each scan.
  void noteScan(const Overlays& overlays) { overlays_ = overlays; }

  /// The last scan's graph with Graph::parses and Graph::symbols filled in, as far as they are
  /// needed; nothing if neither is. For `selected`, see CheckContext. Throws Error.
  std::optional<Graph> run(const Graph& graph, const Rules& rules, const Targets& targets,
                           const std::vector<bool>& selected, Symbols symbols, Monitor& monitor,
                           std::vector<std::string>& notices);

 private:
  std::shared_ptr<ParseStore> openStore(const scan::Scanned& scanned);

  scan::Scanner& scanner_;
  Options options_;
  std::shared_ptr<ParseStore> parses_;  ///< Loaded when first needed.
  Overlays overlays_;
};

}  // namespace layerlint
