// Which branches of a tree are open. The address lists where that differs from the first view.

/**
 * @typedef {{by: string, root: Branch, usual: Set<string>}} Tree `usual` is open at first.
 * @typedef {{tree: Tree, boxes: Branch[], opened: Branch[], coloured: Branch[]}} Folding
 */

const BOXES_AT_FIRST = 26;
const MOST_FILES_AT_FIRST = 500;

/**
 * @param {Branch} root
 * @param {(branch: Branch) => boolean} isOpen
 */
function unfold(root, isOpen) {
  /** @type {{boxes: Branch[], opened: Branch[]}} */
  const {boxes, opened} = {boxes: [], opened: []};
  const visit = (/** @type {Branch} */ branch) => {
    if (branch.kind === 'file' || !isOpen(branch)) {
      boxes.push(branch);
    } else {
      opened.push(branch);
      childrenOf(branch).forEach(visit);
    }
  };
  childrenOf(root).forEach(visit);
  return {boxes, opened};
}

/** @param {Branch} branch */
function hasFolders(branch) {
  return branch.kind === 'folder' && childrenOf(branch).some(({kind}) => kind === 'folder');
}

/**
 * The folders that `--by` and `--depth` ask for; else the largest, while the picture stays small.
 * @param {Branch} root
 */
function foldersOpenAtFirst(root) {
  const {by, depth} = project.data;
  if (by === 'file' && root.files.length <= MOST_FILES_AT_FIRST) return unfold(root, () => true).opened;
  if (depth > 0) return unfold(root, (branch) => branch.path.split('/').length < depth && hasFolders(branch)).opened;
  /** @type {Branch[]} */
  const opened = [];
  for (;;) {
    const {boxes} = unfold(root, (branch) => opened.includes(branch));
    const [next] = boxes.filter((box) => box.files.length > root.files.length / 4 && hasFolders(box) &&
        boxes.length + childrenOf(box).length <= BOXES_AT_FIRST * (box.files.length > root.files.length / 2 ? 2 : 1))
        .sort((one, other) => other.files.length - one.files.length);
    if (!next) return opened;
    opened.push(next);
  }
}

const TREES = new Map(['layer', 'folder'].map((by) => [by, once(() => {
  const root = (by === 'layer' ? layerTreeOf : folderTreeOf)(project.files.filter(({isDrawn}) => isDrawn));
  const usual = by === 'folder' ? foldersOpenAtFirst(root) :
      unfold(root, ({children}) => children?.[0]?.kind === 'layer').opened;
  return {by, root, usual: new Set(usual.map(({id}) => id))};
})]));

/**
 * The open branches that get a colour: the outermost, and deeper levels while the colours last.
 * @param {Branch[]} opened
 */
function colouredOf(opened) {
  /** @type {(branch: Branch) => number} */
  const depthOf = ({parent}) => (parent ? 1 + depthOf(parent) : 0);
  const firstTooDeep = opened.map(depthOf).sort((one, other) => one - other)[HUES.length - 1] ?? Infinity;
  return opened.filter((branch) => depthOf(branch) < Math.max(2, firstTooDeep));
}

/** @returns {Folding} */
function currentFolding() {
  const address = readAddress();
  const wanted = address.get('by') || project.data.by || 'layer';
  const tree =
      /** @type {() => Tree} */ (TREES.get(wanted === 'layer' && project.layers.size > 0 ? wanted : 'folder'))();
  const [open, shut] = ['open', 'shut'].map((key) => new Set(address.getAll(key)));
  const {boxes, opened} = unfold(tree.root, ({id}) => open.has(id) || (tree.usual.has(id) && !shut.has(id)));
  return {tree, boxes, opened, coloured: colouredOf(opened)};
}

/**
 * The address at which a branch is open, or is one box again.
 * @param {Tree} tree
 * @param {Branch} branch
 * @param {boolean} isOpen
 */
function addressWithBranch(tree, {id}, isOpen) {
  const [open, shut] = ['open', 'shut'].map((key) => readAddress().getAll(key).filter((other) => other !== id));
  if (isOpen !== tree.usual.has(id)) (isOpen ? open : shut).push(id);
  return addressWith({open, shut, ...NO_DIALOG});
}
