#include "targets/targets.h"

#include <algorithm>

namespace layerlint {

std::vector<std::string> Targets::names() const {
  std::vector<std::string> names;
  names.reserve(targets_.size());
  for (const Target& target : targets_) names.push_back(target.name);
  std::ranges::sort(names);
  return names;
}

TargetId Targets::find(std::string_view name) const {
  const auto found = std::ranges::find(targets_, name, &Target::name);
  return found == targets_.end() ? kNone : static_cast<TargetId>(found - targets_.begin());
}

}  // namespace layerlint
