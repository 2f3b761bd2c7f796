#include "pipeline/fix/prove_fixes.h"

#include <algorithm>
#include <map>

#include "pipeline/fix/generated_files.h"
#include "pipeline/fix/guard_hazards.h"
#include "pipeline/fix/move_proof.h"
#include "pipeline/fix/token_proof.h"
#include "report/fixes.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Whether the compiler reads the file though the snapshot lacks it: it is git-ignored or hidden.
bool isUnlisted(const ProjectSnapshot& snapshot, const File& file) {
  return (isHeaderPath(file.name) || isSourcePath(file.name)) &&
         !std::ranges::binary_search(snapshot.files, file.name, {}, &ProjectSnapshot::Entry::name);
}

/// A reason to refuse the fix that the graph alone gives. Empty if there is none.
std::string_view reasonToRefuse(const Proposal& proposal, const ProjectGraph& projectGraph,
                                bool isHeaderOnly) {
  if (proposal.file == kNone) return "it is not a file of the project";
  const File& file = projectGraph.graph.file(proposal.file);
  if (!file.isProject() || file.text == nullptr) return "it is not a file of the project";
  if (file.text->guardInfo.isGenerated) return "it says that it is generated";
  if (hasGeneratedName(file.name)) return "its path says that it is generated";
  if (isUnlisted(projectGraph.snapshot, file)) return "it is git-ignored or hidden";
  if (!file.copies.empty()) return "a copy of it is included in its place, so no fix can be proved";
  if (!file.isRead() && !isHeaderOnly) return kNotRead;
  if (proposal.finding->inactive) return "no command takes the line, so no fix can be proved";
  return {};
}

/// The bytes that the scan read.
std::optional<std::string> contentsOf(const File& file, const Overlays& overlays) {
  if (const auto buffer = overlays.find(file.path); buffer != overlays.end()) return buffer->second;
  std::optional<std::string> contents = tryReadFile(file.path, file.text->size);
  return contents && hashOf(*contents) == file.text->contentHash ? contents : std::nullopt;
}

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
    std::optional<std::string> contents = contentsOf(file, overlays);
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
  const bool isHeaderOnly = pipeline.options().headerOnly && !pipeline.options().noScan;
  for (const Finding* finding : findings) {
    Proposal& proposal = proposals.emplace_back(
        Proposal{finding, projectGraph.graph.findPath(finding->location.path)});
    proposal.refusal = reasonToRefuse(proposal, projectGraph, isHeaderOnly);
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
