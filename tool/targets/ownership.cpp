// Finds each file's owners from the strongest evidence down: the rules file, a listing, the source
// that implements a header, and last the folder, which is judged by the files known by then.
#include "targets/ownership.h"

#include <algorithm>
#include <utility>

#include "graph/components.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/folder_claims.h"
#include "targets/target_set.h"

namespace layerlint {
namespace {

std::string_view stemOf(std::string_view path) {
  const std::string_view name = fileName(path);
  return name.substr(0, name.find('.'));
}

/// Such a source may be that of a program which this build leaves out.
bool isNamedLikeProgram(std::string_view path) {
  constexpr std::string_view kWords[] = {"test", "bench", "fuzz", "example"};
  const std::string name = lowerCase(stemOf(path));
  return name == "main" || std::ranges::any_of(kWords, [&](std::string_view word) {
           return name.find(word) != npos;
         });
}

class OwnerInference {
 public:
  OwnerInference(const Targets& targets, const Graph& graph, std::vector<FileOwners>& files)
      : targets_(targets.all()),
        graph_(graph),
        files_(files),
        folders_(targets, graph.root),
        isUnbuilt_(files.size()) {}

  void run(const DeclaredOwners& declared) {
    addListings();
    for (const auto& [file, owners] : declared) {
      files_[file] = {.evidence = Evidence::Declared, .owners = owners};
    }
    addIncludedSources();
    addImplementers();
    for (FileId id = 0; id < files_.size(); ++id) {
      if (graph_.file(id).isProject()) noteInFolder(id);
    }
    findFilesOfLibraries();
    for (FileId id = 0; id < files_.size(); ++id) {
      if (!graph_.file(id).isProject()) continue;
      addFolderEvidence(id);
      addTargets(files_[id].providers, files_[id].owners);
    }
  }

 private:
  using Evidence = FileOwners::Evidence;

  bool isSource(FileId id) const {
    return graph_.file(id).compiled || isSourcePath(graph_.file(id).path);
  }

  bool isLibrary(TargetId id) const { return targets_[id].kind != Target::Kind::Executable; }

  bool hasLibrary(const TargetSet& set) const {
    return std::ranges::any_of(set, [&](TargetId id) { return isLibrary(id); });
  }

  void addListings() {
    for (TargetId target = 0; target < targets_.size(); ++target) {
      for (const std::string& path : targets_[target].files) {
        const FileId id = graph_.findPath(path);
        if (id == kNone || !graph_.file(id).isProject()) continue;
        files_[id].evidence = Evidence::Listed;
        addTarget(files_[id].owners, target);
      }
    }
  }

  /// A source that includes others, as gtest-all.cc does, compiles them for its targets.
  void addIncludedSources() {
    std::vector<FileId> pending;
    for (FileId id = 0; id < files_.size(); ++id) {
      if (files_[id].isKnown() && isSource(id)) pending.push_back(id);
    }
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const FileId source = pending[next];
      for (const IncludeId id : graph_.file(source).includes) {
        const Include& include = graph_.include(id);
        FileOwners& part = files_[include.to];
        if (!include.seenByCompiler() || include.isImport() ||
            (part.evidence != Evidence::None && part.evidence != Evidence::Included) ||
            !graph_.file(include.to).isProject() || !isSource(include.to) ||
            std::ranges::includes(part.owners, files_[source].owners)) {
          continue;
        }
        if (part.evidence == Evidence::None) part.source = source;
        part.evidence = Evidence::Included;
        addTargets(part.owners, files_[source].owners);
        pending.push_back(include.to);
      }
    }
  }

  void addImplementers() {
    const Components components(graph_);
    for (FileId source = 0; source < files_.size(); ++source) {
      if (!graph_.file(source).isProject() || !isSource(source)) continue;
      const std::span<const FileId> own = components.ownHeadersOf(source);
      bool includesOwn = false;
      std::vector<FileId> namesakes;
      for (const IncludeId id : graph_.file(source).includes) {
        const Include& include = graph_.include(id);
        const File& header = graph_.file(include.to);
        if (include.isImport() || include.status == EdgeStatus::Refuted) continue;
        includesOwn |= std::ranges::count(own, include.to) != 0;
        if (header.isProject() && stemOf(header.path) == stemOf(graph_.file(source).path) &&
            !isSource(include.to)) {
          namesakes.push_back(include.to);
        }
      }
      for (const FileId header : includesOwn ? own : std::span<const FileId>()) {
        isUnbuilt_[header] = isUnbuilt_[header] || !files_[source].isKnown();
        for (const TargetId target : files_[source].owners) implement(header, source, target);
      }
      if (includesOwn) continue;
      for (const FileId header : namesakes) addNamesake(header, source);
    }
  }

  /// Far from the source, a header of the same name may be a coincidence, or what a test tests. It
  /// counts only in a folder that the source's library keeps for its public headers.
  void addNamesake(FileId header, FileId source) {
    const auto isPublicFolder = [&](const std::string& folder) {
      return isWithin(graph_.file(header).path, folder) &&
             !isWithin(graph_.file(source).path, folder);
    };
    for (const TargetId target : files_[source].owners) {
      if (!isLibrary(target) || files_[header].evidence == Evidence::Declared) continue;
      addTarget(files_[header].providers, target);
      if (std::ranges::any_of(targets_[target].exportedFolders, isPublicFolder)) {
        implement(header, source, target);
      }
    }
  }

  void implement(FileId header, FileId source, TargetId target) {
    FileOwners& file = files_[header];
    if (file.evidence == Evidence::Declared || isSource(header)) return;
    if (!file.isKnown() || (isLibrary(target) && !hasLibrary(file.owners))) {
      file.evidence = Evidence::Implemented;
      file.source = source;
    }
    addTarget(file.owners, target);
  }

  void noteInFolder(FileId id) {
    FileOwners& file = files_[id];
    // Programs list libraries' headers for the sake of IDEs, and tests compile their sources.
    if (!isSource(id) && file.evidence != Evidence::Declared && hasLibrary(file.owners)) {
      addTargets(file.providers, file.owners);
      std::erase_if(file.owners, [&](TargetId target) { return !isLibrary(target); });
    }
    // Declaring one header's owner must not cost its neighbours theirs.
    if (file.evidence == Evidence::Declared && !isSource(id)) return;
    isUnbuilt_[id] = !file.isKnown() && (isUnbuilt_[id] || isSource(id));
    if (file.isKnown()) folders_.noteFile(graph_.file(id).path, isSource(id), file);
    if (isUnbuilt_[id]) folders_.noteUnbuiltFile(graph_.file(id).path);
  }

  void findFilesOfLibraries() {
    isReachedByLibrary_.resize(files_.size());
    std::vector<FileId> pending;
    for (FileId id = 0; id < files_.size(); ++id) {
      if (hasLibrary(files_[id].owners)) pending.push_back(id);
    }
    for (std::size_t next = 0; next < pending.size(); ++next) {
      for (const IncludeId id : graph_.file(pending[next]).includes) {
        const FileId header = graph_.include(id).to;
        if (isReachedByLibrary_[header] || !graph_.file(header).isProject()) continue;
        isReachedByLibrary_[header] = true;
        pending.push_back(header);
      }
    }
  }

  void addFolderEvidence(FileId id) {
    FileOwners& file = files_[id];
    if (file.evidence == Evidence::Declared || (isSource(id) && file.isKnown())) return;
    const FolderClaims::Verdict& verdict = folders_.verdictOn(parentPath(graph_.file(id).path));
    if (isUnbuilt_[id]) {
      // Another platform's code has no owner, but rules on its folder's library must cover it.
      const bool isClaimed =
          !verdict.claims->isContested && !isNamedLikeProgram(graph_.file(id).path);
      file.claims = isClaimed ? verdict.claims : unbuilt_;
      return;
    }
    // A library's headers are often offered through an interface library too.
    addTargets(file.providers, verdict.exporters);
    if (file.evidence == Evidence::Implemented || hasLibrary(file.owners)) return;

    // From here on, any owners are programs that list the header.
    const bool isReached = isReachedByLibrary_[id];
    if (!verdict.owners.empty() && (isReached || !verdict.hasPrograms)) {
      addTargets(file.providers, std::exchange(file.owners, verdict.owners));
      file.evidence = Evidence::Folder;
      file.folder = verdict.home;
      return;
    }
    const bool isBesideProgram =
        std::ranges::find_first_of(file.owners, verdict.programs) != file.owners.end() &&
        !hasLibrary(verdict.claims->targets);
    if (file.isKnown() && (!isReached || isBesideProgram)) return;
    file.claims = verdict.claims;
    if (file.isKnown() || (isReached && !hasLibrary(file.claims->targets))) {
      Claims claims = {.targets = file.claims->targets, .isContested = true};
      addTargets(claims.targets, std::exchange(file.owners, {}));
      file.claims = std::make_shared<const Claims>(std::move(claims));
    }
    file.evidence = Evidence::None;
  }

  const std::vector<Target>& targets_;
  const Graph& graph_;
  std::vector<FileOwners>& files_;
  FolderClaims folders_;
  std::vector<bool> isUnbuilt_;  ///< By FileId: a source that no target compiles, or its header.
  std::vector<bool> isReachedByLibrary_;
  std::shared_ptr<const Claims> unbuilt_ =
      std::make_shared<const Claims>(Claims{.isContested = true});
};

}  // namespace

bool FileOwners::belongsTo(std::span<const TargetId> targets) const {
  const auto isAmong = [&](TargetId id) { return std::ranges::count(targets, id) != 0; };
  if (claims == nullptr) return std::ranges::any_of(owners, isAmong);
  if (claims->isContested || claims->targets.empty()) return false;
  return claims->isUnanimous ? std::ranges::any_of(claims->targets, isAmong)
                             : std::ranges::all_of(claims->targets, isAmong);
}

Ownership::Ownership(const Targets& targets, const Graph& graph, const DeclaredOwners& declared)
    : targets_(targets), files_(graph.files().size()) {
  if (!targets.all().empty()) OwnerInference(targets, graph, files_).run(declared);
}

std::vector<FileId> Ownership::filesOf(TargetId target) const {
  std::vector<TargetId> members = targets_.all()[target].parts;
  members.push_back(target);
  std::vector<FileId> files;
  for (FileId file = 0; file < files_.size(); ++file) {
    if (files_[file].belongsTo(members)) files.push_back(file);
  }
  return files;
}

}  // namespace layerlint
