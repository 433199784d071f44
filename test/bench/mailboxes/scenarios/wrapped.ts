import { first, split } from '../draws.ts';
import { headerOf } from '../headers.ts';
import { Household } from '../household.ts';
import { type Scenario, VARIED_STREAMS } from '../scenario.ts';

const COPIED_HEADERS = ['From', 'To', 'Cc', 'Subject', 'Date', 'Message-ID'];
const BOUNDARY = '----------=_5F3A9C10.7B2E41D6';

/** In the shape that SpamAssassin gives spam by default (`report_safe 1`). */
function wrapInReport(original: string): string {
  const copied = COPIED_HEADERS.map((name) => headerOf(original, name)).filter(Boolean);
  const [, preview = ''] = /\n\r?\n(.{0,200})/s.exec(original) ?? [];
  return `Received: from localhost by mx.example.org with SpamAssassin (version 4.0.0)
${copied.join('\n')}
X-Spam-Checker-Version: SpamAssassin 4.0.0 on mx.example.org
X-Spam-Flag: YES
X-Spam-Status: Yes, score=7.4 required=5.0 tests=BAYES_95,RCVD_IN_XBL,URIBL_ABUSE_SURBL
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary="${BOUNDARY}"

This is a multi-part message in MIME format.

--${BOUNDARY}
Content-Type: text/plain; charset=iso-8859-1
Content-Disposition: inline
Content-Transfer-Encoding: 8bit

The mail filter on "mx.example.org" has found this message likely to be
spam. It is attached unchanged, so that you can still read it or mark
mail like it. Your postmaster can tell you more.

Content preview:  ${preview.replace(/\s+/g, ' ')} [...]

Content analysis details:   (7.4 points, 5.0 required)

 pts rule name              description
---- ---------------------- --------------------------------------------------
 3.0 BAYES_95               BODY: Bayes spam probability is 95 to 99%
 2.5 RCVD_IN_XBL            RBL: Came through a listed relay
 1.9 URIBL_ABUSE_SURBL      Links to a listed site

--${BOUNDARY}
Content-Type: message/rfc822; x-spam-type=original
Content-Description: original message before SpamAssassin
Content-Disposition: attachment
Content-Transfer-Encoding: 8bit

${original}
--${BOUNDARY}--
`;
}

export const wrapped: Scenario = {
  title: '500 ham and 300 spam, then spam that the provider missed and so did not wrap',
  draws: 1,
  usualStreams: VARIED_STREAMS,
  async play(stream, count) {
    const { past, future } = split(stream.mail, { ham: 500, spam: 300 });
    for (const [condition, rewriteJunk] of [
      ['Junk is bare', undefined],
      ['Junk is wrapped in reports', wrapInReport],
    ] as const) {
      await Household.live(stream, async (household) => {
        const account = await household.addAccount(past, { rewriteJunk });
        count(condition, await household.receive(account, first(future, { ham: 200, spam: 200 })));
      });
    }
  },
};
