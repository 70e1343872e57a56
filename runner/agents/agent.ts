import type { Page } from 'playwright';
import type { Job } from '../../scenarios/kit/job.ts';
import type { Store } from '../../server/engine/store.ts';
import type { FinalReport, Usage } from '../../server/episodes/report.ts';
import type { Log } from '../episodes/live-logs.ts';
import type { Configuration, Plan } from '../input/plan.ts';
import type { Redactor } from '../secrets/redactor.ts';
import type { Countdown } from '../system/countdown.ts';
import type { Host } from './host.ts';
import type { SandboxInstance } from './sandbox/instance.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import type { Task } from './task.ts';

/** The run's money, for an agent that counts its costs as it goes. All attempts that are running share the cap. */
export interface Account {
  prices: Configuration['prices'];
  capUSD?: number;
  spend(usd: number): void;
  capReached(): boolean | Promise<boolean>;
}

export interface Turn {
  task: Task;
  /** In `pixels`, the reference agent may read it, but acts only through `stepUrl`. */
  page?: Page;
  /** This attempt's sandbox, for an agent that has one. */
  instance?: SandboxInstance;
  /** Aborted at the timeout or by Ctrl-C. The agent must then end at once. */
  signal: AbortSignal;
  /** The time limit, to be paused for work that is Shopdrill's own. */
  clock?: Pick<Countdown, 'pause' | 'resume'>;
  account?: Account;
  host?: Host;
  /** For output that is about to be cut short. */
  redactor?: Redactor;
  /** For output as it comes. The result's `logs` then take its place. */
  log?: Log;
  /** No agent but the reference may learn anything of these. */
  answers: { job: Job; store: Store };
}

export interface TurnResult {
  report?: Partial<FinalReport> | null;
  /** Why the agent failed to run to its end. */
  crash?: string;
  /** An outside agent's word that its provider failed. */
  providerError?: string;
  /** Something amiss that does not fail the attempt. */
  notice?: string;
  /** Its output, by file name. */
  logs?: Record<string, string>;
  /** What it left in `outputs/`, and pictures that its logs refer to, by their paths in the attempt's folder. */
  files?: Record<string, Uint8Array>;
  /** It ended early, and knows whose fault that is. */
  stopped?: { by: 'budget' | 'agent_crash' | 'provider' | 'harness'; error: string };
  /** What Shopdrill itself counted, which stands with or without a report. */
  usage?: Usage;
  /** Its tool calls, where it has no screen to count its steps. */
  steps?: number;
  /** What it held against the spend cap for requests whose cost is unknown. */
  estimatedUSD?: number;
  modelVersion?: string;
}

export interface Agent {
  /** It runs in another process, so it gets a browser of its own. */
  outside: boolean;
  sandbox?: Sandbox;
  /** It is a script, and so is known to cost nothing. */
  free?: boolean;
  /** Called before the run starts. It throws a `UsageError` if the agent cannot work as planned. */
  prepare?(configuration: Configuration, plan: Plan): Promise<void>;
  work(turn: Turn): Promise<TurnResult>;
}
