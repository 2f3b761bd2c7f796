#pragma once

#include <vector>

#include "check/allow_comments.h"
#include "check/file_sets.h"
#include "check/finding.h"

namespace layerlint {

// The built-in checks that are about the rules file itself. Like the others, they only find.

std::vector<Finding> findUnlayeredFiles(const CheckContext& subject, FileSets& sets);

/// `unused` are the excuses of rules and checks that have run.
std::vector<Finding> findUnusedExceptions(const CheckContext& subject,
                                          const std::vector<const Suppression*>& unused);

}  // namespace layerlint
