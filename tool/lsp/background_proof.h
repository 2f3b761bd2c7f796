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

/// Takes fixes through the gate of --fix, which can preprocess every command: with a thread and a
/// pipeline of its own, and only when a code action is asked for.
class BackgroundProof {
 public:
  BackgroundProof() = default;
  ~BackgroundProof() { forget(); }
  BackgroundProof(const BackgroundProof&) = delete;
  BackgroundProof& operator=(const BackgroundProof&) = delete;

  /// Takes the result of a run that has ended, and starts one if any of these fixes has no result.
  /// Returns whether all have one.
  bool keepUp(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
              const ProjectSnapshot& snapshot, const Overlays& overlays);

  /// Empty if its fix is proved; null if that is not known yet.
  const std::string* refusalOf(const Finding& finding) const;

  /// Drops the results, and has the run that is going stop soon. It does not wait.
  void forget();

  bool isRunning() const;

 private:
  using Refusals = std::map<std::pair<Location, std::string>, std::string>;

  static Refusals prove(const std::vector<Finding>& findings, const Options& options,
                        const Workspace& workspace, const Overlays& overlays,
                        const std::atomic<bool>& isUnwanted);

  std::uint64_t fingerprint_ = 0;  ///< Of the project that the results are for.
  Refusals refusals_;              ///< By the place and the check of a finding.
  std::atomic<bool> isUnwanted_ = false;
  std::future<Refusals> run_;
};

}  // namespace layerlint::lsp
