// Imports beside what clang-scan-deps says of them, and chains beside a search by brute force.

#include <gtest/gtest.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>

#include "commands/database/database.h"
#include "graph/chains/chains.h"
#include "modules/modular_project.h"
#include "support/random_project.h"

namespace layerlint::test {
namespace {

/// Modules with partitions and implementation units, and headers that import. Each command has
/// macros of its own, on which the includes and imports depend.
class RandomModules : public ModularProject {
 public:
  explicit RandomModules(unsigned seed) : ModularProject({}), random_(seed) {
    for (unsigned header = 0; header < kHeaders; ++header) {
      write(concat('h', header, ".h"), "#pragma once\n" + lines(true));
    }
    constexpr const char* kExtensions[] = {".cppm", ".ixx", ".mpp", ".cxxm", ".cpp"};
    for (unsigned index = 0; index < kModules; ++index) {
      const std::string name = nameOf(index);
      const auto unit = [&](const char* stem, const std::string& declaration) {
        const std::string fragment = below(2) == 0 ? "module;\n" + lines(true) : "";
        addSource(concat(stem, index, kExtensions[below(5)]),
                  concat(fragment, declaration, lines(false)));
      };
      const bool hasPartition = below(2) == 0;
      unit("m", concat("export module ", name, ";\n", hasPartition ? "import :part;\n" : ""));
      if (hasPartition)
        unit("p", concat(below(2) == 0 ? "export " : "", "module ", name, ":part;\n"));
      if (below(2) == 0) unit("i", concat("module ", name, ";\n"));
    }
    for (unsigned user = 0; user < 3; ++user) addSource(concat('u', user, ".cpp"), lines(true));
  }

 private:
  static constexpr unsigned kHeaders = 6;
  static constexpr unsigned kModules = 6;

  unsigned below(unsigned limit) { return random_() % limit; }
  static std::string nameOf(unsigned index) {
    return concat(index % 2 == 0 ? "lib." : "", 'm', index);
  }

  void addSource(const std::string& name, const std::string& text) {
    write(name, text);
    for (unsigned commands = below(5) == 0 ? 2 : 1; commands != 0; --commands) {
      std::string flags = "-DCHOSEN=" + nameOf(below(kModules));
      for (unsigned macro = 0; macro < 3; ++macro)
        flags += below(2) == 0 ? concat(" -DF", macro) : "";
      build(name, flags);
    }
  }

  std::string line(bool mayInclude) {
    const std::string name = nameOf(below(kModules));
    switch (below(mayInclude ? 14 : 9)) {
      case 0:
      case 1:
        return concat("import ", name, ";\n");
      case 2:
        return concat(mayInclude ? "  " : "export ", "import /* c */ ", name, " ; // c\r\n");
      case 3:
        return below(2) == 0 ? "import CHOSEN;\n" : "import outside;\n";
      case 4:
        return concat("/*\nimport ", name, ";\n*/\n");
      case 5:
        return concat("const char* s = R\"(\nimport ", name, ";\n)\";\n");
      case 6:
        return concat("import::", name, " x;\nmodule = 1;\n");
      case 7:
        return concat("#undef F", below(3), '\n');
      case 8:
        return concat("#define F", below(3), " 1\n");
      default:
        return concat("#include \"h", below(kHeaders), ".h\"\n");
    }
  }

  std::string lines(bool mayInclude) {
    std::string text;
    for (unsigned count = below(4); count != 0; --count) {
      const bool isConditional = below(2) == 0;
      if (isConditional) text += concat("#ifdef F", below(3), '\n');
      text += line(mayInclude);
      if (isConditional && below(2) == 0) text += "#else\n" + line(mayInclude);
      if (isConditional) text += "#endif\n";
    }
    return text;
  }

  std::mt19937 random_;
};

/// The same commands for clang-scan-deps: each has its number for an output, and its
/// language in place of the response file that only a build writes.
std::string numberedCommands(const std::string& path) {
  llvm::json::Array entries;
  parseDatabase(path, readFile(path, "the database", 64 * kMebibyte), [&](DatabaseEntry entry) {
    for (std::string& word : entry.arguments) {
      if (word.ends_with(".modmap")) word = "-xc++";
    }
    entries.push_back(llvm::json::Object{{"directory", entry.folder},
                                         {"file", entry.file},
                                         {"arguments", entry.arguments},
                                         {"output", std::to_string(entries.size())}});
  });
  std::string text;
  llvm::raw_string_ostream(text) << llvm::json::Value(std::move(entries));
  return text;
}

/// "COMMAND provides NAME FILE" and "COMMAND requires NAME FILE".
Lines modulesByClang(const std::string& original) {
  const TemporaryFolder folder;
  const std::string database = folder.path() + "/compile_commands.json";
  writeFileAtomically(database, numberedCommands(original));
  const ProcessResult result = runProcess(
      {.arguments = {"clang-scan-deps-19", "-format=p1689", "-compilation-database", database}});
  EXPECT_EQ(result.failure, "") << result.errors;
  const llvm::json::Value output = llvm::cantFail(llvm::json::parse(result.output));
  Lines lines;
  for (const llvm::json::Value& value : *output.getAsObject()->getArray("rules")) {
    const llvm::json::Object& rule = *value.getAsObject();
    for (const char* key : {"provides", "requires"}) {
      if (rule.getArray(key) == nullptr) continue;
      for (const llvm::json::Value& entry : *rule.getArray(key)) {
        const llvm::json::Object& module = *entry.getAsObject();
        lines.insert(concat(rule.getString("primary-output")->str(), ' ', key, ' ',
                            module.getString("logical-name")->str(), ' ',
                            fileName(module.getString("source-path").value_or(""))));
      }
    }
  }
  return lines;
}

std::vector<FileId> importedBy(const Graph& graph, CommandId command) {
  std::vector<FileId> imported;
  for (const FileId file : graph.filesReadBy(command)) {
    for (const IncludeId id : graph.file(file).includes) {
      const Include& edge = graph.include(id);
      if (edge.importsModule() && edge.isTakenBy(command)) imported.push_back(edge.to);
    }
  }
  return imported;
}

Lines modulesByScan(const Graph& graph) {
  Lines lines;
  for (CommandId command = 0; command < graph.commands.size(); ++command) {
    const auto add = [&](const char* key, const ModuleUnit& unit, FileId file) {
      lines.insert(concat(command, ' ', key, ' ', unit.name, ' ', fileName(graph.file(file).path)));
    };
    const Command& own = graph.commands[command];
    if (own.module.isImportable) add("provides", own.module, own.source);
    for (const FileId file : importedBy(graph, command)) {
      add("requires", graph.file(file).modules.at(0), file);
    }
  }
  return lines;
}

TEST(ModuleOracle, RandomProjectsAgreeWithClangScanDeps) {
  const unsigned seeds = seedsToTry(20);
  std::size_t compared = 0;
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    const RandomModules project(seed);
    const Lines expected = modulesByClang(project.path("build/compile_commands.json"));
    compared += expected.size();
    ASSERT_EQ(differences(expected, modulesByScan(project.graph())), "") << seed;
    if (seed % 4 != 0) continue;
    ASSERT_EQ(differences(expected, modulesByScan(project.graph(true))), "") << seed;
  }
  EXPECT_GT(compared, 20 * seeds);
}

/// What the commands of a source read, and those of each module that they import in turn.
std::set<FileId> dependenciesOf(const Graph& graph, FileId source) {
  std::set<FileId> units = {source};
  std::set<FileId> files;
  for (std::vector<FileId> waiting = {source}; !waiting.empty();) {
    const FileId unit = waiting.back();
    waiting.pop_back();
    files.insert(unit);
    for (CommandId command = 0; command < graph.commands.size(); ++command) {
      if (graph.commands[command].source != unit) continue;
      for (const FileId file : graph.filesReadBy(command)) files.insert(file);
      for (const FileId file : importedBy(graph, command)) {
        if (units.insert(file).second) waiting.push_back(file);
      }
    }
  }
  return files;
}

TEST(ModuleOracle, AChainIsActiveExactlyIfEachTranslationUnitOnItTakesItsPart) {
  std::size_t active = 0;
  std::size_t inactive = 0;
  for (unsigned seed = 1; seed <= seedsToTry(15); ++seed) {
    const Graph graph = RandomModules(seed).graph();
    for (FileId from = 0; from < graph.files().size(); ++from) {
      if (!graph.file(from).compiled || !graph.file(from).includedBy.empty()) continue;
      const std::set<FileId> expected = dependenciesOf(graph, from);
      for (FileId to = 0; to < graph.files().size(); ++to) {
        if (to == from || !graph.file(to).isProject()) continue;
        const std::optional<Chain> chain = findShortestChain(graph, {&from, 1}, {&to, 1});
        ASSERT_EQ(chain && chain->isActive(), expected.contains(to))
            << "seed " << seed << ": " << graph.file(from).name << ' ' << graph.file(to).name;
        if (chain) ++(chain->isActive() ? active : inactive);
      }
    }
  }
  EXPECT_GT(active, 100U);
  EXPECT_GT(inactive, 100U);
}

TEST(ModuleOracle, TheProjectInTheEnvironment) {
  const char* variable = std::getenv("LAYERLINT_ORACLE");
  if (variable == nullptr) GTEST_SKIP() << "set LAYERLINT_ORACLE to ROOT:BUILD";
  const std::string_view value = variable;
  const std::size_t colon = value.find(':');
  const scan::Settings settings =
      scanSettings(std::string(value.substr(0, colon)), std::string(value.substr(colon + 1)));
  Graph graph = scanFast(settings);
  linkImports({}, graph);
  const Lines expected = modulesByClang(settings.databases[0]);
  EXPECT_EQ(differences(expected, modulesByScan(graph)), "");
  RecordProperty("compared", static_cast<int>(expected.size()));
}

}  // namespace
}  // namespace layerlint::test
