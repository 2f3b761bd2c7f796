// The fast scan beside the two oracles that it must never contradict: Clang's plain preprocessor
// and the real compiler.

#include <gtest/gtest.h>

#include <cstdlib>

#include "support/compiler_oracle.h"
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

TEST(Oracle, RandomProjectsAgreeWithThePlainPreprocessorAndWithTheCompiler) {
  const unsigned seeds = seedsToTry(60);
  std::size_t compared = 0;
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    const bool usesGcc = seed % 2 == 0;
    const RandomProject project(seed, usesGcc ? "gcc" : "clang-19");
    const scan::Settings settings = scanSettings(project.root());
    const Graph graph = scanFast(settings);
    ASSERT_TRUE(graph.gaps.empty()) << "seed " << seed << ": " << graph.gaps[0].message;
    if (usesGcc || seed % 3 == 0) {
      ASSERT_EQ(differencesFromCompiler(graph, settings), "") << "seed " << seed;
    }
    if (usesGcc) continue;
    const Lines includes = includesByCommand(graph);
    compared += includes.size();
    ASSERT_EQ(differences(includes, includesByCommand(scanPlainly(settings))), "") << seed;
  }
  EXPECT_GT(compared, 10 * seeds);
}

class StandardLibrary : public testing::TestWithParam<const char*> {};

TEST_P(StandardLibrary, IsScannedFastAndAsTheCompilerReadsIt) {
  const std::string compiler = GetParam();
  std::string source;
  for (const std::string_view header :
       split("algorithm any atomic bitset charconv chrono cmath complex condition_variable "
             "coroutine csignal cwchar filesystem format fstream functional future iostream map "
             "memory_resource random ranges regex span stop_token variant version immintrin.h "
             "pthread.h sys/socket.h",
             ' ')) {
    // Each refuses an older standard, or another processor.
    const char* condition = header == "coroutine"     ? "__cplusplus > 201703"
                            : header == "immintrin.h" ? "defined __x86_64__"
                                                      : "1";
    source += concat("#if ", condition, " && __has_include(<", header, ">)\n#include <", header,
                     ">\n#endif\n");
  }
  Project project(Files{{"all.cpp", source}});
  project.addCommand("all.cpp", compiler + " -c all.cpp");
  const scan::Settings settings = scanSettings(project.root());
  const Graph graph = scanFast(settings);
  const Lines includes = comparableIncludes(graph);
  EXPECT_GT(includes.size(), 800U);
  EXPECT_EQ(differences(includes, comparableIncludes(scanPlainly(settings))), "");
  if (!compiler.starts_with("/absent")) {
    EXPECT_EQ(differencesFromCompiler(graph, settings), "");
  }
}

INSTANTIATE_TEST_SUITE_P(Oracle, StandardLibrary,
                         testing::Values("g++ -std=c++20 -O2", "g++ -std=gnu++14",
                                         "clang++-19 -std=c++17",
                                         "clang++-19 -std=c++23 -stdlib=libc++",
                                         "clang++-19 -std=c++14 -stdlib=libc++",
                                         "aarch64-linux-gnu-g++", "/absent/g++"));

/// LAYERLINT_ORACLE=ROOT:BUILD names a real project to hold the scan to.
TEST(Oracle, TheProjectThatTheEnvironmentNamesAgrees) {
  const char* given = std::getenv("LAYERLINT_ORACLE");
  if (given == nullptr) GTEST_SKIP() << "LAYERLINT_ORACLE is not set";
  const std::vector<std::string_view> places = split(given, ':');
  ASSERT_EQ(places.size(), 2U);
  const scan::Settings settings = scanSettings(std::string(places[0]), absolutePath(places[1]));
  const Graph graph = scanFast(settings);
  ASSERT_TRUE(graph.gaps.empty()) << graph.gaps[0].message;
  EXPECT_EQ(differences(comparableIncludes(graph), comparableIncludes(scanPlainly(settings))), "");
  EXPECT_EQ(differencesFromCompiler(graph, settings), "");
  std::printf("%zu commands, %zu includes in project files\n", graph.commands.size(),
              takenIncludes(graph).size());
}

}  // namespace
}  // namespace layerlint::test
