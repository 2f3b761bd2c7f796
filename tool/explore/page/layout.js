// Places the boxes in rows, and lays the arrows out between them.

/**
 * @typedef {{x: number, y: number, width: number, row: number, links: Spot[]}} Spot
 *     A box, or the place where an arrow crosses a row. `x` and `y` are its middle.
 * @typedef {{from: number, to: number, implied: boolean, spots: Spot[], start: number,
 *     end: number}} Arrow `spots` run from its tail to its head; `start` and `end` are x values.
 * @typedef {{boxes: Spot[], arrows: Arrow[], width: number, height: number}} Layout
 */

const BOX_HEIGHT = 40;
const ROW_STEP = 92;
const MARGIN = 14;
const PULL_TO_MIDDLE = 0.96;
const LANE_WIDTH = 4;

/**
 * By group, its row. A wide tier takes several.
 * @param {Group[]} groups
 * @returns {number[]}
 */
function rowsOf(groups) {
  const widest = Math.max(7, Math.ceil(Math.sqrt(groups.length)));
  let row = -1;
  let used = 0;
  return groups.map((group, index) => {
    const size = groups.filter((other) => other.tier === group.tier).length;
    if (index === 0 || group.tier !== groups[index - 1].tier ||
        used >= size / Math.ceil(size / widest)) {
      row++;
      used = 0;
    }
    used++;
    return row;
  });
}

/**
 * A plain arrow is implied if other arrows form a path between its ends.
 * @param {Structure} structure
 */
function arrowsOf(structure) {
  const {groups, cells} = structure;
  const below = groups.map(() => new Set());
  /** @type {Arrow[]} */
  const arrows = [];
  const add = (/** @type {number} */ from, /** @type {number} */ to, implied = false) =>
    arrows.push({from, to, implied, spots: [], start: 0, end: 0});
  for (let upper = groups.length - 1; upper >= 0; upper--) {
    for (let lower = upper + 1; lower < groups.length; lower++) {
      if (cells[lower][upper].includes.length > 0) add(lower, upper);
      if (cells[upper][lower].includes.length === 0) continue;
      add(upper, lower, below[upper].has(lower) && cells[upper][lower].fault === FAULT.none);
      below[upper].add(lower);
      below[lower].forEach((group) => below[upper].add(group));
    }
  }
  return arrows;
}

/**
 * Moves each spot toward those it is linked to. Spots that would overlap move as one block.
 * @param {Spot[]} row
 * @param {(spot: Spot) => Spot[]} pullers
 */
function settle(row, pullers) {
  for (const spot of row) {
    const others = pullers(spot);
    if (others.length > 0) spot.x = others.reduce((sum, other) => sum + other.x, 0) / others.length;
    spot.x *= PULL_TO_MIDDLE;
  }
  row.sort((one, other) => one.x - other.x);
  /** @type {{spots: Spot[], left: number, width: number}[]} */
  const blocks = [];
  for (const spot of row) {
    let block = {spots: [spot], left: spot.x - spot.width / 2, width: spot.width + MARGIN};
    for (let last = blocks[blocks.length - 1]; last && last.left + last.width > block.left;
         last = blocks[blocks.length - 1]) {
      blocks.pop();
      const spots = [...last.spots, ...block.spots];
      const left = (last.left * last.spots.length + (block.left - last.width) * block.spots.length) /
          spots.length;
      block = {spots, left, width: last.width + block.width};
    }
    blocks.push(block);
  }
  for (const block of blocks) {
    let left = block.left;
    for (const spot of block.spots) {
      spot.x = left + spot.width / 2;
      left += spot.width + MARGIN;
    }
  }
}

/** @param {Spot[][]} rows */
function arrange(rows) {
  for (let sweep = 0; sweep < 6; sweep++) {
    rows.forEach((row) => settle(row, (spot) => spot.links.filter((other) => other.row < spot.row)));
    [...rows].reverse().forEach(
        (row) => settle(row, (spot) => spot.links.filter((other) => other.row > spot.row)));
  }
  for (let sweep = 0; sweep < 20; sweep++) rows.forEach((row) => settle(row, (spot) => spot.links));
}

/**
 * @param {Structure} structure
 * @param {number[]} widths Of the boxes.
 * @returns {Layout}
 */
function layOut(structure, widths) {
  /** @type {Spot[][]} */
  const rows = [];
  const addSpot = (/** @type {number} */ row, /** @type {number} */ width) => {
    /** @type {Spot} */
    const spot = {x: 0, y: MARGIN + BOX_HEIGHT / 2 + row * ROW_STEP, width, row, links: []};
    rows[row] = rows[row] || [];
    rows[row].push(spot);
    return spot;
  };
  const boxes = rowsOf(structure.groups).map((row, group) => addSpot(row, widths[group]));
  const arrows = arrowsOf(structure);
  /**
   * Arrows to one box share a lane, so that they join like a river.
   * @type {Map<string, Spot>}
   */
  const lanes = new Map();
  for (const {from, to, implied, spots} of arrows) {
    const step = to > from ? 1 : -1;
    spots.push(boxes[from]);
    // Implied arrows get no lanes, and pass behind the boxes.
    for (let row = boxes[from].row + step; !implied && row !== boxes[to].row; row += step) {
      const key = `${to} ${row} ${toneOf(structure, from, to)}`;
      const lane = lanes.get(key) || addSpot(row, LANE_WIDTH);
      lanes.set(key, lane);
      spots.push(lane);
    }
    spots.push(boxes[to]);
    for (let at = 1; !implied && at < spots.length; at++) {
      if (spots[at].links.includes(spots[at - 1])) continue;
      spots[at].links.push(spots[at - 1]);
      spots[at - 1].links.push(spots[at]);
    }
  }
  arrange(rows);
  const spots = rows.flat();
  const left = Math.min(...spots.map((spot) => spot.x - spot.width / 2)) - MARGIN;
  spots.forEach((spot) => (spot.x -= left));
  return {
    boxes,
    arrows,
    width: Math.max(0, ...spots.map((spot) => spot.x + spot.width / 2)) + MARGIN,
    height: Math.max(0, ...spots.map((spot) => spot.y)) + BOX_HEIGHT / 2 + MARGIN,
  };
}
