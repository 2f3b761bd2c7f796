#pragma once

#include <cstddef>
#include <functional>

namespace layerlint {

/// The cores that this process may use.
unsigned availableCores();

/// Calls `work(item, worker)` for each item below `count`, on at most `jobs` threads numbered from
/// 0. The first exception cancels the items not yet started, and is rethrown to the caller.
void parallelFor(std::size_t count, unsigned jobs,
                 const std::function<void(std::size_t item, unsigned worker)>& work);

/// For items that take about a microsecond: threads take them in batches.
void parallelForSmall(std::size_t count, unsigned jobs,
                      const std::function<void(std::size_t)>& work);

}  // namespace layerlint
