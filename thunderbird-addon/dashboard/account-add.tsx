import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { FoundServer, ImapServer, UntrustedCertificate } from '../../shared/api/accounts.ts';
import type { FolderChoice } from '../../shared/folder-uses.ts';
import type { Account } from '../../shared/settings.ts';
import { call } from '../lib/agent.ts';
import { t } from '../lib/i18n.ts';
import type { MailAccount } from '../lib/thunderbird-accounts.ts';
import { isolated } from '../ui/format.ts';
import { AccountForm, Field, FolderList, Tick, usesOf } from './account-form.tsx';

const TLS_KINDS: Account['tls'][] = ['implicit', 'starttls', 'none'];

interface Login {
  account: Account;
  password: string;
}

type Step =
  | { at: 'address'; address?: string }
  | { at: 'known'; address: string; server: ImapServer }
  | { at: 'sign-in'; address: string; found: FoundServer | null }
  | { at: 'certificate'; login: Login; certificate: UntrustedCertificate }
  | { at: 'folders'; login: Login; folders: FolderChoice[] };

type StepProps<At extends Step['at']> = Extract<Step, { at: At }> & { go: (step: Step) => void; onCancel: () => void };

async function signIn(login: Login): Promise<Step> {
  const reply = await call('accountPreview', login);
  return 'folders' in reply ? { at: 'folders', login, ...reply } : { at: 'certificate', login, ...reply };
}

/** Asks the agent only what the server's provider wants for a sign-in. */
function KnownStep({ address, server, go }: StepProps<'known'>): VNode {
  useEffect(() => {
    call('accountDiscover', { address, server }).then(
      ({ found }) => go({ at: 'sign-in', address, found }),
      () => go({ at: 'address', address }),
    );
  }, []);
  return <p role="status">{t('dashAcctWorking')}</p>;
}

function AddressStep({ address: suggested = '', go, onCancel }: StepProps<'address'>): VNode {
  const [typed, setTyped] = useState(suggested);
  const address = typed.trim().toLowerCase();
  const discover = async (): Promise<void> =>
    go({ at: 'sign-in', address, ...(await call('accountDiscover', { address })) });
  return (
    <AccountForm submit={t('dashAcctContinue')} onSubmit={discover} onCancel={onCancel}>
      <Field label={t('dashAcctAddress')} value={typed} onInput={setTyped} />
    </AccountForm>
  );
}

function SignInStep({ address, found, go, onCancel }: StepProps<'sign-in'>): VNode {
  const [host, setHost] = useState(found?.host ?? '');
  const [port, setPort] = useState(String(found?.port ?? 993));
  const [tls, setTls] = useState(found?.tls ?? 'implicit');
  const [user, setUser] = useState(found?.user ?? address);
  const [password, setPassword] = useState('');
  const [agreed, setAgreed] = useState(false);
  const server = { host: host.trim().toLowerCase(), port: Number(port), tls };
  const asFound = found?.host === server.host ? found : null;
  const provider = asFound?.provider;
  const submit = async (): Promise<void> =>
    go(await signIn({ account: { name: address, user: user.trim(), mode: 'move', ...server }, password }));
  if (provider?.oauth === 'required') {
    return (
      <AccountForm submit={t('dashAcctBack')} onSubmit={async () => go({ at: 'address', address })} onCancel={onCancel}>
        <p class="notice" role="alert">
          {t('dashAcctOAuthOnly', provider.name)}
        </p>
      </AccountForm>
    );
  }
  return (
    <AccountForm submit={t('dashAcctSignIn')} onSubmit={submit} onCancel={onCancel}>
      {!found && <p>{t('dashAcctNotFound')}</p>}
      <Field label={t('dashAcctHost')} value={host} onInput={setHost} />
      {asFound?.needsConfirming && (
        <Tick required label={t('dashAcctForeign', isolated(asFound.host))} checked={agreed} onChange={setAgreed} />
      )}
      <Field label={t('dashAcctPort')} type="number" value={port} onInput={setPort} />
      <label class="field">
        {t('dashAcctTls')}
        <select value={tls} onChange={(event) => setTls(event.currentTarget.value as Account['tls'])}>
          {TLS_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {t(`dashAcctTls_${kind}`)}
            </option>
          ))}
        </select>
      </label>
      <Field label={t('dashAcctUser')} value={user} onInput={setUser} />
      <p class="notice">{provider ? `${provider.passwordHint}.` : t('dashAcctHint')}</p>
      <Field label={t('dashAcctPassword')} type="password" value={password} onInput={setPassword} />
      {provider?.oauth && <p class="quiet">{t('dashAcctOAuthOffered')}</p>}
    </AccountForm>
  );
}

function CertificateStep({ login, certificate, go, onCancel }: StepProps<'certificate'>): VNode {
  const [agreed, setAgreed] = useState(false);
  const { pem, subject, validTo, fingerprint } = certificate;
  const trust = async (): Promise<void> =>
    go(await signIn({ ...login, account: { ...login.account, certificate: pem } }));
  return (
    <AccountForm submit={t('dashAcctSignIn')} onSubmit={trust} onCancel={onCancel}>
      <p class="notice spam" role="alert">
        {t('dashAcctUntrusted', isolated(login.account.host))}
      </p>
      <p class="account-text">{t('dashAcctCertificate', isolated(subject), validTo, fingerprint)}</p>
      <Tick required label={t('dashAcctTrust')} checked={agreed} onChange={setAgreed} />
    </AccountForm>
  );
}

interface AddProps {
  onAdded: (text: string) => void;
  onCancel: () => void;
}

function FoldersStep({ login, folders: listed, onAdded, onCancel }: StepProps<'folders'> & AddProps): VNode {
  const [folders, setFolders] = useState(listed);
  // The running agent starts first training as soon as the account is saved.
  const add = async (): Promise<void> => {
    const { name, secretStore } = await call('accountAdd', { ...login, folderUses: usesOf(folders) });
    onAdded(t(secretStore === 'keychain' ? 'dashAcctAddedKeychain' : 'dashAcctAddedFile', isolated(name)));
  };
  return (
    <AccountForm submit={t('dashAcctLearn')} onSubmit={add} onCancel={onCancel}>
      <p>{t('dashAcctFoldersLead')}</p>
      <FolderList folders={folders} onChange={setFolders} />
      <p class="quiet">{t('dashAcctExpect')}</p>
    </AccountForm>
  );
}

/** What Thunderbird knows of the account. */
type Known = Pick<MailAccount, 'address' | 'server'>;

function firstStep({ address, server }: Known): Step {
  return server ? { at: 'known', address: (address || server.user).toLowerCase(), server } : { at: 'address', address };
}

export function AddAccount({ known = { address: '' }, onAdded, onCancel }: AddProps & { known?: Known }): VNode {
  const [step, go] = useState(firstStep(known));
  const ways = { go, onCancel };
  if (step.at === 'known') return <KnownStep {...step} {...ways} />;
  if (step.at === 'address') return <AddressStep {...step} {...ways} />;
  if (step.at === 'sign-in') return <SignInStep {...step} {...ways} />;
  if (step.at === 'certificate') return <CertificateStep {...step} {...ways} />;
  return <FoldersStep {...step} {...ways} onAdded={onAdded} />;
}
