import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Login } from '../../scripts/rigs/mail-client.ts';

export interface Command {
  tag: string;
  /** Such as `UID MOVE` or `IDLE`. */
  name: string;
  line: string;
}

/** `swallow` passes nothing on, `reset` cuts the connection, and `reply` answers in the server's place. */
export type Fault = 'swallow' | 'reset' | { reply: string } | undefined;
type Hook = (command: Command) => Fault | Promise<Fault>;

/** Stands between Junco and a server on loopback. Set its fields at any time. */
export async function startFaultProxy(server: Login) {
  const sockets = new Set<Socket>();
  const silenced = new WeakSet<Socket>();

  function serve(client: Socket) {
    const upstream = connect(server.port, server.host);
    const cut = () => [client, upstream].forEach((socket) => socket.destroy());
    for (const socket of [client, upstream]) {
      sockets.add(socket.setNoDelay().on('error', cut));
      socket.on('close', () => sockets.delete(socket));
    }
    const inOrder = (from: Socket, to: Socket, handle: (text: string) => Promise<void>) => {
      let last = Promise.resolve();
      from.setEncoding('latin1').on('data', (text: string) => {
        const due = performance.now() + proxy.roundTripMs / 2;
        last = last.then(async () => {
          if (proxy.roundTripMs > 0) await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
          if (!silenced.has(from)) await handle(text);
        });
      });
      from.on('close', () => void last.then(() => silenced.has(from) || to.end()));
    };
    const applies = async (hook: Hook | null, command: Command) => {
      const fault = await hook?.(command);
      if (fault === 'reset') cut();
      else if (typeof fault === 'object') client.write(`${command.tag} ${fault.reply}\r\n`, 'latin1');
      return fault !== undefined;
    };

    let partial = '';
    let pending: Command | null = null;
    inOrder(client, upstream, async (text) => {
      const lines = (partial + text).split('\r\n');
      partial = lines.pop()!;
      for (const line of lines) {
        const [, tag, name] = /^(\w+) ((?:UID )?[A-Z]+)\b/.exec(line) ?? [];
        if (tag) {
          const command = { tag, name, line };
          proxy.commands.push(command);
          if (await applies(proxy.before, command)) continue;
          pending = command;
        }
        upstream.write(`${line}\r\n`, 'latin1');
      }
    });

    let held = '';
    inOrder(upstream, client, async (text) => {
      proxy.bytesDown += text.length;
      if (proxy.bytesDown > proxy.stallAtByte) return;
      if (proxy.bytesDown > proxy.resetAtByte) {
        proxy.resetAtByte = Infinity;
        client.write(text.slice(0, text.length >> 1), 'latin1');
        return cut();
      }
      held += text;
      // With an `after` hook, the whole answer waits until the server has finished the command.
      if (proxy.after && pending && !['IDLE', 'AUTHENTICATE'].includes(pending.name)) {
        if (!new RegExp(`(?:^|\\r\\n)${pending.tag} (?:OK|NO|BAD)\\b`).test(held)) return;
        const finished = pending;
        pending = null;
        if (await applies(proxy.after, finished)) held = '';
      } else if (pending && held.includes(`${pending.tag} OK`)) pending = null;
      client.write(proxy.rewrite?.(held) ?? held, 'latin1');
      held = '';
    });
  }

  const listener = createServer(serve);
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    login: { ...server, port: (listener.address() as AddressInfo).port },
    /** Runs before the server gets a command. */
    before: null as Hook | null,
    /** Runs when the server has carried a command out, before Junco hears of it. */
    after: null as Hook | null,
    /** Edits what the server says. */
    rewrite: null as ((text: string) => string) | null,
    roundTripMs: 0,
    commands: [] as Command[],
    bytesDown: 0,
    /** Cuts one connection in the middle of an answer, once `bytesDown` passes this. */
    resetAtByte: Infinity,
    /** Passes on no more answers once `bytesDown` passes this. */
    stallAtByte: Infinity,
    /** The open connections stay open and carry nothing more. New ones work. */
    goSilent: () => sockets.forEach((socket) => silenced.add(socket)),
    resetAll: () => sockets.forEach((socket) => socket.destroy()),
    close() {
      listener.close();
      proxy.resetAll();
    },
  };
  return proxy;
}
