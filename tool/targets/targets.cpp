#include "targets/targets.h"

#include <algorithm>

#include "targets/ownership.h"

namespace layerlint {

std::vector<std::string> Targets::names() const {
  std::vector<std::string> names;
  names.reserve(targets_.size());
  for (const Target& target : targets_) names.push_back(target.name);
  std::ranges::sort(names);
  return names;
}

std::vector<FileId> Targets::filesOf(std::string_view name, const Graph& graph) const {
  const auto target = std::ranges::find(targets_, name, &Target::name);
  if (target == targets_.end()) return {};
  std::vector<TargetId> wanted = target->parts;
  wanted.push_back(static_cast<TargetId>(target - targets_.begin()));

  const Ownership ownership(*this, graph);
  std::vector<FileId> files;
  for (FileId file = 0; file < graph.files().size(); ++file) {
    const std::vector<TargetId>& owners = ownership.of(file).owners;
    if (std::ranges::find_first_of(owners, wanted) != owners.end()) files.push_back(file);
  }
  return files;
}

}  // namespace layerlint
