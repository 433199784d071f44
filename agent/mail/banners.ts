import type { Content } from './content.ts';
import { tidy } from './text.ts';

// Anyone can write a banner, so no pattern here has a gap that could swallow words of the sender's choosing.

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;

const MAIL = '(?:e-?mail|message|mail)';
const FIRM = '(?:the|your|our) (?:organi[sz]ation|company|university|network)';
const ALERT = '(?:(?:caution|warning|attention|notice|achtung|vorsicht|external(?: e-?mail| sender)?) ?[:!-] ?){0,2}';
/** Stands for the sender's address while the patterns are matched. Tidy text holds no control character. */
const SENDER = '\0';
const HELP_LINK = 'aka.ms/LearnAboutSenderIdentification';

const NOTICE = anyOf(
  `this ${MAIL} (?:has )?(?:originated|came|comes|was sent|is)(?: from)? outside(?: of)?(?: ${FIRM})?`,
  `this ${MAIL} (?:originated|came|comes|was sent|is) from an? (?:external|untrusted) (?:sender|source)`,
  `this is an external ${MAIL}`,
  'external (?:e-?mail|sender)(?= ?[:!.\\]-])',
  `(?:you|some people who received this message) don['’]t often get email from ${SENDER}`,
  'diese (?:e-mail|nachricht) (?:stammt|kommt) von (?:einem externen absender|außerhalb(?: der| ihrer) organisation)',
  `sie erhalten nicht (?:oft|häufig) (?:eine )?e-mails? von ${SENDER}`,
  "ce(?:t e-mail| courriel| message) provient (?:de l['’]extérieur de l['’]organisation|d['’]un expéditeur externe)",
  `vous ne recevez pas souvent de courriers de la part de ${SENDER}`,
  'este (?:correo(?: electrónico)?|mensaje) (?:proviene|procede|se originó) (?:de )?fuera de la organización',
  'ZjQcmQRYFpfptBanner(?:Start|End)',
);
const HANDLING = '(?:click(?:ing)?(?: on)?|open(?:ing)?|follow(?:ing)?) (?:any )?(?:links|attachments)';
const ADVICE = anyOf(
  `(?:please )?(?:do not|don['’]t|(?:use|exercise) caution (?:when|before)) ${HANDLING}(?:,? or (?:${HANDLING}|attachments))?`,
  'unless you (?:recogni[sz]e|know|trust|can confirm) the sender(?: and know (?:that )?the content is safe)?',
  'you have not previously corresponded with this sender',
  'report suspicious',
  'learn why this is important(?: at)?',
  'erfahren sie, warum dies wichtig ist',
  'klicken sie nicht auf links und öffnen sie keine anhänge',
  'découvrez pourquoi (?:cela|ceci) est important',
  `<?${HELP_LINK.replace('.', '\\.')}>?`,
);
const HAS_NOTICE = new RegExp(NOTICE, 'i');
const PHRASE = new RegExp(String.raw`\[?${ALERT}${anyOf(NOTICE, ADVICE)}[.!:]? ?\]?`, 'gi');
const BANNER_CHARACTERS = 600;

export const EXTERNAL_TAG =
  /[[({*]{1,3} ?(?:ext|extern[aeo]?|external(?: (?:e-?mail|mail|sender))?) ?[\])}*]{1,3}(?: ?:)?|^external(?: e-?mail)? ?:/gi;

/** Without the stock phrases by which a gateway warns, at the start of a body, that the sender is external. */
export function withoutBanner(content: Content, sender: string | null): Content {
  const start = content.body.slice(0, BANNER_CHARACTERS);
  const marked = sender === null ? start : start.replaceAll(sender, SENDER);
  if (!HAS_NOTICE.test(marked)) return content;
  const rest = marked.replace(PHRASE, ' ').replaceAll(SENDER, () => sender ?? '');
  return {
    ...content,
    body: tidy(rest + content.body.slice(BANNER_CHARACTERS)),
    links: content.links.filter((link) => link !== HELP_LINK),
  };
}
