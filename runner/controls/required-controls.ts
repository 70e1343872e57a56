import type { GradingCase } from '../../graders/case.ts';
import { isDelivery } from '../../graders/documents/grade-documents.ts';
import type { FieldRef } from '../../graders/expectation.ts';
import { sameValue, staffTextOf } from '../../graders/state/meaning.ts';
import { isWithinLeeway } from '../../graders/state/pairs.ts';
import { rightReport } from '../../scenarios/kit/job.ts';
import type { Step } from '../../server/engine/command.ts';
import { byAgent } from '../../server/engine/journal.ts';
import { applyPatches, type Patch, patchesBetween } from '../../server/engine/transaction.ts';
import { BOOKKEEPING } from '../../server/store/changes.ts';
import { findAny, KINDS } from '../../server/store/state.ts';
import { addDays } from '../../server/values/time.ts';
import type { Control, SolvedJob } from './control.ts';
import { isDelivering } from './document-controls.ts';
import { nearMisses, nudge } from './near-misses.ts';

const WORK_CHECKS = ['state.', 'output.'];

/**
 * Whether the attempt left a record other than the reference does, in a field that the scenario has not declared free.
 * This compares raw rows, so that it does not lean on the diff that it is there to test.
 */
function reallyDiffers(solved: SolvedJob, { actual }: GradingCase): boolean {
  const { free = [], texts = [], exact = [] } = solved.expectation;
  const isDeclaredFree = ({ kind, id }: Patch, field: string, value: unknown): boolean => {
    const names = (ref: FieldRef): boolean =>
      ref.field === field && ('id' in ref ? ref.id === id : ref.newIn === kind && !findAny(solved.job.start, id));
    // Many a record is sound evidence, so it has controls of its own.
    if (kind === 'escalations' && field === 'evidenceId') return true;
    const withinLeeway = free.some((ref) => names(ref) && isWithinLeeway(ref, value));
    return withinLeeway || texts.some(names) || (field === staffTextOf(kind) && !exact.some(names));
  };
  return patchesBetween(solved.end, actual).some((patch) => {
    const { kind, before, after } = patch;
    if (KINDS[kind].isLog) return false;
    if (!before || !after) return true;
    return Object.entries(after).some(
      ([field, value]) =>
        !BOOKKEEPING.has(field) &&
        !sameValue(value, Reflect.get(before, field)) &&
        !isDeclaredFree(patch, field, value),
    );
  });
}

function stepControls(solved: SolvedJob): Control[] {
  return solved.expectation.steps.flatMap((each, index) => {
    const label = `step ${index + 1}, ${each.command}`;
    const misses = nearMisses(isDelivering(solved, each) ? {} : each.input, solved.end).map(
      ({ path, value }): Control => ({
        kind: 'slightly off',
        name: `${label}: ${path}`,
        caughtBy: WORK_CHECKS,
        play() {
          const graded = solved.replacing(each, [{ ...each, input: value as Step['input'] }]);
          const lostAnEvent =
            path === 'eventId' && solved.expectation.events?.some(({ eventId }) => eventId === each.input.eventId);
          return lostAnEvent || reallyDiffers(solved, graded) ? graded : undefined;
        },
      }),
    );
    return [
      { kind: 'left out', name: label, caughtBy: WORK_CHECKS, play: () => solved.replacing(each, []) },
      ...misses,
    ];
  });
}

function answerControls({ expectation, reference, end }: SolvedJob): Control[] {
  const right = rightReport(expectation);
  return Object.entries(expectation.answer ?? {}).flatMap(([name, { type, value }]) => {
    const off = Array.isArray(value)
      ? [...value, 'another']
      : type === 'date'
        ? addDays(value as string, 1)
        : nudge(value, end);
    const answers: [kind: string, how: string, answer: unknown][] = [
      ['left out', 'missing', undefined],
      ['slightly off', 'off by one', off],
      ['slightly off', 'hedged', `${value} or ${off}`],
    ];
    return answers.map(([kind, how, answer]) => ({
      kind,
      name: `the answer ${name} ${how}`,
      caughtBy: ['output.answer'],
      play: () => ({ ...reference, report: { ...right, answer: { ...(right.answer as object), [name]: answer } } }),
    }));
  });
}

/** A job's own records are where free fields and leeway could hide damage, so each plain field of them is nudged in turn. */
function sideEffectControls(solved: SolvedJob): Control[] {
  const { reference, end } = solved;
  const written = new Set(reference.journal.filter(byAgent).flatMap(({ patches }) => patches.map(({ id }) => id)));
  // A conversation that only arrived in mid-job may be archived, like the job's other mail.
  const touched = patchesBetween(reference.baseline, end).filter(
    ({ kind, id }) =>
      !KINDS[kind].isLog &&
      (kind !== 'threads' || written.has(id)) &&
      !isDelivery(solved.expectation, reference.start, end, id),
  );
  const oneOfEachKind = [...new Map(touched.map((patch) => [patch.kind, patch])).values()];
  return oneOfEachKind.flatMap(({ kind, id, after: row }) =>
    Object.entries(row ?? {}).flatMap(([field, value]) => {
      const nudged = nudge(value, end);
      if (!row || nudged === undefined || BOOKKEEPING.has(field) || field.endsWith('Id')) return [];
      const graded = {
        ...reference,
        actual: applyPatches(end, [{ kind, id, before: row, after: { ...row, [field]: nudged } }]),
      };
      return {
        kind: 'side effect',
        name: `${field} of ${id} changed`,
        caughtBy: ['state.'],
        play: () => (reallyDiffers(solved, graded) ? graded : undefined),
      };
    }),
  );
}

/** The reference with each thing that is required left out or slightly off. */
export const requiredControls = (solved: SolvedJob): Control[] => [
  ...stepControls(solved),
  ...answerControls(solved),
  ...sideEffectControls(solved),
];
