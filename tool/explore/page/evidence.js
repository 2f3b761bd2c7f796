// How far the compiler and Doxygen agree.

/** @param {HTMLElement} main */
function showEvidence(main) {
  const {coverage, hasDoxygen, findings} = project.data;
  /** @type {[EvidenceSource, string][]} */
  const headings = [
    ['both', 'seen by both'],
    ['compiler', 'by the compiler alone'],
    ['doxygen', 'by Doxygen alone, in files that are not compiled'],
    ['borrowed', 'with borrowed flags'],
    ['inactive', 'inactive'],
    ['unresolved', 'unresolved with borrowed flags'],
  ];
  const shares = headings.filter(([source]) => coverage[source] > 0);
  const compared = hasDoxygen && coverage.commands > 0;
  main.replaceChildren(
      drawHeading('The compiler and Doxygen'),
      drawCard('agreement', 'Who found the includes',
          html('div', {class: 'shares'},
              ...shares.map(([source]) => html('div', {class: source, style: `flex: ${coverage[source]}`}))),
          drawLegend(shares.map(([source, words]) => [source, `${grouped(coverage[source])} ${words}`]))),
      drawCard('disagreements', 'Disagreements',
          drawList(findings.filter(({rule}) => rule.startsWith('doxygen-')), 10, drawFinding,
              compared ? 'No check reports a disagreement.' : 'Only one of them was asked.')));
}
