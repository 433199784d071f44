import { type Appearance, type AppearanceReader, PAGE, visibilityOf } from './appearance.ts';

export const tagSet = (names: string): Set<string> => new Set(names.split(/\s+/));

export const BLOCKS =
  tagSet(`address article aside blockquote center dd details dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre section summary table ul xmp`);
/** Void, or without effect on the text that follows. */
const HOLDS_NOTHING =
  tagSet(`area base basefont bgsound br col colgroup embed frame frameset head hr image img input keygen
  link meta param source track wbr`);
const TABLE_FRAME = tagSet('table thead tbody tfoot tr');
const TABLE_PARTS = tagSet('thead tbody tfoot tr td th caption');
const CELLS = ['td', 'th', 'caption'];
const ROW_GROUPS = ['tr', ...CELLS, 'thead', 'tbody', 'tfoot'];
/** The open elements that a start tag ends. */
const ENDS = new Map(
  Object.entries({
    ...Object.fromEntries(CELLS.map((tag) => [tag, CELLS])),
    ...Object.fromEntries(['thead', 'tbody', 'tfoot', 'caption'].map((tag) => [tag, ROW_GROUPS])),
    ...Object.fromEntries(['a', 'li', 'option', 'button', 'nobr', 'h1'].map((tag) => [tag, [tag]])),
    tr: ['tr', ...CELLS],
    dd: ['dd', 'dt'],
    dt: ['dd', 'dt'],
  }),
);

/** Any heading's end tag ends any other. */
function kindOf(tag: string): string {
  return tag.length === 2 && /h[2-6]/.test(tag) ? 'h1' : tag;
}

/** The elements around the text being read, closed much as a browser closes them, in constant time for each tag. */
export class OpenElements {
  private readonly stack: { kind: string; appearance: Appearance }[] = [];
  private readonly depths = new Map<string, number[]>();

  constructor(private readonly appearanceOf: AppearanceReader) {}

  get appearance(): Appearance {
    return this.surrounding() ?? PAGE;
  }

  open(tag: string, attributes: Map<string, string>): void {
    const kind = kindOf(tag);
    const isTablePart = TABLE_PARTS.has(tag);
    if (isTablePart && this.depthOf('table') === -1) return;
    if (BLOCKS.has(tag)) this.end('p');
    for (const ended of ENDS.get(kind) ?? []) this.end(ended);
    if (tag === 'table' && TABLE_FRAME.has(this.stack.at(-1)?.kind ?? '')) this.end('table');
    if (HOLDS_NOTHING.has(tag) || (tag === 'html' && attributes.size === 0)) return;
    while (isTablePart && !TABLE_FRAME.has(this.stack.at(-1)!.kind)) this.pop();
    const parent = isTablePart ? this.stack.at(-1)!.appearance : this.surrounding();
    const appearance = this.appearanceOf(tag, attributes, parent);
    const depths = this.depths.get(kind) ?? [];
    if (depths.push(this.stack.length) === 1) this.depths.set(kind, depths);
    this.stack.push({ kind, appearance });
  }

  close(tag: string): void {
    if (tag === 'body' || tag === 'html') return;
    this.end(kindOf(tag));
  }

  /** What stands in a table but in no cell is shown before the table. */
  private surrounding(): Appearance | undefined {
    const top = this.stack.at(-1);
    return (top && TABLE_FRAME.has(top.kind) ? this.stack[this.depthOf('table') - 1] : top)?.appearance;
  }

  /** Nothing reaches out of the table that it stands in. */
  private end(kind: string): void {
    const depth = this.depthOf(kind);
    if (depth === -1 || depth < this.depthOf('table')) return;
    const inner = this.appearance;
    const isMisnested = this.stack.length > depth + 1 && kind !== 'table' && !TABLE_PARTS.has(kind);
    while (this.stack.length > depth) this.pop();
    // Browsers keep or reopen some of what was left open, and it may be what makes the text legible.
    const top = this.stack.at(-1);
    if (top && isMisnested && visibilityOf(inner) === 'seen' && visibilityOf(top.appearance) !== 'seen')
      top.appearance = inner;
  }

  private pop(): void {
    this.depths.get(this.stack.pop()!.kind)!.pop();
  }

  private depthOf(kind: string): number {
    return this.depths.get(kind)?.at(-1) ?? -1;
  }
}
