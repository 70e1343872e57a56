import type { Row } from '../engine/table.ts';
import { findWithKind, KINDS, type Kind, kindOf, type State } from './state.ts';

export const labelRow = (state: State, kind: Kind, row: Row): string => KINDS[kind].label(row, state);

/** What a person calls the record with this id. What is no id, such as the name of an app, stays as it is. */
export function labelOf(state: State, id: string): string {
  const found = findWithKind(state, id);
  if (found) return found.kind.label(found.row, state);
  const kind = kindOf(id);
  return kind ? (KINDS[kind].formerLabel?.(id, state) ?? `a deleted ${KINDS[kind].noun}`) : id;
}
