import { messageOf } from '../../shared/errors.ts';
import { openCorpus } from '../rigs/corpus.ts';
import { openJunco } from '../rigs/junco.ts';
import { openMailClient } from '../rigs/mail-client.ts';
import { startServer } from './server.ts';
import { heading, say, showDrag, showFiltering } from './story.ts';

const corpus = openCorpus();
const [archive, oldJunk] = [corpus.ham(400), corpus.spam(200)];
const [ham, spam] = [corpus.ham(30), corpus.spam(20)];

heading('Junco demo');
say('The real agent, on a throwaway mailbox that exists only on this computer.');
say('The mail is real too: it comes from the SpamAssassin public corpus of 2002.');
const junco = await openJunco();
const server = await startServer(archive, oldJunk);
const person = openMailClient(server.login);

async function tellStory() {
  heading('1. Junco learns from the mail that is already there');
  say(`Archive holds ${archive.length} good messages and Junk holds ${oldJunk.length} spam.`);
  await junco.addAccount(server.login, 'demo');
  const lessons = await junco.lessons();
  say(`Junco learned from ${lessons.ham} and ${lessons.spam} of them.`);

  heading(`2. ${ham.length + spam.length} new messages arrive`);
  server.deliver([...ham, ...spam]);
  await junco.catchUp();
  await showFiltering(junco, person, ham, spam);

  const agent = await junco.start();
  const [missed] = await person.among('INBOX', spam);
  const [unwanted] = await person.among('INBOX', ham);
  heading(`3. You drag ${missed ? 'a spam that it missed' : 'a message that you do not want'} to Junk`);
  await showDrag(junco, person, (missed ?? unwanted)!, 'INBOX', 'Junk');

  const [misjudged] = await person.among('Junk', ham);
  const [wanted] = await person.among(
    'Junk',
    spam.filter((raw) => raw !== missed),
  );
  heading(`4. ${misjudged ? 'It moved a good message' : 'Suppose you wanted one of those'}: you drag it back`);
  await showDrag(junco, person, (misjudged ?? wanted)!, 'Junk', 'INBOX');
  say('Junco will never move that message again.');

  if (process.argv.includes('--keep')) {
    const { host, port, user, password } = server.login;
    heading('The mailbox stays up. Connect a mail client and drag some mail yourself');
    say(`IMAP server ${host}, port ${port}, no encryption, user ${user}, password ${password}`);
    say(`Dashboard (the link works once):  ${(await junco.json('dashboard')).url}`);
    say(`A new link:  JUNCO_HOME=${junco.home} node dist/junco.js dashboard`);
    say(`See what Junco did:  JUNCO_HOME=${junco.home} node dist/junco.js history`);
    say('The spam is real, so open none of its links. Ctrl+C ends the demo and removes it.');
    await agent.ended;
  } else {
    heading('That is all there is to it');
    say('npm start               filter your own mailbox');
    say('npm run demo -- --keep  keep this one up and try it in your browser and mail client');
  }
}

// Ctrl+C arrives once from the terminal and again from npm, and must not cut the cleaning up short.
const interrupted = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
try {
  await Promise.race([tellStory(), interrupted]);
} catch (error) {
  console.error(`The demo stopped: ${messageOf(error)}`);
  process.exitCode = 1;
}
person.close();
await junco.close();
server.close();
// Hoodiecrow leaves a half-hour timer behind for each connection that was idling.
process.exit();
