import { findWithKind, type State } from '../../server/store/state.ts';

function parentOf(state: State, id: string): string | undefined {
  const found = findWithKind(state, id);
  return found?.kind.belongsTo && Reflect.get(found.row, found.kind.belongsTo);
}

/** The record, then the one that it belongs to, and so on. */
export const lineageOf = (state: State, id: string | undefined): string[] =>
  id === undefined ? [] : [id, ...lineageOf(state, parentOf(state, id))];

/**
 * Whether an escalation on one record is about the other. A product, its variant and that variant's stock level all
 * lead the owner to the same place; a sibling variant does not.
 */
export const sameSubject = (state: State, a: string, b: string): boolean =>
  lineageOf(state, a).includes(b) || lineageOf(state, b).includes(a);
