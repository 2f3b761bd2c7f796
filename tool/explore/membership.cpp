#include "explore/membership.h"

#include <algorithm>
#include <vector>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {

std::string Membership::reasonFor(FileId file, std::string_view term) const {
  if (const Layer* layer = rules_.findLayer(term)) {
    const FileSet& set = sets_.of(layer->files);
    const SetTerm* inner = sets_.termNaming(layer->files, file);
    return concat("in the layer ", set.describeAt(file), ": ",
                  reasonFor(file, inner != nullptr ? inner->text : layer->files.label()));
  }
  if (term.starts_with("target:")) return ownershipOf(file);
  if (term.starts_with('(') && term.ends_with(')')) return concat("counts as ", term);
  return concat("matches ", term);
}

std::string Membership::ownershipOf(FileId file) const {
  if (targets_.all().empty() || !graph_.file(file).isProject()) return {};
  const FileOwners& ownership = sets_.ownership().of(file);
  const std::string owners = namesOf(ownership.owners);
  using enum FileOwners::Evidence;
  switch (ownership.evidence) {
    case Declared:
      if (!ownership.isKnown()) return "no known owner: 'owners' names a target of another build";
      return concat("'owners' gives it to ", owners);
    case Listed:
      return concat("listed by ", owners);
    case Included:
      return concat("included by ", graph_.file(ownership.source).name, " of ", owners);
    case Implemented:
      return concat("implemented by ", graph_.file(ownership.source).name, " of ", owners);
    case Folder:
      return concat("in ", pathFrom(graph_.root, ownership.folder), "/, the folder of ", owners);
    case None:
      break;
  }
  const Claims& claims = *ownership.claims;
  if (claims.targets.empty()) return "no known owner: no target of this build has it";
  if (claims.isUnanimous && !claims.isContested) {
    return concat("no known owner, but only ", namesOf(claims.targets), " could claim it");
  }
  return concat("no known owner: ", namesOf(claims.targets),
                claims.isContested ? " or other code" : "", " could claim it");
}

std::string Membership::namesOf(const std::vector<TargetId>& ids) const {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < std::min(ids.size(), kMostNamed); ++index) {
    names.push_back(concat('\'', targets_.all()[ids[index]].name, '\''));
  }
  return concat(ids.size() == 1 ? "target " : "targets ", join(names, ", "),
                ids.size() > kMostNamed ? concat(" and ", ids.size() - kMostNamed, " more") : "");
}

}  // namespace layerlint::explore
