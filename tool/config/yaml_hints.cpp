#include "config/yaml_hints.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "support/text.h"

namespace layerlint {
namespace {

Diagnostic diagnosticAt(Location location, std::size_t at, std::string message) {
  location.position.column = static_cast<std::uint32_t>(at) + 1;
  return {std::move(location), std::move(message)};
}

/// The end of the unquoted word at `start`, which may hold braces.
std::size_t wordEnd(std::string_view line, std::size_t start) {
  int depth = 0;
  for (std::size_t at = start; at < line.size(); ++at) {
    const char character = line[at];
    if (character == ' ' || (depth == 0 && std::string_view(",]}").find(character) != npos)) {
      return at;
    }
    depth += static_cast<int>(character == '{') - static_cast<int>(character == '}');
  }
  return line.size();
}

/// Why `word` needs quotes in YAML; empty if it needs none.
std::string_view whyQuotesAreNeeded(std::string_view word, bool inBrackets) {
  const bool isGlob = word.find_first_of("/*.", 1) != npos;
  if (word.starts_with('*') && isGlob) return "YAML reads a leading * as an alias";
  if (word.starts_with('!') && !word.starts_with("!!")) return "YAML reads a leading ! as a tag";
  if (word.find('{') != npos && isGlob && (inBrackets || word.starts_with('{'))) {
    return "YAML reads its { as the start of a map";
  }
  return {};
}

/// Finds an unquoted glob that explains a syntax error on this line.
std::optional<Diagnostic> findUnquotedGlob(std::string_view line, const Location& location) {
  bool inBrackets = false;
  for (std::size_t at = 0; at < line.size() && line[at] != '#'; ++at) {
    if (line[at] == '"' || line[at] == '\'') {
      const std::size_t close = std::min(line.find(line[at], at + 1), line.size());
      if (line[at] == '"' && line.substr(at, close - at).find('\\') != npos) {
        return diagnosticAt(location, line.find('\\', at) + 2,
                            "YAML reads \\ in double quotes as an escape; type / instead");
      }
      at = close;
      continue;
    }
    const std::string_view word = line.substr(at, wordEnd(line, at) - at);
    if (line[at] == '[' || (line[at] == '{' && (word.ends_with(':') || word.size() == 1))) {
      inBrackets = true;
    } else if (const auto why = whyQuotesAreNeeded(word, inBrackets); !why.empty()) {
      return diagnosticAt(location, at,
                          concat(why, "; type \"", word, "\" with the quotes instead"));
    } else if (!word.empty()) {
      at += word.size() - 1;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> findNoBreakSpace(std::string_view line, Location location) {
  const std::size_t start = std::min(line.find_first_not_of(" \t"), line.size());
  if (line.substr(start).starts_with(kNoBreakSpace)) {
    return diagnosticAt(std::move(location), start,
                        "this is a no-break space, which YAML does not take as indentation; type "
                        "spaces instead");
  }
  const std::size_t colon = line.find_first_of(":#\"'");
  if (colon == npos || !line.substr(colon).starts_with(concat(':', kNoBreakSpace))) return {};
  return diagnosticAt(std::move(location), colon + 1,
                      "this is a no-break space; type a plain space after the colon instead");
}

std::optional<Diagnostic> hintForYamlLine(std::string_view line, Location location) {
  if (line.find('\t') < line.find_first_not_of(" \t")) {
    return diagnosticAt(std::move(location), line.find('\t'),
                        "YAML does not allow a tab as indentation; type spaces instead");
  }
  if (line.starts_with("```")) {
    return diagnosticAt(std::move(location), 0,
                        "this is a Markdown fence, not YAML; remove the line");
  }
  if (auto hint = findNoBreakSpace(line, location)) return hint;
  return findUnquotedGlob(line, location);
}

}  // namespace layerlint
