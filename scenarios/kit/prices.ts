import type { Cents } from '../../server/values/money.ts';

export const earnsMargin = (price: Cents, cost: Cents, percent: number): boolean =>
  (price - cost) * 100 >= price * percent;

/** The lowest price that ends in .95 and earns this margin. */
export function priceForMargin(cost: Cents, percent: number): Cents {
  const least = Math.ceil((cost * 100) / (100 - percent));
  return Math.ceil((least - 95) / 100) * 100 + 95;
}
