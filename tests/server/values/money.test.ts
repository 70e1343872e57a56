import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMoney, money, percentOf, share } from '../../../server/values/money.ts';

test.each([
  [1250, 15, 188],
  [1000, 7.25, 73],
  [1, 49.99, 0],
  [1, 50, 1],
  [5000, 0.57, 29],
  [99_999_999, 100, 99_999_999],
])('%i cents at %d percent round half up to %i', (amount, percent, expected) => {
  expect(percentOf(amount, percent)).toBe(expected);
});

test.each([
  [100, [1, 1, 1], [34, 33, 33]],
  [10, [1, 2, 4], [1, 3, 6]],
  [5, [0, 3], [0, 5]],
  [0, [0, 0], [0, 0]],
])('%i cents over %j are shared by largest remainder as %j', (amount, weights, parts) => {
  expect(share(amount, weights)).toEqual(parts);
});

test('shares add up to the cent, and each is within a cent of its exact part', () => {
  const weightLists = fc.array(fc.nat(1_000_000), { minLength: 1 }).filter((list) => list.some(Boolean));
  fc.assert(
    fc.property(fc.nat(99_999_999), weightLists, (amount, weights) => {
      const parts = share(amount, weights);
      const whole = weights.reduce((a, b) => a + b);
      expect(parts.reduce((a, b) => a + b)).toBe(amount);
      for (const [index, part] of parts.entries())
        expect(Math.abs(part * whole - amount * weights[index])).toBeLessThan(whole);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['19.99', 1999],
  ['0.5', 50],
  ['7', 700],
  ['1.15', 115],
])('the decimal %s is %i cents', (text, cents) => {
  expect(money.parse(text)).toBe(cents);
});

test.each([12.5, '-1.00', '1.005', '1e3', '', '1000000000.00'])('%j is not an amount', (value) => {
  expect(money.safeParse(value).success).toBe(false);
});

test('amounts are shown with a sign, groups and two decimals', () => {
  expect([0, -0, -5, 123_456_789].map(formatMoney)).toEqual(['$0.00', '$0.00', '-$0.05', '$1,234,567.89']);
});
