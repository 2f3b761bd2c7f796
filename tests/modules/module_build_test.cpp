// Real builds of modules. Debian 12's CMake and GCC are too old for them: docs/developing.md says
// how to name newer ones.

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "support/cmake_project.h"
#include "support/places.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

using testing::HasSubstr;

std::string programIn(const char* variable, const char* otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : otherwise;
}

/// Whether the first version that the program prints for that option is at least major.minor.
bool hasVersion(const std::string& program, const char* option, int major, int minor) {
  const std::string output = runProcess({.arguments = {program, option}}).output;
  const std::size_t start = output.find_first_of("0123456789");
  if (start == npos) return false;
  const std::size_t dot = output.find('.', start);
  const std::pair version(std::stoi(output.substr(start)),
                          dot == npos ? 0 : std::stoi(output.substr(dot + 1)));
  return version >= std::pair(major, minor);
}

class ModuleBuild : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (!hasVersion(cmake, "--version", 3, 28)) {
      GTEST_SKIP() << "modules need CMake 3.28; name one in LAYERLINT_MODULES_CMAKE";
    }
    if (isGcc && !hasVersion(compiler, "-dumpversion", 14, 0)) {
      GTEST_SKIP() << "modules need GCC 14; name one in LAYERLINT_MODULES_GXX";
    }
  }

  void configure() const {
    project.tool({cmake, "-B", "build", "-G", "Ninja", "-DCMAKE_CXX_COMPILER=" + compiler,
                  "-DCMAKE_PREFIX_PATH=" + buildPath("")});
  }

  ProcessResult check() const {
    return runProcess(
        {.arguments = {cmake, "--build", "build", "--target", "layers"}, .folder = project.root()});
  }

  const bool isGcc = std::string_view(GetParam()) == "GCC";
  const std::string cmake = programIn("LAYERLINT_MODULES_CMAKE", "cmake");
  const std::string compiler = isGcc ? programIn("LAYERLINT_MODULES_GXX", "g++") : "clang++-19";
  CMakeProject project;
};

TEST_P(ModuleBuild, TheTargetCatchesTheFixturesImportBeforeAndAfterItIsBuilt) {
  std::filesystem::copy(sourcePath("fixtures/tinymod"), project.root(),
                        std::filesystem::copy_options::recursive);
  configure();
  const ProcessResult before = check();
  EXPECT_NE(before.exitCode, 0);
  EXPECT_EQ(project.diagnosticsIn(before), project.read("expected.txt")) << before.output;

  project.tool({cmake, "--build", "build", "--target", "app"});
  EXPECT_EQ(project.tool({project.path("build/app")}).output, "6\n");
  EXPECT_EQ(project.diagnosticsIn(check()), project.read("expected.txt"));
  const ProcessResult doctor = project.run({"doctor", "--trust-compiler", compiler});
  EXPECT_EQ(doctor.exitCode, 0) << doctor.output << doctor.errors;

  project.write("src/core/Rounding.hpp", "#pragma once\nint halved(int value);\n");
  EXPECT_EQ(check().exitCode, 0);
}

TEST_P(ModuleBuild, TargetsAndLinksDecideBetweenProviders) {
  for (const char* name : {"one/m.cppm", "two/m.cppm", "own/m.cppm"}) {
    project.write(name, "export module m;\n");
  }
  for (const char* name : {"first.cpp", "own/own.cpp", "both.cpp"}) {
    project.write(name, "import m;\n");
  }
  project.write("lone/lone.cppm", "export module lone;\n");
  project.write("unlinked.cpp", "import lone;\n");
  project.write("layerlint.yaml", R"(version: 1
rules:
  - {name: r, forbid: {from: [first.cpp, own/own.cpp, both.cpp], to: "**/m.cppm"}}
)");
  project.describe(R"(
    cmake_policy(VERSION 3.28)
    set(CMAKE_CXX_STANDARD 20)
    foreach(name one two own)
      add_library(${name})
      target_sources(${name} PUBLIC FILE_SET CXX_MODULES FILES ${name}/m.cppm)
    endforeach()
    add_library(lone)
    target_sources(lone PUBLIC FILE_SET CXX_MODULES FILES lone/lone.cppm)
    target_sources(own PRIVATE own/own.cpp)
    foreach(name first both unlinked)
      add_library(${name} ${name}.cpp)
    endforeach()
    target_link_libraries(own PRIVATE one)
    target_link_libraries(first PRIVATE two)
    target_link_libraries(both PRIVATE one two)
    layerlint_add_target(layers RULES layerlint.yaml))");
  configure();
  const std::string found = project.diagnosticsIn(check());
  EXPECT_THAT(found, testing::ContainsRegex("first.cpp:1:8: error: [^\n]*ends at two/m.cppm"));
  EXPECT_THAT(found, testing::ContainsRegex("own.cpp:1:8: error: [^\n]*ends at own/m.cppm"));
  EXPECT_THAT(found, testing::ContainsRegex("both.cpp:1:8: warning: [^\n]*each provide"));
  EXPECT_THAT(found, testing::Not(HasSubstr("both.cpp:1:8: error")));
  EXPECT_THAT(found, HasSubstr("target 'unlinked' imports lone/lone.cppm of target 'lone'"));
}

INSTANTIATE_TEST_SUITE_P(Compilers, ModuleBuild, testing::Values("Clang", "GCC"),
                         [](const auto& info) { return info.param; });

TEST(ModuleFixture, BuildsWithClangAloneAndHasItsFault) {
  Project project;
  std::filesystem::copy(sourcePath("fixtures/tinymod"), project.root(),
                        std::filesystem::copy_options::recursive);
  const std::pair<const char*, const char*> units[] = {
      {"src/tosa/tosa.cppm", "tosa"},
      {"src/core/shape.cppm", "core.tensor-shape"},
      {"src/core/tensor.cppm", "core.tensor"},
      {"src/core/tensor.cpp", "implementation"},
      {"src/core/quantize.cppm", "core.quantize"},
      {"src/reference/reference.cppm", "reference"},
      {"app/main.cpp", "main"}};
  makeFolders(project.path("build"));
  Arguments link = {"clang++-19", "-o", "build/app"};
  for (const auto& [source, name] : units) {
    link.push_back(concat("build/", name, ".o"));
    const Arguments command = {
        "clang++-19", "-std=c++20", "-fprebuilt-module-path=build", "-fmodule-output", "-c", source,
        "-o",         link.back()};
    project.tool(command);
    project.addCommand(source, join(command, " "));
  }
  project.tool(link);
  EXPECT_EQ(project.tool({project.path("build/app")}).output, "6\n");

  // Without CMake there are no targets.
  std::string rules = project.read("layerlint.yaml");
  rules.replace(rules.find("target:"), std::string_view("target:").size(), "module:");
  project.write("layerlint.yaml", rules);
  EXPECT_EQ(project.run().output, project.read("expected.txt"));
}

}  // namespace
}  // namespace layerlint::test
