#include "targets/link_closure.h"

#include <map>
#include <unordered_map>

#include "support/paths.h"

namespace layerlint {

LinkClosure::LinkClosure(const Targets& targets)
    : targets_(targets.all()), hosts_(targets_.size()), reach_(targets_.size()) {
  for (TargetId id = 0; id < targets_.size(); ++id) {
    for (const TargetId part : targets_[id].parts) hosts_[part].push_back(id);
  }
}

bool LinkClosure::mayUse(TargetId user, TargetId used) {
  if (user == used) return true;
  if (reach_[user].empty()) reach_[user] = reachFrom(user);
  return reach_[user][used];
}

std::vector<bool> LinkClosure::reachFrom(TargetId user) const {
  std::vector<TargetId> pending = targets_[user].links;
  pending.push_back(user);
  // An object library leaves linking to the target that takes its objects.
  for (const TargetId host : hosts_[user]) {
    pending.push_back(host);
    pending.insert(pending.end(), targets_[host].links.begin(), targets_[host].links.end());
  }
  std::vector<bool> reached(targets_.size());
  while (!pending.empty()) {
    const TargetId id = pending.back();
    pending.pop_back();
    if (reached[id]) continue;
    reached[id] = true;
    const Target& target = targets_[id];
    pending.insert(pending.end(), target.publicLinks.begin(), target.publicLinks.end());
    pending.insert(pending.end(), target.parts.begin(), target.parts.end());
  }
  return reached;
}

const std::vector<TargetId>& LinkClosure::variantsOf(TargetId target) {
  if (variants_.empty()) findVariants();
  return variants_[target];
}

void LinkClosure::findVariants() {
  std::unordered_map<std::string_view, std::vector<TargetId>> compilers;
  std::vector<std::vector<std::string_view>> sources(targets_.size());
  for (TargetId id = 0; id < targets_.size(); ++id) {
    for (const std::string& path : targets_[id].files) {
      if (!isSourcePath(path)) continue;
      std::vector<TargetId>& list = compilers[path];
      if (!list.empty() && list.back() == id) continue;
      list.push_back(id);
      sources[id].push_back(path);
    }
  }
  variants_.resize(targets_.size());
  for (TargetId id = 0; id < targets_.size(); ++id) {
    // Thousands of tests may share a main.cpp, and nothing is learnt from that.
    if (targets_[id].kind == Target::Kind::Executable) continue;
    std::map<TargetId, std::size_t> shared;
    for (const std::string_view path : sources[id]) {
      for (const TargetId other : compilers[path]) ++shared[other];
    }
    for (const auto& [other, count] : shared) {
      if (other != id && 2 * count >= sources[id].size()) variants_[id].push_back(other);
    }
  }
}

}  // namespace layerlint
