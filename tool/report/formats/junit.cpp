// JUnit XML, as CI services read it. Each finding is a test case, and so is each rule that holds.
#include <map>
#include <set>

#include "report/formats.h"
#include "report/json_writer.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// For text and attributes. It must hold no control character but a line end or a tab.
std::string escaped(std::string_view text) {
  std::string xml;
  for (const char character : validUtf8(text)) {
    switch (character) {
      case '&':
        xml += "&amp;";
        break;
      case '<':
        xml += "&lt;";
        break;
      case '>':
        xml += "&gt;";
        break;
      case '"':
        xml += "&quot;";
        break;
      default:
        xml += character;
    }
    // XML has no U+FFFE or U+FFFF; the character before them is U+FFFD.
    if (xml.ends_with("\xEF\xBF\xBE") || xml.ends_with("\xEF\xBF\xBF")) xml.back() = '\xBD';
  }
  return xml;
}

std::string attribute(std::string_view name, std::string_view value) {
  return concat(' ', name, "=\"", escaped(printable(value)), '"');
}

/// What CI services count: a warning does not fail the run, so it is a test that passes.
std::string outcomeOf(const Finding& finding, const Report& report, const std::string& place) {
  const std::string text =
      escaped(concat(place, ": ", severityName(finding), ": ", messageWithNotes(finding, report)));
  if (finding.severity != Severity::Error) return concat("<system-out>", text, "</system-out>");
  const std::string_view tag = finding.isGap ? "error" : "failure";
  return concat('<', tag, attribute("type", finding.rule), attribute("message", finding.message),
                '>', text, "</", tag, '>');
}

}  // namespace

std::string renderJunit(const Report& report) {
  std::string cases;
  std::size_t count = 0;
  std::set<std::string_view> broken;
  std::map<std::string, unsigned> occurrences;
  for (const Finding& finding : report.findings) {
    if (!isShown(finding)) continue;
    broken.insert(finding.rule);
    ++count;
    const std::string_view path = report.pathOf(finding.location);
    const std::string place = placeOf(path, finding.location.position);
    // GitLab keeps only one of the cases that share a class and a name.
    const unsigned occurrence = ++occurrences[concat(finding.rule, '\0', place)];
    cases += concat("    <testcase", attribute("classname", finding.rule),
                    attribute("name", occurrence == 1 ? place : concat(place, " #", occurrence)),
                    attribute("file", path), ">\n      ", outcomeOf(finding, report, place),
                    "\n    </testcase>\n");
  }
  const auto addPass = [&](std::string_view name) {
    ++count;
    cases += concat("    <testcase", attribute("classname", name), attribute("name", name), "/>\n");
  };
  for (const RuleDescription& rule : report.rules) {
    // A built-in check that is on may not have run, as under --no-scan.
    if (!rule.builtIn && !broken.contains(rule.name)) addPass(rule.name);
  }
  // Jenkins fails a report that has no test.
  if (count == 0) addPass("layerlint");

  const FindingCounts counts = countFindings(report.findings);
  const std::string totals = concat(" name=\"layerlint\" tests=\"", count, "\" failures=\"",
                                    counts.errors - counts.gaps, "\" errors=\"", counts.gaps, '"');
  return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", totals,
                ">\n  <testsuite", totals, ">\n", cases, "  </testsuite>\n</testsuites>\n");
}

}  // namespace layerlint
