import { join } from 'node:path';
import type { Job } from 'bullmq';
import { unguessable } from '../../server/episodes/episodes.ts';
import { isOutsideFault, type RunRecord } from '../episodes/record.ts';
import type { PlannedAttempt } from '../runs/plan.ts';
import type { RunContext, SpendTracker } from '../runs/run-context.ts';
import { firstLine } from '../system/errors.ts';
import { asJson, writeWhole } from '../system/files.ts';
import { removeFolder, scratchFolder } from '../system/scratch.ts';
import { versionOf } from '../system/version.ts';
import { bestEffort, whenAborted } from '../system/waiting.ts';
import { ATTEMPT, sendEvidence } from './evidence.ts';
import type { JobResult, QueueState } from './queue-state.ts';

/** A wait for Redis that is longer than this may be why an agent ran out of time. */
const HELD_UP = 1000;

export interface WorkerContext {
  queueState: QueueState;
  context: RunContext;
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
  #heldUp = false;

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
    return {
      spend: (usd) => {
        this.#spentUSD += usd;
        // If Redis will not count it, the cap cannot be kept.
        if (usd > 0) queueState.setSpend(this.#id, this.#spentUSD).catch(() => this.abandon());
      },
      capReached: async () => {
        if (context.setup.plan.spendCapUSD === undefined) return false;
        const askedAt = performance.now();
        const reached = await bestEffort(Promise.race([queueState.capReached(), this.#stopped]), stallMs);
        this.#heldUp ||= performance.now() - askedAt > HELD_UP;
        if (reached === undefined && !this.#stop.signal.aborted) this.abandon();
        return reached ?? true;
      },
    };
  }

  async #attempt(runFolder: string): Promise<RunRecord | undefined> {
    const { queueState, context, worker } = this.place;
    const { signal: interrupt } = this.#stop;
    const folder = { runFolder, reference: ATTEMPT };
    const record = await context.run(this.job.data, { spending: this.#spending(), interrupt, folder });
    // Left to stall, so that this cannot go on without end.
    if (this.#heldUp && record.failureType === 'timeout') return undefined;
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
    await sendEvidence(queueState, this.#id, runFolder, record);
    await this.job.moveToCompleted({ tryId: this.#id, spentUSD: this.#spentUSD, worker }, this.token, false);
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
