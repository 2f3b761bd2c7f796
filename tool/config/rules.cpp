#include "config/rules.h"

#include <algorithm>

namespace layerlint {
namespace {

template <typename Items>
auto findNamed(const Items& items, std::string_view name) -> decltype(&*items.begin()) {
  const auto found =
      std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

std::span<const KnownCheck> knownChecks() {
  using enum Severity;
  static constexpr KnownCheck kChecks[] = {
      {"doxygen-missed", Warning, "The compiler takes an include that Doxygen lacks"},
      {"doxygen-misresolved", Warning, "Doxygen points an include at the wrong file"},
      {"doxygen-stale", Warning, "Doxygen has an include or a file that the source does not"},
      {"incomplete-scan", Error, "A compile command could not be scanned"},
      {"unresolved-include", Warning, "A compile command does not find a header"},
      {"unused-exception", Warning, "An exception excuses nothing"},
      {"undeclared-link", Warning, "An include crosses to a CMake target that is not linked"},
      {"missing-guard", Warning, "A header has no include guard"},
      {"guard-clash", Warning, "Two headers have the same guard macro"},
      {"include-case", Warning, "An include and its file differ in case"},
      {"include-cycle", Off, "Files include each other"},
      {"duplicate-include", Off, "A file includes the same header twice"},
      {"included-source", Off, "A source file is included"},
      {"shadowed-include", Off, "An include matches several files on the search path"},
      {"parent-include", Off, "An include climbs out of its folder with '..'"},
      {"orphan-header", Off, "No file includes a header"},
      {"unlayered-file", Off, "A file is in no layer"},
      {"self-contained", Off, "A header does not compile on its own"},
      {"using-namespace", Off, "A header has a using-directive that leaks to its includers"},
  };
  return kChecks;
}

const KnownCheck* findKnownCheck(std::string_view name) {
  return findNamed(knownChecks(), name);
}

Severity Rules::severityOf(std::string_view check) const {
  if (const auto found = checks.find(check); found != checks.end()) return found->second.severity;
  const KnownCheck* known = findKnownCheck(check);
  return known != nullptr ? known->byDefault : Severity::Off;
}

const Layer* Rules::findLayer(std::string_view name) const {
  return findNamed(layers, name);
}

const Rule* Rules::findRule(std::string_view name) const {
  return findNamed(rules, name);
}

std::vector<RuleSummary> Rules::summaries() const {
  std::vector<RuleSummary> all;
  all.reserve(rules.size() + knownChecks().size());
  for (const Rule& rule : rules) all.push_back({rule.name, rule.reason, rule.severity});
  for (const KnownCheck& check : knownChecks()) {
    all.push_back(
        {std::string(check.name), std::string(check.summary), severityOf(check.name), true});
  }
  return all;
}

}  // namespace layerlint
