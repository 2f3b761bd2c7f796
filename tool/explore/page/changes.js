// What the branch adds and removes, in a report that was made with --since: `#changes`.

const addedLines = once(() => project.includes.filter(({change}) => change === 'added'));

/** The pairs of boxes that only one side has an include between. */
function drawChangedEdges() {
  const {groups} = currentStructure();
  const edges = groups.flatMap((from, place) => [...from.cells].flatMap(([to, cell]) => {
    const isGone = cell.includes.length === 0;
    const isNew = cell.added === cell.includes.length && cell.removed.length === 0;
    return to !== place && (isGone || isNew) ? {from, to: groups[to], cell, change: isGone ? 'removed' : 'added'} : [];
  }));
  return drawCard('changed-edges', `Dependencies between the diagram’s boxes (${grouped(edges.length)})`,
      drawList(edges, 20, ({from, to, cell, change}) => html('li', {class: `line ${change}`},
          html('a', {href: addressOf({lines: from.branch.id, into: to.branch.id})}, `${from.name} → ${to.name}`),
          html('span', {class: `pill ${change}`}, change),
          html('span', {class: 'quiet'}, countedLines(cell.includes.concat(cell.removed))))));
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
  main.replaceChildren(
      drawHeading(`Changes since ${changes.base}`, html('code', {class: 'quiet'}, changes.commit.slice(0, 10))),
      drawFigures([[amountOf(changes.bytesAfter), 'read by the build'],
        [amountOf(Math.abs(growth)), growth < 0 ? 'less than before' : 'more than before']]),
      html('div', {class: 'pair'},
          card('new-findings', 'New findings', changes.added, drawFinding),
          card('fixed-findings', 'Fixed findings', changes.fixed, drawFinding)),
      drawChangedEdges(),
      html('div', {class: 'pair'},
          card('added-lines', 'Added lines', sortedLines(addedLines()), (line) => drawLine(line)),
          card('removed-lines', 'Removed lines, as numbered in the base', project.removed, (line) => drawLine(line))));
}
