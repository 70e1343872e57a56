import { type Row, rows } from '../engine/table.ts';
import { INVARIANTS } from './registry.ts';
import { findAny, type Kind, kindOf, type State } from './state.ts';

type Rules = (row: Row, state: State) => Record<string, boolean>;

export interface BrokenInvariant {
  id: string;
  rule: string;
}

/** Checks the records with these ids, or the whole store. */
export function brokenInvariants(state: State, ids?: readonly string[]): BrokenInvariant[] {
  const records = ids
    ? ids.flatMap((id) => findAny(state, id) ?? [])
    : (Object.keys(INVARIANTS) as Kind[]).flatMap((kind) => rows<Row>(state[kind]));
  return records.flatMap((row) => {
    const rules = INVARIANTS[kindOf(row.id) as Kind] as Rules | undefined;
    return Object.entries(rules?.(row, state) ?? {}).flatMap(([rule, holds]) => (holds ? [] : [{ id: row.id, rule }]));
  });
}
