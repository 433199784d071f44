import { once } from 'node:events';
import { connect } from 'node:net';
import { LOOPBACK } from '../../scripts/rigs/system.ts';

type Reply = [kind: 1, id: number, error: { message: string; stacktrace: string } | null, result: unknown];

/** Thunderbird's remote control. Each frame is `<length in bytes>:<JSON>`. */
export async function connectMarionette(port: number) {
  const socket = connect(port, LOOPBACK).setNoDelay();
  // The greeting.
  await once(socket, 'data');
  const waiting = new Map<number, (reply: Reply) => void>();
  let unread = Buffer.alloc(0);
  let sent = 0;

  socket.on('data', (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (let colon = unread.indexOf(':'); colon > 0; colon = unread.indexOf(':')) {
      const end = colon + 1 + Number(unread.toString('ascii', 0, colon));
      if (unread.length < end) return;
      const reply: Reply = JSON.parse(unread.toString('utf8', colon + 1, end));
      unread = unread.subarray(end);
      waiting.get(reply[1])?.(reply);
      waiting.delete(reply[1]);
    }
  });
  socket.on('error', () => {});
  socket.on('close', () => {
    for (const [id, answer] of waiting) answer([1, id, { message: 'Thunderbird has ended.', stacktrace: '' }, null]);
  });

  return async function send<Value>(command: string, parameters: object = {}) {
    if (socket.destroyed) throw new Error('Thunderbird has ended.');
    const frame = JSON.stringify([0, ++sent, command, parameters]);
    socket.write(`${Buffer.byteLength(frame)}:${frame}`);
    const [, , error, result] = await new Promise<Reply>((resolve) => waiting.set(sent, resolve));
    if (error) throw new Error(`${command}: ${error.message}`);
    return (result as { value: Value } | null)?.value as Value;
  };
}
