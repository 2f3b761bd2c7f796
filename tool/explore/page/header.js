// What stands above every view: the verdict, the figures and the theme.

const THEME_KEY = 'layerlint-theme';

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
  byId('project').textContent = data.project;
  filled(byId('verdict'), {class: `pill ${tone}`}, [verdict]);
  byId('version').textContent = `Written by layerlint ${data.version}`;
  const {files, includes, imports, commands} = data.coverage;
  const known = data.findings.filter(({severity}) => severity === 'known').length;
  const figures = Object.entries({
    ...(known > 0 ? {'known finding': known} : {}),
    'file': files, 'include': includes, ...(imports > 0 ? {'import': imports} : {}), 'compile command': commands,
  });
  byId('figures').append(drawFigures(figures
      .map(([noun, count]) => [grouped(count), count === 1 ? noun : `${noun}s`])));
  if (data.focus.length > 0) {
    byId('notices').append(
        html('p', {id: 'focus', class: 'notice'}, 'Focus: the diagram, the matrix and the lists of costs have only ',
            html('strong', {}, data.focus.join(', ')), ' and the includes that start or end there.'));
  }
  if (data.indexNotices.length > 0) {
    byId('notices').append(html('details', {id: 'unparsed', class: 'notice'},
        html('summary', {}, 'Some files could not be parsed, so their includes have no marks or remedies.'),
        ...data.indexNotices.map((notice) => html('p', {}, notice))));
  }
  const {changes} = data;
  if (!changes) return;
  byId('notices').append(
      html('p', {id: 'since', class: 'notice'}, html('a', {href: '#changes'}, `Since ${changes.base}`), ': ',
          html('span', {class: 'pill added'}, `${countedLines(addedLines())} added`), ' ',
          html('span', {class: 'pill removed'}, `${countedLines(project.removed)} removed`), ' ',
          `${counted(changes.added.length, 'new finding')}, ${grouped(changes.fixed.length)} fixed.`));
}

/**
 * A browser may deny a local or a sandboxed page its storage. The choice then lasts for one visit.
 * @param {(storage: Storage) => string|null|void} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return null;
  }
}

/** Follows the system, until the button is pressed. */
function setUpTheme() {
  const {dataset} = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  let chosen = withStorage((storage) => storage.getItem(THEME_KEY));
  const apply = () => {
    const isDark = chosen ? chosen === 'dark' : system.matches;
    dataset.theme = isDark ? 'dark' : 'light';
    byId('theme').textContent = isDark ? 'Light theme' : 'Dark theme';
  };
  system.onchange = apply;
  byId('theme').addEventListener('click', () => {
    const other = dataset.theme === 'dark' ? 'light' : 'dark';
    chosen = other;
    withStorage((storage) => storage.setItem(THEME_KEY, other));
    apply();
  });
  apply();
}
