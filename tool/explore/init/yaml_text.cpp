#include "explore/init/yaml_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

#include "support/text.h"

namespace layerlint::explore {

std::string globForName(std::string_view name) {
  const bool isUtf8 = llvm::json::isUTF8(name);
  std::string glob;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto byte = static_cast<unsigned char>(name[at]);
    const bool isAtEdge = at == 0 || at + 1 == name.size();
    const bool isOdd = byte < ' ' || byte == 0x7F || (byte > 0x7F && !isUtf8) ||
                       llvm::StringRef("*?{}\\:").contains(name[at]) ||
                       (isAtEdge && llvm::StringRef(" !<").contains(name[at]));
    glob += isOdd ? '?' : name[at];
    // `?` takes a whole character.
    while (isOdd && at + 1 < name.size() && (name[at + 1] & 0xC0) == 0x80) ++at;
  }
  return glob;
}

std::string globForPath(std::string_view path) {
  std::vector<std::string> names;
  for (const std::string_view part : split(path, '/')) names.push_back(globForName(part));
  return join(names, "/");
}

std::string termForFile(std::string_view name, bool isProjectFile) {
  if (!isProjectFile) return concat('<', globForPath(name.substr(1, name.size() - 2)), '>');
  const std::string glob = globForPath(name);
  // A bare word would name a layer.
  return glob.find_first_of("/.?") == std::string::npos ? "./" + glob : glob;
}

std::string yamlScalar(std::string_view text) {
  const auto isHarmless = [](char character) {
    return llvm::isAlnum(character) || llvm::StringRef("_-./*+").contains(character);
  };
  const bool isPlain = !text.empty() && llvm::isAlpha(text.front()) &&
                       std::ranges::all_of(text, isHarmless) && lowerCase(text) != "null";
  if (isPlain) return std::string(text);
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += character;
  }
  return printable(quoted) + '"';  // Its escapes are YAML's too.
}

std::string yamlSet(const std::vector<std::string>& terms) {
  std::vector<std::string> scalars;
  scalars.reserve(terms.size());
  for (const std::string& term : terms) scalars.push_back(yamlScalar(term));
  return scalars.size() == 1 ? scalars.front() : concat('[', join(scalars, ", "), ']');
}

}  // namespace layerlint::explore
