import type { Usage } from '../../server/episodes/report.ts';
import { sum } from '../../server/values/money.ts';
import type { Configuration, Plan } from './plan.ts';
import { keyOf, type RunRecord } from './record.ts';
import type { StoredRun } from './stored-run.ts';

type Prices = Configuration['prices'];

/** The four counts are apart: `inputTokens` does not include the cached ones. */
const PRICE_OF = {
  inputTokens: 'inputPerMillionUSD',
  cachedInputTokens: 'cachedInputPerMillionUSD',
  cacheWriteTokens: 'cacheWritePerMillionUSD',
  outputTokens: 'outputPerMillionUSD',
} as const;

export const TOKEN_FIELDS = Object.keys(PRICE_OF) as (keyof typeof PRICE_OF)[];

/** What the agent says it paid, or else its tokens at the plan's prices. Tokens that have no price make it unknown. */
export function inferenceCost(usage: Usage | null, prices: Prices): number | null {
  if (usage?.inferenceUSD !== undefined) return usage.inferenceUSD;
  if (usage?.inputTokens === undefined || usage.outputTokens === undefined) return null;
  const parts = TOKEN_FIELDS.map((field) =>
    usage[field] ? (usage[field] * (prices?.[PRICE_OF[field]] ?? Number.NaN)) / 1e6 : 0,
  );
  return parts.some(Number.isNaN) ? null : sum(parts);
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

export function costFields(usage: Usage | null, seconds: number, prices: Prices, rates: Plan['rates'] = {}) {
  const minutes = { reviewMinutes: null, correctionMinutes: null };
  return {
    ...minutes,
    inferenceUSD: inferenceCost(usage, prices),
    toolUSD: usage?.toolUSD ?? prices?.toolPerAttemptUSD ?? null,
    hostingAllocatedUSD: rates.hostingPerHourUSD === undefined ? null : (seconds * rates.hostingPerHourUSD) / 3600,
    laborUSD: laborCost(minutes, rates.laborPerHourUSD),
  } satisfies Partial<RunRecord>;
}

type Costs = Pick<RunRecord, 'inferenceUSD' | 'toolUSD' | 'hostingAllocatedUSD'>;

/** What counts against a spend cap: the known costs of running the attempt. */
export const spendOf = (costs: Costs): number =>
  (costs.inferenceUSD ?? 0) + (costs.toolUSD ?? 0) + (costs.hostingAllocatedUSD ?? 0);

/** Says which budget the agent's own report shows it to have passed, if any. */
export function budgetPassed(
  usage: Usage | null,
  { inferenceUSD, toolUSD }: Omit<Costs, 'hostingAllocatedUSD'>,
  { maxTokens, maxUSD }: Partial<Plan['budgets']> = {},
): string | undefined {
  const tokens = sum(TOKEN_FIELDS.map((field) => usage?.[field] ?? 0));
  const spent = (inferenceUSD ?? 0) + (toolUSD ?? 0);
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

/** What counts against the spend cap. */
export const spentOn = (run: StoredRun): number => spentIn(run.history) + run.unrecordedUSD;
