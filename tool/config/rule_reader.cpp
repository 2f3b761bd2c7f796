#include "config/rule_reader.h"

#include <algorithm>
#include <variant>

#include "support/text.h"

namespace layerlint {
namespace {

using Empty = ValueReader::Empty;

Rule::Kind readForbid(ValueReader& reader, const YamlNode& node) {
  ForbidRule rule;
  if (!reader.hasKeys(node, "'forbid'", {"from", "to"}, {"direct", "unless-through"})) return rule;
  rule.from = reader.set(*node.find("from"));
  rule.to = reader.set(*node.find("to"));
  if (const YamlNode* direct = node.find("direct")) rule.direct = reader.flag(*direct, "'direct'");
  if (const YamlNode* facade = node.find("unless-through")) {
    rule.unlessThrough = reader.set(*facade);
  }
  return rule;
}

Rule::Kind readAllow(ValueReader& reader, const YamlNode& node) {
  if (!reader.hasKeys(node, "'allow'", {"from", "to"}, {})) return {};
  return AllowRule{reader.set(*node.find("from")), reader.set(*node.find("to"), Empty::Allowed)};
}

Rule::Kind readOrder(ValueReader& reader, const YamlNode& node) {
  OrderRule rule;
  if (!node.isList() || node.items.size() < 2) {
    reader.reportError(node, "'order' must be a list of two or more layers, the highest first");
    return rule;
  }
  for (const YamlNode& item : node.items) {
    if (item.text.starts_with('!')) {
      reader.reportError(item,
                         "a tier cannot be negated; take files out in a layer, and name that");
    }
    rule.tiers.push_back({reader.sets(item), item.isList()});
  }
  return rule;
}

Rule::Kind readIndependent(ValueReader& reader, const YamlNode& node) {
  return IndependentRule{reader.sets(node)};
}

Rule::Kind readPrivate(ValueReader& reader, const YamlNode& node) {
  if (!reader.hasKeys(node, "'private'", {"files", "visible-to"}, {})) return {};
  return PrivateRule{reader.set(*node.find("files")),
                     reader.set(*node.find("visible-to"), Empty::Allowed)};
}

Rule::Kind readAcyclic(ValueReader& reader, const YamlNode& node) {
  AcyclicRule rule;
  if (!reader.hasKeys(node, "'acyclic'", {"in"}, {"by", "together", "apart"})) return rule;
  if (const YamlNode* by = node.find("by")) {
    rule.by = static_cast<AcyclicRule::By>(
        reader.choice(*by, "'by'", {"file", "folder", "layer", "component"}));
  }
  const YamlNode& in = *node.find("in");
  rule.sets = rule.by == AcyclicRule::By::Layer ? reader.sets(in) : std::vector{reader.set(in)};
  const YamlNode* together = node.find("together");
  const YamlNode* apart = node.find("apart");
  if (rule.by != AcyclicRule::By::Component && (together != nullptr || apart != nullptr)) {
    reader.reportError(together != nullptr ? *together : *apart,
                       "'together' and 'apart' adjust components; add 'by: component'");
  }
  if (apart != nullptr) rule.apart = reader.set(*apart);
  if (together == nullptr) return rule;
  // A plain list is one component, and a list of lists is several.
  const bool isSeveral =
      std::ranges::any_of(together->items, &YamlNode::isList) && together->isList();
  rule.together = isSeveral ? reader.sets(*together) : std::vector{reader.set(*together)};
  return rule;
}

Rule::Kind readBudget(ValueReader& reader, const YamlNode& node) {
  if (!reader.hasKeys(node, "'budget'", {"files", "headers"}, {})) return {};
  return BudgetRule{reader.set(*node.find("files")),
                    reader.number(*node.find("headers"), "'headers'")};
}

Rule::Kind readRequire(ValueReader& reader, const YamlNode& node) {
  if (!reader.hasKeys(node, "'require'", {"files", "include"}, {"first", "direct"})) return {};
  RequireRule rule = {reader.set(*node.find("files")), reader.set(*node.find("include"))};
  if (const YamlNode* first = node.find("first")) rule.first = reader.flag(*first, "'first'");
  if (const YamlNode* direct = node.find("direct")) {
    rule.direct = reader.flag(*direct, "'direct'");
    if (rule.first && !rule.direct) {
      reader.reportError(*direct, "a first include is a direct one; drop 'first' or 'direct'");
    }
  }
  return rule;
}

struct KindReader {
  std::string_view key;
  Rule::Kind (*read)(ValueReader&, const YamlNode&);
};

constexpr KindReader kKinds[] = {
#define RULE_KIND(KEY, TYPE, READER) {(KEY), (READER)},
#include "config/rule_kinds.def"
};

Words kindKeys() {
  Words keys;
  for (const KindReader& kind : kKinds) keys.emplace_back(kind.key);
  return keys;
}

void readExceptions(ValueReader& reader, const YamlNode& node, Rule& rule) {
  if (node.kind == YamlNode::Kind::Null) return;
  if (!node.isList()) {
    reader.reportError(node, "'except' must be a list; start each exception with '- '");
    return;
  }
  for (const YamlNode& item : node.items) {
    if (!reader.hasKeys(item, "an exception", {"from", "to", "reason"}, {})) continue;
    RuleException exception = {reader.set(*item.find("from")), reader.set(*item.find("to")),
                               reader.text(*item.find("reason"), "'reason'"), reader.locate(item)};
    // An exception whose files are gone is reported as unused-exception, not as an empty set.
    exception.from.optional = exception.to.optional = true;
    rule.exceptions.push_back(std::move(exception));
  }
}

void readSymbols(ValueReader& reader, const YamlNode& node, Rule& rule) {
  rule.symbols = reader.flag(node, "'symbols'");
  const Rule::Kind& kind = rule.kind;
  if (rule.symbols && !std::holds_alternative<ForbidRule>(kind) &&
      !std::holds_alternative<OrderRule>(kind) && !std::holds_alternative<IndependentRule>(kind) &&
      !std::holds_alternative<AllowRule>(kind)) {
    reader.reportError(
        node, "'symbols' goes with 'forbid', 'order', 'independent' and 'allow' only; remove it");
  }
}

std::string readName(ValueReader& reader, const YamlNode& node) {
  std::string name = reader.text(node, "'name'");
  if (name.find_first_of(" \t\n,[]") != std::string::npos) {
    reader.reportError(node,
                       concat("the rule name '", name,
                              "' has a space, a comma or a bracket; join its words with '-'"));
  } else if (findBuiltinCheck(name) != nullptr) {
    reader.reportError(node, concat('\'', name,
                                    "' is a built-in check; set it under 'checks', or give "
                                    "the rule another name"));
  }
  return name;
}

/// Whether the rule has a kind.
bool readKind(ValueReader& reader, const YamlNode& node, Rule& rule) {
  std::string_view first;
  for (const auto& [key, read] : kKinds) {
    const YamlNode* body = node.find(key);
    if (body == nullptr) continue;
    if (!first.empty()) {
      reader.reportError(*body, concat("a rule cannot be both '", first, "' and '", key,
                                       "'; start a second rule with '- name:'"));
    }
    first = key;
    rule.kind = read(reader, *body);
  }
  return !first.empty();
}

void reportMissingKind(ValueReader& reader, const YamlNode& node, const std::string& name,
                       const Rules& inherited) {
  const Words kinds = kindKeys();
  const auto misspellsKind = [&](const YamlNode& key) {
    return key.text != "name" && !nearestSpelling(key.text, kinds).empty();
  };
  if (std::ranges::any_of(node.keys, misspellsKind)) return;
  Words names;
  for (const Rule& rule : inherited.rules) names.push_back(rule.name);
  const std::string nearest = nearestSpelling(name, names);
  reader.reportError(
      node, nearest.empty()
                ? concat("the rule '", name, "' needs one of: ", join(kinds, ", "))
                : concat("there is no rule '", name, "' to adjust; did you mean '", nearest, "'?"));
}

}  // namespace

std::optional<Rule> readRule(ValueReader& reader, const YamlNode& node, const Rules& inherited) {
  Words keys = kindKeys();
  keys.insert(keys.end(), {"reason", "severity", "except", "symbols"});
  if (!reader.hasKeys(node, "a rule", {"name"}, keys)) return std::nullopt;

  Rule rule = {.name = readName(reader, *node.find("name")), .location = reader.locate(node)};
  if (!readKind(reader, node, rule)) {
    const Rule* adjusted = inherited.findRule(rule.name);
    if (adjusted == nullptr) {
      reportMissingKind(reader, node, rule.name, inherited);
      return std::nullopt;
    }
    rule = *adjusted;
  }
  if (const YamlNode* reason = node.find("reason")) {
    rule.reason = reader.text(*reason, "'reason'");
    std::ranges::replace(rule.reason, '\n', ' ');
    rule.location = reader.locate(node);
  }
  if (const YamlNode* severity = node.find("severity")) rule.severity = reader.severity(*severity);
  if (const YamlNode* exceptions = node.find("except")) readExceptions(reader, *exceptions, rule);
  if (const YamlNode* symbols = node.find("symbols")) readSymbols(reader, *symbols, rule);
  return rule;
}

}  // namespace layerlint
