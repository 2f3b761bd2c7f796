#include "pipeline/fix/include_changes.h"

#include <algorithm>
#include <deque>

#include "check/file_sets.h"
#include "check/includes/forbidden_includes.h"
#include "pipeline/fix/change_planner.h"
#include "pipeline/fix/change_proof.h"
#include "pipeline/fix/generated_files.h"
#include "pipeline/fix/installed_headers.h"
#include "report/fixes.h"
#include "scan/scanned.h"
#include "scan/scanner.h"
#include "support/text.h"

namespace layerlint {
namespace {

class ChangeRun {
 public:
  ChangeRun(std::vector<Proposal>& proposals, const Pipeline& pipeline,
            const ProjectGraph& projectGraph, const Graph& graph, const Overlays& overlays)
      : proposals_(proposals),
        pipeline_(pipeline),
        projectGraph_(projectGraph),
        graph_(graph),
        overlays_(overlays),
        providers_(graph, FileSets(graph, pipeline.rules(), projectGraph.targets).excluded()),
        planner_(providers_, overlays,
                 {[this](FileId file) { return textOf(file).refusal; },
                  [this](FileId file) -> std::string_view { return textOf(file).text; }}),
        editor_(providers_) {
    findMarkedAsGenerated();
    refuseUnremovable();
  }

  /// Refuses proposals until the rest has a plan that the rules allow.
  EditedFiles editsOfAll() {
    for (;;) {
      std::vector<Proposal*> open;
      for (Proposal& proposal : proposals_) {
        if (!proposal.isRefused()) open.push_back(&proposal);
      }
      const ChangePlan plan = planner_.plan(open);
      for (const auto& [proposal, reason] : plan.refused) proposal->refuse(reason);
      if (plan.refused.empty() && !findForbidden(plan)) return editsOf(plan);
    }
  }

  EditedFiles editsOfSome(std::vector<Proposal*> some, const std::vector<FileId>& files) {
    for (;;) {
      const ChangePlan plan = planner_.plan(some, files);
      if (plan.refused.empty()) return editsOf(plan);
      std::erase_if(some, [&](Proposal* proposal) { return plan.refused.contains(proposal); });
    }
  }

  const std::string& contentsOf(FileId file) { return textOf(file).contents; }
  std::string_view textBefore(FileId file) { return textOf(file).text; }

 private:
  struct Text {
    std::string refusal;
    std::string contents;
    std::string text;  ///< Without a byte-order mark.
  };

  const Text& textOf(FileId id) {
    const auto [known, isNew] = texts_.try_emplace(id);
    Text& text = known->second;
    if (!isNew) return text;
    const File& file = graph_.file(id);
    text.refusal =
        providers_.isOwn(id) ? whyNotFixable(id, pipeline_, projectGraph_) : "it is excluded";
    if (text.refusal.empty()) text.refusal = whyNotReplaceable(file.path);
    if (!text.refusal.empty()) return text;
    const std::optional<std::string> contents = scannedContentsOf(file, overlays_);
    if (!contents) return text = {std::string(kChangedSinceScan)};
    const Fix nothing;
    const Fix* fixes[] = {&nothing};
    if (applyFixes(*contents, fixes).fixes == 0)
      return text = {"its text cannot be edited without damage"};
    return text = {{}, *contents, withoutByteOrderMark(*contents)};
  }

  /// Asks git once, about every file that might get an include.
  void findMarkedAsGenerated() {
    std::deque<Finding> places;
    std::vector<Proposal> asked;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      if (graph_.symbols->files[id].state != FileSymbols::State::Indexed) continue;
      asked.push_back({&places.emplace_back(Finding{.location = {graph_.file(id).path}}), id});
    }
    refuseMarkedAsGenerated(asked, graph_.root);
    for (const Proposal& answer : asked) {
      if (answer.isRefused()) texts_[answer.file] = {answer.refusal};
    }
  }

  void refuseUnremovable() {
    const std::vector<bool> installed =
        installedHeadersOf(graph_, pipeline_.workspace().buildFolders);
    for (Proposal& proposal : proposals_) {
      if (proposal.isRefused()) continue;
      if (!textOf(proposal.file).refusal.empty()) proposal.refuse(textOf(proposal.file).refusal);
      if (graph_.symbols->files[proposal.file].state != FileSymbols::State::Indexed) {
        proposal.refuse("Clang cannot parse it");
      }
      const IncludeId removed = proposal.fix().change->removed;
      if (removed == kNone) continue;
      const IncludeLine* line = graph_.lineOf(graph_.include(removed));
      if (line == nullptr || line->setting.sharesItsLine)
        proposal.refuse("the include shares its line");
      if (installed[proposal.file] && !pipeline_.options().fixesInstalledHeaders) {
        proposal.refuse(std::string(kInstalled));
      }
    }
  }

  /// Returns whether the planner has learnt of an include that it must not add.
  bool findForbidden(const ChangePlan& plan) {
    // What is to end a violation must not lean on an exception itself.
    const bool endsViolations = std::ranges::any_of(proposals_, &Proposal::endsViolation);
    const std::vector<std::string> rules =
        rulesForbidding(graph_, pipeline_.rules(), projectGraph_.targets, plan.added, plan.removed,
                        endsViolations ? Excuses::Never : Excuses::IfReachedAlready);
    bool hasFound = false;
    for (std::size_t at = 0; at < rules.size(); ++at) {
      if (rules[at].empty()) continue;
      planner_.forbid(plan.added[at].first, plan.added[at].second, rules[at]);
      hasFound = true;
    }
    return hasFound;
  }

  EditedFiles editsOf(const ChangePlan& plan) {
    EditedFiles edited;
    for (const auto& [file, change] : plan.files) {
      const Fix fix = editor_.fixFor(file, textOf(file).text, change);
      const Fix* fixes[] = {&fix};
      if (!fix.edits.empty()) edited[file] = applyFixes(textOf(file).contents, fixes).contents;
    }
    return edited;
  }

  std::vector<Proposal>& proposals_;
  const Pipeline& pipeline_;
  const ProjectGraph& projectGraph_;
  const Graph& graph_;
  const Overlays& overlays_;
  Providers providers_;
  ChangePlanner planner_;
  IncludeEditor editor_;
  std::map<FileId, Text> texts_;
};

}  // namespace

void applyIncludeChanges(ProvedFixes& proved, const Pipeline& pipeline,
                         const ProjectGraph& projectGraph, const Overlays& overlays,
                         Monitor& monitor) {
  std::vector<bool> changed(projectGraph.graph.files().size());
  for (const Proposal& proposal : proved.proposals) {
    if (!proposal.isRefused()) changed[proposal.file] = true;
  }
  // The run that gave the findings has said what cannot be parsed.
  std::vector<std::string> notices;
  const Graph graph =
      pipeline.withSymbols(projectGraph, pipeline.rules(), monitor, notices, changed);
  ChangeRun run(proved.proposals, pipeline, projectGraph, graph, overlays);
  const ChangeEdits edits = {[&] { return run.editsOfAll(); },
                             [&](std::vector<Proposal*> some, const std::vector<FileId>& files) {
                               return run.editsOfSome(std::move(some), files);
                             },
                             [&](FileId file) { return run.textBefore(file); }};
  for (auto& [file, contents] : proveChanges(
           proved.proposals, edits, pipeline.scanner().lastScan(graph, overlays), monitor)) {
    proved.before[graph.file(file).path] = run.contentsOf(file);
    proved.after[graph.file(file).path] = std::move(contents);
  }
}

}  // namespace layerlint
