import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { before, describe, test } from 'node:test';
import {
  button,
  downloaded,
  eventually,
  file,
  hasFocus,
  isAccessible,
  pick,
  shows,
  status,
  submit,
  useConsole,
} from './support/console.js';

const laneway = useConsole();
const call = (...given) => laneway.server.call(...given);
const sample = async (name) =>
  JSON.parse(await readFile(new URL(`../../workflows/${name}.json`, import.meta.url), 'utf8'));
const asWindowsSaves = (json) => `\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`;
const group = (scope, name) => scope.getByRole('group', { name, exact: true });
const mappingOf = (id) => call('GET', `/change-requests/${id}/journey-mapping`);

const stage = (order, serviceCode, serviceName, prefix, required = true) => ({
  order,
  serviceCode,
  serviceName,
  required,
  stateMapping: { approve: `${prefix}_APPROVED`, reject: `${prefix}_REJECTED` },
});
const approval = (childServiceCode, prefix) => ({
  childServiceCode,
  childState: `${prefix}_APPROVED`,
  parentEvent: 'APPROVE',
});
// No trigger covers a rejection, so one stalls the journey.
const MAPPING = {
  serviceSequence: [
    stage(20, 'PASSPORT', 'Passport', 'PASSPORT', false),
    stage(10, 'BIRTH_CERT', 'Birth Certificate', 'BIRTH_CERTIFICATE'),
  ],
  triggerParentMappings: [approval('BIRTH_CERT', 'BIRTH_CERTIFICATE'), approval('PASSPORT', 'PASSPORT')],
  additionalApplicationSettings: { hideFromUserList: true, rfaOnParent: true },
};

async function draft(serviceCode, serviceName, route, source) {
  const { id } = await call('POST', '/change-requests', { serviceCode, serviceName });
  if (source) await call('PUT', `/change-requests/${id}/${route}`, source);
  return id;
}

async function apply(applicant) {
  const formModel = { BIRTH_CERT: { FULL_NAME: applicant }, PASSPORT: { FULL_NAME: applicant } };
  return call('POST', '/applications', { serviceCode: 'ARRIVAL', applicant, formModel });
}

describe('journeys', () => {
  before(async () => {
    for (const definition of [
      await sample('services/birth-certificate'),
      await sample('services/passport'),
    ]) {
      const id = await draft(definition.serviceCode, definition.serviceName, 'definition', definition);
      await call('POST', `/change-requests/${id}/publish`);
    }
    await call(
      'POST',
      `/change-requests/${await draft('ARRIVAL', 'Arrival', 'journey-mapping', MAPPING)}/publish`,
    );
  });

  test('a journey is built by keyboard, checked as it is typed, and published', async () => {
    const page = await laneway.open({ route: '/services' });
    await isAccessible(page.getByRole('list', { name: 'Services' }));
    await page.keyboard.press('n');
    await page.getByRole('textbox', { name: 'Name' }).fill('Coming of âge');
    await submit(page);
    for (const name of ['Passport', 'Birth']) {
      await button(page, 'Add a service').waitFor();
      await page.keyboard.press('a');
      await page.getByRole('searchbox', { name: 'Find a service' }).pressSequentially(name);
      await page.locator('[role=menuitem][data-focused]', { hasText: name }).waitFor();
      await page.keyboard.press('Enter');
      await shows(page.getByRole('region', { name: 'Outcomes and triggers' }), /No trigger approves/);
      await button(page, 'Use as outcomes and triggers').click();
    }
    await page.keyboard.press('[');
    await shows(page.getByRole('listbox', { name: 'Services, in order' }), /^Birth Certificate\s+Passport$/);

    const name = page.getByRole('textbox', { name: 'Name' });
    await name.fill('');
    await shows(page.locator('[data-path$=serviceName]'), /This is missing/);
    await page.keyboard.press('Control+s');
    await shows(status(page, 'Messages'), /Not saved/);
    await isAccessible(page.getByRole('list', { name: 'Problems' }));
    await name.pressSequentially('Birth record');
    await page.getByRole('listbox', { name: 'Services, in order' }).focus();
    await page.keyboard.press('o');
    await page.getByRole('option', { name: 'Birth record Optional' }).waitFor();
    // What was typed into one field is undone at once.
    await page.keyboard.type('uu');
    assert.equal(await name.inputValue(), 'Birth Certificate');
    await name.fill('Birth record');
    await page.getByRole('tab', { name: 'States' }).click();
    await shows(
      page.getByRole('table', { name: 'States' }),
      /BIRTH_RECORD_PROCESSING[^]*COMING_OF__GE_COMPLETED/,
    );

    await button(page, 'Publish').click();
    await submit(page);
    await button(page, 'Start a new draft').click();
    await shows(status(page, 'Saving'), 'Saved');
    const [copy, published] = await call('GET', '/change-requests?serviceCode=COMING_OF_AGE');
    assert.deepEqual([copy.status, published.status], ['DRAFT', 'PUBLISHED']);
    const { serviceSequence, triggerParentMappings } = await mappingOf(copy.id);
    assert.deepEqual(
      serviceSequence.map(({ serviceCode, order }) => `${serviceCode} ${order}`),
      ['PASSPORT 2', 'BIRTH_CERT 1'],
    );
    assert.equal(triggerParentMappings.length, 4);
  });

  test('a mapping passes through the editor unchanged, and unsaved edits outlast a reload', async () => {
    const strange = structuredClone({ note: { by: ['someone'] }, ...MAPPING });
    strange.serviceSequence[0].repeatingFieldsMapping = { keep: true };
    const id = await draft('STRANGE', 'Strange');
    const page = await laneway.open({ route: `/services/${id}` });
    const input = page.locator('header input[type=file]');
    await input.setInputFiles(file('broken.json', '{"serviceSequence": ['));
    await shows(status(page, 'Messages'), /broken.json was not imported: it is not JSON/);
    await input.setInputFiles(file('strange.json', asWindowsSaves(strange)));
    await button(page, 'Fill triggers from the outcomes').waitFor();
    await page.getByRole('option', { name: 'Passport' }).click();
    assert.equal(
      JSON.stringify(JSON.parse(await downloaded(page, button(page, 'Export')))),
      JSON.stringify(strange),
    );

    await page.getByRole('textbox', { name: 'Name' }).fill('Travel papers');
    await page.reload();
    await page.getByRole('option', { name: 'Travel papers' }).waitFor();
    await call('PUT', `/change-requests/${id}/journey-mapping`, MAPPING);
    await shows(page.getByRole('alert'), /Someone else saved this draft/);
    await button(page, 'Save').click();
    await shows(status(page, 'Saving'), 'Saved');
    strange.serviceSequence[0].serviceName = 'Travel papers';
    assert.deepEqual(await mappingOf(id), strange);
  });

  test('a definition is imported as Windows saves it, and a faulty one is explained', async () => {
    const definition = await sample('services/business-name');
    const page = await laneway.open({ route: '/services' });
    const input = page.locator('header input[type=file]');
    await input.setInputFiles(file('empty.json', JSON.stringify({ ...definition, workflow: [] })));
    await button(page, 'Create draft').click();
    await shows(page.getByRole('dialog').getByRole('alert'), /^workflow: List from 1/);
    await button(page, 'Cancel').click();
    await input.setInputFiles(file('name.json', Buffer.from(asWindowsSaves(definition), 'utf16le')));
    await button(page, 'Create draft').click();
    assert.deepEqual(JSON.parse(await downloaded(page, button(page, 'Export'))), definition);
  });

  test('the form shows faults at their fields, hides a skipped group, and keeps its files', async () => {
    const page = await laneway.open({ route: '/applications' });
    await button(page, 'New application').click();
    const dialog = page.getByRole('dialog');
    await pick(dialog, /Service$/, 'Arrival');
    await dialog.getByRole('textbox', { name: 'Applicant' }).fill('Fern <b>Formley');
    const [birth, passport] = [group(dialog, 'Birth Certificate'), group(dialog, 'Passport')];
    await page.keyboard.press('Control+Enter');
    await shows(passport, /Full name is required/);
    await hasFocus(birth.getByRole('textbox', { name: 'Full name' }));
    await isAccessible(dialog);
    await birth.getByRole('textbox', { name: 'Full name' }).fill('Fern Formley');
    await passport.getByRole('textbox', { name: 'Full name' }).fill('Fern Formley');
    await dialog.getByText('No', { exact: true }).click();
    await passport.waitFor({ state: 'detached' });
    await dialog.getByText('Yes', { exact: true }).click();
    const photograph = group(passport, 'Photograph');
    await photograph.locator('input').setInputFiles(file('empty.png', ''));
    await page.keyboard.press('Control+Enter');
    await shows(photograph, /A file must hold from 1 byte/);
    await photograph.locator('input').setInputFiles(file('fern.png', 'a likeness'));
    await submit(page);

    await shows(status(page, 'State'), 'Birth Certificate processing');
    assert.equal(await downloaded(page, button(page, 'fern.png')), 'a likeness');
    await isAccessible(page.getByRole('group', { name: 'Swimlane chart' }));
    await button(page, 'Fern <b>Formley').click();
    await shows(status(page, 'Count'), '1 application');
  });

  test('a request for action is answered with the form, and a merge is shown as a table', async () => {
    const { id } = await apply('Rhea Resubmit');
    const page = await laneway.open({ route: `/applications/${id}` });
    await button(page, 'Request action').click();
    await page.getByRole('textbox', { name: 'Comment' }).fill('Say where.');
    await submit(page);
    await shows(page.getByRole('note', { name: 'Request for action' }), /Say where/);
    await button(page, 'Resubmit for the applicant').click();
    await page.getByRole('textbox', { name: 'Place of birth' }).fill('Exampleton');
    await submit(page);
    await shows(page.getByRole('complementary', { name: 'Details' }), /Place of birth\s+Exampleton/);

    await button(page, 'More').click();
    await page.getByRole('menuitem', { name: 'Attach a file' }).click();
    await page.getByRole('dialog').locator('input[type=file]').setInputFiles(file('scan.pdf', 'a scan'));
    await page.getByRole('textbox', { name: 'Key' }).fill('certificate scan');
    await submit(page);
    await page.keyboard.press('a');
    await page.getByRole('dialog', { name: 'Approve' }).waitFor();
    await submit(page);
    await shows(
      page.getByRole('list', { name: 'Stages' }),
      /Birth Certificate\s+Approved\s+Passport\s+Under way/,
    );
    const chart = page.getByRole('group', { name: 'Swimlane chart' });
    await chart.getByRole('button', { name: /^Trigger: Birth Certificate was approved/ }).focus();
    assert.deepEqual(await chart.locator('.lane-outcome').allTextContents(), ['Approved']);
    assert.equal(
      await chart
        .getByRole('button', { name: /^(Service creation pending|Birth Certificate approved):/ })
        .count(),
      0,
    );
    await page.keyboard.press('Enter');
    await shows(
      page.getByRole('table', { name: 'What the merge changed' }),
      /Birth Certificate\s+Certificate\s+None/,
    );
    await page.keyboard.press('Escape');
    await page.getByRole('tab', { name: 'Triggers' }).click();
    await shows(page.getByRole('table', { name: /^Triggers/ }), /Birth certificate approved\s+Applied/);
    await page.getByRole('link', { name: 'Birth Certificate' }).click();
    await shows(status(page, 'State'), 'Approved');
    await page.getByRole('tab', { name: 'Files' }).click();
    assert.equal(await downloaded(page, button(page, 'Download Certificate scan')), 'a scan');
  });

  test('a stalled journey appears in Attention by itself, and is repaired there', async () => {
    const { id, stages } = await apply('Stan Stallworth');
    const page = await laneway.open({ route: '/attention' });
    await shows(status(page, 'Count'), 'All is well');
    await call('POST', `/applications/${stages[0].applicationId}/events`, {
      event: 'REJECT',
      comment: 'Unreadable',
    });
    await shows(page.getByRole('link', { name: /^Attention/ }), /1$/);
    await page.keyboard.press('3');
    await isAccessible(page.getByRole('list', { name: 'Stalled journeys' }));
    await page.keyboard.press('p');
    await page
      .getByRole('dialog', { name: 'Start Birth Certificate again' })
      .getByRole('textbox')
      .fill('A better copy came.');
    await submit(page);
    await shows(status(page, 'Count'), 'All is well');
    await eventually(async () =>
      assert.equal((await call('GET', `/applications?parentApplicationId=${id}`)).length, 2),
    );
  });

  test('a trigger for no journey is parked in Attention, and dismissed there', async () => {
    const ids = { parentApplicationId: randomUUID(), childApplicationId: randomUUID() };
    await call('POST', '/triggers', {
      version: 1,
      ...ids,
      childServiceCode: 'PASSPORT',
      childState: 'PASSPORT_APPROVED',
      sequence: 1,
    });
    const page = await laneway.open({ route: '/attention' });
    await shows(page.getByRole('list', { name: 'Parked triggers' }), /There is no journey with the id/);
    await page.keyboard.press('x');
    await page.getByRole('textbox', { name: 'Reason' }).fill('Sent to the wrong office.');
    await submit(page);
    await shows(status(page, 'Count'), 'All is well');
  });
});
