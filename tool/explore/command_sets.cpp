#include "explore/command_sets.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>
#include <utility>

#include "graph/chains/translation_unit_view.h"

namespace layerlint::explore {

CommandSets commandSetsOf(const Graph& graph) {
  CommandSets result;
  const llvm::APInt none(graph.commands.size() + 1, 0);
  std::unordered_map<std::string, std::uint32_t> numbers;
  const auto numberOf = [&](const llvm::APInt& set) {
    std::string digits = "0";
    for (unsigned bit = (set.getActiveBits() + 3) / 4 * 4; bit != 0; bit -= 4) {
      const unsigned width = std::min(4U, set.getBitWidth() - (bit - 4));
      digits += llvm::hexdigit(set.extractBitsAsZExtValue(width, bit - 4));
    }
    const auto [known, isNew] = numbers.try_emplace(std::move(digits), result.sets.size());
    if (isNew) result.sets.push_back(known->first);
    return known->second;
  };
  numberOf(none);

  TranslationUnitView view(graph);
  std::vector<IncludeId> varying;
  for (IncludeId id = 0; id < graph.includes().size(); ++id) {
    const Include& include = graph.include(id);
    if (isHop(include) && graph.file(include.from).isRead() &&
        (dependsOnCommand(include) || view.isAmbiguous(id))) {
      varying.push_back(id);
    }
  }
  std::vector<llvm::APInt> would(varying.size(), none);
  std::vector<llvm::APInt> could(varying.size(), none);
  // One command at a time, since the view remembers what only so many of them read.
  for (CommandId command = 0; command < graph.commands.size(); ++command) {
    for (std::size_t at = 0; at < varying.size(); ++at) {
      would[at].setBitVal(command, view.wouldTake(command, varying[at]));
      could[at].setBitVal(command, view.couldTake(command, varying[at]));
    }
  }
  for (std::size_t at = 0; at < varying.size(); ++at) {
    result.varying.push_back({varying[at], numberOf(would[at]), numberOf(could[at])});
  }

  result.nearest.resize(graph.files().size());
  std::map<const CommandId*, std::uint32_t> byFolder;
  for (FileId file = 0; file < graph.files().size(); ++file) {
    if (!graph.file(file).isProject() || graph.file(file).isRead()) continue;
    const std::span<const CommandId> near = view.commandsNear(file);
    const auto [known, isNew] = byFolder.try_emplace(near.data());
    if (isNew) {
      llvm::APInt set = none;
      for (const CommandId command : near) set.setBit(command);
      known->second = numberOf(set);
    }
    result.nearest[file] = known->second;
  }
  return result;
}

}  // namespace layerlint::explore
