#include "doxygen/directives.h"

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"

namespace layerlint::doxygen {
namespace {

using Kind = Directive::Kind;

bool isDigit(char character) {
  return character >= '0' && character <= '9';
}

bool isWordCharacter(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return isDigit(character) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' ||
         byte >= 0x80;
}

bool isBlank(char character) {
  return character == ' ' || character == '\t' || character == '\r' || character == '\f' ||
         character == '\v' || character == '\0';
}

std::string_view leadingWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, isWordCharacter) - text.begin());
}

Kind kindOf(std::string_view keyword, std::string_view text) {
  if (keyword == "include" || keyword == "import") {
    return text.starts_with('"') || text.starts_with('<') ? Kind::Include : Kind::MacroInclude;
  }
  if (keyword == "define" || keyword == "undef") return Kind::Define;
  if (keyword == "if" || keyword == "ifdef" || keyword == "ifndef") return Kind::If;
  if (keyword == "else" || keyword.starts_with("elif")) return Kind::Else;
  return keyword == "endif" ? Kind::EndIf : Kind::Other;
}

class SkeletonLexer {
 public:
  SkeletonLexer(std::string_view source, std::vector<std::size_t>* offsets)
      : source_(source), offsets_(offsets) {}

  std::string run() {
    while (at_ < source_.size()) {
      skipSpace();
      if (peek() == '#') {
        readDirective();
      } else {
        skipCode();
      }
      emitSections();
      ++at_;
    }
    return std::move(skeleton_);
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\n';
  }

  bool skipContinuation() {
    if (peek() != '\\' || at_ + 1 >= source_.size()) return false;
    const std::size_t length = peek(1) == '\r' ? 3 : 2;
    if (peek(length - 1) != '\n') return false;
    at_ += length;
    return true;
  }

  void skipSpace() {
    do {
      while (isBlank(peek())) ++at_;
    } while (skipContinuation() || skipComment());
  }

  bool skipComment() {
    if (peek() != '/' || (peek(1) != '/' && peek(1) != '*')) return false;
    const std::size_t start = at_;
    if (peek(1) == '*') {
      at_ = std::min(source_.find("*/", start + 2), source_.size() - 2) + 2;
    } else {
      while (peek() != '\n') {
        if (!skipContinuation()) ++at_;
      }
    }
    noteSections(source_.substr(start, at_ - start), start);
    return true;
  }

  /// Keeps the kind of comment too: versions differ in which kinds they obey.
  void noteSections(std::string_view comment, std::size_t offset) {
    if (comment.find("cond") == npos) return;
    const bool block = comment[1] == '*';
    const bool special = comment[2] == '!' || comment[2] == comment[1];
    bool verbatim = false;
    for (std::size_t at = 0; (at = comment.find_first_of("\\@", at)) != npos; at += 2) {
      const std::string_view command = leadingWord(comment.substr(at + 1));
      if (command == "code" || command == "verbatim") verbatim = block;
      if (command == "endcode" || command == "endverbatim") verbatim = false;
      if (verbatim || (command != "cond" && command != "endcond")) continue;
      std::string_view label = comment.substr(at + 1 + command.size());
      if (command == "cond" && !label.empty() && !isBlank(label[0]) && label[0] != '\n') continue;
      const auto end = std::ranges::find_if_not(label, [](char character) {
        return isWordCharacter(character) || std::string_view("!()&| \t.-").find(character) != npos;
      });
      label = command == "cond" ? trim(label.substr(0, end - label.begin())) : "";
      sections_.emplace_back(offset + at, concat(comment.substr(0, special ? 3 : 2), " \\", command,
                                                 ' ', label, block ? " */" : ""));
    }
  }

  void emitSections() {
    for (const auto& [offset, line] : sections_) emit(offset, line);
    sections_.clear();
  }

  void emit(std::size_t offset, std::string_view line) {
    skeleton_ += line;
    skeleton_ += '\n';
    if (offsets_ != nullptr) offsets_->push_back(offset);
  }

  /// The word that ends just before the cursor, with a number's separators.
  std::string_view wordBefore() const {
    constexpr std::size_t kLongestPrefix = 128;
    std::size_t start = at_;
    while (start > 0 && at_ - start < kLongestPrefix &&
           (isWordCharacter(source_[start - 1]) || source_[start - 1] == '\'')) {
      --start;
    }
    return source_.substr(start, at_ - start);
  }

  bool skipRawString(std::string_view prefix) {
    if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R") {
      return false;
    }
    const std::size_t length = source_.substr(at_ + 1, 17).find('(');
    if (length == npos) return false;
    const std::string closing = concat(')', source_.substr(at_ + 1, length), '"');
    const std::size_t end = source_.find(closing, at_);
    at_ = end == npos ? source_.size() : end + closing.size();
    return true;
  }

  void skipLiteral() {
    const char quote = peek();
    const std::string_view before = wordBefore();
    if (quote == '"' && skipRawString(before)) return;
    ++at_;
    if (quote == '\'' && !before.empty() && isDigit(before[0])) return;
    while (peek() != '\n' && peek() != quote) {
      if (!skipContinuation()) at_ += peek() == '\\' ? 2 : 1;
    }
    if (peek() == quote) ++at_;
  }

  void skipCode() {
    static constexpr auto kStops = [] {
      std::array<bool, 256> stops{};
      for (const unsigned char stop : std::string_view("\n/\\\"'")) stops[stop] = true;
      return stops;
    }();
    while (true) {
      while (at_ < source_.size() && !kStops[static_cast<unsigned char>(source_[at_])]) ++at_;
      if (peek() == '\n') return;
      if (peek() == '"' || peek() == '\'') {
        skipLiteral();
      } else if (!skipContinuation() && !skipComment()) {
        ++at_;
      }
    }
  }

  /// Up to the end of the logical line, without comments and continuations.
  std::string readLine() {
    std::string line;
    while (peek() != '\n') {
      const std::size_t start = at_;
      if (skipContinuation()) continue;
      if (skipComment()) {
        line += ' ';
      } else if (peek() == '"' || peek() == '\'') {
        skipLiteral();
        line += source_.substr(start, at_ - start);
      } else {
        line += source_[at_++];
      }
    }
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '\n' || isBlank(line[at])) line[at] = ' ';
    }
    return line;
  }

  void readDirective() {
    emitSections();
    const std::size_t start = at_++;
    const std::string line = readLine();
    const std::string_view keyword = leadingWord(trim(line));
    std::string_view text = trim(trim(line).substr(keyword.size()));
    while (text.ends_with('\\')) text.remove_suffix(1);
    const Kind kind = kindOf(keyword, text);
    if (kind == Kind::Other && (keyword != "pragma" || text != "once")) return;
    if (kind == Kind::Include) {
      const std::size_t end = text.find(text[0] == '<' ? '>' : '"', 1);
      // An absolute name would lead Doxygen out of the copy.
      if (end == npos || text[1] == '/') return;
      text = text.substr(0, end + 1);
    }
    emit(start, concat('#', keyword, text.empty() ? "" : " ", text));
  }

  std::string_view source_;
  std::vector<std::size_t>* offsets_;
  std::size_t at_ = 0;
  std::string skeleton_;
  std::vector<std::pair<std::size_t, std::string>> sections_;  ///< They follow their directive.
};

}  // namespace

std::string skeletonOf(std::string_view source, std::vector<std::size_t>* offsets) {
  return SkeletonLexer(source, offsets).run();
}

std::string_view Directive::name() const {
  return kind == Kind::Include ? trim(text.substr(1, text.size() - 2)) : leadingWord(text);
}

std::vector<Directive> directivesOf(std::string_view skeleton) {
  std::vector<Directive> directives;
  for (const std::string_view line : split(skeleton, '\n')) {
    const bool isComment = line.starts_with('/');
    const std::string_view rest = line.substr(isComment ? line.find('\\') + 1 : 1);
    const std::string_view keyword = leadingWord(rest);
    const std::string_view text = trim(rest.substr(keyword.size()));
    if (isComment) {
      directives.push_back({keyword == "cond" ? Kind::Section : Kind::EndSection, line,
                            trim(text.substr(0, text.find('*')))});
    } else {
      directives.push_back({kindOf(keyword, text), line, text});
    }
  }
  return directives;
}

std::string_view guardOf(const std::vector<Directive>& directives) {
  const auto first = std::ranges::find_if(
      directives, [](const Directive& directive) { return directive.kind <= Kind::Define; });
  if (directives.end() - first < 2 || first->kind != Kind::If || first[1].kind != Kind::Define)
    return {};
  const std::string_view macro = first[1].name();
  const bool negated = first->line.starts_with("#ifndef") || first->text.starts_with('!');
  return negated && identifiersIn(first->text) == std::vector{macro} ? macro : std::string_view();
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
