#include "source/source_outline.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "source/fixed_value.h"
#include "source/guard_info.h"
#include "source/include_settings.h"
#include "source/raw_lexer.h"
#include "source/tokens.h"
#include "support/line_table.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Kind = Directive::Kind;

bool opensGroup(Kind kind) {
  return kind >= Kind::If && kind <= Kind::Ifndef;
}

bool continuesGroup(Kind kind) {
  return kind >= Kind::Elif && kind <= Kind::Else;
}

/// The index of the directive that opens the include guard, or npos.
std::size_t findGuard(const Directives& directives) {
  const std::vector<Directive>& list = directives.list;
  const std::size_t first = !list.empty() && list[0].kind == Kind::PragmaOnce ? 1 : 0;
  if (first >= list.size()) return npos;
  const std::string_view macro = negatedMacro(directives, list[first]);
  bool isDefined = false;
  int depth = 1;
  for (std::size_t at = first + 1; at < list.size() && !macro.empty(); ++at) {
    const Kind kind = list[at].kind;
    if (depth == 1 && continuesGroup(kind)) break;
    depth += static_cast<int>(opensGroup(kind)) - static_cast<int>(kind == Kind::Endif);
    if (depth == 0) return isDefined && at + 1 == list.size() ? first : npos;
    isDefined = isDefined || (depth == 1 && kind == Kind::Define &&
                              leadingIdentifier(directives.operandOf(list[at])) == macro);
  }
  return npos;
}

std::string withoutSpaces(std::string_view operand) {
  std::string name(operand);
  std::erase(name, ' ');
  return name;
}

IncludeLine includeLineOf(const Directive& directive, std::string_view operand,
                          const LineTable& lines) {
  IncludeLine line;
  line.hashLine = lines.positionOf(directive.hashOffset).line;
  line.position = lines.positionOf(directive.operandOffset);
  line.length = directive.operandEnd - directive.operandOffset;
  if (directive.kind == Kind::IncludeNext) line.keyword = IncludeLine::Keyword::IncludeNext;
  if (directive.kind == Kind::Import) line.keyword = IncludeLine::Keyword::Import;
  if (directive.kind == Kind::ModuleImport) line.keyword = IncludeLine::Keyword::ModuleImport;
  if (directive.kind == Kind::ModuleImplementation) line.keyword = IncludeLine::Keyword::Module;
  const bool isAngled = operand.starts_with('<');
  const std::size_t end =
      isAngled || operand.starts_with('"') ? operand.find(isAngled ? '>' : '"', 1) : npos;
  if (end == npos && line.isImport() && operand.find('(') == npos) {
    line.form = IncludeLine::Form::ModuleName;
    line.spelling = withoutSpaces(operand);
  } else if (end == npos) {
    line.form = IncludeLine::Form::Macro;
    line.spelling = operand;
  } else {
    line.form = isAngled ? IncludeLine::Form::Angled : IncludeLine::Form::Quoted;
    line.spelling = operand.substr(1, end - 1);
  }
  return line;
}

/// Tracks the open conditionals, and records the arms of those that contain an include.
class BranchTracker {
 public:
  BranchTracker(const Directives& directives, std::vector<Branch>& recorded)
      : directives_(directives), recorded_(recorded) {}

  void advance(const Directive& directive, const LineTable& lines) {
    if (opensGroup(directive.kind)) open_.emplace_back();
    if (open_.empty()) return;
    if (directive.kind == Kind::Endif) {
      open_.pop_back();
    } else if (opensGroup(directive.kind) || continuesGroup(directive.kind)) {
      open_.back().pending.emplace_back(&directive, lines.positionOf(directive.hashOffset).line);
      unrecorded_ = std::min(unrecorded_, open_.size() - 1);
    }
  }

  /// The index of the innermost open arm, which is recorded now if need be. kNone at top level.
  std::uint32_t current() {
    for (; unrecorded_ < open_.size(); ++unrecorded_) {
      record(open_[unrecorded_], unrecorded_ == 0 ? kNone : open_[unrecorded_ - 1].last);
    }
    return open_.empty() ? kNone : open_.back().last;
  }

 private:
  struct Group {
    std::vector<std::pair<const Directive*, std::uint32_t>> pending;  ///< Arms and their lines.
    std::uint32_t first = kNone;
    std::uint32_t last = kNone;
    bool isDecided = false;  ///< An earlier arm is always taken.
  };

  void record(Group& group, std::uint32_t parent) {
    static constexpr std::string_view kNames[] = {"#if ",      "#ifdef ",    "#ifndef ", "#elif ",
                                                  "#elifdef ", "#elifndef ", "#else"};
    for (const auto& [directive, line] : group.pending) {
      const Kind kind = directive->kind;
      const std::string_view operand = kind == Kind::Else ? "" : directives_.operandOf(*directive);
      const std::optional<bool> value =
          kind == Kind::If || kind == Kind::Elif ? fixedValue(operand) : std::nullopt;
      group.last = static_cast<std::uint32_t>(recorded_.size());
      if (group.first == kNone) group.first = group.last;
      const bool never =
          group.isDecided || !value.value_or(true) || (parent != kNone && recorded_[parent].never);
      recorded_.push_back(
          {parent, group.first, line,
           concat(kNames[static_cast<int>(kind) - static_cast<int>(Kind::If)], operand), never});
      group.isDecided |= value.value_or(false);
    }
    group.pending.clear();
  }

  const Directives& directives_;
  std::vector<Branch>& recorded_;
  std::vector<Group> open_;
  std::size_t unrecorded_ = 0;  ///< No group before this index has pending arms.
};

std::vector<AllowComment> allowCommentsOf(const std::string& source, const LineTable& lines) {
  constexpr std::string_view kKeyword = "layerlint:";
  std::vector<std::size_t> keywords;
  for (std::size_t at = 0; (at = findBytes(source, kKeyword, at)) != npos; at += kKeyword.size()) {
    if (source[at + kKeyword.size()] != ':') keywords.push_back(at);  // Not a namespace.
  }
  if (keywords.empty()) return {};

  const std::string_view view = source;
  const std::vector<RawLexer::RawToken> enclosing = commentsAround(source, keywords);
  std::vector<AllowComment> comments;
  for (std::size_t index = 0; index < keywords.size(); ++index) {
    const std::size_t keyword = keywords[index];
    const std::size_t start = enclosing[index].offset;
    // Only a comment that starts with the keyword is a suppression. Others merely refer to one.
    if (enclosing[index].text.empty() || !trim(view.substr(start + 2, keyword - start - 2)).empty())
      continue;
    const Position position = lines.positionOf(keyword);
    const std::size_t lineStart = std::min(keyword - (position.column - 1), start);
    std::string_view text = view.substr(keyword + kKeyword.size());
    text = text.substr(0, text.find_first_of("\r\n"));
    std::string_view after;
    if (const std::size_t close = text.find("*/"); source[start + 1] == '*' && close != npos) {
      after = text.substr(close + 2);
      text = text.substr(0, close);
    }
    const bool standsAlone =
        trim(view.substr(lineStart, start - lineStart)).empty() && trim(after).empty();
    comments.push_back({position, position.line + (standsAlone ? 1 : 0), std::string(trim(text))});
  }
  return comments;
}

}  // namespace

SourceText outlineOf(const std::string& source, const Directives& directives) {
  SourceText text;
  const std::size_t guard = findGuard(directives);
  if (guard != npos) text.guard = negatedMacro(directives, directives.list[guard]);
  const LineTable lines(source);
  BranchTracker branches(directives, text.branches);
  for (std::size_t index = 0; index < directives.list.size(); ++index) {
    const Directive& directive = directives.list[index];
    if (directive.isModuleLine() && directive.kind != Kind::ModuleImport &&
        text.module.name.empty()) {
      text.module = {withoutSpaces(directives.operandOf(directive)),
                     directive.kind == Kind::ModuleDeclaration};
    }
    if (directive.kind <= Kind::Import) {
      text.includes.push_back(includeLineOf(directive, directives.operandOf(directive), lines));
      text.includes.back().branch = branches.current();
    } else if (directive.kind == Kind::PragmaOnce) {
      text.pragmaOnce = true;
    } else if (index != guard) {
      branches.advance(directive, lines);
    }
  }
  text.includes.shrink_to_fit();
  text.allowComments = allowCommentsOf(source, lines);
  text.guardInfo = guardInfoOf(source, lines, directives, text);
  describeSettings(source, directives, text);
  return text;
}

}  // namespace layerlint
