import { find } from '../../server/engine/table.ts';
import { messagesAttaching } from '../../server/store/office/lookups.ts';
import { kindOf, type State } from '../../server/store/state.ts';

export const isMail = (id: string): boolean => ['threads', 'messages', 'files'].includes(kindOf(id) ?? '');

/** The record, and those whose pages show it in full: a message is read in its conversation, a refund on its payment. */
export function placesOf(state: State, id: string): string[] {
  const outer = [
    ...messagesAttaching(state, id).map((message) => message.id),
    find(state.messages, id)?.threadId ??
      find(state.ledger, id)?.levelId ??
      find(state.refunds, id)?.paymentId ??
      find(state.receipts, id)?.purchaseOrderId ??
      find(state.history, id)?.recordId,
  ];
  return [id, ...outer.flatMap((each) => (each ? placesOf(state, each) : []))];
}

/** Whether `id` is one of the `sound` pieces of evidence, a part of one, or the conversation that holds one. */
export function isEvidence(state: State, sound: readonly string[], id: string): boolean {
  const places = placesOf(state, id);
  return sound.some((each) => places.includes(each) || find(state.messages, each)?.threadId === id);
}
