// Mail as other programs leave it on disk.

export const mbox = (...messages: (Buffer | string)[]) =>
  messages.map((raw) => `From - Tue Jan 02 00:00:00 2024\r\n${raw.toString()}\r\n`).join('');

export const labelled = (labels: string, raw: Buffer | string) =>
  `X-GM-THRID: 170\r\nX-Gmail-Labels: ${labels}\r\n${raw.toString()}`;

export const emlx = (raw: Buffer | string, flags = 1) =>
  `${String(Buffer.byteLength(raw)).padEnd(10)}\n${raw.toString()}<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>\n\t<key>flags</key>\n\t<integer>${flags}</integer>\n</dict></plist>\n`;
