import type { Digest } from '../../shared/replies.ts';
import { counted, printable } from '../../shared/wording.ts';
import { unlinked } from './unlinked.ts';

export interface Notice {
  subject: string;
  lines: string[];
}

const LONGEST_QUOTE = 80;

function quote(text: string, ifEmpty: string): string {
  const characters = Array.from(text);
  return (
    unlinked(characters.slice(0, LONGEST_QUOTE).join('')) + (characters.length > LONGEST_QUOTE ? '…' : '') || ifEmpty
  );
}

/** Trouble can quote a server or a message. The account's name stays whole, since the advice has it in a command. */
function describeTrouble({ account, text }: Digest['trouble'][number]): string {
  return account === null ? unlinked(text) : text.split(account).map(unlinked).join(account);
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${printable(line)}`)] : [];
}

function describeCounts({ name, caught, missed, rescued }: Digest['accounts'][number]): string {
  const parts = [
    `${caught} caught`,
    missed > 0 && `you junked ${missed} more`,
    rescued > 0 && `you rescued ${rescued}`,
  ];
  return `${name}: ${parts.filter(Boolean).join(', ')}`;
}

export function describeDigest({ accounts, senders, doubtful, trouble }: Digest): Notice {
  const total = accounts.reduce((sum, { caught }) => sum + caught, 0);
  const headline = `Junco caught ${total > 0 ? counted(total, 'spam message') : 'no spam'} in the last 7 days`;
  const doubts = doubtful.flatMap(({ account, folder, sender, subject, score }) => [
    `${quote(sender, '(no sender)')}: ${quote(subject, '(no subject)')}`,
    `  in ${folder} of ${account}, score ${Math.floor(score)} of 100`,
  ]);
  return {
    subject: trouble.length > 0 ? `${headline}, and has trouble to report` : headline,
    lines: [
      `${headline}.`,
      ...accounts.map((account) => `  ${describeCounts(account)}`),
      ...section(
        'Trouble:',
        trouble.map((each) => (each.account === null ? '' : `${each.account}: `) + describeTrouble(each)),
      ),
      ...section('Most likely to be on the wrong side:', doubts),
      ...(doubts.length > 0 ? ['To correct one, move it into Junk or out of it, or run "junco review".'] : []),
      ...section(
        'Caught most often:',
        senders.map(({ sender, caught }) => `${caught} from ${quote(sender, '(no sender)')}`),
      ),
    ],
  };
}

export function describeOutage(account: string, problem: string): Notice {
  return {
    subject: `Junco has not been able to filter ${account} for an hour`,
    lines: [describeTrouble({ account, text: problem }), 'Run "junco doctor" to find out more.'],
  };
}
