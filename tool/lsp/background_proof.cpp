#include "lsp/background_proof.h"

#include "lsp/background_doxygen.h"
#include "pipeline/fix/prove_fixes.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

std::uint64_t fingerprintOfAll(const Pipeline& pipeline, const ProjectSnapshot& snapshot,
                               const Overlays& overlays) {
  BinaryWriter writer;
  writer(fingerprintOf(snapshot));
  for (const std::string& database : pipeline.workspace().databases) writer(stampOf(database));
  for (const auto& [path, contents] : overlays) writer(path, hashOf(contents));
  return hashOf(writer.take());
}

}  // namespace

bool BackgroundProof::update(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
                             const ProjectSnapshot& snapshot, const Overlays& overlays) {
  if (findings.empty()) return true;
  const std::uint64_t fingerprint = fingerprintOfAll(pipeline, snapshot, overlays);
  if (std::exchange(fingerprint_, fingerprint) != fingerprint) reset();
  if (run_.valid() && !isRunning()) {
    Refusals found = run_.get();
    if (!isCancelled_) refusals_.merge(found);
  }
  std::vector<Finding> unknown;
  for (const Finding* finding : findings) {
    if (refusalOf(*finding) == nullptr) unknown.push_back(*finding);
  }
  if (unknown.empty()) return true;
  if (!run_.valid()) {
    isCancelled_ = false;
    run_ = std::async(std::launch::async, prove, std::move(unknown), pipeline.options(),
                      pipeline.workspace(), overlays, std::cref(isCancelled_));
  }
  return false;
}

BackgroundProof::Refusals BackgroundProof::prove(const std::vector<Finding>& findings,
                                                 const Options& options, const Workspace& workspace,
                                                 const Overlays& overlays,
                                                 const std::atomic<bool>& isCancelled) {
  Refusals refusals;
  try {
    Monitor monitor([&](auto...) {
      if (isCancelled) throw Error("the text has changed");
    });
    Pipeline pipeline(options, workspace);
    const ProjectGraph projectGraph =
        pipeline.loadGraph(monitor, overlays, Pipeline::Doxygen::Reuse);
    // One at a time, as the user applies them.
    for (const Finding& finding : findings) {
      refusals[{finding.location, finding.rule}] =
          proveFixes({&finding}, pipeline, projectGraph, overlays, monitor).proposals.at(0).refusal;
    }
  } catch (const std::exception& failure) {
    for (const Finding& finding : findings) {
      refusals.try_emplace({finding.location, finding.rule}, concat("no proof: ", failure.what()));
    }
  }
  return refusals;
}

const std::string* BackgroundProof::refusalOf(const Finding& finding) const {
  const auto known = refusals_.find({finding.location, finding.rule});
  return known == refusals_.end() ? nullptr : &known->second;
}

void BackgroundProof::reset() {
  refusals_.clear();
  isCancelled_ = true;
}

bool BackgroundProof::isRunning() const {
  return run_.valid() && run_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

}  // namespace layerlint::lsp
