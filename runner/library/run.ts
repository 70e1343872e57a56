import type { z } from 'zod';
import { parseOrRefuse } from '../../server/engine/refusal.ts';
import type { RunRecord } from '../episodes/record.ts';
import { planDraft } from '../input/plan.ts';
import { type ExecutionOptions, executeRun } from '../queue/execute-run.ts';
import { type Results, resultsOfRun } from '../reports/results/results.ts';
import { writeReports } from '../reports/write.ts';
import { settlePlan } from '../runs/plan.ts';
import { newRunFolder } from '../runs/run.ts';
import { configurationsFor } from '../runs/stored-plan.ts';
import { openRun } from '../runs/stored-run.ts';
import { UsageError } from '../system/errors.ts';

/** The fields of a plan file. `agent` stands for one configuration of that spec. */
export type PlanInput = z.input<typeof planDraft> & { agent?: string };

export interface RunOptions extends Partial<Omit<ExecutionOptions, 'interrupt' | 'progress'>> {
  /** Stops the run as Ctrl-C does. */
  signal?: AbortSignal;
  onRecord?(record: RunRecord): void;
  /** What the command line would say in passing, such as that a queue's worker is refused. */
  onNotice?(text: string): void;
}

export type RunResult = Pick<Results, 'records' | 'summary'> & { folder: string };

/** Does what `shopdrill run` does, and writes the same files. It prints nothing, and applies no acceptance rule. */
export async function run({ agent, ...draft }: PlanInput, options: RunOptions = {}): Promise<RunResult> {
  if (agent !== undefined && typeof agent !== 'string')
    throw new UsageError(
      "agent must be a spec, such as 'module:agent.mjs'. To call a function yourself, use startEpisode.",
    );
  const { folder = newRunFolder('runs'), concurrency, threads, trace = 'full' } = options;
  const resumed = options.resume ? openRun(folder).plan : undefined;
  const named = configurationsFor(agent === undefined ? [] : [agent], [], resumed?.configurations);
  const plan = settlePlan(
    parseOrRefuse(planDraft, { ...draft, configurations: [...(draft.configurations ?? []), ...named] }),
    resumed,
  );
  if (concurrency !== undefined && (!Number.isInteger(concurrency) || concurrency < 1))
    throw new UsageError('concurrency must be 1 or more.');
  if (threads !== undefined && (!Number.isInteger(threads) || threads < 0))
    throw new UsageError('threads must be a whole number, 0 or more.');
  const stored = await executeRun(plan, {
    ...{ ...options, folder, trace },
    interrupt: options.signal ?? new AbortController().signal,
    progress: { finish: options.onRecord, notice: options.onNotice },
  });
  const results = resultsOfRun(stored);
  await writeReports(results, folder);
  return { folder, records: results.records, summary: results.summary };
}
