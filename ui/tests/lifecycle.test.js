import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { button, eventually, hasFocus, selectedRow, shows, status, useConsole } from './support/console.js';

const laneway = useConsole();

/** Works the page with keys alone. */
function keysOf(page) {
  const { keyboard } = page;
  const dialog = page.locator('.modal');
  const keys = {
    async tabTo(locator) {
      for (let presses = 0; presses < 40; presses++) {
        if (await locator.evaluate((element) => element === document.activeElement)) return;
        await keyboard.press('Tab');
      }
      assert.fail(`Tab never reached ${locator}`);
    },
    async fill(label, text) {
      await keys.tabTo(dialog.getByRole('textbox', { name: label }));
      await keyboard.type(text);
    },
    async choose(label, text) {
      const select = dialog.getByRole('button', { name: label });
      await keys.tabTo(select);
      await keyboard.type(text);
      await shows(select, new RegExp(`^${text}`));
    },
    async start(key, title) {
      await keyboard.press(key);
      await page.getByRole('dialog', { name: title }).waitFor();
    },
    async submit(state) {
      await keyboard.press('Control+Enter');
      await dialog.waitFor({ state: 'detached' });
      await shows(status(page, 'State'), state);
    },
    async moveTo(state) {
      await keyboard.press('s');
      await page.getByRole('menu').waitFor();
      await keyboard.type(state);
      await hasFocus(page.getByRole('menuitem', { name: state }));
      await keys.start('Enter', `Move to ${state}`);
    },
  };
  return keys;
}

test('a request goes from new, through two ministries, to closed and reopened by keyboard alone', async () => {
  const page = await laneway.open();
  const keys = keysOf(page);
  const title = page.getByRole('heading', { level: 1 });
  await page.getByRole('heading', { name: 'No open requests' }).waitFor();

  await keys.start('n', 'New request');
  await keys.fill('Last name', 'Keyworth');
  await keys.choose('Category', 'Media');
  await keys.fill('Description', 'Briefing notes on ferry fares');
  await keys.tabTo(page.getByRole('spinbutton', { name: /year.*Records from/ }));
  await page.keyboard.type('20250314');
  await keys.submit('Intake in Progress');
  await shows(page.getByRole('complementary'), /Briefing notes on ferry fares[^]*MAR 14 2025[^]*Keyworth/);

  await keys.start('o', 'Open to ministries');
  for (const ministry of ['Finance', 'Forests']) {
    await page.keyboard.type(ministry);
    await page.locator('[role=option][data-focused]', { hasText: ministry }).waitFor();
    await page.keyboard.press('Enter');
    await page.getByText(new RegExp(`Selected:.*${ministry}`)).waitFor();
  }
  await keys.submit('Open');
  await shows(title, /^FIN-\d{4}-000001$/);

  await keys.start('p', 'Move to Call For Records');
  await keys.submit('Call For Records');
  for (const state of ['Records Review', 'Ministry Sign Off']) {
    await keys.moveTo(state);
    await keys.submit(state);
  }
  await keys.moveTo('Response');
  await page.keyboard.press('Control+Enter');
  await page.getByText('This is required.').nth(1).waitFor();
  await keys.fill(/name/i, 'Dana Deputy');
  await keys.fill(/title/i, 'Deputy Minister');
  await keys.submit('Response');

  await keys.start('x', 'Close');
  await keys.choose('Reason', 'Full');
  await keys.submit('Closed');
  await page.keyboard.press('f');
  await shows(title, /^FOR-/);
  await keys.start('x', 'Close');
  await keys.choose('Reason', 'Transferred');
  await keys.submit('Closed');

  await keys.start('o', 'Reopen');
  await keys.submit('Open');
  await page.keyboard.press('m');
  await hasFocus(page.getByRole('textbox', { name: 'Note' }));
  await page.keyboard.type('Closed by mistake');
  await page.keyboard.press('Control+Enter');
  await shows(page.getByRole('list', { name: /Notes/ }), /Closed by mistake/);

  await page.keyboard.press('Escape');
  await page.keyboard.press('q');
  await shows(status(page, 'Count'), '1 file');
  await shows(selectedRow(page), /FOR-[^]*Keyworth[^]*Open/);
  await hasFocus(page.getByRole('grid'));
  await page.keyboard.press('Enter');
  await shows(title, /^FOR-/);
});

test('an empty request form flags every missing field at once', async () => {
  const page = await laneway.open();
  await button(page, 'New request').click();
  await button(page, 'Create request').click();
  await hasFocus(page.getByRole('textbox', { name: 'Last name' }));
  assert.deepEqual(await page.locator('.field-error').allInnerTexts(), [
    "Enter the applicant's last name or organization.",
    "Choose the applicant's category.",
    'Describe the records that are asked for.',
  ]);
});

test('a refusal is shown at its field, and nothing typed is lost', async () => {
  const page = await laneway.open();
  await button(page, 'New request').click();
  const description = page.getByRole('textbox', { name: 'Description' });
  await page.getByRole('textbox', { name: 'Last name' }).fill('Careful');
  await page.getByRole('dialog').getByRole('button', { name: 'Category' }).click();
  await page.getByRole('option', { name: 'Media' }).click();
  await button(page, 'Create request').click();
  await hasFocus(description);
  assert.equal(await description.getAttribute('aria-invalid'), 'true');

  await page.getByRole('spinbutton', { name: /year.*Records to/ }).pressSequentially('2025');
  await button(page, 'Create request').click();
  await page.getByText('Finish this date, or clear it.').waitFor();

  await page.keyboard.press('Escape');
  await button(page, 'Keep editing').click();
  assert.equal(await page.getByRole('textbox', { name: 'Last name' }).inputValue(), 'Careful');
});

test('an edit never overwrites one that was saved meanwhile', async () => {
  const request = await laneway.server.create();
  const page = await laneway.open({ route: `/requests/${request.id}` });
  await button(page, 'Edit').click();
  await page.getByRole('textbox', { name: 'Description' }).fill('Mine');
  await laneway.server.call('PUT', `/api/requests/${request.id}`, {
    version: request.version,
    form: { ...request.form, description: 'Theirs' },
  });
  await shows(page.locator('.case-details'), /Theirs/);
  await button(page, 'Save changes').click();
  await page.getByRole('dialog').getByRole('alert').waitFor();
  assert.equal((await laneway.server.request(request.id)).form.description, 'Theirs');
});

test('an extension moves the due date, which explains itself', async () => {
  const created = await laneway.server.create({ receivedAt: '2026-06-01T09:00' });
  const request = await laneway.server.act(created, 'Open to ministries', { ministries: ['HTH'] });
  const page = await laneway.open({ route: `/requests/${request.id}` });
  const due = page.getByRole('button', { name: /Legislated due date/ });
  await shows(due, /JUL 14 2026/);

  await button(page, 'Extend').click();
  await page.getByRole('button', { name: 'Reason' }).click();
  await page.getByRole('option').first().click();
  await page.getByRole('textbox', { name: 'Business days' }).fill('30');
  await button(page.getByRole('dialog'), 'Extend').click();
  await shows(due, /AUG 26 2026/);
  await due.click();
  await shows(page.getByRole('dialog', { name: /how it was counted/ }), /JUL 14 2026[^]*AUG 26 2026/);
});

test('an attachment comes back byte for byte, and can be removed', async () => {
  const request = await laneway.server.create();
  const page = await laneway.open({ route: `/requests/${request.id}` });
  const file = {
    name: 'lettre à Zoë & co #1.bin',
    mimeType: 'application/octet-stream',
    buffer: Buffer.from([0, 255, 13, 10, 200]),
  };
  await page.getByRole('tab', { name: 'Attachments' }).click();
  await page.locator('input[type=file]').setInputFiles(file);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, `Download ${file.name}`).click(),
  ]);
  assert.deepEqual(await readFile(await download.path()), file.buffer);

  await button(page, `Remove ${file.name}`).click();
  await button(page, 'Remove attachment').click();
  await page.getByText('Nothing is attached yet.').waitFor();
});

test('steps that took a moment each can be read in the swimlane', async () => {
  let request = await laneway.server.act(await laneway.server.create(), 'Open to ministries', {
    ministries: ['HTH'],
  });
  const states = ['Call For Records', 'Records Review', 'Consult'];
  for (const state of states) request = await laneway.server.act(request, state);
  const page = await laneway.open({ route: `/requests/${request.id}` });
  // A narrow bar has its state on two lines.
  const labels = () =>
    page
      .locator('.lane-bar')
      .evaluateAll((bars) =>
        bars.map((bar) =>
          [...bar.querySelectorAll('.lane-bar-state')].map((line) => line.textContent).join(' '),
        ),
      );
  await eventually(async () => assert.deepEqual(await labels(), ['Intake in Progress', 'Open', ...states]));

  await page.getByRole('button', { name: /^Consult:/ }).focus();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('dialog'), /foi-iao-complete[^]*Consult/);
});

test('what people type stays text on every screen', async () => {
  const hostile = '<img src=x onerror=alert(1)><script>alert(2)</script>"\'&amp;';
  const created = await laneway.server.create({ description: hostile, applicant: { lastName: hostile } });
  const request = await laneway.server.act(created, 'Open to ministries', {
    ministries: ['HTH'],
    person: hostile,
    note: hostile,
  });
  await laneway.server.call('POST', `/api/requests/${request.id}/notes`, { text: hostile });
  const page = await laneway.open();
  const isLiteralIn = async (scope) => {
    await scope.getByText(hostile).first().waitFor({ state: 'attached' });
    assert.equal(await page.locator('main img, main script').count(), 0);
  };

  await page.getByRole('searchbox', { name: 'Search' }).fill(hostile);
  await shows(status(page, 'Count'), '1 file');
  await isLiteralIn(page.getByRole('grid'));
  await page.getByRole('link', { name: request.files[0].number }).click();
  await isLiteralIn(page.getByRole('complementary'));
  for (const name of ['Swimlane', 'History', 'Notes']) {
    await page.getByRole('tab', { name }).click();
    await isLiteralIn(page.getByRole('tabpanel', { name }));
  }
});
