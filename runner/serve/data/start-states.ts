import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sha256 } from '../../../server/engine/hash.ts';
import type { Row, Table } from '../../../server/engine/table.ts';
import { ALL_KINDS, type State } from '../../../server/store/state.ts';
import { nameOfStart, packStart, workOutName } from '../../episodes/start-file.ts';
import { readStart } from '../../episodes/stored-attempt.ts';
import { removeDurably, writeWhole } from '../../system/files.ts';

type Chunk = Table<Row>['chunks'][number];

/** Each start state is on disk once, for as long as any episode began from it. */
export class StartStates {
  readonly #users = new Map<string, number>();
  readonly #packed = new WeakMap<State, Buffer>();

  constructor(readonly folder: string) {}

  #path(name: string): string {
    return join(this.folder, `${name}.json.gz`);
  }

  #count(name: string, change: 1 | -1): void {
    const users = (this.#users.get(name) ?? 0) + change;
    if (users > 0) this.#users.set(name, users);
    else this.#users.delete(name);
  }

  /** Does most of the work of `add` ahead, without holding up other requests. */
  async prepare(start: State): Promise<void> {
    if (!this.#users.has(await workOutName(start))) this.#packed.set(start, await packStart(start));
  }

  /** Returns the name to read it by. */
  add(start: State): string {
    const [name, packed] = [nameOfStart(start), this.#packed.get(start)];
    this.#packed.delete(start);
    if (!this.#users.has(name))
      writeWhole(this.#path(name), packed ?? gzipSync(JSON.stringify(start)), { durable: true });
    this.#count(name, 1);
    return name;
  }

  release(name: string): void {
    this.#count(name, -1);
    if (!this.#users.has(name)) removeDurably(this.#path(name));
  }

  /** Makes a reader whose states share their equal chunks, as those on one seed did before they were stored. */
  reader(): (name: string) => State {
    const [states, chunks] = [new Map<string, State>(), new Map<string, Chunk>()];
    const shared = (chunk: Chunk): Chunk => {
      const hash = sha256(JSON.stringify(chunk));
      if (!chunks.has(hash)) chunks.set(hash, chunk);
      return chunks.get(hash) ?? chunk;
    };
    const read = (name: string): State => {
      const state = readStart(this.#path(name));
      const tables = ALL_KINDS.map((kind) => {
        const table: Table<Row> = state[kind];
        return [kind, { ...table, chunks: table.chunks.map(shared) }];
      });
      return { ...state, ...Object.fromEntries(tables) };
    };
    return (name) => {
      const state = states.get(name) ?? read(name);
      states.set(name, state);
      this.#count(name, 1);
      return state;
    };
  }
}
