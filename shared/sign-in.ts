const shellWord = (text: string): string =>
  /^\w[\w.@+-]*$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** It asks for the account's password, or starts its OAuth sign-in. */
export const signInCommand = (account: string): string => `junco account set ${shellWord(account)} --sign-in`;

const ADVICE = ' To sign in again, run "';

export const withSignInAdvice = (problem: string, account: string): string =>
  `${problem}${ADVICE}${signInCommand(account)}".`;

/** For pages, which have a button in its place. */
export const withoutSignInAdvice = (problem: string): string => problem.split(ADVICE)[0] ?? problem;
