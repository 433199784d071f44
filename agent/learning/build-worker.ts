import { answerParent } from '../child-process.ts';
import { buildModel } from './build-model.ts';

await answerParent(buildModel);
