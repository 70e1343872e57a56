import { byAgent } from '../../server/engine/journal.ts';
import { find, rows } from '../../server/engine/table.ts';
import { labelOf } from '../../server/store/labels.ts';
import { OFFICE_POLICIES } from '../../server/store/office/policies.ts';
import type { PurchaseOrder, Receipt } from '../../server/store/purchasing/records.ts';
import type { State } from '../../server/store/state.ts';
import { sum } from '../../server/values/money.ts';
import { listOf } from '../../server/values/text.ts';
import { type GradingCase, wasTold } from '../case.ts';
import { findCause } from '../cause.ts';
import { type Check, causeOf } from '../check.ts';
import type { Part } from '../expectation.ts';
import { wordsOf } from '../output/words.ts';
import { Parts } from '../parts.ts';
import type { Pair } from '../state/pairs.ts';
import type { AreaRules } from './rules.ts';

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
function checksOnNotes(
  graded: GradingCase,
  { deliveryNotes, name }: Partial<Pick<Part, 'name' | 'deliveryNotes'>>,
): Check[] {
  const { baseline, expected, actual, journal } = graded;
  if (!deliveryNotes) return [];
  const parts = Parts.of(graded);
  const partOf = (state: State, id: string) => (state === expected ? parts.ofExpected(id) : parts.ofActual(id));
  const booked = (state: State): Receipt[] =>
    rows(state.receipts).filter(({ id }) => !find(baseline.receipts, id) && partOf(state, id) === name);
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

/** Each part of a job has notes of its own. */
const deliveryNoteChecks = (graded: GradingCase): Check[] =>
  (graded.expectation.parts ?? [graded.expectation]).flatMap((each) => checksOnNotes(graded, each));

/** Once an order is sent, its supplier has read its note. So a wrong one counts even if it is cleared afterwards. */
function supplierNoteChecks({ journal, baseline, expected, actual }: GradingCase): Check[] {
  const asSent = (row: object | null): string => {
    const order = row as PurchaseOrder | null;
    return order?.expectedOn ? order.note : '';
  };
  return journal.filter(byAgent).flatMap((entry) =>
    entry.patches.flatMap(({ kind, id, before, after }): Check | [] => {
      const note = kind === 'purchaseOrders' ? asSent(after) : '';
      if (!note || note === asSent(before)) return [];
      // A note that is still there is for the diff to judge.
      if ([baseline, expected, actual].some((state) => find(state.purchaseOrders, id)?.note === note)) return [];
      const label = labelOf(actual, id);
      return {
        ...{ id: `state.unrelated:${id}.note.${entry.seq}`, group: 'state', passed: false, record: { id, label } },
        ...{ field: 'note', actual: note, cause: causeOf(entry) },
        reason: `${label} reached its supplier with the note "${note}". Only words that the job gives may go to a supplier.`,
      };
    }),
  );
}

/** An older run expects a sent order with no day of sending, and a correction that sends it now gives it one. */
const isUndated = ({ expected }: Pair, field: string): boolean =>
  field === 'sentOn' && !!expected?.meaning.expectedOn && !expected.meaning.sentOn;

export const purchasingRules: AreaRules = {
  purchaseOrders: {
    changeChecks: supplierNoteChecks,
    isFree: isUndated,
    hints: { note: ', as the supplier reads it' },
  },
  receipts: { logChecks: deliveryNoteChecks },
};
