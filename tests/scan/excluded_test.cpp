// Excluded files cost a check nothing until something leads to them.
#include <gmock/gmock.h>

#include "doxygen/documented_project.h"
#include "support/project.h"

namespace layerlint::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// A library in vendor/, whose far.h leads through deep.h to what core/ must not reach.
class Vendoring : public Project {
 public:
  explicit Vendoring(std::string_view source, std::string_view more = "exclude: [vendor/**]")
      : Project({{"core/a.cpp", std::string(source)},
                 {"ui/view.h", "#pragma once\n"},
                 {"vendor/used.h", "#pragma once\n"},
                 {"vendor/kit/lib/far.h", "#pragma once\n#include \"deep.h\"\n"},
                 {"vendor/kit/lib/deep.h", "#pragma once\n#include <ui/view.h>\n"}}) {
    setRules(more);
    compile("core/a.cpp", "-I.");
  }

  void setRules(std::string_view more) const {
    write("layerlint.yaml",
          concat("version: 1\nrules: [{name: r, forbid: {from: core/, to: ui/}}]\n", more, '\n'));
  }
};

TEST(Excluded, UnreachedFilesAreNeitherScannedNorGivenToDoxygen) {
  const Vendoring project("#include <vendor/used.h>\n");
  EXPECT_THAT(project.run({"--stats"}).errors,
              AllOf(ContainsRegex(" 0 +files scanned with borrowed flags"),
                    ContainsRegex(" 1 +files given to Doxygen"), HasSubstr("checked 3 files")));
  project.setRules("");
  EXPECT_THAT(project.run({"--stats"}).errors,
              AllOf(ContainsRegex(" 2 +files scanned with borrowed flags"),
                    ContainsRegex(" 2 +files given to Doxygen"), HasSubstr("checked 5 files")));
}

TEST(Excluded, ChainsRunThroughThemHoweverTheyAreReached) {
  const Vendoring project("#ifdef _WIN32\n#include <vendor/kit/lib/far.h>\n#endif\n");
  project.write("core/borrowed.h", "#pragma once\n#include <vendor/kit/lib/far.h>\n");
  EXPECT_THAT(findingsOf(project.scan()),
              ElementsAre(says("core/a.cpp:2:10: warning: ", "inactive"),
                          says("core/borrowed.h:2:10: error: ")));
  const Vendoring byName("");
  byName.write("core/unread.h", "#pragma once\n#include <lib/far.h>\n");
  EXPECT_THAT(findingsOf(byName.run()), ElementsAre(says("core/unread.h:2:10: error: ")));
}

TEST(Excluded, AWarmRunAgreesWithAColdOneAsTheyComeAndGo) {
  const Vendoring project("");
  const std::string reaching = "#ifdef _WIN32\n#include <vendor/kit/lib/far.h>\n#endif\n";
  for (const std::string& source :
       {std::string(), reaching, reaching + "#define A\n", std::string()}) {
    project.write("core/a.cpp", source);
    const ProcessResult warm = project.run({"--format", "json"});
    EXPECT_EQ(warm.output, project.run({"--format", "json", "--no-cache"}).output);
    EXPECT_EQ(warm.output.find("deep.h") != std::string::npos, !source.empty());
  }
}

TEST(Excluded, AnEditDoesNotScanTheReachedOnesAgain) {
  const std::string reaching = "#ifdef _WIN32\n#include <vendor/kit/lib/far.h>\n#endif\n";
  const Vendoring project(reaching);
  EXPECT_THAT(project.scan({"--stats"}).errors,
              ContainsRegex("[1-9] +files scanned with borrowed"));
  project.write("core/a.cpp", reaching + "#define A\n");
  EXPECT_THAT(project.scan({"--stats"}).errors,
              Not(ContainsRegex("[1-9] +files scanned with borrowed")));
}

TEST(Excluded, DoxygenStillGetsTheirMacros) {
  const Vendoring project("#include <vendor/used.h>\n#if VERSION > 1\n#include \"b.h\"\n#endif\n",
                          "exclude: [vendor/**]\nchecks: {doxygen-missed: warning}");
  project.write("core/b.h", "#pragma once\n");
  project.write("vendor/used.h", "#pragma once\n#include <vendor/config.h>\n");
  project.write("vendor/config.h", "#ifndef VERSION\n#include \"version.h\"\n#endif\n");
  project.write("vendor/version.h", "#define VERSION 2\n");
  EXPECT_EQ(project.run().output, "");
}

TEST(Excluded, WhyAndGraphStillKnowThem) {
  const Vendoring project("");
  const std::string checked = project.run().errors;
  EXPECT_THAT(project.run({"why", "vendor/kit/lib/far.h", "ui/view.h"}).output,
              HasSubstr("vendor/kit/lib/deep.h:2"));
  EXPECT_THAT(
      project.run({"graph", "--focus", "vendor", "--by", "file", "--format", "json"}).output,
      HasSubstr("\"line\":2"));
  EXPECT_EQ(project.run().errors, checked);
}

TEST(Excluded, WhatARemovalTakesBackIsChecked) {
  for (const char* removal : {"'!**/far.h'", "'!<lib/far.h>'"}) {
    const Vendoring project("", concat("exclude: [vendor/**, ", removal, "]"));
    project.write("vendor/kit/lib/far.h", "#include \"deep.h\"\nint declared;\n");
    project.write("vendor/kit/user.h", "#pragma once\n#include <lib/far.h>\n");
    EXPECT_THAT(project.scan().output, HasSubstr("[missing-guard]")) << removal;
  }
}

TEST(Excluded, AHeaderThatOnlyTheyIncludeIsNoOrphan) {
  const Vendoring project("", "exclude: [vendor/**]\nchecks: {orphan-header: warning}");
  project.write("ui/lost.h", "#pragma once\n");
  EXPECT_THAT(findingsOf(project.scan()), ElementsAre(HasSubstr("nothing includes ui/lost.h")));
}

}  // namespace
}  // namespace layerlint::test
