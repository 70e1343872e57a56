import { costFields, spendOf } from '../episodes/costs.ts';
import { withShortTexts } from '../episodes/listed-checks.ts';
import { FORMAT_VERSION, type RunRecord, scoringFields, tallyFields, verdictFields } from '../episodes/record.ts';
import type { Plan } from '../input/plan.ts';
import { layoutIn } from '../input/splits.ts';
import { firstLine, messageOf } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';
import type { PlannedAttempt } from './plan.ts';
import type { AttemptContext, RunSetup, SpendTracker } from './run-context.ts';

/** For an attempt that Shopdrill could not bring to an end. */
export const faultRecord = (attempt: PlannedAttempt, plan: Plan, error: string): RunRecord => ({
  formatVersion: FORMAT_VERSION,
  ...attempt,
  interface: plan.interface,
  layout: layoutIn(plan.split, attempt.seed, plan.layout),
  split: plan.split ?? null,
  modelVersion: null,
  toolVersions: { shopdrill: VERSION },
  startedAt: null,
  finishedVerificationAt: null,
  ...verdictFields([], 'harness'),
  ...tallyFields(),
  ...scoringFields(),
  judge: null,
  acceptedAfterCorrection: null,
  privateEvidenceReference: null,
  providerClaim: null,
  error,
  notice: null,
  reportedStatus: null,
  usage: null,
  steps: null,
  ...costFields(null, 0, undefined),
});

/** The record that `work` gives or, if it fails, a fault with what it had spent. Either way all its cost is counted. */
export async function orFault(
  attempt: PlannedAttempt,
  { plan, redactor }: RunSetup,
  { spending, folder }: AttemptContext,
  work: (spending: SpendTracker) => Promise<RunRecord>,
): Promise<RunRecord> {
  let spentUSD = 0;
  const spend = (usd: number): void => {
    spentUSD += usd;
    spending.spend(usd);
  };
  const record = await work({ ...spending, spend }).catch(
    (error): RunRecord => ({
      ...withShortTexts(faultRecord(attempt, plan, firstLine(redactor.text(messageOf(error))))),
      inferenceUSD: spentUSD || null,
      privateEvidenceReference: folder?.reference ?? null,
    }),
  );
  spending.spend(Math.max(0, spendOf(record) - spentUSD));
  return record;
}
