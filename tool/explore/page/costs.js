// The costs of headers and includes: `#cost&list=includes&sort=sources&q=WORDS&expand=HEADER`.

/**
 * @typedef {{sources: number, bytes: number}} Cost
 * @typedef {'name'|'sources'|'bytes'} CostKey
 */

/**
 * @param {Node|string} place
 * @param {Include} include
 */
function describeInclude(place, include) {
  const verb = html('span', {class: 'quiet'}, ` ${verbOf(include)} `);
  return [place, verb, drawPlace(include.to.name), ...drawLineMarks(include)];
}

/**
 * A row, which opens to the includes of its header, and so on down.
 * @param {(Node|string)[]} name
 * @param {Cost} cost
 * @param {SourceFile} header
 * @param {{key: 'sources'|'bytes', most: number, trail: string}} scale `trail` names the row in the address.
 */
function drawCost(name, cost, header, {key, most, trail}) {
  const expanded = () => readAddress().getAll('expand');
  const isOpen = expanded().includes(trail);
  const toggle = html('button', {
    id: `expand:${trail}`, type: 'button', class: 'toggle', 'aria-expanded': `${isOpen}`,
    'aria-label': `The includes of ${header.name}`, ...(header.includes.length === 0 ? {disabled: ''} : {}),
  });
  toggle.addEventListener('click', () => {
    pushAddress(addressWith({expand: isOpen ? expanded().filter((other) => other !== trail) : [...expanded(), trail]}));
    carryToSettings('expand');
    notePageDrawn();
    row.replaceWith(drawCost(name, cost, header, {key, most, trail}));
    byId(toggle.id).focus();
  });
  const row = html('li', {}, html('div', {class: 'cost'}, toggle, html('span', {class: 'name'}, ...name),
      html('span', {class: 'amount'}, grouped(cost.sources)), html('span', {class: 'amount'}, amountOf(cost.bytes)),
      html('div', {class: 'bar', style: `width: ${Math.min(100, 100 * cost[key] / most)}%`})));
  if (isOpen) {
    const includes = [...header.includes].sort((one, other) => other.bytes - one.bytes);
    const drawBelow = (/** @type {Include} */ include) => drawCost(
        describeInclude(`line ${include.line}`, include), include, include.to,
        {key: 'bytes', most: header.bytes || 1, trail: `${trail}:${include.line}`});
    row.append(filled(drawList(includes, 12, drawBelow), {class: 'below'}, []));
  }
  return row;
}

/**
 * @template {Cost} Item
 * @param {Item[]} items
 * @param {CostKey} key
 * @param {(item: Item) => string} nameOf
 * @param {(item: Item) => [(Node|string)[], SourceFile]} describe Its name on the page, and its header.
 */
function drawRanking(items, key, nameOf, describe) {
  items.sort((one, other) =>
    (key === 'name' ? compareText(nameOf(one), nameOf(other)) : other[key] - one[key] || other.bytes - one.bytes));
  if (readAddress().has('reverse')) items.reverse();
  const measure = key === 'name' ? 'bytes' : key;
  const most = items.reduce((largest, item) => Math.max(largest, item[measure]), 1);
  return drawList(items, 25, (item) => {
    const [name, header] = describe(item);
    return drawCost(name, item, header, {key: measure, most, trail: nameOf(item)});
  }, 'Nothing matches.');
}

/**
 * @param {boolean} isOfIncludes
 * @param {CostKey} key
 * @param {(text: string) => boolean} matches
 */
function drawCostList(isOfIncludes, key, matches) {
  if (!isOfIncludes) {
    return drawRanking(project.files.filter((file) => file.isRanked && file.sources > 0 && matches(file.name)), key,
        ({name}) => name, (file) => [[drawPlace(file.name)], file]);
  }
  const isFiltered = readAddress().has('q');
  const includes = project.includes.filter((include) => include.from.isRanked &&
          (include.bytes > 0 || include.isRemovable) && (!isFiltered || matches(textOfLine(include))));
  return drawRanking(includes, key, ({from, line}) => `${from.name}:${line}`,
      (include) => [describeInclude(drawPlace(include.from.name, include.line), include), include.to]);
}

function drawCostCard() {
  const address = readAddress();
  const isOfIncludes = address.get('list') === 'includes';
  const isReversed = address.has('reverse');
  /** @type {CostKey[]} */
  const keys = ['name', 'sources', 'bytes'];
  const key = keys.find((one) => one === address.get('sort')) || 'bytes';
  const lists = [
    {text: 'Headers', address: addressWith({list: null}), isCurrent: !isOfIncludes},
    {text: 'Includes', address: addressWith({list: 'includes'}), isCurrent: isOfIncludes},
  ];
  const meaning = isOfIncludes ?
      'The sources that have no other way to the header, and the bytes that only this line brings in.' :
      'The sources that a change rebuilds, and the bytes that only this header brings in.';
  const arrow = isReversed === (key === 'name') ? '↓' : '↑';
  const columns = keys.map((one) => ({
    text: one === key ? `${one} ${arrow}` : one,
    address: addressWith({sort: one, reverse: one === key && !isReversed ? '' : null}),
    isCurrent: one === key,
  }));
  const {field, results} = drawFilter('q', 'Filter the costs', (matches) => [drawCostList(isOfIncludes, key, matches)]);
  return html('section', {id: 'cost-list', class: 'card'},
      html('div', {class: 'heading'}, drawChoices('lists', 'List', lists), html('p', {class: 'quiet'}, meaning), field),
      drawChoices('sort', 'Sort by', columns), results);
}

/** @param {HTMLElement} main */
function showCosts(main) {
  const {sources, bytes, areEstimates} = project.data.costs;
  if (sources === 0) {
    main.replaceChildren(
        drawHeading('Cost'), html('p', {class: 'card empty'}, 'Costs need compile commands, and this run had none.'));
    return;
  }
  const map = drawCard('bytes', 'Where the bytes go',
      html('p', {class: 'quiet'},
          'A tile is a file’s size times its readers. An outside header counts with those that it brings in.'));
  main.replaceChildren(
      drawHeading('Cost',
          html('p', {id: 'cost-total', class: 'quiet'},
              `The build reads ${amountOf(bytes)} for ${counted(sources, 'source')}.`,
              areEstimates ? ' These are estimates: with no build, every source file counts as compiled once.' : '')),
      map, drawCostCard());
  showTreemap(map);
}
