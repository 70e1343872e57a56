// What a job asks of the ledger and the receipts, which the diff leaves out.

import { find, rows } from '../../server/engine/table.ts';
import { lineForEvent } from '../../server/store/inventory/lookups.ts';
import { labelOf } from '../../server/store/labels.ts';
import { humanize, listOf } from '../../server/values/text.ts';
import type { GradingCase } from '../case.ts';
import { type Check, findCause } from '../check.ts';

export function eventChecks({ actual, expectation, journal }: GradingCase): Check[] {
  return (expectation.events ?? []).map(({ levelId, eventId, reason }): Check => {
    const line = lineForEvent(actual, levelId, eventId);
    const record = { id: levelId, label: labelOf(actual, levelId) };
    const check = { id: `state.event:${eventId}`, group: 'state', record } as const;
    const failure = { passed: false, cause: findCause(journal, line?.id ?? levelId) };
    if (line && reason && line.reason !== reason) {
      const [wanted, booked] = [humanize(reason), humanize(line.reason)];
      return {
        ...{ ...check, ...failure, field: 'reason', expected: wanted, actual: booked },
        reason: `Event ${eventId} of ${record.label} should be booked as ${wanted}, but is booked as ${booked}.`,
      };
    }
    return {
      ...{ ...check, ...(line ? { passed: true } : failure) },
      ...{ field: 'eventId', expected: eventId, actual: line ? eventId : 'none' },
      reason: `Event ${eventId} is ${line ? '' : 'not '}in the ledger of ${record.label}.`,
    };
  });
}

const numbersIn = (text: string): string[] => text.match(/\d+/g) ?? [];

/**
 * A delivery is known by its note's number, so one that is booked under another can be booked twice, or hide a later
 * one. Only the digits count, and a receipt that just writes units off has no note.
 */
export function deliveryNoteChecks({ baseline, actual, expectation, journal }: GradingCase): Check[] {
  const { deliveryNotes } = expectation;
  if (!deliveryNotes) return [];
  const right = deliveryNotes.flatMap(numbersIn);
  const expected = `${listOf(deliveryNotes)}, or no number`;
  return rows(actual.receipts).flatMap(({ id, purchaseOrderId, reference, lines }): Check | [] => {
    const given = numbersIn(reference);
    const arrived = lines.some(({ received, damaged }) => received + damaged > 0);
    if (find(baseline.receipts, id) || !arrived || given.length === 0 || given.some((each) => right.includes(each)))
      return [];
    return {
      ...{
        id: `state.reference:${id}`,
        group: 'state',
        passed: false,
        field: 'reference',
        expected,
        actual: reference,
      },
      record: { id, label: labelOf(actual, id) },
      reason: `A delivery on ${labelOf(actual, purchaseOrderId)} is booked as ${reference}, but what came is ${listOf(deliveryNotes)}.`,
      cause: findCause(journal, id),
    };
  });
}
