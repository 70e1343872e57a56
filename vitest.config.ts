import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    tags: [{ name: 'long', description: 'Starts an agent, Redis or a browser, or takes many seconds.' }],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    // A worker then loads the source, and seeds each store, once for all its files. States are immutable, so tests share nothing.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
  },
});
