// Reading what Doxygen has written: every form, every way of naming, cuts and damage.
#include "doxygen/documented_project.h"
#include "doxygen/read/page_ids.h"
#include "support/places.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kChain =
    "core/Engine.h:2:10: error: 'core/**' must not reach 'ui/**': ends at ui/r&d-theme.h "
    "[core-not-ui]\n"
    "io/util.h:2:10: note: which includes io/X86.h\n"
    "io/X86.h:2:10: note: which includes ui/r&d-theme.h\n"
    "layerlint.yaml:3:5: note: the engine must run without a screen\n";

constexpr std::string_view kRules =
    "version: 1\nrules:\n  - {name: apart, forbid: {from: core/**, to: ui/**}}\n";

auto isReachOfEngine() {
  return ElementsAre(says("core/Engine.h:1:1: error: ", "ends at ui/r&d-theme.h [core-not-ui]"));
}

class Fixture : public DocumentedProject {
 public:
  Fixture() {
    std::filesystem::copy(sourcePath("fixtures/doxygen/project"), root(),
                          std::filesystem::copy_options::recursive |
                              std::filesystem::copy_options::overwrite_existing);
    compile("app/main.cpp", "-I.");
  }

  void useOutputOf(std::string_view version) const {
    if (version == "installed") return documentAsHtml("GENERATE_XML = YES\nINCLUDE_PATH = .");
    std::filesystem::copy(sourcePath(concat("fixtures/doxygen/output/", version)), path("../docs"),
                          std::filesystem::copy_options::recursive);
  }

  void expectChain(const std::string& output) const {
    const ProcessResult result = checkWithoutScan(output);
    EXPECT_EQ(result.output, kChain) << result.errors;
    EXPECT_EQ(result.exitCode, 1);
  }

  /// Maps have edges from Doxygen 1.9.7 on.
  void expectWhatMapsTell(const std::string& maps) const {
    const ProcessResult result = checkWithoutScan(maps);
    if (result.output != kChain) {
      EXPECT_THAT(findingsOf(result), isReachOfEngine()) << result.errors;
    }
  }
};

class DoxygenVersions : public testing::TestWithParam<const char*> {};

TEST_P(DoxygenVersions, EveryFormGivesTheFindingsOfTheXml) {
  const Fixture project;
  project.useOutputOf(GetParam());
  project.expectChain("../docs");
  for (const char* ending :
       {".xml", ".html", "h__incl.dot", "dep__incl.dot", "h__incl.svg", "dep__incl.svg"}) {
    SCOPED_TRACE(ending);
    project.expectChain(project.only(ending));
  }
  for (const char* ending : {"h__incl.map", "dep__incl.map"}) {
    SCOPED_TRACE(ending);
    const std::string maps = project.only(ending);
    if (GetParam() == std::string("1.18.0")) project.expectChain(maps);
    if (GetParam() == std::string("1.9.1")) {
      EXPECT_THAT(findingsOf(project.checkWithoutScan(maps)), isReachOfEngine());
    }
    project.expectWhatMapsTell(maps);
  }
}

TEST_P(DoxygenVersions, NoFormDisagreesWithTheCompiler) {
  const Fixture project;
  project.useOutputOf(GetParam());
  for (const char* ending : {".xml", ".html", ".dot", ".svg", ".map", "dep__incl.map"}) {
    EXPECT_EQ(project.check(project.only(ending)).output, kChain) << ending;
  }
}

INSTANTIATE_TEST_SUITE_P(, DoxygenVersions, testing::Values("1.9.1", "installed", "1.18.0"),
                         [](const auto& version) {
                           std::string name = version.param;
                           std::ranges::replace(name, '.', '_');
                           return name;
                         });

TEST(DoxygenForms, ASingleFileIsKnownByItsContents) {
  const Fixture project;
  project.useOutputOf("1.18.0");
  project.expectChain("../docs/xml/index.xml");
  for (const char* form : {"dot", "svg", "map"}) {
    SCOPED_TRACE(form);
    project.write("../saved", project.read(concat("../docs/html/Engine_8h__incl.", form)));
    project.expectChain("../saved");
  }
  EXPECT_THAT(findingsOf(project.checkWithoutScan("../docs/html/Engine_8h.html")),
              isReachOfEngine());
  const ProcessResult lone = project.checkWithoutScan("../docs/xml/Engine_8h.xml");
  EXPECT_EQ(lone.exitCode, 0);
  EXPECT_THAT(lone.errors,
              HasSubstr("all includes of 1 file, some of 0 files and none of 7 files"));
}

TEST(DoxygenForms, AMapIsFoundInARepositoryBrowsersPage) {
  const Fixture project;
  project.useOutputOf("1.9.1");
  const std::string map = project.read("../docs/html/Engine_8h__incl.map");
  std::string page = "<html><table>";
  for (std::string_view line : split(map, '\n')) {
    page +=
        concat("<tr><td><span>&lt;</span>", line.substr(1, line.size() - 2), "&gt;</td></tr>\n");
  }
  project.write("../saved/Engine_8h__incl.map.html", page + "</table></html>");
  EXPECT_THAT(findingsOf(project.checkWithoutScan("../saved")), isReachOfEngine());
}

TEST(DoxygenForms, XmlThatTheIndexDoesNotListIsLeftFromAnEarlierRun) {
  const Fixture project;
  project.useOutputOf("1.18.0");
  project.write("../docs/xml/old_8h.xml", "<");
  project.expectChain("../docs");
}

class DoxygenOptions : public testing::TestWithParam<const char*> {};

TEST_P(DoxygenOptions, NamesAreMappedOntoTheCheckout) {
  const Fixture project;
  project.documentAsHtml(concat("GENERATE_XML = YES\nINCLUDE_PATH = .\n", GetParam()));
  // The output was made in another place.
  const Fixture elsewhere;
  for (const char* ending : {".xml", ".html", ".dot", ".svg"}) {
    SCOPED_TRACE(ending);
    elsewhere.expectChain(project.only(ending));
  }
  EXPECT_EQ(elsewhere.check(project.only(".dot")).output, kChain);
  if (GetParam() != std::string("SHORT_NAMES=YES"))
    elsewhere.expectWhatMapsTell(project.only(".map"));
}

INSTANTIATE_TEST_SUITE_P(, DoxygenOptions,
                         testing::Values("CASE_SENSE_NAMES=NO", "SHORT_NAMES=YES",
                                         "CREATE_SUBDIRS=YES", "FULL_PATH_NAMES=NO",
                                         "STRIP_FROM_PATH=/nowhere", "STRIP_FROM_PATH=core io .",
                                         "OUTPUT_LANGUAGE=German"));

TEST(DoxygenNames, LongAndAccentedNamesAreFoundByEncodingOurs) {
  const std::string longName = concat("ui/", std::string(130, 'W'), ".h");
  const DocumentedProject project(
      {{"layerlint.yaml", std::string(kRules)},
       {concat("core/", std::string(70, 'L'), ".h"), "#include \"é1 +.h\"\n"},
       {"io/é1 +.h", concat("#include \"", longName, "\"\n")},
       {longName, "\n"}});
  for (const char* settings : {"CASE_SENSE_NAMES = NO", "ALLOW_UNICODE_NAMES = YES"}) {
    project.documentAsHtml(settings);
    for (const char* ending : {".dot", ".map", ".html"}) {
      EXPECT_THAT(findingsOf(project.checkWithoutScan(project.only(ending))),
                  ElementsAre(says("core/LLL", "ends at " + longName)))
          << settings << ending;
    }
  }
}

TEST(DoxygenNames, DecodingUndoesEveryEscape) {
  for (const char* name :
       {"X86.h", "a/my_File.hpp", "é€.h", R"(:<>*&|!, {}?^%()+=$\@][#"~';`.h)"}) {
    EXPECT_EQ(doxygen::decodeId(doxygen::encodeId(name)[0]), name);
    EXPECT_EQ(doxygen::decodeId(doxygen::encodeId(name)[1]), name);
  }
  EXPECT_EQ(doxygen::decodeId("_x86_8h"), "X86.h");
}

TEST(DoxygenNames, ATagFilesHeaderIsOursUnlessOursHasItsOwnPage) {
  const DocumentedProject project({{"layerlint.yaml", std::string(kRules)},
                                   {"core/a.h", "#include <view.h>\n"},
                                   {"ui/view.h", "\n"}});
  project.documentAsHtml("INPUT = ui\nGENERATE_TAGFILE = ../ui.tag");
  project.documentAsHtml("INPUT = core\nTAGFILES = ../ui.tag=https://example.org/ui");
  for (const char* ending : {".dot", ".svg", ".map", ".html"}) {
    EXPECT_THAT(findingsOf(project.checkWithoutScan(project.only(ending))),
                ElementsAre(says("core/a.h:1:", "ends at ui/view.h")))
        << ending;
  }
}

TEST(DoxygenNames, ANameThatFitsTwoFilesIsSettledByTheSourceOrReported) {
  const DocumentedProject project({{"layerlint.yaml", std::string(kRules)},
                                   {"core/a.h", "#include \"ui/view.h\"\n"},
                                   {"ui/view.h", "\n"}});
  project.documentAsHtml();
  project.write("test/view.h", "\n");
  const std::string map = "../docs/html/a_8h__incl.map";
  EXPECT_EQ(project.checkWithoutScan(map).exitCode, 1);

  project.write("core/a.h", "");
  const ProcessResult result = project.checkWithoutScan(map);
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.output, says("'view.h' is ambiguous", "test/view.h", "ui/view.h"));
}

TEST(DoxygenCuts, ExplainWhatIsMissingButDecideNoRule) {
  const Fixture project;
  project.documentAsHtml("INCLUDE_PATH = .\nMAX_DOT_GRAPH_DEPTH = 1");
  for (const char* graph :
       {"Engine_8h__incl.dot", "Engine_8h__incl.svg", "r_6d-theme_8h__dep__incl.dot"}) {
    const std::string file = concat("../docs/html/", graph);
    const ProcessResult result = project.checkWithoutScan(file);
    EXPECT_EQ(result.exitCode, 2) << graph;
    EXPECT_THAT(result.output,
                says("the rule 'core-not-ui' is undecided", graph, "MAX_DOT_GRAPH_DEPTH"));
    EXPECT_EQ(project.check(file).output, kChain);
  }
  EXPECT_EQ(project.check(project.only(".map")).output, kChain);
  // Each file's own graph makes up for the cuts in the others.
  project.expectChain(project.only(".dot"));

  project.write("layerlint.yaml",
                "version: 1\nrules:\n  - {name: r, forbid: {from: ui/**, to: app/**}}\n");
  EXPECT_EQ(project.checkWithoutScan("../docs/html/Engine_8h__incl.dot").exitCode, 0);
}

TEST(DoxygenCuts, AnOldMapPassesAndSaysHowFarThatGoes) {
  const Fixture project;
  project.useOutputOf("1.9.1");
  const ProcessResult result = project.checkWithoutScan("../docs/html/ring__buffer_8h__incl.map");
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.errors, says("some of 1 file and none of 7 files", "may have been cut"));
}

TEST(DoxygenCuts, AGapInANewMapsNumbersIsACut) {
  const Fixture project;
  project.useOutputOf("1.18.0");
  const std::string whole = project.read("../docs/html/Engine_8h__incl.map");
  std::string cut;
  for (const std::string_view line : split(whole, '\n')) {
    if (line.find("Node000004") == std::string_view::npos) cut += concat(line, '\n');
  }
  project.write("../cut/Engine_8h__incl.map", cut);
  const ProcessResult result = project.checkWithoutScan("../cut");
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.output, says("is undecided", "io/X86.h:1:1: note: "));
}

TEST(DoxygenDamage, AFileThatIsCutOffEmptyOrForeignIsNamed) {
  const Fixture project;
  project.useOutputOf("1.18.0");
  for (const std::string name :
       {"xml/index.xml", "xml/Engine_8h.xml", "html/Engine_8h.html", "html/Engine_8h__incl.dot",
        "html/Engine_8h__incl.svg", "html/Engine_8h__incl.map"}) {
    const std::string whole = project.read("../docs/" + name);
    for (const std::string& damaged :
         {whole.substr(0, whole.size() * 3 / 4), std::string(), std::string("hello\n")}) {
      const std::string folder = project.only(extensionOf(name));
      project.write(joinPath(folder, name), damaged);
      for (const std::string& given : {folder, joinPath(folder, name)}) {
        const ProcessResult result = project.checkWithoutScan(given);
        EXPECT_EQ(result.exitCode, 2) << given << damaged.size();
        EXPECT_THAT(result.errors, HasSubstr(name));
      }
    }
  }
  project.remove("../docs/xml/X86_8h.xml");
  EXPECT_THAT(project.checkWithoutScan().errors, says("X86_8h.xml", "is missing"));
  EXPECT_THAT(project.checkWithoutScan("core").errors,
              HasSubstr("holds no XML, page or include graph"));
  EXPECT_THAT(project.checkWithoutScan("nowhere").errors, says("nowhere", "No such file"));
}

TEST(DoxygenDamage, EntitiesAndDeepNestingAreRefused) {
  const Fixture project;
  project.write(
      "../docs/index.xml",
      "<!DOCTYPE a [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><doxygenindex>&b;</doxygenindex>");
  EXPECT_THAT(project.checkWithoutScan().errors, says("index.xml", "declares an XML entity"));
  std::string deep = "<doxygenindex>";
  for (int level = 0; level < 2000; ++level) deep += "<a>";
  project.write("../docs/index.xml", deep);
  EXPECT_THAT(project.checkWithoutScan().errors, HasSubstr("nests deeper than the limit"));
  project.write("../docs/index.xml",
                R"(<doxygenindex><compound kind="file" refid="../x"/></doxygenindex>)");
  EXPECT_THAT(project.checkWithoutScan().errors, HasSubstr("outside its folder"));
}

TEST(DoxygenDamage, OutputThatChecksNothingDoesNotPass) {
  const DocumentedProject other(
      {{"lib/other.h", "#include \"util.h\"\n"}, {"lib/third.h", ""}, {"lib/util.h", ""}});
  other.documentAsXml();
  const Fixture project;
  for (const ProcessResult& result :
       {project.check(other.path("../docs")), project.checkWithoutScan(other.path("../docs"))}) {
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.output, says("matches no file", "[incomplete-scan]"));
  }
  project.write("layerlint.yaml", "version: 1\nchecks: {incomplete-scan: warning}\n");
  EXPECT_EQ(project.check(other.path("../docs")).exitCode, 0);

  project.write("layerlint.yaml", "version: 1\n");
  project.documentAsXml("ENABLE_PREPROCESSING = NO");
  EXPECT_THAT(findingsOf(project.checkWithoutScan()),
              ElementsAre(says("error: ", "shows no includes")));
  EXPECT_THAT(findingsOf(project.check()),
              ElementsAre(says("ENABLE_PREPROCESSING", "[doxygen-missed]")));
}

TEST(DoxygenForms, ArmNnsPublishedMapsGiveTwoWarningsAndThePlantedError) {
  const std::string armnn = sourcePath("../shared/armnn");
  if (!isFolder(armnn)) GTEST_SKIP() << armnn << " is absent";
  const DocumentedProject project;
  const std::string names = project.read(armnn + "/map-files.txt");
  for (const std::string_view name : split(names, '\n')) project.write(name, "");
  project.write("layerlint.yaml", project.read(armnn + "/maps.yaml"));
  const std::string maps = project.only(".map", "?", armnn + "/maps");
  const ProcessResult published = project.checkWithoutScan(maps);
  EXPECT_EQ(published.exitCode, 0);
  EXPECT_THAT(findingsOf(published),
              ElementsAre(says("RefElementwiseWorkload.hpp:1:1: warning", "[reference-not-utils]"),
                          says("RefStackWorkload.cpp:1:1: warning", "[reference-not-utils]")));

  const std::string map = joinPath(maps, "_ref_stack_workload_8cpp__incl.map");
  std::string text = project.read(map);
  text.insert(text.find("</map>"), "<area href=\"$_tosa_ref_pre_compiled_workload_8hpp.html\"/>\n");
  project.write(map, text);
  const ProcessResult planted = project.checkWithoutScan(maps);
  EXPECT_EQ(planted.exitCode, 1);
  EXPECT_THAT(findingsOf(planted),
              testing::Contains(says("RefStackWorkload.cpp:1:1: error", "[reference-not-tosa]")));
  EXPECT_EQ(findingsOf(planted).size(), 3);
}

}  // namespace
}  // namespace layerlint::test
