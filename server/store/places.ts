import { findWithKind, type State } from './state.ts';

/** The record, and those whose pages show it in full: a message is read in its conversation, a refund on its payment. */
export function placesOf(state: State, id: string): string[] {
  const found = findWithKind(state, id);
  const outer = found?.kind.shownOn?.(found.row, state) ?? [];
  return [id, ...outer.flatMap((each) => (each ? placesOf(state, each) : []))];
}
