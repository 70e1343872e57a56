import { expect, test } from 'vitest';
import { budgetPassed, costFields } from '../../../../runner/episodes/costs.ts';
import { finish, inOrder } from './fake-provider.ts';
import { account, LOOK, PRICES, useServer, work } from './turn.ts';

useServer();

const counted = (usage, reply = finish()) => ({ ...reply, envelope: { usage } });
const chat = (more) => ({ prompt_tokens: 1000, completion_tokens: 40, ...more });
const reasoning = (tokens) => ({ completion_tokens_details: { reasoning_tokens: tokens } });

test.each([
  ['inside the completion', chat({ ...reasoning(30), total_tokens: 1040 }), 40],
  ['beside the completion', chat({ ...reasoning(4000), total_tokens: 5040 }), 4040],
  ['beside a longer completion', chat({ ...reasoning(30), total_tokens: 1070 }), 70],
  ['beside the completion, with no total', chat(reasoning(4000)), 4040],
  ['in the total alone', chat({ total_tokens: 1500 }), 500],
])('reasoning that is counted %s is paid for once', async (_, usage, outputTokens) => {
  const spending = account({ inputPerMillionUSD: 2, outputPerMillionUSD: 10 });
  const result = await work('openai-compatible', inOrder(counted(usage)), { account: spending });
  expect(result.usage).toMatchObject({ inputTokens: 1000, outputTokens });
  expect(spending.spent).toBeCloseTo(0.002 + outputTokens / 100_000, 9);
});

const CACHE = { cached_tokens: 600, cache_write_tokens: 300 };

test.each([
  ['openai', { input_tokens: 1000, input_tokens_details: CACHE, output_tokens: 40 }],
  ['openai-compatible', chat({ prompt_tokens_details: CACHE, total_tokens: 1040 })],
  ['openai-compatible', chat({ prompt_tokens_details: { cached_tokens: 600 }, cache_creation_input_tokens: 300 })],
])('cache writes at %s are paid for at their own price', async (provider, usage) => {
  const spending = account({ ...PRICES, cacheWritePerMillionUSD: 12.5 });
  const result = await work(provider, inOrder(counted(usage)), { account: spending });
  expect(result.usage).toMatchObject({ inputTokens: 100, cachedInputTokens: 600, cacheWriteTokens: 300 });
  expect([spending.spent, result.estimatedUSD]).toEqual([expect.closeTo(0.00935, 9), 0]);
});

const NO_CACHE_PRICES = { inputPerMillionUSD: 10, outputPerMillionUSD: 100 };

test('cached tokens with no price count against the cap as fresh ones', async () => {
  const { stopped, requests, estimatedUSD } = await work('openai-compatible', inOrder(LOOK), {
    account: account(NO_CACHE_PRICES, 0.04),
  });
  expect([stopped.by, requests.length, estimatedUSD]).toEqual(['harness', 3, expect.closeTo(0.045, 9)]);
});

test.each([
  [0.005, 'budget'],
  [0.01, 'harness'],
  [0.02, undefined],
])('a last reply that cost from $0.009 to $0.015 ends under a budget of $%d as %s', async (maxUSD, by) => {
  const turn = { account: account(NO_CACHE_PRICES), budgets: { maxUSD } };
  expect((await work('openai-compatible', inOrder(finish()), turn)).stopped?.by).toBe(by);
});

test.each([
  ['no counts', undefined],
  ['counts of 0', { prompt_tokens: 0, completion_tokens: 0 }],
  ['no count of its output', { prompt_tokens: 1000 }],
])('a reply with %s is not free, and is the last under a spend cap', async (_, usage) => {
  const spending = account(PRICES, 5);
  const result = await work('openai-compatible', inOrder(counted(usage, LOOK)), { account: spending });
  expect([result.stopped.error, result.requests.length]).toEqual([expect.stringContaining('does not count'), 1]);
  expect(spending.spent).toBeGreaterThan(0.4);
  expect(result.estimatedUSD).toBe(spending.spent);
});

test('a request that was given up counts against the cap, as it may be billed', async () => {
  const spending = account(PRICES, 0.5);
  const settings = { requestTimeoutSeconds: 0.05 };
  const { stopped } = await work('openai', () => new Promise(() => {}), { account: spending, settings });
  expect(stopped.error).toContain('reached its spend cap');
});

test("replies that the provider broke off are paid for, and a budget that they pass is not the model's fault", async () => {
  const broken = { envelope: { choices: [{ message: { content: '' }, finish_reason: 'error' }] } };
  const { stopped, usage } = await work('openai-compatible', inOrder(broken), { budgets: { maxTokens: 2000 } });
  expect([stopped.by, usage.outputTokens]).toEqual(['provider', 100]);
});

test("an outside agent's tokens count as far as they have prices", () => {
  const usage = { inputTokens: 100_000, cacheWriteTokens: 100_000, outputTokens: 10_000 };
  expect(costFields(usage, 0, PRICES)).toMatchObject({ inferenceUSD: null, estimatedUSD: 4 });
  expect(budgetPassed(usage, PRICES, { maxUSD: 1 })).toBe('The agent spent $2.0000, and its budget was $1.');
});
