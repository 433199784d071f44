import type { ModelKeeper } from '../learning/model-keeper.ts';
import type { Log } from '../log.ts';
import type { AttachmentReader } from '../mail/attachments/attachment-reader.ts';
import type { ReaderPool } from '../mail/reader-pool.ts';
import type { Secrets } from '../store/secrets.ts';
import type { Settings } from '../store/settings.ts';
import type { Stores } from '../store/stores.ts';

/** The parts of one engine. Only an operation is handed all of them; what it calls names those that it uses. */
export interface Context extends Stores {
  settings: Settings;
  secrets: Secrets;
  keeper: ModelKeeper;
  readers: ReaderPool;
  attachments: AttachmentReader;
  log: Log;
}
