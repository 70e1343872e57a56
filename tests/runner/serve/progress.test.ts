import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { playShift } from '../../../runner/controls/played-shift.ts';
import { StoreServer } from '../../../runner/episodes/store-server.ts';
import { toCsv } from '../../../runner/reports/exports.ts';
import { readRecordFile } from '../../../runner/reports/results/record-file.ts';
import { openAttempts } from '../../../runner/runs/evidence-folder.ts';
import { regradeRun } from '../../../runner/runs/regrade.ts';
import { openRun } from '../../../runner/runs/stored-run.ts';
import { createControlApp } from '../../../runner/serve/control.ts';
import { EpisodeService } from '../../../runner/serve/episode-service.ts';
import { withVersions } from '../../../scenarios/kit/clerk.ts';
import { byAgent } from '../../../server/engine/journal.ts';
import { fileWith } from '../records.ts';
import { newFolder } from './data/server.ts';

const server = await StoreServer.start();
afterAll(() => server.close());

async function start(scenario, options = {}) {
  const service = new EpisodeService(server, { threads: 0, ...options });
  const app = createControlApp({ service, token: 'token', storeUrl: () => server.listener.url });
  const { id, episode, live } = await service.open({ scenario, interface: 'api' });
  const { store } = episode;
  const headers = { Authorization: 'Bearer token' };
  return {
    ...{ episode, job: live.job, steps: live.job?.expect(store.start).steps },
    send: (step) => store.dispatch(withVersions(store.state, step)),
    progress: async () => (await (await app.request(`/v1/episodes/${id}`, { headers })).json()).progress,
    finish: () => service.finish(id, { status: 'done' }),
  };
}

const COUNT = 'inventory/cycle-count';

test('progress rises with each step from 0 to 1, and is then that of the record', async () => {
  const { steps, send, progress, finish } = await start(COUNT);
  const seen = [await progress()];
  for (const step of steps) {
    send(step);
    seen.push(await progress());
    expect(seen.at(-1)).toBeGreaterThan(seen.at(-2));
  }
  expect([seen[0], seen.at(-1)]).toEqual([0, 1]);
  expect(await finish()).toMatchObject({ progress: 1, reward: 1 });
  expect(await progress()).toBe(1);
});

test('a job with pictures stays below 1 until it is finished', async () => {
  const { steps, send, progress } = await start('catalog/offer-available-variants');
  for (const step of steps) send(step);
  expect(await progress()).toBe(0.9);
});

test('it is null for an ungraded store, and after a fault of the store', async () => {
  expect(await (await start(null)).progress()).toBeNull();
  const { episode, progress, finish } = await start(COUNT);
  episode.serverError = 'GET /admin';
  expect(await progress()).toBeNull();
  expect(await finish()).toMatchObject({ progress: null, reward: null });
});

test('reading it after every command of a shift changes nothing', async () => {
  const { job, episode, send, progress, finish } = await start('shift/hour');
  const { journal } = playShift(job).clerk.store;
  for (const { command, input } of journal.filter(byAgent)) {
    await progress();
    send({ command, input });
  }
  expect(episode.store.journal).toEqual(journal);
  expect(await finish()).toMatchObject({ progress: 1 });
});

test('partial work is the same in mid-episode, in the record, through a CSV and when regraded', async () => {
  const out = newFolder();
  const { steps, send, progress, finish } = await start(COUNT, { out });
  send(steps[0]);
  const soFar = await progress();
  const record = await finish();
  expect(soFar).toBeGreaterThan(0);
  expect(record).toMatchObject({ progress: soFar, reward: 0 });
  expect(readRecordFile(fileWith(toCsv({ records: [record] }))).records[0].progress).toBe(soFar);
  const changed = async () => (await regradeRun(openAttempts(out), server.render)).changed;
  expect(await changed()).toEqual([]);
  const path = join(out, record.privateEvidenceReference, 'result.json');
  const storeWith = (value) => writeFileSync(path, JSON.stringify({ ...record, progress: value }));
  storeWith(undefined);
  expect(await changed()).toEqual([]);
  storeWith(0.89);
  expect(await changed()).toMatchObject([{ before: { progress: 0.89 }, after: { progress: soFar } }]);
});

test('an older record has none', () => {
  expect(new Set(openRun('tests/fixtures/stored-run').records.map(({ progress }) => progress))).toEqual(
    new Set([null]),
  );
});

test('from elsewhere, a value that cannot be ours is unknown, and the file is still read', () => {
  const rows = ['0;0,25;', '1;1;', '0;1;', '1;0,5;', '0;75;', '0;half;', '0;;', '0;0,5;provider'];
  const { records } = readRecordFile(fileWith(['reward;progress;failureType', ...rows].join('\n')));
  expect(records.map(({ progress }) => progress)).toEqual([0.25, 1, null, null, null, null, null, null]);
});
