export const named = (name: string) => ({ name, host: 'imap.example.org', user: 'reader@example.org' });
