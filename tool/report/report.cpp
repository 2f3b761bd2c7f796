#include "report/report.h"

#include <llvm/ADT/StringExtras.h>

#include <unordered_map>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::string_view Report::pathOf(const Location& location) const {
  return absolutePaths ? location.path : pathFrom(root, location.path);
}

std::string_view Report::repositoryPathOf(const Location& location) const {
  return pathFrom(repository.empty() ? root : repository, location.path);
}

Location Report::anchorOf(const Location& location) const {
  if (location.path.empty()) return {rulesFile, {1, 1}};
  return location.position.line == 0 ? Location{location.path, {1, 1}} : location;
}

std::string_view severityName(const Finding& finding) {
  return finding.severity == Severity::Error ? "error" : "warning";
}

std::string placeOf(std::string_view path, Position position) {
  if (path.empty()) return "layerlint";
  if (position.line == 0) return printable(path);
  return concat(printable(path), ':', position.line, ':', position.column);
}

std::string messageWithNotes(const Finding& finding, const Report& report) {
  std::string text = printable(finding.message);
  for (const Note& note : finding.notes) {
    text += concat('\n', placeOf(report.pathOf(note.location), note.location.position),
                   ": note: ", printable(note.message));
  }
  return text;
}

std::string percentEncoded(std::string_view text,
                           llvm::function_ref<bool(unsigned char)> needsEscape) {
  std::string encoded;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (needsEscape(byte)) {
      encoded += concat('%', llvm::hexdigit(byte >> 4), llvm::hexdigit(byte & 15));
    } else {
      encoded += character;
    }
  }
  return encoded;
}

std::vector<std::string> fingerprintsOf(const std::vector<Finding>& findings) {
  std::vector<std::string> fingerprints;
  fingerprints.reserve(findings.size());
  std::unordered_map<std::string, unsigned> occurrences;
  for (const Finding& finding : findings) {
    const Identity& identity = finding.identity;
    std::string key = concat(finding.rule, '\0', identity.subject, '\0', identity.object);
    // An SCC has nothing but its members to tell it from another.
    if (identity.object.empty()) key += concat('\0', join(identity.members, {"\0", 1}));
    const unsigned occurrence = occurrences[key]++;
    fingerprints.push_back(llvm::utohexstr(hashOf(concat(key, '\0', occurrence)), true, 16));
  }
  return fingerprints;
}

}  // namespace layerlint
