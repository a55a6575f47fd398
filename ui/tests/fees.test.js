import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import {
  button,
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

const ESTIMATE = { locatingHours: 5, producingHours: 4, preparingHours: 1, paperPages: 250 };

/** A request of the Health ministry's, held by its analyst, whose records have been called for. */
async function calledFor(lastName) {
  const { server } = laneway;
  const created = await server.create({ applicant: { lastName, email: 'applicant@example.org' } });
  const holder = { group: 'Community and Health Team', person: STAFF.analyst };
  return server.act(
    await server.act(created, 'Open to ministries', { ministries: ['HTH'], ...holder }),
    'Call For Records',
  );
}

async function awaitingPayment(lastName) {
  const request = await laneway.server.act(await calledFor(lastName), 'Fee Estimate', ESTIMATE);
  await laneway.server.call('POST', `/api/files/${request.files[0].id}/fee/approve`, {});
  return laneway.server.act(request, 'On Hold');
}

async function submit(page) {
  await page.locator('.modal').waitFor();
  await page.keyboard.press('Control+Enter');
  await page.locator('.modal').waitFor({ state: 'detached' });
}

async function moveTo(page, state) {
  await button(page, 'Change state').click();
  await page.getByRole('menuitem', { name: state, exact: true }).click();
}

test('a fee goes from the estimate, by way of the letter and the pay page, to the receipt', async () => {
  const request = await calledFor('Payswell');
  const route = `/requests/${request.id}`;
  const ministry = await laneway.open({ as: STAFF.health, route });
  await moveTo(ministry, 'Fee Estimate');
  const typed = {
    'Hours locating': '5',
    'Hours producing': '4',
    'Hours preparing': '1',
    'Paper pages': '250',
  };
  for (const [name, value] of Object.entries(typed))
    await ministry.getByRole('textbox', { name }).fill(value);
  await submit(ministry);
  await shows(ministry.getByRole('group', { name: 'Fee', exact: true }), /In review/);
  await button(ministry, 'Show the fee').click();
  assert.equal(await ministry.getByRole('tab', { name: 'Letters' }).count(), 0);

  const page = await laneway.open({ as: STAFF.analyst, route });
  await button(page, 'Approve fee').waitFor();
  await page.keyboard.press('p');
  await submit(page);
  await page.getByRole('tab', { name: 'Fees' }).click();
  await shows(
    page.getByRole('table', { name: 'Fee form' }),
    /Locating[^]*5 hours\s+\$60\.00[^]*250 pages\s+\$25\.00/,
  );
  await shows(page.locator('.fee-totals'), /\$235\.00[^]*Deposit\s+\$117\.50/);
  await moveTo(page, 'On Hold');
  await submit(page);
  const paymentsOf = (scope) => scope.getByRole('list', { name: /Payments/ });
  await shows(paymentsOf(page), /\$235\.00[^]*Awaiting payment[^]*20 business days left/);
  await isAccessible(paymentsOf(page));
  await shows(paymentsOf(ministry), /Awaiting payment/);
  assert.equal(await paymentsOf(ministry).getByRole('link').count(), 0);

  await page.getByRole('tab', { name: 'Letters' }).click();
  const letters = page.getByRole('list', { name: /Letters/ });
  await shows(letters, /Fee estimate[^]*Not sent[^]*Dear Payswell/);
  await isAccessible(letters);
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(letters, 'Save to print').click(),
  ]);
  assert.match(await readFile(await saved.path(), 'utf8'), /^Fee estimate[^]*Total: \$235\.00/);
  await letters.getByRole('link').click();
  await page.getByText('This is a demonstration.').waitFor();
  await isAccessible(button(page, 'Pay $117.50'));
  await button(page, 'Pay $117.50').click();
  await button(page, 'Pay $117.50').waitFor({ state: 'detached' });
  await shows(status(page, 'Payment'), /paid|received/);
  await shows(status(ministry, 'State'), 'Call For Records');

  await page.getByRole('link', { name: 'Back to the console' }).click();
  await shows(page.getByRole('list', { name: 'Lanes' }), /Fees[^]*Email/);
  await page.getByRole('button', { name: /^Deposit paid/ }).waitFor();
  await page.getByRole('tab', { name: 'Letters' }).click();
  await shows(letters.getByRole('listitem').first(), /Receipt[^]*received \$117\.50/);

  await page.keyboard.press('b');
  const notifications = page.getByRole('list', { name: /Notifications/ });
  const news = notifications.getByRole('link', { name: new RegExp(`${request.files[0].number}.*117\\.50`) });
  await shows(news, /^Unread/);
  await isAccessible(news);
  await news.click();
  await shows(paymentsOf(page), /Deposit paid/);
  await page.keyboard.press('b');
  await shows(news, /^HTH/);
  await button(page, 'Mark all as read').click();
  await shows(status(page, 'Count'), '0 unread');
});

test('a payment is cancelled from the list, only with a reason, and can then not be paid', async () => {
  const request = await awaitingPayment('Thinksagain');
  const page = await laneway.open({ as: STAFF.supervisor, colorScheme: 'dark' });
  await hasFocus(page.getByRole('grid'));
  await page.keyboard.press('y');
  await page.getByRole('grid', { name: 'Payments' }).waitFor();
  await isAccessible(selectedRow(page));
  await search(page, 'Thinksagain', '1 payment');
  await page.keyboard.press('ArrowDown');
  await hasFocus(page.getByRole('grid'));
  await shows(selectedRow(page), /Awaiting payment[^]*\$235\.00[^]*20 days left/);
  const link = await selectedRow(page).getByRole('link', { name: 'Pay page' }).getAttribute('href');

  await page.keyboard.press('x');
  await button(page, 'Cancel payment').click();
  await page.getByText('This is required.').waitFor();
  await page.getByRole('textbox', { name: 'Reason' }).fill('The request was narrowed');
  await submit(page);
  await shows(status(page, 'Count'), '0 payments');
  await page.getByRole('radiogroup').getByText('Cancelled').click();
  await selectedRow(page).getByRole('link', { name: request.files[0].number }).click();
  await shows(page.getByRole('list', { name: /Payments/ }), /Cancelled[^]*The request was narrowed/);

  await page.goto(`${laneway.server.url}/${link}`);
  await shows(status(page, 'Payment'), /no longer valid/);
  assert.equal(await page.getByRole('button', { name: /^Pay/ }).count(), 0);
});

test('a template is previewed, refused with a mistake, used once saved, and restored', async () => {
  const page = await laneway.open({ as: STAFF.supervisor, route: '/templates' });
  const subject = page.getByRole('textbox', { name: 'Subject' });
  const preview = page.getByRole('region', { name: 'Preview' });
  await isAccessible(preview);
  const standard = await subject.inputValue();

  await subject.fill('About {{ nonsense }}');
  await shows(page.locator('.field-error'), /nonsense/);
  await button(page, 'Save').click();
  await shows(status(page, 'Messages').getByRole('alert'), /nonsense/);

  await subject.fill('<b>Your fee</b> for ');
  await button(page, 'file_number').click();
  await hasFocus(subject);
  await shows(preview, /<b>Your fee<\/b> for [A-Z]{3}-/);
  await page.keyboard.press('Control+Enter');
  await shows(page.getByRole('tab', { selected: true }), /Your office’s wording/);
  const request = await awaitingPayment('Reader');
  const [letter] = await laneway.server.call('GET', `/api/requests/${request.id}/letters`);
  assert.equal(letter.subject, `<b>Your fee</b> for ${request.files[0].number}`);

  await button(page, 'Restore standard').click();
  await submit(page);
  assert.equal(await subject.inputValue(), standard);
});

test('an analyst is offered neither Attention nor the templates', async () => {
  const page = await laneway.open({ as: STAFF.analyst, route: '/attention' });
  await page.getByRole('heading', { name: 'You do not have access' }).waitFor();
  assert.doesNotMatch(await page.getByRole('navigation').innerText(), /Attention|Templates/);
});
