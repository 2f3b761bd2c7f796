#include "check/hygiene/guard_style.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <map>

#include "check/file_sets.h"
#include "config/guard_pattern.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::ptrdiff_t kModelsEachSide = 12;

std::string upperWords(std::string_view path, bool splitsWords) {
  std::string words;
  char previous = '_';
  for (const char character : path) {
    if (splitsWords && llvm::isUpper(character) && llvm::isLower(previous)) words += '_';
    words += llvm::isAlnum(character) ? llvm::toUpper(character) : '_';
    previous = character;
  }
  return words;
}

std::string_view withoutExtension(std::string_view path) {
  return path.substr(0, path.size() - extensionOf(path).size());
}

template <typename Value>
Value mostCommon(const std::vector<Value>& values) {
  std::map<Value, int> counts;
  for (const Value& value : values) ++counts[value];
  if (counts.empty()) return {};
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

}  // namespace

std::string GuardWriter::Style::macroFor(std::string_view name) const {
  const std::string_view path = hasFolders ? pathFrom(base, name) : fileName(name);
  std::string macro =
      concat(prefix, upperWords(hasExtension ? path : withoutExtension(path), splitsWords), suffix);
  return llvm::isDigit(macro.front()) ? "INCLUDED_" + macro : macro;
}

/// Finds the longest end of the header's path in its macro.
bool GuardWriter::readStyle(const File& header, Style& style) {
  const std::string_view macro = header.text->guardMacro();
  if (macro.empty()) return false;
  const std::string_view name = header.name;
  for (std::size_t start = 0;; start = name.find('/', start) + 1) {
    const std::string_view path = name.substr(start);
    style.hasFolders = path.find('/') != std::string_view::npos;
    style.base = name.substr(0, style.hasFolders && start != 0 ? start - 1 : 0);
    for (const bool hasExtension : {true, false}) {
      for (const bool splitsWords : {false, true}) {
        const std::string words =
            upperWords(hasExtension ? path : withoutExtension(path), splitsWords);
        const std::size_t at = macro.rfind(words);
        if (at == std::string_view::npos || (!hasExtension && words == macro)) continue;
        style.prefix = macro.substr(0, at);
        style.suffix = macro.substr(at + words.size());
        style.splitsWords = splitsWords;
        style.hasExtension = hasExtension;
        return true;
      }
    }
    if (!style.hasFolders) return false;
  }
}

std::vector<const File*> GuardWriter::modelsFor(const File& header) {
  if (!std::exchange(hasGuarded_, true)) {
    for (FileId id = 0; id < context_.graph.files().size(); ++id) {
      const File& file = context_.graph.file(id);
      if (file.isProject() && file.text != nullptr && !context_.excluded[id] &&
          file.text->guardInfo.guard != GuardInfo::Guard::Mismatched &&
          (file.text->pragmaOnce || !file.text->guardMacro().empty())) {
        guarded_.push_back(&file);
      }
    }
    if (!std::ranges::is_sorted(guarded_, {}, &File::name)) {
      std::ranges::sort(guarded_, {}, &File::name);
    }
  }
  const auto place = std::ranges::lower_bound(guarded_, header.name, {}, &File::name);
  const auto first = place - std::min(place - guarded_.begin(), kModelsEachSide);
  const auto last = place + std::min(guarded_.end() - place, kModelsEachSide);
  std::vector<const File*> models;
  for (auto folder = parentPath(header.name); !folder.empty(); folder = parentPath(folder)) {
    std::copy_if(first, last, std::back_inserter(models),
                 [&](const File* file) { return isWithin(file->name, folder); });
    if (!models.empty()) return models;
  }
  return {first, last};
}

bool GuardWriter::isTaken(std::string_view macro) {
  if (taken_.empty()) {
    taken_.insert(hashOf(""));
    for (const File& file : context_.graph.files()) {
      if (file.text == nullptr || file.text->guardInfo.guard == GuardInfo::Guard::Mismatched)
        continue;
      const std::string_view guard = file.text->guardMacro();
      taken_.insert(hashOf(guard.empty() ? file.text->guard : guard));
    }
  }
  return taken_.contains(hashOf(macro));
}

bool GuardWriter::take(std::string_view macro) {
  return !isTaken(macro) && taken_.insert(hashOf(macro)).second;
}

std::string GuardWriter::freeMacro(const File& header, Style style) {
  std::string macro = style.macroFor(header.name);
  if (isTaken(macro)) {
    style.hasFolders = true;
    style.base = {};
    macro = style.macroFor(header.name);
  }
  for (int number = 2; !take(macro); ++number) {
    macro = concat(style.macroFor(header.name), '_', number);
  }
  return macro;
}

/// Under `#pragma once`, GCC takes two files with the same text and time for one.
bool GuardWriter::hasCopy(const File& header) {
  if (contents_.empty()) {
    for (const File& file : context_.graph.files()) {
      if (file.text != nullptr) ++contents_[file.text->contentHash];
    }
  }
  return contents_[header.text->contentHash] > 1;
}

/// Empty unless guard-name applies to the header.
std::string_view GuardWriter::patternFor(const File& header) const {
  const auto setting = context_.rules.checks.find("guard-name");
  if (setting == context_.rules.checks.end() || setting->second.severity == Severity::Off)
    return {};
  const std::optional<SetExpression>& files = setting->second.files;
  if (files && !context_.sets.of(*files).contains(context_.graph.findPath(header.path))) return {};
  return context_.rules.valueOf("guard-name", "pattern").text();
}

std::string GuardWriter::endifCommentFor(const File& header, std::string_view macro) {
  const bool isNeeded =
      !patternFor(header).empty() && context_.rules.valueOf("guard-name", "endif-comment").isTrue();
  std::vector<std::pair<GuardInfo::Comment, std::uint8_t>> endings;
  for (const File* model : modelsFor(header)) {
    const GuardInfo& guardInfo = model->text->guardInfo;
    if (guardInfo.tested.line == 0) continue;
    if (isNeeded && guardInfo.endComment == GuardInfo::Comment::None) continue;
    endings.emplace_back(guardInfo.endComment, guardInfo.endSpaces);
  }
  if (isNeeded && endings.empty()) return concat(" // ", macro);
  const auto [comment, spaces] = mostCommon(endings);
  if (comment == GuardInfo::Comment::None) return {};
  const bool isLine = comment == GuardInfo::Comment::Line;
  return concat(std::string(spaces, ' '), isLine ? "// " : "/* ", macro, isLine ? "" : " */");
}

Edit GuardWriter::endifFor(const File& header, std::string_view macro) {
  const Position end = header.text->guardInfo.end;
  return {end, end,
          concat(end.column == 1 ? "\n" : "\n\n", "#endif", endifCommentFor(header, macro), '\n')};
}

Fix GuardWriter::guardFor(const File& header) {
  const GuardInfo& guardInfo = header.text->guardInfo;
  if (guardInfo.top.line == 0) return {};
  const std::vector<const File*> models = modelsFor(header);
  const std::string_view pattern = patternFor(header);
  const auto pragmas = std::ranges::count_if(
      models, [](const File* model) { return model->text->guardMacro().empty(); });
  const bool prefersPragma = pattern.empty() ? 2 * static_cast<std::size_t>(pragmas) > models.size()
                                             : pattern == kPragmaOncePattern;
  if (prefersPragma && !hasCopy(header)) {
    return {"Add #pragma once",
            {{guardInfo.top, guardInfo.top, "#pragma once\n\n"}},
            {.addsGuard = true}};
  }
  std::string macro;
  if (!pattern.empty() && !prefersPragma) {
    macro = guardMacroFor(pattern, header.name, context_.rules.valueOf("guard-name", "base").items);
  }
  if (macro.empty() || !take(macro)) {
    std::vector<Style> styles;
    for (const File* model : models) {
      if (Style style; readStyle(*model, style)) styles.push_back(style);
    }
    macro = freeMacro(header, mostCommon(styles));
  }
  Fix fix = {
      concat("Add the guard ", macro),
      {{guardInfo.top, guardInfo.top, concat("#ifndef ", macro, "\n#define ", macro, "\n\n")},
       endifFor(header, macro)},
      {.addsGuard = true, .addedMacro = macro}};
  // In a file of comments alone, the two edits would fall on one place.
  if (guardInfo.top == guardInfo.end) {
    fix.edits.front().text += fix.edits.back().text.substr(1);
    fix.edits.pop_back();
  }
  return fix;
}

}  // namespace layerlint
