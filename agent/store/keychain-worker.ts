import { text } from 'node:stream/consumers';
import { AsyncEntry } from '@napi-rs/keyring';
import type { KeychainRequest } from './keychain.ts';

const request = JSON.parse(await text(process.stdin)) as KeychainRequest;
// Unpinned, Linux falls back on the kernel's keyring, which is lost at reboot.
const entry = new AsyncEntry('junco', request.key, { linux: { store: 'secret-service' } });
if (request.action === 'set') await entry.setPassword(request.secret);
if (request.action === 'delete') await entry.deletePassword();
process.stdout.write(JSON.stringify((request.action === 'get' && (await entry.getPassword())) || null));
