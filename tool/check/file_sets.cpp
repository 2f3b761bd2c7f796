#include "check/file_sets.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "config/parts.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"
#include "targets/target_set.h"

namespace layerlint {
namespace {

/// Whether the members of `sorted` have the file.
bool hasFile(const std::vector<FileSet::Member>& sorted, FileId file) {
  return std::ranges::binary_search(sorted, file, {}, &FileSet::Member::file);
}

/// The terms in the order in which they apply: removals that come before any file apply last.
std::vector<const SetTerm*> inOrder(const std::vector<SetTerm>& terms) {
  std::vector<const SetTerm*> order;
  order.reserve(terms.size());
  for (const SetTerm& term : terms) order.push_back(&term);
  std::ranges::rotate(order, std::ranges::find(order, false, &SetTerm::negated));
  return order;
}

void index(FileSet& set) {
  sortUnique(set.members);
  for (const auto& [file, name] : set.members) {
    if (set.files.empty() || set.files.back() != file) set.files.push_back(file);
    if (!set.capture.empty()) (name.empty() ? set.unnamed : set.named[name]).push_back(file);
  }
  if (set.capture.empty()) set.unnamed = set.files;
}

/// Whether a line asks for a project file as it would for an installed library's header.
bool isSpeltLikeLibrary(const IncludeLine& line, const File& includer, const File& header,
                        bool excluded) {
  if (line.form != IncludeLine::Form::Quoted) return line.form == IncludeLine::Form::Angled;
  return (excluded || line.spelling.find('/') != std::string::npos) &&
         joinPath(parentPath(includer.path), line.spelling) != header.path;
}

/// See FileSets::wouldName. `name` is from the root, or absolute if it lies outside.
bool wouldMatch(const Glob& glob, std::string_view name, bool surely) {
  if (name.starts_with('/')) return glob.startsWithWildcard() && glob.matches(name.substr(1));
  if (!name.empty() && !name.ends_with('/')) return glob.matches(name);
  if (!surely) return name.starts_with(glob.prefix()) || glob.prefix().starts_with(name);
  // Only wildcards match names like these.
  return glob.matches(concat(name, '\1')) && glob.matches(concat(name, "\2\2/\2\2/\2\2"));
}

bool liesInPart(const Location& location, const Rules& rules, const std::string& root) {
  return location.path != rules.path && namesPart(rules.parts, pathFrom(root, location.path));
}

}  // namespace

bool FileSet::contains(FileId file) const {
  return std::ranges::binary_search(files, file);
}

std::vector<FileId> FileSet::filesFor(std::string_view name) const {
  const auto found = named.find(name);
  if (found == named.end()) return unnamed;
  std::vector<FileId> all;
  std::ranges::set_union(found->second, unnamed, std::back_inserter(all));
  return all;
}

std::string FileSet::describe(std::string_view name) const {
  return name.empty() ? concat('\'', label, '\'') : concat('\'', label, "' (", name, ')');
}

std::string FileSet::describeAt(FileId file) const {
  const auto found = std::ranges::lower_bound(members, file, {}, &Member::file);
  const std::string_view name = found != members.end() && found->file == file ? found->name : "";
  for (const auto& [term, own] : listed) {
    if (hasFile(*own, file)) return FileSet{.label = term}.describe(name);
  }
  return describe(name);
}

FileSets::FileSets(const Graph& graph, const Rules& rules, const Targets& targets)
    : graph_(graph), rules_(rules), targets_(targets), excluded_(graph.files().size()) {
  for (FileId id = 0; id < graph.files().size(); ++id) {
    if (graph.file(id).isProject()) paths_.push_back({graph.file(id).name, id});
    for (const std::string& copy : graph.file(id).copies) {
      // A copy that has a spelling lies outside the project, where no path glob matches.
      if (graph.file(id).spellings.empty()) copies_.push_back({pathFrom(graph.root, copy), id});
    }
  }
  sortUnique(copies_);
  sortUnique(paths_);
  // What is excluded may well be absent: a submodule that is not checked out, a build folder.
  for (const FileId file : evaluate(rules.exclude, false).files) excluded_[file] = true;
  hasSpellings_ = false;
}

const FileSet& FileSets::of(const SetExpression& expression) {
  if (const auto known = sets_.find(&expression); known != sets_.end()) return known->second;
  const std::vector<SetTerm>& terms = expression.terms;
  const bool isOneLayer = terms.size() == 1 && terms[0].kind == SetTerm::Kind::Layer;
  if (const Layer* layer = isOneLayer ? rules_.findLayer(terms[0].text) : nullptr;
      layer != nullptr && !terms[0].negated && !expression.optional) {
    return of(layer->files);
  }
  FileSet set = evaluate(expression, true);
  for (const Layer& layer : rules_.layers) {
    if (&layer.files != &expression) continue;
    set.label = layer.name;
    set.listed.clear();
  }
  return sets_.emplace(&expression, std::move(set)).first->second;
}

FileSet FileSets::evaluate(const SetExpression& expression, bool mustMatch) {
  FileSet set = {.label = expression.label(), .mayBeEmpty = expression.optional};
  const std::vector<const SetTerm*> terms = inOrder(expression.terms);
  if (!terms.empty() && terms.front()->negated) {
    for (const Name& path : paths_) set.members.push_back({path.file});
  }
  std::vector<const SetTerm*> unmatched;
  const std::size_t problemsBefore = problems_.size();
  for (const SetTerm* term : terms) {
    FileSet ignored;
    const Members& members = membersOf(*term, term->negated ? ignored : set);
    if (members.empty() && term->kind == SetTerm::Kind::Path) {
      // A glob that matches only copies adds their originals. Negated, or in `exclude`, it leaves
      // the originals alone.
      const Members originals = matchIn(copies_, term->glob);
      if (originals.empty()) unmatched.push_back(term);
      if (!term->negated && &expression != &rules_.exclude) {
        set.members.insert(set.members.end(), originals.begin(), originals.end());
      }
    }
    if (term->negated) {
      std::erase_if(set.members, [&](const auto& member) { return hasFile(members, member.file); });
    } else {
      set.members.insert(set.members.end(), members.begin(), members.end());
      if (term->kind == SetTerm::Kind::Layer || term->kind == SetTerm::Kind::Target) {
        set.listed.emplace_back(term->text, &members);
      }
    }
  }
  index(set);
  if (set.files.empty() && mustMatch && !set.mayBeEmpty && !terms.empty()) {
    if (problems_.size() == problemsBefore) {
      reportNoMatch(expression,
                    unmatched.empty() || unmatched[0]->negated ? nullptr : unmatched[0]);
    }
    set.mayBeEmpty = true;  // Sets that use this one need not report the error again.
  } else if (!expression.optional) {
    for (const SetTerm* term : unmatched) {
      const auto isNamed = [&](const Diagnostic& gap) {
        return wouldMatch(term->glob, pathFrom(graph_.root, gap.location.path), true);
      };
      if (isInPack(term->location) || std::ranges::any_of(graph_.gaps, isNamed)) continue;
      const auto& [path, position, length] = term->location;
      notices_.push_back(concat(pathFrom(graph_.root, path), ':', position.line, ':',
                                position.column, ": '", term->text, "' matches no file",
                                hintFor(*term)));
    }
  }
  return set;
}

const FileSets::Members& FileSets::membersOf(const SetTerm& term, FileSet& set) {
  if (const Layer* layer =
          term.kind == SetTerm::Kind::Layer ? rules_.findLayer(term.text) : nullptr) {
    const FileSet& part = of(layer->files);
    if (set.capture.empty()) set.capture = part.capture;
    set.mayBeEmpty |= part.mayBeEmpty && part.files.empty();
    set.hasSpellings |= part.hasSpellings;
    set.hasTargets |= part.hasTargets;
    return part.members;
  }
  if (set.capture.empty()) set.capture = term.glob.capture();
  const bool mayBeOutside =
      term.kind == SetTerm::Kind::Spelling || term.kind == SetTerm::Kind::Module;
  set.mayBeEmpty |= mayBeOutside;
  set.hasSpellings |= mayBeOutside;
  set.hasTargets |= term.kind == SetTerm::Kind::Target;
  const auto [entry, isNew] = matches_.try_emplace(term.text);
  if (isNew)
    entry->second = term.kind == SetTerm::Kind::Target ? membersOfTarget(term) : match(term);
  return entry->second;
}

FileSets::Members FileSets::matchIn(const std::vector<Name>& names, const Glob& glob) {
  Members members;
  for (auto name = std::ranges::lower_bound(names, glob.prefix(), {}, &Name::text);
       name != names.end() && name->text.starts_with(glob.prefix()); ++name) {
    if (glob.capture().empty()) {
      if (glob.matches(name->text)) members.push_back({name->file});
      continue;
    }
    for (const std::string_view captured : glob.namesIn(name->text)) {
      members.push_back({name->file, captured});
    }
  }
  return members;
}

FileSets::Members FileSets::match(const SetTerm& term) {
  if (term.kind == SetTerm::Kind::Module) return membersOfModule(term);
  const bool isSpelling = term.kind == SetTerm::Kind::Spelling;
  Members members = matchIn(isSpelling ? spellings(false) : paths_, term.glob);
  // `<**>` and `<*.h>` name no library, and must not take in the project's own headers.
  if (isSpelling && !term.glob.startsWithWildcard()) {
    std::ranges::copy(matchIn(spellings(true), term.glob), std::back_inserter(members));
  }
  sortUnique(members);
  return members;
}

FileSets::Members FileSets::membersOfTarget(const SetTerm& term) {
  Members members;
  if (const TargetId target = targets_.find(term.targetName()); target != kNone) {
    for (const FileId file : ownership().filesOf(target)) members.push_back({file});
  } else if (targets_.all().empty()) {
    addProblem(term.location,
               concat('\'', term.text, "' needs CMake's targets, and no build folder describes ",
                      "them; layerlint_add_target provides them: call it and configure again"));
  } else {
    reportUnknownTarget(term.targetName(), term.location);
  }
  return members;
}

void FileSets::reportUnknownTarget(std::string_view name, const Location& location) {
  // An alias, such as absl::strings, mostly ends in the target's own name.
  const std::size_t scope = name.rfind("::");
  const std::string_view last = scope == std::string_view::npos ? name : name.substr(scope + 2);
  const std::string nearest =
      targets_.find(last) != kNone ? std::string(last) : nearestSpelling(last, targets_.names());
  addProblem(location, concat("unknown target '", name, "'; ",
                              nearest.empty() ? "name one that this build defines"
                                              : concat("did you mean '", nearest, "'?")));
}

const Ownership& FileSets::ownership() {
  if (ownership_) return *ownership_;
  DeclaredOwners declared;
  for (const auto& [name, files, location] : rules_.owners) {
    if (targets_.all().empty()) break;
    const TargetId target = targets_.find(name);
    if (target == kNone && !files.optional) reportUnknownTarget(name, location);
    for (const FileId file : of(files).files) {
      std::vector<TargetId>& owners = declared[file];
      if (target != kNone) addTarget(owners, target);
    }
  }
  return ownership_.emplace(targets_, graph_, declared);
}

const SetTerm* FileSets::termNaming(const SetExpression& expression, FileId file) {
  FileSet ignored;
  const auto last =
      std::find_if(expression.terms.rbegin(), expression.terms.rend(), [&](const SetTerm& term) {
        return !term.negated && hasFile(membersOf(term, ignored), file);
      });
  return last != expression.terms.rend() ? &*last : nullptr;
}

FileSets::Members FileSets::membersOfModule(const SetTerm& term) {
  const std::string_view pattern = trim(std::string_view(term.text).substr(kModulePrefix.size()));
  const bool namesPartition = pattern.find(':') != npos;
  std::vector<Name> names;
  for (FileId id = 0; id < graph_.files().size(); ++id) {
    for (const ModuleUnit& unit : graph_.file(id).modules) {
      names.push_back({namesPartition ? std::string_view(unit.name) : unit.moduleName(), id});
    }
  }
  sortUnique(names);
  Members members = matchIn(names, term.glob);
  sortUnique(members);
  if (!members.empty() || term.location.path.empty() || isInPack(term.location) ||
      isStandardModule(pattern)) {
    return members;
  }
  // The name may be that of an outside module that nothing imports, unless it is nearly another's.
  std::vector<std::string> known;
  for (const Name& name : names) {
    if (graph_.file(name.file).isProject()) known.emplace_back(name.text);
  }
  if (const std::string nearest = nearestSpelling(pattern, known); !nearest.empty()) {
    const auto& [path, position, length] = term.location;
    notices_.push_back(concat(pathFrom(graph_.root, path), ':', position.line, ':', position.column,
                              ": '", term.text, "' matches no module; did you mean '",
                              kModulePrefix, nearest, "'?"));
  }
  return members;
}

const std::vector<FileSets::Name>& FileSets::spellings(bool vendored) {
  if (!hasSpellings_) {
    hasSpellings_ = true;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      for (const std::string& text : graph_.file(id).spellings) {
        (graph_.file(id).isProject() ? vendoredSpellings_ : outsideSpellings_)
            .push_back({text, id});
      }
    }
    std::vector<std::string_view> lastSpelling(graph_.files().size());
    for (const Include& include : graph_.includes()) {
      const IncludeLine* line = graph_.lineOf(include);
      if (line == nullptr || line->spelling == lastSpelling[include.to]) continue;
      const File& header = graph_.file(include.to);
      if (header.isProject() && include.status != EdgeStatus::Refuted &&
          isSpeltLikeLibrary(*line, graph_.file(include.from), header, excluded_[include.to])) {
        lastSpelling[include.to] = line->spelling;
        vendoredSpellings_.push_back({line->spelling, include.to});
      }
    }
    sortUnique(outsideSpellings_);
    sortUnique(vendoredSpellings_);
  }
  return vendored ? vendoredSpellings_ : outsideSpellings_;
}

void FileSets::reportNoMatch(const SetExpression& expression, const SetTerm* unmatched) {
  const auto layer = std::ranges::find_if(
      rules_.layers, [&](const Layer& candidate) { return &candidate.files == &expression; });
  const bool isLayer = layer != rules_.layers.end();
  std::string remedy = unmatched != nullptr ? hintFor(*unmatched) : "";
  if (isLayer && layer->inherited) {
    remedy = concat("; name the layer '", layer->name, "' again in ", fileName(rules_.path),
                    ", with this project's folders");
  } else if (remedy.empty()) {
    const bool isInPart = liesInPart(expression.location, rules_, graph_.root);
    remedy =
        concat("; globs start at ", isInPart ? "this part's folder, or with a leading / at " : "",
               graph_.root, ": correct it, or write {files: ..., optional: true}");
  }
  const std::string what = isLayer
                               ? concat("the layer '", layer->name, "' (", expression.label(), ')')
                               : concat('\'', expression.label(), '\'');
  addProblem(expression.location, concat(what, " matches no file", remedy));
}

std::string FileSets::hintFor(const SetTerm& term) const {
  // In a part, only a slash makes a glob start at the root.
  const bool isInPart = liesInPart(term.location, rules_, graph_.root);
  const auto suggest = [&](std::string_view text) {
    return concat("; did you mean '", isInPart ? "/" : "", text, "'?");
  };
  std::string text = term.text.starts_with("./") ? term.text.substr(2) : term.text;
  std::ranges::replace(text, '\\', '/');
  // The first folder or file that is written out and does not exist.
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('/', start), text.size());
    const std::string folder = text.substr(0, start);
    const std::string word = text.substr(start, end - start);
    if (word.find_first_of("*?{") != std::string::npos) break;
    std::vector<std::string> entries;
    for (auto path = std::ranges::lower_bound(paths_, folder, {}, &Name::text);
         path != paths_.end() && path->text.starts_with(folder); ++path) {
      const std::string_view entry = path->text.substr(start, path->text.find('/', start) - start);
      if (entries.empty() || entries.back() != entry) entries.emplace_back(entry);
    }
    if (std::ranges::find(entries, word) == entries.end()) {
      const std::string nearest = nearestSpelling(word, entries);
      if (!nearest.empty()) return suggest(concat(folder, nearest, text.substr(end)));
      break;
    }
    start = end + 1;
  }
  if (text.size() + 3 > Glob::kMaxLength) return {};
  const Glob anywhere(concat("**/", text));
  const auto matches = [&](const Name& path) { return anywhere.matches(path.text); };
  return std::ranges::any_of(paths_, matches) ? suggest(concat("**/", text)) : "";
}

bool FileSets::isInPack(const Location& location) const {
  return std::ranges::find(rules_.packs, location.path) != rules_.packs.end();
}

std::vector<FileId> FileSets::filesOf(std::string_view text) {
  SetTerm term = parseSetTerm(text);
  std::vector<std::string> layers;
  const bool isUnknownWord =
      term.kind == SetTerm::Kind::Layer && rules_.findLayer(term.text) == nullptr;
  if (isUnknownWord) {  // On a command line, a bare word may be a folder.
    term.kind = SetTerm::Kind::Path;
    term.glob = Glob(term.text);
    for (const Layer& layer : rules_.layers) layers.push_back(layer.name);
  }
  const std::size_t problemsBefore = problems_.size();
  std::vector<FileId> files = evaluate({.terms = {term}, .optional = true}, false).files;
  if (!files.empty()) return files;
  if (problems_.size() > problemsBefore) throwProblems();
  const std::string nearest = nearestSpelling(term.text, layers);
  std::string hint = term.kind == SetTerm::Kind::Path ? hintFor(term) : "";
  if (term.kind == SetTerm::Kind::Module) hint = "; no file declares or imports such a module";
  if (!nearest.empty()) hint = concat("; did you mean '", nearest, "'?");
  throw Error(concat('\'', text, "' matches no file",
                     hint.empty() ? "; give a layer, a path from the root or a <header>" : hint));
}

std::vector<std::string> FileSets::layersOf(FileId file) {
  std::vector<std::string> names;
  for (const Layer& layer : rules_.layers) {
    const Members& members = of(layer.files).members;
    for (const auto& member : std::ranges::equal_range(members, file, {}, &FileSet::Member::file)) {
      names.push_back(member.name.empty() ? layer.name
                                          : concat(layer.name, " (", member.name, ')'));
    }
  }
  return names;
}

bool FileSets::wouldName(const SetExpression& expression, std::string_view path,
                         Certainty certainty) const {
  const auto names = [&](const SetTerm& term) {
    const bool surely = (certainty == Certainty::Surely) != term.negated;
    if (term.kind == SetTerm::Kind::Path)
      return wouldMatch(term.glob, pathFrom(graph_.root, path), surely);
    const Layer* layer = term.kind == SetTerm::Kind::Layer ? rules_.findLayer(term.text) : nullptr;
    if (layer == nullptr) {
      return !surely && (term.kind == SetTerm::Kind::Target || term.kind == SetTerm::Kind::Module);
    }
    return wouldName(layer->files, path, surely ? Certainty::Surely : Certainty::Perhaps);
  };
  const std::vector<const SetTerm*> terms = inOrder(expression.terms);
  // The last term that matches the path decides.
  const auto last =
      std::find_if(terms.rbegin(), terms.rend(), [&](const SetTerm* term) { return names(*term); });
  return last != terms.rend() ? !(*last)->negated : !terms.empty() && terms.front()->negated;
}

void FileSets::addProblem(Location location, std::string message) {
  problems_.push_back({std::move(location), std::move(message)});
}

void FileSets::throwProblems() {
  sortUnique(problems_);
  if (!problems_.empty()) throw Error(std::exchange(problems_, {}));
}

}  // namespace layerlint
