import { Tokenizer } from 'htmlparser2';
import { APPEARANCE_ATTRIBUTES, appearanceReader, visibilityOf } from './appearance.ts';
import { LIMITS } from './limits.ts';
import { BLOCKS, OpenElements, tagSet } from './open-elements.ts';
import type { Signal } from './signals.ts';
import { addRules, type Sheet } from './styles.ts';

export interface Html {
  /** What a person sees. */
  text: string;
  tricks: Signal[];
  /** As written. */
  targets: string[];
  anchors: { target: string; text: string }[];
  /** `tag` and `tag:attribute`, in order. */
  structure: string[];
}

const BREAKS_WORDS = new Set([...BLOCKS, ...tagSet('body br button caption img option select td textarea th tr')]);
const HOLDS_NO_TEXT = new Set(['script', 'style', 'title']);
const HEAD = tagSet('head meta link base script style title');
const LINK_ATTRIBUTES = new Set(['href', 'src', 'action', 'background']);

/** Newsletters hide a line at their start for the message list to show. */
const PREVIEW_LETTERS = 250;
const HIDDEN_LETTERS_TO_REPORT = 40;
const SPLITS_TO_REPORT = 5;
const WHITE_SPACE = /^[^\S\ufeff]*$/;
const NO_LETTERS = /[^\p{L}\p{N}]+/gu;
const STARTS_IN_WORD = /^[a-z]/;
const LETTER = /[a-z]/i;

function ignore(): void {}

/**
 * Uses the Tokenizer, since the Parser's time grows with the square of the nesting. A first reading that has late
 * rules is good only for its sheet, and stops when that is complete.
 */
function readPage(source: string, sheet: Sheet, isFirst = false): { html: Html; hasLateRules: boolean } {
  const html: Html = { text: '', tricks: [], targets: [], anchors: [], structure: [] };
  let tag = '';
  let attribute = '';
  let value = '';
  /** The content of an element that holds no text, while one is open. */
  let code = null as string | null;
  let hasLateRules = false;
  let hasSeenText = false;
  let hasBody = false;
  let hiddenLetters = 0;
  let previewLetters = 0;
  let splits = 0;
  let lastCharacter = '';
  let afterMarkup = false;
  const attributes = new Map<string, string>();
  const elements = new OpenElements(appearanceReader(sheet));
  let anchor: Html['anchors'][number] | null = null;

  const nameAt = (start: number, end: number): string =>
    source.slice(start, Math.min(end, start + LIMITS.structureCharacters)).toLowerCase();
  const show = (text: string): void => {
    if (afterMarkup && STARTS_IN_WORD.test(text) && LETTER.test(lastCharacter)) splits++;
    afterMarkup = false;
    lastCharacter = text.charAt(text.length - 1);
    html.text += text;
    if (anchor) anchor.text += text;
  };
  const addText = (text: string): void => {
    if (code !== null) {
      code += text;
      return;
    }
    // Layouts set the size to 0 around their columns, whose words stay apart.
    if (WHITE_SPACE.test(text)) {
      if (lastCharacter !== ' ' && !elements.appearance.gone) show(' ');
      return;
    }
    const visibility = visibilityOf(elements.appearance);
    if (visibility === 'seen') {
      hasSeenText = true;
      show(text);
      return;
    }
    const letters = text.replace(NO_LETTERS, '').length;
    if (hasSeenText) hiddenLetters += letters;
    else previewLetters += letters;
    if (visibility === 'blank') show(' ');
  };
  const addStructure = (token: string): void => {
    // A meta tag mostly declares the charset, which must not change the Document.
    if (tag !== 'meta' && html.structure.length < LIMITS.structure) html.structure.push(token);
  };
  const passTag = (name: string): void => {
    afterMarkup = true;
    if (name === 'a') anchor = null;
    else if (lastCharacter !== ' ' && BREAKS_WORDS.has(name) && !elements.appearance.gone) show(' ');
  };
  const openElement = (): void => {
    code = HOLDS_NO_TEXT.has(tag) ? '' : null;
    hasBody ||= tag === 'html' ? attributes.size > 0 : !HEAD.has(tag);
    elements.open(tag, attributes);
    passTag(tag);
    const target = attributes.get('href');
    if (tag === 'a' && target !== undefined) html.anchors.push((anchor = { target, text: '' }));
  };

  const tokenizer: Tokenizer = new Tokenizer(
    {},
    {
      ontext: (start, end) => addText(source.slice(start, end)),
      ontextentity: (codePoint) => addText(String.fromCodePoint(codePoint)),
      onopentagname(start, end) {
        tag = nameAt(start, end);
        if (attributes.size > 0) attributes.clear();
        addStructure(tag);
      },
      onclosetag(start, end) {
        if (code && tag === 'style') {
          addRules(sheet, code, !/^(?:all|screen)?$/i.test(attributes.get('media') ?? ''));
          hasLateRules ||= hasBody;
          if (isFirst && hasLateRules && !/<style/i.test(source.slice(end))) tokenizer.pause();
        }
        code = null;
        const name = nameAt(start, end);
        passTag(name);
        elements.close(name);
      },
      onattribname(start, end) {
        attribute = nameAt(start, end);
        value = '';
        if (html.structure.length < LIMITS.structure) addStructure(`${tag}:${attribute}`);
      },
      onattribdata(start, end) {
        value += source.slice(start, end);
      },
      onattribentity(codePoint) {
        value += String.fromCodePoint(codePoint);
      },
      onattribend() {
        if (APPEARANCE_ATTRIBUTES.has(attribute) && !attributes.has(attribute)) attributes.set(attribute, value);
        if (LINK_ATTRIBUTES.has(attribute) && !elements.appearance.gone) html.targets.push(value);
      },
      oncomment() {
        afterMarkup = true;
        addStructure('!--');
      },
      oncdata: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: openElement,
      onprocessinginstruction: ignore,
      onselfclosingtag: openElement,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
  // Not every client lets a title that is never closed swallow the page.
  if (code && tag === 'title') html.text += ` ${readPage(code.replace(/<title/gi, '<p'), sheet).html.text}`;
  if (hiddenLetters >= HIDDEN_LETTERS_TO_REPORT || previewLetters > PREVIEW_LETTERS) html.tricks.push('hidden-text');
  if (splits >= SPLITS_TO_REPORT) html.tricks.push('split-words');
  return { html, hasLateRules };
}

export function readHtml(source: string): Html {
  const sheet: Sheet = new Map();
  const { html, hasLateRules } = readPage(source, sheet, true);
  // A style sheet also governs what came before it.
  return hasLateRules ? readPage(source, sheet).html : html;
}
