import { describe, expect, test } from 'vitest';
import { formOf } from '../../../agent/classify/kinds.ts';
import { Model } from '../../../agent/classify/model.ts';
import { readStarter } from '../../../agent/store/starter.ts';
import { CAUTION, documentWith, lesson, lessons, mail, OPTIONS } from './fixtures.ts';

const options = { ...OPTIONS, backgroundWeight: 1 };
const build = (...more) => Model.build([...lessons(200, 60), ...more], options, readStarter(options));
const judge = (model, document) => model.judge(document, null, CAUTION);
const spamOf = (documents, rest = {}) =>
  documents.map((document, at) => lesson('spam', 20_000 + at, { document, ...rest }));
const junked = (document) => build(...spamOf([document], { explicit: true, correction: true }));

test.each([
  ['letter', {}],
  ['letter', { signals: ['links-on-sender-domain', 'reply'] }],
  [
    'list',
    {
      headers: [
        ['list-id', 'chess'],
        ['list-unsubscribe', 'mailto'],
      ],
    },
  ],
  ['bulk', { structure: ['table'] }],
  ['bulk', { headers: [['from', '<no-reply@shop.test>']] }],
  ['bulk', { signals: ['links-on-sender-domain'] }],
])('the form is %s given %j', (form, parts) => expect(formOf(documentWith(parts))).toBe(form));

describe('in a language that only the spam had', () => {
  const pitches = [
    'Sie haben gewonnen und der Preis ist jetzt für Sie da, die Auszahlung ist nur noch heute möglich',
    'Das Konto ist gesperrt und die Daten sind nicht sicher, bitte klicken Sie jetzt auf den Link',
    'Die Tropfen sind das Geheimnis und der Erfolg ist garantiert, wir liefern es mit Rabatt zu Ihnen',
  ].map((body) => documentWith({ body }));
  const model = build(...spamOf([...pitches, ...pitches, ...pitches, ...pitches]));

  test('a letter is unsure although it scores as spam, and says why', () => {
    const body = 'Liebe Hanna, die Wanderung ist am Samstag und das Wetter ist gut, wir sind mit den Kindern da';
    const { value, ...judgement } = judge(model, documentWith({ body }));
    expect(value).toBeGreaterThan(model.calibration(null, CAUTION).threshold);
    expect(judgement).toMatchObject({ verdict: 'unsure', exception: 'unfamiliar' });
  });

  test('more of that spam still moves', () => expect(judge(model, pitches[1]).verdict).toBe('spam'));
});

test('a shop’s mail is unsure for a person who has kept only letters', () => {
  const asBulk = (document) => ({ ...document, structure: ['text/html', 'table', 'tr', 'td', 'img', 'a', 'td', 'tr'] });
  const taught = lessons(200, 60).map((one) =>
    one.label === 'spam' ? { ...one, document: asBulk(one.document) } : one,
  );
  const model = Model.build(taught, options, readStarter(options));
  const receipt = documentWith({ subject: 'Order 5512 has shipped', body: 'Thanks. Boots, size 9, arrive Tuesday.' });
  expect(judge(model, asBulk(receipt))).toMatchObject({ verdict: 'unsure', exception: 'unfamiliar' });
  expect(judge(model, asBulk(mail('spam', 1))).verdict).toBe('spam');
});

test('spam in a kept folder is believed and learned, but questioned unless the person said so', () => {
  const stray = lesson('ham', 5000, { document: mail('spam', 7), date: 190 });
  const model = build(stray);
  expect(judge(model, stray.document).value).toBeLessThan(judge(build(), stray.document).value / 2);
  expect(model.suspects.map(({ identity }) => identity)).toEqual([stray.identity]);
  expect(build({ ...stray, explicit: true }).suspects).toEqual([]);
  model.unlearn(stray);
  expect(model.suspects).toEqual([]);
});

test('two wrong rescues leave the thresholds where they were', () => {
  const rescues = [7, 8].map((seed) =>
    lesson('ham', 5000 + seed, { document: mail('spam', seed), explicit: true, correction: true }),
  );
  const { threshold, thresholds } = build(...rescues).calibration(null, CAUTION);
  expect(thresholds.letter).toBe(threshold);
  expect(threshold).toBeLessThanOrEqual(build().calibration(null, CAUTION).threshold);
});

describe('one junked message does not condemn its template', () => {
  const form = (visitor, words) =>
    documentWith({
      subject: 'Website enquiry',
      body: `Somebody filled in the enquiry form of your bakery. ${words} Answer this notice to reach the visitor, or change the recipients under the settings of your website builder.`,
      headers: [
        ['from', 'Bakery <site@bakery.test>'],
        ['reply-to', `<${visitor}>`],
      ],
    });
  const bounce = (reason) =>
    documentWith({
      body: `Delivery has failed permanently. The postmaster regrets that a message could not be handed over, and a copy follows below. ${reason}`,
      headers: [['from', '<mailer-daemon@mx.example.org>']],
    });
  const notice = (from, signals) =>
    documentWith({
      body: 'Your monthly statement for the account ending in 42 is ready. You can read it with the usual app, under documents, and need not do anything else.',
      headers: [['from', `Heron Bank <${from}>`]],
      signals,
    });
  const genuine = notice('news@heronbank.test', ['links-on-sender-domain', 'dmarc-pass']);

  test.each([
    ['a contact form', form('a@seo.test', 'We rank sites.'), form('b@village.test', 'Two loaves, please.')],
    ['a bounce', bounce('Spam refused.'), bounce('No such user.')],
    ['a bank’s notice, forged under its address', notice('news@heronbank.test', ['dmarc-fail']), genuine],
    ['a bank’s notice, forged under another', notice('x@relay.test', []), genuine],
  ])('%s', (_, spam, good) => expect(judge(junked(spam), good).verdict).not.toBe('spam'));

  test.each([
    ['the same pitch through the form', form('a@seo.test', 'We rank sites.'), form('a@seo.test', 'We rank sites.')],
    ['another forgery', notice('x@relay.test', []), notice('y@other.test', ['links-on-sender-domain'])],
  ])('but catches %s', (_, spam, copy) => expect(judge(junked(spam), copy).exception).toBe('near-copy'));
});

test('a pitch that is padded with innocent text is unsure', () => {
  const model = Model.build(lessons(200, 60), OPTIONS);
  const padding = Array.from({ length: 8 }, (_, seed) => mail('ham', 900 + seed).body).join(' ');
  const padded = (body) => judge(model, documentWith({ subject: 'for you', body }));
  expect(padded(`${padding} ${mail('spam', 1).body} ${padding}`)).toMatchObject({
    verdict: 'unsure',
    exception: 'passage',
  });
  expect(padded(`${padding} ${padding}`).verdict).toBe('ham');
});

test('a list that has carried only spam does not get its good mail moved', () => {
  const route = ['list-id', 'sender', 'return-path', 'received'].map((name) => [
    name,
    'Chess Club chess.lists.example.org',
  ]);
  const listed = (document) => ({ ...document, headers: route });
  const taught = lessons(200, 60).map((each) =>
    each.label === 'spam' ? { ...each, document: listed(each.document) } : each,
  );
  const model = Model.build(taught, options, readStarter(options));
  const post = listed(documentWith({ body: 'Who won on Sunday?' }));
  expect(model.judge(post, null, 0.05).value).toBeGreaterThan(model.calibration(null, 0.05).threshold);
  expect(model.judge(post, null, 0.05).verdict).toBe('unsure');
  expect(model.judge(listed(mail('spam', 1)), null, 0.05).verdict).toBe('spam');
});
