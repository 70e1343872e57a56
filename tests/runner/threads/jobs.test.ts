import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import * as jobs from '../../../runner/episodes/jobs.ts';
import { StoreServer } from '../../../runner/episodes/store-server.ts';
import { findScenario, selectScenarios } from '../../../runner/input/selection.ts';
import { createControlApp } from '../../../runner/serve/control.ts';
import { EpisodeService } from '../../../runner/serve/episode-service.ts';
import { progressSoFar } from '../../../runner/serve/progress.ts';
import { Room } from '../../../runner/serve/room.ts';
import { JobThreads, MAX_WAITING } from '../../../runner/threads/job-threads.ts';
import { Clerk, withVersions } from '../../../scenarios/kit/clerk.ts';
import { commandsIn } from '../../../scenarios/kit/shifts/worker.ts';
import { hashState } from '../../../server/engine/hash.ts';
import { byAgent } from '../../../server/engine/journal.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { LONG, runs } from '../../effort.ts';
import { newFolder, serve } from '../serve/data/server.ts';

const { jobFor } = jobs;
const SEO = 'content/seo-within-limits';
const DONE = { status: 'done' };

const server = await StoreServer.start();
const [here, aside] = [0, 2].map((threads) => new EpisodeService(server, { threads }));
afterAll(() => Promise.all([here, aside, server].map((each) => each.close())));

/** Every command that a careful clerk sends, those that meet a conflict among them. */
function script(job) {
  const clerk = new Clerk(job);
  const sent = vi.spyOn(clerk, 'send');
  if (job.shift) for (const step of commandsIn(job.shift, clerk.store)) clerk.send(step);
  else clerk.work();
  return { steps: sent.mock.calls.map(([step]) => step), report: clerk.report };
}

function send(store, steps) {
  for (const step of steps) store.dispatch(withVersions(store.state, step));
}

async function outcomeIn(service, request, steps, report) {
  const served = await service.open(request);
  send(served.episode.store, steps);
  const progress = await progressSoFar(served);
  const { startedAt, finishedVerificationAt, ...record } = await service.finish(served.id, report);
  await service.delete(served.id);
  return { record, progress, assignment: served.episode.assignment, hash: hashState(served.episode.store.state) };
}

const byCommands = selectScenarios({ suite: 'all', slice: 'text' }).filter(
  ({ id }) => !/^shift\/(week|season)/.test(id),
);
const sampled = byCommands.filter(({ id }, index) => id === 'shift/hour' || index % (10 / runs(10)) === 0);

test.each(sampled.map(({ id }) => id))('%s gets the same record from a thread, done or half done', LONG, async (id) => {
  const scenario = findScenario(id);
  const variant = scenario.variants.includes('stale') ? 'stale' : 'normal';
  const job = jobFor(scenario, variant, 33);
  const { steps, report } = script(job);
  for (const done of [steps, steps.slice(0, steps.length / 2)]) {
    const request = { scenario: id, variant, seed: 33, interface: 'api' };
    const local = await outcomeIn(here, request, done, report);
    expect(await outcomeIn(aside, request, done, report)).toEqual(local);
    if (done === steps) expect(local.record.reward).toBe(1);
  }
});

test('a store from a thread is the same store, and shares its past with the next seed on it', LONG, async () => {
  const [first, second] = await Promise.all([65, 97].map((seed) => aside.jobThreads.store(seed)));
  expect(hashState(first)).toBe(hashState(seedStore(65)));
  expect(hashState(second)).toBe(hashState(seedStore(97)));
  expect(second.ledger.chunks[0]).toBe(first.ledger.chunks[0]);
});

test('threads that die cost nothing: a job is set up again, to start an episode or to grade one', LONG, async () => {
  const { service, storeOf } = await serve(undefined, { threads: 1 });
  const killAll = () => Promise.all(service.jobThreads.pool.workers.map((worker) => worker.terminate()));
  const opening = service.open({ scenario: SEO, variant: 'stale', interface: 'api' });
  expect(await killAll()).toHaveLength(1);
  const { id } = await opening;
  send(storeOf(id), script(jobFor(findScenario(SEO), 'stale', 1)).steps);
  expect(storeOf(id).journal.every(byAgent)).toBe(false);
  expect(await killAll()).toHaveLength(1);
  expect((await service.finish(id, DONE)).reward).toBe(1);
});

test('work that two threads die at is a harness fault, and the server goes on', LONG, async () => {
  const { service, storeOf } = await serve(undefined, { threads: 1 });
  const { pool } = service.jobThreads;
  const { id } = await service.open({ scenario: 'shift/hour', interface: 'api' });
  await pool.workers[0].terminate();
  const run = vi.spyOn(pool, 'run');
  const finishing = service.finish(id, DONE);
  await vi.waitUntil(() => run.mock.calls.length > 0, { interval: 1, timeout: 60_000 });
  for (const _ of [1, 2]) await pool.workers[0].terminate();
  expect(await finishing).toMatchObject({
    failureType: 'harness',
    reward: null,
    error: expect.stringContaining('Two threads died'),
  });
  expect(storeOf((await service.open({ seed: 2 })).id).state.orders.slots).toBeGreaterThan(0);
});

test('a verdict goes before the episodes that wait to be set up, and those go in turn', LONG, async () => {
  const { service } = await serve(undefined, { threads: 1 });
  const { id } = await service.open({ scenario: 'shift/hour', interface: 'api' });
  const seeds = Array.from({ length: 20 }, (_, index) => 33 + 32 * index);
  const order = [];
  const opened = seeds.map((seed) => service.open({ seed }).then(() => order.push(seed)));
  await service.finish(id, DONE);
  expect(order.length).toBeLessThan(seeds.length);
  await Promise.all(opened);
  expect(order).toEqual(seeds);
});

test('with too many waiting to be set up, the next gets 429 and Retry-After', LONG, async () => {
  const { service } = await serve(undefined, { threads: 1 });
  const waiting = Array.from({ length: MAX_WAITING + 1 }, (_, seed) =>
    service.open({ seed }).catch(({ message }) => message),
  );
  const app = createControlApp({ service, token: 't', storeUrl: () => '' });
  const ask = { method: 'POST', headers: { Authorization: 'Bearer t' }, body: '{"seed": 9999}' };
  const reply = await app.request('/v1/episodes', ask);
  expect([reply.status, reply.headers.get('Retry-After')]).toEqual([429, '1']);
  await service.close();
  expect(await waiting.at(-1)).toBe('The server has stopped.');
});

test('the limit of episodes holds for requests that are set up at the same time', LONG, async () => {
  const { service } = await serve(undefined, { threads: 1, maxEpisodes: 2 });
  const results = await Promise.allSettled([1, 33, 65].map((seed) => service.open({ seed })));
  expect(results.map(({ reason }) => reason?.code)).toEqual([undefined, undefined, 'TOO_MANY_EPISODES']);
});

test('once the heap has no room for another job, only those that are live already get episodes', () => {
  const [first, second] = [seedStore(1), seedStore(2)];
  const room = new Room(10, 1);
  room.count(first, 1);
  expect(() => room.checkFor(first)).not.toThrow();
  expect(() => room.checkFor(second)).toThrow(/max-old-space-size/);
  room.count(first, -1);
  expect(() => room.checkFor(second)).not.toThrow();
});

test(
  "an episode that met a colleague's change is graded after a restart, though its job is set up otherwise",
  LONG,
  async () => {
    const first = await serve(newFolder(), { threads: 1 });
    const { id } = await first.service.open({ scenario: SEO, variant: 'stale', interface: 'api' });
    const shift = await first.service.open({ scenario: 'shift/hour', interface: 'api' });
    send(first.storeOf(id), script(jobFor(findScenario(SEO), 'stale', 1)).steps);
    send(first.storeOf(shift.id), script(jobFor(findScenario('shift/hour'), 'normal', 1)).steps);
    await first.service.get(id).persisted.catchingUp;
    const second = await first.restart();
    expect((await second.service.finish(shift.id, DONE)).reward).toBe(1);
    vi.spyOn(jobs, 'jobFor').mockImplementation((scenario, variant) => jobFor(scenario, variant, 2));
    expect((await second.service.finish(id, DONE)).reward).toBe(1);
  },
);

test("a job on a merchant's catalog is the same from a thread", LONG, async () => {
  const products = Array.from({ length: 12 }, (_, index) => ({
    listing: { title: `Jug ${index}`, status: 'active', variants: [{ price: '20.00', cost: '8.00' }] },
    quantities: [50],
  }));
  const catalog = { hash: 'jugs', products };
  const threads = new JobThreads(1, catalog);
  onTestFinished(() => threads.pool.close());
  for (const scenario of ['orders/correct-address', SEO].map((id) => findScenario(id))) {
    const [job, local] = [await threads.job(scenario, 'normal', 33), jobFor(scenario, 'normal', 33, catalog)];
    expect([hashState(job.start), job.own.samples]).toEqual([hashState(local.start), local.own.samples]);
  }
  expect(hashState(await threads.store(33))).toBe(hashState(jobs.storeFor(33, catalog)));
});
