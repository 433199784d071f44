/** The first header whose name matches, with its name and folding, or an empty string. */
export function headerOf(text: string, names: string): string {
  const [head = ''] = text.split(/\n\r?\n/, 1);
  return new RegExp(`^(?:${names}):.*(?:\\r?\\n[ \\t].*)*`, 'im').exec(head)?.[0] ?? '';
}
