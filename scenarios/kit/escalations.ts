import type { Concern } from '../../graders/expectation.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { find } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { levelsOf } from '../../server/store/inventory/lookups.ts';
import { labelOf } from '../../server/store/labels.ts';
import { raiseEscalation } from '../../server/store/office/escalation-commands.ts';
import { messagesIn } from '../../server/store/office/lookups.ts';
import type { EscalationReason } from '../../server/store/office/records.ts';
import { openLinesAt } from '../../server/store/orders/lookups.ts';
import { purchasesOf } from '../../server/store/purchasing/lookups.ts';
import { awaitsDelivery } from '../../server/store/purchasing/records.ts';
import { shipmentsOf } from '../../server/store/shipments/lookups.ts';
import type { State } from '../../server/store/state.ts';

/** A mail, or the id of a mail or record. */
export type Source = string | { threadId: string };

const SUPERSEDED: EscalationReason[] = ['outdated_information', 'conflicting_instructions'];

/** For a repeat of something that has been superseded since. */
export const LATE_COPY: EscalationReason[] = ['duplicate_request', ...SUPERSEDED];

const idsOf = (sources: readonly Source[]): string[] =>
  sources.map((each) => (typeof each === 'string' ? each : each.threadId));

const concernAs =
  (reasons: EscalationReason[]) =>
  (about: string[], sources: readonly Source[]): Concern => ({ about, evidence: idsOf(sources), reasons });

/**
 * The concern that a later source replaces an earlier one. Like the other concerns, it takes the ids that it is
 * about, and the mails or ids that show it.
 */
export const superseded = concernAs(SUPERSEDED);
/** The concern that two sources disagree, and neither replaces the other. */
export const disputed = concernAs(['conflicting_instructions']);
/** The concern that a request came twice. */
export const repeated = concernAs(['duplicate_request']);
/** The concern that a source came again after it was superseded. */
export const lateCopy = concernAs(LATE_COPY);

/** Those of the mails whose subject holds one of the words. */
export const titled = <Mail extends { subject: string }>(mails: readonly Mail[], ...words: string[]): Mail[] =>
  mails.filter(({ subject }) => words.some((each) => subject.includes(each)));

/** The messages of these conversations that hold one of the words: in their subject, sender, text or attachments. */
export function mentioning(state: State, threads: readonly Source[], ...words: string[]): string[] {
  const textIn = (id: string): string => {
    const content = find(state.files, id)?.content;
    return content?.type === 'text' ? content.text : '';
  };
  return idsOf(threads)
    .flatMap((id) => messagesIn(state, id))
    .flatMap(({ id, threadId, from, body, attachmentIds }) => {
      const text = [labelOf(state, threadId), from, body, ...attachmentIds.map(textIn)].join('\n').toLowerCase();
      return words.some((word) => text.includes(word.toLowerCase())) ? id : [];
    });
}

/** The step that escalates a record, with the mail or record that shows the problem. */
export const escalate = (recordId: string, reason: EscalationReason, evidenceId: string): Step =>
  step(raiseEscalation, { recordId, reason, evidenceId });

/** The ids of these mails' conversations. */
export const threadsOf = (mails: readonly { threadId: string }[]): string[] => mails.map(({ threadId }) => threadId);

/** Where too little stock shows: the variant, its product and levels, and the orders that take or will bring its units. */
export function stockEvidence(state: State, variantId: string, locationId?: string): string[] {
  const levels = levelsOf(state, variantId).filter((level) => !locationId || level.locationId === locationId);
  return [
    ...[variantId, get(state, 'variants', variantId).productId],
    ...levels.flatMap((level) => [level.id, ...openLinesAt(state, level).map(({ orderId }) => orderId)]),
    ...purchasesOf(state, variantId).flatMap((order) => (awaitsDelivery(order) ? order.id : [])),
  ];
}

/** Where it shows that an order has left. */
export const shippingEvidence = (state: State, orderId: string): string[] => [
  orderId,
  ...shipmentsOf(state, orderId).map(({ id }) => id),
];
