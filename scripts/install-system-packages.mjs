import { existsSync } from 'node:fs';
import { fail, run } from './run-program.mjs';

const onPath = (program) => (process.env.PATH ?? '').split(':').map((folder) => `${folder}/${program}`);

/** Each Debian package that the tests need, the files that show it is there, and the units it would enable. */
const FOR_TESTS = [
  {
    name: 'dovecot-imapd',
    anyOf: ['/usr/lib', '/usr/libexec', '/usr/local/libexec'].map((folder) => `${folder}/dovecot/imap`),
    units: ['dovecot.service', 'dovecot.socket'],
  },
  { name: 'thunderbird', anyOf: onPath('thunderbird'), units: [] },
  { name: 'chromium', anyOf: ['chromium', 'chromium-browser'].flatMap(onPath), units: [] },
  { name: 'openssl', anyOf: onPath('openssl'), units: [] },
  { name: 'gnome-keyring', anyOf: onPath('gnome-keyring-daemon'), units: [] },
  { name: 'dbus-daemon', anyOf: onPath('dbus-daemon'), units: [] },
  { name: 'dbus-bin', anyOf: onPath('dbus-monitor'), units: [] },
  { name: 'systemd', anyOf: onPath('systemd-analyze'), units: [] },
];

const FOR_PEERS = [
  { name: 'bogofilter', anyOf: onPath('bogofilter'), units: [] },
  { name: 'spamprobe', anyOf: onPath('spamprobe'), units: [] },
  { name: 'crm114', anyOf: onPath('crm'), units: [] },
  { name: 'rspamd', anyOf: onPath('rspamd'), units: ['rspamd.service'] },
  { name: 'redis-server', anyOf: onPath('redis-server'), units: ['redis-server.service'] },
  { name: 'spamd', anyOf: ['/usr/sbin/spamd'], units: ['spamd.service', 'spamassassin-maintenance.timer'] },
  { name: 'spamc', anyOf: onPath('spamc'), units: [] },
];

// Debian starts and enables a server as it installs it. A policy-rc.d that answers 101 forbids the start,
// and the units that this install enabled are disabled afterwards. The administrator's policy is put back.
const INSTALL = `
set -eu
policy=/usr/sbin/policy-rc.d
new_units=
for unit in $1; do [ -e "/lib/systemd/system/$unit" ] || new_units="$new_units $unit"; done
shift
restore() {
  if [ -e $policy.junco ] || [ -L $policy.junco ]; then mv -f $policy.junco $policy; else rm -f $policy; fi
  for unit in $new_units; do
    rm -f /etc/systemd/system/*.wants/"$unit"
    if [ -e "/etc/init.d/\${unit%.service}" ]; then update-rc.d "\${unit%.service}" disable || true; fi
  done
}
if [ -e $policy ] || [ -L $policy ]; then mv -n $policy $policy.junco; fi
trap restore EXIT
trap 'exit 1' HUP INT TERM
printf '#!/bin/sh\\nexit 101\\n' > $policy
chmod 755 $policy
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
`;

const [users, packages] = process.argv[2] === 'peers' ? ['benchmarks', FOR_PEERS] : ['tests', FOR_TESTS];
const missing = packages.filter(({ anyOf }) => !anyOf.some((path) => existsSync(path)));
if (missing.length > 0) {
  const names = missing.map(({ name }) => name);
  if (!existsSync('/usr/bin/apt-get')) {
    fail(`The ${users} need what Debian calls ${names.join(' and ')}; install it with this system's package manager.`);
  }
  const isRoot = process.getuid() === 0;
  console.error(
    `The ${users} need ${names.join(' and ')}. Installing with ${isRoot ? '' : 'sudo '}apt-get; ` +
      'no system service will be started or left enabled.',
  );
  const [program, ...args] = [...(isRoot ? [] : ['sudo']), 'sh', '-c', INSTALL, 'install'];
  await run(program, [...args, missing.flatMap(({ units }) => units).join(' '), ...names]);
}
