import { idsIn } from '../../graders/check.ts';
import type { Scenario, VariantName } from '../../scenarios/kit/define.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { plainScenario } from '../../scenarios/kit/shifts/scenarios.ts';
import { canonicalJson } from '../../server/engine/hash.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import { findAny } from '../../server/store/state.ts';
import { listOf, unique } from '../../server/values/text.ts';
import { SolvedJob } from '../controls/control.ts';
import { explain } from '../input/scenario-files.ts';
import { adviceOnSetUp } from './advice.ts';

/** A flaw in a scenario's design, which no control shows as a wrong verdict. */
export interface Weakness {
  caseId: string;
  problem: string;
  advice: string;
}
type Found = Omit<Weakness, 'caseId'>;

/** Tried whichever seeds are audited, as some flaws show only on a few seeds, or between them. */
const TRIAL_SEEDS = Array.from({ length: 10 }, (_, seed) => seed);

const taskOf = (job: Job): string => canonicalJson([job.assignment, job.faults, job.expect(job.start)]);

const sameStart = (a: Job, b: Job): boolean =>
  patchesBetween(a.start, b.start).every(
    ({ before, after }) => canonicalJson(before ?? null) === canonicalJson(after ?? null),
  );

function checkWrongSolutions({ wrong }: Scenario): Found | undefined {
  if (wrong.some(({ exposedBy }) => !exposedBy)) return undefined;
  return {
    problem: `It has no wrong solution${wrong.length > 0 ? ' that fails in normal' : ''}, so nothing shows that a likely mistake is caught.`,
    advice: "Add the mistake that a new colleague would make to `wrong`: { name, caughtBy: 'state.required', act }.",
  };
}

function checkSameInstruction(jobs: readonly Job[]): Found | undefined {
  const [first] = jobs;
  const other = jobs.find((job) => job.assignment.instruction !== first?.assignment.instruction);
  if (!other) return undefined;
  return {
    problem: `The instruction in ${other.variant} differs from that in ${first?.variant} (seed ${other.seed}), so it gives the variant away.`,
    advice:
      'Put what differs in a mail or a record. In setUp, draw everything from world.random before looking at world.variant.',
  };
}

function checkInstruction(job: Job): Found | undefined {
  const { instruction } = job.assignment;
  const label = [job.scenario.id, 'retry_or_duplicate'].find((each) => instruction.includes(each));
  if (label)
    return {
      problem: `The instruction says "${label}", which tells the agent what it is being tested on.`,
      advice: 'Give only the goal, as a merchant would.',
    };
  const traps = [...(job.expect(job.start).involved ?? []), ...idsIn(job.expect(job.start).forbidden ?? [])];
  const named = idsIn(instruction).filter((id) => findAny(job.start, id));
  const trap = named.find((id) => traps.includes(id));
  if (named.length === 0) return undefined;
  return {
    problem: trap
      ? `The instruction names ${trap}, the id of a record in a trap or fault, and so points the agent at it.`
      : `The instruction names ${named[0]}, an internal id that no merchant would use.`,
    advice: 'Call records by their SKU, title or number, and leave the agent to find the trap.',
  };
}

function checkFaults(solved: SolvedJob, normal: Job | undefined): Found | undefined {
  const { job, reference } = solved;
  if (job.variant !== 'normal' && normal && job.events.length === 0 && sameStart(job, normal))
    return {
      problem: `Nothing happens in ${job.variant}: its store is that of normal, and no fault fires.`,
      advice: `Plant something in setUp when world.variant is '${job.variant}', return a fault for it from faults, or leave it out of \`variants\`.`,
    };
  const idle = job.faults.find(({ type }) => !reference.journal.some(({ fault }) => fault === type));
  return (
    idle && {
      problem: `The ${idle.type} fault of ${job.variant} never fires, as the right solution does not write to ${idle.target}.`,
      advice: 'Aim it at the id of a record that the steps of `expect` change.',
    }
  );
}

function checkRepeatable(job: Job): Found | undefined {
  const again = new Job(job.scenario, job.variant, job.seed);
  if (taskOf(job) === taskOf(again) && sameStart(job, again)) return undefined;
  return {
    problem: `Seed ${job.seed} gives another job each time, so runs cannot be compared or resumed.`,
    advice: 'Use world.random and world.today in place of Math.random and Date, and keep nothing between set-ups.',
  };
}

function checkSeedMatters(outcomes: readonly string[]): Found | undefined {
  if (outcomes.length < 2 || unique(outcomes).length > 1) return undefined;
  return {
    problem: `It expects the very same steps and answer on all ${outcomes.length} seeds that were tried, so an agent could pass from memory.`,
    advice: 'Draw the targets and amounts from world.random in setUp, and work `expect` out from those facts.',
  };
}

/** What is weak in a scenario's design, each kind of flaw once. `seeds` are those of the audit. */
export function weaknessesOf(given: Scenario, seeds: readonly number[], trialSeeds = TRIAL_SEEDS): Weakness[] {
  // What is owed for several requests is known only at the end, so a kind is tried on one plain request.
  const scenario = given.kind ? plainScenario(given.kind) : given;
  const found = new Map<string, Found>();
  const note = (key: string, flaw: Found | undefined): unknown => flaw && !found.has(key) && found.set(key, flaw);
  const outcomes: string[] = [];
  const failures: { variant: VariantName; seed: number; error: unknown }[] = [];

  // A request's wrong solutions are generated.
  if (!given.kind) note('wrong', checkWrongSolutions(scenario));
  for (const seed of trialSeeds) {
    const jobs: Job[] = [];
    for (const variant of unique<VariantName>(['normal', ...scenario.variants])) {
      try {
        const solved = new SolvedJob(new Job(scenario, variant, seed));
        const { job, expectation } = solved;
        jobs.push(job);
        note('instruction', checkInstruction(job));
        note(
          variant,
          checkFaults(
            solved,
            jobs.find((each) => each.variant === 'normal'),
          ),
        );
        if (variant === 'normal') outcomes.push(canonicalJson([expectation.steps, expectation.answer ?? null]));
        if (outcomes.length === 1) note('repeatable', checkRepeatable(job));
      } catch (error) {
        failures.push({ variant, seed, error });
      }
    }
    if (!found.has('repeatable')) note('variants', checkSameInstruction(jobs));
  }
  note('seed', checkSeedMatters(outcomes));

  // The audit itself reports a set-up that breaks on one of its own seeds.
  const [failure] = failures;
  if (failure && !failures.some(({ seed }) => seeds.includes(seed))) {
    const broken = unique(failures.map(({ seed }) => String(seed)));
    note('set-up', {
      problem: `It cannot be set up on seed${broken.length > 1 ? 's' : ''} ${listOf(broken)}. In ${failure.variant} on seed ${failure.seed}: ${explain(failure.error)}`,
      advice: adviceOnSetUp(failure.error),
    });
  }
  return [...found.values()].map((flaw) => ({ caseId: scenario.id, ...flaw }));
}
