import { expect, test } from 'vitest';
import { ham, many } from '../rigs/messages.ts';
import { inReview } from '../rigs/review.ts';
import { setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

test('good mail that another filter marks and moves goes to review, and does not condemn its sender', async () => {
  const { person, junco } = await setSceneWithAccount();
  const from = 'aunt@family.test';
  const [letter, nextLetter] = [ham({ from }), ham({ from })];
  await person.deliver([letter]);
  await junco.catchUp();
  await person.flag(letter, 'INBOX', 'Junk');
  await person.drag(letter, 'INBOX', 'Junk');
  await person.deliver([nextLetter]);
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({}));
  expect(await inReview(junco, 'junked', [letter])).toEqual([letter]);
  expect(await person.foldersOf(nextLetter)).toEqual(['INBOX']);

  await person.drag(letter, 'Junk', 'INBOX');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
});

test('any other drag teaches at once, and a rescue after an unread one is a ham lesson, not an undo', async () => {
  const { person, junco } = await setSceneWithAccount();
  const [unread, readAndMarked, markedBothWays] = many(3, ham);
  const markedOnDelivery = ham();
  await person.deliver([unread, readAndMarked, markedBothWays]);
  await person.deliver([markedOnDelivery], 'INBOX', { flags: ['Junk'] });
  await junco.catchUp();
  for (const flag of ['\\Seen', 'Junk']) await person.flag(readAndMarked, 'INBOX', flag);
  for (const flag of ['$Junk', '$NotJunk']) await person.flag(markedBothWays, 'INBOX', flag);
  for (const raw of [unread, readAndMarked, markedBothWays, markedOnDelivery]) await person.drag(raw, 'INBOX', 'Junk');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 4 }));

  for (const raw of [unread, readAndMarked]) await person.drag(raw, 'Junk', 'INBOX');
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1, spam: 2 }));
});
