import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tallyOf } from '../../dist/graders/requests/tally.js';
import { gradeRecords } from '../../dist/graders/verdict.js';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { DataFolder } from '../../dist/runner/serve/data/data-folder.js';
import { withVersions } from '../../dist/scenarios/kit/clerk.js';
import { Job } from '../../dist/scenarios/kit/job.js';
import { commandsIn } from '../../dist/scenarios/kit/shifts/worker.js';
import { Store } from '../../dist/server/engine/store.js';
import { buildStore, seedStore } from '../../dist/server/store/seed/seed-store.js';
import { withHarness } from './harness.js';
import { heap } from './memory.js';
import { ratio, timed } from './pairs.js';

/** The variant in which most happens. */
const VARIANT = 'stale';
const SEED = 1;
/** A shift is worked again and again up to this many, so that its heap stands out from the noise. */
const COPIED_REQUESTS = 2000;

const shift = (length) => jobFor(findScenario(`shift/${length}`), VARIANT, SEED);

function worked(job, store = job.openStore()) {
  for (const step of commandsIn(job.shift, store)) store.dispatch(withVersions(store.state, step));
  return store;
}

const adjust = (harness, { apiUrl }) =>
  harness.send('POST', `${apiUrl}/inventory/inv_1/adjustments`, { delta: 1, reason: 'received' });

const ask = (harness, { apiUrl }) =>
  harness.send('POST', `${apiUrl}/questions`, { aboutId: 'inv_1', need: 'approval' });

const COMMANDS = { 'a stock adjustment': adjust, 'a question': ask };

const PAGES = ['', '/inbox', '/activity', '/orders', '/inventory', '/products/prod_1', '/orders/ord_1'];

/** The worst of some requests. Each is timed in a new fork, after it has been made once and the store has changed since. */
const lateAgainstEarly = (requests) =>
  withHarness({}, async (harness) => {
    const { server } = harness;
    const job = shift('week');
    const [early, late] = [job.openStore(), worked(job)];
    const results = [];
    for (const [note, request] of Object.entries(requests)) {
      const inForkOf = (from) => async () => {
        const store = from.fork();
        const [api, browser] = ['api', 'browser'].map((through) =>
          server.episodes.open({ store, interface: through, assignment: job.assignment, layout: 'classic' }),
        );
        const urls = { ...server.urlsOf(api), adminUrl: server.adminOf(browser) };
        await request(harness, urls);
        let [time, logged] = [0, 0];
        // One during which an event falls due would time the work of others too.
        do {
          await adjust(harness, urls);
          logged = store.journal.length;
          time = await timed(() => request(harness, urls));
        } while (store.journal.length > logged + 1);
        for (const episode of [api, browser]) server.episodes.free(episode);
        return time;
      };
      results.push({
        ...(await ratio({ pairs: 41, warmUps: 20, ours: inForkOf(late), floor: inForkOf(early) })),
        note,
      });
    }
    return results.sort((a, b) => b.value - a.value)[0];
  });

const pages = Object.fromEntries(
  PAGES.map((path) => [`/admin${path}`, (harness, { adminUrl }) => harness.send('GET', adminUrl + path)]),
);

function gradingOf(job) {
  const { start, actor, journal } = worked(job);
  return () => {
    // Graders remember what they have worked out for a state or an entry, so these are new each time.
    const store = Store.restore(
      { ...start },
      actor,
      journal.map((entry) => ({ ...entry })),
    );
    return timed(() => {
      const graded = job.caseFor(store, { status: 'done' });
      assert.equal(tallyOf(graded, gradeRecords(graded)).lossUSD, 0);
    });
  };
}

const making = () =>
  ratio({
    pairs: 9,
    ours(seed) {
      seedStore(seed);
      return timed(() => new Job(findScenario('shift/day'), VARIANT, seed));
    },
    floor: (seed) => timed(() => buildStore(seed)),
  });

/** `measure` gives the bytes that a whole shift takes, and the store in which it was worked. */
async function growth(measure) {
  const each = {};
  for (const length of ['day', 'week']) {
    const { bytes, store } = await measure(shift(length));
    each[length] = bytes / store.journal.length;
  }
  return { value: each.week / each.day, note: `${Math.round(each.week)} against ${Math.round(each.day)} bytes` };
}

/** By what is freed when the stores go, which leaves out the code and the caches that working them brought. */
async function heapOf(job) {
  const copies = Math.round(COPIED_REQUESTS / job.shift.requests.length);
  const stores = Array.from({ length: 1 + copies }, () => worked(job));
  const held = await heap();
  stores.length = 1;
  return { bytes: ((held - (await heap())) * 2 ** 20) / copies, store: stores[0] };
}

/** Of the files that `isCounted` picks, once a served episode is finished. */
const filesOf = (isCounted) => async (job) => {
  const folder = mkdtempSync(join(tmpdir(), 'shopdrill-bench-'));
  const data = await DataFolder.open(join(folder, 'data'));
  try {
    return await withHarness({ data, out: join(folder, 'out') }, async (harness) => {
      const { id } = await harness.open({ scenario: job.scenario.id, variant: VARIANT, seed: SEED, interface: 'api' });
      const store = worked(job, harness.service.get(id).episode.store);
      assert.equal((await harness.control('POST', `/episodes/${id}/finish`, { status: 'done' })).reward, 1);
      const names = readdirSync(folder, { recursive: true }).filter((name) => isCounted(name, id));
      assert.equal(names.length, 1);
      return { bytes: statSync(join(folder, names[0])).size, store };
    });
  } finally {
    await data.close();
    rmSync(folder, { recursive: true });
  }
};

const START = 'one at its start';
const DAY = "a day's";

export default [
  {
    id: 'week-command',
    name: 'A command at the end of a week',
    of: START,
    atMost: 1.5,
    take: () => lateAgainstEarly(COMMANDS),
  },
  { id: 'week-page', name: 'A page at the end of a week', of: START, atMost: 1.5, take: () => lateAgainstEarly(pages) },
  {
    id: 'week-grading',
    name: 'Grading a week',
    of: 'a day',
    atMost: 8,
    take: () => ratio({ pairs: 9, ours: gradingOf(shift('week')), floor: gradingOf(shift('day')) }),
  },
  { id: 'day-making', name: 'Making a day on a built seed', of: 'making the seed', atMost: 1, take: making },
  { id: 'week-memory', name: "A week's heap, for each command", of: DAY, atMost: 1.1, take: () => growth(heapOf) },
  {
    id: 'week-trace',
    name: "A week's trace, for each command",
    of: DAY,
    atMost: 1.1,
    take: () => growth(filesOf((name) => name.endsWith('trace.zip'))),
  },
  {
    id: 'week-log',
    name: "A week's data log, for each command",
    of: DAY,
    atMost: 1.1,
    take: () => growth(filesOf((name, id) => name.startsWith('data') && name.includes(id))),
  },
];
