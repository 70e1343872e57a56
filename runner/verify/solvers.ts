import { Job } from '../../scenarios/kit/job.ts';
import type { InterfaceName } from '../../server/episodes/episodes.ts';
import { referenceAgent } from '../agents/reference.ts';
import type { Bench } from '../bench/bench.ts';
import { SharedBrowser } from '../browser/launch.ts';
import { runAttempt } from '../runs/attempt.ts';
import { whyRejected } from '../runs/record.ts';
import { interfacesOf } from '../selection.ts';
import { inParallel } from '../waiting.ts';
import { type AuditOptions, type AuditRow, auditRow } from './verify.ts';

/** Runs the reference agent on every job through a real interface. */
export async function auditSolvers(
  bench: Bench,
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
    let job: Job;
    try {
      job = new Job(scenario, variant, seed);
    } catch {
      // The audit of the graders reports a set-up that throws.
      return;
    }
    const record = await runAttempt({
      ...{ bench, browser, interface: through, layout, trace: 'off', interrupt: new AbortController().signal },
      ...{
        job,
        agent: referenceAgent,
        configuration: { name: 'reference' },
        budgets: { timeoutSeconds: 300 },
      },
    });
    const problem = record.acceptedBeforeCorrection ? undefined : `It was rejected: ${whyRejected(record)}`;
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
