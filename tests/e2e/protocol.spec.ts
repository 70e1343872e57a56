import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { expect, inRepo, readLines, SLOW, test } from './fixtures.ts';

const SNAPSHOTS = 'inventory/apply-stock-snapshots';
const QUICK = [SNAPSHOTS, '--interface', 'api'];
const reporting = (report) => `cmd:echo '${JSON.stringify({ status: 'done', ...report })}'`;
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

test('the graders misjudge no control, and every visual check rejects one', SLOW, async ({ cli }) => {
  test.slow();

  const { status, stdout } = await cli.run([
    'verify',
    '--suite',
    'core',
    '--seeds',
    '0',
    '--interface',
    'api',
    '--json',
  ]);
  const { rows, ...counts } = JSON.parse(stdout);
  expect(rows.filter((row) => row.result !== 'ok')).toEqual([]);
  expect([status, counts]).toEqual([0, { controls: rows.length, falsePasses: 0, falseFails: 0, weaknesses: [] }]);
  expect(rows.filter((row) => row.kind === 'solver')).toHaveLength(36);
  expect(rows.filter((row) => row.kind === 'visual check').length).toBeGreaterThanOrEqual(10);
});

test('verify exits with 1 on a scenario that is deliberately weak', async ({ cli }) => {
  const preload = `import { SCENARIOS } from '${pathToFileURL(inRepo('dist/scenarios/index.js'))}';
    const [offer] = SCENARIOS, strict = offer.expect;
    offer.expect = (facts, state) => ({ ...strict(facts, state), free: [{ id: facts.empty.id, field: 'offered' }] });`;
  writeFileSync(cli.path('weaken.mjs'), preload);
  const { status, stdout } = await cli.run(['verify', 'catalog/offer-available-variants', '--no-visual'], {
    NODE_OPTIONS: `--import ${pathToFileURL(cli.path('weaken.mjs'))}`,
  });
  expect(stdout).toMatch(
    /false pass .* wrong solution: offers the color that has no stock\n {2}It is wrong, but was accepted/,
  );
  expect(status).toBe(1);
});

test('flags override the plan, which is stored with its pins, and the acceptance rule sets the exit status', async ({
  cli,
}) => {
  const plan = ['--config', inRepo('examples/plans/core.yaml'), ...QUICK, '--variant', 'stale', '--repeats', '2'];
  const { status, records } = await cli.inProcess.attempts(plan);
  expect(status).toBe(0);
  expect(records.map(({ configuration, repeat }) => `${configuration} ${repeat}`).sort()).toEqual([
    'noop 1',
    'noop 2',
    'reference 1',
    'reference 2',
  ]);
  expect(records[0]).toMatchObject({ modelVersion: 'scripted', inferenceUSD: 0, laborUSD: null });
  expect(readJson(cli.path('runs/r/run.json'))).toMatchObject({
    formatVersion: 1,
    plan: { cases: [SNAPSHOTS], repeats: 2, shuffleSeed: 1, spendCapUSD: 100 },
    pins: {
      isolation: 'none',
      node: process.versions.node,
      scenarios: { [SNAPSHOTS]: expect.stringMatching(/^[0-9a-f]{16}$/) },
    },
  });
  expect((await cli.inProcess.run(['trace', 'r'])).stderr).toContain('r does not exist. Did you mean runs/r?');
  expect((await cli.inProcess.run(['report', 'runs/r', '--min-acceptance', '0.5'])).status).toBe(0);
  expect(await cli.run(['report', 'runs/r/results.jsonl', '--min-acceptance', '0.5'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('noop: acceptance is 0.0%, below 50.0%'),
  });
  const before = readFileSync(cli.path('runs/r/results.jsonl'), 'utf8');
  expect(await cli.inProcess.attempts(plan)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a run is never overwritten'),
  });
  expect(readFileSync(cli.path('runs/r/results.jsonl'), 'utf8')).toBe(before);
});

test('at the spend cap no attempt starts, and the reports say what did not run', async ({ cli }) => {
  const args = [
    ...QUICK,
    '--repeats',
    '2',
    '--concurrency',
    '1',
    '--spend-cap',
    '1',
    '--agent',
    reporting({ usage: { inferenceUSD: 0.4 } }),
  ];
  const { stdout, records } = await cli.inProcess.attempts(args);
  expect(records).toHaveLength(3);
  expect(stdout).toMatch(/3 planned attempts did not run.\nThe spend cap of \$1 was reached at \$1.20/);
  expect(readJson(cli.path('runs/r/summary.json')).notRun).toHaveLength(3);
  expect(readFileSync(cli.path('runs/r/report.md'), 'utf8')).toMatch(/## Not run\n\n(- .*\n){3}/);
  expect(readFileSync(cli.path('runs/r/junit.xml'), 'utf8')).toContain('tests="6" failures="3" errors="0" skipped="3"');
  expect((await cli.inProcess.attempts(['--resume'])).records).toHaveLength(3);
});

test('an attempt over its budget of commands or tokens fails as such', async ({ cli }) => {
  const configurations = [
    { name: 'busy', agent: 'reference' },
    { name: 'wordy', agent: reporting({ usage: { inputTokens: 6, cachedInputTokens: 5 } }) },
  ];
  writeFileSync(cli.path('plan.json'), JSON.stringify({ configurations, budgets: { maxCommands: 2, maxTokens: 10 } }));
  const { records } = await cli.inProcess.attempts([...QUICK, '--variant', 'normal', '--config', 'plan.json']);
  expect(records.map((record) => `${record.failureType}: ${record.error}`).sort()).toEqual([
    'budget: The agent sent more than its budget of 2 commands.',
    'budget: The agent used 11 tokens, and its budget was 10.',
  ]);
});

test(
  'after kill -9, a resume runs only what is missing or failed through the harness, and refuses a changed plan',
  SLOW,
  async ({ cli }) => {
    // The fourth attempt kills the runner, as a power cut would.
    const agent = 'cmd:echo call >> calls; if [ $(wc -l < calls) -eq 4 ]; then kill -9 $PPID; fi';
    const args = [...QUICK, '--repeats', '2', '--agent', agent];
    const killed = await cli.attempts([...args, '--concurrency', '1']);
    expect([killed.status, killed.records.length]).toEqual([null, 3]);
    const results = cli.path('runs/r/results.jsonl');
    const [first, second, third] = killed.records;
    const kept = [first, second, { ...third, failureType: 'harness' }]
      .map((record) => `${JSON.stringify(record)}\n`)
      .join('');
    writeFileSync(results, `${kept}{"formatVersion":1,"caseId":"inv`);
    expect((await cli.inProcess.run(['report', 'runs/r'])).stdout).toMatch(
      /1 attempt failed through no fault[\s\S]*3 planned attempts did not run[\s\S]*was cut off/,
    );

    const changed = await cli.inProcess.run(['run', '--run-id', 'r', '--resume', ...args, '--timeout', '5']);
    expect(changed).toMatchObject({ status: 2, stderr: expect.stringContaining('budgets.timeoutSeconds: 600 and 5') });

    const resumed = await cli.attempts([...args, '--resume', '--concurrency', '2', '--json']);
    expect(JSON.parse(resumed.stdout)).toMatchObject({ incomplete: false, configurations: [{ attempts: 6 }] });
    expect(readFileSync(results, 'utf8').startsWith(kept)).toBe(true);
    expect(readFileSync(cli.path('calls'), 'utf8')).toBe('call\n'.repeat(8));
    expect(new Set(resumed.records.map((record) => record.privateEvidenceReference)).size).toBe(7);
    for (const record of resumed.records) expect(existsSync(resumed.fileOf(record, 'result.json'))).toBe(true);
    expect((await cli.inProcess.attempts(['--resume'])).records).toHaveLength(7);

    const manifest = readJson(cli.path('runs/r/run.json'));
    writeFileSync(
      cli.path('runs/r/run.json'),
      JSON.stringify({ ...manifest, pins: { ...manifest.pins, scenarios: { [SNAPSHOTS]: 'older' } } }),
    );
    expect(await cli.inProcess.run(['run', '--resume', '--out', 'runs/r', '--agent', agent])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('scenarios have changed'),
    });
  },
);

test('no secret from the environment or the command ends up in the run', async ({ cli }) => {
  const [secret, written] = ['sk-test-4f9a8b7c6d5e', 'tok-written-1a2b3c4d'];
  writeFileSync(
    cli.path('leaky.mjs'),
    `export default async (page) => {
       const key = process.env.MODEL_API_KEY;
       console.log(key); console.error(JSON.stringify(process.env));
       await page.getByRole('searchbox').fill(key);
       return { status: 'done', message: key };
     };`,
  );
  const agents = [
    '--agent',
    'module:leaky.mjs',
    '--agent',
    `cmd:OTHER_TOKEN=${written} sh -c 'echo $OTHER_TOKEN $MODEL_API_KEY >&2; exit 1'`,
  ];
  const { stdout, stderr } = await cli.attempts([SNAPSHOTS, '--variant', 'normal', ...agents], {
    MODEL_API_KEY: secret,
  });
  const contents = readdirSync(cli.path('runs'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap(({ parentPath, name }) => {
      const bytes = readFileSync(join(parentPath, name));
      return name.endsWith('.zip')
        ? Object.values(unzipSync(bytes))
        : [parentPath, name.endsWith('.gz') ? gunzipSync(bytes) : bytes];
    })
    .map((bytes) => Buffer.from(bytes).toString());
  expect([...contents, stdout, stderr].filter((text) => text.includes(secret) || text.includes(written))).toHaveLength(
    0,
  );
  expect(contents.filter((text) => text.includes('[redacted MODEL_API_KEY]')).length).toBeGreaterThan(4);
});

test('a person corrects a failed attempt, and its uncorrected result stays', SLOW, async ({ cli, page }) => {
  writeFileSync(cli.path('plan.yaml'), 'rates: {laborPerHourUSD: 60, hostingPerHourUSD: 0}');
  const { records, fileOf } = await cli.inProcess.attempts([
    ...QUICK,
    '--variant',
    'normal,stale',
    '--agent',
    'noop',
    '--config',
    'plan.yaml',
  ]);
  const original = records.find((record) => record.variant === 'stale');
  expect(await cli.inProcess.run(['review', 'runs/r', '--review-minutes', '2'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('matches 2 attempts'),
  });
  await cli.inProcess.run(['review', 'runs/r', '--all', '--review-minutes', '2']);

  const { output, ended } = cli.start([
    'review',
    'runs/r',
    '--attempt',
    'stale',
    '--correct',
    '--correction-minutes',
    '5',
    '--no-browser',
    '--json',
  ]);
  await expect.poll(() => output.stderr).toMatch(/The admin is at \S+\n/);
  expect(await cli.run(['run', '--resume', '--run-id', 'r'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is writing to'),
  });
  await page.goto(/The admin is at (\S+)/.exec(output.stderr)[1]);
  await new Admin(page).complete(jobFor(findScenario(SNAPSHOTS), 'stale', 1));

  expect(JSON.parse((await ended).stdout)).toEqual([
    { ...original, acceptedAfterCorrection: true, reviewMinutes: 2, correctionMinutes: 5, laborUSD: 7 },
  ]);
  expect(readJson(fileOf(original, 'result.json'))).toEqual(original);
  expect(readLines(cli.path('runs/r/results.jsonl')).slice(0, 2)).toEqual(records);
  expect(readJson(cli.path('runs/r/summary.json')).configurations[0]).toMatchObject({
    ...{ attempts: 2, accepted: 0, acceptedAfterCorrection: 1 },
    costPerAcceptedTask: { usd: null, reason: 'none_accepted' },
    costPerAcceptedTaskAfterCorrection: { usd: 9 },
  });
});

test.describe('the stored run of format 1', () => {
  test.beforeEach(({ cli }) => cpSync(inRepo('tests/fixtures/stored-run'), cli.path('old'), { recursive: true }));

  test('reports its figures and regrades to the same verdicts', async ({ cli }) => {
    const { configurations } = JSON.parse((await cli.inProcess.run(['report', 'old', '--json'])).stdout);
    expect(configurations.map(({ configuration, accepted, attempts }) => [configuration, accepted, attempts])).toEqual([
      ['reference', 2, 2],
      ['noop', 0, 2],
    ]);
    expect(JSON.parse((await cli.run(['regrade', 'old', '--json'])).stdout)).toEqual({
      regraded: 4,
      changed: [],
      skipped: [],
    });
    expect((await cli.inProcess.run(['review', 'old'])).stdout).toMatch(/^#\d +noop · .* · seed \d+ +rejected/m);
  });

  test('shows a verdict that its evidence no longer supports, and skips damaged evidence', async ({ cli }) => {
    const [right, damaged] = readLines(cli.path('old/results.jsonl')).filter(
      (record) => record.acceptedBeforeCorrection,
    );
    const stored = cli.path('old', right.privateEvidenceReference, 'case.json');
    writeFileSync(stored, JSON.stringify({ ...readJson(stored), report: { status: 'done', answer: -1 } }));
    const journal = cli.path('old', damaged.privateEvidenceReference, 'journal.jsonl');
    writeFileSync(journal, readFileSync(journal, 'utf8').replace(/.*\n$/, ''));
    const { status, stdout } = await cli.inProcess.run(['regrade', 'old']);
    expect(stdout).toMatch(
      /was accepted, is now rejected \(output\)[\s\S]*skipped. .* is damaged[\s\S]*3 attempts regraded, 1 verdict changed/,
    );
    expect(status).toBe(1);
  });

  test('compares its configurations, and warns when pins differ', async ({ cli }) => {
    const same = JSON.parse((await cli.inProcess.run(['compare', 'old#noop', 'old#reference', '--json'])).stdout);
    expect(same).toMatchObject({ pairs: 2, difference: 1, warnings: [] });
    cpSync(cli.path('old'), cli.path('other'), { recursive: true });
    const manifest = readJson(cli.path('old/run.json'));
    writeFileSync(
      cli.path('other/run.json'),
      JSON.stringify({ ...manifest, pins: { ...manifest.pins, browser: '1.0' } }),
    );
    expect(await cli.inProcess.run(['compare', 'old#noop', 'other#reference'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('B - A: +100.0 points'),
      stderr: expect.stringContaining('The pins differ in browser'),
    });
    expect(await cli.inProcess.run(['compare', 'old', 'other'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Choose one'),
    });
  });

  test('gates on a fall that chance does not explain, and on nothing else', async ({ cli }) => {
    const lines = (name, accepted) => Array(20).fill(`${name},a,${accepted}`);
    writeFileSync(cli.path('r.csv'), ['config,case,accepted', ...lines('good', 1), ...lines('none', 0)].join('\n'));
    const gate = (a, b) => cli.inProcess.run(['compare', a, b, '--fail-on-regression']);
    expect(await gate('r.csv#good', 'r.csv#none')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Broke: 1 job'),
      stderr: expect.stringContaining('Regression'),
    });
    expect((await gate('r.csv#none', 'r.csv#good')).status).toBe(0);
    expect((await gate('old#reference', 'old#noop')).status).toBe(0);
    expect((await cli.inProcess.run(['compare', 'r.csv#good', 'r.csv#none'])).status).toBe(0);
  });

  test('is refused, not misread, under a later format version', async ({ cli }) => {
    writeFileSync(
      cli.path('old/run.json'),
      JSON.stringify({ ...readJson(cli.path('old/run.json')), formatVersion: 99 }),
    );
    expect(await cli.inProcess.run(['report', 'old'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('format version 99'),
    });
  });
});
