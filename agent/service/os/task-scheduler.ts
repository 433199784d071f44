import { userInfo } from 'node:os';
import { join } from 'node:path';
import { demand, type Launch, type Manager, RESTART_SECONDS, succeeds, xmlText } from './manager.ts';

const LAUNCHER = 'service-launcher.mjs';

/**
 * A task cannot set variables, Task Scheduler restarts only a task that failed to start (MS-TSCH 2.5.4.2), and ending
 * a task ends only its first process. This script makes up for all three.
 */
function launcherScript({ junco, environment }: Launch): string {
  return `import { spawn } from 'node:child_process';

const env = { ...process.env, ...${JSON.stringify(environment)} };
const task = process.ppid;
let agent;

function start() {
  agent = spawn(process.execPath, [${JSON.stringify(junco)}, 'run'], { env, stdio: 'ignore' });
  agent.on('error', () => {});
  agent.on('close', (code) => (code === 0 ? process.exit() : setTimeout(start, ${RESTART_SECONDS * 1000})));
}

start();
setInterval(() => {
  try {
    process.kill(task, 0);
  } catch {
    agent.kill();
    process.exit();
  }
}, 500);
`;
}

// "conhost --headless" gives Node a console that has no window.
function taskXml(user: string, node: string, launcher: string): string {
  return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>Junco spam filter</Description></RegistrationInfo>
  <Triggers><LogonTrigger><Enabled>true</Enabled><UserId>${xmlText(user)}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Author">
      <UserId>${xmlText(user)}</UserId>
      <LogonType>InteractiveToken</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>255</Count></RestartOnFailure>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>%SystemRoot%\\System32\\conhost.exe</Command>
      <Arguments>${xmlText(`--headless "${node}" "${launcher}"`)}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
}

export function taskScheduler(name: string, folder: string): Manager {
  const { username } = userInfo();
  const user = process.env.USERDOMAIN ? `${process.env.USERDOMAIN}\\${username}` : username;
  // All users of a computer share one list of tasks.
  const task = ['/TN', `${name}-${username}`];
  const definition = join(folder, 'service-task.xml');
  const launcher = join(folder, LAUNCHER);
  const start = (): void => demand('schtasks', '/Run', ...task);
  return {
    kind: 'a Windows logon task',
    definition,
    companions: [launcher],
    render: (launch) => ({
      [definition]: Buffer.from(`\uFEFF${taskXml(user, launch.node, launcher)}`, 'utf16le'),
      [launcher]: launcherScript(launch),
    }),
    isAvailable: () => succeeds('schtasks', '/?'),
    register() {
      succeeds('schtasks', '/End', ...task);
      demand('schtasks', '/Create', ...task, '/XML', definition, '/F');
      start();
    },
    unregister() {
      if (!succeeds('schtasks', '/Query', ...task)) return;
      succeeds('schtasks', '/End', ...task);
      demand('schtasks', '/Delete', ...task, '/F');
    },
    start,
    stop: () => demand('schtasks', '/End', ...task),
    advice: () => [],
  };
}
