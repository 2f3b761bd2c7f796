// Puts the page together.

/**
 * @param {Data} data
 * @returns {[string, string]} The words and their tone.
 */
function verdictOf(data) {
  const errors = data.findings.filter(({severity}) => severity === 'error');
  const warnings = data.findings.filter(({severity}) => severity === 'warning');
  const found = [];
  if (errors.length > 0) found.push(counted(errors.length, 'error'));
  if (warnings.length > 0) found.push(counted(warnings.length, 'warning'));
  if (errors.some(({isGap}) => isGap)) return [`Incomplete: ${found.join(', ')}`, 'error'];
  if (found.length > 0) return [found.join(', '), errors.length > 0 ? 'error' : 'warning'];
  return data.hasRules ? ['Passes', 'good'] : ['No rules yet', ''];
}

/** @param {Data} data */
function showHeader(data) {
  const [verdict, tone] = verdictOf(data);
  document.title = `${data.project}: layerlint`;
  byId('project').textContent = data.project;
  filled(byId('verdict'), {class: `pill ${tone}`}, [verdict]);
  byId('version').textContent = `Written by layerlint ${data.version}`;
  const {files, includes, imports, commands} = data.coverage;
  const figures = {'file': files, 'include': includes, 'import': imports, 'compile command': commands};
  for (const [noun, count] of Object.entries(figures)) {
    if (noun === 'import' && count === 0) continue;
    byId('figures').append(
        html('div', {}, html('dt', {}, count === 1 ? noun : `${noun}s`), html('dd', {}, grouped(count))));
  }
}

/** Follows the system, until the button is pressed. */
function setUpTheme() {
  const {dataset} = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (/** @type {boolean} */ isDark) => {
    dataset.theme = isDark ? 'dark' : 'light';
    byId('theme').textContent = isDark ? 'Light theme' : 'Dark theme';
  };
  system.onchange = () => apply(system.matches);
  byId('theme').addEventListener('click', () => {
    system.onchange = null;
    apply(dataset.theme !== 'dark');
  });
  apply(system.matches);
}

/** @param {Data} data */
function showArchitecture(data) {
  const includes = includesOf(data);
  const everyArrow = inputById('every-arrow');
  const showArrows = () =>
    byId('diagram').children[0].classList.toggle('every', everyArrow.checked);
  everyArrow.addEventListener('change', showArrows);
  showChoices(byId('views'), data.views.map(({title}) => title), (index) => {
    const structure = structureOf(data.views[index], includes);
    const {groups, cells} = structure;
    const openBox = (/** @type {number} */ group) => showLines(
        data.files, `${groups[group].name}: includes that leave or enter it`,
        cells.flatMap((row, other) =>
          (other === group ? [] : cells[group][other].includes.concat(row[group].includes))));
    const openCell = (/** @type {number} */ from, /** @type {number} */ to) =>
      showLines(data.files, `${groups[from].name} → ${groups[to].name}`, cells[from][to].includes);
    byId('pictures').classList.toggle('large', groups.length > 12);
    byId('diagram').replaceChildren(drawDiagram(structure, openBox));
    byId('matrix').replaceChildren(drawMatrix(structure, openCell));
    showArrows();
  });
}

function main() {
  /** @type {Data} */
  const data = JSON.parse(byId('data').textContent || '');
  setUpTheme();
  showHeader(data);
  showArchitecture(data);
  showFindings(data.findings);
  showEvidence(data);
  showCosts(data.costs);
}

main();
