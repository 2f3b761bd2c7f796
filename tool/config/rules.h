#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "config/builtin_checks.h"
#include "config/set_expression.h"
#include "config/settings.h"
#include "config/severity.h"
#include "support/files.h"

namespace layerlint {

struct Layer {
  std::string name;
  SetExpression files;
  bool inherited = false;  ///< The layer comes from `extends`.
};

struct ForbidRule {
  SetExpression from;
  SetExpression to;
  SetExpression unlessThrough;
  bool direct = false;
};

struct AllowRule {
  SetExpression from;
  SetExpression to;
};

struct OrderRule {
  struct Tier {
    std::vector<SetExpression> sets;
    bool independent = false;  ///< Written as a list: its sets and captured names are siblings.
  };

  std::vector<Tier> tiers;  ///< Highest first.
};

struct IndependentRule {
  std::vector<SetExpression> sets;
};

struct PrivateRule {
  SetExpression files;
  SetExpression visibleTo;
};

struct AcyclicRule {
  enum class By : std::uint8_t { File, Folder, Layer, Component };

  std::vector<SetExpression> sets;  ///< Exactly one, unless `by` is Layer.
  By by = By::File;
  std::vector<SetExpression> together;  ///< Each is one component.
  SetExpression apart;                  ///< Each of its files is a component.
};

struct BudgetRule {
  SetExpression files;
  std::uint64_t headers = 0;
};

struct RequireRule {
  SetExpression files;
  SetExpression include;
  bool first = false;
  bool direct = true;
};

struct RuleException {
  SetExpression from;
  SetExpression to;
  std::string reason;
  Location location;
};

/// Drops its first argument, so that a macro can put a comma before each of the others.
template <typename Ignored, typename... Types>
using VariantOfRest = std::variant<Types...>;

struct Rule {
  using Kind = VariantOfRest<void
#define RULE_KIND(KEY, TYPE, READER) , TYPE
#include "config/rule_kinds.def"
                             >;

  std::string name;
  Kind kind;
  std::string reason;
  Severity severity = Severity::Error;
  std::vector<RuleException> exceptions;
  Location location;
  /// The rule also forbids using a function or variable that is defined on the forbidden side.
  bool symbols = false;

  bool judgesSymbols() const { return symbols && severity != Severity::Off; }
};

/// The value of a key that one check has. config/check_reader.cpp has the table of these keys.
struct CheckValue {
  std::vector<std::string> items;  ///< A list's items, or the one value. Empty if it is not given.
  Location location;
  bool areFolders = false;           ///< The items are folders of the project, from its root.
  std::optional<SetExpression> set;  ///< In place of items, if the key takes a set.

  std::string_view text() const { return items.empty() ? std::string_view() : items.front(); }
  bool isTrue() const { return text() == "true"; }
};

struct CheckSetting {
  struct Scope {
    Severity severity = Severity::Off;
    std::optional<SetExpression> files;
  };

  Severity severity = Severity::Off;
  std::optional<SetExpression> files;  ///< The only files that the check reports on.
  std::map<std::string, CheckValue, std::less<>> keys;
  /// Empty unless a part names the check. Then the first is what the top file says, `severity` and
  /// `files` cover all of them, and a file gets the highest severity of those that hold it.
  std::vector<Scope> scopes;
};

/// An entry of `owners`.
struct Owner {
  std::string target;
  SetExpression files;  ///< Only globs.
  Location location;
};

/// A rule or a built-in check, for formats that list them.
struct RuleSummary {
  std::string name;
  std::string description;  ///< A rule's reason, which may be empty, or what a check finds.
  Severity severity = Severity::Off;
  bool builtIn = false;
};

/// A rules file, with all that it extends. Default-constructed, it is that of `version: 1` alone.
struct Rules {
  std::string path;                  ///< Absolute and real.
  std::vector<std::string> sources;  ///< `path`, every file that it extends, and the parts.
  std::vector<std::string> packs;    ///< Those of `sources` that come with layerlint.
  RuleSettings settings;
  SetExpression parts;
  std::vector<Owner> owners;
  SetExpression exclude;
  std::vector<Layer> layers;
  std::vector<Rule> rules;
  Severity inactive = Severity::Warning;
  std::map<std::string, CheckSetting, std::less<>> checks;  ///< The checks that a rules file names.

  /// Of a built-in check.
  Severity severityOf(std::string_view check) const;
  /// Of one of a check's own keys.
  const CheckValue& valueOf(std::string_view check, std::string_view key) const;
  /// The names of the built-in checks that are on and have the property.
  std::vector<std::string> enabledChecks(bool BuiltinCheck::* property) const;
  /// Whether a check or a rule that is on reads Graph::symbols.
  bool needsSymbols() const;
  /// Whether a rule does. It needs the definitions of every source, excluded ones too.
  bool hasSymbolRules() const;

  /// Null if there is none of that name.
  const Layer* findLayer(std::string_view name) const;
  const Rule* findRule(std::string_view name) const;

  /// Every rule and then every built-in check, also those that are off.
  std::vector<RuleSummary> summaries() const;
};

/// `root` is where `parts` start: by default, the file's folder. Throws Error with every problem
/// found, each with its location.
Rules loadRules(const std::string& path, const Overlays& overlays = {},
                const std::string& root = {});

/// Reads only `settings` and `parts`, and opens no part. Throws Error for a mistake in those two.
Rules loadSettings(const std::string& path);

/// The packs that `extends` can name, sorted.
std::vector<std::string> packNames();

}  // namespace layerlint
