#include "config/check_reader.h"

#include <algorithm>

#include "config/guard_pattern.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::string pathText(ValueReader& reader, const YamlNode& node, std::string_view what) {
  std::string path = reader.text(node, what);
  std::ranges::replace(path, '\\', '/');
  return path;
}

// Each of these reads one type of value. `what` is the key in quotes, for messages.

Words readFlagValue(ValueReader& reader, const YamlNode& node, std::string_view what) {
  return {reader.flag(node, what) ? "true" : "false"};
}

/// Files that exist, written from the folder of the rules file. The result is absolute.
Words readFilesValue(ValueReader& reader, const YamlNode& node, std::string_view what) {
  Words paths;
  for (const YamlNode& item : node.oneOrMany()) {
    const std::string written = pathText(reader, item, what);
    if (written.empty()) continue;
    paths.push_back(resolvedPath(joinPath(parentPath(reader.locate(item).path), written)));
    if (isRegularFile(paths.back())) continue;
    reader.reportError(
        item, concat("there is no file ", paths.back(), "; write its path from this rules file"));
  }
  return paths;
}

/// Folders, written from the root. The root itself gives an empty text.
Words readFoldersValue(ValueReader& reader, const YamlNode& node, std::string_view what) {
  Words folders;
  for (const YamlNode& item : node.oneOrMany()) {
    const std::string folder = normalPath(pathText(reader, item, what));
    if (isAbsolutePath(folder) || isWithin(folder, "..")) {
      reader.reportError(item, concat(what, " must be a folder of the project; write its path ",
                                      "from the root, such as src"));
    }
    folders.push_back(folder == "." ? "" : folder);
  }
  return folders;
}

Words readFormValue(ValueReader& reader, const YamlNode& node, std::string_view what) {
  const Words forms = {"any", "quoted", "angled"};
  return {forms[reader.choice(node, what, forms)]};
}

Words readPatternValue(ValueReader& reader, const YamlNode& node, std::string_view what) {
  if (!node.isScalar()) {
    reader.reportError(node, concat(what, " must be one text in quotes, such as \"ACME_{PATH}\""));
    return {""};
  }
  const std::string pattern = reader.text(node, what);
  if (std::string problem = problemInGuardPattern(pattern); !problem.empty() && !pattern.empty()) {
    reader.reportError(node, std::move(problem));
  }
  return {pattern};
}

struct CheckKey {
  std::string_view check;
  std::string_view key;
  Words (*read)(ValueReader&, const YamlNode&, std::string_view what);  ///< Null for a set.
};

/// The keys that single checks have. Each is also in rules/layerlint.schema.json.
constexpr CheckKey kCheckKeys[] = {
    {"guard-name", "pattern", readPatternValue},     {"guard-name", "base", readFoldersValue},
    {"guard-name", "endif-comment", readFlagValue},  {"own-header-first", "after", nullptr},
    {"include-style", "project", readFormValue},     {"include-style", "outside", readFormValue},
    {"include-style", "base", readFoldersValue},     {"unused-include", "mappings", readFilesValue},
    {"missing-include", "mappings", readFilesValue},
};

}  // namespace

void requireKeys(ValueReader& reader, std::string_view check, const YamlNode& node,
                 const CheckSetting& setting) {
  if (setting.severity == Severity::Off) return;
  if (check == "guard-name" && !setting.keys.contains("pattern")) {
    reader.reportError(node,
                       "guard-name needs a pattern; write {severity: error, pattern: "
                       "\"ACME_{PATH}\", base: src}, or 'pattern: pragma-once'");
  } else if (check == "include-style" && setting.keys.empty()) {
    reader.reportError(node,
                       "include-style needs 'project', 'outside' or 'base'; write, for one, "
                       "{severity: error, project: quoted}");
  }
}

Words ownKeysOf(std::string_view check) {
  Words keys;
  for (const CheckKey& key : kCheckKeys) {
    if (key.check == check) keys.emplace_back(key.key);
  }
  return keys;
}

CheckSetting readCheck(ValueReader& reader, std::string_view check, const YamlNode& node,
                       const Rules& inherited) {
  CheckSetting setting;
  if (const auto old = inherited.checks.find(check); old != inherited.checks.end()) {
    setting.keys = old->second.keys;
  }
  if (!node.isMap()) {
    setting.severity = reader.severity(node);
    requireKeys(reader, check, node, setting);
    return setting;
  }
  Words keys = ownKeysOf(check);
  keys.insert(keys.begin(), {"severity", "files"});
  reader.hasKeys(node, "a check", {}, keys);
  const YamlNode* severity = node.find("severity");
  // Giving a check any key implies that the check should run.
  setting.severity = severity != nullptr ? reader.severity(*severity)
                                         : std::max(inherited.severityOf(check), Severity::Warning);
  if (const YamlNode* files = node.find("files")) setting.files = reader.set(*files);
  for (const CheckKey& key : kCheckKeys) {
    const YamlNode* value = key.check == check ? node.find(key.key) : nullptr;
    if (value == nullptr) continue;
    CheckValue read = {.location = reader.locate(*value),
                       .areFolders = key.read == readFoldersValue};
    if (key.read != nullptr) {
      read.items = key.read(reader, *value, concat('\'', key.key, '\''));
    } else {
      read.set = reader.set(*value, ValueReader::Empty::Allowed);
    }
    setting.keys[std::string(key.key)] = std::move(read);
  }
  requireKeys(reader, check, node, setting);
  return setting;
}

}  // namespace layerlint
