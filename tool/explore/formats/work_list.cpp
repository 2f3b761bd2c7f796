#include "check/untangle/work_list.h"

#include <span>
#include <utility>

#include "check/chain_findings.h"
#include "explore/formats.h"
#include "report/json_writer.h"
#include "report/report.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

constexpr std::size_t kMostUsesShown = 8;

class WorkListText {
 public:
  WorkListText(const Graph& graph, std::string_view root) : graph_(graph), root_(root) {}

  std::string render(const std::vector<WorkItem>& items) {
    for (const WorkItem& item : items) add(item);
    return std::move(text_);
  }

 private:
  void addLine(const Location& location, std::string_view label, const std::string& message) {
    const std::string_view path = root_.empty() ? location.path : pathFrom(root_, location.path);
    text_ += concat(placeOf(path, location.position), ": ", label, ": ", printable(message), '\n');
  }

  Location placeOfInclude(IncludeId id) const { return graph_.locationOf(graph_.include(id)); }

  void add(const WorkItem& item) {
    const Include& include = graph_.include(item.include);
    const Location location = placeOfInclude(item.include);
    std::vector<FileId> further = item.ends;
    std::erase(further, include.to);
    addLine(location, nameOf(item.remedy),
            concat(graph_.file(include.to).name,
                   further.empty() ? "" : ", which leads to " + listOf(namesOf(graph_, further)),
                   " [", join(item.rules, ", "), ']'));
    for (const IncludeId id : item.endedBy) {
      addLine(placeOfInclude(id), "note", "the remedy for this include ends it too");
    }
    if (!item.endedBy.empty()) return;
    if (!item.reason.empty()) addLine(location, "note", item.reason);
    addDependents(item);
    if (item.remedy == Remedy::MoveFile) {
      addMove(item);
    } else {
      addEnded(item);
    }
  }

  void addDependents(const WorkItem& item) {
    const Location location = placeOfInclude(item.include);
    const std::size_t count = item.dependents.size();
    const std::size_t shown = count > kMostUsesShown + 1 ? kMostUsesShown : count;
    for (std::size_t index = 0; index < shown; ++index) {
      const Dependent& use = item.dependents[index];
      const bool isOnlyNamed = use.canBeDeclared && use.header.empty();
      addLine(use.location, "note",
              concat(isOnlyNamed ? "only names '" : "uses '", use.symbol, '\'',
                     use.location.path != location.path ? " through it" : "",
                     use.header.empty() ? "" : concat(", which ", use.header, " provides")));
    }
    if (shown < count) {
      addLine(location, "note", concat("and ", count - shown, " more; --format json has them all"));
    }
  }

  /// Each include of one header has the same move, which is described once.
  void addMove(const WorkItem& item) {
    if (std::exchange(lastMoved_, item.moved.front()) == item.moved.front()) return;
    const std::span<const FileId> sources = std::span(item.moved).subspan(1);
    addLine({graph_.file(item.moved.front()).path, {1, 1}}, "note",
            concat("this header depends on nothing of its own layer; move it down",
                   sources.empty() ? "" : concat(", with ", listOf(namesOf(graph_, sources)), ','),
                   " to end ", counted(item.endedViolations.size(), "violation")));
    addEnded(item);
  }

  void addEnded(const WorkItem& item) {
    for (const IncludeId id : item.endedViolations) {
      if (id != item.include) addLine(placeOfInclude(id), "note", "that ends this violation");
    }
  }

  const Graph& graph_;
  std::string_view root_;
  std::string text_;
  FileId lastMoved_ = kNone;
};

void writeLineOf(const Graph& graph, IncludeId id, JsonWriter& json) {
  const Include& include = graph.include(id);
  json.text("from", graph.file(include.from).name);
  json.attribute("line", graph.locationOf(include).position.line);
  json.text("to", graph.file(include.to).name);
}

void writeWorkItem(const Graph& graph, const WorkItem& item, JsonWriter& json) {
  const auto writeTexts = [&](const char* key, const std::vector<std::string>& texts) {
    json.attributeArray(key, [&] {
      for (const std::string& text : texts) json.value(validUtf8(text));
    });
  };
  const auto writeLines = [&](const char* key, const std::vector<IncludeId>& ids) {
    if (ids.empty()) return;
    json.attributeArray(key, [&] {
      for (const IncludeId id : ids) json.object([&] { writeLineOf(graph, id, json); });
    });
  };
  writeLineOf(graph, item.include, json);
  json.text("remedy", nameOf(item.remedy));
  writeTexts("symbols", item.symbols());
  writeTexts("rules", item.rules);
  json.attributeArray("uses", [&] {
    for (const Dependent& use : item.dependents) {
      json.object([&] {
        json.text("symbol", use.symbol);
        json.text("file", pathFrom(graph.root, use.location.path));
        json.attribute("line", use.location.position.line);
        if (!use.header.empty()) json.text("header", use.header);
      });
    }
  });
  if (!item.reason.empty()) json.text("reason", item.reason);
  if (item.isLaterHop) json.attribute("later_hop", true);
  if (!item.moved.empty()) writeTexts("move", namesOf(graph, item.moved));
  writeLines("ends", item.endedViolations);
  writeLines("ended_by", item.endedBy);
}

}  // namespace

std::string renderWorkListAsText(const Graph& graph, const std::vector<WorkItem>& items,
                                 std::string_view root) {
  return WorkListText(graph, root).render(items);
}

std::string renderWorkListAsJson(const Graph& graph, const std::vector<WorkItem>& items) {
  return JsonWriter::document([&](JsonWriter& json) {
    json.object([&] {
      json.attribute("version", 1);
      json.attributeArray("includes", [&] {
        for (const WorkItem& item : items) json.object([&] { writeWorkItem(graph, item, json); });
      });
    });
  });
}

}  // namespace layerlint::explore
