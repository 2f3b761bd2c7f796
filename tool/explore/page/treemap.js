// Where the build's bytes go, as nested tiles. `#cost&within=FOLDER` fills it with one folder,
// and `#cost&own` leaves out the outside headers.

/** @typedef {{x: number, y: number, width: number, height: number}} Tile */

const TILE_TITLE_HEIGHT = 22;

const byteTree = once(() => folderTreeOf(project.files.filter(({share}) => share > 0)));
const ownByteTree = once(() => folderTreeOf(byteTree().files.filter(({isProject}) => isProject)));

/** @param {Branch} branch */
function bytesOfBranch({files}) {
  return files.reduce((sum, {share}) => sum + share, 0);
}

/**
 * Cuts an area into tiles that are nearly square, by the method of Bruls, Huizing and van Wijk.
 * @param {number[]} amounts The largest first.
 * @param {Tile} area
 */
function squarify(amounts, {x, y, width, height}) {
  const scale = width * height / amounts.reduce((sum, amount) => sum + amount, 0);
  const areas = amounts.map((amount) => amount * scale);
  /** @type {Tile[]} */
  const tiles = [];
  for (let first = 0, end = 1; first < areas.length; first = end++) {
    const side = Math.min(width, height);
    const worst = (/** @type {number} */ sum, /** @type {number} */ least) =>
      Math.max(side * side * areas[first] / (sum * sum), sum * sum / (side * side * least));
    let sum = areas[first];
    while (end < areas.length && worst(sum + areas[end], areas[end]) <= worst(sum, areas[end - 1])) sum += areas[end++];
    const [thickness, isColumn] = [sum / side, width >= height];
    let along = 0;
    for (const length of areas.slice(first, end).map((area) => area / thickness)) {
      tiles.push(isColumn ? {x, y: y + along, width: thickness, height: length} :
                            {x: x + along, y, width: length, height: thickness});
      along += length;
    }
    [x, y, width, height] =
        isColumn ? [x + thickness, y, width - thickness, height] : [x, y + thickness, width, height - thickness];
  }
  return tiles;
}

/**
 * A name may lose its end, but an amount is shown whole or not at all.
 * @param {string} name
 * @param {string} amount
 * @param {{width: number, height: number}} tile
 * @param {boolean} isOneLine
 */
function drawTileText(name, amount, {width, height}, isOneLine) {
  if (width <= 44 || height <= 20) return [];
  const taken = isOneLine ? widthOfText(name, '600 11.5px') + 8 : 0;
  const fits = height >= 36 && taken + widthOfText(amount, '11.5px') + 11 <= width;
  return [html('b', {}, name), ...(fits ? [' ', html('span', {}, amount)] : [])];
}

/**
 * The tiles of a branch's children, and within those that are large enough, of theirs.
 * @param {Branch} branch
 * @param {Tile} area
 * @param {number} depth
 * @param {number} [hue]
 * @returns {HTMLElement[]}
 */
function drawTiles(branch, area, depth, hue) {
  const parts = childrenOf(branch).map((child) => ({child, bytes: bytesOfBranch(child)}))
      .sort((one, other) => other.bytes - one.bytes);
  return squarify(parts.map(({bytes}) => bytes), area).flatMap(({x, y, width, height}, index) => {
    if (!(width >= 3 && height >= 3)) return [];
    const {child, bytes} = parts[index];
    const {kind, path} = child;
    const name = kind === 'file' && !child.files[0].isProject ? path : path.slice(
        kind === 'file' ? path.lastIndexOf('/') + 1 : depth > 0 ? branch.path.length + 1 : 0);
    const isNested = kind !== 'file' && depth < 2 && width > 90 && height > 70;
    const words = `${path}: ${amountOf(bytes)}, ${(100 * bytes / project.data.costs.bytes).toFixed(1)}%`;
    const tile = html('a', {
      class: `tile depth-${depth}${isNested ? ' nested' : ''}${kind === 'file' ? '' : ' setting'}`,
      href: kind === 'file' ? addressOf({file: path}) : addressWith({within: path}),
      title: words, 'aria-label': words, tabindex: depth === 0 || (depth === 1 && index < 3) ? 0 : -1,
      style: `${hueStyle(hue ?? index)}; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`,
    }, ...drawTileText(name === '*' ? 'its files' : name, amountOf(bytes), {width, height}, isNested));
    const inside = {x: x + 4, y: y + TILE_TITLE_HEIGHT, width: width - 8, height: height - TILE_TITLE_HEIGHT - 4};
    return [tile, ...(isNested ? drawTiles(child, inside, depth + 1, hue ?? index) : [])];
  });
}

/**
 * Fills a card that is in the document already.
 * @param {HTMLElement} card
 */
function showTreemap(card) {
  const within = readAddress().get('within');
  const isOnTheWay = (/** @type {Branch} */ {path}) => within === path || Boolean(within?.startsWith(`${path}/`));
  const root = readAddress().has('own') ? ownByteTree() : byteTree();
  const trail = [root, ...unfold(root, isOnTheWay).opened];
  const map = html('div', {id: 'treemap'});
  const folders = drawChoices('trail', 'Folder', trail.map(({path}, index) => ({
    text: path || 'Everything', address: addressWith({within: path || null}), isCurrent: index === trail.length - 1,
  })));
  card.append(html('div', {class: 'heading'}, folders, drawSwitch('own', 'Project files only')), map);
  const fit = () => map.replaceChildren(
      ...drawTiles(trail[trail.length - 1], {x: 0, y: 0, width: map.clientWidth, height: map.clientHeight}, 0));
  onresize = () => map.isConnected && fit();
  fit();
}
