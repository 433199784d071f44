import { useOf } from '../../shared/folder-uses.ts';
import type { Account } from '../../shared/settings.ts';
import { isExplicit, type Label } from '../../shared/verdict.ts';
import { roleFor, type Survey } from '../imap/roles.ts';
import type { Stores } from '../store/stores.ts';

/** What the person taught stays. */
export function dropImplicitLesson({ lessons }: Pick<Stores, 'lessons'>, identity: string, label: Label): void {
  const lesson = lessons.find(identity);
  if (lesson?.label === label && !isExplicit(lesson.origin)) lessons.remove(identity);
}

/** Takes back what each folder with a new use has taught, and leaves it for first training to read again. */
export function relearnChangedFolders(stores: Stores, before: Account, after: Account, survey: Survey): void {
  const { ledger, places, tracks, accounts } = stores;
  const { name } = after;
  ledger.transaction(() => {
    for (const choice of survey.choices) {
      const [was, is] = [useOf(before, choice), useOf(after, choice)];
      if (was === is) continue;
      const { path } = choice;
      accounts.update(name, { trained: false });
      const known = places.folders(name);
      const folder = known.find((other) => other.path === path);
      for (const identity of folder && was !== 'neither' ? places.identities(folder.id).values() : []) {
        if (places.inJunk(identity, name)) continue;
        dropImplicitLesson(stores, identity, was === 'good' ? 'ham' : 'spam');
        const track = tracks.find(identity, name);
        if (track && was === 'spam') tracks.put(identity, name, { ...track, side: 'kept' });
      }
      const status = survey.folders.find((listed) => listed.path === path)?.status;
      if (!status || known.length === 0) continue;
      const { uidValidity, uidNext } = status;
      const role = roleFor(
        is,
        survey.folders.some((listed) => listed.role === 'archive'),
      );
      const afresh = { path, role, uidValidity, nextUid: uidNext, indexedBelow: uidNext, lastLook: Date.now() };
      places.replaceFolders(name, [
        ...known.filter((other) => other !== folder).map((other) => ({ folder: other, formerPath: other.path })),
        { folder: afresh, formerPath: null },
      ]);
    }
  });
}
