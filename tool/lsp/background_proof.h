#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "pipeline/pipeline.h"

namespace layerlint::lsp {

struct Proof {
  std::string refusal;  ///< Empty if the fix is proved.
  Overlays before;      ///< The files that the fix edits; see ProvedFixes.
  Overlays after;
};

/// Runs proveFixes, which may preprocess or parse every command, on its own thread and pipeline,
/// and only when the client asks for code actions.
class BackgroundProof {
 public:
  BackgroundProof() = default;
  ~BackgroundProof() { reset(); }
  BackgroundProof(const BackgroundProof&) = delete;
  BackgroundProof& operator=(const BackgroundProof&) = delete;

  /// Takes the result of a run that has ended, and starts one if any of these fixes has no result.
  /// A run that proves none of them is cancelled. Returns whether all have a result.
  bool update(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
              const std::shared_ptr<const Rules>& rules, const ProjectSnapshot& snapshot,
              const Overlays& overlays);

  /// Null if there is no result yet.
  const Proof* proofOf(const Finding& finding) const;

  /// Discards the results and cancels the running proof, without waiting for it.
  void reset();

  bool isRunning() const;

 private:
  /// A finding's place and check, and the title of its fix.
  using Key = std::tuple<Location, std::string, std::string>;
  using Proofs = std::map<Key, Proof>;

  static Key keyOf(const Finding& finding);
  static Proofs prove(const std::vector<Finding>& findings, const Options& options,
                      const Workspace& workspace, const std::shared_ptr<const Rules>& rules,
                      const Overlays& overlays, const std::atomic<bool>& isCancelled);

  std::uint64_t fingerprint_ = 0;  ///< Of the project that the results are for.
  Proofs proofs_;
  std::set<Key> running_;
  std::atomic<bool> isCancelled_ = false;
  std::future<Proofs> run_;
};

}  // namespace layerlint::lsp
