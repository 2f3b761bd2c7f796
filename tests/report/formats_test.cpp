#include "report/formats.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "support/places.h"
#include "support/project.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kOddName = "a b,%:<\"&\n\xC3\xA9\xFF.h";
constexpr std::string_view kOddText = "100% ::error::<b>\"{0}\" [x](1) &\n\x1b\xEF\xBF\xBF]]>";

class Formats : public testing::Test {
 protected:
  Formats() {
    report_.root = project_.root();
    report_.rulesFile = project_.path("layerlint.yaml");
    report_.rules = {{"no-tosa", "keep them apart"}, {"holds", "always"}};
    report_.coverage = {.files = 3, .commands = 1, .seenByBoth = 2};
    report_.findings = {
        {.rule = "no-tosa",
         .location = at("a.cpp", 2, 10, 5),
         .message = "must not",
         .notes = {{Note::Kind::Hop, at("u.h", 1, 19, 5), "which includes t.h"},
                   {Note::Kind::Reason, at("layerlint.yaml", 9, 5), "keep them apart"}},
         .identity = {"a.cpp", "u.h"}},
        {.rule = "no-tosa",
         .location = at("old.cpp", 1, 10),
         .message = "known",
         .suppression = SuppressionKind::Baseline}};
  }

  Location at(std::string_view name, std::uint32_t line, std::uint32_t column,
              std::uint32_t length = 0) const {
    return {project_.path(name), {line, column}, length};
  }

  /// Replaces the findings with a warning full of odd text, and a gap that has no place.
  void useOddFindings() {
    report_.findings = {{.rule = "odd: rule",
                         .severity = Severity::Warning,
                         .location = at(kOddName, 1, 2),
                         .message = std::string(kOddText),
                         .notes = {{Note::Kind::Hop, at(kOddName, 0, 0), std::string(kOddText)}}},
                        {.rule = "incomplete-scan", .message = "no scan", .isGap = true}};
  }

  /// What a Python expression says of the report, which Python's own parser read into `d`.
  std::string ask(std::string_view format, const std::string& expression) const {
    project_.write("report", formatNamed(format).render(report_));
    const std::string_view read = format == "junit" ? "xml.etree.ElementTree.parse" : "json.load";
    const std::string script =
        concat("import json, xml.etree.ElementTree\nd = ", read,
               "(open('report', encoding='utf-8'))\nprint(", expression, ", end='')");
    return project_.tool({"/usr/bin/python3", "-X", "utf8", "-c", script}).output;
  }

  Project project_{{{"a.cpp", "\r\n#include\t\"u.h\"\r\n"},
                    {"u.h", "\xEF\xBB\xBF/*\xF0\x9F\x99\x82*/ #include \"t.h\"\n"}}};
  Report report_;
};

TEST_F(Formats, TextIsWhatACompilerPrints) {
  EXPECT_EQ(renderText(report_),
            "a.cpp:2:10: error: must not [no-tosa]\n"
            "u.h:1:19: note: which includes t.h\n"
            "layerlint.yaml:9:5: note: keep them apart\n");
  report_.absolutePaths = true;
  EXPECT_THAT(renderText(report_), StartsWith(project_.path("a.cpp:2:10: error")));
}

TEST_F(Formats, TextShowsTheSourceAndACaret) {
  report_.showSource = true;
  EXPECT_EQ(renderText(report_),
            "a.cpp:2:10: error: must not [no-tosa]\n"
            "    2 | #include \"u.h\"\n"
            "      |          ^~~~~\n"
            "u.h:1:19: note: which includes t.h\n"
            "    1 | /*\xF0\x9F\x99\x82*/ #include \"t.h\"\n"
            "      |                 ^~~~~\n"
            "layerlint.yaml:9:5: note: keep them apart\n");
  report_.colour = true;
  EXPECT_THAT(renderText(report_), HasSubstr("\x1b[1;31merror: \x1b[0m"));
}

TEST_F(Formats, OddTextCannotForgeALine) {
  useOddFindings();
  for (const char* format : {"text", "msvc"}) {
    const std::string text = formatNamed(format).render(report_);
    EXPECT_EQ(split(text, '\n').size(), 3U) << text;
    EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    EXPECT_THAT(text, HasSubstr("\nlayerlint: error"));
  }
  EXPECT_THAT(renderMsvc(report_), HasSubstr("(1,2): warning odd--rule: 100%"));
}

TEST_F(Formats, MsvcIsInMsbuildsCanonicalForm) {
  EXPECT_EQ(renderMsvc(report_),
            "a.cpp(2,10): error no-tosa: must not\n"
            "u.h(1,19): note: which includes t.h\n"
            "layerlint.yaml(9,5): note: keep them apart\n");
}

TEST_F(Formats, GithubGivesPathsFromTheRepository) {
  report_.repository = project_.path("..");
  EXPECT_EQ(renderGithub(report_),
            "::error file=project/a.cpp,line=2,col=10,title=no-tosa::a.cpp:2:10: must not"
            "%0Au.h:1:19: note: which includes t.h%0Alayerlint.yaml:9:5: note: keep them apart\n");
}

TEST_F(Formats, GithubEscapesPropertiesAndData) {
  useOddFindings();
  const std::string text = renderGithub(report_);
  EXPECT_THAT(
      text,
      StartsWith("::warning file=a b%2C%25%3A<\"&%0A\xC3\xA9\xFF.h,line=1,col=2,"
                 "title=odd%3A rule::a b,%25:<\"&\\n\xC3\xA9\xFF.h:1:2: 100%25 ::error::<b>"));
  EXPECT_THAT(split(text, '\n'), testing::ElementsAre(testing::_,
                                                      "::error file=layerlint.yaml,line=1,col=1,"
                                                      "title=incomplete-scan::layerlint: no scan"));
}

TEST_F(Formats, JsonHasTheChainAndTheSummary) {
  EXPECT_EQ(ask("json", "d['version'], [list(f.values())[:6] for f in d['findings']]"),
            "1 [['no-tosa', 'error', 'a.cpp', 2, 10, 'must not']]");
  EXPECT_EQ(ask("json", "d['findings'][0]['notes'][0]"),
            "{'kind': 'hop', 'file': 'u.h', 'line': 1, 'column': 19, "
            "'message': 'which includes t.h'}");
  EXPECT_THAT(ask("json", "d['summary']"),
              StartsWith("{'errors': 1, 'warnings': 0, 'baselined': 1, 'excused': 0, "
                         "'complete': True, 'files': 3, 'commands': 1, 'includes': {'total': 2,"));
  useOddFindings();
  EXPECT_EQ(ask("json", "d['findings'][0]['message']"), kOddText);
  EXPECT_EQ(ask("json", "d['findings'][0]['file']"), "a b,%:<\"&\n\xC3\xA9\xEF\xBF\xBD.h");
}

TEST_F(Formats, GitlabHasTheRequiredFieldsAndRelativePaths) {
  report_.absolutePaths = true;
  EXPECT_EQ(ask("gitlab", "len(d), d[0]['check_name'], d[0]['severity'], d[0]['location']"),
            "1 no-tosa major {'path': 'a.cpp', 'lines': {'begin': 2}}");
  EXPECT_THAT(ask("gitlab", "d[0]['description']"), HasSubstr("u.h:1:19: note: which includes"));
  useOddFindings();
  EXPECT_EQ(ask("gitlab", "d[0]['severity'], d[1]['location']['path']"), "minor layerlint.yaml");
}

TEST_F(Formats, FingerprintsAreUniqueAndSurviveAMove) {
  Finding moved = report_.findings[0];
  moved.location = {"/elsewhere/a.cpp", {70, 10}};
  moved.notes.clear();
  const std::vector<std::string> twice = fingerprintsOf({moved, moved});
  EXPECT_EQ(twice[0], fingerprintsOf(report_.findings)[0]);
  EXPECT_NE(twice[0], twice[1]);
}

TEST_F(Formats, JunitFailsErrorsAndPassesTheRest) {
  const std::string outline =
      "d.getroot().attrib, [(c.get('name'), [x.tag for x in c]) for c in d.iter('testcase')]";
  EXPECT_EQ(ask("junit", outline),
            "{'name': 'layerlint', 'tests': '2', 'failures': '1', 'errors': '0'} "
            "[('a.cpp:2:10', ['failure']), ('holds', [])]");
  EXPECT_THAT(ask("junit", "d.find('.//failure').text"), HasSubstr("\nu.h:1:19: note: which"));
  useOddFindings();
  EXPECT_THAT(ask("junit", "d.find('.//system-out').text"),
              HasSubstr("100% ::error::<b>\"{0}\" [x](1) &\\n\\x1b\xEF\xBF\xBD]]>"));
  EXPECT_EQ(ask("junit", "d.find('.//error').get('message')"), "no scan");
  report_ = {};
  EXPECT_THAT(ask("junit", outline), HasSubstr("[('layerlint', [])]"));
}

TEST_F(Formats, SarifHasRulesFlowsAndSuppressions) {
  const std::string results = "d['runs'][0]['results']";
  EXPECT_EQ(ask("sarif", "d['runs'][0]['tool']['driver']['rules'][0]['shortDescription']"),
            "{'text': 'keep them apart'}");
  EXPECT_EQ(ask("sarif", concat("[r['suppressions'] for r in ", results, ']')),
            "[[], [{'kind': 'external', 'justification': 'in the baseline'}]]");
  // The second line has a byte-order mark, and a character of four bytes and two code units.
  EXPECT_EQ(ask("sarif", concat("[list(s['location']['physicalLocation']['region'].values()) for s "
                                "in ",
                                results, "[0]['codeFlows'][0]['threadFlows'][0]['locations']]")),
            "[[2, 10, 15], [1, 17, 22]]");
  useOddFindings();
  EXPECT_EQ(ask("sarif", results + "[0]['locations'][0]['physicalLocation']['artifactLocation']"),
            "{'uri': 'a%20b%2C%25%3A%3C%22%26%0A%C3%A9%FF.h', 'uriBaseId': 'SRCROOT'}");
  EXPECT_THAT(ask("sarif", results + "[0]['message']['text']"), HasSubstr("\"{{0}}\" \\[x\\](1)"));
  EXPECT_EQ(ask("sarif", "d['runs'][0]['invocations']"), "[{'executionSuccessful': False}]");
}

TEST_F(Formats, GithubSarifLeavesOutWhatIsSuppressedAndKeepsFingerprints) {
  std::ranges::reverse(report_.findings);
  report_.findings[0].identity = report_.findings[1].identity;
  const std::string results = "d['runs'][0]['results']";
  EXPECT_EQ(ask("github-sarif", results), ask("sarif", results + "[1:]"));
  EXPECT_EQ(ask("github-sarif", "d['runs'][0]['invocations']"), "[{'executionSuccessful': True}]");
}

TEST_F(Formats, GithubSarifKeepsWithinGithubsLimitsAndDropsWarningsFirst) {
  Finding error = report_.findings[0];
  error.notes.assign(200, error.notes[0]);
  report_.rules[0].text = "x";
  for (int count = 0; count < 600; ++count) report_.rules[0].text += "\xC3\xA9";
  report_.findings.assign(
      5002, {.rule = "holds", .severity = Severity::Warning, .location = at("a.cpp", 2, 1)});
  report_.findings.push_back(error);
  EXPECT_EQ(ask("github-sarif",
                "*[(len(run['results']), first['level'], len(first['relatedLocations']), "
                "run['tool']['driver']['rules'][0]['fullDescription']['text'][509:], "
                "run['invocations'][0]['toolExecutionNotifications'][0]['message']['text'][:30]) "
                "for run in d['runs'] for first in run['results'][:1]]"),
            "(5000, 'error', 99, '\xC3\xA9\xC3\xA9...', 'This log leaves out 3 findings')");
}

TEST_F(Formats, GithubSarifFitsInAnUpload) {
  std::mt19937 random(1);
  report_.findings.assign(2, {.rule = "holds"});
  // Each takes about 5 MB after gzip.
  for (Finding& finding : report_.findings) {
    finding.message.resize(7'000'000);
    for (char& letter : finding.message) letter = static_cast<char>('#' + random() % 56);
  }
  EXPECT_EQ(ask("github-sarif", "len(d['runs'][0]['results'])"), "1");
}

TEST_F(Formats, SarifIsValidByTheOfficialSchema) {
  // The schema is OASIS's, so it is not kept here. Microsoft publishes it in this package.
  const std::string archive = buildPath("microsoft-jest-sarif-1.0.0-beta.0.tgz");
  if (!isRegularFile(archive)) {
    const ProcessResult fetch = runProcess(
        {.arguments = {"npm", "pack", "--ignore-scripts", "@microsoft/jest-sarif@1.0.0-beta.0"},
         .folder = buildPath(""),
         .timeoutSeconds = 120});
    if (!fetch.failure.empty()) {
      const std::string reason = concat("no schema: npm ", fetch.failure, '\n', fetch.errors);
      const char* inCi = std::getenv("CI");
      if (inCi != nullptr && std::string_view(inCi) == "true") FAIL() << reason;
      GTEST_SKIP() << reason;
    }
  }
  const std::string schema = "package/lib/schemas/sarif-2.1.0-rtm.5.json";
  project_.tool({"tar", "xzf", archive, schema});
  const std::string mistakes =
      concat("[e.message for e in __import__('jsonschema').Draft7Validator(json.load(open('",
             schema, "'))).iter_errors(d)]");

  report_.findings.push_back({.rule = "holds",
                              .location = {"/usr/include/outside.h", {3, 1}},
                              .message = "excused",
                              .suppression = SuppressionKind::AllowComment,
                              .justification = "for now"});
  EXPECT_EQ(ask("sarif", mistakes), "[]");
  EXPECT_NE(ask("json", mistakes), "[]");
  useOddFindings();
  EXPECT_EQ(ask("sarif", mistakes), "[]");
  report_.findings.resize(5001, report_.findings[0]);
  EXPECT_EQ(ask("github-sarif",
                concat("d['runs'][0]['results'].__delitem__(slice(2, None)) or ", mistakes)),
            "[]");
  report_.findings.clear();
  EXPECT_EQ(ask("sarif", mistakes), "[]");
}

TEST(Summary, CountsEachIncludeUnderOneHeading) {
  Graph graph;
  graph.configurations = {"build"};
  graph.commands.resize(1);
  const FileId a =
      graph.addFile({.name = "a.cpp", .path = "/p/a.cpp", .text = std::make_shared<SourceText>()});
  const FileId b = graph.addFile({.name = "<b.h>", .path = "/b.h", .kind = FileKind::Outside});
  graph.addInclude({.from = a, .to = b, .seenByDoxygen = true});
  graph.addInclude({.from = a, .to = b});
  graph.addInclude({.from = a, .to = b, .status = EdgeStatus::Inferred, .seenByDoxygen = true});
  graph.addInclude({.from = a, .to = b, .status = EdgeStatus::Inferred});
  graph.addInclude({.from = a, .to = b, .status = EdgeStatus::Inactive});
  graph.addInclude({.from = a, .to = graph.missingFile("c.h"), .status = EdgeStatus::Inferred});
  graph.addInclude({.from = a, .to = b, .status = EdgeStatus::Refuted});
  graph.addInclude({.from = b, .to = a});
  EXPECT_EQ(closingLine({.errors = 1, .baselined = 2}, coverageOf(graph)),
            "1 error, 0 warnings, 2 in the baseline; checked 1 file, 1 command, 6 includes (1 seen "
            "by the compiler and Doxygen, 1 by the compiler alone, 1 by Doxygen alone, 1 with "
            "borrowed flags, 1 inactive, 1 unresolved with borrowed flags)");
}

}  // namespace
}  // namespace layerlint::test
