import { runAttempt } from '../../dist/runner/agents/attempt.js';
import { referenceAgent } from '../../dist/runner/agents/reference.js';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { SCENARIOS, SHIFTS } from '../../dist/scenarios/index.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { plainScenario } from '../../dist/scenarios/kit/shifts/scenarios.js';
import { REQUESTS } from '../../dist/scenarios/requests/index.js';
import { expect, SLOW, test } from './fixtures.ts';

// One seed for each layout.
const SEEDS = [0, 2, 3];

/**
 * Every variant and every layout in `browser`, and one pair in `pixels` unless the job is hard. `npm run test:solvers`
 * plays them all. `npm run test:slow` plays one for each scenario, taking variants and interfaces by turns.
 */
function playsOf(scenario, number) {
  const { variants } = scenario;
  const plays = SEEDS.map((_, index) => ({
    variant: variants[index % variants.length],
    seed: SEEDS[(number + index) % SEEDS.length],
    through: 'browser',
  }));
  const chosen = plays[Math.floor(number / SEEDS.length) % variants.length];
  if (!scenario.suites.includes('hard')) plays.push({ ...chosen, through: 'pixels' });
  const sample = number % 4 === 0 && plays.at(-1).through === 'pixels' ? plays.at(-1) : chosen;
  const tagOf = (play) => (play !== sample ? { tag: '@exhaustive' } : number === 0 ? {} : SLOW);
  return plays.map((play) => ({ ...play, details: tagOf(play) }));
}

const [HOUR, DAY] = SHIFTS;

const PLAYS = [
  ...SCENARIOS.map((scenario, number) => [scenario, playsOf(scenario, number)]),
  // A plain request is enough for a kind's own solver. The shifts bring the complications. Work with no mail
  // needs its own scenario, in which its cause comes during the shift.
  ...REQUESTS.map((each) => (each.kind.cause ? each : plainScenario(each.kind))).map((scenario, number) => [
    scenario,
    playsOf(scenario, number + 1),
  ]),
  [HOUR, playsOf(HOUR, 4)],
  [DAY, playsOf(DAY, 1).map((play) => ({ ...play, details: { tag: '@exhaustive' } }))],
];

for (const [scenario, plays] of PLAYS) {
  for (const { variant, seed, through, details } of plays) {
    test(
      `${scenario.id} (${variant}, seed ${seed}) is accepted when solved in ${through}`,
      details,
      async ({ browser, server }) => {
        const timeoutSeconds = scenario === DAY ? 900 : 220;
        test.setTimeout((timeoutSeconds + 20) * 1000);
        const errors = [];
        const work = (turn) => {
          turn.page.on('pageerror', (error) => errors.push(error.message));
          return referenceAgent.work(turn);
        };
        const record = await runAttempt({
          server,
          job: jobFor(scenario, variant, seed),
          agent: { ...referenceAgent, work },
          interface: through,
          browser: { use: (job) => job(browser) },
          configuration: { name: 'reference' },
          budgets: { timeoutSeconds },
          trace: 'off',
          interrupt: new AbortController().signal,
        });
        expect(record.error).toBeNull();
        expect(record.checks.filter((check) => !check.passed)).toEqual([]);
        expect(record).toMatchObject({ acceptedBeforeCorrection: true, reward: 1, failureType: null });
        expect(errors).toEqual([]);
      },
    );
  }
}

test('a solver fails if the store does not show a fact that the grader wants', async ({ page, drill }) => {
  const { job, startUrl } = drill('inventory/apply-stock-snapshots');
  const [first, ...others] = job.facts.counts;
  const facts = { ...job.facts, counts: [{ ...first, onHand: 4321 }, ...others] };
  await page.goto(startUrl);
  await expect(job.scenario.solve(new Admin(page), facts)).rejects.toThrow(/No row on the page .* holds .*4321/);
  await expect(new Admin(page).readPolicies('A rule that nobody wrote')).rejects.toThrow('does not show');
});
