import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { run } from '../../../runner/library/run.ts';
import { defaultConcurrency, mayCallProvider } from '../../../runner/runs/capacity.ts';
import { groupsOf, SeedOrder } from '../../../runner/runs/seed-order.ts';
import { inParallel } from '../../../runner/system/waiting.ts';
import { sum } from '../../../server/values/money.ts';
import { LONG } from '../../effort.ts';
import { isRunning } from '../../processes.js';
import { LOOK, paidModel, until } from '../queue/sides.ts';

let root = '';
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'shards-'));
});
afterEach(() => rmSync(root, { recursive: true, force: true }));

const JOB = { cases: ['inventory/manage-holds'], variants: ['normal'], interface: 'api' };

const attemptsOn = (seeds, repeats) =>
  Array.from({ length: seeds * repeats }, (_, index) => ({ seed: index % seeds, repeat: Math.floor(index / seeds) }));

test('attempts keep their order on few seeds, under a spend cap and in a sign-off', () => {
  expect(groupsOf(attemptsOn(16, 2), {}).flat()).toEqual(attemptsOn(16, 2));
  for (const plan of [{ spendCapUSD: 1 }, { signOff: {} }])
    expect(groupsOf(attemptsOn(17, 2), plan).flat()).toEqual(attemptsOn(17, 2));
  expect(groupsOf(attemptsOn(17, 2), {})[3]).toEqual([
    { seed: 3, repeat: 0 },
    { seed: 3, repeat: 1 },
  ]);
});

test('the seeds that share a past are done together, one after the other', () => {
  expect(groupsOf(attemptsOn(40, 2), {})[3].map(({ seed }) => seed)).toEqual([3, 3, 35, 35]);
});

test.each([
  [4, 1],
  [34, 2],
])(
  'of %i attempts at once on 17 seeds, each seed starts with %i, and each attempt is done once',
  async (lanes, each) => {
    const attempts = attemptsOn(17, 5);
    const [order, done] = [new SeedOrder(groupsOf(attempts, {})), []];
    await inParallel(attempts, lanes, () => order.withNext(async (attempt) => void done.push(attempt)));
    expect(done.slice(0, lanes).filter(({ seed }) => seed === 0)).toHaveLength(each);
    expect(done.slice(lanes, lanes + 2).map(({ seed }) => seed)).toEqual([0, 1]);
    expect(done.toSorted((a, b) => a.repeat - b.repeat || a.seed - b.seed)).toEqual(attempts);
  },
);

test('on 64 cores, only built-in scripts with no judge run more than four at once', () => {
  const atOnce = (agents, judge?) =>
    defaultConcurrency(mayCallProvider({ configurations: agents.map((agent) => ({ agent })), judge }), 64);
  expect(atOnce(['reference', 'simple', 'noop', 'hasty'])).toBe(64);
  for (const agent of ['model:openai/any', 'cmd:true', 'module:agent.mjs'])
    expect(atOnce(['reference', 'simple', agent])).toBeLessThanOrEqual(4);
  expect(atOnce(['reference'], { model: 'openai/any' })).toBeLessThanOrEqual(4);
});

test('threads must be a whole number, and belongs to the workers of a queue', async () => {
  const start = (options) => run({ agent: 'noop', suite: 'smoke' }, { folder: join(root, 'run'), ...options });
  for (const threads of [-1, 1.5, '2']) await expect(start({ threads })).rejects.toThrow('threads must be a whole');
  await expect(start({ threads: 2, queue: 'redis://127.0.0.1:1' })).rejects.toThrow('give --threads to the workers');
  expect(readdirSync(root)).toEqual([]);
});

test('a shard that dies costs only its own attempt, leaves no agent, and is replaced', LONG, async () => {
  const [agents, hold] = [join(root, 'agents'), join(root, 'hold')];
  mkdirSync(agents);
  writeFileSync(hold, '');
  const agent = `cmd:touch ${agents}/$PPID-$$; while [ -e ${hold} ]; do sleep 0.05; done`;
  const plan = { ...JOB, agent, repeats: 5 };
  const options = { folder: join(root, 'run'), trace: 'off', concurrency: 4, threads: 2 };
  const inShards = () =>
    readdirSync(agents)
      .map((name) => name.split('-').map(Number))
      .filter(([parent]) => parent !== process.pid);
  const running = run(plan, options);
  await until(() => expect(inShards()).toHaveLength(2));
  const [[shard, itsAgent]] = inShards();
  process.kill(shard, 'SIGKILL');
  await until(() => expect(new Set(inShards().map(([parent]) => parent)).size).toBe(3));
  expect(isRunning(itsAgent)).toBe(false);
  rmSync(hold);

  const { records } = await running;
  expect(records.filter(({ failureType }) => failureType !== 'state')).toMatchObject([
    { failureType: 'harness', reward: null, error: 'The shard that ran the attempt was killed by SIGKILL.' },
  ]);
  expect(inShards().flat().filter(isRunning)).toEqual([]);
  const resumed = await run(plan, { ...options, resume: true });
  expect(resumed.records.map(({ failureType }) => failureType)).toEqual(Array(5).fill('state'));
});

test('shards share the spend cap', LONG, async () => {
  // The first answers wait until all four attempts ask, and two of those are in shards.
  const { configurations, requests } = await paidModel(async () => {
    await until(() => expect(requests.length).toBeGreaterThan(3));
    return LOOK;
  });
  const plan = { ...JOB, configurations, repeats: 6, spendCapUSD: 0.02 };
  const { records } = await run(plan, { folder: join(root, 'run'), trace: 'off', concurrency: 4, threads: 2 });
  // Two reach the cap, and each other attempt may have one under way.
  expect([4, 5]).toContain(requests.length);
  expect(records.map(({ error }) => error)).toEqual(Array(4).fill(expect.stringContaining('spend cap of $0.02')));
  expect(sum(records.map(({ inferenceUSD }) => inferenceUSD))).toBeCloseTo(requests.length / 100, 9);
});
