import { type Deed, type Kind, type Letter, writeLetter } from './letters.ts';
import type { Held, Stage } from './stage.ts';

export interface Copy extends Held {
  letter: Letter;
}

export interface Moment {
  copies: Copy[];
  junkUidNext: number;
}

export const isRead = ({ flags }: Held) => flags.includes('\\Seen');
export const isValued = ({ flags }: Held) => flags.includes('\\Flagged') || flags.includes('\\Answered');
export const copiesOf = (letter: Letter, copies: Copy[]) => copies.filter((copy) => copy.letter === letter);

/** The mailbox on a stage, with a record of what everyone but Junco did in it. */
export class Mailbox {
  readonly letters: Letter[] = [];
  /** The present name of the folder that began as Projects. */
  projects = 'Projects';
  /** Letters that went from Junk to Trash or Sent, and may yet be rescued from there. */
  private readonly setAside = new Set<Letter>();

  constructor(
    readonly stage: Stage,
    private readonly hasBackupRule: boolean,
    private readonly log: (line: string) => void,
  ) {}

  /** What is not marked as deleted, the newest letter first. */
  async live(): Promise<Copy[]> {
    const held = (await this.stage.contents()).filter(({ flags }) => !flags.includes('\\Deleted'));
    return this.letters
      .toReversed()
      .flatMap((letter) => held.filter(({ digest }) => digest === letter.digest).map((copy) => ({ ...copy, letter })));
  }

  async moment(): Promise<Moment> {
    return { copies: await this.live(), junkUidNext: await this.stage.junkUidNext() };
  }

  async add(kind: Kind, folder: string, flags: string[] = [], recipient?: string) {
    const letter = writeLetter(kind, this.letters.length + 1, this.stage.now(), recipient);
    this.letters.push(letter);
    this.log(`${letter.subject} comes to ${folder} ${flags.join(' ')}`);
    if (folder === 'INBOX') letter.past.add('delivered to the inbox');
    for (const target of this.hasBackupRule && folder !== 'Sent' ? ['Backup', folder] : [folder]) {
      await this.stage.append(target, letter.raw, flags);
      letter.copies++;
    }
    return letter;
  }

  async flag(copy: Copy, flag: string) {
    await this.note(copy, `gets ${flag}`);
    if (isValued({ ...copy, flags: [flag] })) copy.letter.past.add('valued');
    await this.stage.flag(copy, flag);
  }

  /** `junking` says who it is, should `to` be Junk. */
  async move(copy: Copy, to: string, { by = 'desktop', junking = 'junked by the person' as Deed } = {}) {
    const { letter } = copy;
    await this.note(copy, `is moved to ${to} (${to === 'Junk' ? junking : by})`);
    this.noteLeaving(copy);
    letter.past.add('moved');
    if (to === 'Junk') letter.past.add(junking);
    else if (this.comesFromJunk(copy)) {
      if (to === 'Trash' || to === 'Sent') this.setAside.add(letter);
      else letter.past.add('rescued');
    }
    if (by === 'desktop') return this.stage.move(copy, to);
    await this.stage.copy(copy, to);
    await this.stage.flag(copy, '\\Deleted');
  }

  async copy(copy: Copy, to: string) {
    const { letter } = copy;
    await this.note(copy, `is copied to ${to}`);
    letter.copies++;
    letter.past.add('moved');
    if (to === 'Junk') letter.past.add('junked by the person').add('copied to Junk');
    else if (this.comesFromJunk(copy)) letter.past.add('copied out of Junk');
    await this.stage.copy(copy, to);
  }

  async expunge(copy: Copy) {
    await this.note(copy, 'is deleted for good');
    this.noteLeaving(copy);
    copy.letter.copies--;
    await this.stage.expunge(copy);
  }

  /** In Junk and in a kept folder, and then only in the second, is also how a rescue by copying looks. */
  private noteLeaving({ folder, letter: { past } }: Copy) {
    if (folder === 'Junk' && past.has('copied to Junk')) past.add('copied out of Junk');
  }

  private comesFromJunk({ folder, letter }: Copy) {
    return folder === 'Junk' || (this.setAside.has(letter) && (folder === 'Trash' || folder === 'Sent'));
  }

  private async note({ letter, folder }: Copy, what: string) {
    this.log(`${letter.subject} in ${folder} ${what}`);
    if (copiesOf(letter, await this.live()).length > letter.copies) letter.past.add('touched while half moved');
  }
}
