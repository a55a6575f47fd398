import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { after, afterEach, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { Server } from './server.js';

const PATIENCE_MS = 20_000;

export const STAFF = {
  supervisor: 'sdemoe@idir',
  analyst: 'aexemplar@idir',
  intake: 'isample@idir',
  otherIntake: 'tstandin@idir',
  health: 'hmockett@idir',
};

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error('Install Chromium, or set CHROMIUM to its path.');
  return found;
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Gives a test file a server and a browser of its own. Every test also fails if the page throws, breaks its content
 * security policy, opens a script dialog or asks any other host for anything.
 */
export function useConsole(serverSetUp) {
  const laneway = { open };
  let browser;
  let faults = [];

  before(async () => {
    browser = await launchBrowser();
    laneway.server = await Server.start(serverSetUp);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const seen = faults;
    faults = [];
    assert.deepEqual(seen, []);
  });
  after(() => Promise.all([browser?.close(), laneway.server?.remove()]));

  async function open({ as, route, token = laneway.server.token, ...options } = {}) {
    const { url } = laneway.server;
    // The zone is far from Vancouver's, so that any time worked out in the page would show.
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      timezoneId: 'Asia/Tokyo',
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(`A script dialog: ${dialog.message()}`));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => request.url().includes(url) || faults.push(`Asked for ${request.url()}`));
    if (as)
      await page.addInitScript(
        (demoRole) => (localStorage['laneway.preferences'] ??= JSON.stringify({ demoRole })),
        as,
      );

    await page.goto(token ? `${url}/#token=${token}` : url);
    await page.getByRole('heading', { level: 1 }).waitFor();
    if (route) await page.goto(`${url}/#${route}`);
    return page;
  }

  return laneway;
}

/** Repeats a check until it passes, since screens update by themselves a moment after a change. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}

export function shows(locator, expected) {
  const compare = typeof expected === 'string' ? assert.equal : assert.match;
  return eventually(async () => compare((await locator.innerText()).trim(), expected));
}

export function hasFocus(locator) {
  return eventually(async () =>
    assert.ok(
      await locator.evaluate((element) => element === document.activeElement),
      `${locator} has no focus`,
    ),
  );
}

/** Checks the whole page against WCAG AA, once `landmark` is on it. */
export async function isAccessible(landmark) {
  const page = landmark.page();
  await landmark.first().waitFor();
  await page.evaluate(axe.source);
  // React Aria's hidden announcer keeps what it said for a while after the button that it named has gone.
  const { violations } = await page.evaluate(() =>
    window.axe.run(
      { exclude: '[data-live-announcer]' },
      { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] },
    ),
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const status = (page, name) => page.getByRole('status', { name, exact: true });
export const selectedRow = (page) => page.getByRole('row', { selected: true });

/** Searches the queue and waits for the answer. */
export async function search(page, words, count) {
  await page.getByRole('searchbox', { name: 'Search' }).fill(words);
  await shows(status(page, 'Count'), count);
}

export const file = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

export async function pick(scope, label, option) {
  await scope.getByRole('button', { name: label }).click();
  await (scope.page?.() ?? scope).getByRole('option', { name: option }).click();
}

export async function submit(page) {
  await page.keyboard.press('Control+Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFile(await download.path(), 'utf8');
}
