#include <gmock/gmock.h>

#include "modules/modular_project.h"

namespace layerlint::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The edges that the fast scan takes, which must be those that Clang's preprocessor takes.
Lines edgesOf(const ModularProject& project) {
  const Graph fast = project.graph();
  const Graph plain = project.graph(true);
  EXPECT_THAT(fast.gaps, IsEmpty());
  EXPECT_THAT(plain.gaps, IsEmpty());
  EXPECT_EQ(differences(includesByCommand(fast), includesByCommand(plain)), "");
  return takenIncludes(fast);
}

TEST(ModuleScan, FollowsEachKindOfUnitToTheFileThatProvidesIt) {
  const ModularProject project(
      {{"net.ixx",
        "module;\n#include \"os.h\"\nexport module net;\nexport import :api;\n"
        "import :state;\nmodule :private;\n"},
       {"os.h", "import log;\n"},
       {"api.mpp", "export module net:api;\n"},
       {"state.cxxm", "module net:state;\nimport :api;\n"},
       {"net.cpp", "module net;\nimport std;\n"},
       {"log.cppm", "export module log;\n"},
       {"main.cpp", "import net;\n"}});
  EXPECT_THAT(edgesOf(project),
              ElementsAre("main.cpp:1 net.ixx", "net.cpp:1 net.ixx", "net.cpp:2 module:std",
                          "net.ixx:2 os.h", "net.ixx:4 api.mpp", "net.ixx:5 state.cxxm",
                          "os.h:1 log.cppm", "state.cxxm:2 api.mpp"));
}

TEST(ModuleScan, ReadsAnImportHoweverItIsWritten) {
  for (const char* text :
       {"import a.b;", "\xEF\xBB\xBFimport a.b;\r\n", "\timport\ta . b ; // c\n",
        "/* c */ export /* c */ import /* c */ a.b;\n", "im\\\nport a.\\\nb;\n",
        "import a.b [[deprecated]];\n", "module; import a.b;\n", "import std; import a.b;\n",
        "#define NAME a.b\nimport NAME;\n", "#define OF(x) a.x\nimport OF(b);\n",
        "extern \"C++\" {\nimport a.b;\n}\n", "void f() {}\nimport a.b;\n",
        "#if 0\nvoid f() {\n#else\nvoid g() {\n#endif\n}\nimport a.b;\n"}) {
    const ModularProject project(Files{{"m.cppm", "export\nmodule a.b;"}, {"u.cpp", text}});
    EXPECT_THAT(edgesOf(project), testing::Contains(testing::EndsWith(" m.cppm"))) << text;
  }
}

TEST(ModuleScan, SeesTheImportsThatClangTakesAndTheStandardDoesNot) {
  ModularProject project(Files{{"m.cppm", "export module m;\n"}});
  project.tool({"clang++-19", "-std=c++20", "--precompile", "m.cppm", "-o", "build/m.pcm"});
  Arguments compile = {"clang++-19", "-std=c++20", "-fsyntax-only", "-fmodule-file=m=build/m.pcm"};
  Lines expected;
  for (const char* text :
       {"\nint x; import m;\n", "\nvoid f() {} /* c */ import m; int y;\n", "import\nm;\n",
        "\nimport\u00A0m;\n", "\n\u00A0import m\u3000;\n", "/* important\n*/ int x; import m;",
        "\nexport module n; export import m;\n", "#define EXPORT\nEXPORT import m;\n",
        "#define DECLARE(x) int x;\nDECLARE(a) import m;\n"}) {
    const std::string name = concat('u', expected.size(), ".cpp");
    project.add(name, text);
    compile.push_back(name);
    expected.insert(name + ":2 m.cppm");
  }
  project.tool(compile);
  EXPECT_EQ(edgesOf(project), expected);
}

TEST(ModuleScan, ANoBreakSpaceHidesNoIncludeEither) {
  const ModularProject project(
      {{"a.h", ""}, {"b.h", ""}, {"u.cpp", "\u00A0#include \"a.h\"\n#include\u00A0<b.h>\n"}});
  EXPECT_THAT(edgesOf(project), ElementsAre("u.cpp:1 a.h", "u.cpp:2 b.h"));
}

TEST(ModuleScan, ATypeNamedImportIsNoEdgeAfterOtherCode) {
  const ModularProject project(
      Files{{"m.cppm", "export module m;\n"},
            {"u.cpp",
             "static import m;\nn::import m;\nvoid f() { int x; import m; }\n"
             "int y; // ; import m;\nauto s = \"; import m;\";\n"}});
  EXPECT_THAT(edgesOf(project), IsEmpty());
}

TEST(ModuleScan, OrdinaryNamesCommentsAndStringsAreNoEdges) {
  const ModularProject project(Files{{"m.cppm", "export module m;\n"}, {"u.cpp", R"cpp(
                                                                          // import m;
                                                                          /*
                                                                          import m;
                                                                          */
                                                                          const char* text = R"(
import m;
module m;
)";
                                                                          const char* line =
                                                                              "\
import m;";
#define LATER import m;
#if 0
import m;
#endif
                                                                          struct module {};
                                                                          struct import {
                                                                            struct m {};
                                                                          };
                                                                          import::m one;
                                                                          module* two;
import f(int);
                                                                          important m;
                                                                          void g() {
                                                                            module m;
                                                                            module n = m;
                                                                          }
                                                                          struct S {
import m;
                                                                          };
                                                                        )cpp"}});
  EXPECT_THAT(edgesOf(project), IsEmpty());
  const Graph graph = project.graph();
  EXPECT_THAT(graph.includes(), IsEmpty());
  EXPECT_FALSE(graph.commands[1].usesModules());
}

TEST(ModuleScan, TheStandardDecidesWhetherImportIsAKeyword) {
  const std::pair<const char*, bool> compilers[] = {{"clang++-19 -std=c++17", false},
                                                    {"g++ -std=c++17", false},
                                                    {"gcc -x c", false},
                                                    {"g++ -std=c++17 -fmodules-ts", true},
                                                    {"g++ -std=c++20 -fmodules-ts", true},
                                                    {"clang++-19 -std=c++2b", true},
                                                    {"/absent/g++ -fmodules-ts", true},
                                                    {"cl /std:c++17", false},
                                                    {"cl /std:c++20", true}};
  for (const auto& [compiler, isKeyword] : compilers) {
    ModularProject project(Files{{"m.cppm", "export module m;\n"}});
    project.write("u.cpp", "import m;\n#ifdef OTHER\nimport m;\n#endif\n");
    project.addCommand("u.cpp", concat(compiler, " -c u.cpp"));
    for (const bool isPlain : {false, true}) {
      EXPECT_EQ(project.graph(isPlain).includes().size(), isKeyword ? 2U : 0U) << compiler;
    }
  }
}

TEST(ModuleScan, UnderstandsTheCommandsOfAModulesBuild) {
  ModularProject project(Files{{"u.cpp", "import a;\nimport b;\nimport c;\nimport <cstddef>;\n"}});
  for (const char* name : {"a", "b", "c"}) {
    project.write(concat(name, ".ixx"), concat("export module ", name, ";\n"));
  }
  project.addCommand("a.ixx",
                     "cl /std:c++20 /interface /ifcOutput a.ifc /reference b=b.ifc /c a.ixx");
  project.addCommand("b.ixx", "clang++-19 -std=c++20 -x c++-module --precompile b.ixx -o b.pcm");
  project.addCommand("c.ixx",
                     "g++ -std=c++20 -fmodules-ts -fmodule-only -Mno-modules -xc++ -c c.ixx");
  project.addCommand("cstddef", "g++ -std=c++20 -fmodules-ts -x c++-system-header cstddef");
  const Graph graph = project.graph();
  EXPECT_THAT(graph.gaps, IsEmpty());
  EXPECT_THAT(graph.unfollowedFlags, IsEmpty());
  EXPECT_THAT(takenIncludes(graph),
              ElementsAre("u.cpp:1 a.ixx", "u.cpp:2 b.ixx", "u.cpp:3 c.ixx", "u.cpp:4 <cstddef>"));
}

TEST(ModuleScan, MacrosDoNotCrossANamedModule) {
  const ModularProject project(
      Files{{"m.cppm", "export module m;\n#define FROM_M\n#ifdef FROM_U\nimport x;\n#endif\n"},
            {"u.cpp", "#define FROM_U\nimport m;\n#ifdef FROM_M\nimport x;\n#endif\n"}});
  EXPECT_THAT(edgesOf(project), ElementsAre("u.cpp:2 m.cppm"));
}

TEST(ModuleScan, AHeaderUnitGivesItsMacrosAndSeesOnlyThoseOfTheFlags) {
  ModularProject project({{"unit.h",
                           "#ifdef FROM_U\n#include \"no.h\"\n#endif\n"
                           "#ifdef FROM_FLAG\nimport <inner.h>;\n#endif\n"},
                          {"inner.h", "import \"unit.h\";\n#define LEVEL(x) (x + \\\n 1)\n"},
                          {"yes.h", ""},
                          {"no.h", ""}});
  project.add("u.cpp",
              "#define FROM_U\n#define UNIT \"unit.h\"\nimport UNIT;\n"
              "#if LEVEL(1) == 2 && defined FROM_U\n#include \"yes.h\"\n#endif\n",
              "-DFROM_FLAG");
  EXPECT_THAT(edgesOf(project), ElementsAre("inner.h:1 unit.h", "u.cpp:3 unit.h", "u.cpp:5 yes.h",
                                            "unit.h:5 inner.h"));
}

TEST(ModuleScan, ACommandThatFallsBackToClangKeepsItsImports) {
  const ModularProject project(
      {{"m.cppm", "#if __LINE__ == 1\nexport module m;\n#endif\n"},
       {"u.cpp", "#if __LINE__ == 1\nimport m;\n#else\nimport x;\n#endif\n"}},
      "rules: [{name: r, forbid: {from: u.cpp, to: m.cppm}}]");
  const ProcessResult result = project.scan({"--stats"});
  EXPECT_THAT(result.errors, testing::ContainsRegex("2 +commands given to Clang"));
  EXPECT_THAT(result.output, HasSubstr("u.cpp:2:8: error: "));
}

TEST(ModuleScan, TheCacheFollowsAModuleToAnotherFile) {
  const ModularProject project({{"a.cppm", "export module m;\n"},
                                {"b.cppm", "export module n;\n"},
                                {"u.cpp", "import m;\n"}},
                               "rules: [{name: r, forbid: {from: u.cpp, to: b.cppm}}]");
  EXPECT_EQ(project.scan().exitCode, 0);
  EXPECT_EQ(project.scan().exitCode, 0);
  project.write("a.cppm", "export module n;\n");
  project.write("b.cppm", "export module m;\n");
  const ProcessResult result = project.scan({"--stats"});
  EXPECT_THAT(result.errors, testing::ContainsRegex(" 2 +commands scanned"));
  EXPECT_THAT(result.output, HasSubstr("u.cpp:1:8: error: "));
  EXPECT_EQ(project.scan().output, result.output);
}

TEST(ModuleScan, NeedsNoBuildAndFollowsAChainThroughExcludedModules) {
  const Project project({{"layerlint.yaml",
                          "version: 1\nexclude: [vendor/**]\n"
                          "rules: [{name: r, forbid: {from: low/**, to: high/**}}]\n"},
                         {"low/low.cpp", "import v;\n"},
                         {"vendor/v.cc", "export module v;\nimport high;\n"},
                         {"high/high.cppm", "export module high;\n"}});
  const ProcessResult result = project.scan({"--header-only"});
  EXPECT_EQ(result.exitCode, 1) << result.errors;
  EXPECT_THAT(result.output, HasSubstr("vendor/v.cc:2:8: note: which imports high/high.cppm"));
}

TEST(ModuleScan, DoxygenNeitherMissesImportsNorStandsInForThem) {
  const ModularProject project(
      {{"m.cppm", "export module m;\n"},
       {"h.h", "#pragma once\n"},
       {"u.cpp", "import m;\nimport \"h.h\";\n"},
       {"Doxyfile",
        "GENERATE_XML=YES\nGENERATE_HTML=NO\nGENERATE_LATEX=NO\nEXTRACT_ALL=YES\n"
        "FILE_PATTERNS=*.cpp *.cppm *.h\nOUTPUT_DIRECTORY=../out\n"}});
  project.tool({"doxygen"});
  for (const Arguments& arguments : {Arguments{}, Arguments{"--doxygen", "../out/xml"}}) {
    const ProcessResult result = project.run(arguments);
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, Not(HasSubstr("disagrees")));
  }
  const ProcessResult alone = project.run({"--no-scan"});
  EXPECT_EQ(alone.exitCode, 2);
  EXPECT_THAT(alone.output, HasSubstr("u.cpp:1:8: error: the imports of this file were not"));
}

}  // namespace
}  // namespace layerlint::test
