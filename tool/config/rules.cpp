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

Severity Rules::severityOf(std::string_view check) const {
  if (const auto found = checks.find(check); found != checks.end()) return found->second.severity;
  const BuiltinCheck* builtin = findBuiltinCheck(check);
  return builtin != nullptr ? builtin->byDefault : Severity::Off;
}

const CheckValue& Rules::valueOf(std::string_view check, std::string_view key) const {
  static const CheckValue kAbsent;
  const auto setting = checks.find(check);
  if (setting == checks.end()) return kAbsent;
  const auto value = setting->second.keys.find(key);
  return value != setting->second.keys.end() ? value->second : kAbsent;
}

std::vector<std::string> Rules::enabledChecks(bool BuiltinCheck::* property) const {
  std::vector<std::string> names;
  for (const BuiltinCheck& check : builtinChecks()) {
    if (check.*property && severityOf(check.name) != Severity::Off) names.emplace_back(check.name);
  }
  return names;
}

bool Rules::needsSymbols() const {
  return hasSymbolRules() || !enabledChecks(&BuiltinCheck::needsSymbols).empty();
}

bool Rules::hasSymbolRules() const {
  return std::ranges::any_of(rules, &Rule::judgesSymbols);
}

const Layer* Rules::findLayer(std::string_view name) const {
  return findNamed(layers, name);
}

const Rule* Rules::findRule(std::string_view name) const {
  return findNamed(rules, name);
}

std::vector<RuleSummary> Rules::summaries() const {
  std::vector<RuleSummary> all;
  all.reserve(rules.size() + builtinChecks().size());
  for (const Rule& rule : rules) all.push_back({rule.name, rule.reason, rule.severity});
  for (const BuiltinCheck& check : builtinChecks()) {
    all.push_back(
        {std::string(check.name), std::string(check.summary), severityOf(check.name), true});
  }
  return all;
}

}  // namespace layerlint
