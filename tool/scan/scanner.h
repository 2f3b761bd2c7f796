#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "graph/project_snapshot.h"
#include "scan/incremental/skipping.h"
#include "scan/settings.h"
#include "support/files.h"
#include "support/monitor.h"

namespace layerlint::scan {

struct Scanned;

/// Finds the includes that the compiler takes. Each round, a survey and then a scan, does only what
/// has changed since the last one, or since the one in the cache.
class Scanner {
 public:
  explicit Scanner(Settings settings);
  ~Scanner();

  /// Lists the project's files and reads its commands. Throws Error.
  ProjectSnapshot takeSnapshot(const Overlays& overlays, Monitor& monitor);

  /// For the scan of the last survey.
  void skip(Skipping skipping);

  /// Adds to `notices` what the user should know of how far it went. Throws Error.
  Graph scan(const Overlays& overlays, Monitor& monitor, std::vector<std::string>& notices);

  /// Whether the last scan met a source that is past a limit, and would stall any preprocessor.
  bool metLimit() const;

  /// `graph` and `overlays` are those of the last scan. It holds until the next survey.
  Scanned lastScan(const Graph& graph, const Overlays& overlays) const;

 private:
  struct State;

  /// Returns whether the results have changed.
  bool updateResults(const Overlays& overlays, Monitor& monitor);

  Settings settings_;
  std::unique_ptr<State> state_;
};

}  // namespace layerlint::scan
