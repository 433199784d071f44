import { join } from 'node:path';
import { type Example, readStream } from '../../agent/evaluate/streams.ts';
import { JuncoError } from '../../shared/errors.ts';

export const OLD_STREAMS = ['sa', 'enron1', 'enron2', 'enron3', 'enron4', 'enron5', 'enron6', 'modern'];
export const STREAMS = [...OLD_STREAMS, 'recent', 'languages'];

export function corpusPath(name: string, index = 'index'): string {
  const folder = process.env.JUNCO_CORPORA;
  if (!folder) throw new JuncoError('Set JUNCO_CORPORA to the folder that holds the corpora, each as NAME/index.');
  return join(folder, name, index);
}

export function readCorpus(name: string, index?: string): Promise<Example[]> {
  return readStream(corpusPath(name, index));
}

/** With each message's whole text, as the papers' classifiers read it. */
export function readWholeCorpus(name: string, index?: string): Promise<Example[]> {
  return readStream(corpusPath(name, index), { wholeBody: true });
}

/** The starter model is made from the SpamAssassin corpus, so it may have no say there. */
export function backgroundWeightFor(name: string, weight: number): number {
  return name === 'sa' ? 0 : weight;
}
