import { replay } from '../../server/engine/journal.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import { describeValue, fieldName } from '../../server/store/changes.ts';
import { type BrokenInvariant, brokenInvariants } from '../../server/store/invariants.ts';
import { labelOf } from '../../server/store/labels.ts';
import { findAny, KINDS, type State } from '../../server/store/state.ts';
import { listOf, unique } from '../../server/values/text.ts';
import { ALL_RULES, RULES } from '../area-rules/index.ts';
import type { GradingCase } from '../case.ts';
import { causeOfKeeping, findCause, lastChangeTo } from '../cause.ts';
import type { Check } from '../check.ts';
import { inPart } from '../parts.ts';
import { causeOfField } from './field-cause.ts';
import { sameValue } from './meaning.ts';
import { shownNotes } from './notes.ts';
import { appliesTo, isFree, type Pair, type Side, wrongFields } from './pairs.ts';

const LONG_LIST = 6;

const recordOf = (state: State, id: string): NonNullable<Check['record']> => ({ id, label: labelOf(state, id) });

/** Of a long list, only what the other side lacks is worth reading. */
function show(state: State, field: string, value: unknown, other: unknown): string {
  if (!Array.isArray(value) || !Array.isArray(other) || Math.max(value.length, other.length) <= LONG_LIST)
    return describeValue(state, field, value);
  const only = value.filter((each) => !other.some((another) => sameValue(each, another)));
  const names = only.slice(0, LONG_LIST).map((each) => describeValue(state, field, each));
  const rest = only.length > LONG_LIST ? [`${only.length - LONG_LIST} more`] : [];
  return `${value.length} in all${only.length > 0 ? `, with ${listOf([...names, ...rest])}` : ''}`;
}

/** So that a failure does not present one of several right values as the only one. */
function alternativeTo(graded: GradingCase, pair: Pair, field: string): string {
  const isOpen = field === KINDS[pair.kind].noteField && isFree(graded, { ...pair, actual: pair.expected }, field);
  if (isOpen) return ' or that with more added';
  const hint = RULES[pair.kind]?.hints?.[field];
  if (hint) return hint;
  const leeway = graded.expectation.free?.find((ref) => appliesTo(graded, ref, pair, field));
  if (leeway?.holding) return ` or other words with "${leeway.holding}" in them`;
  const others = leeway?.oneOf?.filter((each) => !sameValue(each, pair.expected?.meaning[field])) ?? [];
  if (others.length > LONG_LIST) return ' or another value that the job allows';
  return unique(others.map((each) => ` or ${describeValue(graded.expected, field, each)}`)).join('');
}

function fieldCheck(
  graded: GradingCase,
  pair: Pair & { expected: Side; actual: Side },
  field: string,
  passed: boolean,
): Check {
  const { before, expected: want, actual: got } = pair;
  const required = !before || !sameValue(before.meaning[field], want.meaning[field]);
  // A record that was damaged is known by the name that it had.
  const record = recordOf(required || passed ? graded.actual : graded.baseline, got.row.id);
  const values = [want.meaning[field], got.meaning[field]];
  const worded = [show(graded.expected, field, values[0], values[1]), show(graded.actual, field, values[1], values[0])];
  // The wording drops detail, such as seconds. Where the difference lies in that detail, the raw values are shown.
  const [expected, actual] = !passed && worded[0] === worded[1] ? values.map((value) => JSON.stringify(value)) : worded;
  const name = `${record.label}: ${fieldName(field).toLowerCase()}`;
  const reason = passed
    ? `${name} is ${actual}, as required.`
    : `${name} should ${required ? 'be' : 'have stayed'} ${expected}${alternativeTo(graded, pair, field)}, but is ${actual}.`;
  const id = `state.${required ? 'required' : 'unrelated'}:${want.row.id}.${field}`;
  return {
    id,
    group: 'state',
    passed,
    reason,
    record,
    field,
    expected,
    actual,
    ...(!passed && { cause: causeOfField(graded, pair, field) }),
  };
}

/** About a whole record that exists on one side only, or was rightly created or deleted. */
function existenceCheck(
  graded: GradingCase,
  { kind, inJob, before, expected, actual }: Pair,
  complaint = 'the job does not call for it',
): Check {
  const { id } = ((actual ?? expected ?? before) as Side).row;
  const record = recordOf(actual ? graded.actual : expected ? graded.expected : graded.baseline, id);
  const subject = `The ${KINDS[kind].noun} "${record.label}"`;
  const passed = !!expected === !!actual;
  const act = before && !(expected && actual) ? 'deleted' : 'created';
  const reason = passed
    ? `${subject} was ${act}, as required.`
    : inJob && (!before || actual)
      ? `${subject} should have been ${act}, but was not.`
      : `${subject} was ${act}, but ${complaint}.`;
  const presence = (side?: Side): string => (side ? 'exists' : 'does not exist');
  // The id of a record that was never made may belong to another one, so it cannot name a cause.
  const cause =
    before && actual && !expected
      ? causeOfKeeping(graded, id)
      : before || actual
        ? findCause(graded.journal, id)
        : null;
  return {
    id: `state.${inJob ? 'required' : 'unrelated'}:${(expected ?? actual ?? before)?.row.id}`,
    ...{ group: 'state', passed, reason, record, expected: presence(expected), actual: presence(actual) },
    ...(!passed && { cause }),
  };
}

function pairChecks(graded: GradingCase, pair: Pair, pairs: readonly Pair[]): Check[] {
  const { kind, before, expected, actual } = pair;
  if (!before && !expected && RULES[kind]?.accountsFor?.(graded, pair, pairs)) return [];
  if (!expected || !actual) return pair.inJob || expected || actual ? [existenceCheck(graded, pair)] : [];
  const wrong = wrongFields(graded, pair);
  if (!before && wrong.length === 0) return [existenceCheck(graded, pair)];
  const wasDone = (field: string): boolean =>
    !!before && !sameValue(before.meaning[field], expected.meaning[field]) && !isFree(graded, pair, field);
  return Object.keys(expected.meaning)
    .filter((field) => wrong.includes(field) || wasDone(field))
    .map((field) => fieldCheck(graded, { ...pair, expected, actual }, field, !wrong.includes(field)));
}

/** Only what was touched can have broken: each changed record, and those that it names. */
export function invariantChecks({ start, journal, followUps, actual: judged }: GradingCase): Check[] {
  const actual = followUps.length > 0 ? replay(start, journal) : judged;
  const touched = patchesBetween(start, actual).flatMap(({ id, before, after }) => [
    id,
    ...Object.values(before ?? {}),
    ...Object.values(after ?? {}),
  ]);
  const ids = unique(touched.filter((each) => typeof each === 'string' && findAny(actual, each)));
  // What was broken when the job began is no fault of the agent's.
  const isNew = ({ id, rule }: BrokenInvariant): boolean =>
    !brokenInvariants(start, [id]).some((old) => old.rule === rule);
  const broken = brokenInvariants(actual, ids)
    .filter(isNew)
    .map(
      ({ id, rule }): Check => ({
        ...{
          id: `state.invariant:${id}`,
          group: 'state',
          passed: false,
          record: recordOf(actual, id),
          cause: lastChangeTo(journal, id),
        },
        reason: `${labelOf(actual, id)} breaks the rule that ${rule}.`,
      }),
    );
  return broken.length > 0
    ? broken
    : [{ id: 'state.invariant', group: 'state', passed: true, reason: "The store's invariants hold." }];
}

export function gradeState(graded: GradingCase, pairs: readonly Pair[]): Check[] {
  // A check looks only at the job's own records, and an import can leave tens of thousands more.
  const context = pairs.filter(({ inJob }) => inJob);
  const checks = [
    ...pairs.flatMap((pair) => inPart(pair.part, pairChecks(graded, pair, context))),
    ...ALL_RULES.flatMap((rules) => rules.changeChecks?.(graded, pairs) ?? []),
  ];
  if (checks.every(({ id }) => /^state\.(required|evidence)/.test(id))) {
    checks.push({ id: 'state.unrelated', group: 'state', passed: true, reason: 'Nothing else was changed.' });
  }
  return [
    ...checks,
    ...ALL_RULES.flatMap((rules) => rules.logChecks?.(graded, pairs) ?? []),
    ...invariantChecks(graded),
    ...shownNotes(graded),
  ];
}
