/** Others, such as Exchange's `compauth`, are the provider's verdict. */
const OUTCOME = /^(spf|dkim|dmarc|arc)(?: ?\/ ?\d+)? ?= ?([a-z]{1,16})\b/;

const ICLOUD_ID = /^(?:bimi|arc|dmarc|dkim-verifier|spf)\.icloud\.com$/;

interface Results {
  /** Empty for Exchange, which writes none. */
  serverId: string;
  outcomes: string[];
}

/** Comments and quoted strings hold text that the sender chose (RFC 8601, section 2.2). */
export function withoutCommentsAndQuotes(value: string): string {
  let kept = '';
  let start = 0;
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < value.length; at++) {
    const character = value[at];
    if (!quoted && depth === 0) {
      if (character !== '(' && character !== '"') continue;
      kept += `${value.slice(start, at)} `;
      start = at;
      if (character === '(') depth = 1;
      else quoted = true;
      continue;
    }
    if (character === '\\') at++;
    else if (quoted) quoted = character !== '"';
    else if (character === '(') depth++;
    else if (character === ')') depth--;
    if (!quoted && depth === 0) start = at + 1;
  }
  // What was never closed stays, so that a stray bracket cannot hide a failure.
  return kept + value.slice(start);
}

function parseResults(value: string): Results {
  const statements = withoutCommentsAndQuotes(value)
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .split(';')
    .map((statement) => statement.trim());
  const first = statements[0] ?? '';
  const outcomes = statements.flatMap((statement) => {
    const match = OUTCOME.exec(statement);
    return match ? [`${match[1]}=${match[2]}`] : [];
  });
  return { serverId: first.includes('=') ? '' : first, outcomes };
}

/** Whether a header is by the server that wrote those above it. */
function continues({ serverId }: Results, above: Results[]): boolean {
  const topmostId = above[0]?.serverId ?? '';
  // Fastmail spreads its results over several headers. A server removes forgeries of its own id.
  if (!ICLOUD_ID.test(topmostId)) return serverId !== '' && serverId === topmostId;
  // iCloud has an id for each check, and repeats only the one for DKIM, once a signature. Other repeats are forged.
  const isFurtherSignature = serverId.startsWith('dkim') && above.at(-1)?.serverId === serverId;
  return ICLOUD_ID.test(serverId) && (isFurtherSignature || above.every((results) => results.serverId !== serverId));
}

export interface Authentication {
  /** Of the topmost header, such as `spf=pass`. */
  outcomes: string[];
  /** By any header: nobody gains by forging a failure. */
  failsDmarc: boolean;
}

/** Reads the values of a message's Authentication-Results headers, topmost first. */
export function readAuthentication(values: string[]): Authentication {
  const results = values.map(parseResults);
  const topmost: Results[] = [];
  for (const next of results) {
    if (topmost.length > 0 && !continues(next, topmost)) break;
    topmost.push(next);
  }
  return {
    outcomes: [...new Set(topmost.flatMap(({ outcomes }) => outcomes))],
    failsDmarc: results.some(({ outcomes }) => outcomes.includes('dmarc=fail')),
  };
}
