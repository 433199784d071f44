import type { Scored, Thresholds } from '../../shared/replies.ts';
import type { Verdict } from '../../shared/verdict.ts';
import type { Judgement, Model } from '../classify/model.ts';
import { toScore } from '../classify/score.ts';
import { normaliseAddress } from '../mail/address.ts';
import type { Document, Envelope, Message, Owner } from '../mail/document.ts';
import { personalise } from '../mail/personalise.ts';
import { type Blocklist, blockOf } from '../policy/blocking.ts';
import { Entries, isAddress } from '../policy/entries.ts';
import { describeRules } from '../policy/rules.ts';
import { isAwaitedAnswer, isJudgedByCover, looksLegitimate, overrule, shownVerdict } from '../policy/verdict.ts';
import { listingOf, protectingEntry, type Standing, standingOf, type Whitelist } from '../policy/whitelist.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Settings } from '../store/settings.ts';
import type { Stores } from '../store/stores.ts';
import type { Tracks } from '../store/tracks.ts';
import { explainAssessment } from './explaining.ts';
import type { ModelKeeper } from './model-keeper.ts';

/** All that a verdict rests on. */
export interface Knowledge extends Pick<Stores, 'senders' | 'lessons'> {
  settings: Settings;
  keeper: ModelKeeper;
}

export interface Assessment {
  message: Message;
  document: Document;
  value: number;
  score: number;
  /** After the whitelist and the block list. */
  verdict: Verdict;
  whitelistedBy: string | null;
  blockedBy: string | null;
  /** What bore on the verdict besides the score, as phrases for the person. */
  rules: string[];
  exception: Judgement['exception'];
  looksLegitimate: boolean;
}

export const loginsOf = (settings: Settings): string[] =>
  settings.data.accounts.map(({ user }) => normaliseAddress(user) ?? user.toLowerCase());

export function ownerOf({ settings, senders, lessons }: Omit<Knowledge, 'keeper'>): Owner {
  const others = senders.ownAddresses().map(({ address }) => address);
  return {
    ownAddresses: new Set([...loginsOf(settings), ...others]),
    hasSent: (id) => senders.hasSent(id),
    knownSenders: lessons.correspondents,
  };
}

function whitelistOf({ settings, senders }: Knowledge, owner: Owner): Whitelist {
  return { ...owner, typed: new Entries(settings.data.whitelist), learnedFor: (sender) => senders.entryFor(sender) };
}

/** Tells whether the person has blocked a sender or whitelisted its very address, which leaves junking nothing to decide. */
export function typedListing({ data }: Settings): (sender: string | null) => boolean {
  const [allowed, blocked] = [new Entries(data.whitelist), new Entries(data.blocklist)];
  return (sender) =>
    sender !== null && (isAddress(allowed.covering(sender) ?? '') || blocked.covering(sender) !== null);
}

export function senderStandings(knowledge: Knowledge): (envelope: Envelope) => Standing {
  const whitelist = whitelistOf(knowledge, ownerOf(knowledge));
  return (envelope) => standingOf(envelope, whitelist, () => knowledge.lessons.hasHamFrom(envelope.sender));
}

/** The model, the whitelist and the settings as they stand. Make a new one for each batch of mail. */
export class Judge {
  readonly owner: Owner;
  readonly isSenderListed: (sender: string | null) => boolean;
  private readonly whitelist: Whitelist;
  private readonly blocklist: Blocklist;

  private constructor(
    private readonly knowledge: Knowledge,
    private readonly model: Model,
  ) {
    this.owner = ownerOf(knowledge);
    this.whitelist = whitelistOf(knowledge, this.owner);
    this.blocklist = {
      typed: new Entries(knowledge.settings.data.blocklist),
      blocksNewsletterOf: (address) => knowledge.senders.blocks.has(address),
    };
    this.isSenderListed = typedListing(knowledge.settings);
  }

  static async of(knowledge: Knowledge, options?: { patient: boolean }): Promise<Judge> {
    return new Judge(knowledge, await knowledge.keeper.current(options));
  }

  /** With `doubtFolder`, mail that is a ham lesson by its folder alone is judged as if it had not been learned. */
  assess(message: Message, account: string | null, { doubtFolder = false } = {}): Assessment {
    const document = personalise(message, this.owner);
    const { caution } = this.knowledge.settings.data.config;
    const hidden = doubtFolder ? this.model.asHiddenSpam(message.identity, account, caution) : undefined;
    const { value, score, verdict: scored, exception } = hidden ?? this.model.judge(document, account, caution);
    const cover = this.assessCover(message, account);
    if (cover && isJudgedByCover(message.wrapping, scored, cover.verdict)) return cover;
    const coverIsSpam = scored === 'ham' && cover?.verdict === 'spam';
    const { bounce, sender } = message.envelope;
    const awaitedAnswer = isAwaitedAnswer(document, bounce, () => this.knowledge.lessons.taughtOf(sender));
    const listing = listingOf(message.envelope, this.whitelist);
    const block = blockOf(message, this.blocklist, listing);
    const blockedBy = block?.entry ?? null;
    const whitelistedBy = block ? null : protectingEntry(listing);
    const whitelisted = whitelistedBy !== null;
    const verdict = overrule(scored, {
      whitelisted,
      blocked: block !== null,
      coverIsSpam,
      awaitedAnswer,
      textUnread: message.omissions.length > 0 && document.body === '',
      onlyOrdinaryAttachmentIsSpam: scored === 'spam' && this.isCleanWithoutOrdinaryAttachment(message, account),
    });
    const isLegitimate = looksLegitimate({ verdict, value, whitelisted }, this.model.isReady);
    const rules = describeRules(message, { listing, block, awaitedAnswer, coverIsSpam });
    return {
      message,
      document,
      value,
      score,
      verdict,
      whitelistedBy,
      blockedBy,
      rules,
      exception,
      looksLegitimate: isLegitimate,
    };
  }

  private assessCover(
    { wrapping, attached: _attached, ...message }: Message,
    account: string | null,
  ): Assessment | null {
    if (!wrapping || wrapping.kind === 'forward') return null;
    return this.assess({ ...message, document: wrapping.cover }, account);
  }

  /** Paperwork is ordinary, and so is whatever a known sender attaches. */
  private isCleanWithoutOrdinaryAttachment({ attached, ...message }: Message, account: string | null): boolean {
    if (!attached || !(attached.isPaperwork || senderStandings(this.knowledge)(message.envelope) !== 'stranger'))
      return false;
    return this.assess({ ...message, document: attached.bodyAlone }, account).verdict !== 'spam';
  }

  thresholds(account: string | null): Thresholds {
    const { threshold, unsureFrom } = this.model.calibration(account, this.knowledge.settings.data.config.caution);
    return { threshold: toScore(threshold), unsureFrom: toScore(unsureFrom) };
  }

  explain(assessment: Assessment, source: string): Scored {
    return explainAssessment(assessment, source, this.model, this.knowledge.lessons);
  }
}

/** Remembers what a message scored, for the lists that show it. */
export function describeScored(tracks: Tracks, { account, role }: StoredFolder, assessment: Assessment): void {
  const { identity, envelope } = assessment.message;
  tracks.describe(identity, account, envelope, assessment.value, shownVerdict(role === 'junk', assessment));
}
