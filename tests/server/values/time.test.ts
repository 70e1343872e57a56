import { expect, test } from 'vitest';
import { formatDateTime, fromLocal, instant, toLocal } from '../../../server/values/time.ts';

const ZONE = 'America/Chicago';

test('midnight follows the clock change', () => {
  expect(fromLocal('2027-03-14', '00:00', ZONE)).toBe('2027-03-14T06:00:00.000Z');
  expect(fromLocal('2027-03-15', '00:00', ZONE)).toBe('2027-03-15T05:00:00.000Z');
});

test('a time that the clocks skip is refused', () => {
  expect(() => fromLocal('2027-03-14', '02:30', ZONE)).toThrow(/skip 02:30/);
});

test('a repeated time means its first occurrence, and both read the same on the wall', () => {
  expect(fromLocal('2027-11-07', '01:30', ZONE)).toBe('2027-11-07T06:30:00.000Z');
  expect(toLocal('2027-11-07T07:30:00.000Z', ZONE)).toEqual({ date: '2027-11-07', time: '01:30' });
});

test("an instant is shown on the store's own date", () => {
  expect(formatDateTime('2028-01-01T03:00:00.000Z', ZONE)).toBe('Dec 31, 2027, 21:00');
});

test('an instant with an offset is kept in UTC', () => {
  expect(instant.parse('2027-03-04T09:00:00-06:00')).toBe('2027-03-04T15:00:00.000Z');
});

test.each([
  '2027-03-04',
  '2027-03-04T09:00:00',
  '2027-02-30T09:00:00Z',
  '2199-12-31T23:00:00-06:00',
  '2000-01-01T00:00:00+02:00',
])('%s is not an instant that the store takes', (text) => {
  expect(instant.safeParse(text).success).toBe(false);
});

test.each([
  ['2027-03-13T23:59:00.000Z', 'Mar 13, 2027, 17:59'],
  ['2027-03-14T07:59:00.000Z', 'Mar 14, 2027, 01:59'],
  ['2027-03-14T08:00:00.000Z', 'Mar 14, 2027, 03:00'],
  ['2027-03-15T00:00:00.000Z', 'Mar 14, 2027, 19:00'],
  ['2028-01-01T05:59:00.000Z', 'Dec 31, 2027, 23:59'],
])('around a clock change, %s is %s', (at, shown) => {
  expect(formatDateTime(at, ZONE)).toBe(shown);
});
