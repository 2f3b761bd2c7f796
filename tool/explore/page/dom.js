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
 * Shows the first items, and a button for more, so that a list of any length appears at once.
 * @template Item
 * @param {Item[]} items
 * @param {number} step
 * @param {(item: Item) => HTMLElement} render
 * @param {string} ifEmpty
 */
function drawList(items, step, render, ifEmpty = 'None.') {
  if (items.length === 0) return html('p', {class: 'empty'}, ifEmpty);
  const list = html('ol', {class: 'list'});
  const more = html('button', {type: 'button', class: 'more'});
  const extend = () => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + Math.max(step, Math.min(shown, 4 * step))).map(render));
    more.textContent = `Show more (${grouped(items.length - list.childElementCount)} left)`;
    more.hidden = list.childElementCount === items.length;
    return /** @type {HTMLElement} */ (list.children[shown]);
  };
  more.addEventListener('click', () => filled(extend(), {tabindex: -1}, []).focus());
  extend();
  return html('div', {}, list, more);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {...(Node|string)} children
 */
function drawCard(id, title, ...children) {
  return html('section', {id, class: 'card'}, html('h3', {}, title), ...children);
}

/**
 * A view's title, and its controls.
 * @param {Node|string} title
 * @param {...(Node|string)} controls
 */
function drawHeading(title, ...controls) {
  return html('div', {class: 'heading'}, html('h2', {tabindex: -1}, title), ...controls);
}

/** @param {[string, string][]} figures Each a value and what it is. */
function drawFigures(figures) {
  return html('dl', {class: 'figures'},
      ...figures.map(([value, words]) => html('div', {}, html('dt', {}, words), html('dd', {}, value))));
}

/** @param {[string, string][]} entries Each a class and what it means. */
function drawLegend(entries) {
  return html('ul', {class: 'legend', 'aria-label': 'Legend'},
      ...entries.map(([tone, words]) => html('li', {class: tone}, words)));
}

const ruler = once(() => ({
  context: /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d')),
  family: getComputedStyle(document.body).fontFamily,
  font: '',
}));

/**
 * In pixels.
 * @param {string} text
 * @param {string} font Its weight and size, as in page.css.
 */
function widthOfText(text, font) {
  const {context, family} = ruler();
  if (ruler().font !== font) context.font = `${font} ${family}`;
  ruler().font = font;
  return context.measureText(text).width;
}

/**
 * Alt+Left and its like belong to the browser.
 * @param {KeyboardEvent|MouseEvent} event
 */
function hasModifier(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}
