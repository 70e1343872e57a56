import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { resultsText } from '../../../runner/cli/results.ts';
import { toCsv, toJunit, toMarkdown } from '../../../runner/reports/exports.ts';
import { gateFailures, loadResults } from '../../../runner/reports/results/results.ts';
import { writingTo } from '../../../runner/runs/run-writer.ts';
import { fileWith, resultsOf } from '../records.ts';

const STORED = 'tests/fixtures/stored-run';

test('attempts are still to come while a run is going, and did not run once it has stopped or is in review', async () => {
  const folder = dirname(fileWith(''));
  cpSync(STORED, folder, { recursive: true });
  const [first, second] = readFileSync(join(STORED, 'results.jsonl'), 'utf8').split('\n');
  writeFileSync(join(folder, 'results.jsonl'), `${first}\n`);
  const said = async () => {
    const results = await loadResults(folder);
    return [toMarkdown(results), toJunit(results), ...gateFailures(results.summary, { minShare: 0 })].join('\n');
  };
  const going = await writingTo(folder, () => {
    appendFileSync(join(folder, 'results.jsonl'), second.slice(0, 50));
    return said();
  });
  expect(going).toMatch(/still going when this was written, with 3 planned attempts to come[\s\S]*had yet to finish/);
  expect(going).not.toMatch(/not run|cut off/i);
  for (const stopped of [await said(), await writingTo(folder, said, 'review')]) {
    expect(stopped).toContain('3 planned attempts did not run');
    expect(stopped).not.toMatch(/still/i);
  }
});

test('the attempts with collateral damage are named, with the damage, whatever failed first', () => {
  const failed = (id, reason) => ({ id, group: 'state', passed: false, reason });
  const undone = failed('state.required:a', 'Left undone.');
  const results = resultsOf([
    { caseId: 'a', accepted: false, checks: [undone] },
    { caseId: 'b', accepted: false, checks: [undone, failed('state.unrelated:b', 'The mug was repriced.')] },
  ]);
  for (const text of [toMarkdown(results), resultsText(results, 'all')])
    expect(text).toMatch(/Collateral damage\n[\n -]+#2 default · b · unspecified: The mug was repriced.\s*$/);
  expect(toCsv(results).match(/\w+$/gm)).toEqual(['collateralDamage', 'false', 'true']);
});

test('once any attempt is corrected, every configuration has its figure after correction', () => {
  const after = (acceptedAfterCorrection) =>
    resultsOf([
      { configuration: 'weak', accepted: false, acceptedAfterCorrection },
      { configuration: 'sound', accepted: true },
    ]).summary.configurations.map((each) => each.acceptedAfterCorrection);
  expect([after(true), after(false), after(null)]).toEqual([
    [1, 1],
    [0, 1],
    [null, null],
  ]);
  const { configurations } = resultsOf([
    { configuration: 'weak', accepted: false, acceptedAfterCorrection: true },
    { configuration: 'sound', accepted: true },
  ]).summary;
  expect(configurations.map((each) => each.correctionMinutes)).toEqual([null, 0]);
});

test('a folder of episodes counts each once, and says what it leaves out or cannot read', async () => {
  const folder = dirname(fileWith(''));
  const attempt = join(STORED, 'attempts/noop/inventory/apply-stock-events/stale-seed1-repeat1');
  expect(await loadResults(attempt)).toMatchObject({
    folder: STORED,
    records: [{ configuration: 'noop', variant: 'stale' }],
  });
  mkdirSync(join(folder, 'attempts/cut-short'), { recursive: true });
  await expect(loadResults(folder)).rejects.toThrow('no finished episode');
  for (const name of ['one', 'two']) cpSync(attempt, join(folder, 'attempts', name), { recursive: true });
  expect(await loadResults(folder)).toMatchObject({
    records: [{ repeat: 1 }, { repeat: 2 }],
    summary: { notices: ['Left out: 1 folder in attempts/ with no result.json.'] },
  });
  writeFileSync(join(folder, 'attempts/two/result.json'), '{}');
  await expect(loadResults(folder)).rejects.toThrow(/two\/result.json is damaged/);
});
