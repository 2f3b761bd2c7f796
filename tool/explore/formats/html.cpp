// Gives the page its data. page/data.js describes the shape.
#include <numeric>

#include "explore/page.h"
#include "explore/page_text.h"
#include "report/json_writer.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// Nobody can read a larger matrix.
constexpr std::size_t kMostGroups = 60;
/// Ordering takes a table of all pairs.
constexpr std::size_t kMostGroupsToOrder = 1000;

/// Joins runs of neighbours in `order`, which has every group, so that at most `most` are left.
Grouping joined(const Graph& graph, const Grouping& grouping,
                const std::vector<std::uint32_t>& order, std::size_t most) {
  std::vector<std::string> names(order.size());
  for (std::size_t run = 0; run < most; ++run) {
    const std::size_t first = run * order.size() / most;
    const std::size_t end = (run + 1) * order.size() / most;
    std::string name = grouping.names[order[first]];
    if (end - first > 1) name += concat(" +", end - first - 1);
    for (std::size_t place = first; place < end; ++place) names[order[place]] = name;
  }
  return groupByName(graph, [&](FileId file) {
    return grouping.groupOf[file] == kNone ? std::string() : names[grouping.groupOf[file]];
  });
}

/// Limits the number of groups. Joining neighbours in the best order creates no new upward include.
Grouping shortened(const Graph& graph, const Scene& scene, Grouping grouping) {
  if (grouping.names.size() > kMostGroupsToOrder) {
    std::vector<std::uint32_t> byName(grouping.names.size());
    std::iota(byName.begin(), byName.end(), 0);
    grouping = joined(graph, grouping, byName, kMostGroupsToOrder);
  }
  if (grouping.names.size() <= kMostGroups) return grouping;
  return joined(graph, grouping, bestOrder(countIncludes(graph, scene.includes, grouping)),
                kMostGroups);
}

/// The numbers of EVIDENCE in page/data.js.
int evidenceOf(const Include& include) {
  if (include.seenByCompiler()) return include.seenByDoxygen ? 0 : 1;
  if (include.status == EdgeStatus::Inferred) return include.seenByDoxygen ? 2 : 3;
  return include.status == EdgeStatus::Inactive ? 4 : 5;
}

class DataWriter {
 public:
  DataWriter(const Page& page, llvm::raw_ostream& stream)
      : page_(page), graph_(page.graph), json_(stream), numberOf_(graph_.files().size(), kNone) {
    for (FileId file = 0; file < graph_.files().size(); ++file) {
      if (!page.scene.files[file]) continue;
      numberOf_[file] = files_.size();
      files_.push_back(file);
    }
  }

  void write() {
    json_.object([&] {
      text("project", fileName(graph_.root));
      text("version", version());
      json_.attribute("hasRules", !page_.report.rulesFile.empty());
      json_.attribute("hasDoxygen", graph_.doxygen != nullptr);
      json_.attributeObject("coverage", [&] { writeCoverage(page_.report.coverage); });
      json_.attributeArray("files", [&] {
        for (const FileId file : files_) json_.value(shown(graph_.file(file).name));
      });
      json_.attributeArray("includes", [&] { writeIncludes(); });
      json_.attributeArray("imports", [&] { writeImports(); });
      objects("views", page_.views, [&](const View& view) { writeView(view); });
      objects("findings", page_.report.findings, [&](const Finding& one) { writeFinding(one); });
      json_.attributeObject("costs", [&] { writeCosts(page_.costs); });
    });
  }

 private:
  static std::string shown(std::string_view text) { return validUtf8(printable(text)); }

  void text(llvm::StringRef key, std::string_view value) { json_.attribute(key, shown(value)); }

  void place(const Location& location) {
    text("place", placeOf(page_.report.pathOf(location), location.position));
  }

  void objects(llvm::StringRef key, const auto& items, const auto& writeAttributes) {
    json_.attributeArray(key, [&] {
      for (const auto& item : items) json_.object([&] { writeAttributes(item); });
    });
  }

  void writeCoverage(const Coverage& coverage) {
    json_.attribute("files", coverage.files);
    json_.attribute("commands", coverage.commands);
    json_.attribute("includes", coverage.includes());
    json_.attribute("imports", coverage.imports);
    json_.attribute("both", coverage.seenByBoth);
    json_.attribute("compiler", coverage.compilerOnly);
    json_.attribute("doxygen", coverage.doxygenOnly);
    json_.attribute("borrowed", coverage.borrowed);
    json_.attribute("inactive", coverage.inactive);
    json_.attribute("unresolved", coverage.unresolved);
  }

  void writeIncludes() {
    for (const IncludeId id : page_.scene.includes) {
      const Include& include = graph_.include(id);
      const IncludeLine* line = graph_.lineOf(include);
      json_.value(numberOf_[include.from]);
      json_.value(numberOf_[include.to]);
      json_.value(line != nullptr ? line->position.line : 1);
      json_.value(evidenceOf(include));
      json_.value(static_cast<int>(page_.faults[id]));
    }
  }

  /// The positions in `includes` of those that are imports.
  void writeImports() {
    for (std::size_t index = 0; index < page_.scene.includes.size(); ++index) {
      if (graph_.include(page_.scene.includes[index]).isImport()) json_.value(index);
    }
  }

  void writeView(const View& view) {
    const Grouping grouping = shortened(graph_, page_.scene, view.grouping);
    const std::vector<std::uint32_t> tiers =
        tiersOf(countIncludes(graph_, page_.scene.includes, grouping));
    text("title", view.title);
    json_.attributeArray("names", [&] {
      for (const std::string& name : grouping.names) json_.value(shown(name));
    });
    json_.attributeArray("tiers", [&] {
      for (const std::uint32_t tier : tiers) json_.value(tier);
    });
    json_.attributeArray("groupOf", [&] {
      for (const FileId file : files_) {
        const std::uint32_t group = grouping.groupOf[file];
        json_.value(group == kNone ? -1 : static_cast<int>(group));
      }
    });
  }

  bool isOnImport(const Finding& finding) const {
    const FileId file = graph_.findPath(finding.location.path);
    return file != kNone && std::ranges::any_of(graph_.file(file).includes, [&](IncludeId id) {
             const Include& include = graph_.include(id);
             return include.isImport() &&
                    graph_.lineOf(include)->position == finding.location.position;
           });
  }

  void writeFinding(const Finding& finding) {
    text("rule", finding.rule);
    text("severity", isShown(finding) ? severityName(finding) : "known");
    place(finding.location);
    text("message", finding.message);
    text("includes", finding.identity.object);
    if (isOnImport(finding)) json_.attribute("isImport", true);
    text("justification", finding.suppression == SuppressionKind::Baseline ? "in the baseline"
                                                                           : finding.justification);
    json_.attribute("isGap", finding.isGap);
    objects("notes", finding.notes, [&](const Note& note) {
      text("kind", note.kindName());
      place(note.location);
      text("message", note.message);
    });
  }

  void writeCosts(const Costs& costs) {
    const auto writeAmounts = [&](const Cost& cost) {
      json_.attribute("sources", cost.sources);
      json_.attribute("bytes", cost.bytes);
    };
    writeAmounts({0, costs.sources, costs.bytes});
    objects("headers", costs.headers, [&](const Cost& cost) {
      text("place", graph_.file(cost.id).name);
      writeAmounts(cost);
    });
    objects("includes", costs.includes, [&](const Cost& cost) {
      const Include& include = graph_.include(cost.id);
      place(graph_.locationOf(include));
      text("to", graph_.file(include.to).name);
      writeAmounts(cost);
    });
  }

  const Page& page_;
  const Graph& graph_;
  llvm::json::OStream json_;
  std::vector<FileId> files_;
  std::vector<std::uint32_t> numberOf_;  ///< By FileId, its place in `files_`.
};

/// Without a `<`, nothing in it can end its <script> element or start a comment.
std::string embeddedData(const Page& page) {
  std::string json;
  llvm::raw_string_ostream stream(json);
  DataWriter(page, stream).write();
  std::string text;
  text.reserve(json.size());
  for (const char character : json) {
    if (character == '<') {
      text += "\\u003c";
    } else {
      text += character;
    }
  }
  return text;
}

}  // namespace

std::string renderAsHtml(const Page& page) {
  std::string html = kPageHtml;
  const auto fill = [&](std::string_view mark, std::string_view text) {
    html.replace(html.find(mark), mark.size(), text);
  };
  fill("/*STYLE*/", kPageStyle);
  fill("/*SCRIPT*/", kPageScript);
  fill("/*DATA*/", embeddedData(page));  // Last, since users' text may hold a mark.
  return html;
}

}  // namespace layerlint::explore
