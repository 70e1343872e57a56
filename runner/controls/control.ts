import type { GradingCase } from '../../graders/case.ts';
import type { Check } from '../../graders/check.ts';
import type { Expectation } from '../../graders/expectation.ts';
import { Clerk, textOf } from '../../scenarios/kit/clerk.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import type { Step } from '../../server/engine/command.ts';
import type { State } from '../../server/store/state.ts';

/** An attempt whose right verdict is known without asking the graders. */
export interface Control {
  kind: string;
  name: string;
  /** For one that must be rejected: a failed check's id must start with one of these. Missing for one that must be accepted. */
  caughtBy?: readonly string[];
  /** Undefined if it turns out to be no real test, as when the store refuses a changed value. */
  play(): GradingCase | undefined;
}

/** How the graders got a control wrong, if they did. */
export function misjudgment(
  { caughtBy, kind }: Control,
  checks: readonly Check[],
): [problem?: string, advice?: string] {
  const failed = checks.filter((check) => !check.passed);
  if (!caughtBy) return failed[0] ? [`It is right, but was rejected: ${failed[0].reason}`] : [];
  if (failed.length === 0) return ['It is wrong, but was accepted.'];
  const caught = failed.some(({ id }) => caughtBy.some((start) => id.startsWith(start)));
  if (caught) return [];
  const isWritten = kind === 'wrong solution' || kind === 'careless, with the fault';
  return [
    `It should fail ${caughtBy.join(' or ')}, but failed only ${failed.map(({ id }) => id).join(', ')}.`,
    isWritten ? 'If that is the right reason to reject it, name that check in its `caughtBy`.' : undefined,
  ];
}

/** Only a picture can catch it. */
export const isForTheEye = ({ caughtBy }: Control): boolean =>
  !!caughtBy?.every((start) => start.startsWith('visual.'));

/** A job with its reference attempt, from which most controls are made. */
export class SolvedJob {
  readonly reference: GradingCase;

  constructor(readonly job: Job) {
    this.reference = this.play((clerk) => clerk.work());
  }

  /** What is expected once the faults have fired. */
  get expectation(): Expectation {
    return this.reference.expectation;
  }

  get end(): State {
    return this.reference.actual;
  }

  play(act: (clerk: Clerk) => void): GradingCase {
    const clerk = new Clerk(this.job);
    act(clerk);
    return clerk.outcome;
  }

  /** The reference with one of its steps replaced by others, or by none. */
  replacing(original: Step, replacement: Step[]): GradingCase {
    return this.play((clerk) =>
      clerk.work((plan) => plan.flatMap((each) => (textOf(each) === textOf(original) ? replacement : each))),
    );
  }

  /** The reference, and then something more. */
  after(act: (clerk: Clerk) => void): GradingCase {
    return this.play((clerk) => {
      clerk.work();
      act(clerk);
    });
  }
}
