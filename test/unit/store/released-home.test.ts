import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { identify } from '../../../agent/mail/identity.ts';
import { Engine } from '../../../agent/service/engine.ts';
import { Ledger } from '../../../agent/store/ledger.ts';
import { toLesson } from '../../../agent/store/lessons.ts';
import { Secrets } from '../../../agent/store/secrets.ts';
import { storesOn } from '../../../agent/store/stores.ts';
import { named } from './named-account.ts';
import { temporaryHome } from './temporary-home.ts';

const fixture = (name) => new URL(`../../fixtures/${name}`, import.meta.url);

// The fixture stands for the homes that people have, so it is never written again.
test('a home written by version 0.1 opens with everything in it', async () => {
  const home = temporaryHome();
  cpSync(fixture('home-0.1'), dirname(home.ledger), { recursive: true });
  const raw = readFileSync(fixture('rescued.eml'));
  const identity = identify(raw);
  const engine = Engine.open(home, { log: () => {} });
  onTestFinished(() => engine.close());

  expect(await engine.call('status', {})).toMatchObject({
    lessons: { ham: 5, spam: 3 },
    accounts: [{ name: 'main', user: 'reader@example.org', trained: true, folders: { junk: 'Junk' } }],
  });
  expect(await engine.call('history', { limit: 10 })).toMatchObject([
    { label: 'spam', origin: 'command', subject: 'Claim your prize' },
    { label: 'ham', origin: 'drag', identity },
    { kind: 'training' },
  ]);
  expect(await engine.call('whitelistList', {})).toMatchObject([
    { entry: '@example.com', source: 'typed' },
    { entry: 'choir@village.test', source: 'rescue' },
    { entry: 'library@village.test', source: 'sent' },
  ]);
  expect(await engine.call('check', { messages: [{ source: '', raw }] })).toMatchObject([{ verdict: 'ham' }]);
  const [account] = await engine.call('accountList', {});
  expect(await new Secrets(home).get(account)).toBe('correct horse');
  expect(await new Secrets(home).get({ ...account, host: 'localhost' })).toBeNull();

  const { ledger, lessons, tracks, places } = storesOn(Ledger.open(home.ledger, { readOnly: true }));
  onTestFinished(() => ledger.close());
  expect(tracks.isMarked(identity, 'rescued')).toBe(true);
  expect(places.of(identity, 'main')).toMatchObject([{ role: 'watched' }]);
  expect(lessons.correspondents.weakestProofs('choir@village.test', 1)).toHaveLength(1);
  expect(toLesson(lessons.find(identity)).document.body).toBe('Bring the green folder.');
});

test('a secret of version 0.1 whose account has gone is given to no later account of that name', async () => {
  const home = temporaryHome();
  cpSync(fixture('home-0.1'), dirname(home.ledger), { recursive: true });
  rmSync(home.settings);
  await Engine.open(home, { log: () => {} }).close();
  expect(await new Secrets(home).get(named('main'))).toBeNull();
});
