#include "config/guard_pattern.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <iterator>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

struct Placeholder {
  std::string_view name;
  std::string_view (*partOf)(std::string_view path);
};

constexpr Placeholder kPlaceholders[] = {
    {"{PATH}", [](std::string_view path) { return path; }},
    {"{FILE}", fileName},
    {"{STEM}",
     [](std::string_view path) {
       return fileName(path.substr(0, path.size() - extensionOf(path).size()));
     }},
    {"{FOLDER}", parentPath},
};

/// Null if the text does not start with one.
const Placeholder* leadingPlaceholder(std::string_view text) {
  const auto* found = std::ranges::find_if(
      kPlaceholders, [&](const Placeholder& each) { return text.starts_with(each.name); });
  return found != std::end(kPlaceholders) ? found : nullptr;
}

}  // namespace

std::string problemInGuardPattern(std::string_view pattern) {
  if (pattern == kPragmaOncePattern) return {};
  bool namesFile = false;
  for (std::string_view rest = pattern; !rest.empty();) {
    const Placeholder* placeholder = leadingPlaceholder(rest);
    if (placeholder != nullptr) {
      namesFile |= placeholder->name != "{FOLDER}";
    } else if (rest.front() == '{') {
      return concat("the pattern '", pattern, "' has an unknown placeholder; write {PATH}, ",
                    "{FOLDER}, {FILE} or {STEM}, in capitals");
    } else if (!llvm::isAlnum(rest.front()) && rest.front() != '_') {
      return concat("the pattern '", pattern, "' makes no macro name; write letters, digits and ",
                    "'_' around a placeholder, as in \"ACME_{PATH}\", or else pragma-once");
    }
    rest.remove_prefix(placeholder != nullptr ? placeholder->name.size() : 1);
  }
  if (namesFile) return {};
  return concat("the pattern '", pattern, "' gives many headers one guard; add {PATH}, {FILE} ",
                "or {STEM}");
}

std::string guardMacroFor(std::string_view pattern, std::string_view name,
                          std::span<const std::string> bases) {
  if (const std::string* base = deepestBaseOf(name, bases)) name = pathFrom(*base, name);
  std::string macro;
  while (!pattern.empty()) {
    const Placeholder* placeholder = leadingPlaceholder(pattern);
    if (placeholder == nullptr) {
      macro += pattern.front();
      pattern.remove_prefix(1);
      continue;
    }
    pattern.remove_prefix(placeholder->name.size());
    const std::string_view part = placeholder->partOf(name);
    for (const char character : part) {
      macro += llvm::isAlnum(character) ? llvm::toUpper(character) : '_';
    }
    if (part.empty() && pattern.starts_with('_')) pattern.remove_prefix(1);
  }
  return !macro.empty() && llvm::isDigit(macro.front()) ? "INCLUDED_" + macro : macro;
}

const std::string* deepestBaseOf(std::string_view name, std::span<const std::string> bases) {
  const std::string* deepest = nullptr;
  for (const std::string& base : bases) {
    if (!base.empty() && !isWithin(name, base)) continue;
    if (deepest == nullptr || base.size() > deepest->size()) deepest = &base;
  }
  return deepest;
}

}  // namespace layerlint
