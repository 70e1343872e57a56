import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { withShortTexts } from '../../../runner/episodes/listed-checks.ts';
import { firstWrongStep, verdictFields } from '../../../runner/episodes/record.ts';
import { toCsv } from '../../../runner/reports/exports.ts';
import { loadResults } from '../../../runner/reports/results/results.ts';
import { openRun } from '../../../runner/runs/stored-run.ts';
import { fileWith } from '../records.ts';
import { newFolder, serve } from '../serve/data/server.ts';

const check = (id, passed, fields) => ({ id, group: id.split('.')[0], passed, reason: id, ...fields });
const many = (count, kind, passed) => Array.from({ length: count }, (_, index) => check(`${kind}:${index}`, passed));

test.each([
  [null, 1],
  ['timeout', 0],
  ['budget', 0],
  ['agent_crash', 0],
  ['provider', null],
  ['harness', null],
  ['grader', null],
])('right work with the failure %s has the reward %s', (failure, reward) => {
  expect(verdictFields([check('state.required', true)], failure).reward).toBe(reward);
});

test("a stored run's reward of 0 for another's fault is read as null, and stays so through a CSV", async () => {
  const folder = newFolder();
  cpSync('tests/fixtures/stored-run', folder, { recursive: true });
  const path = join(folder, 'results.jsonl');
  const failures = ['provider', 'harness', 'grader', 'timeout'];
  const stored = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line, index) => ({
      ...JSON.parse(line),
      acceptedBeforeCorrection: false,
      reward: 0,
      failureType: failures[index],
    }));
  writeFileSync(path, stored.map((record) => `${JSON.stringify(record)}\n`).join(''));
  const rewardsIn = (records) => Object.fromEntries(records.map((record) => [record.failureType, record.reward]));
  const rewards = { provider: null, harness: null, grader: null, timeout: 0 };
  expect(rewardsIn(openRun(folder).records)).toEqual(rewards);
  expect(rewardsIn((await loadResults(path)).records)).toEqual(rewards);
  const csv = toCsv(await loadResults(folder));
  expect(rewardsIn(parse(csv, { columns: true }))).toEqual({ provider: '', harness: '', grader: '', timeout: '0' });
  expect(rewardsIn((await loadResults(fileWith(csv, 'results.csv'))).records)).toEqual(rewards);
});

test('so is that of a finished episode in a data folder', async () => {
  const server = await serve(newFolder());
  const { id } = await server.service.open({ scenario: 'orders/correct-address', interface: 'api' });
  const { checksLeftOut: _, ...record } = await server.service.finish(id, null);
  server.service.get(id).persisted.note({ record: { ...record, failureType: 'harness', reward: 0 } });
  const { service } = await server.restart();
  expect(await service.finish(id, null)).toMatchObject({ failureType: 'harness', reward: null, checksLeftOut: null });
});

test('a record lists 500 checks, with every kind and the first wrong step, and its verdict counts them all', () => {
  const cause = { seq: 2, command: 'products.create', summary: 'Created a product' };
  const fields = verdictFields(
    [
      ...many(1000, 'state.required', true),
      ...many(16_000, 'state.unrelated', false),
      check('state.unrelated:first', false, { cause }),
      check('authorization.policy:9', false, { cause: { ...cause, seq: 9 } }),
    ],
    null,
  );
  expect(fields).toMatchObject({
    checks: { length: 500 },
    checksLeftOut: { passed: 999, failed: 15_503 },
    authorizationPass: false,
    checksPassedShare: 1000 / 17_002,
  });
  expect([firstWrongStep(fields), fields.checks.at(-1).id]).toEqual([cause, 'authorization.policy:9']);
});

test('one failed check behind thousands that passed is listed', () => {
  const { checks, reward } = verdictFields(
    [...many(5000, 'state.required', true), check('state.required:z', false)],
    null,
  );
  expect([reward, checks.at(-1).id]).toEqual([0, 'state.required:z']);
});

test("a check's long text is cut between whole characters", () => {
  expect(withShortTexts({ actual: '🪴'.repeat(50_000) }).actual).toBe(`${'🪴'.repeat(999)}…`);
});

test('an episode whose audit log is full fails as over budget, since later acts would go unseen', async () => {
  const { service, storeOf } = await serve();
  const { id } = await service.open({ scenario: 'orders/correct-address', interface: 'api' });
  for (let sent = 0; sent < 10_000; sent++) storeOf(id).dispatch({ command: 'variants.update', input: {} });
  expect(await service.finish(id, null)).toMatchObject({ failureType: 'budget', reward: 0 });
});
