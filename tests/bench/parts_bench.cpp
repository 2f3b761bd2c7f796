#include "bench/parts_bench.h"

#include <algorithm>
#include <chrono>
#include <vector>

#include "bench/measure.h"
#include "config/rules.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

constexpr std::size_t kTeams = 1000;

/// Each team has two layers and two rules. layerlint.yaml has them in parts, and one.yaml itself.
void writeTeams(const std::string& root) {
  std::string allLayers = "  base: base/**\n";
  std::string allRules;
  for (std::size_t team = 0; team < kTeams; ++team) {
    const std::string name = concat('t', team);
    const std::string folder = concat("src/", name, '/');
    const auto layersFrom = [&](const std::string& start) {
      return concat("  ", name, "-api: ", start, "api/**\n  ", name, "-impl: ", start, "impl/**\n");
    };
    const std::string rules =
        concat("  - name: ", name, "-order\n    order: [", name, "-impl, ", name, "-api, base]\n",
               "    reason: the interface stands alone\n  - {name: ", name,
               "-private, private: {files: ", name, "-impl, visible-to: []}}\n");
    const std::string path = concat(root, '/', folder);
    makeFolders(path + "api");
    makeFolders(path + "impl");
    writeFileAtomically(path + "api/api.h", "#pragma once\n#include \"base/base.h\"\n");
    writeFileAtomically(path + "impl/impl.cpp", concat("#include \"", folder, "api/api.h\"\n"));
    writeFileAtomically(path + "layers.yaml",
                        concat("version: 1\nlayers:\n", layersFrom(""), "rules:\n", rules));
    allLayers += layersFrom(folder);
    allRules += rules;
  }
  makeFolders(root + "/base");
  writeFileAtomically(root + "/base/base.h", "#pragma once\n");
  const std::string start = "version: 1\nsettings: {no-build: {include: .}, doxygen: off}\n";
  writeFileAtomically(root + "/layerlint.yaml",
                      start + "parts: src/*/layers.yaml\nlayers: {base: base/**}\n");
  writeFileAtomically(root + "/one.yaml",
                      concat(start, "layers:\n", allLayers, "rules:\n", allRules));
}

}  // namespace

void measureParts(const std::string& program) {
  constexpr int kRounds = 5;
  const TemporaryFolder project;
  writeTeams(project.path());
  std::vector<double> milliseconds;
  for (int round = 0; round < kRounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    const Rules rules = loadRules(project.path() + "/layerlint.yaml");
    const auto time = std::chrono::steady_clock::now() - start;
    milliseconds.push_back(std::chrono::duration<double, std::milli>(time).count());
    if (rules.rules.size() != 2 * kTeams) throw Error("not every part was loaded");
  }
  std::ranges::sort(milliseconds);
  printRow("loading 1,000 parts (beside the target)", milliseconds[kRounds / 2], 100, "ms", 1,
           true);
  const auto figures = race({{.command = {program}, .exitCode = 0},
                             {.command = {program, "--rules", "one.yaml"}, .exitCode = 0}},
                            project.path(), 3);
  printRow("a check with them (beside one file)", figures[0].seconds * 1e3,
           figures[1].seconds * 1e3, "ms", 0, true);
}

}  // namespace layerlint::bench
