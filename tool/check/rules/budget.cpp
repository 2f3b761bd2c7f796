#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "check/chain_findings.h"
#include "check/rules/rule_run.h"
#include "graph/algorithms/reach_counts.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostIncludesNamed = 3;

/// In a larger knot, an include's weight may count what it brings in by way of its own file.
constexpr std::uint32_t kLargestSccSearched = 64;

class BudgetCheck {
 public:
  BudgetCheck(const BudgetRule& rule, RuleRun& run)
      : limit_(rule.headers),
        set_(run.set(rule.files)),
        run_(run),
        graph_(run.graph()),
        readers_(run.context().readers),
        visits_(graph_.files().size()) {
    std::vector<FileId> projectFiles;
    for (FileId file = 0; file < graph_.files().size(); ++file) {
      isProject_.push_back(graph_.file(file).isProject());
      if (isProject_.back()) projectFiles.push_back(file);
    }
    const std::vector<bool> matters = run.context().hopsBackward.reachedFrom(projectFiles);
    std::vector<Arc> arcs;
    isDependent_.resize(graph_.includes().size());
    for (const Arc& arc : run.context().hops.arcs()) {
      if (!matters[arc.to] || !isActive(graph_.include(arc.id))) continue;
      arcs.push_back(arc);
      isDependent_[arc.id] = dependsOnCommand(graph_.include(arc.id));
    }
    active_ = Digraph(graph_.files().size(), arcs);
    for (const IncludeId id : run.context().mapReaches) {
      mapped_[graph_.include(id).from].push_back(graph_.include(id).to);
    }
  }

  void run() {
    std::vector<FileId> files;
    std::ranges::copy_if(set_.files, std::back_inserter(files),
                         [&](FileId file) { return run_.isOurs(file); });
    reaches_ = countReaches(active_, files, isProject_);
    std::vector<FileId> dependent;
    std::vector<FileId> wide;
    std::vector<FileId> excusing;
    for (FileId file = 0; file < active_.size(); ++file) {
      if (mayExcuse(file)) excusing.push_back(file);
      const auto isDependent = [&](const Arc& arc) -> bool { return isDependent_[arc.id]; };
      if (std::ranges::none_of(active_.arcsFrom(file), isDependent)) continue;
      dependent.push_back(file);
      if (readers_.hasWideLine(file)) wide.push_back(file);
    }
    const Digraph backward = active_.reversed();
    leadsToDependent_ = backward.reachedFrom(std::move(dependent));
    leadsToExcuse_ = backward.reachedFrom(std::move(excusing));
    leadsToWideLine_ = backward.reachedFrom(std::move(wide));
    for (const FileId file : files) checkFile(file);
  }

 private:
  /// Whose includes are counted.
  struct Viewer {
    CommandId command = kNone;  ///< Without one, those of all commands or of none.
    bool merged = false;
    bool heedsExcuses = true;
  };

  bool admits(const Arc& arc, FileId file, const Viewer& viewer) {
    if (isDependent_[arc.id] && viewer.merged) dependent_.push_back(arc.id);
    if (isDependent_[arc.id] && !viewer.merged) {
      if (viewer.command == kNone || !graph_.include(arc.id).isTakenBy(viewer.command))
        return false;
      if (!graph_.file(file).isRead() && !readers_.reads(viewer.command, arc.from)) return false;
    }
    if (!viewer.heedsExcuses || !run_.hasExcuses()) return true;
    return run_.excuseFor(arc.id) == nullptr && run_.excuseFor(file, arc.to) == nullptr;
  }

  /// Those that the viewer may take from a file.
  std::span<const Arc> arcsFor(FileId file, const Viewer& viewer, std::vector<Arc>& storage) {
    const std::span<const Arc> all = active_.arcsFrom(file);
    if (viewer.merged || !leadsToWideLine_[file] || !readers_.hasWideLine(file)) return all;
    storage.clear();
    for (const IncludeId id : readers_.includesFor(viewer.command, file)) {
      std::ranges::copy(std::ranges::equal_range(all, id, {}, &Arc::id),
                        std::back_inserter(storage));
    }
    return storage;
  }

  /// The project headers that `file` pulls in by `firsts`. They are left in `found_`.
  std::size_t count(FileId file, std::span<const Arc> firsts, const Viewer& viewer) {
    visits_[file] = ++visit_;
    found_.clear();
    const auto follow = [&](std::span<const Arc> arcs) {
      for (const Arc& arc : arcs) {
        const bool isNew = visits_[arc.to] != visit_;
        if ((isNew || isDependent_[arc.id]) && admits(arc, file, viewer) && isNew) {
          visits_[arc.to] = visit_;
          found_.push_back(arc.to);
        }
      }
    };
    follow(firsts);
    std::vector<Arc> storage;
    for (std::size_t next = 0; next < found_.size(); ++next) {
      follow(arcsFor(found_[next], viewer, storage));
    }
    std::erase_if(found_, [&](FileId header) { return !isProject_[header]; });
    return found_.size();
  }

  std::size_t countAll(FileId file, const Viewer& viewer) {
    std::vector<Arc> storage;
    count(file, arcsFor(file, viewer, storage), viewer);
    if (const auto map = mapped_.find(file); map != mapped_.end()) {
      for (const FileId header : map->second) {
        if (visits_[header] == visit_ || !isProject_[header]) continue;
        if (viewer.heedsExcuses && run_.excuseFor(file, header) != nullptr) continue;
        visits_[header] = visit_;
        found_.push_back(header);
      }
    }
    return found_.size();
  }

  bool mayExcuse(FileId file) const {
    const SourceText* text = graph_.file(file).text.get();
    return run_.hasExcuses() && (!run_.exceptionsFrom(file).empty() ||
                                 (text != nullptr && !text->allowComments.empty()));
  }

  /// Whether `reaches_` has what any viewer would count.
  bool isSameToAll(FileId file) const {
    return !leadsToDependent_[file] && !leadsToExcuse_[file] && !mapped_.contains(file);
  }

  void checkFile(FileId file) {
    std::size_t atMost = reaches_[file].count - (isProject_[file] ? 1 : 0);
    if (atMost <= limit_ && !mapped_.contains(file)) return;
    if (isSameToAll(file)) return report(file, atMost, {}, graph_.file(file).readIn);
    dependent_.clear();
    // Past a wide line they would be far more than any one command comes to.
    if (!leadsToWideLine_[file] || mapped_.contains(file)) {
      atMost = countAll(file, {.merged = true, .heedsExcuses = false});
    }
    if (atMost <= limit_) return;
    Viewer heaviest;
    std::size_t most = countAll(file, heaviest);
    ConfigurationSet overIn = most > limit_ ? graph_.file(file).readIn : 0;
    if (most < atMost && leadsToDependent_[file]) askCommands(file, atMost, heaviest, most, overIn);
    if (most > limit_) report(file, most, heaviest, overIn);
  }

  /// Finds the command that pulls in the most: the sum over several is what no compiler reads.
  void askCommands(FileId file, std::size_t atMost, Viewer& heaviest, std::size_t& most,
                   ConfigurationSet& overIn) {
    const bool isRead = graph_.file(file).isRead();
    const FileId anchor = isRead ? file : nearestFork(file);
    std::set<std::vector<bool>> tried;
    std::vector<bool> signature;
    const auto ask = [&](CommandId command) {
      signature.assign(graph_.commands[command].configuration, false);
      for (const IncludeId id : dependent_)
        signature.push_back(graph_.include(id).isTakenBy(command));
      if ((!dependent_.empty() && tried.contains(signature)) || !readers_.reads(command, anchor))
        return false;
      tried.insert(signature);
      const std::size_t own = countAll(file, {command});
      if (isRead && own > limit_) overIn |= readers_.configurationOf(command);
      if (own > most) {
        most = own;
        heaviest = {command};
      }
      return most == atMost && overIn == graph_.file(file).readIn;
    };
    // For a file that no command reads, those nearby are most likely of its target.
    if (!isRead) {
      for (const CommandId command : readers_.commandsNear(file)) {
        if (ask(command)) break;
      }
    }
    if (tried.empty()) readers_.forEachCandidate({&anchor, 1}, ask);
  }

  /// The first file that `file` leads to whose includes depend on the command.
  FileId nearestFork(FileId file) {
    visits_[file] = ++visit_;
    found_.assign(1, file);
    for (std::size_t next = 0; next < found_.size(); ++next) {
      for (const Arc& arc : active_.arcsFrom(found_[next])) {
        if (isDependent_[arc.id]) return arc.from;
        if (std::exchange(visits_[arc.to], visit_) != visit_) found_.push_back(arc.to);
      }
    }
    return file;
  }

  std::size_t weightOf(const Arc& arc, const Viewer& viewer) {
    const ReachCount& reach = reaches_[arc.to];
    const bool leadsBack = reach.component == reaches_[arc.from].component;
    if (!isSameToAll(arc.from) || arc.to == arc.from ||
        (leadsBack && reach.componentSize <= kLargestSccSearched)) {
      return count(arc.from, {&arc, 1}, viewer);
    }
    return reach.count - (leadsBack && isProject_[arc.from] ? 1 : 0);
  }

  void report(FileId file, std::size_t amount, const Viewer& viewer,
              ConfigurationSet configurations) {
    const File& source = graph_.file(file);
    Finding finding = {
        .location = {source.path, {1, 1}},
        .message = concat(source.name, " pulls in ", counted(amount, "project header"),
                          "; the budget of ", set_.describeAt(file), " is ", limit_),
        .touched = {source.path},
        .identity = {.subject = source.name, .amount = amount},
        .spansIncludes = true};
    std::vector<std::pair<std::size_t, IncludeId>> weights;
    for (const Arc& arc : active_.arcsFrom(file)) {
      if (const std::size_t weight = weightOf(arc, viewer)) {
        weights.emplace_back(weight, arc.id);
      }
    }
    std::ranges::sort(weights, std::greater(),
                      [](auto weight) { return std::pair(weight.first, kNone - weight.second); });
    weights.resize(std::min(weights.size(), kMostIncludesNamed));
    for (const auto& [weight, id] : weights) {
      const Include& include = graph_.include(id);
      const File& header = graph_.file(include.to);
      if (finding.notes.empty()) finding.location = graph_.locationOf(include);
      finding.touched.push_back(header.path);
      finding.notes.push_back({Note::Kind::Detail, graph_.locationOf(include),
                               concat(header.name, " brings in ", weight, " of them")});
    }
    noteConfigurations(graph_, configurations, finding);
    run_.report(std::move(finding));
  }

  std::uint64_t limit_;
  const FileSet& set_;
  RuleRun& run_;
  const Graph& graph_;
  TranslationUnitView& readers_;
  Digraph active_;  ///< The active includes that lead to a project file.
  std::vector<bool> isProject_;
  std::vector<bool> isDependent_;
  std::vector<ReachCount> reaches_;  ///< In the merged graph.
  std::vector<bool> leadsToDependent_;
  std::vector<bool> leadsToExcuse_;
  std::vector<bool> leadsToWideLine_;
  std::map<FileId, std::vector<FileId>> mapped_;  ///< What maps without edges show.
  std::vector<std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  std::vector<FileId> found_;
  std::vector<IncludeId> dependent_;  ///< Those that the merged count of the file came to.
};

}  // namespace

void check(const BudgetRule& rule, RuleRun& run) {
  for (const FileId file : run.set(rule.files).files) run.couldFailIn(file);
  BudgetCheck(rule, run).run();
}

}  // namespace layerlint
