#include "bench/growth_bench.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "bench/growth_shapes.h"
#include "bench/measure.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

constexpr std::string_view kBoost = "boost";

void measureShape(const std::string& program, const Shape& shape) {
  const TemporaryFolder scratch;
  std::vector<Contender> contenders;
  for (const std::size_t size : {10 * shape.size, shape.size}) {
    Contender& run = contenders.emplace_back();
    run.folder = concat(scratch.path(), '/', size);
    run.input = shape.write(run.folder, size);
    run.exitCode = shape.exitCode;
    run.command = {program};
    run.command.insert(run.command.end(), shape.arguments.begin(), shape.arguments.end());
    run.command.emplace_back("--no-cache");
  }
  const std::vector<Figure> figures = race(contenders, "/", 3);
  const std::string what = concat(shape.name, ", ", counted(10 * shape.size, shape.unit));
  printRow(what + ": CPU", figures[0].cpuSeconds * 1e3, figures[1].cpuSeconds * 1e3, "ms", 15,
           true);
  printRow(what + ": memory", figures[0].megabytes, figures[1].megabytes, "MB", 12, true);
}

void measureVendoredBoost(const std::string& program) {
  constexpr const char* kInstalled = "/usr/include/boost";
  if (stampOf(kInstalled).type != FileType::Folder) {
    std::printf("There is no %s, so a vendored Boost is not measured.\n", kInstalled);
    return;
  }
  const TemporaryFolder root;
  writeUserOfLibrary(root.path(), "boost/optional.hpp");
  makeFolders(root.path() + "/third_party");
  std::filesystem::copy(kInstalled, root.path() + "/third_party/boost",
                        std::filesystem::copy_options::recursive);
  const Figure cold = race({{{program, "--no-cache"}}}, root.path(), 3)[0];
  printRow("an excluded Boost, cold, Doxygen on", cold.seconds * 1e3, 2000, "ms", 1, true);
}

}  // namespace

void measureGrowth(const std::string& program, const std::vector<std::string>& names) {
  std::vector<std::string> known = {std::string(kBoost)};
  for (const Shape& shape : growthShapes()) known.emplace_back(shape.name);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) != 0) continue;
    throw Error(concat("there is no shape '", name, "'; name some of ", join(known, ", ")));
  }
  const auto isWanted = [&](std::string_view name) {
    return names.empty() || std::ranges::count(names, name) != 0;
  };
  for (const Shape& shape : growthShapes()) {
    if (isWanted(shape.name)) measureShape(program, shape);
  }
  if (isWanted(kBoost)) measureVendoredBoost(program);
}

}  // namespace layerlint::bench
