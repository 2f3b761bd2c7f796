// The boxes of the diagram.

const LONGEST_LABEL = 32;
const LONGEST_WHOLE_PATH = 28;
/** No red, which is for faults. */
const HUES = [215, 160, 35, 280, 95, 190, 250, 58];

/**
 * The colour of the nth of some things that are to be told apart.
 * @param {number} index
 */
function hueStyle(index) {
  return `--hue: ${HUES[index % HUES.length]}`;
}

/**
 * A box has the colour of the nearest branch around it that has one.
 * @param {Branch} branch
 * @param {Branch[]} coloured
 * @returns {number}
 */
function colourOf({parent}, coloured) {
  return parent ? coloured.indexOf(parent) + 1 || colourOf(parent, coloured) : 0;
}

/**
 * Each box's two lines: enough of its path to tell it from the others, then the rest and its size.
 * @param {Group[]} groups
 */
function labelsOf(groups) {
  const endOf = (/** @type {string} */ path, /** @type {number} */ names) => path.split('/').slice(-names).join('/');
  /** @type {Map<string, Set<string>>} */
  const pathsByEnd = new Map();
  for (const {branch: {path}} of groups) {
    path.split('/').forEach((_, index) => {
      const end = endOf(path, index + 1);
      pathsByEnd.set(end, (pathsByEnd.get(end) || new Set()).add(path));
    });
  }
  return groups.map(({branch, name}) => {
    const {kind, path, layer} = branch;
    let title = kind === 'rest' ? name : path;
    const isFolder = kind === 'folder' || kind === 'loose';
    if (kind === 'file' ? !path.startsWith('<') : isFolder && path.length > LONGEST_WHOLE_PATH) {
      // A folder's last name alone says too little if it is short, such as "src" or "test".
      let names = isFolder && endOf(path, 1).length < LONGEST_WHOLE_PATH / 2 ? 2 : 1;
      while (endOf(path, names) !== path && pathsByEnd.get(endOf(path, names))?.size !== 1) names++;
      title = endOf(path, names);
    }
    const above = path.slice(0, Math.max(0, path.length - title.length - 1));
    // Without the dots, "profiling/mock" would name another folder than "tests/profiling/mock".
    if (above && (isFolder || title.includes('/'))) title = `…/${title}`;
    return [title, [above, layer && `in ${layer}`, sizeOfBranch(branch)].filter(Boolean).join(' · ')];
  }).map((lines) => lines.map((text, line) => {
    const [characters, most] = [[...text], LONGEST_LABEL + 8 * line];
    return characters.length > most ? `…${characters.slice(1 - most).join('')}` : text;
  }));
}

/**
 * "12 files", or "12 of 40 files" where the others of a layer are in other boxes, or out of focus.
 * @param {Branch} branch
 */
function sizeOfBranch({kind, path, files}) {
  if (kind === 'file') return files[0].change;
  const count = files.filter(({change}) => change !== 'removed').length;
  const all = kind === 'layer' ? project.layers.get(path)?.files.length || 0 : 0;
  return all > count ? `${grouped(count)} of ${counted(all, 'file')}` : counted(count, 'file');
}

/** @param {string[][]} labels */
function boxWidthsOf(labels) {
  const [titles, subtitles] =
      ['600 13px', '10.5px'].map((font, line) => labels.map((lines) => widthOfText(lines[line], font)));
  return titles.map((width, index) => 30 + Math.max(56, width, subtitles[index]));
}

/**
 * A click shows its lines. Its `+` opens it, and its `−` closes the branch that it came from.
 * @param {Folding} folding
 * @param {Group} group
 * @param {Spot} spot
 * @param {string[]} label
 */
function drawBox({tree, coloured}, {branch, name, cells}, spot, [title, subtitle]) {
  const {parent = tree.root} = branch;
  /** @type {Map<string, () => void>} */
  const actions = new Map();
  if (branch.kind !== 'file') actions.set('+', () => foldAndFocus(tree, branch, true));
  if (parent !== tree.root) actions.set('-', () => foldAndFocus(tree, parent, false));
  const knobs = [...actions.keys()].map((key) => svg('g', {
    class: `knob ${key === '+' ? 'open' : 'shut'}`,
    'data-key': key,
    transform: `translate(${(key === '+' ? 1 : -1) * (spot.width / 2 - 3)} ${3 - BOX_HEIGHT / 2})`,
  },
  svg('title', {}, key === '+' ? `Open ${name}` : `Close ${nameOfBranch(parent)}`),
  svg('circle', {r: 8}), svg('path', {d: key === '+' ? 'M-4 0h8M0-4v8' : 'M-4 0h8'})));
  const isAtFault = [...cells.values()].some((cell) => cell.fault === FAULT.found);
  const box = svg('g', {
    id: `box:${branch.id}`,
    class: `box${isAtFault ? ' fault' : ''}${parent === tree.root ? '' : ' part'}`,
    style: hueStyle(colourOf(branch, coloured)),
    transform: `translate(${spot.x} ${spot.y})`,
    tabindex: 0,
    role: 'button',
  },
  svg('title', {}, [name, sizeOfBranch(branch)].filter(Boolean).join(', ')),
  svg('rect', {x: -spot.width / 2, y: -BOX_HEIGHT / 2, width: spot.width, height: BOX_HEIGHT, rx: 8}),
  svg('text', {y: subtitle ? -2 : 4}, title), svg('text', {y: 12, class: 'size'}, subtitle), ...knobs);
  for (const key of ['Enter', ' ']) actions.set(key, () => go(addressWith({lines: branch.id})));
  box.addEventListener('click', ({target}) =>
    actions.get(/** @type {Element} */ (target).closest('.knob')?.getAttribute('data-key') || 'Enter')?.());
  box.addEventListener('keydown', (event) => {
    if (hasModifier(event) || !actions.has(event.key)) return;
    event.preventDefault();
    actions.get(event.key)?.();
  });
  return box;
}

/**
 * The focus goes to what takes the place of the box.
 * @param {Tree} tree
 * @param {Branch} branch
 * @param {boolean} isOpen
 */
function foldAndFocus(tree, branch, isOpen) {
  go(addressWithBranch(tree, branch, isOpen));
  const next = currentStructure().groups.find((group) => (isOpen ? group.branch.parent : group.branch) === branch);
  if (next) byId(`box:${next.branch.id}`).focus();
}
