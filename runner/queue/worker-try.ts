import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { unguessable } from '../../server/episodes/episodes.ts';
import { isOutsideFault, type RunRecord } from '../episodes/record.ts';
import type { PlannedAttempt } from '../runs/plan.ts';
import type { SpendTracker } from '../runs/run-context.ts';
import type { ShardPool } from '../runs/shard-pool.ts';
import { firstLine } from '../system/errors.ts';
import { asJson, writeWhole } from '../system/files.ts';
import { removeFolder, scratchFolder } from '../system/scratch.ts';
import { versionOf } from '../system/version.ts';
import { bestEffort, whenAborted } from '../system/waiting.ts';
import { ATTEMPT, sendEvidence } from './evidence.ts';
import type { JobResult, QueueState } from './queue-state.ts';

/** The wait before evidence is offered again to a Redis that had no room. */
const MAKE_ROOM = 1000;

export interface WorkerContext {
  queueState: QueueState;
  context: ShardPool;
  worker: string;
  stallMs: number;
}

/**
 * One worker's go at an attempt. BullMQ completes a job only for the holder of its lock, so of two tries at one
 * attempt only one can be recorded, and never the one that was frozen or cut off.
 */
export class WorkerTry {
  readonly #id = unguessable();
  readonly #stop = new AbortController();
  readonly #stopped = whenAborted(this.#stop.signal);
  #keepsRecord = false;
  #spentUSD = 0;

  constructor(
    readonly place: WorkerContext,
    readonly job: Job<PlannedAttempt, JobResult>,
    readonly token: string,
  ) {}

  /** Ends the attempt, which is recorded as interrupted. */
  interrupt(): void {
    this.#keepsRecord ||= !this.#stop.signal.aborted;
    this.#stop.abort();
  }

  /** Ends the attempt, and leaves it to another worker. */
  abandon(): void {
    this.#keepsRecord = false;
    this.#stop.abort();
  }

  async #keepLock(): Promise<boolean> {
    const isHeld = (await this.job.extendLock(this.token, this.place.stallMs)) === 1;
    if (!isHeld) this.abandon();
    return isHeld;
  }

  #spending(): SpendTracker {
    const { queueState, context, stallMs } = this.place;
    let counted: Promise<void> = Promise.resolve();
    return {
      spend: (usd) => {
        this.#spentUSD += usd;
        // If Redis will not count it, the cap cannot be kept.
        if (usd > 0) counted = queueState.setSpend(this.#id, this.#spentUSD).catch(() => this.abandon());
      },
      capReached: async () => {
        if (context.setup.plan.spendCapUSD === undefined) return false;
        // A replica would answer, with a sum that lacks what it has refused to count.
        const asked = counted.then(() => queueState.capReached());
        const reached = await bestEffort(Promise.race([asked, this.#stopped]), stallMs);
        if (reached === undefined && !this.#stop.signal.aborted) this.abandon();
        return reached ?? true;
      },
    };
  }

  /** Returns how many files it sent. Room comes as the coordinator collects other attempts. */
  async #send(runFolder: string, record: RunRecord): Promise<number> {
    const { queueState, stallMs } = this.place;
    for (let waited = 0; waited < stallMs; waited += MAKE_ROOM) {
      const files = await sendEvidence(queueState, this.#id, runFolder, record);
      if (files !== undefined) return files;
      await pause(MAKE_ROOM);
      // If Redis is full for every write, this waits, as in any outage.
      if (!(await this.#keepLock())) break;
    }
    throw new Error('Redis has no room for the evidence. Raise its maxmemory, and resume the run.');
  }

  async #attempt(runFolder: string): Promise<RunRecord | undefined> {
    const { context, worker } = this.place;
    const { signal: interrupt } = this.#stop;
    const folder = { runFolder, reference: ATTEMPT };
    const record = await context.run(this.job.data, { spending: this.#spending(), interrupt, folder });
    if (!(await this.#keepLock())) return undefined;
    if (interrupt.aborted && !this.#keepsRecord && isOutsideFault(record)) {
      await this.job.moveToWait(this.token);
      return undefined;
    }
    const versions = {
      node: process.versions.node,
      playwright: versionOf('playwright'),
      browser: context.browserVersion,
    };
    // An attempt that ended in a fault of Shopdrill's may have written nothing.
    writeWhole(join(runFolder, ATTEMPT, 'result.json'), asJson(record));
    writeWhole(join(runFolder, ATTEMPT, 'worker.json'), asJson({ worker, ...versions }));
    const files = await this.#send(runFolder, record);
    await this.job.moveToCompleted({ tryId: this.#id, spentUSD: this.#spentUSD, worker, files }, this.token, false);
    return record;
  }

  /** Starts once `turn` has come. Returns the record if it was handed in. */
  async run(turn?: Promise<unknown>): Promise<RunRecord | undefined> {
    const { context, worker, stallMs } = this.place;
    const renewal = setInterval(() => this.#keepLock().catch(() => undefined), stallMs / 4).unref();
    let folder: string | undefined;
    try {
      await turn;
      folder = await scratchFolder();
      return await this.#attempt(folder);
    } catch (error) {
      const failure = new Error(context.setup.redactor.text(`Worker ${worker} failed: ${firstLine(error)}`));
      if (!(await this.#keepLock())) return undefined;
      await this.job.moveToFailed(failure, this.token, false);
      throw failure;
    } finally {
      clearInterval(renewal);
      if (folder) await removeFolder(folder);
    }
  }
}
