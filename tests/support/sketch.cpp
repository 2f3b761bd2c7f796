#include "support/sketch.h"

#include "report/formats.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::test {

Sketch::Sketch(const std::vector<std::string>& chains) {
  graph.root = "/sketch";
  graph.configurations = {"build"};
  for (const std::string& chain : chains) {
    const std::vector<std::string_view> names = split(chain, ' ');
    file(names.front());
    for (std::size_t hop = 1; hop < names.size(); ++hop) include(names[hop - 1], names[hop]);
  }
}

FileId Sketch::file(std::string_view name) {
  const bool isOutside = name.starts_with('<');
  const std::string spelling(isOutside ? name.substr(1, name.size() - 2) : name);
  const std::string path = joinPath(isOutside ? "/outside" : graph.root, spelling);
  if (const FileId known = graph.findPath(path); known != kNone) return known;
  const auto text = std::make_shared<SourceText>();
  text->pragmaOnce = true;
  File added = {.name = std::string(name), .path = path, .readIn = 1, .text = text};
  if (isOutside) {
    added.kind = FileKind::Outside;
    added.spellings = {spelling};
  }
  const FileId id = graph.addFile(std::move(added));
  texts_[id] = text;
  return id;
}

SourceText& Sketch::textOf(std::string_view name) {
  return *texts_.at(file(name));
}

Include& Sketch::include(std::string_view from, std::string_view to, EdgeStatus status,
                         std::string_view condition) {
  SourceText& text = textOf(from);
  Include include = {.from = file(from), .to = file(to), .status = status};
  if (status != EdgeStatus::Reached) {
    include.line = static_cast<std::uint32_t>(text.includes.size());
    text.includes.push_back({.position = {include.line + 1, 10},
                             .length = 3,
                             .hashLine = include.line + 1,
                             .spelling = std::string(fileName(graph.file(include.to).path))});
  }
  if (!condition.empty()) {
    text.includes.back().branch = static_cast<std::uint32_t>(text.branches.size());
    text.branches.push_back({.directive = std::string(condition)});
  }
  if (status == EdgeStatus::Inferred) {
    graph.file(include.from).readIn = 0;
    include.seenByDoxygen = true;
  }
  return graph.include(graph.addInclude(include));
}

void Sketch::comment(std::string_view name, std::uint32_t line, std::string_view text) {
  textOf(name).allowComments.push_back({{line, 30}, line, std::string(text)});
}

CheckResult Sketch::check(std::string_view rules, const Targets& targets) const {
  const std::string path = joinPath(graph.root, "layerlint.yaml");
  return runChecks(graph, loadRules(path, {{path, concat("version: 1\n", rules)}}), targets, false);
}

std::string Sketch::print(std::string_view rules, const Targets& targets) const {
  try {
    return renderText({.findings = check(rules, targets).findings, .root = graph.root});
  } catch (const Error& error) {
    std::string text;
    for (const auto& [location, message] : error.problems()) {
      text += concat(placeOf(fileName(location.path), location.position), ": ", message, '\n');
    }
    return text;
  }
}

std::string Sketch::places(std::string_view rules) const {
  std::vector<std::string> places;
  for (const Finding& finding : check(rules).findings) {
    if (!isShown(finding)) continue;
    places.push_back(
        concat(pathFrom(graph.root, finding.location.path), ':', finding.location.position.line));
  }
  return join(places, " ");
}

}  // namespace layerlint::test
