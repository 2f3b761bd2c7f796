#include "config/parts.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <optional>

#include "config/check_reader.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Lists no more folders than a glob needs, since parts are looked for on every run.
class PartFinder {
 public:
  PartFinder(const std::string& root, const SetTerm& term, Words& names)
      : root_(root), glob_(term.glob), text_(term.text), names_(names) {
    std::ranges::replace(text_, '\\', '/');
    segments_ = split(text_, '/');
    std::erase_if(segments_, [](std::string_view name) { return name.empty() || name == "."; });
  }

  void visit(const std::string& name, std::size_t depth) {
    if (depth == segments_.size()) return addIfPart(name);
    const std::string_view segment = segments_[depth];
    if (segment.find_first_of("*?{") == npos) return visit(joinPath(name, segment), depth + 1);
    // Alternatives may span folders, as in {a/b,c}.
    if (segment.find("**") != npos || segment.find('{') != npos) return visitAll(name);
    const Glob glob(segment);
    for (const FolderEntry& entry : entriesOf(name)) {
      if (glob.matches(entry.name)) visit(joinPath(name, entry.name), depth + 1);
    }
  }

 private:
  void addIfPart(const std::string& name) {
    if (glob_.matches(name) && isRegularFile(joinPath(root_, name))) names_.push_back(name);
  }

  void visitAll(const std::string& folder) {
    for (const FolderEntry& entry : entriesOf(folder)) {
      const std::string name = joinPath(folder, entry.name);
      entry.type == FileType::Folder ? visitAll(name) : addIfPart(name);
    }
  }

  /// A wildcard matches no hidden folder, and nothing in a build folder.
  std::vector<FolderEntry> entriesOf(const std::string& folder) const {
    const std::string path = joinPath(root_, folder);
    std::optional<std::vector<FolderEntry>> entries = listFolder(path);
    if (!entries && errno == EACCES) {
      throw Error(concat("cannot look for parts in '", path, "': ", std::strerror(errno),
                         "; mend that, or narrow the glob in 'parts'"));
    }
    if (!entries || (!folder.empty() && std::ranges::binary_search(*entries, "CMakeCache.txt", {},
                                                                   &FolderEntry::name))) {
      return {};
    }
    std::erase_if(*entries, [](const FolderEntry& entry) {
      return entry.type == FileType::Folder && entry.name.starts_with('.');
    });
    return std::move(*entries);
  }

  const std::string& root_;
  const Glob& glob_;
  std::string text_;
  std::vector<std::string_view> segments_;
  Words& names_;
};

}  // namespace

std::vector<std::string> findParts(const SetExpression& globs, const std::string& root,
                                   const Overlays& overlays, LoadState& state) {
  Words names;
  for (const SetTerm& term : globs.terms) {
    if (term.negated || term.kind != SetTerm::Kind::Path) continue;
    const std::size_t before = names.size();
    PartFinder(root, term, names).visit({}, 0);
    for (const auto& [path, text] : overlays) {
      const std::string_view name = pathFrom(root, path);
      if (name != path && term.glob.matches(name) && !isRegularFile(path) &&
          (name.ends_with(".yaml") || name.ends_with(".yml"))) {
        names.emplace_back(name);
      }
    }
    if (names.size() != before || globs.optional) continue;
    state.problems.push_back(
        {term.location, concat('\'', term.text, "' matches no rules file; globs start at ", root,
                               ": correct it, or write {files: ..., optional: true}")});
  }
  sortUnique(names);
  std::erase_if(names, [&](const std::string& name) {
    return !namesPart(globs, name) || overlays.typeOf(joinPath(root, name)) == FileType::Absent;
  });
  return names;
}

bool namesPart(const SetExpression& globs, std::string_view name) {
  bool isNamed = false;
  for (const SetTerm& term : globs.terms) {
    if (!term.glob.matches(name)) continue;
    if (term.negated) return false;
    isNamed = true;
  }
  return isNamed;
}

SetTerm parsePartTerm(std::string_view text, std::string_view folder, const Location& location) {
  std::string glob(trim(text));
  const bool negated = glob.starts_with('!');
  if (negated) glob = trim(std::string_view(glob).substr(1));
  std::ranges::replace(glob, '\\', '/');
  const auto startsWith = [&](std::string_view name) {
    return glob == name || glob.starts_with(concat(name, '/'));
  };
  if (glob.starts_with('/')) {
    glob.erase(0, 1);
    folder = {};
  } else if (!startsWith("..")) {
    SetTerm term = parseSetTerm(text, location);
    if (term.kind != SetTerm::Kind::Path) return term;
  }
  while (startsWith(".") || (startsWith("..") && !folder.empty())) {
    if (startsWith("..")) folder = parentPath(folder);
    glob.erase(0, std::min(glob.find('/'), glob.size() - 1) + 1);
  }
  // Globs have no escape.
  std::string start(folder);
  std::ranges::replace_if(
      start, [](char letter) { return std::string_view("*?{}\\:<!").find(letter) != npos; }, '?');
  // A bare word would name a layer.
  if (start.empty() && glob.find_first_of("/*.?{") == npos) start = ".";
  return parseSetTerm(concat(negated ? "!" : "", start, start.empty() ? "" : "/", glob), location);
}

void readPartChecks(ValueReader& reader, const YamlNode& node, Rules& rules) {
  Words names;
  for (const BuiltinCheck& check : builtinChecks()) names.emplace_back(check.name);
  if (!reader.hasKeys(node, "'checks'", {}, names)) return;
  for (std::size_t entry = 0; entry < node.keys.size(); ++entry) {
    const std::string& name = node.keys[entry].text;
    const YamlNode& value = node.items[entry];
    if (findBuiltinCheck(name) == nullptr) continue;
    if (value.isMap()) {
      reader.reportError(value, concat("a part can only give a check a severity, for its own "
                                       "folder; write '",
                                       name, ": error'"));
      continue;
    }
    const Severity severity = reader.severity(value);
    const Severity before = rules.severityOf(name);
    CheckSetting& setting = rules.checks[name];
    if (setting.scopes.empty()) setting.scopes.push_back({before, setting.files});
    const CheckSetting::Scope& top = setting.scopes.front();
    if (severity == Severity::Off || (severity < top.severity && !top.files)) {
      reader.reportError(value, concat("a part cannot lower or turn off the check '", name,
                                       "'; do that in ", fileName(rules.path)));
      continue;
    }
    const SetExpression folder = {
        .terms = {parsePartTerm("**", *reader.partFolder(), reader.locate(value))},
        .optional = true,
        .location = reader.locate(value)};
    if (before == Severity::Off) {
      setting.files = folder;
    } else if (setting.files) {
      std::vector<SetTerm>& terms = setting.files->terms;
      // Removals alone mean every other file, and would no longer.
      if (std::ranges::all_of(terms, &SetTerm::negated)) {
        terms.insert(terms.begin(), parseSetTerm("**", setting.files->location));
      }
      terms.push_back(folder.terms.front());
    }
    setting.severity = std::max(before, severity);
    setting.scopes.push_back({severity, folder});
    requireKeys(reader, name, value, setting);
  }
}

}  // namespace layerlint
