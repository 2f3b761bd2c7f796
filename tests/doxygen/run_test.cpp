// Running Doxygen: on the copy, from the cache, with a user's Doxyfile, and when it fails.
#include <fstream>
#include <random>
#include <set>
#include <thread>

#include "doxygen/documented_project.h"
#include "doxygen/doxygen.h"
#include "doxygen/doxygen_graph.h"
#include "doxygen/minimize.h"
#include "doxygen/settings.h"
#include "support/places.h"

namespace layerlint::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Edges = std::set<std::string>;

/// Loads Doxygen's graph without the rest of the program.
class DoxygenProject : public DocumentedProject {
 public:
  using DocumentedProject::DocumentedProject;

  std::vector<std::string> includeFolders;
  std::vector<std::string> macros;
  std::size_t filesGiven = 0;  ///< To Doxygen, by the last call.

  Edges cached() { return load({.cache = Cache(path("../cache")), .jobs = 2}); }
  Edges fresh() { return load({.cache = Cache()}); }

  Edges onSources(std::string_view settings = {}) {
    write("../Doxyfile", concat("INPUT = .\nRECURSIVE = YES\nMACRO_EXPANSION = YES\n", settings,
                                '\n', doxygen::listSetting("INCLUDE_PATH", includeFolders),
                                doxygen::listSetting("PREDEFINED", macros)));
    fs::rename(path("../Doxyfile"), path("Doxyfile"));
    return load({.paths = {path("Doxyfile")}, .cache = Cache()});
  }

 private:
  ProjectSnapshot snapshot() const {
    ProjectSnapshot snapshot{.root = root(), .sharedMacros = macros};
    for (const std::string& folder : includeFolders)
      snapshot.includeFolders.push_back(path(folder));
    for (const fs::path& file : fs::recursive_directory_iterator(root())) {
      if (!isHeaderPath(file.native()) && !isSourcePath(file.native())) continue;
      snapshot.files.push_back(
          {std::string(pathFrom(root(), file.native())), WatchedStamp::take(file)});
    }
    std::ranges::sort(snapshot.files, {}, &ProjectSnapshot::Entry::name);
    return snapshot;
  }

  Edges load(const doxygen::Request& request) {
    Monitor monitor;
    const auto doxygenGraph = doxygen::loadGraph(request, snapshot(), monitor);
    filesGiven = 0;
    for (const auto& [name, count] : monitor.counts()) filesGiven += count;
    const std::vector<doxygen::Document>& documents = doxygenGraph->outputs.at(0).documents;
    Edges edges;
    for (const doxygen::Document& document : documents) {
      for (const doxygen::DirectEdge& edge : document.includes) {
        edges.insert(
            concat(pathFrom(root(), document.path), ": ", edge.spelling, " -> ",
                   edge.target == kNone ? "?" : pathFrom(root(), documents[edge.target].path)));
      }
    }
    return edges;
  }
};

/// Until then a stamp is not trusted, and the cache compares contents.
void letStampsSettle() {
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
}

TEST(DoxygenMinimize, KeepsOnlyWhatBearsOnIncludes) {
  EXPECT_EQ(doxygen::minimize("  #  include \\\r\n <a.h> // why\r\n"
                              "int n = 1'000; /* \n#include \"comment.h\" */\n"
                              "auto s = R\"x(\n#include \"raw.h\"\n)x\"; char c = '\"';\n"
                              "/* a */ #if A /* b\n */ && B\n#error no\n#pragma once\n"
                              "// continued \\\n#include \"no.h\"\n"
                              "/** \\cond X */\n#endif //! @endcond\n/// \\\\cond \\condition"),
            "#include <a.h>\n#if A && B\n#pragma once\n/** \\cond X */\n#endif\n//! \\endcond \n");
}

TEST(DoxygenMinimize, KeepsEmptyGroupsAndCommandsWithinDirectives) {
  EXPECT_EQ(doxygen::minimize("#ifdef A\n/// \\cond\n#else\n#endif\n"
                              "#define N 1'000 /// \\endcond\nauto s = \"/// \\cond\";\n"
                              "_Pragma(\"once\")\n%:include <a.h>\n#include_next <b.h>\n"),
            "#ifdef A\n/// \\cond \n#else\n#endif\n#define N 1'000\n/// \\endcond \n");
}

TEST(DoxygenCopy, TwoSlashesInAHeaderNameStartNoComment) {
  EXPECT_EQ(doxygen::minimize("#include <a//b.h> /** \\cond */\n"),
            "#include <a//b.h>\n/** \\cond  */\n");
  DoxygenProject project(Files{{"a.cpp", "#include <a//b.h>\n"}, {"include/a/b.h", ""}});
  project.includeFolders = {"include"};
  EXPECT_THAT(project.fresh(), ElementsAre("a.cpp: a//b.h -> include/a/b.h"));
  EXPECT_EQ(project.fresh(), project.onSources());
}

TEST(DoxygenCopy, EveryKindOfLineEndGivesTheSameGraph) {
  DoxygenProject project(Files{{"b.h", ""}, {"c.h", ""}, {"d.h", ""}});
  for (const std::string_view end : {"\n", "\r\n", "\r"}) {
    project.write("a.cpp", join({"// A file.", "#include \"b.h\"", "/// \\cond", "#include \"c.h\"",
                                 "/// \\endcond", "#include \\", "\"d.h\"", ""},
                                end));
    EXPECT_THAT(project.fresh(), ElementsAre("a.cpp: b.h -> b.h", "a.cpp: d.h -> d.h"))
        << printable(end);
  }
}

TEST(DoxygenCopy, GivesTheGraphOfTheSources) {
  DoxygenProject project(
      {{"include/config.h",
        "#ifndef CONFIG_H\n#define CONFIG_H\n#include \"level.h\"\n#if LEVEL > 1\n"
        "#define FAST 1\n#endif\n#define STR(x) #x\n#define IMPL \"impl/fast.h\"\n#endif\n"},
       {"include/level.h", "#pragma once\n#define LEVEL BASE\n"},
       {"include/impl/fast.h",
        "#ifndef FAST_H\n#define FAST_H\n#include <vector>\n#else\n#include <list>\n#endif\n"},
       {"src/main.cpp",
        "#include <config.h>\n#if FAST\n#include \"a/dup.h\"\n#else\n#include \"b/dup.h\"\n#endif\n"
        "#include IMPL\n#include UNKNOWN\n#undef FAST\n#ifdef FAST\n#include "
        "\"never.h\"\n#endif\n"},
       {"src/cond.cpp",
        "/// \\cond\n#include \"a/dup.h\"\n#include <map>\n/// \\endcond\n#include \"b/dup.h\"\n"
        "/** \\code\n \\cond \n\\endcode */\n#include \"level.h\"\n/* @cond !X */\n#include "
        "<set>\n/* @endcond */\n"},
       {"src/names.cpp",
        "#include \"dup.h\"\n#include <time.h>\n#include \"c/dup.h\"\n#include "
        "\"../include/level.h\"\n"
        "#include \"a/../b/dup.h\"\n#include \"r&d.h\"\n#if 0\n#include <deque>\n#endif\n"
        "#ifdef BASE\n#include <array>\n#endif\n#include_next <next.h>\n"},
       {"src/a/dup.h", ""},
       {"src/b/dup.h", ""},
       {"misc/dup.h", ""},
       {"os/time.h", "#include <time.h>\n"},
       {"src/r&d.h", ""}});
  project.includeFolders = {"misc/none", "include"};
  project.macros = {"BASE=2"};
  const Edges edges = project.fresh();
  EXPECT_EQ(edges, project.onSources());
  EXPECT_THAT(edges, Contains("src/main.cpp: a/dup.h -> src/a/dup.h"));
  EXPECT_THAT(edges, Contains("src/main.cpp: impl/fast.h -> include/impl/fast.h"));
  EXPECT_THAT(edges, Contains("src/names.cpp: c/dup.h -> misc/dup.h"));
  EXPECT_THAT(edges, Not(Contains("src/cond.cpp: a/dup.h -> src/a/dup.h")));
}

TEST(DoxygenCopy, OddNamesStayText) {
  const Arguments names = {"a b.h",
                           "quo\"te.h",
                           "$(HOME).h",
                           "#hash.h",
                           "new\nline.h",
                           "back\\slash.h",
                           "a,b.h",
                           "latin\xE9.h",
                           ".hidden.h",
                           "it's.tpp",
                           "x\nINPUT_FILTER = false #.h"};
  DoxygenProject project({}, "my \"$(HOME)\"\n#project");
  Edges expected;
  for (const std::string& name : names) {
    project.write("src/" + name, "#ifdef ON\n#include <dup.h>\n#endif\n");
    expected.insert(concat("src/", name, ": dup.h -> $(PATH) \"x\"/dup.h"));
  }
  project.write("$(PATH) \"x\"/dup.h", "");
  project.write("other/dup.h", "");
  project.includeFolders = {"$(PATH) \"x\""};
  project.macros = {"A=\"x\\\"", "B=\\", "C=1\nINPUT_FILTER = false", "ON=1"};
  EXPECT_EQ(project.fresh(), expected);
}

TEST(DoxygenCopy, FollowsGeneratedHeadersOtherExtensionsAndLinks) {
  DoxygenProject project(
      {{"a.cpp",
        "#include <config.h>\n#if HAVE_IT\n#include \"list.inc\"\n#endif\n#include <kit/b.h>\n"},
       {"list.inc", "#include \"src/b.h\"\n"},
       {"src/b.h", ""},
       {"include/.keep", ""},
       {"../build/CMakeCache.txt", ""},
       {"../build/config.h", "#define HAVE_IT 1\n"}});
  fs::create_directory_symlink("../src", project.path("include/kit"));
  project.includeFolders = {"include", "../build"};
  EXPECT_THAT(project.cached(),
              ElementsAre(HasSubstr("/build/config.h"), "a.cpp: kit/b.h -> src/b.h",
                          "a.cpp: list.inc -> list.inc", "list.inc: src/b.h -> src/b.h"));
  project.write("../build/config.h", "#define HAVE_IT 0\n");
  EXPECT_THAT(project.cached(), Not(Contains("a.cpp: list.inc -> list.inc")));
}

TEST(DoxygenCache, GivesDoxygenOnlyWhatChanged) {
  DoxygenProject project(
      {{"a.cpp", "#include \"b.h\"\n"}, {"b.h", "#include \"c.h\"\n"}, {"c.h", ""}, {"d.h", ""}});
  letStampsSettle();
  project.cached();
  EXPECT_EQ(project.filesGiven, 2);
  project.write("b.h", "// More code.\n#include \"c.h\"\nint b;\n#define UNUSED 1\n");
  project.cached();
  EXPECT_EQ(project.filesGiven, 0);

  letStampsSettle();
  project.cached();
  const auto before = fs::last_write_time(project.path("a.cpp"));
  project.tool({"sh", "-c", "echo '#include \"d.h\"' > a.cpp"});
  fs::last_write_time(project.path("a.cpp"), before);
  EXPECT_THAT(project.cached(), ElementsAre("a.cpp: d.h -> d.h", "b.h: c.h -> c.h"));
  EXPECT_EQ(project.filesGiven, 1);

  project.write("a.cpp", "#include \"b.h\"\n");
  EXPECT_THAT(project.cached(), ElementsAre("a.cpp: b.h -> b.h", "b.h: c.h -> c.h"));
  EXPECT_EQ(project.filesGiven, 0);

  project.macros = {"NEW=1"};
  project.cached();
  EXPECT_EQ(project.filesGiven, 2);
  for (const fs::path& entry : fs::directory_iterator(project.path("../cache")))
    project.write(entry.native(), "damaged");
  EXPECT_EQ(project.cached(), project.fresh());
}

class RandomEditor {
 public:
  explicit RandomEditor(unsigned seed) : random_(seed) {}

  std::string name() {
    return concat(pick({"inc/", "src/", "src/sub/"}), pick({"a.h", "b.h", "c.h", "d.inc"}));
  }

  std::string text() {
    std::string text;
    for (unsigned line = random_() % 5; line > 0; --line) {
      const std::string include = concat(
          "#include ",
          pick({"\"a.h\"", "<b.h>", "\"c.h\"", "\"sub/a.h\"", "\"d.inc\"", "<map>", "NAME"}), '\n');
      const std::string choices[] = {
          include, include,
          concat("#if ", pick({"X", "defined(Y)", "!X"}), '\n', include, "#endif\n"),
          concat("/// \\cond\n", include, "/// \\endcond\n"),
          concat(pick({"#define X 1", "#define Y", "#undef X", "#define NAME \"b.h\"", "int i;"}),
                 '\n')};
      text += choices[random_() % std::size(choices)];
    }
    return text;
  }

  bool oneIn(unsigned count) { return random_() % count == 0; }

 private:
  std::string_view pick(std::initializer_list<std::string_view> items) {
    return items.begin()[random_() % items.size()];
  }

  std::mt19937 random_;
};

TEST(DoxygenCache, EqualsAFreshRunAfterRandomEdits) {
  RandomEditor editor(7);
  DoxygenProject project;
  project.includeFolders = {"inc"};
  for (int file = 0; file < 10; ++file) project.write(editor.name(), editor.text());
  for (int step = 0; step < 20; ++step) {
    if (editor.oneIn(4)) project.remove(editor.name());
    const std::string name = editor.name();
    project.write(name, editor.text());
    if (editor.oneIn(2)) letStampsSettle();
    ASSERT_EQ(project.cached(), project.fresh()) << "step " << step;
  }
}

class WithOwnDoxygen : public DocumentedProject {
 public:
  WithOwnDoxygen() : DocumentedProject(Files{{"a.cpp", "#include \"a.h\"\n"}, {"a.h", ""}}) {
    compile("a.cpp");
  }

  void install(std::string_view script) const {
    write("../bin/doxygen", concat("#!/bin/sh\n", script, '\n'));
    fs::permissions(path("../bin/doxygen"), fs::perms::owner_all);
    letStampsSettle();
  }

  ProcessResult runWithIt(Arguments arguments = {}) const {
    makeFolders(path("../tmp"));
    arguments.insert(arguments.begin(), buildPath("bin/layerlint"));
    return runProcess({.arguments = arguments,
                       .folder = root(),
                       .environment = {"PATH=" + path("../bin"), "TMPDIR=" + path("../tmp")}});
  }
};

TEST(DoxygenProgram, ItsAbsenceFailureOrCrashIsExit2) {
  const WithOwnDoxygen project;
  EXPECT_THAT(project.runWithIt().errors, says("Doxygen is not installed", "--doxygen off"));
  // The cache must not answer for another program.
  project.install(concat("exec ", *findOnPath("doxygen"), " \"$@\""));
  EXPECT_EQ(project.runWithIt().exitCode, 0);
  for (const auto& [script, message] :
       Files{{"echo out of memory >&2; exit 3", "exited with code 3: out of memory"},
             {"kill -SEGV $$", "signal 11"},
             {"exit 0", "wrote no XML"}}) {
    project.install(script);
    const ProcessResult result = project.runWithIt();
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.errors, HasSubstr(message));
    EXPECT_TRUE(fs::is_empty(project.path("../tmp")));
  }
}

TEST(DoxygenProgram, SaysThatItIsStillRunningAndIsStoppedAtItsLimit) {
  const WithOwnDoxygen project;
  // It hangs with its output closed, so nothing wakes the reader.
  project.install(concat("exec ", *findOnPath("sleep"), " 100 >&- 2>&-"));
  const ProcessResult result = project.runWithIt({"--doxygen-timeout", "2"});
  EXPECT_EQ(result.exitCode, 2);
  EXPECT_THAT(result.errors, says("Doxygen is still running after 1 second",
                                  "did not finish in 2 seconds", "raise --doxygen-timeout"));
  EXPECT_TRUE(fs::is_empty(project.path("../tmp")));
}

TEST(DoxygenProgram, DiesWithLayerlintAndSoDoItsChildren) {
  const WithOwnDoxygen project;
  const std::string sleep = *findOnPath("sleep");
  project.install(concat(sleep, " 100 & echo $! > '", project.path("../child"), "'\n", sleep,
                         " 0.5; kill -9 $PPID; wait"));
  EXPECT_THAT(project.runWithIt().failure, HasSubstr("signal 9"));
  const std::string status = concat("/proc/", trim(project.read("../child")), "/status");
  const auto isRunning = [&] {
    std::ifstream file(status);
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("State:")) return line.find("zombie") == std::string::npos;
    }
    return false;
  };
  for (int attempt = 0; attempt < 300 && isRunning(); ++attempt) letStampsSettle();
  EXPECT_FALSE(isRunning());
}

TEST(UserDoxyfile, GivesItsInputsAndMacrosButWritesAndRunsNothing) {
  const DocumentedProject project(
      {{"layerlint.yaml",
        "version: 1\nrules:\n  - {name: apart, forbid: {from: core/**, to: ui/**}}\n"},
       {"core/a.h", "#ifdef GUI\n#include \"ui/b.h\"\n#endif\n"},
       {"core/old.h", "#include \"ui/b.h\"\n"},
       {"ui/b.h", ""},
       {"docs/common.cfg",
        "PREDEFINED = \"TEXT=a b\" \\\n GUI\nFILE_VERSION_FILTER = \"touch ran\"\n"},
       {"docs/manual.cfg",
        "# Run in the root.\n@INCLUDE = docs/common.cfg\nINPUT = core \\\n  ui\n"
        "EXCLUDE_PATTERNS = */old.h\nOUTPUT_DIRECTORY = out\nXML_OUTPUT = ../xml\n"
        "INPUT_FILTER = \"touch ran\"\nFILTER_PATTERNS = \"*.h=touch ran\"\n"
        "WARN_LOGFILE = log\nGENERATE_TAGFILE = tags\nGENERATE_MAN = YES\nWARN_AS_ERROR = YES"}});
  const std::string before = project.tool({"find", ".."}).output;
  const ProcessResult result = project.checkWithoutScan("docs/manual.cfg");
  EXPECT_THAT(findingsOf(result), ElementsAre(says("core/a.h:2:10: error: ", "[apart]")))
      << result.errors;
  EXPECT_EQ(project.tool({"find", ".."}).output, before);
}

}  // namespace
}  // namespace layerlint::test
