// GitLab's code quality report: the part of Code Climate's format that GitLab reads.
#include "report/formats.h"
#include "report/json_writer.h"

namespace layerlint {

std::string renderGitlab(const Report& report) {
  const std::vector<std::string> fingerprints = fingerprintsOf(report.findings);
  const auto writeIssue = [&](JsonWriter& json, const Finding& finding) {
    const Location place = report.anchorOf(finding.location);
    json.text("check_name", finding.rule);
    json.text("description", messageWithNotes(finding, report));
    json.attribute("severity", finding.severity == Severity::Error ? "major" : "minor");
    json.attributeObject("location", [&] {
      json.text("path", report.repositoryPathOf(place));
      json.attributeObject("lines", [&] { json.attribute("begin", place.position.line); });
    });
  };
  return JsonWriter::document([&](JsonWriter& json) {
    json.array([&] {
      for (std::size_t index = 0; index < fingerprints.size(); ++index) {
        if (!isShown(report.findings[index])) continue;
        json.object([&] {
          writeIssue(json, report.findings[index]);
          json.attribute("fingerprint", fingerprints[index]);
        });
      }
    });
  });
}

}  // namespace layerlint
