#include "check/includes/providers.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "check/hygiene/headers.h"
#include "check/includes/reached_files.h"
#include "check/includes/standard_headers.h"
#include "graph/header_resolver.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::vector<bool> ownFilesOf(const Graph& graph, const std::vector<bool>& excluded) {
  std::vector<bool> isOwn(graph.files().size());
  for (FileId id = 0; id < isOwn.size(); ++id)
    isOwn[id] = graph.file(id).isProject() && !excluded[id];
  return isOwn;
}

void appendFiles(std::vector<FileId>& files, const std::vector<FileId>& more) {
  files.insert(files.end(), more.begin(), more.end());
}

}  // namespace

Providers::Providers(const Graph& graph, const std::vector<bool>& excluded)
    : graph_(graph),
      index_(*graph.symbols),
      isOwn_(ownFilesOf(graph, excluded)),
      components_(graph),
      libraries_(graph, isOwn_) {}

const std::vector<FileId>& Providers::reachOf(FileId file) {
  const auto [known, isNew] = reach_.try_emplace(file);
  if (isNew) {
    ReachedFiles reached(graph_);
    reached.add(file, [&](IncludeId id) { return isTextual(graph_.include(id)); });
    known->second = reached.files();
    std::ranges::sort(known->second);
  }
  return known->second;
}

bool Providers::reaches(FileId from, FileId to) {
  return std::ranges::binary_search(reachOf(from), to);
}

const std::vector<Need>& Providers::needsOf(FileId file) {
  // In an include cycle, the second visit finds the list empty.
  const auto [known, isNew] = needs_.try_emplace(file);
  std::vector<Need>& result = known->second;
  if (!isNew) return result;
  std::vector<Need> needs;
  for (const Use& use : index_.files[file].uses) addNeeds(file, use, file, needs);
  std::vector<std::pair<const Use*, FileId>> inherited;
  for (const IncludeId id : graph_.file(file).includes) {
    const Include& include = graph_.include(id);
    if (!isTextual(include) || !isActive(include) || !graph_.file(include.to).isProject()) continue;
    needsOf(include.to);
    for (const auto& unmet : unmet_[include.to]) {
      if (std::ranges::count(inherited, unmet) == 0) inherited.push_back(unmet);
    }
  }
  for (const auto& [use, user] : inherited) addNeeds(file, *use, user, needs);
  return result = std::move(needs);
}

void Providers::addNeeds(FileId file, const Use& use, FileId user, std::vector<Need>& needs) {
  if (use.need == Use::Need::Nothing && use.isLinked) return;
  const Symbol& symbol = index_.symbols[use.symbol];
  const auto inReach = [&](std::vector<FileId> files) {
    std::erase_if(files, [&](FileId other) {
      return other == kNone || other == file || !reaches(file, other);
    });
    return files;
  };
  const auto add = [&](std::vector<FileId> declaredIn, const std::vector<FileId>& best,
                       bool isIndirect) {
    Need need = {&use, user, std::move(declaredIn)};
    need.isIndirect = isIndirect || user != file || !use.isNamed;
    if (!addStandardProviders(file, symbol, need)) {
      if (need.declaredIn.empty()) return;
      addProviders(file, best, need);
    }
    if (need.header.exists() && !isAlwaysThere(file, need.header, need.declaredIn))
      need.header = {};
    addMappedProviders(file, symbol, need);
    for (const auto* providers : {&need.best, &need.declaredIn}) {
      for (const FileId provider : *providers) {
        if (providers == &need.best || !best.empty())
          appendFiles(need.other, exportersOf(provider));
      }
    }
    sortUnique(need.best);
    sortUnique(need.other);
    needs.push_back(std::move(need));
  };

  const bool isDeclaredHere = std::ranges::count(symbol.declaredIn, file) != 0;
  const bool isClass = symbol.kind == Symbol::Kind::Class;
  if (isClass && symbol.definedIn == file) return;
  const bool wantsDefinition =
      isClass && use.need == Use::Need::Definition && symbol.definedIn != kNone;
  const std::vector<FileId> declaring = inReach(symbol.declaredIn);
  const std::vector<FileId> defining = inReach({symbol.definedIn});
  const bool isMet = wantsDefinition ? !defining.empty() : isDeclaredHere || !declaring.empty();
  if (!isMet && use.need != Use::Need::Nothing &&
      (use.isNamed || use.need == Use::Need::Definition)) {
    unmet_[file].emplace_back(&use, user);
  }
  if (symbol.kind == Symbol::Kind::Namespace) {
    if (!isDeclaredHere) add(declaring, {}, true);
  } else if (!isClass || use.need == Use::Need::Nothing) {
    add(declaring, declaring, isDeclaredHere);
  } else if (wantsDefinition || !symbol.standardHeaders.empty()) {
    add(defining.empty() && !wantsDefinition ? declaring : defining, defining, false);
  } else {
    // A header that only declares the class is nothing to send a file to.
    if (!isDeclaredHere && (use.isNamed || use.need == Use::Need::Declaration)) {
      add(declaring, defining, defining.empty());
      if (!declaring.empty()) appendFiles(needs.back().other, declaring);
    }
    if (use.need == Use::Need::MaybeDefinition && !defining.empty()) add(defining, defining, true);
  }
}

bool Providers::addStandardProviders(FileId file, const Symbol& symbol, Need& need) {
  std::vector<std::string_view> headers(symbol.standardHeaders.begin(),
                                        symbol.standardHeaders.end());
  if (std::ranges::none_of(symbol.declaredIn,
                           [&](FileId id) { return graph_.file(id).isProject(); })) {
    std::ranges::copy(posixHeadersOf(symbol.name), std::back_inserter(headers));
  }
  if (need.use->need == Use::Need::Definition && symbol.kind != Symbol::Kind::Type) {
    std::erase(headers, "iosfwd");
  }
  if (headers.empty()) return false;
  need.best = libraries_.filesOf(headers.front());
  need.header.spelling =
      libraries_.spellingOf(headers.front(), file, symbol.name.starts_with("std::"));
  need.header.file = resolve(file, need.header.spelling).file;
  for (const std::string_view header : headers) {
    appendFiles(need.other, libraries_.filesOf(header));
    for (const std::string_view includer : standardIncludersOf(header)) {
      appendFiles(need.other, libraries_.filesOf(includer));
    }
  }
  return true;
}

void Providers::addProviders(FileId file, const std::vector<FileId>& declaring, Need& need) {
  const std::string& name = symbolOf(need).name;
  // The insides of the standard library come with many headers, none of which is meant for them.
  const bool isInternal =
      !need.use->isNamed && (name.starts_with("std::") || name.starts_with("__"));
  for (const FileId provider : declaring) {
    need.best.push_back(provider);
    const IwyuPragmas& pragmas = index_.files[provider].pragmas;
    for (const std::string& spelling : pragmas.publicHeaders) {
      const FileId header = resolve(file, spelling).file;
      if (header != kNone) (pragmas.isPrivate ? need.best : need.other).push_back(header);
    }
    if (!isOwn_[provider]) {
      appendFiles(need.best, libraries_.filesOf(libraries_.systemNameOf(provider)));
      if (!isInternal) appendFiles(need.other, libraries_.publicHeadersOf(provider));
    }
    const bool isPublic = !libraries_.systemNameOf(provider).empty();
    if (!need.header.exists() && (!isInternal || isPublic))
      need.header = publicHeaderFor(file, provider);
  }
}

void Providers::addMappedProviders(FileId file, const Symbol& symbol, Need& need) {
  bool isFirst = true;
  for (const auto& [name, spelling] : std::ranges::equal_range(
           index_.mappedSymbols, symbol.name, {}, &std::pair<std::string, std::string>::first)) {
    const Header header = resolve(file, spelling);
    if (std::exchange(isFirst, false)) need.header = header;
    if (header.file != kNone) need.best.push_back(header.file);
  }
}

Header Providers::resolve(FileId file, const std::string& spelling) const {
  const std::string_view name = std::string_view(spelling).substr(1, spelling.size() - 2);
  const FileId beside =
      graph_.findPath(normalPath(joinPath(parentPath(graph_.file(file).path), name)));
  if (spelling.starts_with('"') && beside != kNone) return {beside, spelling};
  for (const HeaderResolver::Match& match : graph_.resolver->findAnywhere(graph_, name)) {
    if (match.file < kNotInGraph) return {match.file, spelling};
  }
  return {graph_.findProjectFile(name), spelling};
}

/// Whether one of the project's files in the reach of `within` includes the header.
bool Providers::isIncludedByOwnFile(FileId header, FileId within) {
  const std::vector<FileId>& reach = reachOf(within);
  return std::ranges::any_of(graph_.file(header).includedBy, [&](IncludeId id) {
    const FileId includer = graph_.include(id).from;
    return isOwn_[includer] && std::ranges::binary_search(reach, includer);
  });
}

/// What the file reaches by no #if of the project. Sorted.
const std::vector<FileId>& Providers::unconditionalReachOf(FileId file) {
  const auto [known, isNew] = unconditionalReach_.try_emplace(file);
  if (!isNew) return known->second;
  ReachedFiles reached(graph_);
  reached.add(file, [&](IncludeId id) {
    const Include& include = graph_.include(id);
    const IncludeLine* line = graph_.lineOf(include);
    if (line == nullptr || !isTextual(include)) return false;
    if (isOwn_[include.from]) return line->branch == kNone;
    // That <memory> brings <pthread.h> here says less than the project's own #if around it.
    return !isPosixHeader(libraries_.systemNameOf(include.to)) ||
           !isIncludedByOwnFile(include.to, file);
  });
  known->second = reached.files();
  std::ranges::sort(known->second);
  return known->second;
}

/// False if the file gets the header only through an #if. Other platforms may then get the name
/// from elsewhere, and lack the header, as Windows lacks <sys/socket.h>.
bool Providers::isAlwaysThere(FileId file, const Header& header,
                              const std::vector<FileId>& declaredIn) {
  const std::string_view spelling = header.spelling;
  const bool isStandard =
      header.file != kNone
          ? !index_.files[header.file].standardName.empty()
          : spelling.starts_with('<') && !isPosixHeader(spelling.substr(1, spelling.size() - 2));
  if (isStandard) return true;
  const std::vector<FileId>& reach = unconditionalReachOf(file);
  const auto isReached = [&](FileId other) { return std::ranges::binary_search(reach, other); };
  return header.file != kNone && reaches(file, header.file)
             ? isReached(header.file)
             : std::ranges::any_of(declaredIn, isReached);
}

Header Providers::standInFor(FileId file, FileId brought) {
  if (configures(brought) || graph_.file(brought).text == nullptr) return {};
  Header header = publicHeaderFor(file, brought);
  // A POSIX header that only the C++ library includes is nothing to write into portable code.
  const bool isAccident = header.file != kNone &&
                          isPosixHeader(libraries_.systemNameOf(header.file)) &&
                          !isIncludedByOwnFile(header.file, file);
  if (isAccident || !isAlwaysThere(file, header, {brought})) return {};
  return header;
}

/// A friend is matched by any spelling that could lead to it.
bool Providers::isPrivateTo(FileId file, FileId header) const {
  const IwyuPragmas& pragmas = index_.files[header].pragmas;
  return pragmas.isPrivate &&
         std::ranges::none_of(pragmas.friends, [&](const std::string& pattern) {
           return llvm::Regex(concat("(^|/)(", pattern, ")$")).match(graph_.file(file).name);
         });
}

Header Providers::publicHeaderFor(FileId file, FileId declaring) {
  const IwyuPragmas& pragmas = index_.files[declaring].pragmas;
  const bool isPrivate = isPrivateTo(file, declaring);
  if (isPrivate && !pragmas.publicHeaders.empty()) {
    // The public header itself, and its other parts, cannot go through it.
    const Header header = resolve(declaring, pragmas.publicHeaders.front());
    return header.file != kNone && reaches(header.file, file) ? Header() : header;
  }
  if (!isOwn_[declaring] && !isPlatformPart(declaring)) {
    for (const FileId header : libraries_.publicHeadersOf(declaring)) {
      if (!reaches(file, header) || index_.files[header].pragmas.isPrivate) continue;
      const std::string_view name = libraries_.systemNameOf(header);
      return name.empty() ? Header{header}
                          : resolve(file, libraries_.spellingOf(name, file, false));
    }
    return {};
  }
  if (!isPrivate && !isPlatformPart(declaring)) {
    const bool isHeader = isOrdinaryHeader(graph_, declaring) && !reaches(declaring, file);
    return isHeader ? Header{declaring} : Header();
  }
  for (const FileId exporter : exportersOf(declaring)) {
    if (exporter != file && reaches(file, exporter) && !index_.files[exporter].pragmas.isPrivate &&
        !isPlatformPart(exporter) && isOrdinaryHeader(graph_, exporter) &&
        !reaches(exporter, file)) {
      return {exporter};
    }
  }
  return {};
}

/// Such as `port_posix.h`, which only `port.h` includes, under an #if.
bool Providers::isPlatformPart(FileId file) const {
  bool hasIncluder = false;
  for (const IncludeId id : graph_.file(file).includedBy) {
    const Include& include = graph_.include(id);
    const IncludeLine* line = graph_.lineOf(include);
    if (line == nullptr || !isTextual(include) || components_.isOwnHeaderOf(file, include.from))
      continue;
    if (line->branch == kNone || !isOwn_[include.from]) return false;
    hasIncluder |= !isSourcePath(graph_.file(include.from).path);
  }
  return hasIncluder && libraries_.systemNameOf(file).empty();
}

bool Providers::isExport(const Include& include) const {
  const IncludeLine* line = graph_.lineOf(include);
  if (line == nullptr || !isTextual(include)) return false;
  const File& includer = graph_.file(include.from);
  const FileSymbols& symbols = index_.files[include.from];
  const IwyuPragmas& header = index_.files[include.to].pragmas;
  if (std::ranges::count(symbols.pragmas.exported, line->position.line) != 0) return true;
  if (!isOwn_[include.from] || (isSourcePath(includer.path) && !symbols.isFragment)) return false;
  return symbols.isFragment || symbols.declaresNothing || index_.files[include.to].isFragment ||
         isPlatformPart(include.to) || (header.isPrivate && header.publicHeaders.empty());
}

const std::vector<FileId>& Providers::exportersOf(FileId file) {
  const auto [known, isNew] = exporters_.try_emplace(file);
  std::vector<FileId>& found = known->second;
  for (std::size_t next = 0; isNew && next <= found.size(); ++next) {
    for (const IncludeId id : graph_.file(next == 0 ? file : found[next - 1]).includedBy) {
      const Include& include = graph_.include(id);
      if (include.from != file && isExport(include) &&
          std::ranges::count(found, include.from) == 0) {
        found.push_back(include.from);
      }
    }
  }
  return found;
}

void Providers::findConfigurationHeaders() {
  configures_.resize(graph_.files().size());
  std::unordered_multimap<NameHash, FileId> definers;
  for (FileId id = 0; id < configures_.size(); ++id) {
    if (!graph_.file(id).isProject() || graph_.file(id).includedBy.empty()) continue;
    for (const NameHash macro : index_.files[id].definedMacros) definers.emplace(macro, id);
  }
  for (FileId tester = 0; tester < configures_.size(); ++tester) {
    const FileSymbols& testing = index_.files[tester];
    if (graph_.file(tester).includedBy.empty()) continue;
    for (const NameHash macro : testing.testedMacros) {
      for (auto [at, end] = definers.equal_range(macro); at != end; ++at) {
        const FileId definer = at->second;
        // Two headers that each define a macro unless the other has done so are equals.
        const bool isMutual = std::ranges::binary_search(testing.definedMacros, macro) &&
                              std::ranges::binary_search(index_.files[definer].testedMacros, macro);
        if (!configures_[definer] && !isMutual && !reaches(tester, definer) &&
            (!reaches(definer, tester) || !graph_.file(tester).isProject())) {
          configures_[definer] = true;
        }
      }
    }
  }
}

bool Providers::configures(FileId file) {
  if (configures_.empty()) findConfigurationHeaders();
  return configures_[file];
}

const std::string& Providers::effectOf(FileId file) {
  static const std::string isTested = "defines a macro that another header tests";
  static const std::string isKept = "has 'IWYU pragma: always_keep'";
  if (index_.files[file].pragmas.isAlwaysKept) return isKept;
  if (configures(file)) return isTested;
  const FileSymbols& symbols = index_.files[file];
  return symbols.effect.empty() ? symbols.latentEffect : symbols.effect;
}

bool Providers::isMeantForUsers(FileId file) const {
  return graph_.file(file).isProject() || !index_.files[file].standardName.empty() ||
         graph_.file(file).path.find("/c++/") == npos;
}

bool Providers::mayUse(FileId file, FileId header) const {
  const FileSymbols& user = index_.files[file];
  if (graph_.file(header).text == nullptr && index_.files[header].standardName.empty()) {
    return user.hasUntakenCode;
  }
  return declaresAny(header, user.mentioned);
}

bool Providers::declaresAny(FileId header, const std::vector<NameHash>& names) const {
  const std::vector<NameHash>& declared = index_.files[header].declared;
  const bool isFewer = names.size() < declared.size();
  const std::vector<NameHash>& many = isFewer ? declared : names;
  return std::ranges::any_of(isFewer ? names : declared,
                             [&](NameHash name) { return std::ranges::binary_search(many, name); });
}

const std::vector<NameHash>& Providers::undeclaredIn(FileId file) {
  const auto [known, isNew] = undeclared_.try_emplace(file, index_.files[file].mentioned);
  if (isNew) {
    for (const FileId reached : reachOf(file)) {
      std::erase_if(known->second, [&](NameHash name) {
        return std::ranges::binary_search(index_.files[reached].declared, name);
      });
    }
  }
  return known->second;
}

bool Providers::canDeclare(FileId file, const Need& need) const {
  const Symbol& symbol = symbolOf(need);
  return need.use->need == Use::Need::Declaration && !symbol.forwardDeclaration.empty() &&
         symbol.definedIn != kNone && isOwn_[symbol.definedIn] &&
         !isPlatformPart(symbol.definedIn) &&
         std::ranges::count(index_.files[file].pragmas.notDeclared, symbol.name) == 0;
}

std::string Providers::nameOf(const Header& header) const {
  const bool isNamed =
      header.file != kNone && (header.spelling.empty() || graph_.file(header.file).isProject());
  return isNamed ? graph_.file(header.file).name : header.spelling;
}

}  // namespace layerlint
