#include "report/baseline_file.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "report/report.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kHeader = "# layerlint baseline, version ";
/// A count of entries would show a cut as well, but would conflict in every merge.
constexpr std::string_view kTrailer = "# end of baseline";
constexpr std::string_view kRemedy =
    "restore the file from version control, or delete it and run 'layerlint baseline'";

/// `%XX` for white space, control characters, `%` itself and the characters in `special`.
std::string escaped(std::string_view text, std::string_view special = {}) {
  // Beyond ASCII a control character takes several bytes, so a name with one keeps none of them.
  const bool isOdd = printable(text) != text;
  return percentEncoded(text, [&](unsigned char byte) {
    return byte <= ' ' || (isOdd && byte >= 0x7f) || byte == '%' ||
           special.find(byte) != special.npos;
  });
}

bool unescape(llvm::StringRef word, std::string& text) {
  for (std::size_t at = 0; at < word.size(); ++at) {
    auto byte = static_cast<std::uint8_t>(word[at]);
    if (byte < ' ') return false;
    if (byte == '%') {
      if (at + 2 >= word.size() || !llvm::tryGetHexFromNibbles(word[at + 1], word[at + 2], byte)) {
        return false;
      }
      at += 2;
    }
    text += static_cast<char>(byte);
  }
  return true;
}

bool parseField(llvm::StringRef field, BaselineEntry& entry) {
  Identity& identity = entry.identity;
  if (field == "inactive") return !std::exchange(entry.inactive, true);
  if (field.consume_front("in=")) {
    return identity.subject.empty() && unescape(field, identity.subject);
  }
  if (field.consume_front("includes=")) {
    return identity.object.empty() && unescape(field, identity.object);
  }
  if (field.consume_front("with=")) return unescape(field, identity.members.emplace_back());
  return field.consume_front("amount=") && identity.amount == 0 &&
         !field.getAsInteger(10, identity.amount);
}

/// "from=A to=B", and perhaps "inactive".
bool parseEdge(llvm::ArrayRef<llvm::StringRef> fields, BaselineEntry& entry) {
  entry.inactive = fields.size() == 3 && fields[2] == "inactive";
  if (fields.size() != (entry.inactive ? 3U : 2U)) return false;
  auto& [from, to] = entry.identity.edges.emplace_back();
  llvm::StringRef first = fields[0];
  llvm::StringRef second = fields[1];
  return first.consume_front("from=") && unescape(first, from) && second.consume_front("to=") &&
         unescape(second, to);
}

std::optional<BaselineEntry> parseEntry(llvm::StringRef line, unsigned version) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(line, words, " \t");
  BaselineEntry entry;
  if (words.size() < 2 || !unescape(words[0], entry.rule)) return std::nullopt;
  if (version > 1 && words[1].starts_with("from=")) {
    if (!parseEdge(llvm::ArrayRef(words).drop_front(), entry)) return std::nullopt;
    return entry;
  }
  for (const llvm::StringRef field : llvm::drop_begin(words)) {
    if (!parseField(field, entry)) return std::nullopt;
  }
  std::vector<std::string>& members = entry.identity.members;
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return entry;
}

bool isConflictMark(std::string_view line) {
  return line.starts_with("<<<<<<<") || line.starts_with("=======") ||
         line.starts_with(">>>>>>>") || line.starts_with("|||||||");
}

unsigned versionIn(llvm::StringRef line, const std::string& path) {
  unsigned version = 0;
  if (!line.consume_front(kHeader) || line.getAsInteger(10, version) || version == 0) {
    throw Error({path, {1, 1}},
                concat("this is not a baseline, or a damaged one: it must begin '", kHeader,
                       kBaselineVersion, "'; check --baseline, or ", kRemedy));
  }
  if (version > kBaselineVersion) {
    throw Error(
        {path, {1, 1}},
        concat("this baseline is of version ", version, ", and this layerlint reads up to version ",
               kBaselineVersion, "; use the newer layerlint that wrote it"));
  }
  return version;
}

}  // namespace

void BaselineEntry::changeNames(const std::function<void(std::string&)>& rename) {
  rename(identity.subject);
  rename(identity.object);
  std::ranges::for_each(identity.members, rename);
  sortUnique(identity.members);
  for (auto& [from, to] : identity.edges) {
    rename(from);
    rename(to);
  }
}

std::string spell(const BaselineEntry& entry) {
  const Identity& identity = entry.identity;
  std::string fields;
  if (!identity.subject.empty()) fields += " in=" + escaped(identity.subject);
  if (!identity.object.empty()) fields += " includes=" + escaped(identity.object);
  for (const std::string& member : identity.members) fields += " with=" + escaped(member);
  for (const auto& [from, to] : identity.edges) {
    fields += concat(" from=", escaped(from), " to=", escaped(to));
  }
  if (identity.amount != 0) fields += concat(" amount=", identity.amount);
  if (entry.inactive) fields += " inactive";
  // No rule's name may pass for a comment or a conflict mark.
  return escaped(entry.rule, "#<=>|") + (fields.empty() ? " in=" : fields);
}

std::string spellBaseline(const std::vector<BaselineEntry>& entries) {
  std::vector<std::string> lines;
  lines.reserve(entries.size());
  for (const BaselineEntry& entry : entries) lines.push_back(spell(entry) + '\n');
  std::ranges::sort(lines);
  return concat(kHeader, kBaselineVersion, '\n', join(lines, ""), kTrailer, '\n');
}

std::vector<BaselineEntry> parseBaseline(std::string text, const std::string& path,
                                         unsigned* version) {
  text = withoutByteOrderMark(std::move(text));
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto placeOf = [&](std::size_t index) {
    return Location{path, {static_cast<std::uint32_t>(index + 1), 1}};
  };
  if (const auto mark = std::ranges::find_if(lines, isConflictMark); mark != lines.end()) {
    throw Error(
        placeOf(mark - lines.begin()),
        concat("the baseline has merge-conflict marks; keep the lines of both sides, delete the "
               "marks, and run 'layerlint baseline --prune --baseline ",
               path, '\''));
  }
  const unsigned ownVersion = versionIn(lines.empty() ? "" : trim(lines[0]), path);
  if (version != nullptr) *version = ownVersion;

  std::vector<BaselineEntry> entries;
  bool ended = false;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const std::string_view line = trim(lines[index]);
    ended |= line == kTrailer;
    if (line.empty() || line.starts_with('#')) continue;
    std::optional<BaselineEntry> entry = parseEntry(line, ownVersion);
    if (!entry) {
      throw Error(placeOf(index),
                  concat("the baseline is damaged: this line is no entry; ", kRemedy));
    }
    entry->line = static_cast<std::uint32_t>(index + 1);
    entries.push_back(std::move(*entry));
  }
  if (!ended) {
    throw Error(placeOf(lines.size() - 1),
                concat("the baseline is cut off: its line '", kTrailer, "' is missing; ", kRemedy));
  }
  return entries;
}

std::vector<BaselineEntry> loadBaseline(const std::string& path, unsigned* version) {
  if (stampOf(path).type == FileType::Absent) {
    throw Error(concat("the baseline '", path, "' does not exist; check the path, or record it ",
                       "with 'layerlint baseline --baseline ", path, '\''));
  }
  return parseBaseline(readFile(path, "the baseline", 512 * kMebibyte), resolvedPath(path),
                       version);
}

}  // namespace layerlint
