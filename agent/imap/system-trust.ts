import tls from 'node:tls';

/** What Node 22.19 and 24.5 add to `tls`. */
interface Authorities {
  getCACertificates?: (source: 'default' | 'system') => string[];
  setDefaultCACertificates?: (certificates: string[]) => void;
}

let isDone = false;

/**
 * Adds the system's authorities to Node's own, where this Node can: an antivirus program or an employer re-signs
 * connections with a root that only the system has. Reading them takes time, so call it just before connecting.
 */
export function trustSystemAuthorities(): void {
  const { getCACertificates: read, setDefaultCACertificates: use } = tls as Authorities;
  if (isDone || !read || !use) return;
  use([...read('default'), ...read('system')]);
  isDone = true;
}
