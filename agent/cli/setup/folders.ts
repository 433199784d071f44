import { FOLDER_USES, type FolderUse, withUse } from '../../../shared/folder-uses.ts';
import type { Account } from '../../../shared/settings.ts';
import type { Survey } from '../../imap/roles.ts';
import type { Role } from '../../policy/track.ts';
import { USE_NAMES } from '../account-folders.ts';
import { columns } from '../output.ts';
import { choose, chooseSeveral, say } from './dialogue.ts';

const MOST_NAMED = 6;

const pathsOf = ({ folders }: Survey, ...roles: Role[]): string[] =>
  folders.filter(({ role }) => roles.includes(role)).map(({ path }) => path);

function listed(paths: string[]): string {
  const more = paths.length - MOST_NAMED;
  return paths.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function describeRoles(survey: Survey): string[] {
  const noJunk = survey.gmail
    ? "none; tick 'Show in IMAP' beside Spam in Gmail's settings"
    : 'none; Junco will make one';
  const archive = pathsOf(survey, 'archive');
  const used = (wanted: FolderUse): string[] =>
    survey.choices.filter(({ use, fixed }) => !fixed && use === wanted).map(({ path }) => path);
  return columns([
    ['Filtered', listed(pathsOf(survey, 'watched'))],
    ['Good mail', listed(archive.length > 0 ? archive : pathsOf(survey, 'watched', 'ordinary'))],
    ['Junk', pathsOf(survey, 'junk')[0] ?? noJunk],
    ...(used('spam').length > 0 ? [['Also spam', listed(used('spam'))]] : []),
    ...(used('neither').length > 0 ? [['Left out', listed(used('neither'))]] : []),
    ['Sent', pathsOf(survey, 'sent')[0] ?? 'none'],
    ['Trash', survey.trash ?? 'none'],
  ]);
}

async function askUse({ choices }: Survey, account: Account): Promise<Partial<Account>> {
  const open = choices.filter(({ fixed }) => !fixed);
  const path = await choose(
    'Which folder?',
    open.map(({ path, use }): [string, string] => [path, `${path} (${USE_NAMES[use]})`]),
  );
  const choice = open.find((other) => other.path === path);
  if (!choice) return {};
  const uses = FOLDER_USES.map((use): [FolderUse, string] => [use, USE_NAMES[use]]);
  return withUse(account, choice, await choose('Its mail counts as', uses, choice.use));
}

/** Shows what each folder will be used for, and asks for one correction. Null once the person agrees. */
export async function askFolderChange(survey: Survey, account: Account): Promise<Partial<Account> | null> {
  say('info', 'Junco will use your folders like this:', ...describeRoles(survey));
  const current = {
    junkFolder: pathsOf(survey, 'junk')[0],
    sentFolder: pathsOf(survey, 'sent')[0],
    trashFolder: survey.trash ?? undefined,
  };
  const others = survey.folders.map(({ path }) => path).filter((path) => path !== 'INBOX');
  if (others.length === 0) return null;
  const field = await choose('Is that right?', [
    ['agreed', 'Yes, learn from my mail'],
    ['junkFolder', 'Choose another Junk folder'],
    ['sentFolder', 'Choose another Sent folder'],
    ['trashFolder', 'Choose another Trash folder'],
    ['watchFolders', 'Filter more folders than INBOX'],
    ['use', 'Choose which folders count as good mail or spam'],
  ]);
  if (field === 'agreed') return null;
  const taken = Object.entries(current).flatMap(([other, path]) => (other === field ? [] : [path]));
  const free = others.filter((path) => !taken.includes(path));
  if (field === 'use' ? survey.choices.every(({ fixed }) => fixed) : free.length === 0) {
    say('warn', 'Every folder has a use already; make another in your mail program first.');
    return {};
  }
  if (field === 'use') return askUse(survey, account);
  if (field === 'watchFolders') {
    const watched = pathsOf(survey, 'watched').filter((path) => free.includes(path));
    return { watchFolders: await chooseSeveral('Which folders? Space ticks one.', free, watched) };
  }
  const choices = free.map((path): [string, string] => [path, path]);
  return { [field]: await choose('Which folder?', choices, current[field]) };
}
