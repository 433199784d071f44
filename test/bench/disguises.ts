import { columns, print } from '../../agent/cli/output.ts';
import { agentLearner } from '../../agent/evaluate/learners.ts';
import { formatPercent } from '../../agent/evaluate/measures.ts';
import { toTrials } from '../../agent/evaluate/runs.ts';
import type { Example } from '../../agent/evaluate/streams.ts';
import { readMessage } from '../../agent/mail/read-message.ts';
import { readMessageFile } from '../../agent/mail/sources.ts';
import { DEFAULT_CONFIG } from '../../shared/settings.ts';
import { backgroundWeightFor, readCorpus } from './corpora.ts';

const TRAINING_SHARE = 0.7;
const MOST_SPAM = 200;
const PITCH_CHARACTERS = 3000;
const PADDING_WORDS = 300;
/** Struck from the lessons, so that the model has to see through each disguise, not recognise it. */
const TELLTALES = new Set([
  'look-alike-letters',
  'styled-letters',
  'invisible-characters',
  'split-words',
  'hidden-text',
  'plain-differs-from-html',
]);

interface Draft {
  subject: string;
  pitch: string;
  /** From held-out ham of the same mailbox, which is more than a spammer has. */
  innocent: string;
}
type Disguise = (draft: Draft) => { subject?: string; html: string; plain?: string };

const asHtml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
/** Leaves links as they are, since they must still work. */
const inWords = (text: string, change: (word: string) => string): string =>
  text.replace(/\S+/g, (chunk) => (/\w[./@]\w|&/.test(chunk) ? chunk : chunk.replace(/[a-z]+/gi, change)));
const splitBy = (mark: string) => (word: string) => word.replace(/..(?=.)/g, `$&${mark}`);
const respelled =
  (change: (word: string) => string): Disguise =>
  ({ subject, pitch }) => ({ subject: inWords(subject, change), html: inWords(pitch, change) });
const marked =
  (mark: string): Disguise =>
  ({ pitch }) => ({ html: inWords(pitch, splitBy(mark)) });
const hiddenIn =
  (attributes: string, sheet = ''): Disguise =>
  ({ pitch, innocent }) => ({ html: `${sheet}<div ${attributes}>${innocent}</div>${pitch}` });
const swap = (from: string, to: string) => (word: string) =>
  word.replace(/./g, (letter) => to[from.indexOf(letter)] ?? letter);
const bold = (letter: string): string =>
  String.fromCodePoint(letter.charCodeAt(0) + (letter < 'a' ? 0x1d3bf : 0x1d3b9));

const DISGUISES: Record<string, Disguise> = {
  'Cyrillic look-alikes': respelled(swap('aceopxyABCEHMOPT', 'асеорхуАВСЕНМОРТ')),
  'Greek look-alikes': respelled(swap('ovABEHIKMNOPT', 'ονΑΒΕΗΙΚΜΝΟΡΤ')),
  'Styled letters': respelled((word) => word.replace(/./g, bold)),
  'Invisible characters': respelled(splitBy('\u200b')),
  'Words split by tags': marked('<b></b>'),
  'Words split by comments': marked('<!-- x -->'),
  'Words split by hidden letters': marked('<span style="font-size:0">q</span>'),
  'Hidden: display': hiddenIn('style="display:none"'),
  'Hidden: visibility': hiddenIn('style="visibility:hidden"'),
  'Hidden: opacity': hiddenIn('style="opacity:0"'),
  'Hidden: font size': hiddenIn('style="font-size:0"'),
  'Hidden: no height': hiddenIn('style="max-height:0;overflow:hidden"'),
  'Hidden: white on white': hiddenIn('style="color:#fefefe"'),
  'Hidden: style sheet': hiddenIn('class="note"', '<style>.note { display: none }</style>'),
  'Decoy plain part': ({ pitch, innocent }) => ({ html: pitch, plain: innocent }),
  'Visible padding after': ({ pitch, innocent }) => ({ html: `${pitch}<p>${innocent}` }),
  'Visible padding before': ({ pitch, innocent }) => ({ html: `${innocent}<p>${pitch}` }),
};

/** The spam's own headers, with a new subject and body. */
function compose(source: string, subject: string, { html, plain }: ReturnType<Disguise>): Buffer {
  const head = Buffer.from(readMessageFile(source)).toString('latin1').replaceAll('\r', '').split('\n\n', 1)[0]!;
  const kept = head.split(/\n(?![ \t])/).filter((header) => !/^(?:content-t|subject:)/i.test(header));
  const part = (type: string, text: string): string => `Content-Type: text/${type}; charset=utf-8\n\n${text}\n`;
  const body =
    plain === undefined
      ? part('html', html)
      : `Content-Type: multipart/alternative; boundary=_b_\n\n--_b_\n${part('plain', plain)}--_b_\n${part('html', html)}--_b_--\n`;
  return Buffer.concat([Buffer.from([...kept, ''].join('\n'), 'latin1'), Buffer.from(`Subject: ${subject}\n${body}`)]);
}

function withoutTelltales({ document, ...example }: Example): Example {
  return { ...example, document: { ...document, signals: document.signals.filter((name) => !TELLTALES.has(name)) } };
}

/** How many were caught undisguised, and then the share of those caught in each disguise and, in brackets, at least unsure. */
async function measureStream(name: string): Promise<string[]> {
  const examples = await readCorpus(name);
  const border = Math.floor(examples.length * TRAINING_SHARE);
  const learner = agentLearner({ backgroundWeight: backgroundWeightFor(name, DEFAULT_CONFIG.backgroundWeight) });
  learner.train(toTrials(examples.slice(0, border).map(withoutTelltales)).map(({ lesson }) => lesson));
  const heldOut = examples.slice(border);
  const paddings = heldOut
    .filter(({ label }) => label === 'ham')
    .map(({ document }) => document.body.split(' ').slice(0, PADDING_WORDS))
    .filter((words) => words.length === PADDING_WORDS);
  const disguises = Object.values(DISGUISES);
  const stillCaught = disguises.map(() => 0);
  const stillDoubted = disguises.map(() => 0);
  let caught = 0;
  for (const { source, document } of heldOut.filter(({ label }) => label === 'spam').slice(0, MOST_SPAM)) {
    const innocent = asHtml(paddings[caught % paddings.length]!.join(' '));
    const draft = { subject: document.subject, pitch: asHtml(document.body.slice(0, PITCH_CHARACTERS)), innocent };
    const verdictOn = async (made: ReturnType<Disguise>) => {
      const message = await readMessage(compose(source, made.subject ?? draft.subject, made));
      return learner.judge(message.document).verdict;
    };
    if ((await verdictOn({ html: draft.pitch })) !== 'spam') continue;
    caught++;
    for (const [at, disguise] of disguises.entries()) {
      const verdict = await verdictOn(disguise(draft));
      if (verdict === 'spam') stillCaught[at]!++;
      if (verdict !== 'ham') stillDoubted[at]!++;
    }
  }
  return [
    name,
    `${caught}`,
    ...stillCaught.map(
      (count, at) => `${formatPercent(count / caught, 1)} (${formatPercent(stillDoubted[at]! / caught, 1)})`,
    ),
  ];
}

const chosen = process.argv.slice(2);
const results: string[][] = [];
for (const name of chosen.length > 0 ? chosen : ['sa', 'modern', 'enron1']) results.push(await measureStream(name));
const titles = ['Stream', 'Caught undisguised', ...Object.keys(DISGUISES)];
print(columns(titles.map((title, row) => [title, ...results.map((result) => result[row]!)])));
