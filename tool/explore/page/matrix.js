// The dependency matrix: a grid with one tab stop, walked with the arrow keys.

/**
 * @param {Structure} structure
 * @param {number} from
 * @param {number} to
 * @param {number} most
 */
function drawCell(structure, from, to, most) {
  const cell = structure.cells[from][to];
  const count = cell.includes.length;
  const element = html('td', {tabindex: from + to === 0 ? 0 : -1, class: from === to ? 'self' : ''});
  if (count === 0) return element;
  element.classList.add('filled', toneOf(structure, from, to));
  element.classList.toggle('partly', cell.faulty > 0 && cell.faulty < count);
  element.style.setProperty('--strength', `${0.14 + 0.5 * Math.log(count) / Math.log(most + 1)}`);
  element.textContent = count < 1000 ? `${count}` : `${(count / 1000).toFixed(count < 9950 ? 1 : 0)}k`;
  element.title = `${structure.groups[from].name} → ${structure.groups[to].name}: ${describeCell(cell)}`;
  return element;
}

/**
 * Where a key leads in a square grid; undefined if it is not one that moves.
 * @param {string} key
 * @param {number} row
 * @param {number} column
 * @param {number} last
 */
function moveBy(key, row, column, last) {
  return new Map([
    ['ArrowUp', [Math.max(row - 1, 0), column]],
    ['ArrowDown', [Math.min(row + 1, last), column]],
    ['ArrowLeft', [row, Math.max(column - 1, 0)]],
    ['ArrowRight', [row, Math.min(column + 1, last)]],
    ['Home', [row, 0]],
    ['End', [row, last]],
  ]).get(key);
}

/**
 * @param {Structure} structure
 * @param {(from: number, to: number) => void} open
 */
function drawMatrix(structure, open) {
  const {groups} = structure;
  const most = Math.max(1, ...structure.cells.flatMap(
      (row, from) => row.map((cell, to) => (from === to ? 0 : cell.includes.length))));
  const cells = groups.map((_, from) => groups.map((_, to) => drawCell(structure, from, to, most)));
  const [rowHeads, columnHeads] = ['row', 'col'].map(
      (scope) => groups.map(({name}) => html('th', {scope, title: name}, html('span', {}, name))));
  const side = Math.round(Math.min(46, Math.max(groups.length > 36 ? 22 : 30, 440 / groups.length)));
  const table = html('table', {role: 'grid', 'aria-label': 'Matrix', style: `--cell: ${side}px`},
      html('thead', {}, html('tr', {}, html('th'), ...columnHeads)),
      html('tbody', {}, ...cells.map((row, from) => html('tr', {}, rowHeads[from], ...row))));

  /**
   * @param {string} type
   * @param {(row: number, column: number, event: Event) => void} react
   */
  const onCell = (type, react) => table.addEventListener(type, (event) => {
    const cell = event.target;
    if (!(cell instanceof HTMLTableCellElement) || cell.tagName !== 'TD') return;
    const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
    react(row.sectionRowIndex, cell.cellIndex - 1, event);
  });
  const light = (/** @type {number} */ row, /** @type {number} */ column) => {
    rowHeads.forEach((head, index) => head.classList.toggle('lit', index === row));
    columnHeads.forEach((head, index) => head.classList.toggle('lit', index === column));
  };
  const openIfAny = (/** @type {number} */ row, /** @type {number} */ column) => {
    if (structure.cells[row][column].includes.length > 0) open(row, column);
  };
  onCell('mouseover', light);
  table.addEventListener('mouseleave', () => light(-1, -1));
  onCell('click', openIfAny);
  onCell('focusin', (row, column) => {
    table.querySelectorAll('[tabindex="0"]').forEach((stop) => stop.setAttribute('tabindex', '-1'));
    cells[row][column].tabIndex = 0;
    light(row, column);
  });
  onCell('keydown', (row, column, event) => {
    const {key} = /** @type {KeyboardEvent} */ (event);
    const next = moveBy(key, row, column, groups.length - 1);
    if (!next && key !== 'Enter' && key !== ' ') return;
    event.preventDefault();
    if (next) {
      cells[next[0]][next[1]].focus();
    } else {
      openIfAny(row, column);
    }
  });
  return table;
}
