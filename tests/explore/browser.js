// Drives headless Chromium over its DevTools pipe, with nothing but Node.js.
'use strict';
const {spawn} = require('child_process');
const {once} = require('events');
const fs = require('fs');
const os = require('os');
const path = require('path');
const {pathToFileURL} = require('url');

const KEY_CODES =
    {Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40};

class Browser {
  /** Gives `use` a browser with one page, and closes it afterwards. */
  static async run(use) {
    const browser = new Browser();
    try {
      const {targetId} = await browser.send('Target.createTarget', {url: 'about:blank'});
      const {sessionId} = await browser.send('Target.attachToTarget', {targetId, flatten: true});
      browser.sessionId = sessionId;
      for (const domain of ['Page', 'Runtime', 'Network', 'Log']) await browser.send(`${domain}.enable`);
      await browser.send('Emulation.setFocusEmulationEnabled', {enabled: true});
      await use(browser);
    } finally {
      await browser.close();
    }
  }

  constructor() {
    this.profile = fs.mkdtempSync(path.join(os.tmpdir(), 'layerlint-browser-'));
    this.process = spawn(process.env.CHROMIUM || 'chromium', [
      '--headless', '--remote-debugging-pipe', '--disable-gpu', '--disable-quic', '--no-first-run',
      '--disable-background-networking', '--disable-component-update', '--disable-sync',
      '--hide-scrollbars', `--user-data-dir=${this.profile}`,
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    ], {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    this.ended = once(this.process, 'exit');
    this.waiting = new Map();
    this.process.on('exit', () => this.waiting.forEach((take) => take({error: 'Chromium has ended'})));
    this.lastId = 0;
    /** Exceptions, console errors, alerts, and requests for anything but the page. */
    this.incidents = [];
    let unread = '';
    this.process.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach((message) => this.receive(JSON.parse(message)));
    });
  }

  receive(message) {
    const key = message.id || message.method;
    if (this.waiting.has(key)) this.waiting.get(key)(message);
    this.waiting.delete(key);
    if (['Runtime.exceptionThrown', 'Page.javascriptDialogOpening'].includes(key) ||
        (key === 'Log.entryAdded' && ['warning', 'error'].includes(message.params.entry.level)) ||
        (key === 'Network.requestWillBeSent' && message.params.type !== 'Document')) {
      this.incidents.push(JSON.stringify(message));
    }
    if (key === 'Page.javascriptDialogOpening') this.send('Page.handleJavaScriptDialog', {accept: false});
  }

  /** The answer to a request, or the next event of that name. */
  next(key) {
    return new Promise((resolve, reject) => this.waiting.set(
        key, ({error, result}) => (error ? reject(new Error(JSON.stringify(error))) : resolve(result))));
  }

  send(method, params = {}) {
    const id = ++this.lastId;
    this.process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.sessionId})}\0`);
    return this.next(id);
  }

  /** Loads the page anew, at an address such as `#cost`. */
  async open(file, {address = '', width = 1440, height = 900, theme = 'light'} = {}) {
    await this.load('Page.navigate', {url: 'about:blank'});
    await this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
    await this.send('Emulation.setEmulatedMedia', {features: [{name: 'prefers-color-scheme', value: theme}]});
    await this.load('Page.navigate', {url: pathToFileURL(file).href + address});
  }

  load(method, params) {
    return Promise.all([this.next('Page.loadEventFired'), this.send(method, params)]);
  }

  reload() {
    return this.load('Page.reload');
  }

  /** -1 is Back, and 1 is Forward. */
  travel(steps) {
    return this.evaluate(
        `new Promise((done) => { addEventListener('popstate', () => done(), {once: true}); history.go(${steps}); })`);
  }

  async evaluate(expression) {
    const {result, exceptionDetails} =
        await this.send('Runtime.evaluate', {expression, returnByValue: true, awaitPromise: true});
    if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
    return result.value;
  }

  /** The text of each element that the selector finds. */
  texts(selector) {
    return this.evaluate(`[...document.querySelectorAll(${JSON.stringify(selector)})].map(e => e.textContent)`);
  }

  async press(...keys) {
    for (const key of keys) {
      const text = key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
      const event = {key, windowsVirtualKeyCode: KEY_CODES[key]};
      await this.send('Input.dispatchKeyEvent', {type: 'keyDown', text, ...event});
      await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...event});
    }
  }

  async click(selector) {
    const {x, y} = await this.evaluate(`{
      const element = document.querySelector(${JSON.stringify(selector)});
      element.scrollIntoView({block: 'nearest'});
      const box = element.getBoundingClientRect();
      ({x: box.x + box.width / 2, y: box.y + box.height / 2});
    }`);
    for (const type of ['mousePressed', 'mouseReleased']) {
      await this.send('Input.dispatchMouseEvent', {type, x, y, button: 'left', clickCount: 1});
    }
  }

  async screenshot(file) {
    fs.writeFileSync(file, (await this.send('Page.captureScreenshot')).data, 'base64');
  }

  async close() {
    // A Chromium that is killed leaves children that go on writing to the profile.
    this.sessionId = undefined;
    const timer = setTimeout(() => this.process.kill(), 30000);
    if (this.process.exitCode === null) this.send('Browser.close').catch(() => {});
    await this.ended;
    clearTimeout(timer);
    await fs.promises.rm(this.profile, {recursive: true, force: true, maxRetries: 10});
  }
}

module.exports = {Browser};
