#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace layerlint {

struct Arc {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t id = 0;  ///< The caller's label, usually an IncludeId.
};

/// A packed directed graph, for searches that pass over it many times.
class Digraph {
 public:
  Digraph() = default;
  /// The ends of every arc are below `nodeCount`. A node's arcs keep their order.
  Digraph(std::size_t nodeCount, std::span<const Arc> arcs);

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  std::span<const Arc> arcs() const { return arcs_; }
  std::span<const Arc> arcsFrom(std::uint32_t node) const {
    return {arcs_.data() + starts_[node], arcs_.data() + starts_[node + 1]};
  }

  Digraph reversed() const;

  /// By node, the number of its strongly connected component. The numbers are in reverse
  /// topological order: no arc leads to a higher one.
  std::vector<std::uint32_t> components() const;

  /// By node, whether it is one of `starts` or is reachable from one.
  std::vector<bool> reachedFrom(std::vector<std::uint32_t> starts) const;

 private:
  std::vector<std::uint32_t> starts_ = {0};
  std::vector<Arc> arcs_;
};

}  // namespace layerlint
