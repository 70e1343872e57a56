import type { OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import type { Account, Agent } from '../agents/agent.ts';
import { type AttemptOptions, runAttempt } from '../agents/attempt.ts';
import { sandboxFor } from '../agents/sandbox/for-plan.ts';
import type { Sandbox } from '../agents/sandbox/sandbox.ts';
import { SharedBrowser } from '../browser/launch.ts';
import { openOutsideSession } from '../browser/outside-session.ts';
import type { TraceLevel } from '../browser/session.ts';
import type { Judge } from '../episodes/conclude.ts';
import { jobFor } from '../episodes/jobs.ts';
import { keyOf, type RunRecord } from '../episodes/record.ts';
import { StoreServer } from '../episodes/store-server.ts';
import type { Configuration, Plan } from '../input/plan.ts';
import { findScenario } from '../input/selection.ts';
import { layoutIn } from '../input/splits.ts';
import type { Redactor } from '../secrets/redactor.ts';
import { UsageError } from '../system/errors.ts';
import { agentFrom } from './agent-spec.ts';
import { type Onlooker, onlookerOf } from './onlooker.ts';
import type { PlannedAttempt } from './plan.ts';

/** What a run's attempts have in common, wherever they are run. */
export interface RunSetup {
  plan: Plan;
  /** The configurations' names as the run stores them, without secrets. */
  names: string[];
  catalog?: OwnCatalog;
  trace: TraceLevel;
  /** By attempt, how often its agent was believed that its provider failed. */
  upheldClaims: Record<string, number>;
  redactor: Redactor;
}

/** Where the run's money is counted. It is told all that an attempt costs, as soon as that is known. */
export type SpendTracker = Pick<Account, 'spend' | 'capReached'>;

export interface AttemptContext extends Pick<AttemptOptions, 'interrupt' | 'folder' | 'host'> {
  spending: SpendTracker;
  onOpen?(onlooker: Onlooker): void;
}

/** A plan's sandbox, agents, judge, store server and browsers in this process. */
export class RunContext {
  browserVersion = '';
  readonly #agents: Agent[] = [];
  readonly #browser: SharedBrowser;
  #sandbox?: Sandbox;
  #judge?: Judge;

  private constructor(
    readonly setup: RunSetup,
    readonly server: StoreServer,
    headed?: boolean,
  ) {
    this.#browser = new SharedBrowser({ headed });
  }

  /** All that would fail every attempt is refused now, unless it `isTried` by another process already. */
  static async open(
    setup: RunSetup,
    place: { folder?: string; headed?: boolean; interrupt: AbortSignal; isTried?: boolean },
  ): Promise<RunContext> {
    const { plan } = setup;
    const context = new RunContext(setup, await StoreServer.start(), place.headed);
    try {
      context.#sandbox = await sandboxFor(plan, place);
      context.#agents.push(
        ...plan.configurations.map(({ agent }) => agentFrom(agent, context.#sandbox, place.isTried)),
      );
      for (const [index, each] of plan.configurations.entries()) await context.#agents[index]?.prepare?.(each, plan);
      // The AI SDK is slow to load.
      context.#judge =
        plan.judge && (await (await import('../agents/model/judge.ts')).judgeFor(plan.judge, place.interrupt));
      if (place.isTried) return context;
      if (place.headed) await context.#browser.get();
      if (plan.browser && !plan.sandbox)
        await (await openOutsideSession('about:blank', 'off', !!place.headed, {}, plan.browser)).leave();
      context.browserVersion = (await context.server.gradingBrowser.get()).version();
      return context;
    } catch (error) {
      await context.close();
      throw error instanceof UsageError ? new UsageError(setup.redactor.text(error.message)) : error;
    }
  }

  async run(
    attempt: PlannedAttempt,
    { spending, interrupt, folder, host, onOpen }: AttemptContext,
  ): Promise<RunRecord> {
    const { plan, names, catalog, trace, redactor } = this.setup;
    const index = names.indexOf(attempt.configuration);
    const configuration = plan.configurations[index] as Configuration;
    return runAttempt({
      server: this.server,
      browser: this.#browser,
      judge: this.#judge,
      agent: this.#agents[index] as Agent,
      job: jobFor(findScenario(attempt.caseId, plan.scenarios, plan.split), attempt.variant, attempt.seed, catalog),
      repeat: attempt.repeat,
      upheldClaims: this.setup.upheldClaims[keyOf(attempt)],
      interface: plan.interface,
      mcpTools: plan.mcpTools,
      layout: layoutIn(plan.split, attempt.seed, plan.layout),
      split: plan.split,
      display: { viewport: plan.viewport, scale: plan.scale },
      browserSettings: plan.browser,
      budgets: plan.budgets,
      rates: plan.rates,
      account: { prices: configuration.prices, capUSD: plan.spendCapUSD, ...spending },
      configuration,
      trace,
      redactor,
      interrupt,
      folder,
      host,
      onOpen: (live) => onOpen?.(onlookerOf(live)),
    });
  }

  async close(): Promise<void> {
    try {
      await this.#browser.close();
      await this.server.close();
    } finally {
      this.#sandbox?.close();
    }
  }
}
