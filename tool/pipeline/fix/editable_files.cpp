#include "pipeline/fix/editable_files.h"

#include <algorithm>

#include "pipeline/fix/generated_files.h"
#include "pipeline/fix/token_proof.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Whether the compiler reads the file though the snapshot lacks it: it is git-ignored or hidden.
bool isUnlisted(const ProjectSnapshot& snapshot, const File& file) {
  return (isHeaderPath(file.name) || isSourcePath(file.name)) &&
         !std::ranges::binary_search(snapshot.files, file.name, {}, &ProjectSnapshot::Entry::name);
}

}  // namespace

std::string_view whyNotFixable(FileId id, const Pipeline& pipeline,
                               const ProjectGraph& projectGraph) {
  if (id == kNone) return "it is not a file of the project";
  const File& file = projectGraph.graph.file(id);
  if (!file.isProject() || file.text == nullptr) return "it is not a file of the project";
  if (file.text->guardInfo.isGenerated) return "it says that it is generated";
  if (hasGeneratedName(file.name)) return "its path says that it is generated";
  if (isUnlisted(projectGraph.snapshot, file)) return "it is git-ignored or hidden";
  if (!file.copies.empty()) return "a copy of it is included in its place, so no fix can be proved";
  const bool isHeaderOnly = pipeline.options().headerOnly && !pipeline.options().noScan;
  return file.isRead() || isHeaderOnly ? std::string_view() : kNotRead;
}

std::string_view whyNotReplaceable(const std::string& path) {
  switch (replaceabilityOf(path)) {
    case Replaceability::Missing:
      return kChangedSinceScan;
    case Replaceability::ReadOnly:
      return "it is read-only";
    case Replaceability::HardLinked:
      return "it has other hard links, which would keep the old text";
    case Replaceability::FolderReadOnly:
      return "its folder is read-only";
    case Replaceability::Replaceable:
      break;
  }
  return {};
}

std::optional<std::string> scannedContentsOf(const File& file, const Overlays& overlays) {
  if (const auto buffer = overlays.find(file.path); buffer != overlays.end()) return buffer->second;
  std::optional<std::string> contents = tryReadFile(file.path, file.text->size);
  return contents && hashOf(*contents) == file.text->contentHash ? contents : std::nullopt;
}

}  // namespace layerlint
