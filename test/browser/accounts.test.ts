import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { homeUnder } from '../../agent/store/home.ts';
import { accessibilityFaults, startChromium } from '../rigs/chromium.ts';
import { forThisTest, seeSpamMoved, setScene } from '../rigs/scene.ts';

test('an account is added after a wrong password, and a refused password leads to where a new one is typed', async () => {
  const [{ junco, login, person }, browser] = await Promise.all([setScene(), startChromium().then(forThisTest)]);
  const agent = await junco.start();
  const page = await browser.newPage();
  const open = async () => page.goto((await junco.run('dashboard', '--no-open')).trim());
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const signIn = async (password: string) => {
    await page.getByLabel(/^Password/).fill(password);
    await press('Sign in');
  };
  const refusal = `${login.host} refused the password for ${login.user}; check both.`;
  const formError = () => page.locator('form').getByRole('alert').innerText();

  await open();
  await page.getByRole('link', { name: 'Accounts' }).click();
  await press('Add an account');
  // Looking the address up would leave loopback.
  await page.route('**/accountDiscover', (route) => route.fulfill({ json: { found: null } }));
  await page.getByLabel('Your email address').fill(login.user);
  await press('Continue');
  await page.getByLabel('IMAP server').fill(login.host);
  await page.getByLabel('Port').fill(String(login.port));
  await page.getByLabel('Encryption').selectOption('none');
  await signIn('wrong');
  expect(await formError()).toBe(refusal);
  expect(await junco.json('account', 'list')).toEqual([]);
  await signIn(login.password);
  await press('Learn from my mail');
  await page.getByText('Filtering', { exact: true }).waitFor();

  await agent.stop();
  const { secrets } = homeUnder(junco.home);
  writeFileSync(secrets, readFileSync(secrets, 'utf8').replace(login.password, 'outdated'));
  junco.launch(['run']);
  await expect.poll(async () => (await junco.status()).accounts[0]?.state, { timeout: 30_000 }).toBe('sign-in-failed');
  await open();
  await page.getByRole('button', { name: /^Sign in again to/ }).click();
  await page.locator('input[type=password]:focus').waitFor();
  expect(await page.locator('body').innerText()).not.toMatch(/--\w|junco account/);
  expect(await accessibilityFaults(page)).toEqual([]);
  await signIn('wrong again');
  expect(await formError()).toBe(refusal);
  await signIn(login.password);
  await page.getByText('Filtering', { exact: true }).waitFor();
  await seeSpamMoved(person);

  await page.evaluate(() => (location.hash = '#whitelist'));
  await page.getByRole('heading', { name: 'Senders', exact: true }).waitFor();
});
