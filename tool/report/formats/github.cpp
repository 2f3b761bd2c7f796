// GitHub Actions workflow commands, which become annotations.
#include "report/formats.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::string escapedData(std::string_view text) {
  // GitHub decodes only these three.
  return printable(percentEncoded(
      text, [](unsigned char byte) { return byte == '%' || byte == '\r' || byte == '\n'; }));
}

std::string escapedProperty(std::string_view text) {
  return percentEncoded(escapedData(text),
                        [](unsigned char byte) { return byte == ':' || byte == ','; });
}

}  // namespace

std::string renderGithub(const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings) {
    if (!isShown(finding)) continue;
    const Location place = report.anchorOf(finding.location);
    // GitHub shows ten annotations of a kind for each step, and its log has only the message.
    const std::string message =
        concat(placeOf(report.pathOf(finding.location), finding.location.position), ": ",
               messageWithNotes(finding, report));
    text += concat("::", severityName(finding),
                   " file=", escapedProperty(report.repositoryPathOf(place)),
                   ",line=", place.position.line, ",col=", place.position.column,
                   ",title=", escapedProperty(finding.rule), "::", escapedData(message), '\n');
  }
  return text;
}

}  // namespace layerlint
