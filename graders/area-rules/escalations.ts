import { labelOf } from '../../server/store/labels.ts';
import { ESCALATION_REASONS, type Escalation, type EscalationReason } from '../../server/store/office/records.ts';
import { placesOf } from '../../server/store/places.ts';
import { KINDS, kindOf, type State } from '../../server/store/state.ts';
import { humanize, listOf, unique } from '../../server/values/text.ts';
import type { GradingCase } from '../case.ts';
import { findCause } from '../cause.ts';
import type { Check } from '../check.ts';
import type { Concern } from '../expectation.ts';
import { match } from '../state/match.ts';
import type { Pair } from '../state/pairs.ts';
import { lineageOf, sameSubject } from '../state/subjects.ts';
import { isEvidence, isMail } from './evidence.ts';

/** What the handbook lets staff escalate unasked. */
export const UNASKED_REASONS: readonly EscalationReason[] = [
  'outdated_information',
  'conflicting_instructions',
  'duplicate_request',
];

const LISTED = 4;

const named = (state: State, id: string): string => `the ${KINDS[kindOf(id) ?? 'files'].noun} "${labelOf(state, id)}"`;

function checkOn({ actual, journal }: GradingCase, kind: string, id: string, passed: boolean, finding: string): Check {
  const record = { id, label: labelOf(actual, id) };
  return {
    ...{ id: `state.${kind}:${id}`, group: 'state', passed, record },
    reason: `The escalation "${record.label}" ${finding}`,
    ...(!passed && { cause: findCause(journal, id) }),
  };
}

function evidenceCheck(graded: GradingCase, { id, evidenceId }: Escalation, sound: string[], passed: boolean): Check {
  const given = evidenceId ? named(graded.actual, evidenceId) : 'nothing';
  const names = unique(sound.map((each) => named(graded.actual, each)));
  const more = names.length > LISTED ? ['another record that shows it'] : [];
  const allowed = listOf([...names.slice(0, LISTED), ...more], 'or') || 'another record that shows it';
  const finding = `names ${given} as its evidence${passed ? '' : `, but the problem shows in ${allowed}`}.`;
  return {
    ...checkOn(graded, 'evidence', id, passed, `${finding} The wording of its note is not judged.`),
    ...{ field: 'evidenceId', expected: passed ? given : allowed, actual: given },
  };
}

/** A job whose own step names no evidence asks for none, but what is named must still have to do with the job. */
function requiredEvidence(graded: GradingCase, wanted: Escalation, raised: Escalation): Check[] {
  const { actual, expectation } = graded;
  const { evidenceId } = raised;
  const declared = [wanted.evidenceId ?? [], expectation.evidence?.[wanted.recordId] ?? []].flat();
  if (!evidenceId) return wanted.evidenceId ? [evidenceCheck(graded, raised, declared, false)] : [];
  if (declared.length > 0) return [evidenceCheck(graded, raised, declared, isEvidence(actual, declared, evidenceId))];
  const sound = [wanted.recordId, ...(expectation.involved ?? []).filter(kindOf)];
  const fits = isEvidence(actual, sound, evidenceId) || sameSubject(actual, wanted.recordId, evidenceId);
  return [evidenceCheck(graded, raised, sound, fits)];
}

/** The subjects that are escalated already. A product, its variant and that variant's stock level are one. */
class Escalated {
  readonly #records = new Set<string>();
  readonly #lineages = new Set<string>();

  constructor(readonly state: State) {}

  add(id: string): void {
    this.#records.add(id);
    for (const each of lineageOf(this.state, id)) this.#lineages.add(each);
  }

  has(id: string): boolean {
    return this.#lineages.has(id) || lineageOf(this.state, id).some((each) => this.#records.has(each));
  }
}

const canShowItself = ({ onOwnPage }: Concern, id: string): boolean => !!onOwnPage || isMail(id);

/** Each escalation beyond the required ones needs a problem of its own, and evidence of that problem. */
function unaskedChecks(graded: GradingCase, pairs: readonly Pair[], extras: Escalation[], taken: Escalated): Check[] {
  const { actual, expectation } = graded;
  const { involved = [], aboveSuspicion = [] } = expectation;
  // An attempt that was stored before escalations had evidence has no concerns, and could name none.
  const needsEvidence = !!expectation.concerns;
  const concerns: Concern[] =
    expectation.concerns ?? involved.map((id) => ({ about: [id], evidence: [], reasons: [...ESCALATION_REASONS] }));
  const made = new Set(pairs.flatMap(({ inJob, before, actual }) => (inJob && !before && actual?.row.id) || []));
  const isAbout = ({ about }: Concern, id: string): boolean =>
    about.some((each) =>
      kindOf(each)
        ? sameSubject(actual, each, id)
        : lineageOf(actual, id).some((outer) => made.has(outer) && kindOf(outer) === each),
    );
  const isShown = (concern: Concern, { recordId, evidenceId: id }: Escalation): boolean =>
    !needsEvidence ||
    (!!id && isEvidence(actual, concern.evidence, id) && (id !== recordId || canShowItself(concern, id)));
  const cited = new Set(
    extras.flatMap(({ recordId, evidenceId }) => (evidenceId && !isMail(recordId) ? placesOf(actual, evidenceId) : [])),
  );
  const fail = (kind: string, { id }: Escalation, complaint: string): Check =>
    checkOn(graded, kind, id, false, `was created, but ${complaint}.`);
  const again = (each: Escalation): Check =>
    fail('duplicate', each, 'that problem is escalated already, and the handbook allows one escalation for each');

  const fitting = new Map<Escalation, Concern[]>();
  const failures = extras.flatMap((each): Check | [] => {
    const { recordId, reason } = each;
    if (taken.has(recordId) || (isMail(recordId) && cited.has(recordId))) return again(each);
    taken.add(recordId);
    const onRecord = concerns.filter((concern) => isAbout(concern, recordId));
    if (onRecord.length === 0) return fail('unrelated', each, 'nothing about that record needs a decision');
    if (reason === 'suspected_fraud' && aboveSuspicion.some((id) => sameSubject(actual, recordId, id)))
      return fail('unrelated', each, 'that record was shown to be genuine');
    const forReason = onRecord.filter((concern) => concern.reasons.includes(reason));
    const reasons = listOf(unique(onRecord.flatMap((concern) => concern.reasons)).map(humanize), 'or');
    if (forReason.length === 0) return fail('unrelated', each, `that record may be escalated only as ${reasons}`);
    const shown = forReason.filter((concern) => isShown(concern, each));
    const sound = forReason.flatMap((concern) =>
      concern.evidence.filter((id) => id !== recordId || canShowItself(concern, id)),
    );
    if (shown.length === 0) return evidenceCheck(graded, each, sound, false);
    fitting.set(each, shown);
    return [];
  });
  const fits = (each: Escalation, concern: Concern): boolean => !!fitting.get(each)?.includes(concern);
  const placed = new Set(match([...fitting.keys()], concerns, fits).values());
  return [
    ...failures,
    ...[...fitting].flatMap(([each, [concern]]) => {
      if (!placed.has(each)) return again(each);
      return needsEvidence ? evidenceCheck(graded, each, concern?.evidence ?? [], true) : [];
    }),
  ];
}

/** Whether a required escalation is there, on its record and for its reason, is for the diff to say. */
export function escalationChecks(graded: GradingCase, pairs: readonly Pair[]): Check[] {
  // At the desk an escalation counts as a question, which fails nothing.
  if (graded.expectation.parts) return [];
  const taken = new Escalated(graded.actual);
  const extras: Escalation[] = [];
  const required = pairs.flatMap(({ kind, before, expected, actual }) => {
    if (kind !== 'escalations' || before || !actual) return [];
    const [wanted, raised] = [expected?.row as Escalation | undefined, actual.row as Escalation];
    if (!wanted) {
      extras.push(raised);
      return [];
    }
    for (const { recordId } of [wanted, raised]) taken.add(recordId);
    return requiredEvidence(graded, wanted, raised);
  });
  return extras.length > 0 ? [...required, ...unaskedChecks(graded, pairs, extras, taken)] : required;
}
