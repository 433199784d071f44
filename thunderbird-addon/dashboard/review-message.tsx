import type { VNode } from 'preact';
import type { Tracked } from '../../shared/replies.ts';
import { t } from '../lib/i18n.ts';
import { Cautions, Facts } from '../ui/grounds.tsx';
import { MailText } from '../ui/mail-text.tsx';
import { useCall } from '../ui/use-call.ts';
import { Weights } from '../ui/weights.tsx';
import { Problem } from './parts.tsx';

function Header({ name, text }: { name: string; text: string }): VNode | null {
  return text ? (
    <>
      <dt class="quiet">{t(name)}</dt>
      <dd>
        <MailText text={text} />
      </dd>
    </>
  ) : null;
}

/** Text only: nothing here is fetched from the sender, and nothing can be followed. */
export function ReviewMessage({ identity, account }: Tracked): VNode {
  const { reply, error } = useCall('reviewMessage', { identity, account });
  if (!reply)
    return <div class="reading">{error ? <Problem text={error} /> : <p class="quiet">{t('dashReading')}</p>}</div>;
  const { senderName, sender, subject, date, text, isCut, linkHosts, summary, cautions, reasons, fields } = reply;
  const sent = date === null ? '' : new Date(date).toLocaleString(undefined, { dateStyle: 'full', timeStyle: 'short' });
  return (
    <div class="reading">
      <Cautions cautions={cautions} />
      <dl>
        <Header name="dashReadName" text={senderName} />
        <Header name="dashReadAddress" text={sender} />
        <Header name="dashReadDate" text={sent} />
        <Header name="dashReadSubject" text={subject} />
        <Header name="dashReadLinks" text={linkHosts.join(', ')} />
      </dl>
      <p>
        <strong>{summary}</strong>
      </p>
      <Facts reasons={reasons} cautions={cautions} />
      <Weights reasons={reasons} fields={fields} />
      <blockquote dir="auto">{text || t('dashReadNoText')}</blockquote>
      <p class="quiet">
        {isCut && t('dashReadCut')} {t('dashReadSafely')}
      </p>
    </div>
  );
}
