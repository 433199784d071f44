import { JuncoError } from '../../../shared/errors.ts';
import type { OperationName } from '../../../shared/requests.ts';
import { startCommand } from '../os/os-service.ts';
import * as accountOperations from './accounts.ts';
import * as browserOperations from './browser.ts';
import * as digestOperations from './digest.ts';
import * as historyOperations from './history.ts';
import * as reviewOperations from './review.ts';
import * as blockOperations from './block.ts';
import { addressAdd, addressList, addressRemove } from './addresses.ts';
import { backup, restore } from './backup.ts';
import { inspect, settle, teach } from './buttons.ts';
import { configSet } from './config.ts';
import { doctor } from './doctor.ts';
import { dragLessons } from './drag-lessons.ts';
import { importEnd, importMail } from './import.ts';
import { activity, expectedCatch, review, scores, tuning } from './insights.ts';
import { check, forget, learn } from './messages.ts';
import { moveBack } from './move-back.ts';
import type { Operation } from './operation.ts';
import { scan } from './scan.ts';
import { listSenders, unlistSenders } from './sender-buttons.ts';
import { status } from './status.ts';
import { undo } from './undo.ts';
import { addressBook, whitelistAdd, whitelistImport, whitelistList, whitelistRemove } from './whitelist.ts';

export const OPERATIONS: { [Name in OperationName]: Operation<Name> } = {
  status,
  ...accountOperations,
  ...blockOperations,
  ...browserOperations,
  ...digestOperations,
  ...historyOperations,
  ...reviewOperations,
  undo,
  scan,
  check,
  learn,
  forget,
  whitelistList,
  whitelistAdd,
  whitelistRemove,
  whitelistImport,
  addressList,
  addressAdd,
  addressRemove,
  configGet: (_, { settings }) => settings.data.config,
  configSet,
  doctor,
  backup,
  restore,
  // While the agent runs, its API server answers this one.
  pairingCode: () => {
    throw new JuncoError(`The add-on pairs with the running agent; start it with "${startCommand()}" and try again.`);
  },
  importMail,
  importEnd,
  // Loaded late, so that commands which never reach a server do not wait for imapflow.
  learnFolder: async (...args) => (await import('./learn-folder.ts')).learnFolder(...args),
  inspect,
  teach,
  settle,
  moveBack,
  dragLessons,
  listSenders,
  unlistSenders,
  scores,
  review,
  expectedCatch,
  activity,
  tuning,
  addressBook,
};
