#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pipeline/pipeline.h"

namespace layerlint {

constexpr std::string_view kChangedSinceScan = "it has changed since it was scanned; run again";
constexpr std::string_view kInstalled =
    "its includes stay, since it may be installed; to remove them all the same, add "
    "--fix-installed";

/// A reason that the graph alone gives to leave a file as it is. Empty if there is none.
std::string_view whyNotFixable(FileId id, const Pipeline& pipeline,
                               const ProjectGraph& projectGraph);

/// Why a new file must not take the place of this one. Empty if it may.
std::string_view whyNotReplaceable(const std::string& path);

/// The bytes that the scan read. Nothing if the file has changed since.
std::optional<std::string> scannedContentsOf(const File& file, const Overlays& overlays);

}  // namespace layerlint
