// A state on its way between threads. It is read and written a chunk at a time, so that requests get in between.

import type { Row, Table } from '../../server/engine/table.ts';
import { ALL_KINDS, type Kind, type State } from '../../server/store/state.ts';
import { paced } from '../system/pacing.ts';

/** In a chunk's JSON, the row that the base has there. */
const SAME = 0;

/** What a state has that its base lacks. A table or a chunk that is the base's own is left out, or null. */
export interface Delta extends Pick<State, 'shop' | 'now'> {
  tables: { kind: Kind; prefix: string; slots: number; chunks: (string | null)[] }[];
}

export async function toDelta(state: State, base?: State): Promise<Delta> {
  const tables: Delta['tables'] = [];
  for (const kind of ALL_KINDS.filter((each) => state[each] !== base?.[each])) {
    const { prefix, slots, chunks }: Table<Row> = state[kind];
    const written = await paced(chunks, (chunk, index) => {
      const old = base?.[kind].chunks[index];
      return chunk === old ? null : JSON.stringify(chunk.map((row, at) => (row && row === old?.[at] ? SAME : row)));
    });
    tables.push({ kind, prefix, slots, chunks: written });
  }
  return { shop: state.shop, now: state.now, tables };
}

/** It shares with `base` all that the sender's state shared with the sender's. */
export async function fromDelta({ tables, ...rest }: Delta, base?: State): Promise<State> {
  const state = { ...base, ...rest };
  for (const { kind, prefix, slots, chunks } of tables) {
    const read = await paced(chunks, (text, index) => {
      const old = base?.[kind].chunks[index];
      return text === null ? old : (JSON.parse(text) as unknown[]).map((row, at) => (row === SAME ? old?.[at] : row));
    });
    Object.assign(state, { [kind]: { prefix, slots, chunks: read } });
  }
  return state as State;
}
