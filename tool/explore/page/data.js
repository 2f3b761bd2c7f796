// What layerlint embeds in the page (formats/html.cpp), and the sums that the pictures need.
// The page's scripts are joined into one, and share their top-level names.
'use strict';

/**
 * @typedef {{kind: 'hop'|'reason'|'detail', place: string, message: string}} Note
 * @typedef {{rule: string, severity: 'error'|'warning'|'known', place: string, message: string,
 *     includes: string, isImport?: boolean, justification: string, isGap: boolean,
 *     notes: Note[]}} Finding
 * @typedef {{place: string, to?: string, sources: number, bytes: number}} Cost
 * @typedef {{title: string, names: string[], tiers: number[], groupOf: number[]}} View
 *     `groupOf` has each file's index in `names`, or -1. Tier 0 is the top.
 * @typedef {'both'|'compiler'|'doxygen'|'borrowed'|'inactive'|'unresolved'} EvidenceSource
 *
 * @typedef {object} Data
 * @property {string} project
 * @property {string} version
 * @property {boolean} hasRules
 * @property {boolean} hasDoxygen
 * @property {Record<EvidenceSource|'files'|'commands'|'includes'|'imports', number>} coverage
 * @property {string[]} files
 * @property {number[]} includes Five numbers for each: see Include.
 * @property {number[]} imports Which of those are C++20 imports.
 * @property {View[]} views
 * @property {Finding[]} findings
 * @property {{sources: number, bytes: number, headers: Cost[], includes: Cost[]}} costs
 *
 * @typedef {{from: number, to: number, line: number, evidence: number, fault: number,
 *     isImport: boolean}} Include
 * @typedef {{includes: Include[], fault: number, faulty: number}} Cell
 *     The worst fault of its includes, and how many have one that fails.
 * @typedef {{name: string, tier: number, files: number}} Group
 * @typedef {{groups: Group[], cells: Cell[][]}} Structure The groups are in order, top first.
 */

const FAULT = {none: 0, known: 1, onChain: 2, found: 3};

const INACTIVE = 4;

/** What to say of the evidence for an include, where that is unusual. */
const EVIDENCE =
    ['', '', 'not compiled', 'not compiled', 'inactive', 'indirect: a map without edges'];

/**
 * @param {Data} data
 * @returns {Include[]}
 */
function includesOf(data) {
  const includes = [];
  const imports = new Set(data.imports);
  for (let at = 0; at < data.includes.length; at += 5) {
    const [from, to, line, evidence, fault] = data.includes.slice(at, at + 5);
    includes.push({from, to, line, evidence, fault, isImport: imports.has(at / 5)});
  }
  return includes;
}

/**
 * @param {View} view
 * @param {Include[]} includes
 * @returns {Structure}
 */
function structureOf(view, includes) {
  const order = view.names.map((_, index) => index);
  order.sort((one, other) => view.tiers[one] - view.tiers[other] || one - other);
  const placeOf = view.names.map((_, index) => order.indexOf(index));
  const groups = order.map((index) => ({name: view.names[index], tier: view.tiers[index], files: 0}));
  for (const group of view.groupOf) {
    if (group >= 0) groups[placeOf[group]].files++;
  }
  /** @type {Cell[][]} */
  const cells = groups.map(() => groups.map(() => ({includes: [], fault: FAULT.none, faulty: 0})));
  for (const include of includes) {
    const from = view.groupOf[include.from];
    const to = view.groupOf[include.to];
    if (from < 0 || to < 0) continue;
    const cell = cells[placeOf[from]][placeOf[to]];
    cell.includes.push(include);
    // A chain that only passes through a group is not that group's fault.
    if (from === to && include.fault !== FAULT.found) continue;
    cell.fault = Math.max(cell.fault, include.fault);
    if (include.fault >= FAULT.onChain) cell.faulty++;
  }
  return {groups, cells};
}

/**
 * The class that colours a cell or an arrow.
 * @param {Structure} structure
 * @param {number} from
 * @param {number} to
 * @returns {string}
 */
function toneOf(structure, from, to) {
  const {fault} = structure.cells[from][to];
  if (fault >= FAULT.onChain) return 'fault';
  if (fault === FAULT.known) return 'known';
  return to < from ? 'upward' : 'plain';
}

/**
 * "12 includes", "1 import" or "12 includes and 1 import".
 * @param {Include[]} includes
 * @returns {string}
 */
function countedLines(includes) {
  const imports = includes.filter(({isImport}) => isImport).length;
  if (imports === 0) return counted(includes.length, 'include');
  const others = includes.length - imports;
  return (others === 0 ? '' : `${counted(others, 'include')} and `) + counted(imports, 'import');
}

/**
 * "12 includes", or "12 includes, 3 at fault".
 * @param {Cell} cell
 * @returns {string}
 */
function describeCell(cell) {
  const count = countedLines(cell.includes);
  return cell.faulty === 0 ? count : `${count}, ${grouped(cell.faulty)} at fault`;
}
