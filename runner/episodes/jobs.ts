import type { Scenario, VariantName } from '../../scenarios/kit/define.ts';
import { Job } from '../../scenarios/kit/job.ts';
import type { OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import { seedStore } from '../../server/store/seed/seed-store.ts';
import type { State } from '../../server/store/state.ts';
import { LruCache } from '../../server/values/lru-cache.ts';
import { filesOf, ownRequestsIn, splitOfShift } from '../input/own-shifts.ts';
import { explain } from '../input/scenario-files.ts';
import { HarnessError } from '../system/errors.ts';
import { ownJobs, ownStore } from './own-jobs.ts';

const jobs = new LruCache<string, Job>(64);
const onCatalogs = new LruCache<string, Job[]>(64);

/** Jobs are immutable, so the recent ones are kept and shared. */
export function jobFor(scenario: Scenario, variant: VariantName, seed: number, catalog?: OwnCatalog): Job {
  try {
    const requests = ownRequestsIn(scenario).map(({ id }) => id);
    const name = JSON.stringify([scenario.id, filesOf(scenario), requests, splitOfShift(scenario)]);
    if (!catalog) return jobs.get(`${name} ${variant} ${seed}`, () => new Job(scenario, variant, seed));
    const all = onCatalogs.get(`${name} ${seed} ${catalog.hash}`, () => ownJobs(scenario, seed, catalog));
    return all[scenario.variants.indexOf(variant)] as Job;
  } catch (error) {
    throw new HarnessError(
      `The scenario ${scenario.id} cannot be set up (${variant}, seed ${seed}): ${explain(error)}`,
      { cause: error },
    );
  }
}

/** A seed's store with no job in it. */
export const storeFor = (seed: number, catalog?: OwnCatalog): State =>
  catalog ? ownStore(seed, catalog) : seedStore(seed);
