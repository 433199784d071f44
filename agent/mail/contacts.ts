import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { parse as parseCsv } from 'csv-parse/sync';
import ICAL from 'ical.js';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { normaliseAddress, withoutName } from './address.ts';

/** Phones write vCard 2.1, whose soft line breaks and nameless parameters ical.js refuses. */
function modernised(vcard: string): string {
  return vcard
    .replace(/\r\n?/g, '\n')
    .replace(/^[^:\n]*QUOTED-PRINTABLE(?:.*=\n)+.*/gim, (property) => property.replaceAll('=\n', ''))
    .replace(/^[\w.-]+;[^:"\n]*:/gm, (head) => head.replace(/;(?=[^=;:]+[;:])/g, ';TYPE='))
    .replace(/^((?:BEGIN|END):VCARD)[ \t]+$/gim, '$1');
}

function vcardValues(text: string): string[] {
  const parsed = ICAL.parse(modernised(text));
  const cards: unknown[][] = typeof parsed[0] === 'string' ? [parsed] : parsed;
  return cards.flatMap((card) =>
    new ICAL.Component(card).getAllProperties('email').map((property) => String(property.getFirstValue())),
  );
}

/** Every cell, since each program and language names its columns differently. Google joins addresses with `:::`. */
function csvValues(text: string): string[] {
  const rows = parseCsv(text, {
    delimiter: [',', ';', '\t', '|'],
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
  });
  return rows.flat().flatMap((cell) => cell.split(/:::|[,;\n]/));
}

/** The addresses in a vCard or CSV file, and the values that were meant for addresses and are none. */
export function readContacts(name: string, bytes: Uint8Array): { addresses: string[]; skipped: string[] } {
  const text = legacyHookDecode(bytes, 'utf-8').trim();
  const isVcard = /^BEGIN:VCARD/im.test(text);
  let values: string[];
  try {
    values = isVcard ? vcardValues(text) : csvValues(text).filter((cell) => /^\S+@\S+$/.test(withoutName(cell)));
  } catch (error) {
    throw new JuncoError(
      `${name} cannot be read as ${isVcard ? 'vCard' : 'CSV'} (${messageOf(error)}); export it again.`,
    );
  }
  const addresses = new Set<string>();
  const skipped: string[] = [];
  for (const value of values.filter((each) => each.trim())) {
    const address = /[\uFFFD/]/.test(withoutName(value)) ? null : normaliseAddress(withoutName(value));
    if (address) addresses.add(address);
    else skipped.push(value);
  }
  if (addresses.size === 0)
    throw new JuncoError(`${name} holds no email address; give a vCard or CSV file of contacts.`);
  return { addresses: [...addresses], skipped };
}
