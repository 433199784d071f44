import { domainOf } from './address.ts';
import type { Content } from './content.ts';
import type { Envelope } from './document.ts';
import { documentSubject } from './document-headers.ts';
import { unguard } from './guarded-links.ts';
import type { NamedAddress } from './header-values.ts';
import type { Headers } from './headers.ts';
import { LIMITS } from './limits.ts';
import { cutLink, hostOf } from './links.ts';
import type { Signal } from './signals.ts';
import { registeredDomain, siteOf } from './sites.ts';
import { unmask } from './unmask.ts';

const MANY_RECIPIENTS = 10;
const ADDRESS_IN_NAME = /[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/;
const HOST_IN_NAME = /[\w-]{2,63}(?:\.[\w-]{2,63})+/g;
const SHOWN_HOST = /^(?:https?:\/\/)?([\w-]+(?:\.[\w-]+)+)(?:[/?:]\S*)?$/i;
const PUNYCODE = /(?:^|\.)xn--/;
const IP_ADDRESS = /^(?:[\d.]+|\[.*)$/;

function showsOtherSite(host: string | undefined, site: string): boolean {
  const shown = host === undefined ? null : registeredDomain(host);
  return shown !== null && shown !== site;
}

function isMisleading({ target, text }: Content['anchors'][number]): boolean {
  const shown = SHOWN_HOST.exec(
    unmask(unguard(text.trim().slice(0, LIMITS.targetCharacters)).slice(0, LIMITS.linkCharacters)),
  )?.[1];
  const link = shown === undefined ? null : cutLink(target);
  return link !== null && showsOtherSite(shown, siteOf(hostOf(link)));
}

type Addressing = Omit<Envelope, 'author'>;
type Findings = Partial<Record<Signal, boolean>>;

function compareWithSender(sender: string, headers: Headers, envelope: Addressing, linkHosts: string[]): Findings {
  const { addresses, signingDomains } = headers;
  const site = siteOf(domainOf(sender));
  const isSenders = (host: string): boolean => siteOf(host) === site;
  const isElsewhere = ({ address }: NamedAddress): boolean => address !== null && !isSenders(domainOf(address));
  const name = addresses.from
    .map((from) => from.name)
    .join(' ')
    .slice(0, LIMITS.headerCharacters)
    .toLowerCase();
  const shownAddress = ADDRESS_IN_NAME.exec(name)?.[0];
  const shownHosts = shownAddress === undefined ? (name.match(HOST_IN_NAME) ?? []) : [];
  const idHost = envelope.messageId?.includes('@') ? domainOf(envelope.messageId.slice(0, -1)) : undefined;
  return {
    'signed-by-sender': signingDomains.some(isSenders),
    'signed-by-other': signingDomains.length > 0 && !signingDomains.some(isSenders),
    'name-has-other-address': shownAddress !== undefined && shownAddress !== sender,
    'name-has-other-domain': shownHosts.some((host) => showsOtherSite(host, site)),
    'reply-to-other-domain': addresses['reply-to'].some(isElsewhere),
    'bounces-to-other-domain': addresses['return-path'].some(isElsewhere),
    'message-id-other-domain': showsOtherSite(idHost?.slice(0, LIMITS.headerCharacters), site),
    'sent-to-sender': envelope.recipients.includes(sender),
    'links-on-sender-domain': linkHosts.some(isSenders),
    'links-off-sender-domain': !linkHosts.every(isSenders),
  };
}

export function detectSignals(headers: Headers, envelope: Addressing, content: Content): Signal[] {
  const { sender, recipients, references } = envelope;
  const { outcomes } = headers.authentication;
  const linkHosts = content.links.map(hostOf);
  const tricks = new Set(content.tricks);
  const subject = documentSubject(envelope.subject, tricks);
  for (const { name } of headers.addresses.from) unmask(name, tricks);
  const findings: Findings = {
    'dmarc-pass': outcomes.includes('dmarc=pass') && !outcomes.includes('dmarc=fail'),
    'dmarc-fail': outcomes.includes('dmarc=fail'),
    'no-single-sender': sender === null,
    'no-recipients': recipients.length === 0,
    'many-recipients': recipients.length >= MANY_RECIPIENTS,
    reply: references.length > 0,
    'reply-in-subject-only': references.length === 0 && /^re ?:/i.test(subject),
    'link-to-ip-address': linkHosts.some((host) => IP_ADDRESS.test(host)),
    'link-to-punycode-host': linkHosts.some((host) => PUNYCODE.test(host)),
    'link-shows-other-domain': content.anchors.some(isMisleading),
    'html-only': content.form === 'html-only',
    'plain-differs-from-html': content.form === 'plain-differs-from-html',
    ...(sender !== null && compareWithSender(sender, headers, envelope, linkHosts)),
  };
  return [...(Object.keys(findings) as Signal[]).filter((signal) => findings[signal]), ...tricks];
}
