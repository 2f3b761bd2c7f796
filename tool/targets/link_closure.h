#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "targets/targets.h"

namespace layerlint {

/// Which targets' headers a target may include. Results are computed lazily and cached.
class LinkClosure {
 public:
  explicit LinkClosure(const Targets& targets);

  /// Whether `user` is `used`, links it directly or through public dependencies, or is an object
  /// library in a target that does.
  bool mayUse(TargetId user, TargetId used);

  /// The target whose unknown link may let `user` use more than mayUse() says, or kNone.
  TargetId unknownLinkerFor(TargetId user);

  /// The other targets that compile at least half of this one's sources: its variants. Sorted.
  const std::vector<TargetId>& variantsOf(TargetId target);

 private:
  const std::vector<bool>& reachableFrom(TargetId user);
  void indexSources();

  const std::vector<Target>& targets_;
  /// The targets that take an object library's objects.
  std::vector<std::vector<TargetId>> consumers_;
  std::vector<std::vector<bool>> reachable_;
  std::vector<TargetId> unknownLinkers_;  ///< Set along with `reachable_`.
  std::unordered_map<std::string_view, std::vector<TargetId>> targetsBySource_;  ///< By source.
  std::unordered_map<TargetId, std::vector<TargetId>> variants_;
};

}  // namespace layerlint
