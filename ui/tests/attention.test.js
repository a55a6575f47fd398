import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, eventually, hasFocus, isAccessible, shows, status, useConsole } from './support/console.js';
import { Outside } from './support/outside.js';

const rma = await Outside.start();
const laneway = useConsole({ environment: rma.environment });

const text = (value) => ({ type: 'String', value });
const post = (route, body) => laneway.server.call('POST', `/engine-rest/${route}`, body);
const railEntry = (page) => page.getByRole('navigation').getByRole('link', { name: /Attention/ });
const rowsOf = (page, name) => page.getByRole('list', { name }).getByRole('listitem');

/** Starts a request as RMA does. Its workflow at once calls RMA back. */
function submit(id) {
  const variables = { id: { type: 'Integer', value: id }, assignedGroup: text(null), assignedTo: text(null) };
  return post('process-definition/key/foi-request/start', { variables });
}

async function useUpRetries() {
  for (const { id } of await laneway.server.call('GET', '/api/attention/incidents'))
    await laneway.server.call('PUT', `/engine-rest/job/${id}/retries`, { retries: 0 });
}

test('calls to a dead service are listed, and retried singly, in bulk or skipped', async () => {
  const page = await laneway.open();
  rma.isDown = true;
  for (const id of [101, 102, 103, 104]) await submit(id);
  await shows(railEntry(page), /4/);
  await page.keyboard.press('i');
  const steps = rowsOf(page, 'Failed steps');
  const stepOf = (id) => steps.filter({ has: page.getByRole('link', { name: String(id) }) });
  await shows(stepOf(101), /Retrying[^]*RMA broke off[^]*Next attempt/);
  await useUpRetries();
  await shows(status(page, 'Count'), '4 incidents');
  await isAccessible(steps);

  await button(stepOf(101), 'Retry').click();
  await shows(status(page, 'Messages'), /did not go through/);
  await button(stepOf(104), 'Skip').click();
  await button(page, 'Skip this step').click();
  await page.getByText('Give a reason').waitFor();
  await page.getByRole('textbox', { name: 'Reason' }).fill('Entered in RMA by hand');
  await button(page, 'Skip this step').click();
  await stepOf(104).waitFor({ state: 'detached' });

  const outcome = page.getByRole('region', { name: 'Outcome of the retry' });
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await stepOf(102).focus();
  await page.keyboard.press('Space');
  await button(page, 'Retry 1 selected').click();
  await shows(outcome, /^0 of 1 step went through[^]*102/);

  rma.isDown = false;
  await stepOf(101).focus();
  await page.keyboard.press('r');
  await stepOf(101).waitFor({ state: 'detached' });
  await hasFocus(page.locator('.row-list [aria-current]'));
  await useUpRetries();
  await button(page, 'Retry all incidents').click();
  await shows(outcome, /^2 of 2 steps went through/);
  assert.equal(await outcome.getByText('Went through.', { exact: true }).count(), 2);
  await page.getByRole('heading', { name: 'No step has failed' }).waitFor();
  await shows(railEntry(page), 'Attention');
  assert.deepEqual(rma.told.map((path) => path.slice(-3)).sort(), ['101', '102', '103']);
});

test('a failing call stands out in its swimlane, with each attempt', async () => {
  rma.isDown = true;
  await submit(201);
  const page = await laneway.open({ route: '/attention', colorScheme: 'dark' });
  await page.getByRole('link', { name: '201' }).click();
  await shows(status(page, 'Failing'), /^Retrying: .*failed attempt/);
  await button(page, 'Refresh: RMA’s record, not read yet').click();
  await shows(status(page, 'Messages'), /RMA/);
  await page.getByText('This may be out of date.').waitFor();
  await button(page, 'Show').click();
  const attempts = page.getByRole('dialog').getByRole('list', { name: 'Attempts' });
  await shows(attempts, /Attempt 1[^]*RMA/);
  await isAccessible(attempts);

  rma.isDown = false;
  const ids = (await laneway.server.call('GET', '/api/attention/incidents')).map(({ id }) => id);
  await laneway.server.call('POST', '/api/attention/incidents/retry', { ids });
  await status(page, 'Failing').waitFor({ state: 'detached' });
  await attempts.getByText(/RMA · answered 200/).click();
  await shows(attempts, /Attempt 2[^]*PUT .*addwfinstanceid\/201[^]*Sent[^]*Received/);
});

test('a refused message is replayed once it fits, or dismissed with a reason', async () => {
  rma.isDown = false;
  const number = 'CTZ-2026-000301';
  const holders = { assignedGroup: 'Flex Team', assignedTo: 'rma@idir' };
  const send = (messageName, address, fields) =>
    post('message', {
      messageName,
      ...address,
      processVariables: { foiRequestMetaData: { value: JSON.stringify({ ...holders, ...fields }) } },
    });
  const callForRecords = (id) =>
    send(
      'foi-iao-open-complete',
      { localCorrelationKeys: { id: text(id) } },
      { id, status: 'Call For Records', assignedministrygroup: 'CITZ Ministry Team', ministryRequestID: 9 },
    );
  await assert.rejects(callForRecords('CTZ-2026-999999'));
  await assert.rejects(callForRecords(number));

  const page = await laneway.open({ route: '/attention' });
  await page.getByRole('radiogroup').getByText('Refused messages').click();
  const messages = rowsOf(page, 'Refused messages');
  await isAccessible(messages);
  assert.doesNotMatch(await page.locator('main').innerText(), /foiRequestMetaData|foi-iao/);
  await shows(messages.first(), new RegExp(`${number} to Call For Records`));
  await page.keyboard.press('d');
  await shows(page.getByRole('dialog'), new RegExp(`foi-iao-open-complete[^]*${number}`));
  await page.keyboard.press('Escape');
  await button(messages.first(), 'Replay').click();
  await status(page, 'Messages').getByRole('alert').waitFor();
  assert.equal(await messages.count(), 2);

  const file = { id: 9, foirequestid: 7, axisrequestid: number, filenumber: number, status: 'Open' };
  const ministries = [{ ...file, assignedministrygroup: '', assignedgroup: 'Flex Team', version: 1 }];
  await send(
    'foi-intake-complete',
    { processInstanceId: (await submit(301)).id },
    { id: 7, status: 'Open', ministries },
  );
  await button(messages.first(), 'Replay').click();
  await shows(status(page, 'Count'), /1 refused message$/);
  await eventually(async () => {
    const { rows } = await laneway.server.call('GET', `/api/queue?search=${number}`);
    assert.equal(rows[0].state, 'Call For Records');
  });

  await hasFocus(messages.first());
  await page.keyboard.press('x');
  await page.getByRole('textbox', { name: 'Reason' }).fill('A mistyped number');
  await page.keyboard.press('Control+Enter');
  await page.getByRole('heading', { name: 'No message was refused' }).waitFor();
});
