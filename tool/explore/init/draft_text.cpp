#include <algorithm>

#include "explore/init/draft.h"
#include "explore/init/yaml_text.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

std::string renderSettings(const RuleSettings& settings) {
  std::string text;
  const auto add = [&](std::string_view key, const std::vector<std::string>& values) {
    if (!values.empty()) text += concat("  ", key, ": ", yamlSet(values), '\n');
  };
  add("build", settings.builds);
  if (settings.noBuild) {
    const auto& [folders, macros] = *settings.noBuild;
    text += folders.empty() && macros.empty() ? "  no-build: true\n" : "  no-build:\n";
    add("  include", folders);
    add("  define", macros);
  }
  add("doxygen", settings.doxygen);
  if (!settings.baseline.empty()) add("baseline", {settings.baseline});
  if (text.empty()) return {};
  return "\n# Defaults for the command line, the hook, the editor and CMake.\nsettings:\n" + text;
}

std::string renderExclude(const NamedFiles& vendored) {
  if (vendored.globs.empty()) return {};
  std::string text = "\n# Not ours: followed, never reported on.\nexclude:\n";
  const bool mayBeAbsent = std::ranges::count(vendored.reasons, kSubmoduleEvidence) != 0;
  if (mayBeAbsent) text += "  optional: true  # A submodule need not be checked out.\n  files:\n";
  for (std::size_t index = 0; index < vendored.globs.size(); ++index) {
    text += concat(mayBeAbsent ? "    - " : "  - ", yamlScalar(vendored.globs[index]), "  # ",
                   vendored.reasons[index], '\n');
  }
  return text;
}

std::string renderLayers(const Draft& draft) {
  std::string text =
      "\n# Named sets of files. Rename, merge and split them as you see fit.\nlayers:\n";
  for (const auto& tier : draft.tiers) {
    for (const Draft::Layer& layer : tier) {
      text += concat("  ", yamlScalar(layer.name), ": ", yamlSet(layer.terms), '\n');
    }
  }
  return text;
}

std::string renderExceptions(const Draft& draft) {
  if (draft.exceptions.empty()) return {};
  std::string text =
      "    except:  # What goes against the grain today. Delete each as you mend it.\n";
  for (const auto& [from, to] : draft.exceptions) {
    text += concat("      - {from: ", yamlScalar(from), ", to: ", yamlSet({to.begin(), to.end()}),
                   ", reason: legacy}\n");
  }
  return text;
}

std::string renderTier(const std::vector<Draft::Layer>& tier) {
  std::vector<std::string> names;
  names.reserve(tier.size());
  for (const Draft::Layer& layer : tier) names.push_back(layer.name);
  if (!tier.front().isFamily) return yamlSet(names);
  return concat('[', yamlSet(names),
                "]  # Each {name} is independent of the others, also a new one.");
}

std::string renderRules(const Draft& draft) {
  std::string text = "\nrules:\n";
  if (draft.tiers.size() > 1) {
    text +=
        "  - name: tiers\n    reason: a layer may use only the layers below it\n"
        "    order:  # Highest first. Layers that share a line are independent.\n";
    for (const auto& tier : draft.tiers) text += concat("      - ", renderTier(tier), '\n');
  } else if (draft.tiers.front().size() > 1 || draft.tiers.front().front().isFamily) {
    text += concat("  - name: apart\n    reason: these do not use each other\n    independent: ",
                   renderTier(draft.tiers.front()), '\n');
  } else {
    return "\n# With one layer there is nothing to order. Split it, and then write:\n"
           "# rules:\n#   - {name: tiers, order: [higher, lower]}\n";
  }
  return text + renderExceptions(draft);
}

std::string renderChecks(const Draft& draft) {
  std::string passed;
  std::string failed;
  for (const Draft::Check& check : draft.checks) {
    const std::string value = check.keys.empty()
                                  ? check.severity
                                  : concat("{severity: ", check.severity, ", ", check.keys, '}');
    const std::string count = concat("  # ", counted(check.findings, "finding"), " today\n");
    if (check.isTurnedOff) {
      passed += concat("  ", check.name, ": off", count);
    } else if (check.findings == 0) {
      passed += concat("  ", check.name, ": ", value, '\n');
    } else {
      failed += concat("  # ", check.name, ": ", value, count);
    }
  }
  if (draft.checks.empty()) return {};
  return concat("\n# Hygiene checks that the code passes",
                failed.empty() ? "" : ", and some to aim for", ".\n", passed.empty() ? "# " : "",
                "checks:\n", passed, failed);
}

}  // namespace

std::string renderDraft(const Draft& draft) {
  std::string text = "# The layers of this project, first proposed by 'layerlint init'.\n";
  text += "version: 1\n" + renderSettings(draft.settings) + renderExclude(draft.exclude);
  return text + renderLayers(draft) + renderRules(draft) + renderChecks(draft);
}

}  // namespace layerlint::explore
