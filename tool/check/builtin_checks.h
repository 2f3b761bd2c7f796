#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "check/subject.h"

namespace layerlint {

/// A check only finds. Its caller sets each finding's `rule` and `severity`, applies `exclude`,
/// `files` and allow comments, and adds the finding's own file to `touched`.
struct BuiltinCheck {
  std::string_view name;
  std::vector<Finding> (*find)(const Subject&);
  /// It compares the witnesses or judges hygiene, so --no-scan leaves it out.
  bool needsScan = true;
};

std::span<const BuiltinCheck> builtinChecks();

std::vector<Finding> findIncompleteScans(const Subject& subject);
std::vector<Finding> findUnresolvedIncludes(const Subject& subject);
std::vector<Finding> findDoxygenMissed(const Subject& subject);
std::vector<Finding> findDoxygenMisresolved(const Subject& subject);
std::vector<Finding> findDoxygenStale(const Subject& subject);
std::vector<Finding> findUndeclaredLinks(const Subject& subject);
std::vector<Finding> findMissingGuards(const Subject& subject);
std::vector<Finding> findGuardClashes(const Subject& subject);
std::vector<Finding> findIncludeCaseFaults(const Subject& subject);
std::vector<Finding> findIncludeCycles(const Subject& subject);
std::vector<Finding> findDuplicateIncludes(const Subject& subject);
std::vector<Finding> findIncludedSources(const Subject& subject);
std::vector<Finding> findShadowedIncludes(const Subject& subject);
std::vector<Finding> findParentIncludes(const Subject& subject);
std::vector<Finding> findOrphanHeaders(const Subject& subject);
std::vector<Finding> findDependentHeaders(const Subject& subject);
std::vector<Finding> findUsingDirectives(const Subject& subject);

}  // namespace layerlint
