import { digestOf } from './draws.ts';
import { headerOf } from './headers.ts';
import type { Mail } from './stream.ts';

/** With no name and a random domain, so that no sender resembles another. */
function strangerHeaders(id: string): string[] {
  const domain = `m${digestOf(id).toString('hex', 0, 6)}.example`;
  return [
    `Received: from out.${domain} (out.${domain} [192.0.2.22]) by mx.example.org with ESMTPS`,
    `Return-Path: <bounce@${domain}>`,
    `Authentication-Results: mx.example.org; spf=pass smtp.mailfrom=${domain}; dkim=pass header.d=${domain}; dmarc=pass header.from=${domain}`,
    `DKIM-Signature: v=1; a=rsa-sha256; d=${domain}; s=s1; b=AAAA`,
    `From: writer@${domain}`,
    `Message-ID: <m1.1@${domain}>`,
  ];
}

/** Supplies the headers that its corpus left out, in the same way for ham and spam. */
export function asSent({ id, text }: Mail, recipient: string, date: number): string {
  return [
    ...(headerOf(text, 'From') ? [] : strangerHeaders(id)),
    ...(headerOf(text, 'To') ? [] : [`To: ${recipient}`]),
    ...(headerOf(text, 'Date') ? [] : [`Date: ${new Date(date).toUTCString()}`]),
    text,
  ].join('\n');
}

/** The topmost Received line is part of a message's identity, so `serial` keeps a corpus's duplicates apart. */
export function asStored(sent: string, recipient: string, date: number, serial: number): Buffer {
  const domain = recipient.split('@')[1];
  const received = `from mx.${domain} by store.${domain} with LMTP id ${serial}; ${new Date(date).toUTCString()}`;
  return Buffer.from(`Delivered-To: ${recipient}\nReceived: ${received}\n${sent}`, 'latin1');
}
