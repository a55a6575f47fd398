import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import {
  button,
  downloaded,
  eventually,
  file,
  isAccessible,
  pick,
  search,
  shows,
  STAFF,
  status,
  submit,
  useConsole,
} from './support/console.js';

const laneway = useConsole({ options: ['--demo'] });
const call = (...given) => laneway.server.call(...given);
const start = (code, given = {}) => call('POST', `/exchanges/integration/${code}`, given);
const field = (page, name) => page.getByRole('dialog').getByRole('textbox', { name });
const choose = (page, name) => page.getByRole('radiogroup').getByText(name).click();
const attach = (page, name, content) =>
  page.getByRole('dialog').locator('input[type=file]').setInputFiles(file(name, content));

function reaches(id, wanted) {
  return eventually(async () => {
    const exchange = await call('GET', `/exchanges/${id}`);
    assert.equal(exchange.status, wanted);
    return exchange;
  });
}

async function notify(token, correlationId) {
  const response = await fetch(`${laneway.server.url}/notifications`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ correlationId, status: 'Success' }),
  });
  return response.status;
}

test('an exchange is started, resumed with a payload that fails, and recovered', async () => {
  const page = await laneway.open({ as: STAFF.supervisor, route: '/exchanges' });
  await shows(status(page, 'Listener'), /^Listening\s+http.*\/notifications$/);
  await isAccessible(page.getByRole('grid'));
  await page.keyboard.press('n');
  await pick(page.getByRole('dialog'), 'Integration', 'Settle a health claim');
  await pick(page, 'partner answers', 'never');
  await submit(page);
  await shows(status(page, 'Waiting for'), 'Waiting for a notification from Insurer.');

  const payload = '<img src=x onerror="alert(1)">';
  await page.keyboard.press('r');
  await choose(page, 'Custom payload');
  await attach(page, 'answer.xml', payload);
  await page.keyboard.press('Control+Enter');
  await page.getByText('Give a reason.').waitFor();
  await field(page, 'Reason').fill('It came by email');
  await isAccessible(page.getByRole('dialog'));
  await submit(page);
  await shows(status(page, 'Status'), 'Failed');

  await page.getByRole('tab', { name: 'Steps' }).click();
  await page.getByText(/^Notification from/).click();
  await page.getByText(payload, { exact: true }).waitFor();
  assert.equal(await downloaded(page, button(page, 'Download')), payload);
  await isAccessible(page.getByRole('list', { name: 'Steps' }));

  await button(page, 'Recover').click();
  await choose(page, 'Ask the other system again');
  await submit(page);
  await shows(status(page, 'Status'), 'Completed');
  await page.getByRole('tab', { name: 'Files' }).click();
  assert.match(await downloaded(page, button(page, 'Download statement.txt')), /Paid: 192\.00/);
});

test('a resume ends only the wait that was on screen', async () => {
  const wait = (code) => ({ code, subtype: 'PROCESS', indicatorExpectNotification: true });
  await call('POST', '/integrations', { code: 'two-waits', steps: [wait('first'), wait('second')] });
  const started = [await start('two-waits'), await start('two-waits')];
  const [moved, other] = await Promise.all(started.map(({ id }) => reaches(id, 'W')));
  const moveOn = async ({ id, correlationId }) => {
    assert.equal(await notify(laneway.server.token, correlationId), 200);
    await reaches(id, 'W');
  };

  const page = await laneway.open({ route: '/exchanges', colorScheme: 'dark' });
  await button(page, 'Filter: Every integration').click();
  await page.getByRole('menuitemradio', { name: 'two-waits' }).click();
  await shows(status(page, 'Count'), '2 exchanges');
  await page.getByRole('grid').press('Space');
  await page.getByRole('row', { name: other.number }).locator('label').click();
  await button(page, 'Resume 2 selected').click();
  await button(page, 'Add a field').click();
  await field(page, 'Name').fill('payable');
  await field(page, 'Value').fill('12.5');
  await field(page, 'Reason').fill('Confirmed by telephone');
  await moveOn(moved);
  await submit(page);
  const outcome = page.getByRole('region', { name: 'Outcome of the resume' });
  await shows(outcome, new RegExp(`^1 of 2 exchanges resumed[^]*${moved.number} has moved on`));
  const { steps } = await reaches(other.id, 'W');
  assert.equal(steps.find(({ output }) => output?.fields)?.output.fields.payable, 12.5);

  const third = await reaches((await start('two-waits')).id, 'W');
  await search(page, third.correlationId, '1 exchange');
  await page.getByRole('link', { name: third.number }).click();
  await button(page, 'Resume').click();
  await field(page, 'Reason').fill('Confirmed by telephone');
  await moveOn(third);
  await page.keyboard.press('Control+Enter');
  await shows(page.getByRole('dialog').getByRole('alert'), /has moved on to another wait/);
});

test('a stand-in leads to its exchange, whose resume moves the journey', async () => {
  const [{ applicationId }] = await call('GET', '/exchanges?status=W&integration=police-clearance');
  const page = await laneway.open({ route: `/applications/${applicationId}` });
  await page.getByRole('link', { name: 'Its exchange' }).click();
  await button(page, 'Resume').click();
  await field(page, 'Reason').fill('The certificate came by post');
  await page.keyboard.press('Control+Enter');
  await page.getByText('Choose a state.').waitFor();
  await pick(page, 'new state', 'Police clearance approved');
  await submit(page);
  await shows(status(page, 'Status'), 'Completed');
  await page.getByRole('link', { name: /^APP-/ }).click();
  await shows(status(page, 'State'), /approved/i);
});

test('Attention’s exchanges are dismissed or recovered in bulk, and an unmatched notification dismissed', async () => {
  const page = await laneway.open({ route: '/attention' });
  await choose(page, 'Exchanges');
  const rows = page.getByRole('list', { name: 'Exchanges' }).getByRole('listitem');
  await isAccessible(rows);
  const number = await rows.first().getByRole('link').innerText();
  await button(rows.first(), 'Dismiss').click();
  await field(page, 'Reason').fill('Settled on paper');
  await submit(page);
  await page.getByRole('link', { name: number }).waitFor({ state: 'detached' });

  await choose(page, 'Unmatched notifications');
  await button(page, 'Dismiss').click();
  await submit(page);
  await page.getByRole('heading', { name: 'Every notification found its exchange' }).waitFor();

  const { length } = await call('GET', '/exchanges?status=T');
  await page.keyboard.press('l');
  await choose(page, 'Timed out');
  await page.keyboard.press('a');
  await button(page, `Recover ${length} selected`).click();
  await submit(page);
  await shows(
    page.getByRole('region', { name: 'Outcome of the recovery' }),
    new RegExp(`^${length} of ${length} exchanges restarted`),
  );
  assert.deepEqual(await call('GET', '/exchanges?status=T'), []);
});

test('a request that got no answer is sent again with the same correlation id', async (context) => {
  const ids = [];
  const partner = createServer((request, response) => {
    if (ids.push(request.headers.correlationid) === 1) request.socket.destroy();
    else response.end();
  }).listen(0, '127.0.0.1');
  context.after(() => partner.close());
  await once(partner, 'listening');
  await call('POST', '/integrations', {
    code: 'silent',
    destinations: { partner: { url: `http://127.0.0.1:${partner.address().port}` } },
    steps: [{ code: 'ask', subtype: 'PROCESS', destination: 'partner', indicatorExpectNotification: true }],
  });
  const { id } = await start('silent');
  const page = await laneway.open({ route: `/exchanges/${id}` });
  await button(page, 'Send again').click();
  await field(page, 'Reason').fill('They never got it');
  await submit(page);
  const { correlationId } = await reaches(id, 'W');
  await eventually(() => assert.deepEqual(ids, [correlationId, correlationId]));
});

test('only the administrator imports an integration, which is then tried, disabled and exported', async () => {
  const page = await laneway.open({ as: STAFF.supervisor, route: '/gateway' });
  await shows(page.getByRole('note'), /^Only an administrator/);
  assert.equal(await button(page, 'Import a file').count(), 0);
  await isAccessible(page.getByRole('list', { name: 'Integrations' }));
  await button(page, 'Work as the administrator').click();

  const step = {
    code: 'answer',
    subtype: 'PROCESS',
    indicatorExpectNotification: true,
    extractor: "return { status: 'Success', workId: body };",
  };
  const source = { code: 'echo', description: 'Echo <b>', steps: [step] };
  await button(page, 'Import a file').click();
  await attach(
    page,
    'echo.json',
    JSON.stringify({ ...source, steps: [{ ...step, destination: 'nowhere' }] }),
  );
  await button(page, 'Import').click();
  await shows(page.getByRole('dialog').getByRole('alert'), /^steps\[0\]\.destination: /);
  await attach(page, 'echo.json', `\ufeff${JSON.stringify(source)}`);
  await submit(page);
  await shows(page.getByRole('heading', { level: 1 }), 'Echo <b>');

  await button(page, 'Try its extractor').click();
  await field(page, 'Payload').fill('W-42');
  await shows(page.getByRole('region', { name: 'Result' }), /"workId": "W-42"/);
  await field(page, 'Extractor').fill("throw new Error('No good');");
  await shows(page.getByRole('region', { name: 'Result' }), /No good/);
  await isAccessible(page.getByRole('dialog'));
  await page.keyboard.press('Escape');

  await button(page, 'Disable').click();
  await submit(page);
  await shows(status(page, 'Status'), 'Disabled');
  assert.deepEqual(JSON.parse(await downloaded(page, button(page, 'Export'))), { ...source, enabled: false });
});

test('a sender’s secret works until it is renewed or revoked', async () => {
  const page = await laneway.open({ route: '/gateway/senders' });
  const takeSecret = async () => {
    await page.keyboard.press('Control+Enter');
    const secret = await page.getByText(/^lws_/).innerText();
    await button(page, 'Done').click();
    return secret;
  };
  await button(page, 'New sender').click();
  await field(page, 'Name').fill('sample-bank');
  await page.getByRole('dialog').getByText('Wait for a partner').click();
  await isAccessible(page.getByRole('dialog'));
  const first = await takeSecret();
  const sender = page.getByRole('listitem').filter({ hasText: 'sample-bank' });
  await shows(sender, /Send notifications\s+Only for await-partner/);

  await button(sender, 'Renew').click();
  const second = await takeSecret();
  const { correlationId } = await reaches((await start('await-partner')).id, 'W');
  assert.equal(await notify(first, correlationId), 401);
  assert.equal(await notify(second, correlationId), 200);

  await button(sender, 'Revoke').click();
  await submit(page);
  await shows(sender, /Revoked/);
  assert.equal(await notify(second, correlationId), 401);
});

test('a service officer has their applications, and is offered no exchanges', async () => {
  const { demoPeople } = await call('GET', '/api/session');
  const page = await laneway.open({ as: demoPeople.find(({ role }) => role === 'officer').id });
  await page.getByRole('grid', { name: 'Applications' }).waitFor();
  assert.equal(await page.getByRole('link', { name: /Exchanges|Gateway/ }).count(), 0);

  await page.getByRole('button', { name: 'Switch role' }).click();
  await page.getByRole('menuitemradio', { name: 'Local user' }).click();
  await shows(status(page, 'Count'), /request|file/);
  await page.getByRole('link', { name: 'Exchanges' }).waitFor();
});
