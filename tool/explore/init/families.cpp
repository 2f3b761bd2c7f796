#include "explore/init/families.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

constexpr std::string_view kPlugInFolders[] = {
    "adapters", "addons",  "arch",       "backend",   "backends", "bindings",
    "codecs",   "drivers", "extensions", "frontends", "platform", "platforms",
    "plug-ins", "plugin",  "plugins",    "ports",     "providers"};

using Siblings = std::vector<Part*>;

/// By FileId, the index of its sibling, or kNone.
std::vector<std::uint32_t> siblingsByFile(const Graph& graph, const Siblings& siblings) {
  std::vector<std::uint32_t> siblingOf(graph.files().size(), kNone);
  for (std::uint32_t index = 0; index < siblings.size(); ++index) {
    for (const FileId file : siblings[index]->files) siblingOf[file] = index;
  }
  return siblingOf;
}

/// The siblings that `keeps` accepts, given the other siblings that include each.
Siblings select(const Graph& graph, const Siblings& siblings,
                const std::function<bool(const Part&, const Siblings& users)>& keeps) {
  const std::vector<std::uint32_t> siblingOf = siblingsByFile(graph, siblings);
  Siblings kept;
  for (Part* sibling : siblings) {
    Siblings users;
    for (const FileId file : sibling->files) {
      for (const IncludeId id : graph.file(file).includedBy) {
        const std::uint32_t user = siblingOf[graph.include(id).from];
        if (isHop(graph.include(id)) && user != kNone && siblings[user] != sibling &&
            std::ranges::find(users, siblings[user]) == users.end()) {
          users.push_back(siblings[user]);
        }
      }
    }
    if (keeps(*sibling, users)) kept.push_back(sibling);
  }
  return kept;
}

/// Leaves out the common code, and the small wrappers around one of the others.
Siblings independentOnes(const Graph& graph, Siblings siblings) {
  // Common code goes first, since an include in it says nothing against a plug-in.
  siblings =
      select(graph, siblings, [](const Part&, const Siblings& users) { return users.size() < 2; });
  std::set<const Part*> wrappers;
  siblings = select(graph, siblings, [&](const Part& part, const Siblings& users) {
    if (users.empty()) return true;
    const bool isWrapped = users.front()->files.size() * 10 < part.files.size();
    if (isWrapped) wrappers.insert(users.front());
    return isWrapped;
  });
  std::erase_if(siblings, [&](const Part* part) { return wrappers.contains(part); });
  return siblings;
}

}  // namespace

bool holdsPlugIns(std::string_view folder) {
  return std::ranges::count(kPlugInFolders, lowerCase(fileName(folder))) != 0;
}

void gatherFamilies(const Graph& graph, std::vector<Part>& parts) {
  std::map<std::string, Siblings> byParent;
  for (Part& part : parts) {
    if (part.kind == Part::Kind::Folder && holdsPlugIns(parentPath(part.path))) {
      byParent[std::string(parentPath(part.path))].push_back(&part);
    }
  }
  for (const auto& [parent, siblings] : byParent) {
    const Siblings members = independentOnes(graph, siblings);
    if (members.size() < 2) continue;
    Part family = {Part::Kind::Family, parent};
    for (Part* member : members) {
      family.files.insert(family.files.end(), member->files.begin(), member->files.end());
      member->files.clear();
    }
    std::set<std::string> shared;
    for (const Part& part : parts) {
      if (part.files.empty() || !part.path.starts_with(parent + '/')) continue;
      shared.insert(part.path.substr(0, part.path.find('/', parent.size() + 1)));
    }
    family.shared.assign(shared.begin(), shared.end());
    *members.front() = std::move(family);
  }
  std::erase_if(parts, [](const Part& part) { return part.files.empty(); });
}

}  // namespace layerlint::explore
