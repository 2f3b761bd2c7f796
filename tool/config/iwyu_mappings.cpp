#include "config/iwyu_mappings.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

#include "config/yaml_tree.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

bool isDelimited(std::string_view header) {
  return header.size() > 2 && ((header.front() == '<' && header.back() == '>') ||
                               (header.front() == '"' && header.back() == '"'));
}

IwyuMapping mappingOf(const YamlNode& entry, bool isSymbol, const std::string& path) {
  const auto refuse = [&](std::string_view problem) {
    return Error({path, entry.position},
                 concat(problem, "; write [\"", isSymbol ? "Name" : "<private.h>",
                        R"(", "private", "<public.h>", "public"])"));
  };
  const std::vector<YamlNode>& items = entry.items;
  if (!entry.isList() || items.size() != 4 || !std::ranges::all_of(items, &YamlNode::isScalar)) {
    throw refuse("a mapping has four texts");
  }
  for (const std::string& visibility : {items[1].text, items[3].text}) {
    if (visibility != "private" && visibility != "public") {
      throw refuse(concat('\'', visibility, "' is neither private nor public"));
    }
  }
  const std::string& from = items[0].text;
  if (std::string problem; from.starts_with('@') && !llvm::Regex(from.substr(1)).isValid(problem)) {
    throw refuse(concat('\'', from, "' is no regular expression: ", problem));
  }
  if (!isDelimited(items[2].text) || (!isSymbol && !from.starts_with('@') && !isDelimited(from))) {
    throw refuse("a header needs its <> or its own pair of quotes");
  }
  return {isSymbol, from, items[1].text == "private", items[2].text};
}

void loadMappingFile(const std::string& path, PathSet& loaded, std::vector<IwyuMapping>& mappings) {
  if (!loaded.insert(path).second) return;
  const YamlNode top = parseYaml(readFile(path, "the mapping file", kMaxYamlText), path);
  if (top.kind == YamlNode::Kind::Null) return;
  for (const YamlNode& entry : top.oneOrMany()) {
    const std::string key = entry.isMap() && entry.keys.size() == 1 ? entry.keys[0].text : "";
    if (key == "include" || key == "symbol") {
      mappings.push_back(mappingOf(entry.items[0], key == "symbol", path));
    } else if (key == "ref") {
      const std::string other = resolvedPath(joinPath(parentPath(path), entry.items[0].text));
      if (!isRegularFile(other)) {
        throw Error({path, entry.position},
                    concat("there is no file ", other, "; copy it here, or remove this entry"));
      }
      loadMappingFile(other, loaded, mappings);
    } else {
      throw Error(
          {path, entry.position},
          "a mapping file is a list of { include: [...] }, { symbol: [...] } and { ref: FILE }");
    }
  }
}

}  // namespace

std::vector<IwyuMapping> loadIwyuMappings(const std::vector<std::string>& paths) {
  PathSet loaded;
  std::vector<IwyuMapping> mappings;
  for (const std::string& path : paths) loadMappingFile(path, loaded, mappings);
  return mappings;
}

}  // namespace layerlint
