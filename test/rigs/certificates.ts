import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';

/** A private authority with a certificate for loopback and one for another host, and a self-signed stranger. */
export function makeCertificates() {
  const folder = makeTemporaryFolder('certificates');
  const openssl = (line: string) => execFileSync('openssl', line.split(' '), { cwd: folder, stdio: 'pipe' });
  const make = (name: string, more = '') =>
    openssl(
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem${more}`,
    );
  const issued = ' -CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE -addext subjectAltName=';
  make('authority');
  make('stranger');
  make('server', `${issued}IP:127.0.0.1`);
  make('misnamed', `${issued}DNS:other.test`);
  openssl('x509 -in authority.pem -outform DER -out authority.der');
  return {
    path: (file: string) => join(folder, file),
    /** Dovecot's usual port offers STARTTLS, and `implicitPort` is encrypted from the start. */
    dovecotConfig: (name: string, implicitPort: number) => `ssl = yes
      ssl_cert = <${folder}/${name}.pem
      ssl_key = <${folder}/${name}.key
      service imap-login {
        inet_listener imaps {
          port = ${implicitPort}
        }
      }`,
    close: () => removeFolder(folder),
  };
}
