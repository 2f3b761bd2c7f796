#include "graph/source_text.h"

#include <algorithm>

#include "support/text.h"

namespace layerlint {

std::string_view SourceText::guardMacro() const {
  if (guardInfo.tested.line == 0) return {};
  return guardInfo.testedMacro.empty() ? guard : guardInfo.testedMacro;
}

std::string SourceText::conditionOf(std::uint32_t branch) const {
  std::vector<std::string> conditions;
  for (; branch != kNone; branch = branches[branch].parent) {
    const Branch& arm = branches[branch];
    conditions.push_back(arm.directive == "#else"
                             ? concat("#else of ", branches[arm.group].directive)
                             : arm.directive);
  }
  std::ranges::reverse(conditions);
  return join(conditions, ", ");
}

}  // namespace layerlint
