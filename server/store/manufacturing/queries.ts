import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { searchFor } from '../../values/text.ts';
import { namesOf, variantNames, variantTexts } from '../purchasing/queries.ts';
import type { State } from '../state.ts';
import { type Bill, bill, billNumber, isOpenWork, part, type WorkOrder, workNumber, workOrder } from './records.ts';

export const billFilter = z
  .object({
    q: z.string().describe('Words in the number or note, or in the title or SKU of what it makes or of a part'),
    status: bill.shape.status,
    variantId: z.string().describe('What it makes'),
  })
  .partial();

export function searchBills(state: State, filter: z.output<typeof billFilter>): Bill[] {
  const matches = searchFor(filter.q);
  return rows(state.billsOfMaterials).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.variantId || each.variantId === filter.variantId) &&
      matches(() => [
        billNumber(each),
        each.note,
        ...[each, ...each.parts].flatMap(({ variantId }) => variantTexts(state, variantId)),
      ]),
  );
}

export const madeBy = (state: State, { billId }: WorkOrder): string => get(state, 'billsOfMaterials', billId).variantId;

export const workFilter = z
  .object({
    q: z.string().describe('Words in the number or note, or in the title or SKU of what it makes'),
    status: workOrder.shape.status,
    stage: z.enum(['open']).describe('open: neither completed nor cancelled'),
    billId: z.string(),
    locationId: z.string(),
  })
  .partial();

export function searchWorkOrders(state: State, filter: z.output<typeof workFilter>): WorkOrder[] {
  const matches = searchFor(filter.q);
  return rows(state.workOrders).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.stage || isOpenWork(each)) &&
      (!filter.billId || each.billId === filter.billId) &&
      (!filter.locationId || each.locationId === filter.locationId) &&
      matches(() => [workNumber(each), each.note, ...variantTexts(state, madeBy(state, each))]),
  );
}

export const billsOfMaterials = defineResource({
  kind: 'billsOfMaterials',
  description: 'The parts that go into each variant that the store makes itself.',
  filter: billFilter,
  search: searchBills,
  view: bill.extend({ number: z.string(), ...variantNames, parts: z.array(part.extend(variantNames)) }),
  show: (row, state) => ({
    ...row,
    number: billNumber(row),
    ...namesOf(state, row.variantId),
    parts: row.parts.map((each) => ({ ...each, ...namesOf(state, each.variantId) })),
  }),
});

export const workOrders = defineResource({
  kind: 'workOrders',
  description: 'Orders to build a variant from its parts.',
  filter: workFilter,
  search: searchWorkOrders,
  view: workOrder.extend({ number: z.string(), ...variantNames }),
  show: (row, state) => ({ ...row, number: workNumber(row), ...namesOf(state, madeBy(state, row)) }),
});
