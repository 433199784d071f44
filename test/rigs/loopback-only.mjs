// Preloaded into a command, so that it finds no host by name, and every sign-in goes to IMITATED_ISSUER.
import dns from 'node:dns';

const notFound = () => Object.assign(new Error('getaddrinfo ENOTFOUND'), { code: 'ENOTFOUND' });
const { lookup } = dns;
dns.lookup = (host, ...rest) =>
  host === '127.0.0.1' ? lookup(host, ...rest) : process.nextTick(rest.at(-1), notFound());
for (const method of ['resolveMx', 'resolveSrv']) {
  dns.promises.Resolver.prototype[method] = () => Promise.reject(notFound());
}

const { fetch } = globalThis;
globalThis.fetch = (url, options) =>
  fetch(
    new Request(url).url.replace('https://login.microsoftonline.com/common', process.env.IMITATED_ISSUER ?? ''),
    options,
  );
