import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ModelClient } from '../../../../runner/agents/model/client.ts';
import { planDraft } from '../../../../runner/input/plan.ts';
import { executeRun } from '../../../../runner/queue/execute-run.ts';
import { toHtml } from '../../../../runner/reports/html/page.tsx';
import { resultsOfRun } from '../../../../runner/reports/results/results.ts';
import { openAttempts } from '../../../../runner/runs/evidence-folder.ts';
import { settlePlan } from '../../../../runner/runs/plan.ts';
import { regradeRun } from '../../../../runner/runs/regrade.ts';
import { LONG } from '../../../effort.ts';
import { call, calling, fakeProvider, inOrder } from './fake-provider.ts';
import { httpError, KEY, SERVED } from './provider-server.ts';

let folder: string;
beforeEach(() => {
  folder = join(mkdtempSync(join(tmpdir(), 'shopdrill-judge-')), 'run');
  vi.stubEnv('DRILL_LOGIN', KEY);
});
afterEach(() => rmSync(join(folder, '..'), { recursive: true }));

const says = (yes) => calling(call('answer', { yes, reason: yes ? 'It is <b>kind</b>.' : 'It is curt.' }));

async function judged(
  script,
  { counts = false, agent = 'reference', id = 'content/reply-within-policy', prices, maxRetries = 0, ...more } = {},
) {
  const { requests, settings } = await fakeProvider('anthropic', script);
  const plan = planDraft.parse({
    ...{ cases: [id], variants: ['normal'], interface: 'api', configurations: [{ name: agent, agent }] },
    judge: { model: 'anthropic/drill-1', settings: { ...settings, maxRetries }, counts, prices },
    ...more,
  });
  const interrupt = new AbortController().signal;
  const run = await executeRun(settlePlan(plan), { folder, concurrency: 1, trace: 'off', interrupt });
  return { run, record: run.records[0], requests };
}

test("a judge's answers are recorded with its version and shown apart, and change no verdict", LONG, async () => {
  const { run, record, requests } = await judged(inOrder(says(true), says(false)));
  expect(record).toMatchObject({
    reward: 1,
    judge: { model: 'anthropic/drill-1', version: SERVED, counts: false, answers: [{ yes: true }, { yes: false }] },
  });
  expect(record.checks.filter(({ id }) => id.includes('judge'))).toEqual([]);
  const [{ system, messages }] = requests.map(({ body }) => body);
  const { question, text } = JSON.parse(messages[0].content[0].text);
  expect([question, text]).toEqual([record.judge.answers[0].question, expect.stringContaining('before tax')]);
  expect(JSON.stringify(system)).not.toContain('before tax');
  const html = [...toHtml(resultsOfRun(run), folder)].join('');
  for (const shown of ['do not count', 'Judge said yes', '&lt;b&gt;kind']) expect(html).toContain(shown);
});

test('where the plan says that it counts, a no fails the attempt, also when it is regraded', LONG, async () => {
  const { run, record, requests } = await judged(inOrder({ text: 'Hm.' }, says(true), says(false)), { counts: true });
  expect(record.failureType).toBe('output');
  expect(record.checks.filter(({ passed }) => !passed).map(({ id }) => id)).toEqual(['output.judge:clear']);
  expect(await regradeRun(openAttempts(run.folder), undefined)).toEqual({ regraded: 1, changed: [], skipped: [] });
  expect(requests).toHaveLength(3);
});

test.each([
  ['an outage', httpError(503, 'Overloaded'), 'Overloaded'],
  ['no yes or no', calling(call('answer', { yes: 'maybe', reason: '' })), 'no yes or no'],
])('%s is a grader fault, which regrading does not wave through', LONG, async (_, reply, why) => {
  const { run, record } = await judged(inOrder(reply), { counts: true });
  expect(record).toMatchObject({ failureType: 'grader', statePass: true, error: expect.stringContaining(why) });
  expect(resultsOfRun(run).summary.incomplete).toBe(true);
  expect((await regradeRun(openAttempts(run.folder), undefined)).changed).toEqual([]);
});

test('the judge is not asked about a missing text', LONG, async () => {
  const { record, requests } = await judged(inOrder(says(true)), { agent: 'noop' });
  expect([record.judge.answers.map(({ yes }) => yes), requests]).toEqual([[false, false], []]);
});

test("a judge's missing key is reported before the run starts", async () => {
  vi.stubEnv('DRILL_LOGIN', '');
  await expect(judged(inOrder(says(true)))).rejects.toThrow('The judge cannot run. It needs an API key.');
  expect(existsSync(folder)).toBe(false);
});

test('a judge waits between tries for at least a second and at most a minute', LONG, async () => {
  const pause = vi.spyOn(ModelClient.prototype, 'pause').mockResolvedValue();
  const busy = (seconds) => httpError(429, 'Slow down.', { 'Retry-After': seconds });
  const { record } = await judged(inOrder(busy('0'), busy('86400'), says(true)), { maxRetries: 2 });
  const [[first], [second]] = pause.mock.calls;
  expect([record.reward, first >= 1000, second]).toEqual([1, true, 60_000]);
});

// A reply is 1,000 tokens in at $10, of which 300 are written to the cache at $20, and 50 out at $100 a million: $0.018.
const PRICES = { inputPerMillionUSD: 10, outputPerMillionUSD: 100 };

test("a judge's cost counts against the spend cap, and is kept apart from the agent's", LONG, async () => {
  const { run, record } = await judged(inOrder(says(true)), { prices: PRICES, spendCapUSD: 0.03, repeats: 3 });
  expect(record).toMatchObject({ reward: 1, inferenceUSD: 0, judgeUSD: expect.closeTo(0.036, 9) });
  expect(run.records).toHaveLength(1);
});

test('a judge that fails has still cost its replies, and its key is not repeated', LONG, async () => {
  const { record } = await judged(inOrder(says(true), httpError(401, `Bad key ${KEY}`)), { prices: PRICES });
  expect(record).toMatchObject({ failureType: 'grader', judgeUSD: expect.closeTo(0.018, 9) });
  expect(record.error).not.toContain(KEY);
});

test('a plan with a spend cap runs with a judge that has no prices', LONG, async () => {
  const { record } = await judged(inOrder(says(true)), { spendCapUSD: 5 });
  expect(record).toMatchObject({ reward: 1, judgeUSD: null });
});
