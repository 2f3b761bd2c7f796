// An include line, with all that is known about it.

/**
 * The findings on a line, and those whose chain passes it, as links.
 * @param {Include} include
 */
function drawLineFindings({findings = [], chains = []}) {
  const pills = findings.map((finding) => html('a', {
    class: `pill ${finding.severity}`, href: addressOfFinding(finding), title: finding.message,
  }, `${finding.severity === 'known' ? 'known: ' : finding.marksEdges ? 'breaks ' : ''}${finding.rule}`));
  for (const rule of new Set(chains.map((finding) => finding.rule))) {
    const ofRule = chains.filter((finding) => finding.rule === rule);
    const finding = ofRule.find(({severity}) => severity !== 'known') || ofRule[0];
    pills.push(html('a', {class: `pill ${finding.severity}`, href: addressOfFinding(finding)},
        `on a chain of ${rule}`));
  }
  return pills;
}

/**
 * @param {Include} include
 * @returns {HTMLElement[]}
 */
function drawLineMarks(include) {
  const {change, evidence, condition, remedy, isRemovable} = include;
  // Without a build, nothing is compiled.
  const isUsual = evidence < INACTIVE && (project.data.costs.areEstimates || project.data.coverage.commands === 0);
  const pill = (/** @type {string} */ tone, /** @type {string} */ text, title = '') =>
    (text ? [html('span', {class: `pill ${tone}`, title}, text)] : []);
  return [
    ...pill(change, change),
    ...drawLineFindings(include),
    ...pill('remedy', remedy ? `remedy: ${remedy.name}` : '', remedy?.title),
    ...pill('good', isRemovable ? 'could go' : '', 'The file uses nothing that needs this include'),
    ...pill('', [isUsual ? '' : EVIDENCE[evidence], condition].filter(Boolean).join(': ')),
  ];
}

/**
 * @param {Include} include
 * @param {...(Node|string)} more
 */
function drawLine(include, ...more) {
  return html('li', {class: `line ${include.change}`},
      drawPlace(include.from.name, include.line), html('span', {class: 'quiet'}, ` ${verbOf(include)} `),
      drawPlace(include.to.name), ...drawLineMarks(include), ...more);
}

/**
 * Nothing, for a line that costs nothing.
 * @param {Include} include
 */
function drawLineCost({bytes}) {
  if (bytes === 0) return '';
  return html('span', {class: 'amount', title: 'What the build reads only because of this line'}, amountOf(bytes));
}

/**
 * What a filter searches.
 * @param {Include} include
 */
function textOfLine({from, line, to, change, findings, remedy, isRemovable}) {
  return `${from.name}:${line} ${to.name} ${change} ${findings?.map(({rule}) => rule).join(' ') || ''} ` +
      `${remedy?.name || ''} ${isRemovable ? 'could go' : ''}`;
}

/**
 * Those at fault come first, then what a branch changes, then those against the order.
 * @param {Include[]} includes
 * @param {(include: Include) => boolean} isUpward
 */
function sortedLines(includes, isUpward = () => false) {
  const weightOf = (/** @type {Include} */ include) =>
    4 * include.fault + 2 * Number(include.change !== '') + Number(isUpward(include));
  return includes.map((include) => ({include, weight: weightOf(include)}))
      .sort((one, other) => other.weight - one.weight || one.include.from.id - other.include.from.id ||
          one.include.line - other.include.line)
      .map(({include}) => include);
}
