// The findings, and where the compiler and Doxygen disagree.

/** @param {Finding} finding */
function drawFinding(finding) {
  const step = (/** @type {Note} */ {kind, place, message}) =>
    html('li', {class: kind},
        ...(kind === 'reason' || (kind === 'detail' && place === finding.place) ?
            [] : [html('code', {}, place), ' ']),
        html('span', {}, kind === 'hop' ? message.replace(/^(which|and this) /, '') : message));
  const verb = finding.isImport ? 'imports' : 'includes';
  /** @type {Note[]} */
  const notes = [
    {kind: 'hop', place: finding.place, message: finding.includes && `${verb} ${finding.includes}`},
    ...finding.notes,
  ];
  if (finding.justification) {
    notes.push({kind: 'reason', place: '', message: `Known: ${finding.justification}`});
  }
  return html('li', {class: `finding ${finding.severity}`},
      html('p', {},
          html('span', {class: 'pill'}, finding.severity),
          html('strong', {}, finding.message),
          html('code', {class: 'rule'}, finding.rule)),
      html('ol', {class: 'chain'}, ...notes.map(step)));
}

/** @param {Finding} finding */
function textOf(finding) {
  return [finding, ...finding.notes].map(({place, message}) => `${place} ${message}`).join(' ') +
      ` ${finding.rule} ${finding.includes} ${finding.justification}`;
}

/** @param {Finding[]} findings */
function showFindings(findings) {
  const rank = {error: 0, warning: 1, known: 2};
  const entries = findings.map((finding) => ({finding, text: textOf(finding)}));
  entries.sort((one, other) => rank[one.finding.severity] - rank[other.finding.severity]);
  const rules = [...new Set(entries.map(({finding}) => finding.rule))];
  const known = findings.filter(({severity}) => severity === 'known').length;
  const search = inputById('search');
  const showKnown = inputById('show-known');
  let rule = '';

  const update = () => {
    const matches = matcher(search.value);
    const shown = entries.filter(({finding, text}) => (rule === '' || finding.rule === rule) &&
        (showKnown.checked || finding.severity !== 'known') && matches(text));
    byId('finding-count').textContent =
        shown.length === findings.length ? '' : `${grouped(shown.length)} of ${counted(findings.length, 'finding')}`;
    showList(byId('finding-list'), shown, 20, ({finding}) => drawFinding(finding),
        findings.length === 0 ? 'No findings.' : 'No finding matches.');
  };
  byId('known-label').textContent = `Known and excused too (${grouped(known)})`;
  /** @type {HTMLElement} */ (showKnown.parentElement).hidden = known === 0;
  showKnown.checked = known === findings.length;
  showKnown.addEventListener('change', update);
  search.addEventListener('input', update);
  byId('rules').hidden = rules.length < 2;
  showChoices(byId('rules'), ['All rules', ...rules], (index) => {
    rule = index === 0 ? '' : rules[index - 1];
    update();
  });
  document.addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'search';
    if (event.key !== '/' || isTyping) return;
    event.preventDefault();
    search.focus();
  });
}

/** @param {Data} data */
function showEvidence(data) {
  /** @type {[EvidenceSource, string][]} */
  const headings = [
    ['both', 'seen by both'],
    ['compiler', 'by the compiler alone'],
    ['doxygen', 'by Doxygen alone, in files that are not compiled'],
    ['borrowed', 'with borrowed flags'],
    ['inactive', 'inactive'],
    ['unresolved', 'unresolved with borrowed flags'],
  ];
  const shares = headings.filter(([source]) => data.coverage[source] > 0);
  byId('agreement').append(
      html('div', {class: 'shares'}, ...shares.map(
          ([source]) => html('div', {class: source, style: `flex: ${data.coverage[source]}`}))),
      html('ul', {class: 'legend'}, ...shares.map(
          ([source, words]) => html('li', {class: source}, `${grouped(data.coverage[source])} ${words}`))));
  const compared = data.hasDoxygen && data.coverage.commands > 0;
  showList(byId('disagreements'), data.findings.filter(({rule}) => rule.startsWith('doxygen-')), 10,
      drawFinding, compared ? 'No check reports a disagreement.' : 'Only one of them was asked.');
}
