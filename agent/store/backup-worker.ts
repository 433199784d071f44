import { answerParent } from '../child-process.ts';
import { type BackupJob, writeBackup } from './backup.ts';

await answerParent((job: BackupJob) => Buffer.from(String(writeBackup(job))));
