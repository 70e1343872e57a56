import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PROVIDERS } from '../../../../runner/agents/model/providers.ts';
import { planDraft } from '../../../../runner/input/plan.ts';
import { executeRun } from '../../../../runner/queue/execute-run.ts';
import { resultsOfRun } from '../../../../runner/reports/results/results.ts';
import { writeReports } from '../../../../runner/reports/write.ts';
import { settlePlan } from '../../../../runner/runs/plan.ts';
import { UsageError } from '../../../../runner/system/errors.ts';
import { LONG } from '../../../effort.ts';
import { call, calling, fakeProvider, finish, inOrder, playing } from './fake-provider.ts';
import { httpError, KEY, SERVED } from './provider-server.ts';
import { countsStock, countsStockOnScreen } from './scripted-models.ts';

const PRICES = {
  inputPerMillionUSD: 10,
  cachedInputPerMillionUSD: 1,
  cacheWritePerMillionUSD: 20,
  outputPerMillionUSD: 100,
};
const LOOK = calling(call('store_call', { operation: 'shop_get' }));

let folder: string;
beforeEach(() => {
  folder = join(mkdtempSync(join(tmpdir(), 'shopdrill-model-')), 'run');
  for (const { keyVariables, urlVariable } of Object.values(PROVIDERS))
    for (const name of [...keyVariables, urlVariable]) vi.stubEnv(name, '');
  vi.stubEnv('DRILL_LOGIN', KEY);
});
afterEach(() => rmSync(join(folder, '..'), { recursive: true }));

const configured = (provider, settings, prices?) => ({
  name: provider,
  agent: `model:${provider}/drill-1`,
  settings,
  prices,
});

const run = (configurations, plan = {}, options = {}) =>
  executeRun(
    settlePlan(
      planDraft.parse({
        cases: ['inventory/apply-stock-snapshots'],
        variants: ['normal'],
        interface: 'api',
        configurations,
        ...plan,
      }),
    ),
    { folder, concurrency: 2, trace: 'off', interrupt: new AbortController().signal, ...options },
  );

test.each([
  ['anthropic', 'mcp', 1000, PRICES, 0.0126],
  ['openai', 'api', 128, PRICES, 0.0096],
  ['google', 'cli', 1000, { inputPerMillionUSD: 10, outputPerMillionUSD: 100 }, null],
  ['openai-compatible', 'mcp', 3, undefined, null],
])(
  'a model at %s does a job with a lost reply through the %s, and is accepted',
  LONG,
  async (provider, through, maxTools, prices, each) => {
    const { settings, requests } = await fakeProvider(provider, playing(countsStock));
    const stored = await run([configured(provider, { ...settings, maxTools }, prices)], {
      interface: through,
      variants: ['retry_or_duplicate'],
    });
    const [record] = stored.records;
    expect(record).toMatchObject({
      error: null,
      acceptedBeforeCorrection: true,
      reportedStatus: 'done',
      modelVersion: SERVED,
      usage: { outputTokens: 50 * requests.length },
      inferenceUSD: each && expect.closeTo(each * requests.length, 9),
      toolUSD: 0,
    });
    expect(requests.at(-1).raw).toContain('GATEWAY_TIMEOUT');

    await writeReports(resultsOfRun(stored), folder);
    const trajectory = `${record.privateEvidenceReference}/trajectory.json`;
    expect(JSON.parse(readFileSync(join(folder, trajectory), 'utf8')).steps).toHaveLength(requests.length + 2);
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain(`href="${trajectory}"`);
  },
);

const inAttempt = (record, name) => readFileSync(join(folder, record.privateEvidenceReference, name));
const pictures = ({ raw }) => raw.match(/iVBORw0KGgo/g)?.length ?? 0;

test('a model does a job in the browser by the accessibility tree alone', LONG, async () => {
  const { settings, requests } = await fakeProvider('google', playing(countsStockOnScreen));
  const { records } = await run([configured('google', { ...settings, keepObservations: 2 })], { interface: 'browser' });
  expect(records).toMatchObject([{ error: null, acceptedBeforeCorrection: true }]);
  expect(requests.filter(pictures)).toEqual([]);
  expect(Math.max(...requests.map(({ raw }) => raw.match(/Address: \/admin/g).length))).toBe(4);
});

test('a model does a job by screenshots, coordinates and keys', { ...LONG, timeout: 300_000 }, async () => {
  const plan = { interface: 'pixels' };
  // A script cannot see, so it repeats the points that the reference agent found on the same seed.
  const [solved] = (await run([{ name: 'reference', agent: 'reference' }], plan)).records;
  const calls = `${inAttempt(solved, 'steps.jsonl')}`
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).action)
    .map(({ type, ...input }) => call(type, input));
  rmSync(folder, { recursive: true });
  const replies = [];
  while (calls.length > 0) replies.push(calling(...calls.splice(0, 5)));
  const { settings, requests } = await fakeProvider('anthropic', inOrder(...replies, finish()));

  const [record] = (await run([configured('anthropic', { ...settings, keepObservations: 1 })], plan)).records;
  expect(record).toMatchObject({ error: null, acceptedBeforeCorrection: true });
  expect(requests.slice(0, 6).map(pictures)).toEqual([1, 2, 1, 2, 1, 2]);
  expect(requests.filter(({ raw }) => /ref=|"ref"|\/admin/.test(raw))).toEqual([]);
  expect(requests.slice(0, 6).map(({ raw }) => raw.match(/"cache_control"/g).length)).toEqual([2, 2, 3, 3, 4, 4]);
  const { steps } = JSON.parse(inAttempt(record, 'trajectory.json'));
  const shown = [steps[1].message, ...steps.slice(2, -1).map((step) => step.observation.results.at(-1).content)];
  expect(shown.map((parts) => `${inAttempt(record, parts.at(-1).source.path).subarray(1, 4)}`)).toEqual(
    requests.map(() => 'PNG'),
  );
});

test('on a screen, the calls after a failed one are skipped, and the step budget ends the attempt', LONG, async () => {
  const script = inOrder(
    calling(call('click', { ref: null, x: 5000, y: 5 }), call('keys', { keys: 'Enter' })),
    calling(call('type', { words: 'hello' })),
    calling(call('wait')),
  );
  const { settings, requests } = await fakeProvider('openai-compatible', script);
  const { records } = await run([configured('openai-compatible', { ...settings, observe: 'both' })], {
    interface: 'browser',
    budgets: { maxSteps: 2 },
  });
  expect(records).toMatchObject([{ failureType: 'budget', usage: { outputTokens: 200 } }]);
  expect(requests[2].results).toEqual([
    expect.stringContaining('outside the screenshot'),
    expect.stringMatching(/^Not run, as an earlier call failed.*\[ref=/s),
    expect.stringContaining('Unrecognized key: "words"'),
  ]);
  expect(requests.map(pictures)).toEqual([1, 2, 3, 4]);
});

test(
  'a screenshot that a provider would shrink is sent small, and the points on it are scaled back',
  LONG,
  async () => {
    const script = inOrder(
      calling(
        call('click', { x: 700, y: 400 }),
        call('drag', {
          path: [
            { x: 7, y: 8 },
            { x: 70, y: 80 },
          ],
        }),
        call('click', { x: 1500, y: 400 }),
      ),
      finish(),
    );
    const { settings, requests } = await fakeProvider('anthropic', script);
    const plan = { interface: 'pixels', viewport: { width: 1920, height: 1080 } };
    const [record] = (await run([configured('anthropic', settings)], plan)).records;
    const [picture] = requests[0].raw.match(/iVBORw0KGgo[^"]+/);
    expect(await sharp(Buffer.from(picture, 'base64')).metadata()).toMatchObject({ width: 1430, height: 804 });
    expect(requests[0].raw).toContain('The screen is 1430 by 804 pixels.');
    const [click, drag] = `${inAttempt(record, 'steps.jsonl')}`.split('\n', 2).map((line) => JSON.parse(line).action);
    expect([click, ...drag.path].map(({ x, y }) => [x, y].map(Math.round))).toEqual([
      [940, 537],
      [9, 11],
      [94, 107],
    ]);
    expect(requests[1].results[2]).toContain('outside the screenshot, which is 1430 by 804 pixels');
  },
);

test('replies that cannot be priced count against the spend cap, also after a resume', LONG, async () => {
  const usage = { input_tokens: 1000, input_tokens_details: { cache_write_tokens: 1000 }, output_tokens: 0 };
  const { settings, requests } = await fakeProvider('openai', inOrder({ ...finish(), envelope: { usage } }));
  const { cacheWritePerMillionUSD: _, ...prices } = PRICES;
  const configurations = [configured('openai', settings, prices)];
  const plan = { repeats: 5, spendCapUSD: 0.03 };
  await run(configurations, plan, { concurrency: 1 });
  const resumed = await run(configurations, plan, { concurrency: 1, resume: true });
  expect(requests).toHaveLength(2);
  expect(resumed.records).toMatchObject(Array(2).fill({ inferenceUSD: null, estimatedUSD: 0.02 }));
  expect(resultsOfRun(resumed).summary.notices.join()).toContain('at an estimated $0.0400');
});

test(
  'the key and the address may come from the environment, and a key that is echoed stays out of the run',
  LONG,
  async () => {
    const { settings } = await fakeProvider('anthropic', inOrder(finish()), { key: 'another-key' });
    vi.stubEnv('ANTHROPIC_BASE_URL', settings.baseUrl.replace('/v1', ''));
    vi.stubEnv('ANTHROPIC_API_KEY', KEY);
    const { records } = await run([configured('anthropic')]);
    expect(records).toMatchObject([
      {
        failureType: 'provider',
        error: expect.stringContaining('Check ANTHROPIC_API_KEY. It answered 401'),
        inferenceUSD: null,
      },
    ]);
    const files = readdirSync(folder, { recursive: true }).filter((name) => /\.jsonl?$/.test(name));
    expect(files.length).toBeGreaterThan(4);
    expect(files.filter((name) => readFileSync(join(folder, name), 'utf8').includes(KEY))).toEqual([]);
  },
);

test(
  "time spent waiting on a provider is its fault, and time spent going in circles is the agent's",
  LONG,
  async () => {
    const scripts = {
      limited: inOrder(httpError(429, 'Slow down.', { 'Retry-After': '3600' })),
      silent: () => new Promise(() => {}),
      circling: inOrder(LOOK),
    };
    const configurations = [];
    for (const [name, script] of Object.entries(scripts)) {
      const { settings } = await fakeProvider('openai', script);
      configurations.push({ ...configured('openai', { ...settings, maxTools: 3 }), name });
    }
    const { records } = await run(configurations, { budgets: { timeoutSeconds: 4 } }, { concurrency: 3 });
    expect(Object.fromEntries(records.map((each) => [each.configuration, each.failureType]))).toEqual({
      limited: 'provider',
      silent: 'provider',
      circling: 'timeout',
    });
    expect(records.find((each) => each.configuration === 'circling').usage.outputTokens).toBeGreaterThan(0);
  },
);

test(
  'attempts that run together share the spend cap, and a resume under a higher one runs them again',
  LONG,
  async () => {
    let release: () => void;
    const bothAsked = new Promise((resolve) => {
      release = resolve;
    });
    let reply = LOOK;
    const { settings, requests } = await fakeProvider('openai', async (_, index) => {
      if (index === 1) release();
      await bothAsked;
      return reply;
    });
    const configurations = [configured('openai', { ...settings, maxTools: 3 }, PRICES)];
    // At $0.0096 a reply, the sixth passes the cap. The other attempt may have one request under way.
    const capped = await run(configurations, { repeats: 3, spendCapUSD: 0.05 });
    expect([6, 7]).toContain(requests.length);
    expect(capped.records.map(({ failureType, error }) => `${failureType}: ${error}`)).toEqual(
      Array(2).fill('harness: The run reached its spend cap of $0.05 during this attempt.'),
    );
    expect(capped.records[0].inferenceUSD + capped.records[1].inferenceUSD).toBeCloseTo(0.0096 * requests.length, 9);
    expect(resultsOfRun(capped).summary.notices.join()).toContain('resume with a higher --spend-cap');

    reply = finish();
    await expect(run(configurations, { repeats: 3 }, { resume: true })).rejects.toThrow('spendCapUSD: 0.05 and none');
    const resumed = await run(configurations, { repeats: 3, spendCapUSD: 1 }, { resume: true });
    expect(resumed.records.map(({ failureType }) => failureType)).toEqual(['state', 'state', 'state']);
    expect(resumed.plan.spendCapUSD).toBe(1);
  },
);

test.each([
  ['anthropic', { apiKeyEnv: undefined }, {}, 'anthropic cannot run. It needs an API key. Set ANTHROPIC_API_KEY.'],
  ['openai-compatible', { apiKeyEnv: 'NOT_SET' }, {}, 'Set NOT_SET.'],
  ['openai-compatible', { baseUrl: undefined }, {}, 'OPENAI_COMPATIBLE_BASE_URL'],
  ['nobody', {}, {}, 'the provider is anthropic, openai, google'],
  ['openai', { apiKey: KEY }, {}, 'There is no setting called apiKey.'],
  ['openai', { apiKeyEnv: KEY }, {}, 'and not the key itself'],
  ['openai', { baseUrl: 'http://me:secret@127.0.0.1/v1' }, {}, 'settings.baseUrl: Use an http or https address'],
  ['openai', { temperature: 'warm' }, {}, 'settings.temperature'],
  ['openai', { observe: 'screenshot' }, {}, 'which the api interface does not offer'],
  ['openai', {}, { spendCapUSD: 5 }, 'A spend cap cannot be kept without prices.'],
  ['google', {}, { budgets: { maxUSD: 1 } }, 'budgets.maxUSD cannot be kept without prices.'],
])('%s with %o and %o is refused before the run starts', async (provider, changes, plan, reason) => {
  const { settings } = await fakeProvider('openai', inOrder(finish()));
  const given = JSON.parse(JSON.stringify({ ...settings, ...changes }));
  const error = await run([configured(provider, given)], plan).catch((error) => error);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(reason);
  expect([error.message.includes(KEY), existsSync(folder)]).toEqual([false, false]);
});
