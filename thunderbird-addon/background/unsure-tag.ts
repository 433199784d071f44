import { UNSURE_KEYWORD } from '../../shared/verdict.ts';
import { COLOURS } from './badges.ts';

/** A tag's colour is the text colour of its rows in the table, and no one colour can be read on both black and white. */
const TAG_COLOURS = { light: COLOURS.unsure, dark: '#fbbf24' };

/** A new theme is announced before this page's media queries follow it. */
const RESTYLE_MS = 300;

/** It is newer than the typings. */
const { onCreated } = messenger.messages.tags as unknown as { onCreated: WebExtEvent<() => void> };

async function recolour(): Promise<void> {
  const tags = await messenger.messages.tags.list();
  const current = tags.find(({ key }) => key === UNSURE_KEYWORD)?.color.toLowerCase();
  const [wanted, other] = matchMedia('(prefers-color-scheme: dark)').matches
    ? [TAG_COLOURS.dark, TAG_COLOURS.light]
    : [TAG_COLOURS.light, TAG_COLOURS.dark];
  // Any third colour is the person's choice.
  if (current === other) await messenger.messages.tags.update(UNSURE_KEYWORD, { color: wanted });
}

export function matchTagToTheme(): void {
  const match = (): void => void recolour().catch(console.error);
  messenger.theme.onUpdated.addListener(() => void setTimeout(match, RESTYLE_MS));
  onCreated.addListener(match);
  // When the system turns dark, no event reaches a background page.
  messenger.alarms.onAlarm.addListener(match);
  match();
}
