import type { Plan } from '../input/plan.ts';
import { type RunOptions, runPlan } from '../runs/run.ts';
import type { StoredRun } from '../runs/stored-run.ts';
import { UsageError } from '../system/errors.ts';
import { readAddress } from './address.ts';

export interface ExecutionOptions extends RunOptions {
  /** The URL of a Redis, through which workers get the attempts. */
  queue?: string;
  /** The seconds for which a worker may be silent before its attempts go to another. */
  stallTimeout?: number;
  /** The seconds for which Redis may be away, or refuse writes, before the run ends. */
  outageTimeout?: number;
}

/** Runs a plan on the queue that the options name, or else on this machine. */
export async function executeRun(plan: Plan, options: ExecutionOptions): Promise<StoredRun> {
  if (options.queue === undefined) {
    if (options.stallTimeout !== undefined) throw new UsageError('--stall-timeout needs --queue.');
    if (options.outageTimeout !== undefined) throw new UsageError('--outage-timeout needs --queue.');
    return runPlan(plan, options);
  }
  if (options.threads !== undefined) throw new UsageError('With --queue, give --threads to the workers.');
  const address = readAddress(options.queue);
  return runPlan(plan, options, {
    ...address,
    // Without a queue, BullMQ is never loaded.
    connect: async (setup) => (await import('./coordinator.ts')).queuePool(address, setup, options),
  });
}
