// Uses imports.html of the current folder, which tests/modules/module_rules_test.cpp writes.
'use strict';
const assert = require('assert').strict;
const {Browser} = require('./browser');

Browser.run(async (page) => {
  await page.open('imports.html');
  assert.match((await page.texts('#figures'))[0], /imports4/);
  assert.deepEqual(await page.texts('#first-findings .hop .words'), ['imports high/ui.cppm']);
  await page.click('#matrix td.fault');
  assert.deepEqual(await page.texts('#lines-count'), ['1 import']);
  assert.match((await page.texts('#line-list li'))[0], /^low\/low\.cppm:2 imports high\/ui\.cppm/);
  await page.click('#line-list a');
  assert.deepEqual(await page.texts('#includes h3'), ['Includes and imports (1)']);
  await page.open('imports.html', {address: '#why&from=low&to=high'});
  assert.deepEqual(await page.texts('#answer h3'), ['low reaches high by 1 import']);
  assert.deepEqual(page.incidents, []);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
