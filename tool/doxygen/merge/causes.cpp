#include "doxygen/merge/causes.h"

#include <algorithm>

#include "doxygen/merge/lines.h"
#include "doxygen/minimize.h"
#include "doxygen/settings.h"
#include "graph/header_resolver.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/line_table.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

using Cause = MissedInclude::Cause;

bool compares(std::string_view condition) {
  return condition.find_first_of("<>=") != npos;
}

/// `name` points into `directive`.
bool isNegated(std::string_view directive, std::string_view name) {
  std::string_view before = directive.substr(0, name.data() - directive.data());
  const auto dropOpeners = [&] { before = before.substr(0, before.find_last_not_of(" \t(") + 1); };
  dropOpeners();
  if (before.ends_with("defined")) before.remove_suffix(std::string_view("defined").size());
  dropOpeners();
  return before.ends_with('!') || before.ends_with("ndef");
}

/// The macros whose definition can select the arm: those that its condition requires, and those
/// whose absence would select an earlier arm.
std::vector<std::string_view> macrosSelecting(const SourceText& text, std::uint32_t arm) {
  std::vector<std::string_view> wanted;
  const std::uint32_t group = text.branches[arm].group;
  for (std::uint32_t other = group; other <= arm; ++other) {
    if (text.branches[other].group != group) continue;
    const std::string_view directive = text.branches[other].directive;
    const std::vector<std::string_view> words = identifiersIn(directive);
    for (std::size_t at = 1; at < words.size(); ++at) {
      const bool negated = isNegated(directive, words[at]);
      const bool helps = other == arm ? !negated : negated || compares(directive);
      if (helps && std::ranges::count(wanted, words[at]) == 0) wanted.push_back(words[at]);
    }
  }
  return wanted;
}

/// For macros that no flag sets: they come from headers that Doxygen did not open.
std::vector<std::string> entriesFromHeaders(const SourceText& text, std::uint32_t arm) {
  const std::vector<std::string_view> wanted = macrosSelecting(text, arm);
  if (std::ranges::count(wanted, "__has_include") != 0) return {"__has_include(x)=1"};
  // The words in a feature test or before a literal's quote are no macros.
  const std::string& directive = text.branches[arm].directive;
  if (directive.find("__has_") != npos || directive.find('\'') != npos) return {};
  std::vector<std::string> entries;
  entries.reserve(wanted.size());
  const bool needsValue = compares(text.branches[arm].directive) ||
                          compares(text.branches[text.branches[arm].group].directive);
  for (const std::string_view name : wanted)
    entries.push_back(concat(name, needsValue ? "=<value>" : ""));
  return entries;
}

}  // namespace

BuildMacros::BuildMacros(std::initializer_list<const std::vector<std::string>*> lists) {
  for (const std::vector<std::string>* list : lists) {
    for (const std::string& entry : *list) byName_[macroName(entry)].push_back(entry);
  }
}

std::vector<std::string> BuildMacros::entriesFor(const std::vector<std::string_view>& names,
                                                 std::string_view condition) const {
  std::vector<std::string> entries;
  for (const std::string_view name : names) {
    const auto found = byName_.find(name);
    if (found == byName_.end()) continue;
    // Where commands give it several values, take the one that the condition names.
    const auto named = std::ranges::find_if(found->second, [&](std::string_view entry) {
      return condition.find(entry.substr(entry.find('=') + 1)) != npos;
    });
    entries.emplace_back(named != found->second.end() ? *named : found->second.back());
  }
  return entries;
}

std::vector<std::string> BuildMacros::namedIn(std::string_view text) const {
  return entriesFor(identifiersIn(text), text);
}

std::vector<std::string> BuildMacros::selecting(const SourceText& text, std::uint32_t arm) const {
  return entriesFor(macrosSelecting(text, arm), text.branches[arm].directive);
}

CauseFinder::CauseFinder(const Graph& graph, FileId file, const BuildMacros& macros,
                         const std::vector<bool>& isInDoxygen)
    : graph_(graph),
      text_(*graph.file(file).text),
      macros_(macros),
      takenArms_(text_.branches.size()) {
  for (std::size_t index = 0; index < isInDoxygen.size(); ++index) {
    if (!isInDoxygen[index]) continue;
    doxygenLines_.push_back(text_.includes[index].hashLine);
    for (auto arm = text_.includes[index].branch; arm != kNone && !takenArms_[arm];
         arm = text_.branches[arm].parent) {
      takenArms_[arm] = true;
    }
  }
  findSections(graph.file(file).path);
}

void CauseFinder::findSections(const std::string& path) {
  const std::string source = withoutByteOrderMark(tryReadFile(path, kLargestSource).value_or(""));
  if (source.find("cond") == npos) return;
  std::vector<std::size_t> offsets;
  const std::string minimized = minimize(source, &offsets);
  const std::vector<MinimizedLine> lines = parseMinimized(minimized);
  std::vector<std::size_t> open;
  const LineTable table(source);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::uint32_t line = table.positionOf(offsets[at]).line;
    if (lines[at].kind == MinimizedLine::Kind::Section) {
      open.push_back(sections_.size());
      sections_.push_back({.firstLine = line, .label = std::string(lines[at].operand)});
    } else if (lines[at].kind == MinimizedLine::Kind::EndSection && !open.empty()) {
      sections_[open.back()].lastLine = line;
      open.pop_back();
    }
  }
}

bool CauseFinder::explainBySection(const IncludeLine& line, MissedInclude& missed) const {
  for (const Section& section : sections_) {
    if (line.hashLine < section.firstLine || line.hashLine > section.lastLine) continue;
    const auto next = std::ranges::upper_bound(doxygenLines_, section.firstLine);
    const bool enabled =
        !section.label.empty() && next != doxygenLines_.end() && *next <= section.lastLine;
    if (enabled) continue;
    missed = {missed.include, Cause::Section, section.label, section.firstLine};
    return true;
  }
  return false;
}

bool CauseFinder::explainByBranch(const IncludeLine& line, MissedInclude& missed) const {
  std::vector<std::uint32_t> arms;
  for (auto arm = line.branch; arm != kNone && !takenArms_[arm]; arm = text_.branches[arm].parent) {
    arms.push_back(arm);
  }
  if (arms.empty()) return false;
  std::ranges::reverse(arms);
  missed = {missed.include, Cause::Branch, "", text_.branches[arms.front()].line};
  for (const bool fromFlags : {true, false}) {
    for (const std::uint32_t arm : arms) {
      const auto entries =
          fromFlags ? macros_.selecting(text_, arm) : entriesFromHeaders(text_, arm);
      if (entries.empty()) continue;
      missed.remedy = join(entries, " ");
      missed.line = text_.branches[arm].line;
      return true;
    }
  }
  return true;
}

MissedInclude CauseFinder::explain(IncludeId id) const {
  const IncludeLine& line = *graph_.lineOf(graph_.include(id));
  MissedInclude missed{id};
  if (line.keyword == IncludeLine::Keyword::IncludeNext) return {id, Cause::IncludeNext};
  if (explainBySection(line, missed)) return missed;
  if (line.form == IncludeLine::Form::Macro) {
    return {id, Cause::Macro, join(macros_.namedIn(line.spelling), " ")};
  }
  explainByBranch(line, missed);
  return missed;
}

std::string includeFolderOf(const Graph& graph, const Include& include) {
  const IncludeLine* line = graph.lineOf(include);
  const std::string& target = graph.file(include.to).path;
  if (line == nullptr || line->form == IncludeLine::Form::Macro) return {};
  const std::string spelling = normalPath(line->spelling);
  if (endsWithParts(target, spelling) && target.size() > spelling.size() + 1) {
    return folderFrom(graph.root, target.substr(0, target.size() - spelling.size() - 1));
  }
  for (const auto& [folder, file] : graph.resolver->findAnywhere(graph, line->spelling)) {
    if (file == include.to) return folderFrom(graph.root, folder);
  }
  return {};
}

}  // namespace layerlint::doxygen
