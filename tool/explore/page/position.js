// Where the reader is within a view. A step of the history keeps it, for Back and for a reload.

/**
 * @typedef {{scroll: number, lengths: number[], offsets: number[][], focus: number}} Position
 *     `lengths` has how much of each list is shown, `offsets` how far each frame is scrolled, and
 *     `focus` an index among the view's controls, or -1.
 */

const FRAMES = '#diagram, #matrix, #line-list';
const CONTROLS = '#view :is(a, button, input, summary, .box, td)';

/** @param {string} selector */
function allOf(selector) {
  return /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(selector)));
}

/** @returns {Position} */
function currentPosition() {
  const focus = allOf(CONTROLS).indexOf(/** @type {HTMLElement} */ (document.activeElement));
  return {
    scroll: scrollY,
    lengths: allOf('.list').map((list) => list.childElementCount),
    offsets: allOf(FRAMES).map((frame) => [frame.scrollLeft, frame.scrollTop]),
    // Behind the dialog, it is the control that opened it.
    focus: byId('lines').hasAttribute('open') ? history.state?.opener ?? -1 : focus,
  };
}

function keepPosition() {
  history.replaceState({opener: history.state?.opener, position: currentPosition()}, '');
}

/**
 * For the view first, and again once the dialog is open.
 * @param {Position} position
 */
function restorePosition({scroll, lengths, offsets, focus}) {
  // A list that grows can bring further lists.
  const lists = document.getElementsByClassName('list');
  lengths.forEach((length, index) => {
    const more = /** @type {HTMLElement|undefined} */ (lists[index]?.nextElementSibling);
    while (more && !more.hidden && lists[index].childElementCount < length) more.click();
  });
  allOf(FRAMES).forEach((frame, index) => {
    const [left, top] = offsets[index] || [0, 0];
    frame.scrollTo(left, top);
    // The matrix makes its cells as it scrolls, and the focus may be on one.
    frame.dispatchEvent(new Event('scroll'));
  });
  allOf(CONTROLS)[focus]?.focus({preventScroll: true});
  scrollTo(0, scroll);
}
