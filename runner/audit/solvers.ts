import type { Scenario, VariantName } from '../../scenarios/kit/define.ts';
import { Job } from '../../scenarios/kit/job.ts';
import type { InterfaceName } from '../../server/episodes/episodes.ts';
import { type AttemptOptions, runAttempt } from '../agents/attempt.ts';
import { referenceAgent } from '../agents/reference.ts';
import { SharedBrowser } from '../browser/launch.ts';
import { type RunRecord, whyRejected } from '../episodes/record.ts';
import type { StoreServer } from '../episodes/store-server.ts';
import { timeoutFor } from '../input/budgets.ts';
import { interfacesOf } from '../input/selection.ts';
import { inParallel } from '../system/waiting.ts';
import { type AuditRow, auditRow } from './rows.ts';
import type { AuditOptions } from './verify.ts';

/** Undefined if the set-up throws, which the audit of the graders reports. */
export function jobIfSound(scenario: Scenario, variant: VariantName, seed: number): Job | undefined {
  try {
    return new Job(scenario, variant, seed);
  } catch {
    return undefined;
  }
}

/** An attempt that keeps no evidence. */
export const attemptOn = (
  options: Pick<AttemptOptions, 'server' | 'browser' | 'job' | 'agent' | 'interface' | 'layout'>,
): Promise<RunRecord> =>
  runAttempt({
    ...options,
    trace: 'off',
    interrupt: new AbortController().signal,
    configuration: { name: 'reference' },
    budgets: { timeoutSeconds: timeoutFor(options.job.scenario) / 2 },
  });

/** For an attempt that must be accepted. */
export const problemWith = (record: RunRecord): string | undefined =>
  record.acceptedBeforeCorrection ? undefined : `It was rejected: ${whyRejected(record)}`;

/** Runs the reference agent on every job through a real interface. */
export async function auditSolvers(
  server: StoreServer,
  through: InterfaceName,
  concurrency: number,
  { scenarios, variants, seeds, layout, onProgress }: AuditOptions,
): Promise<AuditRow[]> {
  const jobs = seeds.flatMap((seed) =>
    scenarios
      .filter((scenario) => interfacesOf(scenario).includes(through))
      .flatMap((scenario) =>
        scenario.variants
          .filter((variant) => variants.includes(variant))
          .map((variant) => ({ scenario, variant, seed })),
      ),
  );
  const rows: AuditRow[] = [];
  const browser = new SharedBrowser();
  await inParallel(jobs, concurrency, async ({ scenario, variant, seed }) => {
    const job = jobIfSound(scenario, variant, seed);
    if (!job) return;
    const problem = problemWith(
      await attemptOn({ server, browser, job, agent: referenceAgent, interface: through, layout }),
    );
    rows.push(
      auditRow(
        { caseId: scenario.id, variant, seed },
        'solver',
        `the reference agent through the ${through}`,
        'accepted',
        problem,
      ),
    );
    onProgress?.(rows.length, jobs.length);
  }).finally(() => browser.close());
  return rows;
}
