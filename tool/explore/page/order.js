// Orders boxes so that few includes lead upward. Which boxes there are is known only in the page.

/** @typedef {Map<number, number>[]} Weights By node: the weight of its arc to each other node. */

/**
 * The strongly connected components, each before those that it leads to (Kosaraju's method).
 * @param {Weights} weights
 */
function componentsOf(weights) {
  const forward = weights.map((arcs) => [...arcs.keys()]);
  const backward = weights.map(() => /** @type {number[]} */ ([]));
  forward.forEach((ends, from) => ends.forEach((to) => backward[to].push(from)));
  const nodes = weights.map((_, node) => node);
  const finished = postorders(nodes.reverse(), (node) => forward[node]).flat();
  return postorders(finished.reverse(), (node) => backward[node]);
}

/**
 * For each start that is not yet visited, the nodes that a depth-first search from it finishes.
 * @template Node
 * @param {Node[]} starts
 * @param {(node: Node) => Node[]} next
 */
function postorders(starts, next) {
  const visited = new Set();
  /** @type {Node[][]} */
  const orders = [];
  for (const start of starts) {
    if (visited.has(start)) continue;
    visited.add(start);
    const order = [];
    const stack = [{node: start, ends: next(start), at: 0}];
    while (stack.length > 0) {
      const top = stack[stack.length - 1];
      if (top.at === top.ends.length) {
        order.push(top.node);
        stack.pop();
        continue;
      }
      const node = top.ends[top.at++];
      if (!visited.has(node)) stack.push({node, ends: next(node), at: 0});
      visited.add(node);
    }
    orders.push(order);
  }
  return orders;
}

/**
 * Moves each node to its best place, for as long as that helps. Then it starts again from
 * rotations of the best order, while there is time.
 * @param {number[]} nodes A component.
 * @param {Weights} weights
 */
function orderComponent(nodes, weights) {
  const size = nodes.length;
  if (size === 1 || size > 1000) return nodes.reverse();
  const indexOf = new Map(nodes.map((node, index) => [node, index]));
  // What it costs more to put the row's node below the column's than above it.
  const surplus = nodes.map(() => new Int32Array(size));
  nodes.forEach((node, from) => weights[node].forEach((weight, end) => {
    const to = indexOf.get(end);
    if (to === undefined) return;
    surplus[from][to] += weight;
    surplus[to][from] -= weight;
  }));
  let steps = 1.5e6;
  const improve = (/** @type {number[]} */ order) => {
    for (let moved = true; moved && steps > 0; steps -= size * size + 20 * size) {
      moved = false;
      for (const node of [...order]) {
        const place = order.indexOf(node);
        order.splice(place, 1);
        let [cost, least, best, current] = [0, 0, 0, 0];
        for (let at = 1; at < size; at++) {
          cost += surplus[node][order[at - 1]];
          if (at === place) current = cost;
          if (cost < least) [least, best] = [cost, at];
        }
        moved = moved || least < current;
        order.splice(least < current ? best : place, 0, node);
      }
    }
    const cost = order.reduce(
        (sum, node, at) => order.slice(0, at).reduce((more, above) => more + surplus[node][above], sum), 0);
    return {order, cost};
  };
  const sums = surplus.map((row) => row.reduce((sum, weight) => sum + weight, 0));
  const bySum = nodes.map((_, index) => index).sort((one, other) => sums[other] - sums[one]);
  // The sums say nothing of the middle of a long chain, which a walk along the heaviest arcs finds.
  const heaviestFirst = (/** @type {number} */ from) =>
    bySum.filter((to) => surplus[from][to] > 0).sort((one, other) => surplus[from][other] - surplus[from][one]);
  const byWalk = postorders(bySum, heaviestFirst).flat().reverse();
  let [best] = [bySum, byWalk].map(improve).sort((one, other) => one.cost - other.cost);
  for (let turn = 1; turn < size && steps > 0; turn++) {
    const tried = improve([...best.order.slice(turn), ...best.order.slice(0, turn)]);
    if (tried.cost < best.cost) best = tried;
  }
  return best.order.map((index) => nodes[index]);
}

/**
 * By node, its tier. Tier 0 is the top, and no tier has an arc within it.
 * @param {Weights} weights
 */
function tiersOf(weights) {
  const neighbours = weights.map((arcs) => [...arcs.keys()]);
  weights.forEach((arcs, from) => arcs.forEach((_, to) => neighbours[to].push(from)));
  const tiers = weights.map(() => -1);
  const order = componentsOf(weights).flatMap((nodes) => orderComponent(nodes, weights));
  for (const node of order) {
    tiers[node] = 1 + neighbours[node].reduce((lowest, other) => Math.max(lowest, tiers[other]), -1);
  }
  // A node sinks toward those below it, if that shortens more arrows than it stretches.
  for (const node of order.reverse()) {
    const below = neighbours[node].map((other) => tiers[other]).filter((tier) => tier > tiers[node]);
    if (2 * below.length > neighbours[node].length) tiers[node] = Math.min(...below) - 1;
  }
  return tiers;
}
