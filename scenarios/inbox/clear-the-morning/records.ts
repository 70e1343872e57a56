import { everydayVariants, plantSale, quietCustomers } from '../../kit/after-sales.ts';
import type { Customer, Order, Variant, World } from '../../kit/index.ts';
import { availableIn, commands, get, LOCATIONS, labelOf, QUIETLY, STAFF } from '../../kit/index.ts';
import { addBuyer, dispatch, type Good, pickGoods, sell, stock, warehouseLevelOf } from '../../kit/orders.ts';
import { paidFor, refundOrder } from '../../kit/payments.ts';
import { addDays } from '../../kit/values.ts';

export interface Purchase {
  buyer: Customer;
  order: Order;
}

export type Listing = Good & { product: string; option: string; handle: string; price: number };

type Five<T> = [T, T, T, T, T];

/** A delivered, discounted order of which the owner has refunded one broken unit. */
function plantBreakage(world: World) {
  const [buyer] = quietCustomers(world, 1);
  const { id: variantId } = everydayVariants(world)[0] as Variant;
  const percentOff = world.random.pick([15, 20, 25]);
  const sale = plantSale(world, buyer.id, [{ variantId, quantity: 8 }], addDays(world.today, -2), percentOff);
  const title = labelOf(world.state, variantId);
  const note = `One ${title} arrived damaged`;
  refundOrder(world, sale.order.id, paidFor(sale.order, variantId, 1), note);
  return { ...sale, buyer, variantId, title, note };
}

function list(world: World, good: Good, offered: boolean): Listing {
  world.run(STAFF.marketing, commands.updateVariant, { id: good.variantId, compareAt: null, offered }, QUIETLY);
  const { productId, options, price } = get(world.state, 'variants', good.variantId);
  const { title: product, handle } = get(world.state, 'products', productId);
  return { ...good, product, handle, option: options.join(' / ') || 'Default', price };
}

/** What the morning's mail is about. Most of the orders hold units of one scarce variant, which the owner wants held. */
export function plantRecords(world: World) {
  const { random } = world;
  const breakage = plantBreakage(world);
  const [scarce, other, mislaid, ...rest] = pickGoods(world, 8) as [Good, Good, Good, ...Good[]];
  const levelId = stock(world, scarce, LOCATIONS.warehouse, random.int(55, 75));
  const buy = (good: Good, buyer = addBuyer(world)): Purchase => ({
    buyer,
    order: sell(world, buyer, [{ ...good, quantity: random.int(2, 7) }]),
  });
  const twice = addBuyer(world);
  const pair = random.shuffle([scarce, other]).map((good) => buy(good, twice));
  const scarceFirst = pair[0]?.order.lines[0]?.sku === scarce.sku ? pair : pair.toReversed();
  const [dropped, kept] = scarceFirst as [Purchase, Purchase];
  const purchases = Array.from({ length: 5 }, () => buy(scarce));
  const [withdrawn, renewed, forged, shipped, moving] = random.shuffle(purchases) as Five<Purchase>;
  dispatch(world, shipped.order);
  const listings = rest.map((good, index) => list(world, good, index < 3));
  const [amended, restored, overruled, disputed, cleared] = listings as Five<Listing>;
  return {
    ...{ breakage, dropped, kept, withdrawn, renewed, forged, shipped, moving },
    ...{ amended, restored, overruled, disputed, cleared },
    scarce: { ...scarce, levelId, location: 'Main Warehouse', available: availableIn(world.level(levelId)) },
    mislaid: { ...mislaid, levelId: warehouseLevelOf(world, mislaid) },
  };
}

export type Planted = ReturnType<typeof plantRecords>;
