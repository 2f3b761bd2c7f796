#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <unordered_map>

#include "config/check_reader.h"
#include "config/parts.h"
#include "config/rule_reader.h"
#include "config/rules.h"
#include "config/settings_reader.h"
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
constexpr std::size_t kMostReported = 100;
constexpr std::string_view kPackExtension = ".yaml";

template <typename Item>
void add(std::vector<Item>& items, Item item, const Location& location) {
  if (items.size() >= kMaxLayersOrRules) {
    throw Error(location, concat("there are more than ", counted(kMaxLayersOrRules, "layer"),
                                 " or rules; let a capture such as {name} stand for many"));
  }
  items.push_back(std::move(item));
}

/// Replaces the item of the same name, or adds it.
template <typename Item>
void put(std::vector<Item>& items, Item item, const Location& location) {
  const auto found = std::ranges::find(items, item.name, &Item::name);
  if (found == items.end()) return add(items, std::move(item), location);
  *found = std::move(item);
}

class Loader {
 public:
  enum class Reads { All, Settings };

  Loader(const Overlays& overlays, Reads reads) : overlays_(overlays), reads_(reads) {}

  Rules load(const std::string& path, const std::string& root) {
    rules_.path = resolvedPath(path);
    readFileAt(rules_.path);
    if (reads_ == Reads::All) {
      readParts(root.empty() ? std::string(parentPath(rules_.path)) : root);
      if (complete_) checkLayerUses();
    }
    if (state_.problems.empty()) {
      for (const Layer& layer : rules_.layers) nestingOf(layer);
    }
    if (state_.problems.empty()) return std::move(rules_);
    std::ranges::sort(state_.problems);
    state_.problems.erase(std::ranges::unique(state_.problems).begin(), state_.problems.end());
    throw Error(state_.problems);
  }

 private:
  using Places = std::unordered_map<std::string, Location>;

  YamlNode parseFileAt(const std::string& path) {
    rules_.sources.push_back(path);
    const auto overlay = overlays_.find(path);
    return parseYaml(overlay != overlays_.end() ? overlay->second
                                                : readFile(path, "the rules file", kMaxFileSize),
                     path);
  }

  void readFileAt(const std::string& path) {
    const YamlNode root = parseFileAt(path);
    ValueReader reader(path, state_);
    if (!readVersion(reader, root)) return;
    reader.hasKeys(root, "the rules file", {"version"},
                   {"extends", "exclude", "layers", "rules", "inactive", "checks", "settings",
                    "parts", "owners"});
    extending_.push_back(path);
    if (const YamlNode* node = root.findGiven("extends")) {
      for (const YamlNode& item : node->oneOrMany()) extend(reader, item);
    }
    extending_.pop_back();
    if (const YamlNode* node = root.findGiven("settings")) {
      readSettings(reader, *node, rules_.settings);
    }
    if (const YamlNode* node = root.findGiven("parts")) {
      append(globs(reader, *node, "'parts'"), rules_.parts);
    }
    if (reads_ == Reads::Settings) return;
    if (const YamlNode* node = root.findGiven("owners")) readOwners(reader, *node);
    if (const YamlNode* node = root.findGiven("exclude")) {
      append(reader.set(*node, ValueReader::Empty::Allowed), rules_.exclude);
    }
    if (const YamlNode* node = root.findGiven("layers")) readLayers(reader, *node);
    if (const YamlNode* node = root.findGiven("rules")) readRules(reader, *node);
    if (const YamlNode* node = root.find("inactive")) rules_.inactive = reader.severity(*node);
    if (const YamlNode* node = root.findGiven("checks")) readChecks(reader, *node);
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
    } else if (isPack && !isFolder(dataPath("rules"))) {
      problem = concat("the packs are not in '", dataPath("rules"),
                       "'; install layerlint again, and keep its folders bin and share together");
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

  static void append(const SetExpression& more, SetExpression& set) {
    set.terms.insert(set.terms.end(), more.terms.begin(), more.terms.end());
    set.location = more.location;
    set.optional = more.optional;
  }

  /// A set that is needed before layers and targets have files.
  SetExpression globs(ValueReader& reader, const YamlNode& node, std::string_view what) {
    const std::size_t uses = state_.layerUses.size();
    SetExpression set = reader.set(node, ValueReader::Empty::Allowed);
    state_.layerUses.resize(uses);
    for (const SetTerm& term : set.terms) {
      if (term.kind == SetTerm::Kind::Path) continue;
      state_.problems.push_back(
          {term.location, concat(what, " takes only paths and globs, and '", term.text,
                                 "' is neither; write ./", term.text, " for a file or folder")});
    }
    return set;
  }

  void readOwners(ValueReader& reader, const YamlNode& node) {
    if (!reader.isMap(node, "'owners'")) return;
    for (std::size_t entry = 0; entry < node.keys.size(); ++entry) {
      const YamlNode& key = node.keys[entry];
      std::string target = reader.text(key, "a target's name");
      if (target.starts_with("target:")) target.erase(0, target.find(':') + 1);
      rules_.owners.push_back(
          {target, globs(reader, node.items[entry], "'owners'"), reader.locate(key)});
    }
  }

  void readParts(const std::string& root) {
    if (rules_.parts.terms.empty()) return;
    for (const Layer& layer : rules_.layers) layerPlaces_[layer.name] = layer.files.location;
    for (const Rule& rule : rules_.rules) rulePlaces_[rule.name] = rule.location;
    root_ = root;
    const std::set<std::string> extended(rules_.sources.begin(), rules_.sources.end());
    for (const std::string& name : findParts(rules_.parts, root, overlays_, state_)) {
      const std::string path = resolvedPath(joinPath(root, name));
      if (extended.contains(path)) continue;
      parts_.insert(path);
      try {
        readPart(path, std::string(parentPath(name)));
      } catch (const Error& error) {
        // One team's malformed file must not hide the mistakes in another's.
        if (state_.problems.size() + error.problems().size() >= kMostReported) throw;
        std::ranges::copy(error.problems(), std::back_inserter(state_.problems));
      }
    }
  }

  void readPart(const std::string& path, std::string folder) {
    const YamlNode root = parseFileAt(path);
    ValueReader reader(path, state_, std::move(folder));
    if (!readVersion(reader, root)) return;
    static const Words kTopKeys = {"extends", "exclude", "inactive", "settings", "parts", "owners"};
    Words keys = {"version", "layers", "rules", "checks"};
    for (const YamlNode& key : root.keys) {
      if (std::ranges::count(kTopKeys, key.text) == 0) continue;
      keys.push_back(key.text);
      reader.reportError(key, concat("a part can only add layers, rules and checks; move '",
                                     key.text, "' to ", fileName(rules_.path)));
    }
    reader.hasKeys(root, "a part", {}, keys);
    if (const YamlNode* node = root.findGiven("layers")) readLayers(reader, *node);
    if (const YamlNode* node = root.findGiven("rules")) readRules(reader, *node);
    if (const YamlNode* node = root.findGiven("checks")) readPartChecks(reader, *node, rules_);
  }

  /// Whether a part may give this name to a layer or a rule: no other file has.
  bool takeName(ValueReader& reader, const YamlNode& name, std::string_view what, Places& places) {
    const auto [first, isNew] =
        places.try_emplace(std::string(trim(name.text)), reader.locate(name));
    if (isNew) return true;
    const auto& [path, position, length] = first->second;
    reader.reportError(
        name, concat("the ", what, " '", name.text, "' is already in ", pathFrom(root_, path), ':',
                     position.line, ", and a part can only add; give this one another name"));
    return false;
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
      Layer layer = {name, reader.set(node.items[entry]), !extending_.empty()};
      if (!reader.partFolder()) {
        put(rules_.layers, std::move(layer), reader.locate(key));
      } else if (takeName(reader, key, "layer", layerPlaces_)) {
        add(rules_.layers, std::move(layer), reader.locate(key));
      }
    }
  }

  void readRules(ValueReader& reader, const YamlNode& node) {
    if (!node.isList()) {
      reader.reportError(node, "'rules' must be a list; start each rule with '- name:'");
      return;
    }
    std::map<std::string, std::uint32_t> lines;
    for (const YamlNode& item : node.items) {
      if (reader.partFolder()) {
        const YamlNode* name = item.find("name");
        if (name != nullptr && !takeName(reader, *name, "rule", rulePlaces_)) continue;
        std::optional<Rule> rule = readRule(reader, item, {});
        if (rule) add(rules_.rules, std::move(*rule), reader.locate(item));
        continue;
      }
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
    Words names;
    for (const Layer& layer : rules_.layers) {
      names.push_back(layer.name);
      layers_[layer.name] = &layer;
    }
    for (const SetTerm& use : state_.layerUses) {
      if (state_.problems.size() >= kMostReported) break;
      if (const auto layer = layers_.find(use.text); layer != layers_.end()) {
        // Otherwise a part could weaken another file's rule, by narrowing the layer.
        const std::string& home = layer->second->files.location.path;
        if (home == use.location.path || !parts_.contains(home)) continue;
        state_.problems.push_back(
            {use.location, concat("the layer '", use.text, "' is for ", pathFrom(root_, home),
                                  " alone; move it to ", fileName(rules_.path), " to share it")});
        continue;
      }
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
  Reads reads_;
  Rules rules_;
  std::string root_;
  std::set<std::string> parts_;
  Places layerPlaces_;  ///< By name. Kept only if there are parts.
  Places rulePlaces_;
  LoadState state_;
  Words extending_;       ///< The files whose `extends` is being read, outermost first.
  bool complete_ = true;  ///< Every layer that the files define is known.
  std::map<std::string_view, const Layer*> layers_;
  std::map<const Layer*, std::size_t> nestings_;
  std::set<const Layer*> defining_;
};

}  // namespace

Rules loadRules(const std::string& path, const Overlays& overlays, const std::string& root) {
  return Loader(overlays, Loader::Reads::All).load(path, root);
}

Rules loadSettings(const std::string& path) {
  return Loader({}, Loader::Reads::Settings).load(path, {});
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
