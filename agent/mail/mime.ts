import libmime from 'libmime';
import { decodePart } from './decode.ts';
import { LIMITS } from './limits.ts';
import { firstHeader, type RawMessage } from './raw-message.ts';

export interface Part {
  type: string;
  filename: string;
  /** Empty for attachments and containers. */
  text: string;
  charset?: string;
  /** Only for attachments. */
  file?: { bytes: Buffer; charset: string | undefined };
}

export interface Parts {
  parts: Part[];
  omissions: string[];
}

/** A node of MailParser's `tree`. Its public results merge the parts and drop their types. */
interface TreeNode {
  contentType: string | false;
  textContent?: string;
  /** The same object as its attachment's. */
  headers: unknown;
  node: { filename: string | false; charset: string | false };
  children: TreeNode[];
}

const PARSER_OPTIONS = {
  skipHtmlToText: true,
  skipTextToHtml: true,
  skipTextLinks: true,
  skipImageLinks: true,
  checksumAlgo: false,
  // Leaves the bytes of a part that declares no charset as they are, one to a character.
  defaultTextCharset: 'binary',
  maxChildNodes: LIMITS.parts,
  maxHeadSize: LIMITS.partHeaderBytes,
} as const;

const textOf = (bytes: Buffer, type: string, charset?: string): string =>
  decodePart(bytes, charset, type === 'text/html' ? 'html' : 'plain');

async function parse(head: string, body: Buffer): Promise<Parts> {
  const { MailParser } = await import('mailparser');
  const parser = new MailParser(PARSER_OPTIONS);
  const omissions = new Set<string>();
  const files = new Map<unknown, Buffer[]>();
  await new Promise<void>((resolve) => {
    parser.on('data', (data) => {
      if (data.type !== 'attachment') return;
      const chunks: Buffer[] = [];
      files.set(data.headers, chunks);
      data.content.on('error', resolve).on('data', (chunk: Buffer) => chunks.push(chunk));
      data.release?.();
    });
    parser.on('error', (error: NodeJS.ErrnoException) => {
      omissions.add(
        error.code === 'EMAXLEN'
          ? `reading stopped at over ${LIMITS.parts} parts or an oversized part header`
          : 'reading stopped at a damaged part',
      );
      setImmediate(resolve);
    });
    parser.on('end', resolve);
    parser.end(Buffer.concat([Buffer.from(head, 'latin1'), body]));
  });

  const parts: Part[] = [];
  const visit = ({ contentType, textContent, headers, node, children }: TreeNode, depth: number): void => {
    const chunks = files.get(headers);
    const [type, charset] = [contentType || 'text/plain', node.charset || undefined];
    const file = chunks && { bytes: Buffer.concat(chunks), charset };
    const text = !textContent || charset ? (textContent ?? '') : textOf(Buffer.from(textContent, 'latin1'), type);
    parts.push({ type, filename: node.filename || '', text, charset, file });
    if (depth < LIMITS.nesting) for (const child of children) visit(child, depth + 1);
    else if (children.length > 0) omissions.add(`parts nested over ${LIMITS.nesting} deep were not read`);
  };
  const { tree } = parser as unknown as { tree: TreeNode | false };
  if (tree) visit(tree, 0);
  return { parts, omissions: [...omissions] };
}

/** A start of the body with too few boundary lines to pass the limit on parts. */
function firstParts(body: Buffer): Buffer {
  let end = 0;
  for (let count = 0; count < LIMITS.parts / 2 && end !== -1; count++) end = body.indexOf('\n--', end + 1);
  return end === -1 ? body : body.subarray(0, end);
}

/** The decoded parts of a message, in order. This is the only module that knows mailparser. */
export async function readParts({ headers, body }: RawMessage): Promise<Parts> {
  const header = (name: string): string =>
    firstHeader(headers, name)
      .slice(0, LIMITS.partHeaderBytes / 4)
      .trim();
  const contentType = header('content-type');
  const encoding = header('content-transfer-encoding');
  const { value, params } = libmime.parseHeaderValue(contentType, { stripComments: true });
  // RFC 2045, section 5.2: a missing or malformed type means plain text.
  const declared = /^[\w.+-]+\/[\w.+-]+/.exec(String(value).toLowerCase())?.[0];
  const type = declared ?? 'text/plain';
  const isText = type === 'text/plain' || type === 'text/html';

  // Bare text leaves a MIME parser nothing to do, and setting one up costs more than all the rest of reading.
  if (isText && !/base64|quoted-printable/i.test(encoding) && !params.format) {
    return {
      parts: [{ type, filename: '', text: textOf(body, type, params.charset), charset: params.charset }],
      omissions: [],
    };
  }

  const parameters = contentType.includes(';') ? contentType.slice(contentType.indexOf(';')) : '';
  const disposition = isText ? 'inline' : header('content-disposition');
  const head = `Content-Type: ${type}${parameters}\nContent-Transfer-Encoding: ${encoding}\nContent-Disposition: ${disposition}\n\n`;
  let { parts, omissions } = await parse(head, body);
  const hasNoText = (): boolean => parts.every((part) => part.text === '');
  // On reaching a limit mailparser also drops the parts before it.
  if (omissions.length > 0 && hasNoText()) ({ parts } = await parse(head, firstParts(body)));
  // Rather than nothing, read the bare bytes of a multipart whose boundary never appears.
  if (type.startsWith('multipart/') && hasNoText() && parts.length <= 1 && omissions.length === 0) {
    const text = decodePart(body, params.charset);
    parts.push({ type: /<(?:html|body)\b/i.test(text) ? 'text/html' : 'text/plain', filename: '', text });
  }
  return { parts, omissions };
}
