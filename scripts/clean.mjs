import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run-program.mjs';

// A build keeps earlier chunks, which a running agent may still load. A package must not hold them.
rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
