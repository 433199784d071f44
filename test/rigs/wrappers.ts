export const FILTER_HOP = 'Received: from localhost by mx.example.org\n\twith SpamAssassin (version 4.0.0)';

export function multipart(headers: string, sections: string[], { type = 'mixed', boundary = '--=_out' } = {}) {
  const body = sections.map((section) => `--${boundary}\n${section}\n`).join('');
  return `${headers}\nContent-Type: multipart/${type}; boundary="${boundary}"\n\n${body}--${boundary}--\n`;
}

/** In the form that SpamAssassin gives to spam. */
export function wrapped(
  headers: string,
  original: string,
  { type = 'message/rfc822', disposition = 'inline', note = 'Vermutlich unerwünscht.' } = {},
) {
  return multipart(headers, [
    `Content-Type: text/plain\n\n${note}`,
    `Content-Type: ${type}; x-spam-type=original\nContent-Disposition: ${disposition}\n\n${original}`,
  ]);
}
