#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"

namespace layerlint {

/// A check only finds. Its caller sets each finding's `rule` and `severity`, applies `exclude`,
/// `files` and allow comments, and adds the finding's own file to `touched`.
struct BuiltinCheck {
  std::string_view name;
  std::vector<Finding> (*find)(const CheckContext&);
  /// It compares the witnesses or judges hygiene, so --no-scan leaves it out.
  bool needsScan = true;
};

std::span<const BuiltinCheck> builtinChecks();

std::vector<Finding> findIncompleteScans(const CheckContext& subject);
std::vector<Finding> findUnresolvedIncludes(const CheckContext& subject);
std::vector<Finding> findDoxygenMissed(const CheckContext& subject);
std::vector<Finding> findDoxygenMisresolved(const CheckContext& subject);
std::vector<Finding> findDoxygenStale(const CheckContext& subject);
std::vector<Finding> findUndeclaredLinks(const CheckContext& subject);
std::vector<Finding> findMissingGuards(const CheckContext& subject);
std::vector<Finding> findGuardClashes(const CheckContext& subject);
std::vector<Finding> findIncludeCaseFaults(const CheckContext& subject);
std::vector<Finding> findIncludeCycles(const CheckContext& subject);
std::vector<Finding> findDuplicateIncludes(const CheckContext& subject);
std::vector<Finding> findIncludedSources(const CheckContext& subject);
std::vector<Finding> findShadowedIncludes(const CheckContext& subject);
std::vector<Finding> findParentIncludes(const CheckContext& subject);
std::vector<Finding> findOrphanHeaders(const CheckContext& subject);
std::vector<Finding> findDependentHeaders(const CheckContext& subject);
std::vector<Finding> findUsingDirectives(const CheckContext& subject);

}  // namespace layerlint
