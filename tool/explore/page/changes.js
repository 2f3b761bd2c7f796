// What the branch adds and removes, in a report that was made with --since: `#changes`.

const addedLines = once(() => project.includes.filter(({change}) => change === 'added'));

/** The pairs of boxes that only one side has an include between. */
function drawChangedEdges() {
  const {groups} = currentStructure();
  const edges = groups.flatMap((from, place) => [...from.cells].flatMap(([to, cell]) => {
    const change = cell.includes.length === 0 ? 'removed' : 'added';
    return to !== place && isWhollyChanged(cell) ? {from, to: groups[to], cell, change} : [];
  }));
  return drawCard('changed-edges', `Added and removed dependencies between boxes (${grouped(edges.length)})`,
      drawList(edges, 20, ({from, to, cell, change}) => html('li', {class: `line ${change}`},
          html('a', {href: addressOf({lines: from.branch.id, into: to.branch.id})}, `${from.name} → ${to.name}`),
          html('span', {class: `pill ${change}`}, change),
          html('span', {class: 'quiet'}, countedLines(cell.includes.concat(cell.removed))))));
}

/**
 * The report's own finding has a link and a remedy, which the comparison's copy lacks.
 * @param {FindingText} added
 */
function drawNewFinding(added) {
  const isSame = (/** @type {Finding} */ finding) =>
    finding.message === added.message && nameOfFinding(finding) === nameOfFinding(added);
  return drawFinding(project.data.findings.find(isSame) || added);
}

/** Those at fault come first, then those that cost most. */
function drawChangedLines() {
  const [added, removed] = [addedLines(), project.removed].map(
      (lines) => sortedLines(lines).sort((one, other) => other.fault - one.fault || other.bytes - one.bytes));
  return drawFilter('q', 'Filter the lines', (matches) => {
    const card = (/** @type {string} */ id, /** @type {string} */ title, /** @type {Include[]} */ lines) => {
      const shown = lines.filter((line) => matches(textOfLine(line)));
      return drawCard(id, `${title} (${grouped(shown.length)})`,
          drawList(shown, 20, (line) => drawLine(line, drawLineCost(line))));
    };
    return [html('div', {class: 'pair'}, card('added-lines', 'Added lines', added),
        card('removed-lines', 'Removed lines, as numbered in the base', removed))];
  });
}

/** @param {HTMLElement} main */
function showChanges(main) {
  const {changes} = project.data;
  if (!changes) {
    main.replaceChildren(
        drawHeading('Changes'), html('p', {class: 'card empty'}, 'This report was made without --since.'));
    return;
  }
  const growth = changes.bytesAfter - changes.bytesBefore;
  /** @type {<Item>(id: string, title: string, items: Item[], draw: (item: Item) => HTMLElement) => HTMLElement} */
  const card = (id, title, items, draw) =>
      drawCard(id, `${title} (${grouped(items.length)})`, drawList(items, 20, draw));
  const {field, results} = drawChangedLines();
  main.replaceChildren(
      drawHeading(`Changes since ${changes.base}`, html('code', {class: 'quiet'}, changes.commit.slice(0, 10))),
      drawFigures([[amountOf(changes.bytesAfter), 'read by the build'],
        [amountOf(Math.abs(growth)), growth < 0 ? 'less than before' : 'more than before']]),
      html('div', {class: 'pair'},
          card('new-findings', 'New findings', changes.added, drawNewFinding),
          card('fixed-findings', 'Fixed findings', changes.fixed,
              (finding) => drawFinding({...finding, severity: 'fixed'}))),
      drawChangedEdges(), html('div', {class: 'heading'}, field), results);
}
