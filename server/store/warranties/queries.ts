import { z } from 'zod';
import { defineQuery, defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { orderTexts } from '../payments/queries.ts';
import { variantTexts } from '../purchasing/queries.ts';
import type { State } from '../state.ts';
import { lastDayOfCover, monthsOfCover } from './lookups.ts';
import { type Claim, claim } from './records.ts';

export const claimFilter = z
  .object({
    q: z.string().describe("Words in its number, the order's number, the customer's name, the item or the staff notes"),
    status: claim.shape.status,
    orderId: z.string(),
  })
  .partial();

export function searchClaims(state: State, filter: z.output<typeof claimFilter>): Claim[] {
  const matches = searchFor(filter.q);
  return rows(state.claims).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.orderId || each.orderId === filter.orderId) &&
      matches(() => [
        labelOf(state, each.id),
        each.note,
        ...orderTexts(state, each.orderId),
        ...variantTexts(state, each.variantId),
      ]),
  );
}

const coveredThrough = z.string().nullable().describe("The last day of cover, in the store's time zone");

export const claims = defineResource({
  kind: 'claims',
  description: 'Warranty claims. Each was submitted at its createdAt.',
  filter: claimFilter,
  search: searchClaims,
  view: claim.extend({ number: z.string(), coveredThrough }),
  show: (row, state) => ({
    ...row,
    number: labelOf(state, row.id),
    coveredThrough: lastDayOfCover(state, get(state, 'orders', row.orderId), row.months),
  }),
});

export const getWarranties = defineQuery({
  name: 'orders.warranties',
  description: 'The warranty cover of each item of an order. It starts on delivery.',
  route: { method: 'GET', path: '/orders/:id/warranties' },
  input: z.strictObject({ id: z.string() }),
  output: z.object({
    lines: z.array(z.object({ variantId: z.string(), title: z.string(), months: z.int(), coveredThrough })),
  }),
  run({ state }, { id }) {
    const order = get(state, 'orders', id);
    const lines = order.lines.map(({ variantId, title }) => {
      const months = monthsOfCover(state, variantId);
      return { variantId, title, months, coveredThrough: lastDayOfCover(state, order, months) };
    });
    return { lines };
  },
});
