import { ARTICLES, type Article, addListing } from '../../kit/catalog.ts';
import { commands, get, labelOf, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import { COLORS, type Color } from '../../kit/pictures.ts';
import { addSupplier, type Good, type NEW_MAKERS } from '../../kit/purchasing.ts';
import { fill } from '../../kit/stockroom.ts';
import { type Cents, percentOf, toDecimal } from '../../kit/values.ts';

/** One of the supplier's variants. `unitCost` is its cost before the rise. */
export interface RisingGood extends Good {
  product: { id: string; title: string; handle: string };
  color: string;
  newCost: Cents;
  /** What the price list gives for one unit. */
  listed: Cents;
  price: Cents;
}

/** A cost before the rise, after it and on the list, in percent of the price. Above 45, a price is below the floor. */
type Shares = [before: number, after: number, listed?: number];

/** Lists the supplier's six products in a collection of their own, which none of the seed's promotions covers. */
export function addRange(world: World, { name, ...range }: (typeof NEW_MAKERS)[number]) {
  const { random } = world;
  const supplierId = addSupplier(world, { name, minimumOrder: '50.00' });
  const collection = { title: `${range.range} Range` };
  const collectionId = world.run(STAFF.marketing, commands.createCollection, collection, QUIETLY);
  const articles = random.shuffle(ARTICLES.filter(({ sizes, price }) => !sizes && price >= 18));

  function list(...shares: Shares[]): RisingGood[] {
    const colors = random.sample(Object.keys(COLORS) as Color[], shares.length);
    const id = addListing(world, { ...range, article: articles.pop() as Article, colors, status: 'active' });
    const placement = { id, vendor: name, collectionIds: [collectionId], tags: [] };
    world.run(STAFF.marketing, commands.updateProduct, placement, QUIETLY);
    const product = get(world.state, 'products', id);
    return world.variantsOf(product).map(({ id: variantId, sku, price, options }, index) => {
      const [before, after, onList = after] = shares[index] as Shares;
      const [unitCost, casePack] = [percentOf(price, before), random.pick([6, 8, 12])];
      const cost = toDecimal(unitCost);
      world.run(STAFF.owner, commands.updateVariant, { id: variantId, cost, compareAt: null, offered: true }, QUIETLY);
      const terms = { supplierId, variantId, casePack, unitCost: cost };
      return {
        ...{ variantId, sku, price, unitCost, casePack, product, title: labelOf(world.state, variantId) },
        ...{ color: options.join(), newCost: percentOf(price, after), listed: percentOf(price, onList) },
        itemId: world.run(STAFF.owner, commands.createSupplierItem, terms, QUIETLY),
        levelId: fill(world, variantId, random.int(15, 40)).id,
      };
    });
  }

  const steep = (): Shares => [39, random.int(48, 51)];
  const one = (shares: Shares): RisingGood => list(shares)[0] as RisingGood;
  const [tight, misprinted] = list(steep(), [33, 36, 48]) as [RisingGood, RisingGood];
  const goods = {
    tight,
    misprinted,
    /** Its price is promised to shoppers. */
    promised: one(steep()),
    /** Its price was promised, until lately. */
    released: one(steep()),
    /** It keeps its price, which leaves no room for a deep discount. */
    middling: one([38, random.int(42, 44)]),
    roomy: one([31, random.int(34, 37)]),
    /** An agreement keeps its cost, whatever the list says. */
    contracted: one([38, 38, 47]),
  };
  const { email } = get(world.state, 'suppliers', supplierId);
  return { maker: { id: supplierId, name, email, goods: random.shuffle(Object.values(goods)) }, collectionId, goods };
}

export type Range = ReturnType<typeof addRange>;
