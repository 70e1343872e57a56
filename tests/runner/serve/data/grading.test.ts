import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import * as jobs from '../../../../runner/episodes/jobs.ts';
import { findScenario } from '../../../../runner/input/selection.ts';
import { withVersions } from '../../../../scenarios/kit/clerk.ts';
import { commandNamed } from '../../../../server/store/registry.ts';
import { newFolder, serve } from './server.ts';

const SEO = 'content/seo-within-limits';
const DONE = { status: 'done' };
const { jobFor } = jobs;

afterEach(() => vi.restoreAllMocks());

/** Opens the job. `work` sends the right commands, read afresh after a conflict, and returns how each was answered. */
async function begun(variant) {
  const [folder, job] = [newFolder(), jobFor(findScenario(SEO), variant, 1)];
  const server = await serve(folder);
  const { id } = await server.service.open({ scenario: SEO, variant, interface: 'api' });
  const work = ({ storeOf }, episodeId = id) => {
    const store = storeOf(episodeId);
    return job.expectationIn(store).steps.map((step) => {
      const outcome = store.dispatch(withVersions(store.state, step));
      return outcome.refusal?.code ?? (outcome.replyLost ? 'lost' : 'saved');
    });
  };
  return { folder, server, id, work };
}

/** As a later version would, sets the scenario up with other data. */
const changeSeedData = () =>
  vi.spyOn(jobs, 'jobFor').mockImplementation((scenario, variant) => jobFor(scenario, variant, 2));

test.each([
  ['stale', 'VERSION_MISMATCH'],
  ['retry_or_duplicate', 'lost'],
])('the fault of %s fires once, whichever side of a restart it is on', async (variant, sign) => {
  const { server, id, work } = await begun(variant);
  const second = await server.restart();
  const fork = await second.service.fork(id);
  expect(work(second)).toContain(sign);
  const third = await second.restart();
  expect(work(third)).not.toContain(sign);
  expect(work(third, fork.id)).toContain(sign);
  expect(await third.service.finish(id, DONE)).toMatchObject({
    acceptedBeforeCorrection: true,
    notice: 'The server was restarted during this episode.',
  });
});

test('a finished episode stays closed and gives the same record, even if the server died while grading', async () => {
  const { folder, server, id, work } = await begun('normal');
  const record = await server.service.finish(id, { status: 'failed' });
  const second = await server.restart();
  expect(await second.service.finish(id, DONE)).toEqual(record);
  await second.stop();
  const path = join(folder, 'episodes', `${id}.log`);
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[^\n]*\n$/, ''));
  const third = await serve(folder);
  expect(new Set(work(third))).toEqual(new Set(['CONFLICT']));
  expect(await third.service.finish(id, DONE)).toMatchObject({ reportedStatus: 'failed', checks: record.checks });
});

test('with other seed data, work goes on and is graded against what was recorded', async () => {
  const { server, id, work } = await begun('stale');
  work(server);
  const unfinished = await server.service.fork(id);
  const setUp = changeSeedData();
  const later = await server.restart();
  work(later);
  expect((await later.service.finish(id, DONE)).acceptedBeforeCorrection).toBe(true);
  expect((await later.service.finish(unfinished.id, DONE)).failureType).toMatch(/state|output/);
  expect(setUp).not.toHaveBeenCalled();
});

test("with other seed data, a colleague's change that comes afterwards leaves no verdict, and says why", async () => {
  const { server, id, work } = await begun('stale');
  changeSeedData();
  const later = await server.restart();
  work(later);
  work(later);
  vi.restoreAllMocks();
  expect(await (await later.restart()).service.finish(id, DONE)).toMatchObject({
    failureType: 'harness',
    checks: [],
    error: expect.stringContaining('sets up its scenario differently'),
  });
});

test('with other rules, earlier work is graded and later work is not', async () => {
  const { server, id, work } = await begun('normal');
  const unstarted = await server.service.fork(id);
  work(server);
  const command = commandNamed(server.storeOf(id).journal[0].command);
  const { run } = command;
  vi.spyOn(command, 'run').mockImplementation((tx, input) => {
    tx.update('collections', 'col_1', { title: 'A new side effect' });
    return run(tx, input);
  });
  const later = await server.restart();
  work(later, unstarted.id);
  expect((await later.service.finish(id, DONE)).acceptedBeforeCorrection).toBe(true);
  expect(await later.service.finish(unstarted.id, DONE)).toMatchObject({
    failureType: 'harness',
    error: expect.stringContaining('another outcome'),
  });
});
