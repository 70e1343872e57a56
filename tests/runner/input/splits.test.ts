import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeScenario } from '../../../runner/cli/commands/new.ts';
import { resultsText } from '../../../runner/cli/results.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { planDraft } from '../../../runner/input/plan.ts';
import { findScenario, listScenarios } from '../../../runner/input/selection.ts';
import { isInSplit, SPLITS } from '../../../runner/input/splits.ts';
import { listTasks } from '../../../runner/input/tasks.ts';
import { run } from '../../../runner/library/run.ts';
import { admit } from '../../../runner/queue/queued-run.ts';
import { loadResults } from '../../../runner/reports/results/results.ts';
import { pinsFor } from '../../../runner/runs/pins.ts';
import { settlePlan } from '../../../runner/runs/plan.ts';
import { SCENARIOS } from '../../../scenarios/index.ts';
import { withVersions } from '../../../scenarios/kit/clerk.ts';
import { commandsIn } from '../../../scenarios/kit/shifts/worker.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { LONG } from '../../effort.ts';
import { resultsOf } from '../records.ts';
import { newFolder, serve } from '../serve/data/server.ts';

const [TAUGHT, HELD_OUT] = ['promotions/schedule-sale', 'promotions/replace-leaked-code'];

const idsIn = (split, rest) => listScenarios({ split, ...rest }).map(({ id }) => id);
const planOf = (draft) => settlePlan(planDraft.parse({ configurations: [{ name: 'a', agent: 'noop' }], ...draft }));
const valuesOf = (rows, field) => [...new Set(rows.map((row) => row[field]))].sort();

test('every scenario is in train or in test, and only the shifts are in both', () => {
  const [train, heldOut] = [idsIn('train'), idsIn('test')];
  expect(train.filter((id) => heldOut.includes(id))).toEqual(['shift/hour', 'shift/day', 'shift/week', 'shift/season']);
  expect(new Set([...train, ...heldOut])).toEqual(new Set(idsIn()));
  expect(idsIn('validation')).toEqual(train);
});

test('what is held out stays held out, or the scores of trained models would mean nothing', () => {
  expect(idsIn('test', { suite: 'core' })).toEqual([
    'catalog/publish-from-brief',
    'inventory/apply-stock-snapshots',
    HELD_OUT,
    'content/reply-within-policy',
  ]);
});

test('each area of three jobs or three kinds of request has some on both sides', () => {
  const jobs = [...groupBy(SCENARIOS, ({ family }) => family).values()].map((own) => own.map(({ id }) => id));
  const known = idsIn(undefined, { suite: 'requests' });
  const requests = readdirSync('scenarios/requests', { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => readdirSync(join('scenarios/requests', name)).map((file) => `request/${file.slice(0, -3)}`))
    .map((ids) => ids.filter((id) => known.includes(id)));
  const areas = [...jobs, ...requests].filter((ids) => ids.length >= 3);
  expect(areas.length).toBeGreaterThan(15);
  expect(areas.filter((ids) => new Set(ids.map((id) => isInSplit(id, 'test'))).size < 2)).toEqual([]);
});

test.each([
  ['train', TAUGHT, [1, 999_999], ['classic', 'compact']],
  ['validation', TAUGHT, [1_000_000, 1e9], ['classic', 'compact']],
  ['test', HELD_OUT, [1_000_000, 1e9], ['roomy']],
])('default and fresh seeds stay inside %s, and so do their layouts', (split, scenario, [first, last], layouts) => {
  const rows = listTasks({ split, scenario, variant: 'normal', seeds: 'random:500' });
  const seeds = [...valuesOf(rows, 'seed'), ...planOf({ split, seeds: 'random:50' }).seeds];
  expect([seeds.length, seeds.filter((seed) => seed < first || seed > last)]).toEqual([550, []]);
  expect([valuesOf(rows, 'layout'), valuesOf(rows, 'split')]).toEqual([layouts, [split]]);
  expect([planOf({ split }).seeds, valuesOf(listTasks({ split }), 'seed')]).toEqual([[first], [first]]);
});

test.each([
  ['train', { scenario: HELD_OUT }, `${HELD_OUT} is not in the split train`],
  ['validation', { scenario: HELD_OUT }, `${HELD_OUT} is not in the split validation`],
  ['test', { scenario: TAUGHT }, `${TAUGHT} is not in the split test`],
  ['train', { seed: 1_000_000 }, 'Seed 1000000 is not in the split train'],
  ['test', { seed: 0 }, 'Seed 0 is not in the split test'],
  ['validation', { seed: 999_999 }, 'Seed 999999 is not in the split validation'],
  ['train', { layout: 'roomy' }, 'The layout roomy is not in the split train. Use classic or compact.'],
  ['test', { layout: 'classic' }, 'The layout classic is not in the split test. Use roomy.'],
])('%s refuses %o in a plan, a list of tasks and an episode', async (split, asked, message) => {
  const { scenario, seed: seeds, layout } = asked;
  const { service } = await serve();
  expect(() => planOf({ split, cases: scenario && [scenario], seeds, layout })).toThrow(message);
  expect(() => listTasks({ split, scenario, seeds, layout })).toThrow(message);
  await expect(service.open({ split, ...asked })).rejects.toThrow(message);
});

test('a sign-off takes no split, and a misspelt split is not taken for train', () => {
  expect(() => planOf({ split: 'test', signOff: { mistakesPer1000: 5 } })).toThrow('leave out the split');
  expect(() => idsIn('tset')).toThrow('There is no split "tset"');
});

test("a week draws only its split's kinds of request, the user's own among them", LONG, async () => {
  const scenarios = newFolder();
  const own = ['request/ours', 'request/mine'];
  for (const id of own) await writeScenario(id, scenarios);
  for (const [index, split] of ['train', 'test'].entries()) {
    const { shift } = jobFor(findScenario('shift/week', scenarios, split), 'stale', 1);
    const drawn = shift.requests.map(({ kind }) => `request/${kind.name}`);
    const listed = idsIn(split, { scenarios });
    expect(drawn.filter((id) => !listed.includes(id))).toEqual([]);
    expect(own.filter((id) => drawn.includes(id))).toEqual([own[index]]);
  }
});

test("a queue's worker sets up the shift of the run's split", LONG, async () => {
  const plans = [undefined, ...SPLITS].map((split) => planOf({ split, cases: ['shift/hour'] }));
  const queued = (plan, hashedAs) => ({ plan, hashes: pinsFor(hashedAs, '').scenarios, files: [], secrets: [] });
  await admit(JSON.parse(JSON.stringify(queued(plans[3], plans[3]))));
  await expect(admit(queued(plans[0], plans[1]))).rejects.toThrow('hash differs for shift/hour');
});

test('a served shift keeps its split through a fork and a restart', LONG, async () => {
  const first = await serve(newFolder());
  const [row] = listTasks({ split: 'test', scenario: 'shift/hour' });
  const { id } = await first.service.fork((await first.service.open({ ...row, interface: 'api' })).id);
  const server = await first.restart();
  const store = server.storeOf(id);
  const { shift } = jobFor(findScenario('shift/hour', [], 'test'), row.variant, row.seed);
  for (const step of commandsIn(shift, store)) store.dispatch(withVersions(store.state, step));
  expect(await server.service.finish(id, null)).toMatchObject({ reward: 1, split: 'test', layout: 'roomy' });
});

test('a run keeps its split when it is resumed, and each report names it', LONG, async () => {
  const folder = join(newFolder(), 'run');
  const plan = { agent: 'reference', cases: ['shift/hour'], variants: ['normal'], seeds: '3-4', interface: 'api' };
  await run({ ...plan, split: 'train' }, { folder, limit: 1 });
  await expect(run({ ...plan, split: 'test' }, { folder, resume: true })).rejects.toThrow('split test');
  const { records, summary } = await run(plan, { folder, resume: true });
  expect(records).toMatchObject(Array(2).fill({ reward: 1, split: 'train' }));
  expect([summary.split, valuesOf(records, 'layout')]).toEqual(['train', ['classic', 'compact']]);
  const kinds = records.flatMap(({ requests }) => requests.map(({ kind }) => `request/${kind}`));
  expect(idsIn('train')).toEqual(expect.arrayContaining(kinds));
  const terminal = resultsText(await loadResults(folder), 'headline');
  for (const report of [terminal, readFileSync(join(folder, 'report.html'), 'utf8')])
    expect(report).toContain('Split train: ');
});

test('records of several splits are not reported as one', () => {
  const { summary } = resultsOf(
    ['train', 'test'].map((split) => ({ caseId: split, split, acceptedBeforeCorrection: true })),
  );
  expect(summary).toMatchObject({
    split: null,
    notices: expect.arrayContaining([expect.stringContaining('train and test')]),
  });
});
