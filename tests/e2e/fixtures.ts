import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { test as base } from 'playwright/test';
import { CONTEXT_OPTIONS, launchBrowser } from '../../dist/runner/browser/launch.js';
import { concludeEpisode } from '../../dist/runner/episodes/conclude.js';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { StoreServer } from '../../dist/runner/episodes/store-server.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { runInProcess } from './in-process.ts';

export { expect } from 'playwright/test';

/** For the sweeps, and most tests that take over 15 s, which `npm run test:slow` runs and `npm test` leaves out. */
export const SLOW = { tag: '@slow' };

export const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const readLines = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The actions of a trace, in the order of time. */
export function traceActions(path) {
  return Object.entries(unzipSync(readFileSync(path)))
    .filter(([name]) => name.endsWith('.trace'))
    .flatMap(([, bytes]) =>
      strFromU8(bytes)
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    )
    .filter((event) => event.type === 'before')
    .sort((a, b) => a.startTime - b.startTime);
}

export const test = base.extend({
  ...CONTEXT_OPTIONS,

  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await launchBrowser();
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],

  server: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const server = await StoreServer.start();
      await use(server);
      await server.close();
    },
    { scope: 'worker' },
  ],

  /** Opens a job's episode. */
  async drill({ server }, use) {
    await use((id, variant = 'normal', seed = 1, interfaceName = 'browser') => {
      const job = jobFor(findScenario(id), variant, seed);
      const episode = server.openJob(job, interfaceName);
      const finish = (evidence) =>
        concludeEpisode({
          server,
          job,
          episode,
          evidence,
          startedAt: new Date(),
          configuration: { name: 'test' },
          ending: { by: 'agent' },
        });
      return { job, episode, finish, ...server.urlsOf(episode) };
    });
  },

  /** The command line, in a folder of this test's own. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  async cli({}, use, testInfo) {
    const folder = testInfo.outputPath();
    mkdirSync(folder, { recursive: true });
    const children = [];
    const start = (args, env = {}, cwd = folder) => {
      const child = spawn(process.execPath, [inRepo('bin/shopdrill.js'), ...args], {
        cwd,
        env: { ...process.env, FORCE_COLOR: '0', ...env },
      });
      const output = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (output[name] += chunk));
      const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
      children.push({ child, ended });
      return { child, output, ended };
    };
    const commandsBy = (run) => ({
      run,
      /** Runs as the run `r`, and reads what it stored. */
      async attempts(args, env) {
        const result = await run(['run', '--run-id', 'r', ...args], env);
        const records = readLines(join(folder, 'runs/r/results.jsonl'));
        return {
          ...result,
          records,
          fileOf: (record, name) => join(folder, 'runs/r', record.privateEvidenceReference, name),
        };
      },
    });
    await use({
      start,
      path: (...parts) => join(folder, ...parts),
      ...commandsBy((args, env) => start(args, env).ended),
      inProcess: commandsBy((args) => runInProcess(args, folder)),
    });
    for (const { child } of children) child.kill();
    await Promise.all(children.map(({ ended }) => ended));
  },
});
