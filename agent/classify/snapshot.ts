import { crc32 } from 'node:zlib';

/** Raise it whenever tokens, hashes, tables or scores change. Read in the other byte order, it does not match either. */
const FORMAT = 4;
const ALIGNMENT = 8;
/** The header's 32-bit words: a checksum of all that follows, the format, the number of parts, and their lengths. */
const FIXED_WORDS = 3;

interface ArrayType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

export function viewOf<View>(type: ArrayType<View>, bytes: Uint8Array): View {
  return new type(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / type.BYTES_PER_ELEMENT));
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** Where each part starts, and last where the snapshot ends. */
function layout(lengths: number[]): number[] {
  let end = 0;
  return [(FIXED_WORDS + lengths.length) * 4, ...lengths].map(
    (length) => (end += Math.ceil(length / ALIGNMENT) * ALIGNMENT),
  );
}

/** The result has `roomBefore` spare bytes of its buffer in front, which saves its caller a copy. A multiple of 8. */
export function pack(parts: Uint8Array[], roomBefore = 0): Uint8Array {
  const lengths = parts.map((part) => part.length);
  const starts = layout(lengths);
  const bytes = new Uint8Array(roomBefore + starts.at(-1)!).subarray(roomBefore);
  const header = viewOf(Uint32Array, bytes);
  header.set([0, FORMAT, parts.length, ...lengths]);
  for (const [index, part] of parts.entries()) bytes.set(part, starts[index]);
  header[0] = crc32(bytes.subarray(4));
  return bytes;
}

/** Views into `snapshot`, unless it is misaligned and must be copied. Null if it is damaged or outdated. */
export function unpack(snapshot: Uint8Array): Uint8Array[] | null {
  const bytes = snapshot.byteOffset % ALIGNMENT === 0 ? snapshot : new Uint8Array(snapshot);
  const header = viewOf(Uint32Array, bytes);
  if (header[1] !== FORMAT || header[0] !== crc32(bytes.subarray(4))) return null;
  const lengths = [...header.subarray(FIXED_WORDS, FIXED_WORDS + header[2]!)];
  const starts = layout(lengths);
  return lengths.map((length, index) => bytes.subarray(starts[index], starts[index]! + length));
}
