import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Login } from '../../scripts/rigs/mail-client.ts';

export type Preferences = Record<string, string | number | boolean>;

const SWITCHED_OFF = `app.update.enabled extensions.update.enabled extensions.systemAddon.update.enabled
  extensions.getAddons.cache.enabled datareporting.policy.dataSubmissionEnabled
  datareporting.healthreport.uploadEnabled toolkit.telemetry.enabled toolkit.telemetry.unified
  mailnews.start_page.enabled mail.inappnotifications.enabled mail.shell.checkDefaultClient
  network.captive-portal-service.enabled network.connectivity-service.enabled browser.region.update.enabled
  browser.safebrowsing.malware.enabled browser.safebrowsing.phishing.enabled media.gmp-manager.updateEnabled
  dom.push.connection.enabled network.manage-offline-status offline.autoDetect mail.biff.show_alert
  mail.biff.play_sound mailnews.database.global.indexer.enabled`.split(/\s+/);

/** Keeps Thunderbird from reaching past loopback, and from greeting a new user. */
const QUIET: Preferences = {
  ...Object.fromEntries(SWITCHED_OFF.map((name) => [name, false])),
  'app.update.disabledForTesting': true,
  'network.dns.disablePrefetch': true,
  'mail.rights.version': 1,
  'toolkit.telemetry.server': 'data:,',
  'telemetry.fog.test.localhost_port': -1,
  'mailnews.start_page.url': 'about:blank',
  'mailnews.start_page_override.mstone': 'ignore',
  'browser.region.network.url': '',
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

const under = (branch: string, values: Preferences) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`${branch}.${name}`, value]));

/** One IMAP account (`server1`) and Local Folders (`server2`). */
export function writeProfile(folder: string, { host, port, user }: Login, more: Preferences) {
  const preferences = {
    ...QUIET,
    ...under('mail.accountmanager', {
      accounts: 'account1,account2',
      defaultaccount: 'account1',
      localfoldersserver: 'server2',
    }),
    ...under('mail.account', {
      'account1.server': 'server1',
      'account1.identities': 'id1',
      'account2.server': 'server2',
    }),
    ...under('mail.identity.id1', { useremail: user, valid: true }),
    ...under('mail.server.server1', {
      type: 'imap',
      name: user,
      hostname: host,
      port,
      userName: user,
      socketType: 0,
      authMethod: 3,
      login_at_startup: false,
    }),
    ...under('mail.server.server2', {
      type: 'none',
      name: 'Local Folders',
      hostname: 'Local Folders',
      userName: 'nobody',
    }),
    // Headless, the other kind is drawn white in every theme.
    'ui.useOverlayScrollbars': 1,
    ...more,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(folder, 'user.js'), lines.join(''));
}
