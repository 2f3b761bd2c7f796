#include "pipeline/fix/change_planner.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <unordered_map>

#include "check/includes/reached_files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

class ChangePlanner::Planning {
 public:
  Planning(ChangePlanner& planner, const std::vector<FileId>& within)
      : planner_(planner),
        providers_(planner.providers_),
        graph_(providers_.graph()),
        index_(providers_.index()),
        within_(within),
        certain_(graph_),
        active_(graph_),
        any_(graph_) {}

  ChangePlan run(const std::vector<Proposal*>& proposals) {
    ReachedFiles includers(graph_);
    for (Proposal* proposal : proposals) {
      if (proposal->fix().change->removed == kNone) continue;
      remove(*proposal);
      includers.addAlone(proposal->file);
    }
    for (Proposal* proposal : proposals) {
      const IncludeChange& change = *proposal->fix().change;
      if (change.removed != kNone) continue;
      const std::uint32_t line = proposal->finding->location.position.line;
      const std::string reason = add(proposal->file, {change.added, change.addedSpelling}, line);
      if (!reason.empty()) plan_.refused.emplace(proposal, "it " + reason);
    }
    for (std::size_t next = 0; next < includers.files().size(); ++next) {
      for (const IncludeId id : graph_.file(includers.files()[next]).includedBy) {
        const FileId includer = graph_.include(id).from;
        if (isTextual(graph_.include(id)) &&
            (within_.empty() || std::ranges::binary_search(within_, includer))) {
          includers.addAlone(includer);
        }
      }
    }
    // A header reaches less than its includers, so it gets its includes before they are looked at.
    std::vector<FileId> order = includers.files();
    std::ranges::sort(
        order, {}, [&](FileId file) { return std::pair(providers_.reachOf(file).size(), file); });
    for (const FileId file : order) {
      if (graph_.file(file).isProject() && !index_.files[file].isFragment) mend(file);
    }
    return std::move(plan_);
  }

 private:
  void remove(Proposal& proposal) {
    const std::uint32_t line = graph_.include(proposal.fix().change->removed).line;
    plan_.files[proposal.file].removed.insert(line);
    for (const IncludeId id : graph_.file(proposal.file).includes) {
      if (graph_.include(id).line != line) continue;
      if (removals_.emplace(id, &proposal).second) plan_.removed.push_back(id);
    }
  }

  /// Adds what the header brings once the plan is carried out.
  void reach(ReachedFiles& files, FileId header, const auto& follows) {
    std::size_t next = files.files().size();
    const auto stays = [&](IncludeId id) {
      return isTextual(graph_.include(id)) && !removals_.contains(id) && follows(id);
    };
    for (files.add(header, stays); next < files.files().size(); ++next) {
      const auto added = additions_.find(files.files()[next]);
      if (added == additions_.end()) continue;
      for (const FileId other : added->second) files.add(other, stays);
    }
  }

  /// Whether the include is taken on every platform, and with every standard library.
  bool isCertain(FileId file, IncludeId id) const {
    const Include& include = graph_.include(id);
    if (!isActive(include) || !providers_.libraries().systemNameOf(include.from).empty())
      return false;
    const IncludeLine* line = graph_.lineOf(include);
    return include.from == file || !providers_.isOwn(include.from) ||
           (line != nullptr && line->branch == kNone);
  }

  void reachFrom(FileId file, FileId header) {
    reach(certain_, header, [&](IncludeId id) { return isCertain(file, id); });
    reach(active_, header, [&](IncludeId id) { return isActive(graph_.include(id)); });
    reach(any_, header, [](IncludeId) { return true; });
  }

  /// For each file behind a removed include, the nearest such removal.
  std::unordered_map<FileId, Proposal*> findCulprits() {
    std::unordered_map<FileId, Proposal*> culprits;
    ReachedFiles behind(graph_);
    for (const FileId includer : any_.files()) {
      if (!plan_.files.contains(includer)) continue;
      for (const IncludeId id : graph_.file(includer).includes) {
        const auto removal = removals_.find(id);
        if (removal == removals_.end()) continue;
        std::size_t next = behind.files().size();
        behind.add(graph_.include(id).to,
                   [&](IncludeId other) { return isTextual(graph_.include(other)); });
        for (; next < behind.files().size(); ++next)
          culprits[behind.files()[next]] = removal->second;
      }
    }
    return culprits;
  }

  /// The removal of an include that was meant for the need: the file's own, or its own header's.
  Proposal* directRemovalFor(FileId file, const Need& need) const {
    std::vector<FileId> includers = {file};
    if (!need.isIndirect)
      std::ranges::copy(providers_.components().ownHeadersOf(file), std::back_inserter(includers));
    Proposal* found = nullptr;
    for (const FileId includer : includers) {
      for (const IncludeId id : graph_.file(includer).includes) {
        const FileId header = graph_.include(id).to;
        if (!std::ranges::binary_search(need.best, header) &&
            !std::ranges::binary_search(need.other, header))
          continue;
        const auto removal = removals_.find(id);
        if (removal == removals_.end()) return nullptr;
        if (found == nullptr) found = removal->second;
      }
    }
    return need.isIndirect && !providers_.canDeclare(file, need) ? nullptr : found;
  }

  bool isDeclared(FileId file, const Need& need, bool isDirect) const {
    if (need.use->need != Use::Need::Declaration) return false;
    const auto [first, last] = declarations_.equal_range(providers_.symbolOf(need).name);
    return std::any_of(first, last, [&](const auto& entry) {
      return isDirect
                 ? entry.second == file || providers_.components().isOwnHeaderOf(entry.second, file)
                 : certain_.contains(entry.second);
    });
  }

  bool isMet(const Need& need) const {
    if (!active_.containsAny(need.declaredIn) && !active_.containsAny(need.best)) return false;
    const bool isLibrarys =
        std::ranges::none_of(need.declaredIn, [&](FileId file) { return providers_.isOwn(file); });
    return !need.header.exists() || (need.isIndirect && isLibrarys) ||
           certain_.containsAny(need.best) || certain_.containsAny(need.other) ||
           (!isLibrarys && certain_.containsAny(need.declaredIn));
  }

  void mend(FileId file) {
    for (ReachedFiles* files : {&certain_, &active_, &any_}) files->clear();
    reachFrom(file, file);
    const std::unordered_map<FileId, Proposal*> culprits = findCulprits();
    const auto culpritOf = [&](const Need& need) -> Proposal* {
      for (const auto* files : {&need.declaredIn, &need.best}) {
        for (const FileId provider : *files) {
          if (const auto found = culprits.find(provider); found != culprits.end())
            return found->second;
        }
      }
      return nullptr;
    };
    const std::string& name = graph_.file(file).name;
    // What is named comes first, since it mostly brings what is only implied.
    for (const bool isIndirect : {false, true}) {
      for (const Need& need : providers_.needsOf(file)) {
        if (need.isIndirect != isIndirect) continue;
        Proposal* direct = directRemovalFor(file, need);
        Proposal* culprit = direct != nullptr || isMet(need) ? direct : culpritOf(need);
        if (culprit == nullptr || isDeclared(file, need, direct != nullptr)) continue;
        const std::string reason = meet(file, need);
        if (reason.empty() || (direct != nullptr && culprit->file != file && isMet(need))) continue;
        if (passOn(file, need.header, *culprit)) continue;
        plan_.refused.emplace(culprit, concat(name, " relies on it for '",
                                              providers_.symbolOf(need).name, "', and ", reason));
      }
    }
    std::vector<std::pair<FileId, Proposal*>> lost(culprits.begin(), culprits.end());
    // A header that reaches more may bring the others.
    std::ranges::sort(lost, std::greater(), [&](const auto& entry) {
      return std::pair(providers_.reachOf(entry.first).size(), entry.first);
    });
    std::vector<FileId> unparsed;
    std::ranges::copy_if(any_.files(), std::back_inserter(unparsed), [&](FileId other) {
      return other != file && providers_.isOwn(other) &&
             index_.files[other].state != FileSymbols::State::Indexed;
    });
    for (const auto& [header, culprit] : lost) {
      if (!any_.contains(header)) keepInReach(file, header, *culprit);
      if (!any_.contains(header)) keepForIncluded(unparsed, file, header, *culprit);
    }
  }

  /// To end a violation, the file that loses the include may take another for its includers' sake.
  bool passOn(FileId file, const Header& header, const Proposal& culprit) {
    if (!culprit.endsViolation() || !header.exists() || !add(culprit.file, header, 1).empty())
      return false;
    if (header.file != kNone) reachFrom(file, header.file);
    return true;
  }

  bool mayUse(FileId file, FileId header) {
    if (!providers_.mayUse(file, header)) return false;
    // Of a file that is not parsed, the text has every name that counts.
    const bool isText = index_.files[file].state == FileSymbols::State::TextOnly &&
                        providers_.isOwn(header) && graph_.file(header).text != nullptr;
    return !isText || planner_.names_.firstOf(index_.files[file].mentioned, header, file) != "";
  }

  void keepInReach(FileId file, FileId lost, Proposal& culprit) {
    const bool isMentioned = providers_.isMeantForUsers(lost) && mayUse(file, lost);
    if (!isMentioned && !providers_.mustStay(lost)) return;
    const bool isLatent = !isMentioned && providers_.isLatent(lost);
    if ((isLatent && culprit.endsViolation() &&
         index_.files[file].state == FileSymbols::State::Indexed) ||
        passOn(file, providers_.standInFor(culprit.file, lost), culprit)) {
      return;
    }
    if (isMentioned) return keepFor(file, lost, culprit);
    plan_.refused.emplace(
        &culprit, concat(graph_.file(file).name, " would lose ", graph_.file(lost).name, ", which ",
                         providers_.effectOf(lost)));
  }

  /// A fragment, or a header that is not self-contained, gets names from its includer's includes.
  void keepForIncluded(const std::vector<FileId>& unparsed, FileId includer, FileId lost,
                       Proposal& culprit) {
    if (!providers_.isMeantForUsers(lost)) return;
    for (const FileId file : unparsed) {
      const std::vector<NameHash>& undeclared = providers_.undeclaredIn(file);
      if (!providers_.declaresAny(lost, undeclared)) continue;
      const std::string name = planner_.names_.firstOf(undeclared, lost, file).value_or("");
      if (name.empty()) continue;
      if (passOn(includer, providers_.standInFor(culprit.file, lost), culprit)) return;
      plan_.refused.emplace(
          &culprit, concat(graph_.file(file).name, ", which is not parsed, may rely on it for '",
                           name, "' of ", graph_.file(lost).name, " where ",
                           graph_.file(includer).name, " includes it"));
      return;
    }
  }

  /// The file has a name that no parse has resolved, and that the lost header declares.
  void keepFor(FileId file, FileId lost, Proposal& culprit) {
    const bool isParsed = index_.files[file].state == FileSymbols::State::Indexed;
    const std::string name =
        planner_.names_.firstOf(index_.files[file].mentioned, lost, file).value_or("");
    plan_.refused.emplace(
        &culprit, concat(isParsed ? "an untaken branch, a macro or a template in " : "",
                         graph_.file(file).name, isParsed ? "" : ", which is not parsed,",
                         " may rely on it for ", name.empty() ? "" : concat('\'', name, "' of "),
                         graph_.file(lost).name));
  }

  bool isRemovedFrom(FileId file, FileId header) const {
    return std::ranges::any_of(graph_.file(file).includes, [&](IncludeId id) {
      return graph_.include(id).to == header && removals_.contains(id);
    });
  }

  /// Returns why the need cannot be met, or nothing.
  std::string meet(FileId file, const Need& need) {
    const bool canDeclare =
        providers_.canDeclare(file, need) && planner_.files_.whyNotEditable(file).empty();
    if (!canDeclare || isSourcePath(graph_.file(file).path)) {
      const std::uint32_t line = need.user == file ? need.use->position.line : 1;
      std::string reason =
          need.header.exists() ? add(file, need.header, line) : "no header is meant for that";
      if (reason.empty() && need.header.file != kNone) reachFrom(file, need.header.file);
      if (reason.empty() || !canDeclare) return reason;
    }
    const Symbol& symbol = providers_.symbolOf(need);
    plan_.files[file].declared[symbol.name] = symbol.forwardDeclaration;
    declarations_.emplace(symbol.name, file);
    return {};
  }

  /// Whether the file would compile with the header on every platform on which it does now.
  bool isPortable(FileId file, const Header& header, std::uint32_t line) {
    if (header.file == kNone || !index_.files[header.file].standardName.empty() ||
        !isConditionalLine(planner_.files_.textOf(file), *graph_.file(file).text, line)) {
      return true;
    }
    ReachedFiles always(graph_);
    always.add(file, [&](IncludeId id) { return isCertain(kNone, id); });
    return always.contains(header.file);
  }

  bool lacksGuard(const Header& header) const {
    if (header.file == kNone || !providers_.isOwn(header.file)) return false;
    const SourceText& text = *graph_.file(header.file).text;
    return !text.pragmaOnce && text.guardInfo.guard == GuardInfo::Guard::None &&
           text.guardInfo.declares;
  }

  /// Returns why the file cannot include the header for a use on that line, or nothing.
  std::string add(FileId file, const Header& header, std::uint32_t line) {
    const std::string name = providers_.nameOf(header);
    const std::string_view standard =
        header.file != kNone ? providers_.libraries().systemNameOf(header.file) : "";
    for (const FileId added : additions_[file]) {
      if (added == header.file ||
          (!standard.empty() && providers_.libraries().systemNameOf(added) == standard))
        return {};
    }
    if (const std::string reason = planner_.files_.whyNotEditable(file); !reason.empty()) {
      return concat("cannot be edited: ", reason);
    }
    if (lacksGuard(header)) return concat("needs ", name, ", which has no include guard");
    if (const auto unit = planner_.purviews_.find(file);
        unit != planner_.purviews_.end() &&
        (header.file == kNone || !providers_.isOwn(header.file) ||
         !planner_.purviews_.contains(header.file))) {
      return concat("is included in the purview of ", graph_.file(unit->second).name,
                    ", whose module would then own ", name);
    }
    if (isRemovedFrom(file, header.file)) return concat("needs ", name);
    if (const auto rule = planner_.forbidden_.find({file, header});
        rule != planner_.forbidden_.end()) {
      return concat("may not include ", name, ", by the rule '", rule->second, '\'');
    }
    if (!isPortable(file, header, line)) return concat("needs ", name, " only under an #if");
    const std::string& spelling = planner_.speller_.spellingOf(file, header);
    if (spelling.empty())
      return concat("has no spelling for ", name, " that all its commands would find");
    if (plan_.files[file].added.emplace(spelling, header.file).second)
      plan_.added.emplace_back(file, header);
    if (header.file != kNone) additions_[file].push_back(header.file);
    return {};
  }

  ChangePlanner& planner_;
  Providers& providers_;
  const Graph& graph_;
  const SymbolIndex& index_;
  const std::vector<FileId>& within_;
  ChangePlan plan_;
  std::unordered_map<IncludeId, Proposal*> removals_;
  std::unordered_map<FileId, std::vector<FileId>> additions_;
  std::multimap<std::string, FileId> declarations_;
  // What the file at hand would reach: by certain includes, by those that are taken, and by any.
  ReachedFiles certain_;
  ReachedFiles active_;
  ReachedFiles any_;
};

ChangePlanner::ChangePlanner(Providers& providers, const Overlays& overlays, Files files)
    : providers_(providers),
      files_(std::move(files)),
      speller_(providers.graph()),
      names_(providers.graph(), overlays) {
  const Graph& graph = providers.graph();
  ReachedFiles reached(graph);
  for (FileId unit = 0; unit < graph.files().size(); ++unit) {
    std::size_t next = reached.files().size();
    for (const IncludeId id : graph.file(unit).includes) {
      const IncludeLine* line = graph.lineOf(graph.include(id));
      if (line == nullptr || !line->setting.isInPurview || line->isImport()) continue;
      reached.add(graph.include(id).to,
                  [&](IncludeId other) { return isTextual(graph.include(other)); });
    }
    for (; next < reached.files().size(); ++next) purviews_[reached.files()[next]] = unit;
  }
}

ChangePlan ChangePlanner::plan(const std::vector<Proposal*>& proposals,
                               const std::vector<FileId>& within) {
  return Planning(*this, within).run(proposals);
}

}  // namespace layerlint
