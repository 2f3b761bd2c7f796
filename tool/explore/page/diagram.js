// The groups as boxes and arrows.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Area `x` and `y` are its middle.
 */

/** Beyond this, even the arrows of one box are a blur. The matrix has them all. */
const MOST_LIT_ARROWS = 300;
const MOST_IMPLIED_ARROWS = 1000;

/**
 * A count on the curve between two points, where it covers no other, and no box. If there is no
 * such place, the arrow's tooltip has to do.
 * @param {string} text
 * @param {Point[]} curve
 * @param {Area[]} taken
 */
function drawCount(text, [one, other], taken) {
  const size = {width: 8 + 7.5 * text.length, height: 14};
  const free = [0.5, 0.7, 0.3].map((t) => ({
    x: one.x + (other.x - one.x) * t * t * (3 - 2 * t),
    y: one.y + (other.y - one.y) * t * (1.5 - 1.5 * t + t * t),
  })).find(({x, y}) => taken.every((area) =>
    2 * Math.abs(area.y - y) >= area.height + size.height || 2 * Math.abs(area.x - x) >= area.width + size.width));
  if (!free) return '';
  taken.push({...free, ...size});
  return svg('text', {x: free.x, y: free.y + 4}, text);
}

/**
 * Gives each arrow its own place on the box's top or bottom, in the order of their paths.
 * @param {Spot} box
 * @param {number} group
 * @param {Arrow[]} endingHere
 */
function spreadEnds(box, group, endingHere) {
  const ends = endingHere.map((arrow) => {
    const leaves = arrow.from === group;
    const next = arrow.spots[leaves ? 1 : arrow.spots.length - 2];
    // Arrows that share a lane share their end. Of two between the same boxes, the upward is right.
    const toward = next.x + (arrow.to < arrow.from ? 0.01 : 0) + next.row / 1e4;
    return {arrow, leaves, toward, side: `${next.row < box.row} ${arrow.implied}`};
  });
  for (const side of new Set(ends.map((end) => end.side))) {
    const here = ends.filter((end) => end.side === side);
    const places = [...new Set(here.map((end) => end.toward))].sort((one, other) => one - other);
    const step = Math.min(34, (box.width - 28) / places.length);
    for (const {arrow, leaves, toward} of here) {
      arrow[leaves ? 'start' : 'end'] = box.x + (places.indexOf(toward) - (places.length - 1) / 2) * step;
    }
  }
}

/**
 * The arrow and its count, apart, so that all counts can lie above all arrows.
 * @param {Group[]} groups
 * @param {Arrow} arrow
 * @param {Area[]} taken
 */
function drawArrow(groups, arrow, taken) {
  const {from, to, cell, tone, spots} = arrow;
  const down = to > from ? 1 : -1;
  const half = down * BOX_HEIGHT / 2;
  const tip = {x: arrow.end, y: spots[spots.length - 1].y - half};
  /**
   * Pairs of points, with a curve within each pair and a straight line to the next.
   * @type {Point[]}
   */
  const points = [{x: arrow.start, y: spots[0].y + half}];
  for (const {x, y} of spots.slice(1, -1)) {
    points.push({x, y: y - half}, {x, y: y + half});
  }
  points.push({x: tip.x, y: tip.y - down * 7});
  let shaft = '';
  for (let at = 0; at < points.length; at += 2) {
    const [one, other] = points.slice(at, at + 2);
    const middle = (one.y + other.y) / 2;
    shaft += `${at === 0 ? 'M' : 'L'}${one.x} ${one.y}` +
        `C${one.x} ${middle} ${other.x} ${middle} ${other.x} ${other.y}`;
  }
  const count = cell.includes.length;
  const label = cell.faulty > 0 && isPartly(cell) ? `${cell.faulty} of ${count}` : `${count}`;
  const change = changeOf(cell);
  const isWhole = isWhollyChanged(cell);
  const isDashed = cell.includes.every(({evidence}) => evidence === INACTIVE);
  const line = svg('g', {class: `arrow ${tone}${isDashed ? ' dashed' : ''}`},
      svg('title', {}, describeCell(groups[from], groups[to], cell)),
      svg('path', {class: 'shaft', d: shaft, 'stroke-width': (isWhole ? 3 : 1.1) + Math.log10(count || 1) * 0.6}),
      svg('path', {class: 'head', d: `M${tip.x} ${tip.y}l-4.5 ${-down * 8}h9z`}));
  const words = isWhole && !isPartly(cell) ? change : change ? `${label} (${change})` : label;
  const text = svg('g', {class: `count ${tone}`}, drawCount(words, points, taken));
  for (const part of [line, text]) {
    part.addEventListener('click', () => go(addressWith({lines: groups[from].branch.id, into: groups[to].branch.id})));
  }
  return {line, text};
}

/**
 * @param {Structure} structure
 * @param {boolean} hasImplied
 */
function drawDiagram(structure, hasImplied) {
  const {groups, folding} = structure;
  const labels = labelsOf(groups);
  const layout = layOut(structure, boxWidthsOf(labels));
  const arrowsAt = groups.map(() => /** @type {Arrow[]} */ ([]));
  for (const arrow of layout.arrows) [arrow.from, arrow.to].forEach((end) => arrowsAt[end].push(arrow));
  layout.boxes.forEach((box, group) => spreadEnds(box, group, arrowsAt[group]));
  // The first arrows get the first pick of a place for their count, and lie on top.
  const drawArrows = (/** @type {Arrow[]} */ arrows) => {
    const taken = layout.boxes.map((box) => ({...box, height: BOX_HEIGHT}));
    const drawn = arrows.map((arrow) => drawArrow(groups, arrow, taken)).reverse();
    return [...drawn.map(({line}) => line), ...drawn.map(({text}) => text)];
  };
  const shown = layout.arrows.filter(({implied}) => hasImplied || !implied).slice(0, MOST_IMPLIED_ARROWS);
  const lit = svg('g', {class: 'traced'});
  const boxes = groups.map((group, index) => drawBox(folding, group, layout.boxes[index], labels[index]));
  const picture = svg('svg', {
    viewBox: `0 0 ${layout.width} ${layout.height}`,
    style: `max-width: ${layout.width * (groups.length > 9 ? 1 : 1.15)}px; min-width: ${layout.width * 0.62}px`,
    role: 'group',
    'aria-label': 'Diagram',
  }, svg('g', {class: 'arrows'}, ...drawArrows(shown)), lit, ...boxes);

  /**
   * Lights a box with all its arrows and its neighbours, or none for -1.
   * @param {number} group
   */
  const trace = (group) => {
    const arrows = arrowsAt[group] || [];
    const near = new Set([group, ...arrows.flatMap(({from, to}) => [from, to])]);
    lit.replaceChildren(...drawArrows(arrows.slice(0, MOST_LIT_ARROWS)));
    boxes.forEach((box, index) => box.classList.toggle('lit', near.has(index)));
    picture.classList.toggle('tracing', group >= 0);
  };
  boxes.forEach((box, group) => {
    box.addEventListener('mouseenter', () => trace(group));
    box.addEventListener('focus', () => box.matches(':focus-visible') && trace(group));
    for (const event of ['mouseleave', 'blur']) box.addEventListener(event, () => trace(-1));
  });
  const isShown = new Set(shown);
  return {picture, width: layout.width, hidden: layout.arrows.filter((arrow) => !isShown.has(arrow))};
}
