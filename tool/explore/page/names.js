// The files, folders and layers by name, and links to their views.

/** @typedef {{kind: 'file'|'folder'|'layer', name: string, files: SourceFile[]}} Named */

/** Each folder of the project, with all the files below it. The root is ".". */
const allFolders = once(() => {
  /** @type {Map<string, SourceFile[]>} */
  const folders = new Map();
  /** @type {{path?: string, lists: SourceFile[][]}} Neighbours mostly lie in the same folders. */
  let last = {lists: []};
  for (const file of project.files) {
    if (!file.isProject || file.change === 'removed') continue;
    const path = file.name.slice(0, file.name.lastIndexOf('/') + 1);
    if (path !== last.path) {
      last = {path, lists: []};
      for (let end = 0; end >= 0; end = path.indexOf('/', end + 1)) {
        const folder = path.slice(0, end) || '.';
        const files = folders.get(folder) || [];
        folders.set(folder, files);
        last.lists.push(files);
      }
    }
    for (const files of last.lists) files.push(file);
  }
  return folders;
});

/**
 * @param {Named['kind']} kind
 * @param {string} name
 * @returns {Named|undefined}
 */
function findNamed(kind, name) {
  const path = name.replace(/^\.\/(?=.)|\/+$/g, '');
  if (kind === 'file') {
    const file = project.fileNamed.get(path);
    // With #include_next, several outside headers have one name.
    const sameName = () => project.files.filter((other) => other.name === path);
    return file && {kind, name: path, files: file.isProject ? [file] : sameName()};
  }
  const files = kind === 'layer' ? project.layers.get(name)?.files : allFolders().get(path);
  return files && {kind, name: kind === 'layer' ? name : path, files};
}

/** @type {Named['kind'][]} */
const KINDS = ['layer', 'folder', 'file'];

/**
 * As on the command line, a layer comes before a folder of its name, which is then `NAME/`.
 * @param {string} name
 */
function findSet(name) {
  return findNamed('layer', name) || findNamed('file', name) || findNamed('folder', name);
}

/**
 * The name by which findSet finds it.
 * @param {{kind: Named['kind'], name: string}} named
 */
function setNameOf({kind, name}) {
  return kind !== 'layer' && project.layers.has(name) ? `${name}/` : name;
}

/**
 * Those whose last name is the query come first, then those whose last name starts with it.
 * @param {string} query
 * @returns {Record<Named['kind'], string[]>}
 */
function searchNames(query) {
  const matches = matcher(query);
  const wanted = query.trim().toLowerCase();
  const best = (/** @type {Iterable<string>} */ names) => {
    /** @type {string[][]} */
    const ranks = [[], [], [], []];
    for (const name of names) {
      if (!matches(name)) continue;
      const last = name.slice(name.lastIndexOf('/') + 1).toLowerCase();
      const tests = [last === wanted || name === query, last.startsWith(wanted), last.includes(wanted), true];
      ranks[name.startsWith('<') && name !== query ? 3 : tests.indexOf(true)].push(name);
    }
    return ranks.flat();
  };
  return {layer: best(project.layers.keys()), folder: best(allFolders().keys()), file: best(project.fileNamed.keys())};
}

/**
 * A path that breaks after a slash, and never within its line number.
 * @param {string} path
 * @param {number} line 0 for none.
 */
function drawPath(path, line = 0) {
  const parts = path.split(/(?<=\/)/);
  const last = [...parts.pop() || ''];
  const tail = line === 0 ? '' : html('span', {class: 'whole'}, `${last.pop() || ''}:${line}`);
  return html('code', {},
      ...parts.flatMap((part) => [html('span', {class: 'folder'}, part), html('wbr')]), last.join(''), tail);
}

/**
 * @param {Named['kind']} kind
 * @param {string} name
 * @param {Node|string} content
 */
function linkTo(kind, name, content = kind === 'layer' ? name : drawPath(name)) {
  return html('a', {href: addressOf({[kind]: name})}, content);
}

/**
 * A link, if the page has that file.
 * @param {string} path
 * @param {number} line
 */
function drawPlace(path, line = 0) {
  return project.fileNamed.has(path) ? linkTo('file', path, drawPath(path, line)) : drawPath(path, line);
}

/**
 * A message, with a link for each file, folder and layer that it names.
 * @param {string} message
 */
function drawMessage(message) {
  return message.split(/('[^']+'(?: \([^)]+\))?|<[^>]+>|[^\s,;()']*[^\s,;()'.:])/).map((word, index) => {
    const isQuoted = word.startsWith('\'');
    if (index % 2 === 0 || !(isQuoted || /[./<]/.test(word))) return word;
    const named = findSet(word.replace(/'/g, '')) || (isQuoted && findSet(word.split('\'')[1]));
    if (!named) return word;
    return isQuoted ? linkTo(named.kind, named.name, word) : linkTo(named.kind, named.name);
  });
}
