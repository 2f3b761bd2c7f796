#pragma once

namespace layerlint {

/// What Doxygen's graph says beyond its includes: where it disagrees, and how far it goes.
struct DoxygenEvidence {
  bool consulted = false;
};

}  // namespace layerlint
