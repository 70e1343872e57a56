import { expect, test } from 'vitest';
import { matchAttempts } from '../../../runner/reports/results/match-attempts.ts';

const records = [
  ['normal', 1],
  ['stale', 1],
  ['stale', 10],
].map(([variant, seed]) => ({
  configuration: 'module:my/stale.mjs',
  caseId: 'promotions/schedule-sale',
  variant,
  seed,
  repeat: 1,
  privateEvidenceReference: `attempts/module-my-stale-mjs/promotions/schedule-sale/${variant}-seed${seed}-repeat1`,
}));

test.each([
  ['', [1, 2, 3]],
  ['#2', [2]],
  ['1', [1]],
  [' 3 ', [3]],
  ['module:my/stale.mjs · promotions/schedule-sale · stale · seed 1', [2]],
  [`runs/first/${records[2].privateEvidenceReference}/`, [3]],
  ['stale.mjs normal', [1]],
  ['schedule seed1', [1, 2]],
  ['schedule-sale · seed 10', [3]],
])('"%s" names the attempts %j', (words, numbers) => {
  expect(matchAttempts(records, words).map((record) => records.indexOf(record) + 1)).toEqual(numbers);
});

test.each(['#4', '10', '0', 'seed2', 'normal seed10'])(
  '"%s" names none, and the error says where they are listed',
  (words) => {
    expect(() => matchAttempts(records, words)).toThrow('"shopdrill review" lists');
  },
);
