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

/// Why a new file must not take the place of this one. Empty if it may.
std::string_view whyNotReplaceable(const std::string& path) {
  switch (replaceabilityOf(path)) {
    case Replaceability::Missing:
      return kChangedSinceScan;
    case Replaceability::ReadOnly:
      return "it is read-only";
    case Replaceability::HardLinked:
      return "it has other hard links, which would keep the old text";
    case Replaceability::FolderReadOnly:
      return "its folder is read-only";
    case Replaceability::Replaceable:
      break;
  }
  return {};
}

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
    if (finding.fix.edits.empty() && finding.suppression == SuppressionKind::None &&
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
      } else {
        ++files_.at(proposal.path()).fixes;
      }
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
  std::map<Intent::Kind, std::vector<const Finding*>> byKind;
  for (const Finding& finding : checkResult.findings) {
    if (finding.fix.edits.empty() || finding.suppression != SuppressionKind::None ||
        refused_.contains(keyOf(finding))) {
      continue;
    }
    if (const auto reason = whyNotReplaceable(finding.location.path); !reason.empty()) {
      refuse(finding, reason);
    } else {
      byKind[finding.fix.intent.kind].push_back(&finding);
    }
  }
  return byKind.empty() ? std::vector<const Finding*>() : std::move(byKind.begin()->second);
}

void Repairs::refuse(const Finding& finding, std::string_view reason) {
  refused_.insert(keyOf(finding));
  reasons_.emplace(finding.location.path, concat(reason, " [", finding.rule, ']'));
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
