#include "lsp/background_proof.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "check/edge_findings.h"
#include "lsp/background_doxygen.h"
#include "pipeline/fix/prove_fixes.h"
#include "support/binary.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

std::uint64_t fingerprintOfProof(const Pipeline& pipeline, const Rules& rules,
                                 const ProjectSnapshot& snapshot, const Overlays& overlays) {
  BinaryWriter writer;
  writer(fingerprintOf(snapshot));
  for (const std::string& database : pipeline.workspace().databases) writer(stampOf(database));
  for (const std::string& source : rules.sources) writer(stampOf(source));
  for (const auto& [path, contents] : overlays) writer(path, hashOf(contents));
  return hashOf(writer.take());
}

/// The finding with the ids of its Fix::change taken from `graph`, since it was made from another.
/// Nothing if that graph lacks the include or the header.
std::optional<Finding> movedTo(const Graph& graph, Finding finding) {
  if (!finding.fix.change) return finding;
  IncludeChange& change = *finding.fix.change;
  if (change.removed != kNone) {
    const std::vector<IncludeId> edges = includesAt(graph, finding.location);
    if (edges.empty()) return std::nullopt;
    change.removed = edges.front();
  }
  if (change.added != kNone) {
    const auto header = std::ranges::find(graph.files(), finding.identity.object, &File::name);
    if (header == graph.files().end() && change.addedSpelling.empty()) return std::nullopt;
    change.added = header == graph.files().end() ? kNone : header - graph.files().begin();
  }
  return finding;
}

}  // namespace

BackgroundProof::Key BackgroundProof::keyOf(const Finding& finding) {
  return {finding.location, finding.rule, finding.fix.title};
}

bool BackgroundProof::update(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
                             const std::shared_ptr<const Rules>& rules,
                             const ProjectSnapshot& snapshot, const Overlays& overlays) {
  if (findings.empty()) return true;
  const std::uint64_t fingerprint = fingerprintOfProof(pipeline, *rules, snapshot, overlays);
  if (std::exchange(fingerprint_, fingerprint) != fingerprint) reset();
  if (run_.valid() && !isRunning()) {
    Proofs found = run_.get();
    if (!isCancelled_) proofs_.merge(found);
  }
  std::vector<Finding> unknown;
  for (const Finding* finding : findings) {
    if (proofOf(*finding) == nullptr) unknown.push_back(*finding);
  }
  if (unknown.empty()) return true;
  if (run_.valid()) {
    const auto isUnderWay = [&](const Finding& one) { return running_.contains(keyOf(one)); };
    if (std::ranges::none_of(unknown, isUnderWay)) isCancelled_ = true;
    return false;
  }
  running_.clear();
  for (const Finding& finding : unknown) running_.insert(keyOf(finding));
  isCancelled_ = false;
  run_ = std::async(std::launch::async, prove, std::move(unknown), pipeline.options(),
                    pipeline.workspace(), rules, overlays, std::cref(isCancelled_));
  return false;
}

BackgroundProof::Proofs BackgroundProof::prove(const std::vector<Finding>& findings,
                                               const Options& options, const Workspace& workspace,
                                               const std::shared_ptr<const Rules>& rules,
                                               const Overlays& overlays,
                                               const std::atomic<bool>& isCancelled) {
  Proofs proofs;
  try {
    Monitor monitor([&](auto...) {
      if (isCancelled) throw Error("it was cancelled");
    });
    Pipeline pipeline(options, workspace);
    pipeline.setRules(*rules, Pipeline::Excluded::Scan);
    const ProjectGraph projectGraph =
        pipeline.loadGraph(monitor, overlays, Pipeline::Doxygen::Reuse);
    // One at a time, as the user applies them.
    for (const Finding& finding : findings) {
      const std::optional<Finding> current = movedTo(projectGraph.graph, finding);
      if (!current) {
        proofs[keyOf(finding)] = {"unsaved edits have changed what it includes; save them"};
        continue;
      }
      ProvedFixes proved = proveFixes({&*current}, pipeline, projectGraph, overlays, monitor);
      proofs[keyOf(finding)] = {proved.proposals.at(0).refusal, std::move(proved.before),
                                std::move(proved.after)};
    }
  } catch (const std::exception& failure) {
    for (const Finding& finding : findings) {
      proofs.try_emplace(keyOf(finding), Proof{concat("no proof: ", failure.what())});
    }
  }
  return proofs;
}

const Proof* BackgroundProof::proofOf(const Finding& finding) const {
  const auto known = proofs_.find(keyOf(finding));
  return known == proofs_.end() ? nullptr : &known->second;
}

void BackgroundProof::reset() {
  proofs_.clear();
  isCancelled_ = true;
}

bool BackgroundProof::isRunning() const {
  return run_.valid() && run_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

}  // namespace layerlint::lsp
