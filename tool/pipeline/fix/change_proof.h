#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/fix/proposal.h"
#include "scan/scanned.h"
#include "support/monitor.h"

namespace layerlint {

/// The new bytes of each edited file.
using EditedFiles = std::map<FileId, std::string>;

struct ChangeEdits {
  /// For all proposals that are not refused. It may refuse more.
  std::function<EditedFiles()> ofAll;
  /// For some of them, as far as these files go, which are sorted. It refuses none.
  std::function<EditedFiles(std::vector<Proposal*>, const std::vector<FileId>&)> ofSome;
  /// Of a file that is edited, without a byte-order mark.
  std::function<std::string_view(FileId)> textBefore;
};

/// Parses in full, before and after, each translation unit that reads an edited file, and each
/// edited header alone. Where one has a new error or another meaning, the proposal at fault is
/// found by halving and refused. Returns the edits of the rest. Throws Error.
EditedFiles proveChanges(std::vector<Proposal>& proposals, const ChangeEdits& edits,
                         const scan::Scanned& scanned, Monitor& monitor);

}  // namespace layerlint
