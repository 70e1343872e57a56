import type { Numbering } from '../../engine/transaction.ts';
import { Random } from '../../values/random.ts';
import { founderOf } from '../../values/seed.ts';
import type { Kind } from '../state.ts';

const [FEW, MANY, MOST] = [0.25, 0.5, 0.7];

/** The share of each kind's ids that is left out. Short tables have more, so that a job's records fit. */
// biome-ignore format: a table
const SHARES: Partial<Record<Kind, number>> = {
  products: FEW, variants: FEW, inventory: FEW, supplierItems: FEW, files: FEW, customers: FEW, freightRates: FEW,
  orders: FEW, payments: FEW, shipments: FEW, ledger: FEW, history: FEW,
  collections: MANY, suppliers: MOST, supplierSites: MANY, freightContacts: MANY, freightBookings: MANY, promotions: MANY,
  holds: MANY, purchaseOrders: MANY, receipts: MANY, refunds: MANY, returns: MANY, claims: MANY,
};

/** How many of a table's first ids are all in use, so that an example can name one on any seed. */
const unbroken = (share: number): number => (share === FEW ? 12 : 3);

/** The ids that a seed's past leaves unused, as deleted records would, so that a set-up can put its own among them. */
export class Vacancies implements Numbering {
  readonly #drawn = new Map<Kind, { random: Random; vacant: boolean[] }>();

  constructor(readonly seed: number) {}

  skips(kind: Kind, slot: number): boolean {
    const share = SHARES[kind];
    if (!share || slot < unbroken(share)) return false;
    let drawn = this.#drawn.get(kind);
    if (!drawn) {
      drawn = { random: new Random(`vacancies:${kind}:${founderOf(this.seed)}`), vacant: [] };
      this.#drawn.set(kind, drawn);
    }
    while (drawn.vacant.length <= slot) drawn.vacant.push(drawn.random.chance(share));
    return drawn.vacant[slot] as boolean;
  }
}
