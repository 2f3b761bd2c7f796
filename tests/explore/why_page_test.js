// Holds why.html of the current folder to answers.json, in which report_test.cpp has put what
// `layerlint why` printed.
'use strict';
const assert = require('assert').strict;
const fs = require('fs');
const {Browser} = require('./browser');

const READ_CHAIN = `[...document.querySelectorAll('#answer .line')].map((line) =>
  [...line.children].slice(0, 3).map((part) => part.textContent).join('') +
  (line.textContent.includes('not taken on this chain') ? ' (inactive)' : ''))`;

Browser.run(async (page) => {
  await page.open('why.html');
  const answers = JSON.parse(fs.readFileSync('answers.json', 'utf8'));
  for (const {from, to, output} of answers) {
    const lines = output.split('\n').filter(Boolean).map((line) =>
      line.replace(/:\d+: /, ' ').replace(/ \(no compile .*/, '').replace(/ \(inactive.*/, ' (inactive)'));
    await page.evaluate(`go(addressOf(${JSON.stringify({why: '', from, to})}))`);
    assert.deepEqual(await page.evaluate(READ_CHAIN), lines, `from ${from} to ${to}`);
    if (lines.length === 0) assert.match((await page.texts('#answer h3'))[0], /^No chain of includes/);
  }
  await page.open('why.html', {address: '#why'});
  await page.click('#from');
  await page.press(...'gpu.cpp', 'Tab', ...'cuda.h', 'Enter');
  assert.deepEqual(await page.texts('#answer h3'), ['gpu/gpu.cpp reaches lib/cuda.h by 2 includes']);
  assert.deepEqual(page.incidents, []);
  console.log(`${answers.length} answers agree.`);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
