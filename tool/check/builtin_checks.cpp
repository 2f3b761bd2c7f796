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
      {"missing-guard", findMissingGuards},
      {"guard-clash", findGuardClashes},
      {"include-case", findIncludeCaseFaults},
      {"include-cycle", findIncludeCycles},
      {"duplicate-include", findDuplicateIncludes},
      {"included-source", findIncludedSources},
      {"shadowed-include", findShadowedIncludes},
      {"parent-include", findParentIncludes},
      {"orphan-header", findOrphanHeaders},
      {"self-contained", findDependentHeaders},
      {"using-namespace", findUsingDirectives},
  };
  return kChecks;
}

}  // namespace layerlint
