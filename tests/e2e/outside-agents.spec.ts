import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isRunning, processes } from '../processes.js';
import { expect, inRepo, SLOW, test, traceActions } from './fixtures.ts';

const OFFER = 'catalog/offer-available-variants';
const ONE = [OFFER, '--variant', 'normal'];
const program = (name, ...args) => `cmd:node "${inRepo(`tests/e2e/agents/${name}.mjs`)}" ${args.join(' ')}`;
const titles = (actions) => actions.flatMap((action) => (action.method === 'tracingGroup' ? action.title : []));

test('@playwright/mcp does a job, is accepted, and its clicks are in the trace', SLOW, async ({ cli }) => {
  const {
    records: [record],
    fileOf,
  } = await cli.attempts([...ONE, '--agent', program('through-playwright-mcp')]);
  expect(record).toMatchObject({ error: null, acceptedBeforeCorrection: true, reportedStatus: 'escalated' });
  const actions = traceActions(fileOf(record, 'trace.zip'));
  expect(actions.filter((action) => action.method === 'click').length).toBeGreaterThanOrEqual(12);
  const firstSave = actions.findIndex((action) => action.title?.startsWith('Store #1'));
  expect(actions[firstSave - 1].method).toBe('click');
});

test('the example agent passes all three variants, and each trace tells the story', SLOW, async ({ cli }) => {
  const { records, fileOf } = await cli.attempts([
    OFFER,
    '--agent',
    `module:${inRepo('examples/playwright-agent.mjs')}`,
    '--concurrency',
    '1',
  ]);
  expect(records.map((record) => record.failureType)).toEqual([null, null, null]);
  const traceWriter = (variant) =>
    titles(
      traceActions(
        fileOf(
          records.find((record) => record.variant === variant),
          'trace.zip',
        ),
      ),
    ).join('\n');
  expect(traceWriter('normal')).toMatch(
    /^Instruction: Customers keep asking.*\n(Store #\d .*\n){4}Verdict: accepted\nPassed state/,
  );
  expect(traceWriter('stale')).toMatch(/Fault: .* got in first.*\nStore #\d variants.update \(VERSION_MISMATCH\)/);
  expect(traceWriter('retry_or_duplicate')).toMatch(
    /Store #(\d) escalations.create.*\nFault: the reply to #\1 was lost/,
  );
});

for (const [how, method] of [
  ['bound', 'click'],
  ['own-context', 'click'],
  ['cdp', 'evaluateExpression'],
]) {
  test(
    `an agent that connects (${how}) and closes everything is accepted and leaves a trace`,
    SLOW,
    async ({ cli }) => {
      const {
        records: [record],
        fileOf,
      } = await cli.attempts([...ONE, '--agent', program('connecting', how)]);
      expect(record).toMatchObject({ error: null, acceptedBeforeCorrection: true });
      const actions = traceActions(fileOf(record, 'trace.zip'));
      expect(actions.filter((action) => action.method === method).length).toBeGreaterThan(10);
      expect(titles(actions)).toContain('Verdict: accepted');
    },
  );
}

test('an agent is told its task and nothing of the scenario, variant or seed', async ({ cli }) => {
  const agent =
    'cmd:env | grep ^SHOPDRILL_ > seen.txt; cat "$SHOPDRILL_TASK" >> seen.txt; ls "$SHOPDRILL_WORKSPACE" >> seen.txt';
  await cli.attempts(['promotions/schedule-sale', '--variant', 'stale', '--seeds', '987654', '--agent', agent], {
    SHOPDRILL_API_URL: 'inherited',
  });
  const seen = readFileSync(cli.path('seen.txt'), 'utf8');
  for (const name of ['INSTRUCTION', 'TASK', 'WORKSPACE', 'START_URL', 'CDP_URL', 'PLAYWRIGHT_ENDPOINT'])
    expect(seen).toContain(`SHOPDRILL_${name}=`);
  expect(seen).toMatch(/"salePrice"[\s\S]*\noutputs\n$/);
  expect(seen).not.toMatch(/schedule-sale|stale|987654|roomy|layout|inherited/);
});

test('a timeout ends the whole process tree and the browser, and nothing else', SLOW, async ({ cli }) => {
  const bystander = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)', 'hanging.mjs']);
  try {
    const { status, records } = await cli.attempts([
      ...ONE,
      '--agent',
      program('hanging', 'pids.json'),
      '--timeout',
      '6',
    ]);
    expect(status).toBe(0);
    expect(records).toMatchObject([{ failureType: 'timeout', acceptedBeforeCorrection: false, statePass: false }]);
    const { pids, cdpUrl } = JSON.parse(readFileSync(cli.path('pids.json'), 'utf8'));
    expect(pids.filter(isRunning)).toEqual([]);
    await expect(fetch(`${cdpUrl}/json/version`)).rejects.toThrow();
    expect(isRunning(bystander.pid)).toBe(true);
  } finally {
    bystander.kill();
  }
});

test('Ctrl-C ends the agent and its browser, records the attempt and keeps the finished ones', async ({ cli }) => {
  const agent = `cmd:if [ -e first ]; then ${program('hanging', `'${cli.path('pids.json')}'`).slice(4)}; else touch first; fi`;
  const { child, ended } = cli.start(['run', OFFER, '--agent', agent, '--run-id', 'r', '--concurrency', '1', '--json']);
  await expect.poll(() => existsSync(cli.path('pids.json')), { timeout: 90_000 }).toBe(true);
  const browsers = processes().flatMap(({ pid, parent }) => (parent === child.pid ? pid : []));
  expect(browsers.length).toBeGreaterThanOrEqual(3);
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  expect(status).toBe(130);
  const summary = JSON.parse(stdout);
  expect(summary.configurations[0]).toMatchObject({ attempts: 2, notRun: 1, failureTypes: { state: 1, harness: 1 } });
  expect(summary.outsideFaults).toMatchObject([{ error: 'The run was interrupted.' }]);
  expect([...JSON.parse(readFileSync(cli.path('pids.json'), 'utf8')).pids, ...browsers].filter(isRunning)).toEqual([]);
});

test('a module that spins, throws or exits fails alone, and TypeScript loads', SLOW, async ({ cli }) => {
  writeFileSync(cli.path('spins.mjs'), 'export default () => { for (;;); };');
  writeFileSync(
    cli.path('throws.ts'),
    "export default async (): Promise<void> => { throw new Error('no model key'); };",
  );
  writeFileSync(cli.path('exits.mjs'), 'export default () => process.exit(3);');
  writeFileSync(cli.path('pageless.mjs'), 'export default (page) => { console.log({ a: 1 }); page.title(); };');
  const agents = ['spins.mjs', 'throws.ts', 'exits.mjs', 'pageless.mjs'].flatMap((file) => [
    '--agent',
    `module:${file}`,
  ]);
  const { status, stderr, records } = await cli.attempts([
    ...ONE,
    '--interface',
    'api',
    '--timeout',
    '8',
    ...agents,
    '--agent',
    'reference',
  ]);
  expect(status).toBe(0);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(
    Object.fromEntries(records.map((record) => [record.configuration, [record.failureType, record.error]])),
  ).toEqual({
    'module:spins.mjs': ['timeout', 'The agent was stopped after 8 s.'],
    'module:throws.ts': ['agent_crash', 'The agent exited with status 1: Error: no model key'],
    'module:exits.mjs': ['agent_crash', 'The agent exited with status 3'],
    'module:pageless.mjs': ['agent_crash', expect.stringContaining('With --interface api, a module gets no page')],
    reference: [null, null],
  });
  expect(readFileSync(cli.path('runs/r/report.html'), 'utf8')).toMatch(/The end of stderr.{0,200}no model key/s);
  expect(records.filter((record) => record.notice)).toEqual([]);
});

test(
  "Playwright's viewer opens a trace and shows the story, the failure and the picture diff",
  SLOW,
  async ({ cli, page }) => {
    await cli.attempts([...ONE, '--agent', `module:${inRepo('tests/e2e/agents/careless.mjs')}`]);
    // The viewer would otherwise open a tab in the desktop's browser.
    const { output } = cli.start(['trace', 'runs/r', '--json'], { PWTEST_UNDER_TEST: '1' });
    await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('\n');
    await page.goto(JSON.parse(output.stdout).url);
    const actions = page.getByRole('tree');
    await expect(actions).toContainText('Instruction: Customers keep asking');
    await expect(actions).toContainText('Navigate');
    await expect(actions).toContainText('Verdict: rejected (state)');
    await page.getByRole('tab', { name: /Errors/ }).click();
    const errors = page.getByRole('tabpanel', { name: /Errors/ });
    await expect(errors).toContainText(/offered should have stayed no, but is yes.*Cause:\s+Store #3/s);
    await expect(errors).toContainText(/Store #3 variants.update.*This is the first wrong step/s);
    await page.getByRole('tab', { name: /Attachments/ }).click();
    const picture = page
      .getByRole('tabpanel', { name: /Attachments/ })
      .locator('img')
      .first();
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(100);
  },
);
