#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "pipeline/pipeline.h"

namespace layerlint::lsp {

/// Changes whenever the saved files or the build's flags do.
std::uint64_t fingerprintOf(const ProjectSnapshot& snapshot);

/// Runs Doxygen on its own thread, one run at a time, when the saved files have changed.
class BackgroundDoxygen {
 public:
  /// Starts a run, unless one is going or the last was on the same files.
  void update(const Pipeline& pipeline, const ProjectSnapshot& snapshot);

  /// Hands a run that has ended to the pipeline. It never waits.
  void deliver(Pipeline& pipeline);

  /// Discards the last and the running result. Call it when the pipeline is replaced.
  void reset();

  /// A run is going, or has ended and is not delivered yet.
  bool isPending() const { return run_.valid(); }
  bool hasResult() const;

  /// Why the last run failed. Empty if it did not.
  const std::vector<layerlint::Diagnostic>& problems() const { return problems_; }

 private:
  std::future<std::shared_ptr<const DoxygenSnapshot>> run_;
  std::optional<std::uint64_t> fingerprint_;
  std::vector<layerlint::Diagnostic> problems_;
};

}  // namespace layerlint::lsp
