#include "diff/setting_changes.h"

#include <algorithm>

#include <optional>
#include <set>
#include <tuple>

#include "diff/rebuild.h"
#include "diff/rule_values.h"
#include "report/baseline_file.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::diff {
namespace {

using Details = std::vector<std::string>;

std::string_view wordFor(Severity severity) {
  if (severity == Severity::Off) return "off";
  return severity == Severity::Error ? "error" : "warning";
}

void compareSeverities(const Rules& old, const Rules& now, Details& details) {
  const std::vector<RuleSummary> summaries = now.summaries();
  const auto compare = [&](const std::string& what, Severity before, Severity after) {
    if (after >= before) return;
    details.push_back(concat(what, " goes from ", wordFor(before), " to ", wordFor(after)));
  };
  for (const RuleSummary& before : old.summaries()) {
    const std::string what =
        concat(before.builtIn ? "the check '" : "the rule '", before.name, '\'');
    const auto after = std::ranges::find(summaries, before.name, &RuleSummary::name);
    if (after == summaries.end()) {
      details.push_back(what + " is removed");
    } else {
      compare(what, before.severity, after->severity);
    }
  }
  compare("'inactive'", old.inactive, now.inactive);
}

void compareExceptions(const Rule& old, const Rule& now, Details& details) {
  const auto labelOf = [](const RuleException& exception) {
    return concat("from ", exception.from.label(), " to ", exception.to.label());
  };
  for (const RuleException& exception : now.exceptions) {
    if (std::ranges::count(old.exceptions, labelOf(exception), labelOf) != 0) continue;
    details.push_back(
        concat("the rule '", now.name, "' has a new exception, ", labelOf(exception)));
  }
}

void compareValues(std::string_view owner, const RuleValues& old, const RuleValues& now,
                   Details& details) {
  const auto valueIn = [](const RuleValues& values, const std::string& key) {
    const auto found = values.find(key);
    return found == values.end() ? std::string("nothing") : found->second;
  };
  RuleValues both = old;
  both.insert(now.begin(), now.end());
  for (const auto& [key, ignored] : both) {
    const std::string before = valueIn(old, key);
    const std::string after = valueIn(now, key);
    if (before == after) continue;
    details.push_back(concat('\'', key, '\'', owner.empty() ? "" : " of ", owner, " goes from ",
                             before, " to ", after));
  }
}

void compareChecks(const Rules& old, const Rules& now, Details& details) {
  for (const RuleSummary& check : old.summaries()) {
    if (!check.builtIn || check.severity == Severity::Off ||
        now.severityOf(check.name) == Severity::Off) {
      continue;
    }
    compareValues(concat("the check '", check.name, '\''), valuesOfCheck(old, check.name),
                  valuesOfCheck(now, check.name), details);
  }
}

Details compareRules(const Rules& old, const Rules& now) {
  Details details;
  compareSeverities(old, now, details);
  for (const Rule& rule : now.rules) {
    const Rule* before = old.findRule(rule.name);
    if (before == nullptr) continue;
    compareValues(concat("the rule '", rule.name, '\''), valuesOfRule(*before), valuesOfRule(rule),
                  details);
    compareExceptions(*before, rule, details);
  }
  compareChecks(old, now, details);
  compareValues("", valuesOfSettings(old), valuesOfSettings(now), details);
  for (const SetTerm& term : old.exclude.terms) {
    if (term.negated && std::ranges::count(now.exclude.terms, term.text, &SetTerm::text) == 0) {
      details.push_back(concat("'exclude' no longer has !", term.text));
    }
  }
  for (const SetTerm& term : now.exclude.terms) {
    const auto isSame = [&](const SetTerm& other) {
      return !other.negated && other.text == term.text;
    };
    if (term.negated || std::ranges::any_of(old.exclude.terms, isSame)) continue;
    details.push_back(concat(term.text, " is now excluded"));
  }
  for (const Layer& before : old.layers) {
    const Layer* after = now.findLayer(before.name);
    if (after != nullptr && after->files.label() == before.files.label()) continue;
    details.push_back(concat("the layer '", before.name, "' is ",
                             after == nullptr ? "removed" : concat("now ", after->files.label())));
  }
  return details;
}

bool isSourceOf(const Rules& rules, const FileChange& change) {
  return std::ranges::count(rules.sources, change.path()) != 0;
}

std::set<std::string> baselineEntriesIn(const Overlays& side, const std::string& path) {
  constexpr std::size_t kLargest = 512 * kMebibyte;
  std::set<std::string> lines;
  try {
    for (const BaselineEntry& entry : parseBaseline(side.read(path, kLargest).value_or(""), path)) {
      lines.insert(spell(entry));
    }
  } catch (const Error&) {
    return {};  // A baseline that cannot be read hides nothing.
  }
  return lines;
}

Details compareBaselines(const Overlays& base, const std::string& path) {
  const std::set<std::string> old = baselineEntriesIn(base, path);
  const std::set<std::string> now = baselineEntriesIn({}, path);
  const auto kept = static_cast<std::size_t>(
      std::ranges::count_if(now, [&](const std::string& line) { return old.contains(line); }));
  Details details;
  if (now.size() != kept)
    details.push_back(counted(now.size() - kept, "entry is added", "entries are added"));
  if (old.size() != kept)
    details.push_back(counted(old.size() - kept, "entry is removed", "entries are removed"));
  return details;
}

}  // namespace

std::optional<Rules> changedRulesOfBase(std::span<const FileChange> changes, const Overlays& base,
                                        const Rules& rules, const std::string& root) {
  // A part that the branch has deleted is no source of its rules.
  const auto mayChangeRules = [&](const FileChange& change) {
    return isSourceOf(rules, change) ||
           (change.after.empty() && extensionOf(change.before).starts_with(".y"));
  };
  if (rules.path.empty() || std::ranges::none_of(changes, mayChangeRules) ||
      base.typeOf(rules.path) != FileType::Regular) {
    return std::nullopt;
  }
  try {
    return loadRules(rules.path, base, root);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<SettingChange> findSettingChanges(std::span<const FileChange> changes,
                                              const Overlays& base, const std::optional<Rules>& old,
                                              const Rules& rules, const std::string& baseline) {
  std::vector<SettingChange> settings;
  for (const FileChange& change : changes) {
    if (isSourceOf(rules, change) || (old && isSourceOf(*old, change))) {
      settings.push_back({SettingChange::Kind::Rules, change});
    } else if (change.path() == baseline) {
      settings.push_back({SettingChange::Kind::Baseline, change, compareBaselines(base, baseline)});
    } else if (isBuildFile(change.path())) {
      settings.push_back({SettingChange::Kind::Build, change});
    }
  }
  std::ranges::sort(settings, {}, [&](const SettingChange& setting) {
    return std::tuple(setting.kind, setting.file.path() != rules.path, setting.file.path());
  });
  if (old && !settings.empty() && settings.front().kind == SettingChange::Kind::Rules) {
    settings.front().details = compareRules(*old, rules);
  }
  return settings;
}

std::string describe(const SettingChange& change, std::string_view root) {
  return concat(pathFrom(root, change.file.path()), " is ", change.file.kindName(),
                change.details.empty() ? "" : ": ", join(change.details, "; "));
}

}  // namespace layerlint::diff
