#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/fix/proposal.h"

namespace layerlint {

/// `generated/table.h` or `table_autogen.h`, as a path from the root.
bool hasGeneratedName(std::string_view name);

/// Refuses the fixes of files that a .gitattributes marks `linguist-generated`, or may mark so.
/// Throws Error.
void refuseMarkedAsGenerated(std::vector<Proposal>& proposals, const std::string& root);

}  // namespace layerlint
