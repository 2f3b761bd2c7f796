#pragma once

#include <string>
#include <utility>

#include "check/finding.h"
#include "graph/graph.h"

namespace layerlint {

/// A finding's fix on its way through the gate.
struct Proposal {
  const Finding* finding = nullptr;
  FileId file = kNone;
  std::string refusal;  ///< Why it must not be applied. Empty while nothing speaks against it.

  const Fix& fix() const { return finding->fix; }
  const Intent& intent() const { return finding->fix.intent; }
  const std::string& path() const { return finding->location.path; }
  bool isRefused() const { return !refusal.empty(); }

  /// The first reason stands.
  void refuse(std::string reason) {
    if (refusal.empty()) refusal = std::move(reason);
  }
};

}  // namespace layerlint
