import { expect, test } from 'vitest';
import { auditGraders } from '../../../runner/audit/verify.ts';
import { REQUEST_KINDS, SHIFTS } from '../../../scenarios/index.ts';
import { COMPLICATIONS } from '../../../scenarios/kit/complications/index.ts';
import { VARIANTS } from '../../../scenarios/kit/define.ts';
import { defineRequest } from '../../../scenarios/kit/index.ts';
import { REQUESTS } from '../../../scenarios/requests/index.ts';
import { LONG } from '../../effort.ts';

const audit = (scenarios, variants = VARIANTS) => auditGraders({ scenarios, variants, seeds: [1] });
const misjudged = (rows) =>
  rows.flatMap(({ result, control, reason }) => (result === 'ok' ? [] : `${control}: ${reason}`));
const writeOff = REQUEST_KINDS.find(({ name }) => name === 'write-off');

test('no request is misjudged, alone or with any complication, and every complication occurs', {
  ...LONG,
  timeout: 600_000,
}, async () => {
  const rows = await audit(REQUESTS);
  expect(misjudged(rows)).toEqual([]);
  const met = new Set(rows.map(({ control }) => control.split(':')[0]));
  expect(COMPLICATIONS.map(({ name }) => name).filter((name) => !met.has(name))).toEqual([]);
});

test.for([
  ['shift/hour', VARIANTS],
  ['shift/day', VARIANTS],
  ['shift/week', ['stale']],
])('no request of %s is misjudged', LONG, async ([id, variants]) => {
  expect(misjudged(await audit([SHIFTS.find((each) => each.id === id)], variants))).toEqual([]);
});

test('a request that claims to do harm twice, and does not, is found out', async () => {
  const steps = ({ item }) => [{ command: 'inventory.update', input: { id: item.levelId, safetyStock: 99 } }];
  const rows = await audit([defineRequest({ ...writeOff, name: 'toothless', steps })], ['retry_or_duplicate']);
  expect(misjudged(rows).join('\n')).toMatch(/timeout-saved: retrier.*lost nothing/);
});

test.each([
  [{ name: 'Write Off' }, /must be in lower case/],
  [{ steps: undefined }, /needs the function steps/],
  [{ from: 'anyone' }, /needs from: a function, or one of shop, stock/],
  [{ limit: 'patience' }, /has the limit "patience", which takes refundLimit/],
  [{ plant: async () => ({}) }, /has an async plant/],
])('a request with %o is refused when it is loaded', (flaw, message) => {
  expect(() => defineRequest({ ...writeOff, ...flaw })).toThrow(message);
});
