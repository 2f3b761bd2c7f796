// Uses imports.html of the current folder, which tests/modules/module_rules_test.cpp writes.
'use strict';
const assert = require('assert').strict;
const {Browser} = require('./browser');

Browser.run(async (page) => {
  await page.open('imports.html');
  assert.match((await page.texts('#figures'))[0], /imports4/);
  assert.deepEqual(await page.texts('#finding-list .hop span'), ['imports high/ui.cppm']);
  await page.click('#matrix td.fault');
  assert.deepEqual(await page.texts('#lines-count'), ['1 import']);
  assert.match((await page.texts('#line-list li'))[0], /^low\/low\.cppm:2 imports high\/ui\.cppm/);
  assert.deepEqual(page.incidents, []);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
