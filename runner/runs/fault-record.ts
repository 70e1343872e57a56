import { costFields } from '../episodes/costs.ts';
import { FORMAT_VERSION, type RunRecord, scoringFields, tallyFields, verdictFields } from '../episodes/record.ts';
import type { Plan } from '../input/plan.ts';
import { layoutIn } from '../input/splits.ts';
import { VERSION } from '../system/version.ts';
import type { PlannedAttempt } from './plan.ts';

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
