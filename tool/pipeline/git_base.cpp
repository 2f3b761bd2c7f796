#include "pipeline/git_base.h"

#include <algorithm>

#include "git/renames.h"
#include "pipeline/base_build.h"
#include "scan/fs/other_sources.h"
#include "support/error.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

bool mayBeCode(std::string_view path) {
  return isHeaderPath(path) || isSourcePath(path) || scan::isOtherSource(path) ||
         extensionOf(path).empty();
}

/// Output that Doxygen has written, or that a Doxyfile makes, is that of the work tree alone.
bool namesDoxygenOutput(const Options& options) {
  return std::ranges::any_of(
      options.doxygen, [](const std::string& value) { return value != "run" && value != "off"; });
}

/// Any file can be included, so a scan may show that another has to be read.
ProjectGraph loadRevision(RevisionFiles& files, Pipeline& pipeline, Monitor& monitor) {
  const auto doxygen =
      namesDoxygenOutput(pipeline.options()) ? Pipeline::Doxygen::Reuse : Pipeline::Doxygen::Run;
  for (;;) {
    ProjectGraph project = pipeline.loadGraph(monitor, files.overlays(), doxygen);
    if (files.read(
            [&](const std::string& path) { return project.graph.findPath(path) != kNone; })) {
      continue;
    }
    // The build is configured for the work tree, and has commands for the sources that are new
    // there.
    std::erase_if(project.graph.gaps, [&](const Diagnostic& gap) {
      const auto version = files.versions().find(gap.location.path);
      return version != files.versions().end() && !version->second.exists();
    });
    return project;
  }
}

}  // namespace

GitBase::GitBase(const BaseRequest& request, const Workspace& workspace,
                 const std::vector<std::string>& settings)
    : repository_(git::Repository::around(workspace.root)) {
  if (request.staged) repository_.useIndexOfHook();
  if (request.staged && !request.revision) {
    name_ = "HEAD";
    commit_ = repository_.findCommit(name_);
    otherParents_ = repository_.mergeHeads();
    if (!otherParents_.empty()) {
      notices_.emplace_back("a merge is in progress, so the findings of MERGE_HEAD are old too");
    }
  } else {
    name_ = request.revision ? *request.revision : repository_.defaultBranch();
    commit_ = repository_.mergeBaseWith(name_);
  }
  std::vector<std::string> builds = workspace.buildFolders;
  if (!workspace.cacheFolder.empty()) builds.push_back(workspace.cacheFolder);
  const auto filesOf = [&](const std::string& revision) {
    RevisionFiles files(git::compareWithWorkTree(repository_, revision, builds, notices_));
    files.read([&](const std::string& path) {
      return mayBeCode(path) || extensionOf(path) == ".yaml" || extensionOf(path) == ".yml" ||
             std::ranges::count(settings, path) != 0;
    });
    return files;
  };
  if (request.staged) branch_ = filesOf(git::kIndex);
  for (const std::string& path : settings) {
    if (!branch_.versions().contains(path)) continue;
    notices_.push_back(concat(pathFrom(workspace.root, path),
                              " has changes that are not staged, and they count in this check"));
  }
  base_ = filesOf(commit_.empty() ? repository_.emptyTree() : commit_);
  findChanges();
  findRenames();
}

/// Each side is known by how it differs from the work tree.
void GitBase::findChanges() {
  const git::Versions& base = base_.versions();
  const git::Versions& branch = branch_.versions();
  const auto add = [&](const std::string& path, bool isInBase, bool isInBranch) {
    if (isInBase || isInBranch) changes_.push_back({isInBase ? path : "", isInBranch ? path : ""});
  };
  for (const auto& [path, version] : base) {
    const auto own = branch.find(path);
    if (own == branch.end()) {
      add(path, version.exists(), version.isInWorkTree);
    } else if (own->second.kind != version.kind || own->second.blob != version.blob) {
      add(path, version.exists(), own->second.exists());
    }
  }
  for (const auto& [path, version] : branch) {
    if (!base.contains(path)) add(path, version.isInWorkTree, version.exists());
  }
  std::ranges::sort(changes_, {}, &diff::FileChange::path);
}

void GitBase::findRenames() {
  const auto textsOf = [&](const RevisionFiles& side, auto own, auto other) {
    git::Texts texts;
    for (const diff::FileChange& change : changes_) {
      const std::string& path = change.*own;
      if (!(change.*other).empty() || !mayBeCode(path)) continue;
      if (auto text = side.overlays().read(path, kLargestSource)) {
        texts.emplace(pathFrom(repository_.top(), path), std::move(*text));
      }
    }
    return texts;
  };
  const git::Texts deleted = textsOf(base_, &diff::FileChange::before, &diff::FileChange::after);
  if (deleted.empty()) return;
  const git::Texts added = textsOf(branch_, &diff::FileChange::after, &diff::FileChange::before);
  PathSet renamed;
  for (const auto& [old, now] : git::findRenames(deleted, added)) {
    const std::string path = joinPath(repository_.top(), now);
    const auto change = std::ranges::lower_bound(changes_, path, {}, &diff::FileChange::path);
    change->before = joinPath(repository_.top(), old);
    renamed.insert(change->before);
  }
  std::erase_if(changes_, [&](const diff::FileChange& change) {
    return change.after.empty() && renamed.contains(change.before);
  });
}

ProjectGraph GitBase::loadBranch(Pipeline& pipeline, Monitor& monitor) {
  if (pipeline.options().noScan) {
    throw Error("only the scan can read a git revision; drop --no-scan");
  }
  pipeline.expectRevision();
  ProjectGraph project = loadRevision(branch_, pipeline, monitor);
  if (namesDoxygenOutput(pipeline.options())) {
    project.notices.emplace_back(
        "Doxygen's output was left out, since the base has none; pass '--doxygen run' to consult "
        "Doxygen on both sides");
  }
  return project;
}

ProjectGraph GitBase::loadBase(Pipeline& pipeline, const Graph& branch, Monitor& monitor) {
  const Monitor::Step step(monitor, "the base's graph");
  base_.read([&](const std::string& path) { return branch.findPath(path) != kNone; });
  // With --staged the base may be the work tree, and still differ from the branch.
  base_.overlays().isRevision |= !changes_.empty();
  fitBuildToBase(branch, changes_, base_.overlays());
  ProjectGraph project = loadRevision(base_, pipeline, monitor);
  project.targets = targetsInBase(project.targets, changes_, base_.overlays());
  for (const Diagnostic& gap : project.graph.gaps) {
    if (std::ranges::count(branch.gaps, gap.location.path,
                           [](const Diagnostic& own) { return own.location.path; }) != 0) {
      continue;
    }
    notices_.push_back(concat("the base was not scanned whole, so old findings may count as new: ",
                              pathFrom(branch.root, gap.location.path), ": ",
                              gap.message.substr(0, gap.message.rfind("; "))));
    break;
  }
  return project;
}

}  // namespace layerlint
