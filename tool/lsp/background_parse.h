#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lsp/include_notes.h"
#include "pipeline/pipeline.h"

namespace layerlint::lsp {

/// The same rules without `symbols`, and without the checks that need a parse. Nothing if those are
/// off already.
std::optional<Rules> withoutParseChecks(const Rules& rules);

/// Runs the checks that need a parse, which can take minutes: on the saved files, with a thread and
/// a pipeline of its own.
class BackgroundParse {
 public:
  /// Takes the result of a run that has ended, and starts the next if anything has changed.
  void update(const Pipeline& pipeline, const ProjectSnapshot& snapshot, const Rules& rules,
              const Overlays& overlays);

  /// Adds what the last run found in the files that still have the text that it read. `checkResult`
  /// is that of withoutParseChecks(rules).
  void addTo(CheckResult& checkResult, const Graph& graph, const Rules& rules) const;

  /// Null unless the last run had symbols.
  std::shared_ptr<const IncludeNotes> includeNotes() const { return result_.includeNotes; }

  /// Discards the last and the running result.
  void reset();

  /// A run is going, or has ended and is not taken yet.
  bool isPending() const { return fingerprint_ && run_.valid(); }
  bool hasResult() const { return isPending() && hasEnded(); }

  /// Why the last run failed. Empty if it did not.
  const std::vector<layerlint::Diagnostic>& problems() const { return result_.problems; }

 private:
  struct Result {
    std::vector<std::pair<Finding, std::uint64_t>> findings;  ///< With the hash of their file.
    std::vector<layerlint::Diagnostic> problems;
    std::vector<std::string> notices;
    std::shared_ptr<const IncludeNotes> includeNotes;
  };

  static Result check(Pipeline& pipeline, const Rules& rules);
  bool hasEnded() const;

  std::shared_ptr<Pipeline> pipeline_;
  std::future<Result> run_;
  std::optional<std::uint64_t> fingerprint_;
  Result result_;
};

}  // namespace layerlint::lsp
