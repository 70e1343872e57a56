import { describe, expect, test } from 'vitest';
import { gradeRecords } from '../../graders/verdict.ts';
import { SCENARIOS } from '../../scenarios/index.ts';
import { Clerk } from '../../scenarios/kit/clerk.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { brokenInvariants } from '../../server/store/invariants.ts';
import { seeds } from '../effort.ts';

const SEEDS = process.env.SEEDS ? Array.from({ length: Number(process.env.SEEDS) }, (_, seed) => seed) : seeds(0, 2);

function failures(job, act) {
  const clerk = new Clerk(job);
  act(clerk);
  return gradeRecords(job.caseFor(clerk.store, clerk.report))
    .filter((check) => !check.passed)
    .map((check) => check.id);
}

for (const seed of SEEDS) {
  describe(`seed ${seed}`, () => {
    for (const scenario of SCENARIOS) {
      test(`${scenario.id} accepts its intended commands and rejects each wrong solution`, () => {
        const jobs = scenario.variants.map((variant) => new Job(scenario, variant, seed));
        expect(new Set(jobs.map((job) => job.assignment.instruction)).size).toBe(1);
        for (const job of jobs) {
          if (seed < 2) expect(brokenInvariants(job.start)).toEqual([]);
          expect(
            failures(job, (clerk) => clerk.work()),
            job.variant,
          ).toEqual([]);
          for (const { name, act, caughtBy, exposedBy } of scenario.wrong) {
            const failed = failures(job, (clerk) => act(clerk, job.facts));
            if (exposedBy && job.variant === 'normal') expect(failed, name).toEqual([]);
            // Those that only a picture can catch are audited in the browser tests.
            else if (caughtBy.startsWith('visual.')) continue;
            else if (!exposedBy || exposedBy.includes(job.variant))
              expect(failed.join(' '), `${name}, ${job.variant}`).toContain(caughtBy);
          }
        }
      });
    }
  });
}
