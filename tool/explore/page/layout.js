// Places the boxes in rows, and lays the arrows out between them.

/**
 * @typedef {{x: number, y: number, width: number, row: number, links: Spot[]}} Spot
 *     A box, or the place where an arrow crosses a row. `x` and `y` are its middle.
 * @typedef {{from: number, to: number, cell: Cell, tone: string, implied: boolean, spots: Spot[],
 *     start: number, end: number}} Arrow
 *     `spots` run from its tail to its head; `start` and `end` are x values.
 * @typedef {{boxes: Spot[], arrows: Arrow[], width: number, height: number}} Layout
 */

const BOX_HEIGHT = 40;
const ROW_STEP = 86;
const ROW_WIDTH = 1250;
const MARGIN = 14;
const PULL_TO_MIDDLE = 0.96;
const LANE_WIDTH = 4;
const MOST_LANES = 600;
const MOST_ARROWS = 220;
/** How often the arrows of a tone may cross a row, all together. Long arrows make the tangle. */
const MOST_CROSSINGS = new Map([['plain', 50], ['upward', 30], ['known', 45]]);
const MOST_CROSSINGS_OF_SHORT = 4;

/**
 * By group, its row. A wide tier takes several.
 * @param {Group[]} groups
 * @param {number[]} widths
 * @returns {number[]}
 */
function rowsOf(groups, widths) {
  /** @type {number[]} */
  const totals = [];
  groups.forEach(({tier}, index) => (totals[tier] = (totals[tier] || 0) + widths[index] + MARGIN));
  let row = -1;
  let used = 0;
  return groups.map(({tier}, index) => {
    if (tier !== groups[index - 1]?.tier || used >= totals[tier] / Math.ceil(totals[tier] / ROW_WIDTH)) {
      row++;
      used = 0;
    }
    used += widths[index] + MARGIN;
    return row;
  });
}

/**
 * Those that matter most come first. An arrow is implied, and drawn only on request, if it is plain
 * and other arrows form a path between its ends.
 * @param {Group[]} groups
 */
function arrowsOf(groups) {
  const below = groups.map(() => 0n);
  /** @type {Arrow[]} */
  const arrows = [];
  for (let from = groups.length - 1; from >= 0; from--) {
    for (const [to, cell] of [...groups[from].cells].sort((one, other) => one[0] - other[0])) {
      if (to === from) continue;
      const tone = toneOf(cell, to < from);
      const bit = 1n << BigInt(to);
      const implied = tone === 'plain' && (below[from] & bit) !== 0n;
      arrows.push({from, to, cell, tone, implied, spots: [], start: 0, end: 0});
      if (to > from && !implied && cell.includes.length > 0) below[from] |= below[to] | bit;
    }
  }
  const tones = ['fault', 'added', 'removed', 'known', 'plain', 'upward'];
  return arrows.sort((one, other) => tones.indexOf(one.tone) - tones.indexOf(other.tone) ||
      Number(isWhollyChanged(other.cell)) - Number(isWhollyChanged(one.cell)) ||
      other.cell.includes.length - one.cell.includes.length);
}

/**
 * Makes those implied that the picture has no room for: the arrows with the fewest includes for
 * their length. A short plain one stays if a box would seem to stand alone without it.
 * @param {Arrow[]} arrows
 * @param {Spot[]} boxes
 */
function thinOut(arrows, boxes) {
  const crossingsOf = (/** @type {Arrow} */ {from, to}) => Math.abs(boxes[to].row - boxes[from].row) - 1;
  const worthOf = (/** @type {Arrow} */ arrow) => arrow.cell.includes.length / (1 + crossingsOf(arrow));
  for (const [tone, most] of MOST_CROSSINGS) {
    const served = new Set();
    let crossings = 0;
    for (const arrow of arrows.filter((one) => one.tone === tone && !one.implied)
        .sort((one, other) => worthOf(other) - worthOf(one))) {
      const isNeeded = tone === 'plain' && crossingsOf(arrow) <= MOST_CROSSINGS_OF_SHORT &&
          !(served.has(arrow.from) && served.has(arrow.to));
      arrow.implied = !isNeeded && crossings + crossingsOf(arrow) > most;
      if (arrow.implied) continue;
      crossings += crossingsOf(arrow);
      served.add(arrow.from).add(arrow.to);
    }
  }
  for (const arrow of arrows.filter(({implied}) => !implied).slice(MOST_ARROWS)) arrow.implied = true;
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
      const left = (last.left * last.spots.length + (block.left - last.width) * block.spots.length) /
          (last.spots.length + block.spots.length);
      const {spots} = last;
      spots.push(...block.spots);
      block = {spots, left, width: last.width + block.width};
    }
    blocks.push(block);
  }
  // Rows that drifted apart would make the picture far wider than any one of them.
  let rest = blocks.reduce((sum, {width}) => sum + width, 0);
  const edge = Math.max(rest, ROW_WIDTH) / 2;
  let left = -edge;
  for (const block of blocks) {
    left = Math.min(Math.max(left, block.left), edge - rest);
    rest -= block.width;
    for (const spot of block.spots) {
      spot.x = left + spot.width / 2;
      left += spot.width + MARGIN;
    }
  }
}

/** @param {Spot[][]} rows */
function arrange(rows) {
  for (let sweep = 0; sweep < 4; sweep++) {
    rows.forEach((row) => settle(row, (spot) => spot.links.filter((other) => other.row < spot.row)));
    [...rows].reverse().forEach(
        (row) => settle(row, (spot) => spot.links.filter((other) => other.row > spot.row)));
  }
  for (let sweep = 0; sweep < 12; sweep++) rows.forEach((row) => settle(row, (spot) => spot.links));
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
  const boxes = rowsOf(structure.groups, widths).map((row, group) => addSpot(row, widths[group]));
  const arrows = arrowsOf(structure.groups);
  thinOut(arrows, boxes);
  /**
   * Arrows to one box share a lane, so that they join like a river.
   * @type {Map<string, Spot>}
   */
  const lanes = new Map();
  for (const {from, to, tone, implied, spots} of arrows) {
    const step = Math.sign(boxes[to].row - boxes[from].row);
    spots.push(boxes[from]);
    // Implied arrows get no lanes, and pass behind the boxes.
    const hasLanes = !implied && lanes.size < MOST_LANES;
    for (let row = boxes[from].row + step; hasLanes && row !== boxes[to].row; row += step) {
      const key = `${to} ${row} ${tone}`;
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
