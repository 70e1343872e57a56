import type { Step } from '../server/engine/command.ts';
import { executeStep } from '../server/engine/execute.ts';
import type { JournalEntry } from '../server/engine/journal.ts';
import type { Store } from '../server/engine/store.ts';
import type { LayoutName } from '../server/episodes/layouts.ts';
import type { FinalReport } from '../server/episodes/report.ts';
import { hasPolicy } from '../server/store/office/lookups.ts';
import type { State } from '../server/store/state.ts';
import { type Baseline, workOfOthers } from './baseline.ts';
import type { Expectation } from './expectation.ts';
import { withoutFollowUps } from './follow-ups.ts';
import type { LastScreen } from './visual/last-screen.ts';

/** Everything that the graders look at. */
export interface GradingCase extends Baseline {
  start: State;
  /** The baseline, plus the intended commands. */
  expected: State;
  /** The store at the end, less the follow-ups. */
  actual: State;
  journal: readonly JournalEntry[];
  expectation: Expectation;
  report: Partial<FinalReport> | null;
  /** In which the admin's pages are drawn. By default, `classic`. */
  layout?: LayoutName;
  /** Only for a job that asks for something to be left on the screen. */
  lastScreen?: LastScreen;
  /** Which uploads are copies of the store's pictures, by id. A run keeps this, as drawings may change between versions. */
  copies?: Readonly<Record<string, string>>;
}

/** Whether the store had this policy when the job began. A run that was stored before a rule is not held to it. */
export const wasTold = ({ start }: Pick<GradingCase, 'start'>, policy: { title: string }): boolean =>
  hasPolicy(start, policy);

export const baselineOf = (store: Store): State => workOfOthers(store).baseline;

/** An expectation that doing nothing would meet is a broken scenario, and no verdict may come of it. */
export function expectedState(baseline: State, actor: string, expectation: Expectation): State {
  const { steps, parts, season } = expectation;
  if (season) return baseline;
  const after = (from: State, own: readonly Step[]): State =>
    own.reduce((state, step) => executeStep(state, actor, step).state, from);
  if (parts) {
    const left = [...steps];
    let done = baseline;
    // What a step starts or ends at once must have come to pass.
    let { now } = baseline;
    for (const part of parts) {
      done = after({ ...done, now: part.at ?? baseline.now }, left.splice(0, part.steps));
      if (done.now > now) now = done.now;
    }
    return { ...done, now };
  }
  const expected = after(baseline, steps);
  if (expected === baseline && Object.keys(expectation.answer ?? {}).length === 0) {
    throw new Error('The expectation asks for no change and no answer, so doing nothing would pass.');
  }
  return expected;
}

const outcomes = new WeakMap<Expectation, Pick<GradingCase, 'baseline' | 'expected'>>();

export function caseFor(
  store: Store,
  expect: (baseline: State) => Expectation,
  report: GradingCase['report'],
): GradingCase {
  const { baseline, followUps } = workOfOthers(store);
  const expectation = expect(baseline);
  const known = outcomes.get(expectation);
  const expected = known?.baseline === baseline ? known.expected : expectedState(baseline, store.actor, expectation);
  outcomes.set(expectation, { baseline, expected });
  const { start, journal } = store;
  return {
    start,
    baseline,
    followUps,
    expected,
    actual: withoutFollowUps(store, followUps),
    journal,
    expectation,
    report,
  };
}
