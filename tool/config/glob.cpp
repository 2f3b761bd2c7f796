#include "config/glob.h"

#include <algorithm>
#include <cctype>
#include <span>

#include "support/error.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Stands for the capture in a parsed pattern. No glob may hold a control character.
constexpr char kCapture = '\x01';
constexpr std::string_view kWildcards = "*?\x01";
constexpr std::string_view kAnyFolders = "**";

bool isCaptureName(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](unsigned char character) {
    return std::isalnum(character) != 0 || character == '_' || character == '-';
  });
}

/// Replaces each `{name}` by kCapture.
std::string markCaptures(std::string text, std::string& capture) {
  for (std::size_t open = text.find('{'); open != npos; open = text.find('{', open + 1)) {
    const std::size_t close = text.find('}', open);
    if (close == npos) break;
    const std::string name = text.substr(open + 1, close - open - 1);
    if (!isCaptureName(name)) continue;
    if (!capture.empty() && capture != name) {
      throw Error(concat("it has two captures, {", capture, "} and {", name,
                         "}; keep one, and write * for the other"));
    }
    capture = name;
    text.replace(open, close - open + 1, 1, kCapture);
  }
  return text;
}

std::vector<std::string> expandAlternatives(std::string text) {
  std::vector<std::string> finished;
  std::vector<std::string> pending = {std::move(text)};
  while (!pending.empty()) {
    std::string pattern = std::move(pending.back());
    pending.pop_back();
    const std::size_t open = pattern.find_first_of("{}");
    if (open == npos) {
      finished.push_back(std::move(pattern));
      continue;
    }
    std::vector<std::size_t> separators = {open};
    int depth = pattern[open] == '{' ? 1 : -1;
    for (std::size_t at = open + 1; at < pattern.size() && depth > 0; ++at) {
      depth += static_cast<int>(pattern[at] == '{') - static_cast<int>(pattern[at] == '}');
      if (depth == 0 || (depth == 1 && pattern[at] == ',')) separators.push_back(at);
    }
    if (depth != 0 || separators.size() < 3) {
      throw Error(
          "its braces must hold a capture, {name}, or alternatives, {h,hpp}; write ? for a "
          "brace in a file's name");
    }
    if (finished.size() + pending.size() + separators.size() - 1 > Glob::kMaxAlternatives) {
      throw Error(concat("it has more than ", Glob::kMaxAlternatives,
                         " alternatives; split it into a list of globs"));
    }
    const std::string_view whole = pattern;
    for (std::size_t index = 1; index < separators.size(); ++index) {
      const std::size_t start = separators[index - 1] + 1;
      pending.push_back(concat(whole.substr(0, open),
                               trim(whole.substr(start, separators[index] - start)),
                               whole.substr(separators.back() + 1)));
    }
  }
  return finished;
}

std::size_t afterCharacter(std::string_view text, std::size_t at) {
  ++at;
  while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) ++at;
  return at;
}

/// Backtracks only to the last `*`, which keeps matching from being exponential.
bool matchesSegment(std::string_view pattern, std::string_view text, std::string_view name) {
  std::size_t wanted = 0;
  std::size_t at = 0;
  std::size_t afterStar = npos;
  std::size_t starEnd = 0;
  while (at < text.size()) {
    const bool hasMore = wanted < pattern.size();
    if (hasMore && pattern[wanted] == '*') {
      afterStar = ++wanted;
      starEnd = at;
    } else if (hasMore && pattern[wanted] == '?') {
      ++wanted;
      at = afterCharacter(text, at);
    } else if (hasMore && pattern[wanted] == kCapture && text.substr(at).starts_with(name)) {
      ++wanted;
      at += name.size();
    } else if (hasMore && pattern[wanted] == text[at]) {
      ++wanted;
      ++at;
    } else if (afterStar != npos) {
      wanted = afterStar;
      at = starEnd = afterCharacter(text, starEnd);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', wanted) == npos;
}

std::size_t segmentEnd(std::string_view path, std::size_t at) {
  return std::min(path.find('/', at), path.size());
}

/// The algorithm of matchesSegment, one level up: `**` matches segments as `*` matches characters.
bool matchesPath(std::span<const std::string> segments, std::string_view path,
                 std::string_view name) {
  std::size_t wanted = 0;
  std::size_t at = 0;
  std::size_t afterStars = npos;
  std::size_t starsEnd = 0;
  while (at < path.size()) {
    const std::size_t end = segmentEnd(path, at);
    const bool hasMore = wanted < segments.size();
    if (hasMore && segments[wanted] == kAnyFolders) {
      afterStars = ++wanted;
      starsEnd = at;
      if (wanted == segments.size()) return true;
    } else if (hasMore && matchesSegment(segments[wanted], path.substr(at, end - at), name)) {
      ++wanted;
      at = end + 1;
    } else if (afterStars != npos) {
      wanted = afterStars;
      at = starsEnd = segmentEnd(path, starsEnd) + 1;
    } else {
      return false;
    }
  }
  return wanted == segments.size();
}

/// The leftmost and then shortest name with which `pattern` matches one segment; empty if none.
std::string_view nameInSegment(std::string_view pattern, std::string_view text) {
  const std::size_t mark = pattern.find(kCapture);
  const std::string_view before = pattern.substr(0, mark);
  const std::string_view after = pattern.substr(mark + 1);
  for (std::size_t start = 0; start < text.size(); start = afterCharacter(text, start)) {
    if (!matchesSegment(before, text.substr(0, start), {})) continue;
    if (after.empty()) return text.substr(start);
    for (std::size_t end = start; end < text.size();) {
      end = afterCharacter(text, end);
      const std::string_view name = text.substr(start, end - start);
      if (matchesSegment(after, text.substr(end), name)) return name;
    }
  }
  return {};
}

bool hasCapture(const std::string& text) {
  return text.find(kCapture) != npos;
}

std::string longestLiteral(std::string_view pattern) {
  std::string_view longest;
  for (const std::string_view segment : split(pattern, '/')) {
    for (std::size_t at = 0; at < segment.size();) {
      const std::size_t end = std::min(segment.find_first_of(kWildcards, at), segment.size());
      if (end - at > longest.size()) longest = segment.substr(at, end - at);
      at = end + 1;
    }
  }
  return std::string(longest);
}

}  // namespace

Glob::Glob(std::string_view text, Of domain) {
  if (text.size() > kMaxLength) {
    throw Error(concat("it is longer than ", counted(kMaxLength, "byte"), "; split it"));
  }
  if (std::ranges::any_of(text, [](unsigned char character) { return character < ' '; })) {
    throw Error(
        "it holds a control character; write folders with /, since YAML reads \\ in double "
        "quotes as an escape");
  }
  std::string marked = markCaptures(std::string(text), capture_);
  std::ranges::replace(marked, '\\', '/');
  for (const std::string& pattern : expandAlternatives(std::move(marked))) add(pattern, domain);
}

void Glob::add(std::string_view pattern, Of domain) {
  const bool hasDrive = pattern.size() > 1 && pattern.substr(1).starts_with(":/");
  if (pattern.starts_with('/') || hasDrive) {
    throw Error("it is absolute; write the path from the project's root");
  }
  if (!capture_.empty() && pattern.find(kCapture) == npos) {
    throw Error("only some of its alternatives have the capture; split it into a list of globs");
  }
  std::vector<std::string> segments;
  for (std::string_view segment : split(pattern, '/')) {
    if (segment.empty() || segment == ".") continue;
    if (segment == ".." && domain == Of::Paths) {
      throw Error(
          "it holds '..'; write the path from the project's root, or move the root with "
          "--root");
    }
    if (segment.starts_with(kAnyFolders)) {  // `**.h` means `**/*.h`.
      if (segments.empty() || segments.back() != kAnyFolders) segments.emplace_back(kAnyFolders);
      if (segment.find_first_not_of('*') == npos) continue;
      segment.remove_prefix(segment.find_first_not_of('*') - 1);
    }
    segments.emplace_back(segment);
  }
  if (segments.empty() || (pattern.ends_with('/') && segments.back() != kAnyFolders)) {
    segments.emplace_back(kAnyFolders);
  }

  const std::string whole = join(segments, "/");
  const std::string literal = whole.substr(0, whole.find_first_of(kWildcards));
  startsWithWildcard_ |= literal.empty();
  if (alternatives_.empty()) prefix_ = literal;
  prefix_.erase(std::ranges::mismatch(prefix_, literal).in1, prefix_.end());

  alternatives_.push_back({segments, longestLiteral(whole)});
  if (domain == Of::Paths && segments.back().find_first_of("*?") == npos) {
    segments.emplace_back(kAnyFolders);
    alternatives_.push_back({std::move(segments), longestLiteral(whole)});
  }
}

bool Glob::matches(std::string_view path) const {
  if (!capture_.empty()) return !namesIn(path).empty();
  return std::ranges::any_of(alternatives_, [&](const Alternative& alternative) {
    return path.find(alternative.needle) != npos && matchesPath(alternative.segments, path, {});
  });
}

std::vector<std::string_view> Glob::namesIn(std::string_view path) const {
  std::vector<std::string_view> names;
  for (const auto& [segments, needle] : alternatives_) {
    const auto capturing = std::ranges::find_if(segments, hasCapture);
    if (capturing == segments.end() || path.find(needle) == npos) continue;
    const std::span before(segments.begin(), capturing);
    const std::span after(capturing + 1, segments.end());
    for (std::size_t at = 0; at < path.size(); at = segmentEnd(path, at) + 1) {
      // A final `**` needs at least one segment, but a `**` that ends `before` may match none.
      const bool mayEndEarly = !before.empty() && before.back() == kAnyFolders;
      const std::string_view folders = path.substr(0, at);
      if (!matchesPath(before, folders, {}) &&
          !(mayEndEarly && matchesPath(before.first(before.size() - 1), folders, {}))) {
        continue;
      }
      const std::size_t end = segmentEnd(path, at);
      const std::string_view name = nameInSegment(*capturing, path.substr(at, end - at));
      const std::string_view rest = path.substr(std::min(end + 1, path.size()));
      if (!name.empty() && matchesPath(after, rest, name)) names.push_back(name);
    }
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

}  // namespace layerlint
