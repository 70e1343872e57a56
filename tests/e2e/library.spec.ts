import { execFile } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listScenarios, run, startEpisode } from 'shopdrill';
import { lacks } from '../programs.ts';
import { expect, inRepo, SLOW, test } from './fixtures.ts';

const execute = promisify(execFile);

/** Playwright Test in a process of its own, as a user starts it. */
const playwright = (config, output) =>
  execute(
    process.execPath,
    [inRepo('node_modules/playwright/cli.js'), 'test', '--config', config, '--output', output],
    {
      // Playwright leaves an installed package as it is, but would put this checkout's build through Babel.
      env: { ...process.env, TEST_WORKER_INDEX: undefined, FORCE_COLOR: '0', PW_DISABLE_TS_ESM: '1' },
    },
  ).catch((error) => error);

test('an episode and its forks keep their server up until the last is closed', async () => {
  const episode = await startEpisode({ scenario: 'inventory/apply-stock-events', interface: 'api' });
  const fork = await episode.fork();
  expect(await episode.finish({ status: 'done' })).toMatchObject({ reward: 0, failureType: 'state' });
  await expect(fork.step()).rejects.toThrow('takes no steps');
  fork.state().state.products[0].title = 'Changed outside';
  expect(fork.state().state.products[0].title).not.toBe('Changed outside');
  await episode.close();
  expect((await fetch(`${fork.apiUrl}/shop`)).status).toBe(200);
  await fork.close();
  await expect(fetch(`${fork.apiUrl}/shop`)).rejects.toThrow();
  await expect(startEpisode({ scenario: 'no/such' })).rejects.toThrow('Unknown scenario');
  await expect(startEpisode({ seed: -1 })).rejects.toThrow('seed');
});

test('a run from a program writes what the command does', async () => {
  const [{ id }] = listScenarios({ suite: 'smoke' });
  const [folder, heard] = [test.info().outputPath('run'), []];
  const { records, summary } = await run(
    { agent: 'reference', cases: [id], variants: ['normal'], seeds: '1-2', interface: 'api' },
    { folder, onRecord: (record) => heard.push(record) },
  );
  expect(summary.configurations).toMatchObject([{ configuration: 'reference', attempts: 2, accepted: 2 }]);
  expect(heard).toEqual(records);
  expect(existsSync(join(folder, 'report.html'))).toBe(true);
  await expect(run({ agent: 'noop', repeats: 0 })).rejects.toThrow('repeats');
  await expect(run({ agent: async () => {} })).rejects.toThrow('agent must be a spec');
});

test("the matcher's failure prints the diff", SLOW, async ({ cli }) => {
  writeFileSync(
    cli.path('careless.spec.mjs'),
    `import { expect, test } from 'shopdrill/test';
    test.use({ scenario: 'inventory/apply-stock-events', interface: 'api' });
    test('careless', async ({ episode }) => {
      await fetch(episode.apiUrl + '/inventory/inv_1/adjustments', { method: 'POST', body: '{"delta":900,"reason":"received"}' });
      await expect(episode).not.toBeAccepted();
      await expect(episode).toBeAccepted();
    });`,
  );
  const { code, stdout } = await playwright(cli.path(), cli.path('out'));
  expect(code).toBe(1);
  expect(stdout).toContain('inventory/apply-stock-events (normal, seed 1) was rejected.');
  expect(stdout).toMatch(/- expected: \d+\n\s+\+ actual: +9\d\d\n\s+by command 1: Adjusted .* by \+900/);
});

test('the Python loop earns its reward on each seed', SLOW, async () => {
  test.skip(lacks('python3'));
  const { stdout } = await execute('python3', [inRepo('examples/step_loop.py')]);
  expect(stdout).toMatch(/^seed 1: reward 1 in \d+ steps\nseed 2: reward 1 in \d+ steps\n$/);
});
