// The findings: all of them, those of `#rule=NAME`, or those of `#finding=RULE:PATH:LINE`.

/** New ones first, then by severity. */
const sortedFindings = once(() => {
  const rank = {error: 0, warning: 1, known: 2, fixed: 3};
  return [...project.data.findings].sort(
      (one, other) => Number(other.isNew) - Number(one.isNew) || rank[one.severity] - rank[other.severity]);
});

/**
 * Its name in the address. A number would lead to another finding in the next report.
 * @param {FindingText} finding
 */
function nameOfFinding({rule, path, line}) {
  return `${rule}:${path}:${line}`;
}

/** @param {FindingText} finding */
function addressOfFinding(finding) {
  return addressOf({finding: nameOfFinding(finding)});
}

/**
 * @param {Note} note
 * @param {{path: string, line: number}} [owner] A detail at this place does not repeat it.
 */
function drawNote({kind, path, line, message}, owner) {
  const hasPlace = path !== '' && !(kind === 'detail' && path === owner?.path && line === owner?.line);
  return html('li', {class: kind}, ...(hasPlace ? [drawPlace(path, line), ' '] : []),
      html('span', {class: 'words'},
          ...drawMessage(kind === 'hop' ? message.replace(/^(which|and this) /, '') : message)));
}

/**
 * The remedies for a finding's own line, and for those further down its chain.
 * @param {FindingText} text
 */
function remediesOf({id}) {
  const finding = id === undefined ? undefined : project.data.findings[id];
  if (!finding?.marksEdges) return [];
  return finding.lines.concat(finding.hops).flatMap((at) => project.includes[at].remedy || []);
}

/**
 * @param {Remedy} remedy
 * @param {FindingText} finding
 */
function drawRemedy({include, name, title, notes}, finding) {
  const {from, line} = project.includes[include];
  const isElsewhere = from.name !== finding.path || line !== finding.line;
  const summary = [html('span', {class: 'pill remedy'}, name), ' ',
    ...(isElsewhere ? [drawPlace(from.name, line), ' '] : []), ...drawMessage(title)];
  if (notes.length === 0) return html('div', {class: 'advice'}, ...summary);
  return html('details', {class: 'advice', ...(readAddress().has('finding') ? {open: ''} : {})},
      html('summary', {}, ...summary), drawList(notes, 8, (note) => drawNote(note)));
}

/** @param {FindingText} finding */
function drawFinding(finding) {
  const {id, severity, path, line, includes, justification} = finding;
  /** @type {Note[]} */
  const notes = [{kind: 'hop', path, line, message: includes && `${verbOf(finding)} ${includes}`}, ...finding.notes];
  if (justification) notes.push({kind: 'reason', path: '', line: 0, message: `Known: ${justification}`});
  return html('li', {class: `finding ${severity}`},
      html('p', {},
          id === undefined ? html('span', {class: 'pill'}, severity) :
              html('a', {class: 'pill', href: addressOfFinding(finding), title: 'This finding alone'}, severity),
          finding.isNew ? html('span', {class: 'pill added'}, 'new') : '',
          html('strong', {}, ...drawMessage(finding.message)),
          html('a', {class: 'rule', href: addressOf({rule: finding.rule})}, html('code', {}, finding.rule))),
      html('ol', {class: 'chain'}, ...notes.map((note) => drawNote(note, finding))),
      ...remediesOf(finding).map((remedy) => drawRemedy(remedy, finding)));
}

/**
 * The words that a finding shows, to search in.
 * @param {Finding} finding
 */
function textOfFinding(finding) {
  return [finding.severity, finding.isNew ? 'new' : '', finding.rule, finding.includes, finding.justification,
    ...[finding, ...finding.notes].map(({path, line, message}) => `${path && `${path}:${line}`} ${message}`),
    ...remediesOf(finding).map(({name, title}) => `${name} ${title}`)].join(' ');
}

/** @param {HTMLElement} main */
function showFindings(main) {
  const address = readAddress();
  const rule = address.get('rule') || '';
  const all = sortedFindings();
  const ofRule = all.filter((finding) => rule === '' || finding.rule === rule);
  const known = ofRule.filter(({severity}) => severity === 'known').length;
  const hasKnown = address.has('known') || known === ofRule.length;
  const {field, results} = drawFilter('q', 'Filter the findings', (matches) => {
    const shown =
        ofRule.filter((finding) => (hasKnown || finding.severity !== 'known') && matches(textOfFinding(finding)));
    return [
      html('p', {id: 'finding-count', class: 'quiet', role: 'status'},
          shown.length === all.length ? '' : `${grouped(shown.length)} of ${counted(all.length, 'finding')}`),
      html('div', {id: 'finding-list', class: 'card'},
          drawList(shown, 20, drawFinding,
              ofRule.length > 0 ? 'No finding matches.' : `No findings${rule && ` of ${rule}`}.`)),
    ];
  });
  const rules = [...new Set(['', ...all.map((finding) => finding.rule), rule])];
  const choices = rules.map((name) => ({
    text: name || 'All rules',
    address: addressWith({findings: name ? null : '', rule: name || null}),
    isCurrent: name === rule,
  }));
  const isMixed = known > 0 && known < ofRule.length;
  main.replaceChildren(
      drawHeading('Findings', drawChoices('rules', 'Filter by rule', choices),
          isMixed ? drawSwitch('known', `Known and excused too (${grouped(known)})`) : '', field),
      results);
}

/** @param {HTMLElement} main */
function showFinding(main) {
  const name = readAddress().get('finding');
  const found = project.data.findings.filter((finding) => nameOfFinding(finding) === name);
  main.replaceChildren(drawHeading('Finding'),
      html('div', {id: 'finding-list', class: 'card'},
          drawList(found, 20, drawFinding, 'This report has no such finding.')));
}
