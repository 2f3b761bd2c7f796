#include "support/scanned.h"

#include <algorithm>
#include <stdexcept>

#include "scan/scanner.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::test {
namespace {

std::string placeOf(const Graph& graph, const Include& include) {
  const Position position = graph.locationOf(include).position;
  const File& target = graph.file(include.to);
  return concat(pathFrom(graph.root, graph.file(include.from).path), ':', position.line, ':',
                position.column, ' ',
                target.path.empty() ? target.name : pathFrom(graph.root, target.path));
}

Graph scanWith(const scan::Settings& settings, Monitor& monitor) {
  std::vector<std::string> notices;
  scan::Scanner scanner(settings);
  scanner.takeSnapshot({}, monitor);
  return scanner.scan({}, monitor, notices);
}

}  // namespace

scan::Settings scanSettings(const std::string& root, const std::string& build) {
  const std::string folder = resolvedPath(joinPath(root, build));
  return {.root = resolvedPath(root),
          .databases = {joinPath(folder, "compile_commands.json")},
          .configurationNames = {build},
          .buildFolders = {folder},
          .jobs = 2,
          .cache = Cache()};
}

Graph scanOnce(const scan::Settings& settings) {
  Monitor monitor;
  return scanWith(settings, monitor);
}

Graph scanFast(const scan::Settings& settings) {
  Monitor monitor;
  Graph graph = scanWith(settings, monitor);
  const auto& counts = monitor.counts();
  const auto plain = std::ranges::find_if(
      counts, [](const auto& count) { return count.first.ends_with("plain preprocessor"); });
  if (plain == counts.end()) throw std::runtime_error("the scan does not count its fallbacks");
  if (plain->second != 0) throw std::runtime_error(concat(plain[1].second, ' ', plain[1].first));
  return graph;
}

Lines takenIncludes(const Graph& graph) {
  Lines lines;
  for (const Include& include : graph.includes()) {
    if (!include.seenByCompiler() || !graph.file(include.from).isProject()) continue;
    lines.insert(concat(graph.file(include.from).name, ':', graph.locationOf(include).position.line,
                        ' ', graph.file(include.to).name));
  }
  return lines;
}

Lines includesByCommand(const Graph& graph) {
  Lines lines;
  for (CommandId command = 0; command < graph.commands.size(); ++command) {
    const std::string name = concat(graph.file(graph.commands[command].source).name, '#', command);
    for (const FileId file : graph.filesReadBy(command)) {
      for (const IncludeId id : graph.file(file).includes) {
        const Include& include = graph.include(id);
        if (include.isTakenBy(command)) lines.insert(concat(name, ' ', placeOf(graph, include)));
      }
    }
  }
  return lines;
}

std::vector<std::string> describe(const Graph& graph) {
  std::vector<std::string> lines;
  for (const File& file : graph.files()) {
    lines.push_back(concat(file.name, ' ', file.path, " read in ", file.readIn, " as ",
                           join(file.spellings, ","), " size ", file.text ? file.text->size : 0));
  }
  for (const Include& include : graph.includes()) {
    lines.push_back(concat(placeOf(graph, include), " standing ", static_cast<int>(include.status),
                           include.isTakenByEveryReader() ? " always " : " ",
                           graph.conditionOf(include)));
  }
  for (const std::string& line : includesByCommand(graph)) lines.push_back(line);
  for (const Diagnostic& gap : graph.gaps) lines.push_back(gap.location.path + gap.message);
  return lines;
}

std::string differences(const Lines& left, const Lines& right) {
  std::string text;
  for (const bool isLeft : {true, false}) {
    int shown = 0;
    for (const std::string& line : isLeft ? left : right) {
      if ((isLeft ? right : left).contains(line) || ++shown > 10) continue;
      text += concat(isLeft ? "only left: " : "only right: ", line, '\n');
    }
  }
  return text;
}

}  // namespace layerlint::test
