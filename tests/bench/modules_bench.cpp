#include "bench/modules_bench.h"

#include <cstdio>
#include <iterator>
#include <random>
#include <vector>

#include "bench/measure.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

constexpr unsigned kModuleCount = 150;
constexpr unsigned kModulesInFolder = 15;

/// Each module has an interface, a partition and an implementation unit. Each of those includes
/// standard headers in its global fragment, and imports earlier modules.
void generateModules(const std::string& root) {
  constexpr const char* kHeaders[] = {"algorithm", "cstdint", "filesystem", "format", "fstream",
                                      "map",       "memory",  "span",       "string", "vector"};
  std::mt19937 random(1);
  std::vector<std::string> entries;
  for (unsigned index = 0; index < kModuleCount; ++index) {
    const std::string folder = concat(root, "/part", index / kModulesInFolder);
    makeFolders(folder);
    const auto addUnit = [&](std::string_view ending, const std::string& declaration) {
      std::string text = "module;\n";
      for (int line = 0; line < 4; ++line) {
        text += concat("#include <", kHeaders[random() % std::size(kHeaders)], ">\n");
      }
      text += declaration;
      for (int line = 0; line < 4 && index != 0; ++line) {
        text += concat("import app.m", random() % index, ";\n");
      }
      for (int line = 0; line < 100; ++line) {
        text += concat("int f", entries.size(), '_', line, "(int x) {\n  return x + 1;\n}\n");
      }
      const std::string path = concat(folder, "/m", index, ending);
      writeFileAtomically(path, text);
      entries.push_back(
          concat(R"({"directory": ")", root, R"(", "file": ")", path, R"(", "output": ")", path,
                 R"(.o", "command": "/usr/bin/clang++-19 -std=c++20 -stdlib=libc++ -c )", path,
                 " -o ", path, R"(.o"})"));
    };
    addUnit(".cppm", concat("export module app.m", index, ";\nexport import :types;\n"));
    addUnit("-types.cppm", concat("export module app.m", index, ":types;\n"));
    addUnit(".cpp", concat("module app.m", index, ";\n"));
  }
  makeFolders(root + "/build");
  writeFileAtomically(root + "/build/compile_commands.json",
                      concat('[', join(entries, ",\n"), ']'));
  std::vector<std::string> layers;
  for (unsigned part = kModuleCount / kModulesInFolder; part-- > 0;) {
    layers.push_back(concat("part", part, "/**"));
  }
  writeFileAtomically(root + "/layerlint.yaml",
                      concat("version: 1\nrules: [{name: down, order: [", join(layers, ", "),
                             "]}]\nchecks: {include-cycle: error}\n"));
}

}  // namespace

void measureModules(const std::string& program) {
  const TemporaryFolder scratch;
  generateModules(scratch.path());
  const std::vector<Figure> cold =
      race({{.command = {program, "-p", "build", "--doxygen", "off", "--no-cache"}, .exitCode = 0},
            {{"clang-scan-deps-19", "-format=p1689", "-j", std::to_string(availableCores()),
              "-compilation-database", "build/compile_commands.json", "-o", "build/deps"}}},
           scratch.path(), 3);
  std::printf("With C++20 modules:\n%s", cold[0].errors.c_str());
  printRow("cold scan and check", cold[0].seconds * 1e3, cold[1].seconds * 1e3, "ms", 5);
  printRow("the same, processor time", cold[0].cpuSeconds * 1e3, cold[1].cpuSeconds * 1e3, "ms", 5);
}

}  // namespace layerlint::bench
