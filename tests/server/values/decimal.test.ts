import { expect, test } from 'vitest';
import { plainDecimal } from '../../../server/values/decimal.ts';

test.each([
  ['1,250.50', '1250.50', undefined],
  ['1.250,50', undefined, '1250.50'],
  ['1,250', '1250', '1.250'],
  ['0,250', undefined, '0.250'],
  ['12,34,567', undefined, undefined],
  ['1 250', undefined, undefined],
  ['.', undefined, undefined],
])('%s is %s with a decimal point, and %s with a decimal comma', (written, byPoint, byComma) => {
  expect([plainDecimal(written, '.'), plainDecimal(written, ',')]).toEqual([byPoint, byComma]);
});

test('spaces, apostrophes and leading zeros may be allowed in grouped digits', () => {
  expect(plainDecimal("1'250 000,5", ',', { spaced: true })).toBe('1250000.5');
  expect(plainDecimal('1.25 0', '.', { spaced: true })).toBeUndefined();
  expect(plainDecimal('001,250.5', '.', { padded: true })).toBe('001250.5');
});
