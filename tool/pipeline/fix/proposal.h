#pragma once

#include <string>
#include <utility>

#include "check/finding.h"
#include "config/builtin_checks.h"
#include "graph/graph.h"

namespace layerlint {

/// A finding's fix while proveFixes examines it.
struct Proposal {
  const Finding* finding = nullptr;
  FileId file = kNone;
  std::string refusal;  ///< Why the fix must not be applied. Empty unless it is refused.

  const Fix& fix() const { return finding->fix; }
  const Intent& intent() const { return finding->fix.intent; }
  const std::string& path() const { return finding->location.path; }
  /// The finding is a rule's, from `untangle`, and not a check's.
  bool endsViolation() const { return findBuiltinCheck(finding->rule) == nullptr; }
  bool isRefused() const { return !refusal.empty(); }

  /// Only the first reason is kept.
  void refuse(std::string reason) {
    if (refusal.empty()) refusal = std::move(reason);
  }
};

}  // namespace layerlint
