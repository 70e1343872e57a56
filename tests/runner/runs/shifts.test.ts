import { afterAll, beforeAll, expect, test } from 'vitest';
import { runAttempt } from '../../../runner/agents/attempt.ts';
import { referenceAgent } from '../../../runner/agents/reference.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { StoreServer } from '../../../runner/episodes/store-server.ts';
import { planDraft } from '../../../runner/input/plan.ts';
import { findScenario } from '../../../runner/input/selection.ts';
import { settlePlan } from '../../../runner/runs/plan.ts';
import { EpisodeService } from '../../../runner/serve/episode-service.ts';
import { LONG } from '../../effort.ts';

let server: StoreServer;
beforeAll(async () => {
  server = await StoreServer.start();
});
afterAll(() => server.close());

const planOf = (cases, { agent = 'noop', budgets } = {}) =>
  settlePlan(planDraft.parse({ cases, budgets, configurations: [{ name: 'a', agent }] }));

const attempt = (id, agent, through, budgets = {}) =>
  runAttempt({
    ...{ server, agent, budgets, interface: through, trace: 'off', configuration: { name: 'a' } },
    job: jobFor(findScenario(id), 'retry_or_duplicate', 1),
    interrupt: new AbortController().signal,
  });

test.each(['api', 'mcp'])('the reference is clean on an hour through the %s', LONG, async (through) => {
  const record = await attempt('shift/hour', referenceAgent, through);
  expect(record).toMatchObject({ error: null, acceptedBeforeCorrection: true, lossUSD: 0 });
});

test('a careless agent is refused with any single job in the plan', () => {
  expect(planOf(['shift/hour', 'request/change-price'], { agent: 'hasty' }).cases).toHaveLength(2);
  expect(() => planOf(['shift/hour', 'orders/correct-address'], { agent: 'hasty' })).toThrow(
    'hasty plays only requests and shifts, not orders/correct-address',
  );
});

test.each([
  ['orders/correct-address', undefined, 600],
  ['request/change-price', undefined, 600],
  ['shift/hour', undefined, 2400],
  ['shift/hour', 600, 600],
])('in a run with a week, %s with the timeout %s gets %i s', async (id, timeoutSeconds, expected) => {
  let told = null;
  const work = async ({ task }) => {
    told = task.budgets.timeoutSeconds;
    return {};
  };
  await attempt(id, { work }, 'api', planOf([id, 'shift/week'], { budgets: { timeoutSeconds } }).budgets);
  expect(told).toBe(expected);
});

test('a served week has steps for its length, unless it is given a budget', LONG, async () => {
  const service = new EpisodeService(server);
  const budgetOf = async (maxSteps) =>
    (await service.open({ scenario: 'shift/week', maxSteps })).live.stepper.options.maxSteps;
  expect([await budgetOf(undefined), await budgetOf(50_000)]).toEqual([30_000, 50_000]);
  await service.close();
});
