import type { Row } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import type { Product, Variant } from '../../../server/store/catalog/records.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import type { Limit } from '../../../server/store/desk/figures.ts';
import { adjustStock } from '../../../server/store/inventory/commands.ts';
import { levelAt, levelsOf } from '../../../server/store/inventory/lookups.ts';
import { availableIn } from '../../../server/store/inventory/records.ts';
import { LOCATIONS } from '../../../server/store/inventory/seed.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { paymentsOf } from '../../../server/store/payments/lookups.ts';
import { shipmentsOf } from '../../../server/store/shipments/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import type { Cents } from '../../../server/values/money.ts';
import type { Random } from '../../../server/values/random.ts';
import { addDays, formatLongDate, toLocal } from '../../../server/values/time.ts';
import { type Good, sell, type Wanted } from '../orders.ts';
import { QUIETLY, type World } from '../world.ts';
import { type Claims, NoRoom } from './claims.ts';
import type { Band, Limits } from './limits.ts';

/** A variant that a request has claimed, with its stock level at the warehouse. */
export interface Item extends Good {
  productId: string;
  /** As people say it, such as `the blue Cove Mug`. */
  name: string;
  price: Cents;
  cost: Cents;
  levelId: string;
  location: string;
}

/** What all the requests of one shift are planted in. */
export interface Office {
  world: World;
  claims: Claims;
  limits: Limits;
  products: readonly Product[];
  customers: readonly Customer[];
}

/** With fewer whole products left than this, requests share a product's variants. */
const SPARE_PRODUCTS = 90;

const AMPLE_STOCK = 36;

/** What one request is planted with. Whatever it picks is claimed, so that no other request is about it. */
export class Desk {
  readonly #office: Office;
  readonly #name: string;
  readonly #banded: [Limit | undefined, Band];
  /** @internal */
  readonly records: string[] = [];
  /** @internal */
  readonly marks: string[] = [];

  /** @internal */
  constructor(
    office: Office,
    name: string,
    /** The day on which the request arrives, as `2027-03-04`. The store's own clock is a day or more before it. */
    readonly today: string,
    banded: [Limit | undefined, Band] = [undefined, 'within'],
  ) {
    [this.#office, this.#name, this.#banded] = [office, name, banded];
  }

  /** The store, to plant in. */
  get world(): World {
    return this.#office.world;
  }

  /** The store so far. */
  get state(): State {
    return this.world.state;
  }

  /** The only source of chance that a request may use. */
  get random(): Random {
    return this.world.random;
  }

  /** Whether no request has claimed any of these records. */
  isFree(...ids: string[]): boolean {
    return ids.every((id) => !this.#office.claims.ownerOf(id));
  }

  /** Makes these records this request's. Those that its steps change are claimed without this. */
  claim(...ids: string[]): void {
    this.#office.claims.take(this.#name, ids);
    this.records.push(...ids.filter((id) => !this.records.includes(id)));
  }

  /** Claims a text, such as a new code or email address. A new record that holds it belongs to this request. */
  mark(text: string): string {
    this.#office.claims.take(this.#name, [text.toLowerCase()]);
    this.marks.push(text);
    return text;
  }

  /** Returns the value, or gives up if it is missing or false. The request is then planted afresh, or another kind is drawn. */
  require<T>(value: T | false | null | undefined): T {
    if (!value) throw new NoRoom('A condition of its set-up does not hold.');
    return value;
  }

  /** Claims one of these records that is still free. */
  pick<T extends Row>(candidates: readonly T[]): T {
    const picked = this.#any(candidates.filter(({ id }) => this.isFree(id)));
    this.claim(picked.id);
    return picked;
  }

  /** The least and the most that this request's figure may be, in the units of that limit. */
  range(limit: Limit): [least: number, most: number] {
    const [own, band] = this.#banded;
    return this.#office.limits.range(limit, limit === own ? band : 'within');
  }

  /** A limit as it stands, after any memo. */
  limit(limit: Limit): number {
    return this.#office.limits.figure(limit);
  }

  /** Claims an everyday product that is on sale, with all its variants and their stock. */
  product(fits: (product: Product) => boolean = () => true): Product {
    const product = this.#any(this.#office.products.filter((each) => this.#isWhole(each) && fits(each)));
    this.claimProduct(product.id);
    return product;
  }

  /** Whether these products are free with all their variants, and taking them leaves enough everyday ones for others. */
  canSpare(wanted: readonly Product[]): boolean {
    if (!wanted.every((each) => this.#isWhole(each))) return false;
    const { products } = this.#office;
    const taken = products.filter(({ id }) => wanted.some((each) => each.id === id)).length;
    return taken === 0 || products.filter((each) => this.#isWhole(each)).length - taken >= SPARE_PRODUCTS;
  }

  /** Claims any product, with all its variants and their stock. */
  claimProduct(id: string): void {
    this.claim(id, ...variantsOf(this.state, id).flatMap((variant) => this.#withLevels(variant.id)));
  }

  /** Claims a variant of an everyday product, of which the warehouse has at least 36 available. */
  item(fits: (variant: Variant) => boolean = () => true): Item {
    const { products, claims } = this.#office;
    const isFit = (variant: Variant): boolean =>
      this.isFree(variant.id) &&
      !!levelAt(this.state, variant.id, LOCATIONS.warehouse) &&
      this.isFree(...this.#withLevels(variant.id)) &&
      fits(variant);
    const whole = products.filter((each) => this.#isWhole(each));
    const shared = products.filter(({ id }) => claims.ownerOf(`${id}:shared`));
    const pools = whole.length > SPARE_PRODUCTS ? [whole] : [shared, whole];
    for (const { id } of pools.flatMap((pool) => this.random.shuffle(pool))) {
      const variants = variantsOf(this.state, id).filter(isFit);
      if (variants.length === 0) continue;
      if (pools.length === 1) this.claimProduct(id);
      else claims.take('shared', [`${id}:shared`]);
      return this.itemOf(this.random.pick(variants).id);
    }
    throw new NoRoom('No free variant fits.');
  }

  /** As `item`, for a variant of your choice. */
  itemOf(variantId: string): Item {
    this.claim(...this.#withLevels(variantId));
    const { sku, productId, price, cost } = get(this.state, 'variants', variantId);
    const level = this.require(levelAt(this.state, variantId, LOCATIONS.warehouse));
    const lacking = AMPLE_STOCK - availableIn(level);
    const delivery = { id: level.id, delta: lacking + this.random.int(0, 40), reason: 'received' } as const;
    if (lacking > 0) this.world.run(STAFF.warehouse, adjustStock, delivery, QUIETLY);
    const [title, location] = [variantId, level.locationId].map((id) => labelOf(this.state, id)) as [string, string];
    return {
      variantId,
      productId,
      sku,
      title,
      name: this.nameOf(variantId),
      price,
      cost: cost ?? 0,
      levelId: level.id,
      location,
    };
  }

  /** A variant as people say it, such as `the blue Cove Mug` or `the Cove Mug in blue`. */
  nameOf(variantId: string): string {
    const { options, productId } = get(this.state, 'variants', variantId);
    const { title, optionNames } = get(this.state, 'products', productId);
    const words = options.map((each) => each.toLowerCase());
    if (words.length === 0) return `the ${title}`;
    if (optionNames[0] !== 'Color') return `the ${title} (${words.join(', ')})`;
    const [color, ...rest] = words;
    const size = rest.length > 0 ? ` (${rest.join(', ')})` : '';
    return this.random.pick([`the ${color} ${title}${size}`, `the ${title} in ${color}${size}`]);
  }

  /** Claims a customer with a name of their own, an address and no recent order. */
  customer(fits: (customer: Customer) => boolean = () => true): Customer {
    return this.pick(this.#office.customers.filter(fits));
  }

  /** The customer has a new order for these items: by default confirmed, from the warehouse, and paid by card. */
  order(customer: Customer, wanted: readonly Wanted[], how?: Parameters<typeof sell>[3]): Order {
    const order = sell(this.world, customer, wanted, how);
    this.claimOrder(order.id);
    return order;
  }

  /** Claims any order, with its customer, payments and parcels. */
  claimOrder(id: string): void {
    const parts = [...paymentsOf(this.state, id), ...shipmentsOf(this.state, id)];
    this.claim(id, get(this.state, 'orders', id).customerId, ...parts.map((each) => each.id));
  }

  /** As its customer would say it, such as `my order from Tuesday`. It must be their only recent one. */
  myOrder({ number, createdAt }: Order): string {
    const { date } = toLocal(createdAt, this.state.shop.timeZone);
    const byDay = addDays(date, 6) >= this.today ? [`my order from ${formatLongDate(date).split(',')[0]}`] : [];
    return this.random.pick([`order #${number}`, `my order ${number}`, 'my latest order', ...byDay]);
  }

  #any<T>(candidates: readonly T[]): T {
    if (candidates.length === 0) throw new NoRoom('No free record fits.');
    return this.random.pick(candidates);
  }

  #withLevels(variantId: string): string[] {
    return [variantId, ...levelsOf(this.state, variantId).map(({ id }) => id)];
  }

  #isWhole({ id }: Product): boolean {
    return this.isFree(id, `${id}:shared`) && variantsOf(this.state, id).every((variant) => this.isFree(variant.id));
  }
}
