import type { Aside, Rehearsal } from '../../server/engine/aside.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import type { State } from '../../server/store/state.ts';
import { fromDelta, toDelta } from './delta.ts';
import type { ImportTasks } from './import-thread.ts';
import { ThreadPool } from './pool.ts';

/** The largest import takes about a gigabyte while it runs. */
const MAX_THREADS = 4;

/** Runs large imports. These threads are apart from those for jobs, so that no new episode or verdict waits behind one. */
export class ImportThreads implements Aside {
  readonly pool: ThreadPool<ImportTasks>;

  constructor(threads: number) {
    this.pool = new ThreadPool('dist/runner/threads/import-thread.js', Math.min(threads, MAX_THREADS));
  }

  async query(state: State, actor: string, name: string, input: Record<string, unknown>): Promise<unknown> {
    const asked = { state: await toDelta(state), actor, name, input };
    return this.pool.run('query', () => asked);
  }

  async execute(
    before: State,
    actor: string,
    name: string,
    input: Record<string, unknown>,
    duration?: number,
  ): Promise<Rehearsal> {
    const asked = { state: await toDelta(before), actor, name, input, duration };
    const done = await this.pool.run('execute', () => asked);
    const state = done.state ? await fromDelta(done.state, before) : before;
    return { ...done, state, patches: patchesBetween(before, state) };
  }
}
