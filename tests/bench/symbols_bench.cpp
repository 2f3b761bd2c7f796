#include "bench/symbols_bench.h"

#include <llvm/Support/JSON.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "bench/measure.h"
#include "support/error.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint::bench {
namespace {

/// The peer parses each source by itself, so an even sample of them gives its time.
constexpr std::size_t kSampledSources = 40;

/// One for each command.
std::vector<std::string> sourcesIn(const std::string& build, const std::string& root) {
  auto database = llvm::json::parse(
      readFile(build + "/compile_commands.json", "the database", 2048 * kMebibyte));
  if (!database) throw Error(llvm::toString(database.takeError()));
  std::vector<std::string> sources;
  for (const llvm::json::Value& entry : *database->getAsArray()) {
    const llvm::json::Object& command = *entry.getAsObject();
    std::string source = joinPath(*command.getString("directory"), *command.getString("file"));
    if (isWithin(source, root)) sources.push_back(std::move(source));
  }
  return sources;
}

std::string_view lineWith(std::string_view text, std::string_view words) {
  for (const std::string_view line : split(text, '\n')) {
    if (line.ends_with(words)) return trim(line.substr(line.find("stats:") + 6));
  }
  return {};
}

}  // namespace

void measureSymbols(std::vector<std::string> check, const std::string& root,
                    const std::string& build, const std::string& rules,
                    const std::string& scratch) {
  const std::string extended = scratch + "/symbols.yaml";
  writeFileAtomically(extended, concat("version: 1\nextends: ['", rules, "', includes]\n"));
  check.insert(check.end(), {"--root", root, "-p", build, "--rules", extended, "--cache-dir",
                             scratch + "/cache", "--doxygen", "off", "--stats"});
  const std::vector<std::string> compiled = sourcesIn(build, root);
  std::vector<std::string> sources = compiled;
  sortUnique(sources);
  const std::size_t sampled = std::min(kSampledSources, sources.size());
  std::vector<Contender> contenders = {
      {check, [&] { std::filesystem::remove_all(scratch + "/cache"); }}};
  for (std::size_t index = 0; index < sampled; ++index) {
    contenders.push_back(
        {{"clang-include-cleaner-19", "-p", build, "--print=changes", "--extra-arg=-w",
          sources[(2 * index + 1) * sources.size() / (2 * sampled)]}});
  }
  const std::vector<Figure> figures = race(contenders, root, 1);
  double peer = 0;
  for (std::size_t index = 1; index < figures.size(); ++index) peer += figures[index].cpuSeconds;
  peer *= static_cast<double>(sources.size()) / static_cast<double>(sampled);

  std::printf(
      "\nSymbols, in CPU time beside clang-include-cleaner-19 (%zu of %zu sources, scaled)\n",
      sampled, sources.size());
  printRow("cold, headers included", figures[0].cpuSeconds, peer, "s", 3);
  printRow("nothing changed", race({{check}}, root, 5)[0].cpuSeconds, peer, "s", 100);
  // A source takes one parse for each of its commands.
  const std::string& edited = *std::ranges::min_element(
      sources.begin() + sources.size() / 2, sources.end(), {},
      [&](const std::string& source) { return std::ranges::count(compiled, source); });
  const auto edit = [&] {
    writeFileAtomically(edited, readFile(edited, "a source", kLargestSource) + '\n');
  };
  const Figure afterEdit = race({{check, edit}}, root, 3)[0];
  printRow("one source edited", afterEdit.cpuSeconds, peer, "s", 0);
  printRow("memory a thread, of 1 GB", figures[0].megabytes / availableCores(), 1000, "MB", 1,
           true);
  std::printf("cold: %s; after the edit: %s\n",
              std::string(lineWith(figures[0].errors, "translation units indexed")).c_str(),
              std::string(lineWith(afterEdit.errors, "translation units indexed")).c_str());
}

}  // namespace layerlint::bench
