import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, eventually, hasFocus, shows, useConsole } from './support/console.js';
import { startRealm } from './support/realm.js';

const laneway = useConsole();
const realm = await startRealm();

const section = (page, name) => page.getByRole('region', { name, exact: true });
const field = (scope, name) => scope.getByLabel(name, { exact: true });
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const save = (values) => laneway.server.call('PUT', '/api/settings', { values });
const useRealm = () => save({ KEYCLOAK_URL: realm.url, KEYCLOAK_URL_REALM: 'foi' });

async function open(options) {
  const page = await laneway.open(options);
  // Going to Keycloak is the one time that the console leaves its host.
  page.removeAllListeners('request');
  return page;
}

test('settings are saved by keyboard, and a mistake is shown at its field', async () => {
  const page = await laneway.open({ route: '/settings' });
  const office = section(page, 'Office');
  await field(office, 'Office name').fill('Sample <Office>');
  await field(office, 'Payment link').fill('pay.example.invalid');
  await field(office, 'Payment instructions').press('Control+Enter');
  await hasFocus(field(office, 'Payment link'));
  await office.getByText('Give a whole address').waitFor();

  await page.keyboard.press('Home');
  await page.keyboard.type('https://');
  await page.keyboard.press('Enter');
  await page.getByText('Office settings saved.').waitFor();
  await page.reload();
  assert.equal(await field(office, 'Office name').inputValue(), 'Sample <Office>');
  assert.equal(await field(office, 'Payment link').inputValue(), 'https://pay.example.invalid');
});

test('a test button tries what is typed, and a gap in another section is named', async () => {
  const page = await laneway.open({ route: '/settings' });
  const [keycloak, rma] = [section(page, 'Keycloak'), section(page, 'RMA')];
  await field(rma, 'RMA address').fill(realm.url);
  await button(rma, 'Save').click();
  await shows(rma.getByRole('alert'), /Keycloak address must be set along with RMA address/);

  await field(keycloak, 'Keycloak address').fill(realm.url);
  await field(keycloak, 'Realm').fill('fio');
  await button(keycloak, 'Test').click();
  await shows(keycloak.getByRole('alert'), /answered 404/);
  await field(keycloak, 'Realm').fill('foi');
  await button(keycloak, 'Test').click();
  await shows(keycloak.getByRole('alert'), 'Staff can sign in.');
  assert.equal((await laneway.server.call('GET', '/auth/sign-in')).available, false);
});

test('staff sign in, keep their place when the session ends, and sign out', async () => {
  await useRealm();
  const request = await laneway.server.create({ description: 'Lighthouse keepers' });
  const page = await open({ token: null, route: `/requests/${request.id}` });
  await hasFocus(button(page, 'Sign in'));
  await page.keyboard.press('Enter');
  await page.getByText('Lighthouse keepers').first().waitFor();
  assert.equal(await page.getByRole('link', { name: 'Settings' }).count(), 0);
  const held = await page.evaluate(() => JSON.stringify([location, sessionStorage, localStorage]));
  assert.ok(realm.issued.length > 0 && !realm.issued.some((token) => held.includes(token)));

  realm.renews = false;
  await heading(page, 'Your session has ended');
  assert.equal(await page.getByText('Lighthouse keepers').count(), 0);
  realm.renews = true;
  await button(page, 'Sign in').click();
  await page.getByText('Lighthouse keepers').first().waitFor();

  await button(page, 'Account: Quill, Ada').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await heading(page, 'Sign in to Laneway');
  assert.equal(realm.logouts, 1);

  realm.groups = ['/Cafeteria'];
  await button(page, 'Sign in').click();
  await shows(page.getByRole('alert'), /You are in no team/);
  realm.groups = ['/Intake Team'];
});

test('when connected, the administrator is offered sign-in and keeps Settings', async () => {
  await useRealm();
  await save({ KEYCLOAK_CLIENTID: 'forms-flow-bpm', FOI_REQ_MANAGEMENT_API_URL: realm.url });
  const page = await open({ route: '/settings' });
  const offer = page.getByRole('complementary', { name: 'Sign-in' });
  await button(offer, 'Sign in').click();
  await button(page, 'Account: Quill, Ada').waitFor();
  await eventually(async () => assert.equal(await field(page, 'RMA address').inputValue(), realm.url));
  assert.equal(await offer.count(), 0);
});
