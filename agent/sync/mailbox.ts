import { JuncoError } from '../../shared/errors.ts';
import type { Account } from '../../shared/settings.ts';
import { SECOND } from '../../shared/time.ts';
import { canMoveSafely, createJunkFolder, editKeywords } from '../imap/change.ts';
import { Connection, type Listener } from '../imap/connection.ts';
import { Authenticator } from '../imap/credentials.ts';
import { Refusal } from '../imap/failure.ts';
import { listThese, refresh, type Summary } from '../imap/fetch.ts';
import { type Survey, surveyFolders } from '../imap/roles.ts';
import type { Log } from '../log.ts';
import type { ReaderPool } from '../mail/reader-pool.ts';
import { reconcileFolders } from '../policy/folders.ts';
import type { Stance } from '../policy/protection.ts';
import type { Role } from '../policy/track.ts';
import type { StoredFolder } from '../store/places.ts';
import type { SecretSlot } from '../store/secrets.ts';
import type { Settings } from '../store/settings.ts';
import type { Stores } from '../store/stores.ts';
import { Turns } from './turns.ts';

/** INBOX and Junk each get a connection that idles there, and the roamer visits the rest. */
type Post = 'inbox' | 'junk' | 'roamer';

export interface Watcher {
  onNews(): void;
  onClose(error: JuncoError): void;
}

export interface MailboxParts extends Pick<Stores, 'places' | 'accounts'> {
  settings: Settings;
  secret: SecretSlot;
  readers: ReaderPool;
  /** This home's keyword on the mail that it moves. */
  ownClaim: string;
  log: Log;
}

/** One account's server: at most three connections, and its folders. */
export class Mailbox {
  /** Without a watcher, one connection does everything. */
  watcher: Watcher | null = null;
  /** Something may have left Junk since its UIDs were last compared. */
  junkChanged = true;
  /** Why no mail can be moved, if so. */
  obstacle: string | null = null;
  /** Lesser troubles, each under the key of its cause. */
  readonly warnings = new Map<string, string>();
  readonly turns = new Turns();
  private readonly connections = new Map<Post, Promise<Connection>>();
  /** Includes those that are still signing in. */
  private readonly opened = new Map<Post, Connection>();
  private readonly authenticator: Authenticator;
  private retired = false;

  constructor(
    readonly account: Account,
    private readonly parts: MailboxParts,
  ) {
    this.authenticator = new Authenticator(account, parts.secret);
  }

  get name(): string {
    return this.account.name;
  }

  get mayChange(): boolean {
    return this.account.mode === 'move' && this.obstacle === null;
  }

  get stance(): Stance {
    const { settings, accounts, ownClaim } = this.parts;
    const { standingBy } = accounts.find(this.name);
    return { mayChange: this.mayChange, moveRead: settings.data.config.moveRead, ownClaim, standingBy };
  }

  get readers(): ReaderPool {
    return this.parts.readers;
  }

  log(line: string): void {
    this.parts.log(`${this.name}: ${line}`);
  }

  folders(...roles: Role[]): StoredFolder[] {
    return this.parts.places.folders(this.name).filter(({ role }) => roles.includes(role));
  }

  get inbox(): StoredFolder | undefined {
    return this.folders('watched').find(({ path }) => path === 'INBOX');
  }

  get junk(): StoredFolder | undefined {
    return this.folders('junk')[0];
  }

  get trash(): StoredFolder | undefined {
    const { trash } = this.parts.accounts.find(this.name).roles;
    return this.folders('ignored').find(({ path }) => path === trash);
  }

  roamer(): Promise<Connection> {
    return this.connect('roamer');
  }

  connectionTo({ path, role }: StoredFolder): Promise<Connection> {
    if (this.watcher && path === 'INBOX') return this.connect('inbox');
    return this.connect(this.watcher && role === 'junk' ? 'junk' : 'roamer');
  }

  /** These messages as they stand now, without those that have left the folder. */
  async listNow(folder: StoredFolder, uids: number[]): Promise<Summary[]> {
    const connection = await this.connectionTo(folder);
    await refresh(connection, folder);
    return listThese(connection, folder, uids);
  }

  async editKeywords(folder: StoredFolder, uids: number[], edit: 'add' | 'remove', keywords: string[]): Promise<void> {
    if (uids.length > 0) await editKeywords(await this.connectionTo(folder), folder, uids, edit, keywords);
  }

  /** A folder that the server will not open does not stop the others, unless it is the inbox. */
  async tolerating(folder: StoredFolder, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
      this.warn(`folder ${folder.id}`, null);
    } catch (error) {
      if (!(error instanceof Refusal) || folder.path === 'INBOX') throw error;
      for (const connection of this.opened.values()) connection.reopenBeforeUse(folder.path);
      if (folder.role === 'junk') this.junkChanged = true;
      this.warn(`folder ${folder.id}`, error.message);
    }
  }

  /** Brings the stored folders up to date, and returns the next UID of each by path. */
  async survey(): Promise<Map<string, number>> {
    const { places, accounts } = this.parts;
    const roamer = await this.roamer();
    const now = Date.now();
    const survey = await this.surveyWithJunk(roamer);
    const junkBefore = this.junk?.id;
    places.replaceFolders(this.name, reconcileFolders(survey.folders, places.folders(this.name), now));
    if (this.junk?.id !== junkBefore) this.junkChanged = true;
    this.obstacle = this.findObstacle(roamer, survey);
    // A folder that has gone takes its warning with it.
    const causes = new Set(places.folders(this.name).map(({ id }) => `folder ${id}`));
    for (const cause of this.warnings.keys())
      if (cause.startsWith('folder ') && !causes.has(cause)) this.warn(cause, null);
    const closed = survey.folders.filter(({ role, status }) => !status && role !== 'ignored').map(({ path }) => path);
    this.warn(
      'closed',
      closed[0] && `${this.account.host} will not describe ${closed.join(', ')}, so Junco may miss mail there.`,
    );
    this.warn(
      'missing',
      survey.missing[0] && `The folder ${survey.missing[0]} does not exist; correct it with "junco account set".`,
    );

    const paths = (role: Role): string[] => this.folders(role).map(({ path }) => path);
    const [junk = null] = paths('junk');
    const [sent = null] = paths('sent');
    accounts.update(this.name, { roles: { junk, sent, trash: survey.trash, watched: paths('watched') } });

    return new Map(survey.folders.map(({ path, status }) => [path, status?.uidNext ?? 0]));
  }

  /** A survey can be stale for the folder that its connection has open. */
  get roamersFolder(): string | null {
    return this.opened.get('roamer')?.openPath ?? null;
  }

  warn(cause: string, warning: string | null | undefined): void {
    if (warning && this.warnings.get(cause) !== warning) this.log(warning);
    if (warning) this.warnings.set(cause, warning);
    else this.warnings.delete(cause);
  }

  disconnect(): void {
    for (const connection of this.opened.values()) connection.close();
    this.connections.clear();
    this.junkChanged = true;
  }

  /** Disconnects for good. */
  retire(): void {
    this.retired = true;
    this.disconnect();
  }

  private async surveyWithJunk(roamer: Connection): Promise<Survey> {
    const survey = await surveyFolders(roamer);
    const { mode, junkFolder } = this.account;
    const hasJunk = survey.folders.some(({ role }) => role === 'junk');
    if (hasJunk || survey.gmail || junkFolder || mode !== 'move' || !canMoveSafely(roamer)) return survey;
    await createJunkFolder(roamer).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    return surveyFolders(roamer);
  }

  private findObstacle(roamer: Connection, { gmail }: Survey): string | null {
    if (!canMoveSafely(roamer)) {
      return `${this.account.host} has neither MOVE nor UIDPLUS, so no move is safe and Junco only watches.`;
    }
    if (this.junk) return null;
    if (gmail && !this.account.junkFolder) {
      return "Gmail hides Spam from IMAP; tick 'Show in IMAP' beside Spam under Labels in Gmail's settings.";
    }
    return `There is no Junk folder to move spam to; name one with "junco account set ${this.name} --junk-folder".`;
  }

  private async connect(post: Post): Promise<Connection> {
    const existing = this.connections.get(post);
    const connection = await existing?.catch(() => undefined);
    if (connection?.usable) return connection;
    const latest = this.connections.get(post);
    if (latest && latest !== existing) return latest;
    const opening = this.open(post);
    this.connections.set(post, opening);
    return opening;
  }

  private open(post: Post): Promise<Connection> {
    const timeoutMs = this.parts.settings.data.config.timeoutSeconds * SECOND;
    return this.authenticator.signIn((credentials) => {
      if (this.retired) throw new JuncoError(`The account ${this.name} was stopped or changed meanwhile; try again.`);
      const connection = new Connection(this.account, credentials, { timeoutMs, listener: this.listenerAt(post) });
      this.opened.get(post)?.close();
      this.opened.set(post, connection);
      return connection;
    });
  }

  private listenerAt(post: Post): Listener | undefined {
    if (post === 'roamer') return undefined;
    return {
      onArrival: () => this.watcher?.onNews(),
      onChange: () => {
        if (post !== 'junk') return;
        this.junkChanged = true;
        this.watcher?.onNews();
      },
      onClose: (error) => this.watcher?.onClose(error),
    };
  }
}
