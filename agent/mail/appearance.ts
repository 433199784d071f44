import { colord, extend, type RgbaColor } from 'colord';
import names from 'colord/plugins/names';
import { cascade, paintsPage, readDeclarations, rulesFor, type Sheet, type Style, UNKNOWN } from './styles.ts';

extend([names]);

/** How the text directly in an element appears. */
export interface Appearance {
  /** Not displayed or clipped away, which no child can undo. */
  gone: boolean;
  /** Fully transparent, which no child can undo either. */
  faded: boolean;
  invisible: boolean;
  pixels: number;
  /** Null if unknown. */
  colour: RgbaColor | null;
  background: RgbaColor | null;
}

const USUAL_PIXELS = 16;
const LEGIBLE_PIXELS = 2.5;
const LEAST_OPACITY = 0.05;
/** Summed over red, green and blue. */
const LEAST_CONTRAST = 24;
const PIXELS_IN = new Map(Object.entries({ px: 1, pt: 4 / 3, rem: USUAL_PIXELS }));
const LENGTH = /^(\d+(?:\.\d+)?|\.\d+)([a-z%]*)$/;
const LONGEST_VALUE = 40;
/** These do not inherit size and colour in every client. */
const HAS_OWN_FONT = new Set(['table', 'button', 'select', 'textarea']);
const TAKES_BGCOLOR = new Set(['body', 'table', 'thead', 'tbody', 'tfoot', 'tr', 'td', 'th', 'marquee']);
const CLIPS = new Set(['div', 'p']);
export const APPEARANCE_ATTRIBUTES = new Set(
  'style class id hidden color text bgcolor background size href media'.split(' '),
);

export const PAGE: Appearance = {
  gone: false,
  faded: false,
  invisible: false,
  pixels: USUAL_PIXELS,
  colour: colord('black').toRgb(),
  background: colord('white').toRgb(),
};
const PAINTED_PAGE: Appearance = { ...PAGE, background: null };

/** Mail repeats a few values many times. */
function remembered<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) results.set(text, (result = read(text)));
    return result;
  };
}

function readColour(value: string): RgbaColor | null {
  const colour = colord(value.length > LONGEST_VALUE ? UNKNOWN : value);
  return colour.isValid() ? colour.toRgb() : null;
}

function pixelsOf(value: string, inherited: number): number {
  if (value === 'inherit') return inherited;
  const [, digits, unit = ''] = LENGTH.exec(value.slice(0, LONGEST_VALUE)) ?? [];
  const scale = unit === 'em' ? inherited : unit === '%' ? inherited / 100 : PIXELS_IN.get(unit);
  const number = Number(digits);
  if (number === 0) return 0;
  return scale === undefined ? USUAL_PIXELS : number * scale;
}

function isClipped(tag: string, style: Style): boolean {
  if (style.get('overflow') !== 'hidden' || !(style.has('display') ? style.get('display') === 'block' : CLIPS.has(tag)))
    return false;
  return ['height', 'max-height', 'width', 'max-width'].some(
    (side) => pixelsOf(style.get(side) ?? UNKNOWN, USUAL_PIXELS) <= 1,
  );
}

/** An attribute's colour may lack its `#`. Browsers make some solid colour of any other word. */
function asCss(colour: string | undefined): string | undefined {
  if (colour === undefined) return undefined;
  if (/^[\da-f]{6}$/i.test(colour)) return `#${colour}`;
  return /^(?:#[\da-f]{3}|#[\da-f]{6}|(?!transparent)[a-z]+)$/i.test(colour) ? colour : UNKNOWN;
}

function defaultColour(tag: string, attributes: Map<string, string>): string | undefined {
  if (tag === 'font') return asCss(attributes.get('color'));
  if (tag === 'body') return asCss(attributes.get('text'));
  return HAS_OWN_FONT.has(tag) || tag === 'mark' || (tag === 'a' && attributes.has('href')) ? UNKNOWN : undefined;
}

export type AppearanceReader = (tag: string, attributes: Map<string, string>, parent?: Appearance) => Appearance;

/** For one page. Whatever is in doubt counts as seen, or a spammer could hide the pitch from Junco alone. */
export function appearanceReader(sheet: Sheet): AppearanceReader {
  const colourOf = remembered(readColour);
  const declarationsOf = remembered(readDeclarations);

  function styleOf(tag: string, attributes: Map<string, string>): Style {
    const rules =
      sheet.size === 0 ? [] : rulesFor(sheet, tag, attributes.get('id') ?? '', attributes.get('class') ?? '');
    return cascade(rules, declarationsOf(attributes.get('style') ?? ''));
  }

  function backgroundOf(value: string | undefined, behind: Appearance['background']): Appearance['background'] {
    const colour = value === undefined || value === 'none' ? undefined : colourOf(value);
    if (colour === undefined || colour?.a === 0) return behind;
    return colour?.a === 1 ? colour : null;
  }

  return (tag, attributes, parent = paintsPage(sheet) ? PAINTED_PAGE : PAGE) => {
    if (parent.gone) return parent;
    const style = styleOf(tag, attributes);
    const colour = style.get('color') ?? defaultColour(tag, attributes);
    if (style.size === 0 && attributes.size === 0 && colour === undefined) return parent;
    const size = style.get('font-size') ?? (HAS_OWN_FONT.has(tag) || attributes.has('size') ? UNKNOWN : 'inherit');
    const background =
      style.get('background') ?? (TAKES_BGCOLOR.has(tag) ? asCss(attributes.get('bgcolor')) : undefined);
    const visibility = style.get('visibility');
    const display = style.get('display') ?? (attributes.has('hidden') ? 'none' : '');
    return {
      gone: display === 'none' || isClipped(tag, style),
      faded: parent.faded || Number(style.get('opacity') || 1) < LEAST_OPACITY,
      invisible: visibility === undefined ? parent.invisible : visibility === 'hidden',
      pixels: pixelsOf(size, parent.pixels),
      colour: colour === undefined || colour === 'inherit' ? parent.colour : colourOf(colour),
      background:
        style.has('backdrop') || attributes.get('background') ? null : backgroundOf(background, parent.background),
    };
  };
}

/** Blank text takes up room, and so parts the words around it. */
export function visibilityOf({
  gone,
  faded,
  invisible,
  pixels,
  colour,
  background,
}: Appearance): 'seen' | 'blank' | 'absent' {
  if (gone || pixels < LEGIBLE_PIXELS) return 'absent';
  if (faded || invisible) return 'blank';
  if (!colour || !background) return 'seen';
  const contrast =
    Math.abs(colour.r - background.r) + Math.abs(colour.g - background.g) + Math.abs(colour.b - background.b);
  return contrast * colour.a < LEAST_CONTRAST ? 'blank' : 'seen';
}
