import * as z from 'zod/mini';
import { JuncoError } from '../../shared/errors.ts';
import type { SecretStore } from '../../shared/settings.ts';
import { Queue } from '../../shared/queue.ts';
import { writeAtomically } from './atomic-file.ts';
import { commandSchema, redeemTicket } from './command-tickets.ts';
import { type Home, isSystemHome } from './home.ts';
import { damaged, readVersionedJson, versionedJson } from './json-file.ts';
import { type Keychain, systemKeychain } from './keychain.ts';
import { type PasswordCommand, runPasswordCommand } from './password-command.ts';
import { isSameRecipient, recipientOf, recipientSchema, type SecretOwner } from './recipient.ts';

const VERSION = 1;

/** The keychain holds an earlier secret, which it would not let Junco replace or erase. */
const leftInKeychain = z.optional(z.boolean());

const ownership = {
  account: z.string(),
  /** Its name in the keychain where that differs, so that a rename need not reach the keychain. */
  entry: z.optional(z.string()),
  /** Junco 0.1 left it out. Null if the account had gone by the time that was made good. */
  recipient: z.optional(z.nullable(recipientSchema)),
};

const placeSchema = z.union([
  z.object({ ...ownership, store: z.literal('keychain') }),
  z.object({
    ...ownership,
    store: z.literal('file'),
    secret: z.string(),
    /** The person asked for the file, so later secrets go there too. */
    chosen: z.optional(z.boolean()),
    leftInKeychain,
  }),
  // Here and not in the settings, which a backup or a request can supply.
  z.object({ ...ownership, store: z.literal('command'), command: commandSchema, leftInKeychain }),
]);
type Place = z.infer<typeof placeSchema>;

const isInKeychain = (place?: Place): boolean => place?.store === 'keychain' || place?.leftInKeychain === true;

const isFor = ({ recipient }: Place, owner: SecretOwner): boolean =>
  recipient === undefined || (recipient !== null && isSameRecipient(recipient, recipientOf(owner)));

const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

export class KeychainLocked extends JuncoError {}

/** One account's secret. */
export interface SecretSlot {
  /** Whatever changes the secret runs here, so that a token being refreshed never overwrites a newer sign-in. */
  queue: Queue;
  /** The person has only just given it, and it is not stored yet. */
  onTrial?: boolean;
  get(): Promise<string | null>;
  set(secret: string): Promise<unknown>;
}

/** Passwords and tokens: in the system's keychain, in a file that only the person can read, or behind a command. */
export class Secrets {
  readonly #home: Home;
  readonly #path: string;
  readonly #keychain: Keychain;
  readonly #prefersKeychain: boolean;
  readonly #queues = new Map<string, Queue>();
  /** A command may ask for a passphrase, which then serves the next. */
  readonly #commands = new Queue();

  constructor(home: Home, keychain?: Keychain) {
    this.#home = home;
    this.#path = home.secrets;
    this.#keychain = keychain ?? systemKeychain();
    this.#prefersKeychain = keychain !== undefined || isSystemHome(home);
  }

  slot(owner: SecretOwner): SecretSlot {
    const queue = this.#queues.get(owner.name) ?? new Queue();
    this.#queues.set(owner.name, queue);
    return { queue, get: () => this.get(owner), set: (secret) => this.set(owner, secret) };
  }

  /** Null also when the secret under that name was given for another server or user. */
  async get(owner: SecretOwner): Promise<string | null> {
    const account = owner.name;
    const place = this.#placeOf(account);
    if (!place || !isFor(place, owner)) return null;
    if (place.store === 'file') return place.secret;
    if (place.store === 'command') return this.#commands.run(() => runPasswordCommand(place.command));
    return this.#keychain({ action: 'get', key: this.#keyOf(account) }).catch(() => {
      throw new KeychainLocked(
        `The keychain that holds the password of ${account} is locked or out of reach; Junco can sign in once you unlock it.`,
      );
    });
  }

  storeOf(account: string): Place['store'] | undefined {
    return this.#placeOf(account)?.store;
  }

  accountsInKeychain(): string[] {
    return this.#places().flatMap(({ account, store }) => (store === 'keychain' ? [account] : []));
  }

  /** Without a `choice`, a keychain that refuses the secret leaves it to the file. */
  async set(owner: SecretOwner, secret: string, choice?: SecretStore): Promise<SecretStore> {
    const [account, recipient] = [owner.name, recipientOf(owner)];
    // A damaged file is refused before the keychain is changed.
    const before = this.#placeOf(account);
    const store = choice ?? (before?.store === 'file' && before.chosen ? 'file' : undefined);
    const triesKeychain = store ? store === 'keychain' : this.#prefersKeychain || before?.store === 'keychain';
    if (triesKeychain && (await succeeds(this.#keychain({ action: 'set', key: this.#keyOf(account), secret })))) {
      this.#replace(account, [{ account, recipient, store: 'keychain' }]);
      return 'keychain';
    }
    if (store === 'keychain') {
      throw new KeychainLocked('The keychain is locked or out of reach; unlock it, or choose "--secret-store file".');
    }
    const chosen = store === 'file' || undefined;
    const wasInKeychain = isInKeychain(before) || undefined;
    const place: Place = { account, recipient, store: 'file', secret, chosen, leftInKeychain: wasInKeychain };
    this.#replace(account, [place]);
    if (choice) await this.#eraseLeftover(place);
    return 'file';
  }

  commandFor(ticket: string): PasswordCommand {
    return redeemTicket(this.#home, ticket);
  }

  async setCommand(owner: SecretOwner, command: PasswordCommand): Promise<'command'> {
    const [account, recipient] = [owner.name, recipientOf(owner)];
    const wasInKeychain = isInKeychain(this.#placeOf(account)) || undefined;
    const place: Place = { account, recipient, store: 'command', command, leftInKeychain: wasInKeychain };
    this.#replace(account, [place]);
    await this.#eraseLeftover(place);
    return 'command';
  }

  /** Ties each secret that Junco 0.1 stored to the account that has its name now, or else to none. */
  bindOldSecrets(accounts: SecretOwner[]): void {
    const places = this.#places();
    const unbound = places.filter(({ recipient }) => recipient === undefined);
    for (const place of unbound) {
      const account = accounts.find(({ name }) => name === place.account);
      place.recipient = account ? recipientOf(account) : null;
    }
    if (unbound.length > 0) this.#write(places);
  }

  /** For when the person has changed the account by a command, and its secret was seen to work still. */
  rebind(before: SecretOwner, after: SecretOwner): void {
    const place = this.#placeOf(before.name);
    if (place && isFor(place, before)) this.#replace(before.name, [{ ...place, recipient: recipientOf(after) }]);
  }

  /** Safe to repeat. */
  rename(from: string, to: string): void {
    const place = this.#placeOf(from);
    if (!place) return;
    const others = this.#places().filter(({ account }) => account !== from && account !== to);
    this.#write([...others, { ...place, account: to, entry: place.entry ?? from }]);
  }

  /** A keychain that is locked or gone does not prevent this, but keeps its entry. */
  async remove(account: string): Promise<{ leftInKeychain: boolean }> {
    const place = this.#placeOf(account);
    const left = isInKeychain(place) && !(await this.#erase(account));
    if (place) this.#replace(account, []);
    return { leftInKeychain: left };
  }

  async #eraseLeftover(place: Exclude<Place, { store: 'keychain' }>): Promise<void> {
    if (place.leftInKeychain && (await this.#erase(place.account))) {
      this.#replace(place.account, [{ ...place, leftInKeychain: undefined }]);
    }
  }

  #erase(account: string): Promise<boolean> {
    return succeeds(this.#keychain({ action: 'delete', key: this.#keyOf(account) }));
  }

  #keyOf(account: string): string {
    return `${this.#entryOf(account)} (${this.#path})`;
  }

  #entryOf(account: string): string {
    const entries = new Map(this.#places().map((place) => [place.account, place.entry ?? place.account]));
    const taken = new Set(entries.values());
    let free = account;
    for (let number = 2; taken.has(free); number++) free = `${account} ${number}`;
    return entries.get(account) ?? free;
  }

  #places(): Place[] {
    const result = z.array(placeSchema).safeParse((readVersionedJson(this.#path, VERSION) ?? { secrets: [] }).secrets);
    if (!result.success) throw damaged(this.#path, 'its list of secrets cannot be read');
    return result.data;
  }

  #placeOf(account: string): Place | undefined {
    return this.#places().find((place) => place.account === account);
  }

  #replace(account: string, places: Place[]): void {
    const others = this.#places().filter((place) => place.account !== account);
    const entry = this.#entryOf(account);
    this.#write([...others, ...places.map((place) => (entry === account ? place : { ...place, entry }))]);
  }

  #write(secrets: Place[]): void {
    writeAtomically(this.#path, versionedJson(VERSION, { secrets }));
  }
}
