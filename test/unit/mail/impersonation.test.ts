import { expect, onTestFinished, test } from 'vitest';
import { teach, undoLesson } from '../../../agent/learning/teaching.ts';
import { impersonates } from '../../../agent/mail/impersonation.ts';
import { personalise } from '../../../agent/mail/personalise.ts';
import { readMessage } from '../../../agent/mail/read-message.ts';
import { forget } from '../../../agent/store/forget.ts';
import { Ledger } from '../../../agent/store/ledger.ts';
import { storesOn } from '../../../agent/store/stores.ts';
import { message } from '../../rigs/messages.ts';

const checked = (results) => ({ 'Authentication-Results': `mx.example.org; ${results}` });
const PASS = checked('dmarc=pass');
const NONE = checked('dkim=none; dmarc=none');
const BANK = 'Northbank <alerts@mail.northbank.com>';
const FRIEND = 'Ida Möss <im@mill.org>';
const [NAME, DOMAIN, UNSIGNED] = ['known-name-elsewhere', 'look-alike-domain', 'unexpectedly-unsigned'];

async function knowing() {
  const stores = storesOn(Ledger.open(':memory:'));
  onTestFinished(() => stores.ledger.close());
  const owner = { ownAddresses: new Set(), hasSent: () => false, knownSenders: stores.lessons.correspondents };
  const learn = (mail, label) =>
    teach(stores, mail, owner, { label, origin: 'command', account: null, date: 0, why: '' });
  const read = (from, headers = {}) => readMessage(message({ from, headers }));
  for (const from of [BANK, BANK, BANK, 'Customer Support <help@garage.net>', 'Anna <a@choir.org>', FRIEND]) {
    learn(await read(from, PASS), 'ham');
  }
  learn(await read('Bo Lund via Bees <bees@lists.org>', { 'List-Id': '<bees.lists.org>' }), 'ham');
  const signalsOf = async (from, headers) =>
    personalise(await read(from, headers), owner).signals.filter((signal) => impersonates({ signals: [signal] }));
  return { stores, learn, read, signalsOf };
}

test.each([
  [BANK, PASS, []],
  [BANK, NONE, [UNSIGNED]],
  [BANK, { ...checked('dkim=fail'), 'DKIM-Signature': 'd=northbank.com' }, [UNSIGNED]],
  [BANK, { ...NONE, 'List-Id': '<made.up.org>' }, [UNSIGNED]],
  [BANK, {}, []],
  [FRIEND, NONE, []],
  ['Northbank Security <northbank@bad.net>', PASS, [NAME]],
  ['Northbank <info@northbank.co.uk>', PASS, []],
  ['Northbank <info@news.northbank.com>', PASS, []],
  ['Northbank <info@northbank.top>', PASS, [NAME, DOMAIN]],
  ['x@n0rthbank.com', PASS, [DOMAIN]],
  ['x@nortbhank.com', PASS, [DOMAIN]],
  ['x@n\u043erthbank.com', PASS, [DOMAIN]],
  ['x@northbank-login.com', PASS, [DOMAIN]],
  ['x@southbank.com', PASS, []],
  ['x@hill.org', PASS, []],
  ['"Moss, Ida" <boss77@post.com>', PASS, [NAME]],
  ['Ida Moss <ida.moss@post.com>', NONE, [NAME]],
  ['Ida Moss <ida.moss@post.com>', PASS, []],
  ['Ida Moss <bees@lists.org>', { 'List-Id': '<bees.lists.org>' }, []],
  ['Customer Support <help@bakery.net>', PASS, []],
  ['Anna <x@post.com>', PASS, []],
])('%s with %j shows %j', async (from, headers, signals) =>
  expect(await (await knowing()).signalsOf(from, headers)).toEqual(signals),
);

test('what is known of a sender follows relabelling, undo and forget', async () => {
  const { stores, learn, read, signalsOf } = await knowing();
  const posing = () => signalsOf('Seedhouse <x@seedhause.com>', PASS);
  const genuine = await read('Seedhouse <shop@seedhouse.com>');
  learn(genuine, 'ham');
  expect(await posing()).toEqual([NAME, DOMAIN]);
  learn(genuine, 'spam');
  expect(await posing()).toEqual([]);
  undoLesson(stores, stores.history.lastUndoable()[0]);
  expect(await posing()).toEqual([NAME, DOMAIN]);
  forget(stores, { sender: 'shop@seedhouse.com' });
  expect(await posing()).toEqual([]);
  forget(stores, { all: true });
  expect(stores.ledger.all('SELECT site FROM correspondents UNION SELECT site FROM siteShapes')).toEqual([]);
});
