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

/// Consults Doxygen on a thread of its own, one run at a time, when the saved files have changed.
class BackgroundDoxygen {
 public:
  /// Starts a run, unless one is going or the last was on the same files.
  void keepUp(const Pipeline& pipeline, const ProjectSnapshot& snapshot);

  /// Hands a run that has ended to the pipeline. It never waits.
  void deliver(Pipeline& pipeline);

  /// For a new pipeline: what Doxygen said, or is about to say, is of another project.
  void forget();

  /// A run is going, or has ended and is not delivered yet.
  bool isPending() const { return run_.valid(); }
  bool hasNews() const;

  /// Why the last run failed. Empty if it did not.
  const std::vector<layerlint::Diagnostic>& problems() const { return problems_; }

 private:
  std::future<std::shared_ptr<const DoxygenSnapshot>> run_;
  std::optional<std::uint64_t> askedAbout_;
  std::vector<layerlint::Diagnostic> problems_;
};

}  // namespace layerlint::lsp
