// The cache is never stale, and never in the way.

#include <gmock/gmock.h>

#include <chrono>
#include <fstream>
#include <thread>

#include "scan/scanner.h"
#include "support/guarded_project.h"
#include "support/places.h"
#include "support/random_project.h"
#include "support/scanned.h"

namespace layerlint::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr auto errorAt = GuardedProject::errorAt;

/// Until stamps are trusted, as those of files that were not written a moment ago are.
void letFilesSettle() {
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
}

/// A clean project whose cache is warm.
class Cached : public testing::Test {
 protected:
  void warm(std::string_view source,
            std::string_view command = "g++ -Ifirst -Ilib -Itosa -isystem ../system") {
    project_.write("ref/a.cpp", source);
    project_.addCommand("ref/a.cpp", concat(command, " -c ref/a.cpp"));
    letFilesSettle();
    ASSERT_EQ(scan().exitCode, 0);
    ASSERT_THAT(scan().errors, Not(HasSubstr("commands scanned")));
  }

  ProcessResult scan() const {
    return project_.scan({"--stats", "--trust-compiler", "*/cross/g++"});
  }

  void expectError(std::string_view place) const {
    letFilesSettle();
    EXPECT_THAT(scan().output, StartsWith(errorAt(place)));
  }

  GuardedProject project_{
      {{"lib/b.h", "#include <cstddef>\n"}, {"../system/s.h", "#define ON 0\n"}}};
};

TEST_F(Cached, NoticesAnEditThatKeepsTheSizeAndTheTime) {
  warm("#include <b.h>\n");
  project_.tool({"cp", "-p", "lib/b.h", "../before"});
  std::ofstream(project_.path("lib/b.h")) << "#include <Map.hpp>\n";
  project_.tool({"touch", "-r", "../before", "lib/b.h"});
  expectError("ref/a.cpp:1:10");
}

TEST_F(Cached, NoticesAHeaderThatShadowsAnother) {
  warm("#include <b.h>\n");
  project_.write("first/b.h", "#include <Map.hpp>\n");
  expectError("ref/a.cpp:1:10");
  project_.remove("first/b.h");
  EXPECT_EQ(scan().exitCode, 0);
}

TEST_F(Cached, NoticesAHeaderThatWasAskedFor) {
  warm("#if __has_include(<opt/in.h>)\n#include <Map.hpp>\n#endif\n");
  project_.write("../system/opt/in.h", "");
  expectError("ref/a.cpp:2:10");
}

TEST_F(Cached, NoticesASymlinkThatLeadsElsewhere) {
  project_.tool({"ln", "-s", "b.h", "lib/link.h"});
  warm("#include <link.h>\n");
  project_.tool({"ln", "-sf", "../tosa/Map.hpp", "lib/link.h"});
  expectError("ref/a.cpp:1:10");
}

TEST_F(Cached, NoticesASystemHeader) {
  warm("#include <s.h>\n#if ON\n#include <Map.hpp>\n#endif\n");
  std::ofstream(project_.path("../system/s.h")) << "#define ON 1\n";
  expectError("ref/a.cpp:3:10");
}

TEST_F(Cached, NoticesAResponseFile) {
  project_.write("flags.rsp", "-DON=0");
  warm("#if ON\n#include <Map.hpp>\n#endif\n", "g++ -Itosa @flags.rsp");
  project_.write("flags.rsp", "-DON=1");
  expectError("ref/a.cpp:2:10");
}

TEST_F(Cached, NoticesAnotherCompiler) {
  project_.write("../cross/g++", "#!/bin/sh\nexec g++ -DON=0 \"$@\"\n");
  project_.tool({"chmod", "+x", "../cross/g++"});
  warm("#if ON\n#include <Map.hpp>\n#endif\n", "../cross/g++ -Itosa");
  project_.write("../cross/g++", "#!/bin/sh\nexec g++ -DON=1 \"$@\"\n");
  expectError("ref/a.cpp:2:10");
}

TEST_F(Cached, ScansOnlyTheCommandsThatReadAnEditedDirective) {
  project_.write("ref/other.cpp", "");
  project_.compile("ref/other.cpp");
  warm("#include <b.h>\n");
  project_.write("lib/b.h", "int code;\n#include <cstddef>\n");
  EXPECT_THAT(scan().errors, Not(HasSubstr("commands scanned")));
  project_.write("lib/b.h", "#include <cstdint>\n");
  EXPECT_THAT(scan().errors, ContainsRegex(" 1 +commands scanned"));
}

TEST_F(Cached, IsRebuiltSilentlyIfDamagedOrFromAnotherProgram) {
  warm("#include <b.h>\n");
  const std::string whole = project_.read("build/layerlint-cache/scan");
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() / 2), flipped}) {
    project_.write("build/layerlint-cache/scan", damaged);
    const ProcessResult result = scan();
    EXPECT_EQ(result.exitCode, 0);
    EXPECT_THAT(result.errors, HasSubstr("commands scanned"));
    EXPECT_THAT(result.errors, Not(HasSubstr("note:")));
  }
  // The tests are another build of the same code.
  scan::Settings settings = scanSettings(project_.root());
  settings.cache = Cache(project_.path("build/layerlint-cache"));
  project_.remove("build/layerlint-cache");
  scanOnce(settings);
  ASSERT_TRUE(isRegularFile(project_.path("build/layerlint-cache/scan")));
  EXPECT_THAT(scan().errors, HasSubstr("commands scanned"));
}

TEST_F(Cached, NeedsNoRoomOnTheDisk) {
  warm("#include <b.h>\n");
  project_.write("lib/b.h", "#include <Map.hpp>\n");
  const ProcessResult full =
      runProcess({.arguments = {"sh", "-c", "ulimit -f 0; exec \"$0\" --doxygen off",
                                buildPath("bin/layerlint")},
                  .folder = project_.root(),
                  // Or ThreadSanitizer would write a file there before the program starts.
                  .environment = {"TMPDIR=" + project_.path("absent")}});
  EXPECT_THAT(full.output, StartsWith(errorAt("ref/a.cpp:1:10")));
  EXPECT_EQ(project_.scan({"--cache-dir", "ref/a.cpp/no-folder"}).output, full.output);
  EXPECT_EQ(project_.scan().output, full.output);
}

TEST_F(Cached, SurvivesRunsThatRaceOrAreKilled) {
  warm("#include <b.h>\n");
  for (int round = 0; round < 10; ++round) {
    const bool isBad = round % 2 == 0;
    project_.write("lib/b.h", isBad ? "#include <Map.hpp>\n" : "#include <vector>\n");
    const ProcessResult raced =
        project_.tool({"sh", "-c",
                       concat("timeout -s KILL 0.0", round,
                              "5 \"$0\" --doxygen off >/dev/null & "
                              "\"$0\" --doxygen off >/dev/null & \"$0\" --doxygen off; wait"),
                       buildPath("bin/layerlint")});
    EXPECT_EQ(raced.output.starts_with(errorAt("ref/a.cpp:1:10")), isBad);
    EXPECT_EQ(project_.scan().output, raced.output);
  }
}

TEST(Cache, AConditionSeesTheMacroOfTheLatestBuffer) {
  GuardedProject project(
      Files{{"ref/a.cpp", "#include \"value.h\"\n#if VALUE % 3\n#include <Map.hpp>\n#endif\n"},
            {"ref/value.h", ""}});
  project.compile("ref/a.cpp", "-Itosa");
  scan::Scanner scanner(scanSettings(project.root()));
  // Past the number of edits after which the scanner starts afresh.
  for (int value = 0; value < 300; ++value) {
    const Overlays buffers = {{project.path("ref/value.h"), concat("#define VALUE ", value, '\n')}};
    Monitor monitor;
    std::vector<std::string> notices;
    scanner.takeSnapshot(buffers, monitor);
    const Graph graph = scanner.scan(buffers, monitor, notices);
    const IncludeId map = graph.file(graph.findProjectFile("tosa/Map.hpp")).includedBy.at(0);
    ASSERT_EQ(graph.include(map).seenByCompiler(), value % 3 != 0) << value;
  }
}

TEST(Cache, AgreesWithAFreshScanAfterRandomEdits) {
  for (unsigned seed = 1; seed <= seedsToTry(6); ++seed) {
    RandomProject project(seed);
    const scan::Settings fresh = scanSettings(project.root());
    scan::Settings cached = fresh;
    cached.cache = Cache(project.path("../cache"));
    scan::Scanner longLived(fresh);
    for (int edit = 0; edit < 25; ++edit) {
      SCOPED_TRACE(concat("seed ", seed, ", edit ", edit, ": ", project.editAtRandom()));
      if (edit % 2 == 0) letFilesSettle();
      const std::vector<std::string> expected = describe(scanOnce(fresh));
      ASSERT_EQ(describe(scanOnce(cached)), expected);
      Monitor monitor;
      std::vector<std::string> notices;
      longLived.takeSnapshot({}, monitor);
      ASSERT_EQ(describe(longLived.scan({}, monitor, notices)), expected);
    }
  }
}

}  // namespace
}  // namespace layerlint::test
