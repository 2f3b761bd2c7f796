// Uses small.html and large.html of the current folder, which commands_test.cpp writes.
'use strict';
const assert = require('assert').strict;
const {Browser} = require('./browser');

const ODD_FILE = 'util/<img src=x onerror=alert(2)><script>.h';

async function showsTheProjectAsText(page) {
  assert.deepEqual(await page.texts('#verdict'), ['2 errors, 2 warnings']);
  assert.deepEqual(await page.texts('#matrix tbody th'), ['ui', 'util', '(no layer)', 'db']);
  assert.deepEqual(await page.texts('#matrix td.fault'), ['3', '1', '1', '1']);
  assert.equal((await page.texts('#diagram .box')).length, 4);
  assert.equal((await page.texts('#diagram .arrow.fault')).length, 4);
  assert.equal((await page.texts('#finding-list .reason'))[0], '</script><script>alert(1)</script><!--');
  assert.ok((await page.texts('#finding-list code')).includes(`${ODD_FILE}:1:10`));
  assert.equal(await page.evaluate('document.querySelectorAll("script, img").length'), 2);
  assert.deepEqual(await page.texts('#disagreements .rule'), ['doxygen-missed']);
  assert.match((await page.texts('#costly-headers li'))[0], /^db\/row\.h2 sources/);
}

async function tabTo(page, selector) {
  for (let presses = 0; !await page.evaluate(`document.activeElement.matches('${selector}')`); presses++) {
    assert.ok(presses < 100, `Tab does not reach ${selector}`);
    await page.press('Tab');
  }
}

async function worksFromTheKeyboard(page) {
  await tabTo(page, '.box');
  await page.press('Enter');
  assert.deepEqual(await page.texts('dialog[open] h2'), ['ui: includes that leave or enter it']);
  await page.press('Escape');
  await tabTo(page, 'td');
  await page.press('ArrowDown', 'End', 'ArrowLeft', 'Enter');
  assert.deepEqual(await page.texts('dialog[open] code'), [`${ODD_FILE}:1`, 'win/w.h']);
  await page.press('Escape', 'ArrowRight', 'Enter');
  assert.deepEqual(await page.texts('dialog[open] code'), ['util/format.h:2', 'db/row.h']);
  await page.press('Escape', '/', ...'FORMAT.h');
  assert.deepEqual(await page.texts('#finding-list .hop code'), ['ui/list.cpp:1:10', 'util/format.h:2:10']);
}

async function filtersAndSwitches(page) {
  await page.click('#rules button:last-child');
  assert.deepEqual(await page.texts('#finding-list .rule'), ['no-odd']);
  await page.click('#views button:last-child');
  assert.deepEqual(await page.texts('#matrix tbody th'), ['ui', 'util', 'db', 'win']);
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  assert.equal(await background(), 'rgb(13, 17, 24)');
  await page.click('#theme');
  assert.equal(await background(), 'rgb(245, 246, 249)');
}

async function staysSmallForALargeProject(page) {
  assert.deepEqual(await page.texts('#figures dd'), ['20,000', '100,000', '0']);
  assert.equal((await page.texts('#matrix tbody th')).length, 60);
  assert.ok(await page.evaluate('document.querySelectorAll("*").length') < 10000);
  await page.click('#finding-list .more');
  assert.equal((await page.texts('#finding-list .finding')).length, 40);
  await page.press('/', ...'f4999.');
  assert.deepEqual(await page.texts('#finding-count'), ['1 of 5,000 findings']);
  await page.click('#matrix td.self');
  assert.equal((await page.texts('#line-list li')).length, 200);
}

Browser.run(async (page) => {
  await page.open('small.html');
  await showsTheProjectAsText(page);
  await worksFromTheKeyboard(page);
  await page.open('small.html', {theme: 'dark'});
  await filtersAndSwitches(page);
  await page.open('large.html');
  await staysSmallForALargeProject(page);
  assert.deepEqual(page.incidents, []);
  console.log('The page works.');
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
