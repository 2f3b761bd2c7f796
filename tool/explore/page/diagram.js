// The groups as boxes and arrows.

/** @typedef {{x: number, y: number}} Point */

const LONGEST_LABEL = 30;

/**
 * A box's two lines: the last name of a path, and then its folder and size.
 * @param {Group} group
 */
function labelsOf({name, files}) {
  const slash = name.startsWith('<') ? -1 : name.lastIndexOf('/');
  const size = counted(files, 'file');
  return [name.slice(slash + 1), slash < 0 ? size : `${name.slice(0, slash)} · ${size}`].map((text) => {
    const characters = [...text];
    return characters.length > LONGEST_LABEL ? `…${characters.slice(1 - LONGEST_LABEL).join('')}` : text;
  });
}

/**
 * @param {Group[]} groups
 * @returns {number[]}
 */
function boxWidthsOf(groups) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement('canvas').getContext('2d'));
  const {fontFamily} = getComputedStyle(document.body);
  return groups.map((group) => 26 + Math.max(62, ...labelsOf(group).map((text, line) => {
    ruler.font = `${line === 0 ? '600 13px' : '10.5px'} ${fontFamily}`;
    return ruler.measureText(text).width;
  })));
}

/**
 * A count on the curve between two points, where no other is. Failing that, it shows only while
 * its arrow is lit.
 * @param {string} text
 * @param {Point[]} curve
 * @param {Point[]} taken
 */
function drawCount(text, [one, other], taken) {
  const places = [0.5, 0.68, 0.32].map((t) => ({
    x: one.x + (other.x - one.x) * t * t * (3 - 2 * t),
    y: one.y + (other.y - one.y) * t * (1.5 - 1.5 * t + t * t) + 4,
  }));
  const room = 14 + 3.5 * text.length;
  const free = places.find(
      ({x, y}) => taken.every((place) => Math.abs(place.x - x) > room || Math.abs(place.y - y) > 12));
  if (free) taken.push(free);
  return svg('text', {...(free || places[0]), class: free ? '' : 'crowded'}, text);
}

/**
 * Gives each arrow its own place on the box's top or bottom, in the order of their paths.
 * @param {Spot} box
 * @param {number} group
 * @param {Arrow[]} arrows
 */
function spreadEnds(box, group, arrows) {
  const endingHere = arrows.filter((arrow) => arrow.from === group || arrow.to === group);
  const ends = endingHere.map((arrow) => {
    const leaves = arrow.from === group;
    const next = arrow.spots[leaves ? 1 : arrow.spots.length - 2];
    // Arrows that share a lane share their end. Of two between the same boxes, the upward is right.
    const toward = next.x + (arrow.to < arrow.from ? 0.01 : 0) + next.row / 1e4;
    return {arrow, leaves, toward, side: `${next.row < box.row} ${arrow.implied}`};
  });
  for (const {arrow, leaves, toward, side} of ends) {
    const places = [...new Set(ends.filter((end) => end.side === side).map((end) => end.toward))];
    places.sort((one, other) => one - other);
    const step = Math.min(34, (box.width - 12) / places.length);
    arrow[leaves ? 'start' : 'end'] = box.x + (places.indexOf(toward) - (places.length - 1) / 2) * step;
  }
}

/**
 * @param {Structure} structure
 * @param {Arrow} arrow
 * @param {Point[]} taken Where counts stand already.
 * @returns {SVGElement}
 */
function drawArrow(structure, arrow, taken) {
  const {from, to, spots} = arrow;
  const cell = structure.cells[from][to];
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
  const label = cell.faulty > 0 && cell.faulty < count ? `${cell.faulty} of ${count}` : `${count}`;
  const classes = ['arrow', toneOf(structure, from, to)];
  if (arrow.implied) classes.push('implied');
  if (cell.includes.every(({evidence}) => evidence === INACTIVE)) classes.push('dashed');
  return svg('g', {class: classes.join(' ')},
      svg('path', {class: 'shaft', d: shaft, 'stroke-width': 1.2 + Math.log10(count) * 0.7}),
      svg('path', {class: 'head', d: `M${tip.x} ${tip.y}l-4.5 ${-down * 8}h9z`}),
      drawCount(label, points, arrow.implied ? [] : taken));
}

/**
 * @param {Structure} structure
 * @param {number} index
 * @param {Spot} spot
 * @returns {SVGElement}
 */
function drawBox(structure, index, spot) {
  const {name, files} = structure.groups[index];
  const [title, subtitle] = labelsOf(structure.groups[index]);
  const isAtFault = structure.cells[index].some((cell) => cell.fault === FAULT.found);
  return svg('g', {
    class: isAtFault ? 'box fault' : 'box',
    transform: `translate(${spot.x} ${spot.y})`,
    tabindex: 0,
    role: 'button',
  },
  svg('title', {}, `${name}, ${counted(files, 'file')}`),
  svg('rect', {x: -spot.width / 2, y: -BOX_HEIGHT / 2, width: spot.width, height: BOX_HEIGHT, rx: 8}),
  svg('text', {y: -2}, title),
  svg('text', {y: 12, class: 'size'}, subtitle));
}

/**
 * @param {Structure} structure
 * @param {(group: number) => void} open
 * @returns {SVGElement}
 */
function drawDiagram(structure, open) {
  const layout = layOut(structure, boxWidthsOf(structure.groups));
  // Those that matter most get the first pick of a place for their count, and lie on top.
  const weight = (/** @type {Arrow} */ {from, to}) =>
    structure.cells[from][to].fault * 2 + Number(to < from);
  layout.boxes.forEach((box, group) => spreadEnds(box, group, layout.arrows));
  const arrows = layout.arrows.sort((one, other) => weight(other) - weight(one));
  /** @type {Point[]} */
  const taken = [];
  const lines = arrows.map((arrow) => drawArrow(structure, arrow, taken));
  const boxes = layout.boxes.map((spot, index) => drawBox(structure, index, spot));
  const picture = svg('svg', {
    viewBox: `0 0 ${layout.width} ${layout.height}`,
    style: `max-width: ${layout.width * 1.15}px; min-width: ${layout.width * 0.6}px`,
    role: 'group',
    'aria-label': 'Diagram',
  }, ...[...lines].reverse(), ...boxes);

  /**
   * Lights a box with its arrows and neighbours, or none for -1.
   * @param {number} group
   */
  const trace = (group) => {
    const lit = new Set([group]);
    arrows.forEach(({from, to}, index) => {
      if (lines[index].classList.toggle('lit', from === group || to === group)) lit.add(from).add(to);
    });
    boxes.forEach((box, index) => box.classList.toggle('lit', lit.has(index)));
    picture.classList.toggle('tracing', group >= 0);
  };
  boxes.forEach((box, group) => {
    for (const event of ['mouseenter', 'focus']) box.addEventListener(event, () => trace(group));
    for (const event of ['mouseleave', 'blur']) box.addEventListener(event, () => trace(-1));
    box.addEventListener('click', () => open(group));
    box.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      open(group);
    });
  });
  return picture;
}
