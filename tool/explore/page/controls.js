// Controls whose state is a key of the address. An `id` lets one keep the focus when it is redrawn.

/**
 * Links of which one is current.
 * @param {string} id
 * @param {string} label
 * @param {{text: string, address: string, isCurrent: boolean}[]} choices
 */
function drawChoices(id, label, choices) {
  return html('div', {id, class: 'choices', role: 'group', 'aria-label': label},
      ...choices.map(({text, address, isCurrent}, index) =>
        html('a', {id: `${id}-${index}`, class: 'button setting', href: address, 'aria-current': `${isCurrent}`},
            text)));
}

/**
 * @param {string} key
 * @param {string} label
 */
function drawSwitch(key, label) {
  const isOn = readAddress().has(key);
  const box = html('input', {id: `switch-${key}`, type: 'checkbox', ...(isOn ? {checked: ''} : {})});
  box.addEventListener('change', () => go(addressWith({[key]: isOn ? null : ''})));
  return html('label', {}, box, ` ${label}`);
}

/**
 * The links that change a setting of the view were drawn for the address as it was then.
 * @param {string} key What has changed since.
 */
function carryToSettings(key) {
  const change = {[key]: readAddress().getAll(key)};
  for (const link of allOf('a.setting')) {
    link.setAttribute('href', addressWith(change, readAddress(link.getAttribute('href') || '')));
  }
}

/**
 * A field, and what it filters. Only that is redrawn as one types.
 * @param {string} key
 * @param {string} label
 * @param {(matches: (text: string) => boolean) => Node[]} draw
 */
function drawFilter(key, label, draw) {
  const field = /** @type {HTMLInputElement} */ (html('input', {
    id: `filter-${key}`, type: 'search', placeholder: label, 'aria-label': label, value: readAddress().get(key) || '',
  }));
  const results = html('div', {class: 'results'}, ...draw(matcher(field.value)));
  field.addEventListener('input', () => {
    typeAddress(addressWith({[key]: field.value || null}), key);
    results.replaceChildren(...draw(matcher(field.value)));
    if (field.closest('main')) carryToSettings(key);
    notePageDrawn();
  });
  return {field, results};
}
