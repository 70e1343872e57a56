import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { playUntil } from '../../../runner/controls/season-controls.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { readCatalogFile } from '../../../runner/input/catalog-file.ts';
import { selectScenarios } from '../../../runner/input/selection.ts';
import { run } from '../../../runner/library/run.ts';
import { regradeRun } from '../../../runner/runs/regrade.ts';
import { openRun } from '../../../runner/runs/stored-run.ts';
import { progressSoFar } from '../../../runner/serve/progress.ts';
import { informed } from '../../../scenarios/trading/policies/index.ts';
import { SEASON } from '../../../scenarios/trading/season.ts';
import { LONG } from '../../effort.ts';
import { newFolder, serve } from '../serve/data/server.ts';

const plan = (agents, more) => ({
  cases: [SEASON.id],
  configurations: agents.map((agent) => ({ name: agent, agent })),
  ...{ variants: ['retry_or_duplicate'], interface: 'api', ...more },
});

function catalogOf(count) {
  const file = join(newFolder(), 'teas.csv');
  const lines = Array.from(
    { length: count },
    (_, index) => `tea-${index},Tea No. ${index},Tea,active,${index ? 12 + index : 900}.50`,
  );
  writeFileSync(file, ['Handle,Title,Type,Status,Variant Price', ...lines].join('\n'));
  return readCatalogFile(file);
}

test('a season is played only when it or its suite is named, and is in every split', () => {
  expect(selectScenarios({})).not.toContain(SEASON);
  for (const split of [undefined, 'train', 'validation', 'test'])
    expect(selectScenarios({ suite: 'trading', split })).toEqual([SEASON]);
});

test('the agent simple is refused with any other job', async () => {
  await expect(run(plan(['simple'], { cases: ['shift/hour'] }), { folder: newFolder() })).rejects.toThrow(
    'simple plays only shift/season',
  );
});

test.each(['api', 'mcp'])(
  'through the %s, simple scores exactly 0, and regrading changes nothing',
  LONG,
  async (through) => {
    const { folder } = await run(plan(['simple', 'noop'], { interface: through }), {
      folder: newFolder(),
      trace: 'off',
    });
    const stored = openRun(folder);
    const by = (agent) => stored.records.find(({ configuration }) => configuration === agent);
    expect(by('simple')).toMatchObject({ acceptedBeforeCorrection: true, tradingScore: 0, progress: 0, lossUSD: null });
    expect(by('noop')).toMatchObject({ failureType: 'state', progress: 0 });
    expect(by('noop').tradingScore).toBeLessThan(0);
    expect(await regradeRun(stored)).toEqual({ regraded: 2, changed: [], skipped: [] });
  },
);

test('a served season has one score: live, forked and recovered', LONG, async () => {
  const job = jobFor(SEASON, 'stale', 1);
  const policy = informed(job.facts.season.market);
  const server = await serve(newFolder());
  const { id } = await server.service.open({ scenario: SEASON.id, variant: 'stale', seed: 1, interface: 'api' });
  playUntil(job, policy, 5, server.storeOf(id));
  const halfway = await progressSoFar(server.service.get(id));
  const fork = await server.service.fork(id);
  const second = await server.restart();
  expect([halfway > 0 && halfway < 0.9, await progressSoFar(second.service.get(fork.id))]).toEqual([true, halfway]);
  for (const each of [id, fork.id]) {
    playUntil(job, policy, 13, second.storeOf(each));
    expect(await second.service.finish(each, null)).toMatchObject({ reward: 1, tradingScore: 1, progress: 1 });
  }
});

test("a season is about a merchant's own products, but for one that costs many times the others", LONG, () => {
  const job = jobFor(SEASON, 'normal', 1, catalogOf(16));
  const { products } = job.facts.season.terms;
  expect(products.map(({ name, listPrice }) => `${name} ${listPrice}`).sort()).toEqual(
    Array.from({ length: 15 }, (_, index) => `Tea No. ${index + 1} ${1350 + 100 * index}`).sort(),
  );
  expect(job.caseFor(playUntil(job, informed(job.facts.season.market)), null).expectation.season.informed).toHaveLength(
    13,
  );
});

test('with too few products of their own, it is set on the samples', LONG, () => {
  const job = jobFor(SEASON, 'normal', 1, catalogOf(5));
  expect([job.own.samples, job.facts.season.terms.products.length]).toEqual([true, 24]);
});
