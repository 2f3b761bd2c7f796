// The address holds all that decides what the page shows: `#findings&rule=NAME&q=WORDS`.

/** @typedef {Record<string, string|string[]|null>} Change Null removes a key. */

/** These outlast a visit to another view, so that the architecture is found as it was left. */
const LASTING_KEYS = ['by', 'open', 'shut'];

/**
 * Unlike in a query, a `+` stays a `+`, as in `#file=c++/a.h`.
 * @param {string} hash
 */
function readAddress(hash = location.hash) {
  return new URLSearchParams(hash.slice(1).replace(/\+/g, '%2B'));
}

/**
 * The current address, with a change.
 * @param {Change} change
 * @param {URLSearchParams} address
 */
function addressWith(change, address = readAddress()) {
  for (const [key, values] of Object.entries(change)) {
    address.delete(key);
    for (const value of values === null ? [] : [values].flat()) address.append(key, value);
  }
  const encode = (/** @type {string} */ text) => encodeURIComponent(text).replace(/%2F|%3A/g, decodeURIComponent);
  /** @type {string[]} */
  const parts = [];
  address.forEach((value, key) => parts.push(encode(key) + (value === '' ? '' : `=${encode(value)}`)));
  return `#${parts.join('&')}`;
}

/**
 * The address of another view.
 * @param {Change} view
 */
function addressOf(view) {
  const now = readAddress();
  return addressWith(
      {...Object.fromEntries(Object.keys(view).map((key) => [key, null])),
        ...Object.fromEntries(LASTING_KEYS.map((key) => [key, now.getAll(key)])), ...view},
      new URLSearchParams());
}

/**
 * Makes a step in the history. The step that is left remembers the reader's position.
 * @param {string} address
 * @param {string} field The field that is being typed in, if any.
 */
function pushAddress(address, field = '') {
  keepPosition();
  history.pushState({field, opener: history.state.position.focus}, '', address);
}

/** @param {string} address */
function go(address) {
  if (address === location.hash) {
    keepPosition();
  } else {
    pushAddress(address);
  }
  showAddress();
}

/**
 * All the letters that are typed into one field make one step.
 * @param {string} address
 * @param {string} field
 */
function typeAddress(address, field) {
  if (history.state?.field === field) {
    history.replaceState(history.state, '', address);
  } else {
    pushAddress(address, field);
  }
}
