// The dialog that lists the include lines behind a cell or a box.

/**
 * @param {string[]} files
 * @param {Include} include
 */
function drawLine(files, include) {
  const line = html('li', {class: 'line'},
      html('code', {}, `${files[include.from]}:${include.line}`),
      html('span', {class: 'quiet'}, include.isImport ? ' imports ' : ' includes '),
      html('code', {}, files[include.to]));
  if (include.fault !== FAULT.none) {
    const words = ['', 'known finding', 'on a finding’s chain', 'breaks a rule'][include.fault];
    line.append(html('span', {class: `pill ${include.fault === FAULT.known ? 'known' : 'fault'}`}, words));
  }
  const evidence = EVIDENCE[include.evidence];
  if (evidence) line.append(html('span', {class: 'pill'}, evidence));
  return line;
}

/**
 * Those at fault come first.
 * @param {string[]} files
 * @param {string} title
 * @param {Include[]} includes
 */
function showLines(files, title, includes) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('lines'));
  const search = inputById('lines-search');
  const sorted = [...includes].sort(
      (one, other) => other.fault - one.fault || one.from - other.from || one.line - other.line);
  const update = () => {
    const matches = matcher(search.value);
    const shown = sorted.filter(({from, line, to}) => matches(`${files[from]}:${line} ${files[to]}`));
    byId('lines-count').textContent = countedLines(shown);
    showList(byId('line-list'), shown, 200, (include) => drawLine(files, include), 'None.');
  };
  byId('lines-title').textContent = title;
  search.value = '';
  search.oninput = update;
  byId('lines-close').onclick = () => dialog.close();
  update();
  dialog.showModal();
}
