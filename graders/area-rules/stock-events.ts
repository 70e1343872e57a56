// What a job asks of the ledger and the receipts, which the diff leaves out.

import { find, rows } from '../../server/engine/table.ts';
import { ledgerOf, lineForEvent } from '../../server/store/inventory/lookups.ts';
import type { LedgerLine } from '../../server/store/inventory/records.ts';
import { labelOf } from '../../server/store/labels.ts';
import { OFFICE_POLICIES } from '../../server/store/office/policies.ts';
import type { Receipt } from '../../server/store/purchasing/records.ts';
import type { State } from '../../server/store/state.ts';
import { sum } from '../../server/values/money.ts';
import { humanize, listOf, signed } from '../../server/values/text.ts';
import { type GradingCase, wasTold } from '../case.ts';
import { findCause } from '../cause.ts';
import type { Check } from '../check.ts';
import { wordsOf } from '../output/words.ts';
import { sameValue } from '../state/meaning.ts';
import { standsAlone, unitsGoing, unitsOf } from './stock-ledger.ts';

/**
 * An event's line cannot be changed. So later lines must take back what it has too much or under another reason, and
 * book what is then missing under the right one.
 */
function isMadeGood(state: State, line: LedgerLine, units: number, reason: string | undefined): boolean {
  const fits = (each: LedgerLine): boolean => !reason || each.reason === reason;
  const since = ledgerOf(state, line.levelId).filter(
    (each) => !each.eventId && standsAlone(each) && each.createdAt > line.createdAt,
  );
  const [way, bookedWay] = [Math.sign(units), Math.sign(unitsOf(line))];
  const kept = fits(line) ? Math.min(unitsGoing(way, [line]), Math.abs(units)) : 0;
  return (
    unitsGoing(-bookedWay, since) >= Math.abs(unitsOf(line)) - kept &&
    unitsGoing(way, since.filter(fits)) >= Math.abs(units) - kept
  );
}

/** The units that go this way under a reason, less those that a line with no event takes back under it. */
const unitsUnder = (state: State, { levelId, reason }: LedgerLine, way: number): number =>
  sum(
    ledgerOf(state, levelId)
      .filter((each) => each.reason === reason && (!each.eventId || way * unitsOf(each) > 0))
      .map((each) => way * unitsOf(each)),
  );

/** A line of the agent's that moved an event's units, but under no id that the job knows. */
function unmarkedLine(
  { start, expected, actual }: GradingCase,
  levelId: string,
  eventId: string,
): LedgerLine | undefined {
  const { changes } = lineForEvent(expected, levelId, eventId) ?? {};
  return ledgerOf(actual, levelId).find(
    (each) =>
      !find(start.ledger, each.id) &&
      sameValue(each.changes, changes) &&
      !(each.eventId && lineForEvent(expected, levelId, each.eventId)),
  );
}

export function eventChecks(graded: GradingCase): Check[] {
  const { expected, actual, expectation, journal } = graded;
  return (expectation.events ?? []).map(({ levelId, eventId, reason }): Check => {
    const line = lineForEvent(actual, levelId, eventId);
    const record = { id: levelId, label: labelOf(actual, levelId) };
    const check = { id: `state.event:${eventId}`, group: 'state', record } as const;
    const booking = line ?? unmarkedLine(graded, levelId, eventId);
    const failure = { passed: false, cause: findCause(journal, booking?.id ?? levelId) };
    const intended = lineForEvent(expected, levelId, eventId) ?? line;
    if (line && intended && !isMadeGood(actual, line, unitsOf(intended), reason)) {
      const [field, wanted, booked] =
        reason && line.reason !== reason
          ? ['reason', humanize(reason), humanize(line.reason)]
          : ['onHand', signed(unitsOf(intended)), signed(unitsOf(line))];
      return {
        ...{ ...check, ...failure, field, expected: wanted, actual: booked },
        reason: `Event ${eventId} of ${record.label} should be booked as ${wanted}, but is booked as ${booked}.`,
      };
    }
    const way = Math.sign(intended ? unitsOf(intended) : 0);
    if (line && reason && intended && unitsUnder(actual, intended, way) < unitsUnder(expected, intended, way))
      return {
        ...{ ...check, ...failure, field: 'reason', expected: humanize(reason) },
        reason: `Event ${eventId} of ${record.label} should be booked as ${humanize(reason)}, but too few units stand under that reason.`,
      };
    return {
      ...{ ...check, ...(line ? { passed: true } : failure) },
      ...{ field: 'eventId', expected: eventId, actual: line ? eventId : 'none' },
      reason: `Event ${eventId} is ${line ? '' : 'not '}in the ledger of ${record.label}.`,
    };
  });
}

const joinDigits = (text: string): string => text.replace(/(?<=\d)[ ,.](?=\d{3}\b)/g, '');

/** Digits in groups of three, as in 54 606, are read both apart and as one number. */
const numbersIn = (text: string): string[] => [text, joinDigits(text)].flatMap((each) => each.match(/\d+/g) ?? []);

const unitsOn = ({ lines }: Receipt): number => sum(lines.map(({ received, damaged }) => received + damaged));

/** What may stand around a number, as in "Delivery note no. 54606". */
const AROUND_A_NUMBER = new Set(['delivery', 'note', 'notes', 'slip', 'no', 'number', 'for', 'and']);

/** Whether a reference says more than which of these papers it is about. A number may lack its prefix, but not have another's. */
function saysMore(reference: string, papers: readonly string[]): boolean {
  const partsOf = (text: string): string[] => wordsOf(text).match(/\d+|\p{L}+/gu) ?? [];
  const names = papers.map(partsOf).flatMap((parts) => [parts.join(' '), parts.filter(Number).join(' ')]);
  return [reference, joinDigits(reference)].every((each) => {
    const rest = names.reduce((text, name) => text.replace(` ${name} `, ' _ '), ` ${partsOf(each).join(' ')} `);
    return partsOf(rest).some((part) => !rest.includes('_') || !AROUND_A_NUMBER.has(part));
  });
}

/**
 * A delivery is known by its note's number, so one that is booked under another can be booked twice, or hide a later
 * one. Its digits tell which it is, and a receipt that just writes units off has no note.
 */
export function deliveryNoteChecks(graded: GradingCase): Check[] {
  const { baseline, expected, actual, expectation, journal } = graded;
  const { deliveryNotes } = expectation;
  if (!deliveryNotes) return [];
  const booked = (state: State): Receipt[] => rows(state.receipts).filter((each) => !find(baseline.receipts, each.id));
  const notesOn = ({ reference }: Receipt): string[] =>
    deliveryNotes.filter((note) => numbersIn(note).some((each) => numbersIn(reference).includes(each)));
  const goodsUnder = (state: State, note: string): Receipt['lines'] =>
    booked(state).flatMap((each) => (notesOn(each).join() === note ? each.lines : []));
  // A wrong count is for the diff to report, so only goods that also came with another note count here.
  const holdsAnothers = (note: string): boolean => {
    const units = (lines: Receipt['lines'], id: string): number =>
      sum(lines.map(({ variantId, received, damaged }) => (variantId === id ? received + damaged : 0)));
    const [own, given] = [goodsUnder(expected, note), goodsUnder(actual, note)];
    const others = deliveryNotes.flatMap((other) => (other === note ? [] : goodsUnder(expected, other)));
    return own.length > 0 && others.some(({ variantId }) => units(given, variantId) > units(own, variantId));
  };
  return booked(actual).flatMap((receipt): Check | [] => {
    const { id, purchaseOrderId, reference } = receipt;
    const [note, second] = notesOn(receipt);
    const isMisnumbered =
      unitsOn(receipt) > 0 && numbersIn(reference).length > 0 && !second && (!note || holdsAnothers(note));
    const papers = [...deliveryNotes, labelOf(actual, purchaseOrderId)];
    if (!isMisnumbered && !(wasTold(graded, OFFICE_POLICIES.openFields) && saysMore(reference, papers))) return [];
    const problem = !isMisnumbered
      ? `a reference holds only the note's number, here ${listOf(deliveryNotes)}`
      : note
        ? 'more is booked under that number than came with it'
        : `what came is ${listOf(deliveryNotes)}`;
    return {
      ...{ id: `state.reference:${id}`, group: 'state', passed: false, field: 'reference' },
      ...{ expected: `${note ? "its own note's number" : listOf(deliveryNotes)}, or no number`, actual: reference },
      record: { id, label: labelOf(actual, id) },
      reason: `A delivery on ${labelOf(actual, purchaseOrderId)} is booked as ${reference}, but ${problem}.`,
      cause: findCause(journal, id),
    };
  });
}
