#pragma once

#include <algorithm>
#include <vector>

namespace layerlint {

template <typename Item>
void sortUnique(std::vector<Item>& items) {
  if (!std::ranges::is_sorted(items)) std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace layerlint
