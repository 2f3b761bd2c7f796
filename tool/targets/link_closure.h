#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "targets/targets.h"

namespace layerlint {

/// Which targets' headers a target may include. Each answer is worked out when first asked for.
class LinkClosure {
 public:
  explicit LinkClosure(const Targets& targets);

  /// Whether `user` is `used`, links it, gets it through a public dependency, or is a part of a
  /// target that does.
  bool mayUse(TargetId user, TargetId used);

  /// The other targets that compile at least half of this one's sources: its variants.
  const std::vector<TargetId>& variantsOf(TargetId target);

 private:
  std::vector<bool> reachFrom(TargetId user) const;
  void indexSources();

  const std::vector<Target>& targets_;
  std::vector<std::vector<TargetId>> hosts_;  ///< The targets that an object library is part of.
  std::vector<std::vector<bool>> reach_;
  std::unordered_map<std::string_view, std::vector<TargetId>> compilers_;  ///< By source.
  std::unordered_map<TargetId, std::vector<TargetId>> variants_;
};

}  // namespace layerlint
