import { defineConfig } from 'playwright/test';

// These tests use the built package, as users do. `npm test` builds it first.
export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.ts',
  // The build is plain JavaScript already, and Babel would otherwise go through all of it.
  build: { external: ['**/dist/**'] },
  timeout: 240_000,
  expect: { timeout: 15_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
});
