import { print } from '../../agent/cli/output.ts';
import { JuncoError } from '../../shared/errors.ts';
import { SECOND } from '../../shared/time.ts';
import { STREAMS } from './corpora.ts';
import type { Scenario } from './mailboxes/scenario.ts';
import { firstDay } from './mailboxes/scenarios/first-day.ts';
import { lazy } from './mailboxes/scenarios/lazy.ts';
import { nearCopy } from './mailboxes/scenarios/near-copy.ts';
import { newLanguage } from './mailboxes/scenarios/new-language.ts';
import { onlyConversation } from './mailboxes/scenarios/only-conversation.ts';
import { twoAccounts } from './mailboxes/scenarios/two-accounts.ts';
import { wrapped } from './mailboxes/scenarios/wrapped.ts';
import { wrongRescues } from './mailboxes/scenarios/wrong-rescues.ts';
import { loadStream } from './mailboxes/stream.ts';
import { Tally } from './mailboxes/tally.ts';

// npm run bench -- mailboxes [SCENARIO...] [STREAM...]
// JUNCO_DRAWS sets how often each scenario is played on each stream. JUNCO_GOOD_MAIL lists folders of .eml files,
// as PATH does, which arrive in only-conversation and in new-language on `modern`.

const SCENARIOS: Record<string, Scenario> = {
  'first-day': firstDay,
  'only-conversation': onlyConversation,
  'new-language': newLanguage,
  'wrong-rescues': wrongRescues,
  wrapped,
  lazy,
  'two-accounts': twoAccounts,
  'near-copy': nearCopy,
};

const args = process.argv.slice(2);
const known = [...Object.keys(SCENARIOS), ...STREAMS];
const unknown = args.find((arg) => !known.includes(arg));
if (unknown) throw new JuncoError(`There is no scenario or stream "${unknown}"; choose from ${known.join(', ')}.`);
const { JUNCO_DRAWS } = process.env;
if (JUNCO_DRAWS && !/^[1-9]\d*$/.test(JUNCO_DRAWS)) throw new JuncoError('Set JUNCO_DRAWS to a whole number from 1.');

function chosen(names: string[], usual = names): string[] {
  const named = names.filter((name) => args.includes(name));
  return named.length > 0 ? named : usual;
}

const limits = [
  'Each message arrives unread and counts where Junco first leaves it. Nobody sends mail, and no provider filters it.',
  'Mail that has no From line is given the authenticated headers of a sender who never writes again.',
];
for (const name of chosen(Object.keys(SCENARIOS))) {
  const scenario = SCENARIOS[name]!;
  const possible = scenario.onlyOn ?? STREAMS;
  const streams = chosen(STREAMS, scenario.usualStreams ?? possible).filter((stream) => possible.includes(stream));
  if (streams.length === 0) {
    limits.push(`${name} was skipped: it needs ${possible.join(' or ')}.`);
    continue;
  }
  const began = performance.now();
  const draws = Number(JUNCO_DRAWS || scenario.draws);
  const tally = new Tally();
  for (const stream of streams.map(loadStream)) {
    for (let draw = 0; draw < draws; draw++) {
      const mail = stream.mail.slice(Math.floor((draw * stream.mail.length) / draws));
      mail.push(...stream.mail.slice(0, stream.mail.length - mail.length));
      await scenario.play({ ...stream, mail }, (condition, outcomes) => tally.add(stream.name, condition, outcomes));
    }
  }
  const seconds = Math.round((performance.now() - began) / SECOND);
  print([`${name}: ${scenario.title} (draws: ${draws}; ${seconds} s)`, ...tally.table(), '']);
  if (scenario.limits) limits.push(`${name}: ${scenario.limits}`);
}
print([...limits, 'Draws start at even steps through a stream and go round its end, so they can share mail.']);
