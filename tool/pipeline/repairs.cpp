#include "pipeline/repairs.h"

#include <algorithm>

#include "config/builtin_checks.h"
#include "pipeline/fix/prove_fixes.h"
#include "report/patch.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// A fix can bring a file into the build whose includes need the next: as deep as includes nest.
constexpr int kMostRounds = 200;

auto keyOf(const Finding& finding) {
  return std::tuple(finding.location.path, finding.rule, finding.identity.object);
}

}  // namespace

Repairs::Repairs(Pipeline& pipeline, Monitor& monitor, const CheckCallback& check,
                 const ProjectGraph& projectGraph, const CheckResult& checkResult)
    : root_(projectGraph.graph.root) {
  bool hasChanged = applyRound(pipeline, monitor, projectGraph, checkResult);
  for (int round = 1; hasChanged && round < kMostRounds; ++round) {
    const ProjectGraph projectGraph =
        pipeline.loadGraph(monitor, overlays(), Pipeline::Doxygen::Reuse);
    hasChanged = applyRound(pipeline, monitor, projectGraph, check(projectGraph));
  }
}

bool Repairs::applyRound(const Pipeline& pipeline, Monitor& monitor,
                         const ProjectGraph& projectGraph, const CheckResult& checkResult) {
  withoutFix_.clear();
  for (const Finding& finding : checkResult.findings) {
    if (!finding.fix.exists() && finding.suppression == SuppressionKind::None &&
        checkHas(finding.rule, &BuiltinCheck::hasFixes)) {
      ++withoutFix_[finding.rule];
    }
  }
  for (std::vector<const Finding*> findings; !(findings = nextToTry(checkResult)).empty();) {
    ProvedFixes proved = proveFixes(findings, pipeline, projectGraph, overlays(), monitor);
    for (auto& [path, contents] : proved.after) {
      files_.try_emplace(path, Repair{proved.before.at(path)}).first->second.contents =
          std::move(contents);
    }
    for (const Proposal& proposal : proved.proposals) {
      if (proposal.isRefused()) {
        refuse(*proposal.finding, proposal.refusal);
      } else if (files_.contains(proposal.path())) {
        ++files_.at(proposal.path()).fixes;
      }
    }
    // A change that is proved is not asked for again, even if a new line has the same finding.
    if (findings.front()->fix.change) {
      for (const Finding* finding : findings) refused_.insert(keyOf(*finding));
    }
    if (proved.after.empty()) continue;
    // Commands now read other files, so a fix that was refused may be provable now.
    if (findings.front()->fix.intent.kind == Intent::Kind::FindsHeader) {
      refused_.clear();
      reasons_.clear();
    }
    return true;
  }
  return false;
}

std::vector<const Finding*> Repairs::nextToTry(const CheckResult& checkResult) {
  // A change of includes comes last, since its proof takes the longest.
  std::map<std::pair<bool, Intent::Kind>, std::vector<const Finding*>> byKind;
  for (const Finding& finding : checkResult.findings) {
    if (!finding.fix.exists() || finding.suppression != SuppressionKind::None ||
        refused_.contains(keyOf(finding))) {
      continue;
    }
    if (const auto reason = whyNotReplaceable(finding.location.path); !reason.empty()) {
      refuse(finding, reason);
    } else {
      byKind[{finding.fix.change.has_value(), finding.fix.intent.kind}].push_back(&finding);
    }
  }
  return byKind.empty() ? std::vector<const Finding*>() : std::move(byKind.begin()->second);
}

void Repairs::refuse(const Finding& finding, std::string_view reason) {
  refused_.insert(keyOf(finding));
  // A file has many includes, and most reasons are about one of them.
  const std::string which =
      finding.fix.change && reason != kInstalled ? finding.identity.object + ": " : "";
  reasons_.emplace(finding.location.path, concat(which, reason, " [", finding.rule, ']'));
}

Overlays Repairs::overlays() const {
  Overlays overlays;
  for (const auto& [path, repair] : files_) overlays[path] = repair.contents;
  return overlays;
}

std::string Repairs::patch() const {
  std::string patch;
  for (const auto& [path, repair] : files_) {
    patch += patchFor(pathFrom(root_, path), repair.original, repair.contents);
  }
  return patch;
}

bool Repairs::write(const std::function<void(std::string_view name)>& onWritten) {
  bool isComplete = true;
  std::erase_if(files_, [&](const auto& file) {
    const auto& [path, repair] = file;
    if (tryReadFile(path, repair.original.size()) != repair.original) {
      reasons_.emplace(path, kChangedSinceScan);
      return true;
    }
    try {
      writeFileAtomically(path, repair.contents);
    } catch (const Error& error) {
      reasons_.emplace(path, error.what());
      isComplete = false;
      return true;
    }
    onWritten(pathFrom(root_, path));
    return false;
  });
  return isComplete;
}

std::string Repairs::amount() const {
  std::size_t fixes = 0;
  for (const auto& [path, repair] : files_) fixes += repair.fixes;
  return concat(counted(fixes, "finding"), " in ", counted(files_.size(), "file"));
}

std::vector<std::string> Repairs::notices() const {
  std::vector<std::string> notices;
  notices.reserve(reasons_.size());
  for (const auto& [path, reason] : reasons_) {
    notices.push_back(concat("not fixing ", pathFrom(root_, path), ": ", reason));
  }
  for (const auto& [check, count] : withoutFix_) {
    notices.push_back(concat("no safe fix is known for ", counted(count, "finding"), " of ", check,
                             "; see 'layerlint explain ", check, '\''));
  }
  return notices;
}

}  // namespace layerlint
