// Gives the page its data. page/data.js describes the shape.
#include <algorithm>
#include <initializer_list>
#include <map>

#include "diff/walk.h"
#include "explore/command_sets.h"
#include "explore/page.h"
#include "explore/page_text.h"
#include "report/json_writer.h"
#include "support/installation.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// The numbers of EVIDENCE in page/data.js.
int evidenceOf(const Include& include) {
  if (include.seenByCompiler()) return include.seenByDoxygen ? 0 : 1;
  if (include.status == EdgeStatus::Inferred) return include.seenByDoxygen ? 2 : 3;
  return include.status == EdgeStatus::Inactive ? 4 : 5;
}

/// The first flag is the lowest bit.
std::uint64_t bitsOf(std::initializer_list<bool> flags) {
  std::uint64_t bits = 0;
  for (unsigned bit = 0; const bool flag : flags) bits |= static_cast<std::uint64_t>(flag) << bit++;
  return bits;
}

/// By FileId, its bytes in all translation units; they add up to Costs::bytes. What only outside
/// headers lead to counts for the one that the project names, since nobody knows <bits/move.h>.
std::vector<std::uint64_t> sharesOfBytes(const Graph& graph) {
  std::vector<std::uint64_t> shares(graph.files().size());
  const auto sizeOf = [&](FileId id) -> std::uint64_t {
    return graph.file(id).text ? graph.file(id).text->size : 0;
  };
  const auto isOutside = [&](FileId id) { return !graph.file(id).isProject(); };
  diff::Walk walk(graph);
  for (const auto& [source, commands] : commandsBySource(graph, costsAreEstimates(graph))) {
    for (const CommandId command : commands) {
      walk.through(source, command);
      for (const FileId file : walk.files()) shares[file] += isOutside(file) ? 0 : sizeOf(file);
      walk.forEachNewFile(isOutside, [&](FileId file, IncludeId entry) {
        shares[entry == kNone ? file : graph.include(entry).to] += sizeOf(file);
      });
    }
  }
  return shares;
}

std::vector<Cost> costsById(const std::vector<Cost>& costs, std::size_t size) {
  std::vector<Cost> all(size);
  for (const Cost& cost : costs) all[cost.id] = cost;
  return all;
}

/// Files and includes keep their ids, which index the page's tables.
class DataWriter {
 public:
  DataWriter(const Page& page, llvm::raw_ostream& stream)
      : page_(page), graph_(page.graph), json_(stream), commandSets_(commandSetsOf(graph_)) {}

  void write() {
    json_.object([&] {
      text("project", fileName(graph_.root));
      text("version", version());
      json_.attribute("hasRules", !page_.report.rulesFile.empty());
      json_.attribute("hasDoxygen", graph_.doxygen != nullptr);
      text("by", page_.by);
      json_.attribute("depth", page_.depth);
      texts("focus", page_.focus);
      json_.attributeObject("coverage", [&] { writeCoverage(page_.report.coverage); });
      json_.attributeObject("costs", [&] {
        json_.attribute("sources", page_.costs.sources);
        json_.attribute("bytes", page_.costs.bytes);
        json_.attribute("areEstimates", costsAreEstimates(graph_));
      });
      writeFiles();
      writeIncludes();
      writeCommands();
      objects("layers", page_.layers, [&](const PageLayer& layer) {
        text("name", layer.name);
        json_.attribute("isFromPack", layer.isFromPack);
        numbers("files", layer.files);
      });
      objects("findings", page_.report.findings, [&](const Finding& one) { writeFinding(one); });
      objects("remedies", page_.remedies, [&](const PageRemedy& remedy) {
        json_.attribute("include", remedy.include);
        text("name", remedy.name);
        text("title", remedy.title);
        writeNotes(graph_, remedy.notes);
      });
      texts("indexNotices", page_.indexNotices);
      if (page_.changes) json_.attributeObject("changes", [&] { writeChanges(*page_.changes); });
    });
  }

 private:
  /// The page is passed around, so it must not tell where the project or its rules lay.
  std::string shown(std::string_view original) const {
    std::string text = validUtf8(printable(original));
    for (const std::string_view folder :
         {std::string_view(graph_.root), parentPath(page_.report.rulesFile)}) {
      if (folder.size() < 2) continue;
      for (std::size_t at = 0; (at = text.find(folder, at)) != npos; ++at) {
        const bool startsPath = at == 0 || std::string_view(" '\"(<").find(text[at - 1]) != npos;
        if (startsPath && text[at + folder.size()] == '/') text.erase(at, folder.size() + 1);
      }
    }
    return text;
  }

  void text(llvm::StringRef key, std::string_view value) { json_.attribute(key, shown(value)); }

  void texts(llvm::StringRef key, const std::vector<std::string>& values) {
    json_.attributeArray(key, [&] {
      for (const std::string& value : values) json_.value(shown(value));
    });
  }

  void numbers(llvm::StringRef key, const std::vector<std::uint32_t>& values) {
    json_.attributeArray(key, [&] {
      for (const std::uint32_t value : values) json_.value(value);
    });
  }

  /// Tables are flat arrays of numbers, which are small and quick to parse.
  void row(std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values) json_.value(value);
  }

  void objects(llvm::StringRef key, const auto& items, const auto& writeAttributes) {
    json_.attributeArray(key, [&] {
      for (const auto& item : items) json_.object([&] { writeAttributes(item); });
    });
  }

  void place(const Graph& graph, const Location& location) {
    const FileId file = location.path.empty() ? kNone : graph.findPath(location.path);
    const std::string_view path = page_.report.pathOf(location);
    if (file != kNone) {
      text("path", graph.file(file).name);
    } else {
      text("path", path.starts_with('/') ? fileName(path) : path);
    }
    json_.attribute("line", location.position.line);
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

  void writeFiles() {
    const std::vector<Cost> costs = costsById(page_.costs.headers, graph_.files().size());
    const std::vector<std::uint64_t> shares = sharesOfBytes(graph_);
    std::vector<std::string> boxes;
    std::map<std::string_view, std::size_t> boxNumbers;
    json_.attributeArray("names", [&] {
      for (const File& file : graph_.files()) json_.value(shown(file.name));
    });
    json_.attributeArray("files", [&] {
      for (FileId id = 0; id < graph_.files().size(); ++id) {
        const File& file = graph_.file(id);
        const auto [box, isNew] = boxNumbers.try_emplace(page_.innermostLayers[id], boxes.size());
        if (isNew) boxes.push_back(page_.innermostLayers[id]);
        const bool isAdded = page_.changes && page_.changes->graphs.after.otherFile[id] == kNone;
        row({bitsOf({file.isProject(), file.kind == FileKind::Missing, file.isRead(),
                     page_.scene.files[id], page_.ranked[id], isAdded}),
             box->second, file.text ? file.text->size : 0, costs[id].sources, costs[id].bytes,
             shares[id], commandSets_.nearest[id]});
      }
    });
    texts("innermostLayers", boxes);
  }

  void writeIncludes() {
    const std::vector<Cost> costs = costsById(page_.costs.includes, graph_.includes().size());
    std::vector<IncludeId> conditional;
    json_.attributeArray("includes", [&] {
      for (IncludeId id = 0; id < graph_.includes().size(); ++id) {
        const Include& include = graph_.include(id);
        const IncludeLine* line = graph_.lineOf(include);
        const bool isOwn = graph_.file(include.from).isProject();
        row({include.from, include.to, line != nullptr ? line->position.line : 1,
             static_cast<std::uint64_t>(evidenceOf(include)),
             bitsOf({include.status == EdgeStatus::Refuted, include.isImport(),
                     include.importsModule(), std::ranges::binary_search(page_.scene.includes, id),
                     isOwn && page_.changes && page_.changes->graphs.after.isNew(id),
                     std::ranges::binary_search(page_.removable, id)}),
             costs[id].sources, costs[id].bytes});
        if (isOwn && !include.isTakenByEveryReader() && !graph_.conditionOf(include).empty()) {
          conditional.push_back(id);
        }
      }
    });
    objects("conditions", conditional, [&](IncludeId id) {
      json_.attribute("include", id);
      text("text", graph_.conditionOf(graph_.include(id)));
    });
  }

  void writeCommands() {
    objects("commands", graph_.commands, [&](const Command& command) {
      std::vector<FileId> roots = command.forcedIncludes;
      if (command.source != kNone) roots.push_back(command.source);
      numbers("roots", roots);
      json_.attribute("configuration", command.configuration);
    });
    texts("commandSets", commandSets_.sets);
    json_.attributeArray("varying", [&] {
      for (const auto& [id, would, could] : commandSets_.varying) row({id, would, could});
    });
  }

  void writeNotes(const Graph& graph, const std::vector<Note>& notes) {
    objects("notes", notes, [&](const Note& note) {
      text("kind", note.kindName());
      place(graph, note.kind == Note::Kind::Reason ? Location() : note.location);
      text("message", note.message);
    });
  }

  /// What a finding of the branch and one of the base have alike.
  void writeWords(const Graph& graph, const Finding& finding) {
    text("rule", finding.rule);
    text("severity", isShown(finding) ? severityName(finding) : "known");
    place(graph, finding.location);
    text("message", finding.message);
    text("includes", finding.identity.object);
    json_.attribute("isImport", std::ranges::any_of(
                                    includesMeantBy(graph, finding, finding.location),
                                    [&](IncludeId id) { return graph.include(id).isImport(); }));
    text("justification", finding.suppression == SuppressionKind::Baseline ? "in the baseline"
                                                                           : finding.justification);
    writeNotes(graph, finding.notes);
  }

  /// The comparison moves a finding to the include that causes it, which is a hop of its chain.
  bool isNew(const Finding& finding) const {
    if (!page_.changes || !isShown(finding)) return false;
    return std::ranges::any_of(page_.changes->findings.added, [&](const auto& added) {
      const Location& cause = added.finding.location;
      return added.finding.rule == finding.rule &&
             (cause == finding.location ||
              (std::ranges::count(finding.notes, cause, &Note::location) != 0 &&
               std::ranges::binary_search(added.files, finding.identity.subject)));
    });
  }

  void writeFinding(const Finding& finding) {
    writeWords(graph_, finding);
    json_.attribute("isGap", finding.isGap);
    json_.attribute("isNew", isNew(finding));
    json_.attribute("marksEdges", isAboutDependencies(finding));
    numbers("lines", includesMeantBy(graph_, finding, finding.location));
    numbers("hops", laterHopsOf(graph_, finding));
  }

  void writeChanges(const PageChanges& changes) {
    const diff::Side& base = changes.graphs.before;
    text("base", changes.base);
    text("commit", changes.commit);
    json_.attribute("bytesBefore", changes.bytes.before);
    json_.attribute("bytesAfter", changes.bytes.after);
    objects("added", changes.findings.added,
            [&](const diff::ChangedFinding& added) { writeWords(graph_, added.finding); });
    objects("fixed", changes.findings.fixed,
            [&](const diff::ChangedFinding& fixed) { writeWords(base.graph, fixed.finding); });
    const auto writeEnd = [&](llvm::StringRef key, FileId id) {
      const FileId now = base.otherFile[id];
      json_.attributeObject(key, [&] {
        text("name", now == kNone ? base.graph.file(id).name : graph_.file(now).name);
        text("layer", changes.baseLayers[id]);
        json_.attribute("isProject", base.graph.file(id).isProject());
      });
    };
    std::vector<IncludeId> removed;
    for (IncludeId id = 0; id < base.graph.includes().size(); ++id) {
      if (base.graph.file(base.graph.include(id).from).isProject() && base.isAdded(id)) {
        removed.push_back(id);
      }
    }
    objects("removed", removed, [&](IncludeId id) {
      const Include& include = base.graph.include(id);
      writeEnd("from", include.from);
      writeEnd("to", include.to);
      json_.attribute("line", base.graph.locationOf(include).position.line);
      json_.attribute("isImport", include.isImport());
    });
  }

  const Page& page_;
  const Graph& graph_;
  llvm::json::OStream json_;
  CommandSets commandSets_;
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
