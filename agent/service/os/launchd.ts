import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { demand, type Launch, type Manager, RESTART_SECONDS, STOP_SECONDS, succeeds, xmlText } from './manager.ts';

const string = (text: string): string => `<string>${xmlText(text)}</string>`;

// No StandardErrorPath: launchd would let that file grow for ever, and the agent keeps a bounded log of its own.
function propertyList(label: string, { node, junco, environment }: Launch): string {
  const variables = Object.entries(environment).map(([name, value]) => `<key>${name}</key>${string(value)}`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(label)}
  <key>ProgramArguments</key><array>${[node, junco, 'run'].map(string).join('')}</array>
  <key>EnvironmentVariables</key><dict>${variables.join('')}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>${RESTART_SECONDS}</integer>
  <key>ExitTimeOut</key><integer>${STOP_SECONDS}</integer>
</dict>
</plist>
`;
}

export function launchd(name: string): Manager {
  const label = `local.${name}`;
  const definition = join(homedir(), 'Library', 'LaunchAgents', `${label}.plist`);
  const domain = `gui/${userInfo().uid}`;
  const target = `${domain}/${label}`;
  const isLoaded = (): boolean => succeeds('launchctl', 'print', target);

  function start(): void {
    if (isLoaded()) demand('launchctl', 'kickstart', target);
    else demand('launchctl', 'bootstrap', domain, definition);
  }

  async function stop(): Promise<void> {
    succeeds('launchctl', 'bootout', target);
    // bootout can return while the job is still ending, and a bootstrap fails until it has.
    for (let waited = 0; waited <= STOP_SECONDS; waited++) {
      if (!isLoaded()) return;
      await sleep(1000);
    }
    demand('launchctl', 'bootout', target);
  }

  return {
    kind: 'a launchd agent',
    definition,
    companions: [],
    render: (launch) => ({ [definition]: propertyList(label, launch) }),
    isAvailable: () => succeeds('launchctl', 'print', domain),
    async register() {
      await stop();
      demand('launchctl', 'enable', target);
      start();
    },
    unregister: stop,
    start,
    stop,
    advice: () => [],
  };
}
