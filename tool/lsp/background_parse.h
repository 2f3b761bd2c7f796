#pragma once

#include <cstdint>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lsp/include_notes.h"
#include "lsp/unsaved_edits.h"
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
  void update(const Pipeline& pipeline, const ProjectGraph& projectGraph, const Rules& rules,
              const Overlays& overlays);

  /// Adds what the last run found in the files that still have the text that it read, and the
  /// findings on symbols that outlast the edits of the others. `checkResult` is that of
  /// withoutParseChecks(rules).
  void addTo(CheckResult& checkResult, const Graph& graph, const Rules& rules) const;

  /// By path, for the files that were edited since the last run read them.
  std::map<std::string, IncludeNotes::OfFile> notesOfEditedFiles() const;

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
    std::vector<Finding> findings;
    std::map<std::string, std::uint64_t> hashes;  ///< Of the files that the result is about.
    /// The texts that it read of files that were then edited. Saving them changes the disk.
    std::map<std::string, std::string> texts;
    std::vector<layerlint::Diagnostic> problems;
    std::vector<std::string> notices;
    std::shared_ptr<const IncludeNotes> includeNotes;
  };

  static Result check(Pipeline& pipeline, const Rules& rules);
  bool hasEnded() const;
  void compareTexts(const Graph& graph, const Overlays& overlays);
  std::optional<Finding> afterEdits(const Finding& finding, const Graph& graph) const;

  std::shared_ptr<Pipeline> pipeline_;
  std::future<Result> run_;
  std::optional<std::uint64_t> fingerprint_;
  Result result_;
  std::map<std::string, UnsavedEdits> edits_;  ///< By path.
};

}  // namespace layerlint::lsp
