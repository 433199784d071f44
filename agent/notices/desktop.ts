import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { JuncoError } from '../../shared/errors.ts';
import { SECOND } from '../../shared/time.ts';
import { printable } from '../../shared/wording.ts';
import { codeOf } from '../store/json-file.ts';
import type { Notice } from './wording.ts';

const PATIENCE = 15 * SECOND;

const APPLE_SCRIPT = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];
const WINDOWS_SCRIPT = [
  'Add-Type -AssemblyName System.Windows.Forms, System.Drawing',
  '$icon = New-Object System.Windows.Forms.NotifyIcon',
  '$icon.Icon = [System.Drawing.SystemIcons]::Warning',
  '$icon.Visible = $true',
  "$icon.ShowBalloonTip(8000, $env:JUNCO_TITLE, $env:JUNCO_TEXT, 'Warning')",
  'Start-Sleep 8',
  '$icon.Dispose()',
].join('; ');

interface Invocation {
  program: string;
  args: string[];
  variables?: Record<string, string>;
}

/** The notice is only ever an argument or a variable, never part of a script. */
export function notifierFor(platform: NodeJS.Platform, { subject, lines }: Notice): Invocation {
  const [title, text] = [printable(subject), printable(lines.join(' '))];
  if (platform === 'darwin') {
    return { program: 'osascript', args: [...APPLE_SCRIPT.flatMap((line) => ['-e', line]), '--', title, text] };
  }
  if (platform === 'win32') {
    const args = ['-NoProfile', '-NonInteractive', '-Command', WINDOWS_SCRIPT];
    return { program: 'powershell.exe', args, variables: { JUNCO_TITLE: title, JUNCO_TEXT: text } };
  }
  // notify-send reads backslash escapes in the body, and the desktop then reads markup.
  const body = text.replace(/[&<>\\]/g, (character) => `&#${character.charCodeAt(0)};`);
  return { program: 'notify-send', args: ['--app-name=Junco', '--', title, body] };
}

export async function notifyDesktop(notice: Notice): Promise<void> {
  const { program, args, variables } = notifierFor(process.platform, notice);
  const options = { env: { ...process.env, ...variables }, timeout: PATIENCE, windowsHide: true };
  try {
    await promisify(execFile)(program, args, options);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'is not installed' : `failed (${codeOf(error) ?? 'no answer'})`;
    throw new JuncoError(`No desktop notification was shown, because ${program} ${cause}.`);
  }
}
