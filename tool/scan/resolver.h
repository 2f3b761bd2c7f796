#pragma once

#include <memory>

#include "graph/header_resolver.h"
#include "support/files.h"

namespace layerlint::scan {

/// The scan's HeaderFinder, for a graph. It reads nothing until it is asked, and shares nothing
/// with the scanner, which the graph may outlive.
std::shared_ptr<HeaderResolver> makeResolver(const Overlays& overlays);

}  // namespace layerlint::scan
