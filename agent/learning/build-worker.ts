import { messageOf } from '../../shared/errors.ts';
import { encodeSnapshot } from '../store/snapshot.ts';
import { type BuildJob, buildModel } from './build-model.ts';

// The other side of `buildInChildProcess`. The output is the snapshot's length in four bytes, then the snapshot.

process.stdout.on('error', () => process.exit(1));
try {
  const bytes = encodeSnapshot(buildModel(JSON.parse(process.argv[2] ?? '') as BuildJob));
  const length = Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT);
  length.writeUInt32LE(bytes.length);
  process.stdout.write(length);
  process.stdout.write(bytes);
} catch (error) {
  process.stderr.write(messageOf(error));
  process.exitCode = 1;
}
