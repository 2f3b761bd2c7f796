// The view of a file, a folder or a layer: `#file=PATH`, `#folder=PATH`, `#layer=NAME`.

/**
 * Each folder on the way is a link.
 * @param {Named} named
 */
function drawSubjectTitle({kind, name, files}) {
  if (kind === 'layer' || !files[0].isProject) return html('span', {class: 'subject'}, name);
  const parts = name.split('/');
  return html('span', {class: 'subject'},
      ...parts.slice(0, -1).flatMap((part, index) =>
        [linkTo('folder', parts.slice(0, index + 1).join('/'), `${part}/`), html('wbr')]),
      parts[parts.length - 1]);
}

/**
 * The layers that its files are in, and for several files how many of them.
 * @param {Named} named
 * @param {Set<SourceFile>} members
 */
function drawSubjectLayers({kind, name}, members) {
  const links = [...project.layers.values()].flatMap((layer) => {
    const count = layer.files.filter((file) => members.has(file)).length;
    if (count === 0 || (kind === 'layer' && layer.name === name)) return [];
    const text = kind === 'file' ? layer.name : `${layer.name}: ${counted(count, 'file')}`;
    return filled(linkTo('layer', layer.name, text), {class: 'button'}, []);
  });
  if (project.layers.size === 0 || (kind === 'layer' && links.length === 0)) return '';
  const label = kind === 'layer' ? 'Shares files with' : 'Layers';
  return html('div', {id: 'subject-layers', class: 'choices'},
      html('span', {class: 'quiet'}, links.length === 0 ? 'In no layer' : label), ...links);
}

/** @param {Named} named */
function drawSubjectFigures({kind, files}) {
  /** @type {[string, string][]} */
  const figures = [];
  const [file] = files;
  const sum = (/** @type {'size'|'share'} */ key) => amountOf(files.reduce((total, one) => total + one[key], 0));
  if (kind !== 'file') figures.push([grouped(files.length), files.length === 1 ? 'file' : 'files']);
  figures.push([sum('size'), 'on disk']);
  if (kind === 'file' && file.sources > 0) {
    figures.push([counted(file.sources, 'source'), 'rebuilt when it changes'],
        [amountOf(file.bytes), 'read by the build only because of it']);
  } else if (project.data.costs.sources > 0) {
    figures.push([sum('share'), 'read by the build']);
  }
  return drawFigures(figures);
}

/** @param {SourceFile} file */
function remarkOnFile({isProject, isMissing, isRead, change}) {
  if (change === 'removed') return 'only in the base';
  if (isMissing) return 'not found';
  if (!isProject) return 'outside header';
  return isRead || project.data.costs.areEstimates || project.data.coverage.commands === 0 ? 'file' : 'not compiled';
}

/**
 * @param {HTMLElement} main
 * @param {Named['kind']} kind
 */
function showSubject(main, kind) {
  const name = readAddress().get(kind) || '';
  const named = findNamed(kind, name);
  if (!named) {
    main.replaceChildren(
        drawHeading(`This report has no ${kind} ${name}`), ...drawMatches(name.replace(/.*[/\\]/, '')));
    return;
  }
  const {files} = named;
  const members = new Set(files);
  const crosses = (/** @type {Include} */ {from, to}) => kind === 'file' || members.has(from) !== members.has(to);
  const [includes, includers] = /** @type {const} */ (['from', 'to']).map((end) => sortedLines(
      files.flatMap((file) => (end === 'from' ? file.includes : file.includers))
          .concat(project.removed.filter((include) => members.has(include[end]))).filter(crosses)));
  const touches = (/** @type {number} */ at) =>
      members.has(project.includes[at].from) || members.has(project.includes[at].to);
  const holds = (/** @type {{path: string}} */ {path}) =>
      members.has(/** @type {SourceFile} */ (project.fileNamed.get(path)));
  const findings = sortedFindings().filter((finding) =>
    holds(finding) || finding.notes.some(holds) || finding.lines.some(touches) || finding.hops.some(touches));

  const {field, results} = drawFilter('q', 'Filter these lists', (matches) => {
    const keep = (/** @type {Include[]} */ lines) =>
        (readAddress().has('q') ? lines.filter((line) => matches(textOfLine(line))) : lines);
    const card = (/** @type {string} */ id, /** @type {string} */ title, /** @type {Include[]} */ lines) =>
        drawCard(id, `${title} (${grouped(lines.filter(({change}) => change !== 'removed').length)})`,
            drawList(lines, kind === 'file' ? 60 : 20,
                (line) => (kind === 'file' ? drawNeighbour(line, id === 'includes') : drawLine(line))));
    const found = findings.filter((finding) => matches(textOfFinding(finding)));
    const listed = kind === 'file' ? [] : files.filter((file) => matches(file.name));
    const verbs = includes.some(({isImport}) => isImport) ? 'Includes and imports' : 'Includes';
    const verbsBy = includers.some(({isImport}) => isImport) ? 'Included or imported by' : 'Included by';
    const cards = [
      drawCard('subject-findings', `Findings (${grouped(found.length)})`, drawList(found, 3, drawFinding)),
      html('div', {class: 'pair'},
          card('includers', verbsBy, keep(includers)), card('includes', verbs, keep(includes))),
    ];
    if (kind === 'file') return cards;
    return [...cards, drawCard('members', `Files (${grouped(listed.length)})`,
        drawList(listed, 30, (file) => html('li', {class: 'line'}, drawPlace(file.name))))];
  });
  const ask = (/** @type {string} */ end, /** @type {string} */ text) =>
    html('a', {id: `why-${end}`, class: 'button', href: addressOf({why: '', [end]: setNameOf(named)})}, text);
  main.replaceChildren(
      drawHeading(drawSubjectTitle(named),
          html('span', {class: 'pill'}, kind === 'file' ? remarkOnFile(files[0]) : kind),
          kind === 'file' && files[0].change === 'added' ? html('span', {class: 'pill added'}, 'added') : '', field),
      drawSubjectFigures(named),
      html('div', {class: 'heading'}, drawSubjectLayers(named, members),
          html('div', {class: 'actions'}, ask('from', 'Why does it reach…'), ask('to', 'Why is it reached from…'))),
      results);
}

/**
 * A line in a file's view, which need not repeat that file's name.
 * @param {Include} include
 * @param {boolean} isOwn
 */
function drawNeighbour(include, isOwn) {
  return html('li', {class: `line ${include.change}`},
      isOwn ? html('code', {class: 'number'}, `${include.line}`) : drawPlace(include.from.name, include.line),
      include.isImport ? html('span', {class: 'quiet'}, isOwn ? ' imports ' : ' imports it ') : '',
      isOwn ? drawPlace(include.to.name) : '', ...drawLineMarks(include), drawLineCost(include));
}
