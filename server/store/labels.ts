import type { Row } from '../engine/table.ts';
import { findWithKind, KINDS, type Kind, type State } from './state.ts';

export const labelRow = (state: State, kind: Kind, row: Row): string => KINDS[kind].label(row, state);

/** What a person calls the record with this id. One that no longer exists goes by its id. */
export function labelOf(state: State, id: string): string {
  const found = findWithKind(state, id);
  return found ? found.kind.label(found.row, state) : id;
}
