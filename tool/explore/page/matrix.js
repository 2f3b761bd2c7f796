// The dependency matrix: a grid with one tab stop, walked with the arrow keys. Only the cells in
// view exist. The table stays put while its frame scrolls, so the names never leave.

const CELL_WIDTH = 32;
const CELL_HEIGHT = 28;
const NARROWEST_CELL = 28;
const LOWEST_CELL = 20;
const SCROLL_BAR = 16;

/**
 * Cells shrink if then all of them fit. The last rows and columns are the ones that are used most.
 * @param {number} even The room for each, if all are shown.
 * @param {number} least
 * @param {number} usual
 */
function sideOfCell(even, least, usual) {
  return Math.max(least, even < least ? usual : Math.min(Math.floor(even), usual));
}

/**
 * @param {Group[]} groups
 * @param {number} from
 * @param {number} to
 * @param {number} most
 */
function drawCell(groups, from, to, most) {
  const cell = groups[from].cells.get(to);
  const element = html('td', {
    id: `cell-${from}-${to}`, tabindex: -1, class: from === to ? 'self' : '', 'aria-colindex': to + 2,
  });
  if (!cell) return element;
  const count = cell.includes.length;
  element.classList.add('filled', toneOf(cell, to < from));
  element.classList.toggle('partly', isPartly(cell));
  element.style.setProperty('--strength', `${0.14 + 0.5 * Math.log(count || 1) / Math.log(most + 1)}`);
  element.append(count < 1000 ? `${count}` : `${(count / 1000).toFixed(count < 9950 ? 1 : 0)}k`);
  if (changeOf(cell)) element.append(html('small', {}, changeOf(cell)));
  element.title = describeCell(groups[from], groups[to], cell);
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
 * A name that is too long loses its start, since the end tells more.
 * @param {Group} group
 * @param {'row'|'col'} scope
 */
function drawHead({branch, name}, scope) {
  const subject = subjectOf(branch);
  const text = html('bdi', {}, name);
  const content = subject ? filled(linkTo(subject.kind, subject.name, text), {tabindex: -1}, []) : text;
  return html('th', {scope, title: name}, html('span', {}, content));
}

/**
 * Fills a frame that is in the document already.
 * @param {HTMLElement} frame
 * @param {Structure} structure
 */
function showMatrix(frame, {groups}) {
  const size = groups.length;
  if (size === 0) return;
  let most = 1;
  let [narrowest, lowest] = [NARROWEST_CELL, LOWEST_CELL];
  groups.forEach(({cells}, from) => cells.forEach((cell, to) => {
    if (to !== from) most = Math.max(most, cell.includes.length);
    if (!changeOf(cell)) return;
    narrowest = Math.max(narrowest, 8 + Math.ceil(widthOfText(changeOf(cell), '9px')));
    lowest = CELL_HEIGHT;
  }));
  const longest = 16 + 7 * groups.reduce((length, {name}) => Math.max(length, name.length), 0);
  const table =
      html('table', {role: 'grid', 'aria-label': 'Matrix', 'aria-rowcount': size + 1, 'aria-colcount': size + 1});
  const extent = html('div', {}, table);
  const status = html('p', {class: 'quiet'});
  frame.replaceChildren(extent);
  frame.before(status);
  let [rows, columns, top, left, cellWidth, cellHeight] = [0, 0, -1, -1, 0, 0];
  let cursor = [0, 0];

  const draw = (isForced = false) => {
    const first = [Math.min(size - rows, Math.round(frame.scrollTop / cellHeight)),
      Math.min(size - columns, Math.round(frame.scrollLeft / cellWidth))];
    if (!isForced && first[0] === top && first[1] === left) return;
    [top, left] = first;
    const hadFocus = table.contains(document.activeElement);
    status.textContent = rows === size && columns === size ? '' :
        `Rows ${top + 1}–${top + rows} and columns ${left + 1}–${left + columns} of ${size}. Scroll for the others.`;
    const across = groups.slice(left, left + columns);
    table.replaceChildren(
        html('thead', {}, html('tr', {}, html('th'), ...across.map((group) => drawHead(group, 'col')))),
        html('tbody', {}, ...groups.slice(top, top + rows).map((group, row) =>
          html('tr', {'aria-rowindex': top + row + 2}, drawHead(group, 'row'),
              ...across.map((_, column) => drawCell(groups, top + row, left + column, most))))));
    cursor =
        [Math.min(Math.max(cursor[0], top), top + rows - 1), Math.min(Math.max(cursor[1], left), left + columns - 1)];
    const stop = byId(`cell-${cursor.join('-')}`);
    stop.tabIndex = 0;
    if (hadFocus) stop.focus({preventScroll: true});
  };
  const fit = () => {
    const room = /** @type {HTMLElement} */ (frame.parentElement).clientWidth - 32 - SCROLL_BAR;
    const [names, heads] = [Math.min(longest, 290, room * 0.45), Math.min(longest, 190, innerHeight * 0.25)];
    const [width, height] = [room - names, innerHeight * 0.92 - heads];
    cellWidth = sideOfCell(width / size, narrowest, CELL_WIDTH);
    cellHeight = sideOfCell(height / size, lowest, CELL_HEIGHT);
    const fitting = [Math.max(4, height / cellHeight), Math.max(2, width / cellWidth)];
    [rows, columns] = fitting.map((count) => Math.min(size, Math.floor(count)));
    const areaOf = (/** @type {number} */ down, /** @type {number} */ across, bar = 0) =>
      `width: ${names + across * cellWidth + bar}px; height: ${heads + down * cellHeight + bar}px;`;
    frame.style.cssText = `${areaOf(rows, columns, SCROLL_BAR)} --names: ${names}px; --heads: ${heads}px;` +
        `--cell-width: ${cellWidth}px; --cell-height: ${cellHeight}px`;
    frame.style.overflow = [columns, rows].map((count) => (count < size ? 'auto' : 'hidden')).join(' ');
    extent.style.cssText = areaOf(size, size, SCROLL_BAR);
    table.style.cssText = areaOf(rows, columns);
    draw(true);
  };
  frame.onscroll = () => draw();
  onresize = () => frame.isConnected && fit();
  fit();

  /**
   * @param {string} type
   * @param {(row: number, column: number, event: Event) => void} react
   */
  const onCell = (type, react) => table.addEventListener(type, (event) => {
    const [, row, column] = /** @type {Element} */ (event.target).closest('td')?.id.split('-') || [];
    if (row) react(Number(row), Number(column), event);
  });
  const light = (/** @type {number} */ row, /** @type {number} */ column) => {
    table.querySelectorAll('tbody th').forEach((head, index) => head.classList.toggle('lit', top + index === row));
    table.querySelectorAll('[scope=col]')
        .forEach((head, index) => head.classList.toggle('lit', left + index === column));
  };
  const openIfAny = (/** @type {number} */ row, /** @type {number} */ column) => {
    if (groups[row].cells.has(column)) go(addressWith({lines: groups[row].branch.id, into: groups[column].branch.id}));
  };
  onCell('mouseover', light);
  table.addEventListener('mouseleave', () => light(-1, -1));
  onCell('click', openIfAny);
  onCell('focusin', (row, column) => {
    table.querySelectorAll('[tabindex="0"]').forEach((stop) => stop.setAttribute('tabindex', '-1'));
    cursor = [row, column];
    byId(`cell-${row}-${column}`).tabIndex = 0;
    light(row, column);
  });
  onCell('keydown', (row, column, event) => {
    const {key} = /** @type {KeyboardEvent} */ (event);
    const next = moveBy(key, row, column, size - 1);
    if (hasModifier(/** @type {KeyboardEvent} */ (event)) || (!next && key !== 'Enter' && key !== ' ')) return;
    event.preventDefault();
    if (!next) return openIfAny(row, column);
    cursor = next;
    frame.scrollTo(Math.min(next[1], Math.max(left, next[1] - columns + 1)) * cellWidth,
        Math.min(next[0], Math.max(top, next[0] - rows + 1)) * cellHeight);
    draw();
    byId(`cell-${next.join('-')}`).focus();
  });
}
