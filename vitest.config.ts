import { defineConfig } from 'vitest/config';

// Node parses these at every start, which slows each command by a third, and these tests reach only loopback.
const env = { NODE_EXTRA_CA_CERTS: '' };

export default defineConfig({
  test: {
    // The limits only end a hang. No test is about speed.
    projects: [
      {
        test: {
          name: 'unit',
          env,
          include: ['test/unit/**/*.test.ts'],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'system',
          env,
          include: ['test/**/*.test.ts'],
          exclude: ['test/{unit,imap,browser,thunderbird,package}/**'],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'imap',
          env,
          include: ['test/imap/**/*.test.ts'],
          globalSetup: 'test/rigs/trained-home.ts',
          testTimeout: 180_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'browser',
          env,
          include: ['test/browser/**/*.test.ts'],
          globalSetup: 'test/rigs/trained-home.ts',
          testTimeout: 180_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'package',
          include: ['test/package/**/*.test.ts'],
          globalSetup: 'test/rigs/trained-home.ts',
          testTimeout: 600_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'thunderbird',
          include: ['test/thunderbird/**/*.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 240_000,
          // Two Thunderbirds are enough for a small machine, so they run after the rest.
          sequence: { groupOrder: 1 },
        },
      },
    ],
    // Tests against a server mostly wait, so even a small machine can run a few files at once.
    maxWorkers: 3,
  },
});
