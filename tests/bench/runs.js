// `shopdrill run` and `shopdrill worker` as users start them, each in a process of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';
import { onPath } from '../../dist/runner/system/shell.js';
import { PASTS } from '../../dist/server/values/seed.js';
import { readProc } from '../processes.js';

const BIN = fileURLToPath(new URL('../../bin/shopdrill.js', import.meta.url));
const SHOPDRILL = [process.execPath, BIN];
const JOB = 'orders/correct-address --variant normal --interface api --trace off'.split(' ');

const SEEDS = 240;
/** A plan has at most 1,000 repeats. These share a past, which keeps the workers' start short. */
const TEN_SEEDS = Array.from({ length: 10 }, (_, index) => index * PASTS).join();
const WORKERS = 4;
const [USUAL, LARGE] = [1000, 10_000];

/** Only the coordinator keeps something of each attempt. The others get room for a heap that is not yet collected. */
const MEMORY_LIMITS = { coordinator: LARGE / USUAL, workers: 2, Redis: 2 };

const notTaken = (note) => ({ value: null, note });

/**
 * A whole run, which must record every attempt with this verdict. Its second half, from the middle record to its exit,
 * is timed apart, since the first also holds what a process pays once.
 */
async function wholeRun(command, attempts, verdict, onStart) {
  const out = await mkdtemp(join(tmpdir(), 'bench-'));
  try {
    const startedAt = performance.now();
    const child = spawn(command[0], [...command.slice(1), '--out', out], { stdio: ['ignore', 'ignore', 'pipe'] });
    const closed = once(child, 'close');
    onStart?.(child);
    const recordedAt = [];
    let last = '';
    for await (last of createInterface(child.stderr))
      if (last.includes(`/${attempts} ${verdict} `)) recordedAt.push(performance.now());
    // A fault would make the status 1.
    assert.deepEqual([(await closed)[0], recordedAt.length], [0, attempts], last);
    const endedAt = performance.now();
    return { whole: endedAt - startedAt, secondHalf: endedAt - recordedAt[attempts / 2 - 1] };
  } finally {
    await rm(out, { recursive: true });
  }
}

/** The first two that this process may use. */
function twoCores() {
  const [, first, mark, next] = /Cpus_allowed_list:\s*(\d+)([-,])(\d+)/.exec(readProc('self', 'status'));
  return [first, mark === '-' ? Number(first) + 1 : next];
}

async function twoCoresAgainstOne() {
  if (!onPath('taskset') || availableParallelism() < 2) return notTaken('needs taskset and two cores');
  const run = [...SHOPDRILL, 'run', ...JOB, '--agent', 'reference', '--seeds', `1-${SEEDS}`];
  const on = (cores) => wholeRun(['taskset', '-c', cores.join(), ...run], SEEDS, 'accepted');
  const cores = twoCores();
  const [one, two] = [await on(cores.slice(0, 1)), await on(cores)];
  return {
    value: one.secondHalf / two.secondHalf,
    oursMs: two.secondHalf,
    floorMs: one.secondHalf,
    note: `${(one.whole / two.whole).toFixed(2)}x with start-up`,
  };
}

const peakMegabytes = (pid) => Number(/VmHWM:\s*(\d+)/.exec(readProc(pid, 'status'))?.[1] ?? 0) / 1024;

async function queueOf(attempts) {
  const redis = await (await createJiti(import.meta.url).import('../redis.ts')).startRedis();
  const args = [BIN, 'worker', '--queue', redis.url, '--once', '--threads', '1'];
  const workers = Array.from({ length: WORKERS }, () => spawn(process.execPath, args, { stdio: 'ignore' }));
  const ended = workers.map((worker) => once(worker, 'close'));
  const megabytes = { coordinator: 0, workers: 0, Redis: 0 };
  let coordinator;
  const sampling = setInterval(() => {
    const now = {
      coordinator: peakMegabytes(coordinator?.pid),
      workers: Math.max(...workers.map(({ pid }) => peakMegabytes(pid))),
    };
    for (const [name, value] of Object.entries(now)) megabytes[name] = Math.max(megabytes[name], value);
  }, 100);
  try {
    const plan = [...JOB, '--agent', 'noop', '--seeds', TEN_SEEDS, '--repeats', `${attempts / 10}`];
    const run = [...SHOPDRILL, 'run', ...plan, '--queue', redis.url];
    const { secondHalf } = await wholeRun(run, attempts, 'rejected', (child) => {
      coordinator = child;
    });
    megabytes.Redis = Number(/used_memory_peak:(\d+)/.exec(await redis.client.info('memory'))[1]) / 2 ** 20;
    return { ms: secondHalf, megabytes };
  } finally {
    clearInterval(sampling);
    for (const worker of workers) worker.kill();
    await Promise.all(ended);
    await redis.stop();
  }
}

async function tenTimesTheQueue() {
  if (!onPath('redis-server')) return notTaken('needs redis-server');
  const [usual, large] = [await queueOf(USUAL), await queueOf(LARGE)];
  const peaks = Object.keys(MEMORY_LIMITS).map((name) => [name, large.megabytes[name], usual.megabytes[name]]);
  return {
    value: large.ms / usual.ms,
    oursMs: large.ms,
    floorMs: usual.ms,
    failed: peaks.some(([name, ours, floor]) => ours / floor > MEMORY_LIMITS[name]),
    note: peaks.map(([name, ours, floor]) => `${name} ${ours.toFixed(0)} and ${floor.toFixed(0)} MB`).join(', '),
  };
}

export default [
  {
    id: 'run-cores',
    name: '`run` on fresh seeds by `api`: attempts a second on two cores',
    of: 'one core',
    atLeast: 1.7,
    linux: true,
    take: twoCoresAgainstOne,
  },
  {
    id: 'queue',
    name: 'A queue of 10,000 attempts with 4 workers',
    of: 'one of 1,000',
    atMost: LARGE / USUAL,
    linux: true,
    take: tenTimesTheQueue,
  },
];
