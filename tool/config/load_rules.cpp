#include <algorithm>
#include <map>
#include <set>

#include "config/check_reader.h"
#include "config/rule_reader.h"
#include "config/rules.h"
#include "config/value_reader.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMaxFileSize = kMebibyte;
constexpr std::size_t kMaxFiles = 64;
constexpr std::size_t kMaxLayersOrRules = 10'000;
constexpr std::size_t kMaxLayerNesting = 64;
constexpr std::string_view kPackExtension = ".yaml";

/// Replaces the item of the same name, or adds it.
template <typename Item>
void put(std::vector<Item>& items, Item item, const Location& location) {
  const auto found = std::ranges::find(items, item.name, &Item::name);
  if (found != items.end()) {
    *found = std::move(item);
  } else if (items.size() < kMaxLayersOrRules) {
    items.push_back(std::move(item));
  } else {
    throw Error(location, concat("there are more than ", counted(kMaxLayersOrRules, "layer"),
                                 " or rules; let a capture such as {name} stand for many"));
  }
}

/// A key with nothing after it, as when its entries are commented out, counts as absent.
const YamlNode* findSection(const YamlNode& root, std::string_view key) {
  const YamlNode* node = root.find(key);
  return node != nullptr && node->kind != YamlNode::Kind::Null ? node : nullptr;
}

class Loader {
 public:
  explicit Loader(const Overlays& overlays) : overlays_(overlays) {}

  Rules load(const std::string& path) {
    rules_.path = resolvedPath(path);
    readFileAt(rules_.path);
    if (complete_) checkLayerUses();
    if (state_.problems.empty()) {
      for (const Layer& layer : rules_.layers) nestingOf(layer);
    }
    if (state_.problems.empty()) return std::move(rules_);
    std::ranges::sort(state_.problems);
    state_.problems.erase(std::ranges::unique(state_.problems).begin(), state_.problems.end());
    throw Error(state_.problems);
  }

 private:
  void readFileAt(const std::string& path) {
    rules_.sources.push_back(path);
    const auto overlay = overlays_.find(path);
    const YamlNode root =
        parseYaml(overlay != overlays_.end() ? overlay->second
                                             : readFile(path, "the rules file", kMaxFileSize),
                  path);
    ValueReader reader(path, state_);
    if (!readVersion(reader, root)) return;
    reader.hasKeys(root, "the rules file", {"version"},
                   {"extends", "exclude", "layers", "rules", "inactive", "checks"});
    extending_.push_back(path);
    if (const YamlNode* node = findSection(root, "extends")) {
      for (const YamlNode& item : node->isList() ? node->items : std::vector{*node}) {
        extend(reader, item);
      }
    }
    extending_.pop_back();
    if (const YamlNode* node = findSection(root, "exclude")) readExclude(reader, *node);
    if (const YamlNode* node = findSection(root, "layers")) readLayers(reader, *node);
    if (const YamlNode* node = findSection(root, "rules")) readRules(reader, *node);
    if (const YamlNode* node = root.find("inactive")) rules_.inactive = reader.severity(*node);
    if (const YamlNode* node = findSection(root, "checks")) readChecks(reader, *node);
  }

  /// Whether the rest is worth reading.
  bool readVersion(ValueReader& reader, const YamlNode& root) {
    const YamlNode* version = root.find("version");
    if (!root.isMap()) {
      reader.reportError(root, "a rules file is a map of keys; start it with 'version: 1'");
    } else if (version != nullptr && version->text != "1") {
      reader.reportError(*version, concat("this layerlint reads 'version: 1', not '", version->text,
                                          "'; correct it, or install a newer layerlint"));
    } else {
      return true;
    }
    complete_ = false;
    return false;
  }

  void extend(ValueReader& reader, const YamlNode& node) {
    std::string name = reader.text(node, "an item of 'extends'");
    if (name.empty()) return;
    std::ranges::replace(name, '\\', '/');
    const bool isPack = name.find_first_of("/.") == std::string::npos;
    const std::string path =
        resolvedPath(isPack ? joinPath(dataPath("rules"), concat(name, kPackExtension))
                            : joinPath(parentPath(extending_.back()), name));
    std::string problem;
    if (const auto open = std::ranges::find(extending_, path); open != extending_.end()) {
      Words cycle;
      for (auto file = open; file != extending_.end(); ++file) cycle.emplace_back(fileName(*file));
      problem = concat("rules files extend each other: ", join(cycle, " -> "), " -> ",
                       fileName(path), "; remove one of them from 'extends'");
    } else if (!isRegularFile(path) && !overlays_.contains(path)) {
      problem = isPack ? concat("there is no pack '", name, '\'', suggestion(name, packNames()))
                       : concat("there is no rules file ", path,
                                "; write its path from the file that extends it");
    } else if (std::ranges::find(rules_.sources, path) != rules_.sources.end()) {
      return;  // Reading the file again would undo later overrides.
    } else if (rules_.sources.size() >= kMaxFiles) {
      problem = concat("more than ", kMaxFiles, " rules files are extended; merge some of them");
    } else {
      if (isPack) rules_.packs.push_back(path);
      readFileAt(path);
      return;
    }
    reader.reportError(node, problem);
    complete_ = false;
  }

  void readExclude(ValueReader& reader, const YamlNode& node) {
    const SetExpression set = reader.set(node, ValueReader::Empty::Allowed);
    rules_.exclude.terms.insert(rules_.exclude.terms.end(), set.terms.begin(), set.terms.end());
    rules_.exclude.location = set.location;
    rules_.exclude.optional = set.optional;
  }

  void readLayers(ValueReader& reader, const YamlNode& node) {
    if (!reader.isMap(node, "'layers'")) {
      complete_ = false;
      return;
    }
    for (std::size_t entry = 0; entry < node.keys.size(); ++entry) {
      const YamlNode& key = node.keys[entry];
      const std::string name = reader.text(key, "a layer's name");
      if (name.find_first_of("/*.<\\?{!:") != std::string::npos) {
        reader.reportError(key,
                           concat("the layer name '", name,
                                  "' would be read as a glob; leave out / \\ * ? . < { ! and :"));
      }
      put(rules_.layers, Layer{name, reader.set(node.items[entry]), !extending_.empty()},
          reader.locate(key));
    }
  }

  void readRules(ValueReader& reader, const YamlNode& node) {
    if (!node.isList()) {
      reader.reportError(node, "'rules' must be a list; start each rule with '- name:'");
      return;
    }
    std::map<std::string, std::uint32_t> lines;
    for (const YamlNode& item : node.items) {
      std::optional<Rule> rule = readRule(reader, item, rules_);
      if (!rule) continue;
      if (const auto [first, isNew] = lines.emplace(rule->name, item.position.line); !isNew) {
        reader.reportError(item, concat("repeated rule name '", rule->name, "', first on line ",
                                        first->second, "; rename one"));
      }
      put(rules_.rules, std::move(*rule), reader.locate(item));
    }
  }

  void readChecks(ValueReader& reader, const YamlNode& node) {
    Words names;
    for (const BuiltinCheck& check : builtinChecks()) names.emplace_back(check.name);
    if (!reader.hasKeys(node, "'checks'", {}, names)) return;
    for (std::size_t entry = 0; entry < node.keys.size(); ++entry) {
      const std::string& name = node.keys[entry].text;
      CheckSetting setting = readCheck(reader, name, node.items[entry], rules_);
      rules_.checks[name] = std::move(setting);
    }
  }

  void checkLayerUses() {
    constexpr std::size_t kMostReported = 100;
    Words names;
    for (const Layer& layer : rules_.layers) {
      names.push_back(layer.name);
      layers_[layer.name] = &layer;
    }
    for (const SetTerm& use : state_.layerUses) {
      if (layers_.contains(use.text) || state_.problems.size() >= kMostReported) continue;
      const std::string nearest = nearestSpelling(use.text, names);
      state_.problems.push_back(
          {use.location, concat("unknown layer '", use.text, "'; ",
                                nearest.empty() ? concat("define it under 'layers', or write ",
                                                         use.text, "/** for a folder")
                                                : concat("did you mean '", nearest, "'?"))});
    }
  }

  /// The depth to which a layer is defined by other layers. Throws Error on a cycle or past the
  /// limit.
  std::size_t nestingOf(const Layer& layer) {
    if (const auto known = nestings_.find(&layer); known != nestings_.end()) return known->second;
    std::size_t nesting = 0;
    defining_.insert(&layer);
    for (const SetTerm& term : layer.files.terms) {
      if (term.kind != SetTerm::Kind::Layer) continue;
      const Layer& part = *layers_.at(term.text);
      if (defining_.contains(&part)) {
        throw Error(term.location,
                    concat("the layer '", part.name, "' is defined by itself; write ", part.name,
                           "/** for a folder"));
      }
      if (defining_.size() <= kMaxLayerNesting) nesting = std::max(nesting, nestingOf(part) + 1);
      if (std::max(nesting, defining_.size()) > kMaxLayerNesting) {
        throw Error(term.location, concat("layers are built of layers more than ", kMaxLayerNesting,
                                          " deep; list the globs instead"));
      }
    }
    defining_.erase(&layer);
    return nestings_[&layer] = nesting;
  }

  const Overlays& overlays_;
  Rules rules_;
  LoadState state_;
  Words extending_;       ///< The files whose `extends` is being read, outermost first.
  bool complete_ = true;  ///< Every layer that the files define is known.
  std::map<std::string_view, const Layer*> layers_;
  std::map<const Layer*, std::size_t> nestings_;
  std::set<const Layer*> defining_;
};

}  // namespace

Rules loadRules(const std::string& path, const Overlays& overlays) {
  return Loader(overlays).load(path);
}

std::vector<std::string> packNames() {
  Words names;
  for (const FolderEntry& entry :
       listFolder(dataPath("rules")).value_or(std::vector<FolderEntry>())) {
    if (!entry.name.ends_with(kPackExtension)) continue;
    names.push_back(entry.name.substr(0, entry.name.size() - kPackExtension.size()));
  }
  return names;
}

}  // namespace layerlint
