import assert from 'node:assert/strict';
import { gradeRecords } from '../../dist/graders/verdict.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { Clerk, withVersions } from '../../dist/scenarios/kit/clerk.js';
import { Job, rightReport } from '../../dist/scenarios/kit/job.js';
import { Store } from '../../dist/server/engine/store.js';
import { rows } from '../../dist/server/engine/table.js';
import { STAFF } from '../../dist/server/store/office/roles.js';
import { buildStore, seedStore } from '../../dist/server/store/seed/seed-store.js';
import { previewImport } from '../../dist/server/store/sheets/queries.js';
import { JOB, withHarness } from './harness.js';
import { ratio, timed } from './pairs.js';
import { productFile } from './product-file.js';

const MANY = { pairs: 501, warmUps: 500 };

const againstEmpty = (ours) =>
  withHarness({}, (harness) => ratio({ ...MANY, ours: () => ours(harness), floor: () => timed(harness.empty) }));

async function builtSeed(harness) {
  let episode;
  const time = await timed(async () => {
    episode = await harness.open({ interface: 'api' });
  });
  await harness.free(episode);
  return time;
}

/** An episode in which the job has been done, through the store itself. */
async function solved(harness) {
  const episode = await harness.open({ interface: 'api' });
  const { job, episode: live } = harness.service.get(episode.id).live;
  const { expectation } = job.fields;
  for (const step of expectation.steps)
    assert(live.store.dispatch({ ...step, ...withVersions(live.store.state, step) }).ok);
  return { ...episode, report: rightReport(expectation) };
}

async function fork(harness) {
  const parent = await solved(harness);
  let child;
  const time = await timed(async () => {
    child = await harness.control('POST', `/episodes/${parent.id}/fork`, {});
  });
  await Promise.all([parent, child].map(harness.free));
  return time;
}

async function grading(harness) {
  const episode = await solved(harness);
  const time = await timed(async () =>
    assert.equal((await harness.control('POST', `/episodes/${episode.id}/finish`, episode.report)).reward, 1),
  );
  await harness.free(episode);
  return time;
}

/** `prepare(harness, job)` gives what to time, and is called for the job on each store. */
const onLargeStore = (prepare, counts = MANY) =>
  withHarness({}, (harness) => {
    const [floor, ours] = [1, 10].map((size) =>
      prepare(harness, new Job(findScenario(JOB.scenario), JOB.variant, JOB.seed, { size })),
    );
    return ratio({ ...counts, ours: () => timed(ours), floor: () => timed(floor) });
  });

const LISTS = [
  'products',
  'orders',
  'customers',
  'inventory',
  'payments',
  'products?q=blue',
  'orders?sort=Total&page=2',
];

async function slowestList() {
  const results = [];
  for (const list of LISTS) {
    const prepare = (harness, job) => {
      const adminUrl = harness.server.adminOf(harness.server.openJob(job, 'browser'));
      return () => harness.send('GET', `${adminUrl}/${list}`);
    };
    results.push({ ...(await onLargeStore(prepare, { pairs: 41, warmUps: 10 })), note: `/admin/${list}` });
  }
  return results.sort((a, b) => b.value - a.value)[0];
}

function command(harness, job) {
  const { apiUrl } = harness.server.urlsOf(harness.server.openJob(job, 'api'));
  const levels = rows(job.start.inventory);
  let events = 0;
  return () =>
    harness.send('POST', `${apiUrl}/inventory/${levels[events % 500].id}/adjustments`, {
      ...{ delta: 1, reason: 'received', eventId: `E-${events++}` },
    });
}

function gradingOf(_, job) {
  const clerk = new Clerk(job);
  clerk.work();
  return () => assert(gradeRecords(job.caseFor(clerk.store, clerk.report)).every((check) => check.passed));
}

const seeding = () =>
  ratio({
    pairs: 5,
    warmUps: 1,
    ours: (pair) => timed(() => buildStore(pair, { size: 10 })),
    floor: (pair) => timed(() => buildStore(pair)),
  });

function importing() {
  const importOf = (megabytes) => {
    const text = productFile(megabytes);
    const { token } = previewImport.run(new Store(seedStore(1), STAFF.owner), { text });
    const request = { command: 'imports.apply', input: { text, token } };
    return async () =>
      (await timed(() => assert(new Store(seedStore(1), STAFF.owner).dispatch(request).ok))) / megabytes;
  };
  return ratio({ pairs: 3, warmUps: 0, ours: importOf(15), floor: importOf(1.5) });
}

const EMPTY = 'an empty control request';
const USUAL = 'the usual store';

export default [
  {
    id: 'built-seed',
    name: 'Episode on a seed already built',
    of: EMPTY,
    atMost: 2,
    take: () => againstEmpty(builtSeed),
  },
  { id: 'fork', name: 'A fork', of: EMPTY, atMost: 2, take: () => againstEmpty(fork) },
  { id: 'grading', name: 'State grading', of: EMPTY, atMost: 5, take: () => againstEmpty(grading) },
  { id: 'large-list', name: 'Ten times the store: a repeated list page', of: USUAL, atMost: 2, take: slowestList },
  {
    id: 'large-command',
    name: 'Ten times the store: a command',
    of: USUAL,
    atMost: 2,
    take: () => onLargeStore(command),
  },
  {
    id: 'large-grading',
    name: 'Ten times the store: grading',
    of: USUAL,
    atMost: 2,
    take: () => onLargeStore(gradingOf),
  },
  { id: 'large-seeding', name: 'Ten times the store: seeding', of: USUAL, atMost: 15, take: seeding },
  { id: 'import', name: 'A megabyte of a 15 MB import', of: 'one of a 1.5 MB import', atMost: 1.25, take: importing },
];
