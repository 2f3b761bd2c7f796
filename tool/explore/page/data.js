// What layerlint embeds in the page (formats/html.cpp), and the objects that are made of it.
// The page's scripts are joined into one, and share their top-level names.
'use strict';

/**
 * @typedef {{kind: 'hop'|'reason'|'detail', path: string, line: number, message: string}} Note
 * @typedef {{rule: string, severity: 'error'|'warning'|'known'|'fixed', path: string, line: number,
 *     message: string, includes: string, isImport: boolean, justification: string, notes: Note[],
 *     isNew?: boolean, id?: number}} FindingText A finding of the base has no `id`.
 * @typedef {FindingText & {isGap: boolean, marksEdges: boolean, lines: number[], hops: number[]}} Finding
 *     `lines` has the includes that it sits on, and `hops` the rest of its chain.
 * @typedef {{include: number, name: string, title: string, notes: Note[]}} Remedy
 * @typedef {{name: string, layer: string, isProject: boolean}} BaseFile
 * @typedef {{base: string, commit: string, bytesBefore: number, bytesAfter: number,
 *     added: FindingText[], fixed: FindingText[],
 *     removed: {from: BaseFile, to: BaseFile, line: number, isImport: boolean}[]}} Changes
 * @typedef {'both'|'compiler'|'doxygen'|'borrowed'|'inactive'|'unresolved'} EvidenceSource
 *
 * @typedef {object} Data
 * @property {string} project
 * @property {string} version
 * @property {boolean} hasRules
 * @property {boolean} hasDoxygen
 * @property {string} by As on the command line, like `depth` and `focus`.
 * @property {number} depth
 * @property {string[]} focus
 * @property {Record<EvidenceSource|'files'|'commands'|'includes'|'imports', number>} coverage
 * @property {{sources: number, bytes: number, areEstimates: boolean}} costs
 * @property {string[]} names Of the files.
 * @property {number[]} files Seven numbers for each: see readFiles.
 * @property {string[]} innermostLayers
 * @property {number[]} includes Seven numbers for each: see readIncludes.
 * @property {{include: number, text: string}[]} conditions
 * @property {{roots: number[], configuration: number}[]} commands
 * @property {string[]} commandSets See explore/command_sets.h, as for `varying`.
 * @property {number[]} varying
 * @property {{name: string, isFromPack: boolean, files: number[]}[]} layers
 * @property {Finding[]} findings
 * @property {Remedy[]} remedies
 * @property {string[]} indexNotices
 * @property {Changes} [changes]
 *
 * @typedef {object} SourceFile
 * @property {number} id
 * @property {string} name
 * @property {boolean} isProject
 * @property {boolean} isMissing
 * @property {boolean} isRead By a compile command.
 * @property {boolean} isDrawn In the diagram and the matrix.
 * @property {boolean} isRanked In the lists of costs.
 * @property {''|'added'|'removed'} change
 * @property {string} layer The smallest that holds it, or "(no layer)" and the like.
 * @property {number} size
 * @property {number} sources Like `bytes`, as in `layerlint cost`.
 * @property {number} bytes
 * @property {number} share Its part of all the bytes that the build reads.
 * @property {number} nearest An index into `commandSets`.
 * @property {Include[]} includes
 * @property {Include[]} includers
 *
 * @typedef {object} Include
 * @property {SourceFile} from
 * @property {SourceFile} to
 * @property {number} line
 * @property {number} evidence An index into EVIDENCE.
 * @property {boolean} isImport
 * @property {boolean} importsModule
 * @property {boolean} isDrawn
 * @property {boolean} isRemovable
 * @property {''|'added'|'removed'} change
 * @property {number} sources
 * @property {number} bytes
 * @property {number} fault
 * @property {Finding[]} [findings] Those that sit on it.
 * @property {Finding[]} [chains] Those whose chain passes it.
 * @property {string} [condition]
 * @property {Remedy} [remedy]
 *
 * @typedef {{name: string, isFromPack: boolean, files: SourceFile[]}} Layer
 * @typedef {{data: Data, files: SourceFile[], fileNamed: Map<string, SourceFile>,
 *     includes: Include[], removed: Include[], layers: Map<string, Layer>}} Project
 *     `files` ends with those that only the base has. The includes that the branch has removed are
 *     in `removed` alone.
 */

const FAULT = {none: 0, known: 1, onChain: 2, found: 3};

const INACTIVE = 4;
const INDIRECT = 5;

/** What to say of the evidence for an include, where that is unusual. */
const EVIDENCE = ['', '', 'not compiled', 'not compiled', 'inactive', 'indirect: a map without edges'];

/**
 * @param {number} flags
 * @param {number} bit
 */
function hasBit(flags, bit) {
  return (flags >> bit & 1) === 1;
}

/**
 * @param {Data} data
 * @returns {SourceFile[]}
 */
function readFiles({names, files, innermostLayers}) {
  return names.map((name, id) => {
    const [flags, layer, size, sources, bytes, share, nearest] = files.slice(7 * id, 7 * id + 7);
    return {
      id, name, isProject: hasBit(flags, 0), isMissing: hasBit(flags, 1), isRead: hasBit(flags, 2),
      isDrawn: hasBit(flags, 3), isRanked: hasBit(flags, 4), change: hasBit(flags, 5) ? 'added' : '',
      layer: innermostLayers[layer], size, sources, bytes, share, nearest, includes: [], includers: [],
    };
  });
}

/**
 * A refuted include keeps its number, but no file lists it.
 * @param {Data} data
 * @param {SourceFile[]} files
 */
function readIncludes({includes: table}, files) {
  /** @type {Include[]} */
  const includes = [];
  for (let at = 0; at < table.length; at += 7) {
    const flags = table[at + 4];
    /** @type {Include} */
    const include = {
      from: files[table[at]], to: files[table[at + 1]], line: table[at + 2], evidence: table[at + 3],
      isImport: hasBit(flags, 1), importsModule: hasBit(flags, 2), isDrawn: hasBit(flags, 3),
      change: hasBit(flags, 4) ? 'added' : '', isRemovable: hasBit(flags, 5),
      sources: table[at + 5], bytes: table[at + 6], fault: FAULT.none,
    };
    includes.push(include);
    if (hasBit(flags, 0)) continue;
    include.from.includes.push(include);
    include.to.includers.push(include);
  }
  return includes;
}

/**
 * @param {Finding[]} findings
 * @param {Include[]} includes
 */
function attachFindings(findings, includes) {
  findings.forEach((finding, id) => {
    finding.id = id;
    const attach = (/** @type {number[]} */ ids, /** @type {'findings'|'chains'} */ list, fault = 0) => {
      for (const include of ids.map((at) => includes[at])) {
        (include[list] = include[list] || []).push(finding);
        if (!finding.marksEdges) continue;
        include.fault = Math.max(include.fault, finding.severity === 'known' ? FAULT.known : fault);
      }
    };
    attach(finding.lines, 'findings', FAULT.found);
    attach(finding.hops, 'chains', FAULT.onChain);
  });
}

/**
 * Adds the files that only the base has.
 * @param {Project} project
 * @param {Changes} changes
 * @returns {Include[]}
 */
function readRemoved({data, files, fileNamed}, changes) {
  const isWhole = data.focus.length === 0;
  const fileFor = (/** @type {BaseFile} */ {name, layer, isProject}) => {
    /** @type {SourceFile} */
    const file = fileNamed.get(name) || {
      id: files.length, name, isProject, isMissing: false, isRead: false, isDrawn: isProject && isWhole,
      isRanked: false, change: 'removed', layer, size: 0, sources: 0, bytes: 0, share: 0, nearest: 0,
      includes: [], includers: [],
    };
    files[file.id] = file;
    fileNamed.set(name, file);
    return file;
  };
  return changes.removed.map((removed) => {
    const [from, to] = [removed.from, removed.to].map(fileFor);
    const isDrawn = from.isDrawn && to.isDrawn && (isWhole || from.isRanked || to.isRanked);
    return {
      from, to, line: removed.line, evidence: 0, isImport: removed.isImport, importsModule: false, isDrawn,
      change: 'removed', isRemovable: false, sources: 0, bytes: 0, fault: FAULT.none,
    };
  });
}

/**
 * @param {Data} data
 * @returns {Project}
 */
function readProject(data) {
  const files = readFiles(data);
  const includes = readIncludes(data, files);
  attachFindings(data.findings, includes);
  for (const {include, text} of data.conditions) includes[include].condition = text;
  for (const remedy of data.remedies) includes[remedy.include].remedy = remedy;
  /** @type {Project} */
  const project = {data, files, fileNamed: new Map(), includes, removed: [], layers: new Map()};
  for (const file of files) {
    if (!project.fileNamed.has(file.name)) project.fileNamed.set(file.name, file);
  }
  for (const layer of data.layers) {
    project.layers.set(layer.name, {...layer, files: layer.files.map((id) => files[id])});
  }
  if (data.changes) project.removed = readRemoved(project, data.changes);
  return project;
}

/**
 * Computes a value on its first use.
 * @template Value
 * @param {() => Value} compute
 * @returns {() => Value}
 */
function once(compute) {
  /** @type {Value[]} */
  const known = [];
  return () => {
    if (known.length === 0) known.push(compute());
    return known[0];
  };
}

const project = readProject(JSON.parse(document.getElementById('data')?.textContent || ''));
