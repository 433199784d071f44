// Thunderbird keeps its junk marks only in each folder's index, a Mork file that no maintained library reads.
// Mork has dictionaries of names `<(a=c)>(83=message-id)` and of values `<(88=a@b)>`, and rows `[1(^83^88)(^B5=100)]`.
// Later rows amend earlier ones.

const TOKEN = /\/\/[^\n]*|\(((?:\\[^]|[^\\)])*)\)|\[-?([\dA-F]+)|[<>\]]/g;
const CELL = /^\s*(\^?)([^\s=^]+)\s*([=^])([^]*)$/;
const ESCAPE = /\\\r?\n|\\([^])|\$([\dA-F]{2})/g;

export interface JunkMark {
  isJunk: boolean;
  /** `user`, or `plugin` for the verdict of Thunderbird's own filter, among others. */
  origin: string;
}

const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_, escaped = '', hex?: string) => (hex ? String.fromCharCode(parseInt(hex, 16)) : escaped));

/** By Message-ID, without angle brackets. */
export function junkMarksIn(index: string): Map<string, JunkMark> {
  const [names, values] = [new Map<string, string>(), new Map<string, string>()];
  const rows = new Map<string, Partial<Record<string, string>>>();
  let [dictionary, depth, row] = [values, 0, ''];
  for (const [token, cell, id] of index.includes('junkscore') ? index.matchAll(TOKEN) : []) {
    const [, , key = '', sign, value = ''] = CELL.exec(cell ?? '') ?? [];
    if (token === '<' && depth++ === 0) dictionary = values;
    else if (token === '>') depth = Math.max(0, depth - 1);
    else if (id !== undefined || token === ']') row = id ?? '';
    else if (cell === 'a=c' && depth > 1) dictionary = names;
    else if (key && depth === 1) dictionary.set(key, value);
    else if (key && row) {
      const name = names.get(key) ?? key;
      if (name !== 'message-id' && !name.startsWith('junkscore')) continue;
      const text = unescaped(sign === '^' ? (values.get(value) ?? '') : value);
      const known = rows.get(row);
      const isReused = name === 'message-id' && (known?.[name] ?? text) !== text;
      rows.set(row, { ...(!isReused && known), [name]: text });
    }
  }
  const marks = new Map<string, JunkMark>();
  for (const { 'message-id': id, junkscore, junkscoreorigin: origin = '' } of rows.values()) {
    if (id && junkscore) marks.set(id, { isJunk: Number(junkscore) > 50, origin });
  }
  return marks;
}
