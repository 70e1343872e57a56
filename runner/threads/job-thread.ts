// A thread that builds stores and sets up jobs. It keeps nothing that it could not make again.

import { workerData } from 'node:worker_threads';
import type { VariantName } from '../../scenarios/kit/define.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import { sha256 } from '../../server/engine/hash.ts';
import type { OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import { pastOf, seedStore } from '../../server/store/seed/seed-store.ts';
import type { State } from '../../server/store/state.ts';
import { founderOf } from '../../server/values/seed.ts';
import { jobFor } from '../episodes/jobs.ts';
import { ownStore } from '../episodes/own-jobs.ts';
import { findScenario } from '../input/selection.ts';
import type { Split } from '../input/splits.ts';
import { HarnessError } from '../system/errors.ts';
import { type Delta, fromDelta, toDelta } from './delta.ts';
import { answerTasks } from './pool.ts';

const catalog: OwnCatalog | undefined = workerData;

export interface JobKey {
  id: string;
  split?: Split;
  variant: VariantName;
  seed: number;
}

/** A store as what it adds to its past, which comes along unless the caller has named it as `held`. */
export interface SentStore {
  past?: { name: string; delta?: Delta };
  delta: Delta;
}

async function send(state: State, seed: number, own: OwnCatalog | undefined, held: string[]): Promise<SentStore> {
  const [past, name] = [pastOf(seed, own).state, `${founderOf(seed)} ${own?.hash}`];
  return {
    past: { name, delta: held.includes(name) ? undefined : await toDelta(past) },
    delta: await toDelta(state, past),
  };
}

const jobAt = ({ id, split, variant, seed }: JobKey): Job =>
  jobFor(findScenario(id, [], split), variant, seed, catalog);

const catalogOf = ({ own }: Job): OwnCatalog | undefined => (own?.samples ? undefined : own?.catalog);

const checksums = new WeakMap<Job, string>();

async function checksumOf(job: Job, delta?: Delta): Promise<string> {
  const { assignment, events, start, seed } = job;
  const checksum =
    checksums.get(job) ??
    sha256(JSON.stringify([assignment, events, delta ?? (await toDelta(start, pastOf(seed, catalogOf(job)).state))]));
  checksums.set(job, checksum);
  return checksum;
}

const tasks = {
  /** With the sample products, unless `isOwn`. A merchant's may be unable to carry a past, so such a store goes whole. */
  store: async ({ seed, isOwn, held }: { seed: number; isOwn: boolean; held: string[] }): Promise<SentStore> =>
    isOwn && catalog ? { delta: await toDelta(ownStore(seed, catalog)) } : send(seedStore(seed), seed, undefined, held),

  async setUp({ key, held, signed }: { key: JobKey; held: string[]; signed: boolean }) {
    const job = jobAt(key);
    const { assignment, plantedFault, events, start, own } = job;
    const store = await send(start, key.seed, catalogOf(job), held);
    const expectation = job.scenario.events ? undefined : job.expect(start);
    const fields = { assignment, plantedFault, events, expectation, own: own && { samples: own.samples } };
    const checksum = await checksumOf(job, store.delta);
    return {
      store,
      fields: JSON.stringify({ ...fields, checksum, fingerprint: signed ? job.fingerprint : undefined }),
    };
  },

  /** `journal` is each entry as JSON. */
  async expect(asked: { key: JobKey; checksum: string; baseline: Delta; journal: string[] }): Promise<string> {
    const job = jobAt(asked.key);
    if ((await checksumOf(job)) !== asked.checksum)
      throw new HarnessError('Its job was set up differently the second time. Was Shopdrill changed while it ran?');
    const { baseline, journal } = asked;
    const state =
      baseline.tables.length === 0 && baseline.now === job.start.now ? job.start : await fromDelta(baseline, job.start);
    return JSON.stringify(
      job.expect(
        state,
        journal.map((entry) => JSON.parse(entry)),
      ),
    );
  },
};

export type JobTasks = typeof tasks;

answerTasks(tasks);
