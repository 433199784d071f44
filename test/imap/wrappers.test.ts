import { expect, test } from 'vitest';
import { ham, spam } from '../rigs/messages.ts';
import { setScene } from '../rigs/scene.ts';
import { FILTER_HOP, wrapped } from '../rigs/wrappers.ts';

const bodyOf = (raw) => raw.toString().split('\r\n\r\n')[1].trim();

test('a wrapper hides neither spam inside it nor a pitch around it', async () => {
  const { junco } = await setScene();
  await junco.run('whitelist', 'add', 'friend@village.test');
  const verdictOf = async (hop, from, original, note?) => {
    const raw = Buffer.from(wrapped(`${hop}\nFrom: ${from}`, original.toString(), { note }));
    return (await junco.json('check', junco.save([raw]))).verdict;
  };
  const outside = `Received: from relay.example.net by mx.example.org\n${FILTER_HOP}`;
  const [x, friend] = ['x@deals.test', 'friend@village.test'];

  expect(await verdictOf(FILTER_HOP, x, spam({ from: x }))).toBe('spam');
  expect(await verdictOf(outside, x, spam({ from: friend }))).toBe('spam');
  expect(await verdictOf(outside, x, ham({ from: x }), bodyOf(spam()))).toBe('spam');
});
