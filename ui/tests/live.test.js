import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, eventually, hasFocus, shows, status, useConsole } from './support/console.js';

const laneway = useConsole();

const text = (value) => ({ type: 'String', value });
const metadata = (fields) => ({ foiRequestMetaData: { value: JSON.stringify(fields) } });

test('a request driven only over /engine-rest appears and moves in the open page', async () => {
  const post = (route, body) => laneway.server.call('POST', `/engine-rest/${route}`, body);
  const page = await laneway.open();
  await page.getByRole('heading', { name: 'No open requests' }).waitFor();

  const variables = {
    id: { type: 'Integer', value: '4242' },
    assignedGroup: text(null),
    assignedTo: text(null),
  };
  const intake = await post('process-definition/key/foi-request/start', { variables });
  await page.getByRole('row', { name: /4242/ }).click();
  await shows(status(page, 'State'), 'Unopened');
  await page.getByRole('tab', { name: 'Notes' }).click();
  const note = page.getByRole('textbox', { name: 'Note' });
  await note.fill('Half a thought');

  const number = 'CTZ-2026-004242';
  const holders = { assignedGroup: 'Flex Team', assignedTo: 'rma@idir' };
  const ministries = [
    {
      id: 9,
      foirequestid: 7,
      axisrequestid: number,
      filenumber: number,
      status: 'Open',
      assignedministrygroup: '',
      assignedgroup: 'Flex Team',
      version: 1,
    },
  ];
  await post('message', {
    messageName: 'foi-intake-complete',
    processInstanceId: intake.id,
    processVariables: metadata({ id: 7, status: 'Open', ...holders, ministries }),
  });
  await shows(page.getByRole('heading', { level: 1 }), number);
  await hasFocus(note);
  assert.equal(await note.inputValue(), 'Half a thought');

  await page.getByRole('tab', { name: 'Diagram' }).click();
  const waitingAt = () =>
    page
      .locator('.diagram .is-waiting')
      .evaluateAll((shapes) => shapes.map((shape) => shape.dataset.elementId));
  await page.locator('.diagram-token').first().waitFor();
  const whileOpen = await waitingAt();
  const move = {
    id: number,
    previousstatus: 'Open',
    status: 'Call For Records',
    ...holders,
    assignedministrygroup: 'CITZ Ministry Team',
    ministryRequestID: 9,
    issync: false,
  };
  await post('message', {
    messageName: 'foi-iao-open-complete',
    localCorrelationKeys: { id: text(number) },
    processVariables: metadata(move),
  });
  await shows(status(page, 'State'), 'Call For Records');
  await page.getByText(/Waiting at:.*Ministry coordinator/).waitFor();
  await eventually(async () => assert.notDeepEqual(await waitingAt(), whileOpen));

  await page.locator('.bjs-powered-by').scrollIntoViewIfNeeded();
  await page.locator('.bjs-powered-by').click({ trial: true });
});

test('an outage is shown, and the page catches up by itself afterwards', async () => {
  const request = await laneway.server.create();
  const page = await laneway.open({ route: `/requests/${request.id}`, token: laneway.server.serviceToken });
  await shows(status(page, 'Connection'), 'Live');
  await page.getByRole('group', { name: 'Swimlane chart' }).waitFor();

  await laneway.server.stop();
  await shows(status(page, 'Connection'), 'Offline');
  await shows(status(page, 'State'), 'Intake in Progress');
  await page.getByRole('tab', { name: 'History' }).click();
  await page.getByRole('heading', { name: 'Laneway cannot be reached' }).waitFor();

  await laneway.server.run();
  await laneway.server.act(request, 'Redirect');
  await shows(status(page, 'State'), 'Redirect');
  await shows(page.getByRole('list', { name: /History/ }), /Redirect/);
  await shows(status(page, 'Connection'), 'Live');
});

test('the token leaves the address, and without a good one nothing is shown', async () => {
  const page = await laneway.open();
  assert.ok(!page.url().includes(laneway.server.token));
  await page.reload();
  await page.getByRole('heading', { name: 'Queue' }).waitFor();
  assert.equal(await page.getByRole('region', { name: 'Demo' }).count(), 0);

  const without = await laneway.open({ token: null });
  await without.getByRole('heading', { name: 'You need an access link' }).waitFor();
  const wrong = await laneway.open({ token: 'stale' });
  await wrong.getByRole('heading', { name: 'This access link is no longer valid' }).waitFor();
});

test('the theme follows the system until one is chosen, and the choice lasts', async () => {
  const page = await laneway.open({ colorScheme: 'dark' });
  const isIn = (theme) => page.locator(`html[data-theme=${theme}]`).waitFor();
  await isIn('dark');
  await page.emulateMedia({ colorScheme: 'light' });
  await isIn('light');

  await button(page, 'Theme').click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await page.reload();
  await page.getByRole('heading', { name: 'Queue' }).waitFor();
  await isIn('dark');
});
