// MSBuild's canonical form, `file(line,column): error CODE: text`, which Visual Studio reads.
#include <algorithm>

#include "report/formats.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::string originOf(const Location& location, const Report& report) {
  if (location.path.empty()) return "layerlint";
  const auto [line, column] = location.position;
  return printable(report.pathOf(location)) +
         (line == 0 ? "" : concat('(', line, ',', column, ')'));
}

/// A code ends at a space or a colon.
std::string codeOf(std::string rule) {
  std::ranges::replace_if(rule, [](unsigned char byte) { return byte <= ' ' || byte == ':'; }, '-');
  return printable(rule);
}

}  // namespace

std::string renderMsvc(const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings) {
    if (!isShown(finding)) continue;
    text += concat(originOf(finding.location, report), ": ", severityName(finding), ' ',
                   codeOf(finding.rule), ": ", printable(finding.message), '\n');
    for (const Note& note : finding.notes) {
      text += concat(originOf(note.location, report), ": note: ", printable(note.message), '\n');
    }
  }
  return text;
}

}  // namespace layerlint
