// Databases as other build systems write them, and `layerlint doctor` on what they have built.

#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "doctor/dependency_files.h"
#include "support/guarded_project.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr auto errorAt = GuardedProject::errorAt;

/// File times tick coarsely.
void letTimePass() {
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
}

void runUnderBear(const Project& project, const Arguments& command) {
  // Without the variables that would send bear's talk with itself to a proxy.
  Arguments arguments = {"env",        "-u", "http_proxy",  "-u",   "https_proxy", "-u",
                         "HTTP_PROXY", "-u", "HTTPS_PROXY", "bear", "--"};
  arguments.insert(arguments.end(), command.begin(), command.end());
  project.tool(arguments);
}

void expectAgreement(const Project& project, std::string_view commands) {
  const ProcessResult result = project.run({"doctor"});
  EXPECT_EQ(result.exitCode, 0) << result.output << result.errors;
  EXPECT_THAT(result.output,
              AllOf(HasSubstr(concat(commands, ": the same files as the scan")),
                    HasSubstr("flags not followed: none"), Not(HasSubstr("skipped"))));
}

TEST(Meson, APrecompiledHeaderIsReadFromItsSourceBeforeAndAfterTheBuild) {
  for (const char* compiler : {"CXX=g++", "CXX=clang++-19"}) {
    const GuardedProject project(
        Files{{"ref/a.cpp", "#include <cstddef>\n" + includeIf("ON")},
              {"pch/pch.hpp", "#include <climits>\n#define ON 1\n"},
              {"meson.build",
               "project('p', 'cpp')\nstatic_library('p', 'ref/a.cpp', cpp_pch: 'pch/pch.hpp',\n"
               "include_directories: 'tosa')\n"}});
    project.tool({"env", compiler, "meson", "setup", "build"});
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.output, errorAt("ref/a.cpp:3:10")) << compiler;
    EXPECT_THAT(result.errors, Not(HasSubstr("note:")));
    project.tool({"ninja", "-C", "build"});
    EXPECT_EQ(project.scan().output, result.output);
    expectAgreement(project, "2 commands");
  }
}

TEST(PrecompiledHeaders, ComeBeforeOtherForcedIncludes) {
  GuardedProject project(Files{{"ref/a.cpp", includeIf("ON")},
                               {"pch.h", "#define FIRST 1\n"},
                               {"other.h", "#if FIRST\n#define ON 1\n#endif\n"}});
  project.addCommand("ref/a.cpp",
                     "clang++-19 -include other.h -include-pch pch.h.pch -Itosa -c ref/a.cpp");
  EXPECT_EQ(project.scan().output, errorAt("ref/a.cpp:2:10"));
}

TEST(Ninja, EveryEdgeThatDoesNotCompileIsPassedOver) {
  const GuardedProject project(
      Files{{"ref/a.cpp", includeIf("ON")},
            {"ref/b.h", "#pragma once\n" + includeIf("!defined NEAR")},
            {"build/build.ninja",
             "rule cxx\n  command = rm -f $out && g++ -DON -DNEAR -I../tosa -MD -MF $out.d -c $in "
             "-o $out\n"
             "  depfile = $out.d\n  deps = gcc\n"
             "rule link\n  command = : && g++ -shared @$out.rsp -o $out && :\n"
             "  rspfile = $out.rsp\n  rspfile_content = $in\n"
             "rule moc\n  command = echo -DQT -I. $in -o $out\nrule copy\n  command = cp $in $out\n"
             "build a.o: cxx ../ref/a.cpp\nbuild a.so: link a.o\nbuild moc_b.cpp: moc ../ref/b.h\n"
             "build copy.txt: copy ../ref/a.cpp\nbuild all: phony a.so\ndefault all\n"}});
  project.write("build/compile_commands.json",
                project.tool({"ninja", "-C", "build", "-t", "compdb"}).output);
  const ProcessResult result = project.scan();
  EXPECT_THAT(result.output,
              AllOf(HasSubstr(errorAt("ref/a.cpp:2:10")), Not(HasSubstr(errorAt("ref/b.h:3:10")))));
  EXPECT_THAT(result.errors, AllOf(HasSubstr("1 command,"), HasSubstr("passed over 1 entry"),
                                   HasSubstr(": cp\n"), Not(HasSubstr("a.o"))));
  project.tool({"ninja", "-C", "build"});
  expectAgreement(project, "1 command");
}

TEST(Bear, ClangsInnerCallAddsNothingToTheDrivers) {
  const GuardedProject project(
      Files{{"ref/a.cpp", "#include <cstddef>\n" + includeIf("defined __cpp_exceptions")}});
  runUnderBear(project, {"clang++-19", "-fno-integrated-cc1", "-fno-exceptions", "-Itosa", "-MD",
                         "-c", "ref/a.cpp"});
  ASSERT_THAT(project.read("compile_commands.json"), HasSubstr("\"-cc1\""));
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("1 command,"), Not(HasSubstr("note:"))));
  expectAgreement(project, "1 command");
}

TEST(Bear, DependencyFilesAreFoundThoughItDropsTheirFlags) {
  const GuardedProject project(
      Files{{"ref/a.cpp", includeIf("ON")}, {"ref/.deps/.keep", ""}, {"list.txt", ""}});
  runUnderBear(
      project,
      {"sh", "-c",
       "g++ -MT ref/a.o -MD -MF ref/.deps/a.Po -c -o ref/a.o ref/a.cpp && "
       "g++ -DON -Itosa -c -o ref/a.pic ref/a.cpp && "
       "clang++-19 -fsanitize=address -fsanitize-ignorelist=list.txt -MD -c -o b.o ref/a.cpp"});
  const ProcessResult result = project.run({"doctor"});
  EXPECT_EQ(result.exitCode, 0) << result.output;
  EXPECT_THAT(result.output, AllOf(HasSubstr("2 commands: the same files"),
                                   HasSubstr("1 command: skipped, as not built")));
}

TEST(PrecompiledHeaders, AreFoundInAFolderAsQmakeWritesThem) {
  GuardedProject project(Files{{"ref/a.cpp", includeIf("ON")}, {"pch.h", "#define ON 1\n"}});
  project.addCommand("pch.h", "g++ -x c++-header -c pch.h -o build/app.gch/c++");
  project.compile("ref/a.cpp", "-include build/app -Itosa");
  EXPECT_EQ(project.scan().output, errorAt("ref/a.cpp:2:10"));
}

TEST(Bazel, AnEntryForAHeaderStandsForTheSourceOfItsCommand) {
  for (const bool hasOwnEntry : {true, false}) {
    GuardedProject project(
        Files{{"ref/a.cc", "#define HEADLESS\n#include \"h.h\"\n#include <cstddef>\n"},
              {"ref/h.h", "#pragma once\n" + includeIf("!defined HEADLESS")}});
    const std::string command = "gcc -xc++ -Itosa -c ref/a.cc -o a.o";
    project.addCommand("ref/h.h", command);
    project.addCommand("/usr/include/c++/12/cstddef", command);
    if (hasOwnEntry) project.addCommand("ref/a.cc", command);
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.exitCode, 0);
    EXPECT_THAT(result.errors, AllOf(HasSubstr("1 command,"), Not(HasSubstr("note:"))));
  }
}

TEST(Hip, SourcesAreScannedWithoutTheRuntimeToo) {
  GuardedProject project(Files{{"ref/a.hip", includeIf("defined __HIP__")}});
  project.addCommand("ref/a.hip",
                     "/opt/rocm/bin/hipcc -Itosa --offload-arch=gfx900 -x hip -c ref/a.hip");
  EXPECT_EQ(project.scan().output, errorAt("ref/a.hip:2:10"));
}

class Doctor : public testing::TestWithParam<Arguments> {
 protected:
  void SetUp() override {
    configure({});
    project_.tool({"cmake", "--build", "build"});
  }

  void configure(Arguments arguments) const {
    arguments.insert(arguments.begin(),
                     {"cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
    arguments.insert(arguments.end(), GetParam().begin(), GetParam().end());
    project_.tool(arguments);
  }

  const GuardedProject project_{
      {{"CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.25)\nproject(p CXX)\nadd_library(p ref/a.cpp ref/b.cpp)\n"
        "target_include_directories(p PRIVATE tosa)\n"
        "if(PCH)\n  target_precompile_headers(p PRIVATE <climits>)\nendif()\n"},
       {"ref/a.cpp", "#include <cstddef>\n" + includeIf("ON")},
       {"ref/b.cpp", "#include \"b h.h\"\n#if __has_include(\"asked.h\")\n#endif\n"},
       {"ref/b h.h", "#pragma once\n"},
       {"ref/asked.h", "#pragma once\n"}},
      "a project"};
};

TEST_P(Doctor, AgreesWithTheBuildSkipsWhatIsOutOfDateAndChangesNothing) {
  const Arguments list = {"find", "build", "-printf", "%p %C@\n"};
  const std::string before = project_.tool(list).output;
  expectAgreement(project_, "2 commands");
  EXPECT_EQ(project_.tool(list).output, before);

  letTimePass();
  project_.write("ref/b h.h", "#pragma once\n#include <climits>\n");
  configure({"-DCMAKE_CXX_FLAGS=-DON"});
  const ProcessResult result = project_.run({"doctor"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output, AllOf(HasSubstr("1 command: skipped, as out of date"),
                                   HasSubstr("1 command: skipped, as different but built before")));
  EXPECT_THAT(result.errors, HasSubstr("nothing was compared"));
}

TEST_P(Doctor, AgreesWithAPrecompiledHeader) {
  configure({"-DPCH=ON"});
  project_.tool({"cmake", "--build", "build"});
  expectAgreement(project_, "3 commands");
}

INSTANTIATE_TEST_SUITE_P(Builds, Doctor,
                         testing::Values(Arguments{"-GUnix Makefiles"},
                                         Arguments{"-GNinja", "-DCMAKE_CXX_COMPILER=clang++-19"}));

TEST(DoctorOnAStrangeCompiler, FailsOnADifferenceAndSaysWhatWasAssumed) {
  GuardedProject project(
      Files{{"ref/a.cpp", includeIf("OWN") + "#if !OWN && __LINE__\n#include \"b.h\"\n#endif\n"},
            {"ref/b.h", ""},
            {"ref/unread.h", ""},
            {"../vendorcc", "#!/bin/sh\n[ \"$1\" = --chip=9 ] && shift\nexec g++ -DOWN \"$@\"\n"}});
  project.tool({"chmod", "+x", "../vendorcc"});
  const std::string command = "../vendorcc --chip=9 -Itosa -MMD -c ref/a.cpp -o a.o";
  project.addCommand("ref/a.cpp", command);
  EXPECT_THAT(project.run({"doctor"}).output, HasSubstr("1 command: skipped, as not built"));

  project.tool({"sh", "-c", command});
  const ProcessResult result = project.run({"doctor"});
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_THAT(
      result.output,
      AllOf(HasSubstr("not asked: the compiler '"), HasSubstr("  --chip (1 command)\n"),
            HasSubstr("  ref/a.cpp:4: __LINE__ (1 command)\n"),
            HasSubstr("no command reads 2 project files"),
            HasSubstr("ref/a.cpp:2:10: the compiler read tosa/Map.hpp and the scan did not, in "
                      "ref/a.cpp\n"),
            HasSubstr(
                "ref/a.cpp:5:10: the scan read ref/b.h and the compiler did not, in ref/a.cpp\n")));
  EXPECT_EQ(project.run({"doctor", "--trust-compiler", "*/vendorcc"}).exitCode, 0);
}

TEST(DependencyFiles, AreReadAsMakeReadsThem) {
  const auto rule = parseDependencyFile("a.o b.o: a.c \\\r\n b\\ c.h d$$.h e\\#.h\r\nb\\ c.h:\r\n");
  EXPECT_THAT(rule.value().targets, ElementsAre("a.o", "b.o"));
  EXPECT_THAT(rule.value().prerequisites, ElementsAre("a.c", "b c.h", "d$.h", "e#.h"));
  EXPECT_EQ(parseDependencyFile("# dummy\n"), std::nullopt);
  EXPECT_EQ(NinjaLog::parse(std::string("# ninjadeps\n\3\0\0\0", 16)), std::nullopt);
}

}  // namespace
}  // namespace layerlint::test
