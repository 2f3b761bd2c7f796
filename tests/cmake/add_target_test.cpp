#include <gmock/gmock.h>

#include <filesystem>

#include "support/cmake_project.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kFinding = "low/low.cpp:1:10: error: ";

/// Its one source breaks its one rule.
class Layered : public CMakeProject {
 public:
  explicit Layered(std::string_view folder = "project")
      : CMakeProject({{"layerlint.yaml",
                       "version: 1\nrules:\n  - {name: up, forbid: {from: low/**, to: high/**}}\n"},
                      {"low/low.cpp", "#include \"../high/high.h\"\n"},
                      {"high/high.h", "#pragma once\n"}},
                     folder) {}

  ProcessResult ctest() const {
    return runProcess(
        {.arguments = {"ctest", "--output-on-failure", "--no-tests=error", "-C", "Debug"},
         .folder = path("build")});
  }
};

class AddTargetWith : public testing::TestWithParam<const char*> {};

TEST_P(AddTargetWith, ChecksOnEveryBuildAndBuildsNothingElse) {
  const Layered project("a project (1)");
  project.describe(R"(
    add_library(low low/low.cpp)
    layerlint_add_target(layers RULES layerlint.yaml TEST))");
  project.configure({}, GetParam());

  for (int run = 0; run < 2; ++run) {
    const ProcessResult result = project.build("layers");
    EXPECT_NE(result.exitCode, 0);
    EXPECT_THAT(project.diagnosticsIn(result), StartsWith(kFinding)) << result.output;
    EXPECT_THAT(result.output, HasSubstr("1 error, 0 warnings"));
    EXPECT_THAT(result.output, Not(HasSubstr("Building CXX")));
  }
  EXPECT_THAT(project.ctest().output, HasSubstr(kFinding));
  EXPECT_NE(project.ctest().exitCode, 0);

  project.write("low/low.cpp", "");
  EXPECT_EQ(project.build("layers").exitCode, 0);
  EXPECT_EQ(project.ctest().exitCode, 0);
  EXPECT_EQ(listFolder(project.root())->size(), 5U) << "it wrote outside the build folder";
}

INSTANTIATE_TEST_SUITE_P(Generators, AddTargetWith,
                         testing::Values("Ninja", "Unix Makefiles", "Ninja Multi-Config"));

TEST(AddTarget, SeesTargetsFromBeforeAndAfterACallInASubfolder) {
  const Layered project;
  project.write("lint/CMakeLists.txt",
                "layerlint_add_target(layers RULES ../layerlint.yaml DOXYGEN off TEST)");
  project.write("early.cpp", "");
  project.write("late.c", "");
  project.describe(R"(
    set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
    add_library(early early.cpp)
    add_subdirectory(lint)
    enable_language(C)
    add_library(late late.c)
    cmake_language(DEFER CALL add_library deferred low/low.cpp))");
  project.configure();
  EXPECT_THAT(project.build("layers").output, HasSubstr("3 commands"));
  EXPECT_THAT(project.ctest().output, HasSubstr(kFinding));
}

TEST(AddTarget, WarningsOnlyPassesInAllButNotWithBadRules) {
  const Layered project;
  project.describe(R"(
    add_library(low low/low.cpp)
    layerlint_add_target(layers ALL WARNINGS_ONLY DOXYGEN off OPTIONS --report json=layers.json))");
  project.configure();
  const ProcessResult result = project.build("all");
  EXPECT_EQ(result.exitCode, 0) << result.output;
  EXPECT_THAT(project.diagnosticsIn(result), StartsWith("low/low.cpp:1:10: warning: "));
  EXPECT_THAT(project.read("build/layers.json"), HasSubstr("\"rule\": \"up\""));

  project.write("layerlint.yaml", "version: 1\nrulez: []\n");
  const ProcessResult broken = project.build("all");
  EXPECT_NE(broken.exitCode, 0);
  EXPECT_THAT(project.diagnosticsIn(broken), StartsWith("layerlint.yaml:2:1: error: "));
}

TEST(AddTarget, RunsAfterItsDependenciesInCTestToo) {
  const Layered project;
  project.write("low/low.cpp", "#include \"made.h\"\n");
  project.write("made.h.in", "#include \"high/high.h\"\n");
  project.describe(R"(
    add_custom_target(make_header cmake -E copy ${PROJECT_SOURCE_DIR}/made.h.in made.h)
    add_library(low low/low.cpp)
    target_include_directories(low PRIVATE . ${PROJECT_BINARY_DIR})
    layerlint_add_target(layers DOXYGEN off TEST DEPENDS make_header))");
  project.configure();
  EXPECT_THAT(project.ctest().output, HasSubstr(kFinding));
  project.remove("build/made.h");
  EXPECT_THAT(project.build("layers").output, HasSubstr(kFinding));
}

TEST(AddTarget, ChecksAProjectOfInterfaceLibraries) {
  const Layered project("with space");
  project.remove("low/low.cpp");
  project.write("low/low.h", "#include <high.h>\n");
  project.describe(R"(
    add_library(bare INTERFACE)
    add_library(headers INTERFACE)
    target_include_directories(headers INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/high>" low
                               $<INSTALL_INTERFACE:include> $<$<COMPILE_LANGUAGE:CUDA>:/cuda>)
    layerlint_add_target(layers DOXYGEN off TEST))",
                   "NONE");
  project.configure();
  const ProcessResult result = project.build("layers");
  EXPECT_THAT(project.diagnosticsIn(result), StartsWith("low/low.h:1:10: error: "))
      << result.output;
  EXPECT_THAT(project.ctest().output, HasSubstr("low/low.h:1:10: error: "));
}

TEST(AddTarget, InterfaceLibrariesAreScannedWithTheBuildsCompilerAndTheirOwnSettings) {
  const Layered project;
  project.remove("low/low.cpp");
  project.write(
      "low/low.h",
      "#if __aarch64__ && GIVEN && __cplusplus > 201703\n#include \"../high/high.h\"\n#endif\n");
  project.describe(R"(
    add_library(headers INTERFACE)
    target_compile_definitions(headers INTERFACE GIVEN)
    target_compile_features(headers INTERFACE cxx_std_20)
    target_link_libraries(headers INTERFACE only::users-have-it)
    layerlint_add_target(layers DOXYGEN off))");
  project.configure({"-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++"});
  const ProcessResult result = project.build("layers");
  EXPECT_THAT(project.diagnosticsIn(result), StartsWith("low/low.h:2:10: error: "))
      << result.output;
}

TEST(AddTarget, TrustsTheBuildsOwnCompiler) {
  const Layered project;
  project.write("low/low.cpp", "#ifdef FROM_WRAPPER\n#include \"../high/high.h\"\n#endif\n");
  project.write("../tools/g++", "#!/bin/sh\nexec g++ -DFROM_WRAPPER \"$@\"\n");
  project.tool({"chmod", "+x", "../tools/g++"});
  project.describe("add_library(low low/low.cpp)\nlayerlint_add_target(layers DOXYGEN off)");
  project.configure({"-DCMAKE_CXX_COMPILER=" + project.path("../tools/g++")});
  EXPECT_THAT(project.build("layers").output, HasSubstr("low/low.cpp:2:10: error: "));
}

TEST(AddTarget, ReadsDoxygenOutputAndKeepsABaseline) {
  const Layered project;
  project.write("Doxyfile",
                "RECURSIVE=YES\nEXTRACT_ALL=YES\nGENERATE_XML=YES\nGENERATE_HTML=NO\n"
                "GENERATE_LATEX=NO\nHAVE_DOT=NO\nINPUT=low high\nOUTPUT_DIRECTORY=doc\n");
  project.describe(R"(
    add_library(low low/low.cpp)
    add_custom_target(doc doxygen WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    layerlint_add_target(layers DOXYGEN doc/xml BASELINE known.txt DEPENDS doc
                         OPTIONS --report sarif=layers.sarif --warnings-as-errors))");
  project.configure();
  EXPECT_THAT(project.build("layers").output, HasSubstr("known.txt' does not exist"));
  EXPECT_EQ(project.build("layers-baseline").exitCode, 0);
  const ProcessResult result = project.build("layers");
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output, HasSubstr("1 seen by the compiler and Doxygen"));

  project.write("low/low.cpp", "");
  EXPECT_EQ(project.build("layers-prune").exitCode, 0);
  EXPECT_THAT(project.read("known.txt"), Not(HasSubstr("low.cpp")));
}

TEST(AddTarget, RefusesArgumentsThatItDoesNotKnow) {
  const Layered project;
  project.describe("layerlint_add_target(layers RULE layerlint.yaml)", "NONE");
  EXPECT_THAT(project.tryConfigure().errors, HasSubstr("unknown arguments 'RULE layerlint.yaml'"));
  project.describe("layerlint_add_target(layers BASELINE)", "NONE");
  EXPECT_THAT(project.tryConfigure().errors, HasSubstr("give BASELINE a value"));
}

TEST(Fixture, GivesJustWhatWasPlantedWithTosaOffAndOn) {
  const CMakeProject project;
  std::filesystem::copy(sourcePath("fixtures/tinynn"), project.root(),
                        std::filesystem::copy_options::recursive);
  project.configure();
  EXPECT_EQ(project.diagnosticsIn(project.build("layers")), project.read("expected.txt"));
  project.configure({"-DTINYNN_TOSA=ON"});
  EXPECT_EQ(project.diagnosticsIn(project.build("layers")), project.read("expected-tosa.txt"));
}

}  // namespace
}  // namespace layerlint::test
