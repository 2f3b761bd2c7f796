// The shortest chain that one translation unit takes, by the rules of graph/chains/chains.cpp.
// All commands search at once: a set of commands is a BigInt with a bit for each.

/**
 * @typedef {{file: SourceFile, commands: bigint, ways: Way[]}} Visit The commands that reach a file
 *     with a certain number of hops, and not with fewer.
 * @typedef {{include: Include, before: Visit, commands: bigint}} Way
 * @typedef {{hops: Include[], inactiveHop?: Include}} Chain
 */

const commandTables = once(() => {
  const {commands, commandSets, varying} = project.data;
  const sets = commandSets.map((digits) => BigInt(`0x${digits}`));
  /** @type {Map<Include, {would: bigint, could: bigint}>} */
  const takers = new Map();
  for (let at = 0; at < varying.length; at += 3) {
    takers.set(project.includes[varying[at]], {would: sets[varying[at + 1]], could: sets[varying[at + 2]]});
  }
  const compilers = project.files.map(() => 0n);
  /** @type {bigint[]} */
  const configurations = [];
  commands.forEach(({roots, configuration}, command) => {
    const bit = 1n << BigInt(command);
    for (const root of roots) compilers[root] |= bit;
    configurations[configuration] = (configurations[configuration] || 0n) | bit;
  });
  // One more bit stands for a chain in uncompiled files that have no command nearby.
  return {sets, takers, compilers, configurations, anyCommand: 1n << BigInt(commands.length)};
});

/** By file, the commands that read it. */
const readersOfFiles = once(() => {
  const {takers, compilers} = commandTables();
  const readers = [...compilers];
  const taken =
      project.files.map(({includes}) => includes.filter((include) => include.evidence < 2 && !include.importsModule));
  const order = postorders(project.files.filter(({id}) => compilers[id] !== 0n), ({id}) => taken[id].map(({to}) => to));
  const files = order.flat().reverse();
  // Includers come first, so only a cycle needs another round.
  const passedOn = readers.map(() => 0n);
  for (let isChanged = true; isChanged;) {
    isChanged = false;
    for (const {id} of files) {
      if (passedOn[id] === readers[id]) continue;
      isChanged = true;
      passedOn[id] = readers[id];
      for (const include of taken[id]) {
        const varying = takers.get(include);
        readers[include.to.id] |= varying ? readers[id] & varying.would : readers[id];
      }
    }
  }
  return readers;
});

/**
 * The commands that decide how a chain goes on from its first file.
 * @param {SourceFile} file
 */
function commandsAtStart(file) {
  const {sets, anyCommand} = commandTables();
  return (file.isRead ? readersOfFiles()[file.id] : sets[file.nearest]) || anyCommand;
}

/**
 * Those that go on beyond an include, of the commands that reach it.
 * @param {Include} include
 * @param {bigint} commands
 * @param {'would'|'could'} mood
 */
function commandsBeyond(include, commands, mood) {
  const {takers, compilers, configurations, anyCommand} = commandTables();
  if (mood === 'would' && include.evidence === INACTIVE) return 0n;
  const varying = takers.get(include);
  const taking = varying ? commands & varying[mood] : commands;
  const {to} = include;
  if (taking === 0n) return taking;
  if (include.importsModule) {
    // A module is a translation unit of its own, in the importer's configuration if it has one there.
    const own = compilers[to.id];
    return configurations.reduce((all, set) => ((taking & set) === 0n ? all : all | (own & set || own)), 0n) ||
        commandsAtStart(to);
  }
  return to.isRead && taking >= anyCommand ? taking ^ anyCommand | readersOfFiles()[to.id] : taking;
}

/**
 * @param {Visit} end
 * @param {'would'|'could'} mood
 */
function hopsTo(end, mood) {
  const hops = [];
  for (let visit = end, wanted = end.commands; visit.ways.length > 0;) {
    const way = /** @type {Way} */ (visit.ways.find(({commands}) => (commands & wanted) !== 0n));
    const {include, before} = way;
    const same = include.importsModule ? 0n : way.commands & wanted & before.commands;
    wanted = same || before.commands & (commandTables().takers.get(include)?.[mood] ?? before.commands);
    hops.unshift(include);
    visit = before;
  }
  return hops;
}

/**
 * A breadth-first search, among the files that lead to an end at all.
 * @param {Set<SourceFile>} starts
 * @param {Set<SourceFile>} ends
 * @param {'would'|'could'} mood
 */
function searchChain(starts, ends, mood) {
  const isHop = (/** @type {Include} */ {evidence}) => evidence < (mood === 'would' ? INACTIVE : INDIRECT);
  const live = new Set(ends);
  for (const file of live) {
    if (starts.has(file) && !ends.has(file)) continue;
    for (const include of file.includers) if (isHop(include)) live.add(include.from);
  }
  /** @type {Visit[]} */
  let level =
      [...starts].filter((file) => live.has(file)).map((file) => ({file, commands: commandsAtStart(file), ways: []}));
  /** @type {Map<SourceFile, bigint>} */
  const seen = new Map();
  while (level.length > 0) {
    /** @type {Map<SourceFile, Visit>} */
    const next = new Map();
    for (const before of level) {
      for (const include of before.file.includes) {
        const {to} = include;
        if (!isHop(include) || !live.has(to) || (starts.has(to) && !ends.has(to))) continue;
        const known = seen.get(to) || 0n;
        const all = known | commandsBeyond(include, before.commands, mood);
        if (all === known) continue;
        seen.set(to, all);
        const visit = next.get(to) || {file: to, commands: 0n, ways: []};
        next.set(to, visit);
        visit.commands |= all ^ known;
        visit.ways.push({include, before, commands: all ^ known});
        if (ends.has(to)) return hopsTo(visit, mood);
      }
    }
    level = [...next.values()];
  }
  return undefined;
}

/**
 * As `layerlint why` answers: an inactive chain only if there is no other.
 * @param {SourceFile[]} from
 * @param {SourceFile[]} to
 * @returns {Chain|undefined}
 */
function shortestChain(from, to) {
  const [starts, ends] = [new Set(from), new Set(to)];
  // If one set lies inside the other, its files count for the inner set only.
  const isInside = from.every((file) => ends.has(file));
  if (!isInside) to.forEach((file) => starts.delete(file));
  if (isInside && starts.size < ends.size) from.forEach((file) => ends.delete(file));
  const active = searchChain(starts, ends, 'would');
  if (active) return {hops: active};
  const hops = searchChain(starts, ends, 'could');
  if (hops) {
    let commands = commandsAtStart(hops[0].from);
    return {hops, inactiveHop: hops.find((hop) => (commands = commandsBeyond(hop, commands, 'would')) === 0n)};
  }
  const reach = [...starts]
                    .flatMap(({includes}) => includes)
                    .find((include) => include.evidence === INDIRECT && ends.has(include.to));
  return reach && {hops: [reach]};
}
