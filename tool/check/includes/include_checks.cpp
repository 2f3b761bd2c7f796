#include "check/includes/include_checks.h"

#include <algorithm>
#include <map>

#include "check/hygiene/include_lines.h"
#include "support/parallel.h"
#include "support/text.h"

namespace layerlint {

IncludeChecks::IncludeChecks(const CheckContext& context)
    : graph_(context.graph), providers_(context.graph, context.excluded) {
  const auto isSelected = [&](IncludeId id) { return context.selected[graph_.include(id).to]; };
  for (FileId id = 0; id < graph_.files().size(); ++id) {
    const File& file = graph_.file(id);
    if (providers_.isOwn(id) && graph_.symbols->files[id].state == FileSymbols::State::Indexed &&
        (context.selected.empty() || context.selected[id] ||
         std::ranges::any_of(file.includes, isSelected))) {
      files_.push_back(id);
    }
  }
}

Finding IncludeChecks::removal(const IncludeUse& use, const std::string& message,
                               std::string title) {
  if (costs_.empty()) {
    costs_.resize(graph_.includes().size());
    const std::vector<bool> all(graph_.files().size(), true);
    for (const Cost& cost : costsOf(graph_, all, 0, availableCores()).includes)
      costs_[cost.id] = cost;
  }
  const Include& include = graph_.include(use.include);
  const Cost& cost = costs_[use.include];
  std::string price = "; other includes bring the same files";
  if (cost.bytes != 0) {
    price = concat("; it makes ", counted(cost.sources, "source"), " read ", amountOf(cost.bytes),
                   " more");
  } else if (!graph_.file(include.from).isRead()) {
    price = "; no command reads this file";
  }
  Finding finding = findingOn(graph_, include, message + price);
  finding.fix = {.title = std::move(title), .change = IncludeChange{.removed = use.include}};

  std::map<std::string, std::vector<const Need*>> byHeader;
  for (const Need& need : use.relied) {
    if (need.header.exists()) byHeader[providers_.nameOf(need.header)].push_back(&need);
  }
  for (const auto& [header, needs] : byHeader) {
    finding.notes.push_back(
        {.location = {graph_.file(needs.front()->user).path, needs.front()->use->position},
         .message =
             concat("include ", header, " in its place, for ", symbolsOf(providers_, needs))});
  }
  return finding;
}

std::string symbolsOf(const Providers& providers, const std::vector<const Need*>& needs) {
  std::vector<std::string> names;
  for (const Need* need : needs) {
    const std::string& member = providers.symbolOf(*need).name;
    const auto isItsClass = [&](const Need* other) {
      return member.starts_with(providers.symbolOf(*other).name + "::");
    };
    if (std::ranges::any_of(needs, isItsClass)) continue;
    std::string name = concat('\'', providers.symbolOf(*need).name, '\'');
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  if (names.size() <= 2) return join(names, " and ");
  return concat(names[0], ", ", names[1], " and ",
                names.size() == 3 ? names[2] : concat(names.size() - 2, " more"));
}

}  // namespace layerlint
