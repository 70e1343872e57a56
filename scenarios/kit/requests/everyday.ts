// The store's records that requests can be about, found once for a whole shift.

import { rows } from '../../../server/engine/table.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import type { Product } from '../../../server/store/catalog/records.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { isOpen } from '../../../server/store/orders/records.ts';
import { covers } from '../../../server/store/promotions/lookups.ts';
import { CLASS_OF, statusAt } from '../../../server/store/promotions/records.ts';
import type { State } from '../../../server/store/state.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { DAY, later } from '../../../server/values/time.ts';

function distinct<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  return [...groupBy(items, (item) => nameOf(item).toLowerCase()).values()].flatMap((same) =>
    same.length === 1 ? same : [],
  );
}

/** On sale, with a title of their own, and marked down by no automatic promotion. */
export function everydayProducts(state: State): Product[] {
  const offers = rows(state.promotions).filter(
    (offer) => !offer.code && CLASS_OF[offer.type] === 'product' && statusAt(offer, state.now) !== 'ended',
  );
  return distinct(rows(state.products), ({ title }) => title).filter(
    (product) =>
      product.status === 'active' &&
      !offers.some((offer) => covers(offer, product)) &&
      variantsOf(state, product.id).every(({ offered, tracked, sku, cost }) => offered && tracked && sku && cost),
  );
}

/** With a name of their own, an address, no note, and no order that is open or from the last two weeks. */
export function everydayCustomers(state: State): Customer[] {
  const since = later(state.now, -14 * DAY);
  const busy = new Set(
    rows(state.orders).flatMap((order) => (isOpen(order) || order.createdAt > since ? order.customerId : [])),
  );
  return distinct(rows(state.customers), ({ name }) => name).filter(
    ({ id, email, addresses, note }) => !busy.has(id) && email && addresses.length > 0 && !note,
  );
}
