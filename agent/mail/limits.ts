/** Every cap on reading a message. docs/reading-mail.md says what happens on reaching each. */
export const LIMITS = {
  /** The first reading looks at no more of a message, so there is no need to fetch more. */
  messageBytes: 1024 * 1024,
  /** Identity depends on no more, so a fetch of this much agrees with the whole message. */
  identityBytes: 128 * 1024,
  parts: 256,
  nesting: 32,
  /** The header block of one MIME part. */
  partHeaderBytes: 32 * 1024,
  /** One header that is decoded. */
  headerBytes: 16 * 1024,
  /** Headers of one name. */
  headerRepeats: 16,
  references: 100,
  /** The longest line that RFC 5322 allows. */
  messageIdCharacters: 998,
  /** A link as it is written. */
  targetCharacters: 2048,
  /** Wrappers inside one another. */
  wrappers: 2,
  /** A forward that says no more, such as "Sent from my phone", only carries its attachment. */
  noteCharacters: 100,

  // Attachments.
  /** A body that is shorter says little. */
  littleCharacters: 500,
  /** Of a message whose attachments are read. As base64 it fits in one request to the API. */
  wholeBytes: 10 * 1024 * 1024,
  attachments: 6,
  attachedDepth: 2,
  pages: 5,
  /** A PDF with less text is taken for a scan. */
  scanCharacters: 100,
  /** An A4 page at 300 dpi. */
  pixels: 9_000_000,
  /** Smaller pictures are logos, icons and tracking pixels. */
  leastPixels: 30_000,
  leastPictureBytes: 500,
  attachmentSeconds: 30,
  attachmentMemoryBytes: 640 * 1024 * 1024,

  // The fields of a Document, which keep a lesson small.
  subjectCharacters: 500,
  bodyCharacters: 12_000,
  headerCharacters: 300,
  headers: 48,
  linkCharacters: 120,
  links: 60,
  structureCharacters: 80,
  structure: 600,
} as const;
