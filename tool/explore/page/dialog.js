// The dialog that lists the lines behind a box, `#lines=BOX`, or a cell, `#lines=BOX&into=BOX`.

/** @type {Change} */
const NO_DIALOG = {lines: null, into: null, filter: null};

/**
 * @param {Tree} tree
 * @param {Branch} branch
 */
function drawBoxActions(tree, branch) {
  const {parent = tree.root} = branch;
  const action = (/** @type {string} */ text, /** @type {Branch} */ target, /** @type {boolean} */ isOpen) => {
    const button = html('button', {type: 'button'}, text);
    button.addEventListener('click', () => foldAndFocus(tree, target, isOpen));
    return button;
  };
  return [branch.kind === 'file' ? '' : action('Open in place', branch, true),
    parent === tree.root ? '' : action(`Fold into ${nameOfBranch(parent)}`, parent, false)];
}

/**
 * @param {Structure} structure
 * @param {number} from
 * @param {number} to -1 for all the lines of the box `from`.
 */
function drawDialog({folding, groups, placeOf}, from, to) {
  const cells = to >= 0 ? [groups[from].cells.get(to)] : [
    ...groups[from].cells.values(),
    ...groups.map((group, place) => (place === from ? undefined : group.cells.get(from)))
  ];
  const isUpward = (/** @type {Include} */ include) =>
    include.change !== 'removed' && placeOf[include.to.id] < placeOf[include.from.id];
  const lines = sortedLines(cells.flatMap((cell) => (cell ? cell.includes.concat(cell.removed) : [])), isUpward);
  const remarkOn = (/** @type {Include} */ include) => {
    if (isUpward(include)) return 'against the order';
    return to < 0 && placeOf[include.to.id] === placeOf[include.from.id] ? 'within the box' : '';
  };
  const {field, results} = drawFilter('filter', 'Filter the lines', (matches) => {
    const shown =
        readAddress().has('filter') ? lines.filter((line) => matches(`${textOfLine(line)} ${remarkOn(line)}`)) : lines;
    const kept = shown.filter(({change}) => change !== 'removed');
    return [
      html('p', {id: 'lines-count', class: 'quiet', role: 'status'},
          countedLines(kept), kept.length < shown.length ? `, and ${grouped(shown.length - kept.length)} removed` : ''),
      html('div', {id: 'line-list'}, drawList(shown, 50, (line) => drawLine(
          line, remarkOn(line) && html('span', {class: `pill ${isUpward(line) ? 'upward' : ''}`}, remarkOn(line))))),
    ];
  });
  const [first, second] = [groups[from], groups[to]].filter(Boolean).map(({branch, name}) => {
    const subject = subjectOf(branch);
    return subject ? linkTo(subject.kind, subject.name, name) : name;
  });
  const close = html('button', {id: 'lines-close', type: 'button'}, 'Close');
  close.addEventListener('click', () => go(addressWith(NO_DIALOG)));
  return [
    drawHeading(html('span', {id: 'lines-title'}, first, ...(second ? [' → ', second] : [])),
        ...(to < 0 ? drawBoxActions(folding.tree, groups[from].branch) : []), filled(field, {autofocus: ''}, []),
        close),
    results,
  ];
}

/** @param {boolean} isAllowed */
function showDialog(isAllowed) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('lines'));
  const address = readAddress();
  if (dialog.open) dialog.close();
  dialog.replaceChildren();
  if (!isAllowed || !address.has('lines')) return;
  const structure = currentStructure();
  const [from, to] =
      ['lines', 'into'].map((key) => structure.groups.findIndex(({branch}) => branch.id === address.get(key)));
  if (from < 0 || (to < 0 && address.has('into'))) return;
  dialog.append(...drawDialog(structure, from, to));
  dialog.showModal();
}

/** Escape closes the dialog, and the address has to follow. */
function setUpDialog() {
  byId('lines').addEventListener('cancel', (event) => {
    event.preventDefault();
    go(addressWith(NO_DIALOG));
  });
}
