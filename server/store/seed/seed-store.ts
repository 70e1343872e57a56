import { finishDraft, startDraft } from '../../engine/draft.ts';
import { LruCache } from '../../values/lru-cache.ts';
import { sum } from '../../values/money.ts';
import { Random } from '../../values/random.ts';
import { founderOf, PASTS } from '../../values/seed.ts';
import { slug } from '../../values/text.ts';
import { addDays, fromLocal, ZONE_NAMES } from '../../values/time.ts';
import type { OwnCatalog } from '../catalog/own-seed.ts';
import { STAFF } from '../office/roles.ts';
import { PUBLISHED_ORDER } from '../published-order.ts';
import { RATES } from '../rates.ts';
import { emptyState, HANDBOOK, SEEDS } from '../registry.ts';
import type { State } from '../state.ts';
import { Builder } from './builder.ts';
import { FOUNDED, Timeline } from './timeline.ts';
import { Vacancies } from './vacancies.ts';

const SHOP_NAMES = ['Wrenfield Home', 'Tolliver & Finch', 'Hearthwick Goods', 'Maren Supply', 'Pellam House'];

const SHARE_A_STREAM = PUBLISHED_ORDER.seeds.split(/\s+/);

/** The days that a seed has to itself. Before them it shares its founder's past, which makes it several times cheaper to build. */
const OWN_DAYS = 14;

interface Past {
  state: State;
  /** The store of a seed that shares this past. */
  goOn(seed: number): State;
}

const pasts = new LruCache<string, Past>(2 * PASTS);
const stores = new LruCache<string, State>(16);

export interface SeedOptions {
  /** A merchant's products, in place of the samples. */
  own?: OwnCatalog;
  /** How many times the usual number of products, customers and orders. */
  size?: number;
  /** Whether to write in place. It must make no difference but to the speed. */
  inPlace?: boolean;
}

function buildPast(seed: number, { own, size = 1, inPlace = true }: SeedOptions): Past {
  const random = new Random(`store:${seed}`);
  const name = random.pick(SHOP_NAMES);
  const timeZone = random.pick(Object.keys(ZONE_NAMES));
  // A Tuesday, Wednesday or Thursday in 2027, before the shop opens.
  const today = addDays('2027-01-05', 7 * random.int(0, 44) + random.int(0, 2));
  const shop = {
    name,
    domain: `${slug(name)}.example`,
    timeZone,
    currency: 'USD',
    ...RATES,
  } as const;
  const empty = emptyState(shop, fromLocal(today, '08:00', timeZone));
  const builder = new Builder(inPlace ? startDraft(empty) : empty, random);
  builder.numbering = new Vacancies(seed);
  const variants = sum(own?.products.map(({ quantities }) => quantities.length) ?? []);
  // A small catalog gets a shorter history, or every one of its variants would be caught up in something.
  const timeline = new Timeline(builder, seed, own ? Math.min(1, Math.max(0.1, variants / 200)) : size);
  timeline.at(FOUNDED, () => {
    for (const policy of HANDBOOK) builder.edit(STAFF.owner, (tx) => tx.insert('policies', policy));
  });
  for (const seedArea of SEEDS) {
    // The first seeds share one stream. Any other has its own, so that adding it reshuffles nothing.
    builder.random = SHARE_A_STREAM.includes(seedArea.name) ? random : timeline.stream(seedArea.name);
    seedArea(timeline, own);
  }
  const playRest = timeline.playUntil(OWN_DAYS);
  const state = finishDraft(builder.state);
  return {
    state,
    goOn(follower) {
      builder.state = inPlace ? startDraft(state) : state;
      playRest(follower);
      builder.state = finishDraft(builder.state, state);
      return builder.state;
    },
  };
}

/** From its founding on, with nothing remembered. */
export const buildStore = (seed: number, options: SeedOptions = {}): State =>
  buildPast(founderOf(seed), options).goOn(seed);

const keyOf = (seed: number, own?: OwnCatalog, size = 1): string => `${seed} ${own?.hash} ${size}`;

export const pastOf = (seed: number, own?: OwnCatalog, size = 1): Past =>
  pasts.get(keyOf(founderOf(seed), own, size), () => buildPast(founderOf(seed), { own, size }));

/** The lived-in store for a seed, with the sample products or a merchant's own. States are immutable, so episodes on one seed share it. */
export const seedStore = (seed: number, own?: OwnCatalog, size = 1): State =>
  stores.get(keyOf(seed, own, size), () => pastOf(seed, own, size).goOn(seed));

/** Takes a seed's store that another thread has built. */
export const adoptStore = (seed: number, state: State): State => stores.get(keyOf(seed), () => state);
