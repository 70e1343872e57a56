// What new episodes and imports cost, and what they do to the episodes beside them.
import assert from 'node:assert/strict';
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { inParallel } from '../../dist/runner/system/waiting.js';
import { withVersions } from '../../dist/scenarios/kit/clerk.js';
import { withFloor } from './floor.js';
import { buildPasts, freshSeed, withHarness } from './harness.js';
import { median, ratio, timed } from './pairs.js';
import { productFile } from './product-file.js';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

const openFresh = (harness) => harness.open({ interface: 'api', seed: freshSeed() });

async function timeToOpen(harness) {
  let episode;
  const time = await timed(async () => {
    episode = await openFresh(harness);
  });
  await harness.free(episode);
  return time;
}

const newSeed = () =>
  withHarness({}, async (harness) => {
    const first = [];
    while (first.length < 11) first.push(await timeToOpen(harness));
    await buildPasts(harness);
    const result = await withFloor(harness, undefined, (floor) =>
      ratio({ ours: () => timeToOpen(harness), floor: floor.firstScreenshot }),
    );
    return { ...result, note: `(the first on a past: ${median(first).toFixed(0)} ms)` };
  });

const p95 = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)];

/** `prepare` gives the work, which is done three times with an idle spell before each. */
const readsDuring = (prepare) =>
  withHarness({}, async (harness) => {
    const work = await prepare(harness);
    const { apiUrl } = await harness.open({ interface: 'api' });
    const reader = fork(beside('reader.js'), [`${apiUrl}/orders?limit=10`], { execArgv: [] });
    const reads = async (atLeast) => (await once(reader.send(atLeast) && reader, 'message'))[0];
    const [idle, busy] = [[], []];
    await reads(600);
    for (let round = 0; round < 3; round++) {
      idle.push(...(await reads(600)));
      await work();
      busy.push(...(await reads(0)));
    }
    reader.disconnect();
    await once(reader, 'exit');
    const note = `(the slowest: ${Math.max(...busy).toFixed(0)} ms)`;
    return { value: p95(busy) / p95(idle), oursMs: p95(busy), floorMs: p95(idle), note };
  });

async function seeding(harness) {
  await buildPasts(harness);
  return () => inParallel(Array(100).fill(harness), 4, timeToOpen);
}

function importing(harness) {
  const base64 = gzipSync(productFile(15)).toString('base64');
  return async () => {
    const episode = await harness.open({ interface: 'api', scenario: null });
    const { token } = await harness.send('POST', `${episode.apiUrl}/imports/preview`, { base64 });
    await harness.send('POST', `${episode.apiUrl}/imports`, { base64, token });
    await harness.free(episode);
  };
}

function twoCores() {
  const on = (cores) => () =>
    Number(execFileSync('taskset', ['-c', cores, process.execPath, beside('fresh-episodes.js')]));
  return ratio({ pairs: 1, warmUps: 0, ours: on('0,1'), floor: on('0') }).then((result) => ({
    ...result,
    value: 1 / result.value,
  }));
}

const finishInCrowd = () =>
  withHarness({}, async (harness) => {
    await buildPasts(harness);
    const finishBeside = (count) => async () => {
      const { id } = await harness.open({ scenario: 'theme/match-mockup' });
      const { job, episode } = harness.service.get(id).live;
      for (const step of job.fields.expectation.steps)
        assert(episode.store.dispatch(withVersions(episode.store.state, step)).ok);
      const crowd = Array.from({ length: count }, () => openFresh(harness));
      // By then all have been asked for.
      await crowd[0];
      const time = await timed(async () => {
        const record = await harness.control('POST', `/episodes/${id}/finish`, { status: 'done' });
        assert.equal(record.reward, 1, record.error);
      });
      await Promise.all([{ id }, ...(await Promise.all(crowd))].map(harness.free));
      return time;
    };
    return ratio({ pairs: 5, warmUps: 1, ours: finishBeside(140), floor: finishBeside(0) });
  });

const IDLE = 'the idle p95';

export default [
  { id: 'new-seed', name: 'Episode on a new seed', of: "the floor's first screenshot", atMost: 0.5, take: newSeed },
  {
    id: 'read-seeding',
    name: 'p95 of a read, while episodes start on new seeds',
    of: IDLE,
    atMost: 5,
    take: () => readsDuring(seeding),
  },
  {
    id: 'read-import',
    name: 'p95 of a read, during a 15 MB import elsewhere',
    of: IDLE,
    atMost: 5,
    take: () => readsDuring(importing),
  },
  {
    id: 'cores',
    name: 'Graded api episodes a second on new seeds, on two cores',
    of: 'one core',
    atLeast: 1.7,
    linux: true,
    take: twoCores,
  },
  {
    id: 'finish-crowded',
    name: 'Finishing a visual job, while 140 episodes on new seeds are asked for',
    of: 'alone',
    atMost: 5,
    take: finishInCrowd,
  },
];
