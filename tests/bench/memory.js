import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { inParallel } from '../../dist/runner/system/waiting.js';
import { rows } from '../../dist/server/engine/table.js';
import { seedStore } from '../../dist/server/store/seed/seed-store.js';
import { descendantsOf, readProc } from '../processes.js';
import { buildPasts, freshSeed, withHarness } from './harness.js';
import { timed } from './pairs.js';

const MB = 2 ** 20;

/** In megabytes. */
export async function heap() {
  // Finalizers and closed sockets let go of more in the turns after a collection.
  for (let round = 0; round < 3; round++) {
    await new Promise(setImmediate);
    globalThis.gc();
  }
  return process.memoryUsage().heapUsed / MB;
}

const pssOf = (pids) =>
  pids.reduce((total, pid) => total + Number(/^Pss:\s+(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0), 0) / 1024;

async function withFiveCommands(harness, index) {
  const episode = await harness.open({ interface: 'api' });
  for (let command = 0; command < 5; command++) {
    const { id } = rows(seedStore(1).inventory)[((index * 5 + command) * 131) % 900];
    await harness.send('POST', `${episode.apiUrl}/inventory/${id}/adjustments`, {
      delta: 1,
      reason: 'received',
    });
  }
  return episode;
}

const liveEpisodes = () =>
  withHarness({}, async (harness) => {
    await withFiveCommands(harness, 0);
    const before = await heap();
    for (let index = 0; index < 2000; index++) await withFiveCommands(harness, index);
    return { value: ((await heap()) - before) / 2000 };
  });

const liveOnFreshSeeds = () =>
  withHarness({}, async (harness) => {
    await buildPasts(harness);
    const open = () => harness.open({ interface: 'api', seed: freshSeed() });
    await inParallel(Array(100).fill(), 4, open);
    const before = await heap();
    await inParallel(Array(300).fill(), 4, open);
    return { value: ((await heap()) - before) / 300 };
  });

/** The worse of the time and the heap for each episode, from its start to its verdict, with all of them live at once. */
async function tenTimesTheEpisodes() {
  const costOf = (count) =>
    withHarness({ maxEpisodes: count + 1 }, async (harness) => {
      await withFiveCommands(harness, 0);
      const [before, episodes] = [await heap(), []];
      let time = await timed(async () => {
        while (episodes.length < count) episodes.push(await withFiveCommands(harness, episodes.length));
      });
      const megabytes = (await heap()) - before;
      time += await timed(async () => {
        for (const episode of episodes) {
          assert.equal((await harness.control('POST', `/episodes/${episode.id}/finish`, {})).reward, 0);
          await harness.free(episode);
        }
      });
      return { time: time / count, megabytes: megabytes / count };
    });
  await costOf(1000);
  const [few, many] = [await costOf(2000), await costOf(20_000)];
  const [time, memory] = [many.time / few.time, many.megabytes / few.megabytes];
  const note = `time ${time.toFixed(2)}x, heap ${memory.toFixed(2)}x`;
  return { value: Math.max(time, memory), oursMs: many.time, floorMs: few.time, note };
}

/** All of the browser's memory, and what this process grew by. */
const livePages = () =>
  withHarness({}, async (harness) => {
    await harness.open({ interface: 'api' });
    await import('playwright');
    await heap();
    const before = pssOf([process.pid]);
    for (let index = 0; index < 32; index++) await harness.step(await harness.open({ interface: 'pixels' }));
    await heap();
    return { value: (pssOf([process.pid, ...descendantsOf(process.pid)]) - before) / 32 };
  });

/** One in fifty also opens a page. */
const madeAndFreed = () =>
  withHarness({}, async (harness) => {
    const cycle = async (count) => {
      for (let index = 0; index < count; index++) {
        const episode =
          index % 50 ? await withFiveCommands(harness, index) : await harness.open({ interface: 'pixels' });
        if (episode.stepUrl) await harness.step(episode);
        await harness.control('POST', `/episodes/${episode.id}/finish`, {});
        await harness.free(episode);
      }
      const used = await heap();
      const contexts = (await harness.browser()).contexts().length;
      return {
        used,
        contexts,
        processes: descendantsOf(process.pid).length,
        handles: readdirSync('/proc/self/fd').length,
      };
    };
    const before = await cycle(100);
    const after = await cycle(2000);
    const left = Object.fromEntries(
      ['contexts', 'processes', 'handles'].map((name) => [name, after[name] - before[name]]),
    );
    assert.equal(harness.service.list().length, 0);
    return {
      value: after.used - before.used,
      note: `left over: ${Object.entries(left)
        .map(([name, count]) => `${count} ${name}`)
        .join(', ')}`,
      failed: Object.values(left).some((count) => count > 0),
    };
  });

export default [
  { id: 'memory', name: 'Heap of a live episode, of 2,000', unit: ' MB', atMost: 0.1, take: liveEpisodes },
  { id: 'memory-seed', name: 'The same, each on a new seed', unit: ' MB', atMost: 1, take: liveOnFreshSeeds },
  {
    id: 'many-episodes',
    name: 'Time and heap for each of 20,000 live episodes',
    of: 'each of 2,000',
    atMost: 1.25,
    take: tenTimesTheEpisodes,
  },
  {
    id: 'memory-page',
    name: 'PSS of a live episode with its page, of 32',
    unit: ' MB',
    atMost: 50,
    linux: true,
    take: livePages,
  },
  {
    id: 'freed',
    name: 'Heap left by 2,000 episodes made and freed',
    unit: ' MB',
    atMost: 5,
    linux: true,
    take: madeAndFreed,
  },
];
