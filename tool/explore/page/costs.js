// The costliest headers and includes.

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
 * @param {HTMLElement} parent
 * @param {Cost[]} costs
 * @param {'sources'|'bytes'} measure
 */
function showRanking(parent, costs, measure) {
  showList(parent, costs, 12, (cost) => {
    const amounts = [counted(cost.sources, 'source'), amountOf(cost.bytes)];
    const [main, other] = measure === 'sources' ? amounts : amounts.reverse();
    return html('li', {class: 'cost'},
        html('code', {}, cost.place, html('span', {class: 'quiet'}, cost.to ? ` → ${cost.to}` : '')),
        html('span', {}, html('strong', {}, main), html('span', {class: 'quiet'}, ` · ${other}`)),
        html('div', {class: 'bar', style: `width: ${100 * cost[measure] / costs[0][measure]}%`}));
  }, 'None.');
}

/** @param {Data['costs']} costs */
function showCosts(costs) {
  byId('cost-total').textContent = costs.sources === 0 ?
      'Costs need compile commands, and this run had none.' :
      `The build reads ${amountOf(costs.bytes)} for ${counted(costs.sources, 'source')}.`;
  byId('cost-lists').hidden = costs.sources === 0;
  showRanking(byId('costly-headers'), costs.headers, 'sources');
  showRanking(byId('costly-includes'), costs.includes, 'bytes');
}
