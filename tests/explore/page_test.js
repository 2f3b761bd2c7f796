// Uses the reports in the current folder, which report_test.cpp writes.
'use strict';
const assert = require('assert').strict;
const fs = require('fs');
const {Browser} = require('./browser');

const ODD_FILE = 'util/<img src=x onerror=alert(2)><script>.h';

async function expect(page, selector, texts) {
  assert.deepEqual(await page.texts(selector), texts, `${selector} at ${await page.evaluate('location.hash')}`);
}

async function expectBoxes(page, names) {
  assert.deepEqual((await page.texts('#matrix tbody th')).sort(), names);
  assert.equal((await page.texts('#diagram .box')).length, names.length);
}

async function tabTo(page, selector) {
  for (let presses = 0; !await page.evaluate(`document.activeElement.matches('${selector}')`); presses++) {
    assert.ok(presses < 100, `Tab does not reach ${selector}`);
    await page.press('Tab');
  }
}

async function showsTheProjectAsText(page) {
  await page.open('small.html');
  await expect(page, '#verdict', ['2 errors, 2 warnings']);
  await expect(page, '#matrix tbody th', ['ui', 'util', '(no layer)', 'db']);
  await expect(page, '#matrix td.fault', ['3', '1', '1', '1']);
  assert.equal((await page.texts('#diagram .arrow.fault')).length, 4);
  assert.equal((await page.texts('.reason'))[0], '</script><script>alert(1)</script><!--');
  assert.ok((await page.texts('.finding code')).includes(`${ODD_FILE}:1`));
  assert.equal(await page.evaluate('document.querySelectorAll("script, img").length'), 2);
  assert.ok(!fs.readFileSync('small.html', 'utf8').includes(process.cwd()));
  await expect(page, '.notice', []);
}

async function worksFromTheKeyboard(page) {
  await tabTo(page, '.box');
  await page.press('Enter');
  await expect(page, 'dialog[open] h2', ['ui']);
  await page.press('Escape', '+');
  assert.equal(await page.evaluate('document.activeElement.id'), 'box:ui:ui/hidden.cpp');
  await page.press('-');
  await tabTo(page, 'td');
  await page.press('ArrowDown', 'End', 'ArrowLeft', 'Enter');
  await expect(page, 'dialog[open] code', [`${ODD_FILE}:1`, 'win/w.h']);
  await page.press('Escape', 'ArrowRight', 'Enter');
  await expect(page, 'dialog[open] .line', ['util/format.h:2 includes db/row.hon a chain of ui-not-db']);
  await page.press('Escape');
  const altLeft = 'new KeyboardEvent("keydown", {key: "ArrowLeft", altKey: true, bubbles: true, cancelable: true})';
  assert.ok(await page.evaluate(`document.activeElement.dispatchEvent(${altLeft})`));
  await page.press('/', ...'ROW.h');
  await expect(page, 'main h3', ['Files (1)', 'Findings (2)']);
  await page.press('Enter');
  assert.equal(await page.evaluate('location.hash'), '#file=db/row.h');
  await expect(page, '#includers .line > a:first-child', ['ui/main.cpp:1', 'util/format.h:2']);
  await expect(page, '#subject-layers a', ['db', 'storage']);
  await expect(page, '#subject-findings h3', ['Findings (2)']);
  await expect(page, 'main dd', ['1.0 kB', '2 sources', '2.0 kB']);
}

async function keepsItsStateInTheAddress(page) {
  await page.open('small.html', {theme: 'dark'});
  await page.click('#units a:last-child');
  await page.click('nav a:nth-child(2)');
  await page.click('#rules a:nth-child(2)');
  await page.click('#filter-q');
  await page.press(...'error list');
  const address = await page.evaluate('location.hash');
  assert.equal(address, '#by=folder&rule=ui-not-db&q=error%20list');
  const isFiltered = async () => {
    await expect(page, '#finding-list .hop > a', ['ui/list.cpp:1', 'util/format.h:2']);
    await expect(page, '#rules [aria-current=true]', ['ui-not-db']);
    assert.equal(await page.evaluate('document.getElementById("filter-q").value'), 'error list');
  };
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  assert.equal(await background(), 'rgb(13, 17, 24)');
  await page.click('#theme');
  await page.reload();
  await isFiltered();
  assert.equal(await background(), 'rgb(245, 246, 249)');
  await page.travel(-1);
  await expect(page, '#finding-count', ['2 of 4 findings']);
  assert.equal(await page.evaluate('document.getElementById("filter-q").value'), '');
  await page.travel(-2);
  await expectBoxes(page, ['db', 'ui', 'util', 'win']);
  await expect(page, '#units [aria-current=true]', ['Folders']);
  await page.travel(3);
  await isFiltered();
  await page.open('small.html', {address});
  await isFiltered();
  await page.open('small.html', {address: `#file=${encodeURIComponent(ODD_FILE)}`});
  await expect(page, 'main h2', [ODD_FILE]);
  await page.evaluate('location.hash = "#file=c++/%"');
  await expect(page, 'main h2', ['This report has no file c++/%']);
}

async function leadsFromALineToItsFinding(page) {
  await page.open('small.html', {address: '#lines=ui&into=db'});
  await page.click('dialog .pill.error');
  await expect(page, 'dialog[open]', []);
  assert.equal(await page.evaluate('location.hash'), '#finding=ui-not-db:ui/main.cpp:1');
  await expect(page, '#finding-list .hop > a', ['ui/main.cpp:1']);
  await page.travel(-1);
  await expect(page, 'dialog[open] h2', ['ui → db']);
  await page.click('#lines-close');
  await page.click('#opened a');
  await expectBoxes(page, ['(no layer)', 'storage', 'ui', 'util']);
}

async function opensEachListAtItsTop(page) {
  await page.open('small.html', {address: '#lines=ui', height: 160});
  assert.equal(await page.evaluate('byId("line-list").scrollTop = 20, byId("line-list").scrollTop'), 20);
  await page.press('Escape');
  await page.travel(-1);
  assert.equal(await page.evaluate('byId("line-list").scrollTop'), 20);
  await page.press('Escape');
  await page.click('[id="box:util"] rect');
  assert.equal(await page.evaluate('byId("line-list").scrollTop'), 0);
}

async function comesBackToWhereItWas(page) {
  const position = () => page.evaluate('[scrollY, document.activeElement.id || document.activeElement.textContent]');
  await page.open('wide.html', {height: 600});
  await page.click('#matrix td');
  await page.press('End', ...Array(68).fill('ArrowDown'));
  const inMatrix = await position();
  assert.equal(inMatrix[1], 'cell-68-69');
  await page.press('Enter');
  await page.click('#line-list a');
  await page.travel(-1);
  await page.press('Escape');
  assert.deepEqual(await position(), inMatrix);
  await page.reload();
  assert.deepEqual(await position(), inMatrix);

  await page.open('wide.html', {address: '#folder=src'});
  await page.click('#members .more');
  await page.click('#members li:last-child a');
  const [file] = await page.texts('main h2');
  await page.travel(-1);
  assert.equal((await page.texts('#members li')).length, 60);
  assert.equal((await position())[1], file);
}

async function keepsAFilterToItsView(page) {
  await page.open('small.html', {address: '#file=db/row.h'});
  await page.click('#filter-q');
  await page.press(...'main');
  await page.click('#subject-layers a');
  assert.equal(await page.evaluate('location.hash'), '#layer=db');
  await page.open('small.html', {address: '#cost'});
  await page.click('#filter-q');
  await page.press(...'form');
  await page.click('.toggle');
  await page.evaluate('document.querySelector(".tile.depth-0").focus()');
  await page.press('Enter');
  assert.equal(await page.evaluate('location.hash'), '#cost&within=db&q=form&expand=util/format.h');
}

async function thinsACrowdedDiagram(page) {
  await page.open('crowded.html');
  assert.match((await page.texts('#figures'))[0], /^known finding1files302/);
  assert.equal((await page.texts('.arrows .arrow.plain')).length, 29);
  assert.equal((await page.texts('.arrows .arrow.upward')).length, 7);
  assert.match((await page.texts('figcaption'))[0], /18 more arrows, 18 of them upward\.$/);
  assert.equal((await page.texts('#matrix tbody th')).length, 31);
  const part = (number) => `library/components/part${number}/test`;
  await expect(page, `[id="box:${part(7)}"] text`, ['…/part7/test', 'library/components · 10 files']);
  for (const [parts, chips] of [[6, 7], [7, 1]]) {
    await page.evaluate(`go('#${Array.from({length: parts}, (_, at) => `open=${part(at)}`).join('&')}')`);
    assert.equal((await page.texts('#opened a')).length, chips);
  }
}

/** The text of those elements that do not show all of it. */
function clipped(page, selector) {
  return page.evaluate(`[...document.querySelectorAll('${selector}')]
      .filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.textContent)`);
}

async function neverClipsANumber(page) {
  await page.open('since.html');
  await page.evaluate('currentStructure().groups[0].cells.forEach((cell) => (cell.added = 1234)); ' +
      'showArchitecture(byId("view"))');
  assert.ok((await page.texts('td small')).includes('+1234 −1'));
  assert.deepEqual(await clipped(page, 'td'), []);
  await page.open('symbols.html', {address: '#cost'});
  assert.ok((await page.texts('.tile span')).length > 0);
  for (const width of [140, 170, 200, 400]) {
    await page.open('symbols.html', {address: '#cost', width});
    assert.deepEqual(await clipped(page, '.tile span'), []);
  }
}

async function opensCosts(page) {
  await page.open('small.html', {address: '#cost&sort=name&q=util/'});
  await expect(page, '.cost .name', ['util/format.h', 'util/text.h']);
  await page.click('.toggle');
  await page.reload();
  await expect(page, '.below .cost .name code', ['db/row.h']);
  await expect(page, '.below .amount', ['1', '1.0 kB']);
  await page.click('#sort a:nth-child(2)');
  await expect(page, '.results > div > ol > li > .cost .name', ['util/text.h', 'util/format.h']);
  assert.ok(await page.evaluate('bytesOfBranch(byteTree()) === project.data.costs.bytes'));
  await page.click('.tile.depth-1');
  await expect(page, 'main h2', ['db/row.h']);
  await page.click('nav a:last-child');
  await expect(page, '#disagreements .rule', ['doxygen-missed']);
}

/** 70 folders, of which only the first two form a cycle. */
async function neverJoinsFolders(page) {
  await page.open('wide.html', {width: 400, height: 700});
  await expect(page, '#focus strong', ['src']);
  assert.equal((await page.texts('#diagram .box')).length, 70);
  await expect(page, '.arrows .upward title', ['src/m1 → src/m0: 1 include']);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 400);
  await page.click('#matrix td');
  await page.press('End');
  assert.equal((await page.texts('#matrix thead th')).pop(), 'src/m69');
  assert.equal((await page.texts('#matrix tbody th'))[0], 'src/m0');
  await page.click('[id="box:src/m1"] rect');
  await expect(page, '#line-list li:first-child', ['src/m1/a.h:3 includes src/m0/b.hagainst the order']);
  await page.click('dialog button');
  await expect(page, '#opened a', ['src/m1 ×']);
  await page.click('[id="box:src/m0"] .open circle');
  await expect(page, '.arrows .upward', []);
}

async function marksWhatABranchChanges(page) {
  await page.open('since.html');
  await expect(page, '#since', ['Since HEAD: 1 include added 2 includes removed 1 new finding, 1 fixed.']);
  await expect(page, '.arrows .removed title',
      ['ui → util: 2 includes, 1 removed', 'util → db: 0 includes, 1 removed']);
  await expect(page, '.finding:first-child .pill', ['error', 'new']);
  await expect(page, 'td.removed.partly', ['2−1']);
  await expect(page, 'td.removed:not(.partly)', ['0−1']);
  await page.click('#since a');
  await expect(page, '#new-findings a.pill', ['error']);
  await expect(page, '#fixed-findings .pill', ['fixed']);
  await expect(page, '#added-lines .amount', ['1.0 kB']);
  await expect(page, '#added-lines code', ['ui/hidden.cpp:1', 'db/row.h']);
  await expect(page, '#removed-lines code', ['ui/list.cpp:1', 'util/format.h', 'util/format.h:2', 'db/row.h']);
  await page.click('#filter-q');
  await page.press(...'list');
  await expect(page, '.results h3', ['Added lines (0)', 'Removed lines, as numbered in the base (1)']);
  await page.click('#removed-lines a:nth-of-type(2)');
  await expect(page, 'main .heading .pill', ['only in the base']);
}

async function mapsTheProjectAlone(page) {
  await page.open('outside.html', {address: '#cost'});
  await expect(page, '.tile.depth-0 b', ['(outside)', 'a.cpp']);
  await page.click('#switch-own');
  await page.reload();
  await expect(page, '.tile b', ['a.cpp']);
}

async function showsWhatSymbolsTell(page) {
  await page.open('symbols.html', {address: '#rule=ui-not-db&q=main'});
  await expect(page, '.advice .pill', ['forward-declare']);
  await expect(page, '.advice li', ['ui/main.cpp:5 uses \'Row\'']);
  await page.open('symbols.html', {address: '#cost&list=includes&q=format.h'});
  await expect(page, '.cost:has(.good) code', ['ui/list.cpp:1', 'util/format.h']);
  await page.open('broken.html');
  await page.click('#unparsed summary');
  await expect(page, '#unparsed p:last-child', ['not parsed: a.cpp (a.cpp:2: expected expression)']);
}

Browser.run(async (page) => {
  for (const test of [showsTheProjectAsText, worksFromTheKeyboard, keepsItsStateInTheAddress,
    leadsFromALineToItsFinding, opensEachListAtItsTop, opensCosts, neverJoinsFolders, marksWhatABranchChanges,
    showsWhatSymbolsTell, comesBackToWhereItWas, keepsAFilterToItsView, thinsACrowdedDiagram, neverClipsANumber,
    mapsTheProjectAlone]) {
    await test(page);
  }
  assert.deepEqual(page.incidents, []);
  console.log('The page works.');
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
