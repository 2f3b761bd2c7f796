#include "check/hygiene/include_lines.h"

#include <algorithm>
#include <iterator>

#include "graph/chains/translation_unit_view.h"
#include "support/text.h"

namespace layerlint {

const IncludeLine* ownLineOf(const CheckContext& context, const Include& include) {
  if (!isHop(include) || include.isImport() || context.excluded[include.from] ||
      !context.graph.file(include.from).isProject()) {
    return nullptr;
  }
  const IncludeLine* line = context.graph.lineOf(include);
  return line != nullptr && line->form != IncludeLine::Form::Macro ? line : nullptr;
}

bool hasSeveralTargets(const Graph& graph, IncludeId id) {
  // The scan adds the includes of one line together.
  const auto isAlike = [&](IncludeId other) {
    return other < graph.includes().size() && isHop(graph.include(other)) &&
           graph.include(other).from == graph.include(id).from &&
           graph.include(other).line == graph.include(id).line;
  };
  return isAlike(id + 1) || (id > 0 && isAlike(id - 1));
}

std::vector<IncludeId> oneIncludePerLine(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<IncludeId> chosen;
  std::vector<IncludeId> byLine;
  for (const File& file : graph.files()) {
    if (!file.isProject() || file.text == nullptr) continue;
    byLine.assign(file.text->includes.size(), kNone);
    for (const IncludeId id : file.includes) {
      const Include& include = graph.include(id);
      if (ownLineOf(context, include) == nullptr) continue;
      IncludeId& known = byLine[include.line];
      if (known == kNone || graph.file(graph.include(known).to).kind == FileKind::Missing)
        known = id;
    }
    std::ranges::remove_copy(byLine, std::back_inserter(chosen), kNone);
  }
  return chosen;
}

Finding findingOn(const Graph& graph, const Include& include, std::string message) {
  const File& header = graph.file(include.to);
  Finding finding = {.location = graph.locationOf(include),
                     .message = std::move(message),
                     .identity = {.subject = graph.file(include.from).name, .object = header.name},
                     .inactive = include.status == EdgeStatus::Inactive};
  if (!header.path.empty()) finding.touched.push_back(header.path);
  if (finding.inactive) {
    const std::string condition = graph.conditionOf(include);
    finding.message +=
        concat(" (inactive: ", condition.empty() ? "no command takes it" : condition, ')');
  }
  return finding;
}

Fix respelling(const IncludeLine& line, std::string_view spelling, std::string_view meantPath) {
  if (line.length != line.spelling.size() + 2) return {};
  const Position begin = {line.position.line, line.position.column + 1};
  const Position end = {line.position.line, line.position.column + line.length - 1};
  Fix fix = {concat("Write '", spelling, "'"), {{begin, end, std::string(spelling)}}};
  if (!meantPath.empty()) {
    fix.intent = {Intent::Kind::FindsHeader, {{begin, end, std::string(meantPath)}}};
  }
  return fix;
}

}  // namespace layerlint
