import { byAgent } from '../../server/engine/journal.ts';
import { differingIds, find, type Row } from '../../server/engine/table.ts';
import { idsAddedBy, type Patch } from '../../server/engine/transaction.ts';
import type { Meaning } from '../../server/store/kind.ts';
import { ALL_KINDS, KINDS, type Kind, type State } from '../../server/store/state.ts';
import { unique } from '../../server/values/text.ts';
import { RULES } from '../area-rules/index.ts';
import type { GradingCase } from '../case.ts';
import { isDelivery } from '../documents/grade-documents.ts';
import type { FieldRef, Leeway } from '../expectation.ts';
import { wordsOf } from '../output/words.ts';
import { Parts } from '../parts.ts';
import { match } from './match.ts';
import { meaningOf, sameValue, staffTextOf } from './meaning.ts';
import { keepsNotes, subjectsOfJob } from './notes.ts';
import { sameSubject } from './subjects.ts';

export interface Side {
  row: Row;
  meaning: Meaning;
}

/** A record as it should be and as it is. Either is missing where there is no such record. */
export interface Pair {
  kind: Kind;
  /** As it was before the agent acted. */
  before?: Side;
  expected?: Side;
  actual?: Side;
  /** The job creates, changes or deletes it. */
  inJob: boolean;
  /** In a job of several parts, the one that expects it. */
  part?: string;
}

export const refersTo = (ref: FieldRef, pair: Pair): boolean =>
  'id' in ref
    ? ref.id === pair.before?.row.id
    : ref.newIn === pair.kind && ref.part === pair.part && !pair.before && !!pair.expected;

export const isByLook = ({ expectation }: GradingCase, pair: Pair, field: string): boolean =>
  !!expectation.free?.some((ref) => ref.byLook && ref.field === field && refersTo(ref, pair));

const lettersOf = (value: unknown): string => wordsOf(String(value)).replaceAll(' ', '');

/** The signs that change a meaning: a doubt, a bracket left from a blank, a symbol, and the plus of a country code. */
const signsIn = (value: unknown): string[] => [
  ...(String(value).match(/[?[\]%]|(?![+|×])\p{S}/gu) ?? []),
  ...(/^[^\d+]*\+/.test(String(value)) ? ['+'] : []),
];

export function isWithinLeeway({ oneOf, noneOf, someOf, anySpelling, holding }: Leeway, value: unknown): boolean {
  if (someOf && ![value].flat().every((item) => someOf.some((each) => sameValue(each, item)))) return false;
  if (holding && !lettersOf(value).includes(lettersOf(holding))) return false;
  const gist = (each: unknown): unknown => (anySpelling ? lettersOf(each) : each);
  const isIt = (each: unknown): boolean =>
    sameValue(gist(each), gist(value)) && signsIn(value).every((sign) => signsIn(each).includes(sign));
  return (oneOf?.some(isIt) ?? true) && !noneOf?.some(isIt);
}

/** Whether a leeway is for this field of this record, in this attempt. */
export function appliesTo({ journal }: GradingCase, leeway: Leeway, pair: Pair, field: string): boolean {
  if (leeway.field !== field || !refersTo(leeway, pair)) return false;
  const tookIt = ({ kind, id, after }: Patch): boolean =>
    kind === pair.kind &&
    id !== pair.actual?.row.id &&
    sameValue(Reflect.get(after ?? {}, field), pair.expected?.meaning[field]);
  return !leeway.ifTaken || journal.some(({ patches }) => patches.some(tookIt));
}

/** A record that the job is about takes any further note. A title is free only where the job gives one. */
function isStaffTextFree(graded: GradingCase, pair: Pair, field: string, involved: boolean): boolean {
  const { before, expected } = pair;
  if (!before) return pair.inJob;
  if (field !== KINDS[pair.kind].noteField) return !sameValue(before.meaning[field], expected?.meaning[field]);
  return (involved || subjectsOfJob(graded).has(before.row.id)) && keepsNotes(pair);
}

/** Whether the expectation lets this field of the actual record differ from the expected one. */
export function isFree(graded: GradingCase, pair: Pair, field: string): boolean {
  const { expectation, actual: state } = graded;
  const value = pair.actual?.meaning[field];
  const names = (ref: FieldRef): boolean => ref.field === field && refersTo(ref, pair);
  if (expectation.texts?.some(names)) return true;
  const leeway = expectation.free?.find((ref) => appliesTo(graded, ref, pair, field) && isWithinLeeway(ref, value));
  if (leeway) return !!leeway.oneOf || field !== KINDS[pair.kind].noteField || keepsNotes(pair);
  if (expectation.exact?.some(names)) return false;
  const involved = !!pair.before && !!expectation.involved?.includes(pair.before.row.id);
  if (field === staffTextOf(pair.kind)) return isStaffTextFree(graded, pair, field, involved);
  if (field === KINDS[pair.kind].about) return sameSubject(state, String(value), String(pair.expected?.meaning[field]));
  return !!RULES[pair.kind]?.isFree?.(pair, field, involved);
}

/** The fields in which the actual record is wrong. */
export function wrongFields(graded: GradingCase, pair: Pair): string[] {
  const { expected, actual } = pair;
  if (!expected || !actual) return [];
  return Object.keys(expected.meaning).filter(
    (field) => !sameValue(expected.meaning[field], actual.meaning[field]) && !isFree(graded, pair, field),
  );
}

export const isCalledOff = (kind: Kind, row: Row): boolean =>
  KINDS[kind].isCalledOff?.(row) ?? Reflect.get(row, 'status') === 'cancelled';

function pairsOfKind(graded: GradingCase, kind: Kind, parts: Parts, theirs: ReadonlySet<string>): Pair[] {
  const { start, baseline, expected, actual } = graded;
  const { about, countsInParent, isWithdrawn } = KINDS[kind];
  const side = (state: State, id: string, inJob: boolean): Side | undefined => {
    const row = find<Row>(state[kind], id);
    return row && { row, meaning: meaningOf(kind, row, state, start, inJob) };
  };
  // In a job of parts, what others made has the same id everywhere. In an older stored run it may not.
  const existed = (id: string): boolean => !!find<Row>((graded.expectation.parts ? baseline : start)[kind], id);
  const isOwn = (state: State, id: string): boolean =>
    !existed(id) && !(state === actual ? theirs.has(id) : find<Row>(baseline[kind], id));
  const isAccountedFor = (state: State, id: string): boolean => {
    const row = find<Row>(state[kind], id);
    return !!row && !!countsInParent?.(row, state) && isOwn(state, id);
  };
  const changedIn = (state: State): string[] =>
    differingIds(start[kind], state[kind]).filter((id) => !isAccountedFor(state, id));
  const diffed = (state: State): string[] =>
    changedIn(state).filter((id) => !isDelivery(graded.expectation, start, state, id));
  const actualIds = diffed(actual);
  const pairs = unique([...diffed(expected), ...actualIds.filter(existed)]).map((id): Pair => {
    const inJob = find<Row>(baseline[kind], id) !== find<Row>(expected[kind], id);
    return {
      kind,
      inJob,
      part: parts.ofExpected(id),
      before: side(baseline, id, inJob),
      expected: side(expected, id, inJob),
      actual: existed(id) ? side(actual, id, inJob) : undefined,
    };
  });

  // New records match by content. So does one that was deleted by mistake and made again.
  const newIds = new Set(actualIds.filter((id) => !existed(id)));
  const seekers = pairs.filter((pair) => pair.expected && !pair.actual);
  const faults = (pair: Pair, id: string): string[] =>
    wrongFields(graded, { ...pair, actual: side(actual, id, pair.inJob) });
  const assign = (pair: Pair, id: string): void => {
    pair.actual = side(actual, id, pair.inJob);
    newIds.delete(id);
  };
  for (const [id, pair] of match(seekers, [...newIds], (each, id) => faults(each, id).length === 0)) assign(pair, id);
  // Calling a record off is how adding it is undone, where it can no longer be deleted.
  for (const id of newIds) {
    const row = find<Row>(actual[kind], id);
    const isUndone = row && (isWithdrawn?.(row) || (isCalledOff(kind, row) && parts.isRetractable(kind, id)));
    if (isUndone && row.createdAt > start.now) newIds.delete(id);
  }
  // What is left fails either way. Pairing near misses lets the failure name the field.
  for (const pair of seekers.filter((each) => !each.actual && !(each.before && existed(each.before.row.id)))) {
    const near = [...newIds]
      .flatMap((id) =>
        isOwn(actual, id) === !pair.before && parts.ofActual(id) === pair.part ? { id, wrong: faults(pair, id) } : [],
      )
      .filter(({ wrong }) => !about || !wrong.includes(about));
    const [nearest] = near.sort((a, b) => a.wrong.length - b.wrong.length);
    if (nearest) assign(pair, nearest.id);
  }
  return [...pairs, ...[...newIds].map((id) => ({ kind, inJob: false, actual: side(actual, id, false) }))];
}

/** Every record that differs from the start in the expected or the actual store, each with its counterpart. */
export function pairRecords(graded: GradingCase): Pair[] {
  // A season expects no store to compare with.
  if (graded.expectation.season) return [];
  const parts = Parts.of(graded);
  const theirs = new Set(graded.journal.flatMap((entry) => (byAgent(entry) ? [] : idsAddedBy(entry.patches))));
  return ALL_KINDS.filter((kind) => !KINDS[kind].isLog).flatMap((kind) => pairsOfKind(graded, kind, parts, theirs));
}
