#include "pipeline/repairs.h"

#include <algorithm>
#include <set>

#include "graph/readers.h"
#include "report/fixes.h"
#include "report/patch.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// A fix can bring a file into the build whose includes need the next: as deep as includes nest.
constexpr int kMostRounds = 200;
constexpr std::string_view kChanged = "it has changed since it was scanned; run again";

/// Whether the file still includes every header that a scan found before. Doxygen's word does not
/// count, as it has none on the new text.
bool keepsItsHeaders(const std::string& path, const Graph& before, const Graph& after) {
  const FileId oldFile = before.findPath(path);
  const FileId newFile = after.findPath(path);
  if (oldFile == kNone || newFile == kNone) return true;
  std::set<std::string_view> kept = {""};  // That of a missing file.
  for (const IncludeId id : after.file(newFile).includes) {
    if (isHop(after.include(id))) kept.insert(after.file(after.include(id).to).path);
  }
  return std::ranges::all_of(before.file(oldFile).includes, [&](IncludeId id) {
    const Include& include = before.include(id);
    return (!include.seenByCompiler() && !include.seenWithBorrowedFlags) ||
           kept.contains(before.file(include.to).path);
  });
}

/// The compiler reads it, but the listing leaves it out: it is git-ignored or hidden.
bool isUnlisted(const Survey& survey, const File& file) {
  return (isHeaderPath(file.name) || isSourcePath(file.name)) &&
         !std::ranges::binary_search(survey.files, file.name, {}, &Survey::Entry::name);
}

}  // namespace

Repairs::Repairs(Pipeline& pipeline, Monitor& monitor, const Judge& judge,
                 const Observation& observation, const Verdict& verdict)
    : root_(observation.graph.root) {
  std::vector<std::string> changed = applyRound(observation, verdict);
  for (int round = 1; !changed.empty(); ++round) {
    const Observation seen = pipeline.observe(monitor, overlays(), Pipeline::Doxygen::Reuse);
    // A check cannot look at the disk, so it may not know of a header that a new spelling finds.
    std::erase_if(changed, [&](const std::string& path) {
      return keepsItsHeaders(path, observation.graph, seen.graph);
    });
    for (const std::string& path : changed) refuse(path, "a fix would change what it includes");
    if (changed.empty() && round < kMostRounds) changed = applyRound(seen, judge(seen));
  }
}

std::vector<std::string> Repairs::applyRound(const Observation& seen, const Verdict& verdict) {
  std::map<FileId, std::vector<const Fix*>> fixes;
  for (const Finding& finding : verdict.findings) {
    if (finding.fix.edits.empty() || finding.suppression != Suppression::None) continue;
    fixes[seen.graph.findPath(finding.location.path)].push_back(&finding.fix);
  }
  fixes.erase(kNone);
  std::vector<std::string> changed;
  for (const auto& [id, ofFile] : fixes) {
    const File& file = seen.graph.file(id);
    if (repair(seen, file, ofFile)) changed.push_back(file.path);
  }
  return changed;
}

bool Repairs::repair(const Observation& seen, const File& file,
                     const std::vector<const Fix*>& fixes) {
  if (!file.isProject() || file.text == nullptr || refused_.contains(file.path)) return false;
  if (file.text->shape.isGenerated || isUnlisted(seen.survey, file)) {
    refuse(file.path, file.text->shape.isGenerated ? "it says that it is generated"
                                                   : "it is git-ignored or hidden");
    return false;
  }
  if (!files_.contains(file.path)) {
    const std::optional<std::string> contents = tryReadFile(file.path, file.text->size);
    if (!contents || hashOf(*contents) != file.text->contentHash) {
      refuse(file.path, std::string(kChanged));
      return false;
    }
    files_[file.path] = {*contents, *contents};
  }
  Repair& repair = files_[file.path];
  FixedText fixed = applyFixes(repair.contents, fixes);
  if (fixed.fixes == 0) {
    refuse(file.path, "its text cannot be edited without damage");
    return false;
  }
  repair.contents = std::move(fixed.contents);
  repair.fixes += fixed.fixes;
  return true;
}

void Repairs::refuse(const std::string& path, std::string reason) {
  refused_[path] = std::move(reason);
  files_.erase(path);
}

Overlays Repairs::overlays() const {
  Overlays overlays;
  for (const auto& [path, repair] : files_) overlays[path] = repair.contents;
  return overlays;
}

std::string Repairs::patch() const {
  std::string patch;
  for (const auto& [path, repair] : files_) {
    patch += patchFor(pathFrom(root_, path), repair.original, repair.contents);
  }
  return patch;
}

void Repairs::write() {
  for (auto next = files_.begin(); next != files_.end();) {
    const auto& [path, repair] = *next++;
    if (tryReadFile(path, repair.original.size()) == repair.original) {
      writeFileAtomically(path, repair.contents);
    } else {
      refuse(std::string(path), std::string(kChanged));
    }
  }
}

std::string Repairs::amount() const {
  std::size_t fixes = 0;
  for (const auto& [path, repair] : files_) fixes += repair.fixes;
  return concat(counted(fixes, "finding"), " in ", counted(files_.size(), "file"));
}

std::vector<std::string> Repairs::notices() const {
  std::vector<std::string> notices;
  notices.reserve(refused_.size());
  for (const auto& [path, reason] : refused_) {
    notices.push_back(concat("not fixing ", pathFrom(root_, path), ": ", reason));
  }
  return notices;
}

}  // namespace layerlint
