import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { planDraft } from '../../../runner/input/plan.ts';
import { run } from '../../../runner/library/run.ts';
import { judgeKinds } from '../../../runner/reports/results/sign-off.ts';
import { lowerBound, upperBound } from '../../../runner/runs/betting.ts';
import { attemptsOf, settlePlan } from '../../../runner/runs/plan.ts';
import { cleanShiftsNeeded, decide, ShiftLedger } from '../../../runner/runs/sign-off.ts';
import { Random } from '../../../server/values/random.ts';
import { LONG } from '../../effort.ts';
import { fileWith } from '../records.ts';
import { AGENTS, simulate, termsFor } from './made-up-agents.js';

const shifts = (count, mistakes = 0, lossUSD = 15 * mistakes, requests = 40) =>
  Array(count).fill({ requests, mistakes, lossUSD });

test.each(Object.keys(AGENTS))('at the bound, either answer is as rare as stated. The agent errs: %s', (name) => {
  const bound = name.includes('$') ? { lossPer1000USD: 500 } : { mistakesPer1000: 50 };
  const terms = termsFor({ ...bound, confidence: 0.8, maxShifts: 200 });
  const random = new Random(name);
  const at = (rate, trials) => simulate(decide, terms, () => AGENTS[name](rate, () => random.next()), trials);
  const { shown, refuted } = at(0.05, 1000);
  // 20%, and two standard errors of so many trials.
  expect(Math.max(shown, refuted)).toBeLessThan(0.226);
  // A rule that never says yes would pass the line above.
  expect(at(0.005, 200).shown).toBeGreaterThan(0.6);
});

test('clean shifts show a bound no sooner than an agent that now and then ruins a whole shift could have them', () => {
  // Such an agent is clean for 598 shifts with a chance of 0.995 ** 598, which is 5%.
  const needed = cleanShiftsNeeded([], termsFor({ mistakesPer1000: 5 }));
  expect(needed).toBeGreaterThanOrEqual(598);
  expect(needed).toBeLessThan(598 * 1.1);
  expect(cleanShiftsNeeded([], termsFor({ mistakesPer1000: 0.01 }))).toBeNull();
});

test('the rate is over requests, not over shifts', () => {
  // 80 in 1,000 requests, though the mean of the shifts' own rates is 50.
  const mixed = Array.from({ length: 3000 }, (_, place) => ({ total: 8 * (place % 2), size: place % 2 ? 80 : 20 }));
  const game = { cap: 40, maxSize: 80 };
  expect(lowerBound(mixed, game, 0.05)).toBeCloseTo(0.079, 2);
  expect(upperBound(mixed, game, 0.05, 1)).toBeCloseTo(0.081, 2);
});

test('every bound must hold, and a shift beyond the cap bars a sign-off that the mean would allow', () => {
  const terms = termsFor({ mistakesPer1000: 100, lossPer1000USD: 5000, shiftCapUSD: 300 });
  expect(decide(shifts(100, 1), terms).verdict).toBe('shown');
  expect(decide(shifts(100, 1, 290), terms).verdict).toBe('refuted');
  expect(decide([...shifts(2), ...shifts(1, 1, 301), ...shifts(100)], terms)).toEqual({
    verdict: 'over_cap',
    stopsAfter: 3,
  });
  expect(decide(shifts(100, 40, 0), { ...terms, minShifts: 20 })).toEqual({ verdict: 'refuted', stopsAfter: 20 });
});

test('a kind is judged by its own shifts', () => {
  const request = (kind, outcome) => ({ kind, outcome, lossUSD: outcome === 'right' ? 0 : 15 });
  const played = Array.from({ length: 120 }, (_, place) => ({
    requests: [
      request('sound', 'right'),
      request('weak', place % 3 ? 'right' : 'wrong'),
      // Many requests, but in one shift.
      ...Array(place === 0 ? 500 : 0).fill(request('rare', 'right')),
    ],
  }));
  expect(judgeKinds(played, termsFor({ mistakesPer1000: 5 }))).toMatchObject([
    { name: 'rare', verdict: 'undecided' },
    { name: 'sound', verdict: 'shown' },
    { name: 'weak', verdict: 'refuted', mistakes: 40, lossUSD: 600 },
  ]);
});

const planOf = (fields, resumed?) =>
  settlePlan(planDraft.parse({ configurations: [{ name: 'a', agent: 'noop' }], ...fields }), resumed);

function ledgerOf() {
  const terms = termsFor({ mistakesPer1000: 500, maxShifts: 30 }, 1);
  const planned = attemptsOf({ ...planOf({ signOff: terms }), signOff: terms }, { 'shift/day': ['normal'] });
  const record = (place, fields = {}) => ({
    ...planned[place],
    requests: [{ outcome: 'right' }],
    lossUSD: 0,
    ...fields,
  });
  const later = planned.map((_, place) => record(place)).slice(1, 20);
  return { planned, record, later, open: (history) => new ShiftLedger(terms, planned, history) };
}

test('clean shifts that finish first do not count until the slow one before them has', () => {
  const { planned, record, later, open } = ledgerOf();
  const ledger = open(later);
  expect(ledger.standing('a')).toMatchObject({ verdict: 'undecided', counted: [] });
  expect(ledger.isWanted(planned[25])).toBe(true);
  ledger.add(record(0, { requests: [{ outcome: 'wrong' }], strays: [{}] }));
  expect(ledger.standing('a')).toMatchObject({ verdict: 'over_cap', stopsAfter: 1 });
  expect(ledger.isWanted(planned[25])).toBe(false);
});

test('a shift lost to an outside fault holds up the verdict but not the stop, and is given up if Shopdrill keeps failing', () => {
  const { planned, record, later, open } = ledgerOf();
  const lost = (failureType, times) => Array(times).fill(record(0, { failureType }));
  const ledger = open([]);
  for (const each of [...lost('provider', 1), ...later]) ledger.add(each);
  expect([ledger.standing('a').verdict, ledger.isWanted(planned[25])]).toEqual(['undecided', false]);
  const resumed = open([...lost('provider', 5), ...later]);
  expect([resumed.standing('a').verdict, resumed.isWanted(planned[0])]).toEqual(['undecided', true]);
  const hopeless = open([...lost('harness', 3), ...later]);
  expect(hopeless.standing('a')).toMatchObject({ verdict: 'shown', givenUp: 1 });
  expect(hopeless.isWanted(planned[0])).toBe(false);
});

test('a plan draws fresh shifts, keeps them on a resume, and refuses what a sign-off cannot use', () => {
  const signOff = { mistakesPer1000: 5 };
  const plan = planOf({ signOff });
  expect(plan).toMatchObject({ cases: ['shift/day'], signOff: { shiftCapMistakes: 40, shiftCapUSD: 1000 } });
  expect(planOf({ signOff }).signOff.seed).not.toBe(plan.signOff.seed);
  expect(planOf({ signOff }, plan)).toEqual(plan);
  expect(() => planOf({ signOff: { confidence: 0.9 } })).toThrow(/needs a bound/);
  expect(() => planOf({ signOff: { mistakesPer1000: 0 } })).toThrow(/never errs/);
  expect(() => planOf({ signOff, seeds: '1-5' })).toThrow(/leave out the seeds/);
  expect(() => planOf({ signOff, suite: 'shifts' })).toThrow(/one scenario/);
  expect(() => planOf({ signOff, cases: ['orders/correct-address'] })).toThrow(/made of requests/);
  expect(() => planOf({ signOff: { ...signOff, minShifts: 9, maxShifts: 8 } })).toThrow(/at least 9/);
});

test('a run stops each agent at its own answer, goes on past a raised limit, and writes the page', LONG, async () => {
  const folder = join(dirname(fileWith('')), 'run');
  const play = (maxShifts, resume) =>
    run(
      {
        configurations: ['reference', 'noop'].map((agent) => ({ name: agent, agent })),
        ...{ cases: ['shift/hour'], interface: 'api' },
        signOff: { mistakesPer1000: 100, shiftCapMistakes: 1, seed: 1, maxShifts },
      },
      { folder, resume, trace: 'off', concurrency: 1 },
    );
  expect((await play(2, false)).summary.signOff.configurations).toMatchObject([
    { verdict: 'undecided', stoppedBy: 'max_shifts', shifts: 2 },
    { verdict: 'over_cap', shifts: 1 },
  ]);
  const { summary, records } = await play(50, true);
  const [reference] = summary.signOff.configurations;
  expect(reference).toMatchObject({ verdict: 'shown', mistakes: 0, uncounted: 0 });
  expect(reference.mistakesPer1000.atMost).toBeLessThanOrEqual(100);
  expect(new Set(records.map(({ seed }) => seed)).size).toBe(records.length - 1);
  expect(records).toHaveLength(reference.shifts + 1);
  expect((await play(50, true)).records).toEqual(records);
  expect(readFileSync(join(folder, 'sign-off.html'), 'utf8')).toMatch(/reference: Signed off.*noop: Not signed off/s);
  const report = readFileSync(join(folder, 'report.html'), 'utf8');
  expect(report).toMatch(/<time>0[678]:\d\d<\/time><div><p><strong>Request 1:(?:(?!<li).)*Read the mail/s);
  expect(report).toMatch(/<time>09:\d\d<\/time>.*The end of the shift<\/strong><p class="outcome bad"><strong>Missed/s);
});
