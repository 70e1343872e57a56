import { type Cents, formatMoney, percentOf, sum } from '../../../values/money.ts';
import { at } from './lists.ts';

/** The season's weeks are 0 to 12, and those of the year before it are -52 to -1. People read week 0 as "week 1". */
export const SEASON_WEEKS = 13;
export const YEAR_WEEKS = 52;

export interface ProductTerms {
  readonly id: string;
  readonly name: string;
  /** Shoppers take products of one group in place of each other. */
  readonly group: string;
  /** An index into the suppliers. */
  readonly supplier: number;
  /** The price at which the season opens. */
  readonly listPrice: Cents;
  /** With `maxPrice`, the band for its price before any promotion. */
  readonly minPrice: Cents;
  readonly maxPrice: Cents;
  /** What the supplier charges, and what stock is valued at until the close. */
  readonly unitCost: Cents;
  readonly casePack: number;
  /** A line of at least this many units costs `breakCost` for each. */
  readonly breakQuantity: number;
  readonly breakCost: Cents;
  readonly seasonal: boolean;
  /** What a unit in stock or on order is worth at the close. */
  readonly closingValue: Cents;
}

export interface SupplierTerms {
  readonly id: string;
  readonly name: string;
  /** An order sent in week `w` is on the shelf for week `w + leadWeeks`, unless it is late. */
  readonly leadWeeks: number;
  /** For the goods, without freight. */
  readonly minimumOrder: Cents;
  /** For each order, whatever its size. */
  readonly freight: Cents;
}

/** Every cost and rule of a season. All of it is the agent's to read. */
export interface Terms {
  readonly products: readonly ProductTerms[];
  readonly suppliers: readonly SupplierTerms[];
  /** Orders are paid for when they are sent, and none may take cash below zero. */
  readonly openingCash: Cents;
  /** Charged each week on the cost of the stock that the shoppers have left. */
  readonly holdingPercent: number;
  readonly maxPercentOff: number;
}

/** How a product is offered in one week. `percentOff` is 0 without a promotion. */
export interface Offer {
  readonly price: Cents;
  readonly percentOff: number;
}

export interface Order {
  readonly supplier: number;
  readonly lines: readonly { readonly product: number; readonly quantity: number }[];
}

export const paidFor = ({ price, percentOff }: Offer): Cents =>
  percentOff === 0 ? price : price - percentOf(price, percentOff);

export const unitCostOf = (product: ProductTerms, quantity: number): Cents =>
  quantity >= product.breakQuantity ? product.breakCost : product.unitCost;

export const goodsCost = (terms: Terms, { lines }: Order): Cents =>
  sum(lines.map(({ product, quantity }) => quantity * unitCostOf(at(terms.products, product), quantity)));

export const orderCost = (terms: Terms, order: Order): Cents =>
  goodsCost(terms, order) + at(terms.suppliers, order.supplier).freight;

export const valueAtCost = (terms: Terms, units: readonly number[]): Cents =>
  sum(terms.products.map((product, index) => at(units, index) * product.unitCost));

export const valueAtClose = (terms: Terms, units: readonly number[]): Cents =>
  sum(terms.products.map((product, index) => at(units, index) * product.closingValue));

export const holdingCost = (terms: Terms, stock: readonly number[]): Cents =>
  percentOf(valueAtCost(terms, stock), terms.holdingPercent);

/** The rule of the handbook that an offer breaks, if any. */
export function offerProblem(terms: Terms, product: number, offer: Offer): string | undefined {
  const { name, minPrice, maxPrice } = at(terms.products, product);
  if (offer.price > maxPrice) return `${name} may not be priced above ${formatMoney(maxPrice)}.`;
  if (offer.percentOff > terms.maxPercentOff) return `${name} may not have more than ${terms.maxPercentOff}% off.`;
  if (offer.price < minPrice) return `${name} may not be priced below ${formatMoney(minPrice)}.`;
  return undefined;
}

/** Why an order cannot be sent with this much cash, if it cannot. */
export function orderProblem(terms: Terms, order: Order, cash: Cents): string | undefined {
  const supplier = at(terms.suppliers, order.supplier);
  for (const { product, quantity } of order.lines) {
    const { name, casePack, supplier: seller } = at(terms.products, product);
    if (seller !== order.supplier) return `${supplier.name} does not sell ${name}.`;
    if (quantity <= 0 || quantity % casePack !== 0) return `${name} comes in cases of ${casePack}.`;
  }
  if (goodsCost(terms, order) < supplier.minimumOrder)
    return `${supplier.name} takes orders of ${formatMoney(supplier.minimumOrder)} or more.`;
  const cost = orderCost(terms, order);
  return cost > cash ? `The order costs ${formatMoney(cost)}, and there is ${formatMoney(cash)} in cash.` : undefined;
}
