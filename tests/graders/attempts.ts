import { gradeRecords } from '../../graders/verdict.ts';
import { findScenario } from '../../runner/input/selection.ts';
import { Clerk } from '../../scenarios/kit/clerk.ts';
import { Job } from '../../scenarios/kit/job.ts';

export const OFFER = 'catalog/offer-available-variants';
export const SNAPSHOTS = 'inventory/apply-stock-snapshots';
export const EVENTS = 'inventory/apply-stock-events';
export const SALE = 'promotions/schedule-sale';
export const DESCRIBE = 'content/describe-from-verified-facts';

/** A job worked by commands, which can be graded at any point. */
export function attempt(scenario, variant = 'normal', seed = 1) {
  const job = new Job(typeof scenario === 'string' ? findScenario(scenario) : scenario, variant, seed);
  const clerk = new Clerk(job);
  const checks = (report = clerk.report) => gradeRecords(job.caseFor(clerk.store, report));
  return {
    job,
    clerk,
    facts: job.facts,
    checks,
    send: (command, input) => clerk.send({ command, input }),
    failed: (report) => checks(report).filter((check) => !check.passed),
    /** The kinds of check that fail, such as `state.unrelated`. */
    failing: (report) => checks(report).flatMap((check) => (check.passed ? [] : check.id.split(':')[0])),
  };
}

/** The id of the last conversation that is the job's own, as idle mail may follow it. */
export const lastMailOf = (job) => job.expect(job.start).involved.findLast((id) => id.startsWith('thr_'));
