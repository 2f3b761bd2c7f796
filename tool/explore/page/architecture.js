// The first view: the diagram, the matrix and the first findings.

const MOST_BOXES_IN_HALF = 10;
const WIDEST_TALL_DIAGRAM = 720;

/** @param {Folding} folding */
function drawOpenBranches({tree, coloured}) {
  if (coloured.length === 0) return '';
  return html('div', {id: 'opened', class: 'choices'}, html('span', {class: 'quiet'}, 'Open:'),
      ...coloured.slice(0, 40).map((branch, index) => html('a', {
        class: 'button chip', style: hueStyle(index + 1), href: addressWithBranch(tree, branch, false),
        'aria-label': `Close ${nameOfBranch(branch)}`,
      }, `${nameOfBranch(branch)} ×`)));
}

/**
 * Layers can overlap, and a file is drawn only once, so some layers get no box.
 * @param {Folding} folding
 */
function drawLayersWithoutBox({tree}) {
  if (tree.by !== 'layer') return '';
  const {boxes, opened} = unfold(tree.root, ({kind}) => kind === 'layer');
  const drawn = new Set([...boxes, ...opened].map(({id}) => id));
  const others = [...project.layers.values()].filter(
      ({name, files}) => !drawn.has(name) && files.some(({isDrawn}) => isDrawn));
  if (others.length === 0) return '';
  return html('p', {id: 'other-layers', class: 'quiet'}, 'Layers whose files are drawn in the boxes of others:',
      ...others.flatMap(({name}) => [' ', linkTo('layer', name)]));
}

/** @param {Tree} tree */
function drawArchitectureHeading(tree) {
  const units = project.layers.size > 0 ? [['layer', 'Layers'], ['folder', 'Folders']] : [];
  const choices = units.map(([by, text]) =>
    ({text, address: addressWith({by, open: null, shut: null, ...NO_DIALOG}), isCurrent: by === tree.by}));
  /** @type {[string, string][]} */
  const legend =
      [['plain', 'includes'], ['upward', 'against the order'], ['known', 'known finding'], ['fault', 'breaks a rule']];
  if (project.data.changes) legend.push(['added', 'added'], ['removed', 'removed']);
  return drawHeading('Architecture',
      drawChoices('units', 'Group files by', choices), drawSwitch('implied', 'All arrows'), drawLegend(legend));
}

/**
 * An upward arrow closes a cycle, so one that is left out must not go unmentioned.
 * @param {Arrow[]} hidden
 */
function remarkOnHidden(hidden) {
  if (hidden.length === 0) return '';
  const upward = hidden.filter(({from, to}) => to < from).length;
  return ` Point at the boxes for ${counted(hidden.length, 'more arrow')}` +
      (upward === 0 ? '.' : `, ${grouped(upward)} of them upward.`);
}

/** @param {HTMLElement} main */
function showArchitecture(main) {
  const structure = currentStructure();
  const {folding, groups} = structure;
  const {picture, width, hidden} = drawDiagram(structure, readAddress().has('implied'));
  const matrix = html('div', {id: 'matrix'});
  const diagram = html('div', {id: 'diagram'}, groups.length > 0 ? picture : 'There are no files to draw.');
  const arrangement = groups.length <= MOST_BOXES_IN_HALF ? 'pair' : width <= WIDEST_TALL_DIAGRAM ? 'tall' : 'wide';
  const failing = sortedFindings().filter(({severity}) => severity !== 'known');
  main.replaceChildren(
      drawArchitectureHeading(folding.tree),
      drawOpenBranches(folding),
      html('div', {id: 'pictures', class: arrangement},
          html('figure', {class: 'card'},
              html('figcaption', {}, 'Most includes lead down. Choose a box for its lines, or + to open it.',
                  remarkOnHidden(hidden)),
              diagram, drawLayersWithoutBox(folding)),
          html('figure', {class: 'card'},
              html('figcaption', {}, 'How often each row includes each column. Choose a cell for its lines.'),
              matrix)));
  if (failing.length > 0) {
    main.append(drawCard('first-findings', counted(failing.length, 'finding'), drawList(failing, 5, drawFinding)));
  }
  showMatrix(matrix, structure);
  diagram.scrollLeft = (diagram.scrollWidth - diagram.clientWidth) / 2;
}
