#include "diff/rule_values.h"

#include <cstddef>
#include <utility>
#include <variant>
#include <vector>

#include "support/text.h"

namespace layerlint::diff {
namespace {

std::string yamlOf(const std::vector<std::string>& items) {
  if (items.empty()) return {};
  return items.size() == 1 ? items.front() : concat('[', join(items, ", "), ']');
}

std::string yamlOf(const SetExpression& set) {
  return set.terms.size() < 2 ? set.label() : concat('[', set.label(), ']');
}

std::string yamlOf(const std::vector<SetExpression>& sets) {
  std::vector<std::string> items;
  items.reserve(sets.size());
  for (const SetExpression& set : sets) items.push_back(yamlOf(set));
  return yamlOf(items);
}

std::string yamlOf(bool flag) {
  return flag ? "true" : "false";
}

RuleValues valuesOfKind(const ForbidRule& rule) {
  return {{"from", yamlOf(rule.from)},
          {"to", yamlOf(rule.to)},
          {"unless-through", yamlOf(rule.unlessThrough)},
          {"direct", yamlOf(rule.direct)}};
}

RuleValues valuesOfKind(const AllowRule& rule) {
  return {{"from", yamlOf(rule.from)}, {"to", yamlOf(rule.to)}};
}

RuleValues valuesOfKind(const OrderRule& rule) {
  std::vector<std::string> tiers;
  for (const OrderRule::Tier& tier : rule.tiers) {
    const std::string sets = yamlOf(tier.sets);
    tiers.push_back(tier.independent && tier.sets.size() == 1 ? concat('[', sets, ']') : sets);
  }
  return {{"order", yamlOf(tiers)}};
}

RuleValues valuesOfKind(const IndependentRule& rule) {
  return {{"independent", yamlOf(rule.sets)}};
}

RuleValues valuesOfKind(const PrivateRule& rule) {
  return {{"files", yamlOf(rule.files)}, {"visible-to", yamlOf(rule.visibleTo)}};
}

RuleValues valuesOfKind(const AcyclicRule& rule) {
  constexpr const char* kUnits[] = {"file", "folder", "layer", "component"};
  return {{"in", yamlOf(rule.sets)},
          {"by", kUnits[static_cast<std::size_t>(rule.by)]},
          {"together", yamlOf(rule.together)},
          {"apart", yamlOf(rule.apart)}};
}

RuleValues valuesOfKind(const BudgetRule& rule) {
  return {{"files", yamlOf(rule.files)}, {"headers", concat(rule.headers)}};
}

RuleValues valuesOfKind(const RequireRule& rule) {
  return {{"files", yamlOf(rule.files)},
          {"include", yamlOf(rule.include)},
          {"first", yamlOf(rule.first)},
          {"direct", yamlOf(rule.direct)}};
}

RuleValues withoutEmptyValues(RuleValues values) {
  std::erase_if(values, [](const auto& entry) { return entry.second.empty(); });
  return values;
}

}  // namespace

RuleValues valuesOfRule(const Rule& rule) {
  constexpr const char* kKinds[] = {
#define RULE_KIND(KEY, TYPE, READER) KEY,
#include "config/rule_kinds.def"
  };
  RuleValues values = std::visit([](const auto& kind) { return valuesOfKind(kind); }, rule.kind);
  values["kind"] = kKinds[rule.kind.index()];
  values["symbols"] = yamlOf(rule.symbols);
  return withoutEmptyValues(std::move(values));
}

RuleValues valuesOfCheck(const Rules& rules, std::string_view check) {
  RuleValues values = {{"files", "all files"}};
  const auto found = rules.checks.find(check);
  if (found == rules.checks.end()) return values;
  const CheckSetting& setting = found->second;
  if (setting.files) values["files"] = yamlOf(*setting.files);
  for (const auto& [key, value] : setting.keys) {
    values[key] = value.set ? yamlOf(*value.set) : yamlOf(value.items);
  }
  return withoutEmptyValues(std::move(values));
}

RuleValues valuesOfSettings(const Rules& rules) {
  const RuleSettings& settings = rules.settings;
  RuleValues values = {{"settings.build", yamlOf(settings.builds)},
                       {"settings.baseline", settings.baseline},
                       {"settings.doxygen", yamlOf(settings.doxygen)},
                       {"settings.no-build", yamlOf(settings.noBuild.has_value())},
                       {"parts", yamlOf(rules.parts)}};
  if (settings.noBuild) {
    values["settings.no-build.include"] = yamlOf(settings.noBuild->includeFolders);
    values["settings.no-build.define"] = yamlOf(settings.noBuild->macros);
  }
  for (const Owner& owner : rules.owners) values["owners." + owner.target] = yamlOf(owner.files);
  return withoutEmptyValues(std::move(values));
}

}  // namespace layerlint::diff
