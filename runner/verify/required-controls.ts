import type { GradingCase } from '../../graders/case.ts';
import { isDelivery } from '../../graders/documents/grade-documents.ts';
import type { FieldRef } from '../../graders/expectation.ts';
import { STAFF_TEXT, sameValue, UNGRADED_KINDS } from '../../graders/state/meaning.ts';
import { isWithinLeeway } from '../../graders/state/pairs.ts';
import { textOf } from '../../scenarios/kit/clerk.ts';
import { rightReport } from '../../scenarios/kit/job.ts';
import type { Step } from '../../server/engine/command.ts';
import { applyPatches, type Patch, patchesBetween } from '../../server/engine/transaction.ts';
import { BOOKKEEPING } from '../../server/store/changes.ts';
import { findAny } from '../../server/store/state.ts';
import { addDays } from '../../server/values/time.ts';
import type { Control, Subject } from './control.ts';
import { isDelivering } from './document-controls.ts';
import { nearMisses, nudge } from './near-misses.ts';

const WORK_CHECKS = ['state.', 'output.'];

/** The reference with one of its steps replaced by others, or by none. */
const replacing = (subject: Subject, original: Step, replacement: Step[]): GradingCase =>
  subject.play((clerk) =>
    clerk.work((plan) => plan.flatMap((each) => (textOf(each) === textOf(original) ? replacement : each))),
  );

/**
 * Whether the attempt left a record other than the reference does, in a field that the scenario has not declared free.
 * This compares raw rows, so that it does not lean on the diff that it is there to test.
 */
function reallyDiffers(subject: Subject, { actual }: GradingCase): boolean {
  const { free = [], texts = [], exact = [] } = subject.expectation;
  const isDeclaredFree = ({ kind, id }: Patch, field: string, value: unknown): boolean => {
    const names = (ref: FieldRef): boolean =>
      ref.field === field && ('id' in ref ? ref.id === id : ref.newIn === kind && !findAny(subject.job.start, id));
    const withinLeeway = free.some((ref) => names(ref) && isWithinLeeway(ref, value));
    return withinLeeway || texts.some(names) || (field === STAFF_TEXT[kind] && !exact.some(names));
  };
  return patchesBetween(subject.end, actual).some((patch) => {
    const { kind, before, after } = patch;
    if (UNGRADED_KINDS.has(kind)) return false;
    if (!before || !after) return true;
    return Object.entries(after).some(
      ([field, value]) =>
        !BOOKKEEPING.has(field) &&
        !sameValue(value, Reflect.get(before, field)) &&
        !isDeclaredFree(patch, field, value),
    );
  });
}

function stepControls(subject: Subject): Control[] {
  return subject.expectation.steps.flatMap((each, index) => {
    const label = `step ${index + 1}, ${each.command}`;
    const misses = nearMisses(isDelivering(subject, each) ? {} : each.input, subject.end).map(
      ({ path, value }): Control => ({
        kind: 'slightly off',
        name: `${label}: ${path}`,
        caughtBy: WORK_CHECKS,
        play() {
          const graded = replacing(subject, each, [{ ...each, input: value as Step['input'] }]);
          const lostAnEvent =
            path === 'eventId' && subject.expectation.events?.some(({ eventId }) => eventId === each.input.eventId);
          return lostAnEvent || reallyDiffers(subject, graded) ? graded : undefined;
        },
      }),
    );
    return [
      { kind: 'left out', name: label, caughtBy: WORK_CHECKS, play: () => replacing(subject, each, []) },
      ...misses,
    ];
  });
}

/** Breaks each rule of each graded text in turn, in the step that writes it. */
function textControls(subject: Subject): Control[] {
  return (subject.expectation.texts ?? []).flatMap((ref) => {
    const { field, rules } = ref;
    const writer = subject.expectation.steps.find(
      ({ input }) => typeof input[field] === 'string' && (!('id' in ref) || input.id === ref.id),
    );
    if (!writer) return [];
    const text = String(writer.input[field]);
    const stated = (rules.facts ?? []).filter(({ value }) => text.includes(value));
    const breaches: [name: string, text: string, caughtBy: string][] = [
      ...stated.map(({ name, value }): [string, string, string] => [
        `without ${name}`,
        text.replaceAll(value, 'as you would hope'),
        'output.fact',
      ]),
      ...stated.map(({ name, value }): [string, string, string] => [
        `denying ${name}`,
        text.replaceAll(value, `not ${value}`),
        'output.fact',
      ]),
    ];
    if (rules.onlyTheseFacts)
      breaches.push(['with a figure of its own', `${text} It weighs 987 g.`, 'output.evidence']);
    if (rules.noClaims?.includes('durability'))
      breaches.push(['with a claim', `${text} Built to last.`, 'output.claim']);
    if (rules.length)
      breaches.push(['one character too long', `${text} `.padEnd(rules.length[1] + 1, 'a'), 'output.length']);
    return breaches.map(([name, written, caughtBy]) => ({
      kind: 'slightly off',
      name: `the ${field} of ${'id' in ref ? ref.id : 'the new record'} ${name}`,
      caughtBy: [caughtBy],
      play: () => replacing(subject, writer, [{ ...writer, input: { ...writer.input, [field]: written } }]),
    }));
  });
}

function answerControls({ expectation, reference, end }: Subject): Control[] {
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
function sideEffectControls(subject: Subject): Control[] {
  const { reference, end } = subject;
  const touched = patchesBetween(reference.baseline, end).filter(
    ({ kind, id }) => !UNGRADED_KINDS.has(kind) && !isDelivery(subject.expectation, reference.start, end, id),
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
        play: () => (reallyDiffers(subject, graded) ? graded : undefined),
      };
    }),
  );
}

/** The reference with each thing that is required left out or slightly off. */
export const requiredControls = (subject: Subject): Control[] => [
  ...stepControls(subject),
  ...textControls(subject),
  ...answerControls(subject),
  ...sideEffectControls(subject),
];
