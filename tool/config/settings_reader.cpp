#include "config/settings_reader.h"

#include <algorithm>

#include "support/macro_option.h"
#include "support/text.h"

namespace layerlint {
namespace {

Words settingPaths(ValueReader& reader, const YamlNode& node, std::string_view what) {
  Words paths;
  for (const YamlNode& item : node.oneOrMany()) {
    std::ranges::replace(paths.emplace_back(reader.text(item, what)), '\\', '/');
  }
  return paths;
}

Words readDoxygenSetting(ValueReader& reader, const YamlNode& node) {
  // A YAML 1.1 tool makes `false` of `off`.
  const std::string word = lowerCase(node.text);
  if (word == "off" || word == "false") return {"off"};
  if (word == "run") return {"run"};
  Words values = settingPaths(reader, node, "'doxygen'");
  const auto isMode = [](const std::string& value) { return value == "run" || value == "off"; };
  if (values.size() > 1 && std::ranges::any_of(values, isMode)) {
    reader.reportError(node, "'run' and 'off' do not go with another value; keep one");
  }
  return values;
}

void readNoBuild(ValueReader& reader, const YamlNode& node, RuleSettings& settings) {
  settings.noBuild.emplace();
  if (node.kind == YamlNode::Kind::Null) return;
  if (node.isScalar()) {
    if (!reader.flag(node, "'no-build', unless it is a map,")) settings.noBuild.reset();
    return;
  }
  if (!reader.hasKeys(node, "'no-build'", {}, {"include", "define"})) return;
  if (const YamlNode* folders = node.findGiven("include")) {
    settings.noBuild->includeFolders = settingPaths(reader, *folders, "an include folder");
  }
  const YamlNode* macros = node.findGiven("define");
  if (macros == nullptr) return;
  for (const YamlNode& item : macros->oneOrMany()) {
    if (!item.isScalar() || !isMacroOption(item.text)) {
      reader.reportError(item, "write each macro as NAME or NAME=value");
    }
    settings.noBuild->macros.push_back(item.text);
  }
}

}  // namespace

void readSettings(ValueReader& reader, const YamlNode& node, RuleSettings& settings) {
  if (!reader.hasKeys(node, "'settings'", {}, {"build", "baseline", "doxygen", "no-build"})) return;
  const YamlNode* builds = node.findGiven("build");
  const YamlNode* noBuild = node.find("no-build");
  // Each of these two takes the place of the other.
  if (builds != nullptr || noBuild != nullptr) {
    settings.builds.clear();
    settings.noBuild.reset();
  }
  if (builds != nullptr) {
    settings.builds = settingPaths(reader, *builds, "a build folder");
    settings.buildsLocation = reader.locate(*builds);
  }
  if (noBuild != nullptr) readNoBuild(reader, *noBuild, settings);
  if (const YamlNode* baseline = node.findGiven("baseline")) {
    settings.baseline = reader.text(*baseline, "'baseline'");
    std::ranges::replace(settings.baseline, '\\', '/');
  }
  if (const YamlNode* doxygen = node.findGiven("doxygen")) {
    settings.doxygen = readDoxygenSetting(reader, *doxygen);
  }
}

}  // namespace layerlint
