#include "pipeline/fix/name_search.h"

#include <algorithm>

#include "source/lexical_rules.h"
#include "source/name_outline.h"
#include "source/tokens.h"
#include "support/limits.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The `gpu` of `gpu::Point`, given the text before `Point`. Empty if there is none.
std::string_view qualifierAtEnd(std::string_view before) {
  if (!before.ends_with("::")) return {};
  before.remove_suffix(2);
  const auto start = std::find_if_not(before.rbegin(), before.rend(), isIdentifierPart);
  return {start.base(), before.end()};
}

}  // namespace

std::optional<std::string> NameSearch::firstOf(const std::vector<NameHash>& names, FileId header,
                                               FileId file) {
  const FileSymbols& symbols = graph_.symbols->files[header];
  const std::optional<std::string> contents = textOf(file);
  if (!contents) return std::nullopt;
  const std::string_view text = *contents;
  std::string found;
  forEachName(text, [&](std::size_t offset, NameHash name) {
    if (!found.empty() || !std::ranges::binary_search(names, name) ||
        !std::ranges::binary_search(symbols.declared, name)) {
      return;
    }
    if (std::ranges::binary_search(symbols.definedMacros, name) ||
        !isAbsent(qualifierAtEnd(text.substr(0, offset)))) {
      found = leadingIdentifier(text.substr(offset));
    }
  });
  return found;
}

std::optional<std::string> NameSearch::textOf(FileId file) const {
  if (graph_.file(file).text == nullptr) return std::nullopt;
  std::optional<std::string> text = overlays_.read(graph_.file(file).path, kLargestSource);
  if (text) text = withoutByteOrderMark(std::move(*text));
  return text;
}

bool NameSearch::isAbsent(std::string_view qualifier) {
  // A name in capitals may be a macro from another platform's command line.
  if (qualifier.find_first_of("abcdefghijklmnopqrstuvwxyz") == npos) return false;
  if (!unqualifying_) {
    std::unordered_set<NameHash>& names = unqualifying_.emplace();
    for (FileId file = 0; file < graph_.files().size(); ++file) {
      const std::vector<NameHash>& macros = graph_.symbols->files[file].definedMacros;
      names.insert(macros.begin(), macros.end());
      const std::string text = textOf(file).value_or("");
      forEachName(text, [&](std::size_t offset, NameHash name) {
        std::string_view after = std::string_view(text).substr(offset);
        after.remove_prefix(leadingIdentifier(after).size());
        // `namespace lib::inline v2` declares names of `lib`.
        if (!after.starts_with("::") || after.starts_with("::inline ")) names.insert(name);
      });
    }
  }
  return !unqualifying_->contains(hashOfName(qualifier, NameScope::Namespace));
}

}  // namespace layerlint
