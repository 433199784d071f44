import { junkFolderName } from './folder-names.ts';
import { inThunderbird } from './host.ts';

/** In a browser, texts.js defines it. */
declare const juncoTexts: Record<string, { message: string } | undefined>;

/** As Thunderbird does it: `$1` is the first substitution, and `$$` a dollar sign. */
function browserMessage(key: string, texts: string[]): string | undefined {
  return juncoTexts[key]?.message.replace(/\$([1-9$])/g, (_, mark: string) =>
    mark === '$' ? mark : (texts[Number(mark) - 1] ?? ''),
  );
}

/** In every text, `$9` is what Thunderbird calls the junk folder. */
export function t(key: string, ...substitutions: (string | number)[]): string {
  const given = substitutions.map((value) => (typeof value === 'number' ? value.toLocaleString() : value));
  const texts = [...Array.from({ length: 8 }, (_, index) => given[index] ?? ''), junkFolderName()];
  return (inThunderbird ? messenger.i18n.getMessage(key, texts) : browserMessage(key, texts)) || key;
}
