import type { Explanation, Field, Label, Reason } from '../../../shared/verdict.ts';
import { hostOf } from '../../mail/links.ts';
import { siteOf } from '../../mail/sites.ts';
import type { Tokens } from '../tokens.ts';
import { LEAST_WEIGHT, phrasesOf } from './phrases.ts';
import { describeSignal, describeTopic, fieldOf, type Topic, topicOf } from './topics.ts';
import {
  describeLinks,
  describeSender,
  type SenderRecord,
  type Standing,
  standingOf,
  type TrackRecord,
} from './track-record.ts';

/** What is known of a message beyond its own text. */
export interface Circumstances extends Pick<SenderRecord, 'hasWrittenBefore' | 'mayBeForged'> {
  /** Its own label if it is a lesson, since it is no part of its sender's record. */
  learnedAs: Label | null;
}

export const UNKNOWN: Circumstances = { learnedAs: null, hasWrittenBefore: () => true, mayBeForged: false };

export interface Credited {
  tokens: Tokens;
  /** Each token's share of the value. */
  credits: Float64Array;
  value: number;
  lessonsHolding: (hash: number) => Record<Label, number>;
}

const SENDER = new Set(['from', 'sender', 'organization', 'address', 'domain', 'name', 'name-at-domain']);

const add = <Key>(weights: Map<Key, number>, key: Key, weight: number): void =>
  void weights.set(key, (weights.get(key) ?? 0) + weight);

/** The credits outside the subject and body, gathered by what a person would call them. */
class Traits {
  sender = 0;
  readonly sites = new Map<string, number>();
  readonly topics = new Map<Topic, number>();
  readonly named: Reason[] = [];
  /** By kind of identifier, or for a link by its site. */
  readonly records = new Map<string, TrackRecord>();

  constructor({ tokens, credits, lessonsHolding }: Credited, learnedAs: Label | null) {
    const { sections, textIndexes, texts, topics, hashes } = tokens;
    for (const { name, start, end } of sections) {
      if (name === 'subject' || name === 'body') continue;
      for (let at = start; at < end; ) {
        const index = textIndexes[at]!;
        const [source, text] = [topics[index]!, texts[index]!];
        if (name === 'identifiers') {
          const record = { name: text, ...lessonsHolding(hashes[at]!) };
          if (learnedAs) record[learnedAs] = Math.max(0, record[learnedAs] - 1);
          this.records.set(source === 'link' ? `link ${text}` : source, record);
        }
        let weight = 0;
        while (at < end && textIndexes[at] === index) weight += credits[at++]!;
        if (source === 'link') add(this.sites, siteOf(hostOf(text)), weight);
        else if (name === 'signals') this.addNamed(describeSignal(text, weight), topicOf(text), weight);
        else if (name === 'structure') this.addNamed(describeFile(text), 'layout', weight);
        else if (SENDER.has(source)) this.sender += weight;
        else add(this.topics, topicOf(source), weight);
      }
    }
  }

  private addNamed(text: string | null, topic: Topic, weight: number): void {
    const known = text === null ? undefined : this.named.find((reason) => reason.text === text);
    if (known) known.weight += weight;
    else if (text === null) add(this.topics, topic, weight);
    else this.named.push(signal(fieldOf(topic), text, weight));
  }
}

const signal = (field: Field, text: string, weight: number): Reason => ({ kind: 'signal', field, text, weight });

const describeFile = (token: string): string | null =>
  token.startsWith('file:.') ? `it has an attached ${token.slice('file:'.length)} file` : null;

/** Sites without a telling record join the topic of links. */
function linkReasons({ sites, records, topics }: Traits): Reason[] {
  const groups = new Map<Standing, { names: string[]; weight: number }>();
  for (const [site, weight] of sites) {
    const record = records.get(`link ${site}`);
    const standing = record && standingOf(record, weight);
    if (!standing) add(topics, 'links', weight);
    else {
      const group = groups.get(standing) ?? { names: [], weight: 0 };
      groups.set(standing, { names: [...group.names, site], weight: group.weight + weight });
    }
  }
  return [...groups].map(([standing, { names, weight }]) =>
    signal('structure', describeLinks(standing, names), weight),
  );
}

function traitReasons(credited: Credited, circumstances: Circumstances): Reason[] {
  const traits = new Traits(credited, circumstances.learnedAs);
  const { sender, records, named, topics } = traits;
  const record = { ...circumstances, address: records.get('address'), domain: records.get('domain') };
  const links = linkReasons(traits);
  return [
    ...(sender === 0
      ? []
      : [{ ...signal('headers', describeSender(record, sender), sender), kind: 'sender' as const }]),
    ...named,
    ...links,
    ...[...topics].map(([topic, weight]) => signal(fieldOf(topic), describeTopic(topic, weight), weight)),
  ];
}

/** Divides a value among phrases of the message and plain statements about it. */
export function explain(credited: Credited, circumstances: Circumstances): Explanation {
  const { tokens, credits, value } = credited;
  const traits = traitReasons(credited, circumstances);
  const fields = { subject: 0, body: 0, headers: 0, structure: 0 };
  for (const { field, weight } of traits) fields[field!] += weight;
  const { start, end } = tokens.sections[0]!;
  for (let at = start; at < end; at++) fields.subject += credits[at]!;
  // This takes in what no token earned, such as a prior.
  fields.body = value - fields.subject - fields.headers - fields.structure;
  const phrases = phrasesOf(tokens, credits);
  const rest = phrases.reduce((left, { weight }) => left - weight, fields.subject + fields.body);
  const reasons = [...phrases, signal('body', 'the rest of its wording', rest), ...traits]
    .filter(({ kind, weight }) => kind === 'sender' || Math.abs(weight) >= LEAST_WEIGHT)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  for (const reason of reasons) reason.weight = Math.round(reason.weight * 1000) / 1000;
  return { reasons, fields };
}
