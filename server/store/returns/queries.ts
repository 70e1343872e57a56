import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { moneyTotal, sum } from '../../values/money.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { orderTexts } from '../payments/queries.ts';
import { variantTexts } from '../purchasing/queries.ts';
import type { State } from '../state.ts';
import { valuesOf } from './lookups.ts';
import { customerReturn, type Return } from './records.ts';

export const returnFilter = z
  .object({
    q: z
      .string()
      .describe("Words in its number, the order's number, the customer's name, the items or the staff notes"),
    status: customerReturn.shape.status,
    reason: customerReturn.shape.reason,
    orderId: z.string(),
  })
  .partial();

export function searchReturns(state: State, filter: z.output<typeof returnFilter>): Return[] {
  const matches = searchFor(filter.q);
  return rows(state.returns).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.reason || each.reason === filter.reason) &&
      (!filter.orderId || each.orderId === filter.orderId) &&
      matches(() => [
        labelOf(state, each.id),
        each.note,
        ...orderTexts(state, each.orderId),
        ...each.lines.flatMap((line) => variantTexts(state, line.variantId)),
      ]),
  );
}

export const returns = defineResource({
  kind: 'returns',
  description: 'Goods that customers send back. Each was requested at its createdAt.',
  filter: returnFilter,
  search: searchReturns,
  view: customerReturn.extend({
    number: z.string(),
    value: moneyTotal.describe('What the customer paid for these units, after discounts and with tax'),
  }),
  show: (row, state) => ({ ...row, number: labelOf(state, row.id), value: sum(valuesOf(state, row)) }),
});
