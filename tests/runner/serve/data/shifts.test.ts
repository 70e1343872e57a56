import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { tallyOf } from '../../../../graders/requests/tally.ts';
import { gradeRecords } from '../../../../graders/verdict.ts';
import { jobFor } from '../../../../runner/episodes/jobs.ts';
import { rebuildCase } from '../../../../runner/episodes/stored-attempt.ts';
import { readCatalogFile } from '../../../../runner/input/catalog-file.ts';
import { findScenario } from '../../../../runner/input/selection.ts';
import { regradeRun } from '../../../../runner/runs/regrade.ts';
import { correctAttempt } from '../../../../runner/runs/review.ts';
import { Clerk, withVersions } from '../../../../scenarios/kit/clerk.ts';
import { commandsIn } from '../../../../scenarios/kit/shifts/worker.ts';
import { LONG } from '../../../effort.ts';
import { newFolder, serve } from './server.ts';

const VARIANT = 'retry_or_duplicate';

/** The commands of a scripted agent, and how many of them it had sent when a write was first held up. */
function script(scenario, seed, manner) {
  const clerk = new Clerk(jobFor(findScenario(scenario), VARIANT, seed));
  const steps = [];
  let heldUpAt = 0;
  for (const step of commandsIn(clerk.job.shift, clerk.store, manner)) {
    steps.push(step);
    clerk.send(step);
    if (!heldUpAt && clerk.store.history.events.added.some(({ lands }) => lands)) heldUpAt = steps.length;
  }
  return { steps, heldUpAt, job: clerk.job };
}

/** The first seed on which a write lands late. */
function withLateWrite(scenario, manner) {
  for (let seed = 1; seed <= 12; seed++) {
    const played = script(scenario, seed, manner);
    if (played.heldUpAt) return { ...played, seed };
  }
  throw new Error('No write lands late on these seeds.');
}

function send(store, steps) {
  for (const step of steps) store.dispatch(withVersions(store.state, step));
}

const gist = ({ acceptedBeforeCorrection, failureType, error, requests, strays, lossUSD, questions }) => ({
  ...{ acceptedBeforeCorrection, failureType, error },
  ...{ requests, strays, lossUSD, questions },
});

async function opened(scenario, seed, options) {
  const [folder, out] = [newFolder(), newFolder()];
  const server = await serve(folder, { out, ...options });
  const { id } = await server.service.open({ scenario, variant: VARIANT, seed, interface: 'api' });
  return { server, id, out, logSize: () => statSync(join(folder, 'episodes', `${id}.log`)).size };
}

test.each([
  ['shift/day', 'is careful', undefined, true],
  ['shift/day', 'leaves with a write on its way', undefined, false],
  ['shift/week', 'retries blindly', 'retrier', true],
])(
  'in %s, an agent that %s has one verdict: live, forked, recovered and regraded',
  LONG,
  async (scenario, _, habit, stays) => {
    const { steps, heldUpAt, seed } = withLateWrite(scenario, { habit });
    const [before, after] = [steps.slice(0, heldUpAt), stays ? steps.slice(heldUpAt) : []];
    const plain = await serve();
    const live = await plain.service.open({ scenario, variant: VARIANT, seed, interface: 'api' });
    send(live.episode.store, [...before, ...after]);
    const expected = gist(await plain.service.finish(live.id, null));
    expect([expected.error, expected.lossUSD === 0]).toEqual([null, stays && !habit]);

    const { server, id, out } = await opened(scenario, seed);
    send(server.storeOf(id), before);
    const fork = await server.service.fork(id);
    const second = await server.restart();
    for (const each of [id, fork.id]) {
      send(second.storeOf(each), after);
      const record = await second.service.finish(each, null);
      expect(gist(record)).toEqual(expected);
      const { graded } = rebuildCase(out, record);
      expect(expected).toMatchObject(tallyOf(graded, gradeRecords(graded)));
    }
  },
);

test("a week's log grows with the work", LONG, async () => {
  const { steps } = script('shift/week', 1);
  const { server, id, logSize } = await opened('shift/week', 1);
  const third = Math.floor(steps.length / 3);
  const [first, , last] = [0, 1, 2].map((part) => {
    const before = logSize();
    send(server.storeOf(id), steps.slice(part * third, (part + 1) * third));
    return logSize() - before;
  });
  expect(Math.max(first / last, last / first)).toBeLessThan(1.6);
});

test('what has been read stays read across a fork and a restart', async () => {
  const { server, id } = await opened('shift/hour', 1);
  const unread = async (on, each) =>
    (await (await fetch(`${on.urlsOf(each).apiUrl}/threads?unread=true`)).json()).items.map((thread) => thread.id);
  const [first, ...rest] = await unread(server, id);
  await fetch(`${server.urlsOf(id).apiUrl}/threads/${first}`);
  const fork = await server.service.fork(id);
  const second = await server.restart();
  expect([await unread(second, id), await unread(second, fork.id)]).toEqual([rest, rest]);
});

test("a shift on a merchant's catalog is graded after a restart", LONG, async () => {
  const file = join(newFolder(), 'teas.csv');
  writeFileSync(file, 'Handle,Title,Status,Variant SKU,Variant Price\ntea,Smoked Tea,active,TEA-1,12.50');
  const { server, id } = await opened('shift/hour', 1, { catalog: readCatalogFile(file) });
  const record = await (await server.restart()).service.finish(id, null);
  expect(record).toMatchObject({ error: null, acceptedBeforeCorrection: false });
  expect(record.requests.length).toBeGreaterThanOrEqual(8);
});

test('the trace names each kind of timeout, and regrading notices another loss', LONG, async () => {
  const { steps, seed } = withLateWrite('shift/day', { habit: 'trusting' });
  const { server, id, out } = await opened('shift/day', seed);
  send(server.storeOf(id), steps);
  const record = await server.service.finish(id, null);
  const trace = Object.values(unzipSync(readFileSync(join(out, record.privateEvidenceReference, 'trace.zip'))))
    .map((bytes) => strFromU8(bytes))
    .join();
  expect(trace).toMatch(/timed out \(504\) before it was saved.*arriving late/s);
  const records = [record, { ...record, lossUSD: record.lossUSD + 1 }];
  const { changed } = await regradeRun({ folder: out, records }, server.service.server.render);
  expect(changed).toMatchObject([{ before: { lossUSD: record.lossUSD + 1 }, after: { lossUSD: record.lossUSD } }]);
});

test('a request that was missed can be done in review', async () => {
  const { server, id, out } = await opened('request/change-price', 1);
  const { job } = script('request/change-price', 1);
  const [left] = job.shift.requests;
  send(server.storeOf(id), script('request/change-price', 1, { skips: (request) => request === left }).steps);
  const record = await server.service.finish(id, null);
  expect(record.requests.filter(({ outcome }) => outcome !== 'right')).toMatchObject([{ outcome: 'missed' }]);
  const correction = await correctAttempt(server.service.server, { folder: out }, record, async (episode) => {
    send(episode.store, left.kind.steps(left.stages[0].owed[0].facts, episode.store.state, ''));
    episode.report = { status: 'done' };
  });
  expect(correction.accepted).toBe(true);
});
