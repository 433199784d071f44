// Apple Mail's file is the message's length on a line of its own, the message, and a property list.

const LENGTH_LINE = /^(\d{1,10}) *\r?\n/;
const FLAG_BITS = { '\\Deleted': 1n, '\\Draft': 6n, $Junk: 24n, $NotJunk: 25n };

/** Null if the bytes are not of that form. */
export function readEmlx(bytes: Buffer): { raw: Buffer; flags: string[] } | null {
  const [line, length] = LENGTH_LINE.exec(bytes.toString('latin1', 0, 32)) ?? [];
  if (!line) return null;
  // An editor that changed the line endings has left the length wrong.
  const list = bytes.lastIndexOf('<?xml');
  const end = list > 0 && bytes.includes('<plist', list) ? list : line.length + Number(length);
  const bits = BigInt(/<key>flags<\/key>\s*<integer>(\d+)/.exec(bytes.toString('latin1', end))?.[1] ?? 0);
  const flags = Object.entries(FLAG_BITS).flatMap(([flag, bit]) => ((bits >> bit) & 1n ? flag : []));
  return { raw: bytes.subarray(line.length, end), flags };
}
