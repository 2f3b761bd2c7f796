#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>

#include "targets/link_closure.h"
#include "targets/ownership.h"
#include "targets/target_set.h"

namespace layerlint {

/// What the folders around a header say about its owner, where nothing else does.
///
/// A target's homes are the folder of its CMakeLists.txt, the innermost folder with all of its
/// sources, and the include folders that it exports. The nearest home around the header decides.
/// Every target with a file on the way there has a claim, and so has every library below it.
class FolderClaims {
 public:
  struct Verdict {
    std::shared_ptr<const Claims> claims;
    /// The library that has `home` to itself, with its variants. Empty if there is none.
    TargetSet owners;
    std::string_view home;
    TargetSet exporters;  ///< The interface libraries that export `home`.
    TargetSet programs;   ///< Those with sources beside the header.
    bool hasPrograms = false;
  };

  /// All paths are real, and must outlive this object.
  FolderClaims(const Targets& targets, std::string_view root);

  /// Notes a file whose owners are known. All files are noted before the first verdict.
  void noteFile(std::string_view path, bool isSource, const FileOwners& file);
  /// Notes a source that no target compiles, or its header.
  void noteUnbuiltFile(std::string_view path);

  const Verdict& verdictOn(std::string_view folder);

 private:
  struct Folder {
    TargetSet withSources;  ///< Directly in the folder.
    TargetSet withHeaders;  ///< The same, of libraries.
    TargetSet listers;      ///< Targets that list headers here, and so hardly own unlisted ones.
    TargetSet atHome;
    TargetSet exporters;
    TargetSet libraries;  ///< Those with files in or below the folder.
    /// Interface libraries made here that list no files, and export this folder or one around it.
    /// Any header in or below the folder may be theirs.
    TargetSet withoutFiles;
    bool hasBuiltFiles = false;  ///< In or below the folder.
    bool hasUnbuiltFiles = false;
  };

  bool isBelowRoot(std::string_view folder) const;
  bool isProgram(TargetId id) const { return targets_[id].kind == Target::Kind::Executable; }
  void addHomes(TargetId id);
  bool areVariants(const TargetSet& set);
  Verdict judge(std::string_view start);

  const std::vector<Target>& targets_;
  std::string_view root_;
  LinkClosure closure_;
  std::vector<std::string_view> sourceFolders_;  ///< By TargetId: the one with all its sources.
  std::unordered_map<std::string_view, Folder> folders_;
  std::unordered_map<std::string_view, Verdict> verdicts_;
};

}  // namespace layerlint
