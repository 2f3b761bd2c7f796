// Shows the view that the address names.

/**
 * The first whose key the address has is shown. Those with a title are in the menu.
 * @type {{key: string, show: (main: HTMLElement) => void, title?: string, under?: string}[]}
 */
const VIEWS = [
  {key: 'file', show: (main) => showSubject(main, 'file')},
  {key: 'folder', show: (main) => showSubject(main, 'folder')},
  {key: 'layer', show: (main) => showSubject(main, 'layer')},
  {key: 'search', show: showSearch},
  {key: 'finding', show: showFinding, under: 'findings'},
  {key: 'rule', show: showFindings, under: 'findings'},
  {key: 'architecture', show: showArchitecture, title: 'Architecture'},
  {key: 'changes', show: showChanges, title: project.data.changes && 'Changes'},
  {key: 'findings', show: showFindings, title: 'Findings'},
  {key: 'why', show: showWhy, title: 'Why'},
  {key: 'cost', show: showCosts, title: 'Cost'},
  {key: 'witnesses', show: showEvidence, title: 'Doxygen'},
];

/** What the page behind the dialog was drawn for. `subject` tells views apart, but not their settings. */
const drawn = {address: '', subject: ''};

/** For a control that has brought the page in line with the address by itself. */
function notePageDrawn() {
  drawn.address = addressWith(NO_DIALOG);
}

function showAddress() {
  const address = readAddress();
  const view = VIEWS.find(({key}) => address.has(key)) || VIEWS.filter(({title}) => title)[0];
  const section = view.under || view.key;
  showDialog(false);
  if (drawn.address !== addressWith(NO_DIALOG)) {
    const subject = view.key === 'rule' || view.key === 'search' ? section : view.key + (address.get(view.key) || '');
    const [focused, scroll, isFirst] = [document.activeElement?.id || '', scrollY, drawn.address === ''];
    const isSameView = subject === drawn.subject;
    byId('sections').replaceChildren(...VIEWS.filter(({title}) => title).map(({key, title = ''}) =>
      html('a', {href: addressOf({[key]: ''}), 'aria-current': key === section ? 'page' : 'false'}, title)));
    document.querySelector('#since a')?.setAttribute('href', addressOf({changes: ''}));
    const query = address.get('search') || '';
    if (inputById('search').value !== query) inputById('search').value = query;
    view.show(byId('view'));
    const heading = /** @type {HTMLElement} */ (byId('view').querySelector('h2'));
    document.title = `${heading.textContent} · ${project.data.project}: layerlint`;
    scrollTo(0, isSameView ? scroll : 0);
    const keepsFocus = isSameView || (focused === 'search' && view.key === 'search');
    if (!isFirst) ((keepsFocus && byId(focused || 'none')) || heading).focus({preventScroll: true});
    drawn.subject = subject;
    notePageDrawn();
  }
  const position = history.state?.position;
  if (position) restorePosition(position);
  showDialog(view.key === 'architecture');
  if (position && address.has('lines')) restorePosition(position);
}

function main() {
  setUpTheme();
  showHeader(project.data);
  setUpSearch();
  setUpDialog();
  history.scrollRestoration = 'manual';
  addEventListener('popstate', showAddress);
  addEventListener('beforeunload', keepPosition);
  document.addEventListener('click', (event) => {
    const link = /** @type {Element} */ (event.target).closest('a');
    if (!link || hasModifier(event) || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute('href') || '#');
  });
  showAddress();
}

main();
