#include "source/include_settings.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "source/raw_lexer.h"
#include "source/tokens.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Kind = Directive::Kind;

/// Whether the rest of a line is one comment, which ends with the line.
bool isWholeComment(std::string_view rest) {
  return !rest.ends_with('\\') &&
         (rest.starts_with("//") ||
          (rest.starts_with("/*") && rest.find("*/", 2) + 2 == rest.size()));
}

bool sharesItsLine(std::string_view source, const Directive& include) {
  const std::size_t before =
      include.hashOffset == 0 ? npos : source.find_last_not_of(" \t", include.hashOffset - 1);
  if (before != npos && source[before] != '\n' && source[before] != '\r') return true;
  std::string_view rest = source.substr(include.operandEnd);
  if (include.kind == Kind::ModuleImport && rest.starts_with(';')) rest.remove_prefix(1);
  if (rest.starts_with('\n')) return false;
  const std::string_view line = trim(rest.substr(0, rest.find_first_of("\r\n")));
  if (line.find("IWYU pragma:") != npos) return true;
  return !line.empty() && !isWholeComment(line);
}

/// Whether the line that `text` starts with, or ends with, is blank and has a line end.
bool startsWithBlankLine(std::string_view text) {
  const std::size_t at = text.find_first_not_of(" \t\r");
  return at != npos && text[at] == '\n';
}
bool endsWithBlankLine(std::string_view text) {
  const std::size_t at = text.substr(0, text.size() - 1).find_last_not_of(" \t\r");
  return text.ends_with('\n') && at != npos && text[at] == '\n';
}

/// Records what a fix needs in order to move the include's line.
void describeLine(std::string_view source, const Directive& include, IncludeLine& line) {
  const std::string_view head = source.substr(0, include.hashOffset);
  const std::string_view above = head.substr(0, head.find_last_not_of(" \t") + 1);
  if (!above.empty() && !above.ends_with('\n') && !above.ends_with('\r')) return;
  const std::string_view tail = source.substr(include.operandEnd);
  const std::string_view rest = tail.substr(0, tail.find_first_of("\r\n"));
  const std::string_view comment = trim(rest);
  if (!comment.empty() && !isWholeComment(comment)) return;
  line.setting.canMove = true;
  if (!comment.empty()) line.comment = rest;
  line.setting.isBetweenBlanks = endsWithBlankLine(above) && tail.find('\n') != npos &&
                                 startsWithBlankLine(tail.substr(tail.find('\n') + 1));
}

/// Tracks brackets from the offset `from`, and marks which of the first `count` includes are nested
/// in some.
void markNested(std::string_view source, std::size_t from, const std::vector<std::size_t>& offsets,
                std::size_t count, SourceText& text) {
  RawLexer lexer(source, from);
  std::vector<bool> open;  // False for the brace of `extern "C"`, which nests nothing.
  std::size_t depth = 0;
  RawLexer::RawToken last;
  for (std::size_t index = 0; index < count;) {
    const RawLexer::RawToken token = lexer.nextCode();
    for (; index < count && offsets[index] <= token.offset; ++index) {
      text.includes[index].setting.isNested = depth != 0 || last.is('=');
    }
    if (token.is('{') || token.is('(')) {
      open.push_back(token.is('(') || !last.text.starts_with("\"C"));
      depth += open.back() ? 1 : 0;
    } else if ((token.is('}') || token.is(')')) && !open.empty()) {
      depth -= open.back() ? 1 : 0;
      open.pop_back();
    }
    last = token;
  }
}

/// Marks the includes that stand between a #define and its #undef, as in a use of an X-macro list.
void markArguments(std::string_view source, const Directives& directives, SourceText& text) {
  if (std::ranges::count(directives.list, Kind::Undef, &Directive::kind) == 0) return;
  std::unordered_map<std::string_view, std::size_t> includesBefore;  // By macro; code resets it.
  std::size_t includes = 0;
  std::size_t previous = 0;
  for (const Directive& directive : directives.list) {
    const std::size_t from = std::exchange(previous, directive.hashOffset);
    if (!includesBefore.empty() && RawLexer(source, from).nextCode(previous).isCode()) {
      includesBefore = {};
    }
    const std::string_view macro = leadingIdentifier(directives.operandOf(directive));
    if (directive.kind <= Kind::Import) ++includes;
    if (directive.kind == Kind::Define) includesBefore[macro] = includes;
    if (directive.kind != Kind::Undef) continue;
    if (const auto definition = includesBefore.extract(macro)) {
      for (std::size_t index = definition.mapped(); index < includes; ++index) {
        text.includes[index].setting.hasArguments = true;
      }
    }
  }
}

}  // namespace

void describeSettings(std::string_view source, const Directives& directives, SourceText& text) {
  if (text.includes.empty()) return;
  std::vector<std::size_t> offsets;
  offsets.reserve(text.includes.size());
  IncludeLine::Setting setting;
  std::size_t firstCode = npos;
  std::size_t beforeCode = 0;  // Only an include that code follows can be nested.
  bool isInPurview = false;
  for (const Directive& directive : directives.list) {
    isInPurview |= directive.isModuleLine() && directive.kind != Kind::ModuleImport;
    setting.isInPurview = isInPurview;
    if (directive.kind == Kind::Define && !setting.followsDefine) {
      const std::string_view macro = leadingIdentifier(directives.operandOf(directive));
      setting.followsDefine = macro != text.guardMacro();
    }
    setting.followsUndef |= directive.kind == Kind::Undef || directive.kind == Kind::PopMacro;
    if (directive.kind > Kind::Import) continue;
    const RawLexer::RawToken code =
        RawLexer(source, offsets.empty() ? 0 : offsets.back()).nextCode(directive.hashOffset);
    if (code.isCode()) {
      setting.followsCode = true;
      if (firstCode == npos) firstCode = code.offset;
      beforeCode = offsets.size();
    }
    setting.sharesItsLine = sharesItsLine(source, directive);
    text.includes[offsets.size()].setting = std::exchange(setting, {});
    describeLine(source, directive, text.includes[offsets.size()]);
    offsets.push_back(directive.hashOffset);
  }
  markArguments(source, directives, text);
  if (firstCode == npos) return;
  if (RawLexer(source, offsets.back()).nextCode().isCode()) beforeCode = offsets.size();
  markNested(source, firstCode, offsets, beforeCode, text);
}

}  // namespace layerlint
