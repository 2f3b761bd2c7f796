// layerlint's own format, described in docs/output.md.
#include "check/cycle_findings.h"
#include "report/formats.h"
#include "report/json_writer.h"

namespace layerlint {
namespace {

void writeDiagnostic(JsonWriter& json, const Report& report, const Location& location,
                     std::string_view message) {
  json.text("file", report.pathOf(location));
  json.attribute("line", location.position.line);
  json.attribute("column", location.position.column);
  json.text("message", message);
}

void writeFinding(JsonWriter& json, const Report& report, const Finding& finding) {
  json.text("rule", finding.rule);
  json.text("severity", severityName(finding));
  writeDiagnostic(json, report, finding.location, finding.message);
  json.attribute("inactive", finding.inactive);
  json.attributeArray("notes", [&] {
    for (const Note& note : notesWithWholeCut(finding)) {
      json.object([&] {
        json.text("kind", note.kindName());
        writeDiagnostic(json, report, note.location, note.message);
      });
    }
  });
  if (finding.scc == nullptr) return;
  json.attributeArray("cut", [&] {
    for (const CutInclude& include : finding.scc->cut) {
      json.object([&] {
        json.text("file", report.pathOf(include.location));
        json.attribute("line", include.location.position.line);
        json.attribute("column", include.location.position.column);
        json.text("to", include.header);
      });
    }
  });
}

void writeSummary(JsonWriter& json, const FindingCounts& counts, const Coverage& coverage) {
  json.attribute("errors", counts.errors);
  json.attribute("warnings", counts.warnings);
  json.attribute("baselined", counts.baselined);
  json.attribute("excused", counts.excused);
  json.attribute("complete", counts.gaps == 0);
  json.attribute("files", coverage.files);
  json.attribute("commands", coverage.commands);
  json.attributeObject("includes", [&] {
    json.attribute("total", coverage.includes());
    json.attribute("both", coverage.seenByBoth);
    json.attribute("compiler_only", coverage.compilerOnly);
    json.attribute("doxygen_only", coverage.doxygenOnly);
    json.attribute("borrowed", coverage.borrowed);
    json.attribute("inactive", coverage.inactive);
    json.attribute("unresolved", coverage.unresolved);
  });
  if (coverage.imports != 0) {
    json.attributeObject("imports", [&] {
      json.attribute("total", coverage.imports);
      json.attribute("unresolved", coverage.unresolvedImports);
    });
  }
  json.attribute("doxygen_disagreements", coverage.doxygenDisagreements);
  json.attributeArray("unfollowed_flags", [&] {
    for (const std::string& flag : coverage.unfollowedFlags) json.value(validUtf8(flag));
  });
}

}  // namespace

void writeFindingAsJson(JsonWriter& json, const Report& report, const Finding& finding) {
  writeFinding(json, report, finding);
}

std::string renderJson(const Report& report) {
  const std::vector<std::string> fingerprints = fingerprintsOf(report.findings);
  return JsonWriter::document([&](JsonWriter& json) {
    json.object([&] {
      json.attribute("version", 1);
      json.attributeArray("findings", [&] {
        for (std::size_t index = 0; index < report.findings.size(); ++index) {
          if (!isShown(report.findings[index])) continue;
          json.object([&] {
            writeFinding(json, report, report.findings[index]);
            json.attribute("fingerprint", fingerprints[index]);
          });
        }
      });
      json.attributeObject(
          "summary", [&] { writeSummary(json, countFindings(report.findings), report.coverage); });
    });
  });
}

}  // namespace layerlint
