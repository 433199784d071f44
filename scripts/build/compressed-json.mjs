import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** An esbuild plugin that bundles the matching JSON files compressed. */
export const compressedJson = (filter) => ({
  name: 'compressed-json',
  setup: (hooks) =>
    hooks.onLoad({ filter }, ({ path }) => {
      const packed = gzipSync(readFileSync(path)).toString('base64');
      return {
        contents: `module.exports = JSON.parse(require('node:zlib').gunzipSync(Buffer.from('${packed}', 'base64')));`,
      };
    }),
});
