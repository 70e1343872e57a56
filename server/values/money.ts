import { z } from 'zod';

/** Whole minor units. Fractions of a cent never leave this file. */
export type Cents = number;

/** As commands take it: `1234.50`. */
export function toDecimal(cents: Cents): string {
  const size = Math.abs(cents);
  return `${cents < 0 ? '-' : ''}${Math.floor(size / 100)}.${String(size % 100).padStart(2, '0')}`;
}

/** The cents in a decimal string such as `24.50`. */
export function fromDecimal(text: string): Cents {
  const [whole = '', fraction = ''] = text.split('.');
  return Number(whole) * 100 + Number(fraction.padEnd(2, '0'));
}

/** As pages show it: `$1,234.50`. */
export function formatMoney(cents: Cents): string {
  return `${cents < 0 ? '-' : ''}$${toDecimal(Math.abs(cents)).replace(/\B(?=(\d{3}){1,7}\.)/g, ',')}`;
}

export const MAX_AMOUNT: Cents = 999_999_999_99;

const AMOUNT_HELP = `Enter an amount from 0.00 to ${toDecimal(MAX_AMOUNT)}, with at most two decimals.`;

/** A decimal string outside the store, cents inside it. */
export const money = z.codec(
  z.string('Enter an amount as a decimal string, such as "25.00".').regex(/^\d{1,9}(\.\d{1,2})?$/, AMOUNT_HELP),
  z.int(),
  { decode: fromDecimal, encode: toDecimal },
);

/** A sum of amounts, which may pass the limit on a single one. */
export const moneyTotal = z.codec(z.string(), z.number(), { decode: fromDecimal, encode: toDecimal });

/** `percent` of an amount, rounded half up. Percentages have at most two decimals. */
export function percentOf(amount: Cents, percent: number): Cents {
  return Number((BigInt(amount) * BigInt(Math.round(percent * 100)) + 5000n) / 10_000n);
}

/** The total, which is 0 for an empty list. */
export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Shares an amount by largest remainder, so that the parts add up. Earlier weights win ties. */
export function share(amount: Cents, weights: readonly number[]): Cents[] {
  const whole = BigInt(sum(weights));
  if (whole === 0n) return weights.map(() => 0);
  const parts = weights.map((weight) => {
    const scaled = BigInt(amount) * BigInt(weight);
    return { cents: Number(scaled / whole), remainder: Number(scaled % whole) };
  });
  const spare = amount - sum(parts.map((part) => part.cents));
  for (const part of parts.toSorted((a, b) => b.remainder - a.remainder).slice(0, spare)) part.cents += 1;
  return parts.map((part) => part.cents);
}
