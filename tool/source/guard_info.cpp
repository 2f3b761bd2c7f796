#include "source/guard_info.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "source/opening_comments.h"
#include "source/raw_lexer.h"
#include "source/tokens.h"
#include "support/line_table.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Kind = Directive::Kind;
using RawToken = RawLexer::RawToken;

/// An #if and its #endif, as indexes of directives.
struct Group {
  std::size_t open = 0;
  std::size_t close = 0;
};

/// Finds the guarded regions: the outermost groups that define a macro which they test, so that
/// their contents are read only once.
std::vector<Group> findGuardedRegions(const Directives& directives) {
  std::vector<Group> regions;
  std::vector<std::pair<std::size_t, bool>> open;        // The #if, and whether it is a guard.
  std::unordered_map<std::string_view, Group> testedAt;  // The depth, and the directive.
  for (std::size_t index = 0; index < directives.list.size(); ++index) {
    const Kind kind = directives.list[index].kind;
    const std::string_view operand = directives.operandOf(directives.list[index]);
    if (kind >= Kind::If && kind <= Kind::Ifndef) {
      for (const Token& token : tokenize(operand)) {
        if (token.kind == Token::Kind::Identifier) testedAt[token.text] = {open.size(), index};
      }
      open.emplace_back(index, false);
    } else if (kind == Kind::Define && !open.empty()) {
      const auto test = testedAt.find(leadingIdentifier(operand));
      if (test == testedAt.end()) continue;
      const auto [depth, directive] = test->second;
      if (depth < open.size() && open[depth].first == directive) open[depth].second = true;
    } else if (kind == Kind::Endif && !open.empty()) {
      if (const auto [first, isGuard] = open.back(); isGuard) {
        while (!regions.empty() && regions.back().open > first) regions.pop_back();
        regions.push_back({first, index});
      }
      open.pop_back();
    }
  }
  return regions;
}

bool looksLikeMacro(std::string_view word) {
  return std::ranges::none_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// The next token of code, skipping `extern "C" {`, which declares nothing and may enclose a guard.
RawToken nextSkippingLinkage(RawLexer& lexer, std::size_t limit) {
  while (true) {
    const RawToken token = lexer.nextCode(limit);
    RawLexer ahead = lexer;
    if (token.text != "extern" || !ahead.nextCode(limit).text.starts_with("\"C") ||
        !ahead.nextCode(limit).is('{')) {
      return token;
    }
    lexer = ahead;
  }
}

/// The offset of the first code that looks like a declaration, or npos. Macro calls and lists of
/// data do not count.
std::size_t findDeclaration(std::string_view source, std::size_t from, std::size_t limit) {
  RawLexer lexer(source, from);
  int depth = 0;
  RawToken word;
  // A file that starts with this many tokens of macro calls is a list, or a file of tests.
  constexpr int kMostTokens = 300;
  int tokens = 0;
  for (RawToken token;
       tokens++ < kMostTokens && (token = nextSkippingLinkage(lexer, limit)).isCode();) {
    if (word.isCode() && !token.is('(') && !token.is(',') && !token.is('=') && !token.is(';')) {
      return word.offset;
    }
    depth += static_cast<int>(token.is('(') || token.is('{'));
    depth -= static_cast<int>(token.is(')') || (token.is('}') && depth > 0));
    const bool isWord = depth == 0 && token.kind == RawLexer::Kind::Identifier;
    word = isWord && !looksLikeMacro(token.text) ? token : RawToken();
  }
  return npos;
}

using Span = std::pair<std::size_t, std::size_t>;

/// Whether the directive opens a section that an includer opts in to, as `#ifdef X_IMPLEMENTATION`
/// does. Reserved names do not count, since the compiler defines them.
bool opensOptInSection(std::string_view directive) {
  RawLexer lexer(directive, 1);
  if (lexer.nextCode().text == "ifndef") return false;
  bool isNegated = false;
  for (RawToken token; (token = lexer.nextCode()).isCode();) {
    isNegated |= token.is('!');
    if (token.kind != RawLexer::Kind::Identifier || token.text == "defined") continue;
    if (!std::exchange(isNegated, false) && token.text[0] != '_') return true;
  }
  return false;
}

/// The outermost opt-in sections. Lexes the source, since findDirectives() drops the groups that
/// hold only code.
std::vector<Span> findOptInSections(std::string_view source) {
  std::vector<Span> sections;
  std::size_t depth = 0;
  std::size_t start = npos;
  RawLexer lexer(source);
  for (RawToken token; (token = lexer.next()).kind != RawLexer::Kind::End;) {
    if (token.kind != RawLexer::Kind::Directive) continue;
    const std::string_view keyword = RawLexer(token.text, 1).nextCode().text;
    if (keyword.starts_with("if")) {
      if (depth++ == 0) start = opensOptInSection(token.text) ? token.offset : npos;
    } else if (keyword == "endif" && depth != 0) {
      if (--depth == 0 && start != npos) sections.emplace_back(start, token.offset);
    }
  }
  return sections;
}

/// The runs of letters, digits and underscores.
std::vector<std::string_view> wordsIn(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = leadingIdentifier(text);
    if (!word.empty()) words.push_back(word);
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return words;
}

/// A copy with spaces in place of the imports of C++20. Empty if the source has none.
std::string withoutImports(std::string_view source, const Directives& directives) {
  std::string copy;
  for (const Directive& directive : directives.list) {
    if (directive.kind != Kind::ModuleImport) continue;
    const std::size_t end = source.find(';', directive.operandEnd);
    if (end == npos) break;
    if (copy.empty()) copy = source;
    for (std::size_t at = directive.hashOffset; at <= end; ++at) {
      if (copy[at] != '\n' && copy[at] != '\r') copy[at] = ' ';
    }
  }
  return copy;
}

class GuardInfoReader {
 public:
  GuardInfoReader(std::string_view source, const LineTable& lines, const Directives& directives,
                  const SourceText& text)
      : original_(source),
        withoutImports_(withoutImports(source, directives)),
        source_(withoutImports_.empty() ? source : std::string_view(withoutImports_)),
        directives_(directives),
        list_(directives.list),
        text_(text),
        first_(!list_.empty() && list_[0].kind == Kind::PragmaOnce ? 1 : 0),
        lines_(lines) {}

  GuardInfo read() {
    guardInfo_.isGenerated = hasGeneratedBanner(original_);
    const std::vector<Group> regions = text_.guard.empty()
                                           ? findGuardedRegions(directives_)
                                           : std::vector{Group{first_, list_.size() - 1}};
    const std::size_t declaration = findDeclarationOutside(regions);
    guardInfo_.declares = declaration != npos;
    const bool hasGuardedCode = findGuard(regions);
    if (guardInfo_.declares ? hasGuardedCode && isSingleHeaderLibrary(regions)
                            : hasGuardedCode || guardInfo_.tested.line != 0) {
      guardInfo_.guard = GuardInfo::Guard::Whole;
    } else if (guardInfo_.tested.line != 0) {
      guardInfo_.guard = GuardInfo::Guard::Partial;
    }
    if (text_.pragmaOnce) {
      readPragma();
      return std::move(guardInfo_);
    }
    if (guardInfo_.guard == GuardInfo::Guard::Whole) {
      guardInfo_.isRepeatable =
          hasCodeOutside(regions) || undefinesGuard(regions) || canBeBypassed(regions);
      return std::move(guardInfo_);
    }

    if (guardInfo_.guard == GuardInfo::Guard::None) findMismatch();
    guardInfo_.isRepeatable =
        looksRepeatable(declaration, regions) || hasRepeatableComment(original_);
    if (guardInfo_.declares) guardInfo_.declaration = lines_.positionOf(declaration);
    if (const std::size_t top = placeForGuard(original_); top != npos) {
      guardInfo_.top = lines_.positionOf(top);
    }
    guardInfo_.end = lines_.positionOf(source_.size());
    return std::move(guardInfo_);
  }

 private:
  std::size_t offsetOf(std::size_t directive) const { return list_[directive].hashOffset; }
  std::string_view operandOf(std::size_t index) const {
    return directives_.operandOf(list_[index]);
  }

  bool hasCode(std::size_t from, std::size_t limit) const {
    return RawLexer(source_, from).nextCode(limit).isCode();
  }

  /// Whether `find(from, limit)` holds for any range outside the guarded regions.
  bool anyOutside(const std::vector<Group>& regions, const auto& find) const {
    std::size_t from = 0;
    for (const Group& region : regions) {
      if (find(from, offsetOf(region.open))) return true;
      from = offsetOf(region.close);
    }
    return find(from, npos);
  }

  std::size_t findDeclarationOutside(const std::vector<Group>& regions) const {
    std::size_t found = npos;
    anyOutside(regions, [&](std::size_t from, std::size_t limit) {
      return (found = findDeclaration(source_, from, limit)) != npos;
    });
    return found;
  }

  /// Whether the file is a single-header library: a guarded interface, and all other declarations
  /// in opt-in sections.
  bool isSingleHeaderLibrary(const std::vector<Group>& regions) const {
    const std::vector<Span> sections = findOptInSections(source_);
    std::vector<Span> covered;
    bool hasInterface = false;
    for (const Group& region : regions) {
      const Span span = {offsetOf(region.open), offsetOf(region.close)};
      const auto next = std::ranges::upper_bound(sections, span.first, {}, &Span::first);
      if (next != sections.begin() && std::prev(next)->second >= span.second) continue;
      hasInterface = hasInterface || hasCode(span.first, span.second);
      covered.push_back(span);
    }
    covered.insert(covered.end(), sections.begin(), sections.end());
    covered.emplace_back(npos, npos);
    std::ranges::sort(covered);
    std::size_t from = 0;
    return hasInterface && std::ranges::all_of(covered, [&](const Span& span) {
             return findDeclaration(source_, std::exchange(from, span.second), span.first) == npos;
           });
  }

  /// Whether another macro can bypass a guard, as in a tracepoint header: `#if !defined(EVENTS_H)
  /// || defined(HEADER_MULTI_READ)`.
  bool canBeBypassed(const std::vector<Group>& regions) const {
    return std::ranges::any_of(
        regions, [&](const Group& region) { return operandOf(region.open).find("||") != npos; });
  }

  /// The macro of a `#define NAME` or a `#define NAME 1`.
  std::string_view flagDefinedBy(std::size_t index) const {
    if (index >= list_.size() || list_[index].kind != Kind::Define) return {};
    const std::string_view name = leadingIdentifier(operandOf(index));
    const std::string_view value = trim(operandOf(index).substr(name.size()));
    return value.empty() || value == "1" || value == name ? name : std::string_view();
  }

  Position positionOf(std::string_view macro, std::size_t directive) {
    const std::size_t from = list_[directive].operandOffset;
    const std::size_t at = source_.substr(from, list_[directive].operandEnd - from).rfind(macro);
    return at == npos ? Position() : lines_.positionOf(from + at);
  }

  /// Records the one macro that guards the file, if there is one. Returns whether any guarded
  /// region has code.
  bool findGuard(const std::vector<Group>& regions) {
    std::vector<Group> withCode;
    for (const Group& region : regions) {
      if (hasCode(offsetOf(region.open), offsetOf(region.close))) withCode.push_back(region);
    }
    // Without code, `#ifndef SIZE` and `#define SIZE 8` are a default, not a guard.
    const bool guardsDirectives = withCode.empty() && !text_.guard.empty() &&
                                  !guardInfo_.declares && flagDefinedBy(first_ + 1) == text_.guard;
    if (withCode.size() == 1 || guardsDirectives) {
      const Group& guard = guardsDirectives ? regions.front() : withCode.front();
      // A guarded region amid other code guards one declaration, not the file.
      const bool isPart = guardInfo_.declares && hasCode(0, offsetOf(guard.open));
      const std::string_view macro = negatedMacro(directives_, list_[guard.open]);
      if (!isPart && !macro.empty()) {
        guardInfo_.tested = positionOf(macro, guard.open);
        if (macro != text_.guard) guardInfo_.testedMacro = macro;
        readEndComment(guard.close, macro);
        readGuardLines(guard, macro);
      }
    }
    return !withCode.empty();
  }

  void readEndComment(std::size_t endif, std::string_view macro) {
    constexpr std::size_t kMostSpaces = 8;
    const std::string_view line = RawLexer(source_, offsetOf(endif)).next().text;
    const std::size_t slash = line.find('/');
    if (slash == npos || line.find(macro) == npos) return;
    guardInfo_.endComment =
        line[slash + 1] == '/' ? GuardInfo::Comment::Line : GuardInfo::Comment::Block;
    guardInfo_.endSpaces = static_cast<std::uint8_t>(
        std::min(slash - 1 - line.find_last_not_of(" \t", slash - 1), kMostSpaces));
  }

  /// Whether the directive is alone on one line, without a comment.
  bool isAloneOnItsLine(std::size_t directive) const {
    const std::string_view line = trim(lines_.line(lines_.positionOf(offsetOf(directive)).line));
    return line.starts_with('#') && line.find_first_of("/\\") == npos;
  }

  void readPragma() {
    if (first_ == 0 || hasCode(0, offsetOf(0)) || !isAloneOnItsLine(0) ||
        std::ranges::count(list_, Kind::PragmaOnce, &Directive::kind) != 1) {
      return;
    }
    guardInfo_.once = lines_.positionOf(offsetOf(0));
    guardInfo_.end = lines_.positionOf(source_.size());
  }

  /// Records the places that a new name, or `#pragma once`, would change.
  void readGuardLines(const Group& guard, std::string_view macro) {
    const auto definesMacro = [&](std::size_t index) {
      return list_[index].kind == Kind::Define && leadingIdentifier(operandOf(index)) == macro;
    };
    std::size_t define = guard.open;
    while (define < guard.close && !definesMacro(define)) ++define;
    const std::string_view line = RawLexer(source_, offsetOf(guard.close)).next().text;
    const std::size_t keyword = line.find("endif");
    if (define == guard.close || keyword == npos) return;
    guardInfo_.defined = positionOf(macro, define);
    const std::string_view rest = line.substr(keyword + std::string_view("endif").size());
    guardInfo_.endif = lines_.positionOf(rest.data() - source_.data());
    guardInfo_.isEndifBare = trim(rest).empty();
    guardInfo_.endifFollowsBlank = trim(lines_.line(guardInfo_.endif.line - 1)).empty();

    const std::vector<std::string_view> words = wordsIn(rest);
    auto name = std::ranges::find(words, macro);
    if (words.size() == 1 && words[0].find('_') != npos) name = words.begin();
    if (name != words.end()) {
      guardInfo_.endName = lines_.positionOf(name->data() - source_.data());
      guardInfo_.endNameLength = static_cast<std::uint32_t>(name->size());
    }
    guardInfo_.isRemovable = guardInfo_.defined.line == guardInfo_.tested.line + 1 &&
                             !text_.guard.empty() && isAloneOnItsLine(guard.open) &&
                             isAloneOnItsLine(define) && (words.empty() || name != words.end()) &&
                             trim(rest).find_first_of("\r\n") == npos &&
                             trim(lines_.line(guardInfo_.endif.line)).starts_with('#');
  }

  bool opensWholeFile() const {
    int depth = 0;
    for (std::size_t index = 0; index < list_.size(); ++index) {
      const Kind kind = list_[index].kind;
      if (depth == 1 && kind >= Kind::Elif && kind <= Kind::Else) return false;
      depth += static_cast<int>(kind >= Kind::If && kind <= Kind::Ifndef);
      depth -= static_cast<int>(kind == Kind::Endif);
      if (depth == 0) return index + 1 == list_.size() && !hasCode(offsetOf(index), npos);
    }
    return false;
  }

  void findMismatch() {
    const std::string_view defined = flagDefinedBy(1);
    if (defined.empty() || !text_.guard.empty()) return;
    const std::string_view tested = negatedMacro(directives_, list_[0]);
    if (tested.empty() || hasCode(0, offsetOf(1)) || !opensWholeFile()) return;
    const Position testedAt = positionOf(tested, 0);
    guardInfo_.defined = positionOf(defined, 1);
    if (testedAt.line == 0 || guardInfo_.defined.line == 0) return;
    guardInfo_.guard = GuardInfo::Guard::Mismatched;
    guardInfo_.tested = testedAt;
    guardInfo_.testedMacro = tested;
    guardInfo_.definedMacro = defined;
  }

  /// Whether the file undefines a macro that its includer may have defined for it.
  bool consumesMacro() const {
    std::unordered_set<std::string_view> own;
    for (std::size_t index = 0; index < list_.size(); ++index) {
      const std::string_view name = leadingIdentifier(operandOf(index));
      if (list_[index].kind == Kind::Undef && !own.contains(name)) return true;
      const bool isDefault =
          index > 0 && list_[index - 1].kind == Kind::Ifndef && operandOf(index - 1) == name;
      if (list_[index].kind == Kind::Define && !isDefault) own.insert(name);
    }
    return false;
  }

  /// Whether a test of a macro leads to an #error before `limit`, which suggests that the includer
  /// must define macros first; or the file declares nothing and has a pragma.
  bool hasRepeatHint(std::size_t limit) const {
    RawLexer lexer(source_);
    bool followsTest = false;
    for (RawToken token;
         (token = lexer.next()).kind != RawLexer::Kind::End && token.offset < limit;) {
      if (token.kind != RawLexer::Kind::Directive) continue;
      const std::string_view line = trim(token.text.substr(1));
      if (followsTest && line.starts_with("error")) return true;
      if (limit == npos && line.starts_with("pragma") && line.find("system_header") == npos) {
        return true;
      }
      followsTest = line.starts_with("if") && line.find("def") != npos;
    }
    return false;
  }

  bool hasCodeOutside(const std::vector<Group>& regions) const {
    return anyOutside(regions, [&](auto from, auto limit) {
      RawLexer lexer(source_, from);
      RawToken token = nextSkippingLinkage(lexer, limit);
      while (token.is('}')) token = nextSkippingLinkage(lexer, limit);
      return token.isCode();
    });
  }

  /// Whether the file undefines its guard, or has an #undef outside its guarded regions, as
  /// <assert.h> has.
  bool undefinesGuard(const std::vector<Group>& regions) const {
    auto region = regions.begin();
    for (std::size_t index = 0; index < list_.size(); ++index) {
      if (region != regions.end() && index > region->close) ++region;
      if (list_[index].kind != Kind::Undef) continue;
      if (region == regions.end() || index < region->open || operandOf(index) == text_.guard) {
        return true;
      }
    }
    return false;
  }

  bool looksRepeatable(std::size_t declaration, const std::vector<Group>& regions) const {
    return (!guardInfo_.declares && hasCodeOutside(regions)) || consumesMacro() ||
           hasRepeatHint(declaration);
  }

  std::string_view original_;
  std::string withoutImports_;
  std::string_view source_;  ///< An import, like an #include, is no code that needs a guard.
  const Directives& directives_;
  const std::vector<Directive>& list_;
  const SourceText& text_;
  std::size_t first_;  ///< The directive that may open a guard.
  const LineTable& lines_;
  GuardInfo guardInfo_;
};

}  // namespace

std::string_view negatedMacro(const Directives& directives, const Directive& directive) {
  if (directive.kind != Kind::Ifndef && directive.kind != Kind::If) return {};
  std::vector<std::string_view> words;
  for (const Token& token : tokenize(directives.operandOf(directive))) {
    if (!token.is("(") && !token.is(")")) words.push_back(token.text);
  }
  if (directive.kind == Kind::Ifndef) return words.empty() ? std::string_view() : words[0];
  return words.size() == 3 && words[0] == "!" && words[1] == "defined" ? words[2] : "";
}

GuardInfo guardInfoOf(std::string_view source, const LineTable& lines, const Directives& directives,
                      const SourceText& text) {
  return GuardInfoReader(source, lines, directives, text).read();
}

}  // namespace layerlint
