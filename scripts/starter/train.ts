import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { groupScale, STARTER_SLOTS, Starter, wordingOf } from '../../agent/classify/starter.ts';
import type { Document } from '../../agent/mail/document.ts';
import { readMessage } from '../../agent/mail/read-message.ts';
import type { Label } from '../../shared/verdict.ts';
import { wholeCorpus } from '../rigs/corpus.ts';
import { shuffled } from '../rigs/random.ts';

// Trains the starter model: a linear SVM with squared hinge loss, by dual coordinate descent (Hsieh et al., 2008).
// Usage: train.ts SAMPLES_FOLDER MODEL_FILE

const COST = 2;
const ROUNDS = 8;
/** The SpamAssassin corpus is old, but shows what real mail has besides its prose: quotes, lists and footers. */
const OLD_MAIL_WEIGHT = 0.5;
/** The emphasis of a feature that is as common in ham as in spam. */
const LEAST_EMPHASIS = 0.6;

interface Example {
  label: Label;
  weight: number;
  groups: Int32Array[];
}

const exampleOf = (label: Label, weight: number, document: Document): Example => ({
  label,
  weight,
  groups: wordingOf(document),
});

function readSamples(folder: string, label: Label): Example[] {
  return readdirSync(join(folder, label))
    .sort()
    .flatMap((file) =>
      readFileSync(join(folder, label, file), 'utf8')
        .trim()
        .split(/\r?\n/),
    )
    .map((line) => {
      const [, subject, body] = line.split('\t');
      if (subject === undefined || !body) throw new Error(`A sample needs a name, a subject and a body: ${line}`);
      return exampleOf(label, 1, { subject, body, headers: [], links: [], structure: [], signals: [] });
    });
}

/** Inverse document frequency, times how unevenly the classes share the feature. */
function emphasesOf(examples: Example[]): Float32Array {
  const counts = { ham: new Float32Array(STARTER_SLOTS), spam: new Float32Array(STARTER_SLOTS) };
  const totals = { ham: 0, spam: 0 };
  for (const { label, weight, groups } of examples) {
    totals[label] += weight;
    for (const group of groups) for (const slot of group) counts[label][slot]! += weight;
  }
  const total = totals.ham + totals.spam;
  return counts.ham.map((ham, slot) => {
    const spam = counts.spam[slot]!;
    if (ham + spam === 0) return 0;
    const unevenness = Math.log(((spam / totals.spam) * total + 2) / ((ham / totals.ham) * total + 2));
    return (Math.log((total + 1) / (ham + spam + 1)) + 1) * (LEAST_EMPHASIS + Math.abs(unevenness));
  });
}

function fit(examples: Example[], emphases: Float32Array): Float32Array {
  const weights = new Float32Array(STARTER_SLOTS);
  const rows = examples.map(({ label, weight, groups }) => {
    const scales = groups.map((group) => groupScale(group.reduce((sum, slot) => sum + emphases[slot]! ** 2, 0)));
    return { groups, scales, sign: label === 'spam' ? 1 : -1, slack: 1 / (2 * COST * weight), dual: 0 };
  });
  for (let round = 1; round <= ROUNDS; round++) {
    for (const index of shuffled(Object.keys(rows), round)) {
      const row = rows[Number(index)]!;
      const { groups, scales, sign, slack, dual } = row;
      let margin = 0;
      for (const [at, group] of groups.entries())
        for (const slot of group) margin += weights[slot]! * emphases[slot]! * scales[at]!;
      row.dual = Math.max(0, dual - (sign * margin - 1 + slack * dual) / (1 + slack));
      const step = sign * (row.dual - dual);
      for (const [at, group] of groups.entries())
        for (const slot of group) weights[slot]! += step * emphases[slot]! * scales[at]!;
    }
  }
  return weights;
}

const [folder = '', modelFile = ''] = process.argv.slice(2);
const examples = [...readSamples(folder, 'ham'), ...readSamples(folder, 'spam')];
for (const { label, raw } of wholeCorpus())
  examples.push(exampleOf(label, OLD_MAIL_WEIGHT, (await readMessage(raw)).document));
const emphases = emphasesOf(examples);
writeFileSync(modelFile, Starter.encode(fit(examples, emphases), emphases));
