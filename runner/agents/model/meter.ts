import type { LanguageModelUsage } from 'ai';
import type { Usage } from '../../../server/episodes/report.ts';
import { sum } from '../../../server/values/money.ts';
import { budgetPassed, inferenceCost, TOKEN_FIELDS } from '../../runs/costs.ts';
import type { Account } from '../agent.ts';
import type { Task } from '../task.ts';
import { Stop } from './stop.ts';

export type Tokens = Record<(typeof TOKEN_FIELDS)[number], number>;

/** Null where the provider did not say. No prompt has no tokens, so a 0 says nothing either. */
function tokensOf({ inputTokens, inputTokenDetails, outputTokens }: LanguageModelUsage): Tokens | null {
  if (!inputTokens || outputTokens === undefined) return null;
  const { cacheReadTokens: cachedInputTokens = 0, cacheWriteTokens = 0 } = inputTokenDetails;
  const fresh = Math.max(0, inputTokens - cachedInputTokens - cacheWriteTokens);
  return { inputTokens: fresh, cachedInputTokens, cacheWriteTokens, outputTokens };
}

/** Counts and prices an attempt's tokens as they are used, and holds it to its budgets and to the run's spend cap. */
export class Meter {
  readonly #replies: (Tokens | null)[] = [];

  constructor(
    readonly budgets: Task['budgets'],
    readonly account: Account | undefined,
  ) {}

  count(usage: LanguageModelUsage): Tokens | null {
    const tokens = tokensOf(usage);
    this.#replies.push(tokens);
    this.account?.spend(this.costOf(tokens) ?? 0);
    return tokens;
  }

  costOf(tokens: Tokens | null): number | null {
    return inferenceCost(tokens, this.account?.prices);
  }

  /** Null before the first reply, and once any reply has come without its counts. */
  get total(): Tokens | null {
    if (this.#replies.length === 0 || this.#replies.includes(null)) return null;
    return Object.fromEntries(
      TOKEN_FIELDS.map((field) => [field, sum(this.#replies.map((each) => each?.[field] ?? 0))]),
    ) as Tokens;
  }

  /** Its tools are the store's, which cost nothing unless the plan prices them. */
  get usage(): Usage & { toolUSD: number } {
    return { ...this.total, toolUSD: this.account?.prices?.toolPerAttemptUSD ?? 0 };
  }

  checkBudgets(): void {
    const { usage } = this;
    const passed = budgetPassed(usage, { inferenceUSD: this.costOf(this.total), toolUSD: usage.toolUSD }, this.budgets);
    if (passed) throw new Stop('budget', passed);
  }

  /** Refuses another request if the run has spent its money, or if a limit could not be kept. */
  async checkFunds(): Promise<void> {
    const { total, account, budgets } = this;
    if (account && (await account.capReached()))
      throw new Stop('harness', `The run reached its spend cap of $${account.capUSD} during this attempt.`);
    if (this.#replies.length === 0) return;
    const inDollars = account?.capUSD !== undefined || budgets.maxUSD !== undefined;
    if (!total && (inDollars || budgets.maxTokens !== undefined))
      throw new Stop(
        'provider',
        'The provider does not count its tokens, so no limit on tokens or dollars can be kept.',
      );
    if (inDollars && this.costOf(total) === null)
      throw new Stop(
        'harness',
        'The provider used its cache, so a limit in dollars needs the prices cachedInputPerMillionUSD and cacheWritePerMillionUSD.',
      );
  }
}
