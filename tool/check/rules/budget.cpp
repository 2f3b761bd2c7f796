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

/// In a larger SCC, an include's weight may count headers that it reaches only through its own
/// includer.
constexpr std::uint32_t kLargestSccSearched = 64;

class BudgetCheck {
 public:
  BudgetCheck(const BudgetRule& rule, RuleRun& run)
      : limit_(rule.headers),
        set_(run.set(rule.files)),
        run_(run),
        graph_(run.graph()),
        unitView_(run.context().unitView),
        visits_(graph_.files().size()),
        walks_(graph_.files().size()) {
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
                         [&](FileId file) { return run_.isReportable(file); });
    reaches_ = countReaches(active_, files, isProject_);
    std::vector<FileId> dependent;
    std::vector<FileId> wide;
    std::vector<FileId> suppressing;
    for (FileId file = 0; file < active_.size(); ++file) {
      if (maySuppress(file)) suppressing.push_back(file);
      const auto isDependent = [&](const Arc& arc) -> bool { return isDependent_[arc.id]; };
      if (std::ranges::none_of(active_.arcsFrom(file), isDependent)) continue;
      dependent.push_back(file);
      if (unitView_.hasWideLine(file)) wide.push_back(file);
    }
    const Digraph backward = active_.reversed();
    leadsToDependent_ = backward.reachedFrom(std::move(dependent));
    leadsToSuppression_ = backward.reachedFrom(std::move(suppressing));
    leadsToWideLine_ = backward.reachedFrom(std::move(wide));
    for (const FileId file : files) checkFile(file);
  }

 private:
  /// Selects the includes that a count follows. Of those that depend on the command, it follows all
  /// if `merged`, or else the ones that `command` takes.
  struct CountMode {
    CommandId command = kNone;  ///< kNone takes none of them.
    bool merged = false;
    bool appliesSuppressions = true;
  };

  bool follows(const Arc& arc, FileId file, const CountMode& mode) {
    if (isDependent_[arc.id] && mode.merged) dependent_.push_back(arc.id);
    if (isDependent_[arc.id] && !mode.merged) {
      if (mode.command == kNone || !graph_.include(arc.id).isTakenBy(mode.command)) return false;
      if (!graph_.file(file).isRead() && !unitView_.reads(mode.command, arc.from)) return false;
    }
    if (!mode.appliesSuppressions || !run_.hasSuppressions()) return true;
    return run_.suppressionFor(arc.id) == nullptr && run_.suppressionFor(file, arc.to) == nullptr;
  }

  /// The arcs from `file` that the mode may follow.
  std::span<const Arc> arcsFor(FileId file, const CountMode& mode, std::vector<Arc>& storage) {
    const std::span<const Arc> all = active_.arcsFrom(file);
    if (mode.merged || !leadsToWideLine_[file] || !unitView_.hasWideLine(file)) return all;
    storage.clear();
    for (const IncludeId id : unitView_.includesFor(mode.command, file)) {
      std::ranges::copy(std::ranges::equal_range(all, id, {}, &Arc::id),
                        std::back_inserter(storage));
    }
    return storage;
  }

  /// Counts the project headers that `file` reaches through `firstArcs`, and leaves them in
  /// `found_`.
  std::size_t count(FileId file, std::span<const Arc> firstArcs, const CountMode& mode) {
    visits_[file] = ++visit_;
    found_.clear();
    modules_.clear();
    walkUnit(file, file, firstArcs, mode);
    // An imported module takes the includes that its own command takes.
    std::vector<Arc> storage;
    std::size_t next = 0;
    while (next < modules_.size()) {
      const FileId module = modules_[next++];
      CountMode own = mode;
      const std::vector<CommandId> commands = unitView_.commandsOfModule(module, mode.command);
      own.command = commands.empty() ? kNone : commands.front();
      walkUnit(file, module, arcsFor(module, own, storage), own);
    }
    std::erase_if(found_, [&](FileId header) { return !isProject_[header]; });
    return found_.size();
  }

  /// Adds to `found_` what one translation unit reads from `start` on, and the modules that it
  /// imports. Those go to `modules_` too.
  void walkUnit(FileId file, FileId start, std::span<const Arc> firstArcs, const CountMode& mode) {
    walks_[start] = ++walk_;
    queue_.clear();
    const auto follow = [&](std::span<const Arc> arcs) {
      for (const Arc& arc : arcs) {
        const bool isNew = visits_[arc.to] != visit_;
        // A header that another translation unit has read may lead elsewhere in this one.
        const bool isOpen = isNew || (walks_[arc.to] != walk_ && !mode.merged &&
                                      leadsToDependent_[arc.to] && arc.to != file);
        if (!(isOpen || isDependent_[arc.id]) || !follows(arc, file, mode) || !isOpen) continue;
        visits_[arc.to] = visit_;
        walks_[arc.to] = walk_;
        if (isNew) found_.push_back(arc.to);
        if (!graph_.include(arc.id).importsModule()) {
          queue_.push_back(arc.to);
        } else if (isNew) {
          modules_.push_back(arc.to);
        }
      }
    };
    follow(firstArcs);
    std::vector<Arc> storage;
    std::size_t next = 0;
    while (next < queue_.size()) follow(arcsFor(queue_[next++], mode, storage));
  }

  std::size_t countAll(FileId file, const CountMode& mode) {
    std::vector<Arc> storage;
    count(file, arcsFor(file, mode, storage), mode);
    if (const auto map = mapped_.find(file); map != mapped_.end()) {
      for (const FileId header : map->second) {
        if (visits_[header] == visit_ || !isProject_[header]) continue;
        if (mode.appliesSuppressions && run_.suppressionFor(file, header) != nullptr) continue;
        visits_[header] = visit_;
        found_.push_back(header);
      }
    }
    return found_.size();
  }

  bool maySuppress(FileId file) const {
    const SourceText* text = graph_.file(file).text.get();
    return run_.hasSuppressions() && (!run_.exceptionsFrom(file).empty() ||
                                      (text != nullptr && !text->allowComments.empty()));
  }

  /// Whether `reaches_` already holds the file's count for every CountMode.
  bool isSameInEveryMode(FileId file) const {
    return !leadsToDependent_[file] && !leadsToSuppression_[file] && !mapped_.contains(file);
  }

  void checkFile(FileId file) {
    std::size_t atMost = reaches_[file].count - (isProject_[file] ? 1 : 0);
    if (atMost <= limit_ && !mapped_.contains(file)) return;
    if (isSameInEveryMode(file)) return report(file, atMost, {}, graph_.file(file).readIn);
    dependent_.clear();
    // Behind a line that resolves to many files, the merged count is far above that of any one
    // command, and useless as a bound.
    if (!leadsToWideLine_[file] || mapped_.contains(file)) {
      atMost = countAll(file, {.merged = true, .appliesSuppressions = false});
    }
    if (atMost <= limit_) return;
    CountMode heaviest;
    std::size_t most = countAll(file, heaviest);
    ConfigurationSet overIn = most > limit_ ? graph_.file(file).readIn : 0;
    if (most < atMost && leadsToDependent_[file])
      findHeaviestCommand(file, atMost, heaviest, most, overIn);
    if (most > limit_) report(file, most, heaviest, overIn);
  }

  /// Finds the command that reads the most headers. The union over several commands would count
  /// headers that no translation unit reads together.
  void findHeaviestCommand(FileId file, std::size_t atMost, CountMode& heaviest, std::size_t& most,
                           ConfigurationSet& overIn) {
    const bool isRead = graph_.file(file).isRead();
    const FileId anchor = isRead ? file : nearestCommandDependentFile(file);
    std::set<std::vector<bool>> tried;
    std::vector<bool> signature;
    const auto tryCommand = [&](CommandId command) {
      signature.assign(graph_.commands[command].configuration, false);
      for (const IncludeId id : dependent_)
        signature.push_back(graph_.include(id).isTakenBy(command));
      if ((!dependent_.empty() && tried.contains(signature)) || !unitView_.reads(command, anchor))
        return false;
      tried.insert(signature);
      const std::size_t own = countAll(file, {command});
      if (isRead && own > limit_) overIn |= unitView_.configurationOf(command);
      if (own > most) {
        most = own;
        heaviest = {command};
      }
      return most == atMost && overIn == graph_.file(file).readIn;
    };
    // For a file that no command reads, nearby commands most likely belong to its target.
    if (!isRead) {
      for (const CommandId command : unitView_.commandsNear(file)) {
        if (tryCommand(command)) break;
      }
    }
    if (tried.empty()) unitView_.forEachCandidate({&anchor, 1}, tryCommand);
  }

  /// The first file that `file` leads to whose includes depend on the command.
  FileId nearestCommandDependentFile(FileId file) {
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

  std::size_t weightOf(const Arc& arc, const CountMode& mode) {
    const ReachCount& reach = reaches_[arc.to];
    const bool leadsBack = reach.component == reaches_[arc.from].component;
    if (!isSameInEveryMode(arc.from) || arc.to == arc.from ||
        (leadsBack && reach.componentSize <= kLargestSccSearched)) {
      return count(arc.from, {&arc, 1}, mode);
    }
    return reach.count - (leadsBack && isProject_[arc.from] ? 1 : 0);
  }

  void report(FileId file, std::size_t amount, const CountMode& mode,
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
      if (const std::size_t weight = weightOf(arc, mode)) {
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
  TranslationUnitView& unitView_;
  Digraph active_;  ///< The active includes that lead to a project file.
  std::vector<bool> isProject_;
  std::vector<bool> isDependent_;
  std::vector<ReachCount> reaches_;  ///< In the merged graph.
  std::vector<bool> leadsToDependent_;
  std::vector<bool> leadsToSuppression_;
  std::vector<bool> leadsToWideLine_;
  std::map<FileId, std::vector<FileId>> mapped_;  ///< From Doxygen maps without edges.
  std::vector<std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  std::vector<std::uint32_t> walks_;  ///< The same for each translation unit of a count.
  std::uint32_t walk_ = 0;
  std::vector<FileId> found_;
  std::vector<FileId> queue_;
  std::vector<FileId> modules_;
  std::vector<IncludeId> dependent_;  ///< Command-dependent includes in the last merged count.
};

}  // namespace

void check(const BudgetRule& rule, RuleRun& run) {
  for (const FileId file : run.set(rule.files).files) run.couldFailIn(file);
  BudgetCheck(rule, run).run();
}

}  // namespace layerlint
