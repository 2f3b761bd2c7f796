#include "graph/algorithms/paths.h"

#include <algorithm>
#include <bit>

namespace layerlint {
namespace {

constexpr std::size_t kWordBits = 64;

}  // namespace

PathTable::PathTable(const Digraph& digraph, std::span<const std::uint32_t> ends)
    : ends_(ends.begin(), ends.end()),
      distance_(digraph.size(), kNone),
      next_(digraph.size()),
      rowSize_((ends.size() + kWordBits - 1) / kWordBits) {
  findNearestEnds(digraph);
  collectEnds(digraph);
}

void PathTable::findNearestEnds(const Digraph& digraph) {
  const Digraph backward = digraph.reversed();
  std::vector<std::uint32_t> queue = ends_;
  for (const std::uint32_t end : ends_) distance_[end] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Arc& arc : backward.arcsFrom(queue[next])) {
      if (reachesAnEnd(arc.to)) continue;
      distance_[arc.to] = distance_[arc.from] + 1;
      next_[arc.to] = {arc.to, arc.from, arc.id};
      queue.push_back(arc.to);
    }
  }
}

void PathTable::collectEnds(const Digraph& digraph) {
  rowOf_ = digraph.components();
  const std::size_t rows = rowOf_.empty() ? 0 : std::ranges::max(rowOf_) + 1;
  bits_.resize(rows * rowSize_);
  for (std::size_t end = 0; end < ends_.size(); ++end) {
    bits_[rowOf_[ends_[end]] * rowSize_ + end / kWordBits] |= std::uint64_t{1} << end % kWordBits;
  }
  std::vector<Arc> between;
  for (const Arc& arc : digraph.arcs()) {
    if (reachesAnEnd(arc.to)) between.push_back({rowOf_[arc.from], rowOf_[arc.to]});
  }
  // Components are in reverse topological order, so a row is complete before it is merged into
  // another.
  const Digraph condensed(rows, between);
  for (const Arc& arc : condensed.arcs()) {
    for (std::size_t word = 0; word < rowSize_; ++word) {
      bits_[arc.from * rowSize_ + word] |= bits_[arc.to * rowSize_ + word];
    }
  }
}

std::span<const std::uint64_t> PathTable::bitsOf(std::uint32_t node) const {
  return std::span(bits_).subspan(rowOf_[node] * rowSize_, rowSize_);
}

Path PathTable::from(std::uint32_t node) const {
  Path path;
  if (!reachesAnEnd(node)) return path;
  const std::span<const std::uint64_t> row = bitsOf(node);
  for (std::size_t word = 0; word < row.size(); ++word) {
    for (std::uint64_t bits = row[word]; bits != 0; bits &= bits - 1) {
      path.ends.push_back(ends_[word * kWordBits + std::countr_zero(bits)]);
    }
  }
  for (; distance_[node] > 0; node = next_[node].to) path.hops.push_back(next_[node].id);
  return path;
}

bool PathTable::agreesWith(const PathTable& other, std::uint32_t node) const {
  return distance_[node] == other.distance_[node] &&
         std::ranges::equal(bitsOf(node), other.bitsOf(node));
}

PathSearch::PathSearch(const Digraph& digraph) : digraph_(digraph), parentArc_(digraph.size()) {}

const std::vector<std::uint32_t>& PathSearch::run(std::uint32_t start,
                                                  const std::function<bool(const Arc&)>& mayFollow,
                                                  const ArcFilter& candidates) {
  for (const std::uint32_t node : found_) parentArc_[node] = nullptr;
  found_.assign(1, start);
  const auto follow = [&](const Arc& arc) {
    if (arc.to == start || parentArc_[arc.to] != nullptr || !mayFollow(arc)) return;
    parentArc_[arc.to] = &arc;
    found_.push_back(arc.to);
  };
  for (std::size_t next = 0; next < found_.size(); ++next) {
    const std::span<const Arc> arcs = digraph_.arcsFrom(found_[next]);
    if (const auto ids = candidates ? candidates(found_[next]) : std::nullopt) {
      for (const std::uint32_t id : *ids) {
        for (const Arc& arc : std::ranges::equal_range(arcs, id, {}, &Arc::id)) follow(arc);
      }
    } else {
      std::ranges::for_each(arcs, follow);
    }
  }
  return found_;
}

std::vector<std::uint32_t> PathSearch::pathTo(std::uint32_t node) const {
  std::vector<std::uint32_t> path;
  for (; parentArc_[node] != nullptr; node = parentArc_[node]->from)
    path.push_back(parentArc_[node]->id);
  std::ranges::reverse(path);
  return path;
}

}  // namespace layerlint
