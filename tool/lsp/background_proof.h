#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "pipeline/pipeline.h"

namespace layerlint::lsp {

/// Runs proveFixes, which may preprocess every command, on its own thread and pipeline, and only
/// when the client asks for code actions.
class BackgroundProof {
 public:
  BackgroundProof() = default;
  ~BackgroundProof() { reset(); }
  BackgroundProof(const BackgroundProof&) = delete;
  BackgroundProof& operator=(const BackgroundProof&) = delete;

  /// Takes the result of a run that has ended, and starts one if any of these fixes has no result.
  /// Returns whether all have one.
  bool update(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
              const ProjectSnapshot& snapshot, const Overlays& overlays);

  /// Why the finding's fix was refused: empty if it is proved, and null if there is no result yet.
  const std::string* refusalOf(const Finding& finding) const;

  /// Discards the results and cancels the running proof, without waiting for it.
  void reset();

  bool isRunning() const;

 private:
  using Refusals = std::map<std::pair<Location, std::string>, std::string>;

  static Refusals prove(const std::vector<Finding>& findings, const Options& options,
                        const Workspace& workspace, const Overlays& overlays,
                        const std::atomic<bool>& isCancelled);

  std::uint64_t fingerprint_ = 0;  ///< Of the project that the results are for.
  Refusals refusals_;              ///< By the place and the check of a finding.
  std::atomic<bool> isCancelled_ = false;
  std::future<Refusals> run_;
};

}  // namespace layerlint::lsp
