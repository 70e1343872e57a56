import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planDraft } from '../../../runner/input/plan.ts';
import { readSeeds } from '../../../runner/input/seeds.ts';
import { run } from '../../../runner/library/run.ts';
import { settlePlan } from '../../../runner/runs/plan.ts';
import { openRun } from '../../../runner/runs/stored-run.ts';
import { layoutFor } from '../../../server/episodes/layouts.ts';
import { LONG } from '../../effort.ts';
import { newFolder, serve } from '../serve/data/server.ts';

const PLAN = { agent: 'noop', cases: ['inventory/apply-stock-events'], variants: ['normal'], interface: 'api' };

test('seeds 0 and 1 are classic, and the layouts then take turns', () => {
  expect([0, 1, 2, 3, 4, 5].map((seed) => layoutFor(seed)).join()).toBe(
    'classic,classic,compact,roomy,classic,compact',
  );
});

test('a fork and a restart keep the layout, whether the seed or the caller chose it', async () => {
  const first = await serve(newFolder());
  const [bySeed, fixed] = [
    await first.service.open({ seed: 2 }),
    await first.service.open({ seed: 2, layout: 'roomy' }),
  ];
  const fork = await first.service.fork(fixed.id);
  await expect(first.service.open({ layout: 'modern' })).rejects.toThrow(/layout/);
  const { service } = await first.restart();
  expect([bySeed, fixed, fork].map(({ id }) => service.get(id).episode.layout)).toEqual(['compact', 'roomy', 'roomy']);
});

test('what was stored without a layout is classic, and stays so when its plan is given again', async () => {
  const { plan, records } = openRun('tests/fixtures/stored-run');
  expect(new Set([plan, ...records].map(({ layout }) => layout))).toEqual(new Set(['classic']));
  expect(settlePlan(planDraft.parse({ configurations: plan.configurations }), plan).layout).toBe('classic');
  const folder = newFolder();
  cpSync('tests/fixtures/data-folder', folder, { recursive: true });
  const { service } = await serve(folder);
  expect(service.list().map(({ episode }) => episode.layout)).toEqual(['classic', 'classic', 'classic']);
});

test('random seeds are drawn once, cover the layouts, and are the same on resuming', LONG, async () => {
  const folder = join(newFolder(), 'run');
  const plan = { ...PLAN, seeds: 'random:3' };
  await run(plan, { folder, limit: 1, trace: 'off' });
  const { seeds, configurations } = openRun(folder).plan;
  await expect(run({ ...plan, seeds: 'random:4' }, { folder, resume: true })).rejects.toThrow(/seeds/);
  await expect(run({ ...plan, layout: 'roomy' }, { folder, resume: true })).rejects.toThrow(/layout/);
  const { records } = await run(plan, { folder, resume: true, trace: 'off' });
  expect(records.map(({ seed }) => seed).sort()).toEqual(seeds.toSorted());
  expect(records.map(({ layout }) => layout).sort()).toEqual(['classic', 'compact', 'roomy']);
  expect(settlePlan(planDraft.parse({ configurations, seeds: 'random:3' })).seeds).not.toEqual(seeds);
});

test.each(['random', 'random:0', 'random:10001', 'random:2,5', 'random:1.5'])('the seeds %s are refused', (text) => {
  expect(() => readSeeds(text)).toThrow('Use random:N by itself');
});
