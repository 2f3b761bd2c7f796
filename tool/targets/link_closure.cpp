#include "targets/link_closure.h"

#include <map>

#include "support/paths.h"

namespace layerlint {

LinkClosure::LinkClosure(const Targets& targets)
    : targets_(targets.all()),
      consumers_(targets_.size()),
      reachable_(targets_.size()),
      unknownLinkers_(targets_.size(), kNone) {
  for (TargetId id = 0; id < targets_.size(); ++id) {
    for (const TargetId part : targets_[id].parts) consumers_[part].push_back(id);
  }
}

bool LinkClosure::mayUse(TargetId user, TargetId used) {
  return user == used || reachableFrom(user)[used];
}

TargetId LinkClosure::unknownLinkerFor(TargetId user) {
  reachableFrom(user);
  return unknownLinkers_[user];
}

const std::vector<bool>& LinkClosure::reachableFrom(TargetId user) {
  std::vector<bool>& reached = reachable_[user];
  if (!reached.empty()) return reached;
  std::vector<TargetId> pending = targets_[user].links;
  pending.push_back(user);
  if (targets_[user].hasUnknownLink) unknownLinkers_[user] = user;
  // An object library leaves linking to the target that takes its objects.
  for (const TargetId consumer : consumers_[user]) {
    pending.push_back(consumer);
    pending.insert(pending.end(), targets_[consumer].links.begin(), targets_[consumer].links.end());
    if (targets_[consumer].hasUnknownLink) unknownLinkers_[user] = consumer;
  }
  reached.resize(targets_.size());
  while (!pending.empty()) {
    const TargetId id = pending.back();
    pending.pop_back();
    if (reached[id]) continue;
    reached[id] = true;
    const Target& target = targets_[id];
    if (target.hasUnknownPublicLink) unknownLinkers_[user] = id;
    pending.insert(pending.end(), target.publicLinks.begin(), target.publicLinks.end());
    pending.insert(pending.end(), target.parts.begin(), target.parts.end());
  }
  return reached;
}

const std::vector<TargetId>& LinkClosure::variantsOf(TargetId target) {
  const auto [entry, isNew] = variants_.try_emplace(target);
  // Executables have no variants: thousands of unrelated tests may share a main.cpp.
  if (!isNew || targets_[target].kind == Target::Kind::Executable) return entry->second;
  if (targetsBySource_.empty()) indexSources();
  std::size_t sources = 0;
  std::map<TargetId, std::size_t> shared;
  for (const std::string& path : targets_[target].files) {
    const auto found = targetsBySource_.find(path);
    if (found == targetsBySource_.end()) continue;
    ++sources;
    for (const TargetId other : found->second) ++shared[other];
  }
  for (const auto& [other, count] : shared) {
    if (other != target && 2 * count >= sources) entry->second.push_back(other);
  }
  return entry->second;
}

void LinkClosure::indexSources() {
  for (TargetId id = 0; id < targets_.size(); ++id) {
    for (const std::string& path : targets_[id].files) {
      if (!isSourcePath(path)) continue;
      std::vector<TargetId>& list = targetsBySource_[path];
      if (list.empty() || list.back() != id) list.push_back(id);
    }
  }
}

}  // namespace layerlint
