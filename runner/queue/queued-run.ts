import { existsSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { listOf } from '../../server/values/text.ts';
import type { Plan } from '../input/plan.ts';
import { settleScenarioPaths } from '../input/scenario-files.ts';
import { pinsFor } from '../runs/pins.ts';
import type { RunSetup } from '../runs/run-context.ts';
import type { Secret } from '../secrets/redactor.ts';
import { UsageError } from '../system/errors.ts';
import { commandsIn, lineOf } from '../system/shell.ts';

/** All that a worker is told of a run. */
export interface QueuedRun extends Omit<RunSetup, 'redactor'> {
  /** Each scenario's hash. */
  hashes: Record<string, string>;
  /** The files that the agents' commands name. */
  files: string[];
  /** What in the plan is secret, which a worker could not tell from its own environment. */
  secrets: Secret[];
  stallMs: number;
}

export function queuedRunFor(
  { redactor, ...setup }: RunSetup,
  hashes: QueuedRun['hashes'],
  stallMs: number,
): QueuedRun {
  const files = setup.plan.configurations
    .flatMap(({ agent }) => commandsIn(lineOf(agent) ?? '')[0] ?? [])
    .filter((word) => existsSync(word) && statSync(word).isFile());
  return { ...setup, hashes, files, secrets: redactor.foundIn(JSON.stringify(setup.plan)), stallMs };
}

/** Without this, each attempt that came to the worker would be recorded as the agent's crash. */
function requireFiles({ files }: QueuedRun): void {
  const file = files.find((path) => !existsSync(path));
  if (file) throw new UsageError(`The agent's command names ${file}, which the worker lacks in ${process.cwd()}.`);
}

function scenarioPaths({ scenarios: planned = [] }: Plan, own?: readonly string[]): string[] {
  const missing = own ? undefined : planned.find((path) => !existsSync(path));
  if (missing) throw new UsageError(`The worker lacks the scenarios in ${missing}. Name its copy with --scenarios.`);
  return settleScenarioPaths(own ?? planned);
}

/** The run's plan, with this worker's copy of the user's scenarios. It throws if the worker is unfit for the run. */
export async function admit(queuedRun: QueuedRun, ownScenarios?: string[]): Promise<Plan> {
  const plan = { ...queuedRun.plan, scenarios: scenarioPaths(queuedRun.plan, ownScenarios) };
  const changed: string[] = [];
  for (const id of plan.cases) {
    const [here, there] = [pinsFor({ ...plan, cases: [id] }, '').scenarios[id], queuedRun.hashes[id]];
    if (here !== there) changed.push(`${id} (${there} in the run, ${here} on the worker)`);
    // Hashing is slow, and the attempts of other runs must keep their locks meanwhile.
    await setImmediate();
  }
  if (changed.length > 0) {
    const named = changed.length > 3 ? [...changed.slice(0, 2), `${changed.length - 2} more`] : changed;
    throw new UsageError(`The scenario hash differs for ${listOf(named)}.`);
  }
  requireFiles(queuedRun);
  return plan;
}
