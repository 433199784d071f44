import { anonymise } from '../../agent/anonymise/anonymise.ts';
import { columns, print } from '../../agent/cli/output.ts';
import { agentLearner } from '../../agent/evaluate/learners.ts';
import { formatPercent, oneMinusRoca } from '../../agent/evaluate/measures.ts';
import { runOnline, toTrials } from '../../agent/evaluate/runs.ts';
import type { Document } from '../../agent/mail/document.ts';
import { readMessage } from '../../agent/mail/read-message.ts';
import { openCorpus } from '../../scripts/rigs/corpus.ts';
import { readCorpus } from './corpora.ts';

const HEADERS = ['from', 'to', 'cc', 'reply-to'];
/** Two words with capitals, perhaps around an initial. Organisations pass too, unless they begin with "The". */
const PERSONAL_NAME = /(?:^|, )(?!The )(\p{Lu}\p{Ll}+) (?:\p{Lu}\.? )?(\p{Lu}\p{Ll}\p{L}*) </gu;

const wordsOf = ({ subject, body }: Document): string[] =>
  `${subject} ${body}`.replace(/&(?:NAME|NUM|CHAR|EMAIL|WEBSITE)/g, ' ').match(/[\p{L}\p{N}]+(?:['’]t\b)?/giu) ?? [];

function namesOf({ headers }: Document): string[] {
  return headers
    .filter(([name]) => HEADERS.includes(name))
    .flatMap(([, value]) => [...value.matchAll(PERSONAL_NAME)].flatMap((match) => match.slice(1)));
}

function recallRows(title: string, before: Document[], after: Document[]): string[][] {
  const own = before.map((document) => new Set(namesOf(document).map((name) => name.toLowerCase())));
  const all = new Set(before.flatMap(namesOf));
  const row = (name: string, counts: (word: string, at: number) => boolean): string[] => {
    const [found = [], left = []] = [before, after].map((documents) =>
      documents.flatMap((document, at) => wordsOf(document).filter((word) => counts(word, at))),
    );
    const examples = [...new Set(left)].slice(0, 20).join(' ');
    return [title, name, `${found.length}`, `${left.length}`, formatPercent(1 - left.length / found.length), examples];
  };
  return [
    row('Own names, any case', (word, at) => own[at]!.has(word.toLowerCase())),
    row('All names, as written', (word) => all.has(word)),
    row('All words', () => true).slice(0, -1),
  ];
}

async function measureRecall(half: number): Promise<void> {
  const raws = openCorpus()
    .ham(Infinity)
    .filter((_, at) => at % 2 === half);
  const documents: Document[] = [];
  for (const raw of raws) documents.push((await readMessage(raw)).document);
  const withheld = documents.map((document) => ({ ...document, headers: [] }));
  const started = performance.now();
  const together = anonymise(withheld).documents;
  const seconds = (performance.now() - started) / 1000;
  const alone = withheld.flatMap((document) => anonymise([document]).documents);
  print([
    ...columns([
      ['Anonymised', 'Counted', 'Before', 'After', 'Replaced', 'Left, for example'],
      ...recallRows('together', documents, together),
      ...recallRows('one by one', documents, alone),
    ]),
    `${documents.length} messages, together in ${seconds.toFixed(1)} s.`,
  ]);
}

async function measureAccuracy(): Promise<void> {
  const examples = await readCorpus('sa');
  const { documents } = anonymise(examples.map(({ document }) => document));
  const anonymised = examples.map((example, at) => ({ ...example, document: documents[at]! }));
  for (const [name, stream] of Object.entries({ before: examples, after: anonymised }))
    print([`1-ROCA ${name}: ${formatPercent(oneMinusRoca(runOnline(agentLearner(), toTrials(stream))), 4)}`]);
}

const [part] = process.argv.slice(2);
await (part === 'accuracy' ? measureAccuracy() : measureRecall(part === 'tuning' ? 0 : 1));
