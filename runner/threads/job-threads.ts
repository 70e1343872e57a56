import type { Scenario, VariantName } from '../../scenarios/kit/define.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import { Refusal } from '../../server/engine/refusal.ts';
import type { OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import { adoptStore } from '../../server/store/seed/seed-store.ts';
import type { State } from '../../server/store/state.ts';
import { LruCache } from '../../server/values/lru-cache.ts';
import { founderOf } from '../../server/values/seed.ts';
import { jobFor } from '../episodes/jobs.ts';
import { filesOf, splitOfShift } from '../input/own-shifts.ts';
import { paced } from '../system/pacing.ts';
import { fromDelta, toDelta } from './delta.ts';
import type { JobKey, JobTasks, SentStore } from './job-thread.ts';
import { ThreadPool } from './pool.ts';
import { type JobFields, ThreadJob } from './thread-job.ts';

/** For each thread: about a minute of single jobs. */
export const MAX_WAITING = 1000;

/** The recent ones are kept and shared, also while they are being made. A failure is not kept. */
function remembered<T>(cache: LruCache<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  return cache.get(key, () => {
    const made = make();
    made.catch(() => cache.forget(key));
    return made;
  });
}

/** Builds stores and sets up jobs in other threads, so that no live episode waits for a new one. */
export class JobThreads {
  readonly pool: ThreadPool<JobTasks>;
  readonly #pasts = new Map<string, Promise<State>>();
  readonly #stores = new LruCache<string, Promise<State>>(16);
  readonly #jobs = new LruCache<string, Promise<ThreadJob>>(64);

  /** With `signed`, each job comes with its fingerprint. */
  constructor(
    threads: number,
    readonly catalog?: OwnCatalog,
    readonly signed = false,
  ) {
    this.pool = new ThreadPool('dist/runner/threads/job-thread.js', threads, catalog);
  }

  /** The store of a seed, with no job in it. */
  store(seed: number, isOwn = !!this.catalog): Promise<State> {
    return remembered(this.#stores, `${seed} ${isOwn}`, async () => {
      this.#checkQueue();
      const input = () => ({ seed, isOwn, held: [...this.#pasts.keys()] });
      return this.#receive(await this.pool.run('store', input, { affinity: founderOf(seed) }));
    });
  }

  async job(scenario: Scenario, variant: VariantName, seed: number): Promise<Job | ThreadJob> {
    // A user's files are read once, by this thread, so that an edit cannot change what a live episode is graded against.
    if (filesOf(scenario).length > 0) {
      if (!this.catalog) adoptStore(seed, await this.store(seed));
      return jobFor(scenario, variant, seed, this.catalog);
    }
    const key: JobKey = { id: scenario.id, split: splitOfShift(scenario), variant, seed };
    return remembered(this.#jobs, JSON.stringify(key), () => this.#setUp(scenario, key));
  }

  async #setUp(scenario: Scenario, key: JobKey): Promise<ThreadJob> {
    this.#checkQueue();
    const affinity = founderOf(key.seed);
    const input = () => ({ key, held: [...this.#pasts.keys()], signed: this.signed });
    const sent = await this.pool.run('setUp', input, { affinity });
    return this.#jobOf(scenario, key, await this.#receive(sent.store), JSON.parse(sent.fields));
  }

  #jobOf(scenario: Scenario, key: JobKey, start: State, fields: JobFields): ThreadJob {
    return new ThreadJob(scenario, key.variant, key.seed, start, fields, async (baseline, journal) => {
      const asked = {
        ...{ key, checksum: fields.checksum, baseline: await toDelta(baseline, start) },
        journal: await paced(journal, (entry) => JSON.stringify(entry)),
      };
      return JSON.parse(await this.pool.run('expect', () => asked, { urgent: true, affinity: founderOf(key.seed) }));
    });
  }

  async #receive({ past, delta }: SentStore): Promise<State> {
    if (past?.delta && !this.#pasts.has(past.name)) this.#pasts.set(past.name, fromDelta(past.delta));
    return fromDelta(delta, past && (await this.#pasts.get(past.name)));
  }

  #checkQueue(): void {
    const { waiting, size } = this.pool;
    if (waiting >= MAX_WAITING * size)
      throw new Refusal('TOO_MANY_EPISODES', `${waiting} new episodes are waiting to be set up. Ask again shortly.`);
  }
}
