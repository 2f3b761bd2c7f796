// The format is described in docs/diff.md.
#include "explore/diff_formats.h"
#include "report/formats.h"
#include "report/json_writer.h"

namespace layerlint::explore {
namespace {

class DiffJson {
 public:
  DiffJson(JsonWriter& json, const Report& style) : json_(json), style_(style) {}

  void write(const diff::Diff& diff) {
    json_.attribute("version", 1);
    json_.attributeObject("base", [&] {
      json_.text("name", diff.base);
      json_.text("commit", diff.commit);
    });
    objects("files", diff.files, [&](const diff::FileChange& file) { write(file); });
    objects("settings", diff.settings, [&](const diff::SettingChange& setting) { write(setting); });
    json_.attributeObject("findings", [&] { write(diff.findings); });
    json_.attributeObject("includes", [&] { sides(diff.addedIncludes, diff.removedIncludes); });
    json_.attributeObject("edges", [&] {
      json_.text("between", diff.groups);
      sides(diff.addedEdges, diff.removedEdges);
    });
    json_.attributeObject("cycles", [&] {
      cycles("made", diff.addedEdges);
      cycles("broken", diff.removedEdges);
    });
    json_.attributeObject("bytes", [&] {
      json_.attribute("before", diff.bytes.before);
      json_.attribute("after", diff.bytes.after);
      json_.attribute("estimated", diff.bytes.areEstimates);
      json_.attribute("new_sources", diff.bytes.ofNewCommands);
      json_.attribute("past_limit", diff.growsTooMuch());
      sides(diff.bytes.added, diff.bytes.removed);
    });
    json_.attributeObject("rebuilt", [&] { write(diff.rebuild); });
  }

 private:
  template <typename Item, typename Write>
  void objects(llvm::StringRef key, const std::vector<Item>& items, const Write& writeItem) {
    json_.attributeArray(key, [&] {
      for (const Item& item : items) json_.object([&] { writeItem(item); });
    });
  }

  template <typename Item>
  void sides(const std::vector<Item>& added, const std::vector<Item>& removed) {
    objects("added", added, [&](const Item& item) { write(item); });
    objects("removed", removed, [&](const Item& item) { write(item); });
  }

  void values(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) json_.value(validUtf8(text));
  }

  std::string pathOf(const std::string& path) const { return std::string(style_.pathOf({path})); }

  void write(const diff::FileChange& file) {
    json_.text("file", pathOf(file.path()));
    json_.text("change", file.kindName());
    if (file.isRename()) json_.text("from", pathOf(file.before));
  }

  void write(const diff::SettingChange& setting) {
    write(setting.file);
    json_.text("kind", setting.kindName());
    json_.attributeArray("details", [&] { values(setting.details); });
  }

  void findings(llvm::StringRef key, const std::vector<diff::ChangedFinding>& changes) {
    std::vector<Finding> plain;
    plain.reserve(changes.size());
    for (const diff::ChangedFinding& changed : changes) plain.push_back(changed.finding);
    const std::vector<std::string> fingerprints = fingerprintsOf(plain);
    objects(key, changes, [&](const diff::ChangedFinding& changed) {
      writeFindingAsJson(json_, style_, changed.finding);
      json_.attribute("fingerprint", fingerprints[&changed - changes.data()]);
      if (!changed.files.empty()) json_.attributeArray("files", [&] { values(changed.files); });
    });
  }

  void write(const diff::FindingChanges& changes) {
    findings("new", changes.added);
    findings("fixed", changes.fixed);
    findings("excused", changes.suppressed);
    objects("unchecked", changes.gaps,
            [&](const Finding& gap) { writeFindingAsJson(json_, style_, gap); });
  }

  void write(const diff::IncludeChange& include) {
    json_.text("from", include.from);
    json_.attribute("line", include.location.position.line);
    json_.text("to", include.to);
    json_.attribute("kind", include.kind == EdgeKind::Include ? "include" : "import");
    json_.attribute("inactive", include.inactive);
  }

  void write(const diff::EdgeChange& edge) {
    json_.text("from", edge.from);
    json_.text("to", edge.to);
    json_.attribute("includes", edge.includes);
    json_.attributeObject("first", [&] { write(edge.first); });
  }

  void write(const diff::IncludeBytes& blamed) {
    write(blamed.include);
    json_.attribute("commands", blamed.commands);
    json_.attribute("bytes", blamed.bytes);
  }

  void cycles(llvm::StringRef key, const std::vector<diff::EdgeChange>& edges) {
    json_.attributeArray(key, [&] {
      for (const auto& cycle : diff::cyclesOf(edges)) json_.array([&] { values(cycle); });
    });
  }

  void write(const diff::Rebuild& rebuild) {
    json_.attributeArray("sources", [&] {
      for (const std::string& path : rebuild.sources) json_.value(validUtf8(pathOf(path)));
    });
    json_.attribute("all_sources", rebuild.allSources);
    if (rebuild.targets) json_.attributeArray("targets", [&] { values(*rebuild.targets); });
    if (!rebuild.reason.empty()) json_.text("reason", rebuild.reason);
  }

  JsonWriter& json_;
  const Report& style_;
};

}  // namespace

std::string renderDiffAsJson(const diff::Diff& diff, const Report& style) {
  return JsonWriter::document(
      [&](JsonWriter& json) { json.object([&] { DiffJson(json, style).write(diff); }); });
}

}  // namespace layerlint::explore
