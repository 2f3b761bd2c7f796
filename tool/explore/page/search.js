// One search over files, folders, layers and findings: `#search=WORDS`.

/**
 * @param {string} query
 * @returns {HTMLElement[]}
 */
function drawMatches(query) {
  const names = searchNames(query);
  const matches = matcher(query);
  const findings = sortedFindings().filter((finding) => matches(textOfFinding(finding)));
  const titles = {layer: 'Layers', folder: 'Folders', file: 'Files'};
  const cards = KINDS.filter((kind) => names[kind].length > 0).map((kind) =>
    drawCard(`found-${kind}s`, `${titles[kind]} (${grouped(names[kind].length)})`,
        drawList(names[kind], kind === 'file' ? 20 : 6, (name) => html('li', {class: 'line'}, linkTo(kind, name)))));
  if (findings.length > 0) {
    cards.push(
        drawCard('found-findings', `Findings (${grouped(findings.length)})`, drawList(findings, 10, drawFinding)));
  }
  return cards.length > 0 ? cards : [html('p', {class: 'card empty'}, 'No file, folder, layer or finding matches.')];
}

/** @param {HTMLElement} main */
function showSearch(main) {
  main.replaceChildren(drawHeading('Search'), ...drawMatches(readAddress().get('search') || ''));
}

/** `/` goes to the field. From there, Enter opens the first match and Down goes to it. */
function setUpSearch() {
  const field = inputById('search');
  field.addEventListener('input', () => {
    typeAddress(addressOf({search: field.value}), 'search');
    showAddress();
  });
  field.addEventListener('keydown', (event) => {
    const first = readAddress().has('search') && document.querySelector('main li a');
    if (!(first instanceof HTMLElement) || !['Enter', 'ArrowDown'].includes(event.key)) return;
    event.preventDefault();
    first.focus();
    if (event.key === 'Enter') first.click();
  });
  document.addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== 'checkbox';
    if (event.key !== '/' || isTyping || hasModifier(event)) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
}
