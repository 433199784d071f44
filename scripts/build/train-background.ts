import { writeFileSync } from 'atomically';
import { Background } from '../../agent/classify/background.ts';
import { readMessage } from '../../agent/mail/read-message.ts';
import { wholeCorpus } from '../rigs/corpus.ts';

const examples = [];
for (const { label, raw } of wholeCorpus()) examples.push({ label, document: (await readMessage(raw)).document });
writeFileSync(process.argv[2]!, Background.train(examples));
