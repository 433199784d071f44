import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../shared/errors.ts';
import type { FolderChoice } from '../../shared/folder-uses.ts';
import type { Account } from '../../shared/settings.ts';
import { signInCommand } from '../../shared/sign-in.ts';
import { call } from '../lib/agent.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from '../ui/format.ts';
import { AccountForm, Field, FolderList, Tick, usesOf } from './account-form.tsx';
import { Problem } from './parts.tsx';

export interface EditProps {
  account: Account;
  onDone: (text: string) => void;
  onCancel: () => void;
}

export function ChooseFolders({ account: { name }, onDone, onCancel }: EditProps): VNode {
  const [folders, setFolders] = useState<FolderChoice[]>();
  const [error, setError] = useState('');
  // Once only: each listing signs in to the server.
  useEffect(() => {
    call('accountFolders', { name }).then(setFolders, (failure) => setError(messageOf(failure)));
  }, [name]);
  if (!folders) return error ? <Problem text={error} /> : <p role="status">{t('dashAcctListing')}</p>;
  const save = async (): Promise<void> => {
    await call('accountSet', { name, changes: {}, folderUses: usesOf(folders) });
    onDone(t('dashAcctFoldersSaved'));
  };
  return (
    <AccountForm submit={t('dashAcctSave')} onSubmit={save} onCancel={onCancel}>
      <p>{t('dashAcctFoldersLead')}</p>
      <FolderList folders={folders} onChange={setFolders} />
      <p class="quiet">{t('dashAcctFoldersChange')}</p>
    </AccountForm>
  );
}

export function SignInAgain({ account: { name, host, user, oauth }, onDone, onCancel }: EditProps): VNode {
  const [password, setPassword] = useState('');
  if (oauth) {
    return (
      <p class="notice" role="alert">
        {t('dashAcctOAuthAgain', isolated(signInCommand(name)))}
      </p>
    );
  }
  const signIn = async (): Promise<void> => {
    await call('accountSet', { name, changes: {}, password });
    onDone(t('dashAcctSignedIn', isolated(host)));
  };
  const label = t('dashAcctPasswordFor', isolated(user), isolated(host));
  return (
    <AccountForm submit={t('dashAcctSignIn')} onSubmit={signIn} onCancel={onCancel}>
      <Field label={label} type="password" value={password} onInput={setPassword} />
    </AccountForm>
  );
}

export function Rename({ account: { name }, onDone, onCancel }: EditProps): VNode {
  const [to, setTo] = useState(name);
  const rename = async (): Promise<void> => {
    const renamed = await call('accountRename', { name, to });
    onDone(t('dashAcctRenamed', isolated(name), isolated(renamed.name)));
  };
  return (
    <AccountForm submit={t('dashAcctSave')} onSubmit={rename} onCancel={onCancel}>
      <Field label={t('dashAcctNewName')} value={to} onInput={setTo} />
    </AccountForm>
  );
}

export function Remove({ account: { name }, onDone, onCancel }: EditProps): VNode {
  const [forget, setForget] = useState(false);
  const remove = async (): Promise<void> => {
    const { leftInKeychain } = await call('accountRemove', { name, forget });
    onDone(t(leftInKeychain ? 'dashAcctLeftInKeychain' : 'dashAcctRemoved', isolated(name)));
  };
  return (
    <AccountForm submit={t('dashAcctRemoveNow')} onSubmit={remove} onCancel={onCancel}>
      <p>{t('dashAcctRemoveLead')}</p>
      <Tick label={t('dashAcctForget')} checked={forget} onChange={setForget} />
    </AccountForm>
  );
}
