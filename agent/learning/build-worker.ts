import { answerParent } from '../child-process.ts';
import { encodeSnapshot } from '../store/snapshot.ts';
import { type BuildJob, buildModel } from './build-model.ts';

await answerParent((job: BuildJob) => encodeSnapshot(buildModel(job)));
