// Numbers and names as text.

const NUMBERS = new Intl.NumberFormat('en');

/**
 * "2,048".
 * @param {number} count
 */
function grouped(count) {
  return NUMBERS.format(count);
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
 * "12 includes", "1 import" or "12 includes and 1 import".
 * @param {Include[]} includes
 */
function countedLines(includes) {
  const imports = includes.filter(({isImport}) => isImport).length;
  if (imports === 0) return counted(includes.length, 'include');
  const others = includes.length - imports;
  return (others === 0 ? '' : `${counted(others, 'include')} and `) + counted(imports, 'import');
}

/** @param {{isImport: boolean}} include */
function verbOf({isImport}) {
  return isImport ? 'imports' : 'includes';
}

/**
 * "812 B", "14.2 MB".
 * @param {number} bytes
 */
function amountOf(bytes) {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  let unit = 0;
  while (bytes / 1000 ** unit >= 999.95 && unit + 1 < units.length) unit++;
  return `${(bytes / 1000 ** unit).toFixed(unit === 0 ? 0 : 1)} ${units[unit]}`;
}

/**
 * @param {string} one
 * @param {string} other
 */
function compareText(one, other) {
  return Number(one > other) - Number(one < other);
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
