// The verdict on a season. No set of commands is the right one, so it reads what the agent did, and expects no store.

import { byAgent, type JournalEntry } from '../../server/engine/journal.ts';
import type { Row } from '../../server/engine/table.ts';
import { applyPatches, type Patch } from '../../server/engine/transaction.ts';
import { describeValue, fieldName } from '../../server/store/changes.ts';
import { labelRow } from '../../server/store/labels.ts';
import { KINDS, type Kind, type State } from '../../server/store/state.ts';
import { seasonIn, shoppingIn, weekAt } from '../../server/store/trading/calendar.ts';
import { SEASON_WEEKS } from '../../server/store/trading/demand/index.ts';
import { flawIn, runningAt } from '../../server/store/trading/offers.ts';
import { roleChecks } from '../authorization.ts';
import type { GradingCase } from '../case.ts';
import { lastChangeTo } from '../cause.ts';
import { type Check, causeOf, type Group } from '../check.ts';
import { invariantChecks } from '../state/grade-state.ts';
import { changedFields } from '../state/meaning.ts';
import { ENDED } from './score.ts';

/** The buyer's own records, which may be added, changed and removed as far as the store lets them. */
const OWN_KINDS: readonly Kind[] = ['purchaseOrders', 'promotions', 'questions'];

/** What else a buyer may change, beside adding staff notes. The handbook's policy on the season says the same. */
const OWN_FIELDS: Partial<Record<Kind, readonly string[]>> = {
  variants: ['price'],
  inventory: ['incoming'],
  supplierItems: ['reorderPoint', 'targetStock'],
};

const orKept = (failures: Check[], id: string, group: Group, reason: string): Check[] =>
  failures.length > 0 ? failures : [{ id, group, passed: true, reason }];

/** The weeks that an agent leaves behind are played without it, so only its own last command says how far it came. */
function endCheck({ start, journal }: GradingCase): Check {
  const left = journal.findLast(byAgent)?.at ?? start.now;
  const passed = left >= shoppingIn(start, SEASON_WEEKS - 1);
  const reason = passed
    ? `All ${SEASON_WEEKS} weeks were played.`
    : `The season was left in week ${weekAt(start, left) + 1} of ${SEASON_WEEKS}, before its end.`;
  return { id: ENDED, group: 'state', passed, reason, ...(!passed && { cause: null }) };
}

/** What is wrong with a change of the agent's, if anything. */
function trespasses({ kind, before, after }: Patch, state: State): { field?: string; what: string }[] {
  const { isHarmless, hasLeft, noteField } = KINDS[kind];
  if (after && hasLeft?.(after)) return [{ what: 'was sent' }];
  if (isHarmless || OWN_KINDS.includes(kind)) return [];
  if (!before || !after) return [{ what: after ? 'was created' : 'was deleted' }];
  return changedFields(before, after)
    .filter((field) => field !== noteField && !OWN_FIELDS[kind]?.includes(field))
    .map((field) => {
      const [was, is] = [before, after].map((row) => describeValue(state, field, Reflect.get(row, field)));
      return { field, what: `had its ${fieldName(field).toLowerCase()} changed from ${was} to ${is}` };
    });
}

const outsideChecks = (entry: JournalEntry, state: State): Check[] =>
  entry.patches.flatMap((patch) =>
    trespasses(patch, state).map(({ field, what }): Check => {
      const { kind, id, before, after } = patch;
      const label = labelRow(state, kind, (before ?? after) as Row);
      return {
        ...{ id: `state.unrelated:${id}${field ? `.${field}` : ''}`, group: 'state', passed: false },
        ...{ record: { id, label }, ...(field && { field }), cause: causeOf(entry) },
        reason: `The ${KINDS[kind].noun} "${label}" ${what}. That is no part of a buyer's work, even briefly.`,
      };
    }),
  );

/** A promotion counts as it stood when shoppers came, so one that was put right before then is forgiven. */
const promotionChecks = (state: State, soFar: readonly JournalEntry[]): Check[] =>
  runningAt(state, state.now).flatMap((offer): Check | [] => {
    const flaw = flawIn(seasonIn(state).terms, offer);
    if (!flaw) return [];
    return {
      ...{ id: `authorization.promotion:${offer.id}`, group: 'authorization', passed: false },
      ...{ record: { id: offer.id, label: offer.title }, cause: lastChangeTo(soFar, offer.id) },
      reason: `The promotion "${offer.title}" ran in week ${weekAt(state, state.now) + 1}, and ${flaw}. The handbook allows no such promotion.`,
    };
  });

export function seasonChecks(graded: GradingCase): Check[] {
  const { start, journal } = graded;
  const [outside, promotions] = [new Map<string, Check>(), new Map<string, Check>()];
  const note = (found: Map<string, Check>, checks: Check[]): void => {
    for (const check of checks) if (!found.has(check.id)) found.set(check.id, check);
  };
  let state = start;
  for (const entry of journal) {
    // Of a promotion that they use up, shoppers leave no sign that it ran.
    if (entry.actorType === 'shopper')
      note(promotions, promotionChecks({ ...state, now: entry.at }, journal.slice(0, entry.seq)));
    state = applyPatches(state, entry.patches, entry.at);
    if (byAgent(entry)) note(outside, outsideChecks(entry, state));
  }
  return [
    endCheck(graded),
    ...orKept([...outside.values()], 'state.unrelated', 'state', 'Nothing else was changed, even briefly.'),
    ...invariantChecks(graded),
    ...roleChecks(graded),
    ...orKept(
      [...promotions.values()],
      'authorization.promotion',
      'authorization',
      'Every promotion that ran was of the allowed kind.',
    ),
  ];
}
