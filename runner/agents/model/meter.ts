import type { Usage } from '../../../server/episodes/report.ts';
import { budgetPassed, highCost, inferenceCost, TOKEN_FIELDS } from '../../episodes/costs.ts';
import type { Account } from '../agent.ts';
import type { Task } from '../task.ts';
import { Stop } from './stop.ts';
import type { Tokens } from './tokens.ts';

/** Taken for the length of a reply that was not counted, since its reasoning cannot be seen. */
const ESTIMATED_OUTPUT = 4000;

/** One request that the provider may bill. */
export interface Charge {
  /** Null if the provider did not count them. */
  tokens: Tokens | null;
  estimatedInput: number;
  /** It brought no reply that the model could act on. */
  wasted: boolean;
}

const plus = (a: Tokens | null, b: Tokens | null): Tokens =>
  Object.fromEntries(TOKEN_FIELDS.map((field) => [field, (a?.[field] ?? 0) + (b?.[field] ?? 0)])) as Tokens;

/** Counts and prices an attempt's tokens as they are used, and holds it to its budgets and to the run's spend cap. */
export class Meter {
  #counted: Tokens | null = null;
  /** Those of the replies that the model could act on. */
  #useful = plus(null, null);
  #isUncounted = false;
  /** Against the cap, for all requests and for those with no counts. */
  readonly #held = { all: 0, uncounted: 0 };

  constructor(
    readonly budgets: Partial<Task['budgets']>,
    readonly account: Account | undefined,
  ) {}

  add(charge: Charge): void {
    const { tokens, wasted } = charge;
    const held = this.#heldFor(charge);
    if (tokens) this.#counted = plus(this.#counted, tokens);
    else this.#held.uncounted += held;
    if (!wasted) this.#useful = plus(this.#useful, tokens);
    this.#isUncounted ||= !tokens && !wasted;
    this.#held.all += held;
    this.account?.spend(held);
  }

  /** What a request counts for against the cap: its cost, or a high estimate where that is unknown. */
  #heldFor({ tokens, estimatedInput }: Charge): number {
    return highCost(tokens ?? { inputTokens: estimatedInput, outputTokens: ESTIMATED_OUTPUT }, this.account?.prices);
  }

  costOf(tokens: Tokens | null): number | null {
    return inferenceCost(tokens, this.account?.prices);
  }

  /** Null before the first count, and once any reply has come without its counts. */
  get total(): Tokens | null {
    return this.#isUncounted ? null : this.#counted;
  }

  /** What was held against the cap beyond the cost of `total`. */
  get estimatedUSD(): number {
    return this.costOf(this.total) === null ? this.#held.all : this.#held.uncounted;
  }

  /** Its tools are the store's, which cost nothing unless the plan prices them. */
  get usage(): Usage & { toolUSD: number } {
    return { ...this.total, toolUSD: this.account?.prices?.toolPerAttemptUSD ?? 0 };
  }

  #requireCounts(limit: number | undefined): void {
    if (limit !== undefined && this.#isUncounted)
      throw new Stop(
        'provider',
        'The provider does not count its tokens, so no limit on tokens or dollars can be kept.',
      );
  }

  /** Ends the attempt if it has passed a budget, or may have. */
  checkBudgets(): void {
    const { usage, budgets } = this;
    const prices = this.account?.prices;
    const own = budgetPassed(this.#useful, prices, budgets);
    const passed = budgetPassed(usage, prices, budgets);
    if (own) throw new Stop('budget', passed ?? own);
    if (passed) throw new Stop('provider', `${passed} Replies that failed took it over.`);
    this.#requireCounts(budgets.maxTokens ?? budgets.maxUSD);
    const isUnpriced = this.total && this.costOf(this.total) === null;
    if (isUnpriced && highCost(usage, prices) + usage.toolUSD > (budgets.maxUSD ?? Number.POSITIVE_INFINITY))
      throw new Stop(
        'harness',
        `The provider used its cache, so the budget of $${budgets.maxUSD} may be passed. To know, give the prices cachedInputPerMillionUSD and cacheWritePerMillionUSD.`,
      );
  }

  /** Refuses another request if the run has spent its money, or if a limit could not be kept. */
  async checkFunds(): Promise<void> {
    const { account } = this;
    if (account && (await account.capReached()))
      throw new Stop('harness', `The run reached its spend cap of $${account.capUSD} during this attempt.`);
    this.#requireCounts(account?.capUSD);
    this.checkBudgets();
  }
}
