#pragma once

#include <algorithm>
#include <vector>

#include "targets/targets.h"

namespace layerlint {

using TargetSet = std::vector<TargetId>;  ///< Sorted.

/// Returns whether the target is new to the set.
inline bool addTarget(TargetSet& set, TargetId target) {
  const auto place = std::ranges::lower_bound(set, target);
  if (place != set.end() && *place == target) return false;
  set.insert(place, target);
  return true;
}

inline void addTargets(TargetSet& set, const TargetSet& others) {
  for (const TargetId target : others) addTarget(set, target);
}

}  // namespace layerlint
