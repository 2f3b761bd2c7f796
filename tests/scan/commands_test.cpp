// Compile commands, as real tools write them, and what is said when they cannot be scanned.

#include <gmock/gmock.h>

#include "support/guarded_project.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/scanned.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr auto errorAt = GuardedProject::errorAt;

/// The include is taken only if `condition` holds, and found only with tosa/ on the include path.
ProcessResult scanCommand(std::string_view command, std::string_view condition = "ON",
                          const Files& others = {}, const std::string& source = "ref/a.cpp") {
  GuardedProject project(others);
  project.write(source, includeIf(condition));
  project.addCommand(source, concat(command, ' ', source));
  return project.scan();
}

void addScript(const Project& project, const std::string& name, std::string_view body) {
  project.write(name, concat("#!/bin/sh\n", body, '\n'));
  project.tool({"chmod", "+x", name});
}

TEST(Commands, EveryWayToWriteFlagsIsUnderstoodSilently) {
  for (const char* command :
       {"g++ -Werror -fconcepts-diagnostics-depth=2 -Itosa -DON -c",
        "g++ -Werror -mno-fp-ret-in-387 -fno-gnu-unique -Itosa -DON -c",
        "ccache g++ -I tosa -D ON=1 -c", "/opt/none/sccache distcc /usr/bin/c++ -Itosa -DON -c",
        "env A=b cmake -E env C=d g++ -Itosa -DON -c", "g++ @flags.rsp -c",
        "g++ -Wp,-DON,-Itosa -MT -UON -c", "g++ -Xpreprocessor -I -Xpreprocessor tosa -UON -DON -c",
        "g++ --include-directory=tosa --define-macro ON -c",
        "g++ -iprefix to -iwithprefix sa -DON -c",
        "g++ -std=c++20 -fmodules-ts -fmodule-mapper=a.modmap -fdeps-format=p1689r5 -Itosa -DON -c",
        "clang++-19 -std=c++20 @a.o.modmap -Xclang -DON -Itosa -c", "g++ -Wp,-DON -UON -Itosa -c",
        "g++ -Itosa -DON -MT '$(objects)/a.o' -c", "g++ -Itosa -imacros on.h -c"}) {
    const ProcessResult result = scanCommand(command, "ON",
                                             {{"flags.rsp", "\"-Itosa\"\r\n@more.rsp"},
                                              {"more.rsp", "-DON"},
                                              {"on.h", "#define ON 1\n"}});
    EXPECT_EQ(result.output, errorAt("ref/a.cpp:2:10")) << command;
    EXPECT_THAT(result.errors, Not(HasSubstr("note:"))) << command;
  }
}

TEST(Commands, TheRealCompilersMacrosDecide) {
  const Files cases = {
      {"g++", "defined(__GNUC__) && !defined(__clang__) && !defined(__has_feature)"},
      {"g++", "__has_builtin(__builtin_shuffle) && !__has_builtin(__builtin_readcyclecounter)"},
      {"g++ -std=c++11 -O2 -fno-exceptions",
       "__cplusplus == 201103 && __OPTIMIZE__ && !__EXCEPTIONS"},
      {"g++ --optimize -fno-signed-zeros -Wno-deprecated",
       "__OPTIMIZE__ && __NO_SIGNED_ZEROS__ && !__DEPRECATED"},
      {"g++ -fopenmp -x c", "defined(_OPENMP) && !defined(__cplusplus)"},
      {"clang++-19 -fsanitize=thread", "__clang__ && __has_feature(thread_sanitizer)"},
      {"clang++-19 -target riscv64-linux-gnu", "__riscv"},
      {"aarch64-linux-gnu-g++ -march=armv8.2-a+sve",
       "__aarch64__ && __ARM_FEATURE_SVE && __has_include(<arm_neon.h>)"},
      {"g++ --sysroot=sys", "__has_include(<board.h>) && !__has_include(<stdio.h>)"},
      {"/absent/aarch64-linux-gnu-g++ -mno-such-thing -std=c++20",
       "__aarch64__ && __cplusplus > 201703"},
      {"clang-cl /DTWO#2 /c", "TWO == 2"},
      {"cl.exe /nologo /DON /std:c++20 /EHsc /Foa.obj /c",
       "ON && _MSC_VER && _WIN32 && _MSVC_LANG > 201703"}};
  for (const auto& [compiler, condition] : cases) {
    const ProcessResult result =
        scanCommand(compiler + " -Itosa", condition, {{"sys/usr/include/board.h", ""}});
    EXPECT_EQ(result.output, errorAt("ref/a.cpp:2:10")) << compiler << '\n' << result.errors;
  }
}

TEST(Commands, AShellLineIsReducedToItsCompiler) {
  for (const char* command : {"cd ref && g++ -I../tosa -c a.cpp && echo -U__cplusplus",
                              "sh -c 'cd . && cd ref && ccache g++ -I../tosa -c a.cpp'",
                              "gcc -Itosa -x c++ ref/a.cpp -x c"}) {
    GuardedProject project(Files{{"ref/a.cpp", includeIf("__cplusplus")}});
    project.addCommand("ref/a.cpp", command);
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.output, errorAt("ref/a.cpp:2:10")) << command;
    EXPECT_THAT(result.errors, Not(HasSubstr("note:"))) << command;
  }
}

TEST(Commands, WhatIsNotFollowedIsSaid) {
  for (const char* command :
       {"g++ `pkg-config --cflags tosa`", "g++ -I$(pwd)/tosa", "env CPATH=$HOME/tosa g++"}) {
    EXPECT_EQ(scanCommand(command).exitCode, 2) << command;
  }
  EXPECT_THAT(scanCommand("clang++-19 --config=./my.cfg").errors,
              HasSubstr("--config is not followed"));
  EXPECT_THAT(scanCommand("g++ -march=nothing").errors,
              AllOf(HasSubstr("bad value"), Not(HasSubstr("Configured with"))));
}

TEST(Commands, OtherLanguagesAreScannedOrNamed) {
  EXPECT_EQ(scanCommand("gcc -Itosa -c", "!defined(__cplusplus) && !true", {}, "ref/a.c").output,
            errorAt("ref/a.c:2:10"));
  EXPECT_EQ(scanCommand("gcc -Itosa -c", "__ASSEMBLER__", {}, "ref/a.S").output,
            errorAt("ref/a.S:2:10"));
  EXPECT_EQ(
      scanCommand("nvcc -forward-unknown-to-host-compiler -isystem=tosa -Xcompiler=-fPIC,-DON "
                  "-DX,Y=2 -rdc=true "
                  "--generate-code=arch=compute_75,code=[sm_75] -x cu -c",
                  "ON && Y == 2 && defined(__CUDACC__) && defined(__CUDACC_RDC__)", {}, "ref/a.cu")
          .output,
      errorAt("ref/a.cu:2:10"));

  GuardedProject project(Files{{"ref/a.cpp", ""}, {"old.f90", ""}, {"boot.s", ""}});
  project.compile("ref/a.cpp");
  project.addCommand("old.f90", "gfortran -c old.f90");
  project.addCommand("boot.s", "gcc -c boot.s");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("not scanned"), HasSubstr("boot.s, old.f90")));
}

TEST(Commands, OnlyATrustedCompilerIsRunAndOnlyOncePerSetting) {
  GuardedProject project(Files{{"ref/a.cpp", includeIf("OWN")}, {"ref/b.cpp", ""}});
  addScript(project, "tools/g++",
            concat("echo run >> '", project.path("log"), "'\nexec g++ -DOWN \"$@\""));
  project.addCommand("ref/a.cpp", "tools/g++ -Itosa -Wall -c ref/a.cpp");
  project.addCommand("ref/b.cpp", "tools/g++ -DOTHER -c ref/b.cpp");

  const ProcessResult untrusted = project.scan();
  EXPECT_EQ(untrusted.exitCode, 0);
  EXPECT_FALSE(isRegularFile(project.path("log")));
  EXPECT_THAT(untrusted.errors, HasSubstr("--trust-compiler"));
  EXPECT_EQ(untrusted.errors.find("Clang's own"), untrusted.errors.rfind("Clang's own"));

  EXPECT_EQ(project.scan({"--trust-compiler", "*/tools/*"}).output, errorAt("ref/a.cpp:2:10"));
  EXPECT_EQ(project.read("log"), "run\n");
  EXPECT_EQ(project.scan().exitCode, 0) << "the cache must not carry the trust over";
}

TEST(Commands, NothingElseIsRunLoadedOrWritten) {
  GuardedProject project(Files{{"ref/a.cpp", includeIf("1")}, {"x.d", "old"}, {"x.o", "old"}});
  const std::string mark = project.path("ran");
  for (const char* name : {"tools/cc1plus", "tools/wrap", "tools/g++"}) {
    addScript(project, name, concat("touch '", mark, "'"));
  }
  const std::string tools = project.path("tools");
  for (const std::string& command :
       {concat("g++ -B", tools, " -wrapper ", tools, "/wrap -fplugin=", tools,
               "/p.so -specs=", tools, "/s"),
        concat("clang++-19 -Xclang -load -Xclang ", tools, "/p.so --config ", tools, "/c.cfg"),
        concat(tools, "/wrap g++"), concat("/usr/bin/../..", tools, "/g++"), concat("touch ", mark),
        std::string("g++ -MD -MF x.d -o x.o -save-temps -Wp,-MD,x.d")}) {
    project.addCommand("ref/a.cpp", command + " -Itosa -c ref/a.cpp");
  }
  const std::string before = project.tool({"find", "..", "-printf", "%p %C@\n"}).output;
  for (const char* way : {"--stats", "--plain-scan"}) {
    EXPECT_EQ(project.scan({"--no-cache", way}).output, errorAt("ref/a.cpp:2:10"));
  }
  EXPECT_EQ(project.tool({"find", "..", "-printf", "%p %C@\n"}).output, before);
}

TEST(Commands, AMovedProgramFindsClangsHeaders) {
  GuardedProject project(Files{{"ref/a.cpp", "#include <stddef.h>\n#include <stdarg.h>\n"}});
  project.addCommand("ref/a.cpp", "/absent/g++ -c ref/a.cpp");
  project.tool({"cp", buildPath("bin/layerlint"), "../moved"});
  EXPECT_EQ(project.tool({project.path("../moved"), "--doxygen", "off"}).output, "");
}

struct CMakeCase {
  const char* name;
  Arguments options;
  bool isBuilt = false;
};

std::ostream& operator<<(std::ostream& stream, const CMakeCase& build) {
  return stream << build.name;
}

class CMakeBuilds : public testing::TestWithParam<CMakeCase> {};

TEST_P(CMakeBuilds, GiveTheOneFindingInTheRealSource) {
  const GuardedProject project(
      {{"CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.25)\nproject(p CXX)\n"
        "add_library(p ref/a.cpp ref/clean.cpp)\ntarget_include_directories(p PRIVATE tosa)\n"
        "target_compile_definitions(p PRIVATE ON [[TEXT=\"a b\"]])\n"
        "if(PCH)\n  target_precompile_headers(p PRIVATE tosa/Map.hpp <cstddef>)\nendif()\n"},
       {"ref/a.cpp", includeIf("ON")},
       {"ref/clean.cpp", "int clean;\n"}},
      "a project");
  Arguments configure = {"cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"};
  configure.insert(configure.end(), GetParam().options.begin(), GetParam().options.end());
  project.tool(configure);
  if (GetParam().isBuilt) project.tool({"cmake", "--build", "build"});
  const ProcessResult result = project.run();
  EXPECT_EQ(result.output, errorAt("ref/a.cpp:2:10"));
  EXPECT_THAT(result.errors, Not(HasSubstr("note:")));
  EXPECT_EQ(project.scan({"--plain-scan"}).output, result.output);
}

INSTANTIATE_TEST_SUITE_P(
    Commands, CMakeBuilds,
    testing::Values(
        CMakeCase{"MultiConfig", {"-GNinja Multi-Config"}},
        CMakeCase{"ResponseFiles",
                  {"-GUnix Makefiles", "-DCMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES=ON"}},
        CMakeCase{"UnityWithLauncher",
                  {"-GNinja", "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"}},
        CMakeCase{"BuiltPch", {"-GUnix Makefiles", "-DPCH=ON"}, true},
        CMakeCase{"UnbuiltClangPch", {"-GNinja", "-DPCH=ON", "-DCMAKE_CXX_COMPILER=clang++-19"}},
        CMakeCase{"Cross",
                  {"-GNinja", "-DCMAKE_SYSTEM_NAME=Linux",
                   "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++"}}));

TEST(Commands, UnityAndPrecompiledHeadersHideNothingThatIsMissing) {
  const GuardedProject project({{"CMakeLists.txt",
                                 "cmake_minimum_required(VERSION 3.25)\nproject(p "
                                 "CXX)\nadd_library(p ref/a.cpp ref/gone.cpp)\n"
                                 "target_precompile_headers(p PRIVATE <absent.h>)\n"},
                                {"ref/a.cpp", ""},
                                {"ref/gone.cpp", ""}});
  project.tool(
      {"cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_UNITY_BUILD=ON"});
  project.remove("ref/gone.cpp");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("ref/gone.cpp:1:1: error: "), HasSubstr("does not find 'absent.h'")));
}

TEST(Commands, BearsDatabaseIsRead) {
  const GuardedProject project(
      Files{{"ref/a.cpp", includeIf("ON")},
            {"Makefile", "all:\n\tcd ref && g++ -I../tosa -DON -c a.cpp\n"}});
  // Without the variables that would send bear's talk with itself to a proxy.
  project.tool({"env", "-u", "http_proxy", "-u", "https_proxy", "-u", "HTTP_PROXY", "-u",
                "HTTPS_PROXY", "bear", "--", "make"});
  EXPECT_EQ(project.scan().output, errorAt("ref/a.cpp:2:10"));
}

TEST(Database, IsReadAsEditorsSaveIt) {
  const GuardedProject project(Files{{"ref/a.cpp", includeIf("1")}});
  const std::string text =
      "[\r\n\t{\"directory\": \"..\", \"file\": \"ref\\/a.cpp\",\r\n"
      "\"arguments\": [\"g++\", \"-I\", \"tosa\", \"ref/a.cpp\"]},\r\n]";
  std::string utf16 = "\xFF\xFE";
  for (const char character : text) utf16 += {character, '\0'};
  for (const std::string& saved : {text, "\xEF\xBB\xBF" + text, utf16}) {
    project.write("build/compile_commands.json", saved);
    EXPECT_EQ(project.scan().output, errorAt("ref/a.cpp:2:10"));
  }
}

TEST(Database, OneThatShowsNothingIsNoPass) {
  const GuardedProject project(
      Files{{"ref/a.cpp", ""}, {"../other/a.cpp", ""}, {".worktree/ref/a.cpp", ""}});
  const auto entryIn = [](const std::string& folder) {
    return concat(R"([{"directory": ")", folder, R"(", "file": "a.cpp", "command": "g++ a.cpp"}])");
  };
  for (const auto& [contents, cause] :
       Files{{"", "is empty"},
             {"[]", "no C or C++ compile commands"},
             {entryIn("/x").substr(0, 30), "cut off"},
             {entryIn("/x").substr(0, entryIn("/x").size() - 1), "cut off"},
             {"{}", "not a JSON list"},
             {R"([{"file": "a.cpp"}])", "\"directory\""},
             {R"([{"file": a}])", "not valid JSON"},
             {"[{\"a\": " + std::string(100000, '['), "limit of 32"},
             {entryIn(project.path(".worktree/ref")), "another checkout"},
             {entryIn("/absent"), "another checkout"},
             {entryIn(project.path("../other")), "another checkout"}}) {
    project.write("build/compile_commands.json", contents);
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.exitCode, 2) << cause;
    EXPECT_THAT(result.output + result.errors,
                AllOf(HasSubstr("build/compile_commands.json:1:"), HasSubstr(cause)));
  }
}

TEST(Gaps, ACommandThatCannotBeScannedIsExit2WithTheOtherFindings) {
  std::string macroBomb = "#define B0 1+\n";
  for (int level = 1; level < 60; ++level) {
    macroBomb += concat("#define B", level, " B", level - 1, " B", level - 1, '\n');
  }
  const struct {
    std::string source;
    const char* flags;
    const char* cause;
  } cases[] = {
      {"#if 1\n#define X\n", "", "unterminated conditional"},
      {"#if 1 +\n#define X\n#endif\n", "", "expected value in expression"},
      {"#include NOTHING\n", "", "expected \"FILENAME\""},
      {"#include \"b.cpp\"\n", "", "limit of 200"},
      {"#include \"twice0.h\"\n", "", "limit of 2,000,000"},
      {macroBomb + "#if B59 0\n#define X\n#endif\n", "", "limit of 1,000,000"},
      {macroBomb + "#if __LINE__ && B59 0\n#define X\n#endif\n", "", "limit of 2,000,000 macros"},
      {"#if " + std::string(100000, '(') + "\n#define X\n#endif\n", "", "limit of 500"},
      {"#if __LINE__\n#undef X\n#endif\n#if " + std::string(100000, '(') + "\n#define X\n#endif\n",
       "", "limit of 2,000 "},
      {"", "@absent.rsp", "absent.rsp"},
      {"", "@self.rsp", "limit of 64"},
      {"", "-I-", "-iquote"}};
  for (const auto& [source, flags, cause] : cases) {
    GuardedProject project(Files{{"ref/a.cpp", includeIf("1")},
                                 {"b.cpp", source},
                                 {"self.rsp", "@self.rsp"},
                                 {"twice40.h", ""}});
    for (int level = 0; level < 40; ++level) {
      const std::string line = concat("#include \"twice", level + 1, ".h\"\n");
      project.write(concat("twice", level, ".h"), line + line);
    }
    project.compile("ref/a.cpp", "-Itosa");
    project.compile("b.cpp", flags);
    const ProcessResult result = project.run();
    EXPECT_EQ(result.exitCode, 2) << cause;
    EXPECT_THAT(result.output,
                AllOf(HasSubstr(cause), HasSubstr("b.cpp"), HasSubstr("[incomplete-scan]"),
                      HasSubstr(errorAt("ref/a.cpp:2:10"))));
  }
}

TEST(Database, OneAmongTheSourcesDoesNotHideThem) {
  Project project(Files{{"layerlint.yaml", "version: 1\n"}, {"src/a.cpp", ""}, {"lib/b.cpp", ""}});
  project.compile("src/a.cpp", "", "src");
  EXPECT_THAT(project.scan({"-p", "src"}).output, HasSubstr("move the database to the root"));
  EXPECT_EQ(project.scan({"-p", "src"}).exitCode, 2);
  project.compile("lib/b.cpp", "", "src");
  EXPECT_THAT(project.scan({"-p", "src"}).errors, HasSubstr("note: 'src' holds the database"));
}

TEST(Gaps, ASourceThatIsGoneIsOneAndTheRulesCanLowerIt) {
  Project project(Files{{"a.cpp", ""}, {"layerlint.yaml", "version: 1\n"}});
  project.compile("a.cpp");
  project.compile("gone.cpp");
  EXPECT_EQ(project.scan().exitCode, 2);
  EXPECT_EQ(project.scan({"--warnings-only"}).exitCode, 2);
  project.write("layerlint.yaml", "version: 1\nchecks: {incomplete-scan: warning}\n");
  const ProcessResult result = project.scan();
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_THAT(result.output, StartsWith("gone.cpp:1:1: warning: "));
}

TEST(Gaps, AChainDeeperThanAnyStackIsFollowed) {
  GuardedProject project(Files{{"ref/a.cpp", ""}, {"ref/top.h", "#include \"../deep/0.h\"\n"}});
  constexpr int kDepth = 3000;
  for (int level = 0; level < kDepth; ++level) {
    project.write(concat("deep/", level, ".h"),
                  level + 1 < kDepth ? concat("#include \"", level + 1, ".h\"\n") : includeIf("1"));
  }
  project.compile("ref/a.cpp", "-Itosa");
  EXPECT_THAT(project.scan().output, StartsWith(errorAt("ref/top.h:1:10")));
}

TEST(Interrupt, LeavesNoChildAndNoFile) {
  GuardedProject project(Files{{"ref/a.cpp", ""}, {"../tmp/.keep", ""}});
  project.compile("ref/a.cpp");
  // The real Doxygen, once a wait is over that gives the signal time to come.
  addScript(project, "../bin/doxygen",
            concat("echo $$ > '", project.path("../pid"), "'\nsleep 60\nexec ",
                   *findOnPath("doxygen"), " \"$@\""));
  const ProcessResult result = runProcess(
      {.arguments = {"bash", "-c",
                     "set -m; PATH=$PWD/../bin:$PATH TMPDIR=$PWD/../tmp \"$0\" -o out.txt & "
                     "until [ -s ../pid ]; do sleep 0.02; done; kill -INT $!; wait $!; echo $?; "
                     "kill -0 $(cat ../pid) 2>/dev/null && echo alive; find ../tmp/* out.txt",
                     buildPath("bin/layerlint")},
       .folder = project.root(),
       .timeoutSeconds = 50});
  EXPECT_EQ(result.output, "130\n") << result.errors;
  EXPECT_EQ(project.tool({"find", ".", "-name", ".layerlint-*", "-o", "-name", "layerlint-??????"})
                .output,
            "");
}

}  // namespace
}  // namespace layerlint::test
