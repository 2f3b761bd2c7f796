// Why one file, folder or layer reaches another: `#why&from=SET&to=SET`.

/**
 * A field that suggests names as one types.
 * @param {string} key
 * @param {string} label
 */
function drawSetField(key, label) {
  const suggestions = html('datalist', {id: `${key}-names`});
  const field = /** @type {HTMLInputElement} */ (html('input', {
    id: key, type: 'text', list: suggestions.id, value: readAddress().get(key) || '', autocomplete: 'off',
    autocapitalize: 'off', spellcheck: 'false', placeholder: 'A file, folder or layer',
  }));
  const suggest = () => {
    const names = searchNames(field.value);
    suggestions.replaceChildren(...KINDS.flatMap((kind) =>
      names[kind].slice(0, 10).map((name) => html('option', {value: setNameOf({kind, name})}))));
  };
  for (const event of ['input', 'focus']) field.addEventListener(event, suggest);
  return html('label', {}, label, field, suggestions);
}

/**
 * A file's name will do without its folders, if no other file has it.
 * @param {string} text
 */
function findTypedSet(text) {
  const files = findSet(text) ? [] : project.files.filter(({name}) => name.endsWith(`/${text}`));
  return findSet(files.length === 1 ? files[0].name : text);
}

/**
 * @param {string} key
 * @param {string} text
 */
function drawUnknownSet(key, text) {
  const names = searchNames(text);
  const near = KINDS.flatMap((kind) => names[kind].map((name) => setNameOf({kind, name})));
  return drawCard('answer', `No file, folder or layer is named ${text}`,
      drawList(near, 10,
          (name) => html('li', {class: 'line'}, html('a', {href: addressWith({[key]: name})}, drawPath(name))),
          'Nor is any like it.'));
}

function drawAnswer() {
  const texts = ['from', 'to'].map((key) => (readAddress().get(key) || '').trim());
  if (texts.includes('')) {
    return html('p', {class: 'card empty'}, 'Name both ends, to see a shortest chain of includes between them.');
  }
  const [from, to] = texts.map(findTypedSet);
  if (!from) return drawUnknownSet('from', texts[0]);
  if (!to) return drawUnknownSet('to', texts[1]);
  const chain = shortestChain(from.files, to.files);
  if (!chain) {
    const hasGaps = project.data.findings.some(({isGap}) => isGap);
    return drawCard('answer',
        hasGaps ? `No chain was found from ${from.name} to ${to.name}, but one may lie in what was not scanned` :
                  `No chain of includes leads from ${from.name} to ${to.name}`);
  }
  const {hops, inactiveHop} = chain;
  const skipped = html('span', {class: 'pill known'}, 'not taken on this chain');
  const verb = inactiveHop ? 'could reach' : 'reaches';
  return drawCard('answer', `${from.name} ${verb} ${to.name} by ${countedLines(hops)}`,
      html('ol', {class: 'hops'}, ...hops.map((hop) => drawLine(hop, hop === inactiveHop ? skipped : ''))));
}

/** @param {HTMLElement} main */
function showWhy(main) {
  const ask = (/** @type {string} */ from, /** @type {string} */ to) =>
    go(addressOf({why: '', from: inputById(from).value || null, to: inputById(to).value || null}));
  const swap = html('button', {id: 'swap', type: 'button'}, 'Swap');
  swap.addEventListener('click', () => ask('to', 'from'));
  const form = html('form', {class: 'card'}, drawSetField('from', 'From'), drawSetField('to', 'To'),
      html('button', {id: 'ask', type: 'submit'}, 'Show the chain'), swap);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    ask('from', 'to');
  });
  main.replaceChildren(drawHeading('Why does this reach that?'), form, drawAnswer());
}
