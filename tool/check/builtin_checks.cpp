#include "check/builtin_checks.h"

namespace layerlint {

std::span<const BuiltinCheck> builtinChecks() {
  static constexpr BuiltinCheck kChecks[] = {
      {.name = "incomplete-scan", .find = findIncompleteScans, .needsScan = false},
      {"unresolved-include", findUnresolvedIncludes},
      {"doxygen-missed", findDoxygenMissed},
      {"doxygen-misresolved", findDoxygenMisresolved},
      {"doxygen-stale", findDoxygenStale},
      {"undeclared-link", findUndeclaredLinks},
  };
  return kChecks;
}

}  // namespace layerlint
