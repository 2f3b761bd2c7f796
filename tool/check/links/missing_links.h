#pragma once

#include <string>
#include <vector>

#include "check/finding.h"

namespace layerlint {

/// The link that an include lacks.
struct MissingLink {
  std::string user;
  std::string owner;
  std::string header;     ///< By File::name.
  bool isPublic = false;  ///< The user's own users need the link too.
};

/// Joins the findings that lack the same link into one, with their count and some examples. The
/// findings stay sorted.
///
/// This comes last, just before findings are printed. Allow comments, baselines and FILES apply to
/// single includes, so that a known pair of targets cannot hide a new include.
void groupMissingLinks(std::vector<Finding>& findings);

}  // namespace layerlint
