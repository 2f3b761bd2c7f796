#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lsp/background_doxygen.h"
#include "lsp/background_parse.h"
#include "lsp/settings.h"
#include "pipeline/pipeline.h"

namespace layerlint::lsp {

/// What `layerlint check` would say if the buffers were saved.
struct Analysis {
  std::optional<ProjectGraph> projectGraph;         ///< None if the project could not be scanned.
  std::shared_ptr<const Rules> rules;               ///< Those that gave the findings, if any did.
  std::vector<Finding> findings;                    ///< Without the suppressed ones.
  std::vector<layerlint::Diagnostic> configErrors;  ///< Errors in the rules or the baseline.
  std::vector<std::string> warnings;                ///< What is not being checked, and why.
  std::vector<std::string> notices;
  bool isOfSavedFiles = true;
  std::shared_ptr<const IncludeNotes> includeNotes;
  std::map<std::string, IncludeNotes::OfFile> notesOfEditedFiles;

  /// Null if the file's symbols were not indexed, or if it was changed outside the editor since.
  const IncludeNotes::OfFile* notesOf(const std::string& path) const {
    const auto edited = notesOfEditedFiles.find(path);
    if (edited != notesOfEditedFiles.end()) return &edited->second;
    return includeNotes && projectGraph ? includeNotes->find(projectGraph->graph, path) : nullptr;
  }
};

/// Runs the pipeline after each change. An error in the project becomes part of the Analysis, and
/// is never thrown.
class Analyser {
 public:
  explicit Analyser(Settings settings) : settings_(std::move(settings)) {}

  /// The project is the one whose rules are found from the first of `startFolders` that has any.
  Analysis run(const std::vector<std::string>& startFolders, const Overlays& overlays);

  /// The pipeline of the last analysis. Valid only if that analysis has a project graph.
  const Pipeline& pipeline() const { return *pipeline_; }

  /// Background work is running, or its result has not been taken yet.
  bool isWaiting() const { return doxygen_.isPending() || parse_.isPending(); }
  /// Background work has finished, and the next run() will use its result.
  bool hasResult() const { return doxygen_.hasResult() || parse_.hasResult(); }

 private:
  /// Throws Error if there is none.
  std::string rulesFileFrom(const std::string& folder) const;
  std::string findRulesFile(std::vector<std::string> startFolders);
  void noteOtherProjects(const std::vector<std::string>& folders, Analysis& analysis) const;
  void loadGraph(const Rules* rules, const Overlays& overlays, Analysis& analysis);
  void check(const std::shared_ptr<const Rules>& rules, const Overlays& overlays, Mistakes mistakes,
             Analysis& analysis);

  Settings settings_;
  std::unique_ptr<Pipeline> pipeline_;
  std::shared_ptr<const Rules> lastGoodRules_;
  BackgroundDoxygen doxygen_;
  BackgroundParse parse_;
};

}  // namespace layerlint::lsp
