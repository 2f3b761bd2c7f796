#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "check/includes/providers.h"
#include "pipeline/fix/include_edits.h"
#include "pipeline/fix/include_speller.h"
#include "pipeline/fix/name_search.h"
#include "pipeline/fix/proposal.h"

namespace layerlint {

struct ChangePlan {
  std::map<FileId, FileChange> files;
  std::vector<IncludeId> removed;
  std::vector<std::pair<FileId, Header>> added;
  /// The proposals that cannot be carried out, with the reasons. The rest is then not a whole plan.
  std::map<Proposal*, std::string> refused;
};

/// Works out what else must change when includes go: each file that relied on one gets an include
/// or a forward declaration of its own.
class ChangePlanner {
 public:
  struct Files {
    /// Why a file must not be edited. Empty if it may.
    std::function<std::string(FileId)> whyNotEditable;
    /// The text of one that may, without a byte-order mark.
    std::function<std::string_view(FileId)> textOf;
  };

  ChangePlanner(Providers& providers, const Overlays& overlays, Files files);

  /// The proposals have a Fix::change. If `within` is not empty, other files are not looked at. It
  /// is sorted.
  ChangePlan plan(const std::vector<Proposal*>& proposals, const std::vector<FileId>& within = {});

  /// Later plans do not add this include.
  void forbid(FileId file, const Header& header, std::string rule) {
    forbidden_[{file, header}] = std::move(rule);
  }

 private:
  class Planning;

  Providers& providers_;
  Files files_;
  IncludeSpeller speller_;
  NameSearch names_;
  std::map<std::pair<FileId, Header>, std::string> forbidden_;
  /// For each file that is included after a module declaration, one such module unit.
  std::map<FileId, FileId> purviews_;
};

}  // namespace layerlint
