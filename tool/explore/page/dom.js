// Building elements. A string only ever becomes a text node or an attribute's value.

/** @typedef {Record<string, string|number>} Attributes */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Node|string)[]} children
 * @returns {Made}
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node|string)} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node|string)} children
 */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * "2,048".
 * @param {number} count
 */
function grouped(count) {
  return count.toLocaleString('en');
}

/**
 * "1 file", "2,048 files".
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * A test for text that has every word of the query.
 * @param {string} query
 */
function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

/**
 * Shows the first items, and a button for more, so that a list of any length appears at once.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {number} step
 * @param {(item: Item) => HTMLElement} render
 * @param {string} ifEmpty
 */
function showList(parent, items, step, render, ifEmpty) {
  const list = html('ol');
  const more = html('button', {type: 'button', class: 'more'});
  const extend = () => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + Math.max(step, shown)).map(render));
    more.textContent = `Show more (${grouped(items.length - list.childElementCount)} left)`;
    more.hidden = list.childElementCount === items.length;
    return /** @type {HTMLElement} */ (list.children[shown]);
  };
  more.addEventListener('click', () => filled(extend(), {tabindex: -1}, []).focus());
  extend();
  parent.replaceChildren(...(items.length > 0 ? [list, more] : [html('p', {class: 'empty'}, ifEmpty)]));
}

/**
 * Buttons of which one is pressed, the first to begin with.
 * @param {HTMLElement} parent
 * @param {string[]} labels
 * @param {(index: number) => void} choose
 */
function showChoices(parent, labels, choose) {
  const buttons = labels.map((label) => html('button', {type: 'button'}, label));
  const press = (/** @type {number} */ chosen) => {
    buttons.forEach((button, index) => button.setAttribute('aria-pressed', `${index === chosen}`));
    choose(chosen);
  };
  buttons.forEach((button, index) => button.addEventListener('click', () => press(index)));
  parent.replaceChildren(...buttons);
  press(0);
}
