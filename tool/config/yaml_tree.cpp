#include "config/yaml_tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>

#include "support/error.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;

Position positionOf(const YAML::Mark& mark) {
  return {static_cast<std::uint32_t>(std::max(mark.line, 0)) + 1,
          static_cast<std::uint32_t>(std::max(mark.column, 0)) + 1};
}

/// Puts the entries of `<<: *anchor` in its place, but for the keys that the map has itself.
void expandMergeKey(YamlNode& map) {
  const auto key = std::ranges::find(map.keys, "<<", &YamlNode::text);
  if (key == map.keys.end()) return;
  const auto value = map.items.begin() + (key - map.keys.begin());
  std::vector<YamlNode> sources = value->isList() ? value->items : std::vector{*value};
  if (!std::ranges::all_of(sources, &YamlNode::isMap)) return;
  map.items.erase(value);
  map.keys.erase(key);
  std::set<std::string> known;
  for (const YamlNode& own : map.keys) known.insert(own.text);
  for (YamlNode& source : sources) {
    for (std::size_t entry = 0; entry < source.keys.size(); ++entry) {
      if (!known.insert(source.keys[entry].text).second) continue;
      map.keys.push_back(std::move(source.keys[entry]));
      map.items.push_back(std::move(source.items[entry]));
    }
  }
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const std::string& path) : path_(path) {}

  YamlNode takeRoot() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp finds an endless run of empty documents in some broken files.
    if (++documents_ > 2) failOnSecondDocument(positionOf(mark));
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.position = positionOf(mark)}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      fail(positionOf(mark), "this alias lies inside its own anchor; write the value out");
    }
    charge(found->second, open_.size(), positionOf(mark));
    attach(found->second);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    refuseTag(mark, tag);
    add({YamlNode::Kind::Scalar, positionOf(mark), value}, anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::List, mark, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::Map, mark, tag, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  [[noreturn]] void fail(Position position, std::string message) const {
    throw Error({path_, position}, std::move(message));
  }

  [[noreturn]] void failOnSecondDocument(Position position) const {
    fail(position, "a second YAML document starts here; remove the '---' or mend the indentation");
  }

  static void refuseTag(const YAML::Mark& mark, const std::string& tag) {
    if (tag.size() > 1 && tag.starts_with('!')) throw YAML::ParserException(mark, "unknown tag");
  }

  void charge(const YamlNode& node, std::size_t depth, Position position) {
    if (depth > kMaxYamlDepth) {
      fail(position, concat("this is nested more than ", kMaxYamlDepth, " deep; flatten it"));
    }
    bytes_ += node.text.size();
    if (++values_ > kMaxYamlValues || bytes_ > kMaxYamlText) {
      fail(position, concat("with its aliases expanded, the file has more than ",
                            counted(kMaxYamlValues, "value"), " or ", kMaxYamlText >> 20,
                            " MiB of text; name a layer instead of repeating its globs"));
    }
    for (const YamlNode& key : node.keys) charge(key, depth + 1, position);
    for (const YamlNode& item : node.items) charge(item, depth + 1, position);
  }

  void open(YamlNode::Kind kind, const YAML::Mark& mark, const std::string& tag,
            YAML::anchor_t anchor) {
    refuseTag(mark, tag);
    YamlNode node = {kind, positionOf(mark)};
    charge(node, open_.size(), node.position);
    open_.emplace_back(std::move(node), anchor);
  }

  void close() {
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    node.items.resize(std::max(node.items.size(), node.keys.size()));
    expandMergeKey(node);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    attach(std::move(node));
  }

  void add(YamlNode node, YAML::anchor_t anchor) {
    charge(node, open_.size(), node.position);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    attach(std::move(node));
  }

  void attach(YamlNode node) {
    if (open_.empty()) {
      if (node.kind == YamlNode::Kind::Null) return;
      if (root_.kind != YamlNode::Kind::Null) failOnSecondDocument(node.position);
      root_ = std::move(node);
      return;
    }
    YamlNode& parent = open_.back().first;
    const bool isKey = parent.isMap() && parent.keys.size() == parent.items.size();
    // yaml-cpp places a missing value at the token after it, which is often on another line.
    if (parent.isMap() && !isKey && node.kind == YamlNode::Kind::Null) {
      node.position = parent.keys.back().position;
    }
    (isKey ? parent.keys : parent.items).push_back(std::move(node));
  }

  const std::string& path_;
  YamlNode root_ = {.position = {1, 1}};
  std::vector<std::pair<YamlNode, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
  int documents_ = 0;
};

std::string withPlainLineEnds(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    plain += text[at] == '\r' ? '\n' : text[at];
  }
  return plain;
}

/// yaml-cpp misreads these or stumbles over them much later.
void refuseStrayCharacters(const std::vector<std::string_view>& lines, const std::string& path) {
  for (std::uint32_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    const auto fail = [&](std::size_t at, std::string message) {
      throw Error({path, {index + 1, static_cast<std::uint32_t>(at) + 1}}, std::move(message));
    };
    if (const std::size_t at = line.find('\0'); at != kAbsent) {
      fail(at, "this is not text; save the rules file as UTF-8");
    }
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == kAbsent || line[start] == '#') continue;
    if (line.find('\t') < start) {
      fail(line.find('\t'), "YAML does not allow a tab as indentation; type spaces instead");
    }
    if (line.starts_with("```")) fail(0, "this is a Markdown fence, not YAML; remove the line");
    if (const std::size_t at = line.find(":\xC2\xA0"); at != kAbsent && at == line.find(':')) {
      fail(at + 1, "this is a no-break space; type a plain space after the colon instead");
    }
    if (line.substr(start).starts_with("\xC2\xA0")) {
      fail(start,
           "this is a no-break space, which YAML does not take as indentation; type spaces "
           "instead");
    }
  }
}

/// The end of the unquoted word at `start`, which may hold braces.
std::size_t wordEnd(std::string_view line, std::size_t start) {
  int depth = 0;
  for (std::size_t at = start; at < line.size(); ++at) {
    const char character = line[at];
    if (character == ' ' || (depth == 0 && std::string_view(",]}").find(character) != kAbsent)) {
      return at;
    }
    depth += static_cast<int>(character == '{') - static_cast<int>(character == '}');
  }
  return line.size();
}

/// Why YAML cannot take `word` as it stands; empty if it can.
std::string_view whyQuotesAreNeeded(std::string_view word, bool inBrackets) {
  const bool isGlob = word.find_first_of("/*.", 1) != kAbsent;
  if (word.starts_with('*') && isGlob) return "YAML reads a leading * as an alias";
  if (word.starts_with('!') && !word.starts_with("!!")) return "YAML reads a leading ! as a tag";
  if (word.find('{') != kAbsent && isGlob && (inBrackets || word.starts_with('{'))) {
    return "YAML reads its { as the start of a map";
  }
  return {};
}

/// Finds the glob on a line that YAML stumbled over, if that is the cause.
std::optional<Remark> findUnquotedGlob(std::string_view line, Location location) {
  bool inBrackets = false;
  for (std::size_t at = 0; at < line.size() && line[at] != '#'; ++at) {
    if (line[at] == '"' || line[at] == '\'') {
      const std::size_t close = std::min(line.find(line[at], at + 1), line.size());
      if (line[at] == '"' && line.substr(at, close - at).find('\\') != kAbsent) {
        return Remark{location, "YAML reads \\ in double quotes as an escape; type / instead"};
      }
      at = close;
      continue;
    }
    const std::string_view word = line.substr(at, wordEnd(line, at) - at);
    if (line[at] == '[' || (line[at] == '{' && (word.ends_with(':') || word.size() == 1))) {
      inBrackets = true;
    } else if (const auto why = whyQuotesAreNeeded(word, inBrackets); !why.empty()) {
      location.position.column = static_cast<std::uint32_t>(at) + 1;
      return Remark{location, concat(why, "; type \"", word, "\" with the quotes instead")};
    } else if (!word.empty()) {
      at += word.size() - 1;
    }
  }
  return std::nullopt;
}

}  // namespace

const YamlNode* YamlNode::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &YamlNode::text);
  return found == keys.end() ? nullptr : &items[found - keys.begin()];
}

YamlNode parseYaml(std::string text, const std::string& path) {
  text = withPlainLineEnds(withoutByteOrderMark(std::move(text)));
  const std::vector<std::string_view> lines = split(text, '\n');
  refuseStrayCharacters(lines, path);
  TreeBuilder builder(path);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& exception) {
    const Location location = {path, positionOf(exception.mark)};
    if (location.position.line <= lines.size()) {
      if (auto remark = findUnquotedGlob(lines[location.position.line - 1], location)) {
        throw Error(remark->location, remark->message);
      }
    }
    throw Error(location, concat("this is not valid YAML: ", exception.msg,
                                 "; check the indentation and the brackets, and put globs and text "
                                 "that holds ': ' in quotes"));
  }
  return builder.takeRoot();
}

}  // namespace layerlint
