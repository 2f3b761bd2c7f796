// The trees that boxes come from. A branch holds exactly the files that its name says.

/**
 * @typedef {object} Branch
 * @property {string} id Its name in the address.
 * @property {'root'|'layer'|'rest'|'folder'|'loose'|'file'} kind `rest` is what a layer has beside
 *     the layers within it, and `loose` the files that lie directly in a folder.
 * @property {string} path Or a layer's name.
 * @property {string} layer The layer that it is a part of, if any.
 * @property {SourceFile[]} files
 * @property {Branch} [parent]
 * @property {Branch[]} [children] Made on demand.
 */

const OUTSIDE = '(outside)';

/**
 * @template Key
 * @param {SourceFile[]} files
 * @param {(file: SourceFile) => Key} keyOf
 */
function gather(files, keyOf) {
  /** @type {Map<Key, SourceFile[]>} */
  const groups = new Map();
  for (const file of files) {
    const key = keyOf(file);
    const group = groups.get(key);
    if (group) {
      group.push(file);
    } else {
      groups.set(key, [file]);
    }
  }
  return groups;
}

/**
 * The deepest folder that has all these project files; empty for the root.
 * @param {SourceFile[]} files
 */
function commonFolder(files) {
  let start = `${files[0].name}/`;
  for (const {name} of files) {
    while (!name.startsWith(start)) start = start.slice(0, start.slice(0, -1).lastIndexOf('/') + 1);
  }
  return start.slice(0, -1);
}

/**
 * A folder with nothing but one other folder in it is skipped.
 * @param {Branch} branch
 * @returns {Branch[]}
 */
function childrenOf(branch) {
  if (branch.children) return branch.children;
  const layer = branch.kind === 'layer' || branch.kind === 'rest' ? branch.path : branch.layer;
  const child = (/** @type {Branch['kind']} */ kind, /** @type {string} */ path, /** @type {SourceFile[]} */ files) =>
    ({id: (layer && `${layer}:`) + path, kind, path, layer, files, parent: branch});
  const kinds = gather(branch.kind === 'file' ? [] : branch.files, (file) => file.isProject);
  const [own, outside] = [kinds.get(true) || [], kinds.get(false) || []];
  const folder = own.length === 0 ? '' : commonFolder(own);
  const start = folder === '' ? 0 : folder.length + 1;
  const parts = gather(own, ({name}) => name.slice(0, name.indexOf('/', start) + 1));
  const loose = parts.get('') || [];
  parts.delete('');
  /** @type {Branch[]} */
  const children = [...parts.values()].map((files) => child('folder', commonFolder(files), files));
  if (own.length > 0 && outside.length > 0) children.push(child('folder', OUTSIDE, outside));
  if (parts.size > 0 && loose.length > 0) {
    children.push(child('loose', `${folder || '.'}/*`, loose));
  } else {
    for (const file of own.length > 0 ? loose : outside) children.push(child('file', file.name, [file]));
  }
  branch.children = children.sort((one, other) => compareText(one.path, other.path));
  return children;
}

/**
 * @param {SourceFile[]} files
 * @returns {Branch}
 */
function folderTreeOf(files) {
  return {id: '', kind: 'root', path: '', layer: '', files};
}

/**
 * The smallest of the project's own layers that has all the files of this one, and is not itself
 * within it.
 * @param {string} name
 * @param {Map<Layer, Set<SourceFile>>} members Smallest first.
 */
function layerAround(name, members) {
  const layer = project.layers.get(name);
  if (!layer) return undefined;
  const layers = [...members.keys()];
  return layers.slice(layers.indexOf(layer) + 1).find(
      (other) => !other.isFromPack && layer.files.every((file) => members.get(other)?.has(file)));
}

/**
 * A layer that lies within another is its child. Below the layers come their folders.
 * @param {SourceFile[]} files
 * @returns {Branch}
 */
function layerTreeOf(files) {
  const bySize = [...project.layers.values()].sort((one, other) => one.files.length - other.files.length);
  const members = new Map(bySize.map((layer) => [layer, new Set(layer.files)]));
  const root = folderTreeOf(files);
  /** @type {Map<string, Branch>} */
  const branches = new Map();
  /** @type {(name: string) => Branch} */
  const branchOf = (name) => {
    const known = branches.get(name);
    if (known) return known;
    const around = layerAround(name, members);
    const parent = around ? branchOf(around.name) : root;
    /** @type {Branch} */
    const branch = {id: name, kind: 'layer', path: name, layer: parent.path, files: [], parent};
    (parent.children = parent.children || []).push(branch);
    branches.set(name, branch);
    return branch;
  };
  const own = [...gather(files, (file) => file.layer)].sort((one, other) => compareText(one[0], other[0]));
  for (const [name, part] of own) {
    for (let at = branchOf(name); at.parent; at = at.parent) at.files = at.files.concat(part);
  }
  for (const [name, part] of own) {
    const parent = branchOf(name);
    parent.children?.push({id: `${name}:`, kind: 'rest', path: name, layer: '', files: part, parent});
  }
  return root;
}

/**
 * Its name in full: "src/net", "net (rest)", or for a layer's part of a folder "src/net in tests".
 * @param {Branch} branch
 */
function nameOfBranch({kind, path, layer}) {
  if (kind === 'rest') return `${path} (rest)`;
  return layer && (kind === 'folder' || kind === 'loose') ? `${path} in ${layer}` : path;
}

/**
 * The file, folder or layer whose view tells more.
 * @param {Branch} branch
 */
function subjectOf({kind, path}) {
  if (kind === 'layer' || kind === 'rest') return findNamed('layer', path);
  return findNamed(kind === 'file' ? kind : 'folder', kind === 'loose' ? path.slice(0, -2) : path);
}
