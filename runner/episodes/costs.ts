import type { Usage } from '../../server/episodes/report.ts';
import { sum } from '../../server/values/money.ts';
import type { Configuration, Plan } from '../input/plan.ts';
import { keyOf, type RunRecord } from './record.ts';

type Prices = Configuration['prices'];

/** The four counts are apart: `inputTokens` does not include the cached ones. */
const PRICE_OF = {
  inputTokens: 'inputPerMillionUSD',
  cachedInputTokens: 'cachedInputPerMillionUSD',
  cacheWriteTokens: 'cacheWritePerMillionUSD',
  outputTokens: 'outputPerMillionUSD',
} as const;

export const TOKEN_FIELDS = Object.keys(PRICE_OF) as (keyof typeof PRICE_OF)[];

/** Tokens of a kind that has no price add nothing, so this is the least that they cost. */
const pricedCost = (usage: Usage | null, prices: Prices): number =>
  sum(TOKEN_FIELDS.map((field) => ((usage?.[field] ?? 0) * (prices?.[PRICE_OF[field]] ?? 0)) / 1e6));

/** The cost, with a high guess for a cache price that is missing: a read as fresh input, and a write as twice that. */
export function highCost(usage: Usage | null, prices: Prices): number {
  const input = prices?.inputPerMillionUSD ?? 0;
  const { cachedInputPerMillionUSD = input, cacheWritePerMillionUSD = 2 * input } = prices ?? {};
  return pricedCost(usage, { ...prices, cachedInputPerMillionUSD, cacheWritePerMillionUSD });
}

/** What the agent says it paid, or else its tokens at the plan's prices. Tokens that have no price make it unknown. */
export function inferenceCost(usage: Usage | null, prices: Prices): number | null {
  if (usage?.inferenceUSD !== undefined) return usage.inferenceUSD;
  if (usage?.inputTokens === undefined || usage.outputTokens === undefined) return null;
  const isPriced = TOKEN_FIELDS.every((field) => !usage[field] || prices?.[PRICE_OF[field]] !== undefined);
  return isPriced ? pricedCost(usage, prices) : null;
}

/** Unknown until a review records minutes, unless the plan says that labor is free. */
export function laborCost(
  { reviewMinutes, correctionMinutes }: Pick<RunRecord, 'reviewMinutes' | 'correctionMinutes'>,
  rate: number | undefined,
): number | null {
  if (rate === 0) return 0;
  if (rate === undefined || (reviewMinutes === null && correctionMinutes === null)) return null;
  return (((reviewMinutes ?? 0) + (correctionMinutes ?? 0)) * rate) / 60;
}

const toolCost = (usage: Usage | null, prices: Prices): number | null =>
  usage?.toolUSD ?? prices?.toolPerAttemptUSD ?? null;

/** `estimatedUSD` is given for an agent whose requests Shopdrill has seen. */
export function costFields(
  usage: Usage | null,
  seconds: number,
  prices: Prices,
  rates: Plan['rates'] = {},
  estimatedUSD?: number,
) {
  const inferenceUSD = inferenceCost(usage, prices);
  const minutes = { reviewMinutes: null, correctionMinutes: null };
  return {
    ...minutes,
    inferenceUSD,
    estimatedUSD: (estimatedUSD ?? (inferenceUSD === null ? highCost(usage, prices) : 0)) || null,
    judgeUSD: null,
    toolUSD: toolCost(usage, prices),
    hostingAllocatedUSD: rates.hostingPerHourUSD === undefined ? null : (seconds * rates.hostingPerHourUSD) / 3600,
    laborUSD: laborCost(minutes, rates.laborPerHourUSD),
  } satisfies Partial<RunRecord>;
}

/** What counts against a spend cap: the costs of running and judging the attempt, known or estimated. */
export const spendOf = (record: RunRecord): number =>
  sum(
    [record.inferenceUSD, record.estimatedUSD, record.toolUSD, record.hostingAllocatedUSD, record.judgeUSD].map(
      (usd) => usd ?? 0,
    ),
  );

/** Says which budget the agent's usage shows it to have passed, if any. */
export function budgetPassed(
  usage: Usage | null,
  prices: Prices,
  { maxTokens, maxUSD }: Partial<Plan['budgets']> = {},
): string | undefined {
  const tokens = sum(TOKEN_FIELDS.map((field) => usage?.[field] ?? 0));
  const spent = (usage?.inferenceUSD ?? pricedCost(usage, prices)) + (toolCost(usage, prices) ?? 0);
  if (maxTokens !== undefined && tokens > maxTokens)
    return `The agent used ${tokens} tokens, and its budget was ${maxTokens}.`;
  return maxUSD !== undefined && spent > maxUSD + 1e-9
    ? `The agent spent $${spent.toFixed(4)}, and its budget was $${maxUSD}.`
    : undefined;
}

/** A review's copy of a record is no new try. */
const triesIn = (history: readonly RunRecord[]): RunRecord[] => [
  ...new Map(history.map((record) => [record.privateEvidenceReference, record])).values(),
];

export const spentIn = (history: readonly RunRecord[]): number => sum(triesIn(history).map(spendOf));

export const reachesCap = (spent: number, { spendCapUSD: cap }: Pick<Plan, 'spendCapUSD'>): boolean =>
  cap !== undefined && spent >= cap - 1e-9;

export const COST_FIELDS = ['inferenceUSD', 'toolUSD', 'hostingAllocatedUSD', 'laborUSD'] as const;

/** Each attempt's latest record, with the known costs and minutes of the tries that a resume replaced. */
export function withEarlierTries(history: readonly RunRecord[]): RunRecord[] {
  const attempts = new Map<string, RunRecord>();
  for (const record of triesIn(history)) {
    const earlier = attempts.get(keyOf(record));
    const total = { ...record };
    for (const field of COST_FIELDS) if (total[field] !== null) total[field] += earlier?.[field] ?? 0;
    for (const field of ['reviewMinutes', 'correctionMinutes'] as const)
      if (earlier?.[field]) total[field] = (total[field] ?? 0) + earlier[field];
    attempts.set(keyOf(record), total);
  }
  return [...attempts.values()];
}
