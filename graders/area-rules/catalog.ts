import type { Patch } from '../../server/engine/transaction.ts';
import { variantsOf } from '../../server/store/catalog/lookups.ts';
import type { State } from '../../server/store/state.ts';
import type { AreaRules } from './rules.ts';

/** A product that goes on sale shows its variants as they stand, though the command changes none of them. */
function variantsShownBy({ id, before, after }: Patch, state: State): Patch[] {
  const [wasActive, isActive] = [before, after].map((row) => Reflect.get(row ?? {}, 'status') === 'active');
  if (!before || wasActive || !isActive) return [];
  return variantsOf(state, id).map((row) => ({ kind: 'variants', id: row.id, before: row, after: row }));
}

export const catalogRules: AreaRules = { products: { alsoShows: variantsShownBy } };
