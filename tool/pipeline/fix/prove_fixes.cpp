#include "pipeline/fix/prove_fixes.h"

#include <algorithm>
#include <map>

#include "pipeline/fix/generated_files.h"
#include "pipeline/fix/guard_hazards.h"
#include "pipeline/fix/include_changes.h"
#include "pipeline/fix/move_proof.h"
#include "pipeline/fix/token_proof.h"
#include "report/fixes.h"

namespace layerlint {
namespace {

std::map<FileId, std::vector<Proposal*>> pendingByFile(std::vector<Proposal>& proposals) {
  std::map<FileId, std::vector<Proposal*>> byFile;
  for (Proposal& proposal : proposals) {
    if (!proposal.isRefused()) byFile[proposal.file].push_back(&proposal);
  }
  return byFile;
}

FixedText applyAll(const std::string& contents, const std::vector<Proposal*>& proposals) {
  std::vector<const Fix*> fixes;
  fixes.reserve(proposals.size());
  for (const Proposal* proposal : proposals) fixes.push_back(&proposal->fix());
  return applyFixes(contents, fixes);
}

/// Reads the files to fix, and drops each fix that overlaps an earlier one, so that any subset of
/// the rest can be applied.
Overlays readFiles(std::vector<Proposal>& proposals, const Graph& graph, const Overlays& overlays) {
  Overlays texts;
  std::vector<const Fix*> overlapping;
  for (const auto& [id, ofFile] : pendingByFile(proposals)) {
    const File& file = graph.file(id);
    std::optional<std::string> contents = scannedContentsOf(file, overlays);
    const FixedText fixed = contents ? applyAll(*contents, ofFile) : FixedText();
    if (fixed.fixes != 0) {
      texts[file.path] = std::move(*contents);
      overlapping.insert(overlapping.end(), fixed.leftOut.begin(), fixed.leftOut.end());
      continue;
    }
    for (Proposal* proposal : ofFile) {
      proposal->refuse(
          std::string(contents ? "its text cannot be edited without damage" : kChangedSinceScan));
    }
  }
  std::ranges::sort(overlapping);
  std::erase_if(proposals, [&](const Proposal& proposal) {
    return std::ranges::binary_search(overlapping, &proposal.fix());
  });
  return texts;
}

}  // namespace

ProvedFixes proveFixes(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
                       const ProjectGraph& projectGraph, const Overlays& overlays,
                       Monitor& monitor) {
  const Monitor::Step step(monitor, "proving fixes");
  ProvedFixes proved;
  std::vector<Proposal>& proposals = proved.proposals;
  for (const Finding* finding : findings) {
    Proposal& proposal = proposals.emplace_back(
        Proposal{finding, projectGraph.graph.findPath(finding->location.path)});
    proposal.refusal = whyNotFixable(proposal.file, pipeline, projectGraph);
    if (finding->inactive) proposal.refuse("no command takes the line, so no fix can be proved");
  }
  if (!findings.empty() && findings.front()->fix.change) {
    applyIncludeChanges(proved, pipeline, projectGraph, overlays, monitor);
    return proved;
  }
  refuseMarkedAsGenerated(proposals, projectGraph.graph.root);
  const Overlays texts = readFiles(proposals, projectGraph.graph, overlays);
  refuseHazardousGuards(proposals, projectGraph, overlays, texts);
  refuseUnlessSameTokens(proposals, pipeline.scanner(), projectGraph.graph, overlays, texts,
                         monitor);
  refuseUnlessSameProgram(proposals, pipeline.scanner(), projectGraph.graph, overlays, texts,
                          monitor);

  for (const auto& [id, ofFile] : pendingByFile(proposals)) {
    const auto& [path, contents] = *texts.find(projectGraph.graph.file(id).path);
    proved.before[path] = contents;
    proved.after[path] = applyAll(contents, ofFile).contents;
  }
  return proved;
}

}  // namespace layerlint
