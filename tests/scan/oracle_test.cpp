// The fast scan beside the two witnesses that it must never contradict: Clang's plain preprocessor
// and the real compiler.

#include <gtest/gtest.h>

#include <cstdlib>

#include "scan/build/database.h"
#include "support/paths.h"
#include "support/places.h"
#include "support/random_project.h"
#include "support/scanned.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

Graph scanPlainly(scan::Settings settings) {
  settings.plain = true;
  return scanOnce(settings);
}

Lines filesReadBy(const Graph& graph, CommandId command) {
  Lines paths;
  for (const FileId file : graph.filesReadBy(command)) paths.insert(graph.file(file).path);
  return paths;
}

/// Runs a compile command with -M in place of its outputs.
Lines filesReadByCompiler(const Arguments& command, const std::string& folder) {
  Arguments arguments;
  for (std::size_t at = 0; at < command.size(); ++at) {
    if (command[at] == "-o" || command[at] == "-MF" || command[at] == "-MT") {
      ++at;
    } else if (command[at] != "-MD") {
      arguments.push_back(command[at]);
    }
  }
  arguments.insert(arguments.end(), {"-M", "-w"});
  const ProcessResult result = runProcess({.arguments = arguments, .folder = folder});
  EXPECT_EQ(result.failure, "") << result.errors;
  Lines paths;
  for (const std::string& word : scan::splitCommand(result.output)) {
    const std::string name(trim(word));
    if (!name.empty() && !name.ends_with(':')) paths.insert(resolvedPath(joinPath(folder, name)));
  }
  return paths;
}

/// GCC reads this before every source, where no line names it.
Lines withoutPreinclude(Lines paths) {
  std::erase_if(paths, [](const std::string& path) { return path.ends_with("/stdc-predef.h"); });
  return paths;
}

/// Clang and GCC differ where a header that was found beside its includer has #include_next, and
/// the scan follows the command's compiler. GCC's own <limits.h> takes such a detour.
Lines comparableIncludes(const Graph& graph) {
  Lines includes = includesByCommand(graph);
  std::erase_if(includes, [](const std::string& line) {
    return line.find("/usr/lib/gcc") != std::string::npos &&
           line.find("limits.h:") != std::string::npos && line.ends_with("/limits.h");
  });
  return includes;
}

TEST(Oracle, RandomProjectsAgreeWithThePlainPreprocessorAndWithGcc) {
  const unsigned seeds = seedsToTry(60);
  std::size_t compared = 0;
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    const bool usesGcc = seed % 2 == 0;
    const char* compiler = usesGcc ? "gcc" : "clang-19";
    const RandomProject project(seed, compiler);
    const scan::Settings settings = scanSettings(project.root());
    const Graph graph = scanOnce(settings);
    ASSERT_TRUE(graph.gaps.empty()) << "seed " << seed << ": " << graph.gaps[0].message;
    if (!usesGcc) {
      const Lines includes = includesByCommand(graph);
      compared += includes.size();
      ASSERT_EQ(differences(includes, includesByCommand(scanPlainly(settings))), "") << seed;
      continue;
    }
    for (CommandId command = 0; command < graph.commands.size(); ++command) {
      Arguments arguments = project.commands()[command];
      arguments.insert(arguments.begin(), compiler);
      ASSERT_EQ(differences(withoutPreinclude(filesReadBy(graph, command)),
                            withoutPreinclude(filesReadByCompiler(arguments, project.root()))),
                "")
          << "seed " << seed << ": " << join(arguments, " ");
    }
  }
  EXPECT_GT(compared, 10 * seeds);
}

TEST(Oracle, TheStandardLibraryAgreesUnderEveryCompiler) {
  Project project(Files{{"all.cpp", "#include <bits/stdc++.h>\n#include <sys/socket.h>\n"}});
  for (const char* compiler : {"g++ -std=c++20 -O2", "g++ -std=gnu++11", "clang++-19 -std=c++17",
                               "aarch64-linux-gnu-g++", "/absent/g++"}) {
    project.addCommand("all.cpp", concat(compiler, " -c all.cpp"));
  }
  const scan::Settings settings = scanSettings(project.root());
  const Lines includes = comparableIncludes(scanOnce(settings));
  EXPECT_GT(includes.size(), 4000U);
  EXPECT_EQ(differences(includes, comparableIncludes(scanPlainly(settings))), "");
}

/// LAYERLINT_ORACLE=ROOT:BUILD names a real project to hold the scan to.
TEST(Oracle, TheProjectThatTheEnvironmentNamesAgrees) {
  const char* given = std::getenv("LAYERLINT_ORACLE");
  if (given == nullptr) GTEST_SKIP() << "LAYERLINT_ORACLE is not set";
  const std::vector<std::string_view> places = split(given, ':');
  ASSERT_EQ(places.size(), 2U);
  const scan::Settings settings = scanSettings(std::string(places[0]), absolutePath(places[1]));
  const Graph graph = scanOnce(settings);
  ASSERT_TRUE(graph.gaps.empty()) << graph.gaps[0].message;
  EXPECT_EQ(differences(comparableIncludes(graph), comparableIncludes(scanPlainly(settings))), "");

  CommandId command = 0;
  const std::string& database = settings.databases[0];
  scan::parseDatabase(
      database, readFile(database, "the database", 1024 * kMebibyte),
      [&](const scan::DatabaseEntry& entry) {
        EXPECT_EQ(
            differences(withoutPreinclude(filesReadBy(graph, command++)),
                        withoutPreinclude(filesReadByCompiler(entry.arguments, entry.folder))),
            "")
            << entry.file;
      });
  std::printf("%zu commands, %zu includes in project files\n", graph.commands.size(),
              takenIncludes(graph).size());
}

}  // namespace
}  // namespace layerlint::test
