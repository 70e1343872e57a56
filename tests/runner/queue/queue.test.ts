import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { readAddress } from '../../../runner/queue/address.ts';
import { fetchEvidence, sendEvidence } from '../../../runner/queue/evidence.ts';
import { QueueState } from '../../../runner/queue/queue-state.ts';
import { regradeRun } from '../../../runner/runs/regrade.ts';
import { openRun } from '../../../runner/runs/stored-run.ts';
import { UsageError } from '../../../runner/system/errors.ts';
import { LONG } from '../../effort.ts';
import { lacks } from '../../programs.ts';
import { lineTo, PASSWORD, startRedis, urlAt, verdictsOf } from '../../redis.ts';
import { finish } from '../agents/model/fake-provider.ts';
import { LOOK, paidModel, sidesOf, until } from './sides.ts';

test('the URL of a queue is shown without its password, and a bad one is not quoted', () => {
  expect(readAddress('rediss://me:a%40b@[::1]:7000/2')).toMatchObject({
    shown: 'rediss://me@[::1]:7000/2',
    options: { host: '::1', port: 7000, db: 2, username: 'me', password: 'a@b', tls: {} },
  });
  for (const url of [
    '',
    'hunter2',
    'http://:hunter2@h',
    'redis://hunter2@h',
    'redis://h?password=hunter2',
    'redis://:hunter2%@h',
  ])
    expect(() => readAddress(url)).toThrow(/^--queue takes redis:(?!.*hunter2)/);
  vi.stubEnv('SHOPDRILL_QUEUE_PASSWORD', 'hunter2');
  expect(readAddress('redis://h').options).toMatchObject({ port: 6379, db: 0, password: 'hunter2' });
});

describe.skipIf(lacks('redis-server'))('on a queue', LONG, () => {
  const [STORED] = openRun('tests/fixtures/stored-run').records;
  let redis: Awaited<ReturnType<typeof startRedis>>;
  let root: string;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());
  beforeEach(() => {
    root = mkdtempSync(join(tmpdir(), 'queue-'));
  });
  afterEach(async () => {
    await stopAll();
    rmSync(root, { recursive: true });
    await redis.client.flushall();
  });

  const { worker, coordinator, stopAll, write, held, history } = sidesOf(() => ({ root, redis }));
  const filesIn = (name) => readdirSync(join(root, name), { recursive: true }).sort();

  test('a sign-off takes its shifts off the queue once it has its answer', async () => {
    const signOff = { mistakesPer1000: 0.1, seed: 1 };
    const side = coordinator({ agent: 'noop', cases: ['shift/hour'], signOff });
    worker();
    const { summary, records } = await side.ended;
    expect(summary.signOff.configurations).toMatchObject([{ verdict: 'refuted', shifts: 1 }]);
    expect(records.length).toBeLessThan(20);
  });

  test('two runs share a worker, each gets the files and verdicts of a local run, and Redis is left empty', async () => {
    const teas = Array.from(
      { length: 16 },
      (_, n) => `tea-${n},Tea No. ${n + 10},TEA-${n},${12 + n}.50,shopify,${20 + n}`,
    );
    const header = 'Handle,Title,Variant SKU,Variant Price,Variant Inventory Tracker,Variant Inventory Qty';
    const configurations = ['reference', 'noop'].map((agent) => ({ name: agent, agent }));
    const plan = {
      configurations,
      variants: ['normal', 'stale'],
      catalog: write('teas.csv', [header, ...teas].join('\n')),
    };
    await coordinator(plan, { folder: join(root, 'local'), queue: undefined }).ended;
    const runs = [coordinator(plan), coordinator({ agent: 'noop', seeds: [2] }, { folder: join(root, 'other') })];
    for (const each of runs)
      await each.says(
        `Waiting for a worker. Start one with: npx shopdrill worker --queue redis://127.0.0.1:${redis.port}`,
      );
    rmSync(plan.catalog);
    await Promise.all([worker({ once: true, concurrency: 2 }), ...runs].map(({ ended }) => ended));

    expect(
      history()
        .map(({ reward }) => reward)
        .sort(),
    ).toEqual([0, 0, 1, 1]);
    expect(verdictsOf(history())).toEqual(verdictsOf(history('local')));
    expect(filesIn('run').filter((name) => !name.endsWith('worker.json'))).toEqual(filesIn('local'));
    expect(await regradeRun(openRun(join(root, 'run')))).toEqual({ regraded: 4, changed: [], skipped: [] });
    expect(history('other')).toMatchObject([{ seed: 2, failureType: 'state' }]);
    expect(await redis.client.keys('*')).toEqual([]);
  });

  test('a worker of another version or scenario, or without the agent, is refused and uses up nothing', async () => {
    const scenario = (price) => `
      import { commands, defineScenario, step } from 'shopdrill/scenario';
      export default defineScenario({
        id: 'mine/reprice', title: 'Reprice', wrong: [], instruction: () => 'Reprice it.', solve: async () => {}, setUp: () => ({}),
        expect: () => ({ steps: [step(commands.updateVariant, { id: 'var_3', price: '${price}' })] }),
      });`;
    const [planned, copy, edited] = ['1.11', '1.11', '2.22'].map((price, n) => write(`${n}/job.ts`, scenario(price)));
    const script = write('agent.sh');
    const running = coordinator({ agent: `cmd:sh ${script}`, cases: ['mine/reprice'], scenarios: planned });
    await running.says('Waiting for a worker');
    async function isRefused(scenarios, reason) {
      const refused = worker({ once: true, scenarios });
      await expect(refused.ended).rejects.toThrow('refused for every run');
      expect(refused.said()).toMatch(reason);
      await running.says(reason);
    }
    await isRefused([edited], /scenario hash differs for mine\/reprice \(\w{16} in the run, \w{16} on the worker/);
    rmSync(planned);
    await isRefused(undefined, /lacks the scenarios in .*job.ts. Name its copy with --scenarios/);
    rmSync(script);
    await isRefused([copy], /names .*agent.sh, which the worker lacks/);
    write('agent.sh');
    const [key] = await redis.client.keys('shopdrill:*:run');
    const version = await redis.client.hget(key, 'version');
    await redis.client.hset(key, 'version', '0.0.1');
    await isRefused([copy], `The run is on Shopdrill 0.0.1, and the worker on ${version}.`);
    await redis.client.hset(key, 'version', version);

    expect(history()).toEqual([]);
    worker({ scenarios: [copy] });
    expect((await running.ended).records).toMatchObject([{ caseId: 'mine/reprice', failureType: 'state' }]);
  });

  test('a dropped connection costs no attempt, and an emptied Redis is filled again', async () => {
    const [line, { agent, hasStarted, release }] = [await lineTo(redis), held()];
    const sides = [coordinator({ agent, repeats: 2 }, { queue: line.url }), worker({ queue: line.url })];
    await hasStarted(1);
    await redis.client.flushall();
    await sides[0].says('Redis has lost the run');
    await hasStarted(2);
    line.cut();
    for (const side of sides) await side.says('Lost the connection');
    release();
    line.mend();
    await sides[0].ended;
    await hasStarted(3);
    expect(history()).toMatchObject([{ failureType: 'state' }, { failureType: 'state' }]);
    expect(
      history()
        .map(({ repeat }) => repeat)
        .sort(),
    ).toEqual([1, 2]);
  });

  test('a stopped worker gives its attempt back, a stopped coordinator records it, and a resume may be local', async () => {
    const { agent, hasStarted, release } = held();
    const plan = { agent, repeats: 2 };
    const [running, first] = [coordinator(plan, { concurrency: 1, stallTimeout: 3600 }), worker()];
    await hasStarted(1);
    await first.stop();
    worker({ concurrency: 2 });
    await hasStarted(2);
    expect(history()).toEqual([]);
    expect((await running.stop()).records).toMatchObject([
      { failureType: 'harness', error: 'The run was interrupted.' },
    ]);
    expect(await redis.client.keys('*')).toEqual([]);

    release();
    await coordinator(plan, { resume: true, limit: 1 }).ended;
    expect(history()).toHaveLength(2);
    await coordinator(plan, { resume: true, queue: undefined }).ended;
    expect(history().map(({ failureType }) => failureType)).toEqual(['harness', 'state', 'state']);
  });

  test('workers share the spend cap', async () => {
    const { configurations, requests } = await paidModel(async () => {
      await until(() => expect(requests.length).toBeGreaterThan(1));
      return LOOK;
    });
    for (const _ of [1, 2]) worker();
    const { records, summary } = await coordinator({ configurations, repeats: 4, spendCapUSD: 0.06 }).ended;
    // The other worker may have one request under way.
    expect([6, 7]).toContain(requests.length);
    expect(records.map(({ error }) => error)).toEqual(Array(2).fill(expect.stringContaining('spend cap of $0.06')));
    expect(records[0].inferenceUSD + records[1].inferenceUSD).toBeCloseTo(requests.length / 100, 9);
    expect(summary.notices.join()).not.toContain('left no record');
  });

  test('what a lost worker spent counts against the cap, also after a resume', async () => {
    const line = await lineTo(redis);
    const { configurations, requests } = await paidModel((_, index) => {
      if (index !== 2) return index > 2 ? finish() : LOOK;
      line.cut();
      return new Promise(() => {});
    });
    const plan = { configurations, repeats: 3, spendCapUSD: 0.03 };
    const lost = worker({ queue: line.url });
    const running = coordinator(plan, { stallTimeout: 4 });
    await running.says('lost its worker, and is queued again');
    worker();
    const { records, summary } = await running.ended;
    expect(records).toMatchObject([{ failureType: 'state', inferenceUSD: 0.01 }]);
    expect(summary.notices.join()).toContain('$0.0200 went on tries that left no record');
    line.mend();
    await lost.says('given up');
    for (const queue of [redis.url, undefined]) await coordinator(plan, { resume: true, queue }).ended;
    expect([requests.length, history().length, await redis.client.keys('*')]).toEqual([4, 1, []]);
  });

  test("neither Redis's password nor a secret that only the coordinator knows of reaches the run", async () => {
    const secret = 'sk-known-to-the-coordinator';
    vi.stubEnv('SHOP_TOKEN', secret);
    const running = coordinator({ agent: `cmd:echo ${secret} ${PASSWORD}; echo ${redis.url} >&2; exit 3` });
    await running.says('Waiting for a worker');
    vi.stubEnv('SHOP_TOKEN', undefined);
    const working = worker();
    const [record] = (await running.ended).records;
    const read = (name) => readFileSync(join(root, 'run', name));
    expect(`${read(`${record.privateEvidenceReference}/stdout.log`)}`).toBe(
      '[redacted SHOP_TOKEN] [redacted SHOPDRILL_QUEUE_PASSWORD]\n',
    );
    const texts = filesIn('run')
      .filter((name) => /\.\w+$/.test(name))
      .flatMap((name) => (name.endsWith('.zip') ? Object.values(unzipSync(read(name))) : [read(name)]))
      .map((bytes) => strFromU8(bytes));
    expect([...texts, running.said(), working.said()].filter((text) => /sk-known|of-the-queue/.test(text))).toEqual([]);
  });

  test("a worker's shard keeps Redis's password from the run, and gives its attempt back on Ctrl-C", async () => {
    const { agent, hasStarted, release } = held();
    const working = worker({ concurrency: 3, threads: 2 });
    const running = coordinator({ agent: `${agent}; echo $PPID $(cat ${write('password', PASSWORD)})`, repeats: 3 });
    await hasStarted(3);
    await working.stop();
    expect(working.said().match(/given up/g)).toHaveLength(3);
    worker({ concurrency: 3, threads: 2 });
    await hasStarted(6);
    release();
    const printed = (await running.ended).records.map(({ privateEvidenceReference: folder }) =>
      readFileSync(join(root, 'run', folder, 'stdout.log'), 'utf8'),
    );
    expect(printed).toEqual(Array(3).fill(expect.stringMatching(/^\d+ \[redacted SHOPDRILL_QUEUE_PASSWORD\]\n$/)));
    expect(new Set(printed).size).toBe(2);
  });

  test('a Redis that cannot be used is a clear error, and leaves no run', async () => {
    const line = await lineTo(redis);
    line.cut();
    for (const [queue, reason] of [
      [line.url, /^Cannot use the Redis at redis:\/\/127.0.0.1:\d+: \w/],
      [urlAt(redis.port, 'not-of-the-queue'), /WRONGPASS.*SHOPDRILL_QUEUE_PASSWORD/],
      [`${redis.url}/99`, /DB index is out of range/],
    ])
      for (const side of [coordinator({ agent: 'noop' }, { queue }), worker({ queue })]) {
        const error = await side.ended.catch((error) => error);
        expect(error).toBeInstanceOf(UsageError);
        expect(error.message).toMatch(reason);
        expect(error.message).not.toContain('of-the-queue');
      }
    await expect(coordinator({ agent: 'refrence' }).ended).rejects.toThrow('Unknown agent');
    expect(filesIn('.')).toEqual([]);
  });

  test('evidence that would lie or point outside its folder is a harness fault, and none of it is written', async () => {
    const result = { 'attempt/result.json': JSON.stringify(STORED) };
    const pictures = { expected: '../../x.png', actual: 'a.png', diff: 'd.png' };
    const sent = [
      [{ ...result, 'attempt/../../../../../../escaped': 'x' }, 'is no place for evidence'],
      [{ ...result, 'run.json': 'x' }, 'is no place for evidence'],
      [{ ...result, 'attempt/..\\escaped': 'x' }, 'is no place for evidence'],
      [{ ...result, 'attempt/result.json/x': 'x' }, 'is no place for evidence'],
      [{ ...result, 'attempt/case.json': '{"start":"../run/run.json"}' }, 'lacks its start state'],
      [
        { 'attempt/result.json': JSON.stringify({ ...STORED, checks: [{ ...STORED.checks[0], pictures }] }) },
        'a picture outside',
      ],
      [{ ...result, 'attempt/big': Buffer.alloc(64 * 1024 * 1024) }, 'over the limit of 64 MB'],
      [{ 'attempt/result.json': '{' }, 'no run record'],
      [result, 'the record of another attempt'],
    ];
    const running = coordinator({ agent: 'noop', repeats: sent.length });
    await running.says('Waiting for a worker');
    const [{ queueState }] = await QueueState.all(redis.client);
    const jobs = queueState.worker(60_000);
    for (const _ of sent) {
      const job = await jobs.getNextJob('token', { block: false });
      for (const [name, text] of Object.entries(sent[job.data.repeat - 1][0]))
        await queueState.putFile(job.id, name, text);
      await job.moveToCompleted({ tryId: job.id, spentUSD: 0, worker: 'w', files: 1 }, 'token', false);
    }
    await jobs.close(true);
    const { records } = await running.ended;
    expect(records.toSorted((a, b) => a.repeat - b.repeat)).toMatchObject(
      sent.map(([, reason]) => ({ failureType: 'harness', error: expect.stringContaining(reason) })),
    );
    expect(filesIn('.').filter((name) => /escaped|big$|case.json/.test(name))).toEqual([]);
    expect(existsSync(join(root, 'run/report.html'))).toBe(true);
  });

  test('a worker leaves out what is too large or oddly named, and a start state that the run has', async () => {
    const running = coordinator({ agent: 'noop' });
    await running.says('Waiting for a worker');
    const [{ queueState }] = await QueueState.all(redis.client);
    const start = `starts/${'a'.repeat(24)}.json.gz`;
    await queueState.noteStart(start);
    for (const name of [start, 'attempt/result.json', 'attempt/final.png', 'attempt/outputs/a\\b'])
      write(`sent/${name}`, 'x');
    truncateSync(write('sent/attempt/trace.zip'), 65 * 1024 * 1024);
    await sendEvidence(queueState, 't', join(root, 'sent'), STORED);
    const { files, record } = await fetchEvidence(queueState, { tryId: 't', files: 2 }, root);
    expect([...files.keys()].sort()).toEqual(['attempt/final.png', 'attempt/result.json']);
    expect(record).toEqual({ ...STORED, notice: expect.stringContaining('lacks trace.zip and outputs/a\\b.') });
  });
});
