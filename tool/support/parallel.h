#pragma once

#include <cstddef>
#include <functional>

namespace layerlint {

/// The cores that this process may use.
unsigned availableCores();

/// Calls `work(item, worker)` for each item below `count`, on at most `jobs` threads numbered from
/// 0. The first exception stops the rest and is thrown again here.
void parallelFor(std::size_t count, unsigned jobs,
                 const std::function<void(std::size_t item, unsigned worker)>& work);

/// For items that take a microsecond or so: threads claim them in batches.
void parallelForSmall(std::size_t count, unsigned jobs,
                      const std::function<void(std::size_t)>& work);

}  // namespace layerlint
