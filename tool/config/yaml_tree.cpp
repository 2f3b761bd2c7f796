#include "config/yaml_tree.h"

#include <llvm/Support/JSON.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "config/yaml_events.h"
#include "config/yaml_hints.h"
#include "support/error.h"
#include "support/line_table.h"
#include "support/raw_bytes.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The text of a file, by lines.
class Source {
 public:
  /// `text` ends in "\n". The table leaves that out, so the end of the file is on its last line.
  Source(std::string_view text, const std::string& path)
      : lines_(text.substr(0, text.size() - 1)), path_(path) {}

  Position positionOf(std::size_t offset) const { return lines_.positionOf(offset); }

  std::string_view line(std::uint32_t number) const { return lines_.line(number); }

  Location locate(Position position) const { return {path_, position}; }

  [[noreturn]] void fail(Position position, std::string message) const {
    throw Error(locate(position), std::move(message));
  }

  /// Throws a syntax error, with the likely cause if the line shows one.
  [[noreturn]] void failAsInvalid(Position position, std::string_view problem) const {
    if (auto hint = hintForYamlLine(line(position.line), locate(position))) {
      throw Error(hint->location, hint->message);
    }
    fail(position, concat("this is not valid YAML: ", problem,
                          "; check the indentation, the quotes and the brackets, and put globs and "
                          "text that holds ': ' in quotes"));
  }

  /// The parser drops a line that starts with `%`, also where no directive may stand.
  void refuseDirectivesAfter(std::uint32_t first) const {
    for (std::uint32_t number = first + 1; number <= lines_.lineCount(); ++number) {
      if (line(number).starts_with('%')) failAsInvalid({number, 1}, "a line starts with '%'");
    }
  }

 private:
  LineTable lines_;
  const std::string& path_;
};

/// Replaces `<<: *anchor` with the anchor's entries, except for keys that the map already has.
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

bool isNull(const YamlEvent& scalar) {
  const std::string& text = scalar.text;
  return scalar.style == YamlEvent::Style::Plain && scalar.tag.empty() &&
         (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL");
}

/// "- item", "key: value" or "key:".
bool looksLikeEntry(std::string_view line) {
  const std::string_view word = line.substr(0, line.find(' '));
  return word == "-" || word.ends_with(':');
}

/// Whether the line is an entry that can follow a `reason`: a rule, an exception, or a key of a
/// rule, an exception or the file.
bool canFollowReason(std::string_view line) {
  constexpr std::string_view kKeys[] = {
      "version",  "settings", "parts",    "owners", "extends", "exclude",
      "layers",   "rules",    "inactive", "checks", "name",    "reason",
      "severity", "except",   "from",     "to",     "<<",
#define RULE_KIND(KEY, TYPE, READER) (KEY),
#include "config/rule_kinds.def"
  };
  if (line.starts_with('-')) {
    line = trim(line.substr(1));
    if (line.empty() || line.find_first_of("{&*#") == 0) return true;
  }
  std::string key(line.substr(0, line.find(':')));
  std::erase_if(key, [](char letter) { return letter == '"' || letter == '\''; });
  return line.find(':') != npos && std::ranges::count(kKeys, key) != 0;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(const Source& source) : source_(source) {}

  YamlNode takeRoot() { return std::move(root_); }

  void handle(YamlEvent event) {
    if (event.kind == YamlEvent::Kind::End) return close();
    // A value that is left out takes the place of its key, or of the item before it.
    if (event.begin) position_ = source_.positionOf(*event.begin);
    if (event.tag.size() > 1 && event.tag.starts_with('!')) {
      source_.failAsInvalid(position_, "unknown tag");
    }
    if (event.kind == YamlEvent::Kind::Alias) return addAlias(event.text);
    if (event.kind == YamlEvent::Kind::Scalar) return addScalar(std::move(event));
    const bool isList = event.kind == YamlEvent::Kind::ListStart;
    YamlNode node = {isList ? YamlNode::Kind::List : YamlNode::Kind::Map, position_};
    countAgainstLimits(node, open_.size(), position_);
    anchors_.erase(event.anchor);
    const bool isBlock = event.style == YamlEvent::Style::Block;
    open_.push_back({std::move(node), std::move(event.anchor), isBlock,
                     isBlock ? source_.positionOf(event.content).column : margin()});
  }

 private:
  struct Collection {
    YamlNode node;
    std::string anchor;
    bool isBlock;
    std::uint32_t margin;  ///< The column of the entries of the innermost block.
  };

  std::uint32_t margin() const { return open_.empty() ? 1 : open_.back().margin; }

  /// Whether the next node is the value of a key or a dash that is not in brackets.
  bool isValueOfBlock() const {
    if (open_.empty() || !open_.back().isBlock) return false;
    const YamlNode& parent = open_.back().node;
    return parent.isList() || parent.keys.size() > parent.items.size();
  }

  void countAgainstLimits(const YamlNode& node, std::size_t depth, Position position) {
    if (depth > kMaxYamlDepth) {
      source_.fail(position,
                   concat("this is nested more than ", kMaxYamlDepth, " deep; flatten it"));
    }
    bytes_ += node.text.size();
    if (++values_ > kMaxYamlValues || bytes_ > kMaxYamlText) {
      source_.fail(position, concat("with its aliases expanded, the file has more than ",
                                    counted(kMaxYamlValues, "value"), " or ", kMaxYamlText >> 20,
                                    " MiB of text; name a layer instead of repeating its globs"));
    }
    for (const YamlNode& key : node.keys) countAgainstLimits(key, depth + 1, position);
    for (const YamlNode& item : node.items) countAgainstLimits(item, depth + 1, position);
  }

  void addAlias(const std::string& name) {
    const auto found = anchors_.find(name);
    if (found != anchors_.end()) {
      countAgainstLimits(found->second, open_.size(), position_);
      return attach(found->second, {});
    }
    if (std::ranges::count(open_, name, &Collection::anchor) != 0) {
      source_.fail(position_, "this alias lies inside its own anchor; write the value out");
    }
    source_.failAsInvalid(position_, concat("there is no anchor '", name, '\''));
  }

  void addScalar(YamlEvent event) {
    if (event.style == YamlEvent::Style::Quoted) refuseSwallowedEntries(event);
    if (event.style == YamlEvent::Style::Plain && event.text.find(kNoBreakSpace) != npos) {
      // YAML treats a no-break space as a letter, which turns `key: value` into one word.
      const auto hint = findNoBreakSpace(source_.line(position_.line), source_.locate(position_));
      if (hint) throw Error(hint->location, hint->message);
    }
    if (event.style != YamlEvent::Style::Block && event.begin && isValueOfBlock() &&
        position_.column <= margin()) {
      source_.failAsInvalid(position_, "this line has no ':', or is indented too little");
    }
    YamlNode node = {.position = position_};
    if (!isNull(event)) node = {YamlNode::Kind::Scalar, position_, std::move(event.text)};
    countAgainstLimits(node, open_.size(), position_);
    attach(std::move(node), event.anchor);
  }

  /// An unclosed quote ends at the next quote, and swallows the rules in between. The YAML
  /// specification forbids their indentation inside a string, but parsers tolerate it for the sake
  /// of wrapped text.
  void refuseSwallowedEntries(const YamlEvent& scalar) const {
    const std::uint32_t last = source_.positionOf(scalar.end).line;
    // Only a reason is prose. Elsewhere any word may be a key, such as the name of a layer.
    const YamlNode* parent = open_.empty() ? nullptr : &open_.back().node;
    const bool isReason = parent != nullptr && parent->keys.size() > parent->items.size() &&
                          parent->keys.back().text == "reason";
    for (std::uint32_t number = position_.line + 1; number <= last; ++number) {
      const std::string_view line = source_.line(number);
      const std::size_t start = line.find_first_not_of(' ');
      if (start < margin() && looksLikeEntry(line.substr(start)) &&
          (!isReason || canFollowReason(line.substr(start)))) {
        source_.fail(position_, concat("this quote is still open on line ", number,
                                       "; close it, or indent the lines of its text"));
      }
    }
  }

  void close() {
    auto [node, anchor, isBlock, column] = std::move(open_.back());
    open_.pop_back();
    node.items.resize(std::max(node.items.size(), node.keys.size()));
    expandMergeKey(node);
    attach(std::move(node), anchor);
  }

  void attach(YamlNode node, const std::string& anchor) {
    if (!anchor.empty()) anchors_[anchor] = node;
    if (open_.empty()) {
      if (node.kind == YamlNode::Kind::Null) return;
      if (root_.kind != YamlNode::Kind::Null) {
        source_.fail(
            node.position,
            "a second YAML document starts here; remove the '---' or mend the indentation");
      }
      root_ = std::move(node);
      return;
    }
    YamlNode& parent = open_.back().node;
    const bool isKey = parent.isMap() && parent.keys.size() == parent.items.size();
    (isKey ? parent.keys : parent.items).push_back(std::move(node));
  }

  const Source& source_;
  YamlNode root_ = {.position = {1, 1}};
  Position position_ = {1, 1};  ///< Of the latest value.
  std::vector<Collection> open_;
  std::map<std::string, YamlNode> anchors_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
};

std::string withPlainLineEnds(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    plain += text[at] == '\r' ? '\n' : text[at];
  }
  return plain;
}

/// Repairs a syntax error that most parsers tolerate: an escaped apostrophe, no space before a
/// comment, or a tab after a dash. Returns whether the text changed.
bool repairSyntax(std::string& text, std::size_t offset) {
  if (const std::size_t at =
          std::string_view(text).substr(0, offset + 2).find("\\'", offset == 0 ? 0 : offset - 1);
      at != npos) {
    text.erase(at, 1);
    return true;
  }
  const std::size_t comment = std::string_view(text).substr(0, offset + 2).find('#', offset);
  // After a block's `|` may come a sign.
  const std::size_t before = comment == npos ? npos : text.find_last_not_of("+-#", comment);
  if (before != npos && std::string_view("\"']}[{,|>").find(text[before]) != npos) {
    text.insert(comment, " ");
    return true;
  }
  const std::size_t line = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  const std::size_t dash = text.find_first_not_of(' ', line);
  if (dash == npos || text[dash] != '-') return false;
  const std::size_t tab = text.find('\t', dash);
  const std::size_t item = text.find_first_not_of("- \t", dash);
  if (tab >= item) return false;
  std::replace(&text[tab], &text[item], '\t', ' ');
  return true;
}

}  // namespace

const YamlNode* YamlNode::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &YamlNode::text);
  return found == keys.end() ? nullptr : &items[found - keys.begin()];
}

YamlNode parseYaml(std::string text, const std::string& path) {
  text = withPlainLineEnds(withoutByteOrderMark(std::move(text)));
  // The parser would take a byte that is not UTF-8 for the end of the file.
  const bool isUtf8 = llvm::json::isUTF8(text);
  if (!isUtf8) text = hideBytes(text);
  if (!text.ends_with('\n')) text += '\n';
  // Each repair costs another parse.
  constexpr int kMostRepairs = 200;
  for (int repairs = 0;; ++repairs) {
    const Source source(text, path);
    if (const std::size_t at = text.find('\0'); at != npos) {
      source.fail(source.positionOf(at), "this is not text; save the rules file as UTF-8");
    }
    TreeBuilder builder(source);
    const std::optional<YamlSyntaxError> syntaxError = readYamlEvents(text, [&](YamlEvent event) {
      if (!isUtf8) event.text = showBytes(event.text);
      builder.handle(std::move(event));
    });
    if (!syntaxError) {
      YamlNode root = builder.takeRoot();
      source.refuseDirectivesAfter(root.position.line);
      return root;
    }
    if (repairs == kMostRepairs || !repairSyntax(text, syntaxError->offset)) {
      source.failAsInvalid(source.positionOf(syntaxError->offset), syntaxError->message);
    }
  }
}

}  // namespace layerlint
