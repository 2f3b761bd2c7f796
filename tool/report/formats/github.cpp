// GitHub Actions workflow commands, which become annotations.
#include "report/formats.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::string data(std::string_view text) {
  return percentEncoded(
      text, [](unsigned char byte) { return byte == '%' || byte == '\r' || byte == '\n'; });
}

std::string property(std::string_view text) {
  return percentEncoded(data(text), [](unsigned char byte) { return byte == ':' || byte == ','; });
}

}  // namespace

std::string renderGithub(const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings) {
    if (!isShown(finding)) continue;
    const Location place = report.anchorOf(finding.location);
    text += concat("::", severityName(finding), " file=", property(report.repositoryPathOf(place)),
                   ",line=", place.position.line, ",col=", place.position.column,
                   ",title=", property(finding.rule), "::", data(messageWithNotes(finding, report)),
                   '\n');
  }
  return text;
}

}  // namespace layerlint
