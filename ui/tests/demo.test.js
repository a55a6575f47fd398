import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  button,
  eventually,
  hasFocus,
  isAccessible,
  search,
  selectedRow,
  shows,
  STAFF,
  status,
  useConsole,
} from './support/console.js';

const laneway = useConsole({ options: ['--demo'] });

const queue = (query) => laneway.server.call('GET', `/api/queue?limit=500&${query}`);
const numbersOn = (page) => page.getByRole('grid').getByRole('link').allInnerTexts();

async function startsWith(page, { rows }) {
  const expected = rows.slice(0, 10).map((row) => row.number);
  await eventually(async () => assert.deepEqual((await numbersOn(page)).slice(0, 10), expected));
}

test('the queue sorts, filters and searches, and remembers its order', async () => {
  const page = await laneway.open();
  await button(page, 'Days Left').click();
  await startsWith(page, await queue('sort=daysLeft'));
  await button(page, 'Days Left').click();
  await page.reload();
  await startsWith(page, await queue('sort=daysLeft&direction=desc'));

  await button(page, 'Filter').click();
  await page.getByRole('menuitem', { name: 'Timeliness' }).click();
  await page.getByRole('menuitemradio', { name: 'Overdue' }).click();
  const overdue = await queue('timeliness=overdue');
  await shows(status(page, 'Count'), `${overdue.total} files`);

  await search(page, 'xyzzy', '0 files');
  await page.getByRole('heading', { name: 'No requests match' }).waitFor();
  await button(page, 'Clear filters').click();
  await shows(status(page, 'Count'), `${(await queue('')).total} files`);
});

test('a long queue is fetched and drawn in parts, and keeps its place', async () => {
  const { rows } = await queue('');
  const page = await laneway.open();
  const grid = page.getByRole('grid');
  await hasFocus(grid);
  assert.ok(rows.length > 100, 'the demo should fill more than one page');
  await page.keyboard.press('End');
  const last = new RegExp(rows.at(-1).number);
  await shows(selectedRow(page), last);
  assert.ok((await page.getByRole('row').count()) < 45);

  const scrollTop = () => grid.evaluate((element) => element.scrollTop);
  const before = await scrollTop();
  await laneway.server.act(await laneway.server.create(), 'Release');
  await shows(status(page, 'Count'), `${rows.length + 1} files`);
  await page
    .locator(`[aria-selected=true][aria-rowindex="${rows.length + 2}"]`)
    .waitFor({ state: 'attached' });
  await shows(selectedRow(page), last);
  await hasFocus(grid);
  assert.equal(await scrollTop(), before);

  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Back to Queue' }).click();
  await shows(selectedRow(page), last);
  assert.equal(await scrollTop(), before);
});

test('whoever loses a race to claim is told who won', async () => {
  const request = await laneway.server.act(
    await laneway.server.create({ applicant: { lastName: 'Racewell' } }),
    'Release',
  );
  const pages = [await laneway.open({ as: STAFF.intake }), await laneway.open({ as: STAFF.otherIntake })];
  for (const page of pages) {
    await page.getByText('All requests').click();
    await search(page, 'Racewell', '1 file');
    await page.keyboard.press('ArrowDown');
    await hasFocus(page.getByRole('grid'));
    await shows(selectedRow(page), /Racewell/);
  }
  const [winner, loser] = pages;

  // The loser presses first, but that claim is slower on its way.
  let slowClaim;
  await loser.route('**/claim', (route) => (slowClaim = route));
  await loser.keyboard.press('c');
  await eventually(() => assert.ok(slowClaim, 'the claim was never sent'));
  await winner.keyboard.press('c');
  await shows(selectedRow(winner), /Sample, Ivy/);
  await slowClaim.continue();

  await shows(loser.getByRole('alert'), /Ivy/);
  await shows(selectedRow(loser), /Sample, Ivy/);
  assert.equal((await laneway.server.request(request.id)).files[0].iaoAssignee.personId, STAFF.intake);
});

test('part of a name is enough to reassign, and a watched request is listed', async () => {
  const request = await laneway.server.create({ applicant: { lastName: 'Handover' } });
  const page = await laneway.open({ as: STAFF.intake, route: `/requests/${request.id}` });
  await button(page, 'Reassign').click();
  const person = page.getByRole('combobox', { name: 'Person' });
  await person.fill('theo');
  await person.press('Enter');
  assert.equal(await person.inputValue(), 'Standin, Theo');
  await person.press('Control+Enter');
  await shows(page.getByRole('group', { name: 'IAO assignee' }), /Standin, Theo/);
  assert.equal((await laneway.server.request(request.id)).files[0].iaoAssignee.personId, STAFF.otherIntake);

  await button(page, 'Watch').click();
  await button(page, 'Stop watching').waitFor();
  await page.getByRole('link', { name: 'Back to Queue' }).click();
  await page.getByRole('radiogroup').getByText('Watching').click();
  await search(page, 'Handover', '1 file');
});

test('a ministry sees its own file, and neither the applicant nor another ministry', async () => {
  const created = await laneway.server.create({ applicant: { lastName: 'Secretson' } });
  const request = await laneway.server.act(created, 'Open to ministries', { ministries: ['HTH', 'FIN'] });
  for (const index of [0, 1]) await laneway.server.act(request, 'Call For Records', {}, index);
  await laneway.server.call('POST', `/api/requests/${request.id}/notes`, { text: 'Between analysts' });
  const page = await laneway.open({ route: `/requests/${request.id}` });
  await page.getByText('Secretson').waitFor();

  await page.getByRole('button', { name: 'Switch role' }).click();
  await page.getByRole('menuitemradio', { name: 'Mockett, Hana' }).click();
  await page.getByText('identity is withheld').waitFor();
  const loaded = { Swimlane: '.lane-bar', History: '.history', Notes: '.records' };
  for (const [name, content] of Object.entries(loaded)) {
    await page.getByRole('tab', { name }).click();
    await page.locator(content).first().waitFor();
    assert.doesNotMatch(await page.locator('main').textContent(), /Secretson|FIN-|Between analysts/, name);
  }

  await page.getByRole('link', { name: 'Back to Queue' }).click();
  await page.getByRole('columnheader', { name: 'LDD' }).waitFor();
  assert.equal(await page.getByRole('columnheader', { name: /Applicant/ }).count(), 0);
  assert.deepEqual(
    new Set((await numbersOn(page)).map((number) => number.match(/[A-Z]{3}/)[0])),
    new Set(['HTH']),
  );
  await search(page, 'Secretson', '0 files');
});

test('no category or assignee is cut short in any set of columns', async () => {
  const page = await laneway.open();
  for (const layout of ['Intake', 'Processing', 'Flex', 'Ministry']) {
    await page.getByRole('button', { name: /^Columns/ }).click();
    await page.getByRole('menuitemradio', { name: layout }).click();
    await button(page, `Columns: ${layout}`).waitFor();
    await page.locator('.grid[aria-busy=false]').waitFor();
    const cutShort = await page
      .locator('.grid, .grid-row .truncate')
      .evaluateAll((cells) =>
        cells
          .filter(
            (cell) =>
              cell.scrollWidth > cell.clientWidth ||
              (!cell.role && cell.scrollHeight > cell.clientHeight + 2),
          )
          .map((cell) => cell.textContent),
      );
    assert.deepEqual(cutShort, [], layout);
  }
});

test('the palette finds requests and runs commands', async () => {
  const [row] = (await queue('status=closed')).rows;
  const page = await laneway.open();
  const run = async (words, result) => {
    await page.keyboard.press('Control+k');
    await page.getByRole('searchbox', { name: 'Find a request or command' }).fill(words);
    await page.locator('[role=menuitem][data-focused]', { hasText: result }).waitFor();
    await page.keyboard.press('Enter');
  };
  await page.getByRole('grid').waitFor();
  await run(row.number, row.number);
  await shows(status(page, 'State'), 'Closed');
  await run('reop', 'Reopen');
  await page.getByRole('dialog', { name: 'Reopen' }).waitFor();
});

for (const colorScheme of ['light', 'dark']) {
  test(`the main screens meet WCAG AA in the ${colorScheme} theme`, async () => {
    const [row] = (await queue('states=Records Review')).rows;
    const page = await laneway.open({ colorScheme });
    await isAccessible(selectedRow(page));
    await page.goto(`${laneway.server.url}/#/requests/${row.requestId}`);
    await isAccessible(page.locator('.lane-bar'));
    await page.keyboard.press('e');
    await isAccessible(page.getByRole('dialog'));
  });
}

test('the clock moves Days Left, and reset asks first and starts again', async () => {
  const request = await laneway.server.create({ applicant: { lastName: 'Fleeting' } });
  const page = await laneway.open({ route: `/requests/${request.id}` });
  const daysLeft = page.getByRole('group', { name: 'Days Left' }).locator('strong');
  await daysLeft.waitFor();
  await page.getByRole('button', { name: 'Move clock' }).click();
  await page.getByRole('menuitem', { name: '5 business days' }).click();
  await shows(status(page, 'Messages'), /It is now/);
  const moved = (await laneway.server.request(request.id)).files[0].daysLeft;
  assert.ok(moved < request.files[0].daysLeft);
  await shows(daysLeft, String(moved));

  await button(page, 'Reset').click();
  await button(page, 'Reset demo').click();
  await page.getByRole('grid').waitFor({ timeout: 90_000 });
  await search(page, 'Fleeting', '0 files');
});
