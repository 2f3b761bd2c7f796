#pragma once

#include <string>

#include "diff/diff.h"
#include "report/report.h"

namespace layerlint::explore {

/// `style` has the root, and says how paths and findings look. Its findings are not used.
std::string renderDiffAsText(const diff::Diff& diff, const Report& style);
std::string renderDiffAsJson(const diff::Diff& diff, const Report& style);

/// For a pull-request comment or a job summary. Never longer than GitHub allows a comment to be.
std::string renderDiffAsMarkdown(const diff::Diff& diff, const Report& style);

}  // namespace layerlint::explore
