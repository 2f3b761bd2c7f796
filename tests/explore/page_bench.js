// Times a report in Chromium, up to the frame that shows the result, and prints a line for each
// step: its name, a tab, and the milliseconds. Usage: node page_bench.js REPORT.html
'use strict';
const {Browser} = require('./browser');

const ROUNDS = 3;
const PAINTED = 'await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';

const click = (selector) =>
  `document.querySelector('${selector}').dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true}))`;

/** From the source that reads the most, to the last file that it reaches. */
const ASK = `const [from] = project.files.filter((file) => file.isProject && file.includers.length === 0)
    .sort((one, other) => other.includes.length - one.includes.length);
  const reached = new Set([from]);
  for (const file of reached) for (const {to} of file.includes) if (to.isProject) reached.add(to);
  byId('from').value = from.name;
  byId('to').value = [...reached].pop().name;
  ${click('#ask')}`;

const STEPS = {
  'folders': 'go("#by=folder")',
  'the lines of a box': click('.box'),
  'open the box': click('dialog button'),
  'open a box within it': click('.box.part .knob.open, .knob.open'),
  'the lines of a cell': click('td.filled'),
  'a file': click('#line-list a'),
  'its folder': click('h2 a'),
  'search': 'byId("search").value = "h"; byId("search").dispatchEvent(new Event("input"))',
  'findings': click('nav [href^="#findings"]'),
  'the form of why': click('nav [href^="#why"]'),
  'why': ASK,
  'cost': click('nav [href^="#cost"]'),
  'the costs of includes': click('#lists a:last-child'),
  'sort them by name': click('#sort a'),
  'open a cost': click('.toggle:enabled'),
};

Browser.run(async (page) => {
  const times = new Map(['first view', ...Object.keys(STEPS)].map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    await page.open(process.argv[2]);
    times.get('first view').push(await page.evaluate(`(async () => { ${PAINTED}; return performance.now(); })()`));
    for (const [name, step] of Object.entries(STEPS)) {
      times.get(name).push(await page.evaluate(`(async () => { const start = performance.now(); ${step}; ${
          PAINTED}; return performance.now() - start; })()`));
    }
  }
  if (page.incidents.length > 0) throw new Error(page.incidents[0]);
  times.forEach(
      (all, name) => console.log(`${name}\t${all.sort((one, other) => one - other)[ROUNDS >> 1].toFixed(0)}`));
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
