// Each word of a command is followed, known not to matter, or named.

#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "commands/compilers/clang_defaults.h"
#include "commands/options/command_parser.h"
#include "support/compiler_oracle.h"
#include "support/guarded_project.h"
#include "support/places.h"
#include "support/scanned.h"

namespace layerlint::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr auto errorAt = GuardedProject::errorAt;

CompileFlags flagsOf(std::string_view command, std::string source = "/p/a.cpp") {
  return parseCommand({"/p", std::move(source), splitCommand(command)}).value();
}

void addScript(const Project& project, const std::string& name, std::string_view body) {
  project.write(name, concat("#!/bin/sh\n", body, '\n'));
  project.tool({"chmod", "+x", name});
}

TEST(Flags, ThoseThatChangeTheSearchOrTheMacrosAgreeWithTheCompiler) {
  GuardedProject project(Files{{"other/w.h", ""},
                               {"other/inc/w.h", ""},
                               {"tosa/w.h", ""},
                               {"tosa/inc/w.h", ""},
                               {"tosa/time.h", ""}});
  const std::string root = project.root();
  const std::string ifOn = "#if ON\n#include \"tosa/Map.hpp\"\n#endif\n";
  const std::string search = "#include <w.h>\n";
  const Files cases = {
      {concat("g++ -iprefix ", root, "/ -iwithprefix tosa"), "#include <time.h>\n"},
      {concat("clang++-19 -iprefix ", root, "/ -iwithprefix tosa"), "#include <time.h>\n"},
      {"g++ -nostdinc -iwithprefix include", "#include <stdarg.h>\n"},
      {concat("g++ -nostdinc -isysroot ", root, "/tosa --sysroot=", root, "/other -I=/inc"),
       search},
      {"clang-19 -x c -cxx-isystem other -idirafter tosa", search},
      {"clang++-19 -cxx-isystem other -idirafter tosa", search},
      {"clang++-19 -stdlib++-isystem tosa", search},
      {"clang++-19 -Xarch_host -DON -Xarch_device -UON", ifOn},
      {"clang++-19 --target=x86_64-apple-macos14 -arch arm64 -Xarch_arm64 -DON -Xarch_x86_64 -UON",
       ifOn},
      {"clang++-19 -Xpreprocessor -fopenmp -DON=_OPENMP", ifOn},
      {"clang++-19 -x hip --cuda-host-only -nogpuinc -nogpulib --offload-arch=gfx900 -DON=__HIP__",
       ifOn},
      {"g++ -posix -DON=_POSIX_SOURCE", ifOn},
      {"g++ -fno-exceptions -fnon-call-exceptions -fexceptions -DON=__EXCEPTIONS", ifOn},
      {"g++ -std=c++20 -include version -DON=__cpp_lib_is_layout_compatible", ifOn}};
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const std::string name = concat(index, ".cpp");
    project.write(name, cases[index].second);
    project.addCommand(name, concat(cases[index].first, " -c ", name));
  }
  const scan::Settings settings = scanSettings(root);
  const Graph graph = scanFast(settings);
  EXPECT_EQ(differencesFromCompiler(graph, settings), "");
  EXPECT_THAT(graph.unfollowedFlags, ElementsAre());
}

TEST(Flags, EachCompilersSpellingIsFollowed) {
  for (const char* command :
       {"mpicxx -DON -Itosa -x c++ -c ref/a.c",
        "ccache /opt/any/wrapper -x c++ -DON -Itosa -c ref/a.c",
        "env A=b em++ -DON -isystem /usr/include/c++ -Itosa -c ref/a.c",
        "clang-19 --driver-mode=g++ -DON -Itosa -c ref/a.c",
        "clang++-19 -working-directory ref -I../tosa -DON -c a.c",
        "env CPATH=absent:tosa g++ -DON -isystem other -c ref/a.c",
        "export CPLUS_INCLUDE_PATH=tosa && g++ -DON -c ref/a.c",
        "g++ -Xlinker -x -DON -Itosa -c ref/a.c -Xlinker -x -DON",
        "icpx -O2 -xHost -DON -Itosa -c ref/a.c", "clang-cl /clang:-DON /Itosa /TP /c ref/a.c",
        "clang-cl -Xclang -include -Xclang on.h /Itosa /Tp ref/a.c /c",
        R"(C:\\VS\\cl.exe /D"ON=1" /I.\tosa\ /TP /c ref\a.c)",
        "/ti/cl2000 --compile_only --cpp_file=ref/a.c --define=ON --include_path=tosa",
        "/ti/armcl --cpp_default -dON -i=tosa ref/a.c", "/ti/cl6x --cmd_file=ti.opt ref/a.c",
        "/iar/iccarm ref/a.c --c++ -e --preinclude on.h -I tosa",
        "/iar/iccarm ref/a.c --c++ -f iar.xcl",
        "/arm/armcc --cpp --preinclude=on.h -Iabsent,tosa -c ref/a.c"}) {
    GuardedProject project(Files{{"ref/a.c", includeIf("ON && __cplusplus")},
                                 {"other/Map.hpp", ""},
                                 {"on.h", "#define ON 1\n"},
                                 {"ti.opt", "--cpp_default --define=ON\n--include_path=tosa\n"},
                                 {"iar.xcl", "-D ON\n-I tosa\n"}});
    project.addCommand("ref/a.c", command);
    const ProcessResult result = project.scan();
    EXPECT_EQ(result.output, errorAt("ref/a.c:2:10")) << command << '\n' << result.errors;
  }
}

TEST(Flags, ANameThatStartsLikeMicrosoftsIsNotTakenForIt) {
  EXPECT_FALSE(flagsOf("cl2000 a.c").compiler.isMsvc);
  EXPECT_TRUE(flagsOf("CL.EXE /c a.c").compiler.isMsvc);
}

TEST(Flags, OrdinaryOnesAreKnownNotToMatter) {
  for (
      const char* command :
      {"g++ -Wall -Werror=format -pedantic -g3 -gsplit-dwarf -pipe -MD -MP -MT a.o -MF a.d -o a.o "
       "-c "
       "-flto=auto -fno-fat-lto-objects -fvisibility=hidden -ffunction-sections -fno-ipa-icf "
       "-fdiagnostics-color=always -ffile-prefix-map=/p=. -fno-canonical-system-headers --coverage "
       "-fstack-clash-protection -fmax-errors=3 -Wa,--noexecstack -Wl,-z,now -L/lib -lm --param "
       "a=1",
       "clang++ -Winvalid-pch -Xclang -emit-pch -Xclang -fno-pch-timestamp "
       "-fpch-instantiate-templates "
       "-no-canonical-prefixes -mllvm -inline-threshold=3 -Qunused-arguments -ftime-trace "
       "-fsanitize-ignorelist=/p/list.txt -fprofile-instr-generate=/p/a.raw -fmodule-output=a.pcm "
       "-fmodule-file=m=m.pcm",
       "cl.exe /nologo /W4 /WX /wd4996 /Zi /FS /Fda.pdb /Foa.obj /bigobj /utf-8 /MP /showIncludes "
       "/Gy /external:W0 /Yustdafx.h /c -- a.cpp",
       "nvcc -forward-unknown-to-host-compiler -gencode arch=compute_75,code=sm_75 -lineinfo -c"}) {
    EXPECT_THAT(flagsOf(command).unfollowed, ElementsAre()) << command;
  }
}

TEST(Flags, AnyOtherIsNamedOnceAndInTheSummary) {
  GuardedProject project(Files{{"ref/a.c", ""}, {"ref/b.c", ""}, {"ref/c.c", ""}});
  project.addCommand("ref/a.c",
                     "gcc -B/opt/tools -specs=/opt/tiny.specs -fnever-heard-of -c ref/a.c");
  project.addCommand("ref/b.c",
                     "env SDKROOT=/sdk clang-19 -fmodules -fnever-heard-of=2 -c ref/b.c");
  project.addCommand("ref/c.c", "/ti/cl2000 --float_support=fpu32 ref/c.c");
  const ProcessResult result = project.scan({"--format", "json"});
  EXPECT_THAT(result.errors,
              HasSubstr("note: --float_support, -B, -fmodules, -fnever-heard-of, -specs, SDKROOT= "
                        "are not followed"));
  EXPECT_THAT(result.output,
              testing::ContainsRegex(R"("unfollowed_flags": \[\s*"--float_support",)"));
}

TEST(Flags, WhatOnlyAShellOrTheDeviceKnowsIsNamed) {
  EXPECT_THAT(
      flagsOf("g++ $FLAGS -I${SDK}/include -fexec-charset=IBM1047 -Wl,-rpath,$ORIGIN").unfollowed,
      ElementsAre("$FLAGS", "${SDK}/include", "-fexec-charset"));
  EXPECT_THAT(flagsOf("nvcc -arch=native").unfollowed, ElementsAre("-arch"));
  EXPECT_THAT(flagsOf("nvcc -arch=sm_90a -gencode arch=compute_75,code=sm_75").macros,
              ElementsAre("__CUDA_ARCH_LIST__=750,900"));
}

TEST(Flags, OneThatClangRefusesInPlaceOfTheCompilerIsNamed) {
  GuardedProject project(Files{{"ref/a.c", ""}});
  project.addCommand("ref/a.c", "/absent/gcc -mno-such-thing -O2 -c ref/a.c");
  EXPECT_THAT(project.scan().errors, HasSubstr("note: -mno-such-thing is not followed"));
}

TEST(Flags, NoSwitchOfClangsThatChangesAMacroIsTakenForIrrelevant) {
  const std::string listing = Project().tool({"clang-19", "--autocomplete=-f"}).output;
  const std::string usual = clangDefaults({}).macros;
  std::size_t tried = 0;
  for (const std::string_view line : split(listing, '\n')) {
    const std::string flag(line.substr(0, line.find('\t')));
    if (flag.ends_with('=')) continue;
    const CompileFlags flags = flagsOf("clang++ " + flag);
    if (!flags.compiler.flags.empty() || !flags.unfollowed.empty()) continue;
    ++tried;
    EXPECT_TRUE(clangDefaults({.flags = {flag}}).macros == usual) << flag;
  }
  EXPECT_GT(tried, 300U);
}

TEST(Environment, IncludePathVariablesCountAsTheCompilerHasThem) {
  GuardedProject project(Files{{"ref/a.cpp", includeIf("1")}, {"other/Map.hpp", ""}});
  project.compile("ref/a.cpp", "-isystem other");
  const auto exitCodeWith = [&](const std::string& assignment) {
    return runProcess({.arguments = {buildPath("bin/layerlint"), "--doxygen", "off"},
                       .folder = project.root(),
                       .environment = {assignment}})
        .exitCode;
  };
  EXPECT_EQ(exitCodeWith("CPLUS_INCLUDE_PATH=" + project.path("tosa")), 0);
  EXPECT_EQ(exitCodeWith("CPATH=" + project.path("tosa")), 1);
  EXPECT_EQ(exitCodeWith("CPATH"), 0);
}

TEST(Environment, AScriptIsAskedAgainWhenAnyVariableChanges) {
  GuardedProject project(Files{{"ref/a.cpp", includeIf("ON")}});
  addScript(project, "../bin/g++",
            concat("echo run >> '", project.path("log"), "'\nexec g++ \"$@\" $TOOLKIT_FLAGS"));
  project.addCommand("ref/a.cpp", "../bin/g++ -Itosa -c ref/a.cpp");
  std::this_thread::sleep_for(std::chrono::milliseconds(30));  // Until stamps are trusted.
  const auto exitCodeWith = [&](const char* assignment) {
    return runProcess({.arguments = {buildPath("bin/layerlint"), "--trust-compiler", "*/bin/g++"},
                       .folder = project.root(),
                       .environment = {assignment}})
        .exitCode;
  };
  EXPECT_EQ(exitCodeWith("TOOLKIT_FLAGS="), 0);
  EXPECT_EQ(exitCodeWith("TOOLKIT_FLAGS="), 0);
  EXPECT_EQ(project.read("log"), "run\n");
  EXPECT_EQ(exitCodeWith("TOOLKIT_FLAGS=-DON"), 1);
}

TEST(Compiler, IsRunOnceForAProjectThatUsesOnlyTheStandardLibrary) {
  for (const char* compiler : {"g++", "clang++-19 -stdlib=libc++"}) {
    GuardedProject project(Files{{"ref/a.cpp", "#include <functional>\n#include <iostream>\n"}});
    addScript(project, "../cxx",
              concat("echo run >> '", project.path("log"), "'\nexec ", compiler, " \"$@\""));
    project.addCommand("ref/a.cpp", "../cxx -std=c++20 -c ref/a.cpp");
    EXPECT_THAT(project.scan({"--trust-compiler", "*/cxx"}).errors, Not(HasSubstr("note:")));
    EXPECT_EQ(project.read("log"), "run\n") << compiler;
  }
}

TEST(Compiler, AHeaderThatItForcesByItselfIsRead) {
  for (const char* compiler : {"g++", "clang++-19"}) {
    GuardedProject project(Files{
        {"ref/a.cpp", "#if RUNTIME\n#include <runtime.h>\n#endif\n"},
        {"../sdk/runtime.h",
         "#ifndef RUNTIME\n#define RUNTIME 1\n#include <stddef.h>\n#include <Map.hpp>\n#endif\n"}});
    addScript(project, "../cxx",
              concat("exec ", compiler, " -I", project.path("../sdk"), " -I", project.path("tosa"),
                     " -include runtime.h \"$@\""));
    project.addCommand("ref/a.cpp", "../cxx -c ref/a.cpp");
    for (const char* way : {"--no-cache", "--plain-scan"}) {
      EXPECT_THAT(project.scan({"--trust-compiler", "*/cxx", way}).output,
                  HasSubstr(errorAt("ref/a.cpp:2:10")))
          << compiler;
    }
  }
}

TEST(Compiler, SaysWhetherTrueIsAKeywordAndGivesDates) {
  for (const auto& [command, condition] :
       Files{{"clang-19 -x c -std=c23", "true"},
             {"clang-19 -x c -std=c17", "!true"},
             {"clang++-19", "__has_builtin(__builtin_operator_new) == 201802"},
             {"g++ -std=c++20", "__has_cpp_attribute(likely) == 201803"}}) {
    GuardedProject project(Files{{"ref/a.cpp", includeIf(condition)}});
    project.addCommand("ref/a.cpp", command + " -Itosa -c ref/a.cpp");
    const ProcessResult result = project.scan();
    EXPECT_THAT(result.output + result.errors,
                AllOf(HasSubstr(errorAt("ref/a.cpp:2:10")), Not(HasSubstr("note:"))))
        << command;
  }
}

}  // namespace
}  // namespace layerlint::test
