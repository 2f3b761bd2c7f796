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

/// Finds the includes that the compiler takes. Call takeSnapshot(), optionally skip(), and then
/// scan(). Each round redoes only what has changed since the previous one, or since the cached one.
class Scanner {
 public:
  explicit Scanner(Settings settings);
  ~Scanner();

  /// Lists the project's files and reads its commands. Throws Error.
  ProjectSnapshot takeSnapshot(const Overlays& overlays, Monitor& monitor);

  /// Sets the files that scan() may skip, until the next snapshot.
  void skip(Skipping skipping);

  /// A scan of a git revision will follow the next one, and may have a use for what that replaces.
  void expectRevision();

  /// Appends notices about the scan's coverage to `notices`. Throws Error.
  Graph scan(const Overlays& overlays, Monitor& monitor, std::vector<std::string>& notices);

  /// Whether the last scan met a source that is past a limit, and would stall any preprocessor.
  bool metLimit() const;

  /// `graph` and `overlays` must be those of the last scan. The result is valid until the next
  /// snapshot.
  Scanned lastScan(const Graph& graph, const Overlays& overlays) const;

 private:
  struct State;

  /// Returns whether the results have changed.
  bool updateResults(const Overlays& overlays, Monitor& monitor);

  Settings settings_;
  std::unique_ptr<State> state_;
};

}  // namespace layerlint::scan
