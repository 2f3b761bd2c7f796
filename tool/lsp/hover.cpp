#include "lsp/hover.h"

#include <algorithm>

#include "check/file_sets.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

/// Counts the header and every file that any command reaches from it.
std::string describeWeight(const Graph& graph, FileId header) {
  std::vector<bool> visited(graph.files().size());
  std::vector<FileId> reached = {header};
  visited[header] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const IncludeId id : graph.file(reached[next]).includes) {
      const Include& include = graph.include(id);
      if (include.status == EdgeStatus::Inactive || include.status == EdgeStatus::Refuted ||
          include.importsModule() || graph.file(include.to).kind == FileKind::Missing ||
          visited[include.to]) {
        continue;
      }
      visited[include.to] = true;
      reached.push_back(include.to);
    }
  }
  const auto own =
      std::ranges::count_if(reached, [&](FileId file) { return graph.file(file).isProject(); });
  return concat("Brings ", counted(reached.size(), "header"), " with itself, ", own,
                " of the project's");
}

std::string describeMissing(const File& file) {
  const bool isStandard = file.isMissingModule() && isStandardModule(file.modules.front().name);
  return file.name + (isStandard ? " is the standard library's" : " is not found");
}

std::string describe(const Include& include, const Analysis& analysis) {
  const Graph& graph = analysis.projectGraph->graph;
  const File& file = graph.file(include.to);
  const bool isMissing = file.kind == FileKind::Missing;
  std::vector<std::string> lines = {isMissing          ? describeMissing(file)
                                    : file.isProject() ? file.name
                                                       : file.path};
  if (analysis.rules) {
    const std::vector<std::string> layers =
        FileSets(graph, *analysis.rules, analysis.projectGraph->targets).layersOf(include.to);
    lines.push_back("Layers: " + (layers.empty() ? "none" : join(layers, ", ")));
  }
  if (!isMissing && !include.importsModule()) lines.push_back(describeWeight(graph, include.to));
  if (include.status == EdgeStatus::Inactive) {
    lines.push_back("Inactive: " + graph.conditionOf(include));
  }
  return join(lines, "\n");
}

/// What the include is used for, and how to be rid of it if it breaks a rule.
std::string describeUses(const Document& document, std::uint32_t line, const Analysis& analysis) {
  const IncludeNotes::OfFile* notes = analysis.notesOf(document.path);
  if (notes == nullptr) return {};
  const auto found = notes->hoverLines.find(line);
  if (found == notes->hoverLines.end() || found->second.empty()) return {};
  return "\n" + join(found->second, "\n");
}

}  // namespace

std::optional<Hover> hoverAt(const Document& document, Point point, const Analysis& analysis) {
  if (!analysis.projectGraph || document.path.empty()) return std::nullopt;
  const Graph& graph = analysis.projectGraph->graph;
  const FileId file = graph.findPath(document.path);
  if (file == kNone) return std::nullopt;
  Hover hover;
  // Commands can resolve one line to several files.
  for (const IncludeId id : graph.file(file).includes) {
    const Include& include = graph.include(id);
    const IncludeLine* line = graph.lineOf(include);
    if (line == nullptr || include.status == EdgeStatus::Refuted ||
        point.line + 1 < line->hashLine || point.line + 1 > line->position.line) {
      continue;
    }
    hover.range = document.lines().rangeOf(graph.locationOf(include));
    hover.text += (hover.text.empty() ? "" : "\n\n") + describe(include, analysis);
  }
  if (hover.text.empty()) return std::nullopt;
  hover.text += describeUses(document, hover.range.start.line + 1, analysis);
  return hover;
}

}  // namespace layerlint::lsp
