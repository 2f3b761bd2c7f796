#include "doxygen/minimize.h"

#include <algorithm>
#include <span>

#include "source/directives.h"
#include "source/lexical_rules.h"
#include "source/raw_lexer.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

using Kind = MinimizedLine::Kind;

std::string_view leadingWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, isIdentifierPart) - text.begin());
}

Kind kindOf(std::string_view keyword, std::string_view operand) {
  if (keyword == "include" || keyword == "import") {
    return operand.starts_with('"') || operand.starts_with('<') ? Kind::Include
                                                                : Kind::MacroInclude;
  }
  if (keyword == "define" || keyword == "undef") return Kind::Define;
  if (keyword == "if" || keyword == "ifdef" || keyword == "ifndef") return Kind::If;
  if (keyword == "else" || keyword.starts_with("elif")) return Kind::Else;
  return keyword == "endif" ? Kind::EndIf : Kind::Other;
}

/// A \cond or \endcond command, rewritten as a comment of one line.
struct SectionCommand {
  std::size_t offset = 0;
  std::string text;
};

/// Keeps the style of the comment, since versions of Doxygen differ in which styles they obey.
void addSectionCommands(const RawLexer::RawToken& token, std::vector<SectionCommand>& commands) {
  const std::string_view comment = token.text;
  const bool isBlock = comment[1] == '*';
  const bool isDocumentation = comment[2] == '!' || comment[2] == comment[1];
  bool isVerbatim = false;
  for (std::size_t at = 0; (at = comment.find_first_of("\\@", at)) != npos; at += 2) {
    const std::string_view command = leadingWord(comment.substr(at + 1));
    if (command == "code" || command == "verbatim") isVerbatim = isBlock;
    if (command == "endcode" || command == "endverbatim") isVerbatim = false;
    if (isVerbatim || (command != "cond" && command != "endcond")) continue;
    std::string_view label = command == "cond" ? comment.substr(at + 1 + command.size()) : "";
    if (!label.empty() && !isHorizontalSpace(label[0]) && !isLineEnd(label[0])) continue;
    const auto end = std::ranges::find_if_not(label, [](char character) {
      return isIdentifierPart(character) || std::string_view("!()&| \t.-").find(character) != npos;
    });
    label = trim(label.substr(0, end - label.begin()));
    commands.push_back({token.offset + at, concat(comment.substr(0, isDocumentation ? 3 : 2), " \\",
                                                  command, ' ', label, isBlock ? " */" : "")});
  }
}

std::vector<SectionCommand> findSectionCommands(std::string_view source) {
  // Searching for the two rare characters is faster than searching for "cond".
  std::vector<std::size_t> offsets;
  for (const char prefix : {'\\', '@'}) {
    for (std::size_t at = 0; (at = source.find(prefix, at)) != npos; ++at) {
      const std::string_view rest = source.substr(at + 1);
      if (rest.starts_with("cond") || rest.starts_with("endcond")) offsets.push_back(at);
    }
  }
  std::ranges::sort(offsets);
  std::vector<SectionCommand> commands;
  std::size_t previous = npos;
  for (const RawLexer::RawToken& comment : commentsAround(source, offsets)) {
    if (comment.text.empty() || comment.offset == previous) continue;
    addSectionCommands(comment, commands);
    previous = comment.offset;
  }
  return commands;
}

/// Empty for a directive that Doxygen ignores.
std::string_view keywordOf(Directive::Kind kind) {
  using enum Directive::Kind;
  switch (kind) {
    case Include:
      return "#include";
    case Import:
      return "#import";
    case Define:
      return "#define";
    case Undef:
      return "#undef";
    case If:
      return "#if";
    case Ifdef:
      return "#ifdef";
    case Ifndef:
      return "#ifndef";
    case Elif:
      return "#elif";
    case Elifdef:
      return "#elifdef";
    case Elifndef:
      return "#elifndef";
    case Else:
      return "#else";
    case Endif:
      return "#endif";
    case PragmaOnce:
      return "#pragma once";
    default:
      return {};
  }
}

/// Returns whether the directive belongs in the minimized source, and was appended.
bool appendDirective(std::string_view source, const Directive& directive, std::string_view operand,
                     std::string& minimized) {
  const std::string_view keyword = keywordOf(directive.kind);
  // Doxygen knows neither the digraph `%:` nor `_Pragma`.
  if (keyword.empty() || source[skipContinuations(source, directive.hashOffset)] != '#') {
    return false;
  }
  // A backslash at the end would continue the line.
  operand = operand.substr(0, operand.find_last_not_of("\\ ") + 1);
  if (kindOf(keyword.substr(1), operand) == Kind::Include) {
    const std::size_t end = operand.find(operand[0] == '<' ? '>' : '"', 1);
    // An absolute name would lead Doxygen out of the copy.
    if (end == npos || operand[1] == '/') return false;
    operand = operand.substr(0, end + 1);
  }
  minimized += keyword;
  if (!operand.empty()) minimized += ' ';
  minimized += operand;
  // A raw string may hold line ends.
  for (char& character : std::span(minimized).last(operand.size())) {
    character = isLineEnd(character) || character == '\0' ? ' ' : character;
  }
  minimized += '\n';
  return true;
}

}  // namespace

std::string minimize(const std::string& source, std::vector<std::size_t>* offsets) {
  // A group with no directive may hold a \cond, and changes what Doxygen takes for a guard.
  const Directives directives = findDirectives(source, {.keepsEmptyGroups = true});
  const std::vector<SectionCommand> commands = findSectionCommands(source);
  std::string minimized;
  auto command = commands.begin();
  const auto appendCommandsBefore = [&](std::size_t limit) {
    for (; command != commands.end() && command->offset < limit; ++command) {
      minimized += command->text;
      minimized += '\n';
      if (offsets != nullptr) offsets->push_back(command->offset);
    }
  };
  for (const Directive& directive : directives.list) {
    appendCommandsBefore(directive.hashOffset);
    if (appendDirective(source, directive, directives.operandOf(directive), minimized) &&
        offsets != nullptr) {
      offsets->push_back(directive.hashOffset);
    }
  }
  appendCommandsBefore(npos);
  return minimized;
}

std::string_view MinimizedLine::name() const {
  return kind == Kind::Include ? trim(operand.substr(1, operand.size() - 2)) : leadingWord(operand);
}

std::vector<MinimizedLine> parseMinimized(std::string_view minimized) {
  std::vector<MinimizedLine> lines;
  for (const std::string_view line : split(minimized, '\n')) {
    const bool isComment = line.starts_with('/');
    const std::string_view rest = line.substr(isComment ? line.find('\\') + 1 : 1);
    const std::string_view keyword = leadingWord(rest);
    const std::string_view operand = trim(rest.substr(keyword.size()));
    if (isComment) {
      lines.push_back({keyword == "cond" ? Kind::Section : Kind::EndSection, line,
                       trim(operand.substr(0, operand.find('*')))});
    } else {
      lines.push_back({kindOf(keyword, operand), line, operand});
    }
  }
  return lines;
}

std::string_view guardOf(const std::vector<MinimizedLine>& lines) {
  const auto first = std::ranges::find_if(
      lines, [](const MinimizedLine& line) { return line.kind <= Kind::Define; });
  if (lines.end() - first < 2 || first->kind != Kind::If || first[1].kind != Kind::Define)
    return {};
  const std::string_view macro = first[1].name();
  const bool negated = first->text.starts_with("#ifndef") || first->operand.starts_with('!');
  return negated && identifiersIn(first->operand) == std::vector{macro} ? macro
                                                                        : std::string_view();
}

std::vector<std::string_view> identifiersIn(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = leadingWord(text);
    if (!word.empty() && !isDigit(word[0]) && word != "defined") words.push_back(word);
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return words;
}

std::string_view macroName(std::string_view definition) {
  return definition.substr(0, definition.find_first_of("(="));
}

}  // namespace layerlint::doxygen
