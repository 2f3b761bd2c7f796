// A project that configures without layerlint configures with it, and its target runs.
#include <gmock/gmock.h>

#include "support/cmake_project.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;

class HostProject : public testing::Test {
 protected:
  ProcessResult ctest() const {
    return runProcess({.arguments = {"ctest", "--output-on-failure", "-C", "RelWithDebInfo"},
                       .folder = project_.path("build")});
  }

  CMakeProject project_{
      {{"layerlint.yaml",
        "version: 1\nrules:\n  - {name: up, forbid: {from: low/**, to: high/**}}\n"},
       {"low/a.cpp", "#include \"a.h\"\n"},
       {"low/a.h", "#pragma once\n#if __cplusplus > 202002\n#include \"../high/x.h\"\n#endif\n"},
       {"high/x.h", "#pragma once\n"}}};
  static constexpr std::string_view kFinding = "low/a.h:3:10: error: ";
};

TEST_F(HostProject, MayMapConfigurationsAndRunItsProgramsInAnEmulator) {
  project_.describe("add_library(low low/a.cpp)\nlayerlint_add_target(layers DOXYGEN off TEST)");
  for (const char* generator : {"Ninja", "Ninja Multi-Config"}) {
    project_.remove("build");
    project_.configure({"-DCMAKE_BUILD_TYPE=RelWithDebInfo", "-DCMAKE_CXX_STANDARD=23",
                        "-DCMAKE_MAP_IMPORTED_CONFIG_RELWITHDEBINFO=Release",
                        "-DCMAKE_MAP_IMPORTED_CONFIG_DEBUG=Release", "-DCMAKE_SYSTEM_NAME=Linux",
                        "-DCMAKE_CROSSCOMPILING_EMULATOR=true", "-DCMAKE_TEST_LAUNCHER=true"},
                       generator);
    EXPECT_THAT(project_.build("layers").output, HasSubstr(kFinding)) << generator;
    EXPECT_THAT(ctest().output, HasSubstr(kFinding)) << generator;
  }
}

TEST_F(HostProject, OfHeadersMayAskForWhatTheCompilerLacks) {
  project_.remove("low/a.cpp");
  for (const char* wish :
       {"set_property(TARGET low PROPERTY INTERFACE_COMPILE_FEATURES cxx_std_26 c_std_11)",
        "set(CMAKE_CXX_STANDARD 26)\nset(CMAKE_CXX_STANDARD_REQUIRED ON)\nset(CMAKE_AUTOMOC ON)"}) {
    project_.describe(concat("add_library(other INTERFACE)\nadd_library(low INTERFACE)\n", wish,
                             "\nlayerlint_add_target(layers DOXYGEN off)"));
    project_.configure();
    // The newest standard that the compiler has stands in, so the include is active.
    EXPECT_THAT(project_.build("layers").output, HasSubstr(kFinding)) << wish;
  }
}

TEST_F(HostProject, OfHeadersMayNameTargetsThatTheTopFolderLacks) {
  project_.remove("low/a.cpp");
  project_.write("low/a.h",
                 "#pragma once\n#if A && B && C && D\n#include \"../high/x.h\"\n#endif\n");
  project_.write("low/CMakeLists.txt", R"(
    add_executable(tool IMPORTED)
    add_library(low INTERFACE)
    target_compile_definitions(low INTERFACE "$<1:TOOL=$<TARGET_FILE:tool>;LOST>" "$<1:A;B>")
    add_library(user INTERFACE)
    target_link_libraries(user INTERFACE low))");
  project_.describe(R"(
    add_library(given INTERFACE IMPORTED)
    target_compile_options(given INTERFACE -DD)
    link_libraries(given only::tests)
    add_compile_definitions(C $<TARGET_PROPERTY:tests,DEFINITIONS>)
    add_compile_options($<TARGET_PROPERTY:tests,OPTIONS>)
    add_subdirectory(low)
    layerlint_add_target(layers DOXYGEN off))");
  project_.configure();
  EXPECT_THAT(project_.read("build/compile_commands.json"), HasSubstr(" -DA -DB -DC -DD "));
  EXPECT_THAT(project_.build("layers").output, HasSubstr(kFinding));
}

TEST_F(HostProject, MayHaveATargetCalledTest) {
  project_.describe(
      "add_library(low low/a.cpp)\nlayerlint_add_target(layers DOXYGEN off TEST)\n"
      "add_custom_target(test)");
  const ProcessResult result = project_.tryConfigure();
  EXPECT_EQ(result.exitCode, 0) << result.errors;
  EXPECT_THAT(result.errors, HasSubstr("CTest will not run the check"));
}

TEST_F(HostProject, IsToldOfAProgramForAnotherProcessor) {
  project_.write("../prefix/bin/main.cpp", "int main() {}\n");
  project_.tool(
      {"aarch64-linux-gnu-g++", "../prefix/bin/main.cpp", "-o", "../prefix/bin/layerlint"});
  makeFolders(project_.path("../prefix/share"));
  project_.tool({"cp", "-R", buildPath("share/cmake"), "../prefix/share"});
  project_.describe("", "NONE");
  const ProcessResult result =
      project_.tryConfigure({"-DCMAKE_PREFIX_PATH=" + project_.path("../prefix")});
  EXPECT_NE(result.exitCode, 0);
  EXPECT_THAT(result.errors,
              testing::ContainsRegex("Get\\s+a\\s+package\\s+for\\s+that\\s+processor"));
}

TEST_F(HostProject, MayLieInASubfolderOfItsRepository) {
  project_.compile("low/a.cpp", "-std=c++23");
  project_.write("../.github/ci.yml", "");
  project_.write("../sibling/s.cpp", "");
  const auto hook = [&](const Arguments& files) {
    Arguments command = {buildPath("bin/layerlint"), "check", "--rules=project/layerlint.yaml",
                         "--doxygen=off"};
    command.insert(command.end(), files.begin(), files.end());
    return runProcess({.arguments = command, .folder = project_.path("..")});
  };
  const ProcessResult others = hook({".github/ci.yml", "sibling/s.cpp"});
  EXPECT_EQ(others.exitCode, 0);
  EXPECT_THAT(others.errors,
              HasSubstr("not checked, as outside the project 'project': 'sibling/s.cpp'\n"));
  EXPECT_THAT(hook({"sibling/s.cpp", "project/low/a.h"}).output, HasSubstr(kFinding));
  EXPECT_EQ(hook({sourcePath("tool/main.cpp")}).exitCode, 2);
}

}  // namespace
}  // namespace layerlint::test
