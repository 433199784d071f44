import MailComposer from 'nodemailer/lib/mail-composer';
import { appendToInbox } from '../imap/change.ts';
import type { Ledger } from '../store/ledger.ts';
import type { Session } from '../sync/session.ts';
import { markAsOwn, OWN_SENDER } from './own-mail.ts';
import type { Notice } from './wording.ts';

const FOOTER = [
  '',
  'Junco put this message here from your computer. It never asks for a password or gives a link to sign in.',
  'To stop these messages, run: junco config set digestAccount ""',
];

export async function postNotice(session: Session, ledger: Ledger, { subject, lines }: Notice): Promise<void> {
  const raw = await new MailComposer({
    from: { name: 'Junco', address: OWN_SENDER },
    subject,
    text: [...lines, ...FOOTER, ''].join('\r\n'),
    headers: { 'Auto-Submitted': 'auto-generated' },
  })
    .compile()
    .build();
  await session.run(async (mailbox) => {
    const connection = await mailbox.roamer();
    markAsOwn(ledger, raw);
    await appendToInbox(connection, raw);
  });
}
