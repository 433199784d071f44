import type { IncomingMessage } from 'node:http';
import { type Agent, get } from 'node:https';
import { SECOND } from '../../shared/time.ts';
import { trustSystemAuthorities } from './system-trust.ts';

const DEADLINE = 5 * SECOND;
const MOST_BYTES = 256 * 1024;
const MOST_REDIRECTS = 3;

/** A small document, or nothing if it is missing, late, too large or not served over verified HTTPS all the way. */
export async function download(address: string, agent?: Agent): Promise<string | undefined> {
  trustSystemAuthorities();
  const signal = AbortSignal.timeout(DEADLINE);
  try {
    let url = new URL(address);
    for (let redirects = 0; redirects <= MOST_REDIRECTS && url.protocol === 'https:'; redirects++) {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        get(url, { agent, signal, rejectUnauthorized: true }, resolve).on('error', reject);
      });
      if (response.statusCode === 200) return await textOf(response);
      response.destroy();
      if (!response.headers.location) break;
      url = new URL(response.headers.location, url);
    }
    return undefined;
  } catch {
    return undefined;
  }
}

async function textOf(response: AsyncIterable<Buffer>): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (bytes > MOST_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
