import { homedir } from 'node:os';
import { join } from 'node:path';
import { demand, type Launch, type Manager, RESTART_SECONDS, STOP_SECONDS, succeeds } from './manager.ts';

/** systemd.syntax(7) quotes with C escapes, and systemd.unit(5) expands % inside quotes too. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll('%', '%%');
/** Only a command line expands $. */
const argument = (text: string): string => quoted(text).replaceAll('$', () => '$$');

function unitText({ node, junco, environment }: Launch): string {
  // systemd refuses a program whose own path holds a quote or a backslash, so Node is given as an argument.
  const command = ['/bin/sh', '-c', 'exec "$@"', 'junco', node, junco, 'run'];
  return `[Unit]
Description=Junco spam filter
StartLimitIntervalSec=0

[Service]
ExecStart=${command.map(argument).join(' ')}
Environment=${Object.entries(environment)
    .map(([name, value]) => quoted(`${name}=${value}`))
    .join(' ')}
SyslogIdentifier=junco
Restart=on-failure
RestartSec=${RESTART_SECONDS}
TimeoutStopSec=${STOP_SECONDS}

[Install]
WantedBy=default.target
`;
}

function adviseOnLingering(accountsInKeychain: string[]): string[] {
  if (accountsInKeychain.length === 0)
    return ['To keep it running while you are logged out, run "loginctl enable-linger".'];
  return [
    'After a reboot the keychain is locked until you log in, and Junco waits for it. To filter without a login, run:',
    ...accountsInKeychain.map((name) => `  junco account set ${name} --secret-store file`),
    '  junco service install',
  ];
}

export function systemd(name: string): Manager {
  const unit = `${name}.service`;
  // The shell's XDG_CONFIG_HOME need not be systemd's. Enabling by path links the unit in wherever systemd looks.
  const definition = join(homedir(), '.config', 'systemd', 'user', unit);
  const systemctl = (...args: string[]): void => demand('systemctl', '--user', ...args);
  return {
    kind: 'a systemd user service',
    definition,
    companions: [],
    render: (launch) => ({ [definition]: unitText(launch) }),
    isAvailable: () => succeeds('systemctl', '--user', 'show', '--property=Version'),
    register() {
      systemctl('enable', definition);
      systemctl('restart', unit);
    },
    unregister() {
      succeeds('systemctl', '--user', 'disable', '--now', unit);
    },
    start: () => systemctl('start', unit),
    stop: () => systemctl('stop', unit),
    advice: adviseOnLingering,
  };
}
