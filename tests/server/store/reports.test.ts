import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { salesOf } from '../../../server/store/reports/queries.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';

const seeded = seedStore(1);
const [model] = rows(seeded.orders);
const { variantId } = model.lines[0];

/** On Thursday, July 8, 2027 in Chicago, with only these orders, each of two units at $10 less $1. */
const withOrders = (...orders) => ({
  ...seeded,
  shop: { ...seeded.shop, timeZone: 'America/Chicago' },
  now: '2027-07-08T13:00:00.000Z',
  orders: {
    ...seeded.orders,
    chunks: [
      orders.map(([createdAt, status = 'delivered'], index) => ({
        ...{ ...model, id: `ord_${index + 1}`, createdAt, status },
        lines: [{ variantId, quantity: 2, unitPrice: 1000, discount: 100 }],
      })),
    ],
  },
});

test("weeks run from Monday to Sunday in the store's time zone, and cancelled orders do not count", () => {
  const state = withOrders(
    ['2027-06-21T04:59:59.000Z'],
    ['2027-06-21T05:00:00.000Z'],
    ['2027-06-28T04:59:59.000Z'],
    ['2027-06-30T12:00:00.000Z', 'cancelled'],
    ['2027-07-05T04:59:59.000Z'],
    ['2027-07-05T05:00:00.000Z'],
  );
  expect(salesOf(state, { weeks: 2, by: 'week' })).toEqual({
    from: '2027-06-21',
    through: '2027-07-04',
    total: { sales: 5700, units: 6, orders: 3 },
    groups: [
      { label: '2027-06-21', sales: 3800, units: 4, orders: 2 },
      { label: '2027-06-28', sales: 1900, units: 2, orders: 1 },
    ],
  });
});

test.each(['week', 'day', 'vendor', 'product'])('the groups by %s add up to the total', (by) => {
  const { groups, total } = salesOf(seeded, { weeks: 8, by, collectionId: 'col_1' });
  expect(total.sales).toBeGreaterThan(0);
  expect(groups.reduce((sum, { sales }) => sum + sales, 0)).toBe(total.sales);
});

test('a collection that does not exist is refused', () => {
  expect(() => salesOf(seeded, { weeks: 1, by: 'day', collectionId: 'col_999' })).toThrow('col_999');
});
