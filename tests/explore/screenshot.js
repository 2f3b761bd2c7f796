// Takes docs/images/report.png. Usage: node screenshot.js REPORT.html PICTURE.png [WIDTH HEIGHT]
'use strict';
const {Browser} = require('./browser');

const [report, picture, width = 1200, height = 840] = process.argv.slice(2);

Browser.run(async (page) => {
  await page.open(report, {width: Number(width), height: Number(height)});
  await page.screenshot(picture);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
