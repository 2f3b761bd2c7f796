// The boxes in order, and the includes between them: what the diagram and the matrix both draw.

/**
 * @typedef {{includes: Include[], removed: Include[], added: number, fault: number, faulty: number}} Cell
 *     `fault` is the worst of its includes, and `faulty` counts those that fail.
 * @typedef {{branch: Branch, name: string, tier: number, cells: Map<number, Cell>}} Group
 *     `cells` has what it includes, by the place of the other group.
 * @typedef {{folding: Folding, groups: Group[], placeOf: Int32Array}} Structure
 *     The groups are in order, top first. `placeOf` has each file's group, or -1.
 */

/**
 * @param {Branch[]} boxes
 * @returns {Int32Array} By file, its index in `boxes`, or -1.
 */
function boxOfFiles(boxes) {
  const boxOf = new Int32Array(project.files.length).fill(-1);
  boxes.forEach(({files}, box) => files.forEach(({id}) => (boxOf[id] = box)));
  return boxOf;
}

/**
 * @param {Folding} folding
 * @returns {Structure}
 */
function structureOf(folding) {
  const boxOf = boxOfFiles(folding.boxes);
  const rows = folding.boxes.map(() => /** @type {Map<number, Cell>} */ (new Map()));
  const add = (/** @type {Include} */ include) => {
    if (!include.isDrawn) return;
    const from = boxOf[include.from.id];
    const to = boxOf[include.to.id];
    let cell = rows[from].get(to);
    if (!cell) rows[from].set(to, cell = {includes: [], removed: [], added: 0, fault: FAULT.none, faulty: 0});
    (include.change === 'removed' ? cell.removed : cell.includes).push(include);
    if (include.change === 'added') cell.added++;
    // A chain that only passes through a group is not that group's fault.
    if (from === to && include.fault !== FAULT.found) return;
    cell.fault = Math.max(cell.fault, include.fault);
    if (include.fault >= FAULT.onChain) cell.faulty++;
  };
  project.includes.forEach(add);
  project.removed.forEach(add);
  const tiers = tiersOf(rows.map((row, from) => {
    const weights = new Map();
    row.forEach(({includes}, to) => to !== from && includes.length > 0 && weights.set(to, includes.length));
    return weights;
  }));
  const order = tiers.map((_, box) => box).sort((one, other) => tiers[one] - tiers[other] || one - other);
  const places = new Int32Array(order.length);
  order.forEach((box, place) => (places[box] = place));
  const groups = order.map((box) => {
    const cells = new Map();
    rows[box].forEach((cell, to) => cells.set(places[to], cell));
    return {branch: folding.boxes[box], name: nameOfBranch(folding.boxes[box]), tier: tiers[box], cells};
  });
  return {folding, groups, placeOf: boxOf.map((box) => (box < 0 ? box : places[box]))};
}

/** @type {{key: string, structure: Structure}|undefined} */
let lastStructure;

function currentStructure() {
  const key = addressOf({});
  if (lastStructure?.key !== key) lastStructure = {key, structure: structureOf(currentFolding())};
  return lastStructure.structure;
}

/**
 * The class that colours a cell or an arrow.
 * @param {Cell} cell
 * @param {boolean} isUpward
 */
function toneOf(cell, isUpward) {
  if (cell.fault >= FAULT.onChain) return 'fault';
  if (cell.added > 0) return 'added';
  if (cell.removed.length > 0) return 'removed';
  if (cell.fault === FAULT.known) return 'known';
  return isUpward ? 'upward' : 'plain';
}

/**
 * Whether only one of the branch and the base has this dependency.
 * @param {Cell} cell
 */
function isWhollyChanged({includes, added, removed}) {
  return includes.length === 0 || (added === includes.length && removed.length === 0);
}

/**
 * Whether its tone is that of only some of its includes.
 * @param {Cell} cell
 */
function isPartly(cell) {
  return cell.faulty > 0 ? cell.faulty < cell.includes.length : changeOf(cell) !== '' && !isWhollyChanged(cell);
}

/**
 * "+2 −1", or nothing.
 * @param {Cell} cell
 */
function changeOf({added, removed}) {
  return [added > 0 ? `+${added}` : '', removed.length > 0 ? `−${removed.length}` : ''].join(' ').trim();
}

/**
 * "ui → db: 12 includes, 3 at fault".
 * @param {Group} from
 * @param {Group} to
 * @param {Cell} cell
 */
function describeCell(from, to, cell) {
  const counts = Object.entries({'at fault': cell.faulty, 'added': cell.added, 'removed': cell.removed.length});
  return `${from.name} → ${to.name}: ${countedLines(cell.includes)}` +
      counts.map(([words, count]) => (count === 0 ? '' : `, ${grouped(count)} ${words}`)).join('');
}
