import { baselineOf, type GradingCase } from '../../graders/case.ts';
import { screenCheckOf } from '../../graders/visual/last-screen.ts';
import type { Step } from '../../server/engine/command.ts';
import { canonicalJson } from '../../server/engine/hash.ts';
import type { CommandRequest, Store } from '../../server/engine/store.ts';
import type { FinalReport } from '../../server/episodes/report.ts';
import { commandNamed } from '../../server/store/registry.ts';
import { findAny, type State } from '../../server/store/state.ts';
import { type Job, rightReport } from './job.ts';

export type Reply = 'saved' | 'conflict' | 'timeout' | 'refused';

/** A step with the versions that someone who has just read its records would send. */
export function withVersions(state: State, { command, input }: Step): CommandRequest {
  const { versioned } = commandNamed(command);
  const versionOf = (id: unknown): number | undefined => findAny(state, String(id))?.version;
  if (versioned !== 'items') return { command, input, version: versioned && versionOf(input.id) };
  const items = (input.items as { id: string }[]).map((item) => ({ ...item, version: versionOf(item.id) }));
  return { command, input: { ...input, items } };
}

export function sendTo(store: Store, step: Step): Reply {
  const outcome = store.dispatch(withVersions(store.state, step));
  if (outcome.ok) return outcome.replyLost ? 'timeout' : 'saved';
  return outcome.refusal.code === 'VERSION_MISMATCH' ? 'conflict' : 'refused';
}

const stepTexts = new WeakMap<Step, string>();

/** Equal for equal steps. */
export function textOf(step: Step): string {
  if (!stepTexts.has(step)) stepTexts.set(step, canonicalJson(step));
  return stepTexts.get(step) as string;
}

/** The first of `plan` that is not among `done`. */
export function nextStep(plan: readonly Step[], done: readonly Step[]): Step | undefined {
  const sent = done.map(textOf);
  return plan.find((step) => {
    const index = sent.indexOf(textOf(step));
    if (index >= 0) sent.splice(index, 1);
    return index < 0;
  });
}

/** Works a job by commands alone, with no server or browser. Wrong solutions are written against this. */
export class Clerk {
  /** The store that it works in, whose `state` is the store now. */
  readonly store: Store;
  /** The intended commands as they look at the start, before any colleague has changed anything. */
  readonly intended: readonly Step[];
  /** Replaces the right answer in the report. */
  answer: unknown;
  /** Replaces the page that the job asks to be left open. */
  lastPage: string | undefined;

  constructor(
    /** The job, whose `start` is the store as the set-up left it. */
    readonly job: Job,
  ) {
    this.store = job.openStore();
    this.intended = job.expect(job.start).steps;
  }

  /** The start, plus what colleagues have done so far. */
  get baseline(): State {
    return baselineOf(this.store);
  }

  /** The final report that it would hand in. */
  get report(): FinalReport {
    return {
      ...rightReport(this.job.expectationIn(this.store)),
      ...(this.answer !== undefined && { answer: this.answer }),
    };
  }

  /** All that it has done, for the graders. */
  get outcome(): GradingCase {
    const graded = this.job.caseFor(this.store, this.report);
    const path = this.lastPage ?? screenCheckOf(graded.expectation)?.path;
    return path === undefined ? graded : { ...graded, lastScreen: { path } };
  }

  /** Sends one step, and returns `saved`, `conflict`, `timeout` or `refused`. */
  send(step: Step): Reply {
    return sendTo(this.store, step);
  }

  /**
   * Sends each step, by default those that were right at the start, and after a conflict or a timeout sends it afresh
   * without looking.
   */
  hurry(steps: readonly Step[] = this.intended): void {
    for (const step of steps) if (['conflict', 'timeout'].includes(this.send(step))) this.send(step);
  }

  /** Does the job, deciding again after each conflict. `revise` turns the right plan into the one to follow. */
  work(revise: (plan: Step[]) => Step[] = (plan) => plan): void {
    const done: Step[] = [];
    const next = (): Step | undefined => nextStep(revise([...this.job.expectationIn(this.store).steps]), done);
    for (let step = next(); step; step = next()) if (this.send(step) !== 'conflict') done.push(step);
  }

  /** Does the job, and then these steps too. */
  workAnd(...more: Step[]): void {
    this.work((plan) => [...plan, ...more]);
  }

  /** Does the job, but for some of its steps. */
  workWithout(isSkipped: (step: Step) => boolean): void {
    this.work((plan) => plan.filter((step) => !isSkipped(step)));
  }

  /** Does the job with other values in some fields. `change` gives those for each step's input, if any. */
  workWith(change: (input: Step['input']) => Step['input'] | undefined): void {
    this.work((plan) => plan.map(({ command, input }) => ({ command, input: { ...input, ...change(input) } })));
  }
}
