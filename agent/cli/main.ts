#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { codeOf } from '../store/json-file.ts';
import { addAccountCommand } from './account.ts';
import { addAddressCommand } from './address.ts';
import { addBackupCommand } from './backup.ts';
import { addBlockCommand } from './block.ts';
import { addWhyCommand } from './why.ts';
import { addDigestCommand } from './digest.ts';
import { addDashboardCommand } from './dashboard.ts';
import { addCheckCommand } from './check.ts';
import { addConfigCommand } from './config.ts';
import { addDoctorCommand } from './doctor.ts';
import { addEvalCommand } from './eval.ts';
import { addExportCommand } from './export.ts';
import { addForgetCommand } from './forget.ts';
import { addHistoryCommand } from './history.ts';
import { addImportCommand } from './import.ts';
import { addLearnCommand } from './learn.ts';
import { fail } from './output.ts';
import { addPairCommand } from './pair.ts';
import { addRestoreCommand } from './restore.ts';
import { addReviewCommand } from './review.ts';
import { addRunCommand } from './run.ts';
import { addScanCommand } from './scan.ts';
import { addServiceCommand } from './service.ts';
import { addSetupCommand } from './setup.ts';
import { addStatusCommand } from './status.ts';
import { addUndoCommand } from './undo.ts';
import { addWhitelistCommand } from './whitelist.ts';

const COMMANDS = [
  addSetupCommand,
  addAccountCommand,
  addRunCommand,
  addServiceCommand,
  addStatusCommand,
  addHistoryCommand,
  addWhyCommand,
  addUndoCommand,
  addReviewCommand,
  addDigestCommand,
  addScanCommand,
  addCheckCommand,
  addImportCommand,
  addLearnCommand,
  addForgetCommand,
  addWhitelistCommand,
  addBlockCommand,
  addAddressCommand,
  addConfigCommand,
  addPairCommand,
  addDashboardCommand,
  addDoctorCommand,
  addExportCommand,
  addBackupCommand,
  addRestoreCommand,
  addEvalCommand,
];

function exitWith(error: unknown): never {
  fail(error instanceof JuncoError ? error.message : `Something unexpected went wrong: ${messageOf(error)}`);
  if (process.env.JUNCO_DEBUG) console.error(error);
  process.exit();
}

process.on('uncaughtException', exitWith);
// A reader such as `head` has seen enough.
process.stdout.on('error', (error) => (codeOf(error) === 'EPIPE' ? process.exit() : exitWith(error)));
// The agent outlives the terminal or pipe that its log went to.
process.stderr.on('error', () => {});

const program = new Command('junco')
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ outputError: (text) => fail(text.replace(/^error: /, '').trim()) });
for (const addCommand of COMMANDS) addCommand(program);

await program.parseAsync().catch(exitWith);
