import { find } from '../../server/engine/table.ts';
import { findWithKind, kindOf, type State } from '../../server/store/state.ts';

export const isMail = (id: string): boolean => ['threads', 'messages', 'files'].includes(kindOf(id) ?? '');

/** The record, and those whose pages show it in full: a message is read in its conversation, a refund on its payment. */
export function placesOf(state: State, id: string): string[] {
  const found = findWithKind(state, id);
  const outer = found?.kind.shownOn?.(found.row, state) ?? [];
  return [id, ...outer.flatMap((each) => (each ? placesOf(state, each) : []))];
}

/** Whether `id` is one of the `sound` pieces of evidence, a part of one, or the conversation that holds one. */
export function isEvidence(state: State, sound: readonly string[], id: string): boolean {
  const places = placesOf(state, id);
  return sound.some((each) => places.includes(each) || find(state.messages, each)?.threadId === id);
}
