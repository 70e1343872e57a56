// What a shard and the process that started it can ask of each other. A number is the id of an attempt.
import type { ProcessTree } from '../agents/host.ts';
import type { EvidenceFolder } from '../episodes/evidence.ts';
import type { RunRecord } from '../episodes/record.ts';
import type { Secret } from '../secrets/redactor.ts';
import type { Activity } from './onlooker.ts';
import type { PlannedAttempt } from './plan.ts';
import type { RunSetup } from './run-context.ts';

export interface ShardSetup {
  setup: Omit<RunSetup, 'redactor'>;
  /** Those that neither the plan nor the environment shows. */
  secrets?: Secret[];
  folder?: string;
  headed?: boolean;
  /** A shard starts later than its run, and must not load other code than that did. */
  version: string;
  sourceHashes: ReadonlyMap<string, string>;
}

export interface ShardCalls {
  open(setup: ShardSetup): Promise<void>;
  run(id: number, attempt: PlannedAttempt, folder?: EvidenceFolder): Promise<RunRecord>;
  /** Without an id it ends the judge's requests. */
  interrupt(id?: number): void;
  setCrowded(isCrowded: boolean): void;
  takeTurn(id: number): Promise<void>;
  activity(id: number): Promise<Activity | undefined>;
  screen(id: number): Promise<Uint8Array | undefined>;
}

export interface ParentCalls {
  loaded(): void;
  opened(id: number): void;
  ready(id: number): void;
  processes(id: number, tree?: ProcessTree): void;
  spend(id: number, usd: number): void;
  capReached(id: number): Promise<boolean>;
  /** Answered once the shard's `takeTurn` has been called, and has ended. */
  awaitTurn(id: number): Promise<void>;
}
