import { inThunderbird } from './host.ts';

const SPACE = 'junco';

export const WELCOME_PLACE = '#welcome';
export const signInPlace = (account: string): string => `#accounts/sign-in/${encodeURIComponent(account)}`;

let space: Promise<number> | undefined;

/** The dashboard's space, which Thunderbird forgets at every restart. Creating it twice is an error. */
export function dashboardSpace(): Promise<number> {
  return (space ??= findOrCreateSpace().finally(() => (space = undefined)));
}

async function findOrCreateSpace(): Promise<number> {
  const find = async (): Promise<number | undefined> =>
    (await messenger.spaces.query({ isSelfOwned: true, name: SPACE }))[0]?.id;
  const create = async (): Promise<number> =>
    (await messenger.spaces.create(SPACE, 'dashboard.html', { title: 'Junco', defaultIcons: 'icons/junco.svg' })).id;
  return (await find()) ?? create();
}

/** A space opens at its one address, so the `place` to go to is left in storage. */
export async function openDashboard(place?: string): Promise<void> {
  if (!inThunderbird) return location.assign(place ?? '#');
  if (place) await messenger.storage.local.set({ dashboardPlace: place });
  await messenger.spaces.open(await dashboardSpace());
}

/** For the dashboard: goes to the place that `openDashboard` was given, now and whenever it is given another. */
export async function followPlaces(): Promise<void> {
  if (!inThunderbird) return;
  const follow = async (): Promise<void> => {
    const { dashboardPlace } = await messenger.storage.local.get('dashboardPlace');
    if (typeof dashboardPlace !== 'string') return;
    location.hash = dashboardPlace;
    await messenger.storage.local.remove('dashboardPlace');
  };
  messenger.storage.onChanged.addListener((changes) => 'dashboardPlace' in changes && void follow());
  await follow();
}
