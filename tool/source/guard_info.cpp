#include "source/guard_info.h"

#include <algorithm>
#include <iterator>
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

/// The outermost groups that define a macro which they test: what they hold is read once.
std::vector<Group> findFences(const Directives& directives) {
  std::vector<Group> fences;
  std::vector<std::pair<std::size_t, bool>> open;  // The directive, and whether it is a fence.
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
      if (const auto [first, isFence] = open.back(); isFence) {
        while (!fences.empty() && fences.back().open > first) fences.pop_back();
        fences.push_back({first, index});
      }
      open.pop_back();
    }
  }
  return fences;
}

bool looksLikeMacro(std::string_view word) {
  return std::ranges::none_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// The next code but for `extern "C" {`, which declares nothing and may stand around a guard.
RawToken nextBeyondLinkage(RawLexer& skimmer, std::size_t limit) {
  while (true) {
    const RawToken piece = skimmer.nextCode(limit);
    RawLexer ahead = skimmer;
    if (piece.text != "extern" || !ahead.nextCode(limit).text.starts_with("\"C") ||
        !ahead.nextCode(limit).is('{')) {
      return piece;
    }
    skimmer = ahead;
  }
}

/// Where code first looks like a declaration, as macro calls and lists of data never do; or npos.
std::size_t findDeclaration(std::string_view source, std::size_t from, std::size_t limit) {
  RawLexer skimmer(source, from);
  int depth = 0;
  RawToken word;
  // What starts with so many macro calls is a list, or a file of tests.
  constexpr int kMostPieces = 300;
  int pieces = 0;
  for (RawToken piece;
       pieces++ < kMostPieces && (piece = nextBeyondLinkage(skimmer, limit)).isCode();) {
    if (word.isCode() && !piece.is('(') && !piece.is(',') && !piece.is('=') && !piece.is(';')) {
      return word.offset;
    }
    depth += static_cast<int>(piece.is('(') || piece.is('{'));
    depth -= static_cast<int>(piece.is(')') || (piece.is('}') && depth > 0));
    const bool isWord = depth == 0 && piece.kind == RawLexer::Kind::Identifier;
    word = isWord && !looksLikeMacro(piece.text) ? piece : RawToken();
  }
  return npos;
}

using Span = std::pair<std::size_t, std::size_t>;

/// Whether the directive opens a section that an includer turns on, as `#ifdef X_IMPLEMENTATION`
/// does. Reserved names are the compiler's to define.
bool opensSwitch(std::string_view directive) {
  RawLexer words(directive, 1);
  if (words.nextCode().text == "ifndef") return false;
  bool isNegated = false;
  for (RawToken piece; (piece = words.nextCode()).isCode();) {
    isNegated |= piece.is('!');
    if (piece.kind != RawLexer::Kind::Identifier || piece.text == "defined") continue;
    if (!std::exchange(isNegated, false) && piece.text[0] != '_') return true;
  }
  return false;
}

/// The outermost such sections. Directives leaves out those that hold only code.
std::vector<Span> findSwitches(std::string_view source) {
  std::vector<Span> switches;
  std::size_t depth = 0;
  std::size_t start = npos;
  RawLexer skimmer(source);
  for (RawToken piece; (piece = skimmer.next()).kind != RawLexer::Kind::End;) {
    if (piece.kind != RawLexer::Kind::Directive) continue;
    const std::string_view keyword = RawLexer(piece.text, 1).nextCode().text;
    if (keyword.starts_with("if")) {
      if (depth++ == 0) start = opensSwitch(piece.text) ? piece.offset : npos;
    } else if (keyword == "endif" && depth != 0) {
      if (--depth == 0 && start != npos) switches.emplace_back(start, piece.offset);
    }
  }
  return switches;
}

class GuardInfoReader {
 public:
  GuardInfoReader(std::string_view source, const LineTable& lines, const Directives& directives,
                  const SourceText& text)
      : source_(source),
        directives_(directives),
        list_(directives.list),
        text_(text),
        first_(!list_.empty() && list_[0].kind == Kind::PragmaOnce ? 1 : 0),
        lines_(lines) {}

  GuardInfo read() {
    guardInfo_.isGenerated = saysGenerated(source_);
    const std::vector<Group> fences = text_.guard.empty()
                                          ? findFences(directives_)
                                          : std::vector{Group{first_, list_.size() - 1}};
    const std::size_t declaration = findDeclarationOutside(fences);
    guardInfo_.declares = declaration != npos;
    const bool hasFencedCode = findGuard(fences);
    if (guardInfo_.declares ? hasFencedCode && hasSwitchedSections(fences)
                            : hasFencedCode || guardInfo_.tested.line != 0) {
      guardInfo_.guard = GuardInfo::Guard::Whole;
    } else if (guardInfo_.tested.line != 0) {
      guardInfo_.guard = GuardInfo::Guard::Partial;
    }
    if (text_.pragmaOnce) return std::move(guardInfo_);
    if (guardInfo_.guard == GuardInfo::Guard::Whole) {
      guardInfo_.isRepeatable =
          hasCodeOutside(fences) || undoesFences(fences) || canBeOverruled(fences);
      return std::move(guardInfo_);
    }

    if (guardInfo_.guard == GuardInfo::Guard::None) findMismatch();
    guardInfo_.isRepeatable = worksAsRepeatable(declaration, fences) || saysRepeatable(source_);
    if (guardInfo_.declares) {
      if (const std::size_t top = placeForGuard(source_); top != npos)
        guardInfo_.top = lines_.positionOf(top);
      guardInfo_.declaration = lines_.positionOf(declaration);
      guardInfo_.end = lines_.positionOf(source_.size());
    }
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

  /// Whether `find(from, limit)` holds for a stretch between the fences.
  bool anyOutside(const std::vector<Group>& fences, const auto& find) const {
    std::size_t from = 0;
    for (const Group& fence : fences) {
      if (find(from, offsetOf(fence.open))) return true;
      from = offsetOf(fence.close);
    }
    return find(from, npos);
  }

  std::size_t findDeclarationOutside(const std::vector<Group>& fences) const {
    std::size_t found = npos;
    anyOutside(fences, [&](std::size_t from, std::size_t limit) {
      return (found = findDeclaration(source_, from, limit)) != npos;
    });
    return found;
  }

  /// Whether it is a single-header library: a guarded interface, and all else behind switches.
  bool hasSwitchedSections(const std::vector<Group>& fences) const {
    const std::vector<Span> switches = findSwitches(source_);
    std::vector<Span> covered;
    bool hasInterface = false;
    for (const Group& fence : fences) {
      const Span span = {offsetOf(fence.open), offsetOf(fence.close)};
      const auto next = std::ranges::upper_bound(switches, span.first, {}, &Span::first);
      if (next != switches.begin() && std::prev(next)->second >= span.second) continue;
      hasInterface = hasInterface || hasCode(span.first, span.second);
      covered.push_back(span);
    }
    covered.insert(covered.end(), switches.begin(), switches.end());
    covered.emplace_back(npos, npos);
    std::ranges::sort(covered);
    std::size_t from = 0;
    return hasInterface && std::ranges::all_of(covered, [&](const Span& span) {
             return findDeclaration(source_, std::exchange(from, span.second), span.first) == npos;
           });
  }

  /// As in a tracepoint header: `#if !defined(EVENTS_H) || defined(HEADER_MULTI_READ)`.
  bool canBeOverruled(const std::vector<Group>& fences) const {
    return std::ranges::any_of(
        fences, [&](const Group& fence) { return operandOf(fence.open).find("||") != npos; });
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

  /// Notes the one macro that guards the file, if there is one. Returns whether any fence has code.
  bool findGuard(const std::vector<Group>& fences) {
    std::vector<Group> withCode;
    for (const Group& fence : fences) {
      if (hasCode(offsetOf(fence.open), offsetOf(fence.close))) withCode.push_back(fence);
    }
    // Without code, `#ifndef SIZE` and `#define SIZE 8` are a default, not a guard.
    const bool guardsDirectives = withCode.empty() && !text_.guard.empty() &&
                                  !guardInfo_.declares && flagDefinedBy(first_ + 1) == text_.guard;
    if (withCode.size() == 1 || guardsDirectives) {
      const Group& guard = guardsDirectives ? fences.front() : withCode.front();
      // A fence in the midst of other code is for one declaration.
      const bool isPart = guardInfo_.declares && hasCode(0, offsetOf(guard.open));
      const std::string_view macro = negatedMacro(directives_, list_[guard.open]);
      if (!isPart && !macro.empty()) {
        guardInfo_.tested = positionOf(macro, guard.open);
        if (macro != text_.guard) guardInfo_.testedMacro = macro;
        readEndComment(guard.close, macro);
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

  /// It undefines a macro that its includer may have given it.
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

  /// Before `limit` it refuses to be included unprepared or twice; or it has only pragmas to offer.
  bool hasTellingDirective(std::size_t limit) const {
    RawLexer skimmer(source_);
    bool followsTest = false;
    for (RawToken piece;
         (piece = skimmer.next()).kind != RawLexer::Kind::End && piece.offset < limit;) {
      if (piece.kind != RawLexer::Kind::Directive) continue;
      const std::string_view line = trim(piece.text.substr(1));
      if (followsTest && line.starts_with("error")) return true;
      if (limit == npos && line.starts_with("pragma") && line.find("system_header") == npos) {
        return true;
      }
      followsTest = line.starts_with("if") && line.find("def") != npos;
    }
    return false;
  }

  bool hasCodeOutside(const std::vector<Group>& fences) const {
    return anyOutside(fences, [&](auto from, auto limit) {
      RawLexer skimmer(source_, from);
      RawToken piece = nextBeyondLinkage(skimmer, limit);
      while (piece.is('}')) piece = nextBeyondLinkage(skimmer, limit);
      return piece.isCode();
    });
  }

  /// It has an #undef of its guard, or one outside its fences, as <assert.h> has.
  bool undoesFences(const std::vector<Group>& fences) const {
    auto fence = fences.begin();
    for (std::size_t index = 0; index < list_.size(); ++index) {
      if (fence != fences.end() && index > fence->close) ++fence;
      if (list_[index].kind != Kind::Undef) continue;
      if (fence == fences.end() || index < fence->open || operandOf(index) == text_.guard) {
        return true;
      }
    }
    return false;
  }

  bool worksAsRepeatable(std::size_t declaration, const std::vector<Group>& fences) const {
    return (!guardInfo_.declares && hasCodeOutside(fences)) || consumesMacro() ||
           hasTellingDirective(declaration);
  }

  std::string_view source_;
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
