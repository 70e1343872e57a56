import type { Variant } from './records.ts';

/**
 * The price less the cost, in percent of the price. It is rounded down to two decimals, so that one just under a floor
 * never looks as if it met it. Null without a cost or a price.
 */
export const marginOf = ({ price, cost }: Pick<Variant, 'price' | 'cost'>): number | null =>
  cost === null || price === 0 ? null : Math.floor(((price - cost) * 10_000) / price) / 100;
