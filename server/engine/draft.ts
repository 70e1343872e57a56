import { ALL_KINDS, type Kind, type State } from '../store/state.ts';
import { CHUNK_ROWS, type Drafting, type KeysOf, type Row, rows, slotOf, type Table } from './table.ts';

interface Index {
  /** How many of the table's writes it has taken in. */
  read: number;
  keysAt: (readonly string[] | undefined)[];
  /** Each list is in order. */
  slotsOf: Map<string, number[]>;
}

const NONE: readonly string[] = [];

/** A table that is written in place. Its indexes follow the writes, where an immutable table's are made again for each chunk. */
class Draft<T extends Row> implements Table<T>, Drafting<T> {
  readonly prefix: string;
  slots = 0;
  readonly chunks: (T | null)[][] = [];
  readonly draft = this;
  readonly #all: (T | null)[] = [];
  readonly #written: number[] = [];
  readonly #indexes = new Map<KeysOf<T>, Index>();
  #list: T[] | undefined;
  #hasGaps = false;

  constructor(table: Table<T>) {
    this.prefix = table.prefix;
    for (const row of rows(table)) this.write(slotOf(row.id), row);
    this.#fill(table.slots);
  }

  write(slot: number, row: T | null): void {
    this.#fill(slot);
    this.#set(slot, row);
    this.#written.push(slot);
    this.#list = undefined;
  }

  rows(): readonly T[] {
    this.#list ??= this.#hasGaps ? this.#all.filter((row) => row !== null) : (this.#all.slice() as T[]);
    return this.#list;
  }

  lookUp(keysOf: KeysOf<T>, key: string): T[] {
    let index = this.#indexes.get(keysOf);
    if (!index) {
      index = { read: 0, keysAt: [], slotsOf: new Map() };
      this.#indexes.set(keysOf, index);
    }
    while (index.read < this.#written.length) this.#enter(index, keysOf, this.#written[index.read++] as number);
    const found: T[] = [];
    for (const slot of index.slotsOf.get(key) ?? []) found.push(this.#all[slot] as T);
    return found;
  }

  #fill(slots: number): void {
    while (this.slots < slots) this.#set(this.slots, null);
  }

  #set(slot: number, row: T | null): void {
    if (slot === this.chunks.length * CHUNK_ROWS) this.chunks.push([]);
    (this.chunks[Math.floor(slot / CHUNK_ROWS)] as (T | null)[])[slot % CHUNK_ROWS] = row;
    this.#all[slot] = row;
    this.#hasGaps ||= row === null;
    this.slots = this.#all.length;
  }

  #enter({ keysAt, slotsOf }: Index, keysOf: KeysOf<T>, slot: number): void {
    const row = this.#all[slot];
    const [old, keys] = [keysAt[slot] ?? NONE, row ? keysOf(row) : NONE];
    if (old.length === keys.length && old.every((key, at) => key === keys[at])) return;
    keysAt[slot] = keys;
    for (const key of old) slotsOf.set(key, slotsOf.get(key)?.filter((each) => each !== slot) ?? []);
    for (const key of keys) {
      const slots = slotsOf.get(key);
      if (!slots) slotsOf.set(key, [slot]);
      else {
        const at = slots.findLastIndex((each) => each <= slot);
        if (slots[at] !== slot) slots.splice(at + 1, 0, slot);
      }
    }
  }
}

function mapTables(state: State, change: (table: Table<Row>, kind: Kind) => Table<Row>): State {
  const tables = ALL_KINDS.map((kind) => [kind, change(state[kind], kind)]);
  return { ...state, ...Object.fromEntries(tables) };
}

/**
 * A copy of the state that transactions write in place, which is several times faster over thousands of commands. It
 * keeps no past: nothing can be undone, and a state read earlier changes with it. So it is only for seeding.
 */
export const startDraft = (state: State): State => mapTables(state, (table) => new Draft(table));

/** The immutable state that a draft has come to, sharing the chunks that are still as in `from`. The draft must not be written again. */
export const finishDraft = (draft: State, from?: State): State =>
  mapTables(draft, ({ prefix, slots, chunks }, kind) => ({
    prefix,
    slots,
    chunks: chunks.map((chunk, index) => {
      const old = from?.[kind].chunks[index];
      return old?.length === chunk.length && chunk.every((row, at) => row === old[at]) ? old : chunk;
    }),
  }));
