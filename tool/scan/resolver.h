#pragma once

#include <memory>

#include "graph/header_resolver.h"
#include "support/files.h"

namespace layerlint::scan {

/// A HeaderResolver on the scan's HeaderFinder. It reads the disk only on demand, and shares no
/// state with the scanner, which the graph may outlive.
std::shared_ptr<HeaderResolver> makeResolver(const Overlays& overlays);

}  // namespace layerlint::scan
